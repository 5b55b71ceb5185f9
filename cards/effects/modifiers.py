"""The effects that change a roll or a number, and so can stay in force."""

from typing import Literal

from cards.notation import Amount, SignedAmount, bracketed
from cards.terms import BaseEffect, Bonus, Condition, Side, Stat


class Add(BaseEffect, frozen=True, tag="add"):
    """Add to a roll or a number. On a card of the route, `where` says which spaces."""

    to: Stat
    amount: SignedAmount
    when: Condition | None = None
    side: Side = "soldiers"
    where: Literal["this", "next", "every", "locations", "objective"] = "this"
    whom: Literal["holder", "here", "team"] = "holder"  # Under `always`, on a Soldier's card.
    lasts: Literal["usual", "turn", "mission"] = "usual"
    per: Literal["hostile", "killed"] | None = None  # Each Hostile card in the Location, or killed reticle of this one.


class Ignore(BaseEffect, frozen=True, tag="ignore"):
    """Ignore screening, Hostiles' Entrance penalties, a Reload result, or the discard for Bolt Action."""

    what: Literal["screening", "penalties", "reload", "bolt-action"]
    when: Condition | None = None
    worth = 0.15


class FixRoll(BaseEffect, frozen=True, tag="fix-roll"):
    """The first d10, or the cover die, shows this value."""

    roll: Literal["attack", "cover"]
    value: Amount
    side: Literal["soldiers", "hostiles"] = "soldiers"
    worth = 0.4


class Spray(BaseEffect, frozen=True, tag="spray"):
    """The attack gives a result for each die."""

    when: Condition | None = None
    worth = 0.45


Modifier = Add | Ignore | FixRoll | Spray


def bonus_of(source: str, modifier: Modifier, upgraded: bool = False) -> Bonus:
    if isinstance(modifier, Add):
        amount = bracketed(modifier.amount, upgraded)
        return Bonus(source, modifier.to, amount, modifier.when, modifier.side, per=modifier.per)
    if isinstance(modifier, Ignore):
        return Bonus(source, modifier.what, 1, modifier.when)
    if isinstance(modifier, Spray):
        return Bonus(source, "spray", 1, modifier.when)
    return Bonus(source, f"fixed-{modifier.roll}", bracketed(modifier.value, upgraded), side=modifier.side)
