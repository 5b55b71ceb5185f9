"""Reads doors, and the things in a Location that can be destroyed for a reward (LOC-12)."""

import re

from msgspec.structs import replace

from cards import effects as fx
from cards.importer.grammar.clauses import read_effects
from cards.importer.grammar.objectives import TARGET_TERMS
from cards.importer.grammar.parts import ParsedSentence, VerbClause
from cards.importer.grammar.rolls import TEST
from cards.importer.grammar.words import Fields, N, PhraseTable, fits, is_name, look_up, merged
from cards.kinds import Obstacle, Targets

SHUT = (fx.Ban("enter"),)


def _obstacle(name: str, terms: str) -> Obstacle | None:
    """Reads a list such as `Cover 3, 1 Hit, Pick +1`."""
    obstacle = Obstacle(name.title())
    numbers: Fields | None = {}
    for term in terms.split(", "):
        if (test := fits(rf"{TEST} (?P<n>[+-]{N})", term)) and not obstacle.test:
            obstacle = replace(obstacle, test=test["test"], modifier=int(test["n"]))
        elif numbers is None or (more := look_up(TARGET_TERMS, term)) is None:
            return None
        else:
            numbers = merged(numbers, more)
    if numbers is None or not is_name(name) or (numbers and not {"cover", "hits"} <= numbers.keys()):
        return None
    traits = ("Door",) if name.split()[-1] == "door" else ()
    return replace(obstacle, target=Targets(obstacle.name, traits=traits, **numbers)) if numbers else obstacle


def _door(found: re.Match[str]) -> ParsedSentence | None:
    if not (obstacle := _obstacle(found["name"], found["terms"])):
        return None
    if fits(r"enter(?: this (?:location|objective))?", found["way"]):
        return ParsedSentence(obstacle=replace(obstacle, always=SHUT))
    if inside := fits(rf"interior \(cover ({N})\)", found["way"]):
        return ParsedSentence(obstacle=obstacle, overcome=(VerbClause(fx.Breach(int(inside[1]))),))
    if fits(r"enter (?:the )?next location and (?:eliminate|discard) (?:this (?:card|hostile)|it)", found["way"]):
        return ParsedSentence({"bars": True}, obstacle=obstacle, overcome=(VerbClause(fx.DiscardHostile()),))
    return None


def _rewarded(found: re.Match[str]) -> ParsedSentence | None:
    obstacle, reward = _obstacle(found["name"], found["terms"]), read_effects(found["reward"])
    return ParsedSentence(obstacle=obstacle, overcome=reward) if obstacle and obstacle.target and reward else None


def _bare_door(found: re.Match[str]) -> ParsedSentence | None:
    return ParsedSentence(obstacle=obstacle) if (obstacle := _obstacle(found["name"], found["terms"])) else None


def _stopped(found: re.Match[str]) -> ParsedSentence:
    ban = fx.Ban("enter" if found["deed"] == "enter" else "move")
    return ParsedSentence(until_overcome=(ban,), refers_to=(found["name"],))


DOORS: PhraseTable[ParsedSentence] = (
    (r"(?P<name>[a-z -]+) \((?P<terms>[^()]+)\) to (?P<way>.+)", _door),
    (r"(?P<name>(?:[a-z]+ )?(?:door|gate|hatch)) \((?P<terms>[^()]*cover[^()]*)\)", _bare_door),
    (
        r"soldiers cannot (?P<deed>enter|leave|exit)(?: this location)? until (?:the )?"
        r"(?P<name>(?:[a-z]+ )?(?:door|gate|hatch)) is (?:overcome|breached|opened)",
        _stopped,
    ),
)
REWARDED_TARGETS: PhraseTable[ParsedSentence] = (
    (r"[a-z]+ (?:the |an? )?(?P<name>[a-z -]+) \((?P<terms>[^()]+)\) to (?P<reward>.+)", _rewarded),
)
