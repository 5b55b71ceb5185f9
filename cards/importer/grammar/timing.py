"""Reads when a sentence applies, and how often."""

from functools import lru_cache
from typing import Final

from msgspec.structs import replace

from cards.importer.grammar.conditions import HOSTILES, LOCATIONS, any_of, is_stood_in, take_condition
from cards.importer.grammar.parts import PrintedTiming, Usage, combined
from cards.importer.grammar.subjects import as_who, take_soldiers
from cards.importer.grammar.words import CACHE_SIZE, HERE, N, PhraseTable, fits, look_up
from cards.terms import Condition

# A phrase that gives a moment starts with one of these words.
CUE = (
    r"(?:when|as|after|before|while|once|twice|at|on|upon|during|if|each|every|per|the 1st time|in|against|with"
    r"|eliminate|limit|\d+ times?)\b"
)
WHEN = r"(?:when|as|after|while|if|upon|on)(?: you| they)?(?: are| is| have)?(?: about to)?"
PLACE = rf"(?:an?|any|the) (?:(?P<place>{LOCATIONS})(?: location| card)?|location(?: card)?)"
FOE = rf"an? (?:hostile|(?P<foe>{HOSTILES})(?: hostile)?)"
THIS = r"(?:this (?:card|location|objective)|it)"
ROLLING = r"(?:you )?(?:rolls?|rolled|rolling)"
ON_YOU = r"(?: (?:on|against|targeting) you)?"
HOSTILE_ATTACK = rf"(?:an?|the|any) hostile(?:'s)? attack{ON_YOU}"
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
    (rf"after (?:{ROLLING} (?:for|to) (?:{HOSTILE_ATTACK}|an attack)|{HOSTILE_ROLLS})", "after-roll"),
    (r"(?:after|when) you suffers? an? attack|after you (?:are|is) attacked", "after-roll"),
    (r"after you (?:suffers?|takes?) (?:an? |any |1 or more )?wounds?", "wounded"),
    (rf"{WHEN} (?:would )?(?:suffer|tak)(?:e|es|s|ing)? (?:an? |any |1 or more )?wounds?", "wounds"),
    (r"when you (?:are|is) wounded", "wounds"),
    (rf"{WHEN} downed", "downed"),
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
    (rf"{WHEN} {ENTER} {THIS}", Usage(timing="entered", this_place=True)),
    (rf"{WHEN} {ENTER}(?: {PLACE})?|after you (?:discard|pay) to enter", "entered"),
    (rf"{WHEN} (?:play|plac)(?:e|es|s|ing)? {PLACE}", Usage(timing="placed", anywhere=True)),
    (rf"(?:when|after) {PLACE} is (?:played|placed)", Usage(timing="placed", anywhere=True)),
    (rf"(?:the 1st time|once) there are no hostiles {HERE}", Usage(timing="vacated", once="mission")),
    (rf"eliminate (?:all )?(?:the )?hostiles(?: {HERE})?", Usage(timing="cleared", once="mission")),
    (
        rf"(?:when|once|after) (?:all )?(?:the )?hostiles (?:{HERE} )?(?:are|have been) eliminated",
        Usage(timing="cleared", once="mission"),
    ),
    (r"at the start of the (?:1st (?:soldier )?turn|mission|game)|at the start", "start"),
    (rf"at the start of {TURN}", Usage(timing="turn", each_turn=True)),
    (rf"at the end of {TURN}", "turn-end"),
    (r"at the end of (?:the|each|every) hostile turn", "hostile-turn-end"),
    (rf"when (?:timer|time) (?:is|reaches|(?:moves (?:in)?to|enters) the) (?P<timer>{N})(?: space)?", "timer"),
    (rf"(?:when|once|after) (?:{THIS} is |the objective is )?activated|(?:on|upon) activation", "activated"),
    (rf"on arrival|when (?:{THIS} is )?(?:placed|drawn|played)|when {THIS} (?:enters play|arrives)", ARRIVAL),
    (rf"when you (?:play|place|draw) {THIS}", ARRIVAL),
    (r"(?:at any time )?(?:during|in) (?:the|your) (?:soldier )?turn", Usage(timing="turn", chosen=True)),
    (r"(?:each|every|per) (?:soldier )?turn", Usage(each_turn=True)),
)
TIMES = rf"(?:limit:? )?(?P<times>once|twice|{N} times?) (?:each|per|a|every|during the)"
COUNTS = {"once": 1, "twice": 2}


def _times(text: str) -> int:
    return COUNTS.get(text) or int(text.split()[0])


LIMITS: PhraseTable[Usage] = (
    (r"(?:limit:? )?once (?:each|per|a|every) (?:soldier )?turn", Usage(limit="turn", chosen=True)),
    (r"(?:limit:? )?once (?:each|per|an|every) attack", Usage(limit="attack")),
    (rf"{TIMES} (?:mission|game)", lambda found: Usage(uses=_times(found["times"]), chosen=True)),
    (rf"{TIMES} location", lambda found: Usage(per_location=_times(found["times"]), chosen=True)),
    (rf"limit:? ({N}) per location", lambda found: Usage(per_location=int(found[1]))),
)


def _moment(text: str) -> Usage | None:
    for shape, meaning in MOMENTS:
        if found := fits(shape, text):
            use = Usage(timing=meaning) if isinstance(meaning, str) else meaning
            groups = found.groupdict("")
            when = Condition(
                location=any_of(groups.get("place", "")),
                target=any_of(groups.get("foe", "")),
                timer=int(groups["timer"]) if groups.get("timer") else None,
                soldier=("player",) if groups.get("kind") else (),
            )
            return use if when == Condition() else combined(use, Usage(when=when))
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
