"""The base class of the six missions. A mission overrides the last group of methods."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from typing import Any, ClassVar, Literal, NamedTuple, cast

from mission.core.errors import Refusal, UnreadableMove
from mission.core.events import Note
from mission.core.flow import Transition
from mission.core.game import Game
from mission.core.moves import Move
from mission.core.result import Casualty, Result
from mission.tabletop.rules import invariants
from mission.tabletop.rules.corrections import FixBattle
from mission.tabletop.rules.log_events import Heading, Scored, UnitMoved
from mission.tabletop.rules.orders import ConcedeBattle, DeclareWinner, Next, Order, Turn
from mission.tabletop.rules.reports import Lost, Relocate, ReportDestroyed
from mission.tabletop.rules.state import ScoreLine, TableSetup, TableState
from mission.tabletop.rules.table.control import Control
from mission.tabletop.rules.table.geometry import Point
from mission.tabletop.rules.table.placement import ObjectiveLayout, place_markers
from mission.tabletop.rules.table.terrain_and_zones import Marker, Table
from mission.tabletop.rules.units import deployment
from mission.tabletop.rules.units.combat import Fire
from mission.tabletop.rules.units.forces import Profile, Unit, muster, unit_key
from mission.tabletop.rules.units.movement import Disembark, Embark, Go

Steps = Mapping[str, Callable[[Any], None]]

AT_THE_TABLE = "at the table"  # The phase in which the players fight on a real table, and only report.
LASTING = (AT_THE_TABLE, "objectives", "deployment", "infiltration", "scouts", "movement", "shooting", "assault")
PHASES_FOR = {"move": ("movement", "scouts"), "fire": ("shooting",), "assault": ("assault",)}
STAND_IN = "Moving and fighting use Mission's own simple stand-in, not any publisher's combat rules"
ORDERS = (
    Next,
    deployment.DeployUnit,
    Go,
    Fire,
    Embark,
    Disembark,
    ReportDestroyed,
    Lost,
    Relocate,
    Turn,
    FixBattle,
    ConcedeBattle,
    DeclareWinner,
)


class Naming(NamedTuple):
    """The unit that each side names at the start."""

    title: str
    rule: str
    enemy: bool = False


Grade = Literal["massacre", "major victory", "minor victory", "tie"]
Reason = Literal[
    Grade, "points limit", "morale broken", "last turn", "last round", "round cap", "concession", "declared"
]


def real_table(state: TableState) -> bool:
    return state.refereed


def each_side(phase: str, then: str) -> list[Transition]:
    return [Transition(phase, "hand over", phase), Transition(phase, "next", then)]


class TableGame(Game[TableSetup, TableState]):
    layout: ClassVar[ObjectiveLayout]
    control: ClassVar[Control]
    orders: ClassVar[Sequence[type[Order]]] = ORDERS
    steps: ClassVar[Steps] = {}  # What happens at the start of each phase.
    acting_phases: ClassVar[Sequence[str]] = ()
    turn_each: ClassVar[bool] = False  # Whether each side has a turn of its own.
    naming: ClassVar[Naming]
    sequence_rule: ClassVar[str]
    period: ClassVar[str] = "turn"
    points: ClassVar[str] = "VP"
    fixable: ClassVar[Sequence[str]] = ()
    least_score: ClassVar[int] = 0
    loss_rule: ClassVar[str] = "TAB-7"
    keeps_roster: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        cls.verbs = tuple(dict.fromkeys(order.verb for order in cls.orders))

    @property
    def sides(self) -> Sequence[str]:
        return self.setup.sides

    @property
    def actor(self) -> str:
        return self.state.side

    @property
    def table(self) -> Table:
        return self.setup.table

    @property
    def takes_any_name(self) -> bool:
        return self.state.refereed and not self.keeps_roster

    def new_state(self, seed: int) -> TableState:
        first, scores = self.sides[0], dict.fromkeys(self.sides, 0)
        made = cast(type[TableState], self.state_type)
        return made(seed=seed, phase="set-up", refereed=self.setup.refereed, side=first, first=first, scores=scores)

    def begin(self) -> None:
        self.play_on()

    def list_moves(self) -> Iterable[Move]:
        return self._offers() + ([] if self.duty() else [Next()])

    def check_move(self, move: Move) -> Refusal | None:
        if not isinstance(move, Order) or type(move) not in self.orders:
            return Refusal(f"This mission has no move '{move.verb}'.")
        try:
            return self._wrong_table(type(move)) or move.refusal(self)
        except LookupError as error:
            return Refusal(f"In this game {error}.")

    def apply(self, move: Move) -> Sequence[Move] | None:
        cast(Order, move).carry_out(self)
        return self.play_on()

    def read(self, verb: str, words: Sequence[str]) -> Move:
        order = next(order for order in self.orders if order.verb == verb)
        if refusal := self._wrong_table(order):
            raise UnreadableMove(refusal)
        return order.read(self, words)

    def faults(self) -> Iterable[str]:
        return invariants.faults(self)

    def summary(self) -> dict[str, Any]:
        winner = self.result.winner if self.result else None
        return {**super().summary(), "winner": winner, "scores": dict(self.state.scores)}

    def casualties(self) -> Sequence[Casualty]:
        return [Casualty(unit.name, unit.cause) for unit in self.state.units if not unit.alive]

    def takes(self, order: type[Order]) -> bool:
        return order.table != ("virtual" if self.state.refereed else "real")

    def _wrong_table(self, order: type[Order]) -> Refusal | None:
        if self.takes(order):
            return None
        instead = "play it on your own and report what came of it" if self.state.refereed else "this one is measured"
        return Refusal(f"'{order.verb}' is for a {order.table} table; {instead}.", "TAB-7")

    def _offers(self) -> list[Move]:
        return [move for order in self.orders if self.takes(order) for move in order.offers(self)]

    # The sequence.

    def play_on(self) -> Sequence[Move] | None:
        """Go on to the next choice. A phase in which a side can do nothing is skipped (TAB-9)."""
        state = self.state
        while state.result is None:
            if not state.step_done:
                if self.halt_at == state.phase:
                    return None
                self.open_phase()
            elif (offers := self._offers()) or self._lasts() or self.duty():
                state.paused = True
                return offers if self.duty() else [*offers, Next()]
            else:
                self.end_phase()
        return None

    def open_phase(self) -> None:
        self.state.step_done = True
        if self.state.phase in self.steps:
            self.steps[self.state.phase](self)

    def _lasts(self) -> bool:
        state = self.state
        if state.phase == "objectives" and not state.refereed:
            return bool(deployment.movable(self, state.side))
        return state.phase == AT_THE_TABLE or (state.paused and state.phase in LASTING and not state.refereed)

    def end_phase(self) -> None:
        """Hands the phase to the second side if both play it, and otherwise goes to the next phase."""
        state = self.state
        shared = any(row.source == state.phase and row.trigger == "hand over" for row in self.flow.table)
        if shared and state.side == state.first:
            self.change_phase("hand over", self.setup.enemy(state.side))
        else:
            self.change_phase("next", state.first if shared else state.side)

    def change_phase(self, trigger: str, side: str) -> None:
        if self.state.result is None:
            self.flow.fire(self.state, trigger)
            self.state.side, self.state.step_done, self.state.paused = side, False, False

    def decline(self) -> None:
        """Do as little as the rules allow, and go on to the next choice."""
        cast(Order, self._offers()[-1] if self.duty() else Next()).carry_out(self)
        self.play_on()

    def set_up(self) -> None:
        state, setup = self.state, self.setup
        if state.refereed:
            state.markers = list(map(copy, setup.markers))
            self.brief()
            for words, rule in self.layout.advice(setup, state.markers):
                self.note(words, rule)
            return
        self.note(STAND_IN, "TAB-7")
        state.markers = place_markers(self.layout, setup, state.seed)
        state.units = [muster(army.side, profile, self.table) for army in setup.armies for profile in army.units]
        deployment.deploy_forces(self.layout, setup, state.units, state.seed)

    def begin_turn(self) -> None:
        self.state.turn += 1
        for unit in self.state.units:
            unit.done = ()
        self.record(Heading(f"{self.period.capitalize()} {self.turn}", rule=self.sequence_rule))

    def begin_naming(self) -> None:
        """Names the unit at once if the scenario has chosen it, or if only one unit qualifies."""
        side = self.actor
        given = unit_key(self.named_from(side), self.setup.armies[self.sides.index(side)].named)
        able = [unit for unit in self.nameable(side) if unit.key == given] or self.nameable(side)
        if len(able) == 1:
            self.name_unit(side, able[0])

    def nameable(self, side: str) -> list[Unit]:
        return [unit for unit in self.state.units if not self.naming_refusal(side, unit)]

    def named_from(self, side: str) -> str:
        return self.setup.enemy(side) if self.naming.enemy else side

    def name_unit(self, side: str, unit: Unit) -> None:
        self.state.named[side] = unit.key
        self.note(f"{side}'s {self.naming.title} is {unit.name}", self.naming.rule)

    # Helpers for the rules.

    def note(self, words: str, rule: str) -> None:
        self.record(Note(words, rule=rule))

    def reported(self, key: str, name: str = "") -> Unit:
        """Returns the unit that a report names. If the referee keeps no roster, a new name adds a unit."""
        if self.state.find(key) is None and self.takes_any_name:
            side, _, words = key.partition("-")
            self.state.units.append(muster(side, Profile(name=name or words.replace("-", " ")), None))
        return self.state.unit(key)

    def award(self, side: str, points: int, reason: str, rule: str, tally: str = "", unit: str = "") -> None:
        state = self.state
        if points:
            state.sheet += (ScoreLine(state.turn, side, points, reason, rule, tally, unit),)
            state.scores[side] += 0 if tally else points
            total = state.tally(side, tally) if tally else state.scores[side]
            self.record(Scored(side, points, tally or self.points, reason, total, rule=rule))

    def leading(self, counts: Mapping[str, int] | None = None) -> str | None:
        """Returns the side with the higher score, or the higher of `counts`. A tie gives None."""
        first, second = ((counts or self.state.scores)[side] for side in self.sides)
        return None if first == second else self.sides[second > first]

    def conclude(self, winner: str | None, reason: Reason, rule: str) -> None:
        values = {side: 0.5 if winner is None else float(side == winner) for side in self.sides}
        self.finish(Result("win" if winner else "draw", reason, rule, values, winner))

    def check_round_cap(self) -> None:
        if self.result is None and self.turn >= self.setup.options.round_cap:
            self.conclude(self.leading(), "round cap", "TAB-6")

    def ready(self, action: str) -> list[Unit]:
        """The units that may take an action now."""
        if self.state.phase not in (*PHASES_FOR[action], "activations"):
            return []
        return [unit for unit in self.state.on_table(self.actor) if not self.action_refusal(unit, action)]

    # Hooks that a mission may override.

    def brief(self) -> None:
        """Ask the players at a real table for what the mission needs."""

    def duty(self) -> Refusal | None:
        """Returns what a side must still do before the phase can end, as a refusal."""
        if self.state.phase == "naming" and self.actor not in self.state.named:
            return Refusal(f"{self.actor} must first choose its {self.naming.title}.", self.naming.rule)
        return None

    def moment(self, side: str, phase: str) -> tuple[int, int]:
        """Returns a key that sorts the phases of a turn, and the sides within them, in the order of play."""
        return self.flow.phases.index(phase), side != self.state.first

    def naming_refusal(self, side: str, unit: Unit) -> Refusal | None:
        owner = self.named_from(side)
        wrong = Refusal(f"{side}'s {self.naming.title} must be one of {owner}'s units.", self.naming.rule)
        return None if unit.side == owner else wrong

    def action_refusal(self, unit: Unit, action: str) -> Refusal | None:
        state = self.state
        if state.phase not in PHASES_FOR[action] or unit.side != state.side:
            return Refusal(f"{unit.name} cannot {action} in {state.side}'s {state.phase} step.", self.sequence_rule)
        return Refusal(f"{unit.name} has acted in this phase.", "TAB-7") if state.phase in unit.done else None

    def spend(self, unit: Unit, action: str) -> None:
        unit.done += (self.state.phase,)

    def deploy_refusal(self, unit: Unit) -> Refusal | None:
        state = self.state
        if state.phase != "deployment" or unit.side != state.side or unit.status != "table":
            return Refusal(f"{unit.name} cannot be deployed in {state.side}'s {state.phase} step.", "TAB-9")
        return Refusal(f"{unit.name} is deployed.", "TAB-9") if unit.profile.at or state.phase in unit.done else None

    def entry_places(self, unit: Unit) -> Sequence[Point]:
        return deployment.zone_places(self.layout, self.setup, unit.side)

    def entry_refusal(self, unit: Unit, at: Point) -> Refusal | None:
        return deployment.zone_refusal(self.setup, unit, unit.shifted(at), self.layout.rule)

    def enter(self, unit: Unit, at: Point) -> None:
        unit.models = unit.shifted(at, self.table)
        unit.done += (self.state.phase,)
        self.record(UnitMoved(unit.name, at, "deploys at", rule="TAB-4"))

    def path_refusal(self, unit: Unit, move: Go) -> Refusal | None:
        return None

    def share_of_move(self, unit: Unit, after: Sequence[Point]) -> float:
        """How much of a move is made before something stops it."""
        return 1.0

    def sees(self, unit: Unit, target: Unit) -> bool:
        return True

    def structures(self, side: str) -> Sequence[Marker]:
        """The objectives that a side can attack."""
        return ()

    def attack_structure(self, unit: Unit, marker: Marker, cause: str) -> None:
        raise NotImplementedError

    def on_moved(self, unit: Unit, before: Sequence[Point]) -> None:
        """Called when a unit has moved. If it was set down instead, `before` is its new position."""

    def on_left_table(self, unit: Unit, victor: str = "") -> None:
        """Called when a unit boards or is destroyed. `victor` is the unit that destroyed it in close combat."""

    def on_destroyed(self, unit: Unit) -> None:
        self.pay_for(unit)

    def pay_for(self, unit: Unit) -> None:
        """Awards the points for a destroyed unit."""

    def goes_first(self) -> str:
        """Returns the side that goes first in this turn, unless the dice or the players decide otherwise."""
        return self.sides[0]

    def check_result(self) -> None:
        """End the game if it is decided, in a mission that does not wait for the end of a turn."""
