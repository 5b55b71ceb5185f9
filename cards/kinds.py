"""The kinds of card."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field

from cards.card import Card as Card
from cards.card import Playable as Playable
from cards.card import Who as Who
from cards.card import trait_set as trait_set
from cards.effects import Find, Modifier
from cards.notation import Count, Dice, Numbers, Positive, Signed, numbers
from cards.terms import FREE as FREE
from cards.terms import Band as Band
from cards.terms import Cost, Environ, Mode, Printed, SoldierKind
from cards.terms import Timing as Timing

Placement = Literal["here", "front-most", "rear-most", "beyond", "behind", "target", "objective"]
Aiming = Literal["cup", "closest", "front-most", "rear-most", "dearest", "cheapest", "weakest"]
Points = Annotated[int, Meta(ge=-99, le=999)]

RESOURCE_BANDS = (29, 49, 74, 99, 124)


class ActionCard(Playable, frozen=True, kw_only=True, tag="action"):
    region: str = ""
    copies: Count = 1
    retain: Count | None = None
    marker: bool = False  # A Location Marker: the Locations then form a deck of their own (SET-6).


class Bought(Playable, frozen=True, kw_only=True):
    cost: Points = 0
    limit_per_soldier: Positive | None = None
    limit_per_mission: Positive | None = None
    bought_by: tuple[SoldierKind, ...] = ("player",)
    printed_only: bool = False  # It is a flaw, and cannot be bought (TEM-2).
    needs: tuple[str, ...] = ()  # The holder must have one of these: a card's id, or a trait.
    needs_cost: Count = 0  # The least printed cost of the Soldier.
    needs_hth: Count = 0
    prices: dict[str, Count] = {}  # Its cost for a Soldier who has the card with that id.
    gear: tuple[str, ...] = ()  # Ids of gear and skills that come free with it, once per copy.
    xp: Count = 0
    cx: Count = 0
    hardy: dict[str, Count] = {}  # By kind (ENV-2).


class SkillCard(Bought, frozen=True, kw_only=True, tag="skill"):
    pass


class Gear(Bought, frozen=True, kw_only=True):
    weight: Signed | None = None
    deployed: tuple[Modifier, ...] = ()  # In force once it is deployed (KEY-4).

    @cached_property
    def weighs(self) -> int:
        return max(self.cost, 0) if self.weight is None else self.weight


class EquipmentCard(Gear, frozen=True, kw_only=True, tag="equipment"):
    counters: Count = 0
    ammo: Count = 0  # An attachment carries this ammo for the weapon that it needs.


class Reach(Printed, frozen=True):
    """One row of a weapon's table."""

    range: Numbers
    hit: Positive
    reload: Count = 0


class Style(Printed, frozen=True):
    """What one mode has in place of the weapon's own numbers (HTH-2)."""

    hit: Positive
    penetration: Signed = 0
    xp: Count = 0  # Its price.
    needs: tuple[str, ...] = ()  # The Soldier must carry one of these: a card's id, or a trait.


class WeaponCard(Gear, frozen=True, kw_only=True, tag="weapon"):
    ranges: Annotated[tuple[Reach, ...], Meta(min_length=1)]
    modes: Annotated[dict[Mode, Dice], Meta(min_length=1)] = field(default_factory=lambda: {"semi": 1})
    penetration: Count = 0
    ammo: Count = 0  # This includes the loaded counter. It is 0 for a weapon that needs none.
    calibre: str = ""  # Weapons of one calibre share ammo.
    expended: bool = False
    single_shot: bool = False
    indirect: bool = False
    no_xp: bool = False
    melee: bool = False  # Hand to hand, in every mode but `throw` (HTH-2).
    styles: dict[Mode, Style] = {}
    spray: bool = False  # A result for each die, in every mode.
    bolt_action: bool = False
    mounts: tuple[str, ...] = ()  # One of these, by id, must be deployed before it attacks.
    fuel: Count = 0  # Dice that it can roll in all.
    shot_cost: Count | None = None  # A launcher: its shots are bought and spent singly (TEM-3).
    shot_weight: Count = 0
    shots_each: Positive = 1  # One `shot_cost` buys this many shots.

    @property
    def own_weapon(self) -> str:
        return self.id

    @cached_property
    def spends_singly(self) -> bool:
        """Whether each attack spends counters of its own, and the weapon stays when they are gone."""
        return self.fuel > 0 or self.shot_cost is not None

    @cached_property
    def is_plain(self) -> bool:
        """Whether its attacks depend only on its table of ranges."""
        return not (self.melee or self.styles or self.spray or self.bolt_action or self.mounts or self.spends_singly)

    @cached_property
    def reach(self) -> dict[int, Reach]:
        return {distance: row for row in self.ranges for distance in numbers(row.range)}

    @property
    def counters(self) -> int:
        if self.spends_singly:
            return self.fuel or self.ammo
        return max(self.ammo, 1) if self.expended else self.ammo

    @cached_property
    def takes_ammo(self) -> bool:
        return self.ammo > 0 and not self.expended and not self.spends_singly


class HealthRow(Printed, frozen=True):
    """What a Soldier can do from this Health up to the next row's."""

    health: Positive
    actions: Count
    hit: tuple[Positive, ...] = ()  # A Squad Soldier's to-hit numbers, from range 0 outward.


class SoldierCard(Playable, frozen=True, kw_only=True, tag="soldier"):
    kind: SoldierKind = "player"
    cost: Points = 0
    health: Positive
    movement: Signed = 0
    cover: Count = 1
    loadout: Count = 0
    unarmed: Positive = 10
    xp: Count = 0
    cx: Count = 0
    gear: tuple[str, ...] = ()  # Ids of printed gear and skills, once per copy.
    kept: Count = 0  # The last so many of `gear` were kept in a campaign. Unlike printed gear, they have weight.
    by_health: tuple[HealthRow, ...] = ()
    hth: Signed = 0  # Added to the rolls of melee weapons (HTH-2).
    hardy: dict[str, Count] = {}  # By kind (ENV-2).
    tests: dict[Literal["pick", "shadow", "hack"], Positive] = {}  # What a d10 must reach.

    def row(self, health: int) -> HealthRow:
        return self._rows[max(0, min(health, self.health))]

    @cached_property
    def _rows(self) -> list[HealthRow]:
        rows = sorted(self.by_health, key=lambda row: row.health) or [HealthRow(1, 2)]
        return [
            next((row for row in reversed(rows) if row.health <= health), rows[0]) for health in range(self.health + 1)
        ]

    @cached_property
    def fists(self) -> WeaponCard:
        """The unarmed attack (ATK-8)."""
        return WeaponCard(id="unarmed", name="Unarmed", traits=("Unarmed",), ranges=(Reach(0, self.unarmed),))

    @cached_property
    def squad_fire(self) -> dict[int, WeaponCard]:
        """A Squad Soldier's attack, by Health (SET-3)."""
        return {
            health: WeaponCard(
                id="fire",
                name="Fire",
                traits=("Ranged",),
                ranges=tuple(Reach(distance, hit) for distance, hit in enumerate(row.hit)),
            )
            for health, row in enumerate(self._rows)
            if row.hit
        }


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


class HostileCard(Card, frozen=True, kw_only=True, tag="hostile"):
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

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        return tuple(sorted(self.attack, key=lambda column: -column.reticles))

    def column_index(self, active: int) -> int:
        for index, column in enumerate(self.columns):
            if column.reticles <= active:
                return index
        return max(len(self.columns) - 1, 0)


class PlaceCard(Card, frozen=True, kw_only=True):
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

    def permits(self, mode: str, traits: frozenset[str]) -> bool:
        return not self.attacks or any(kind.lower() == mode or kind.lower() in traits for kind in self.attacks)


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


class MissionCard(PlaceCard, frozen=True, kw_only=True, tag="mission"):
    resources: Points
    time: Positive
    objective_space: Annotated[int, Meta(ge=2, le=30)]
    loadout: Signed = 0
    raid: bool = False


class EventCard(Card, frozen=True, kw_only=True, tag="event"):
    """Its effects are resolved as it is drawn. The rest of its text counts while it stays (EVT-1)."""

    region: str = ""
    copies: Count = 1
    evade: Positive | None = None
    stays: Literal["location", "hostile", "team"] | None = None  # `hostile` is a random one in the Location.
    until: Literal["moves", "turn"] | None = None  # Its Hostile moves, or the turn ends.
    target: Targets | None = None  # It can be attacked, and is discarded when destroyed.


class Allowance(Printed, frozen=True):
    """A Situation's Resources when the Objective is in one of these spaces."""

    spaces: Numbers
    resources: Signed


class SituationCard(Card, frozen=True, kw_only=True, tag="situation"):
    """A card chosen at set-up, whose text applies to the whole team for the whole mission (TEM-4)."""

    resources: Signed = 0
    resources_by_space: tuple[Allowance, ...] = ()  # The first that fits takes the place of `resources`.
    resources_per_space: Signed = 0
    xp: Signed = 0  # For each Soldier.


class KeywordCard(Card, frozen=True, kw_only=True, tag="keyword"):
    """What a keyword means. Every card that prints it gains this text (KEY-7)."""


HandCard = ActionCard | LocationCard
GearCard = WeaponCard | EquipmentCard
RouteCard = MissionCard | LocationCard | ObjectiveCard
AnyCard = (
    RouteCard | ActionCard | HostileCard | SoldierCard | GearCard | SkillCard | EventCard | SituationCard | KeywordCard
)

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
}


def cards_named(card: Card) -> list[str]:
    """The ids of the other cards that a game needs if it has this one."""
    named = [effect.card for effect in card.every_effect if isinstance(effect, Find)]
    if isinstance(card, SoldierCard | Bought):
        named += card.gear
    if isinstance(card, PlaceCard):
        named.append(card.protect)
    if isinstance(card, ObjectiveCard):
        named.append(card.quarry)
    return [card_id for card_id in dict.fromkeys(named) if card_id]


def finds_gear(card: Card) -> bool:
    """Whether a game with this card needs the gear that could be bought."""
    return any(isinstance(effect, Find) and not effect.card for effect in card.every_effect)
