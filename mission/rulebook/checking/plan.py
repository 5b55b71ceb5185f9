"""Matches every step of a file to its definition before any of the file runs."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from inspect import Parameter, signature
from pathlib import Path

from cards.errors import BadInput
from mission.core.gherkin import StepDefinition
from mission.rulebook.checking.feature_file import Case, Document, Problem, WrittenStep, parse_document, read_document
from mission.rulebook.checking.reading.reader import Reading, read_scenario
from mission.rulebook.checking.step_matching import KEYWORDS, Language, Languages, example_line, overlap
from mission.rulebook.checking.typos import refuse_typos

MOST_SUGGESTED = 30  # Finding the nearest steps is slow, and nobody reads more of them.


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

    @property
    def problems(self) -> list[Problem]:
        return sorted({*self.document.problems, *(problem for each in self.scenarios for problem in each.problems)})


def make_plan(path: Path, languages: Languages) -> FilePlan:
    try:
        document = read_document(path, languages.is_step)
    except BadInput as error:
        document = Document(str(path))
        document.refuse(0, str(error).removeprefix(f"{path}: "))
    return _plan(document, languages)


def plan_text(text: str, languages: Languages) -> FilePlan:
    """Plans a scenario that was typed into a page. Raises BadInput if the text exceeds a limit."""
    return _plan(parse_document("The scenario", text, languages.is_step), languages)


def _plan(document: Document, languages: Languages) -> FilePlan:
    # A mistyped keyword causes other syntax faults, so only the typo is reported.
    of_form, document.problems = document.problems, set()
    refuse_typos(document, languages)
    has_typos = bool(document.problems)
    document.problems = document.problems or of_form
    plan = FilePlan(document)
    at_line: dict[int, str] = {}  # A step's fault is worded once, however many scenarios share it.
    suggested: dict[int, tuple[str, ...]] = {}
    for case in document.cases:
        try:
            language, reading = choose_language(case, languages)
        except BadInput as error:
            document.refuse(0, str(error))
            continue
        for fault in language.faults:
            document.refuse(0, f"The steps of {language.vocabulary.name} are at fault. {fault}")
        case = replace(case, steps=tuple(_with_keywords(case, language)))
        faults = [] if has_typos else list(_order_faults(case))
        for at, step in enumerate(case.steps):
            brief = step.line in at_line or len(at_line) >= MOST_SUGGESTED
            if at in reading.refused:
                message = _refused_step(step, reading.refused[at], language, languages, brief)
                faults.append((step.line, at_line.setdefault(step.line, message)))
                if not (brief or reading.refused[at]):
                    suggested[step.line] = tuple(map(_whole_example, language.nearest(step.keyword, step.text)))
            elif at not in reading.by_parts:
                found = (_step_fault(step, each.text, language) for each in reading.of(at))
                faults += [(step.line, message) for message in found if message]
        if faults:
            faults += [(case.steps[at].line, message) for at, message in reading.unknown_names()]
        problems = [Problem(case.file, line, message, suggested.get(line, ())) for line, message in faults]
        plan.scenarios.append(Planned(case, language, problems, reading))
    return plan


def choose_language(case: Case, languages: Languages) -> tuple[Language, Reading]:
    """Returns the tagged language, or the first that reads every step, or else the one that reads most."""
    tagged = languages.tagged(case.tags)
    readings = {}
    for language in [tagged] if tagged else languages:
        reading = readings[language] = read_scenario(language, list(_with_keywords(case, language)))
        if tagged or not reading.refused:
            return language, reading
    if not readings or languages.broken:
        raise BadInput(" ".join(languages.broken.values()) or "No installed module has any steps.")
    return min(readings.items(), key=lambda each: len(each[1].refused) + len(each[1].unknown_names()))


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


def _whole_example(step: StepDefinition) -> str:
    return "\n".join([example_line(step), *step.example.strip().split("\n")[1:]])


def _refused_step(written: WrittenStep, reason: str, language: Language, languages: Languages, brief: bool) -> str:
    if reason:
        return f"'{written}' is not understood. {reason}"
    return f"Unknown step '{written}'." if brief else _unknown_step(written, language, languages)


def _step_fault(written: WrittenStep, text: str, language: Language) -> str | None:
    meanings = language.meanings(written.keyword, text)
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


def _unknown_step(written: WrittenStep, language: Language, languages: Languages) -> str:
    nearest = "".join(f"\n    {example_line(step)}" for step in language.nearest(written.keyword, written.text))
    keywords = [each for each in KEYWORDS if language.meanings(each, written.text)]
    if keywords and written.keyword not in keywords:
        # A Given that matches a Then usually has the wrong words, not the wrong keyword.
        givens = language.nearest("given", written.text, any_keyword=False) if written.keyword == "given" else []
        instead = "".join(f"\n    {example_line(step)}" for step in givens)
        return f"'{written}' is read as a {written.keyword.title()} here. Start it with '{keywords[0].title()}'." + (
            f" Or, to describe the table, use a step such as:{instead}" if instead else ""
        )
    other = next(
        (each for each in languages if each is not language and each.meanings(written.keyword, written.text)), None
    )
    elsewhere = (
        f" It is a step of {other.vocabulary.name}, but this scenario is of {language.vocabulary.name}."
        if other
        else ""
    )
    return f"Unknown step '{written}'.{elsewhere} The nearest known steps ('mission check --steps' has all):{nearest}"
