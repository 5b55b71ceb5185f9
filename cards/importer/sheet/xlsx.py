"""Reads the rows of an xlsx workbook as they look in the spreadsheet program."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any
from xml.parsers import expat

from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from cards.errors import BadInput
from cards.files import MAX_BYTES
from cards.importer.sheet import rows
from cards.progress import report_progress

MAX_UNPACKED = 4 * MAX_BYTES
MAX_PARTS = 2000
MAX_RATIO = 200  # The limit on a part's unpacked size over its packed size. Real sheets reach about 20.
MAX_ROW_CELLS = 16_384  # Excel's last column.
MAX_CELLS = 3_000_000

Position = tuple[int, int]  # Row and column, from 1.


@dataclass
class _Layout:
    """The merged cells and formulas of a sheet, which openpyxl does not report in read-only mode."""

    merged: dict[Position, Position] = field(default_factory=dict)  # Maps each merge's first cell to its last.
    formulas: set[Position] = field(default_factory=set)  # The formulas whose result is not text.


class _Prescan:
    """Checks the workbook's size before openpyxl reads it, since openpyxl loads a row of any length."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.layouts: dict[str, _Layout] = {}
        self.layout = _Layout()
        self.cell: dict[str, str] = {}
        self.cells = self.row_cells = 0

    def run(self, archive: zipfile.ZipFile) -> dict[str, _Layout]:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED or len(parts) > MAX_PARTS:
            raise self._refusal(f"unpacks to more than the limit of {MAX_UNPACKED // 2**20} MB or {MAX_PARTS} parts")
        if any(part.file_size > max(2**20, MAX_RATIO * part.compress_size) for part in parts):
            raise self._refusal(f"a part of it unpacks to more than the limit of {MAX_RATIO} times its size")
        for part in parts:
            # calcChain.xml is never read, and its elements would be counted as cells.
            if part.file_size and part.filename.endswith((".xml", ".rels")) and "calcChain" not in part.filename:
                self.layout = self.layouts[part.filename] = _Layout()
                self.cell = {}
                parser = expat.ParserCreate()
                parser.StartElementHandler, parser.StartDoctypeDeclHandler = self._element, self._doctype
                with archive.open(part) as file:
                    parser.ParseFile(file)
        return self.layouts

    def _refusal(self, limit: str) -> BadInput:
        return BadInput(f"{self.path}: {limit}.")

    def _doctype(self, *_: object) -> None:
        raise self._refusal("declares XML entities, which no spreadsheet needs")

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if name == "row":
            self.row_cells = 0
            report_progress("Opening the workbook")
        elif name == "c":
            self.cell = attributes
            self.cells += 1
            self.row_cells += 1
            if self.row_cells > MAX_ROW_CELLS:
                raise self._refusal(f"a row has more than the limit of {MAX_ROW_CELLS} cells")
            if self.cells > MAX_CELLS:
                raise self._refusal(f"more than the limit of {MAX_CELLS} cells")
        elif name == "f" and "r" in self.cell and self.cell.get("t") != "str":
            self.layout.formulas.add(coordinate_to_tuple(self.cell["r"]))
        elif name == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            self.layout.merged[coordinate_to_tuple(first)] = coordinate_to_tuple(last or first)


def _text(value: object) -> str:
    if isinstance(value, str):
        # An escape may be half of a surrogate pair.
        text = unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return text.replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).removesuffix(" 00:00:00")


def _records(sheet: Any, layout: _Layout, width: int) -> Iterator[rows.SheetRecord]:
    """Yields the sheet's rows. A merged cell's text is repeated in each of its rows that is not otherwise empty."""
    above: dict[int, tuple[int, str, str | None]] = {}  # By column: the last row of a merge, its text and any doubt.
    for row, values in enumerate(sheet.iter_rows(max_col=width, values_only=True), 1):
        cells = list(map(_text, values))
        doubts: dict[int, str] = {}
        for index, value in enumerate(values):
            if isinstance(value, date | time | timedelta):
                doubts[index] = f"was turned into a date ({cells[index]}); format it as text and type it again"
            elif value is None and (row, index + 1) in layout.formulas:
                doubts[index] = "is a formula with no value; open the file in a spreadsheet program and save it"
            if last := layout.merged.get((row, index + 1)):
                beside = "is merged with the cell to its left" if cells[index] else None
                above |= dict.fromkeys(range(index + 1, min(last[1], width)), (last[0], "", beside))
                above[index] = (last[0], cells[index], doubts.get(index))
        if any(cells) or doubts:
            for index, (last_row, text, doubt) in above.items():
                if row <= last_row:
                    cells[index] = text
                    doubts |= {index: doubt} if doubt else {}
        yield rows.SheetRecord(cells, doubts)


def workbook_rows(path: Path, data: bytes) -> list[rows.SheetRow]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            layouts = _Prescan(path).run(archive)
        with warnings.catch_warnings(action="ignore"):
            book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = []
            for sheet in book.worksheets:
                sheet.reset_dimensions()
                top = sheet.iter_rows(max_row=rows.HEADER_WITHIN, max_col=rows.MAX_COLUMNS, values_only=True)
                sheets.append((sheet, rows.likeliest_header([list(map(_text, row)) for row in top])))
            full = [each for each in sheets if rows.is_header(each[1])]
            read: list[rows.SheetRow] = []
            for sheet, header in full or [max(sheets, key=lambda each: rows.score(each[1]))]:
                width = max((index for index, cell in enumerate(header, 1) if cell), default=1)
                read += rows.rows_of(path, _records(sheet, layouts[sheet._worksheet_path], width))
                if len(read) > rows.MAX_ROWS:
                    raise BadInput(f"{path}: more than the limit of {rows.MAX_ROWS} rows.")
    except BadInput:
        raise
    except Exception as error:  # openpyxl raises every kind of error on a damaged file.
        raise BadInput(f"{path}: not a readable xlsx workbook ({error}); save it again as xlsx or CSV.") from None
    return read
