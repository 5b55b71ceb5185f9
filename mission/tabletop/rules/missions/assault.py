"""Assault: kills pay their cost, and an objective pays more the farther from home it lies."""

from mission.tabletop.rules.missions.skirmish import (
    BySize,
    KillOptions,
    Skirmish,
    SkirmishLayout,
    SkirmishSetup,
    skirmish_flow,
)
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.deployment import PlaceObjective

OWN: BySize = (10, 15, 20)
ALPHA: BySize = (20, 40, 60)
ENEMY: BySize = (30, 60, 90)


class AssaultSetup(SkirmishSetup, frozen=True, kw_only=True):
    options: KillOptions


class AssaultLayout(SkirmishLayout):
    home_rule = "ASL-1"

    def homes(self, setup: SkirmishSetup) -> int:
        return 1


class Assault(Skirmish):
    setup_type = AssaultSetup
    flow = skirmish_flow("Assault", naming=False)
    layout = AssaultLayout()
    orders = (*Skirmish.orders, PlaceObjective)

    def pays(self, marker: Marker, side: str) -> tuple[BySize, str]:
        return ALPHA if not marker.side else OWN if marker.side == side else ENEMY, "ASL-3"
