"""Reads a table whose rows are effects."""

from collections.abc import Sequence

from cards.importer.grammar.parts import Clauses, ParsedSentence, Usage, roll_table
from cards.importer.grammar.sentences import read_result
from cards.importer.grammar.words import N, fits
from cards.importer.making.attack_table import attack_table
from cards.importer.making.table_cells import BAND, ParsedTable, rows_like, starts_of, up_to_ten

ROLLED = rf"{BAND}:? [a-z0-9+].*"


def effect_table(lines: Sequence[str], kind: str) -> ParsedTable | None:
    head = lines[0]
    if fits(r"(?:die )?roll(?: (?:d10|die|heal(?:ing)?|event))? (?:results?|effects?|heal(?:ing)?)", head):
        rows = up_to_ten(rows_like(lines[1:], ROLLED))
        return ParsedTable(1 + len(rows), _read_rows(rows, kind, heals="heal" in head)) if rows else None
    starts = kind != "hostile" and fits(rf"(?:{N}-|1-{N}):? [a-z].*", head)
    if starts and len(rows := up_to_ten(rows_like(lines, ROLLED))) > 1:
        if kind == "event" and any(fits(rf"{BAND} {N} wounds?\b.*", row) for row in rows):
            attack = attack_table(["roll attack", *rows])
            return attack._replace(length=attack.length - 1) if attack and not attack.unread else None
        return ParsedTable(len(rows), _read_rows(rows, kind, heals=False))  # The sentence above it is its heading.
    return None


def _read_rows(rows: list[str], kind: str, heals: bool) -> ParsedSentence | None:
    bands, results = zip(*(row.split(" ", 1) for row in rows), strict=True)
    table: dict[int, Clauses] = {}
    starts = starts_of([band.rstrip(":") for band in bands], "the roll bands", 10)
    for roll, result in zip(starts, results, strict=True):
        clauses = read_result(result, kind)
        if clauses is None:
            return None
        table[roll] = clauses
    return ParsedSentence(use=Usage((roll_table(table, heals),)))
