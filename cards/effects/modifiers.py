"""The effects that change a roll or a number, or forbid something, and so can stay in force."""

from typing import Literal

from cards.notation import Amount, SignedAmount, bracketed
from cards.terms import BaseEffect, Bonus, Condition, Side, Stat

Spaces = Literal["this", "next", "every", "locations", "objective", "previous", "next-unplaced"]
Sharing = Literal["holder", "here", "team", "others-here", "others"]
Duration = Literal["usual", "turn", "mission", "once"]
Multiplier = Literal["hostile", "killed", "soldier", "wound", "space", "turn"]
Banned = Literal["move", "enter", "attack", "attack-into", "play", "place", "activate", "buy", "buy-ammo"]


class Add(BaseEffect, frozen=True, tag="add"):
    """Add to a roll or a number. On a card of the route, `where` says which spaces."""

    to: Stat
    amount: SignedAmount
    when: Condition | None = None
    side: Side = "soldiers"
    where: Spaces = "this"
    whom: Sharing = "holder"  # Under `always`, on a Soldier's card or a Hostile.
    lasts: Duration = "usual"
    per: Multiplier | None = None


class Switch(BaseEffect, frozen=True, kw_only=True):
    """A modifier with no amount. A field that is left out means what its default does on `add`."""

    where: Spaces | None = None
    whom: Sharing | None = None
    lasts: Duration | None = None


class Ignore(Switch, frozen=True, tag="ignore"):
    """Ignore a part of the rules that would hinder an attack, a Move or the Soldier."""

    what: Literal["screening", "penalties", "reload", "bolt-action", "cover", "suppress"]
    when: Condition | None = None
    worth = 0.15


class FixRoll(BaseEffect, frozen=True, tag="fix-roll"):
    """The first d10, or the cover die, shows this value."""

    roll: Literal["attack", "cover"]
    value: Amount
    side: Literal["soldiers", "hostiles"] = "soldiers"
    worth = 0.4


class Spray(Switch, frozen=True, tag="spray"):
    """The attack gives a result for each die."""

    when: Condition | None = None
    worth = 0.45


class SuppressKills(Switch, frozen=True, tag="suppress-kills"):
    """Each Suppress that an attack inflicts on a Hostile is a Kill instead."""

    when: Condition | None = None
    worth = 0.5


class Ban(Switch, frozen=True, tag="ban"):
    """Soldiers cannot do this while the condition holds (CRD-16)."""

    what: Banned
    when: Condition | None = None
    worth = -0.4


Modifier = Add | Ignore | FixRoll | Spray | SuppressKills | Ban
IGNORED_STATS = {"cover": "no-cover", "suppress": "no-suppress"}  # A bonus to "cover" already has a meaning.


def reach_of(modifier: Modifier) -> str:
    return getattr(modifier, "where", None) or "this"


def sharing_of(modifier: Modifier) -> str:
    return getattr(modifier, "whom", None) or "holder"


def duration_of(modifier: Modifier) -> str:
    return getattr(modifier, "lasts", None) or "usual"


def bonus_of(source: str, modifier: Modifier, upgraded: bool = False) -> Bonus:
    if isinstance(modifier, Add):
        amount = bracketed(modifier.amount, upgraded)
        return Bonus(source, modifier.to, amount, modifier.when, modifier.side, per=modifier.per)
    if isinstance(modifier, Ignore):
        return Bonus(source, IGNORED_STATS.get(modifier.what, modifier.what), 1, modifier.when)
    if isinstance(modifier, Ban):
        return Bonus(source, f"ban-{modifier.what}", 1, modifier.when)
    if isinstance(modifier, FixRoll):
        return Bonus(source, f"fixed-{modifier.roll}", bracketed(modifier.value, upgraded), side=modifier.side)
    return Bonus(source, str(modifier.__struct_config__.tag), 1, modifier.when)
