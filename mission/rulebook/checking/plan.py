"""Understands a whole file before any of it runs."""

from inspect import Parameter, signature
from pathlib import Path
from typing import NamedTuple

from cards.errors import BadInput
from mission.rulebook.checking.feature_file import Case, Document, WrittenStep, read_document
from mission.rulebook.checking.step_matching import Language, Languages, example_line, overlap
from mission.rulebook.checking.typos import refuse_strays


class Plan(NamedTuple):
    """A file, and the language of each of its cases, by line. It may run only if the document has no problems."""

    document: Document
    languages: dict[int, Language]


def make_plan(path: Path, languages: Languages) -> Plan:
    try:
        document = read_document(path)
    except BadInput as error:
        document = Document(str(path), "")
        document.refuse(0, str(error).removeprefix(f"{path}: "))
    # A stray is the cause of whatever else is wrong with the form, so it is told alone.
    of_form, document.problems = document.problems, []
    refuse_strays(document, languages)
    document.problems = document.problems or of_form
    plan = Plan(document, {})
    for case in document.cases:
        try:
            language = plan.languages[case.line] = _choose_language(case, languages)
        except BadInput as error:
            document.refuse(0, str(error))
            continue
        for fault in language.faults:
            document.refuse(0, f"The steps of {language.vocabulary.name} are at fault. {fault}")
        for step in case.steps:
            if all(problem.line != step.line for problem in document.problems) and (
                message := _step_fault(step, language, languages)
            ):
                document.refuse(step.line, message)
    document.problems.sort()
    return plan


def _choose_language(case: Case, languages: Languages) -> Language:
    """The tagged one, or the first that knows every step, or else the one that knows most."""
    if tagged := languages.tagged(case.tags):
        return tagged
    known = {}
    for language in languages:
        known[language] = sum(bool(language.meanings(step.keyword, step.text)) for step in case.steps)
        if known[language] == len(case.steps):
            return language
    if languages.broken or not known:
        raise BadInput(" ".join(languages.broken.values()) or "No installed module has any steps.")
    return max(known, key=known.__getitem__)


def _step_fault(written: WrittenStep, language: Language, languages: Languages) -> str | None:
    meanings = language.meanings(written.keyword, written.text)
    if not meanings:
        return _unknown_step(written, language, languages)
    if len(meanings) > 1:
        return overlap(str(written), [meaning.step for meaning in meanings])
    step = meanings[0].step
    parameters = signature(step.run).parameters
    for name, what, given in (("table", "table", written.rows), ("docstring", "text block", written.has_docstring)):
        if given and name not in parameters:
            return f"'{written}' takes no {what}."
        if not given and name in parameters and parameters[name].default is Parameter.empty:
            example = step.example.strip().replace("\n", "\n    ")
            return f"'{written}' needs a {what} below it, as in:\n    {example}"
    return None


def _unknown_step(written: WrittenStep, language: Language, languages: Languages) -> str:
    nearest = "".join(f"\n    {example_line(step)}" for step in language.nearest(written.keyword, written.text))
    if keywords := language.keywords_for(written.text):
        # A Given that reads as a claim is more often a guess at the words than a slip of the keyword.
        givens = language.nearest("given", written.text, any_keyword=False) if written.keyword == "given" else []
        instead = "".join(f"\n    {example_line(step)}" for step in givens)
        return f"'{written}' is read as a {written.keyword.title()} here. Start it with '{keywords[0].title()}'." + (
            f" Or, to describe the table, use a step such as:{instead}" if instead else ""
        )
    other = next((each for each in languages if each.meanings(written.keyword, written.text)), None)
    elsewhere = (
        f" It is a step of {other.vocabulary.name}, but this scenario is of {language.vocabulary.name}."
        if other
        else ""
    )
    return f"Unknown step '{written}'.{elsewhere} The nearest known steps ('mission check --steps' has all):{nearest}"
