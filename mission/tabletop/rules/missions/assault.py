"""Assault: kills pay their cost, and an objective pays more the farther from home it lies."""

from mission.tabletop.rules.missions import skirmish
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.deployment import PlaceObjective

OWN: skirmish.BySize = (10, 15, 20)
ALPHA: skirmish.BySize = (20, 40, 60)
ENEMY: skirmish.BySize = (30, 60, 90)


class AssaultSetup(skirmish.SkirmishSetup, frozen=True, kw_only=True):
    options: skirmish.KillOptions


class AssaultLayout(skirmish.SkirmishLayout):
    home_rule = "ASL-1"

    def homes(self, setup: skirmish.SkirmishSetup) -> int:
        return 1


class Assault(skirmish.Skirmish):
    setup_type = AssaultSetup
    flow = skirmish.skirmish_flow("Assault", naming=False)
    layout = AssaultLayout()
    orders = (*skirmish.Skirmish.orders, PlaceObjective)

    def pays(self, marker: Marker, side: str) -> tuple[skirmish.BySize, str]:
        return ALPHA if not marker.side else OWN if marker.side == side else ENEMY, "ASL-3"
