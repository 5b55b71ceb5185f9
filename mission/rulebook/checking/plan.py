"""Matches every step of a file to its definition before any of the file runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from inspect import Parameter, signature
from math import inf
from pathlib import Path

from cards.errors import BadInput
from mission.rulebook.checking.feature_file import Case, Document, Problem, WrittenStep, parse_document, read_document
from mission.rulebook.checking.reading.reader import Reading, read_scenario
from mission.rulebook.checking.scenario_run import Verdict
from mission.rulebook.checking.step_matching import KEYWORDS, Language, Languages, overlap
from mission.rulebook.checking.suggesting.advice import Adviser, StepAdvice
from mission.rulebook.checking.suggesting.effort import Effort
from mission.rulebook.checking.suggesting.step_index import index_of
from mission.rulebook.checking.typos import refuse_typos

DEPENDS = "The answer depends on"
WHERE_IT_GOES = {
    "given": "It describes the table, so begin it with 'Given' and put it above the first When or Then.",
    "when": "It says what happens, so begin it with 'When'.",
    "then": "It says what you expect, so begin it with 'Then'.",
}
MOST_WORDS_NAMED = 10
MOST_STEPS_WEIGHED = 40


@dataclass
class Planned:
    """A scenario in which each step's keyword is known. It may run only if it has no problems."""

    case: Case
    language: Language
    problems: list[Problem]
    reading: Reading


@dataclass
class FilePlan:
    """A file's planned scenarios. None of them may run if the document has problems."""

    document: Document
    scenarios: list[Planned] = field(default_factory=list)
    effort: Effort = field(default_factory=Effort)  # What is left of it serves the steps that are refused in play.

    @property
    def problems(self) -> list[Problem]:
        return sorted({*self.document.problems, *(problem for each in self.scenarios for problem in each.problems)})


def make_plan(path: Path, languages: Languages, seconds: float = inf) -> FilePlan:
    """`seconds` is the most time that may go into suggestions."""
    try:
        document = read_document(path, languages.is_step)
    except BadInput as error:
        document = Document(str(path))
        document.refuse(0, str(error).removeprefix(f"{path}: "))
    return _plan(document, languages, Effort(seconds))


def plan_text(text: str, languages: Languages, seconds: float = inf) -> FilePlan:
    """Plans a scenario that was typed into a page. Raises BadInput if the text exceeds a limit."""
    return _plan(parse_document("The scenario", text, languages.is_step), languages, Effort(seconds))


def _plan(document: Document, languages: Languages, effort: Effort) -> FilePlan:
    # A mistyped keyword causes other syntax faults, so only the typo is reported.
    of_form, document.problems = document.problems, set()
    refuse_typos(document, languages)
    has_typos = bool(document.problems)
    document.problems = document.problems or of_form
    plan = FilePlan(document, effort=effort)
    for case in document.cases:
        try:
            language, reading = choose_language(case, languages)
        except BadInput as error:
            document.refuse(0, str(error))
            continue
        for fault in language.faults:
            document.refuse(0, f"The steps of {language.vocabulary.name} are at fault. {fault}")
        keyed = replace(case, steps=tuple(_with_keywords(case, language)))
        plan.scenarios.append(Planned(keyed, language, [], reading))
    faults = [[*(() if has_typos else _order_faults(each.case)), *_step_faults(each)] for each in plan.scenarios]
    # Play knows the names better, so those in the text count only if the scenario cannot be played.
    faulty = [(each, own) for each, own in zip(plan.scenarios, faults, strict=True) if own or each.reading.refused]
    effort.expect(len({each.case.steps[at].line for each, _ in faulty for at in each.reading.refused}))
    worded: dict[int, list[Problem]] = {}  # A step's fault is worded once, however many scenarios share its line.
    for each, own in faulty:
        each.problems = _problems(each, own, worded, languages, effort)
    return plan


def _problems(
    planned: Planned,
    faults: list[tuple[int, str]],
    worded: dict[int, list[Problem]],
    languages: Languages,
    effort: Effort,
) -> list[Problem]:
    case, reading = planned.case, planned.reading
    lines = [step.line for step in case.steps]
    unread = {*reading.refused, *(at for at, _ in reading.unknown_names())}
    places = unread | {lines.index(line) for line, _ in faults if line in lines}
    is_new = any(lines[at] not in worded for at in places)
    advice = Adviser(planned.language, case, places, effort).advice() if is_new else {}
    for at in (at for at in sorted({*places, *advice}) if lines[at] not in worded):
        messages = [message for line, message in faults if line == lines[at]]
        if at in unread or not messages:
            messages.append(_refusal(at, planned, advice.get(at), languages))
        suggestions = advice[at].suggestions if at in advice else ()
        worded[lines[at]] = [
            Problem(case.file, lines[at], each, suggestions if each is messages[-1] else ()) for each in messages
        ]
    of_steps = [problem for at in sorted({*places, *advice}) for problem in worded[lines[at]]]
    return [*(Problem(case.file, line, message) for line, message in faults if line not in lines), *of_steps]


def problems_in_play(planned: Planned, verdict: Verdict, effort: Effort, packs: Sequence[str]) -> list[Problem]:
    """Says why a scenario that was run is unclear. Play stops at one unknown name, so the text gives the others."""
    case, stop = planned.case, verdict.stopped_at
    if stop is None or verdict.message.startswith(DEPENDS):
        advice = Adviser(planned.language, case, (), effort, packs).advice() if planned.reading.choices else {}
        doubtful = (
            Problem(case.file, case.steps[at].line, each.reason, each.suggestions) for at, each in advice.items()
        )
        return [Problem(case.file, verdict.line, verdict.message), *doubtful]
    first = case.steps.index(stop)
    messages = {first: verdict.message}
    for at, message in planned.reading.unknown_names() if verdict.message.startswith("Unknown") else ():
        if at > first:
            messages[at] = f"{messages.get(at, '')} {message}".strip()
    advice = Adviser(planned.language, case, messages, effort, packs).advice()
    return [
        Problem(case.file, case.steps[at].line, message, advice[at].suggestions if at in advice else ())
        for at, message in messages.items()
    ]


def choose_language(case: Case, languages: Languages) -> tuple[Language, Reading]:
    """Returns the tagged language, or the first that reads every step, or else the one that reads most."""
    tagged = languages.tagged(case.tags)
    for language in [tagged] if tagged else languages:
        reading = read_scenario(language, list(_with_keywords(case, language)), give_up=not tagged)
        if tagged or not reading.refused:
            return language, reading
    readings = {each: read_scenario(each, list(_with_keywords(case, each))) for each in languages}
    if not readings or languages.broken:
        raise BadInput(" ".join(languages.broken.values()) or "No installed module has any steps.")
    return min(readings.items(), key=lambda each: _misfit(case, *each))


def _misfit(case: Case, language: Language, reading: Reading) -> float:
    """Counts the steps and the names that a language does not know. In free prose, the words that it knows say more."""
    familiar = sum(index_of(language).familiarity(step.text[:400]) for step in case.steps[:MOST_STEPS_WEIGHED])
    return len(reading.refused) + len(reading.unknown_names()) - familiar


def _with_keywords(case: Case, language: Language) -> Iterator[WrittenStep]:
    """Gives And and But the keyword of the step before. A `*` gets it too, unless only another keyword fits."""
    keyword, open_ended = KEYWORDS[0], True
    for step in case.steps:
        if step.says_keyword:
            keyword, open_ended = step.keyword, False
        elif step.word == "*" or open_ended:
            known = language.keywords_for(step.text)
            later = [each for each in known if KEYWORDS.index(each) >= KEYWORDS.index(keyword)]
            keyword = (later or known[::-1] or [keyword])[0]
        yield step if step.keyword == keyword else replace(step, keyword=keyword)


def _order_faults(case: Case) -> Iterator[tuple[int, str]]:
    if not any(step.keyword == "then" and step.line > case.heading for step in case.steps):
        yield case.heading, f"The scenario '{case.title}' has no Then, so it checks nothing. Try 'Then what happens?'."
    start = next((step.line for step in case.steps if step.keyword != "given"), 0)
    for step in case.steps:
        if step.keyword == "given" and 0 < start < step.line:
            yield step.line, f"This Given comes after play has started, on line {start}. Move it up."


def _refusal(at: int, planned: Planned, advice: StepAdvice | None, languages: Languages) -> str:
    written, reading = planned.case.steps[at], planned.reading
    if advice and advice.can_stay:
        return f"'{written}' rests on a step above that is not understood. It can stay once that one is mended."
    if names := [message for place, message in reading.unknown_names() if place == at]:
        return " ".join(names)
    if reason := advice.reason if advice and advice.reason else reading.refused.get(at):
        return f"'{written}' is not understood. {reason}"
    return _unknown_step(written, planned.language, languages, advice) if advice else f"Unknown step '{written}'."


def _step_faults(planned: Planned) -> Iterator[tuple[int, str]]:
    reading = planned.reading
    for at, step in enumerate(planned.case.steps):
        if at not in reading.refused and at not in reading.by_parts:
            # A Then may also carry a moment that an earlier step took for granted.
            own = (each for each in reading.of(at) if each.keyword == step.keyword)
            found = (_step_fault(step, each.text, planned.language) for each in own)
            yield from ((step.line, message) for message in found if message)


def _step_fault(written: WrittenStep, text: str, language: Language) -> str | None:
    meanings = language.meanings(written.keyword, text)
    if not meanings:
        return f"Unknown step '{written}'."
    if len(meanings) > 1:
        return overlap(str(written), [meaning.step for meaning in meanings])
    step = meanings[0].step
    parameters = signature(step.run).parameters
    for name, what, given in (("table", "table", written.rows), ("docstring", "text block", written.docstring)):
        if given is not None and name not in parameters:
            return f"'{written}' takes no {what}."
        if given is None and name in parameters and parameters[name].default is Parameter.empty:
            example = step.example.strip().replace("\n", "\n    ")
            return f"'{written}' needs a {what} below it, as in:\n    {example}"
    return None


def _unknown_step(written: WrittenStep, language: Language, languages: Languages, advice: StepAdvice) -> str:
    keywords = [each for each in KEYWORDS if language.meanings(each, written.text)]
    if keywords and written.keyword not in keywords:
        return f"'{written}' cannot be a {written.keyword.title()}. {WHERE_IT_GOES[keywords[0]]}"
    for other in languages:
        if other is not language and other.meanings(written.keyword, written.text):
            names = other.vocabulary.name, language.vocabulary.name
            return f"Unknown step '{written}'. It is a step of {names[0]}, but this scenario is of {names[1]}."
    words = ", ".join(advice.unknown_words[:MOST_WORDS_NAMED])
    return f"Unknown step '{written}'." + (f" These words are not understood: {words}." if words else "")
