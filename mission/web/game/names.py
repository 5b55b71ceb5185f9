"""The names that the player has given to games. Results are still grouped by a game's original title."""

import contextlib
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from cards.files import read_bytes, write_atomically
from mission.core.errors import BadInput
from mission.core.home import home

LONGEST_NAME = 60


class _Name(Struct):
    name: str
    format: Literal[1] = 1


def name_file(game_id: str) -> Path:
    return home() / "game-names" / f"{game_id}.json"


def name_of(game_id: str, title: str) -> str:
    """Returns the name that the player gave the game, or else its title."""
    with contextlib.suppress(BadInput, ValueError, RecursionError):
        return msgspec.json.decode(read_bytes(name_file(game_id)), type=_Name).name
    return title


def give_name(game_id: str, name: str) -> None:
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadInput(f"Give the game a name of 1 to {LONGEST_NAME} characters.")
    write_atomically(name_file(game_id), msgspec.json.encode(_Name(name)) + b"\n")
