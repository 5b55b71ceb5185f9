"""The card game at the prompt."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from rich.text import Text

from cards.kinds import HostileCard
from cards.names import plural, slug
from cards.wording.stats import shown
from mission.cardgame.parsing import typed_lines
from mission.cardgame.rules.corrections.numbers import FIX_HELP
from mission.cardgame.rules.game import CARD_VERBS, CardGame
from mission.cardgame.rules.real_cards.new_cards import is_new_reaction
from mission.cardgame.rules.state.game_state import STATUS_WORDS
from mission.cardgame.terminal import commands, menu, tips
from mission.cardgame.terminal.board import draw_board
from mission.cardgame.terminal.team_lines import health
from mission.cardgame.view import queries
from mission.cardgame.view.model import Board, SoldierPiece
from mission.cardgame.view.view import CardModel
from mission.core.events import Event
from mission.core.faces import Choice, Drawing, Entry, Tip
from mission.core.moves import Move
from mission.core.questions import Question
from mission.core.result import Result

BOARD_LINES = 20  # Of 24, above a tip, the menu and the prompt.
MOVE_HELP = (
    ("attack SOLDIER FOE [WEAPON] [MODE]", "Attack a Hostile or a target (1 Action)."),
    ("move SOLDIER SPACE [CARD...]", "Move, discarding those cards to enter (1 Action)."),
    ("place SOLDIER LOCATION", "Lay a Location in the next empty space."),
    ("activate SOLDIER", "Turn the Objective over, from the space before it."),
    ("play SOLDIER CARD [ON] [+]", "Play an Action card; + upgrades it for 1 XP."),
    ("use SOLDIER CARD [ON] [+]", "Use a skill, gear or a retained card."),
    ("upgrade SOLDIER CARD", "Raise a standing bonus for one use (1 XP)."),
    ("reload SOLDIER [WEAPON]", "Reload an empty weapon (1 Action)."),
    ("recover SOLDIER", "Remove one Suppress (1 Action)."),
    ("redraw SOLDIER [CARD...|all|none|N]", "Discard and Draw (1 Action); N counts real cards."),
    ("discard CARD..., draw", "Pay to enter, or go on with a Discard and Draw."),
    ("give SOLDIER GEAR MATE [ammo]", "Pass gear or spare ammo within a Location."),
    ("drop SOLDIER GEAR", "Leave gear behind."),
    ("remove SOLDIER", "Take a Soldier out of the mission, for good."),
    ("deploy SOLDIER GEAR", "Set gear up, until the Soldier moves (1 Action)."),
    ("engage SOLDIER FOE", "Close with a Hostile, to fight it hand to hand."),
    ("evade SOLDIER FOE", "Pay a Hostile's Evade cost in XP, to be rid of it."),
    ("choose N", "Take one of the options that a card offers."),
    ("do SOLDIER DEED", "A move that this Objective or Location adds."),
    ("pay, pass", "Pay the XP that is due; or decline that, or a reaction."),
    ("MOVE paid by SOLDIER", "Name who pays a move's XP."),
    ("end", "End the Soldier turn."),
    ("place|play SOLDIER new NAME", "With real hands: a card that no pack holds."),
    *FIX_HELP,
    ("concede", "Give the mission up."),
)


class CardView(CardModel):
    commands = commands.COMMANDS
    move_help = MOVE_HELP
    corrections = ("fix",)

    def roll_verbs(self, game: CardGame) -> Sequence[str]:
        return CARD_VERBS if game.setup.hidden_hands else ()

    def came_late(self, game: CardGame, move: Move) -> bool:
        return is_new_reaction(game, move)

    def draw(self, game: CardGame, width: int) -> Drawing:
        return self.draw_board(game, self.board(game), width, BOARD_LINES)

    def draw_board(self, game: CardGame, board: Struct, width: int, height: int) -> Drawing:
        assert isinstance(board, Board)
        if "hands" not in board.physical:
            return draw_board(board, queries.risk(game), width, height)
        note = Text(menu.real_cards_note(game), "dim")
        return Text("\n").join([draw_board(board, queries.risk(game), width, height - 1), note])

    def menu(self, game: CardGame) -> Sequence[Entry]:
        return self.menu_of(game, self.choices(game))

    def menu_of(self, game: CardGame, choices: Sequence[Choice]) -> Sequence[Entry]:
        return menu.build_menu(game, choices)

    def split(self, game: CardGame, line: str) -> Sequence[str]:
        return typed_lines.split(game, line)

    def words(self, game: CardGame) -> Iterable[str]:
        state = game.state
        yield from (slug(card.name) for card in game.known_cards().values())
        for pieces in (state.soldiers, state.hostiles, state.targets):
            yield from (slug(piece.name) for piece in pieces)
        yield from ("all", "hands", *queries.PILES)

    def answer_name(self, game: CardGame, question: Question, answer: str) -> str:
        card = None if question.stream == "cup" else game.known_cards().get(answer)
        if isinstance(card, HostileCard):
            return f"{card.name} (value {shown(card, 'value', card.value)})"
        return card.name if card else answer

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
