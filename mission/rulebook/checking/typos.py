"""Finds mistyped steps and headings, which Gherkin would read as description and never run."""

import re
from difflib import get_close_matches
from functools import lru_cache

from mission.rulebook.checking.feature_file import DescriptionLine, Document
from mission.rulebook.checking.normalise import FENCES, HEADINGS, STEP, STEP_WORDS
from mission.rulebook.checking.step_matching import Languages, example_texts

# These words often begin a real description, though they are a letter away from a keyword.
PLAIN_WORDS = {"a", "an", "any", "the", "they", "them", "their", "there", "these", "than", "even", "where", "end"}
PLAIN_LABELS = {"rules", "role", "features", "sample", "scenery"}
SENTENCE_END = re.compile(r"[.?!]['\")]*$")


def refuse_typos(document: Document, languages: Languages) -> None:
    if not document.prose:
        return
    written = {step.line: step for case in document.cases for step in case.steps}.values()
    used = {word.lower() for step in written for text in step.texts() for word in text.split()}
    # If the file's steps end with full stops too, a full stop is no sign of a description.
    sentences = set() if any(step.text.endswith(".") for step in written) else _in_sentences(document.prose)
    last = None
    for before, prose in zip([None, *document.prose], document.prose, strict=False):
        if last is not None and prose.line == last + 1:
            last = prose.line  # The lines after a typo are description only because of it.
            continue
        if prose.under in ("Feature", "Rule"):
            message = _misspelt_heading(prose) or _step_outside(prose, before, languages)
        else:
            message = _misspelt_heading(prose) or _lost_step(prose, prose.line in sentences, used, languages)
        if message:
            document.refuse(prose.line, message)
            last = prose.line


def _in_sentences(prose: list[DescriptionLine]) -> set[int]:
    """The lines that end a sentence, or run on into one that does."""
    lines, runs_on = set(), {each.line - 1 for each in prose if each.text[0].islower()}
    for each in reversed(prose):
        if SENTENCE_END.search(each.text) or (each.line + 1 in lines and each.line in runs_on):
            lines.add(each.line)
    return lines


def _near(word: str, known: tuple[str, ...], cutoff: float) -> str | None:
    by_letters = {"".join(sorted(each.lower())): each for each in known}
    close = get_close_matches(word.title(), known, n=1, cutoff=cutoff)
    return by_letters.get("".join(sorted(word.lower()))) or next(iter(close), None)


def _misspelt_heading(prose: DescriptionLine) -> str | None:
    start, colon, _ = prose.text.partition(":")
    may_be_heading = colon and len(start) < 30 and start.lower() not in PLAIN_LABELS
    if may_be_heading and (meant := _near(start.strip(), HEADINGS, 0.75)):
        if meant == start:
            return f"'{start}:' is out of place here."
        return f"'{start}:' is no keyword, so what follows it would never run. Did you mean '{meant}:'?"
    if prose.text in ("Background", "Examples"):
        return f"'{prose.text}' needs a colon after it."
    return None


def _step_outside(prose: DescriptionLine, before: DescriptionLine | None, languages: Languages) -> str | None:
    """Reports a step outside any scenario. A description may begin with "When", so that alone is not enough."""
    word, _, rest = prose.text.partition(" ")
    if not STEP.match(prose.text) or re.search(r"[.;]( |$)", rest):
        return None
    in_a_run = before is not None and before.line == prose.line - 1 and STEP.match(before.text)
    if (in_a_run and word.title() == "Then") or (not word.islower() and languages.is_step(rest)):
        return (
            f"'{prose.text}' is outside any scenario, so it would never run. "
            "Is a line 'Scenario: NAME' or 'Background:' above it missing, misspelt or without its colon?"
        )
    return None


def _lost_step(prose: DescriptionLine, in_sentence: bool, used: set[str], languages: Languages) -> str | None:
    """Reports a mistyped step. `used` has the file's own words, so that the name Dan is not taken for And."""

    def reads_as_step(text: str) -> bool:
        # Any words may stand for a name, so "Checks that the Objective is active" fits a step too.
        first = text.partition(" ")[0].lower()
        return (first in used or first in _first_words(languages)) and languages.is_step(text)

    if prose.text.startswith(("|", *FENCES)):
        return "This table or text block belongs to no step."
    word, _, rest = prose.text.partition(" ")
    if word.islower() and word.title() in STEP_WORDS and in_sentence:
        return None
    plain = word.lower() in PLAIN_WORDS or word.lower() in used or len(word) > 30
    meant = None if plain else _near(word, STEP_WORDS, 0.66)
    glued = next((each for each in STEP_WORDS if word.startswith(each) and not plain), None)
    slipped = (meant and languages.is_step(rest)) or (glued and reads_as_step(prose.text.removeprefix(glued)))
    if not (slipped or in_sentence):
        unlike_a_word = meant and len(word) > 3 and word.title() != meant and _near(word, STEP_WORDS, 0.8)
        slipped = bool(unlike_a_word) or reads_as_step(rest) or reads_as_step(prose.text)
    if not slipped:
        return None
    hint = f"Did you mean '{meant or glued}'?" if meant or glued else "A step starts with Given, When or Then."
    return f"'{word}' is no keyword, so this line would never run. {hint} A description ends with a full stop."


@lru_cache(maxsize=1)
def _first_words(languages: Languages) -> set[str]:
    steps = (step for language in languages for step in language.steps)
    return {text.partition(" ")[0].lower() for step in steps for text in example_texts(step)}
