"""A mission in progress, as plain data. A piece holds only tuples, so a shallow copy of it is enough."""

from collections.abc import Iterable
from typing import Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from cards import kinds
from cards.effects import Bonus, Effect
from mission.cardgame.rules.state.effect_steps import (
    Acting,
    Choosing,
    ClosingRange,
    Lasting,
    Resolving,
    Unfolding,
    Waiting,
    Window,
)
from mission.core.game import State

Status = Literal["in play", "downed", "kia", "removed"]
STATUS_WORDS = {"in play": "in play", "downed": "Downed", "kia": "KIA", "removed": "Removed"}


class Item(Struct, frozen=True, forbid_unknown_fields=True):
    """One copy of a piece of gear."""

    card: kinds.GearCard
    counters: int = 0
    empty: bool = False
    printed: bool = False
    received: bool = False  # It was received this turn (TRN-6).
    received_ammo: int = 0
    spent: tuple[str, ...] = ()  # This has an entry for each use of a limited ability or trigger.

    @property
    def takes_ammo(self) -> bool:
        return isinstance(self.card, kinds.WeaponCard) and self.card.takes_ammo


class Soldier(Struct, dict=True, forbid_unknown_fields=True):  # The dict holds a cache, which saves leave out.
    name: str
    card: kinds.SoldierCard
    points: int  # Spent on the Soldier, with what was bought for them.
    health: int
    xp: int
    space: int = 1
    status: Status = "in play"
    wounded_by: str = ""
    suppress: int = 0
    extra_cover: int = 0  # From a correction.
    actions: int = 0
    moves: int = 0  # Bought with Actions this turn.
    hand: tuple[kinds.HandCard, ...] = ()
    unseen: int = 0  # Real cards in hand, which the game cannot see.
    gear: tuple[Item, ...] = ()
    skills: tuple[kinds.SkillCard, ...] = ()
    retained: tuple[kinds.ActionCard, ...] = ()
    used: tuple[str, ...] = ()  # Cards in play that have worked this turn.
    grants: tuple[str, ...] = ()  # Free Moves, Attacks and so on, for this turn.
    bonuses: tuple[Bonus, ...] = ()  # For this turn.
    readied: tuple[Bonus, ...] = ()  # For the next attack or Move of this turn.

    @property
    def hand_count(self) -> int:
        return len(self.hand) + self.unseen

    def copy(self) -> Self:
        twin = replace(self)
        twin.__dict__ = self.__dict__.copy()
        return twin


class Hostile(Struct, forbid_unknown_fields=True):
    name: str  # This is the card's name, with a number if another in play has the same name.
    card: kinds.HostileCard
    space: int
    target: str
    active: int
    suppressed: int = 0
    marked: bool = False
    quarry: bool = False  # Named by the Objective, and not of the deck (OBJ-15).
    extra_cover: int = 0  # From a correction.
    id: int = 0  # Unlike a name, an id is never used again in the game.
    spare: bool = False  # A card put it in play when the deck had no copy left, so it joins no discard pile.
    fresh: bool = False  # It entered play this turn. This and the next are kept only if some card asks.
    killed_by: tuple[str, ...] = ()  # For each kind of attack that has killed a reticle: its mode and traits.

    @property
    def killed(self) -> int:
        return self.card.reticles - self.active - self.suppressed


class Target(Struct, forbid_unknown_fields=True):
    name: str
    space: int
    hits_left: int
    extra_cover: int = 0  # From the Objective's kind.
    printed: kinds.Targets | None = None  # An Event prints these numbers. It is None for a target of the Objective.
    event: int | None = None  # That Event's number.


Foe = Hostile | Target


def id_of(foe: Foe | None) -> int:
    """The id to put in a log event, which is 0 unless the foe is a Hostile."""
    return foe.id if isinstance(foe, Hostile) else 0


class Space(Struct, forbid_unknown_fields=True):
    number: int
    card: kinds.RouteCard | None = None
    bonuses: tuple[Bonus, ...] = ()
    entries: int = 0  # How often a Soldier has moved in.
    unaltered: kinds.RouteCard | None = None  # The card as it will be when the changes that do not last have ended.


class Objective(Struct, forbid_unknown_fields=True):
    card: kinds.ObjectiveCard
    phase: str = "inactive"
    activated_on: int = 0


class Pile(Struct, forbid_unknown_fields=True):
    """Card ids. A pile has no order: a draw picks among what is left."""

    cards: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    seen: tuple[str, ...] = ()  # The player has looked at these of `cards`, so they are drawn next, in this order.


class Shot(Struct, frozen=True, forbid_unknown_fields=True):
    """The profile of one attack, from a weapon at one range or from a card."""

    name: str
    mode: str
    traits: frozenset[str]
    dice: int = 1
    hit: int = 0
    reload: int = 0
    penetration: int = 0
    no_xp: bool = False
    weapon: str = ""  # This is the weapon's id. It is empty for a card's attack.
    spray: bool = False
    melee: bool = False


class Declared(Waiting, frozen=True, tag="Declared"):
    """A Soldier's attack, before its results."""

    soldier: str
    foe: str
    shot: Shot
    bonuses: tuple[Bonus, ...] = ()
    faces: tuple[int, ...] = ()  # Once it is rolled, the d10s and then the d6.


class Entering(Waiting, frozen=True, tag="Entering"):
    """A Move whose Entrance cost is being paid."""

    soldier: str
    space: int
    paid: int = 0
    bonuses: tuple[Bonus, ...] = ()


class Redrawing(Waiting, frozen=True, tag="Redrawing"):
    soldier: str
    discarded: tuple[kinds.HandCard, ...] = ()  # Out of the deck until the draw ends (TRN-8).


class AttackStep(Waiting, frozen=True, tag="AttackStep"):
    """The Hostile attack step is about to begin."""


class Incoming(Waiting, frozen=True, tag="Incoming"):
    """A Hostile's attack."""

    hostile: str
    target: str
    stage: Literal["before-roll", "after-roll", "wounds"] = "before-roll"
    again: bool = False  # It is the extra attack of an Again result.
    roll: int = 0
    cover_roll: int = 0
    cancelled: bool = False
    bonuses: tuple[Bonus, ...] = ()


class Demand(Waiting, frozen=True, tag="Demand"):
    """Pay XP, or the Soldiers suffer the effects."""

    source: str
    xp: int | None  # It is None if paying cannot avoid the effects.
    effects: tuple[Effect, ...]
    soldiers: tuple[str, ...]
    space: int
    rule: str
    on: str = ""  # What its card was played on.
    subject: int = 0  # The id of the Hostile in question.
    event: int = 0


class Upkeep(Waiting, frozen=True, tag="Upkeep"):
    """A retained card whose cost is due."""

    soldier: str
    card: kinds.ActionCard


Pending = (
    Declared | Entering | Redrawing | AttackStep | Incoming | Demand | Upkeep
    | Resolving | Choosing | Acting | Window | Unfolding | ClosingRange
)  # fmt: skip


class CardState(State, kw_only=True):
    mission: kinds.MissionCard
    objective: Objective
    route: list[Space]
    soldiers: list[Soldier]
    timer: int
    action_deck: Pile
    location_deck: Pile
    hostile_deck: Pile
    hostiles: list[Hostile] = []  # Oldest first.
    hostiles_seen: int = 0
    targets: list[Target] = []
    cup: tuple[str, ...] = ()
    played: tuple[str, ...] = ()  # Action cards that stay out until the turn ends (TRN-8).
    pending: tuple[Pending, ...] = ()  # The first is the one being decided.
    attackers: tuple[tuple[str, bool], ...] = ()  # Hostiles yet to attack, and whether by Again.
    step_done: bool = False  # The work that opens this phase has been done.
    escaping: bool = False
    locations_placed: int = 0  # This turn.
    turns_gained: int = 0
    lasting: tuple[Lasting, ...] = ()
    due: tuple[Pending, ...] = ()  # The present work has set these off. They go ahead of all that is pending.
    chained: int = 0  # Effects that others have set off this turn (CRD-11).
    chained_draws: int = 0  # Events and Hostiles that effects have drawn this turn. They count toward the same limit.
    spent: tuple[str, ...] = ()  # This has an entry for each use of a limited ability or trigger.
    varying: bool = False  # Some card has a bonus that the quick way of counting bonuses leaves out.
    event_deck: Pile = field(default_factory=Pile)
    events_seen: int = 0
    obstacles: list[Target] = []  # Events that can be attacked.
    memory: dict[str, int | str] = {}  # Route rules and the Objective's kind store their values here.
    learned: tuple[kinds.AnyCard, ...] = ()  # Real cards that the player has described in this game.

    def copy(self) -> Self:
        twin = super().copy()
        twin.objective = replace(self.objective)
        twin.route = [replace(space) for space in self.route]
        twin.soldiers = [soldier.copy() for soldier in self.soldiers]
        twin.hostiles = [replace(hostile) for hostile in self.hostiles]
        twin.targets = [replace(target) for target in self.targets]
        twin.action_deck = replace(self.action_deck)
        twin.location_deck = replace(self.location_deck)
        twin.hostile_deck = replace(self.hostile_deck)
        twin.event_deck = replace(self.event_deck)
        twin.obstacles = [replace(obstacle) for obstacle in self.obstacles]
        twin.memory = self.memory.copy()
        return twin

    @property
    def team(self) -> list[Soldier]:
        """The Soldiers in play."""
        team = []
        for soldier in self.soldiers:  # A comprehension's own call would cost more than this loop.
            if soldier.status == "in play":
                team.append(soldier)
        return team

    def anyone_in_play(self) -> bool:
        for soldier in self.soldiers:
            if soldier.status == "in play":
                return True
        return False

    @property
    def objective_space(self) -> int:
        return len(self.route)

    @property
    def direction(self) -> int:
        """The step from a space to the next in the direction of travel (ESC-8)."""
        return -1 if self.escaping else 1

    def space(self, number: int) -> Space:
        return self.route[number - 1]

    def has_card(self, number: int) -> bool:
        return 1 <= number <= len(self.route) and self.route[number - 1].card is not None

    def is_closed(self, number: int) -> bool:
        """Whether the space holds an Inactive Objective (OBJ-1)."""
        return number == len(self.route) and self.objective.phase == "inactive"

    def soldier(self, name: str) -> Soldier:
        for soldier in self.soldiers:
            if soldier.name == name:
                return soldier
        raise KeyError(name)

    def hostile(self, name: str) -> Hostile | None:
        for hostile in self.hostiles:
            if hostile.name == name:
                return hostile
        return None

    def admit(self, hostile: Hostile) -> None:
        """Puts the Hostile in play, and gives it a new id."""
        self.hostiles_seen += 1
        hostile.id = self.hostiles_seen
        self.hostiles.append(hostile)

    def foe(self, name: str) -> Foe | None:
        return self.hostile(name) or next((target for target in self.all_targets if target.name == name), None)

    def hostile_with(self, number: int | None) -> Hostile | None:
        return next((hostile for hostile in self.hostiles if hostile.id == number), None)

    @property
    def all_targets(self) -> list[Target]:
        return self.targets + self.obstacles if self.obstacles else self.targets

    def printed(self, target: Target) -> kinds.Targets:
        printed = target.printed or self.objective.card.targets
        assert printed is not None
        return printed

    def named(self, names: tuple[str, ...]) -> list[Soldier]:
        """Those of these Soldiers who are in play."""
        return [soldier for soldier in self.soldiers if soldier.name in names and soldier.status == "in play"]

    def is_shielded(self, space: int) -> bool:
        return bool(self.lasting) and any(each.what == "shield" and each.space == space for each in self.lasting)

    @property
    def reinforcements_stopped(self) -> bool:
        """Whether reinforcements are stopped everywhere for this turn."""
        return any(each.what == "no-reinforcements" and each.space is None for each in self.lasting)

    def foe_names(self) -> list[str]:
        return [hostile.name for hostile in self.hostiles] + [target.name for target in self.all_targets]

    def soldiers_in(self, space: int) -> list[Soldier]:
        return [soldier for soldier in self.soldiers if soldier.space == space and soldier.status == "in play"]

    def hostiles_in(self, space: int) -> list[Hostile]:
        return [hostile for hostile in self.hostiles if hostile.space == space]

    def standing(self) -> list[Target]:
        return [target for target in self.targets if target.hits_left]

    def answered(self) -> Declared | Entering | Incoming | None:
        """The roll or payment that a reaction or a trigger would change."""
        return next((each for each in self.pending if isinstance(each, Declared | Entering | Incoming)), None)

    def amend(self, old: Pending, new: Pending) -> None:
        self.pending = tuple([new if each is old else each for each in self.pending])

    def revise(self, waiting: Pending) -> None:
        """Replace what is being decided."""
        self.pending = (waiting, *self.pending[1:])


def names_of(soldiers: Iterable[Soldier]) -> tuple[str, ...]:
    return tuple([soldier.name for soldier in soldiers])
