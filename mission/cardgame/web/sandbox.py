"""Lets a person set the card game's table by tapping, with the cards of every pack."""

from collections.abc import Mapping, Sequence

from cards.errors import BadInput, unknown
from cards.kinds import KINDS, AnyCard
from mission.cardgame.gherkin.spec_layout import described, edited
from mission.cardgame.gherkin.spec_moves import mishaps, moves_to_try
from mission.cardgame.gherkin.spec_outcomes import FALLS, QuestionGame, additions, outcomes
from mission.cardgame.gherkin.spec_question import write_question
from mission.cardgame.gherkin.spec_starts import position_for, simple_position
from mission.cardgame.rules.game import CardGame
from mission.cardgame.view.table.sandbox_answer import FOLLOW_UPS, deciding, summed_up
from mission.cardgame.view.table.sandbox_trays import sandbox_trays
from mission.cardgame.web.library import leaf, shelves
from mission.core.events import Note
from mission.core.questions import Answer, Question
from mission.core.trays import ButtonRow, Tray, TrayButton
from mission.session.record import ReplayedMove
from mission.web.sandbox import Givens, SandboxKit

ADDS = "An effect or a reinforcement adds a Hostile"


def _find(card_id: str, pack: str, packs: Sequence[str]) -> tuple[AnyCard, Mapping[str, AnyCard]]:
    """Returns the card, and all the cards that are loaded with it. With no pack named, the first that has it serves."""
    available = shelves(packs).catalog.packs
    if pack and all(each.name != pack for each in available):
        raise unknown("pack", pack[:60], [each.name for each in available])
    for each in available:
        if card_id in each.pack.cards and pack in ("", each.name):
            return each.pack.cards[card_id], each.pack.cards
    raise BadInput(f"There is no card '{card_id[:60]}' in {f'the pack {pack}' if pack else 'any pack'}.")


class CardSandbox(SandboxKit[CardGame]):
    def blank(self, module: str) -> Givens:
        return simple_position()

    def with_card(self, card_id: str, pack: str, packs: Sequence[str]) -> tuple[Givens, str]:
        return position_for(*_find(card_id, pack, packs))

    def givens_of(self, game: CardGame) -> Givens:
        return described(game)

    def trays(self, game: CardGame) -> Sequence[Tray]:
        return list(sandbox_trays(game))

    def edit(self, game: CardGame, text: str, packs: Sequence[str]) -> Givens:
        """A card that was picked follows the text, as "@ID@PACK"."""
        text, _, picked = text.partition(" @")
        card_id, _, pack = picked.partition("@")
        card, cards = _find(card_id, pack, packs) if picked else (None, {})
        return edited(game, text, card, cards)

    def tries(self, game: CardGame) -> Sequence[ButtonRow]:
        rows: dict[str, list[TrayButton]] = {soldier.name: [] for soldier in game.state.soldiers}
        for name, move, label in (*((move.soldier, move, label) for move, label in moves_to_try(game)), *mishaps(game)):
            rows.setdefault(name, []).append(TrayButton(label, str(move)))
        added = [
            TrayButton(f"To space {each.space}, {card.name}", str(each))
            for each in additions(game)
            if (card := game.state.space(each.space).card)
        ]
        return [*(ButtonRow(name, buttons) for name, buttons in rows.items()), ButtonRow(ADDS, added)]

    def playable(self, game: CardGame) -> CardGame:
        stated = QuestionGame(game.setup)
        stated.restore(game.state)
        return stated

    def outcomes(self, game: CardGame, question: Question) -> Mapping[str, Mapping[str, Answer]]:
        rows: dict[str, dict[str, Answer]] = {}
        for words, roll in outcomes(game, question):
            row = f"{question.subject}{f',{FALLS}' if words.endswith(FALLS) else ''}"
            rows.setdefault(row, {})[words[0].upper() + words.removesuffix(FALLS)[1:]] = roll
        return rows

    def summary(self, start: CardGame, played: Sequence[ReplayedMove], end: CardGame) -> Sequence[Note]:
        events, moves = [event for each in played for event in each.events], [each.move for each in played]
        chosen = max((index for index, move in enumerate(moves) if move.verb not in FOLLOW_UPS), default=0)
        latest = [event for each in played[chosen:] for event in each.events]
        return [*deciding(latest), *summed_up(start, events, end, moves)]

    def picker(self, params: Mapping[str, str], packs: Sequence[str]) -> tuple[str, Mapping[str, object]]:
        catalog, searches = shelves(packs)
        kinds, query, page = params.get("kinds", "").split(), params.get("q", "")[:60], params.get("page", "")
        found = [
            (each.name, each.pack.cards[card_id], each.pack.cards)
            for each in catalog.packs
            for kind in KINDS
            if kind in kinds
            for card_id in searches[each.name].search(each.ids(KINDS[kind]), query)
        ]
        number = int(page[:6]) if page.isdecimal() else 1
        return "cardgame/table/parts/picker.html", {"leaf": leaf(found, number), "move": params.get("move", "")}

    def scenario(
        self, start: CardGame, played: Sequence[ReplayedMove], end: CardGame, tried: str, scenery: Givens
    ) -> str:
        return write_question(start, played, end, tried, scenery)
