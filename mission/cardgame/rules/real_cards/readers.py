"""Reads the tables and spans of a real card as they are typed. Each raises ValueError with the fault."""

import re
from collections.abc import Sequence
from typing import get_args

from cards.kinds import Band
from cards.terms import FireMode

SPAN = re.compile(r"\d{1,2}(-\d{1,2})?(,\d{1,2}(-\d{1,2})?)*")
BAND = re.compile(r"(\d{1,2})(?:\+|-\d{1,2})? *[: ] *(\d|kill)(?: *wounds?)?( +all)?( +again)?")


def read_span(text: str) -> str:
    span = re.sub(r" *[,&] *| +", ",", re.sub(r" *- *", "-", text))
    if not SPAN.fullmatch(span):
        raise ValueError("give a number, or a span such as 0-2")
    return span.replace(",", ", ")


def read_span_or_none(text: str) -> str | None:
    return None if text.lower() in ("none", "no", "-") else read_span(text)


def read_tops(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"[0-9]{1,3}([, ]+[0-9]{1,3}){0,19}", text):
        raise ValueError("give the number at which each row ends, as in 29, 49, 74")
    return tuple(sorted(set(map(int, re.split("[, ]+", text)))))


def read_bands(text: str) -> tuple[Band, ...]:
    if text.lower() == "none":
        return ()
    bands: list[Band] = []
    for part in re.split(r" *[,;] *| +(?=\d+\+?:)", text.lower()):
        found = BAND.fullmatch(part)
        if not found or not int(found[1]) > (bands[-1].roll if bands else 0):
            raise ValueError(f"'{part}' is not ROLL:WOUNDS with a higher roll than the one before")
        kill = found[2] == "kill"
        bands.append(Band(int(found[1]), 0 if kill else int(found[2]), kill, bool(found[3]), bool(found[4])))
    return tuple(bands)


def write_bands(bands: Sequence[Band]) -> str:
    """Writes the bands as a player could type them."""
    written = []
    for band in bands:
        flags = [word for word, holds in (("all", band.all), ("again", band.again)) if holds]
        written.append(" ".join([f"{band.roll}:{'kill' if band.kill else band.wounds}", *flags]))
    return ", ".join(written) or "none"


def read_permitted(text: str) -> tuple[str, ...]:
    modes = tuple(re.findall(r"[^\s,]+", text.lower()))
    if modes != ("any",) and not (modes and set(modes) <= set(get_args(FireMode))):
        raise ValueError(f"name any of {', '.join(get_args(FireMode))}")
    return () if modes == ("any",) else modes


def read_modes(text: str) -> dict[str, int]:
    modes = {mode: int(dice) for mode, dice in re.findall(r"([a-z]+) *(\d{1,2})\b", text.lower())}
    leftover = re.sub(r"[a-z]+ *\d{1,2}\b|[\s,]", "", text.lower())
    if leftover or not modes or not all(mode in get_args(FireMode) and 1 <= dice <= 20 for mode, dice in modes.items()):
        raise ValueError(f"give each mode ({', '.join(get_args(FireMode))}) with its 1 to 20 dice")
    return modes


def read_to_hit(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"[1-9]\d?([ ,]+[1-9]\d?){0,9}", text):
        raise ValueError("give one number for each range")
    return tuple(map(int, re.findall(r"\d+", text)))
