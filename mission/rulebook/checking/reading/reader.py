"""Reads a scenario's steps in order, each in the light of those before it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from mission.core.gherkin_names import split_outside_quotes
from mission.rulebook.checking.feature_file import WrittenStep
from mission.rulebook.checking.reading.clauses import ClauseParser, Clauses
from mission.rulebook.checking.reading.grammar import Grammar
from mission.rulebook.checking.reading.lexicon import split_words
from mission.rulebook.checking.reading.meaning import find, mean
from mission.rulebook.checking.reading.parts import NotRead
from mission.rulebook.checking.reading.restating import restatements
from mission.rulebook.checking.reading.scene import ManualStep, Scene
from mission.rulebook.checking.reading.things import TOO_LONG

if TYPE_CHECKING:
    from mission.rulebook.checking.step_matching import Language

MOST_WORDS = 40  # A longer step must be written as the manual has it.
MOST_TRIED = 200  # Parses of one step.
# Reading by parts copies the scene, and each supposition replays it, so a long scenario is held to the manual's steps.
MOST_BY_PARTS = 60
MOST_SUPPOSED = 40


class TwoReadings(NotRead):
    """The step is refused, even if it also fits a pattern of the manual."""

    def __init__(self, message: str, ways: Sequence[Sequence[ManualStep]] = ()) -> None:
        super().__init__(message)
        self.ways = ways


@dataclass
class Reading:
    """A scenario in the manual's steps. Each dict is keyed by the place of a written step, counted from 0."""

    steps: list[ManualStep] = field(default_factory=list)
    refused: dict[int, str] = field(default_factory=dict)  # Why it was not read. It is empty if no reason is known.
    by_parts: set[int] = field(default_factory=set)
    assumed: list[str] = field(default_factory=list)
    choices: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # See `Scene.suppose`.
    unknown_names: Callable[[], list[tuple[int, str]]] = list  # Play knows better, so it serves only if play cannot.

    def of(self, source: int) -> list[ManualStep]:
        return [step for step in self.steps if step.source == source]


def read_scenario(
    language: "Language",
    steps: Sequence[WrittenStep],
    instead: Mapping[str, int] | None = None,
    *,
    give_up: bool = False,
) -> Reading:
    """With `give_up`, it stops at the first step that it refuses."""
    scene, reading = language.grammar.new_scene(language.grammar), Reading()
    scene.instead = instead or {}
    for at, written in enumerate(steps):
        try:
            read_step(language, scene, at, written, reading)
        except NotRead as error:
            reading.refused[at] = str(error)
            if give_up:
                return reading
            if scene.loose_steps > MOST_BY_PARTS:
                break
    if reading.by_parts:
        scene.source, scene.keyword = -1, "given"
        try:
            scene.finish()
            if len(scene.choices) > MOST_SUPPOSED:
                raise NotRead("The scenario leaves too much unsaid. Use fewer pieces, or describe them in tables.")
        except NotRead as error:
            reading.refused = reading.refused or {min(reading.by_parts): str(error)}
    reading.unknown_names = partial(_unknown_names, language, scene, reading.by_parts)
    reading.steps, reading.assumed, reading.choices = scene.steps, scene.assumed, scene.choices
    return reading


def _unknown_names(language: "Language", scene: Scene, by_parts: set[int]) -> list[tuple[int, str]]:
    literal = (step for step in scene.steps if step.source >= 0 and step.source not in by_parts)
    return [
        (step.source, message)
        for step in literal
        for message in scene.unknown_names(*language.innermost(step.keyword, step.text))
    ]


def read_step(language: "Language", scene: Scene, at: int, written: WrittenStep, reading: Reading) -> None:
    """Adds the step at this place to the scene, or raises NotRead."""
    scene.source, scene.keyword, scene.text = at, written.keyword, written.text
    singles = [scene.the(kind) for kind in scene.single] if scene.told_of_play is not None else None
    if written.keyword == "given" and singles is not None and (not singles or any(map(scene.has_acted, singles))):
        if scene.late_givens_are_whens and written.rows is None and written.docstring is None:
            with suppress(NotRead):
                scene.keyword = "when"
                return _read_step(language, scene, replace(written, keyword="when"), reading)
        raise NotRead("The Given before it tells of a move. Put that one last, as a When.")
    return _read_step(language, scene, written, reading)


def _read_step(language: "Language", scene: Scene, written: WrittenStep, reading: Reading) -> None:
    step = ManualStep(written.keyword, written.text, written.rows, written.docstring, scene.source)
    has_more = written.rows is not None or written.docstring is not None
    if _is_literal(language, scene, step) or (has_more and language.meanings(step.keyword, step.text)):
        return _take(language, scene, step)
    scene.loose_steps += 1
    if scene.loose_steps > MOST_BY_PARTS:
        raise NotRead(f"A scenario has at most {MOST_BY_PARTS} steps that are not written as the manual has them.")
    text = " ".join(written.text.split()).rstrip(".!?: ")
    if step.keyword == "given":  # As in "Given that it is turn 2".
        text = re.sub("^that (?=(?:the|an?|it|there|we|I|my|our|all|no|only|[A-Z]\\w+)\\b(?! card))", "", text)
    if step.keyword == "then":
        text = _with_or_without_aside(scene, text)
    reason = NotRead()
    restated: list[ManualStep] = []
    try:
        restated = list(_restated(language, scene, step._replace(text=text)))
        if literal := next((each for each in restated if _is_literal(language, scene, each)), None):
            return _take(language, scene, literal)
        if not has_more:
            return _read_parts(language, scene, step._replace(text=text), reading)
    except NotRead as error:
        reason = error
    if not isinstance(reason, TwoReadings) and any(_with_names(language, scene, each) for each in (step, *restated)):
        return reading.by_parts.add(scene.source)
    fallback = next((each for each in (step, *restated) if language.meanings(each.keyword, each.text)), None)
    if fallback is None or isinstance(reason, TwoReadings):
        raise reason
    if scene.describes(*language.innermost(fallback.keyword, fallback.text)):
        raise reason
    return _take(language, scene, fallback)


def _with_or_without_aside(scene: Scene, text: str) -> str:
    """In "we win although Ada is Downed", the end may be a premise. That alone must not make a Then false."""
    claim, *rest = split_outside_quotes(text, ",? (?:even though|although) ")
    aside = "".join(rest[1:])
    if aside and scene.suppose(f"'{aside}' is a claim to check.", f"'{aside}' is taken for granted."):
        return claim
    return text


def _with_names(language: "Language", scene: Scene, step: ManualStep) -> bool:
    """Takes a step of the manual in which words such as "she" stand for a piece that is already there."""
    if len(language.meanings(step.keyword, step.text)) != 1:
        return False
    branch, text = scene.branch(), step.text
    groups = language.innermost(step.keyword, text).arguments
    for words in filter(None, map(groups.get, scene.name_groups)):
        if any(words in name and name in text for name in scene.names):  # "Man" is a part of "Man with Dog".
            continue
        with suppress(NotRead):
            parser = parser_for(branch, words)
            whole = [phrase for phrase, end in parser.bare_thing(0) if end == len(parser.words)]
            if len(whole) == 1 and not whole[0].name and len(re.findall(rf"\b{re.escape(words)}\b", text)) == 1:
                pieces = find(branch, whole[0], *branch.grammar.lexicon.kinds - set(branch.single))
                text = str(pieces[0]).join(re.split(rf"\b{re.escape(words)}\b", text)) if len(pieces) == 1 else text
    step = step._replace(text=text)
    if (
        len(branch.pieces) > len(scene.pieces)
        or branch.recent == scene.recent
        or len(language.meanings(step.keyword, text)) != 1
    ):
        return False
    if branch.describes(*language.innermost(step.keyword, text)) or branch.unknown_names(
        *language.innermost(step.keyword, text)
    ):
        return False
    _take(language, branch, step)
    scene.adopt(branch)
    return True


def _is_literal(language: "Language", scene: Scene, step: ManualStep) -> bool:
    meanings = language.meanings(step.keyword, step.text)
    return len(meanings) > 1 or (bool(meanings) and scene.is_literal(*language.innermost(step.keyword, step.text)))


def _take(language: "Language", scene: Scene, step: ManualStep) -> None:
    scene.steps.append(step)
    scene.note(*language.innermost(step.keyword, step.text), step)


@lru_cache(maxsize=2048)
def _parser(grammar: Grammar, text: str, names: tuple[str, ...]) -> ClauseParser:
    words = split_words(text)
    if len(words) > MOST_WORDS:
        raise NotRead(TOO_LONG)
    return ClauseParser(grammar.lexicon, words, names)


def parser_for(scene: Scene, text: str) -> ClauseParser:
    lower = text.lower()
    return _parser(scene.grammar, text, tuple(name for name in scene.names if name.lower() in lower))


def _restated(language: "Language", scene: Scene, step: ManualStep) -> Iterator[ManualStep]:
    for before, text in dict.fromkeys(restatements(parser_for(scene, step.text), step.keyword, step.text)):
        if len(language.meanings(step.keyword, text)) == 1:
            yield step._replace(text=before + text)


def _read_parts(language: "Language", scene: Scene, step: ManualStep, reading: Reading) -> None:
    try:
        scene.adopt(_only_reading(scene, parser_for(scene, step.text).whole()))
    except NotRead as error:
        if isinstance(error, TwoReadings) or not _read_halves(language, scene, step, reading):
            raise
    else:
        reading.by_parts.add(scene.source)


def _only_reading(scene: Scene, parses: Sequence[Clauses]) -> Scene:
    if len(parses) > MOST_TRIED:
        raise NotRead(TOO_LONG)
    readings: dict[object, Scene] = {}
    reason = NotRead()
    for clauses in parses:
        branch = scene.branch()
        try:
            for clause in clauses:
                mean(branch, clause)
        except NotRead as error:
            reason = reason if str(reason) else error
        else:
            givens = frozenset(str(each) for each in branch.steps if each.keyword == "given")
            readings.setdefault((givens, *(str(each) for each in branch.steps if each.keyword != "given")), branch)
    fewest = min((each.borrowed for each in readings.values()), default=0)  # The step's own keyword settles it.
    readings = {steps: each for steps, each in readings.items() if each.borrowed == fewest}
    if len(readings) > 1:
        both = [[step for step in each.steps if step not in scene.steps] for each in readings.values()]
        ways = "\n  or as:".join(
            "".join(f"\n    {line}" for step in way for line in str(step).split("\n")) for way in both[:2]
        )
        raise TwoReadings(f"It can be read in two ways. Write the one that you mean:{ways}", both[:2])
    if not readings:
        raise reason
    return next(iter(readings.values()))


def _read_halves(language: "Language", scene: Scene, step: ManualStep, reading: Reading) -> bool:
    """Reads two steps joined by "and", of which one at least is written as the manual has it."""
    parts = split_outside_quotes(step.text, ",? (?:and|but) (?:then )?")
    for at in range(1, len(parts), 2):
        halves = [step._replace(text="".join(half)) for half in (parts[:at], parts[at + 1 :])]
        branch, by_parts = scene.branch(), 0
        try:
            for half in halves:
                forms = (half, *_restated(language, branch, half))
                if literal := next((each for each in forms if _is_literal(language, branch, each)), None):
                    _take(language, branch, literal)
                else:
                    branch.adopt(_only_reading(branch, parser_for(branch, half.text).whole()))
                    by_parts += 1
        except NotRead:
            continue
        if by_parts < 2:
            scene.adopt(branch)
            reading.by_parts |= {scene.source} if by_parts else set()
            return True
    return False
