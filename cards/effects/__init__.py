"""The effects from which the text of every card is made (CRD-5). This file has those that contain other effects."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta

from cards.effects.hostiles import *  # noqa: F403
from cards.effects.hostiles import HostileEffect
from cards.effects.modifiers import *  # noqa: F403
from cards.effects.modifiers import Modifier as Modifier
from cards.effects.route import *  # noqa: F403
from cards.effects.route import RouteEffect, StopReinforcements
from cards.effects.soldiers import *  # noqa: F403
from cards.effects.soldiers import SoldierEffect
from cards.notation import Numbers, Positive, Signed, Times
from cards.terms import FREE, BaseEffect, Printed, SoldierKind, Timing
from cards.terms import Bonus as Bonus
from cards.terms import Condition as Condition
from cards.terms import Cost as Cost
from cards.terms import Mode as Mode
from cards.terms import Stat as Stat

Effects = tuple["Effect", ...]


class CompoundEffect(BaseEffect, frozen=True, kw_only=True):
    """An effect that contains other effects, and decides whether, when or to whom they happen."""

    effects: tuple["Effect", ...]

    def parts(self) -> dict[str, Effects]:
        return {"effects": self.effects}


class RollRow(Printed, frozen=True):
    """A row of a table, which applies from this roll up to the next row's."""

    roll: Signed  # Only a table with a `minus` has rows below 1.
    effects: tuple["Effect", ...] = ()


class RollTable(BaseEffect, frozen=True, tag="roll"):
    """Roll a d10 on a table of effects. With `plus`, the Soldier's bonus goes to the roll and not to its result."""

    table: tuple[RollRow, ...]
    plus: Literal["healing"] | None = None
    die: Literal[6, 10] | None = None  # It is a d10 unless this says otherwise.
    minus: tuple[Literal["movement", "cover", "health"], ...] = ()  # These numbers of the Soldier are subtracted.

    def row(self, die: int) -> RollRow:
        """Below the first row nothing happens."""
        return max((row for row in self.table if row.roll <= die), key=lambda row: row.roll, default=RollRow(1))

    def parts(self) -> dict[str, Effects]:
        return {f"table[{number}].effects": row.effects for number, row in enumerate(self.table, 1)}


class PayOr(BaseEffect, frozen=True, tag="pay-or"):
    """Pay XP, or suffer the effects."""

    xp: Positive
    effects: tuple["Effect", ...]

    def parts(self) -> dict[str, Effects]:
        return {"effects": self.effects}


class EffectOption(Printed, frozen=True):
    effects: tuple["Effect", ...] = ()
    pay: Cost = FREE


class ChooseOne(BaseEffect, frozen=True, tag="choose"):
    """The player chooses an option that can be paid for. With `may`, the player can choose none."""

    options: Annotated[tuple[EffectOption, ...], Meta(min_length=1)]
    may: bool = False
    anyone: bool = False  # Any Soldier may pay, and not only the one whom the effects concern.

    def parts(self) -> dict[str, Effects]:
        return {f"options[{number}].effects": option.effects for number, option in enumerate(self.options, 1)}


class ForSoldiers(CompoundEffect, frozen=True, tag="soldiers"):
    """The effects happen to each of these Soldiers, to all together, or to a chosen or random one."""

    pick: Literal["each", "together", "one", "random"] = "each"
    where: Literal["any", "here", "front-most", "rear-most"] = "any"
    kinds: tuple[SoldierKind, ...] = ()
    other: bool = False  # The card's user is left out.
    times: Times = 1


class ForHostiles(CompoundEffect, frozen=True, tag="hostiles"):
    """The effects happen to these Hostiles. `this` is the one that the moment is about, or whose card it is."""

    pick: Literal["each", "one", "random", "this"] = "each"
    where: Literal["any", "here", "targeting", "in-range"] = "any"  # One in range could attack now.
    when: Condition | None = None
    reticles: bool = False  # The effects happen once for each reticle that is not killed.


class ForLocations(CompoundEffect, frozen=True, tag="locations"):
    """The effects happen in each of these spaces, or in a chosen one. In an empty space they wait for its card.

    A modifier among them lies on the space.
    """

    pick: Literal["each", "one"] = "each"
    where: Literal[
        "every", "locations", "objective", "next", "near", "behind", "unplaced", "placed", "front-most", "rear-most",
        "here", "previous", "next-unplaced",
    ] = "every"  # fmt: skip
    space: Numbers | None = None
    when: Condition | None = None

    @property
    def waits(self) -> bool:
        """Whether it needs the space's card. A modifier can be laid on an empty space."""
        is_tested = self.when is not None
        return is_tested or not all(isinstance(each, Modifier | StopReinforcements) for each in self.effects)


class If(CompoundEffect, frozen=True, tag="if"):
    """The effects happen if the condition holds."""

    when: Condition


class Later(CompoundEffect, frozen=True, tag="later"):
    """The effects happen the next time that this moment comes."""

    at: Timing = "turn"


class Check(CompoundEffect, frozen=True, tag="test"):
    """The best of the Soldiers rolls a d10 against their printed number. The effects happen if it succeeds."""

    skill: Literal["pick", "shadow", "hack"]
    modifier: Signed = 0
    failure: tuple["Effect", ...] = ()

    def parts(self) -> dict[str, Effects]:
        return {"effects": self.effects, "failure": self.failure}


Effect = (
    Modifier | SoldierEffect | HostileEffect | RouteEffect
    | RollTable | PayOr | ChooseOne | ForSoldiers | ForHostiles | ForLocations | If | Later | Check
)  # fmt: skip


class Trigger(Printed, frozen=True):
    """Effects that a moment sets off while the card is in play (CRD-11)."""

    at: Timing
    effects: tuple[Effect, ...]
    when: Condition | None = None
    anywhere: bool = False  # Otherwise it must concern the card's own Soldier, Hostile or space.
    once: Literal["mission", "soldier", "turn"] | None = None


def walk(effects: Iterable[Effect], skipping: tuple[type, ...] = ()) -> Iterator[Effect]:
    """Yields the effects and all that they contain. It does not look inside the kinds in `skipping`."""
    for effect in effects:
        yield effect
        if not isinstance(effect, skipping):
            for part in effect.parts().values():
                yield from walk(part, skipping)


def has_brackets(effect: Effect) -> bool:
    """Whether an upgrade changes the effect (CRD-2)."""
    return any(
        isinstance(getattr(effect, field, 0), tuple)
        for field in ("amount", "value", "hit", "dice", "penetration", "points")
    )
