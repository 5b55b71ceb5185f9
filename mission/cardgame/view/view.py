"""The card game as data, for any screen or bot."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from cards.kinds import HostileCard
from cards.names import slug
from cards.wording.stats import shown
from mission.cardgame.parsing import typed_lines
from mission.cardgame.rules.corrections.numbers import FIX_HELP
from mission.cardgame.rules.game import CARD_VERBS, CardGame
from mission.cardgame.rules.real_cards.new_cards import is_new_reaction
from mission.cardgame.view import previews
from mission.cardgame.view.board import board_of
from mission.cardgame.view.choices import choices_of
from mission.cardgame.view.model import Board
from mission.cardgame.view.queries import PILES, QUERIES
from mission.cardgame.view.situation import underway
from mission.cardgame.view.table.defence import read_defence_plan
from mission.cardgame.view.table.team_walk import WalkPlan
from mission.core.faces import Choice, Command
from mission.core.moves import Move
from mission.core.questions import Question
from mission.play.plans import MovePlan
from mission.play.typed_view import TypedView, load_when_run

DRAWN_BY = "mission.cardgame.terminal.commands"
COMMANDS = (
    Command(
        "odds",
        "odds [NAME...]",
        "Each attack's chances, and the danger to each Soldier.",
        load_when_run(f"{DRAWN_BY}:odds"),
    ),
    Command(
        "show",
        "show NAME|SPACE|hands",
        "A card, with its present state if it is in play.",
        load_when_run(f"{DRAWN_BY}:show"),
    ),
    Command(
        "deck",
        "deck [action|location|hostile|event|cup|side]",
        "What a pile still holds.",
        load_when_run(f"{DRAWN_BY}:deck"),
    ),
)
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
    ("side draw|bring|roll|discard NAME", "Use an imported card that has no rules."),
    *FIX_HELP,
    ("concede", "Give the mission up."),
)


class CardModel(TypedView[CardGame]):
    commands = COMMANDS
    move_help = MOVE_HELP
    corrections = ("fix",)
    queries = QUERIES
    windows = previews.WINDOWS

    def board(self, game: CardGame) -> Board:
        return board_of(game)

    def choices(self, game: CardGame) -> Sequence[Choice]:
        return choices_of(game)

    def situation(self, game: CardGame) -> str:
        decided = underway(game)
        return decided.text if decided else ""

    def window(self, game: CardGame) -> str:
        return previews.window(game) or ""

    def matters(self, game: CardGame) -> bool:
        return previews.matters(game)

    def roll_verbs(self, game: CardGame) -> Sequence[str]:
        return CARD_VERBS if game.setup.hidden_hands else ()

    def came_late(self, game: CardGame, move: Move) -> bool:
        return is_new_reaction(game, move)

    def split(self, game: CardGame, line: str) -> Sequence[str]:
        return typed_lines.split(game, line)

    def plan(self, game: CardGame, name: str, fields: Mapping[str, Sequence[str]], others: Collection[str]) -> MovePlan:
        if name == "defence":
            return read_defence_plan(game, fields, others)
        if name == "walk":
            return WalkPlan(fields.get("rest", ()))
        return super().plan(game, name, fields, others)

    def words(self, game: CardGame) -> Iterable[str]:
        state = game.state
        yield from (slug(card.name) for card in game.known_cards().values())
        for pieces in (state.soldiers, state.hostiles, state.targets):
            yield from (slug(piece.name) for piece in pieces)
        yield from ("all", "hands", "side", *PILES)

    def answer_name(self, game: CardGame, question: Question, answer: str) -> str:
        card = None if question.stream == "cup" else game.known_cards().get(answer)
        if isinstance(card, HostileCard):
            return f"{card.name} (value {shown(card, 'value', card.value)})"
        return card.name if card else answer
