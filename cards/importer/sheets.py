"""The rows of a spreadsheet, however it was saved."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from inspect import GEN_CLOSED, getgeneratorstate
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from cards.errors import BadInput, did_you_mean
from cards.files import MAX_BYTES, decode, read_bytes

MAX_ROWS = 200_000
MAX_POSITION = 1_048_576  # Excel's last row, to which a sheet may be formatted though empty.
MAX_COLUMNS = 200
MAX_UNPACKED = 4 * MAX_BYTES
MAX_RATIO = 200  # Of an xlsx part's size to its packed size; real sheets come to about 20.
HEADER_WITHIN = 50
COLUMNS = ("number", "name", "type", "nation", "stats", "notes", "module")
NEEDED = ("name", "type", "stats", "notes")


class Row(NamedTuple):
    number: str
    name: str
    type: str
    nation: str
    stats: str
    notes: str
    module: str
    fault: str = ""


def read_rows(path: Path) -> Iterator[Row]:
    data = read_bytes(path)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"{path}: an old or password-protected Excel file; save it as xlsx or CSV.")
    return _workbook(path, data) if data.startswith(b"PK\x03\x04") else _delimited(path, decode(path, data))


def _heading(cell: str) -> str:
    word = re.sub(r"[\W_]+", " ", cell[:100].lower()).strip().removeprefix("card ")
    return {"no": "number", "note": "notes", "stat": "stats"}.get(word, word)


def _score(cells: Sequence[str]) -> int:
    return len(set(map(_heading, cells[:MAX_COLUMNS])) & set(COLUMNS))


def _header(head: Sequence[Sequence[str]]) -> Sequence[str]:
    return max(head, key=_score, default=[])


def _delimited(path: Path, text: str) -> Iterator[Row]:
    def head(delimiter: str) -> list[list[str]]:
        return list(
            csv.reader((line[:5000] for line in text[:200_000].split("\n")[:HEADER_WITHIN]), delimiter=delimiter)
        )

    delimiter = max(",;\t|", key=lambda each: _score(_header(head(each))))

    def records() -> Iterator[list[str]]:
        lines = (line[0] for line in re.finditer(r".*\n|.+", text))
        reader, start = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
        try:
            for record in reader:
                ran_out = getgeneratorstate(lines) == GEN_CLOSED  # The reader went past the end for a closing quote.
                if ran_out or any(_swallows_rows(cell, delimiter) for cell in record):
                    raise csv.Error("a quote is not closed")
                yield record
                start = reader.line_num + 1
        except csv.Error as error:
            raise BadInput(f"{path}: line {start}: {error}. Is a quote missing in that row?") from None

    return _rows(path, records())


def _swallows_rows(cell: str, delimiter: str) -> bool:
    """Whether a cell holds the start of another row, as it does after a lost quote."""
    kinds = "[\\w ]*Soldier|Weapon|Equipment|Skill|Mission|Objective|Location|Hostile|Action"
    cut = re.escape(delimiter)
    return cell.count(delimiter) > 3 and bool(
        re.search(rf"\n.*\S{cut}(?:{kinds})[^\n{cut}]*{cut}[^\n{cut}]*{cut}", cell[:4000])
    )


def _rows(path: Path, records: Iterable[Sequence[str]]) -> Iterator[Row]:
    numbered = enumerate(records, 1)
    head: list[Sequence[str]] = []
    for _, record in islice(numbered, HEADER_WITHIN):
        head.append(record)
        if set(NEEDED) <= set(map(_heading, record[:MAX_COLUMNS])):
            break
    header = _header(head)
    names = [_heading(cell) for cell in header[:MAX_COLUMNS]]
    if missing := [name for name in NEEDED if name not in names]:
        near = did_you_mean(missing[0], (cell for cell in header[:MAX_COLUMNS] if _heading(cell) not in COLUMNS))
        raise BadInput(
            f"{path}: no header with {', '.join(name.title() for name in missing)} in its first "
            f"{HEADER_WITHIN} rows.{near.replace('Did you mean', 'Is it')} It needs Name, Type, Stats and Notes."
        )
    if twice := [name for name in COLUMNS if names.count(name) > 1]:
        raise BadInput(f"{path}: two columns are named {twice[0].title()}; rename the one that is not meant.")
    places = [names.index(name) if name in names else None for name in COLUMNS]
    last = max(names.index(name) for name in NEEDED)
    filled = 0
    for position, record in numbered:
        filled += any(record)
        if filled > MAX_ROWS or position > MAX_POSITION:
            raise BadInput(f"{path}: more than the limit of {MAX_ROWS} rows.")
        if not any(record):
            continue
        cells = [record[place].strip() if place is not None and place < len(record) else "" for place in places]
        number, name, type_name, nation, stats, notes, module = cells
        if not any((name, type_name, stats, notes)) or (_heading(name), _heading(type_name)) == ("name", "type"):
            continue
        fault = ""
        if any(cell.strip() for cell in record[len(header) :]):
            fault = f"the row has {len(record)} cells for {len(header)} columns; is a quote missing?"
        elif len(record) < last:
            fault = f"the row ends after {len(record)} of {len(header)} columns"
        name, nation, type_name = (" ".join(normalize("NFKC", cell).split()) for cell in (name, nation, type_name))
        yield Row(number or f"row {position}", name, type_name, nation, stats, notes, module, fault)


def _refuse_bombs(path: Path, data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED or len(parts) > 2000:
            raise BadInput(f"{path}: unpacks to more than the limit of {MAX_UNPACKED // 2**20} MB or 2000 parts.")
        for part in parts:
            if part.file_size > max(2**20, MAX_RATIO * part.compress_size):
                raise BadInput(f"{path}: a part of it unpacks to more than the limit of {MAX_RATIO} times its size.")
            with archive.open(part) as file:
                if re.search(rb"<!(?:DOCTYPE|ENTITY)", file.read(2**20).replace(b"\0", b"")):
                    raise BadInput(f"{path}: declares XML entities, which no spreadsheet needs.")


def _workbook(path: Path, data: bytes) -> Iterator[Row]:
    from openpyxl import load_workbook

    def text(value: object) -> str:
        whole = int(value) if isinstance(value, float) and value.is_integer() else value
        return "" if value is None else str(whole).replace("_x000D_", "")

    try:
        _refuse_bombs(path, data)
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = []
            for sheet in book.worksheets:
                sheet.reset_dimensions()
                top = sheet.iter_rows(max_row=HEADER_WITHIN, max_col=MAX_COLUMNS, values_only=True)
                sheets.append((sheet, _header([list(map(text, row)) for row in top])))
            full = [each for each in sheets if set(NEEDED) <= set(map(_heading, each[1]))]
            rows: list[Row] = []
            for sheet, header in full or [max(sheets, key=lambda each: _score(each[1]))]:
                width = max((index for index, cell in enumerate(header, 1) if cell), default=1)
                rows += _rows(path, (list(map(text, row)) for row in sheet.iter_rows(max_col=width, values_only=True)))
                if len(rows) > MAX_ROWS:
                    raise BadInput(f"{path}: more than the limit of {MAX_ROWS} rows.")
    except BadInput:
        raise
    except Exception as error:  # openpyxl raises every kind of error on a damaged file.
        raise BadInput(f"{path}: not a readable xlsx workbook ({error}); save it again as xlsx or CSV.") from None
    return iter(rows)
