"""Hardpoint: five objectives, a leader on each side, and a die that decides which round is last."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from mission.core.errors import Refusal
from mission.core.options import option
from mission.tabletop.rules import dice
from mission.tabletop.rules.game import Naming
from mission.tabletop.rules.missions import skirmish
from mission.tabletop.rules.orders import ChooseUnit
from mission.tabletop.rules.state import TableSetup
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.deployment import PlaceObjective
from mission.tabletop.rules.units.forces import Profile, Unit

SPACING = 12
LEADER: skirmish.BySize = (20, 40, 60)
OBJECTIVE: skirmish.BySize = (15, 30, 45)


class HardpointOptions(skirmish.SkirmishOptions, frozen=True, kw_only=True):
    home_hardpoints: Annotated[int, option("HRD-1", "How many objectives each side places.", ge=0, le=6)] = 2


class HardpointSetup(skirmish.SkirmishSetup, frozen=True, kw_only=True):
    options: HardpointOptions


class HardpointLayout(skirmish.SkirmishLayout):
    home_rule = "HRD-1"
    names = "leader"
    spacing = (SPACING, "HRD-1")

    def homes(self, setup: Any) -> int:
        return int(setup.options.home_hardpoints)

    def squad_refusal(self, size: skirmish.Size, side: str, units: Sequence[Profile]) -> Refusal | None:
        if all(unit.is_machine for unit in units):
            return Refusal(f"{side} needs a leader who is not a vehicle.", "HRD-2")
        return super().squad_refusal(size, side, units)

    def advice(self, setup: TableSetup, markers: Sequence[Marker]) -> Iterable[tuple[str, str]]:
        yield from super().advice(setup, markers)
        yield f"No two objectives may be closer than {SPACING} in.", "HRD-1"


class Hardpoint(skirmish.Skirmish):
    setup_type = HardpointSetup
    flow = skirmish.skirmish_flow("Hardpoint", naming=True)
    layout = HardpointLayout()
    naming = Naming("leader", "HRD-2")
    orders = (*skirmish.Skirmish.orders, ChooseUnit, PlaceObjective)
    pays_for_items = False

    def naming_refusal(self, side: str, unit: Unit) -> Refusal | None:
        if unit.profile.is_machine:
            return Refusal(f"{unit.name} is a {unit.profile.type}, and cannot be a leader.", "HRD-2")
        return super().naming_refusal(side, unit)

    def bounty(self, unit: Unit) -> Iterable[tuple[int, str, str]]:
        if self.state.named.get(unit.side) == unit.key:
            yield self.sized(LEADER), f"killed the leader, {unit.name}", "HRD-2"

    def pays(self, marker: Marker, side: str) -> tuple[skirmish.BySize, str]:
        return OBJECTIVE, "HRD-3"

    def end_round(self) -> None:
        if dice.is_last_round(self, "Another round", "HRD-4", self.turn):
            self.conclude(self.leading(), "last round", "HRD-4")
        self.check_round_cap()

    steps = {**skirmish.Skirmish.steps, "end of round": end_round}
