"""Finds the header of a sheet, and makes a row of each record below it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from cards.errors import BadInput, did_you_mean
from cards.progress import report_progress

MAX_ROWS = 200_000
MAX_POSITION = 1_048_576  # Excel's last row, to which a sheet may be formatted though empty.
MAX_COLUMNS = 200
MAX_CELL = 10_000
MAX_NUMBER = 40
HEADER_WITHIN = 50
COLUMNS = ("number", "name", "type", "nation", "stats", "notes", "module")
NEEDED = ("name", "type", "stats", "notes")
LABELS = ("number", "module")  # A fault in these columns does not reject the card.
ERRORS = frozenset(("#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A", "#SPILL!", "#ERROR!"))


class SheetRecord(NamedTuple):
    cells: Sequence[str]
    doubts: Mapping[int, str] = {}  # Why a cell's text is not what its writer meant, by column.


class SheetRow(NamedTuple):
    number: str
    name: str
    type: str
    nation: str
    stats: str
    notes: str
    module: str
    fault: str | None = None  # Why the row cannot be a card.
    doubt: str | None = None  # A warning that does not stop the import.


def _heading(cell: str) -> str:
    word = re.sub(r"[\W_]+", " ", cell[:100].lower()).strip().removeprefix("card ")
    return {"no": "number", "note": "notes", "stat": "stats"}.get(word, word)


def is_header(cells: Sequence[str]) -> bool:
    return set(NEEDED) <= set(map(_heading, cells[:MAX_COLUMNS]))


def score(cells: Sequence[str]) -> int:
    """Counts the cells that are known column headings."""
    return len(set(map(_heading, cells[:MAX_COLUMNS])) & set(COLUMNS))


def likeliest_header(head: Iterable[Sequence[str]]) -> Sequence[str]:
    return max(head, key=score, default=[])


def _columns(path: Path, header: Sequence[str]) -> dict[str, int]:
    names = [_heading(cell) for cell in header[:MAX_COLUMNS]]
    if missing := [name for name in NEEDED if name not in names]:
        near = did_you_mean(missing[0], (cell[:100] for cell in header[:MAX_COLUMNS] if _heading(cell) not in COLUMNS))
        raise BadInput(
            f"{path}: no header with {', '.join(name.title() for name in missing)} in its first "
            f"{HEADER_WITHIN} rows.{near.replace('Did you mean', 'Is it')} It needs Name, Type, Stats and Notes."
        )
    if twice := [name for name in COLUMNS if names.count(name) > 1]:
        raise BadInput(f"{path}: two columns are named {twice[0].title()}; rename the one that is not meant.")
    return {name: names.index(name) for name in COLUMNS if name in names}


def rows_of(path: Path, records: Iterable[SheetRecord]) -> Iterator[SheetRow]:
    numbered = enumerate(records, 1)
    head: list[Sequence[str]] = []
    for _, record in islice(numbered, HEADER_WITHIN):
        head.append(record.cells)
        if is_header(record.cells):
            break
    header = likeliest_header(head)
    columns = _columns(path, header)
    filled = 0
    for position, record in numbered:
        report_progress(f"Reading row {position:,}")
        empty = not any(record.cells) and not record.doubts
        filled += not empty
        if filled > MAX_ROWS or position > MAX_POSITION:
            raise BadInput(f"{path}: more than the limit of {MAX_ROWS} rows.")
        if not empty and (row := _row(record, position, columns, len(header))):
            yield row


def _row(record: SheetRecord, position: int, columns: dict[str, int], width: int) -> SheetRow | None:
    """Returns None for a row that has no card in it, and for a repeated header."""
    cells = dict.fromkeys(COLUMNS, "")
    cells |= {name: record.cells[place].strip() for name, place in columns.items() if place < len(record.cells)}
    doubts = {name: record.doubts[place] for name, place in columns.items() if place in record.doubts}
    for name, text in cells.items():
        if len(text) > MAX_CELL:
            doubts[name], cells[name] = f"is longer than the limit of {MAX_CELL} characters", text[:MAX_NUMBER]
        elif text in ERRORS:
            doubts[name], cells[name] = f"holds the error {text}", ""
    if not any(cells[name] or name in doubts for name in NEEDED):
        return None
    if (_heading(cells["name"]), _heading(cells["type"])) == ("name", "type"):
        return None
    faults = [f"its {name.title()} cell {why}" for name, why in doubts.items() if name not in LABELS]
    if "".join(record.cells[width:]).strip():
        faults.append(f"the row has {len(record.cells)} cells for {width} columns; is a quote missing?")
    elif len(record.cells) < max(columns[name] for name in NEEDED):
        faults.append(f"the row ends after {len(record.cells)} of {width} columns")
    for name in ("number", "name", "nation", "type"):
        cells[name] = " ".join(normalize("NFKC", cells[name]).split())
    cells["number"] = cells["number"][:MAX_NUMBER] or f"row {position}"
    doubt = f"has a Number that {doubts['number']}" if "number" in doubts else None
    return SheetRow(**cells, fault=next(iter(faults), None), doubt=doubt)
