"""Effects that are being resolved, and effects that last. They are plain data, so a save can hold them."""

from typing import Literal

from msgspec import Struct

from cards.effects import Bonus, Condition, Cost, DiscardCards, Effect, Granted
from cards.kinds import FREE, EventCard

NO_TRAITS: frozenset[str] = frozenset()


class Situation(Struct, frozen=True, forbid_unknown_fields=True):
    """What a condition is tested against."""

    location: frozenset[str] = NO_TRAITS
    range: int | None = None
    mode: str = ""
    weapon: frozenset[str] = NO_TRAITS
    target: frozenset[str] = NO_TRAITS
    weapon_id: str = ""
    value: int | None = None  # The Hostile's value, or on a ban the card's cost.
    marks: frozenset[str] = NO_TRAITS  # What else is true of the Hostile, or on a ban what the card is called.
    naturals: tuple[int, ...] = ()  # The d10s that have been rolled.


class Cause(Struct, frozen=True, forbid_unknown_fields=True):
    """The card whose effects are being resolved."""

    source: str
    soldiers: tuple[str, ...]  # The effects happen to these Soldiers.
    space: int
    user: str | None = None  # None for the text of a Hostile or a card of the route.
    on: str = ""
    upgraded: bool = False
    timing: str = "turn"
    untested: Condition | None = None  # The card's own condition, when it is played ahead of its moment.
    subject: int = 0  # The id of the Hostile in question.
    situation: Situation | None = None  # This describes the moment that the card reacts to.
    selected: bool = False  # An outer effect has picked the Soldiers.
    healing_rolled: bool = False  # The Healing bonus was added to a roll, so its result does not get it.
    picked: tuple[str, ...] = ()  # What the player has chosen so far, for this one effect.
    event: int = 0  # The number of the Event in play that has the effects, if they refer to it.
    on_space: bool = False  # An outer effect has picked the space, so a modifier lies on it.


class EffectStep(Struct, frozen=True, forbid_unknown_fields=True):
    effect: Effect
    cause: Cause


class Offer(Struct, frozen=True, forbid_unknown_fields=True):
    """One option of a choice."""

    label: str
    steps: tuple[EffectStep, ...] = ()
    pay: Cost = FREE
    payer: str = ""  # If it is empty, the cause says who pays.

    @property
    def discarded(self) -> tuple[str, ...]:
        """If the option is a discard, this is the Soldier's name and the card's id."""
        return self.steps[0].cause.picked if self.steps and isinstance(self.steps[0].effect, DiscardCards) else ()


class Lasting(Struct, frozen=True, forbid_unknown_fields=True):
    """Something that stays in force on a space, a Soldier, a Hostile or the whole game (CRD-14)."""

    source: str
    what: Literal[
        "bonus",
        "shield",
        "no-reinforcements",
        "no-move",
        "no-attack",
        "counter",
        "deployed",
        "engaged",
        "event",
        "later",
        "altered",
    ]
    until: Literal["turn", "move", "mission"] = "turn"  # A move of its Soldier or its Hostile.
    space: int | None = None
    soldier: str | None = None
    hostile: int | None = None
    bonus: Bonus | None = None
    card: EventCard | None = None
    event: int | None = None  # The number of the Event with which it ends.
    steps: tuple[EffectStep, ...] = ()  # They wait for the moment that their causes name.


class Waiting(Struct, frozen=True, tag_field="waiting", forbid_unknown_fields=True):
    """Something that is under way, and may wait for a player."""


class Resolving(Waiting, frozen=True, tag="Resolving"):
    """Effects that are queued behind other work. They never wait for a player."""

    steps: tuple[EffectStep, ...]


class Choosing(Waiting, frozen=True, tag="Choosing"):
    """A choice among labelled options, in the middle of a card's effects."""

    prompt: str
    cause: Cause
    options: tuple[Offer, ...]
    may: bool = False  # The player may pass.
    then: tuple[EffectStep, ...] = ()


class Acting(Waiting, frozen=True, tag="Acting"):
    """A free Action that is taken now or not at all."""

    prompt: str
    soldier: str
    action: Granted
    then: tuple[EffectStep, ...] = ()
    falling: bool = False  # The Soldier acts although they are about to be Downed.


class ClosingRange(Waiting, frozen=True, tag="ClosingRange"):
    """The Hostiles move once the cards that answer their moves are resolved."""


class Window(Waiting, frozen=True, tag="Window"):
    """Something has happened that a card may answer."""

    prompt: str
    timing: str
    soldiers: tuple[str, ...]  # It concerns these Soldiers, or any Soldier if there are none.
    space: int | None
    subject: int
    situation: Situation
    used: tuple[str, ...] = ()


class Unfolding(Waiting, frozen=True, tag="Unfolding"):
    """An Event that is drawn, and can still be evaded or cancelled."""

    card: EventCard
    space: int

    @property
    def prompt(self) -> str:
        return f"{self.card.name} can be evaded for {self.card.evade} XP: pay, or pass."


Outcome = list[EffectStep] | Choosing | Acting | None  # What an effect leaves to be done before the next.


def steps_of(effects: tuple[Effect, ...], cause: Cause) -> list[EffectStep]:
    return [EffectStep(effect, cause) for effect in effects]
