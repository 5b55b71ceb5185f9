"""Reads clauses that add to a number, ignore something or fix a roll."""

import re
from typing import Any

from msgspec.structs import replace

from cards import effects as fx
from cards.importer.grammar.conditions import LOCATIONS, any_of, is_stood_in, take_condition
from cards.importer.grammar.parts import Clauses, Owner, VerbClause
from cards.importer.grammar.words import AMOUNT, HERE, MORE, SIGNED, PhraseTable, T, amount, fits, look_up, pattern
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
}
OF_SPACES = ("entrance", "hostile-value")
OWNERS: dict[str, Owner] = {
    r"everyone'?s?": "both",
    r"(?:hostile(?:'s|s'|s)?(?! values?)|target(?:'s)?)": "hostiles",
    r"soldier's": "soldiers",
    r"your?": "you",
    r"it(?:s|'s|')?|this (?:hostile|card)(?:'s)?": "it",
}
SPACES = {
    r"(?:the )?next location(?:'s)?(?: played| placed)?": "next",
    r"(?:(?:every|each|all|all the|the) )?locations?(?:'s|')? and (?:the )?objectives?(?:'s)?": "every",
    r"(?:every|each|all(?: the)?) other locations?(?:'s|')?": "locations",
    r"(?:every|each|all(?: the)?) locations?(?:'s|')?": "every",
    r"the objective(?:'s)?": "objective",
    r"this (?:location|objective)(?:'s)?": "this",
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
PER = {
    rf" for (?:each|every) hostile {HERE}$": "hostile",
    r" for (?:each|every) (?:ekia|kill) on (?:this card|it)$": "killed",
}
YOU = r"(?:you )?(?:may )?"
PENALTIES = r"(?:hostile(?:'s|s'|s)? )?entrance(?: cost)? penalt(?:y|ies)(?: (?:from|of|on) (?:all )?hostiles)?"
ROLL = r"(?P<whose>your|the|1 of your|(?:the|a) hostile(?:'s)?) (?P<roll>attack|cover)(?: die)? rolls?"
GETS = r"(?:an? )?(attack|cover) roll (?:of )?(\d+)"


def _add(to: Stat, text: str, sign: int = 1, **more: Any) -> Clauses:
    return (VerbClause(fx.Add(to, amount(text, sign), **more), names_space="where" in more),)


def _paid_entrance(found: re.Match[str]) -> Clauses:
    """Paying one discard of an Entrance cost for a Soldier is the same as one more Movement."""
    return _add("movement", found["n"], when=Condition(location=any_of(found["place"])) if found["place"] else None)


def _fix(roll: str, value: str, whose: str = "your") -> VerbClause:
    fixed = fx.FixRoll("attack" if roll == "attack" else "cover", amount(value))
    return VerbClause(replace(fixed, side="hostiles") if "hostile" in whose else fixed)


SET_PHRASES: PhraseTable[Clauses] = (
    (
        rf"{YOU}ignores? (?:all |any )?(?:hostiles?'? )?screen(?:s|ing|ed)?(?: effects?| restrictions?)?",
        (VerbClause(fx.Ignore("screening")),),
    ),
    (r"treat (?:an?|the) screened (?:target|hostile) as (?:being )?unscreened", (VerbClause(fx.Ignore("screening")),)),
    (rf"{YOU}ignores? (?:all |any |the )?{PENALTIES}", (VerbClause(fx.Ignore("penalties")),)),
    (rf"{YOU}ignores? (?:all |any )?reload results", (VerbClause(fx.Ignore("reload")),)),
    (
        rf"{YOU}(?:rolls?|adds?) {AMOUNT} (?:extra|additional|more) (?:die|dice)(?: (?:for|to|on) "
        rf"(?:your|an?|the) attacks?(?: rolls?)?)?",
        lambda found: _add("dice", found["n"]),
    ),
    (
        rf"{YOU}pays? {AMOUNT} (?:less|fewer) actions? to engage(?: in)?(?: hth)?(?: combat)?",
        lambda found: _add("engage", found["n"], -1),
    ),
    (rf"pay {AMOUNT} (?:more|extra) xp to retain (?:support )?cards", lambda found: _add("retain", found["n"])),
    (rf"(?:support )?cards cost {AMOUNT} (?:more|extra) xp to retain", lambda found: _add("retain", found["n"])),
    (
        rf"draw {AMOUNT} (?:extra|additional|more) reinforce cards?(?: during (?:the|each) reinforce step)?",
        lambda found: _add("reinforcements", found["n"]),
    ),
    (
        r"perform the reinforce(?: draw)? step (?:twice|([2-9]) times)(?: (?:per|each) turn)?",
        lambda found: _add("reinforcements", str(int(found[1] or 2) - 1)),
    ),
    (
        rf"pay {AMOUNT} discards? of (?:an|the) entrance cost(?: (?:for|of) an? (?P<place>{LOCATIONS}) location)?",
        _paid_entrance,
    ),
    (
        r"when attacking again with a bolt action weapon, do not discard (?:an action|a) card",
        (VerbClause(fx.Ignore("bolt-action")),),
    ),
    (
        rf"reduce an? location's hostile value by {AMOUNT}",  # Only the next Location has yet to draw.
        lambda found: _add("hostile-value", found["n"], -1, where="next"),
    ),
    (rf"{YOU}gains? spray", (VerbClause(fx.Spray()),)),
    (
        rf"(?:treat|count|change|set) {ROLL} (?:as|to)(?: being)? (?:an? )?{AMOUNT}",
        lambda found: (_fix(found["roll"], found["n"], found["whose"]),),
    ),
    (
        rf"{ROLL} (?:is|counts as|becomes)(?: automatically)? (?:an? )?{AMOUNT}",
        lambda found: (_fix(found["roll"], found["n"], found["whose"]),),
    ),
    (
        rf"{YOU}(?:automatically )?gets? {GETS}(?: and {GETS})?",
        lambda found: tuple(_fix(*each) for each in pattern(GETS).findall(found[0])),
    ),
)


def read_modifiers(clause: str) -> Clauses | None:
    """Reads a clause as modifiers. Whose numbers they change is checked later, against the kind of card."""
    if phrase := look_up(SET_PHRASES, clause):
        return phrase
    clause = pattern(rf"\b(?:hostiles'? and soldiers'?|soldiers'? and hostiles'?)(?: {HERE})?").sub("everyone", clause)
    clause, per = _take(PER, "{}", clause)
    text, when = take_condition(clause)
    if phrase := look_up(SET_PHRASES, text):
        if per or (when and any(each.when or each.is_a(fx.FixRoll) for each in phrase)):
            return None
        return tuple(each.but(when=when) for each in phrase) if when else phrase
    for shape, sign in SHAPES:
        found = fits(shape, text)
        if found and (additions := _additions((found["who"] or "").strip(), found["what"])):
            if when and when.location and not all(_is_that_location(clause, each) for each in additions):
                return None
            return tuple(each.but(amount=amount(found["n"], sign), when=when, per=per) for each in additions)
    return None


def _is_that_location(clause: str, addition: VerbClause) -> bool:
    """Whether the clause means the Location that the engine tests: the one attacked or entered, if there is one."""
    stood_in = is_stood_in(clause)
    if addition.side == "hostiles":
        return not (stood_in and addition.stat == "cover")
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
    add = fx.Add(stats[0], 0, side=whose if whose == "hostiles" or whose == "both" else "soldiers")
    modifier = VerbClause(add, whose=whose, names_space=bool(places))
    return tuple(modifier.but(to=stat, where=places[0] if places else "this") for stat in stats)
