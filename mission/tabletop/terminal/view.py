"""The six missions at the prompt."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress

from rich.console import Group
from rich.table import Table
from rich.text import Text

from mission.core.errors import IllegalMove
from mission.core.events import Event
from mission.core.faces import Command, Drawing, Entry, Tip, View
from mission.core.moves import Move
from mission.core.questions import Question
from mission.tabletop import odds
from mission.tabletop.rules.booby_trap import BoobyTrap
from mission.tabletop.rules.combat import Fire
from mission.tabletop.rules.fog_of_war import BONUS, KILLS, FogOfWar
from mission.tabletop.rules.forces import NO_SAVE, Unit
from mission.tabletop.rules.game import AT_THE_TABLE, TableGame
from mission.tabletop.rules.geometry import spot
from mission.tabletop.rules.movement import Go
from mission.tabletop.rules.reading import read_thing, tags
from mission.tabletop.rules.skirmish import COST_LIMIT, SIZES, Skirmish
from mission.tabletop.terminal import board

GOALS = {
    "epic": "Objectives raise your morale or lower theirs. An army at 0 loses; else the higher wins at the last turn.",
    "hardpoint": "An objective pays each round if only you are within 3 in. Killing their leader (*) pays too.",
    "assault": "Kills pay their cost. Each round their objective pays most, then Alpha, then your own.",
    "slayer": "Kills pay their cost, your priority target (*) pays more, and Alpha pays every round.",
    "booby-trap": "Coming within 2 in starts a countdown. Only a defused objective counts, held by Troops at the end.",
    "fog-of-war": "Hold objectives with Troops at the end of turn 6. A shot through fog needs a spotting roll.",
}
REPORTS = {
    "epic": "morale {side} -3",
    "booby-trap": "trigger {side} B, lost {side} NAME 2",
    "fog-of-war": "destroyed {side} NAME, fleeing {side} NAME",
}


def reports_line(game: TableGame) -> str:
    """The reports that matter as the table stands."""
    state = game.state
    reports = [REPORTS.get(game.setup.module, "destroyed {side} NAME").format(side=game.actor)]
    reports += ["dropped" if marker.unit else "pickup" for marker in state.in_play("rescue")]
    reports += ["bunker dice 4", "bunker critical"] if state.in_play("bunker") else []
    reports += ["spot", "spot 20"] if isinstance(game, FogOfWar) and game.state.fog else []
    reports += ["stop"] if isinstance(game, FogOfWar) and game.tabler() else []
    return f"Report: {', '.join(dict.fromkeys(reports))}. Then: next"


def score_line(game: TableGame) -> str:
    if isinstance(game, FogOfWar) and game.result is None:
        kills = ", ".join(f"{side} {count}" for side, count in game.tallies(KILLS).items())
        fog = " ".join(f"{name[0]}{name.partition('-')[2][0]}".upper() for name in game.state.fog)
        return f"Kill Points: {kills} | Fog: {fog or 'none'}"
    if isinstance(game, BoobyTrap) and game.result is None:  # Nothing scores before the end.
        statuses = [marker.status for marker in game.state.markers]
        return ", ".join(f"{statuses.count(status)} {status}" for status in ("armed", "defused"))
    scores = ", ".join(f"{side} {score}" for side, score in game.state.scores.items())
    return f"{game.points}: {scores}" + (f" of {game.limit}" if isinstance(game, Skirmish) else "")


def score_sheet(game: TableGame, words: Sequence[str] = ()) -> Drawing:
    sheet = Table(game.period.capitalize(), "Side", "Points", "For", "Rule", box=None, pad_edge=False)
    for line in game.state.sheet:
        cells = (str(line.turn), line.side, f"{line.points:+} {line.tally}".strip(), line.reason, line.rule)
        sheet.add_row(*map(Text, cells))
    totals = [Text(score_line(game))]
    if isinstance(game, FogOfWar) and game.result:
        each = (f"{side} {game.state.scores[side] + bonus}" for side, bonus in game.tallies(BONUS).items())
        totals.append(Text(f"with bonuses: {', '.join(each)}"))
    return Group(sheet if game.state.sheet else Text("Nothing has scored yet."), *totals)


def show(game: TableGame, words: Sequence[str]) -> Drawing:
    """The large map, the mission's moves, or one piece with its distances."""
    typed = " ".join(words).lower()
    if typed == "moves":
        return "\n".join(f"{each.usage}\n    {each.help}" for each in game.orders if game.takes(each) and each.usage)
    if typed in ("", "map"):
        return Group(board.draw_table(game, 80, 72, 23), Text("" if game.state.refereed else board.KEY))
    state, length = game.state, game.table.length
    thing = state.find(read_thing(game, words, game.actor))
    assert thing is not None
    if isinstance(thing, Unit):
        p = thing.profile
        lines = [f"{thing.name}: {p.type}, cost {p.cost}, items {thing.items}"]
        lines[0] += "" if thing.status == "table" else f", {thing.status}"
        if thing.models:
            save = f"{p.save}+" if p.save < NO_SAVE else "none"
            lines.append(f"At {spot(thing.at)}; models {len(thing.models)}, wounds {p.wounds} each, save {save}")
            lines.append(f"Speed {length(p.speed)}, range {length(p.range)}, {thing.attack_dice} dice on {p.hits_on}+")
        near = [(thing.gap(each), each.name) for each in state.in_play() if thing.models and thing.status == "table"]
    else:
        lines = [board.marker_words(game, thing)]
        near = [(unit.gap(thing), unit.name) for unit in state.on_table() if unit.models]
    return "\n".join([*lines, ", ".join(f"{name} {length(gap)}" for gap, name in sorted(near))]).rstrip()


class TableView(View[TableGame]):
    commands = (
        Command("show", "show [NAME|moves]", "The large map, a unit or objective, or this mission's moves.", show),
        Command("score", "score", "The score sheet, with the reason and rule for each point.", score_sheet),
        Command("odds", "odds", "Exact chances.", lambda game, _: "\n".join(odds.odds(game)) or "No roll is in sight."),
    )
    move_help = (
        ("next", "End this phase; at a real table, go to the next checkpoint."),
        ("move UNIT to X Y|NAME, fire UNIT at NAME", "On a virtual table. A unit's tag on the map names it too."),
        ("destroyed SIDE UNIT, lost SIDE UNIT N", "Report what your own combat decided."),
        ("fix SIDE score N, fix UNIT at X Y", "Correct the state; 'show moves' lists every move of this mission."),
        ("concede [SIDE], declare SIDE|draw", "End the game."),
    )

    def draw(self, game: TableGame, width: int) -> Drawing:
        state = game.state
        when = f"{game.period.capitalize()} {state.turn}" if state.turn else "Set-up"
        untold = state.phase == "naming" or (state.phase == AT_THE_TABLE and not game.turn_each)
        step = "" if untold or game.result else f", {game.actor}'s {state.phase.replace(AT_THE_TABLE, 'turn')}"
        if isinstance(game, Skirmish) and state.phase == "activations":
            step += f", {game.state.activations} left"
        parts: list[Drawing] = [Text(f"{when}{step} | {score_line(game)}", "bold"), board.draw_table(game, width)]
        if state.phase == AT_THE_TABLE:
            parts.append(Text(reports_line(game), "dim"))
        elif duty := game.duty():
            parts.append(Text(str(duty)))
        return Group(*parts)

    def menu(self, game: TableGame) -> Sequence[Entry]:
        """A group for each unit that has several orders."""
        groups: dict[str, list[Entry]] = {}
        for move in game.moves():
            key = getattr(move, "unit", "") if move.verb != "choose" else ""
            groups.setdefault(key, []).append(Entry(_label(game, move), move))
        plain, short = groups.pop("", []), tags(game)
        if len(groups) == 1:
            return [*groups.popitem()[1], *plain]
        return [
            *(Entry(f"{short[key]} {game.state.unit(key).profile.name}", None, each) for key, each in groups.items()),
            *plain,
        ]

    def split(self, game: TableGame, line: str) -> Sequence[str]:
        """Asked to name a unit, a player may give the name alone."""
        if game.state.phase == "naming" and not game.result and line.lower().partition(" ")[0] not in game.verbs:
            with suppress(IllegalMove):
                return [str(game.parse(f"choose {line}"))]
        return [line]

    def answer_name(self, game: TableGame, question: Question, answer: str) -> str:
        """A size shows as its cost limit, so that either can be typed."""
        limits: dict[str, int] = dict(zip(SIZES, COST_LIMIT, strict=True)) if question.rule == "SKM-1" else {}
        return str(limits.get(answer, answer))

    def words(self, game: TableGame) -> Iterable[str]:
        names = [marker.name for marker in game.state.markers] + [unit.profile.name for unit in game.state.units]
        return [*game.sides, *(word.lower() for name in names for word in name.split())]

    def tips(self, game: TableGame, events: Sequence[Event]) -> Iterable[Tip]:
        yield Tip(f"goal-{game.setup.module}", GOALS[game.setup.module])
        if game.state.refereed:
            yield Tip("referee", "'show moves' lists the reports; 'score' is the score sheet; 'undo' takes one back.")
            return
        yield Tip("map", f"On the map: {board.KEY}. 'show' draws it larger.")
        if game.state.phase == "objectives":
            yield Tip("place", "'next' accepts your objectives; 'place NAME X Y' moves one.")
        elif game.state.phase == "deployment":
            yield Tip("deploy", "'next' accepts this deployment; 'deploy r1 X Y' changes it.")
        elif game.turn:
            yield Tip("any-point", "A unit can go to any point in reach: 'move r1 to 3 -8'.")

    def debrief(self, game: TableGame) -> Drawing:
        result = game.result
        if result is None:
            return ""
        verdict = f"{result.winner} wins" if result.winner else "A draw"
        lost = ", ".join(each.name for each in game.casualties())
        head = Text(f"{verdict} in {game.period} {game.turn}: {result.reason} [{result.rule}]", "bold")
        return Group(score_sheet(game), *([Text(f"Destroyed: {lost}")] if lost else []), head)


def _label(game: TableGame, move: Move) -> str:
    if isinstance(move, Fire):
        return f"{move}: {odds.attack_odds(game, move)}"
    if isinstance(move, Go):
        unit, goal = game.state.unit(move.unit), game.state.find(move.goal)
        far = unit.gap(goal) if goal else math.dist(unit.at, move.destination(game))
        return f"{move} ({game.table.length(round(far, 1))}{' away' if goal else ''})"
    return str(move)
