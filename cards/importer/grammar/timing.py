"""Reads when a sentence applies, and how often."""

import re
from functools import lru_cache
from typing import Final

from msgspec.structs import replace

from cards.importer.grammar.conditions import (
    ATTACK_KINDS,
    HOSTILES,
    LOCATIONS,
    VALUES,
    any_of,
    attack_kinds,
    is_stood_in,
    take_condition,
)
from cards.importer.grammar.parts import PrintedTiming, Usage, combined
from cards.importer.grammar.subjects import KIND, as_who, take_soldiers
from cards.importer.grammar.words import CACHE_SIZE, HERE, SPAN, N, PhraseTable, fits, look_up, span
from cards.terms import Condition

# A phrase that gives a moment starts with one of these words.
CUE = (
    r"(?:when|as|after|before|while|once|twice|at|on|upon|during|if|each|every|per|the 1st time|in|against|with"
    r"|eliminate|limit|now and|from turn|starting|only if|the turn|for the 1st|\d+ times?)\b"
)
WHEN = r"(?:when|as|after|while|if|upon|on)(?: you| they)?(?: are| is| have)?(?: about to)?"
PLACE = rf"(?:an?|any|the|each) (?:(?P<place>{LOCATIONS})(?: location| card)?|location(?: card)?)"
FOE = rf"an? (?:hostile|(?P<foe>{HOSTILES})(?: hostile)?)"
THIS = r"(?:this (?:card|location|objective|hostile)|it)"
HIT = r"(?:an?|1) (?:kill|hit|ekia)(?: counter)?"
DRAWING = r"after (?:you )?(?:draw|plac)(?:e|ing)?(?: for)?"
ROLLING = r"(?:you )?(?:rolls?|rolled|rolling)"
ON_YOU = r" (?:on|against|(?:that is )?targeting) you"
HOSTILE_ATTACK = rf"(?:(?:an?|the|any) hostile(?:'s)? attack(?:{ON_YOU})?|an attack{ON_YOU})"
HOSTILE_ROLLS = r"(?:an?|the) hostile(?:'s (?:attack )?roll| rolls(?: to attack| for its attack)?(?: you)?)"
TURN = r"(?:the|each|every|your|a) (?:soldier )?turn"
ENTER = r"(?:enter(?:s|ing)?|mov(?:e|es|ing) into)"
ARRIVAL: Final = "arrival"

MOMENTS: tuple[tuple[str, PrintedTiming | Usage], ...] = (
    (rf"{WHEN} declar(?:e|es|ing) (?:an?|your) attack", "attack"),
    (r"(?:when|before|while) (?:you )?(?:attack(?:s|ing)?|(?:mak|perform)(?:e|es|s|ing)? an? attack)", "attack"),
    (rf"before {ROLLING}(?: for (?:an?|your) attack)?|before (?:an?|your) attack roll", "attack"),
    (rf"{WHEN} pay(?:s|ing)? (?:an?|the|{PLACE}'s) entrance cost", "entrance"),
    (rf"{WHEN} pay(?:s|ing)? (?:the entrance cost (?:of|for)|to enter) {PLACE}", "entrance"),
    (rf"(?:when|while|before) (?:you are )?entering {PLACE}", "entrance"),
    (r"(?:at the start of|before) (?:the|each) hostiles?'? attack step", "attack-step"),
    (r"(?:as|when) the hostiles?'? attack step (?:begins|starts)", "attack-step"),
    (rf"before (?:{ROLLING} (?:for|to) {HOSTILE_ATTACK}|{HOSTILE_ROLLS})", "before-roll"),
    (r"(?:when|before) an? hostile attacks you|when you (?:are|is) attacked", "before-roll"),
    (r"when you are targeted by an? (?:hostile(?:'s)? )?attack", "before-roll"),
    (rf"after (?:{ROLLING} (?:for|to) {HOSTILE_ATTACK}|{HOSTILE_ROLLS})", "after-roll"),
    (r"(?:after|when) you suffers? an? attack|after you (?:are|is) attacked", "after-roll"),
    (r"after you (?:suffers?|takes?) (?:an? |any |1 or more )?wounds?", "wounded"),
    (rf"{WHEN} (?:would )?(?:suffer|tak)(?:e|es|s|ing)? (?:an? |any |1 or more )?wounds?", "wounds"),
    (r"when you (?:are|is) wounded", "wounds"),
    (rf"{WHEN} (?:about to be|would be) downed|when you would be downed", "falling"),
    (rf"{WHEN} downed", "downed"),
    (rf"after {ROLLING} (?:an?|the) hostile(?:'s)? attack|when (?:you are )?suffering an attack", "after-roll"),
    (
        r"after (?:you (?:have )?)?(?:roll(?:ed|ing)?|perform(?:ed|ing)?|make|made|making) "
        r"(?:for )?(?:an?|your) attack(?: roll)?",
        "rolled",
    ),
    (
        rf"{WHEN} rolls? an? (?:natural|unmodified) (?P<natural>{SPAN})(?: (?:on|for) (?:an|your) attack(?: roll)?)",
        "rolled",
    ),
    (rf"{WHEN} healed", "healed"),
    (rf"{WHEN} (?:suffers?|takes?) an? suppress|when you are suppressed", "suppressed"),
    (r"the 1st time each turn (?:that )?you suffer a suppress", Usage(timing="suppressed", once="turn")),
    (rf"{WHEN} (?:inflict|score|place)s? {HIT} on (?:this (?:card|hostile)|it)", Usage(timing="kill", on_itself=True)),
    (
        rf"if all (?:of )?(?:its |the )?(?:(?P<hits>{N}) )?(?:hit|kill)s are inflicted (?:with|by) "
        rf"(?P<by>{ATTACK_KINDS})(?: attacks)?",
        Usage(timing="eliminated", on_itself=True),
    ),
    (rf"when {FOE} (?:is about to|would) move", Usage(timing="hostile-moves", anywhere=True)),
    (
        r"(?:before placing|when you draw|after drawing) a reinforce(?: card| hostile)?"
        r"|when a reinforce(?: card| hostile)? is (?:drawn|placed)",
        Usage(timing="reinforced", anywhere=True),
    ),
    (rf"after drawing {FOE}", Usage(timing="hostile-drawn", anywhere=True)),
    (
        rf"{DRAWING} (?:(?:this (?:location|objective)'s |its |the )?hostiles|(?:the )?hostiles for {THIS})",
        Usage(timing=ARRIVAL, after_hostiles=True),
    ),
    (rf"{DRAWING} (?:{PLACE}'s hostiles|hostiles for an? location)", Usage(timing="placed", anywhere=True)),
    (rf"{DRAWING} (?:the )?objective(?:'s)? hostiles", Usage(timing="activated", anywhere=True)),
    (rf"(?:when|after) location ?#? ?(?P<space>{N}) is (?:placed|played)", Usage(timing="placed", anywhere=True)),
    (rf"{WHEN} (?:leaves?|exits?|moves? out of)(?: {THIS})?", Usage(timing="left", this_place=True)),
    (rf"{WHEN} (?:leaves?|exits?|moves? out of) {PLACE}", "left"),
    (rf"now and at the start of {TURN}", Usage(timing="turn", each_turn=True, now_too=True)),
    (rf"at the start of (?:soldier )?turn #?(?P<turn>{N})", Usage(timing="turn", at_start=True)),
    (rf"at the end of (?:soldier )?turn #?(?P<turn>{N})", "turn-end"),
    (r"at the start of (?:each|every|the) hostile turn's attack step", "attack-step"),
    (rf"{WHEN} (?:inflict|score)s? (?:an?|1) (?:kill|hit|ekia)(?: on {FOE})?", "kill"),
    (rf"{WHEN} (?:eliminate|kill|destroy)s? {FOE}", "eliminated"),
    (
        r"(?:when|if|after) (?:you|your attack) inflicts? the (?:final|last) (?:kill|hit)(?: on a hostile)?",
        "eliminated",
    ),
    (rf"(?:when|after) {FOE} is eliminated", Usage(timing="eliminated", anywhere=True)),
    (rf"(?:when|after|once|if) (?:{THIS} is )?(?:eliminated|destroyed)", "eliminated"),
    (rf"when {FOE} is drawn", Usage(timing="hostile-drawn", anywhere=True)),
    (rf"{WHEN} draws? {FOE}", Usage(timing="hostile-drawn", anywhere=True)),
    (rf"{WHEN} draws? an event(?: card)?|when an event(?: card)? is drawn", Usage(timing="event", anywhere=True)),
    (
        rf"when {FOE} (?:enters|is placed in,? or moves into|moves into,? or is placed in),? (?:your|this) location",
        "hostile-enters",
    ),
    (rf"{WHEN} the 1st soldier to enter {PLACE}", Usage(timing="entered", when=Condition(first=True))),
    (
        rf"when the 1st (?P<kind>player )?soldier (?:1st )?enters(?: {THIS})?",
        Usage(timing="entered", once="mission"),
    ),
    (rf"the 1st time (?:they|he|you) enters?(?: {THIS})?", Usage(timing="entered", once="soldier")),
    (rf"the 1st time each soldier enters(?: {THIS})?", Usage(timing="entered", once="soldier")),
    (
        rf"{WHEN} {ENTER} an? (?:non-(?P<other>{LOCATIONS}) )?location "
        rf"with an? printed entrance cost of (?P<entrance>{VALUES})",
        "entered",
    ),
    (rf"{WHEN} {ENTER} a location with (?:a hostile|hostiles)", Usage(timing="entered", when=Condition(hostiles=True))),
    (rf"{WHEN} {ENTER} the objective(?: card| location)?", Usage(timing="entered", when=Condition(objective=True))),
    (
        r"(?:if|when) (?:its|their|his|it's) attack (?:does not inflict (?:a|any) wounds?|inflicts no wounds?)",
        Usage(timing="missed", on_itself=True),
    ),
    (rf"{WHEN} {ENTER}(?: {THIS})?", Usage(timing="entered", this_place=True)),
    (rf"{WHEN} {ENTER} {PLACE}|after you (?:discard|pay) to enter", "entered"),
    (rf"{WHEN} (?:play|plac)(?:e|es|s|ing)? {PLACE}", Usage(timing="placed", anywhere=True)),
    (rf"(?:when|after) {PLACE} is (?:played|placed)", Usage(timing="placed", anywhere=True)),
    (rf"(?:the 1st time|once) there are no hostiles {HERE}", Usage(timing="vacated", once="mission")),
    (rf"eliminate (?:all )?(?:the )?hostiles(?: {HERE})?", Usage(timing="cleared", once="mission")),
    (
        rf"(?:when|once|after) (?:all )?(?:the )?hostiles (?:{HERE} )?(?:are|have been) eliminated",
        Usage(timing="cleared", once="mission"),
    ),
    (rf"(?:when|after) the last hostile {HERE} is eliminated", "cleared"),
    (r"at the start of the (?:1st (?:soldier )?turn|mission|game)|at the start", "start"),
    (rf"at the start of {TURN}", Usage(timing="turn", each_turn=True, at_start=True)),
    (rf"at the end of {TURN}", "turn-end"),
    (r"at the end of (?:the|each|every) hostile turn", "hostile-turn-end"),
    (
        rf"when (?:timer|time) (?:is(?: at| on| in)?|reaches(?: the)?|"
        rf"(?:moves (?:in)?to|enters) the) (?P<timer>{N})(?: space)?",
        "timer",
    ),
    (
        rf"(?:when|once|after) (?:{THIS} is |the objective is )?activated"
        rf"|(?:on|upon) activation|(?:when|after|once) you activate (?:{THIS}|the objective)",
        "activated",
    ),
    (rf"on arrival|when (?:{THIS} is )?(?:placed|drawn|played)|when {THIS} (?:enters play|arrives)", ARRIVAL),
    (rf"when you (?:play|place|draw) {THIS}", ARRIVAL),
    (r"(?:at any time )?(?:during|in) (?:the|your) (?:soldier )?turn", Usage(timing="turn", chosen=True)),
    (r"at any (?:time|point)", Usage(timing="turn", chosen=True)),
    (r"(?:each|every|per) (?:soldier )?turn", Usage(each_turn=True)),
)
TIMES = rf"(?:limit:? )?(?P<times>once|twice|{N} times?) (?:each|per|a|every|during the)"
COUNTS = {"once": 1, "twice": 2}


def _times(text: str) -> int:
    return COUNTS.get(text) or int(text.split()[0])


def _for_each_soldier(found: re.Match[str]) -> Usage:
    when = replace(Condition(), soldier=(found["kind"],)) if found["kind"] else None
    return Usage(uses=_times(found["times"]), each_soldier=True, chosen=True, when=when)


LIMITS: PhraseTable[Usage] = (
    (r"(?:limit:? )?once (?:each|per|a|every) (?:soldier )?turn", Usage(limit="turn", chosen=True)),
    (r"(?:limit:? )?once (?:each|per|an|every) attack", Usage(limit="attack")),
    (rf"{TIMES} (?:mission|game)", lambda found: Usage(uses=_times(found["times"]), chosen=True)),
    (rf"{TIMES} (?:mission|game),? (?:each|every) (?:(?P<kind>{KIND}) )?soldier", _for_each_soldier),
    (rf"{TIMES} location", lambda found: Usage(per_location=_times(found["times"]), chosen=True)),
    (rf"limit:? ({N}) per location", lambda found: Usage(per_location=int(found[1]))),
)


# A group with one of these names gives that part of the condition.
NUMBERED = ("timer", "turn", "space", "natural", "entrance")


def _moment(text: str) -> Usage | None:
    for shape, meaning in MOMENTS:
        if found := fits(shape, text):
            use = Usage(timing=meaning) if isinstance(meaning, str) else meaning
            groups = found.groupdict("")
            when = Condition(
                location=f"not {any_of(groups['other'])}" if groups.get("other") else any_of(groups.get("place", "")),
                target=any_of(groups.get("foe", "")),
                soldier=("player",) if groups.get("kind") else (),
                only_by="/".join(
                    kind.title() if kind.islower() else kind for kind in attack_kinds(groups.get("by", ""))
                ),
            )
            when = replace(when, **{name: span(groups[name]) for name in NUMBERED if groups.get(name)})
            more = Usage(when=None if when == Condition() else when, all_hits=int(groups.get("hits") or 0) or None)
            return combined(use, replace(more, by_you=use.timing in ("placed", "eliminated") and " you " in text))
    return None


@lru_cache(maxsize=CACHE_SIZE)
def read_moment(text: str) -> Usage | None:
    """Reads a moment (`when a Soldier declares an Attack`), a limit (`once each turn`) or a bare condition."""
    if use := look_up(LIMITS, text) or _moment(text):
        return use
    rest, when = take_condition(text)
    tested = Usage(when=when, stood_in=is_stood_in(text))
    if when and not rest:
        return tested
    if when and (use := _moment(rest)):
        return combined(use, tested)
    if (about := take_soldiers(text)) and (use := read_moment(about[0])):
        whom = about[1]
        who = as_who(replace(whom, pick="one", kinds=()))
        return who and combined(use, Usage(who=who, when=Condition(soldier=whom.kinds) if whom.kinds else None))
    return None
