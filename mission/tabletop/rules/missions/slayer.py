"""Slayer: one objective, kills that pay their cost, and a priority target in each squad."""

from collections.abc import Iterable
from typing import Annotated

from mission.core.errors import Refusal
from mission.core.options import option
from mission.tabletop.rules.game import Naming
from mission.tabletop.rules.missions import skirmish
from mission.tabletop.rules.orders import ChooseUnit
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.forces import Unit

ALPHA: skirmish.BySize = (20, 40, 60)
PRIORITY: skirmish.BySize = (25, 50, 80)
COSTLIEST = 3


class SlayerOptions(skirmish.KillOptions, frozen=True, kw_only=True):
    priority_pays_twice: Annotated[bool, option("SLY-3", "A priority target pays its cost a second time.")] = False


class SlayerSetup(skirmish.SkirmishSetup, frozen=True, kw_only=True):
    options: SlayerOptions


class SlayerLayout(skirmish.SkirmishLayout):
    home_rule = "SLY-1"
    names = "target"


class Slayer(skirmish.Skirmish):
    setup: SlayerSetup
    setup_type = SlayerSetup
    flow = skirmish.skirmish_flow("Slayer", naming=True)
    layout = SlayerLayout()
    naming = Naming("priority target", "SLY-2", enemy=True)
    orders = (*skirmish.Skirmish.orders, ChooseUnit)

    def naming_refusal(self, side: str, unit: Unit) -> Refusal | None:
        third = sorted((each.profile.price for each in self.state.army(unit.side)), reverse=True)[:COSTLIEST][-1]
        cheap = Refusal(f"{unit.name} costs {unit.profile.price}; the three costliest cost {third} or more.", "SLY-2")
        return super().naming_refusal(side, unit) or (cheap if unit.profile.price < third else None)

    def bounty(self, unit: Unit) -> Iterable[tuple[int, str, str]]:
        yield from super().bounty(unit)
        if unit.key in self.state.named.values():
            again = unit.profile.cost + unit.items if self.setup.options.priority_pays_twice else 0
            yield self.sized(PRIORITY) + again, f"{unit.name} was the priority target", "SLY-3"

    def pays(self, marker: Marker, side: str) -> tuple[skirmish.BySize, str]:
        return ALPHA, "SLY-1"
