"""Finds the piece, space or card that a step names. A name that the scenario never gave is an error."""

import re
from collections import Counter
from collections.abc import Sequence

from cards.checks.values import PRINTED_KINDS
from cards.errors import BadInput, unknown
from cards.kinds import Card, HostileCard
from mission.cardgame.gherkin.described_setup import ScenarioCards, unknown_soldier
from mission.cardgame.gherkin.scripted_answers import ANYONE
from mission.cardgame.gherkin.step_patterns import SPELLINGS, bare, is_word, key, kind_said, named, number
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import CardState, Hostile, Soldier, Space, Target
from mission.core.gherkin_names import quote

Piece = Soldier | Hostile | Target
COPY = "(.+)[- ]([0-9]{1,9})"  # As in "Guards 2".


class CountedGame(CardGame):
    """A game that remembers how many Hostiles of each name it began with, so that "Guards 3" can be checked."""

    hostile_copies: Counter[str] | None = None  # It stays None when the Hostiles are real cards.

    def count_hostiles(self) -> None:
        if "hostiles" not in self.setup.physical:
            state, known = self.state, self.known_cards()
            drawn_later = [known[each].name for each in state.hostile_deck.cards + state.hostile_deck.discards]
            self.hostile_copies = Counter(map(key, drawn_later))
            # Every piece in play uses up a number, and "Guards 3" implies two before it.
            for name in (*state.foe_names(), *(soldier.name for soldier in state.soldiers)):
                copy = re.fullmatch(COPY, name)
                self.hostile_copies[key(copy[1] if copy else name)] += 1
                if copy:
                    self.hostile_copies |= Counter({key(copy[1]): int(copy[2])})


def soldier_named(state: CardState, name: str) -> Soldier:
    if soldier := named(name, state.soldiers, lambda soldier: soldier.name):
        return soldier
    raise unknown_soldier(bare(name), [soldier.name for soldier in state.soldiers])


def space_named(state: CardState, name: str) -> Space | None:
    if '"' in name:
        return None
    if found := re.fullmatch("space-([0-9]{1,4})", key(name)):
        return state.space(ScenarioCards.check_space(int(found[1]), len(state.route)))
    return {"mission": state.route[0], "objective": state.route[-1]}.get(key(name))


def place_number(state: CardState, place: str) -> int:
    """Returns the number of "space 2", "the Mission" or "the Objective", without checking that it exists."""
    word = place.split()[-1].lower()
    return {"mission": 1, "objective": len(state.route)}.get(word) or number(word)


def written_name(state: CardState, kind: str, name: str) -> str:
    """Returns the name for a step to use. It includes the kind of piece if another kind has the same name."""
    others = state.foe_names() if kind == "Soldier" else [soldier.name for soldier in state.soldiers]
    return f"the {kind} {quote(name)}" if key(name) in map(key, others) else quote(name)


def piece_named(game: CardGame, name: str, foes_first: bool = False) -> Piece | str:
    """Returns the piece. For a Hostile that the scenario knows but that is not in play, it returns the name."""
    state = game.state
    foes: list[Piece] = [*state.hostiles, *state.all_targets]
    pieces = [*foes, *state.soldiers] if foes_first else [*state.soldiers, *foes]
    if kind := kind_said(name):
        pieces = [piece for piece in pieces if type(piece).__name__.lower() == kind]
    cards = [card.name for card in game.known_cards().values() if isinstance(card, HostileCard)]
    # A Hostile that has left play must not be mistaken for one with a similar name.
    gone = '"' in name and bare(name) in cards and all(piece.name != bare(name) for piece in pieces)
    if not gone and (found := named(name, pieces, lambda piece: piece.name)):
        return found
    name = bare(name)
    numbered = re.fullmatch("target(?:-([0-9]{1,2}))?", key(name))
    if numbered and not gone and (numbered[1] or len(state.targets) == 1):
        index = int(numbered[1] or 1) - 1
        if 0 <= index < len(state.targets):
            return state.targets[index]
    if key(name) in map(key, cards):
        return name
    if (copy := re.fullmatch(COPY, name)) and key(copy[1]) in map(key, cards):
        copies = game.hostile_copies if isinstance(game, CountedGame) else None
        if copies is not None and int(copy[2]) > max(copies[key(copy[1])], 1):
            raise BadInput(f"There is no '{name}': the scenario does not have so many of {copy[1]}.")
        return name
    raise unknown("name", name, dict.fromkeys([piece.name for piece in pieces] + cards))


def check_roller(game: CardGame, name: str) -> None:
    """Raises unless the name is a piece or a card. Any name passes if a route rule may roll dice of its own."""
    places = [space.card for space in game.state.route if space.card]
    has_own_dice = game.state.objective.card.kind not in PRINTED_KINDS or any(card.rules for card in places)
    card: Card | None = named(name, game.known_cards().values(), *SPELLINGS)
    if card is None and not (has_own_dice or is_word(name, ANYONE)):
        piece_named(game, name)


def foe_name(game: CardGame, name: str) -> str:
    piece = piece_named(game, name, foes_first=True)
    return piece if isinstance(piece, str) else piece.name


def card_named(game: CardGame, name: str, nearest: Sequence[Card] = ()) -> Card:
    """Looks among the `nearest` cards first, since two Soldiers may each have their own "rifle"."""
    cards = [*nearest, *game.known_cards().values()]
    if card := named(name, nearest, *SPELLINGS) or named(name, cards, *SPELLINGS):
        return card
    raise unknown("card", bare(name), dict.fromkeys(card.name for card in cards))
