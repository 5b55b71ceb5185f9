"""Reads the attack table of a Hostile or an Event."""

from collections.abc import Sequence
from itertools import pairwise

from cards.importer.grammar.keywords import unknown_keyword
from cards.importer.grammar.parts import ParsedSentence
from cards.importer.grammar.words import SPAN, BadCard, Fields, N, fits, pattern, span
from cards.importer.making.table_cells import BAND, CELL, ParsedTable, ends_of, rows_like, starts_of, up_to_ten

ROW = rf"((?:{CELL} )+?)({N} wounds?\b.*|(?!size|entrance|xp\b|to |cover\b|range|behind|beyond|location)[a-z].*)"


def attack_table(lines: Sequence[str]) -> ParsedTable | None:
    first = 1 if fits(r"each(?: each)*", lines[0]) else 0  # A card with several groups has this heading.
    counts = lines[first].split() if len(lines) > first and fits(rf"{BAND}(?: {BAND})*", lines[first]) else []
    first += 2 if counts else 1
    head = fits(rf"((?:rolls? )+)attacks?(?: \(?range:? ?({SPAN}|any)\)?)?", "".join(lines[first - 1 : first]))
    if not head:
        return None
    width = len(head[1].split())
    if len(counts or "1") != width:
        raise BadCard(f"the attack table has {width} Roll columns and {len(counts)} reticle headings")
    columns: list[list[tuple[str, Fields]]] = [[] for _ in range(width)]
    rows, unread, keywords = up_to_ten(rows_like(lines[first:], ROW)), [], []
    for index, row in enumerate(rows, first):
        found = fits(ROW, row)
        assert found
        bands, result = found[1].split(), _result(found[2])
        if len(bands) > width:
            raise BadCard(f"the attack table's row '{row}' has {len(bands)} rolls for {width} columns")
        if "keywords" in result:
            keywords += result.pop("keywords")
        elif "words" in result:
            unread.append(index)
        for column, band in zip(columns, bands, strict=False):
            column += [(band, result)] if band[0].isdigit() else []
    if not all(columns):
        raise BadCard("the attack table has a column with no rolls")
    reticles = starts_of(counts or ["1"], "the reticle headings")
    fields: Fields = {
        "attack": [
            {"reticles": least, "bands": _bands(column)} for least, column in zip(reticles, columns, strict=True)
        ],
    }
    table = ParsedSentence(
        fields | ({"range": span(head[2])} if head[2] else {}) | ({"keywords": keywords} if keywords else {}),
        most_reticles=max(ends_of(band.rstrip("+"))[1] for band in counts or ["1"]),
        notes=tuple(note for column in columns for note in _gaps([band for band, _ in column])),
    )
    return ParsedTable(first + len(rows), table, unread)


def _bands(column: list[tuple[str, Fields]]) -> list[Fields]:
    starts = starts_of([band for band, _ in column], "the roll bands", reaches=10, gaps=True)
    return [{"roll": roll, **result} for roll, (_, result) in zip(starts, column, strict=True) if result or roll > 1]


def _gaps(bands: list[str]) -> list[str]:
    """Returns a note for each gap between bands. Rejecting the card for one would change its deck far more."""
    return [
        f"has no band between {low} and {high}, so those rolls count as {low}"
        for low, high in pairwise(sorted(bands, key=ends_of))
        if ends_of(high)[0] > ends_of(low)[1] + 1
    ]


def _result(text: str) -> Fields:
    """Reads Wounds or a Kill, with any keywords. A result with other words is left to the player in full."""
    result: Fields = {}
    others = []
    for part in pattern(r" ?[,;&+/.] ?| and | (?=(?:all|again)$)").split(text):
        if (found := fits(rf"({N}) wounds?", part)) and "wounds" not in result:
            result["wounds"] = int(found[1])
        elif part in ("kill", "kia", "all", "again"):
            result["kill" if part == "kia" else part] = True
        elif part not in ("miss", "no effect", ""):
            others.append(part.title())
    if not all(unknown_keyword(word, "hostile") for word in others):
        return {"words": text.capitalize()}
    return result | ({"words": ", ".join(others), "keywords": others} if others else {})
