"""Reads clauses that add to a number, ignore something or fix a roll."""

from cards import effects as fx
from cards.importer.grammar.conditions import HOSTILES, LOCATIONS, is_stood_in, take_condition
from cards.importer.grammar.parts import Clauses, Owner, VerbClause
from cards.importer.grammar.set_phrases import SET_PHRASES
from cards.importer.grammar.words import (
    AMOUNT,
    HERE,
    MORE,
    SIGNED,
    N,
    T,
    amount,
    fits,
    has,
    look_up,
    pattern,
)
from cards.terms import Condition, Stat

STATS: dict[str, Stat] = {
    r"(?:attack(?: die)?|to-hit) rolls?|attacks?": "attack",
    r"(?:attacks?'?s? )?cover(?: die)? rolls?|penetration(?: rolls?)?": "cover-roll",
    r"cover(?: values?| ratings?)?": "cover",
    r"move(?:ment)?(?: values?| ratings?)?": "movement",
    r"(?:extra |additional |more )?actions?": "actions",
    r"hand sizes?": "hand-size",
    r"heal(?:ing)?(?: results?| rolls?)?": "healing",
    r"entrance(?: costs?)?": "entrance",
    r"hostile values?": "hostile-value",
    r"loadout(?: ratings?| values?)?": "loadout",
    r"retain(?: costs?)?": "retain",
    r"support costs?": "support",
    r"environ(?: rolls?)?": "environ",
    r"picks?(?: rolls?)?": "pick",
    r"shadows?(?: rolls?)?": "shadow",
    r"hack(?: rolls?)?": "hack",
    r"reload numbers?": "reload-number",
    r"(?:hth|engage|achth) costs?": "engage",
    r"attack di(?:c)?e": "dice",
}
OF_SPACES = ("entrance", "hostile-value", "hostile-multiple")
PLURAL = r"\b(?:all|hostiles|entrance costs|hostile values)\b"
OF_FOES = ("hostiles", "others")
OWNERS: dict[str, Owner] = {
    r"everyone'?s?": "both",
    r"other hostiles'?": "others",
    r"(?:hostile(?:'s|s'|s)?(?! values?)|target(?:'s)?)": "hostiles",
    r"soldier(?:'s)?(?! turn)": "soldiers",
    r"your?": "you",
    r"it(?:s|'s|')?|this (?:hostile|card)(?:'s)?": "it",
}
SPACES = {
    r"(?:the )?next (?:(?:placed|played) location(?:'s)?|location (?:played|placed))": "next-unplaced",
    r"(?:the )?next location(?:'s)?": "next",
    r"(?:the )?previous location(?:'s)?": "previous",
    r"(?:(?:every|each|all|all the|the) )?locations?(?:'s|')? and (?:the )?objectives?(?:'s)?": "every",
    r"(?:every|each|all(?: the)?) other locations?(?:'s|')?": "locations",
    r"(?:every|each|all(?: the)?) locations?(?:'s|')?": "every",
    r"the objective(?:'s)?": "objective",
    r"this (?:location|objective)(?:'s)?": "this",
    r"(?<=of )(?:the )?locations|^(?:the )?locations(?:'s?)?": "every",
}
ARTICLE = r"(?:(?:all|each|every|both) )?(?:of )?(?:(?:the|an?) )?"
SHAPES = (
    (rf"(?P<who>.+ )??adds? {AMOUNT}{MORE} to (?P<what>.+)", 1),
    (rf"(?P<who>.+ )??subtracts? {AMOUNT}{MORE} (?:from|for) (?P<what>.+)", -1),
    (rf"(?P<who>.+ )??(?:increase|raise)s? (?P<what>.+) by {AMOUNT}", 1),
    (rf"(?P<who>.+ )??(?:reduce|decrease|lower)s? (?P<what>.+) by {AMOUNT}", -1),
    (rf"(?P<who>.+ )??(?:gains?|gets?|has|have|suffers?|receives?) {SIGNED} (?:to |on )?(?P<what>.+)", 1),
    (rf"(?P<who>.+ )??(?:gains?|gets?|receives?) {AMOUNT} (?P<what>.+)", 1),
    (rf"(?P<who>.+ )??loses? {AMOUNT} (?P<what>.+)", -1),
    (rf"(?P<who>){SIGNED} (?:to |on |from )?(?P<what>.+)", 1),
    (rf"(?P<who>)pay {AMOUNT} (?:extra|more|additional)(?: xp)? for (?P<what>all (?:retain|support).+)", 1),
    (rf"(?P<who>)pay {AMOUNT} (?:less|fewer)(?: xp)? for (?P<what>all (?:retain|support).+)", -1),
)
PER: dict[str, fx.Multiplier] = {
    rf" for (?:each|every) hostile(?: present| {HERE}| present {HERE})$": "hostile",
    r"(?<=entrance cost) for each hostile$": "hostile",
    rf" for (?:each|every) soldier(?: present| {HERE})$": "soldier",
    r" for (?:each|every) wound (?:that )?you have(?: suffered)?$": "wound",
    r" for (?:each|every) space$": "space",
    r" for (?:each|every) (?:ekia|kill) on (?:this card|it)$": "killed",
}
# Each phrase is replaced with a plainer one.
PLAINER = (
    (rf"\b(?:hostiles'? and soldiers'?|soldiers'? and hostiles'?)(?: {HERE})?", "everyone"),
    (r"(?<=hostile )(.* rolls) against soldiers$", r"\1"),
    (
        r"^(?:all )?((?:[a-z/]+ )?attacks)( here| in this location)? (gain|suffer) (\S+) (?:to |on )?(?:their )?(.+)",
        r"\4 to all \5 for \1\2",
    ),
    (r" for attacks\b", ""),
    (r"(?<=hostile value of )newly (?:placed|played) locations$", "all locations"),
    (r"^hostiles (?:targeting|attacking) you (.+ attack rolls)$", r"hostiles \1 against you"),
    (r"\b(environ rolls|attack rolls|cover|movement) for (?=you$)", r"\1 of "),
    (r"(entrance costs?|hostile values?) (?:of|in|for) (locations? ?#? ?\d.*)$", r"\1 of all locations in \2"),
    (r"(?<= )(location ?#? ?\d+)'s (entrance cost|hostile value)$", r"the \2 of all locations in \1"),
    (r"(.*(?:entrance|hostile value).*?)(?: \(min(?:imum)?(?: of)? 0\)|,? to a minimum of 0)$", r"\1"),
    (r"\battacks (?:made )?from outside(?: of)?(?: (?:this|its|their|your) location)?$", "range 1+ attacks"),
    (r"(?<=rolls )(?:made )?from this location$", "in this location"),
    (r"\b(?:has|have|gains?|gets?) (\d+) (?:less|fewer) (?=action)", r"gains -\1 "),
    (r"(?<=reload number)s? (?:of|on|for) (?:all|each|every) weapons?$", "s"),
    (
        r"\b(?<!and )(?:the )?(discard|retain) costs? of (?:all |each )?support(?: action)? cards?$",
        r"\1 costs of support",
    ),
    (r"\bdiscard costs of support$", "support costs"),
    (r"\bretain costs of support$", "retain costs"),
    (
        rf"\bfor (?:each|every) ({HOSTILES})(?: hostile)? (?:(?:that )?you eliminate|eliminated)$",
        r"for each hostile eliminated against \1",
    ),
    (
        rf"^(?:all |each |every )?({LOCATIONS}) locations? (?:gains?|has|have) ([+-]{N}) "
        r"(entrance cost|hostile value)$",
        r"\2 to the \3 of all locations for \1 spaces",
    ),
    (r"^(?:increase|raise) (.+) by the number of (hostile|soldier)s\b", r"add 1 to \1 for each \2"),
    (r"^add this location's (?:location )?(?:#|number) to its (.+)", r"add 1 to this location's \1 for each space"),
    (r"\b(to|from|increase|decrease|reduce) location(?:'?s'?)? (?=entrance|hostile value)", r"\1 all "),
    (r"\bthe location's entrance cost\b", "this location's entrance cost"),
    (r"\b(?:the )?discard and retain costs of (?:all )?support cards", "support and retain costs"),
    (
        rf"(?:(?<= to )|(?<= from ))(?:all |each |every |the )?({LOCATIONS}) locations?(?:'s?)? "
        r"(entrance costs?|hostile values?)$",
        r"the \2 of all locations for \1 spaces",
    ),
    (
        rf"(entrance costs?|hostile values?) (?:of|for) (?:all |each |every |the )?({LOCATIONS}) locations?$",
        r"\1 of all locations for \2 spaces",
    ),
)


def read_modifiers(clause: str) -> Clauses | None:
    """Reads a clause as modifiers. Whose numbers they change is checked later, against the kind of card."""
    if phrase := look_up(SET_PHRASES, clause):
        return phrase
    for old, new in PLAINER:
        clause = pattern(old).sub(new, clause)
    clause, per = _take(PER, "{}", clause)
    text, when = take_condition(clause)
    first, *others = pattern(r",? and (?=\d+(?:\[\d+\])? (?:to|from|extra) )").split(text)
    verb = first.partition(" ")[0]  # `Add 1 to ..., and 2 to ...` has one verb, and one condition.
    parts = [_modifiers(part, clause, when) for part in (first, *(f"{verb} {each}" for each in others))]
    modifiers = tuple(each for part in parts for each in part or ())
    if not all(parts) or (per and not all(each.stat and each.space in (None, "this") for each in modifiers)):
        return None
    return tuple(each.but(per=per) for each in modifiers) if per else modifiers


def _modifiers(text: str, clause: str, when: Condition | None) -> Clauses | None:
    """`text` is what is left of the clause without its condition."""
    if phrase := look_up(SET_PHRASES, text):
        if when and any(each.when or each.is_a(fx.FixRoll) for each in phrase):
            return None
        return tuple(each.but(when=when) for each in phrase) if when else phrase
    if found := fits(rf"(?:it )?(?:has (?:a )?)?cover (?:of )?({N})(?: and \+({N}) entrance cost)?", text):
        cover = VerbClause(fx.Add("cover", int(found[1]), when), whose="it", becomes=True)
        entrance = [VerbClause(fx.Add("entrance", int(found[2]), when), whose="it")] if found[2] else []
        return (cover, *entrance) if when else None
    for shape, sign in SHAPES:
        found = fits(shape, text)
        if found and (additions := _additions((found["who"] or "").strip(), found["what"])):
            if when and when.location and not all(_is_that_location(clause, each) for each in additions):
                return None
            return tuple(each.but(amount=amount(found["n"], sign), when=when) for each in additions)
    return None


def _is_that_location(clause: str, addition: VerbClause) -> bool:
    """Whether the clause means the Location that the engine tests: the one attacked or entered, if there is one."""
    if clause.endswith(" spaces"):
        return True
    stood_in = is_stood_in(clause)
    if has(r"\b(?:enter|entering|mov\w+ into) an?\b", clause) and addition.stat not in ("movement", "entrance"):
        return False
    if addition.side == "hostiles":
        is_their_own = has(r"\bhostiles in\b", clause)
        return addition.stat == "cover" if is_their_own else not (stood_in and addition.stat == "cover")
    return stood_in != (addition.stat in ("attack", "cover-roll", "movement", "entrance"))


def _take(table: dict[str, T], shape: str, text: str) -> tuple[str, T | None]:
    for words, meaning in table.items():
        if found := pattern(shape.replace("{}", words)).search(text):
            return f"{text[: found.start()]} {text[found.end() :]}".strip(), meaning
    return text, None


def _stats(text: str) -> list[Stat] | None:
    """Reads a list of stats, such as `the attack and cover rolls`."""
    parts = pattern(r",? and |, ").split(text)
    if len(parts) > 1 and (noun := pattern(r" (?:rolls?|costs?)$").search(text)):
        parts = [
            part + noun[0] if fits(rf"{ARTICLE}(?:your )?(?:attack|cover|support)", part) else part for part in parts
        ]
    stats = [stat for part in parts for words, stat in STATS.items() if fits(rf"{ARTICLE}(?:your )?(?:{words})", part)]
    return stats if len(stats) == len(parts) else None


def _additions(subject: str, what: str) -> Clauses | None:
    """Returns a modifier for each stat in `what`, including whose stat it is and where it applies."""
    places, owners, rest = [], [], []
    for text in (subject, what):
        text, space = _take(SPACES, r"(?:^| (?:of|in|for|at|to enter) )(?:{})(?= |$)", text)
        if not space and text.endswith(" here"):
            text, space = text.removesuffix(" here"), "this"
        text, whose = _take(OWNERS, rf"^{ARTICLE}(?:{{}})(?= |$)", text)
        if not whose:
            text, whose = _take(OWNERS, rf" of {ARTICLE}(?:{{}})$", text)
        places += [space] if space else []
        owners += [whose] if whose else []
        rest.append(text)
    stats = _stats(rest[1].removeprefix("their ") if subject else rest[1])
    if rest[0] not in ("", "may") or len(places) > 1 or not stats:
        return None
    whose = owners[-1] if owners else None
    if whose == "soldiers" and has(r"\b(?:all|each|every)\b", what):
        return None  # It is read as a subject instead, which a Soldier's card can share with the team.
    add = fx.Add(stats[0], 0, side="both" if whose == "both" else "hostiles" if whose in OF_FOES else "soldiers")
    modifier = VerbClause(add, whose=whose, names_space=bool(places), every=has(PLURAL, f"{subject} {what}"))
    return tuple(modifier.but(to=stat, where=places[0] if places else "this") for stat in stats)
