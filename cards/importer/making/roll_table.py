"""Reads a table whose rows are effects."""

from collections.abc import Sequence

from cards.importer.grammar.clauses import read_effects
from cards.importer.grammar.parts import Clauses, ParsedSentence, Usage, roll_table
from cards.importer.grammar.words import N, fits
from cards.importer.making.table_cells import BAND, ParsedTable, rows_like, starts_of, up_to_ten

ROLLED = rf"{BAND}:? [a-z0-9+].*"


def effect_table(lines: Sequence[str], kind: str) -> ParsedTable | None:
    head = lines[0]
    if fits(r"(?:die )?roll(?: (?:d10|die|heal(?:ing)?|event))? (?:results?|effects?|heal(?:ing)?)", head):
        rows = up_to_ten(rows_like(lines[1:], ROLLED))
        return ParsedTable(1 + len(rows), _read_rows(rows, heals="heal" in head)) if rows else None
    if kind != "hostile" and fits(rf"{N}- [a-z].*", head) and len(rows := up_to_ten(rows_like(lines, ROLLED))) > 1:
        return ParsedTable(len(rows), _read_rows(rows, heals=False))  # The sentence above it is its heading.
    return None


def _read_rows(rows: list[str], heals: bool) -> ParsedSentence | None:
    bands, results = zip(*(row.split(" ", 1) for row in rows), strict=True)
    table: dict[int, Clauses] = {}
    starts = starts_of([band.rstrip(":") for band in bands], "the roll bands", 10)
    for roll, result in zip(starts, results, strict=True):
        does_nothing = fits(r"no effect|nothing(?: happens)?|none|miss|fail(?:ure)?", result)
        clauses = () if does_nothing else read_effects(result.removeprefix("soldier "))
        if clauses is None:
            return None
        table[roll] = clauses
    return ParsedSentence(use=Usage((roll_table(table, heals),)))
