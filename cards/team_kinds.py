"""The kinds of card that make up a team: Soldiers, their gear and their skills."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field

from cards.card import Playable
from cards.effects import Modifier
from cards.notation import Count, Dice, Numbers, Positive, Signed, numbers
from cards.terms import Mode, Printed, SoldierKind

Points = Annotated[int, Meta(ge=-99, le=999)]


class Bought(Playable, frozen=True, kw_only=True):
    cost: Points = 0
    limit_per_soldier: Positive | None = None
    limit_per_mission: Positive | None = None
    bought_by: tuple[SoldierKind, ...] = ("player",)
    printed_only: bool = False  # It is a flaw, and cannot be bought (TEM-2).
    needs: tuple[str, ...] = ()  # The holder must have one of these: a card's id, or a trait.
    needs_all: tuple[str, ...] = ()  # The holder must have each of these.
    team_needs: tuple[str, ...] = ()  # Some Soldier of the team must have one of these.
    needs_cost: Count = 0  # The least printed cost of the Soldier.
    needs_hth: Count = 0
    prices: dict[str, Count] = {}  # Its cost for a Soldier who has the card with that id.
    gear: tuple[str, ...] = ()  # Ids of gear and skills that come free with it, once per copy.
    xp: Count = 0
    cx: Count = 0
    hardy: dict[str, Count] = {}  # By kind (ENV-2).
    tests: dict[Literal["pick", "shadow", "hack"], Positive] = {}  # Its holder has these, unless their own are better.
    extra_fuel: Count = 0  # Its holder's first weapon that has fuel starts with this much more.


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
