"""Reads keywords and fixed phrases. KEYWORDS lists those that each kind of card may have."""

import re

from cards import effects as fx
from cards.importer.grammar import conditions
from cards.importer.grammar.buying import BUYING, STARTING
from cards.importer.grammar.clauses import read_effects
from cards.importer.grammar.gear import EQUIPMENT, GEAR, PEN, WEAPONS
from cards.importer.grammar.objectives import GOALS, ONLY_ATTACKS, SIZE, TARGETS, VALUES, number, values
from cards.importer.grammar.obstacles import DOORS, REWARDED_TARGETS
from cards.importer.grammar.parts import ParsedSentence, Usage, VerbClause, for_soldiers, within
from cards.importer.grammar.quarry import QUARRY, STAYS
from cards.importer.grammar.rolls import TEST, read_test
from cards.importer.grammar.route_verbs import read_environ
from cards.importer.grammar.situations import SITUATION, TEAM_SIZE
from cards.importer.grammar.words import (
    HERE,
    OR,
    SPAN,
    Fields,
    N,
    Named,
    PhraseTable,
    fits,
    has,
    is_name,
    pattern,
    plain,
    span,
)

Keywords = PhraseTable[Fields | ParsedSentence]

EVADE = rf"evade:? \(?(?P<n>{N})(?: xp)?\)?"
PLACED = r"(?:placed? (?:this card )?(?:in |at |on |with )?)?(?:the )?"
THEIR = r"(?: soldiers?(?:'s)?)?(?: location)?"
AIMS = {
    **{"closest": "closest", "nearest": "closest", "front-most": "front-most", "rear-most": "rear-most"},
    **{"highest rp": "dearest", "lowest rp": "cheapest", "lowest health": "weakest"},
}
AIM = rf"(?:the )?(?:soldier with (?:the )?)?(?P<aim>{'|'.join(AIMS)})(?: soldier)?"
LEAVE = r"soldiers cannot (?:leave|move out of|exit)(?: (?:this|its|this card's) location)?"
YEARS = r"(?:18|19|20)\d\d(?:\+|-(?:\d\d){1,2})?"
# These keywords have no known rule, and would otherwise be mistaken for sentences (KEY-7).
UNKNOWN = (
    r"overkill|jams|self-defen[cs]e|triggered|no veh(?:icles)?|ignores no vehicle limitation"
    r"|[+-]\d (?:range|location card)"
    r"|adjacent:? .{1,40}|(?:stealth|aim|covert) \+?\d+|moves into empty location spaces as normal|malfunction|\d+ kn"
)
# A phrase with one of these words is a sentence, not a keyword.
PLAIN_WORDS = (
    r"\b(?:an?|the|to|of|on|in|is|no|not|or|and|if|all|only|you|your|this|each|per|may|must|cannot|add|gains?|pay|draw"
    r"|discard|heal|kill|destroy|eliminate|move|place|roll|attacks?|inflict|suffer|remove|lose|limit|requires|targets?"
    r"|range|cover|penetration|screens?|reinforce|suppress|wounds?|hits?|xp|rp|actions?|soldiers?|hostiles?|choose"
    r"|play|use|expend|down|reload|ignores?|retain|find|ammo|clear|capture|rescue|hold|defend|timer|cards?"
    r"|worth|immune|costs?|loses?|double|skip|turns?)\b"
)
KEYWORD = r"[A-Z][A-Za-z'-]+(?:[ /][A-Z][A-Za-z'-]*){0,2}(?::? \(?[+-]?\d{1,2}\+?(?: ?XP)?\)?)?"


def unknown_keyword(printed: str, kind: str) -> ParsedSentence | None:
    """Treats a few capitalised words, perhaps with a number, as a keyword whose rule is unknown."""
    word, text = printed.strip(" ."), plain(printed)
    if fits(UNKNOWN, text):
        return ParsedSentence({"keywords": [word]})
    if not fits(KEYWORD, word) or has(PLAIN_WORDS, pattern(r"(?<=\d) xp").sub("", text)):
        return None
    if kind == "soldier" and has(rf"\b{conditions.CLASS}\b", text):
        return None
    return ParsedSentence({"keywords": [word]}, guessed=True)


def _environs(found: re.Match[str]) -> Fields | None:
    parts = pattern(OR).split(found[0]) if " or " not in found[0] else [found[0]]
    environs = [{"kind": each.kind, "roll": each.roll} for part in parts if (each := read_environ(part))]
    return {"environ": environs} if len(environs) == len(parts) else None


def _placed_by_aim(found: re.Match[str]) -> Fields:
    aim = AIMS[found["aim"]]
    return {"aims": aim, "place": aim if aim.endswith("-most") else "target"}


def _hazard(found: re.Match[str]) -> ParsedSentence:
    where = found["end"] or ("here" if found["here"] else "any")
    return ParsedSentence(
        use=Usage(
            (for_soldiers(VerbClause(fx.Hazard(())), pick="together", where=where),)
            * (int(found["n"]) if found["n"].isdigit() else 1)
        )
    )


def _tested(found: re.Match[str]) -> ParsedSentence:
    return ParsedSentence(use=Usage(name=found["name"].title(), chosen=True, uses=1, test=read_test(found)))


def _task(found: re.Match[str]) -> ParsedSentence | None:
    """A test whose reward is only a piece of story, as in `Success: Bomb defused`, is the Objective's goal."""
    story = found[1]
    if not is_name(story) or has(PLAIN_WORDS, story) or read_effects(story):
        return None
    return ParsedSentence({"flavour": f"{story.capitalize()}."}, Usage((VerbClause(fx.DoTask()),), reward=True))


EVERY_CARD: Keywords = ((YEARS, lambda found: {"year": found[0]}),)
TRAITS: Keywords = (
    (rf"({conditions.WEAPON})(?: attacks?| weapon)?", lambda found: {"traits": conditions.any_of(found[1]).split("/")}),
    (rf"{conditions.LOCATION}|{conditions.HOSTILE}", lambda found: {"traits": conditions.traits_in(found[0])}),
    (r"[12]-handed", lambda found: {"traits": [found[0].title()]}),
)
SOLDIER: Keywords = (
    (PEN, lambda found: ParsedSentence(use=Usage((VerbClause(fx.Add("cover-roll", int(found["n"]))),)))),
    *STARTING,
    (rf"{TEST} ({N})\+?", lambda found: {"tests": {found["test"]: int(found[2])}}),
)
ACTION: Keywords = (
    (rf"retain:? \(?(?P<n>{N})(?: xp)?\)?|pay (?P<m>{N}) xp to retain(?: this card)?", number("retain")),
    (r"retain:? (?:for )?free", {"retain": 0}),
    ("free to play", {}),
)
HOSTILE_CARD: Keywords = (
    (rf"{PLACED}(front-most|rear-most){THEIR}", lambda found: {"place": found[1]}),
    *(
        (
            rf"{PLACED}(?:({N}) (?:spaces? |locations? )?)?{way}(?: the)?(?: {end})?{THEIR}",
            lambda found: {"place": "beyond" if "beyond" in found[0] else "behind", "distance": int(found[1] or 1)},
        )
        for way, end in (("beyond", "front-most"), ("behind", "rear-most"))
    ),
    (r"placed? (?:in|at|on) (?:the )?objective(?: location| card)?", {"place": "objective"}),
    (rf"placed? (?:in|at|with) (?:the |its )?target(?:ed)?(?:'s)?{THEIR}", {"place": "target"}),
    (rf"place(?: in| with)?,? and targets?,? {AIM}", _placed_by_aim),
    (rf"(?:targets?:? |(?=highest|lowest)){AIM}", lambda found: {"aims": AIMS[found["aim"]]}),
    (PEN, number("penetration")),
    (SIZE, number("size")),
    (
        rf"(add|subtract) ({N}) (?:to|from) (?:all )?attack rolls against (?:it|this (?:hostile|card))",
        lambda found: {"size": int(found[2]) * (1 if found[1] == "add" else -1)},
    ),
    (EVADE, number("evade")),
    (rf"range{VALUES}", values("range")),
    (rf"reinforce{VALUES}", values("reinforce")),
    (
        rf"reinforce{VALUES},? or reinforce:? \(?(?P<other>{SPAN})\)? (?:if|while) (?:it is )?in an? "
        rf"(?P<place>{conditions.LOCATION})(?: location)?",
        lambda found: {
            "reinforce": span(found["span"]),
            "reinforce_in": {conditions.any_of(found["place"]): span(found["other"])},
        },
    ),
    (rf"screened by(?: hostiles)?{VALUES}(?: hostiles)?", values("screened_by")),
    (r"screened by (?:all )?(?:other )?hostiles", {"screened_by": "any"}),
    (rf"screens{VALUES}(?: hostiles)?", values("screens")),
    (r"screens(?: (?:all )?(?:other )?hostiles)?", {"screens": "any"}),
    (r"screens \(?(?:all )?non-it hostiles\)?", {"screens": "any", "screens_own": False}),
    (
        rf"screens \(?({conditions.HOSTILES})(?: hostiles)?\)?",
        lambda found: {"screens": "any", "screens_only": conditions.any_of(found[1])},
    ),
    (
        rf"(?:has )?(?:a )?cover (?:of )?(?P<n>{N}) at range 0|at range 0,? (?:has )?cover (?P<m>{N})",
        number("close_cover"),
    ),
    (
        rf"(?:add )?(\+{N}(?: ?/ ?\+?{N})*) (?:to )?(?:the |this location's )?entrance(?: cost)?",
        lambda found: {"entrance": [int(each) for each in found[1].split("/")]},
    ),
    (rf"add ({N}) to (?:the|this location's) entrance cost", lambda found: {"entrance": [int(found[1])]}),
    (rf"ambush:? \(?(?P<n>{N})(?: xp)?\)?", number("ambush")),
    (r"immobile|(?:does not|cannot) move", {"immobile": True}),
    (rf"immobile \(?(?P<n>{N})\)?|cannot move after suffering (?P<m>{N}) (?:hit|kill)s?", number("immobile_after")),
    (rf"maintain(?: range)? \(?(?P<n>{N})\)?", number("maintain")),
    (r"fearless|cannot be suppressed|ignores? suppress(?: results)?", {"fearless": True}),
    (r"inspires?", {"inspire": True}),
    (r"commander", {"commander": True}),
    (r"attacks? (?:each|every|all) soldiers? (?:(?:that|who) (?:is|are) )?(?:with)?in range", {"sweeps": True}),
    (r"indirect(?: fire)?", {"indirect": True}),
    (LEAVE, {"pins": True}),
    (
        r"soldiers cannot enter (?:the )?next location until (?:this card|it) is eliminated(?: or discarded)?"
        r"(?:,? or (?:the )?(door) is breached)?",
        lambda found: ParsedSentence({"bars": True}, refers_to=(found[1] or "",)),
    ),
    (r"(?:its|it's|this) location gains:? always (?:draws? (?:for )?)?reinforce", {"always_reinforces": True}),
    *DOORS,
    (r"(?:leaves? play|(?:discard|remove)(?: this card)?) after (?:its attack|it attacks|attacking)", {"leaves": True}),
    (r"after (?:its attack|it attacks|attacking),? (?:discard|remove) (?:this card|it)", {"leaves": True}),
    *ONLY_ATTACKS,
)
ROUTE: Keywords = (
    (r"obstructed|elevated|isolated|collateral damage", lambda found: {"rules": [found[0].replace(" ", "-")]}),
    (
        r"(?:(?:even )?if no soldiers are (?:present|here), )?always (?:draws? (?:for )?)?reinforce",
        {"always_reinforces": True},
    ),
    (rf"reinforce{VALUES}", values("reinforce")),
    (r"free to (?:play|activate)", {}),
    (r"(?:environ|hot|cold|fever)\b.*\d\+?\)?", _environs),
    (
        r"event:? (hot|cold|fever) (\d\d?)\+",
        lambda found: ParsedSentence(
            {"environ": [{"kind": found[1].title(), "roll": int(found[2])}]},
            notes=("has 'event', which is read as 'environ'",),
        ),
    ),
    (r"roll twice for environ(?: rolls?)?", ParsedSentence(environ_times=2)),
    (
        rf"roll (?P<n>{N}) times for environ|(?:roll|make) (?P<m>{N}) environ rolls(?: instead of 1)?",
        lambda found: ParsedSentence(environ_times=int(found["n"] or found["m"])),
    ),
    (
        r"attacks from outside (?:of )?this location cannot target (?:this location|it)"
        rf"(?: unless they come from an? ({conditions.LOCATIONS}) location)?",
        lambda found: {"sheltered": True, "open_to": conditions.any_of(found[1] or "")},
    ),
    (
        rf"only attacks from an? ({conditions.LOCATIONS}) location (?:can|may) (?:attack into|target) this location",
        lambda found: {"sheltered": True, "open_to": conditions.any_of(found[1])},
    ),
    (
        rf"(?P<name>[a-z' -]+) \({TEST}(?: (?P<n>[+-]{N}))?\)",
        _tested,
    ),
    (
        rf"add ({N}) to the entrance cost for vehicles",
        lambda found: ParsedSentence(
            {"keywords": [f"Entrance for Vehicles +{found[1]}"]},
            notes=(f"says '{found[0]}', which touches only the team's own vehicles",),
        ),
    ),
    *(
        (shape, lambda found: {"protect": Named(found[1], ("soldier",))})
        for shape in (
            r"(?:the )?(.+) (?:must not be downed|must survive)",
            r"(?:protect|escort) (?:the )?(.+)",
            r"(?:you|the mission) fails?(?: the mission)? if (?:the )?(.+) is downed",
        )
    ),
)
# On a Mission the same words are a ban in every Location.
PINS: Keywords = (
    (rf"{LEAVE} (?:if|while) (?:there are (?:any )?hostiles {HERE}|hostiles are (?:present|{HERE}))", {"pins": True}),
    (
        rf"hostiles (?:{HERE} (?:are immobile|(?:do not|cannot) move)|(?:do not|cannot) (?:leave|move out of) "
        r"this (?:location|objective))",
        ParsedSentence(use=Usage(STAYS, timing="hostile-moves")),
    ),
)
EVERY_LOCATION: Keywords = (
    (
        r"always (?:draws? (?:for )?)?reinforce",
        ParsedSentence(use=Usage((within(fx.ForLocations(effects=()), VerbClause(fx.Alter(always_reinforces=True))),))),
    ),
    (r"roll twice for environ", ParsedSentence(use=Usage((VerbClause(fx.Add("environ-rolls", 1)),)))),
)
MISSION: Keywords = (
    (r"raid(?: mission)?", {"raid": True}),
    (rf"place all hostiles (?:in|with) the (front-most|rear-most){THEIR}", lambda found: {"place": found[1]}),
    *TEAM_SIZE,
    (
        r"1st,? complete (?:the|an?) (?:non-escape )?objective,? (?:and )?then escape back to (?:this"
        r"|the) mission(?: card)?",
        {"raid": True},
    ),
)
EVENT: Keywords = (
    (EVADE, number("evade")),
    (PEN, number("penetration")),
    (rf"attach (?:this card )?to a random hostile {HERE}", {"stays": "hostile"}),
    (r"(?:save|keep) this card", {"stays": "team"}),
    (
        rf"pay ({N}) xp to (?:save|keep) this card",
        lambda found: ParsedSentence(
            {"stays": "team"}, Usage((within(fx.PayOr(int(found[1]), ()), VerbClause(fx.DiscardEvent())),))
        ),
    ),
    (r"attach (?:this card )?to this location", {"stays": "location"}),
    (r"discard(?: this card)? (?:if|when) (?:the|that) hostile moves", {"until": "moves"}),
    (r"discard(?: this card)? at the end of the turn", {"until": "turn"}),
    (r"(?:then )?discard(?: this card)?", ParsedSentence(discarded=True)),
    (
        r"roll (?P<n>[1-3]|an) attacks? (?:and target|against|on) "
        r"(?:the (?P<end>front-most|rear-most) soldier(?:'s location)?|(?P<here>this location)|a random soldier)"
        r"(?:,? (?:and )?then discard(?: this card)?)?",
        _hazard,
    ),
    *TARGETS,
)
KEYWORDS: dict[str, Keywords] = {
    "mission": (*MISSION, *EVERY_LOCATION, *ROUTE, *TRAITS, *EVERY_CARD),
    "objective": (
        *ROUTE[:1],
        *TRAITS,
        *DOORS,
        (r"success: ([a-z]+ [a-z ]+)", _task),
        *GOALS,
        *ROUTE,
        *PINS,
        *QUARRY,
        *REWARDED_TARGETS,
        *EVERY_CARD,
    ),
    "location": (*ROUTE, *PINS, *DOORS, *REWARDED_TARGETS, *TRAITS, *EVERY_CARD),
    "hostile": (*HOSTILE_CARD, *TRAITS, *EVERY_CARD),
    "action": (*ACTION, *TRAITS, *EVERY_CARD),
    "soldier": (*SOLDIER, *TRAITS, *EVERY_CARD),
    "weapon": (*GEAR, *WEAPONS, *BUYING, *TRAITS, *EVERY_CARD),
    "equipment": (*GEAR, *EQUIPMENT, *BUYING, *TRAITS, *EVERY_CARD),
    "skill": (*BUYING, *TRAITS, *EVERY_CARD),
    "event": (*EVENT, *EVERY_CARD),
    "situation": (*SITUATION, *EVERY_LOCATION, *EVERY_CARD),
}
