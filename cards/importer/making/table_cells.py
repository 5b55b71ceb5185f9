"""Reads the cells and number bands of a table. Spacing is unreliable, so a cell's column is known by its order."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from cards.importer.grammar.parts import ParsedSentence
from cards.importer.grammar.words import BadCard, Fields, N, fits, pattern

BAND = rf"{N}(?:-{N}|[+-])?"
CELL = rf"(?:{BAND}|-+|n/a|none)"
TOP = 10_000


class ParsedTable(NamedTuple):
    length: int  # The number of lines that it takes up.
    fields: Fields | ParsedSentence | None  # None if it is not understood.
    unread: Sequence[int] = ()  # The rows that are only partly understood.


def rows_like(lines: Sequence[str], shape: str) -> list[str]:
    return list(takewhile(lambda line: fits(shape, line), lines))


def up_to_ten(rows: list[str]) -> list[str]:
    """Cuts off the rows at a sentence that merely starts with a number, once a band has reached 10."""
    for index, (last, row) in enumerate(pairwise(rows), 1):
        first = last.split()[0].rstrip(":")
        is_complete = first[0].isdigit() and ends_of(first)[1] >= 10
        if is_complete and fits(rf"{N} (?!{BAND} |miss|kill|heal)(?!wounds?$).*", row):
            return rows[:index]
    return rows


@lru_cache(maxsize=1024)
def ends_of(band: str) -> tuple[int, int]:
    ends = [int(end) for end in pattern(r"\d+").findall(band)]
    if not ends:
        raise BadCard(f"a table has '{band}' where a number belongs")
    return (0 if band.endswith("-") else min(ends)), (TOP if band.endswith("+") else max(ends))


def figure(cell: str) -> int:
    if not fits(rf"{N}[+-]?", cell):
        raise BadCard(f"a table has '{cell}' where one number belongs")
    return int(cell.rstrip("+-"))


def starts_of(bands: Sequence[str], what: str, reaches: int = 0, gaps: bool = False) -> list[int]:
    """Returns the first number of each band. Raises BadCard if the bands overlap, leave gaps or stop short."""
    ordered = sorted(bands, key=ends_of)
    for low, high in pairwise(ordered):
        if ends_of(high)[0] <= ends_of(low)[1]:
            raise BadCard(f"{what} {low} and {high} overlap")
        if ends_of(high)[0] > ends_of(low)[1] + 1 and not gaps:
            raise BadCard(f"{what} {low} and {high} leave a gap")
    if ordered and ends_of(ordered[-1])[1] < reaches:
        raise BadCard(f"{what} stop at {ordered[-1]}")
    return [max(1, ends_of(band)[0]) for band in bands]
