"""Reads an Objective's lines about the Hostile that it names."""

import re

from cards import effects as fx
from cards.importer.grammar.clauses import read_effects
from cards.importer.grammar.parts import Clauses, ParsedSentence, Usage, VerbClause
from cards.importer.grammar.words import PhraseTable, is_card_name, pattern
from cards.terms import Condition, Timing

NAME = r"(?:the )?(?!.*\b(?:hostiles?|soldiers?|it|this|objective)\b)(?P<name>[^,]+?)"
KILLED = r"(?:when|once|after) (?:the )?(?P<name>[^,]+?) (?:is|are) (?:killed|eliminated|destroyed)"
STAYS = (VerbClause(fx.Hold("move"), duration="turn"),)


def _about(name: str, timing: Timing, clauses: Clauses | None) -> ParsedSentence | None:
    """The card is checked later to have one quarry, and to call it by this name."""
    if not clauses or not is_card_name(name) or name in ("it", "this card", "objective", "this objective", "hostiles"):
        return None
    use = Usage(clauses, timing=timing, anywhere=True, when=Condition(quarry=True))
    return ParsedSentence(use=use, about_quarry=(name,))


def _immobile(found: re.Match[str]) -> ParsedSentence | None:
    return _about(found["name"], "hostile-moves", STAYS)


def _killed(found: re.Match[str]) -> ParsedSentence | None:
    then = pattern(r"^(?:the )?(?=entrance cost)").sub("this objective's ", found["then"])
    return _about(found["name"], "eliminated", read_effects(then))


QUARRY: PhraseTable[ParsedSentence] = (
    (rf"treat {NAME} as (?:being )?immobile", _immobile),
    (rf"{NAME} (?:(?:is|are|gains?) immobile|(?:does|do) not move|cannot move)", _immobile),
    (rf"{KILLED}, (?P<then>.+)", _killed),
    (rf"(?P<then>.+) {KILLED}", _killed),
)
