"""Epic's turn, and what its objectives do to army morale."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from string import ascii_uppercase
from typing import Annotated

from cards.errors import BadInput
from mission.core.flow import Flow, Transition
from mission.core.moves import Move
from mission.core.options import option
from mission.core.parsing import pick_name, unreadable
from mission.core.questions import Words
from mission.tabletop.rules import dice
from mission.tabletop.rules.game import AT_THE_TABLE, ORDERS, TableGame, each_side, real_table
from mission.tabletop.rules.missions.epic import bunker, rescue_and_capture
from mission.tabletop.rules.missions.epic.layout import KINDS, EpicLayout
from mission.tabletop.rules.orders import Order
from mission.tabletop.rules.parsing import Typed, read_side, trailing_number
from mission.tabletop.rules.state import BattleOptions, TableSetup, TableState
from mission.tabletop.rules.table import measuring
from mission.tabletop.rules.table.control import Control, judge
from mission.tabletop.rules.table.geometry import Point, within
from mission.tabletop.rules.table.placement import spare_names
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.combat import CLOSE_COMBAT, Fire
from mission.tabletop.rules.units.deployment import PlaceObjective
from mission.tabletop.rules.units.forces import Unit

MOST_OBJECTIVES = 12


class EpicOptions(BattleOptions, frozen=True, kw_only=True):
    enemy_carrier_scores: Annotated[bool, option("EPC-9", "A Rescue also pays an enemy who carries it.")] = True
    critical_on: Annotated[int, option("EPC-11", "What makes a hit on a Bunker critical.", ge=1, le=6)] = 6


class EpicSetup(TableSetup, frozen=True, kw_only=True):
    options: EpicOptions


class EpicState(TableState, kw_only=True):
    last_turn: int = 0
    reached: tuple[str, ...] = ()  # The Capture objectives whose owner is choosing.
    spoils: tuple[str, ...] = ()  # Rescue objectives that the victor of a close combat may take at once.
    victor: str = ""


class ObjectiveList(Words, frozen=True, kw_only=True):
    """Asks for the kinds of a side's objectives, so that a screen can offer a form."""


class AssaultBunker(Fire, frozen=True):
    verb = "assault"
    usage = "assault UNIT at TARGET"
    help = "Attack what the unit touches, in the Assault phase."
    cause = CLOSE_COMBAT

    @classmethod
    def reach(cls, unit: Unit) -> float:
        return 0


class ChangeMorale(Order, frozen=True):
    verb = "morale"
    usage = "morale SIDE -N"
    help = "Report morale lost in combat, or gained."
    side: str
    change: int

    def __str__(self) -> str:
        return f"morale {self.side} {self.change:+}"

    @classmethod
    def read(cls, game: "Epic", words: Typed) -> Order:
        named, change = trailing_number(words, cls.usage)
        if words[-1][0] not in "+-":
            raise unreadable(f"Give the sign, as in -{change}; 'fix SIDE morale {change}' sets it.")
        return cls(read_side(game, named), change)

    def carry_out(self, game: "Epic") -> None:
        game.award(self.side, self.change, "reported from combat", "EPC-16")


class Epic(TableGame):
    setup: EpicSetup
    state: EpicState
    setup_type = EpicSetup
    state_type = EpicState
    flow = Flow(
        "Epic",
        [
            Transition("set-up", "next", "objectives"),
            *each_side("objectives", "deployment"),
            *each_side("deployment", "new turn"),
            Transition("new turn", "next", AT_THE_TABLE, real_table),
            Transition("new turn", "next", "movement"),
            *each_side("movement", "shooting"),
            *each_side("shooting", "assault"),
            *each_side("assault", "rally"),
            Transition(AT_THE_TABLE, "next", "rally"),
            Transition("rally", "next", "captures"),
            *each_side("captures", "morale check"),
            Transition("morale check", "next", "new turn"),
            Transition("*", "finish", "over"),
        ],
    )
    layout = EpicLayout()
    control = Control(15, "EPC-5", closer_wins=True)
    orders = (*ORDERS, PlaceObjective, AssaultBunker, ChangeMorale, bunker.BunkerReport, *rescue_and_capture.ORDERS)
    acting_phases = ("movement", "shooting", "assault", "captures")
    sequence_rule = "EPC-16"
    points = "morale"
    fixable = ("morale",)
    least_score = -999
    keeps_roster = False

    def apply(self, move: Move) -> Sequence[Move] | None:
        self.state.spoils = ()
        return super().apply(move)

    def end_phase(self) -> None:
        self.state.spoils = self.state.reached = ()
        super().end_phase()

    def faults(self) -> Iterable[str]:
        yield from super().faults()
        if not set(self.state.reached + self.state.spoils) <= {marker.name for marker in self.state.in_play()}:
            yield "a choice waits on an objective that is not in play"

    def set_up(self) -> None:
        self.state.last_turn = self.setup.last_turn
        for army in self.setup.armies:
            subject = f"{army.side.capitalize()}'s starting morale"
            morale = (
                measuring.number(self, subject, "EPC-16", 1, 9999, army.morale) if self.state.refereed else army.morale
            )
            self.award(army.side, int(morale), "starting morale", "EPC-16")
        super().set_up()

    def brief(self) -> None:
        state = self.state
        state.last_turn = int(measuring.number(self, "The last turn, or 0 for none", "EPC-16", 0, 99, state.last_turn))
        self.note(f"The kinds of objective are {', '.join(KINDS)}. List them with commas, or say none", "EPC-1")
        for side in self.sides:
            usual = ", ".join(marker.kind for marker in state.markers if marker.side == side) or "none"
            subject = f"{side.capitalize()}'s objectives"
            asked = ObjectiveList(kind="table", subject=subject, rule="EPC-1", default=usual, check=_fault)
            kinds = _kinds(str(self.ask(asked)))
            if kinds != _kinds(usual):
                state.markers = [marker for marker in state.markers if marker.side != side]
                names = spare_names(ascii_uppercase, state.markers)
                state.markers += [
                    Marker(name=name, kind=kind, side=side) for kind, name in zip(kinds, names, strict=False)
                ]

    def new_turn(self) -> None:
        self.begin_turn()
        self.state.first = self.state.side = self.goes_first()

    def goes_first(self) -> str:
        """On a virtual table the sides take turns to go first (TAB-9)."""
        return self.sides[self.turn % 2 == 0]

    def on_moved(self, unit: Unit, before: Sequence[Point]) -> None:
        for marker in self.state.in_play("rescue"):
            gap = min(map(marker.gap, before, unit.models))
            if marker.unit == unit.key:
                marker.put(unit.at)
            elif rescue_and_capture.may_take(marker, unit.side) and within(gap, unit.profile.base / 2):
                rescue_and_capture.pick_up(self, marker, unit)

    def on_left_table(self, unit: Unit, victor: str = "") -> None:
        for marker in self.state.markers:
            if marker.unit == unit.key and unit.aboard:
                rescue_and_capture.pick_up(self, marker, self.state.unit(unit.aboard))
            elif marker.unit == unit.key:
                claims = bool(victor) and self.state.unit(victor).status == "table"
                unnamed = not victor and self.state.refereed and unit.cause == CLOSE_COMBAT
                rescue_and_capture.drop(
                    self, marker, self.state.unit(victor).name if claims else "an attacker" if unnamed else None
                )
                if claims:
                    self.state.spoils += (marker.name,)
                    self.state.victor = victor

    def pay_for(self, unit: Unit) -> None:
        self.award(unit.side, -unit.profile.morale, f"lost {unit.name}", "EPC-16", unit=unit.key)

    def structures(self, side: str) -> Sequence[Marker]:
        return [marker for marker in self.state.in_play("bunker") if marker.side == side]

    def attack_structure(self, unit: Unit, marker: Marker, cause: str) -> None:
        if cause == CLOSE_COMBAT:
            bunker.storm(self, unit, marker)
        else:
            bunker.shoot(self, marker, unit.attack_dice)

    def rally(self) -> None:
        """Awards morale. An objective pays only the side that placed it (EPC-2), except for a Rescue."""
        for marker in self.state.in_play():
            if marker.kind == "take-and-hold" and judge(self, marker) == marker.side:
                morale = dice.roll_morale(self, f"Morale for {marker.name}", "EPC-6", sides=3)
                self.award(marker.side, morale, f"holds {marker.name}", "EPC-6")
            elif marker.kind == "cleanse" and judge(self, marker) == marker.side:
                self.award(marker.side, 1, f"holds {marker.name}", "EPC-15")
            elif marker.status == "carried":
                side = self.state.unit(marker.unit).side
                if side == marker.side or self.setup.options.enemy_carrier_scores:
                    self.award(side, 1, f"carries {marker.name}", "EPC-9")
                    self.award(self.setup.enemy(side), -1, f"{side} carries {marker.name}", "EPC-9")

    def offer_captures(self) -> None:
        for marker in self.state.in_play("capture"):
            subject = f"Is a unit of {marker.side} in base contact with {marker.name}"
            if marker.side == self.actor and measuring.whether(self, subject, "EPC-14", partial(self._touched, marker)):
                self.state.reached += (marker.name,)

    def _touched(self, marker: Marker) -> bool:
        return any(within(unit.gap(marker), 0) for unit in self.state.on_table(marker.side))

    def check_morale(self) -> None:
        if min(self.state.scores.values()) <= 0:
            self.conclude(self.leading(), "morale broken", "EPC-16")
        elif not self.state.last_turn:
            self.check_round_cap()
        elif self.turn >= self.state.last_turn:
            self.conclude(self.leading(), "last turn", "EPC-16")

    steps = {
        "set-up": set_up,
        "new turn": new_turn,
        "rally": rally,
        "captures": offer_captures,
        "morale check": check_morale,
    }


def _kinds(line: str) -> list[str]:
    typed = re.sub(r"take\W*(and\W*)?hold", "take", line.lower()).replace(",", " ").split()
    return [pick_name(word, KINDS, "kind of objective") for word in typed if word not in ("none", "and")]


def _fault(line: str) -> str | None:
    try:
        return None if len(_kinds(line)) <= MOST_OBJECTIVES else f"a side has at most {MOST_OBJECTIVES}"
    except BadInput as error:
        return str(error).removesuffix(".")
