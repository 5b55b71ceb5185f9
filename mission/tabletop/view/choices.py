"""Describes each listed move, with the odds or distance that helps a player choose."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from mission.core.faces import Choice
from mission.core.moves import Move
from mission.tabletop import odds
from mission.tabletop.rules.game import AT_THE_TABLE, TableGame
from mission.tabletop.rules.missions.booby_trap import BoobyTrap
from mission.tabletop.rules.missions.booby_trap_orders import Defuse, Gather
from mission.tabletop.rules.missions.epic.game import Epic
from mission.tabletop.rules.missions.epic.rescue_and_capture import CaptureOrder, Demolish, Pickup
from mission.tabletop.rules.missions.fog_of_war import Stop
from mission.tabletop.rules.missions.skirmish import HoldOrder
from mission.tabletop.rules.orders import ChooseUnit, Next
from mission.tabletop.rules.units.combat import Fire
from mission.tabletop.rules.units.deployment import DeployUnit
from mission.tabletop.rules.units.movement import COVER, Disembark, Embark, Go

ENDINGS = {
    "objectives": "Accept these places",
    "deployment": "Accept deployment",
    "activations": "Pass this phase",
    "captures": "Leave it for now",
}


def choices_of(game: TableGame) -> Sequence[Choice]:
    """Each choice's `action` fact is a short label, for a button beside its unit."""
    return [_choice(game, move) for move in game.moves()]


def with_every_count(game: TableGame, choices: Sequence[Choice]) -> Iterator[Choice]:
    """The game lists only the gathering of a whole unit. A page has no prompt at which to type a smaller number."""
    for choice in choices:
        if choice.verb == Gather.verb and isinstance(move := game.parse(choice.move), Gather):
            yield from (_choice(game, Gather(move.marker, count)) for count in range(1, move.models))
        yield choice


def _choice(game: TableGame, move: Move) -> Choice:
    label = str(move)
    facts: dict[str, Any] = {"action": _action(game, move)}
    if isinstance(move, Fire):
        chances = odds.chances(game, move)
        facts |= chances._asdict()
        facts["weigh"] = odds.attack_odds(move, chances)
        label = f"{move}: {facts['weigh']}"
    elif isinstance(move, Go):
        unit, goal, end = game.state.unit(move.unit), game.state.find(move.goal), move.destination(game)
        far = round(unit.gap(goal) if goal else math.dist(unit.at, end), 1)
        facts |= {"distance": far, "ends_at": end, "weigh": game.table.length(far) + (" away" if goal else "")}
        label = f"{move} ({facts['weigh']})"
    return Choice.of(move, label, facts)


def _name(game: TableGame, key: str) -> str:
    thing = game.state.find(key)
    return thing.name if thing else key


def _action(game: TableGame, move: Move) -> str:
    match move:
        case Next():
            return _ending(game)
        case Fire():
            return f"{'Fire at' if move.verb == 'fire' else 'Assault'} {_name(game, move.target)}"
        case Go():
            return "Into cover" if move.goal == COVER else f"Toward {_name(game, move.goal)}"
        case DeployUnit():
            return f"Near {move.near}"
        case Embark():
            return f"Board {_name(game, move.transport)}"
        case Disembark() | HoldOrder():
            return move.verb.capitalize()
        case ChooseUnit():
            return game.state.unit(move.unit).profile.name
        case Demolish():
            return f"Destroy {move.marker}: the enemy loses D6 morale"
        case CaptureOrder():
            return f"Capture {move.marker}: gain D6 morale"
        case Pickup() | Defuse():
            return f"{'Defuse' if move.verb == 'defuse' else 'Pick up'} {move.marker}"
        case Gather():
            return f"Bring {move.models} to {move.marker}"
        case Stop():
            return "Take the result now"
    return str(move).capitalize()


def _ending(game: TableGame) -> str:
    phase = game.state.phase
    if phase != AT_THE_TABLE:
        return ENDINGS.get(phase, f"End {phase}")
    if isinstance(game, BoobyTrap) and game.running_out():
        return f"{game.actor.capitalize()}'s Shooting phase: defuse"
    if game.turn_each:
        return f"End {game.actor}'s turn"
    return f"Rally phase of turn {game.turn}" if isinstance(game, Epic) else f"End round {game.turn}"
