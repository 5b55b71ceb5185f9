"""Fog of War: three objectives, two banks of fog, six turns, and battle points."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, get_args

from mission.core.errors import Refusal
from mission.core.options import option
from mission.core.parsing import unreadable
from mission.tabletop.rules import dice
from mission.tabletop.rules.game import Grade, Naming, Reason
from mission.tabletop.rules.missions.fog_of_war_table import QUARTERS, FogLayout, obscured
from mission.tabletop.rules.missions.side_turns import SideTurns, side_turn_flow
from mission.tabletop.rules.orders import ChooseUnit, Order
from mission.tabletop.rules.parsing import Typed, number_words, typed_length
from mission.tabletop.rules.state import BattleOptions, TableSetup, TableState
from mission.tabletop.rules.table import measuring
from mission.tabletop.rules.table.control import judge
from mission.tabletop.rules.table.geometry import within
from mission.tabletop.rules.units.forces import Unit
from mission.tabletop.rules.units.roster import ask_roster

LAST_TURN = 6
KILLS = "Kill Points"
MOST_BONUSES = 4
VICTORIES: tuple[Grade, ...] = get_args(Grade)
PAIRS = r"^\d{1,3}-\d{1,3}(,\s*\d{1,3}-\d{1,3}){3}$"


class FogOptions(BattleOptions, frozen=True, kw_only=True):
    battle_points: Annotated[
        str, option("FOG-13", "Winner-loser points for a Massacre, Major, Minor and Tie.", pattern=PAIRS)
    ] = "20-0, 17-3, 13-7, 10-10"


class FogSetup(TableSetup, frozen=True, kw_only=True):
    options: FogOptions


class FogState(TableState, kw_only=True):
    fog: tuple[Literal["north-west", "south-east"], ...] = ("north-west", "south-east")


class Spot(Order, frozen=True):
    verb = "spot"
    usage = "spot [DISTANCE]"
    help = "Test a shot that fog may hinder. With a distance it goes straight to the Night Fight roll."
    table = "real"
    distance: float | None = None

    @classmethod
    def read(cls, game: "FogOfWar", words: Typed) -> Order:
        if len(parts := number_words(words)) > 1:
            raise unreadable(f"Give one distance, or none: {cls.usage}.")
        return cls(typed_length(game, parts[0]) if parts else None)

    def refusal(self, game: "FogOfWar") -> Refusal | None:
        if (self.distance or 0) < 0:
            return Refusal("A distance cannot be less than 0.", "TAB-3")
        return None if game.state.fog else Refusal("The fog has cleared.", "FOG-4")

    def carry_out(self, game: "FogOfWar") -> None:
        if self.distance is None:
            models = int(measuring.number(game, "How many models has the target", "FOG-6", 1, 99))
            hidden = int(measuring.number(game, "How many are in fog or obscured by it", "FOG-6", 0, models))
            if not game.is_protected(hidden, models):
                return
        asked = "How far away is the target"
        game.night_fight(
            measuring.number(game, asked, "FOG-5", 0, 999, unit="in") if self.distance is None else self.distance
        )


class Stop(Order, frozen=True):
    verb = "stop"
    usage = "stop"
    help = "Having tabled the opponent, take the result now."

    @classmethod
    def offers(cls, game: "FogOfWar") -> Iterable[Order]:
        return [cls()] if game.state.paused and game.tabling_side() == game.actor and not game.duty() else []

    def refusal(self, game: "FogOfWar") -> Refusal | None:
        words = "Nobody is tabled; an army with units in reserve is not."
        return None if game.tabling_side() else Refusal(words, "FOG-11")

    def carry_out(self, game: "FogOfWar") -> None:
        game.score_battle()


class Seize(Order, frozen=True):
    verb = "seize"
    usage = help = ""

    @classmethod
    def read(cls, game: "FogOfWar", words: Typed) -> Order:
        return cls()

    def refusal(self, game: "FogOfWar") -> Refusal | None:
        return Refusal("Nobody may seize the initiative.", "FOG-1")


class FogOfWar(SideTurns):
    setup: FogSetup
    state: FogState
    setup_type = FogSetup
    state_type = FogState
    flow = side_turn_flow("Fog of War", naming=True)
    layout = FogLayout()
    naming = Naming("costliest unit", "FOG-10")
    orders = (*SideTurns.orders, ChooseUnit, Spot, Stop, Seize)
    points = "battle points"
    fixable = ("kills",)

    def brief(self) -> None:
        self.note(
            "List an army: Guards 150 x2, Tank 120 vehicle, Bikes 90 reserve (or outflank, or deep strike)", "FOG-10"
        )
        for army in self.setup.armies:
            ask_roster(self, army.side, "FOG-10", army.units, lambda units: None)
        super().brief()
        self.note(f"Fog fills the {' and '.join(QUARTERS)} quarters, but for 12 in around the centre", "FOG-3")

    def naming_refusal(self, side: str, unit: Unit) -> Refusal | None:
        most = max(each.profile.price for each in self.state.army(unit.side))
        cheap = Refusal(f"{unit.name} costs {unit.profile.price}, and the costliest {most}.", "FOG-10")
        return super().naming_refusal(side, unit) or (cheap if unit.profile.price < most else None)

    def new_turn(self) -> None:
        self.begin_turn()
        before = self.state.fog
        self.state.fog = tuple(
            each for each in before if not dice.fog_lifts(self, f"The {each} fog", "FOG-4", self.turn)
        )
        if before and not self.state.fog:
            self.note("All fog has cleared", "FOG-4")

    def sees(self, unit: Unit, target: Unit) -> bool:
        hidden = obscured(unit, target, self.state.fog)
        return not (hidden and self.is_protected(hidden, len(target.models))) or self.night_fight(unit.gap(target))

    def is_protected(self, hidden: int, models: int) -> bool:
        most = 2 * hidden > models
        self.note(
            f"Fog hides {hidden} of {models}: {'Night Fight' if most else 'not most, so shoot as usual'}", "FOG-6"
        )
        return most

    def night_fight(self, distance: float) -> bool:
        seen = within(distance, dice.spotting_distance(self, "Night Fight", "FOG-5"))
        self.note(
            f"The target is {self.table.length(distance)} away: {'it is seen' if seen else 'the shot is lost'}", "FOG-5"
        )
        return seen

    def tabling_side(self) -> str | None:
        """The side that alone has units left, reserves included (FOG-11)."""
        left = {unit.side for unit in self.state.units if unit.alive}
        return left.pop() if len(left) == 1 and not all(unit.alive for unit in self.state.units) else None

    def pay_for(self, unit: Unit) -> None:
        self.award(self.setup.enemy(unit.side), 1, f"destroyed {unit.name}", "FOG-9", KILLS, unit.key)

    def on_destroyed(self, unit: Unit) -> None:
        enemy = self.setup.enemy(unit.side)
        self.pay_for(unit)
        if self.tabling_side() == enemy:
            self.note(f"{unit.side} is tabled: {enemy} has a Major Victory, and may play on or 'stop'", "FOG-11")

    def end_turn(self) -> None:
        if self.turn >= LAST_TURN:
            self.note(f"The game ends after turn {LAST_TURN}", "FOG-7")
            self.score_battle()

    def score_battle(self) -> None:
        for marker in self.state.markers:
            judge(self, marker)
        held, tabling_side = self.held(), self.tabling_side()
        winner = tabling_side or self.leading(held) or self.leading(self.tallies(KILLS))
        lead = max(held.values()) - min(held.values())
        grade = VICTORIES[0 if lead == 3 else 1 if lead == 2 or tabling_side else 2 if winner else 3]
        self._award_result(winner, grade)
        self._award_bonuses()
        self.conclude(winner, grade, "FOG-11" if tabling_side else "FOG-9")

    def conclude(self, winner: str | None, reason: Reason, rule: str) -> None:
        """A game that the players end by themselves is worth battle points too (FOG-14)."""
        if winner and reason == "concession":
            self._award_result(winner, "massacre", "FOG-14")
            self.award(winner, MOST_BONUSES, "every bonus, since the enemy conceded", "FOG-10")
        elif reason == "declared":
            self._award_result(winner, "minor victory" if winner else "tie", "FOG-14")
        super().conclude(winner, reason, rule)

    def _award_result(self, winner: str | None, grade: Grade, rule: str = "FOG-13") -> None:
        pair = self.setup.options.battle_points.split(",")[VICTORIES.index(grade)].split("-")
        for side in self.sides:
            lost = winner not in (None, side)
            self.award(side, int(pair[lost]), f"lost to a {grade}" if lost else grade, rule)

    def _award_bonuses(self) -> None:
        state = self.state
        raiders = self.leading({side: self._raiders(side) for side in self.sides})
        alive = {side: state.unit(key).alive for side, key in state.named.items()}
        for side in self.sides:
            earned = {
                "holds the centre": any(each.holder == side for each in state.in_play("centre")),
                "has more scoring units in the enemy's zone": raiders == side,
                "killed the enemy's costliest unit": alive.get(self.setup.enemy(side)) is False,
                "its costliest unit survives": alive.get(side, False),
            }
            for reason, holds in earned.items():
                self.award(side, int(holds), reason, "FOG-10")

    def _raiders(self, side: str) -> int:
        units, zone = self.state.on_table(side), self.setup.zone(self.setup.enemy(side))
        there = sum(unit.scores and any(map(zone.holds, unit.models)) for unit in units)
        subject = f"How many of {side}'s scoring units are in the enemy's zone"
        return measuring.count(self, subject, "FOG-10", lambda: there, high=len(units)) if units else 0

    def held(self) -> dict[str, int]:
        return {side: sum(marker.holder == side for marker in self.state.markers) for side in self.sides}

    def tallies(self, tally: str) -> dict[str, int]:
        return {side: self.state.tally(side, tally) for side in self.sides}

    def bonuses(self) -> dict[str, int]:
        """The part of each side's battle points that FOG-10 gave."""
        lines = [line for line in self.state.sheet if line.rule == "FOG-10"]
        return {side: sum(line.points for line in lines if line.side == side) for side in self.sides}

    def summary(self) -> dict[str, Any]:
        counts = {"objectives": self.held(), "kill_points": self.tallies(KILLS), "bonuses": self.bonuses()}
        return super().summary() | counts

    steps = {**SideTurns.steps, "new turn": new_turn, "end of turn": end_turn}
