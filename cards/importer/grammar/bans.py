"""Reads what Soldiers cannot do. Any condition on a ban is read as it is for other clauses."""

import re
from typing import get_args

from cards import effects as fx
from cards.importer.grammar.conditions import ATTACK_KINDS, LOCATIONS, MODE, VALUES, WEAPONS, any_of
from cards.importer.grammar.parts import Clauses, VerbClause
from cards.importer.grammar.subjects import KIND, KINDS
from cards.importer.grammar.words import (
    HERE,
    OR,
    SPAN,
    N,
    Named,
    PhraseTable,
    fits,
    is_card_name,
    look_up,
    pattern,
    span,
)
from cards.terms import Condition, SoldierKind

CANNOT = r"(?:cannot|must not)"
ONLY = r"(?:(?:may|can|must) only (?:play|place)|(?:(?:may|can|must) )?(?:play|place) only)"
PLACES = rf"(?P<place>{LOCATIONS})(?: locations?| location cards?| cards?)"
CARDS = r"(?P<card>(?:support|covert)(?:(?: or | and |/)(?:support|covert))?)(?: action)? cards?"
DEED = r"move|attack|enter|leave"
BUY = r"(?:purchase|buy|allocate|select|take)"
FOR_NOW = r"(?: (?:for|on|during|in) (?:this|the) mission)?"
THIS = r"(?: (?:this|the|its) (?:location|objective|card))?"
SPACE = rf"locations? ?#? ?(?P<space>{SPAN})"
GOODS = {"equipment": "Equipment", "skills?": "Skill", "weapons?": "Weapon", "gear": "Weapon/Equipment"}
COSTING = rf"(?: (?:with an? (?:printed )?(?:rp )?cost of|that costs?|costing) (?P<cost>{VALUES})(?: rp)?)?"


def _ban(what: fx.Banned, when: Condition | None = None, every: bool = False) -> Clauses:
    return (VerbClause(fx.Ban(what, when), every=every),)


def _location(name: str) -> str | None:
    """Returns what a condition says for any Location but the one with this name or trait."""
    name = pattern(r"^(?:the|an?) | locations?(?: cards?)?$").sub("", name)
    if fits(LOCATIONS, name):
        return f"not {any_of(name)}"
    return Named(name, ("location",), negated=True) if is_card_name(name) else None


def _required(found: re.Match[str]) -> Clauses | None:
    card = _location(found["name"])
    return _ban("place", Condition(space=span(found["space"]), card=card)) if card else None


def _approached(found: re.Match[str]) -> Clauses | None:
    return _ban("activate", Condition(card=card)) if (card := _location(found["name"])) else None


def _good(text: str) -> str | None:
    if found := fits(rf"({WEAPONS})(?: weapons?)?", text):
        return any_of(found[1])
    if found := fits(rf"({KIND})(?: soldiers?)?|soldiers?", text):
        return (found[1] or "soldier").title()
    return next((kind for words, kind in GOODS.items() if fits(words, text)), None)


def _unbought(found: re.Match[str]) -> Clauses | None:
    cost = span(found["cost"]) if found["cost"] else None
    bans: Clauses = ()
    for part in pattern(OR).split(found["goods"]):
        part = part.removesuffix(" cards")
        if fits(r"(?:extra|additional|more) ammo(?: counters?)?", part) and cost is None:
            bans += _ban("buy-ammo")
        elif (card := _good(part)) and (card != "Soldier" or cost is not None):
            bans += _ban("buy", Condition(card=card, cost=cost))
        else:
            return None
    return bans


def _only_bought(found: re.Match[str]) -> Clauses | None:
    others = [kind.title() for kind in get_args(SoldierKind) if kind not in pattern(KIND).findall(found[1])]
    return _ban("buy", Condition(card="/".join(others))) if others else None


def _unused(found: re.Match[str]) -> Clauses | None:
    modes, traits = tuple(pattern(MODE).findall(found[1])), any_of(found[1])
    by_mode = _ban("attack", Condition(modes=modes)) if modes else ()
    return (*by_mode, *(_ban("attack", Condition(weapon=traits)) if traits else ()))


def _before(found: re.Match[str]) -> Clauses | None:
    card = _location(found["name"])
    return (VerbClause(fx.Ban("place", Condition(card=card), where="previous"), names_space=True),) if card else None


def _unplayed(found: re.Match[str]) -> Clauses:
    return (VerbClause(fx.Ban("play", Condition(card=any_of(found["card"]))), names_space=bool(found["here"])),)


def _unfired(found: re.Match[str]) -> Clauses:
    ways: dict[str, fx.Banned] = {"into": "attack-into", "out of": "attack"}
    return tuple(
        each for words, what in ways.items() if words in found[1] for each in _ban(what, Condition(range="1+"))
    )


BANS: PhraseTable[Clauses] = (
    (rf"{CANNOT} move", _ban("move", every=True)),
    (rf"{CANNOT} (?:leave|exit|move out(?: of)?){THIS}", _ban("move")),
    (rf"{CANNOT} (?:enter|move into){THIS}", _ban("enter")),
    (rf"{CANNOT} (?:enter|move into) an? location", _ban("enter", every=True)),
    (rf"{CANNOT} attack", _ban("attack")),
    (r"(?:it )?cannot be attacked", (VerbClause(fx.Ban("attack-into"), whose="it"),)),
    (
        r"(?:it )?(?:can|may) only be attacked (?:at|from) range 0",
        (VerbClause(fx.Ban("attack-into", Condition(range="1+")), whose="it"),),
    ),
    (rf"{CANNOT} (?:attack|fire) (into|out of|into or out of|out of or into) this location", _unfired),
    (
        rf"{CANNOT} (?:use|make|perform|attack with) (?:an? |any )?({ATTACK_KINDS})(?: weapons?| attacks?| mode)?",
        _unused,
    ),
    (
        rf"(?:(?:may|can) only attack|attack only) (?:at|from) range (?:0-)?({N})(?<![ 0-9][1-9])",
        lambda found: _ban("attack", Condition(range=f"{int(found[1]) + 1}+")),
    ),
    (
        rf"hostiles(?: {HERE})? (?:(?:can|may) only be attacked (?:at|from) range 0"
        rf"|cannot be attacked from outside(?: of)?{THIS})",
        (VerbClause(fx.Ban("attack-into", Condition(range="1+")), whose="hostiles"),),
    ),
    (
        rf"{CANNOT} (?:play|place) (?:any )?{PLACES}{FOR_NOW}",
        lambda found: _ban("place", Condition(location=any_of(found["place"]))),
    ),
    (rf"{ONLY} {PLACES}{FOR_NOW}", lambda found: _ban("place", Condition(location=f"not {any_of(found['place'])}"))),
    (
        rf"{CANNOT} (?:play|use) (?:any )?{CARDS}(?P<here> {HERE})?{FOR_NOW}",
        _unplayed,
    ),
    (rf"{CANNOT} {BUY} (?:any )?(?P<goods>.+?){COSTING}{FOR_NOW}", _unbought),
    (rf"(?:(?:may|can) only {BUY}|{BUY} only) ({KINDS}){FOR_NOW}", _only_bought),
    (rf"{SPACE} must be (?P<name>.+)", _required),
    (r"(?:the )?(?:previous location|location before (?:the|this) objective) must be (?P<name>.+)", _before),
    (rf"(?P<name>.+) must be (?:played|placed) (?:in|as|at) {SPACE}", _required),
    (r"must have (?P<name>.+) (?:in|as) (?:the )?previous location to activate(?: this objective)?", _approached),
)
# A ban in the passive voice is turned into one of the forms above.
PASSIVES = (
    (r"^(.+) cannot be (?:purchased|bought)\b", r"cannot purchase \1"),
    (r"^no (.+) (?:may|can) be (?:purchased|bought)\b", r"cannot purchase \1"),
    (r"^(.+) cannot be (?:played|placed)\b", r"cannot play \1"),
    (r"^no (.+) (?:may|can) be (?:played|placed)\b", r"cannot play \1"),
    (r"^no (support(?: action)? cards)$", r"cannot play \1"),
    (rf"^no ({KINDS})$", r"cannot purchase \1"),
    (rf"^no ({ATTACK_KINDS} attacks)$", r"cannot use \1"),
    (r"^(.+ (?:attacks|weapons)) cannot be (?:used|made|performed)\b", r"cannot use \1"),
    (r"^only (.+) (?:may|can) be (?:played|placed)\b", r"may only play \1"),
)


def read_ban(text: str) -> Clauses | None:
    if not pattern(r"\b(?:cannot|must|only|be|^no)\b").search(text):
        return None
    for old, new in PASSIVES:
        text = pattern(old).sub(new, text)
    text = text.removeprefix("you ")
    if both := fits(rf"{CANNOT} ({DEED}) or ({DEED})((?: this location)?)", text):
        first, second = (look_up(BANS, f"cannot {deed}{both[3]}") for deed in both.groups()[:2])
        return first + second if first and second else None
    return look_up(BANS, text)
