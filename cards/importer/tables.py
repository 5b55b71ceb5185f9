"""The tables in a card's notes. Their spaces cannot be trusted, so cells are told apart by order alone."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from cards.importer.clauses import read_effects
from cards.importer.parts import MODES, SPAN, Faulty, Fields, N, fits, pattern, plain, span
from cards.importer.sentences import MAX_LINE, read_line
from cards.kinds import RESOURCE_BANDS

BAND = rf"{N}(?:-{N}|[+-])?"
CELL = rf"(?:{BAND}|-+|n/a|none)"
TOP = 10_000


class Passage(NamedTuple):
    """A line or a table as printed, and the fields that it gives if it is understood."""

    lines: tuple[str, ...]
    fields: Fields | None


def _cells(line: str, kind: str) -> str:
    if len(line) > MAX_LINE:
        return ""
    text = pattern(r"(?<=\d) \+(?!\d)").sub("+", plain(line))
    if kind in ("soldier", "weapon"):  # Their tables have a lone dash for an empty cell.
        return text
    text = pattern(r"(?<=\d) - (?=\d+ (?!wound))").sub("-", text)
    return pattern(r"^(\d+) - ").sub(r"\1- ", text)


def passages(notes: str, kind: str) -> Iterator[Passage]:
    lines = [line.strip() for line in notes.splitlines() if line.strip(' \t."\u00a0')]
    cells = [_cells(line, kind) for line in lines]
    start = 0
    while start < len(lines):
        length, fields, unread = _table(cells[start:], kind)
        if length:
            yield Passage(tuple(lines[start : start + length]), fields)
            yield from (Passage((lines[start + row],), None) for row in unread)
        else:
            yield Passage((lines[start],), read_line(" ".join(lines[start].split()), kind))
        start += length or 1


def _rows(lines: Sequence[str], shape: str) -> list[str]:
    return list(takewhile(lambda line: fits(shape, line), lines))


def _to_the_top(rows: list[str]) -> list[str]:
    """Once a band has reached 10, a sentence that merely starts with a number is no row."""
    for index, (last, row) in enumerate(pairwise(rows), 1):
        first = last.split()[0].rstrip(":")
        if first[0].isdigit() and _ends(first)[1] >= 10 and fits(rf"{N} (?!{BAND} |miss|kill|heal)(?!wounds?$).*", row):
            return rows[:index]
    return rows


def _table(lines: Sequence[str], kind: str) -> tuple[int, Fields | None, Sequence[int]]:
    """How many lines the table at the start takes, its fields, and its rows that are only partly understood."""
    head, body = lines[0], lines[1:]
    figures = [row.split() for row in _rows(body, rf"{CELL}(?: {CELL})+")]
    if kind == "hostile" and (attack := _attack(lines)):
        return attack
    if kind == "soldier" and head.startswith("health ") and figures:
        return 1 + len(figures), _by_health(head, figures), ()
    if kind in ("location", "objective") and fits(r"(?:resources? )?hostiles?(?: values?)?:?", head) and figures:
        return 1 + len(figures), _hostile_values(figures), ()
    if fits(r"(?:range|reload|hit)#?(?: (?:range|reload|hit)#?){1,2}", head) and figures:
        return 1 + len(figures), _for_kind(kind, _ranges(head.replace("#", "").split(), figures)), ()
    if fits(r"modes? (?:rolls?|dice)", head) and (rows := _rows(body, rf"(?!pen|retain|limit|range|hit)[a-z-]+ {N}")):
        return 1 + len(rows), _for_kind(kind, _modes(rows)), ()
    if fits(r"(?:die )?roll(?: [a-z]+)? (?:results?|effects?|heal(?:ing)?)", head):
        rows = _to_the_top(_rows(body, rf"{BAND}:? [a-z0-9+].*"))
        return (1 + len(rows), _roll_table(rows, kind), ()) if rows else (0, None, ())
    return 0, None, ()


def _ends(band: str) -> tuple[int, int]:
    ends = [int(end) for end in pattern(r"\d+").findall(band)]
    if not ends:
        raise Faulty(f"a table has '{band}' where a number belongs")
    return (0 if band.endswith("-") else min(ends)), (TOP if band.endswith("+") else max(ends))


def _figure(cell: str) -> int:
    if not fits(rf"{N}[+-]?", cell):
        raise Faulty(f"a table has '{cell}' where one number belongs")
    return int(cell.rstrip("+-"))


def _starts(bands: Sequence[str], what: str, reaches: int = 0) -> list[int]:
    """The first number of each band, if they follow on from each other."""
    ordered = sorted(bands, key=_ends)
    for low, high in pairwise(ordered):
        if _ends(high)[0] <= _ends(low)[1]:
            raise Faulty(f"{what} {low} and {high} overlap")
        if _ends(high)[0] > _ends(low)[1] + 1:
            raise Faulty(f"{what} {low} and {high} leave a gap")
    if ordered and _ends(ordered[-1])[1] < reaches:
        raise Faulty(f"{what} stop at {ordered[-1]}")
    return [max(1, _ends(band)[0]) for band in bands]


def _full(rows: list[list[str]], width: int, table: str) -> None:
    for row in rows:
        if len(row) != width:
            raise Faulty(f"the {table} table's row '{' '.join(row)}' has {len(row)} cells for {width} columns")


def _by_health(head: str, rows: list[list[str]]) -> Fields:
    if not fits(rf"health actions?(?: (?:range|r) ?{N}(?:-{N})?)*", head):
        raise Faulty(f"the heading '{head}' is not Health, Actions and ranges")
    columns = [_ends(band) for band in pattern(rf"{N}(?:-{N})?").findall(head)]
    if sorted(n for low, high in columns for n in range(low, high + 1)) != list(
        range(sum(b - a + 1 for a, b in columns))
    ):
        raise Faulty(f"the ranges in '{head}' do not run from 0 without a gap or a repeat")
    _full(rows, 2 + len(columns), "Health")
    table = []
    for health, (_, actions, *cells) in zip(_starts([row[0] for row in rows], "the Health rows"), rows, strict=True):
        by_range = [
            cell for (low, high), cell in sorted(zip(columns, cells, strict=True)) for _ in range(low, high + 1)
        ]
        while by_range and not by_range[-1][0].isdigit():
            by_range.pop()
        table.append({"health": health, "actions": _figure(actions), "hit": list(map(_figure, by_range))})
    if min(_ends(row[0])[0] for row in rows) > 1:
        raise Faulty("the Health rows do not go down to 1")
    return {"by_health": table}


def _hostile_values(rows: list[list[str]]) -> Fields:
    _full(rows, 2, "Hostiles")
    rows = sorted(rows, key=lambda row: _ends(row[0]))
    bands = tuple(start - 1 for start in _starts([row[0] for row in rows], "the Resource bands")[1:])
    return {
        "hostiles": [_figure(row[1]) for row in rows],
        **({} if bands == RESOURCE_BANDS else {"bands": list(bands)}),
    }


def _ranges(columns: list[str], rows: list[list[str]]) -> Fields:
    if not {"range", "hit"} <= set(columns) or len(set(columns)) < len(columns):
        raise Faulty(f"the heading '{' '.join(columns)}' needs Range and Hit, once each")
    _full(rows, len(columns), "Range")
    table = []
    for row in rows:
        cells = dict(zip(columns, row, strict=True))
        reload = cells.get("reload", "-")
        low, high = _ends(cells["range"])
        reach = span(f"{low}-{30 if high == TOP else high}")
        table.append(
            {
                "range": reach,
                "hit": _figure(cells["hit"]),
                "reload": _ends(reload.rstrip("+"))[1] if reload[0].isdigit() else 0,
            }
        )
    return {"ranges": table}


def _modes(rows: list[str]) -> Fields:
    modes: dict[str, int] = {}
    for mode, dice in map(str.split, rows):
        if mode not in MODES or mode in modes:
            raise Faulty(f"the mode '{mode}' is {'repeated' if mode in modes else 'not one of ' + ', '.join(MODES)}")
        modes[mode] = int(dice)
    return {"modes": modes}


def _for_kind(kind: str, fields: Fields) -> Fields | None:
    """On another card than a weapon, a table of one row is the profile of the card's own attack."""
    (table,) = fields.values()
    if kind == "weapon":
        return fields
    if kind not in ("action", "equipment", "skill") or len(table) > 1:
        return None
    if "modes" in fields:
        return {"profile": dict(zip(("mode", "dice"), *table.items(), strict=True))}
    return None if table[0]["reload"] else {"profile": {"range": table[0]["range"], "hit": table[0]["hit"]}}


def _roll_table(rows: list[str], kind: str) -> Fields | None:
    bands, results = zip(*(row.split(" ", 1) for row in rows), strict=True)
    table = []
    for roll, result in zip(_starts([band.rstrip(":") for band in bands], "the roll bands", 10), results, strict=True):
        effects = (
            [] if fits(r"no effect|nothing(?: happens)?|none|miss|fail(?:ure)?", result) else read_effects(result, kind)
        )
        if effects is None:
            return None
        table.append({"roll": roll, "effects": effects})
    return {"effects": [{"do": "roll", "table": table}], "table": True}


def _attack(lines: Sequence[str]) -> tuple[int, Fields, list[int]] | None:
    counts = lines[0].split() if fits(rf"{BAND}(?: {BAND})*", lines[0]) else []
    first = 2 if counts else 1
    head = fits(rf"((?:rolls? )+)attacks?(?: \(?range:? ?({SPAN}|any)\)?)?", "".join(lines[first - 1 : first]))
    if not head:
        return None
    width = len(head[1].split())
    if len(counts or "1") != width:
        raise Faulty(f"the attack table has {width} Roll columns and {len(counts)} reticle headings")
    columns: list[list[tuple[str, Fields]]] = [[] for _ in range(width)]
    row_shape = rf"((?:{CELL} )+?)({N} wounds?\b.*|(?!size|entrance|xp\b|to |cover\b)[a-z].*)"
    rows, unread = _to_the_top(_rows(lines[first:], row_shape)), []
    for index, row in enumerate(rows, first):
        found = fits(row_shape, row)
        assert found
        bands, (result, whole) = found[1].split(), _result(found[2])
        if len(bands) > width:
            raise Faulty(f"the attack table's row '{row}' has {len(bands)} rolls for {width} columns")
        unread += [] if whole else [index]
        for column, band in zip(columns, bands, strict=False):
            column += [(band, result)] if band[0].isdigit() else []
    if not all(columns):
        raise Faulty("the attack table has a column with no rolls")
    attack = []
    for reticles, column in zip(_starts(counts or ["1"], "the reticle headings"), columns, strict=True):
        starts = _starts([band for band, _ in column], "the roll bands", 10)
        bands_of = [
            {"roll": roll, **result} for roll, (_, result) in zip(starts, column, strict=True) if result or roll > 1
        ]
        attack.append({"reticles": reticles, "bands": bands_of})
    return first + len(rows), {"attack": attack, **({"range": span(head[2])} if head[2] else {})}, unread


def _result(text: str) -> tuple[Fields, bool]:
    """A result of a Hostile's attack, and whether that is all that the text says."""
    result: Fields = {}
    whole = True
    for part in pattern(r" ?[,&+/] ?| and | (?=(?:all|again)$)").split(text):
        if found := fits(rf"({N}) wounds?", part):
            result["wounds"] = int(found[1])
        elif part in ("kill", "kia", "all", "again"):
            result["kill" if part == "kia" else part] = True
        elif part not in ("miss", "no effect", ""):
            whole = False
    return result, whole
