"""The effects on Locations and on the mission as a whole."""

from typing import Literal

from cards.notation import Amount, Times, figure
from cards.terms import BaseEffect, Environ
from cards.wording.terms import SPACES, counted, environ_words


class LowerEntrance(BaseEffect, frozen=True, tag="lower-entrance"):
    """A Location's Entrance cost drops for the rest of the game. `location` is a trait that it must have."""

    amount: Amount
    where: Literal["chosen", "near", "here"] = "chosen"
    location: str = ""
    worth = 0.22

    def sentence(self) -> str:
        which = {"chosen": "a", "near": "your or an adjacent", "here": "this"}[self.where]
        place = f"{self.location} Location".strip()
        return f"Reduce {which} {place}'s Entrance cost by {figure(self.amount)}."


class Shield(BaseEffect, frozen=True, tag="shield"):
    """No Hostile fires into the Soldier's Location from outside it this turn."""

    worth = 0.55
    template = "Hostiles cannot attack into your Location from outside it this turn."


class StopReinforcements(BaseEffect, frozen=True, tag="stop-reinforcements"):
    """No reinforcements are drawn this turn. With `where`, that Location never draws them again."""

    where: Literal["this", "next"] | None = None
    worth = 0.25

    def sentence(self) -> str:
        if self.where:
            return f"Never again draw for the reinforcements of {SPACES[self.where]}."
        return "Do not draw for reinforcements this turn."


class MoveTimer(BaseEffect, frozen=True, tag="timer"):
    """The timer moves. Forward costs turns, and backward gains them (LOC-9)."""

    direction: Literal["forward", "backward"]
    amount: Amount = 1

    def sentence(self) -> str:
        return f"Move the timer {counted(self.amount, 'space')} {self.direction}."


class Alter(BaseEffect, frozen=True, tag="alter"):
    """The Location gains traits, printed route rules or an Environ, for good."""

    traits: tuple[str, ...] = ()
    rules: tuple[Literal["obstructed", "elevated", "isolated", "collateral-damage"], ...] = ()
    environ: tuple[Environ, ...] = ()
    worth = -0.1

    def sentence(self) -> str:
        gained = [*self.traits, *(rule.title() for rule in self.rules), *map(environ_words, self.environ)]
        return f"This Location gains {' and '.join(gained)}."


class DrawEvent(BaseEffect, frozen=True, tag="event"):
    """Draw an Event for the Location."""

    amount: Times = 1
    worth = -0.5

    def sentence(self) -> str:
        return f"Draw {counted(self.amount, 'Event')}."


class DrawHostiles(BaseEffect, frozen=True, tag="draw-hostiles"):
    """Draw this many Hostile cards for the Location."""

    amount: Times = 1
    worth = -1.0

    def sentence(self) -> str:
        return f"Draw {counted(self.amount, 'Hostile card')}."


class Remind(BaseEffect, frozen=True, tag="remind"):
    """The player is shown words to apply by hand."""

    words: str
    worth = 0.0  # The bot cannot apply the words.
    template = "You apply: {words}"


RouteEffect = LowerEntrance | Shield | StopReinforcements | MoveTimer | Alter | DrawEvent | DrawHostiles | Remind
