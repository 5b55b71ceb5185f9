"""The closed vocabulary from which the text of every card is made (CRD-5)."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta

from cards.modifiers import Add as Add
from cards.modifiers import FixRoll as FixRoll
from cards.modifiers import Ignore as Ignore
from cards.modifiers import Modifier as Modifier
from cards.modifiers import Spray as Spray
from cards.modifiers import bonus_of as bonus_of
from cards.notation import Amount, Count, DiceAmount, Numbers, Positive, Signed
from cards.terms import FREE, HOSTILE_ROLL, Band, Environ, SoldierKind, Timing, Verb
from cards.terms import Bonus as Bonus
from cards.terms import Condition as Condition
from cards.terms import Cost as Cost
from cards.terms import Mode as Mode
from cards.terms import Printed as Printed
from cards.terms import Stat as Stat

Granted = Literal["move", "attack", "reload", "redraw"]
Effects = tuple["Effect", ...]
Times = Annotated[int, Meta(ge=1, le=10)]


class Holder(Verb, frozen=True, kw_only=True):
    """An effect that says for whom, or when, others are resolved."""

    effects: tuple["Effect", ...]

    def parts(self) -> dict[str, Effects]:
        return {"effects": self.effects}


class Grant(Verb, frozen=True, tag="grant"):
    """A Move, Attack, Reload or Discard and Draw for no Action: during this turn, or `now` and before what follows."""

    action: Granted
    amount: Amount = 1
    now: bool = False


class LowerEntrance(Verb, frozen=True, tag="lower-entrance"):
    """Lower a Location's Entrance cost for the rest of the game: a chosen one, with this trait, or the Soldier's."""

    amount: Amount
    where: Literal["chosen", "near", "here"] = "chosen"
    location: str = ""


class Aimed(Verb, frozen=True, kw_only=True):
    """An effect aimed at a Hostile card or a target. With no range it reaches any space (ATK-1)."""

    range: Numbers | None = None
    mode: Mode = "semi"
    traits: tuple[str, ...] = ()
    no_xp: bool = False
    hostiles_only: bool = False
    values: Numbers | None = None  # Of the Hostiles that it can be aimed at.
    needs = "user"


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
    """Cancel a Hostile's attack, or an Event that has just been drawn."""

    timings = (*HOSTILE_ROLL, "event")


class Redirect(Verb, frozen=True, tag="redirect"):
    """Turn a Hostile's attack on another Soldier that it can reach; with `here`, one in its target's Location."""

    here: bool = False
    timings = HOSTILE_ROLL
    needs = "user"


class Transfer(Verb, frozen=True, tag="transfer"):
    """Another Soldier in the Location takes the Wounds instead."""

    kinds: tuple[SoldierKind, ...] = ()
    timings = ("wounds",)


class Shield(Verb, frozen=True, tag="shield"):
    """No Hostile fires into the Soldier's Location from outside it this turn."""


class CountedEffect(Verb, frozen=True):
    """An effect on a Soldier that is only a number."""

    amount: Amount = 1


class Prevent(CountedEffect, frozen=True, tag="prevent"):
    """Take that many fewer Wounds from the attack."""

    timings = ("after-roll", "wounds")


class Heal(CountedEffect, frozen=True, tag="heal"):
    """Restore Health; on taking Wounds, take that many fewer."""


class RemoveSuppress(CountedEffect, frozen=True, tag="remove-suppress"):
    """Remove the Soldier's Suppress counters."""


class TakeSuppress(CountedEffect, frozen=True, tag="take-suppress"):
    """The Soldier takes Suppress counters."""


class Wound(CountedEffect, frozen=True, tag="wound"):
    """The card's user takes Wounds; within `soldiers`, each of those does."""


class Down(Verb, frozen=True, tag="down"):
    """The Soldier is Downed."""


class GainAmmo(CountedEffect, frozen=True, tag="gain-ammo"):
    """Ammo for the Soldier's weapon that has least, if that has no more than `at_most`."""

    at_most: Count | None = None


class ReloadWeapon(Verb, frozen=True, tag="reload"):
    """Reload one of the Soldier's weapons, or all, at once."""

    all: bool = False


class GainXp(CountedEffect, frozen=True, tag="gain-xp"):
    """The Soldier gains XP."""


class LoseXp(CountedEffect, frozen=True, tag="lose-xp"):
    """The Soldier loses XP, as far as they have it."""


class GainCounter(CountedEffect, frozen=True, kw_only=True, tag="counter"):
    """Counters such as "Hardy (Cold)". One that is `fixed` is lost on moving or engaging."""

    name: str
    fixed: bool = False


class Draw(CountedEffect, frozen=True, tag="draw"):
    """The Soldier draws Action cards."""


class DiscardCards(CountedEffect, frozen=True, tag="discard"):
    """The Soldier discards cards; with `team`, any Player Soldiers do."""

    team: bool = False


class Exchange(Verb, frozen=True, tag="exchange"):
    """Player Soldiers swap cards, one for one, as often as they like."""


class FetchLocation(CountedEffect, frozen=True, tag="fetch-location"):
    """Draw a Location, or `search` for one, from whichever deck holds them."""

    search: bool = False


class Find(Verb, frozen=True, tag="find"):
    """Free gear for Soldiers in the Location: this card, or some with this trait up to these points (KEY-5)."""

    points: Count = 0
    trait: str = ""
    card: str = ""


class StopReinforcements(Verb, frozen=True, tag="stop-reinforcements"):
    """No reinforcements are drawn this turn; or never again for this or the next Location."""

    where: Literal["this", "next"] | None = None


class MoveTimer(Verb, frozen=True, tag="timer"):
    """Forward costs turns and backward gains them (LOC-9)."""

    direction: Literal["forward", "backward"]
    amount: Amount = 1


class Alter(Verb, frozen=True, tag="alter"):
    """The Location gains traits, printed route rules or an Environ, for good."""

    traits: tuple[str, ...] = ()
    rules: tuple[Literal["obstructed", "elevated", "isolated", "collateral-damage"], ...] = ()
    environ: tuple[Environ, ...] = ()


class RollEnviron(Verb, frozen=True, tag="environ"):
    """The Soldier rolls for an Environ now."""

    kind: str
    roll: Positive


class DrawEvent(Verb, frozen=True, tag="event"):
    """Draw an Event for the Location."""

    amount: Times = 1


class DrawHostiles(Verb, frozen=True, tag="draw-hostiles"):
    """Draw this many Hostile cards for the Location."""

    amount: Times = 1


class Hazard(Verb, frozen=True, tag="hazard"):
    """One attack from the card's own table, on one of the Soldiers at random."""

    bands: tuple[Band, ...]
    penetration: Count = 0


class OnHostile(Verb, frozen=True):
    """An effect on the Hostile that is chosen by `hostiles`, that the moment is about, or that prints it."""

    needs = "hostile"


class HostileAttack(OnHostile, frozen=True, tag="hostile-attack"):
    """It attacks at once, if it can."""


class DiscardHostile(OnHostile, frozen=True, tag="discard-hostile"):
    """It leaves play, for no XP. A marked or named Hostile stays."""


class Regain(OnHostile, frozen=True, tag="regain"):
    """Its killed reticles come back."""

    amount: Amount = 1


class Hold(OnHostile, frozen=True, tag="hold"):
    """It does not move, or attack, this turn."""

    what: Literal["move", "attack", "both"] = "both"


class Retarget(OnHostile, frozen=True, tag="retarget"):
    """It now targets the Soldier."""


class Remind(Verb, frozen=True, tag="remind"):
    """Words for the player to apply."""

    words: str


class RollRow(Printed, frozen=True):
    """What happens from this roll up to the next row's."""

    roll: Positive
    effects: tuple["Effect", ...] = ()


class RollTable(Verb, frozen=True, tag="roll"):
    """Roll a d10 on a table of effects. With `plus`, the Soldier's bonus goes to the roll and not to its result."""

    table: tuple[RollRow, ...]
    plus: Literal["healing"] | None = None

    def row(self, die: int) -> RollRow:
        """Below the first row nothing happens."""
        return max((row for row in self.table if row.roll <= die), key=lambda row: row.roll, default=RollRow(1))

    def parts(self) -> dict[str, Effects]:
        return {f"table[{number}].effects": row.effects for number, row in enumerate(self.table, 1)}


class PayOr(Verb, frozen=True, tag="pay-or"):
    """Pay XP, or suffer the effects."""

    xp: Positive
    effects: tuple["Effect", ...]

    def parts(self) -> dict[str, Effects]:
        return {"effects": self.effects}


class EffectOption(Printed, frozen=True):
    effects: tuple["Effect", ...] = ()
    pay: Cost = FREE


class ChooseOne(Verb, frozen=True, tag="choose"):
    """One of the options that can be paid for; with `may`, or none."""

    options: Annotated[tuple[EffectOption, ...], Meta(min_length=1)]
    may: bool = False

    def parts(self) -> dict[str, Effects]:
        return {f"options[{number}].effects": option.effects for number, option in enumerate(self.options, 1)}


class ForSoldiers(Holder, frozen=True, tag="soldiers"):
    """The effects befall each of these Soldiers, all of them as one, or one who is chosen or drawn, so many times."""

    pick: Literal["each", "together", "one", "random"] = "each"
    where: Literal["any", "here", "front-most", "rear-most"] = "any"
    kinds: tuple[SoldierKind, ...] = ()
    other: bool = False  # Not the card's user.
    times: Times = 1


class ForHostiles(Holder, frozen=True, tag="hostiles"):
    """The effects befall these Hostiles. `this` is the one that the moment is about, or that prints the card."""

    pick: Literal["each", "one", "random", "this"] = "each"
    where: Literal["any", "here", "targeting", "in-range"] = "any"  # In range: it could attack now.
    when: Condition | None = None


class If(Holder, frozen=True, tag="if"):
    """The effects, if the condition holds."""

    when: Condition


class Later(Holder, frozen=True, tag="later"):
    """The effects wait for the next such moment."""

    at: Timing = "turn"


class Check(Holder, frozen=True, tag="test"):
    """The best of the Soldiers rolls a d10 against their printed number. The effects are its reward."""

    skill: Literal["pick", "shadow", "hack"]
    modifier: Signed = 0
    failure: tuple["Effect", ...] = ()

    def parts(self) -> dict[str, Effects]:
        return {"effects": self.effects, "failure": self.failure}


Effect = (
    Modifier | Grant | LowerEntrance | Strike | InflictHits | InflictSuppress | Cancel | Redirect | Transfer | Shield
    | Prevent | Heal | RemoveSuppress | TakeSuppress | Wound | Down | GainAmmo | ReloadWeapon | GainXp | LoseXp
    | GainCounter | Draw | DiscardCards | Exchange | FetchLocation | Find | StopReinforcements | MoveTimer | Alter
    | RollEnviron | DrawEvent | DrawHostiles | Hazard | HostileAttack | DiscardHostile | Regain | Hold | Retarget
    | Remind | RollTable | PayOr | ChooseOne | ForSoldiers | ForHostiles | If | Later | Check
)  # fmt: skip


class Trigger(Printed, frozen=True):
    """Effects that a moment sets off while the card is in play (CRD-11)."""

    at: Timing
    effects: tuple[Effect, ...]
    when: Condition | None = None
    anywhere: bool = False  # Otherwise it must concern the card's own Soldier, Hostile or space.
    once: Literal["mission", "soldier", "turn"] | None = None


def walk(effects: Iterable[Effect], skipping: tuple[type, ...] = ()) -> Iterator[Effect]:
    """The effects, and all that they hold, but for what the skipped kinds hold."""
    for effect in effects:
        yield effect
        if not isinstance(effect, skipping):
            for part in effect.parts().values():
                yield from walk(part, skipping)


def has_brackets(effect: Effect) -> bool:
    """Whether an upgrade changes the effect (CRD-2)."""
    return any(
        isinstance(getattr(effect, field, 0), tuple) for field in ("amount", "value", "hit", "dice", "penetration")
    )
