"""Reads a feature file, and refuses mistakes that the Gherkin parser would silently accept."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from gherkin.errors import CompositeParserException, ParserError
from gherkin.parser import Parser

from cards.errors import BadInput, did_you_mean
from cards.files import read_text
from mission.core.gherkin import Keyword
from mission.rulebook.checking import limits
from mission.rulebook.checking.normalise import FENCES, HEADING, HEADINGS, STEP, STEP_WORDS, normalise

Node = Mapping[str, Any]  # A part of Gherkin's syntax tree.
KEYWORDS: dict[str, Keyword] = {"Context": "given", "Action": "when", "Outcome": "then"}
PLACEHOLDER = re.compile(r"<([^<>\n]+)>")


class Problem(NamedTuple):
    """Why a file cannot be understood. A line of 0 stands for the whole file."""

    file: str
    line: int
    message: str
    suggestions: tuple[str, ...] = ()  # Steps that could be written in place of the one on that line.

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        lines = [
            f"    {'   ' if below else 'or ' if at else '   '}{line}"
            for at, each in enumerate(self.suggestions)
            for below, line in enumerate(each.split("\n"))
        ]
        return "\n".join([f"{place}: {self.message}", *(["  You could write:", *lines] if lines else [])])


@dataclass(frozen=True)
class WrittenStep:
    line: int
    word: str  # As written: "And".
    keyword: Keyword  # As meant: "then".
    text: str
    rows: Sequence[Sequence[str]] | None = None
    docstring: str | None = None
    says_keyword: bool = True  # It is False for And, But and *, whose keyword `plan` works out.
    blanks: tuple[
        tuple[str, str], ...
    ] = ()  # In an outline, each placeholder of the text with the value that fills it.

    def __str__(self) -> str:
        return f"{self.word} {self.text}"

    def texts(self) -> Iterator[str]:
        """Yields the step's text and each cell of its table."""
        yield self.text
        yield from (cell for row in self.rows or () for cell in row)


@dataclass(frozen=True)
class Case:
    """A scenario, or one row of an outline, with the steps of its backgrounds."""

    file: str
    line: int
    name: str
    heading: int  # The heading's line. For a row of an outline, this and the title are the outline's.
    title: str
    rule: str  # The title of the Rule that it stands under.
    tags: tuple[str, ...]  # The nearest first.
    steps: tuple[WrittenStep, ...]


class DescriptionLine(NamedTuple):
    line: int
    text: str
    under: str  # The keyword of its heading.


@dataclass
class Document:
    file: str
    name: str | None = None  # The name of its Feature.
    line: int = 1
    tags: tuple[str, ...] = ()
    cases: list[Case] = field(default_factory=list)
    prose: list[DescriptionLine] = field(default_factory=list)
    problems: set[Problem] = field(default_factory=set)

    def refuse(self, line: int, message: str) -> None:
        self.problems.add(Problem(self.file, line, message))


def read_document(path: Path, is_step: Callable[[str], bool]) -> Document:
    """Reads the file's scenarios and syntax faults. Raises BadInput if it is not text, or exceeds a limit."""
    if path.is_file() and path.stat().st_size > limits.MOST_BYTES:
        raise BadInput(f"This file is larger than the limit of {limits.MOST_BYTES // 2**20} MB. Split it.")
    return parse_document(str(path), read_text(path), is_step)


def parse_document(file: str, text: str, is_step: Callable[[str], bool]) -> Document:
    for count, most, what in (
        (len(text), limits.MOST_BYTES, "characters"),
        (text.count("\n"), limits.MOST_LINES, "lines"),
        (text.count("|"), limits.MOST_CELLS, "table cells"),
    ):
        if count > most:
            raise BadInput(f"This file has more than the limit of {most:,} {what}. Split it.")
    reader = _FeatureReader(Document(file), normalise(text, is_step))
    reader.read()
    return reader.document


def _line(node: Node) -> int:
    return int(node["location"]["line"])


def _cells(row: Node) -> list[str]:
    return [cell["value"] for cell in row["cells"]]


class _FeatureReader:
    def __init__(self, document: Document, text: str) -> None:
        self.document = document
        self.refuse = document.refuse
        self.lines = text.split("\n")
        self.written_out = 0
        self.named_at: dict[str, int] = {}

    def read(self) -> None:
        try:
            feature = Parser().parse("\n".join(self.lines)).get("feature")
        except ParserError as error:
            self.refuse_syntax(error.errors[0] if isinstance(error, CompositeParserException) else error)
            return
        if feature:
            document = self.document
            document.name, document.line, document.tags = feature["name"], _line(feature), self.read_heading(feature)
            self.read_group(feature, "", document.tags, [])
        if not self.named_at:
            self.refuse(0, "There is no scenario in this file. One starts with a line 'Scenario: NAME'.")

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
                tags = [at for at, line in enumerate(self.lines, 1) if line.strip().startswith("@")]
                self.refuse(
                    max(tags, default=number),
                    "The file ends with a tag, which must stand above a Feature, Rule or Scenario.",
                )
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
        """Records the heading's description, and returns its tags."""
        number = _line(node)
        for text in filter(None, map(str.strip, node["description"].split("\n"))):
            number = next(at for at in range(number + 1, len(self.lines) + 1) if self.lines[at - 1].strip() == text)
            self.document.prose.append(DescriptionLine(number, text, node["keyword"]))
        return tuple(tag["name"].lstrip("@") for tag in node.get("tags", ()))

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
            keyword, rows = KEYWORDS.get(node["keywordType"]), None
            if "dataTable" in node:
                self.check_columns(node["dataTable"]["rows"][0])
                rows = [_cells(row) for row in node["dataTable"]["rows"]]
            block = node["docString"]["content"] if "docString" in node else None
            word = node["keyword"].strip()
            steps.append(WrittenStep(_line(node), word, keyword or "given", node["text"], rows, block, bool(keyword)))
        return steps

    def check_columns(self, headings: Node) -> None:
        for name, count in Counter(heading.lower() for heading in _cells(headings)).items():
            if count > 1:
                self.refuse(_line(headings), f"The table has two columns named '{name}'.")

    def read_scenario(self, node: Node, rule: str, tags: tuple[str, ...], background: list[WrittenStep]) -> None:
        name, line = node["name"], _line(node)
        if self.named_at.setdefault(name, line) != line:
            self.refuse(line, f"The scenario on line {self.named_at[name]} is named '{name}' too. Rename one.")
        case = Case(self.document.file, line, name, line, name, rule, tags, (*background, *self.read_steps(node)))
        self.check_size(case, [row for examples in node["examples"] for row in examples["tableBody"]])
        is_outline = node["examples"] or node["keyword"] in ("Scenario Outline", "Scenario Template")
        for each in self.expand(node, case) if is_outline else [case]:
            if long := [step for step in each.steps if len(step.text) > limits.LONGEST_STEP]:
                self.refuse(long[0].line, f"This step is longer than the limit of {limits.LONGEST_STEP:,} characters.")
            elif wide := [step for step in each.steps if max(map(len, step.texts())) > limits.LONGEST_CELL]:
                self.refuse(
                    wide[0].line, f"A cell below is longer than the limit of {limits.LONGEST_CELL:,} characters."
                )
            else:
                self.document.cases.append(each)

    def check_size(self, case: Case, rows: Sequence[Node]) -> None:
        if len(self.document.cases) + max(1, len(rows)) > limits.MOST_SCENARIOS:
            raise BadInput(f"This file has more than the limit of {limits.MOST_SCENARIOS:,} scenarios. Split it.")
        texts = [case.name, *(text for step in case.steps for text in (*step.texts(), step.docstring or ""))]
        longest = max((len(cell) for row in rows for cell in _cells(row)), default=0)
        # Each text takes some room of its own, however short.
        self.written_out += max(1, len(rows)) * sum(len(text) + 30 + text.count("<") * longest for text in texts)
        if self.written_out > limits.MOST_EXPANDED:
            most = f"{limits.MOST_EXPANDED // 2**20} MB"
            raise BadInput(f"With Backgrounds and Examples written out, it passes the limit of {most}. Split it.")

    def expand(self, node: Node, outline: Case) -> Iterator[Case]:
        if not node["examples"]:
            self.refuse(outline.line, f"The outline '{outline.name}' has no 'Examples:' table, so it checks nothing.")
        for examples in node["examples"]:
            tags = self.read_heading(examples) + outline.tags
            if not examples["tableBody"]:
                self.refuse(_line(examples), "These Examples have no row below their headings, so they check nothing.")
                continue
            columns = _cells(examples["tableHeader"])
            self.check_columns(examples["tableHeader"])
            self.check_placeholders(outline, columns)
            for row in examples["tableBody"]:
                values = dict(zip(columns, _cells(row), strict=True))
                steps = tuple(_filled(step, values) for step in outline.steps)
                name = _fill(outline.name, values)
                name = f"{name} ({', '.join(values.values())})" if name == outline.name else name
                yield replace(outline, line=_line(row), name=name, tags=tags, steps=steps)

    def check_placeholders(self, outline: Case, columns: Sequence[str]) -> None:
        for step in outline.steps:
            names = (name for text in step.texts() for name in PLACEHOLDER.findall(text))
            if name := next((name for name in names if name not in columns), None):
                self.refuse(step.line, f"The Examples have no column '{name}'.{did_you_mean(name, columns)}")


def _filled(step: WrittenStep, values: Mapping[str, str]) -> WrittenStep:
    rows = step.rows and [[_fill(cell, values) for cell in row] for row in step.rows]
    block = step.docstring and _fill(step.docstring, values)
    blanks = tuple((found[0], values[found[1]]) for found in PLACEHOLDER.finditer(step.text) if found[1] in values)
    return replace(step, text=_fill(step.text, values), rows=rows, docstring=block, blanks=blanks)


def _fill(text: str, values: Mapping[str, str]) -> str:
    return PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), text)
