"""Splits a card's Notes into tables and lines, and reads each of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cards.importer.grammar.parts import Usage, as_sentence
from cards.importer.grammar.sentences import Sentences, read_line
from cards.importer.grammar.words import fits, has, pattern, singulars
from cards.importer.making.tables import cells_of, read_table


class Passage(NamedTuple):
    """A line or a table as it is printed. `sentences` is None if it is not understood."""

    lines: tuple[str, ...]
    sentences: Sentences | None

    @property
    def uses(self) -> list[Usage]:
        return [each.use for each in self.sentences or () if each.use]


def passages(notes: str, kind: str, name: str = "") -> Iterator[Passage]:
    lines = [" ".join(line.split()) for line in notes.splitlines() if line.strip(' \t."\u00a0')]
    cells = [cells_of(line, kind) for line in lines]
    start = 0
    while start < len(lines):
        if table := read_table(cells[start:], kind):
            read = as_sentence(table.fields)
            yield Passage(tuple(lines[start : start + table.length]), (read,) if read else None)
            yield from (Passage((lines[start + row],), None) for row in table.unread)
            start += table.length
        else:
            length, passage = _line(lines[start : start + 2], kind, name)
            yield passage
            start += length


def _line(lines: Sequence[str], kind: str, name: str) -> tuple[int, Passage]:
    """Reads the first line, or both if they are one sentence. Also returns how many lines it took."""
    first = read_printed(lines[0], kind, name)
    if len(lines) == 2 and not has(r"[.:!)]$", lines[0]):
        starts_lower = has(r"^[a-z]", lines[1]) and has(r"[A-Z]", lines[0])
        runs_on = starts_lower and read_printed(lines[1], kind, name).sentences is None
        if runs_on or first.sentences is None:
            both = read_printed(" ".join(lines), kind, name)
            if runs_on or both.sentences is not None:
                return 2, both
    return 1, first


def read_printed(line: str, kind: str, name: str) -> Passage:
    """Reads a line. If that fails for a Hostile, it tries again with `it` in place of the Hostile's name."""
    sentences = read_line(line, kind)
    if sentences is None and kind == "hostile" and fits(r"[^()]+", name):
        words = pattern(r"[\w'-]+").findall(line)
        own, count = set(singulars(name.lower())), len(name.split())
        for index in range(len(words)):
            called = pattern("^(?:non|Non|NON)-").sub("", " ".join(words[index : index + count]))
            bare = pattern(r"(?i)'s?$").sub("", called)
            if not own.isdisjoint(singulars(bare.lower())):
                before, _, after = line.partition(bare)
                sentences = read_line(pattern(r"(?i)\bthe $").sub("", before) + "it" + after, kind)
                break
    return Passage((line,), sentences)
