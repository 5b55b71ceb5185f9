"""The tactical bot: it shares its units out among the objectives, and shoots at what matters most."""

import math
from collections.abc import Sequence
from random import Random

from mission.core.moves import Move
from mission.tabletop.odds import chance_to_see, chance_to_wound
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.missions.booby_trap import BoobyTrap
from mission.tabletop.rules.missions.epic import rescue_and_capture
from mission.tabletop.rules.missions.epic.game import Epic
from mission.tabletop.rules.missions.fog_of_war import Stop
from mission.tabletop.rules.missions.skirmish import HoldOrder, Skirmish
from mission.tabletop.rules.orders import ChooseUnit, Next
from mission.tabletop.rules.table.geometry import within
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.combat import Fire
from mission.tabletop.rules.units.deployment import DeployUnit
from mission.tabletop.rules.units.forces import Unit
from mission.tabletop.rules.units.movement import COVER, Disembark, Embark, Go

Plan = dict[str, Marker]
Rating = tuple[float, str]
EPIC_WORTH = {"take-and-hold": (2, 1.5), "cleanse": (1, 0.3), "capture": (1.5, 0), "bunker": (0.8, 0)}  # Own, enemy's.
CROWDED = 0.3  # What an objective is still worth to each further unit.


def worth(game: TableGame, unit: Unit, marker: Marker) -> float:
    if isinstance(game, Skirmish):
        return (
            game.sized(game.pays(marker, unit.side)[0])
            + game.sized(game.pays(marker, game.setup.enemy(unit.side))[0]) / 2
        )
    if isinstance(game, Epic):
        if marker.kind != "rescue":
            return EPIC_WORTH[marker.kind][marker.side != unit.side]
        return 2.5 * rescue_and_capture.may_take(marker, unit.side)
    if isinstance(game, BoobyTrap) and marker.status != "defused":
        return 0 if unit.profile.is_machine or marker.unit not in ("", unit.key) else 0.6
    contested = any(within(each.gap(marker), 9) for each in game.state.on_table(game.setup.enemy(unit.side)))
    return (1.2 if marker.kind == "centre" else 1) * (1 if unit.scores else 0.25 * contested + 0.02)


def make_plan(game: TableGame) -> Plan:
    """Assigns units to objectives greedily, starting with the best pair."""
    values = {}
    for unit in game.state.army(game.actor):
        for marker in game.state.in_play() if unit.status in ("table", "arriving") and unit.models else ():
            turns = 0 if unit.entry else max(0, unit.gap(marker) - game.control.reach) / (unit.profile.speed or 0.01)
            values[unit.key, marker.name] = worth(game, unit, marker) / (1.5 + math.ceil(turns) + turns / 10)
    plan: Plan = {}
    while values:
        key, name = max(values, key=values.__getitem__)
        if values[key, name] <= 0:
            break
        plan[key] = game.state.marker(name)
        values = {pair: value * (CROWDED if pair[1] == name else 1) for pair, value in values.items() if pair[0] != key}
    return plan


class BattleBot:
    def __init__(self, seed: int) -> None:
        self.chance = Random(seed)

    def choose(self, game: TableGame) -> Move:
        ratings = self._ratings(game)
        best = max(value for value, _ in ratings.values())
        return self.chance.choice([move for move, (value, _) in ratings.items() if value == best])

    def shortlist(self, game: TableGame) -> Sequence[Move]:
        ratings = self._ratings(game)
        return sorted(ratings, key=lambda move: -ratings[move][0])[:5]

    def explain(self, game: TableGame, move: Move) -> str:
        return _rate(game, move, make_plan(game))[1]

    def _ratings(self, game: TableGame) -> dict[Move, Rating]:
        moves = game.moves()
        plan = make_plan(game) if any(isinstance(move, Go | DeployUnit) for move in moves) else {}
        return {move: _rate(game, move, plan) for move in moves}


def _rate(game: TableGame, move: Move, plan: Plan) -> Rating:
    state = game.state
    match move:
        case Go():
            return _rate_move(game, state.unit(move.unit), move.goal, plan)
        case Fire():
            return _rate_attack(game, state.unit(move.unit), move)
        case DeployUnit() if state.unit(move.unit).entry == "misplaced":
            away = min((each.gap(state.marker(move.near)) for each in state.on_table(game.actor)), default=0)
            return 1 / (1 + away), "It lands under our guns."
        case DeployUnit():
            planned = move.unit in plan and plan[move.unit].name == move.near
            return 5 if planned else -1, f"That is the nearest it can start to {move.near}."
        case ChooseUnit():
            profile = state.unit(move.unit).profile
            toughness = profile.wounds * profile.models / profile.save
            return (
                (-toughness, "It is the easiest to kill.") if game.naming.enemy else (toughness, "It is hard to kill.")
            )
        case rescue_and_capture.Demolish():
            morale = state.scores[game.setup.enemy(game.actor)]
            return 6 if morale <= 12 else 4, "It brings the enemy nearer to breaking."
        case Disembark():
            return 4, "A passenger holds nothing."
        case Embark() | Stop():
            return -2, "There is more to gain on the table."
        case HoldOrder():
            return 0.1, "It is where it should be."
        case Next():
            return 0, "Nothing more is worth doing in this phase."
    return 5, "The mission pays for it."


def _rate_move(game: TableGame, unit: Unit, goal: str, plan: Plan) -> Rating:
    thing, planned = game.state.find(goal), plan.get(unit.key)
    if any(marker.status == "carried" and marker.unit == unit.key for marker in game.state.markers):
        return 3 if goal == COVER else -1, "The carrier scores as long as it lives."
    if planned and thing is planned:
        must_touch = planned.kind in ("rescue", "capture") or planned.status == "armed" or game.control.closer_wins
        if must_touch or not within(unit.gap(planned), game.control.reach):
            return 10, f"{planned.name} is the best objective for it."
    if not planned and isinstance(thing, Unit) and not Fire.targets(game, unit):
        return 2, "It has no objective, and nothing in range."
    return -1, "It has a better place to be."


def _rate_attack(game: TableGame, unit: Unit, move: Fire) -> Rating:
    target = game.state.find(move.target)
    if not isinstance(target, Unit):
        return 1 + unit.attack_dice / 15, "A fallen Bunker costs the enemy D6 morale."
    wounds = unit.attack_dice * float(
        chance_to_wound(game, unit, target, move.cause) * chance_to_see(game, unit, target)
    )
    share = min(1, wounds / (len(target.models) * target.profile.wounds - target.wounds))
    holds = any(within(target.gap(marker), game.control.reach) for marker in game.state.in_play())
    named = target.key in game.state.named.values()
    why = "it stands on an objective" if holds else "it pays extra" if named else "it is the likeliest kill"
    return 1 + share * (1 + holds + named), f"About {wounds:.1f} wounds, and {why}."
