"""The card game at the prompt."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from rich.text import Text

from cards.names import plural
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import STATUS_WORDS
from mission.cardgame.terminal import menu, tips
from mission.cardgame.terminal.board import draw_board
from mission.cardgame.terminal.team_lines import health
from mission.cardgame.view import queries
from mission.cardgame.view.model import Board, SoldierPiece
from mission.cardgame.view.view import CardModel
from mission.console.terminal_view import TerminalView
from mission.core.events import Event
from mission.core.faces import Choice, Drawing, Entry, Tip
from mission.core.result import Result


class CardView(CardModel, TerminalView[CardGame]):
    def draw_board(self, game: CardGame, board: Struct, width: int, height: int) -> Drawing:
        assert isinstance(board, Board)
        if "hands" not in board.physical:
            return draw_board(board, queries.risk(game), width, height)
        note = Text(menu.real_cards_note(game), "dim")
        return Text("\n").join([draw_board(board, queries.risk(game), width, height - 1), note])

    def menu_of(self, game: CardGame, choices: Sequence[Choice]) -> Sequence[Entry]:
        return menu.build_menu(game, choices)

    def tips(self, game: CardGame, events: Sequence[Event]) -> Iterable[Tip]:
        return tips.tips(game, events)

    def debrief(self, game: CardGame) -> Drawing:
        return _debrief(self.board(game), game.result) if game.result else ""


def _debrief(board: Board, result: Result) -> Text:
    won = result.outcome == "success"
    lines = [
        Text(f"Mission {result.outcome}: {result.reason} [{result.rule}]", "bold green" if won else "bold red"),
        Text(
            f"{board.mission.name}, {board.objective.name}: "
            f"{plural(board.turn, 'turn')}, with {board.timer} on the timer."
        ),
    ]
    names = max(len(soldier.name) for soldier in board.soldiers)
    lines += [Text(f"  {soldier.name:{names}}  {_outcome(soldier)}, {soldier.xp} XP") for soldier in board.soldiers]
    undone = "; ".join(goal.text for goal in board.goals if not goal.done)
    if undone and any(soldier.status == "in play" for soldier in board.soldiers):
        lines.append(Text(f"Left to do: {undone}."))
    return Text("\n").join(lines)


def _outcome(soldier: SoldierPiece) -> str:
    if soldier.status == "in play":
        return f"in play, Health {health(soldier)}"
    return STATUS_WORDS[soldier.status] + (f" by {soldier.fell_to}" if soldier.fell_to else "")
