"""What a code holds, and its bytes in format 1.

In order, they are the scenario's number in `format_1.json`, the seed, the deal's check value, and the rest, deflated.
So a shipped scenario with its own team takes about eight bytes.
"""

import zlib
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from cards.errors import BadInput
from mission.core.questions import Roll
from mission.session.codes.checks import CHECK_BYTES
from mission.session.codes.spelling import DamagedCode

MOST_BYTES = 200_000
UNLISTED = 255  # This stands for a scenario that has no number.
LONGEST_SEED = 127  # In bytes.

PartT = TypeVar("PartT")

# The name of a pack, a scenario or a module. It is only ever looked up, and cannot be a path.
Name = Annotated[str, Meta(max_length=200, pattern=r"\A(?!\.\.?\Z)[^/\\\x00-\x1f\x7f]*\Z")]
# A plain roll is written as its faces. None stands for the seed's own answer.
WrittenAnswer = Roll | str | int | float | tuple[int | str, ...] | None


class Contents(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    scenario: Name = ""
    pack: Name = ""  # The pack that holds the scenario, if it is not a shipped one.
    module: Name = "cardgame"  # This module reads the recipe.
    recipe: dict[str, Any] = {}  # It describes a set-up that is no scenario's own.
    options: dict[str, bool | int | float | str] = {}
    physical: tuple[str, ...] = ()
    written: tuple[str, ...] = ()  # The moves that were not among the listed ones, such as corrections.
    answers: tuple[WrittenAnswer, ...] = ()


class Unpacked(Struct, frozen=True):
    contents: Contents
    seed: int
    deal_check: bytes
    moves_check: bytes = b""
    picks: bytes = b""  # The moves, as `moves.py` writes them. A code of a deal has none.


class _Tables(Struct):
    """Every code of format 1 depends on these, so they never change."""

    scenarios: list[str]
    phrases: list[str]  # Deflate starts with these as its dictionary.

    @property
    def dictionary(self) -> bytes:
        return "".join(self.phrases).encode()


@cache
def _tables() -> _Tables:
    return msgspec.json.decode(Path(__file__).with_name("format_1.json").read_bytes(), type=_Tables)


def pack(code: Unpacked) -> bytes:
    contents, number, scenarios = code.contents, UNLISTED, _tables().scenarios
    if contents.scenario in scenarios:
        contents, number = replace(contents, scenario=""), scenarios.index(contents.scenario)
    size = code.seed.bit_length() // 8 + 1
    if size > LONGEST_SEED:
        raise BadInput("Its seed is too long for a code.")
    head = bytes([number, size]) + code.seed.to_bytes(size, signed=True) + code.deal_check
    if contents == Contents() and not code.picks:
        return head
    rest = msgspec.json.encode(contents) + (b"\0" + code.moves_check + code.picks if code.picks else b"")
    if len(rest) > MOST_BYTES:
        raise BadInput(f"Its code would unpack to more than the limit of {MOST_BYTES:,} bytes.")
    deflater = zlib.compressobj(9, wbits=-zlib.MAX_WBITS, zdict=_tables().dictionary)
    return head + deflater.compress(rest) + deflater.flush()


def unpack(data: bytes) -> Unpacked:
    if len(data) < 2 or data[1] > LONGEST_SEED or len(data) < 2 + data[1] + CHECK_BYTES:
        raise DamagedCode("it is cut short")
    number, check_at, scenarios = data[0], 2 + data[1], _tables().scenarios
    seed, rest_at = int.from_bytes(data[2:check_at], signed=True), check_at + CHECK_BYTES
    written, _, moves = (_inflated(data[rest_at:]) if data[rest_at:] else b"{}").partition(b"\0")
    contents = read_part(written, Contents)
    if number < len(scenarios):
        contents = replace(contents, scenario=scenarios[number])
    elif number != UNLISTED:
        raise DamagedCode("it names no scenario")
    return Unpacked(contents, seed, data[check_at:rest_at], moves[:CHECK_BYTES], moves[CHECK_BYTES:])


def read_part(written: bytes, kind: type[PartT]) -> PartT:
    try:
        return msgspec.json.decode(written, type=kind)
    except (ValueError, RecursionError) as error:
        if "matching regex" in str(error):
            raise BadInput("This code names a path, where only a name may stand, so it is not opened.") from None
        if "unknown field" in str(error):
            raise BadInput("This code holds something that only a newer release knows, so upgrade Mission.") from None
        raise DamagedCode(f"it cannot be read ({str(error)[:100]})") from None


def _inflated(data: bytes) -> bytes:
    inflater = zlib.decompressobj(-zlib.MAX_WBITS, zdict=_tables().dictionary)
    try:
        rest = inflater.decompress(data, MOST_BYTES + 1)
    except zlib.error:
        raise DamagedCode("it does not unpack") from None
    if len(rest) > MOST_BYTES:
        raise BadInput(f"This code unpacks to more than the limit of {MOST_BYTES:,} bytes.")
    if not inflater.eof or inflater.unused_data:
        raise DamagedCode("it does not unpack")
    return rest
