"""The kinds of card."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from cards.card import Ability
from cards.card import Card as Card
from cards.card import Playable as Playable
from cards.card import Who as Who
from cards.card import trait_set as trait_set
from cards.effects import Ban, Check, DiscardEvent, Effect, FetchLocation, Find, GainSkill, Modifier, Present
from cards.names import slug
from cards.notation import Count, Numbers, Positive, Signed
from cards.side_card import SideCard as SideCard
from cards.team_kinds import Bought as Bought
from cards.team_kinds import EquipmentCard as EquipmentCard
from cards.team_kinds import Gear as Gear
from cards.team_kinds import HealthRow as HealthRow
from cards.team_kinds import Points as Points
from cards.team_kinds import Reach as Reach
from cards.team_kinds import SkillCard as SkillCard
from cards.team_kinds import SoldierCard as SoldierCard
from cards.team_kinds import Style as Style
from cards.team_kinds import WeaponCard as WeaponCard
from cards.terms import FREE as FREE
from cards.terms import Band as Band
from cards.terms import Cost, Environ, Printed
from cards.terms import Timing as Timing

Placement = Literal["here", "front-most", "rear-most", "beyond", "behind", "target", "objective"]
Aiming = Literal["cup", "closest", "front-most", "rear-most", "dearest", "cheapest", "weakest"]

RESOURCE_BANDS = (29, 49, 74, 99, 124)


class ActionCard(Playable, frozen=True, kw_only=True, tag="action"):
    region: str = ""
    copies: Count = 1
    retain: Count | None = None
    marker: bool = False  # A Location Marker: the Locations then form a deck of their own (SET-6).


class Targets(Printed, frozen=True):
    """What a Destroy Objective wants destroyed (OBJ-8)."""

    name: str = "Target"
    count: Annotated[int, Meta(ge=1, le=20)] = 1
    cover: Count = 1
    hits: Positive = 1
    size: Signed = 0
    attacks: tuple[str, ...] = ()  # Modes or weapon traits, any one of which counts; none allows all.
    defenders: Literal["ignored", "suppressed", "eliminated"] = "ignored"
    screened_by: Numbers | None = None
    suppress_damages: bool = False
    range: Numbers | None = None  # They can be attacked only from these ranges (KEY-6).
    traits: tuple[str, ...] = ()
    close_cover: Count | None = None

    def permits(self, mode: str, traits: frozenset[str]) -> bool:
        return not self.attacks or any(kind.lower() == mode or kind.lower() in traits for kind in self.attacks)


class EventCard(Card, frozen=True, kw_only=True, tag="event"):
    """Its effects are resolved as it is drawn. The rest of its text counts while it stays (EVT-1)."""

    region: str = ""
    copies: Count = 1
    evade: Positive | None = None
    stays: Literal["location", "hostile", "team"] | None = None  # `hostile` is a random one in the Location.
    until: Literal["moves", "turn"] | None = None  # Its Hostile moves, or the turn ends.
    target: Targets | None = None  # It can be attacked, and is discarded when destroyed.
    reward: tuple[Effect, ...] = ()  # These happen when it is destroyed, or when its own text discards it.

    @property
    def further_effects(self) -> tuple[Effect, ...]:
        return self.reward


class Obstacle(Printed, frozen=True):
    """A door or the like, which a Soldier overcomes by destroying it or by a test (LOC-12)."""

    name: str = "Door"
    target: Targets | None = None
    test: Literal["pick", "shadow", "hack"] | None = None
    modifier: Signed = 0  # Added to the test's roll.
    always: tuple[Modifier, ...] = ()  # In force until it is overcome.
    reward: tuple[Effect, ...] = ()


class Guarded(Card, frozen=True, kw_only=True):
    """A card that may bring an obstacle into play with it."""

    obstacle: Obstacle | None = None

    @cached_property
    def obstacle_card(self) -> EventCard | None:
        """The obstacle as an Event that belongs to no deck, so that it is shown, attacked and used as one."""
        if (printed := self.obstacle) is None:
            return None
        abilities = []
        if printed.test:
            test = Check(skill=printed.test, modifier=printed.modifier, effects=(DiscardEvent(),))
            bars = any(isinstance(each, Ban) and each.what == "enter" for each in printed.always)
            abilities.append(
                Ability(pay=Cost(actions=1), effects=(test,), repeats=True, reach="near" if bars else None)
            )
        return EventCard(
            id=f"{self.id}-{slug(printed.name)}",
            name=printed.name,
            copies=0,
            stays="hostile" if isinstance(self, HostileCard) else "location",
            target=printed.target,
            always=printed.always,
            abilities=tuple(abilities),
            reward=printed.reward,
        )

    @property
    def further_effects(self) -> tuple[Effect, ...]:
        return (*self.obstacle.always, *self.obstacle.reward) if self.obstacle else ()


class Column(Printed, frozen=True):
    """The attack of a card with at least this many active reticles."""

    reticles: Positive
    bands: tuple[Band, ...]

    def band(self, roll: int) -> Band | None:
        reached = None
        for band in self.bands:
            if band.roll <= roll and (reached is None or band.roll > reached.roll):
                reached = band
        return reached


class HostileCard(Guarded, frozen=True, kw_only=True, tag="hostile"):
    deck: str = ""
    copies: Count = 1
    value: Count
    reticles: Positive = 1
    cover: Count = 1
    close_cover: Count | None = None
    size: Signed = 0
    range: Numbers = 0
    attack: tuple[Column, ...] = ()
    penetration: Count = 0
    entrance: tuple[Count, ...] = ()  # By column, strongest first (LOC-6).
    place: Placement = "here"
    reinforce: Numbers | None = None
    screened_by: Numbers | None = None
    screens: Numbers | None = None
    ambush: Count = 0
    immobile: bool = False
    fearless: bool = False
    inspire: bool = False
    indirect: bool = False
    pins: bool = False  # Soldiers cannot leave its Location.
    leaves: bool = False  # It leaves play after its attack.
    region: str = ""
    event: bool = False  # An Event mark (EVT-2).
    evade: Positive | None = None  # Evading it costs this much XP (KEY-2).
    immobile_after: Positive | None = None  # It stops moving after this many Kills (KEY-1).
    commander: bool = False
    maintain: Count | None = None
    distance: Annotated[int, Meta(ge=1, le=30)] = 1  # Spaces Beyond or Behind.
    aims: Aiming = "cup"  # How it chooses its target (KEY-3).
    screens_only: str = ""  # It screens only cards with this trait.
    screens_own: bool = True  # Whether it screens cards of its own name.
    attacks: tuple[str, ...] = ()  # Modes or weapon traits that alone can harm it.
    bars: bool = False  # Soldiers cannot enter the space after its own.
    always_reinforces: bool = False  # Its Location draws for reinforcements even when no Soldier is there.
    sweeps: bool = False  # It attacks each Soldier whom it can reach (HOS-14).
    reinforce_in: dict[str, Numbers] = {}  # In a Location with one of these traits, it has that range instead.

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        return tuple(sorted(self.attack, key=lambda column: -column.reticles))

    def column_index(self, active: int) -> int:
        for index, column in enumerate(self.columns):
            if column.reticles <= active:
                return index
        return max(len(self.columns) - 1, 0)


class PlaceCard(Guarded, frozen=True, kw_only=True):
    """A card of the route."""

    region: str = ""
    entrance: Count = 0
    reinforce: Numbers | None = None
    always_reinforces: bool = False
    rules: tuple[str, ...] = ()  # Route rules by name, such as "obstructed".
    settings: dict[str, int | str] = {}  # Numbers that those rules, or the Objective's kind, read.
    protect: str = ""  # The id of a Soldier who must not be Downed (END-5).
    engage: Count = 0  # Actions to engage hand to hand (HTH-1).
    environ: tuple[Environ, ...] = ()
    pins: bool = False  # Soldiers cannot leave while it holds Hostiles.
    sheltered: bool = False  # No attack comes in from outside,
    open_to: str = ""  # unless from a Location with this trait or route rule.

    @cached_property
    def trait_set(self) -> frozenset[str]:
        return trait_set((*self.traits, *self.rules, *(environ.kind for environ in self.environ)))


class Contested(PlaceCard, frozen=True, kw_only=True):
    """A card that Hostiles are drawn for."""

    pay: Cost = FREE
    hostiles: tuple[Signed, ...] = ()  # By Resource row; the last serves any further rows.
    bands: tuple[Points, ...] = RESOURCE_BANDS  # The highest Resources of each row but the last.

    def row(self, resources: int) -> int:
        return sum(resources > top for top in self.bands)

    def hostile_value(self, resources: int) -> int:
        return self.hostiles[min(self.row(resources), len(self.hostiles) - 1)] if self.hostiles else 0


class LocationCard(Contested, frozen=True, kw_only=True, tag="location"):
    copies: Count = 1


class ObjectiveCard(Contested, frozen=True, kw_only=True, tag="objective"):
    kind: str = "eliminate"
    targets: Targets | None = None
    turns: Positive = 1  # A Keep Clear Objective must be kept clear for this many turns.
    on_site: bool = False
    quarry: str = ""  # The id of a Hostile that must be killed (OBJ-15).
    deadline: Positive | None = None  # Turns from activation (END-5).
    also: tuple[Literal["eliminate", "destroy", "keep-clear"], ...] = ()  # Further goals, all needed (KEY-6).
    declared: bool = False  # The engine cannot check its goal, so the player must `declare` the result.
    or_quarry: tuple[str, ...] = ()  # If the deck in use has one of these Hostiles, that is the quarry.
    quarry_screened_by: Numbers | None = None
    more_quarry: tuple[str, ...] = ()  # These Hostiles must be killed too.
    capture: bool = False  # One hand-to-hand Kill takes a named Hostile, and no other attack harms it (OBJ-19).
    tasks: Count = 0  # The effect `task` must happen this many times (OBJ-18).
    deliver: str = ""  # The id of gear that a Soldier must bring (OBJ-20).
    escort: bool = False  # The Soldier in `protect` must arrive too (OBJ-20).
    clear: Literal["here", "near", "everywhere"] | None = None  # No Hostile may be there (OBJ-18).
    at_turn_end: bool = False  # The goals are checked only as the Soldier turn ends.
    time: Signed = 0  # Added to the Mission's Time.

    @property
    def quarries(self) -> tuple[str, ...]:
        return (self.quarry, *self.more_quarry) if self.quarry else ()

    @property
    def has_further_goal(self) -> bool:
        """Whether it asks for something that needs no kind of its own."""
        return bool(self.quarry or self.tasks or self.deliver or self.escort or self.clear)


class MissionCard(PlaceCard, frozen=True, kw_only=True, tag="mission"):
    resources: Points
    time: Positive
    objective_space: Annotated[int, Meta(ge=2, le=30)]
    loadout: Signed = 0
    raid: bool = False
    team_size: Numbers | None = None  # How many Soldiers the team may have.
    place: Placement | None = None  # Every drawn Hostile is placed so, whatever it prints.


class Allowance(Printed, frozen=True):
    """A Situation's Resources when the Objective is in one of these spaces."""

    spaces: Numbers
    resources: Signed
    extra_spaces: Signed = 0


class SituationCard(Card, frozen=True, kw_only=True, tag="situation"):
    """A card chosen at set-up, whose text applies to the whole team for the whole mission (TEM-4)."""

    resources: Signed = 0
    resources_by_space: tuple[Allowance, ...] = ()  # The first that fits takes the place of `resources`.
    resources_per_space: Signed = 0
    xp: Signed = 0  # For each Soldier.
    time: Signed = 0  # Added to the Mission's Time.
    extra_spaces: Signed = 0  # Added to the Objective's space. A row of `resources_by_space` adds its own too.
    least_soldiers: tuple[Count, ...] = ()  # By the Resource row of what the Mission prints.
    objective_spaces: Numbers | None = None  # It can be chosen only if the Mission prints one of these.
    team_size: Numbers | None = None


class KeywordCard(Card, frozen=True, kw_only=True, tag="keyword"):
    """What a keyword means. Every card that prints it gains this text (KEY-7)."""


HandCard = ActionCard | LocationCard
GearCard = WeaponCard | EquipmentCard
RouteCard = MissionCard | LocationCard | ObjectiveCard
AnyCard = (
    RouteCard | ActionCard | HostileCard | SoldierCard | GearCard | SkillCard | EventCard | SituationCard | KeywordCard
    | SideCard
)  # fmt: skip

KINDS: dict[str, type[AnyCard]] = {
    "mission": MissionCard,
    "objective": ObjectiveCard,
    "location": LocationCard,
    "hostile": HostileCard,
    "action": ActionCard,
    "soldier": SoldierCard,
    "weapon": WeaponCard,
    "equipment": EquipmentCard,
    "skill": SkillCard,
    "event": EventCard,
    "situation": SituationCard,
    "keyword": KeywordCard,
    "side": SideCard,
}


def cards_named(card: Card) -> list[str]:
    """The ids of the other cards that a game needs if it has this one."""
    named = [each.card for each in card.every_effect if isinstance(each, Find | FetchLocation | GainSkill | Present)]
    named += [other for each in card.every_effect if isinstance(each, Present) for other in each.or_cards]
    if isinstance(card, SoldierCard | Bought):
        named += card.gear
    if isinstance(card, PlaceCard):
        named.append(card.protect)
    if isinstance(card, ObjectiveCard):
        named += [*card.quarries, card.deliver]
    return [card_id for card_id in dict.fromkeys(named) if card_id]


def finds_gear(card: Card) -> bool:
    """Whether a game with this card needs the gear that could be bought."""
    return any(isinstance(effect, Find) and not effect.card for effect in card.every_effect)
