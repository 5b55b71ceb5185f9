"""Lets a person lay out a battle on its map by tapping."""

from collections.abc import Sequence

from mission.core.events import Note
from mission.core.questions import Question
from mission.core.trays import ButtonRow, Tray
from mission.session.record import ReplayedMove
from mission.tabletop.gherkin.spec_layout import described, edited, simple_position
from mission.tabletop.gherkin.spec_question import INITIATIVE, write_question
from mission.tabletop.rules.game import TableGame
from mission.tabletop.view.sandbox_answer import deciding, summed_up
from mission.tabletop.view.sandbox_trays import moves_to_try, sandbox_trays
from mission.web.sandbox import Givens, SandboxKit


class BattleSandbox(SandboxKit[TableGame]):
    opens_examples = False  # Many have no map, or no units.

    def blank(self, module: str) -> Givens:
        return simple_position(module)

    def givens_of(self, game: TableGame) -> Givens:
        return described(game)

    def trays(self, game: TableGame) -> Sequence[Tray]:
        return list(sandbox_trays(game))

    def edit(self, game: TableGame, text: str, packs: Sequence[str]) -> Givens:
        return edited(game, text)

    def tries(self, game: TableGame) -> Sequence[ButtonRow]:
        return list(moves_to_try(game))

    def is_aside(self, question: Question) -> bool:
        return question.rule == INITIATIVE

    def summary(self, start: TableGame, played: Sequence[ReplayedMove], end: TableGame) -> Sequence[Note]:
        events = [event for each in played for event in each.events]
        return [*deciding(played[-1].events if played else (), end), *summed_up(start, events, end)]

    def scenario(
        self, start: TableGame, played: Sequence[ReplayedMove], end: TableGame, tried: str, scenery: Givens
    ) -> str:
        return write_question(start, played, end, tried, scenery)
