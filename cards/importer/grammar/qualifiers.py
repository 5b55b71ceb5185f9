"""Reads sentences that only qualify the one before or after them, such as `No XP` or `Range 0-1`."""

import re
from collections.abc import Callable
from typing import Any

from cards import effects as fx
from cards.importer.grammar.conditions import MODE
from cards.importer.grammar.parts import AttackProfile, Usage
from cards.importer.grammar.words import AMOUNT, SPAN, N, PhraseTable, amount, span


def _profile(found: re.Match[str]) -> Usage:
    """Each named group of the pattern is a field of the attack."""
    readers: dict[str, Callable[[str], object]] = {"mode": str, "range": span}
    fields: dict[str, Any] = {name: readers.get(name, amount)(text) for name, text in found.groupdict().items()}
    return Usage(profile=AttackProfile(**fields))


def _figure(field: str) -> str:
    return AMOUNT.replace("<n>", f"<{field}>")


QUALIFIERS: PhraseTable[Usage] = (
    (r"-* ?or ?-*:?", Usage(alternative=True)),
    (r"(?:this |it )?(?:does not cost(?: an| any)?|costs no) actions?", Usage(free=True)),
    (r"no xp|(?:you )?(?:gain no|do not gain(?: any)?) xp", Usage(no_xp=True)),
    (rf"(?:to[ -])?hit(?: ?#| number)?:? ?{_figure('hit')}\+?", _profile),
    (rf"pen(?:etration)?:? {_figure('penetration')}", _profile),
    (rf"rolls?:? {_figure('dice')}", _profile),
    (rf"{_figure('dice')} (?:rolls?|dice)", _profile),
    (rf"(?:mode:? )?(?P<mode>{MODE})", _profile),
    (rf"(?:mode:? )?(?P<mode>{MODE}):? {_figure('dice')}", _profile),
    (rf"roll an? (?P<dice>{N})[ -](?:die|dice) (?P<mode>{MODE}) attack", _profile),
    (rf"range:? \(?(?P<range>{SPAN}|any|all)\)?", _profile),
    (
        r"hostiles only|cannot (?:attack|target) (?:the |an )?objectives?(?: targets?)?",
        Usage(profile=AttackProfile(hostiles_only=True)),
    ),
    (
        r"(?:add|put|place) (?:the locations?(?: cards?)?|it|them) (?:to|in|into) your hand",
        Usage(restates=(fx.FetchLocation,)),
    ),
    (r"(?:then )?shuffle the location deck", Usage(restates=(fx.FetchLocation,))),
    (
        r"a soldier cannot end up with more (?:action )?cards than (?:he|they) started with",
        Usage(restates=(fx.Exchange,)),
    ),
    (
        r"(?:the hostile|it) also (?:attacks|makes its attack) as normal(?: this turn)?",
        Usage(restates=(fx.HostileAttack,)),
    ),
    (r"discard the foxhole when you leave the location(?: or enter hth)?", Usage(restates=(fx.GainCounter,))),
)
