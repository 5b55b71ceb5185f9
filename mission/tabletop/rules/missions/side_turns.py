"""What Booby Trap and Fog of War share: each side moves and shoots in a turn of its own, and only Troops hold."""

from collections.abc import Sequence
from typing import ClassVar

from mission.core.errors import Refusal
from mission.core.flow import Flow, Transition
from mission.tabletop.rules.game import AT_THE_TABLE, ORDERS, Steps, TableGame, each_side, real_table
from mission.tabletop.rules.orders import Order
from mission.tabletop.rules.reports import Flee, Rally
from mission.tabletop.rules.table import measuring
from mission.tabletop.rules.table.control import Control
from mission.tabletop.rules.table.geometry import Point
from mission.tabletop.rules.table.placement import grid
from mission.tabletop.rules.units import reserves
from mission.tabletop.rules.units.combat import destroy
from mission.tabletop.rules.units.forces import Unit
from mission.tabletop.rules.units.movement import Go, travel


def side_turn_flow(name: str, *, naming: bool) -> Flow:
    return Flow(
        name,
        [
            Transition("set-up", "next", "naming" if naming else "deployment"),
            *(each_side("naming", "deployment") if naming else ()),
            *each_side("deployment", "infiltration"),
            *each_side("infiltration", "scouts"),
            *each_side("scouts", "new turn"),
            Transition("new turn", "next", "reserves"),
            Transition("reserves", "next", AT_THE_TABLE, real_table),
            Transition("reserves", "next", "movement"),
            Transition(AT_THE_TABLE, "next", "shooting"),
            Transition("movement", "next", "shooting"),
            Transition("shooting", "hand over", "reserves"),
            Transition("shooting", "next", "end of turn"),
            Transition("end of turn", "next", "new turn"),
            Transition("*", "finish", "over"),
        ],
    )


class SideTurns(TableGame):
    control = Control(3, "FOG-8", troops_only=True)
    orders: ClassVar[Sequence[type[Order]]] = (*ORDERS, Flee, Rally)
    acting_phases = ("reserves", "movement", "shooting")
    turn_each = True
    sequence_rule = "TAB-9"

    @property
    def actor(self) -> str:
        """The opponent places a unit after a mishap."""
        misplaced = any(unit.entry == "misplaced" for unit in self.state.units)
        return self.setup.enemy(self.state.side) if misplaced else self.state.side

    def moment(self, side: str, phase: str) -> tuple[int, int]:
        return side != self.state.first, self.flow.phases.index(phase)

    def brief(self) -> None:
        self.state.first = self.state.side = measuring.choice(
            self, "Who goes first", "TAB-9", self.sides, self.sides[0]
        )

    def duty(self) -> Refusal | None:
        waiting = next((unit for unit in self.state.units if unit.entry), None)
        return Refusal(f"{waiting.name} must first be deployed.", "FOG-12") if waiting else super().duty()

    def begin_movement(self) -> None:
        """Fleeing units head for their own long edge, and are lost on crossing it (FOG-7)."""
        for unit in self.state.on_table(self.actor):
            if unit.fleeing and "movement" not in unit.done:
                edge, speed = reserves.own_edge(self, unit.side), unit.profile.speed
                if self.table.edge_gaps(unit.at)[edge] < speed:
                    destroy(self, unit, "fled the table")
                else:
                    x, y = unit.at
                    travel(self, unit, (x, y + (speed if edge == "north" else -speed)), "flees to", "FOG-7")
                    self.spend(unit, "move")

    def action_refusal(self, unit: Unit, action: str) -> Refusal | None:
        if unit.fleeing and action == "move":
            return Refusal(f"{unit.name} is fleeing toward its own long edge.", "FOG-7")
        if self.state.phase == "scouts" and not unit.profile.scout:
            return Refusal(f"Only scouts move before the first turn, and {unit.name} is not one.", "FOG-12")
        return super().action_refusal(unit, action)

    def path_refusal(self, unit: Unit, move: Go) -> Refusal | None:
        return reserves.scouting_refusal(self, unit, move.destination(self)) if self.state.phase == "scouts" else None

    def deploy_refusal(self, unit: Unit) -> Refusal | None:
        state = self.state
        if unit.entry and (unit.entry == "misplaced" or self.actor == state.side):
            return None
        infiltrates = unit.profile.arrives == "infiltrate" and unit.status == "table" and unit.side == state.side
        if state.phase == "infiltration" and infiltrates and state.phase not in unit.done:
            return None
        return super().deploy_refusal(unit)

    def entry_places(self, unit: Unit) -> Sequence[Point]:
        return super().entry_places(unit) if self.state.phase == "deployment" else grid(self.setup, self.layout.margin)

    def entry_refusal(self, unit: Unit, at: Point) -> Refusal | None:
        if unit.entry:
            return reserves.arrival_refusal(self, unit, at)
        fault = super().entry_refusal(unit, at)
        return reserves.infiltration_refusal(self, unit, at) if fault and self.state.phase == "infiltration" else fault

    def enter(self, unit: Unit, at: Point) -> None:
        if unit.entry:
            reserves.land(self, unit, at)
        else:
            super().enter(unit, at)

    steps: ClassVar[Steps] = {
        "set-up": TableGame.set_up,
        "naming": TableGame.begin_naming,
        "reserves": reserves.roll_arrivals,
        "movement": begin_movement,
    }
