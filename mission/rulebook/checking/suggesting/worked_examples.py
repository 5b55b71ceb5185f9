"""Reads a module's worked examples, and finds those that a whole scenario is most like."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from inspect import getfile
from itertools import product
from pathlib import Path
from typing import NamedTuple

from cards.files import read_text
from mission.core.gherkin import Keyword
from mission.rulebook.checking.step_matching import KEYWORDS, Language
from mission.rulebook.checking.suggesting.step_index import ranked, stem_of
from mission.rulebook.text_index import Index

FILE = "worked_examples.txt"  # It lies beside the module's scene.
GENERAL = "Any"  # The title of the example whose steps may serve any scenario.
MOST_NEAR = 5
GENERAL_NEARNESS = 0.75
UNNAMED = 0.5  # The share of its points that an example keeps if it is of a game that the scenario does not name.


class ExampleStep(NamedTuple):
    """A step of an example, with blanks."""

    keyword: Keyword
    place: int  # Steps that stand instead of each other have the same.
    wordings: tuple[str, ...]
    cues: tuple[str, ...]  # Other words with which people say it. One that starts with "!" must be denied.


class WorkedExample(NamedTuple):
    title: str
    lines: tuple[ExampleStep, ...]


def _wordings(text: str) -> Iterator[str]:
    parts = re.split(r"\{(.*?)\}", text)
    for chosen in product(*(part.split("|") if at % 2 else [part] for at, part in enumerate(parts))):
        yield " ".join("".join(chosen).split())


def _example(paragraph: str) -> WorkedExample:
    title, *rows = paragraph.splitlines()
    lines, keyword, place = [], KEYWORDS[0], 0
    for row in rows:
        word, _, rest = row.partition(" ")
        text, _, cues = rest.partition(" ~ ")
        keyword = next((each for each in KEYWORDS if each == word.lower()), keyword)
        place += word != "Or"
        lines.append(ExampleStep(keyword, place, tuple(_wordings(text)), tuple(cues.split())))
    return WorkedExample(title, tuple(lines))


class WorkedExamples:
    def __init__(self, language: Language) -> None:
        file = Path(getfile(language.grammar.new_scene)).with_name(FILE)
        paragraphs = read_text(file).strip().split("\n\n") if file.exists() else []
        self.all = [_example(each) for each in paragraphs if not each.startswith("#")]
        self._own = [each for each in self.all if each.title != GENERAL]
        rows = [
            (each.title, " ".join(sorted({word for line in each.lines for word in _words_of(line)})))
            for each in self._own
        ]
        self._index = Index(rows, (2, 1))

    def nearest(self, words: Mapping[str, float], stems: Collection[str]) -> list[tuple[WorkedExample, float]]:
        """Each comes with how near it is, from 0 to 1. `stems` are those of the whole scenario."""
        found = ranked(self._index, words).items()
        points = {at: each * (1 if _is_named(self._own[at], stems) else UNNAMED) for at, each in found}
        best = sorted(points, key=lambda at: -points[at])[:MOST_NEAR]
        general = [(each, GENERAL_NEARNESS) for each in self.all if each.title == GENERAL]
        return [*((self._own[at], points[at] / points[best[0]]) for at in best), *general]


def _is_named(example: WorkedExample, stems: Collection[str]) -> bool:
    """Whether the scenario names the game or the kind of objective with which the example starts."""
    wordings = (text for line in example.lines if line.place == 1 for text in line.wordings)
    titles = (re.findall(r"(?<!<)\b[A-Z][a-z]{2,}", text) for text in wordings)
    return any(not some or any(stem_of(each.lower()) in stems for each in some) for some in titles)


def _words_of(line: ExampleStep) -> list[str]:
    return re.findall("[a-z][a-z0-9]+", re.sub("<.*?>", "", " ".join((*line.wordings, *line.cues))).lower())


examples_of = lru_cache(maxsize=8)(WorkedExamples)
