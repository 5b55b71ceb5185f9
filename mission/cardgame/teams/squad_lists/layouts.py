"""The lines of a squad list, from its text, CSV or Tabletop Simulator form."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from cards.errors import BadInput
from cards.names import unaccented

MOST_LINES = 2000
LONGEST_LINE = 300
DASHES = "\u2014\u2013-"
NUMBER = re.compile(r"\[\s*([^\W_]+-[^\W_]+)\s*\]")
CODE_FENCE = re.compile(r"^```\w*$", re.M)  # A list that was copied from a chat has these around it.
BULLET = re.compile(r"[\s*+\u2022\u2013-]*")
COUNT_BEFORE = re.compile(r"(\d{1,9})(?: *[x\u00d7](?![a-z]) *| *\u00d7|x| +)(.+)", re.I)
COUNT_AFTER = re.compile(r"(.+?) +[x\u00d7] *(\d{1,9})", re.I)
TAIL = re.compile(rf"\s[{DASHES}]\s|\s\(")
EXTRA_AMMO = "Extra ammo"  # Mission's own line. It is in brackets, so the builder skips it.
# The builder labels its lines in English or Spanish.
NAME_LABELS, NOTES_LABELS = ("squad", "escuadra", "peloton"), ("strategy-notes", "notes", "notas")
CARD_LABELS = ("mission", "mision", "objective", "objetivo", "situation", "situacion")
NATION_LABELS = ("nation", "nacion")


class ListLine(NamedTuple):
    place: str  # As in "line 7".
    text: str
    readings: Sequence[tuple[str, int]]  # The name and count that it may mean: the most literal first, the usual last.
    number: str | None = None
    indented: bool = False
    owner: str | None = None  # The number of the Soldier who has it.
    role: Literal["card", "maybe", "name", "ammo", "held"] = "card"  # A "held" card may be printed or bought.


def squad_lines(text: str) -> list[ListLine]:
    text = CODE_FENCE.sub("", text)
    rows = text.split("\n")
    if not text.strip():
        raise BadInput("the list is empty.")
    if text.lstrip().startswith("{") or '"ObjectStates"' in text:
        lines = list(_from_table(text))
    elif sum(bool(row.strip()) for row in rows) > MOST_LINES:
        raise BadInput(f"it has more than the limit of {MOST_LINES} lines.")
    elif re.search(r"^\[\[soldier\]\]", text, re.M):
        raise BadInput("this is a team file already; give it with --team.")
    else:
        lines = _from_csv(rows) or list(_from_text(rows))
    if len(lines) > MOST_LINES:
        raise BadInput(f"it has more than the limit of {MOST_LINES} cards.")
    return lines


def _from_text(rows: Sequence[str]) -> Iterator[ListLine]:
    filled = [(number, row[:LONGEST_LINE]) for number, row in enumerate(rows, 1) if row.strip()]
    margin = min((len(row) - len(row.lstrip()) for _, row in filled), default=0)  # A pasted list may be indented.
    for number, row in filled:
        place, text = f"line {number}", " ".join(row.split())
        label, colon, rest = (part.strip() for part in text.partition(":"))
        label = unaccented(label) if colon else ""
        if label.startswith(NOTES_LABELS) and not rest:
            return
        if label == unaccented(EXTRA_AMMO):
            yield ListLine(place, text, _readings(rest.removesuffix(")")), indented=True, role="ammo")
        elif label.endswith(NAME_LABELS):
            yield ListLine(place, text, [(rest, 1)], role="name")
        elif not text.startswith(("(", "\u2014", "#")) and unaccented(text) and label not in NATION_LABELS:
            found = NUMBER.search(text)
            words = text[: found.start()] if found else text
            bare = BULLET.sub("", words, count=1).strip()
            readings = [*_readings(bare), *(_readings(bare.partition(":")[2].strip()) if ":" in bare else ())]
            # A remark, such as "Plan: go left", gets no warning.
            is_remark = bool(colon) and not found and label not in CARD_LABELS
            indented = bool(BULLET.fullmatch(row[margin]))
            yield ListLine(place, text, readings, found and found[1], indented, role="maybe" if is_remark else "card")


def _readings(text: str) -> list[tuple[str, int]]:
    """A name may itself start with a number or hold a dash, so each cut gives a further reading."""
    readings = []
    for name in (text, *(text[: tail.start()] for tail in reversed(list(TAIL.finditer(text))))):
        readings.append((name, 1))
        if counted := COUNT_BEFORE.fullmatch(name):
            readings.append((counted[2], int(counted[1])))
        elif counted := COUNT_AFTER.fullmatch(name):
            readings.append((counted[1], int(counted[2])))
    return readings


def _from_csv(rows: Sequence[str]) -> list[ListLine] | None:
    """Returns None unless one of the first rows is a header."""
    for start, row in enumerate(rows[:10]):
        for delimiter in ",;\t|":
            header = [unaccented(cell) for cell in row.split(delimiter)]
            if "number" in header or ("section" in header and "name" in header):
                try:
                    return list(_csv_lines(rows, start + 1, header, delimiter))
                except csv.Error as error:
                    raise BadInput(f"it cannot be read as CSV: {error}.") from None
    return None


def _csv_lines(rows: Sequence[str], start: int, header: Sequence[str], delimiter: str) -> Iterator[ListLine]:
    reader = csv.reader((f"{row}\n" for row in rows[start:]), delimiter=delimiter, skipinitialspace=True, strict=True)
    for row in reader:
        cells = {heading: " ".join(cell[:LONGEST_LINE].split()) for heading, cell in zip(header, row, strict=False)}
        section, number, name = unaccented(cells.get("section", "")), cells.get("number"), cells.get("name", "")
        place, text = f"line {start + reader.line_num}", " ".join(filter(None, (name, number)))
        counted = re.match(r"\d{1,9}", cells.get("quantity", "").lstrip("'+"))
        readings = [(name, max(int(counted[0]), 1) if counted else 1)]
        if section == "squad":
            yield ListLine(place, text, readings, role="name")
        elif text and section not in ("included", "section"):
            yield ListLine(
                place, text, readings, number or None, section == "gear", cells.get("soldier-number") or None
            )


class _Piece(Struct, rename="pascal"):
    nickname: str = ""
    description: str = ""
    contained_objects: "list[_Piece] | None" = None


class _Table(Struct, rename="pascal"):
    object_states: list[_Piece]
    save_name: str = ""


def _from_table(text: str) -> Iterator[ListLine]:
    try:
        table = msgspec.json.decode(text, type=_Table)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"it is no saved object of Tabletop Simulator: {error}.") from None
    yield ListLine("SaveName", table.save_name, [(table.save_name, 1)], role="name")
    for number, piece in enumerate(table.object_states, 1):
        for depth, card in enumerate(piece.contained_objects or [piece]):
            place = f"object {number}, card {depth + 1}" if piece.contained_objects else f"object {number}"
            name, found = card.nickname[:LONGEST_LINE], re.match(r"\s*(\w+-\w+)", card.description)
            role: Literal["held", "card"] = "held" if depth else "card"
            yield ListLine(place, name, [(name, 1)], found and found[1], depth > 0, role=role)
