"""Matches written steps to the steps that the installed modules define."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from cards.errors import BadInput
from mission.core import registry
from mission.core.gherkin import Keyword, StepDefinition, Vocabulary
from mission.core.module import Module
from mission.rulebook.checking import limits
from mission.rulebook.checking.common_steps import common_steps, deny_step, try_step
from mission.rulebook.checking.feature_file import WrittenStep
from mission.rulebook.checking.reading.grammar import Grammar
from mission.rulebook.checking.reading.lexicon import Lexicon
from mission.rulebook.checking.reading.reader import read_scenario
from mission.rulebook.checking.reading.scene import Scene

KEYWORDS: tuple[Keyword, ...] = ("given", "when", "then")
WRAPPERS = (try_step, deny_step)  # Each of these steps has another inside it.


class Meaning(NamedTuple):
    step: StepDefinition
    arguments: dict[str, str | None]


def example_text(step: StepDefinition) -> str:
    """The first line of a step's example, without its keyword."""
    return re.sub(r"^(Given|When|Then) ", "", step.example.strip().partition("\n")[0].strip())


def example_texts(step: StepDefinition) -> list[str]:
    return [example_text(step), *step.forms]


def example_line(step: StepDefinition) -> str:
    return f"{step.keyword.title()} {example_text(step)}"


class Language:
    """One vocabulary, with the common steps and the modules that share it."""

    def __init__(self, vocabulary: Vocabulary, modules: Sequence[Module]) -> None:
        self.vocabulary = vocabulary
        self.modules = modules
        self.common = common_steps(modules)
        self.steps = [*self.common, *vocabulary.steps]
        # A module with no words of its own still has the manual's steps said in other ways.
        plain = Grammar(vocabulary.name, vocabulary.new_world, Lexicon(), Scene)
        self.grammar = vocabulary if isinstance(vocabulary, Grammar) else plain
        self._patterns = [(re.compile(step.pattern, re.IGNORECASE), step) for step in self.steps]
        self._known: dict[tuple[str, str], list[Meaning]] = {}

    def meanings(self, keyword: Keyword, text: str) -> list[Meaning]:
        """Every step that the text matches. A closing full stop or colon makes no difference."""
        if (keyword, text) not in self._known:
            text_alone = " ".join(text.split()).rstrip(".: ")
            forms = (text, text_alone) if text.endswith(":") else (text_alone, text)
            tried = dict.fromkeys((*forms, f"{text_alone}:"))
            found = (self._match(keyword, form) for form in tried)
            self._known[keyword, text] = next(filter(None, found), [])
        return self._known[keyword, text]

    def _match(self, keyword: Keyword, text: str) -> list[Meaning]:
        found = [
            Meaning(step, match.groupdict())
            for pattern, step in self._patterns
            if step.keyword == keyword and (match := pattern.fullmatch(text))
        ]
        for each in found:
            if each.step.run in WRAPPERS:
                nested = text.lower().count(text[:14].lower()) > 2
                inner = [] if nested else self.meanings(keyword, each.arguments["step"] or "")
                return [each] if len(inner) == 1 else []
        return found

    def innermost(self, keyword: Keyword, text: str) -> Meaning:
        """The step that the text matches, or the step inside it if it is tried or denied."""
        meaning = self.meanings(keyword, text)[0]
        return self.innermost(keyword, meaning.arguments["step"] or "") if meaning.step.run in WRAPPERS else meaning

    def keywords_for(self, text: str) -> list[Keyword]:
        """The keywords with which the text is a step of the manual, or else those with which it can be read alone."""
        if literal := [keyword for keyword in KEYWORDS if self.meanings(keyword, text)]:
            return literal
        return [each for each in KEYWORDS if not read_scenario(self, [WrittenStep(0, "", each, text)]).refused]

    @cached_property
    def faults(self) -> list[str]:
        """Each example must be matched by its own pattern and by no other."""
        faults = []
        for step in self.steps:
            for text in example_texts(step):
                line = f"{step.keyword.title()} {text}"
                matched = [meaning.step for meaning in self._match(step.keyword, text)]
                if step not in matched:
                    faults.append(f"The example '{line}' does not fit its own pattern, {step.pattern}")
                elif len(matched) > 1:
                    faults.append(overlap(line, matched))
        return faults


def overlap(written: str, steps: Sequence[StepDefinition]) -> str:
    patterns = "".join(f"\n    {step.pattern}" for step in steps)
    return f"'{written}' fits {len(steps)} step patterns, which must not overlap:{patterns}"


class Languages:
    """The languages of the installed modules, the card game's first. Each loads only when it is needed."""

    def __init__(self) -> None:
        self._sharing: dict[str, list[Module]] = {}
        for module in registry.modules():
            if module.steps:
                self._sharing.setdefault(module.steps, []).append(module)
        # Something built on a module, such as a campaign, adds steps with an entry point named MODULE.TAG.
        further = {
            entry.value: replace(module, name=name.partition(".")[2], steps=entry.value)
            for name, entry in registry.plugins("mission.steps").items()
            for module in registry.modules()
            if name.partition(".")[0] == module.name
        }
        self._sharing |= {source: [module] for source, module in further.items()}
        self._loaded: dict[str, Language] = {}
        self.broken: dict[str, str] = {}  # Why a vocabulary could not be loaded.

    def __iter__(self) -> Iterator[Language]:
        for source in self._sharing:
            try:
                yield self._load(source)
            except BadInput as error:  # One module's fault must not silence the others.
                self.broken[source] = str(error)

    def is_step(self, text: str) -> bool:
        return len(text) <= limits.LONGEST_STEP and any(language.keywords_for(text) for language in self)

    def tagged(self, tags: Sequence[str]) -> Language | None:
        """Returns the language of the first tag that names a module."""
        sources = {module.name: source for source, modules in self._sharing.items() for module in modules}
        return next((self._load(sources[tag]) for tag in map(str.lower, tags) if tag in sources), None)

    def _load(self, source: str) -> Language:
        if source not in self._loaded:
            modules = self._sharing[source]
            try:
                vocabulary = modules[0].load_steps()
                assert vocabulary is not None
                self._loaded[source] = Language(vocabulary, modules)
            except (ImportError, AttributeError, re.error) as error:
                raise BadInput(f"The steps of the module '{modules[0].name}' cannot be loaded: {error}.") from error
        return self._loaded[source]
