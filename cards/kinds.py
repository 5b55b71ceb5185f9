"""The kinds of card."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from cards.effects import (
    Add,
    Aimed,
    Bonus,
    Condition,
    Cost,
    Effect,
    Ignore,
    LowerEntrance,
    Mode,
    Modifier,
    Printed,
    Redirect,
    bonus_of,
    has_brackets,
    walk,
)
from cards.notation import PAIR, Count, Dice, Numbers, Positive, Signed, numbers

Timing = Literal["turn", "attack", "entrance", "attack-step", "before-roll", "after-roll", "wounds"]
Who = Literal["you", "here", "any"]
Placement = Literal["here", "front-most", "rear-most", "beyond", "behind", "target", "objective"]
Points = Annotated[int, Meta(ge=-99, le=999)]

RESOURCE_BANDS = (29, 49, 74, 99, 124)
FREE = Cost()
RAISED_AT = {
    **dict.fromkeys(("attack", "cover-roll", "cover"), "after-roll"),  # When they are not for the Soldier's own attack.
    **dict.fromkeys(("movement", "entrance"), "entrance"),
}


class Card(Printed, frozen=True, kw_only=True, dict=True, tag_field="type"):
    id: str
    name: str
    flavour: str = ""
    traits: tuple[str, ...] = ()
    always: tuple[Modifier, ...] = ()  # In force while the card is in play.
    effects: tuple[Effect, ...] = ()  # Resolved when it is played, used, placed, activated or arrives.
    manual: tuple[str, ...] = ()  # Text that the engine cannot run, shown for the player to apply.
    unknown: tuple[str, ...] = ()  # Fields of a real card that the player has not been asked for yet.

    @cached_property
    def bonuses(self) -> tuple[Bonus, ...]:
        return tuple(bonus_of(self.name, modifier) for modifier in self.always)

    @cached_property
    def trait_set(self) -> frozenset[str]:
        return trait_set(self.traits)

    @cached_property
    def timings(self) -> frozenset[str]:
        """When a Soldier can set it off."""
        return frozenset()


def trait_set(traits: tuple[str, ...]) -> frozenset[str]:
    """Traits in lower case. Thrown weapons count as Ranged (CRD-5)."""
    found = frozenset(trait.lower() for trait in traits)
    return found | {"ranged"} if "thrown" in found else found


class Playable(Card, frozen=True, kw_only=True):
    """A card whose effects a Soldier chooses to set off."""

    timing: Timing = "turn"
    pay: Cost = FREE
    who: Who | Annotated[tuple[Who, ...], PAIR] = "you"
    when: Condition | None = None

    @cached_property
    def timings(self) -> frozenset[str]:
        # A screened card could never be declared against, so such a card is played just before (CRD-8).
        unscreens = any(isinstance(effect, Ignore) and effect.what == "screening" for effect in self.effects)
        return frozenset(("attack", "turn") if unscreens and self.timing == "attack" else (self.timing,))

    @cached_property
    def raises(self) -> dict[str, list[Bonus]]:
        """What upgrading its standing bonuses adds, by when that is done (CRD-2)."""
        found: dict[str, list[Bonus]] = {}
        for add in self.always:
            if isinstance(add, Add) and isinstance(add.amount, tuple):
                more = Bonus(f"{self.name} upgraded", add.to, add.amount[1] - add.amount[0], add.when, add.side)
                timing = "attack" if more.is_for_attack else RAISED_AT.get(add.to, "turn")
                if more.is_for_attack and isinstance(self, WeaponCard):
                    more = replace(more, weapon=self.id)
                found.setdefault(timing, []).append(more)
        return found

    @cached_property
    def upgradable(self) -> bool:
        return isinstance(self.who, tuple) or any(map(has_brackets, walk(self.effects)))

    @cached_property
    def aimed(self) -> tuple[Aimed, ...]:
        return tuple(effect for effect in walk(self.effects) if isinstance(effect, Aimed))

    @cached_property
    def aim(self) -> Literal["foe", "space", "redirect", "soldier"]:
        """What the player names on playing it."""
        kinds = {type(effect) for effect in walk(self.effects)}
        if self.aimed:
            return "foe"
        if LowerEntrance in kinds:
            return "space"
        return "redirect" if Redirect in kinds else "soldier"

    def serves(self, upgraded: bool) -> Who:
        return self.who if isinstance(self.who, str) else self.who[upgraded]


class ActionCard(Playable, frozen=True, kw_only=True, tag="action"):
    region: str = ""
    copies: Count = 1
    retain: Count | None = None
    marker: bool = False  # A Location Marker: the Locations then form a deck of their own (SET-6).


class Bought(Playable, frozen=True, kw_only=True):
    cost: Points = 0
    limit_per_soldier: Positive | None = None
    limit_per_mission: Positive | None = None


class SkillCard(Bought, frozen=True, kw_only=True, tag="skill"):
    pass


class Gear(Bought, frozen=True, kw_only=True):
    weight: Signed | None = None

    @cached_property
    def weighs(self) -> int:
        return max(self.cost, 0) if self.weight is None else self.weight


class EquipmentCard(Gear, frozen=True, kw_only=True, tag="equipment"):
    counters: Count = 0


class Reach(Printed, frozen=True):
    """One row of a weapon's table."""

    range: Numbers
    hit: Positive
    reload: Count = 0


class WeaponCard(Gear, frozen=True, kw_only=True, tag="weapon"):
    ranges: Annotated[tuple[Reach, ...], Meta(min_length=1)]
    modes: Annotated[dict[Mode, Dice], Meta(min_length=1)] = field(default_factory=lambda: {"semi": 1})
    penetration: Count = 0
    ammo: Count = 0  # With the loaded counter; 0 for a weapon that needs none.
    calibre: str = ""  # Weapons of one calibre share ammo.
    expended: bool = False
    single_shot: bool = False
    indirect: bool = False
    no_xp: bool = False

    @cached_property
    def reach(self) -> dict[int, Reach]:
        return {distance: row for row in self.ranges for distance in numbers(row.range)}

    @property
    def counters(self) -> int:
        return max(self.ammo, 1) if self.expended else self.ammo

    @cached_property
    def takes_ammo(self) -> bool:
        return self.ammo > 0 and not self.expended


class HealthRow(Printed, frozen=True):
    """What a Soldier can do from this Health up to the next row's."""

    health: Positive
    actions: Count
    hit: tuple[Positive, ...] = ()  # A Squad Soldier's to-hit numbers, from range 0 outward.


class SoldierCard(Playable, frozen=True, kw_only=True, tag="soldier"):
    kind: Literal["player", "non-player", "squad"] = "player"
    cost: Points = 0
    health: Positive
    movement: Signed = 0
    cover: Count = 1
    loadout: Count = 0
    unarmed: Positive = 10
    xp: Count = 0
    cx: Count = 0
    gear: tuple[str, ...] = ()  # Ids of printed gear and skills, once per copy.
    by_health: tuple[HealthRow, ...] = ()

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


class Band(Printed, frozen=True):
    """A Hostile's result from this roll up to the next band's. Below the first band it misses."""

    roll: Positive
    wounds: Count = 0
    kill: bool = False
    all: bool = False
    again: bool = False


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

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        return tuple(sorted(self.attack, key=lambda column: -column.reticles))

    def column_index(self, active: int) -> int:
        for index, column in enumerate(self.columns):
            if column.reticles <= active:
                return index
        return max(len(self.columns) - 1, 0)


class Place(Card, frozen=True, kw_only=True):
    """A card of the route."""

    region: str = ""
    entrance: Count = 0
    reinforce: Numbers | None = None
    always_reinforces: bool = False
    rules: tuple[str, ...] = ()  # Route rules by name, such as "obstructed".
    settings: dict[str, int | str] = {}  # Numbers that those rules, or the Objective's kind, read.
    protect: str = ""  # The id of a Soldier who must not be Downed (END-5).


class Contested(Place, frozen=True, kw_only=True):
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

    def permits(self, mode: str, traits: frozenset[str]) -> bool:
        return not self.attacks or any(kind.lower() == mode or kind.lower() in traits for kind in self.attacks)


class ObjectiveCard(Contested, frozen=True, kw_only=True, tag="objective"):
    kind: str = "eliminate"
    targets: Targets | None = None
    turns: Positive = 1  # Of Keep Clear.
    on_site: bool = False
    quarry: str = ""  # The id of a Hostile that must be killed (OBJ-15).
    deadline: Positive | None = None  # Turns from activation (END-5).


class MissionCard(Place, frozen=True, kw_only=True, tag="mission"):
    resources: Points
    time: Positive
    objective_space: Annotated[int, Meta(ge=2, le=30)]
    loadout: Signed = 0
    raid: bool = False


HandCard = ActionCard | LocationCard
GearCard = WeaponCard | EquipmentCard
RouteCard = MissionCard | LocationCard | ObjectiveCard
AnyCard = RouteCard | ActionCard | HostileCard | SoldierCard | GearCard | SkillCard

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
}
