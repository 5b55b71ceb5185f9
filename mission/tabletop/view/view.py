"""The six missions as data, for any screen or bot."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from msgspec import Struct

from mission.core.errors import IllegalMove
from mission.core.faces import Choice, Command
from mission.core.questions import Question
from mission.play.typed_view import TypedView, load_when_run
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.missions.skirmish import COST_LIMIT, SIZES
from mission.tabletop.rules.parsing import leading_side
from mission.tabletop.view import queries, sites
from mission.tabletop.view.board import board_of
from mission.tabletop.view.choices import choices_of
from mission.tabletop.view.model import BattleBoard
from mission.tabletop.view.reports import reports_of

DRAWN_BY = "mission.tabletop.terminal.view"
QUERIES: dict[str, Callable[[TableGame, Sequence[str]], Struct]] = {
    "odds": queries.odds_of,
    "score": queries.score_of,
    "show": queries.look_at,
    "reports": reports_of,
    "sites": sites.sites_of,
    "plan": sites.plan_of,
}
SPOKEN = {"destroyed": "destroyed", "lost": "lost", "loses": "lost", "lose": "lost", "triggers": "trigger"}
SPOKEN |= {"triggered": "trigger", "fleeing": "fleeing", "flees": "fleeing", "rallied": "rallied", "rallies": "rallied"}
SENTENCE = re.compile(rf"(.+?)(?: (?:is|are|was|were|has|have))? ({'|'.join(SPOKEN)})( .+)?", re.IGNORECASE)


class TableModel(TypedView[TableGame]):
    queries = QUERIES
    commands = (
        Command(
            "show",
            "show [NAME|moves]",
            "The large map, a unit or objective, or this mission's moves.",
            load_when_run(f"{DRAWN_BY}:show"),
        ),
        Command(
            "score",
            "score",
            "The score sheet, with the reason and rule for each point.",
            load_when_run(f"{DRAWN_BY}:score_sheet"),
        ),
        Command("odds", "odds", "Exact chances.", load_when_run(f"{DRAWN_BY}:show_odds")),
    )
    move_help = (
        ("next", "End this phase; at a real table, go to the next checkpoint."),
        ("move UNIT to X Y|NAME, fire UNIT at NAME", "On a virtual table. A unit's tag on the map names it too."),
        ("destroyed SIDE UNIT[, UNIT], lost SIDE UNIT N", "Report what your own combat decided."),
        ("fix SIDE score N, fix UNIT at X Y", "Correct the state; 'show moves' lists every move of this mission."),
        ("concede [SIDE], declare SIDE|draw", "End the game."),
    )

    def board(self, game: TableGame) -> BattleBoard:
        return board_of(game)

    def choices(self, game: TableGame) -> Sequence[Choice]:
        return choices_of(game)

    def split(self, game: TableGame, line: str) -> Sequence[str]:
        """When asked to name a unit, a player may type the name alone. A report may begin with its side."""
        if game.result or line.lower().partition(" ")[0] in game.verbs:
            return [line]
        if game.state.phase == "naming":
            with suppress(IllegalMove):
                return [str(game.parse(f"choose {line}"))]
        if leading_side(game, line.split())[0] and (said := SENTENCE.fullmatch(line)):
            return [f"{SPOKEN[said[2].lower()]} {said[1]}{said[3] or ''}"]
        return [line]

    def answer_name(self, game: TableGame, question: Question, answer: str) -> str:
        """Shows a game size as its cost limit, so that the player can type either."""
        limits: dict[str, int] = dict(zip(SIZES, COST_LIMIT, strict=True)) if question.rule == "SKM-1" else {}
        return str(limits.get(answer, answer))

    def words(self, game: TableGame) -> Iterable[str]:
        names = [marker.name for marker in game.state.markers] + [unit.profile.name for unit in game.state.units]
        return [*game.sides, *(word.lower() for name in names for word in name.split())]
