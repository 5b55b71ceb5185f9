"""Finds what a step names. A name that the scenario never gave is an error, never a piece that is not in play."""

import re
from collections.abc import Sequence

from cards.errors import unknown
from cards.kinds import Card, HostileCard
from mission.cardgame.gherkin.sketch import Cast, unknown_soldier
from mission.cardgame.gherkin.words import SPELLINGS, bare, key, kind_said, named, number
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state import CardState, Hostile, Soldier, Space, Target
from mission.core.quoting import quote

Piece = Soldier | Hostile | Target


def soldier_named(state: CardState, name: str) -> Soldier:
    if soldier := named(name, state.soldiers, lambda soldier: soldier.name):
        return soldier
    raise unknown_soldier(bare(name), [soldier.name for soldier in state.soldiers])


def space_named(state: CardState, name: str) -> Space | None:
    if '"' in name:
        return None
    if found := re.fullmatch("space-([0-9]{1,4})", key(name)):
        return state.space(Cast.check_space(int(found[1]), len(state.route)))
    return {"mission": state.route[0], "objective": state.route[-1]}.get(key(name))


def place_number(state: CardState, place: str) -> int:
    """Of "space 2", "the Mission" or "the Objective", whether or not the route has it."""
    word = place.split()[-1].lower()
    return {"mission": 1, "objective": len(state.route)}.get(word) or number(word)


def written_name(state: CardState, kind: str, name: str) -> str:
    """How a step names the Soldier, Hostile or target, so that no other piece is taken for it."""
    others = state.foe_names() if kind == "Soldier" else [soldier.name for soldier in state.soldiers]
    return f"the {kind} {quote(name)}" if key(name) in map(key, others) else quote(name)


def piece_named(game: CardGame, name: str, foes_first: bool = False) -> Piece | str:
    """A Hostile that the scenario knows, but that is not in play, is given by its name alone."""
    state = game.state
    foes: list[Piece] = [*state.hostiles, *state.all_targets]
    pieces = [*foes, *state.soldiers] if foes_first else [*state.soldiers, *foes]
    if kind := kind_said(name):
        pieces = [piece for piece in pieces if type(piece).__name__.lower() == kind]
    cards = [card.name for card in game.known_cards().values() if isinstance(card, HostileCard)]
    # One that has left play is not to be taken for another that is spelt like it.
    gone = '"' in name and bare(name) in cards and all(piece.name != bare(name) for piece in pieces)
    if not gone and (found := named(name, pieces, lambda piece: piece.name)):
        return found
    name = bare(name)
    numbered = re.fullmatch("target(?:-([0-9]{1,2}))?", key(name))
    if (
        numbered
        and not gone
        and (numbered[1] or len(state.targets) == 1)
        and 0 < int(numbered[1] or 1) <= len(state.targets)
    ):
        return state.targets[int(numbered[1] or 1) - 1]
    if {key(name), key(re.sub("[- ][0-9]+$", "", name))} & set(map(key, cards)):
        return name
    raise unknown("name", name, dict.fromkeys([piece.name for piece in pieces] + cards))


def foe_name(game: CardGame, name: str) -> str:
    piece = piece_named(game, name, foes_first=True)
    return piece if isinstance(piece, str) else piece.name


def card_named(game: CardGame, name: str, nearest: Sequence[Card] = ()) -> Card:
    """Among the `nearest` cards first, since two Soldiers may each have their own "rifle"."""
    cards = [*nearest, *game.known_cards().values()]
    if card := named(name, nearest, *SPELLINGS) or named(name, cards, *SPELLINGS):
        return card
    raise unknown("card", bare(name), dict.fromkeys(card.name for card in cards))
