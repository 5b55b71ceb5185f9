"""Cards with no rules, which the player brings in, draws and rolls for (SID-1, SID-2)."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from cards.side_card import SideCard
from mission.cardgame.rules.seam import RouteRule
from mission.cardgame.rules.state.log_events import DeckRemade
from mission.core.errors import Refusal
from mission.core.events import Event
from mission.core.moves import Move
from mission.core.questions import Dice, Pick

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame

SideAction = Literal["bring", "draw", "roll", "discard"]
SidePile = Literal["play", "discards"]

# A row of a table with one column of rolls: a band, and a result that does not start with another band.
TABLE_ROW = re.compile(r"(\d{1,2})(?:(-)(\d{1,2})?|(\+))? (?:= )?(?!\d+(?:-\d*|\+)|\d+ \d)(\S.*)")


class SideMove(Move, frozen=True):
    """Like a correction, it is accepted at any time and never listed."""

    verb = "side"
    action: SideAction
    subject: str  # A card's id, or for a draw the deck's name.
    d6: bool = False


class SideCardEntered(Event):
    name: str
    how: str
    words: str
    notice: str
    tag = "SideCardEntered"
    template = "{name} is {how}. {notice} You apply: {words}"


class SideCardRecalled(Event):
    name: str
    tag = "SideCardRecalled"
    template = "Remember the side card {name}"


class SideCardRolled(Event):
    name: str
    sides: int
    die: int
    row: str  # It is empty unless the card has one plain table.
    tag = "SideCardRolled"

    def text(self) -> str:
        row = f". Before any modifier, its table says: {self.row}" if self.row else ""
        return f"The d{self.sides} for {self.name} is {self.die}{row}"


class SideCardDiscarded(Event):
    name: str
    tag = "SideCardDiscarded"
    template = "{name} is discarded"


def side_cards(game: CardGame) -> list[SideCard]:
    return [card for card in game.setup.cards.values() if isinstance(card, SideCard)]


def copies_in(game: CardGame, card: SideCard, pile: SidePile) -> int:
    return int(game.state.memory.get(f"side.{pile}.{card.id}", 0))


def cards_in_play(game: CardGame) -> list[SideCard]:
    if not any(key.startswith("side.play.") for key in game.state.memory):
        return []
    return [card for card in side_cards(game) if copies_in(game, card, "play")]


def copies_left(game: CardGame, card: SideCard) -> int:
    return card.copies - copies_in(game, card, "play") - copies_in(game, card, "discards")


def _add(game: CardGame, card: SideCard, pile: SidePile, change: int) -> None:
    key, memory = f"side.{pile}.{card.id}", game.state.memory
    memory[key] = copies_in(game, card, pile) + change
    if not memory[key]:
        del memory[key]


def _tight(card: SideCard) -> list[str]:
    return [" ".join(line.split()) for line in card.manual]


def printed_words(card: SideCard) -> str:
    """The card's text on one line. A bar stands where a line ends with no full stop, as in a table."""
    return " ".join(line if line[-1:] in ".:!?" else f"{line} |" for line in _tight(card)).removesuffix(" |")


def table_row(card: SideCard, die: int) -> str:
    """The row that a d10 gives, if the card has one table and that gives exactly one row for every roll."""
    rows: list[tuple[int, int, str]] = []
    for found in filter(None, map(TABLE_ROW.fullmatch, _tight(card))):
        first, dash, last, plus = found.groups()[:4]
        if dash or plus or (rows and rows[-1][1] + 1 == int(first)):  # A sentence may start with a number too.
            low = 0 if dash and not last else int(first)
            rows.append((low, 99 if plus else int(last or first), found[0]))
    by_roll = [[line for low, high, line in rows if low <= roll <= high] for roll in range(1, 11)]
    return by_roll[die - 1][0] if all(len(lines) == 1 for lines in by_roll) else ""


def side_refusal(game: CardGame, move: SideMove) -> Refusal | None:
    if move.action == "draw":
        deck = [card for card in side_cards(game) if card.deck == move.subject]
        if not deck:
            return Refusal(f"This game has no side deck '{move.subject}'.", "SID-1")
        if all(copies_in(game, card, "play") == card.copies for card in deck):
            return Refusal(f"Every card of the side deck {move.subject} is in play.", "SID-1")
        return None
    card = game.setup.cards.get(move.subject)
    if not isinstance(card, SideCard):
        return Refusal(f"This game has no side card '{move.subject}'.", "SID-1")
    in_play = copies_in(game, card, "play")
    if move.action == "bring":
        return Refusal(f"Every copy of {card.name} is in play.", "SID-1") if in_play == card.copies else None
    return None if in_play else Refusal(f"{card.name} is not in play.", "SID-2" if move.action == "roll" else "SID-1")


def play_side(game: CardGame, move: SideMove) -> None:
    card = _draw(game, move.subject) if move.action == "draw" else game.card(SideCard, move.subject)
    if move.action == "roll":
        _roll(game, card, 6 if move.d6 else 10)
    elif move.action == "discard":
        _add(game, card, "play", -1)
        _add(game, card, "discards", 1)
        game.record(SideCardDiscarded(card.name, rule="SID-1"))
    else:
        if not copies_left(game, card):
            _add(game, card, "discards", -1)
        _add(game, card, "play", 1)
        how = f"drawn from {card.deck}" if move.action == "draw" else "brought in"
        game.record(SideCardEntered(card.name, how, printed_words(card), card.notice, rule="SID-1"))


def _draw(game: CardGame, name: str) -> SideCard:
    deck = sorted((card for card in side_cards(game) if card.deck == name), key=lambda card: card.id)
    if not any(copies_left(game, card) for card in deck):
        for card in deck:
            _add(game, card, "discards", -copies_in(game, card, "discards"))
        game.record(DeckRemade(name, rule="SID-1"))
    pile = [card.id for card in deck for _ in range(copies_left(game, card))]
    draw = Pick(kind="side", subject=f"Card drawn from {name}", rule="SID-1", stream=f"side deck {name}", answers=pile)
    return game.card(SideCard, game.pick(draw))


def _roll(game: CardGame, card: SideCard, sides: int) -> None:
    """The die has a stream of its own, so that rolling it cannot use up a bad roll of the game's."""
    dice = Dice(subject=f"Roll for {card.name}", rule="SID-2", stream="side dice", group=(sides,))
    (die,) = game.roll(dice).faces
    row = table_row(card, die) if sides == 10 else ""
    game.record(SideCardRolled(card.name, sides, die, row, rule="SID-2"))


class SideDecks(RouteRule):
    """Recalls the side cards in play as each Soldier turn starts."""

    def on_turn_start(self, game: CardGame) -> None:
        for card in cards_in_play(game):
            game.record(SideCardRecalled(card.name, rule="SID-2"))

    def acts_between_turns(self, game: CardGame) -> bool:
        return False

    def faults(self, game: CardGame) -> Iterator[str]:
        for key, copies in game.state.memory.items():
            if key.startswith("side."):
                card = game.setup.cards.get(key.split(".", 2)[-1])
                if not (isinstance(card, SideCard) and isinstance(copies, int) and copies > 0):
                    yield f"'{key}' is no count of a side card"
                    return
        for card in side_cards(game) if game.state.memory else ():
            if copies_left(game, card) < 0:
                yield f"there are more copies of {card.name} than its side deck has"
