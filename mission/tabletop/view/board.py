"""Builds the view model of a game."""

from cards.names import plural
from mission.tabletop.modules import MODULES
from mission.tabletop.rules import dice
from mission.tabletop.rules.game import AT_THE_TABLE, TableGame
from mission.tabletop.rules.missions import booby_trap, fog_of_war, fog_of_war_table
from mission.tabletop.rules.missions.booby_trap import BoobyTrap
from mission.tabletop.rules.missions.epic.game import Epic
from mission.tabletop.rules.missions.fog_of_war import KILLS, FogOfWar
from mission.tabletop.rules.missions.hardpoint import Hardpoint
from mission.tabletop.rules.missions.skirmish import Skirmish
from mission.tabletop.rules.parsing import tags
from mission.tabletop.rules.table import control
from mission.tabletop.rules.table.geometry import rectangle
from mission.tabletop.rules.table.terrain_and_zones import Marker, Zone
from mission.tabletop.rules.units.deployment import movable
from mission.tabletop.rules.units.forces import NO_SAVE, Unit
from mission.tabletop.view.model import BattleBoard, ObjectivePiece, Side, TableSurface, UnitPiece

GOALS = {
    "epic": "Objectives raise your morale or lower theirs. An army at 0 loses; else the higher wins at the last turn.",
    "hardpoint": "An objective pays each round if only you are within 3 in. Killing their leader (*) pays too.",
    "assault": "Kills pay their cost. Each round their objective pays most, then Alpha, then your own.",
    "slayer": "Kills pay their cost, your priority target (*) pays more, and Alpha pays every round.",
    "booby-trap": "Coming within 2 in starts a countdown. Only a defused objective counts, held by Troops at the end.",
    "fog-of-war": "Hold objectives with Troops at the end of turn 6. A shot through fog needs a spotting roll.",
}
EPIC_WORTH = {
    "take-and-hold": "D3 morale each turn to its owner, if held",
    "rescue": "Its carrier gains 1 morale each turn, and the enemy loses 1",
    "bunker": "The enemy loses D6 morale when it falls",
    "capture": "D6 morale, once, in base contact",
    "cleanse": "1 morale each turn to its owner, if held",
}
SHARED_PHASES = ("initiative", "new turn", "scoring", "rally", "end of round", "end of turn")  # No side owns these.
NEVER_HELD = ("rescue", "bunker", "capture")


def board_of(game: TableGame) -> BattleBoard:
    state, short = game.state, tags(game)
    counts_kills = isinstance(game, FogOfWar) and game.result is None
    sides = (
        Side(
            name=side,
            score=state.tally(side, KILLS) if counts_kills else state.scores[side],
            zone=game.setup.zone(side),
            units=tuple(_piece(game, unit, short[unit.key]) for unit in state.army(side)),
        )
        for side in game.sides
    )
    duty = None if game.result else game.duty()
    return BattleBoard(
        module=game.setup.module,
        mission=MODULES[game.setup.module].title,
        goal=GOALS[game.setup.module],
        refereed=state.refereed,
        keeps_roster=not game.takes_any_name,
        when=f"{game.period.capitalize()} {state.turn}" if state.turn else "Set-up",
        step=_step(game),
        length=_length(game),
        actor=game.actor,
        takes_reports=state.phase == AT_THE_TABLE,
        duty=duty.reason if duty else None,
        duty_rule=duty.rule if duty else None,
        points=KILLS if counts_kills else game.points,
        limit=game.limit if isinstance(game, Skirmish) else None,
        standing=standing(game),
        sides=tuple(sides),
        objectives=tuple(objective_of(game, marker) for marker in state.markers),
        ground=TableSurface(game.table, _fog(game)),
    )


def standing(game: TableGame) -> str:
    if isinstance(game, FogOfWar) and game.result is None:
        kills = ", ".join(f"{side} {count}" for side, count in game.tallies(KILLS).items())
        banks = " ".join(f"{name[0]}{name.partition('-')[2][0]}".upper() for name in game.state.fog)
        return f"Kill Points: {kills} | Fog: {banks or 'none'}"
    if isinstance(game, BoobyTrap) and game.result is None:  # Nothing scores before the end.
        statuses = [marker.status for marker in game.state.markers]
        return ", ".join(f"{statuses.count(status)} {status}" for status in ("armed", "defused"))
    scores = ", ".join(f"{side} {score}" for side, score in game.state.scores.items())
    return f"{game.points}: {scores}" + (f" of {game.limit}" if isinstance(game, Skirmish) else "")


def _step(game: TableGame) -> str | None:
    phase = game.state.phase
    if game.result or phase in ("set-up", "naming") or (phase == AT_THE_TABLE and not game.turn_each):
        return None
    if phase in SHARED_PHASES:
        return phase
    step = f"{game.actor}'s {phase.replace(AT_THE_TABLE, 'turn')}"
    return f"{step}, {game.state.activations} left" if isinstance(game, Skirmish) and phase == "activations" else step


def _length(game: TableGame) -> str:
    if isinstance(game, Hardpoint):
        return f"First to {game.limit}, or a die ends it from round {dice.FIRST_LAST_ROUND}"
    if isinstance(game, Skirmish):
        return f"First to {game.limit}"
    if isinstance(game, Epic):
        last = game.state.last_turn
        return f"{plural(last, 'turn')}, or until an army breaks" if last else "Until an army breaks"
    if isinstance(game, BoobyTrap):
        return f"{min(booby_trap.GOES_ON)} to {booby_trap.LAST_TURN} turns"
    return plural(fog_of_war.LAST_TURN, "turn")


def _fog(game: TableGame) -> dict[str, Zone]:
    banks = {}
    for name in game.state.fog if isinstance(game, FogOfWar) else ():
        east, north = fog_of_war_table.QUARTERS[name]
        quarter = rectangle(0, 0, east * game.table.width / 2, north * game.table.depth / 2)
        banks[str(name)] = Zone(quarter, less_centre=fog_of_war_table.CLEAR)
    return banks


def _piece(game: TableGame, unit: Unit, tag: str) -> UnitPiece:
    profile = unit.profile
    several = profile.models > 1
    return UnitPiece(
        key=unit.key,
        tag=tag,
        side=unit.side,
        profile=profile,
        status=unit.status,
        models=unit.models,
        left=len(unit.models) if several else profile.wounds - unit.wounds,
        full=profile.models if several else profile.wounds,
        numbers=_numbers(game, unit),
        title=game.naming.title if unit.key in game.state.named.values() else None,
        pays=sum(points for points, _, _ in game.bounty(unit)) if isinstance(game, Skirmish) else 0,
        fleeing=unit.fleeing,
        in_cover=bool(unit.models) and game.table.in_cover(unit.at),
        entry=unit.entry or None,
    )


def _numbers(game: TableGame, unit: Unit) -> str:
    profile, length = unit.profile, game.table.length
    save = f"save {profile.save}+" if profile.save < NO_SAVE else "no save"
    attack = f"{unit.attack_dice} {'die' if unit.attack_dice == 1 else 'dice'} on {profile.hits_on}+"
    return f"Speed {length(profile.speed)}, range {length(profile.range)}, {attack}, {save}"


def objective_of(game: TableGame, marker: Marker) -> ObjectivePiece:
    state, reach = _state(game, marker), _reach(game, marker)
    measured = not game.state.refereed and marker.status != "removed"
    held = f"held by {marker.holder}" if marker.holder else None
    return ObjectivePiece(
        name=marker.name,
        kind=marker.kind,
        side=marker.side or None,
        at=marker.at if measured else None,
        radius=marker.radius,
        footprint=marker.footprint,
        status=marker.status,
        facts=tuple(filter(None, (marker.whose, state, held))),
        state=state,
        holder=marker.holder or None,
        leading=control.holder(game, marker)[0] if measured and reach and game.turn else None,
        reach=reach,
        worth=_worth(game, marker),
        number=marker.number if marker.status in ("defused", "removed") and marker.number else None,
        movable=measured and game.state.phase == "objectives" and marker in movable(game, game.actor),
    )


def _state(game: TableGame, marker: Marker) -> str | None:
    if marker.unit:
        return f"{marker.status} {'by' if marker.status == 'carried' else 'for'} {game.state.unit(marker.unit).name}"
    if marker.status not in ("placed", "armed"):
        return marker.status
    return plural(marker.hits, "hit") if marker.hits else None


def _reach(game: TableGame, marker: Marker) -> float | None:
    if marker.kind in NEVER_HELD or marker.status == "removed":
        return None
    return booby_trap.TRIGGER if marker.status in ("armed", "ticking") else game.control.reach


def _worth(game: TableGame, marker: Marker) -> str:
    if isinstance(game, Skirmish):
        pays = {side: game.sized(game.pays(marker, side)[0]) for side in game.sides}
        if len(set(pays.values())) == 1:
            return f"{pays[game.sides[0]]} VP a round"
        return ", ".join(f"{points} VP to {side}" for side, points in pays.items())
    if isinstance(game, Epic):
        return EPIC_WORTH.get(marker.kind, "")
    return "Held by Troops, at the end"
