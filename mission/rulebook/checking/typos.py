"""Finds steps and headings that a slip of the keyboard has turned into description."""

import re
from difflib import get_close_matches

from mission.rulebook.checking.feature_file import Document, Prose
from mission.rulebook.checking.normalise import FENCES, HEADINGS, STEP, STEP_WORDS
from mission.rulebook.checking.step_matching import Languages

# Words that begin honest prose, though they are a letter away from a keyword.
PLAIN_WORDS = {"a", "an", "any", "the", "they", "them", "their", "there", "these", "than", "even", "where", "end"}


def refuse_strays(document: Document, languages: Languages) -> None:
    last = None
    for before, prose in zip([None, *document.prose], document.prose, strict=False):
        if last is not None and prose.line == last + 1:
            last = prose.line  # What follows a slip is its consequence.
        elif message := _misspelt_heading(prose) or _lost_step(prose, before, languages):
            document.refuse(prose.line, message)
            last = prose.line


def _near(word: str, known: tuple[str, ...], cutoff: float) -> str | None:
    by_letters = {"".join(sorted(each.lower())): each for each in known}
    close = get_close_matches(word.title(), known, n=1, cutoff=cutoff)
    return by_letters.get("".join(sorted(word.lower()))) or next(iter(close), None)


def _misspelt_heading(prose: Prose) -> str | None:
    start, colon, _ = prose.text.partition(":")
    if colon and (meant := _near(start.strip(), HEADINGS, 0.75)):
        if meant == start:
            return f"'{start}:' is out of place here."
        return f"'{start}:' is no keyword, so what follows it would never run. Did you mean '{meant}:'?"
    if prose.text in ("Background", "Examples"):
        return f"'{prose.text}' needs a colon after it."
    return None


def _lost_step(prose: Prose, before: Prose | None, languages: Languages) -> str | None:
    def is_step(text: str) -> bool:
        return any(language.keywords_for(text) for language in languages)

    word, _, rest = prose.text.partition(" ")
    if prose.under in ("Feature", "Rule"):
        # Prose may well begin a line with "When", so it takes more to tell a step from it.
        if not STEP.match(prose.text):
            return None
        in_a_run = before is not None and before.line == prose.line - 1 and STEP.match(before.text)
        unpunctuated = not re.search(r"[.;]( |$)", rest)
        if unpunctuated and ((in_a_run and word.title() == "Then") or (not word.islower() and is_step(rest))):
            return (
                f"'{prose.text}' is outside any scenario, so it would never run. "
                "Is a line 'Scenario: NAME' or 'Background:' above it missing, misspelt or without its colon?"
            )
        return None
    if prose.text.startswith(("|", *FENCES)):
        return "This table or text block belongs to no step."
    meant = None if word.lower() in PLAIN_WORDS else _near(word, STEP_WORDS, 0.66)
    glued = next((each for each in STEP_WORDS if word.startswith(each)), None)
    if meant or is_step(rest) or is_step(prose.text) or (glued and is_step(prose.text.removeprefix(glued))):
        hint = f"Did you mean '{meant or glued}'?" if meant or glued else "A step starts with Given, When or Then."
        return f"'{word}' is no keyword, so this line would never run. {hint} A comment starts with #."
    return None
