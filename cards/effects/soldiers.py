"""The effects on Soldiers: their Actions, Health, gear, XP and cards, and the attacks that they suffer."""

from typing import ClassVar, Literal

from cards.notation import Amount, Count, Positive, figure
from cards.terms import HOSTILE_ROLL, Band, BaseEffect, Environ, Needs, SoldierKind
from cards.wording.terms import band_result, counted, environ_words, soldier_kinds, titled

Granted = Literal["move", "attack", "reload", "redraw", "engage"]
GRANTS = {"move": "Move", "attack": "Attack", "reload": "Reload", "redraw": "Discard and Draw", "engage": "Engage"}


class Grant(BaseEffect, frozen=True, tag="grant"):
    """The Soldier gets a Move, Attack, Reload or Discard and Draw for no Action, this turn or at once."""

    action: Granted
    amount: Amount = 1
    now: bool = False
    needs = "soldier"
    worth = 0.5

    def sentence(self) -> str:
        now = " at once," if self.now else ""
        return f"Perform {counted(self.amount, GRANTS[self.action])}{now} without spending an Action."


class Redirect(BaseEffect, frozen=True, tag="redirect"):
    """Turn a Hostile's attack on another Soldier that it can reach; with `here`, one in its target's Location."""

    here: bool = False
    timings = HOSTILE_ROLL
    needs = "user"
    worth = 0.2

    def sentence(self) -> str:
        return f"Redirect the attack to another Soldier{' in that Location' if self.here else ''}."


class Spare(BaseEffect, frozen=True, tag="spare"):
    """The Soldier takes no harm from a Hostile's attack, which still strikes any others."""

    timings = ("after-roll", "wounds")
    worth = 0.9
    template = "Suffer no effects from the attack."


class Transfer(BaseEffect, frozen=True, tag="transfer"):
    """Another Soldier in the Location takes the Wounds instead."""

    kinds: tuple[SoldierKind, ...] = ()
    timings = ("wounds",)
    worth = 0.25

    def sentence(self) -> str:
        return f"Another {soldier_kinds(self.kinds)} in that Location takes the Wounds instead."


class CountedEffect(BaseEffect, frozen=True):
    """An effect on a Soldier that has an amount."""

    amount: Amount = 1
    needs: ClassVar[Needs] = "soldier"


class Prevent(CountedEffect, frozen=True, tag="prevent"):
    """Take that many fewer Wounds from the attack."""

    timings = ("after-roll", "wounds")
    needs = "nothing"
    worth = 0.7

    def sentence(self) -> str:
        return "Prevent all the Wounds." if self.amount == 99 else f"Prevent {counted(self.amount, 'Wound')}."


class Heal(CountedEffect, frozen=True, tag="heal"):
    """Restore Health. At the timing `wounds`, take that many fewer Wounds."""

    worth = 0.7
    template = "Heal {amount}."


class RemoveSuppress(CountedEffect, frozen=True, tag="remove-suppress"):
    """Remove the Soldier's Suppress counters."""

    worth = 0.3
    template = "Remove {amount} Suppress."


class TakeSuppress(CountedEffect, frozen=True, tag="take-suppress"):
    """The Soldier takes Suppress counters."""

    worth = -0.45  # It takes an Action to recover.
    template = "Suffer {amount} Suppress."


class Wound(CountedEffect, frozen=True, tag="wound"):
    """The card's user takes Wounds. Inside `soldiers`, each picked Soldier takes them."""

    worth = -1.0

    def sentence(self) -> str:
        return f"Suffer {counted(self.amount, 'Wound')}."


class Down(BaseEffect, frozen=True, tag="down"):
    """The Soldier is Downed."""

    needs = "soldier"
    worth = -5.0
    template = "The Soldier is Downed."


class GainAmmo(CountedEffect, frozen=True, tag="gain-ammo"):
    """The Soldier's weapon that has the least ammo gains some, if it has no more than `at_most`."""

    at_most: Count | None = None
    fuel: bool = False  # It is fuel, for a weapon that burns it (CST-2).
    worth = 0.15

    def sentence(self) -> str:
        low = "" if self.at_most is None else f" for a weapon that has at most {self.at_most}"
        return f"Gain {figure(self.amount)} {'fuel' if self.fuel else 'ammo'}{low}."


class ReloadWeapon(BaseEffect, frozen=True, tag="reload"):
    """Reload one of the Soldier's weapons, or all, at once."""

    all: bool = False
    needs = "soldier"
    worth = 0.3

    def sentence(self) -> str:
        return "Reload all weapons." if self.all else "Reload a weapon."


class GainXp(CountedEffect, frozen=True, tag="gain-xp"):
    """The Soldier gains XP."""

    worth = 0.25
    template = "Gain {amount} XP."


class LoseXp(CountedEffect, frozen=True, tag="lose-xp"):
    """The Soldier loses XP, as far as they have it."""

    worth = -0.25
    template = "Lose {amount} XP."


class GainCounter(CountedEffect, frozen=True, kw_only=True, tag="counter"):
    """The Soldier gains counters such as "Hardy (Cold)". A `fixed` one is lost on moving or engaging."""

    name: str
    fixed: bool = False
    worth = 0.3

    def sentence(self) -> str:
        lost = ", lost on moving or engaging" if self.fixed else ""
        return f"Gain {figure(self.amount)} {self.name}{lost}."


class Draw(CountedEffect, frozen=True, tag="draw"):
    """The Soldier draws Action cards."""

    worth = 0.3

    def sentence(self) -> str:
        return f"Draw {counted(self.amount, 'card')}."


class DiscardCards(CountedEffect, frozen=True, tag="discard"):
    """The Soldier discards cards; with `team`, any Player Soldiers do."""

    team: bool = False
    needs = "nothing"
    worth = -0.25

    def sentence(self) -> str:
        return f"{'Any Player Soldiers discard' if self.team else 'Discard'} {counted(self.amount, 'card')}."


class Exchange(BaseEffect, frozen=True, tag="exchange"):
    """Player Soldiers swap cards, one for one, as often as they like."""

    worth = 0.05
    template = "Player Soldiers may swap cards, one for one."


class FetchLocation(CountedEffect, frozen=True, tag="fetch-location"):
    """Draw a Location, or `search` for one, from whichever deck holds them."""

    search: bool = False
    card: str = ""  # Take the Location with this id.
    trait: str = ""  # Only a Location with this trait will do.
    worth = 0.0  # The bot prices it by the need for a Location.

    def sentence(self) -> str:
        if self.card:
            return f"Search for {titled(self.card)}."
        only = f" that is {self.trait}" if self.trait else ""
        return f"{'Search for' if self.search else 'Draw'} {counted(self.amount, 'Location')}{only}."


class Find(BaseEffect, frozen=True, tag="find"):
    """Soldiers in the Location get free gear: this card, or gear with this trait up to these points (KEY-5)."""

    points: Amount = 0
    trait: str = ""
    card: str = ""
    own: bool = False  # Only the Soldiers whom the effects concern may take it.
    worth = 0.4

    def sentence(self) -> str:
        found = titled(self.card) or f"{figure(self.points)} Resources of {self.trait or 'gear'}"
        return f"Find{' for yourself' * self.own}: {found}."


class RollEnviron(BaseEffect, frozen=True, tag="environ"):
    """The Soldier rolls for an Environ now."""

    kind: str
    roll: Positive
    needs = "soldier"
    worth = -0.2

    def sentence(self) -> str:
        return f"Roll for {environ_words(Environ(self.kind, self.roll))}."


class Hazard(BaseEffect, frozen=True, tag="hazard"):
    """A random one of the Soldiers suffers an attack from the card's own table."""

    bands: tuple[Band, ...]
    penetration: Count = 0
    needs = "soldier"
    worth = -0.7

    def sentence(self) -> str:
        results = [f"{band.roll}+: {band_result(band)}" for band in self.bands]
        results += [f"Penetration {self.penetration}"] if self.penetration else []
        return f"Suffer an attack ({'; '.join(results)})."


class Survive(CountedEffect, frozen=True, tag="survive"):
    """A Soldier who is about to be Downed stays in play, with this much Health (WND-4)."""

    timings = ("falling",)
    worth = 2.5
    template = "Stay in play with {amount} Health."


class GainSkill(BaseEffect, frozen=True, tag="skill"):
    """The Soldier gains the skill with this id, for the rest of the mission."""

    card: str
    needs = "soldier"
    worth = 0.8

    def sentence(self) -> str:
        return f"Gain the skill {titled(self.card)}."


class LoseAction(CountedEffect, frozen=True, tag="lose-action"):
    """The Soldier spends Actions on nothing else, as far as they have them."""

    worth = -0.45

    def sentence(self) -> str:
        return f"Spend {counted(self.amount, 'Action')}."


class LoseGear(CountedEffect, frozen=True, tag="lose-gear"):
    """The Soldier discards gear of their choice that weighs at least this much, as far as they have it."""

    worth = -0.3
    template = "Discard gear that weighs {amount} or more."


SoldierEffect = (
    Grant | Redirect | Spare | Transfer | Prevent | Heal | RemoveSuppress | TakeSuppress | Wound | Down | GainAmmo
    | ReloadWeapon | GainXp | LoseXp | GainCounter | Draw | DiscardCards | Exchange | FetchLocation | Find
    | RollEnviron | Hazard | Survive | GainSkill | LoseAction | LoseGear
)  # fmt: skip
