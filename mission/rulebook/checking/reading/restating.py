"""Finds a step of the manual that is only said in another way, as in "the log should not say" or "Ada fires at"."""

import re
from collections.abc import Iterator

from mission.core.gherkin import Keyword
from mission.rulebook.checking.common_steps import NOT_SO, TRIED
from mission.rulebook.checking.reading.clauses import ClauseParser
from mission.rulebook.checking.reading.lexicon import StepWord, number_of, split_words, with_s
from mission.rulebook.checking.reading.verb_groups import VerbGroup

AUXILIARIES = ("will", "can", "is", "not", "filler", "try", "verb")


def restatements(parser: ClauseParser, keyword: Keyword, text: str) -> Iterator[tuple[str, str]]:
    """Yields the text with its verb put plainly, and what must stand before that to say the same."""
    words = parser.words
    if keyword == "given" and (found := re.fullmatch("(?i)there (?:is|are) (.+)", text)):
        yield "", found[1]
    yield "", _in_figures(text, words)
    for at in range(1, len(words)):
        if not any(parser.take(at, role) for role in AUXILIARIES) or words[at].start < words[at - 1].end:
            continue
        for group, start in parser.verb_group(at, VerbGroup()):
            for verb, end in _plain_verbs(parser, group, start):
                ends = (end, *parser.after(end, "filler"))
                for rest in dict.fromkeys((words[each:] and text[words[each].start :]) or "" for each in ends):
                    for said in _said(keyword, group, text[: words[at].start], verb, f" {rest}".rstrip()):
                        yield from ((said[0], each) for each in (said[1], _in_figures(said[1])))
        if parser.after(at, "will") or parser.after(at, "can") or parser.after(at, "is"):
            return  # A later verb is not the main one.


def _in_figures(text: str, words: list[StepWord] | None = None) -> str:
    for word in reversed(words or split_words(text)):
        if word.written.islower() and (number := number_of(word.text)) is not None:
            text = f"{text[: word.start]}{number}{text[word.end :]}"
    return text


def _plain_verbs(parser: ClauseParser, group: VerbGroup, at: int) -> Iterator[tuple[str, int]]:
    if group.copula:
        yield "be", at
    for sense, end in parser.take(at, "verb"):
        if sense.form in group.forms and not sense.word and sense.meaning != "be":
            yield sense.meaning, end
    if group != VerbGroup() and "base" in group.forms:
        for sense, end in parser.take(at, "word"):
            if sense.meaning.isalpha():
                yield sense.meaning, end
                if group.forms != ("base",):
                    yield sense.meaning.removesuffix("s"), end


def _said(keyword: Keyword, group: VerbGroup, subject: str, verb: str, rest: str) -> Iterator[tuple[str, str]]:
    if group.manners:
        return
    if group.mood == "can":
        if keyword == "then":
            yield "", f"{subject}can{'not' * group.negated} {verb}{rest}"
        return
    if (group.mood and keyword != "when") or (group.negated and keyword != "then"):
        return
    for form in {"be": ("is", "are"), "have": ("has", "have")}.get(verb, (with_s(verb), verb)):
        if group.negated and verb == "be":
            yield "", f"{subject}{form} not{rest}"
        yield (NOT_SO if group.negated else TRIED if group.mood else ""), f"{subject}{form}{rest}"
