"""Booby Trap: six objectives, each with a hidden number, that must be defused before they can be held."""

import math
from collections.abc import Iterable, Sequence
from typing import Annotated

from mission.core.errors import IllegalMove, Refusal
from mission.core.options import option
from mission.tabletop.rules import dice
from mission.tabletop.rules.missions.booby_trap_orders import ChooseVariant, Defuse, Gather, TriggerTrap
from mission.tabletop.rules.missions.side_turns import SideTurns, side_turn_flow
from mission.tabletop.rules.state import BattleOptions, TableSetup, TableState
from mission.tabletop.rules.table import measuring
from mission.tabletop.rules.table.control import judge
from mission.tabletop.rules.table.geometry import Point, between, toward, within
from mission.tabletop.rules.table.placement import ObjectiveLayout, spare_names
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units import combat
from mission.tabletop.rules.units.forces import NO_SAVE, Unit

TRIGGER = 2
FREE_MOVE = 2
BLAST_RADIUS = 2.5
COVER_SAVE = 4
GOES_ON = {5: 3, 6: 4}
LAST_TURN = 7
BLAST = (
    "Strength 7, AP 2, 5 in across, on both sides. It wounds Toughness 1-5 on 2+, 6 on 3+, 7 on 4+, 8 on 5+ and "
    "9-10 on 6; only invulnerable and cover saves count. Vehicles and walkers under it are hit too, at Strength 7 "
    "against their armour"
)


class BoobyOptions(BattleOptions, frozen=True, kw_only=True):
    helpers_roll: Annotated[bool, option("BTR-9", "Each model in contact rolls a die to defuse.")] = False


class BoobySetup(TableSetup, frozen=True, kw_only=True):
    options: BoobyOptions


class BoobyState(TableState, kw_only=True):
    due: tuple[str, ...] = ()  # The objectives whose time runs out with this Shooting phase.
    variant: bool = False  # The players at a real table have agreed on BTR-9.


class BoobyLayout(ObjectiveLayout):
    size = (72, 48)
    rule = "BTR-1"
    keys = ("zone",)

    def markers(self, setup: TableSetup) -> list[Marker]:
        if len(setup.markers) > 6 or any(marker.side for marker in setup.markers):
            raise IllegalMove(Refusal("There are six objectives, and they belong to no side.", "BTR-1"))
        spare = [Marker(name=name) for name in spare_names("ABCDEF", setup.markers)]
        markers = [*setup.markers, *spare][:6]
        for marker in markers:
            self.prepare_marker(marker)
        return markers

    def prepare_marker(self, marker: Marker) -> None:
        marker.status = "armed"

    def is_sensible(self, setup: TableSetup, marker: Marker, at: Point, others: Sequence[Marker]) -> bool:
        clear = min(setup.table.edge_gaps(at).values()) >= 6 and all(math.dist(at, o.at) >= 12 for o in others)
        return clear and all(army.zone.gap(at) > TRIGGER + 1 for army in setup.armies)

    def warnings(self, setup: TableSetup) -> Iterable[str]:
        for marker in setup.markers:
            if marker.fixed and any(army.zone.holds(marker.at) for army in setup.armies):
                yield f"{marker.name} is in a deployment zone, which rewards standing still. [BTR-1]"

    def advice(self, setup: TableSetup, markers: Sequence[Marker]) -> Iterable[tuple[str, str]]:
        names = ", ".join(marker.name for marker in markers)
        yield f"Set out {names} with the numbers 1 to 6 face down, and best outside the zones.", "BTR-1"
        yield "Report a unit that starts, lands or gets out within 2 in of one as a trigger too.", "BTR-3"


class BoobyTrap(SideTurns):
    setup: BoobySetup
    state: BoobyState
    setup_type = BoobySetup
    state_type = BoobyState
    flow = side_turn_flow("Booby Trap", naming=False)
    layout = BoobyLayout()
    orders = (*SideTurns.orders, TriggerTrap, ChooseVariant, Defuse, Gather)
    points = "objectives"
    keeps_roster = False

    @property
    def helpers_roll(self) -> bool:
        return self.setup.options.helpers_roll or self.state.variant

    def faults(self) -> Iterable[str]:
        yield from super().faults()
        numbers = [marker.number for marker in self.state.markers if marker.number]
        if len(set(numbers) & set(dice.TRAP_NUMBERS)) < len(numbers):
            yield "the objectives' numbers are not 1 to 6, once each"

    def tripped(self, unit: Unit, before: Sequence[Point], after: Sequence[Point]) -> list[Marker]:
        """The armed objectives that these paths come within 2 inches of (BTR-2)."""
        armed = [] if unit.profile.is_machine else [each for each in self.state.markers if each.status == "armed"]
        return [each for each in armed if within(min(map(each.gap, before, after)), TRIGGER + unit.profile.base / 2)]

    def share_of_move(self, unit: Unit, after: Sequence[Point]) -> float:
        if not self.tripped(unit, unit.models, after):
            return 1.0
        clear, stopped = 0.0, 1.0
        for _ in range(24):
            share = (clear + stopped) / 2
            partway = [between(start, end, share) for start, end in zip(unit.models, after, strict=True)]
            clear, stopped = (clear, share) if self.tripped(unit, unit.models, partway) else (share, stopped)
        return stopped

    def on_moved(self, unit: Unit, before: Sequence[Point]) -> None:
        for marker in self.tripped(unit, before, unit.models):
            self.start_countdown(marker, unit, "BTR-3" if before == unit.models else "BTR-2")

    def start_countdown(self, marker: Marker, unit: Unit, rule: str) -> None:
        marker.status, marker.unit = "ticking", unit.key
        self.note(f"{unit.name} starts the countdown at {marker.name}", rule)

    def new_turn(self) -> None:
        self.begin_turn()
        for unit in self.state.on_table() if self.turn == 1 and not self.state.refereed else ():
            self.on_moved(unit, unit.models)

    def action_refusal(self, unit: Unit, action: str) -> Refusal | None:
        if any(marker.unit == unit.key for marker in self.state.markers):
            return Refusal(f"{unit.name} is busy defusing, and cannot {action}.", "BTR-4")
        if "defuse" in unit.done:
            return Refusal(f"{unit.name} spent the turn on defusing, and so cannot {action}.", "BTR-4")
        return super().action_refusal(unit, action)

    def to_try(self) -> list[Marker]:
        able = {unit.key for unit in self.state.on_table() if "defuse" not in unit.done} if self.state.due else ()
        return [marker for marker in self.state.markers if marker.name in self.state.due and marker.unit in able]

    def duty(self) -> Refusal | None:
        waiting = " or ".join(marker.name for marker in self.to_try())
        return Refusal(f"A unit must try to defuse {waiting}.", "BTR-4") if waiting else super().duty()

    def running_out(self) -> tuple[str, ...]:
        state = self.state
        return tuple(each.name for each in state.markers if each.unit and state.unit(each.unit).side == state.side)

    def begin_shooting(self) -> None:
        self.state.due = self.running_out()
        for marker in self.to_try():
            if marker in self.to_try() and sum(each.unit == marker.unit for each in self.to_try()) == 1:
                self.defuse(marker)

    def close_in(self, unit: Unit, marker: Marker, count: int, others_move: float) -> None:
        """The nearest models step into contact, and the others may follow."""
        before, nearest = unit.models, sorted(unit.models, key=marker.gap)[:count]
        gaps = [max(0, marker.gap(model) - unit.profile.base / 2) for model in before]
        unit.models = tuple(
            toward(model, marker.at, gap if model in nearest else min(others_move, max(0, gap - unit.profile.base)))
            for model, gap in zip(before, gaps, strict=True)
        )
        self.on_moved(unit, before)

    def defuse(self, marker: Marker) -> None:
        unit, helpers = self.state.unit(marker.unit), 1
        unit.done += ("defuse",)
        self.note(f"{unit.name} cannot fire: one model goes to {marker.name}, and the rest may move 2 in", "BTR-4")
        if self.helpers_roll:
            touching = sum(within(marker.gap(model), unit.profile.base / 2) for model in unit.models)
            helpers = measuring.count(
                self, f"How many models touch {marker.name}", "BTR-9", lambda: max(1, touching), 1
            )
        if unit.models:
            self.close_in(unit, marker, 1, FREE_MOVE)
        self._turn_over(marker)
        if dice.defuses(self, f"Defusing {marker.name}", "BTR-5", marker.number, helpers):
            marker.status, marker.unit = "defused", ""
            self.note(f"{marker.name} is defused, and Troops can now hold it", "BTR-6")
        else:
            self.explode(marker)

    def _turn_over(self, marker: Marker) -> None:
        subject = f"The number under {marker.name}"
        if marker.number:  # A Gherkin scenario has set the number.
            self.record(dice.Revealed(subject, marker.number, rule="BTR-1"))
        else:
            seen, kind = (each.number for each in self.state.markers), "table" if self.state.refereed else "dice"
            marker.number = dice.draw_trap_number(self, subject, "BTR-1", seen, kind)

    def explode(self, marker: Marker) -> None:
        marker.status, marker.unit = "removed", ""
        self.note(f"{marker.name} explodes and is removed", "BTR-7")
        if self.state.refereed:
            self.note(f"{BLAST}. Report any loss with 'lost' or 'destroyed'", "BTR-7")
        for unit in self.state.on_table():
            profile = unit.profile
            if under := sum(within(math.dist(at, marker.at), BLAST_RADIUS + profile.base / 2) for at in unit.models):
                hits = dice.blast_wounds(self, f"Blast on {unit.name}", "BTR-7", profile.toughness, under)
                save = min(profile.invulnerable, COVER_SAVE if self.table.in_cover(unit.at) else NO_SAVE)
                faces, wounds = combat.roll_saves(self, unit, hits, save, "BTR-7")
                if faces:
                    self.record(dice.Rolled(f"{unit.name} saves ({save}+)", faces, rule="BTR-7"))
                combat.wound(self, unit, wounds, "booby trap")

    def end_phase(self) -> None:
        due, self.state.due = self.state.due, ()
        for marker in self.state.markers:
            if marker.name in due and marker.status == "ticking":
                self.note(f"Time runs out at {marker.name}", "BTR-8")
                self.explode(marker)
        super().end_phase()

    def end_turn(self) -> None:
        needed = GOES_ON.get(self.turn)
        if self.turn >= LAST_TURN or (needed and not dice.goes_on(self, "Another turn", "BTR-10", needed)):
            for marker in self.state.markers:
                if marker.status == "defused" and (side := judge(self, marker)):
                    self.award(side, 1, f"holds {marker.name}", "BTR-6")
            self.conclude(self.leading(), "last turn", "BTR-10")

    steps = {**SideTurns.steps, "new turn": new_turn, "shooting": begin_shooting, "end of turn": end_turn}
