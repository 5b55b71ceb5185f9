"""Reads a spreadsheet's rows from CSV or other delimited text, and passes a workbook on to `xlsx`."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from cards.errors import BadInput
from cards.files import decode
from cards.importer.sheet import rows

MAX_RECORD = 5_000_000


def read_rows(path: Path, data: bytes) -> list[rows.SheetRow]:
    """`path` only names the file in messages."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"{path}: an old or password-protected Excel file; save it as xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        from cards.importer.sheet.xlsx import workbook_rows

        return workbook_rows(path, data)
    return list(rows.rows_of(path, _records(path, decode(path, data))))


def _delimiter(text: str) -> str:
    head = [line[:5000] for line in text[:200_000].split("\n")[: rows.HEADER_WITHIN]]
    return max(",;\t|", key=lambda each: rows.score(rows.likeliest_header(csv.reader(head, delimiter=each))))


def _records(path: Path, text: str) -> Iterator[rows.SheetRecord]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD))
    delimiter = _delimiter(text)
    start = end = 0  # The offsets of the record that is being read.
    ran_out = False

    def refusal(cause: str) -> BadInput:
        line = text.count("\n", 0, start) + 1
        return BadInput(f"{path}: line {line}: {cause}")

    def lines() -> Iterator[str]:
        nonlocal end, ran_out
        for line in re.finditer(r".*\n|.+", text):
            end = line.end()
            if end - start > MAX_RECORD:
                raise refusal(f"the row is longer than the limit of {MAX_RECORD} characters.")
            yield line[0]
        ran_out = True

    for cells in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
        # A reader that goes past the end is looking for a closing quote.
        if ran_out or any(_swallows_rows(cell, delimiter) for cell in cells[: rows.MAX_COLUMNS] if "\n" in cell):
            raise refusal("a quote is not closed. Is a quote missing in that row?")
        yield rows.SheetRecord(cells)
        start = end


def _swallows_rows(cell: str, delimiter: str) -> bool:
    """Whether a cell holds the start of another row, as it does after a lost quote."""
    kinds = "[\\w ]*Soldier|Weapon|Equipment|Skill|Mission|Objective|Location|Hostile|Action"
    cut = re.escape(delimiter)
    return cell.count(delimiter) > 3 and bool(
        re.search(rf"\n.*\S{cut}(?:{kinds})[^\n{cut}]*{cut}[^\n{cut}]*{cut}", cell[:4000])
    )
