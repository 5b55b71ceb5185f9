"""Reads a feature file, and refuses what Gherkin would let pass in silence."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from gherkin.errors import CompositeParserException, ParserError
from gherkin.parser import Parser

from cards.errors import did_you_mean
from cards.files import read_text
from mission.core.steps import Keyword
from mission.rulebook.checking.normalise import FENCES, HEADING, HEADINGS, STEP, STEP_WORDS, tidy

Node = Mapping[str, Any]  # A part of Gherkin's syntax tree.
KEYWORDS: dict[str, Keyword] = {"Context": "given", "Action": "when", "Outcome": "then"}
PLACEHOLDER = re.compile(r"<(.+?)>")


class Problem(NamedTuple):
    """Why a file cannot be understood. A line of 0 stands for the whole file."""

    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}" if self.line else f"{self.file}: {self.message}"


@dataclass(frozen=True)
class WrittenStep:
    line: int
    word: str  # As written: "And".
    keyword: Keyword  # As meant: "then".
    text: str
    rows: Sequence[Sequence[str]] | None = None
    has_docstring: bool = False

    def __str__(self) -> str:
        return f"{self.word} {self.text}"


@dataclass(frozen=True)
class Case:
    """A scenario, or one row of an outline, with the steps of its backgrounds."""

    file: str
    line: int
    name: str
    rule: str  # The title of the Rule that it stands under.
    tags: tuple[str, ...]  # The nearest first.
    steps: tuple[WrittenStep, ...]


class Prose(NamedTuple):
    """A line of description."""

    line: int
    text: str
    under: str  # The keyword of its heading.


@dataclass
class Document:
    file: str
    text: str  # As plain Gherkin, without tags.
    scenarios: dict[str, list[Case]] = field(default_factory=dict)
    prose: list[Prose] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def cases(self) -> list[Case]:
        return [case for cases in self.scenarios.values() for case in cases]

    def refuse(self, line: int, message: str) -> None:
        if (problem := Problem(self.file, line, message)) not in self.problems:
            self.problems.append(problem)


def read_document(path: Path) -> Document:
    """The file's scenarios and its faults of form. Raises BadInput only when it is not text."""
    reader = _Reader(Document(str(path), tidy(read_text(path))))
    reader.read()
    return reader.document


def _line(node: Node) -> int:
    return int(node["location"]["line"])


def _cells(row: Node) -> list[str]:
    return [cell["value"] for cell in row["cells"]]


class _Reader:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.refuse = document.refuse
        self.lines = document.text.split("\n")
        self.named_at: dict[str, int] = {}

    def read(self) -> None:
        try:
            feature = Parser().parse(self.document.text).get("feature")
        except ParserError as error:
            self.refuse_syntax(error.errors[0] if isinstance(error, CompositeParserException) else error)
            return
        if feature:
            self.read_group(feature, "", self.read_heading(feature), [])
        if not self.named_at:
            self.refuse(0, "There is no scenario in this file. One starts with a line 'Scenario: NAME'.")
        self.document.text = "\n".join(self.lines)

    def refuse_syntax(self, error: Any) -> None:
        number = error.location["line"]
        text = self.lines[number - 1].strip() if number <= len(self.lines) else ""
        if "inconsistent cell count" in str(error):
            self.refuse(number, "This row has another number of cells than the first row of its table.")
        elif "expected: " not in str(error):
            self.refuse(number, f"{str(error).partition('): ')[2]}.")
        elif not text:
            fences = [at for at, line in enumerate(self.lines, 1) if line.strip().startswith(FENCES)]
            if len(fences) % 2:
                self.refuse(fences[-1], "This text block is never closed.")
            else:
                self.refuse(0, "The file ends with a tag, which must stand above a Feature, Rule or Scenario.")
        elif "#FeatureLine" in str(error):
            self.refuse(number, f"The file must start with a line 'Feature: NAME', not '{text[:80]}'.")
        elif text.startswith("Feature:"):
            self.refuse(number, "A file holds one Feature. Make this a Rule, or give it a file of its own.")
        elif text.startswith("Background:"):
            self.refuse(number, "A Feature or Rule has one Background, before its first scenario.")
        elif HEADING.match(text) or STEP.match(text) or text.startswith(("|", *FENCES)):
            self.refuse(number, f"'{text[:80]}' is out of place here.")
        else:
            hint = did_you_mean(re.split("[ :]", text)[0], STEP_WORDS + HEADINGS)
            self.refuse(number, f"'{text[:80]}' starts with no keyword.{hint or ' A comment starts with #.'}")

    def read_heading(self, node: Node) -> tuple[str, ...]:
        """Note its description, and take its tags: pytest would read @skip as leave to run nothing."""
        number = _line(node)
        for text in filter(None, map(str.strip, node["description"].split("\n"))):
            number = next(at for at in range(number + 1, len(self.lines) + 1) if self.lines[at - 1].strip() == text)
            self.document.prose.append(Prose(number, text, node["keyword"]))
        for tag in node.get("tags", ()):
            self.lines[_line(tag) - 1] = "#"
        return tuple(tag["name"].lstrip("@").lower() for tag in node.get("tags", ()))

    def read_group(self, group: Node, rule: str, tags: tuple[str, ...], background: list[WrittenStep]) -> None:
        for child in group["children"]:
            [(kind, node)] = child.items()
            inner = self.read_heading(node) + tags
            if kind == "background":
                background = background + self.read_steps(node)
            elif kind == "rule":
                self.read_group(node, node["name"], inner, background)
            else:
                self.read_scenario(node, rule, inner, background)

    def read_steps(self, parent: Node) -> list[WrittenStep]:
        steps: list[WrittenStep] = []
        for node in parent["steps"]:
            word = node["keyword"].strip()
            keyword = KEYWORDS.get(node["keywordType"]) or (steps[-1].keyword if steps else None)
            if keyword is None:
                self.refuse(_line(node), f"The first step must start with Given, When or Then, not '{word}'.")
            rows = [_cells(row) for row in node["dataTable"]["rows"]] if "dataTable" in node else None
            if rows:
                self.check_columns(_line(node) + 1, rows[0])
            steps.append(WrittenStep(_line(node), word, keyword or "given", node["text"], rows, "docString" in node))
        return steps

    def check_columns(self, line: int, headings: Sequence[str]) -> None:
        names = [heading.lower() for heading in headings]
        for name in names:
            if names.count(name) > 1:
                self.refuse(line, f"The table has two columns named '{name}'.")

    def read_scenario(self, node: Node, rule: str, tags: tuple[str, ...], background: list[WrittenStep]) -> None:
        name, line, own = node["name"], _line(node), self.read_steps(node)
        if self.named_at.setdefault(name, line) != line:
            self.refuse(line, f"The scenario on line {self.named_at[name]} is named '{name}' too. Rename one.")
        if not any(step.keyword == "then" for step in own):
            self.refuse(line, f"The scenario '{name}' has no Then, so it checks nothing. Try 'Then what happens?'.")
        case = Case(self.document.file, line, name, rule, tags, (*background, *own))
        self.check_order(case.steps)
        is_outline = node["examples"] or node["keyword"] in ("Scenario Outline", "Scenario Template")
        self.document.scenarios.setdefault(name, []).extend(self.expand(node, case) if is_outline else [case])

    def check_order(self, steps: Sequence[WrittenStep]) -> None:
        start = next((step.line for step in steps if step.keyword != "given"), 0)
        for step in steps:
            if step.keyword == "given" and 0 < start < step.line:
                self.refuse(step.line, f"This Given comes after play has started, on line {start}. Move it up.")

    def expand(self, node: Node, outline: Case) -> Iterator[Case]:
        if not node["examples"]:
            self.refuse(outline.line, f"The outline '{outline.name}' has no 'Examples:' table, so it checks nothing.")
        for examples in node["examples"]:
            tags = self.read_heading(examples) + outline.tags
            if not examples["tableBody"]:
                self.refuse(_line(examples), "These Examples have no row below their headings, so they check nothing.")
                continue
            columns = _cells(examples["tableHeader"])
            self.check_columns(_line(examples["tableHeader"]), columns)
            for row in examples["tableBody"]:
                values = dict(zip(columns, _cells(row), strict=True))
                steps = tuple(self.fill_step(step, values) for step in outline.steps)
                name = _fill(outline.name, values)
                name = f"{name} ({', '.join(values.values())})" if name == outline.name else name
                yield replace(outline, line=_line(row), name=name, tags=tags, steps=steps)

    def fill_step(self, step: WrittenStep, values: Mapping[str, str]) -> WrittenStep:
        for text in (step.text, *(cell for row in step.rows or () for cell in row)):
            for name in PLACEHOLDER.findall(text):
                if name not in values:
                    self.refuse(step.line, f"The Examples have no column '{name}'.{did_you_mean(name, values)}")
        return replace(step, text=_fill(step.text, values))


def _fill(text: str, values: Mapping[str, str]) -> str:
    return PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), text)
