"""Builds the buttons for what players at a real table can report now, apart from their losses."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from cards.names import slug
from mission.tabletop.rules.corrections import FixBattle
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.missions.booby_trap import BoobyTrap
from mission.tabletop.rules.missions.booby_trap_orders import ChooseVariant
from mission.tabletop.rules.missions.epic.game import ChangeMorale, Epic
from mission.tabletop.rules.missions.epic.rescue_and_capture import may_take
from mission.tabletop.rules.missions.fog_of_war import FogOfWar, Spot, Stop
from mission.tabletop.rules.reports import Flee, Rally, ReportDestroyed
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.forces import Unit

BLANK = "{}"
CONFIRM_STOP = "Take the result now? The game ends, and you cannot play on for a Massacre or more bonuses."
USUAL = {
    "epic": "morale {side} -3",
    "booby-trap": "trigger {side} [UNIT at] B, destroyed {side} UNIT",
    "fog-of-war": "destroyed {side} NAME, fleeing {side} NAME",
}


class ReportButton(Struct, frozen=True):
    label: str
    move: str  # The move's text has BLANK where the player fills something in.
    blank: str | None = None  # This labels the field that fills in BLANK.
    side: str | None = None  # The button is for this side, if each side has its own.
    signed: bool = False  # Whether the blank may take a sign.
    confirm: str | None = None  # The player is asked this first, if the move ends the game.


class Reports(Struct, frozen=True):
    objectives: dict[str, list[ReportButton]]
    units: dict[str, list[ReportButton]]
    sides: dict[str, list[ReportButton]]
    corrections: list[ReportButton]
    others: list[ReportButton]
    variant: ReportButton | None
    unit_names: list[str]  # These names are suggested for the unit that sets off a booby trap.


def reports_of(game: TableGame, words: Sequence[str] = ()) -> Reports:
    state = game.state
    return Reports(
        objectives={marker.name: list(_of_objective(game, marker)) for marker in state.markers},
        units={unit.key: list(_of_unit(game, unit)) for unit in state.units},
        sides={side: list(_of_side(game, side)) for side in game.sides},
        corrections=list(_corrections(game)),
        others=list(_others(game)),
        variant=ReportButton("Use the variant", str(ChooseVariant())) if offers_variant(game) else None,
        unit_names=_unit_names(game),
    )


def offers_variant(game: TableGame) -> bool:
    return isinstance(game, BoobyTrap) and game.turn == 1 and not game.check_move(ChooseVariant())


def reports_line(game: TableGame) -> str:
    """Returns one line of example reports, for a player at the prompt to type."""
    state = game.state
    reports = [USUAL.get(game.setup.module, "destroyed {side} NAME[, NAME]").format(side=game.actor)]
    reports += ["dropped" if marker.unit else "pickup" for marker in state.in_play("rescue")]
    reports += ["bunker dice 4", "bunker critical"] if state.in_play("bunker") else []
    reports += ["spot", "spot 20"] if isinstance(game, FogOfWar) and game.state.fog else []
    reports += ["stop"] if isinstance(game, FogOfWar) and game.tabling_side() else []
    return f"Report: {', '.join(dict.fromkeys(reports))}. Then: next"


def _of_objective(game: TableGame, marker: Marker) -> Iterator[ReportButton]:
    name = slug(marker.name)
    if marker.status == "armed":
        for side in game.sides:
            yield ReportButton(f"{side.capitalize()} trips it", f"trigger {side} {BLANK} at {name}", side=side)
    elif marker.status == "ticking" and game.state.unit(marker.unit).alive:
        yield ReportButton("That unit is destroyed", str(ReportDestroyed((marker.unit,))))
    elif marker.status == "carried":
        yield ReportButton("Its carrier is destroyed", f"dropped {name}")
    elif marker.kind == "rescue":
        for side in game.sides:
            if may_take(marker, side):
                yield ReportButton(f"{side.capitalize()} picks it up", f"pickup {name} by {side}", side=side)
    elif marker.kind == "bunker" and marker.status == "placed":
        yield ReportButton("Roll at it", f"bunker {name} dice {BLANK}", "Dice")
        yield ReportButton("One hit", f"bunker {name} hits 1")
        yield ReportButton("Destroyed", f"bunker {name} destroyed")
        yield ReportButton("Its Assault", f"bunker {name} assault")


def _of_unit(game: TableGame, unit: Unit) -> Iterator[ReportButton]:
    if not unit.alive:
        yield ReportButton("Bring back", str(FixBattle(unit.key, "models", 1)))
    elif not game.check_move(Rally(unit.key)):
        yield ReportButton("Rally", str(Rally(unit.key)))
    elif not game.check_move(Flee(unit.key)):
        yield ReportButton("Flee", str(Flee(unit.key)))


def _of_side(game: TableGame, side: str) -> Iterator[ReportButton]:
    if isinstance(game, Epic):
        yield from (
            ReportButton(f"\N{MINUS SIGN}{-change}", str(ChangeMorale(side, change))) for change in (-1, -2, -3)
        )
        yield ReportButton("Lose", f"morale {side} -{BLANK}", "Or more")


def _others(game: TableGame) -> Iterator[ReportButton]:
    if isinstance(game, FogOfWar) and game.state.fog:
        yield ReportButton("Roll to see it", f"spot {BLANK}", "Inches to a target in the fog")
        yield ReportButton("Is a target hidden?", str(Spot()))
    if isinstance(game, FogOfWar) and game.tabling_side() and Stop() not in game.moves():
        yield ReportButton("Take the result now", str(Stop()), confirm=CONFIRM_STOP)


def _corrections(game: TableGame) -> Iterator[ReportButton]:
    what = game.fixable[0] if game.fixable else "score"
    for side in game.sides:
        yield ReportButton("Set", f"fix {side} {what} {BLANK}", f"{side.capitalize()}'s {what}", signed=True)
    for side in game.sides:
        question = f"Does {side} concede? The game ends at once, and {game.setup.enemy(side)} wins."
        yield ReportButton(f"{side.capitalize()} concedes", f"concede {side}", side=side, confirm=question)
    yield ReportButton("Agree a draw", "declare draw", confirm="Agree a draw? The game ends at once.")


def _unit_names(game: TableGame) -> list[str]:
    if not isinstance(game, BoobyTrap):
        return []
    profiles = [unit.profile for unit in game.state.units if unit.alive]
    profiles += [profile for army in game.setup.armies for profile in army.units if not profile.is_machine]
    return list({slug(profile.name): profile.name for profile in profiles}.values())
