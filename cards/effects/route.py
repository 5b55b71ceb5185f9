"""The effects on Locations and on the mission as a whole."""

from typing import Literal

from cards.notation import Amount, Count, Numbers, Times, figure
from cards.terms import BaseEffect, Environ
from cards.wording.terms import SPACES, counted, environ_words, titled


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
    """The Location gains traits, printed route rules or an Environ, or has numbers replaced (LOC-11)."""

    traits: tuple[str, ...] = ()
    rules: tuple[Literal["obstructed", "elevated", "isolated", "collateral-damage"], ...] = ()
    environ: tuple[Environ, ...] = ()
    only_environ: bool = False  # The Location loses any other Environ.
    entrance: Count | None = None
    engage: Count | None = None
    reinforce: Numbers | None = None
    always_reinforces: bool = False
    lasts: Literal["turn", "card"] | None = None  # `card` is as long as this Event stays. By default it is for good.
    worth = -0.1

    @property
    def changes(self) -> list[str]:
        gained = [*self.traits, *(rule.title() for rule in self.rules), *map(environ_words, self.environ)]
        gained += ["Always draw for reinforcements"] * self.always_reinforces
        numbers = {"Entrance cost": self.entrance, "Actions to engage": self.engage, "Reinforce": self.reinforce}
        changes = ["loses its printed Environ"] * self.only_environ + [f"gains {' and '.join(gained)}"] * bool(gained)
        return changes + [f"has {label} {number}" for label, number in numbers.items() if number is not None]

    def sentence(self) -> str:
        how_long = {"turn": " this turn", "card": " while this card stays", None: ""}[self.lasts]
        return f"This Location {' and '.join(self.changes)}{how_long}."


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


class Present(BaseEffect, frozen=True, tag="present"):
    """A named Hostile or Event enters play in the Location (HOS-12)."""

    card: str
    or_cards: tuple[str, ...] = ()  # If the deck in use has one of these, that is the card.
    worth = -1.0

    def sentence(self) -> str:
        return f"Put {' or '.join(map(titled, (self.card, *self.or_cards)))} in play in this Location."


class DiscardEvent(BaseEffect, frozen=True, tag="discard-event"):
    """The Event that has this effect leaves play."""

    worth = 1.5  # It is usually a door or a nuisance that goes.
    template = "Discard this card."


class Look(BaseEffect, frozen=True, tag="look"):
    """The player sees the next cards of a deck, and may discard up to `discard` of them (CRD-18)."""

    deck: Literal["hostile", "action", "location", "event"]
    amount: Times = 1
    discard: Count = 0
    worth = 0.1

    def sentence(self) -> str:
        may = f", and discard up to {self.discard}" if self.discard else ""
        return f"Look at the top {counted(self.amount, 'card')} of the {self.deck.title()} deck{may}."


class DoTask(BaseEffect, frozen=True, tag="task"):
    """One of the Objective's tasks is done (OBJ-18)."""

    worth = 4.0
    template = "A task of the Objective is done."


class Breach(BaseEffect, frozen=True, tag="breach"):
    """The Hostile in question has this Cover from now on. With no such Hostile, the Objective's targets have."""

    cover: Count
    worth = 1.2
    template = "The target's Cover becomes {cover}."


RouteEffect = (
    LowerEntrance | Shield | StopReinforcements | MoveTimer | Alter | DrawEvent | DrawHostiles | Remind
    | Present | DiscardEvent | Look | DoTask | Breach
)  # fmt: skip
