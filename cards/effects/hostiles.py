"""The effects on Hostiles, and the attacks that cards make."""

from typing import Literal

from cards.notation import Amount, DiceAmount, Numbers, figure
from cards.terms import HOSTILE_ROLL, BaseEffect, Mode
from cards.wording.terms import counted


class Aimed(BaseEffect, frozen=True, kw_only=True):
    """An effect aimed at a Hostile card or a target. With no range it reaches any space (ATK-1)."""

    range: Numbers | None = None
    mode: Mode = "semi"
    traits: tuple[str, ...] = ()
    no_xp: bool = False
    hostiles_only: bool = False
    values: Numbers | None = None  # It can be aimed only at Hostiles with these values.
    needs = "user"

    def _aimed_sentence(self, start: str, *numbers: str) -> str:
        foe = "a Hostile card" + ("" if self.range is None else f" at range {self.range}")
        foe += "" if self.values is None else f" of value {self.values}"
        notes = [*numbers, *[self.mode.title()] * (self.mode != "semi"), *self.traits]
        if penetration := getattr(self, "penetration", 0):
            notes.append(f"Penetration {figure(penetration)}")
        notes += ["No XP"] * self.no_xp + ["Hostiles only"] * self.hostiles_only
        return f"{start} {foe}: {', '.join(notes)}." if notes else f"{start} {foe}."


class Strike(Aimed, frozen=True, tag="attack"):
    """The Soldier attacks with the card's own numbers."""

    hit: Amount
    dice: DiceAmount = 1
    penetration: Amount = 0

    def sentence(self) -> str:
        return self._aimed_sentence("Attack", f"Hit {figure(self.hit)}", counted(self.dice, "Roll"))


class InflictHits(Aimed, frozen=True, tag="hits"):
    """The foe takes Kill results, with no roll."""

    amount: Amount = 1
    worth = 0.85

    def sentence(self) -> str:
        return self._aimed_sentence(f"Inflict {counted(self.amount, 'Hit')} on")


class InflictSuppress(Aimed, frozen=True, tag="suppress"):
    """The foe takes Suppress results, with no roll."""

    amount: Amount = 1
    worth = 0.25

    def sentence(self) -> str:
        return self._aimed_sentence(f"Inflict {figure(self.amount)} Suppress on")


class Cancel(BaseEffect, frozen=True, tag="cancel"):
    """Cancel a Hostile's attack, or an Event that has just been drawn."""

    timings = (*HOSTILE_ROLL, "event")
    worth = 1.0
    template = "Cancel the attack."


class OnHostile(BaseEffect, frozen=True):
    """An effect on one Hostile: the one that `hostiles` picked, that the moment is about, or whose card has it."""

    needs = "hostile"


class HostileAttack(OnHostile, frozen=True, tag="hostile-attack"):
    """The Hostile attacks at once, if it can."""

    on_soldier: bool = False  # It attacks the Soldier whom the effects concern, and not its target.
    worth = -0.6

    def sentence(self) -> str:
        return f"The Hostile attacks {'the Soldier ' * self.on_soldier}at once."


class DiscardHostile(OnHostile, frozen=True, tag="discard-hostile"):
    """The Hostile leaves play, for no XP. A marked or named Hostile stays."""

    redraw: bool = False  # Another is drawn in its place.
    worth = 1.2

    def sentence(self) -> str:
        return f"Discard the Hostile, for no XP{', and draw another' * self.redraw}."


class Regain(OnHostile, frozen=True, tag="regain"):
    """The Hostile's killed reticles come back."""

    amount: Amount = 1
    worth = -0.4

    def sentence(self) -> str:
        return f"The Hostile regains {counted(self.amount, 'killed reticle')}."


class Hold(OnHostile, frozen=True, tag="hold"):
    """The Hostile does not move, or does not attack, this turn."""

    what: Literal["move", "attack", "both"] = "both"
    worth = 0.4

    def sentence(self) -> str:
        return f"The Hostile does not {'move or attack' if self.what == 'both' else self.what} this turn."


class Retarget(OnHostile, frozen=True, tag="retarget"):
    """The Hostile now targets the Soldier."""

    worth = 0.05
    template = "The Hostile now targets the Soldier."


class MoveHostile(OnHostile, frozen=True, tag="move-hostile"):
    """The Hostile moves one space, if it can. `usual` is its move in the Close Range step."""

    way: Literal["usual", "objective", "mission"] = "usual"
    worth = -0.1

    def sentence(self) -> str:
        if self.way == "usual":
            return "The Hostile closes range at once."
        return f"The Hostile moves 1 space toward the {self.way.title()}."


class Reroll(BaseEffect, frozen=True, tag="reroll"):
    """Dice of the attack that has just been rolled are rolled again (CRD-17)."""

    roll: Literal["attack", "cover", "both"] = "both"
    timings = ("rolled", "after-roll")
    worth = 0.45

    def sentence(self) -> str:
        dice = {"attack": "the Attack dice", "cover": "the Cover die", "both": "all the dice"}
        return f"Roll {dice[self.roll]} again."


HostileEffect = (
    Strike | InflictHits | InflictSuppress | Cancel | HostileAttack | DiscardHostile | Regain | Hold | Retarget
    | MoveHostile | Reroll
)  # fmt: skip
