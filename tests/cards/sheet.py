"""Spreadsheets for the importer's tests."""

import csv
import io
from pathlib import Path

from click.testing import CliRunner

from mission.cli import commands

EXAMPLE = Path(__file__).parents[1] / "examples" / "collection.csv"
MARSH = Path(__file__).parents[1] / "data" / "marsh"
HEADER = ["Number", "Name", "Type", "Nation", "Stats", "Notes"]


def mission(*arguments):
    return CliRunner().invoke(commands, [str(each) for each in arguments], catch_exceptions=False)


def example_rows():
    return list(csv.reader(io.StringIO(EXAMPLE.read_text(encoding="utf-8"))))


def as_text(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def save(path, rows):
    path.write_bytes(as_text(rows).encode())
    return path
