"""The small notations that cards share: spans of numbers and upgrade brackets."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta

Count = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=99)]
Times = Annotated[int, Meta(ge=1, le=10)]
Signed = Annotated[int, Meta(ge=-99, le=99)]
Dice = Annotated[int, Meta(ge=1, le=20)]

# 2, or [2, 4] for a card's "2[4]". Not a fixed tuple: msgspec 0.23 crashes on one in a union with a bounded int.
PAIR = Meta(min_length=2, max_length=2)
Amount = Count | Annotated[tuple[Count, ...], PAIR]
SignedAmount = Signed | Annotated[tuple[Signed, ...], PAIR]
DiceAmount = Dice | Annotated[tuple[Dice, ...], PAIR]

# 1, "0-2", "0, 5-9", "4+" or "any".
Numbers = Count | Annotated[str, Meta(pattern=r"^(any|\d{1,2}(-\d{1,2}|\+)?(, ?\d{1,2}(-\d{1,2}|\+)?)*)$")]


def bracketed(amount: int | tuple[int, ...], upgraded: bool) -> int:
    """The plain value, or the one in brackets when the card is upgraded."""
    return amount if isinstance(amount, int) else amount[upgraded]


@lru_cache(maxsize=1024)
def numbers(span: int | str | None) -> frozenset[int]:
    """Every number that a span such as "0, 5-9" covers."""
    if span is None:
        return frozenset()
    if isinstance(span, int):
        return frozenset((span,))
    if span == "any":
        return frozenset(range(100))
    ends = [sorted(int(end) for end in part.split("-")) for part in span.replace("+", "-99").split(",")]
    return frozenset(number for part in ends for number in range(part[0], part[-1] + 1))


def figure(amount: int | tuple[int, ...]) -> str:
    """An amount as a card prints it, such as 2 or 2[4]."""
    return str(amount) if isinstance(amount, int) else f"{amount[0]}[{amount[1]}]"
