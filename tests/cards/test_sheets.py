"""Cells and rows as spreadsheet programs really save them."""

import datetime
import errno
import io
import os
import zipfile

import pytest
from openpyxl import Workbook

from cards.errors import BadInput
from cards.importer.collection import collection_from
from cards.importer.pack_writing import write_collection
from tests.cards.sheet import HEADER, as_text

FIRST = ["A-1", "Tea", "Action", None, None, "Draw 1 card."]
SECOND = ["A-2", "Nap", "Action", None, None, "Heal 1."]


def workbook(*rows, merged=()):
    book = Workbook()
    for row in (HEADER, *rows):
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def second(**cells):
    return [cells.get(name, cell) for name, cell in zip(HEADER, SECOND, strict=True)]


def read(data):
    return collection_from(data, "cards")


def test_a_cell_that_is_merged_down_gives_its_text_to_each_card():
    tea, nap = read(workbook(FIRST, SECOND, merged=["C2:C3", "F2:F3"])).cards
    assert nap.card.name == "Nap"
    assert nap.card.effects == tea.card.effects != ()


def test_a_card_that_is_merged_over_two_rows_is_one_card():
    assert read(workbook(FIRST, merged=[f"{column}2:{column}3" for column in "ABCDEF"])).imported == 1


@pytest.mark.parametrize("line_break", ["_x000A_", "_x000D__x000A_", "_x000D_\n", "_x000d_"])
def test_an_escaped_line_break_is_one(line_break):
    (nap,) = read(workbook(second(Notes=f"Heal 1.{line_break}Retain: 2 XP."))).cards
    assert (nap.card.retain, nap.card.manual) == (2, ())


@pytest.mark.parametrize(
    ("row", "merged", "cause"),
    [
        (second(Name=datetime.date(2020, 3, 4)), [], "Name cell was turned into a date (2020-03-04)"),
        (second(Notes="=F2"), [], "Notes cell is a formula with no value"),
        (second(Notes="#REF!"), [], "Notes cell holds the error #REF!"),
        (second(Stats="SUP:1"), ["E3:F3"], "Notes cell is merged"),
    ],
)
def test_a_cell_that_has_lost_its_text_leaves_only_its_row_out(row, merged, cause):
    collection = read(workbook(FIRST, row, merged=merged))
    ((number, reason),) = collection.rejected
    assert (collection.imported, number) == (1, "A-2")
    assert cause in reason


def test_a_number_that_became_a_date_is_noted():
    collection = read(workbook(second(Number=datetime.date(2020, 3, 4))))
    assert collection.imported == 1
    assert "turned into a date" in collection.notes[0]


@pytest.mark.parametrize("column", ["Name", "Type", "Stats", "Notes"])
def test_a_huge_quoted_cell_leaves_only_its_row_out(column):
    collection = read(as_text([HEADER, second(**{column: "Heal 1, rest.\n" * 11_000}), FIRST]).encode())
    assert collection.imported == 1
    assert f"{column} cell is longer than the limit" in collection.rejected[0].reason


@pytest.mark.parametrize("piece", ["," * 10, ',,,,,,"\n",'], ids=["one line", "many lines"])
def test_an_endless_csv_row_is_refused(piece, monkeypatch):
    monkeypatch.setattr("cards.importer.sheet.reading.MAX_RECORD", 5000)
    with pytest.raises(BadInput, match="line 3: the row is longer than the limit"):
        read((as_text([HEADER, FIRST]) + piece * 501).encode())


def test_an_endless_xlsx_row_is_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook(FIRST))) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</row>", b"<c/>" * 20_000 + b"</row>"))
    with pytest.raises(BadInput, match="a row has more than the limit of 16384 cells"):
        read(file.getvalue())


@pytest.mark.parametrize("room", range(4))
def test_a_full_disk_leaves_the_pack_as_it_was(tmp_path, monkeypatch, room):
    def files():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    write_collection(read(workbook(FIRST)), tmp_path / "old")
    before = files()
    larger = read(workbook(SECOND, ["A-3", "Calm", "Skill", None, "RC:01", None]))
    for folder in ("old", "new"):
        writes = iter(range(room))

        def fsync(_, writes=writes):
            if next(writes, None) is None:
                raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(os, "fsync", fsync)
        with pytest.raises(BadInput, match="No space left"):
            write_collection(larger, tmp_path / folder)
        assert files() == before
