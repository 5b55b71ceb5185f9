"""A row for each game, as CSV."""

import csv
import json
from collections.abc import Sequence
from contextlib import ExitStack
from io import StringIO
from pathlib import Path
from typing import BinaryIO

from cards.files import output_file, writing
from mission.console.escapes import printable
from mission.headless.batches import GameSummary, Round
from mission.headless.variants import Variant

COLUMNS = (
    "scenario",
    "name",
    "seed",
    "outcome",
    "winner",
    "reason",
    "rule",
    "turns",
    "casualties",
    "details",
    "command",
)
FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # Some spreadsheets take the full-width signs too.


def safe_cell(value: object) -> object:
    """Names come from packs, and a spreadsheet would run one that looks like a formula."""
    if not isinstance(value, str):
        return value
    text = " ".join(printable(value).split("\n")).strip()
    return f"'{text}" if text.startswith(FORMULA_STARTS) else text


def check_writable(path: Path) -> None:
    """Checks that a file can be written, without changing it, so that a long run is not wasted."""
    with writing(path):
        existed = path.exists()
        if not path.is_fifo():
            path.open("a").close()
        if not existed:
            path.resolve().unlink()


class Rows:
    """Writes the CSV file. An existing file is replaced only at `close`, and only if some rows were written."""

    def __init__(self, path: Path, variants: Sequence[Variant]) -> None:
        self.path = path
        self.labels = [(variant.name, variant.command()) for variant in variants]
        self._opened = ExitStack()
        self._file: BinaryIO | None = None

    def write(self, games: Round) -> None:
        rows: list[Sequence[object]] = [_row(played, *label) for played, label in zip(games, self.labels, strict=True)]
        if self._file is None:
            self._file = self._opened.enter_context(output_file(self.path))
            rows.insert(0, COLUMNS)
        text = StringIO()
        csv.writer(text).writerows(rows)
        with self._opened:  # A failure drops the draft.
            self._file.write(text.getvalue().encode(errors="replace"))
            still_open = self._opened.pop_all()
        self._opened = still_open

    def close(self) -> None:
        self._opened.close()


def _row(played: GameSummary, name: str, command: str) -> list[object]:
    summary = played.summary
    details = {key: value for key, value in summary.items() if key not in (*COLUMNS, "module")}
    cells = {
        **summary,
        "name": name,
        "winner": played.result.winner,
        "casualties": "; ".join(f"{casualty.name} ({casualty.cause})" for casualty in played.casualties),
        "details": json.dumps(details, ensure_ascii=False),
        "command": f"{command} --seed {summary['seed']}",
    }
    return [safe_cell(cells[column]) for column in COLUMNS]
