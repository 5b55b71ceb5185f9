"""What Hardpoint, Assault and Slayer share: squads, rounds of alternating phases, and the points limit."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Annotated, ClassVar, Literal, get_args

from mission.core.errors import IllegalMove, Refusal
from mission.core.flow import Flow, Transition
from mission.core.moves import Move
from mission.core.options import option
from mission.tabletop.rules import dice
from mission.tabletop.rules.game import AT_THE_TABLE, ORDERS, Steps, TableGame, each_side, real_table
from mission.tabletop.rules.orders import Order
from mission.tabletop.rules.parsing import Typed, read_unit
from mission.tabletop.rules.state import BattleOptions, TableSetup, TableState
from mission.tabletop.rules.table import measuring
from mission.tabletop.rules.table.control import Control, judge
from mission.tabletop.rules.table.geometry import CENTRE, Point, spot, within
from mission.tabletop.rules.table.placement import ObjectiveLayout, near_an_edge, outside_zone, spare_names
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.combat import Fire
from mission.tabletop.rules.units.forces import FROM_RESERVE, Profile, Unit
from mission.tabletop.rules.units.roster import ask_roster

Size = Literal["quick", "standard", "epic"]
BySize = tuple[int, int, int]
SIZES: tuple[Size, ...] = get_args(Size)
COST_LIMIT: BySize = (200, 400, 600)
ACTIVATIONS = 2
HOME_NAMES = (
    "Bravo",
    "Charlie",
    "Delta",
    "Echo",
    "Foxtrot",
    "Golf",
    "Hotel",
    "India",
    "Juliett",
    "Kilo",
    "Lima",
    "Mike",
)


class SkirmishOptions(BattleOptions, frozen=True, kw_only=True):
    size: Annotated[Size, option("SKM-1", "The cost limit, 200, 400 or 600, and so what everything pays.")] = "standard"


class KillOptions(SkirmishOptions, frozen=True, kw_only=True):
    """The options of Assault and Slayer, in which the first side to reach the points limit wins."""

    limit_checked: Annotated[
        Literal["at-once", "phase"], option("SKM-4", "Whether the points limit ends it at once, or as the phase ends.")
    ] = "at-once"


class SkirmishSetup(TableSetup, frozen=True, kw_only=True):
    options: SkirmishOptions


class SkirmishState(TableState, kw_only=True):
    size: Size = "standard"
    activations: int = 0  # Left in this phase.
    active: str = ""  # The character that has moved and may still attack.


class SkirmishLayout(ObjectiveLayout):
    rule = "SKM-1"
    keys: ClassVar[tuple[str, ...]] = ("zone", "size")
    home_rule: ClassVar[str]

    def homes(self, setup: SkirmishSetup) -> int:
        """How many objectives each side places."""
        return 0

    def squad(self, setup: SkirmishSetup, units: Sequence[Profile]) -> Sequence[Profile]:
        # A referee asks for the size, and leaves characters out then.
        return units if setup.refereed else squad_at(setup.options.size, units)

    def force_refusal(self, setup: SkirmishSetup, side: str, units: Sequence[Profile]) -> Refusal | None:
        return None if setup.refereed else self.squad_refusal(setup.options.size, side, units)

    def squad_refusal(self, size: Size, side: str, units: Sequence[Profile]) -> Refusal | None:
        cost, limit = sum(unit.price for unit in units), COST_LIMIT[SIZES.index(size)]
        if cost > limit:
            return Refusal(f"{side}'s squad costs {cost}, over the {size} limit of {limit}.", "SKM-1")
        if any(unit.arrives in FROM_RESERVE for unit in units):
            return Refusal("A skirmish has no reserves.", "SKM-1")
        return None

    def markers(self, setup: SkirmishSetup) -> list[Marker]:
        """Alpha is at the centre (SKM-2), and the rest are the sides' own."""
        markers, homes = list(setup.markers), self.homes(setup)
        central = [marker for marker in markers if not marker.side]
        if len(central) > 1:
            names = ", ".join(marker.name for marker in central)
            raise IllegalMove(Refusal(f"Only Alpha belongs to no side, but there are {names}.", "SKM-2"))
        if central:
            central[0].fixed = True
        else:
            markers.insert(0, Marker(name="Alpha", fixed=True))
        names_left = spare_names(HOME_NAMES, setup.markers)
        for side in setup.sides:
            given = sum(marker.side == side for marker in markers)
            if given > homes:
                raise IllegalMove(Refusal(f"{side} places {homes} objectives, not {given}.", self.home_rule))
            markers += [Marker(name=next(names_left), side=side) for _ in range(homes - given)]
        return markers

    def site_refusal(self, setup: TableSetup, marker: Marker, at: Point) -> Refusal | None:
        if not marker.side:
            away = math.dist(at, CENTRE)
            words = f"{marker.name} at {spot(at)} is {setup.table.length(away)} from the centre, where it belongs."
            return None if within(away, 0) else Refusal(words, "SKM-2")
        return near_an_edge(setup.table, marker, at, self.margin, self.home_rule) or outside_zone(
            setup, marker.name, at, marker.side, self.home_rule
        )

    def advice(self, setup: TableSetup, markers: Sequence[Marker]) -> Iterable[tuple[str, str]]:
        if any(not marker.side for marker in markers):
            yield "Set out terrain, then objectives, and then deploy.", "SKM-1"
            yield "Alpha goes at the centre. Agree what each objective is measured from.", "SKM-2"
        for side in setup.sides:
            if names := ", ".join(marker.name for marker in markers if marker.side == side):
                yield f"{side} puts {names} in its own zone, at least 12 in from every edge.", self.home_rule


def squad_at(size: Size, units: Sequence[Profile]) -> list[Profile]:
    return [unit for unit in units if unit.size in SIZES[: SIZES.index(size) + 1]]


def yet_to_act(state: TableState, side: str = "") -> list[Unit]:
    """Returns the units that have not acted in this round. Passengers count, since they may get out."""
    return [unit for unit in state.units if unit.alive and side in ("", unit.side) and "activation" not in unit.done]


def all_have_acted(state: TableState) -> bool:
    return not yet_to_act(state)


def skirmish_flow(name: str, *, naming: bool) -> Flow:
    return Flow(
        name,
        [
            Transition("set-up", "next", "naming" if naming else "objectives"),
            *(each_side("naming", "objectives") if naming else ()),
            *each_side("objectives", "deployment"),
            *each_side("deployment", "initiative"),
            Transition("initiative", "next", AT_THE_TABLE, real_table),
            Transition("initiative", "next", "activations"),
            Transition("activations", "next", "scoring", all_have_acted),
            Transition("activations", "next", "activations"),
            Transition(AT_THE_TABLE, "next", "scoring"),
            Transition("scoring", "next", "end of round"),
            Transition("end of round", "next", "initiative"),
            Transition("*", "finish", "over"),
        ],
    )


class HoldOrder(Order, frozen=True):
    verb = "hold"
    usage = "hold UNIT"
    help = "End a character's activation without doing more."
    table = "virtual"
    unit: str

    @classmethod
    def read(cls, game: "Skirmish", words: Typed) -> Order:
        return cls(game.state.active if game.state.active and not words else read_unit(game, words, game.actor).key)

    @classmethod
    def offers(cls, game: "Skirmish") -> Iterable[Order]:
        return [cls(unit.key) for unit in yet_to_act(game.state, game.actor) if not game.action_refusal(unit, "hold")]

    def refusal(self, game: "Skirmish") -> Refusal | None:
        unit = game.state.unit(self.unit)
        return game.action_refusal(unit, "hold") if unit.alive else Refusal(f"{unit.name} is destroyed.", "TAB-7")

    def carry_out(self, game: "Skirmish") -> None:
        unit = game.state.unit(self.unit)
        game.note(f"{unit.name} holds", "SKM-5")
        game.spend(unit, "hold")


class Skirmish(TableGame):
    setup: SkirmishSetup
    state: SkirmishState
    setup_type: ClassVar[type[SkirmishSetup]] = SkirmishSetup
    state_type = SkirmishState
    layout: ClassVar[SkirmishLayout]
    control = Control(3, "SKM-3")
    orders: ClassVar[Sequence[type[Order]]] = (*ORDERS, HoldOrder)
    period = "round"
    sequence_rule = "SKM-5"
    loss_rule = "SKM-6"
    pays_for_items: ClassVar[bool] = True

    def pays(self, marker: Marker, side: str) -> tuple[BySize, str]:
        """What an objective pays a side each round, and the rule."""
        raise NotImplementedError

    def bounty(self, unit: Unit) -> Iterable[tuple[int, str, str]]:
        """What a character's death pays the opponent: points, what for, and the rule."""
        yield unit.profile.cost + unit.items, f"destroyed {unit.name}", "ASL-2"

    def sized(self, amounts: BySize) -> int:
        return amounts[SIZES.index(self.state.size)]

    @property
    def limit(self) -> int:
        return self.sized(COST_LIMIT)

    @property
    def ends_at_once(self) -> bool:
        """Hardpoint waits for the end of the phase (SKM-4)."""
        options = self.setup.options
        return isinstance(options, KillOptions) and options.limit_checked == "at-once"

    def play_on(self) -> Sequence[Move] | None:
        if self.ends_at_once:
            self.check_result()
        return super().play_on()

    def new_state(self, seed: int) -> TableState:
        state = super().new_state(seed)
        assert isinstance(state, SkirmishState)
        state.size = self.setup.options.size
        return state

    def faults(self) -> Iterable[str]:
        yield from super().faults()
        if self.state.active and self.state.unit(self.state.active) not in yet_to_act(self.state, self.actor):
            yield "the active character cannot act"

    def brief(self) -> None:
        answer = measuring.choice(self, "Size: quick, standard or epic", "SKM-1", SIZES, self.state.size)
        size = self.state.size = next(size for size in SIZES if size == answer)
        self.note("List a squad, with items after a plus: Medic 30+10, Grunt 20 x3, Truck 90 vehicle", "SKM-1")
        for army in self.setup.armies:
            fault = partial(self.layout.squad_refusal, size, army.side)
            ask_roster(self, army.side, "SKM-1", squad_at(size, army.units), fault)

    def roll_initiative(self) -> None:
        """Starts a round. At a real table nothing is rolled, since no points depend on who starts."""
        self.begin_turn()
        if self.state.refereed:
            return
        starter = None
        while starter is None:
            totals = {}
            for side in self.sides:
                roll = dice.throw(self, f"{side}'s initiative", "SKM-5", 2, amendable=True)
                dice.record_roll(self, f"{side}'s initiative", "SKM-5", roll)
                totals[side] = sum(roll.faces) + roll.modifier
            starter = self.leading(totals)
        self.state.first = self.state.side = starter
        self.note(f"{starter} starts the round", "SKM-5")

    def begin_activations(self) -> None:
        self.state.activations = ACTIVATIONS

    def action_refusal(self, unit: Unit, action: str) -> Refusal | None:
        state = self.state
        if state.phase != "activations" or unit.side != state.side or not state.activations:
            return Refusal(f"{unit.name} cannot act in {state.side}'s {state.phase} step.", "SKM-5")
        if "activation" in unit.done:
            return Refusal(f"{unit.name} has acted in this round.", "SKM-5")
        if state.active and (state.active != unit.key or action == "move"):
            return Refusal(f"{state.unit(state.active).name} has moved, and must now fire or hold.", "SKM-5")
        return None

    def spend(self, unit: Unit, action: str) -> None:
        if action == "move" and Fire.targets(self, unit):
            self.state.active = unit.key
        else:
            unit.done += ("activation",)
            self.state.active = ""
            self.state.activations -= 1

    def end_phase(self) -> None:
        state = self.state
        if state.phase in ("activations", AT_THE_TABLE):
            self.check_result()
        if state.phase != "activations":
            return super().end_phase()
        waiting = sorted(yet_to_act(state, state.side), key=lambda unit: unit.key != state.active)
        for unit in waiting[: state.activations]:
            self.spend(unit, "hold")
        enemy = self.setup.enemy(state.side)
        return self.change_phase("next", enemy if yet_to_act(state, enemy) else state.side)

    def on_destroyed(self, unit: Unit) -> None:
        """Whatever the cause, the opponent is paid once (SKM-6)."""
        enemy = self.setup.enemy(unit.side)
        if self.state.active == unit.key:
            self.spend(unit, "hold")
        if unit.items and self.state.refereed and self.pays_for_items:
            subject = f"Cost of the items that {unit.name} still had"
            unit.items = int(measuring.number(self, subject, "ASL-2", 0, self.limit, unit.items))
        self.pay_for(unit)
        if self.state.refereed and self.state.scores[enemy] >= self.limit and not self.ends_at_once:
            self.note(f"{enemy} has reached {self.limit}. Report any other loss of this phase, then type next", "SKM-4")

    def pay_for(self, unit: Unit) -> None:
        for points, reason, rule in self.bounty(unit):
            self.award(self.setup.enemy(unit.side), points, reason, rule, unit=unit.key)

    def score_objectives(self) -> None:
        for marker in self.state.markers:
            if side := judge(self, marker):
                amounts, rule = self.pays(marker, side)
                self.award(side, self.sized(amounts), f"controls {marker.name}", rule)
        self.check_result()

    def check_result(self) -> None:
        if self.result is None and max(self.state.scores.values()) >= self.limit:
            self.conclude(self.leading(), "points limit", "SKM-4")

    steps: ClassVar[Steps] = {
        "set-up": TableGame.set_up,
        "naming": TableGame.begin_naming,
        "initiative": roll_initiative,
        "activations": begin_activations,
        "scoring": score_objectives,
        "end of round": TableGame.check_round_cap,
    }
