"""Splits a card's Notes into tables and lines, and reads each of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cards.importer.grammar.parts import Usage, as_sentence
from cards.importer.grammar.sentences import Sentences, read_line
from cards.importer.grammar.words import has, pattern, singulars
from cards.importer.making.tables import cells_of, read_table

RULE_NOUNS = r"^(?:soldier|hostile|attack|vehicle|location|target|infantry|support|action|event|door|card)s?$"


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
    if sentences is None and kind == "hostile" and (unnamed := _without_name(line, name)) != line:
        sentences = read_line(unnamed, kind)
    return Passage((line,), sentences)


def _without_name(line: str, name: str) -> str:
    """A Hostile's text calls it by its whole name, or by the name's last word."""
    words = [word.lower() for word in pattern(r"[\w'-]+").findall(pattern(r"\(.*?\)").sub("", name))]
    printed = list(pattern(r"(?:(?i:non-)|\b)([\w'-]+?)(?:'s?)?(?![\w'-])").finditer(line.replace("\u2019", "'")))
    for own in (words, words[-1:]) if words else ():
        if len(own) < len(words) and has(RULE_NOUNS, own[0]):
            break
        for index in range(len(printed) - len(own) + 1):
            called = [each[1].lower() for each in printed[index : index + len(own)]]
            if called[:-1] == own[:-1] and not set(singulars(called[-1])).isdisjoint(singulars(own[-1])):
                before, after = line[: printed[index].start(1)], line[printed[index + len(own) - 1].end(1) :]
                return pattern(r'(?i)\b(?:the|an?) (?=["\u201c]?$)').sub("", before) + "it" + after
    return line
