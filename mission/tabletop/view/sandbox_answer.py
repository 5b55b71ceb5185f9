"""Sums up a question about a battle: what changed, what did not, and the reason where the log gives none."""

from collections.abc import Iterator, Sequence

from mission.core.events import Event, Note
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.log_events import Judged, Scored
from mission.tabletop.rules.missions.booby_trap import BoobyTrap
from mission.tabletop.rules.missions.epic.game import Epic
from mission.tabletop.rules.missions.fog_of_war import KILLS, FogOfWar
from mission.tabletop.rules.table.control import BOTH
from mission.tabletop.rules.table.geometry import within
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.view.wording import worded

MOST_DECIDING = 3
TRAP_ENDS = ("BTR-6", "BTR-7")


def deciding(events: Sequence[Event], end: TableGame) -> list[Note]:
    """Returns the log's last lines on what scored and what did not, which a new turn would push out of sight."""
    if isinstance(end, FogOfWar) and end.result:  # `_decided_by` says it more briefly.
        return []
    lines = [Note(f"{_sentence(worded(each, end))}.", rule=each.rule) for each in events if _decides(each)]
    return lines[-MOST_DECIDING:]


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:].removesuffix(".")


def _decides(event: Event) -> bool:
    if isinstance(event, Judged):
        return not event.holder and (event.why.startswith(BOTH) or " has no Troops " in event.why)
    return isinstance(event, Scored) or (isinstance(event, Note) and event.rule in TRAP_ENDS)


def summed_up(start: TableGame, events: Sequence[Event], end: TableGame) -> Iterator[Note]:
    if isinstance(end, Epic):
        yield from _unpaid(start, events, end)
    if isinstance(start, FogOfWar) and isinstance(end, FogOfWar):
        yield _decided_by(end) if end.result else _totals(KILLS, start.tallies(KILLS), end.tallies(KILLS), "FOG-9")
    elif end.result or not isinstance(end, BoobyTrap):  # Its objectives score only as the game ends.
        yield _totals(end.points, start.state.scores, end.state.scores)


def _totals(points: str, before: dict[str, int], after: dict[str, int], rule: str = "") -> Note:
    changes = (
        f"{side} stays at {now}" if now == before[side] else f"{side} goes from {before[side]} to {now}"
        for side, now in after.items()
    )
    return Note(f"{points[0].upper()}{points[1:]}: {', and '.join(changes)}.", rule=rule)


def _unpaid(start: TableGame, events: Sequence[Event], end: Epic) -> Iterator[Note]:
    """An objective that only its owner's enemy holds pays nobody, and so leaves no line in the log."""
    held = {(each.objective, each.holder) for each in events if isinstance(each, Judged) and each.holder}
    for marker in end.state.markers:
        enemy = end.setup.enemy(marker.side)
        words = f"Only {marker.side}, who placed {marker.name}, can gain morale from it."
        if (marker.name, enemy) in held:
            yield Note(f"{words} By holding it, {enemy} only denies it to {marker.side}.", rule="EPC-2")
        elif end.turn > start.turn and _is_of_no_use(end, marker, enemy):
            yield Note(words, rule="EPC-2")


def _is_of_no_use(game: Epic, marker: Marker, enemy: str) -> bool:
    """Whether the owner's enemy carries or touches the objective, and gains nothing by that."""
    if marker.status == "carried":
        return game.state.unit(marker.unit).side == enemy and not game.setup.options.enemy_carrier_scores
    touches = any(within(unit.gap(marker), 0) for unit in game.state.on_table(enemy) if unit.models)
    return touches and (marker.kind, marker.status) == ("capture", "placed")


def _decided_by(game: FogOfWar) -> Note:
    held, kills, result = game.held(), game.tallies(KILLS), game.result
    assert result is not None
    objectives, points = (", ".join(f"{side} {count}" for side, count in each.items()) for each in (held, kills))
    if result.rule == "FOG-11":
        words = f"Tabling the enemy is a Major Victory, and a Massacre only with all three objectives ({objectives})."
    elif result.rule != "FOG-9":
        words = "The players ended the game, so neither objectives nor Kill Points decide it."
    elif game.leading(held):
        words = f"Objectives decide it ({objectives}), so Kill Points do not count."
    elif game.leading(kills):
        words = f"Objectives are tied ({objectives}), so Kill Points decide it ({points})."
    else:
        words = f"Objectives are tied ({objectives}), and so are Kill Points ({points})."
    return Note(words, rule=result.rule)
