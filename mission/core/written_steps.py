"""Gherkin steps that Mission writes, as data and as text."""

from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import NamedTuple

from mission.core.gherkin import DataTable
from mission.core.gherkin_names import escaped, quote, text_block
from mission.core.moves import Move

WIDEST_COLUMN = 40


class WrittenGiven(NamedTuple):
    text: str
    table: DataTable | None = None
    block: str = ""


class WrittenScenario(NamedTuple):
    module: str
    givens: Sequence[WrittenGiven]
    whens: Sequence[str] = ()
    thens: Sequence[str] = ("what happens?",)
    name: str = "What happens?"
    feature: str = "A question asked at the table"

    def __str__(self) -> str:
        steps = [
            *_lines("Given", self.givens),
            *_lines("When", [WrittenGiven(text) for text in self.whens]),
            *_lines("Then", [WrittenGiven(text) for text in self.thens]),
        ]
        scenario = f"Scenario: {escaped(self.name)}\n" + indent("\n".join(steps), "  ")
        return f"@{self.module}\nFeature: {escaped(' '.join(self.feature.split()))}\n\n{indent(scenario, '  ')}\n"


def played_exactly(move: Move) -> str:
    return f"the move {quote(str(move))} is played"


def refused_exactly(move: Move | str, rule: str) -> str:
    return f"the move {quote(str(move))} is refused" + (f" because of {rule}" if rule else "")


def _lines(keyword: str, steps: Sequence[WrittenGiven]) -> Iterator[str]:
    for index, step in enumerate(steps):
        yield f"{'And' if index else keyword} {step.text}"
        if step.block:
            yield indent(text_block(step.block), "  ")
        if step.table:
            columns = [column for column in step.table[0] if any(row[column] for row in step.table)]
            rows = [columns, *([_escaped(row[column]) for column in columns] for row in step.table)]
            widths = [min(max(map(len, cells)), WIDEST_COLUMN) for cells in zip(*rows, strict=True)]
            for row in rows:
                yield f"  | {' | '.join(cell.ljust(width) for cell, width in zip(row, widths, strict=True))} |"


def _escaped(cell: str) -> str:
    return cell.replace("\\", "\\\\").replace("|", "\\|")
