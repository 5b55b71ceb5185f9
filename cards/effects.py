"""The closed vocabulary from which the text of every card is made (CRD-5)."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from cards.notation import Amount, Count, DiceAmount, Numbers, Positive, SignedAmount, bracketed

Mode = Literal["semi", "bolt", "burst", "auto", "explosion", "spray"]
Stat = Literal[
    "attack",
    "cover-roll",
    "cover",
    "movement",
    "actions",
    "hand-size",
    "healing",
    "entrance",
    "hostile-value",
]
Side = Literal["soldiers", "hostiles", "both"]
Granted = Literal["move", "attack", "reload", "redraw"]

ATTACK_STATS = frozenset(("attack", "cover-roll", "screening", "fixed-attack", "fixed-cover"))


class Printed(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Anything printed on a card."""


class Condition(Printed, frozen=True):
    """Every part that is given must hold."""

    range: Numbers | None = None
    modes: tuple[Mode, ...] = ()
    weapon: str = ""  # A trait of the attack.
    location: str = ""  # A trait of the Location that is attacked, entered or stood in.
    target: str = ""  # A trait of the Hostile.


class Cost(Printed, frozen=True):
    actions: Count = 0
    xp: Count = 0
    counters: Count = 0


class Verb(Printed, frozen=True, tag_field="do"):
    """One effect."""


class Add(Verb, frozen=True, tag="add"):
    """Add to a roll or a number. On a card of the route, `where` says which spaces."""

    to: Stat
    amount: SignedAmount
    when: Condition | None = None
    side: Side = "soldiers"
    where: Literal["this", "next", "every"] = "this"


class Ignore(Verb, frozen=True, tag="ignore"):
    """Ignore screening, or Hostiles' Entrance penalties."""

    what: Literal["screening", "penalties"]
    when: Condition | None = None


class FixRoll(Verb, frozen=True, tag="fix-roll"):
    """The first d10, or the cover die, shows this value."""

    roll: Literal["attack", "cover"]
    value: Amount
    side: Literal["soldiers", "hostiles"] = "soldiers"


class Grant(Verb, frozen=True, tag="grant"):
    """A Move, Attack, Reload or Discard and Draw this turn, for no Action."""

    action: Granted
    amount: Amount = 1


class LowerEntrance(Verb, frozen=True, tag="lower-entrance"):
    """Lower a chosen Location's Entrance cost for the rest of the game."""

    amount: Amount


class Aimed(Verb, frozen=True, kw_only=True):
    """An effect aimed at a Hostile card or a target. With no range it reaches any space (ATK-1)."""

    range: Numbers | None = None
    mode: Mode = "semi"
    traits: tuple[str, ...] = ()
    no_xp: bool = False
    hostiles_only: bool = False


class Strike(Aimed, frozen=True, tag="attack"):
    """An attack with the card's own profile."""

    hit: Amount
    dice: DiceAmount = 1
    penetration: Amount = 0


class InflictHits(Aimed, frozen=True, tag="hits"):
    """Kill results, with no roll."""

    amount: Amount = 1


class InflictSuppress(Aimed, frozen=True, tag="suppress"):
    """Suppress results, with no roll."""

    amount: Amount = 1


class Cancel(Verb, frozen=True, tag="cancel"):
    """Cancel a Hostile's attack."""


class Redirect(Verb, frozen=True, tag="redirect"):
    """Turn a Hostile's attack on another Soldier that it can reach."""


class Shield(Verb, frozen=True, tag="shield"):
    """No Hostile fires into the Soldier's Location from outside it this turn."""


class Heal(Verb, frozen=True, tag="heal"):
    """Restore Health; on taking Wounds, take that many fewer."""

    amount: Amount = 1


class RemoveSuppress(Verb, frozen=True, tag="remove-suppress"):
    """Remove the Soldier's Suppress counters."""

    amount: Amount = 1


class TakeSuppress(Verb, frozen=True, tag="take-suppress"):
    """The Soldier takes Suppress counters."""

    amount: Amount = 1


class Wound(Verb, frozen=True, tag="wound"):
    """The card's user takes Wounds."""

    amount: Amount = 1


class GainAmmo(Verb, frozen=True, tag="gain-ammo"):
    """Ammo for the Soldier's weapon that has least."""

    amount: Amount = 1


class GainXp(Verb, frozen=True, tag="gain-xp"):
    """The Soldier gains XP."""

    amount: Amount = 1


class Draw(Verb, frozen=True, tag="draw"):
    """The Soldier draws Action cards."""

    amount: Amount = 1


class FetchLocation(Verb, frozen=True, tag="fetch-location"):
    """Draw a Location, from whichever deck holds them."""

    amount: Amount = 1


class StopReinforcements(Verb, frozen=True, tag="stop-reinforcements"):
    """No reinforcements are drawn this turn."""


class MoveTimer(Verb, frozen=True, tag="timer"):
    """Forward costs turns and backward gains them (LOC-9)."""

    direction: Literal["forward", "backward"]
    amount: Amount = 1


class Row(Printed, frozen=True):
    """What happens from this roll up to the next row's."""

    roll: Positive
    effects: tuple["Effect", ...] = ()


class RollTable(Verb, frozen=True, tag="roll"):
    """Roll a d10 on a table of effects."""

    table: tuple[Row, ...]

    def row(self, die: int) -> Row:
        """Below the first row nothing happens."""
        return max((row for row in self.table if row.roll <= die), key=lambda row: row.roll, default=Row(1))


class PayOr(Verb, frozen=True, tag="pay-or"):
    """Pay XP, or suffer the effects."""

    xp: Positive
    effects: tuple["Effect", ...]


Modifier = Add | Ignore | FixRoll
Effect = (
    Modifier
    | Grant
    | LowerEntrance
    | Strike
    | InflictHits
    | InflictSuppress
    | Cancel
    | Redirect
    | Shield
    | Heal
    | RemoveSuppress
    | TakeSuppress
    | Wound
    | GainAmmo
    | GainXp
    | Draw
    | FetchLocation
    | StopReinforcements
    | MoveTimer
    | RollTable
    | PayOr
)


class Bonus(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A modifier with its bracket settled, which names its source."""

    source: str
    stat: str  # A Stat, "screening", "penalties", "fixed-attack", "fixed-cover" or "absorb".
    amount: int
    when: Condition | None = None
    side: Side = "soldiers"
    soldier: str = ""  # When it serves only one of the Soldiers under an attack.
    weapon: str = ""  # When it serves only the attacks of the weapon with this id.

    @property
    def is_for_attack(self) -> bool:
        """Whether it changes a Soldier's own attack."""
        if self.stat == "cover":
            return self.side == "hostiles"
        return self.stat in ATTACK_STATS and self.side != "hostiles"


def bonus_of(source: str, modifier: Modifier, upgraded: bool = False) -> Bonus:
    if isinstance(modifier, Add):
        return Bonus(source, modifier.to, bracketed(modifier.amount, upgraded), modifier.when, modifier.side)
    if isinstance(modifier, Ignore):
        return Bonus(source, modifier.what, 1, modifier.when)
    return Bonus(source, f"fixed-{modifier.roll}", bracketed(modifier.value, upgraded), side=modifier.side)


def walk(effects: Iterable[Effect]) -> Iterator[Effect]:
    """The effects, and all that their tables and threats hold."""
    for effect in effects:
        yield effect
        if isinstance(effect, RollTable):
            for row in effect.table:
                yield from walk(row.effects)
        elif isinstance(effect, PayOr):
            yield from walk(effect.effects)


def has_brackets(effect: Effect) -> bool:
    """Whether an upgrade changes the effect (CRD-2)."""
    return any(
        isinstance(getattr(effect, field, 0), tuple) for field in ("amount", "value", "hit", "dice", "penetration")
    )
