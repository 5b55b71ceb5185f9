"""The rulebook: the Rules in the feature files.

The files are scanned line by line, since a look-up must be quick and shows scenarios as they are written.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from textwrap import dedent, indent
from typing import NamedTuple

from cards.files import read_text
from mission.core import registry
from mission.core.module import Module
from mission.core.options import Option, describe

STANDINGS = ("printed", "base", "ruling")
RULE_ID = re.compile(r"[A-Z][A-Z0-9]*-\d+")
HEADING = re.compile(r"(Feature|Rule|Background|Scenario(?: Outline| Template)?|Example): ?(.*)")
LABEL = re.compile(r"(Printed|Base|Ruling|Options?|Pages|Keywords): *(.*)")


class Clause(NamedTuple):
    standing: str  # Printed, base or ruling. It is empty if the module does not say.
    text: str


class Example(NamedTuple):
    """A scenario or a Background."""

    name: str
    source: str


@dataclass(eq=False)
class Rule:
    id: str
    title: str
    feature: str
    file: Path
    line: int
    tags: list[str]
    clauses: list[Clause] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    pages: str = ""
    keywords: str = ""
    backgrounds: list[Example] = field(default_factory=list)
    scenarios: list[Example] = field(default_factory=list)
    kind = "Rule"  # Search results mix Rules with Terms, which have a kind too.

    @property
    def family(self) -> str:
        return self.id.partition("-")[0]

    @property
    def standing(self) -> str:
        return next((tag for tag in self.tags if tag in STANDINGS), "")

    @property
    def text(self) -> str:
        return " ".join(clause.text for clause in self.clauses)

    def house_rules(self) -> list[Option]:
        """Returns the options that change this rule."""
        known = {each.name: each for module in registry.modules() for each in describe(module.options_type())}
        return [known[name] for name in self.options if name in known]

    def facts(self) -> Iterator[str]:
        """Yields a line for the rule's pages in its source, and one for each of its options."""
        if self.pages:
            yield f"Pages: {self.pages}"
        for option in self.house_rules() if self.options else ():
            yield f"Option {option.name} ({option.allowed}; default {str(option.default).lower()}): {option.help}"

    def as_feature(self, scenario: Example) -> str:
        """Returns one of the rule's scenarios as a feature file that runs by itself."""
        parts = [example.source for example in (*self.backgrounds, scenario)]
        if len(self.backgrounds) > 1:  # The Feature's, and the Rule's.
            parts.insert(1, f"Rule: {self.title}")
        return "\n\n".join([f"Feature: {self.id} {self.title}", *(indent(part, "  ") for part in parts)]) + "\n"


@dataclass
class _Section:
    keyword: str
    name: str
    line: int
    tags: list[str]
    lines: list[str]  # As written, from its heading on.


def own_features() -> Path:
    """Returns Mission's feature folder, which is inside the package in a wheel and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "features" if (package / "features").is_dir() else package.parent / "features"


def features_of(module: Module) -> Path:
    """Mission's own rulebook has a folder for each package of modules."""
    return module.features or own_features() / module.game.removeprefix("mission.").partition(".")[0]


def feature_files() -> list[Path]:
    folders = dict.fromkeys([own_features(), *(module.features for module in registry.modules() if module.features)])
    return [file for folder in folders for file in sorted(folder.rglob("*.feature"))]


@cache
def load_rules() -> tuple[Rule, ...]:
    """Every rule of every module, in the order of their ids."""
    rules = [rule for file in feature_files() for rule in read_rules(file)]
    return tuple(sorted(rules, key=lambda rule: (rule.family, int(rule.id.partition("-")[2]))))


def read_rules(file: Path) -> list[Rule]:
    """The Rules whose titles start with an id."""
    rules: list[Rule] = []
    feature, rule = Rule("", "", "", file, 0, []), None
    owner = feature
    for section in _sections(read_text(file)):
        if section.keyword == "Feature":
            feature.title = section.name
            _describe(feature, section)
        elif section.keyword == "Rule":
            rule_id, _, title = section.name.partition(" ")
            owner = rule = Rule(rule_id, title.strip(), feature.title, file, section.line, section.tags)
            rule.backgrounds += feature.backgrounds
            _describe(rule, section)
            if not rule.pages and any(clause.standing == "printed" for clause in rule.clauses):
                rule.pages = feature.pages
            if RULE_ID.fullmatch(rule_id):
                rules.append(rule)
        else:
            examples = owner.backgrounds if section.keyword == "Background" else owner.scenarios
            examples.append(Example(section.name, dedent("\n".join(section.lines)).strip()))
    return rules


def _sections(text: str) -> Iterator[_Section]:
    section, fence = _Section("", "", 0, [], []), ""
    tags: list[str] = []
    for number, written in enumerate(text.split("\n"), 1):
        line = written.strip()
        if fence:
            fence = "" if line.startswith(fence) else fence
        elif line.startswith(('"""', "```")):
            fence = line[:3]
        elif line.startswith("@"):
            tags += re.findall(r"@(\S+)", line)
            continue
        elif heading := HEADING.fullmatch(line):
            if section.keyword:
                yield section
            section, tags = _Section(heading[1], heading[2], number, tags, []), []
        elif line.startswith("Examples:"):
            tags = []
        section.lines.append(written.rstrip())
    if section.keyword:
        yield section


def _describe(rule: Rule, section: _Section) -> None:
    """Reads a description into the rule. A line without a label continues the one before it."""
    parts = [[rule.standing, ""]]
    for line in map(str.strip, section.lines[1:]):
        if labelled := LABEL.fullmatch(line):
            parts.append([labelled[1].lower(), labelled[2]])
        elif not line and parts[-1][0] not in STANDINGS:
            parts.append([rule.standing, ""])
        elif not line.startswith("#"):
            parts[-1][1] += f" {line}"
    for label, words in parts:
        text = " ".join(words.split())
        if label in ("option", "options"):
            rule.options += re.findall(r"\w+", text)
        elif label == "pages":
            rule.pages = text
        elif label == "keywords":
            rule.keywords = text
        elif text:
            rule.clauses.append(Clause(label, text))
