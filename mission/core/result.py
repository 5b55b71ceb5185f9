"""How a game ended."""

from typing import NamedTuple

from msgspec import Struct


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    outcome: str  # "success" or "failure" for a team; "win" or "draw" between sides.
    reason: str  # A few fixed words with no names or numbers, so that reasons can be counted.
    rule: str
    values: dict[str, float]  # This scores the result for each side, from 0 to 1, for bots that search.
    winner: str | None = None


class Casualty(Struct, frozen=True):
    name: str
    cause: str


class CardUse(NamedTuple):
    """What one card did in a game."""

    drawn: int
    played: int
    kills: int
    wounds: int
    hits: int = 0  # This counts hits on targets.
