"""The names that the player has given to games. Results are still grouped by a game's original title."""

import contextlib
import re
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from cards.files import read_bytes, write_atomically
from mission.core.errors import BadInput
from mission.core.home import home
from mission.session.saves import save_folder

LONGEST_NAME = 60
PLAIN_NAME = re.compile(r"[a-z0-9][a-z0-9-]*")


class _Name(Struct):
    name: str
    format: Literal[1] = 1


def game_id(path: Path) -> str:
    """The id by which pages know a save."""
    path = path.absolute()
    if path.parent == save_folder().absolute() and path.suffix == ".json" and PLAIN_NAME.fullmatch(path.stem):
        return path.stem
    return f"_{sha256(bytes(path)).hexdigest()[:16]}"


def name_file(game_id: str) -> Path:
    return home() / "game-names" / f"{game_id}.json"


def name_of(game_id: str, title: str) -> str:
    """Returns the name that the player gave the game, or else its title."""
    with contextlib.suppress(BadInput):
        return name_in(read_bytes(name_file(game_id))) or title
    return title


def name_in(data: bytes) -> str | None:
    with contextlib.suppress(ValueError, RecursionError):
        return msgspec.json.decode(data, type=_Name).name
    return None


def encoded_name(name: str) -> bytes:
    return msgspec.json.encode(_Name(name)) + b"\n"


def give_name(game_id: str, name: str) -> None:
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadInput(f"Give the game a name of 1 to {LONGEST_NAME} characters.")
    write_atomically(name_file(game_id), encoded_name(name))
