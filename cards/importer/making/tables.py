"""Reads the tables in a card's Notes: Health, Hostiles, Range, Mode and die rolls."""

from collections.abc import Sequence
from functools import lru_cache
from typing import get_args

from cards.importer.grammar.conditions import MODES
from cards.importer.grammar.keywords import unknown_keyword
from cards.importer.grammar.parts import AttackProfile, ParsedSentence, Usage
from cards.importer.grammar.sentences import MAX_LINE
from cards.importer.grammar.words import BadCard, Fields, N, fits, pattern, plain, span
from cards.importer.making.attack_table import attack_table
from cards.importer.making.roll_table import effect_table
from cards.importer.making.side_rows import NoRules
from cards.importer.making.table_cells import (
    CELL,
    TOP,
    ParsedTable,
    ends_of,
    figure,
    rows_like,
    starts_of,
)
from cards.kinds import RESOURCE_BANDS
from cards.terms import Mode

NO_HOSTILES = -99  # It is so low that no modifier can raise it above 0.
MELEE_MODES = [mode for mode in get_args(Mode) if mode not in MODES]


@lru_cache(maxsize=4096)  # A collection repeats the rows of its tables many times.
def cells_of(line: str, kind: str) -> str:
    if len(line) > MAX_LINE:
        return ""
    text = pattern(r"(?<=\d) \+(?!\d)").sub("+", plain(line))
    if line.endswith(".") and fits(rf"[a-z-]+ {N}", text) and text.split()[0] not in MODES:
        return ""  # A keyword under the Mode table is no row of it.
    if kind in ("soldier", "weapon"):  # Their tables have a lone dash for an empty cell.
        return text
    text = pattern(r"(?<=\d) - (?=\d+ (?!wound))").sub("-", text)
    return pattern(r"^(\d+) - ").sub(r"\1- ", text)


def read_table(lines: Sequence[str], kind: str) -> ParsedTable | None:
    """The table that starts at the first line, if one does."""
    head, body = lines[0], lines[1:]
    figures = [row.split() for row in rows_like(body, rf"{CELL}(?: {CELL})+")]
    if kind in ("hostile", "event") and (attack := attack_table(lines)):
        return attack
    if kind == "soldier" and head.startswith("health ") and figures:
        return ParsedTable(1 + len(figures), _by_health(head, figures))
    if kind in ("location", "objective") and fits(r"(?:resources? )?hostiles?(?: values?)?:?", head):
        if figures:
            return ParsedTable(1 + len(figures), _hostile_values(figures))
        return ParsedTable(2, {"hostiles": [NO_HOSTILES]}) if "".join(body[:1]) == "none" else None
    if fits(r"(?:range|reload|hit)#?(?: (?:range|reload|hit)#?){1,2}", head) and figures:
        return ParsedTable(1 + len(figures), _for_kind(kind, _ranges(head.replace("#", "").split(), figures)))
    if fits(r"modes? (?:rolls?|dice)", head) and (
        rows := rows_like(body, rf"(?!pen|retain|limit|range|hit)[a-z-]+ {N}")
    ):
        return ParsedTable(1 + len(rows), _for_kind(kind, _modes(rows)))
    if kind == "weapon" and fits(r"mode(?: rs)?(?: st)? h p", head):
        rows = rows_like(body, rf"[a-z]+(?: [+-]?{N}){{2,}}(?:,.*)?")
        return ParsedTable(1 + len(rows), _melee(head.split(), rows)) if rows else None
    return effect_table(lines, kind)


def _full(rows: list[list[str]], width: int, table: str) -> None:
    for row in rows:
        if len(row) != width:
            raise BadCard(f"the {table} table's row '{' '.join(row)}' has {len(row)} cells for {width} columns")


def _by_health(head: str, rows: list[list[str]]) -> Fields:
    if not fits(rf"health actions?(?: (?:range|r) ?{N}(?:-{N})?)*", head):
        raise NoRules(f"the heading '{head}' is not Health, Actions and ranges")
    columns = [ends_of(band) for band in pattern(rf"{N}(?:-{N})?").findall(head)]
    ranges = sorted(n for low, high in columns for n in range(low, high + 1))
    if ranges != list(range(len(ranges))):
        raise BadCard(f"the ranges in '{head}' do not run from 0 without a gap or a repeat")
    _full(rows, 2 + len(columns), "Health")
    table = []
    for health, (_, actions, *cells) in zip(starts_of([row[0] for row in rows], "the Health rows"), rows, strict=True):
        by_range = [
            cell for (low, high), cell in sorted(zip(columns, cells, strict=True)) for _ in range(low, high + 1)
        ]
        while by_range and not by_range[-1][0].isdigit():
            by_range.pop()
        table.append({"health": health, "actions": figure(actions), "hit": list(map(figure, by_range))})
    if min(ends_of(row[0])[0] for row in rows) > 1:
        raise BadCard("the Health rows do not go down to 1")
    return {"by_health": table}


def _hostile_values(rows: list[list[str]]) -> Fields:
    _full(rows, 2, "Hostiles")
    rows = sorted(rows, key=lambda row: ends_of(row[0]))
    bands = tuple(start - 1 for start in starts_of([row[0] for row in rows], "the Resource bands")[1:])
    return {
        "hostiles": [NO_HOSTILES if row[1] == "none" else figure(row[1]) for row in rows],
        **({} if bands == RESOURCE_BANDS else {"bands": list(bands)}),
    }


def _ranges(columns: list[str], rows: list[list[str]]) -> Fields:
    if not {"range", "hit"} <= set(columns) or len(set(columns)) < len(columns):
        raise NoRules(f"the heading '{' '.join(columns)}' needs Range and Hit, once each")
    _full(rows, len(columns), "Range")
    table = []
    for row in rows:
        cells = dict(zip(columns, row, strict=True))
        reload = cells.get("reload", "-")
        low, high = ends_of(cells["range"])
        reach = span(f"{low}-{30 if high == TOP else high}")
        reloads_on = ends_of(reload.rstrip("+"))[1] if reload[0].isdigit() else 0
        table.append({"range": reach, "hit": figure(cells["hit"]), "reload": reloads_on})
    return {"ranges": table}


def _modes(rows: list[str]) -> Fields:
    modes: dict[str, int] = {}
    for mode, dice in map(str.split, rows):
        _check_mode(mode, modes, (*MODES, "slash"))
        modes[mode] = int(dice)
    return {"modes": modes}


def _for_kind(kind: str, fields: Fields) -> Fields | ParsedSentence | None:
    """On a card that is not a weapon, a table with one row describes the card's own attack."""
    (table,) = fields.values()
    if kind == "weapon":
        return fields
    if kind not in ("action", "equipment", "skill") or len(table) > 1:
        return None
    if "modes" in fields:
        ((mode, dice),) = table.items()
        return ParsedSentence(use=Usage(profile=AttackProfile(mode=mode, dice=dice)))
    return (
        None
        if table[0]["reload"]
        else ParsedSentence(use=Usage(profile=AttackProfile(range=table[0]["range"], hit=table[0]["hit"])))
    )


def _melee(columns: list[str], rows: list[str]) -> Fields:
    """Reads each melee mode's dice, to-hit number and Penetration. `+2` is a bonus on the first mode's (HTH-2)."""
    figures, extras = zip(
        *((row.partition(",")[0].split(), pattern(", ?").split(row)[1:]) for row in rows), strict=True
    )
    _full(list(figures), len(columns), "Mode")
    modes: Fields = {}
    styles: Fields = {}
    keywords = []
    for row, words in zip(figures, extras, strict=True):
        cells = dict(zip(columns, row, strict=True))
        mode = {"thrown": "throw", "skilful": "skillful"}.get(cells["mode"], cells["mode"])
        _check_mode(mode, modes, MELEE_MODES)
        hit = int(cells["h"])
        if styles and cells["h"][0] in "+-":
            hit = next(iter(styles.values()))["hit"] - hit
        modes[mode], styles[mode] = int(cells.get("rs", 1)), {"hit": hit, "penetration": int(cells["p"])}
        keywords += [f"St {cells['st']}"] if "st" in cells else []
        for word in words:
            if price := fits(rf"({N}) xp", word):
                styles[mode]["xp"] = int(price[1])
            elif word:
                keywords.append(word.title() if unknown_keyword(word.title(), "weapon") else f"{mode}: {word}".title())
    ranges = [{"range": 0, "hit": next(iter(styles.values()))["hit"]}]
    return {
        "melee": True,
        "traits": ["Melee"],
        "ranges": ranges,
        "modes": modes,
        "styles": styles,
        "keywords": keywords,
    }


def _check_mode(mode: str, given: Fields, known: Sequence[str]) -> None:
    if mode in given:
        raise BadCard(f"the mode '{mode}' is repeated")
    if mode not in known:
        raise NoRules(f"the mode '{mode}' is not one of {', '.join(known)}")
