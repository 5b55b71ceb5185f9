"""Records which device plays which piece in a shared game. Any device may still move a claimed piece."""

import contextlib
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from cards.files import read_bytes, write_atomically
from cards.names import slug
from mission.core.errors import BadInput
from mission.core.home import home


class Seat(NamedTuple):
    name: str
    device: str | None
    ready: bool
    away: bool  # True if the seat's device is not showing this game.


class Seating(Struct, frozen=True):
    claims: dict[str, str] = {}  # Each seat's device.
    ready: frozenset[str] = frozenset()  # The devices that are done with the turn.
    turn: int = 0
    format: Literal[1] = 1

    def in_turn(self, turn: int) -> "Seating":
        return self if turn == self.turn else Seating(self.claims, turn=turn)

    def claimed(self, seat: str, device: str) -> "Seating":
        """Gives the seat to the device, which is then no longer marked as ready."""
        return replace(self, claims=self.claims | {seat: device}, ready=self.ready - {device})

    def released(self, seat: str) -> "Seating":
        return replace(self, claims={name: device for name, device in self.claims.items() if name != seat})

    def with_ready(self, device: str, ready: bool) -> "Seating":
        return replace(self, ready=self.ready | {device} if ready else self.ready - {device})

    def awaited(self, seats: Sequence[str], device: str) -> list[str]:
        """Returns the seats that belong to other devices which are not ready yet."""
        return [name for name in seats if self.claims.get(name, device) not in (device, *self.ready)]

    def seats_of(self, seats: Sequence[str], present: Collection[str]) -> list[Seat]:
        devices: Mapping[str, str | None] = {name: self.claims.get(name) for name in seats}
        return [
            Seat(name, device, device in self.ready, device is not None and device not in present)
            for name, device in devices.items()
        ]


def _path(game_id: str) -> Path:
    return home() / "seats" / f"{slug(game_id)[:100]}.json"


def read_seating(game_id: str) -> Seating:
    """Without a readable file, every seat is free."""
    try:
        return msgspec.json.decode(read_bytes(_path(game_id)), type=Seating)
    except (BadInput, ValueError, RecursionError):
        return Seating()


def keep_seating(game_id: str, seating: Seating) -> None:
    """Saves the seats, so that they survive a restart. If saving fails, they last until the server stops."""
    with contextlib.suppress(BadInput, OSError):
        if seating.claims:
            write_atomically(_path(game_id), msgspec.json.encode(seating) + b"\n")
        else:
            _path(game_id).unlink(missing_ok=True)
