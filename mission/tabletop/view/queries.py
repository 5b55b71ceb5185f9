"""These queries run only on request: the odds, the score sheet, and one piece with its distances."""

from collections.abc import Sequence

from msgspec import Struct

from mission.tabletop import odds
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.parsing import read_thing
from mission.tabletop.rules.table.geometry import spot
from mission.tabletop.rules.units.forces import NO_SAVE, Unit
from mission.tabletop.view.board import objective_of, standing
from mission.tabletop.view.model import ObjectivePiece


class OddsTable(Struct, frozen=True):
    lines: list[str]


class ScoreEntry(Struct, frozen=True):
    turn: int
    side: str
    points: int
    tally: str  # Names the separate count, such as kills, that the points go to. It is empty for the score itself.
    reason: str
    rule: str


class ScoreSheet(Struct, frozen=True):
    period: str
    entries: list[ScoreEntry]
    standing: str


class PieceDetails(Struct, frozen=True):
    objective: ObjectivePiece | None
    lines: list[str]  # These describe a unit, and are empty for an objective.
    distances: list[tuple[str, str]]  # Nearest first.


def odds_of(game: TableGame, words: Sequence[str] = ()) -> OddsTable:
    return OddsTable(list(odds.odds(game)))


def score_of(game: TableGame, words: Sequence[str] = ()) -> ScoreSheet:
    state = game.state
    owned = {f"controls {each.name}": f"controls {each.name} ({each.whose})" for each in state.markers if each.side}
    entries = [
        ScoreEntry(line.turn, line.side, line.points, line.tally, owned.get(line.reason, line.reason), line.rule)
        for line in state.sheet
    ]
    return ScoreSheet(game.period, entries, standing(game))


def look_at(game: TableGame, words: Sequence[str]) -> PieceDetails:
    state = game.state
    thing = state.find(read_thing(game, words, game.actor))
    assert thing is not None
    if isinstance(thing, Unit):
        objective, lines = None, _about(game, thing)
        near = [(thing.gap(each), each.name) for each in state.in_play() if thing.models and thing.status == "table"]
    else:
        objective, lines = objective_of(game, thing), []
        near = [(unit.gap(thing), unit.name) for unit in state.on_table() if unit.models]
    return PieceDetails(objective, lines, [(name, game.table.length(gap)) for gap, name in sorted(near)])


def _about(game: TableGame, unit: Unit) -> list[str]:
    p, length = unit.profile, game.table.length
    lines = [f"{unit.name}: {p.type}, cost {p.cost}, items {unit.items}"]
    if unit.status != "table":
        lines[0] += f", {unit.status}"
    if unit.models:
        save = f"{p.save}+" if p.save < NO_SAVE else "none"
        lines.append(f"At {spot(unit.at)}; models {len(unit.models)}, wounds {p.wounds} each, save {save}")
        lines.append(f"Speed {length(p.speed)}, range {length(p.range)}, {unit.attack_dice} dice on {p.hits_on}+")
    return lines
