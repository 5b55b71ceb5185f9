"""Finds what a step names. A name that the scenario never gave is an error, never a piece that is not in play."""

import re
from collections.abc import Iterable

from cards.errors import unknown
from cards.kinds import Card, HostileCard
from mission.cardgame.gherkin.sketch import Cast, unknown_soldier
from mission.cardgame.gherkin.words import key
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state import CardState, Hostile, Soldier, Space, Target


def soldier_named(state: CardState, name: str) -> Soldier:
    for soldier in state.soldiers:
        if key(soldier.name) == key(name):
            return soldier
    raise unknown_soldier(name, [soldier.name for soldier in state.soldiers])


def space_named(state: CardState, name: str) -> Space | None:
    if found := re.fullmatch("space-([0-9]{1,4})", key(name)):
        return state.space(Cast.check_space(int(found[1]), len(state.route)))
    return {"mission": state.route[0], "objective": state.route[-1]}.get(key(name))


def piece_named(game: CardGame, name: str, foes_first: bool = False) -> Soldier | Hostile | Target | str:
    """A Hostile that the scenario knows, but that is not in play, is given by its name alone."""
    state = game.state
    foes: list[Soldier | Hostile | Target] = [*state.hostiles, *state.targets]
    pieces = [*foes, *state.soldiers] if foes_first else [*state.soldiers, *foes]
    for piece in pieces:
        if key(piece.name) == key(name):
            return piece
    numbered = re.fullmatch("target(?:-([0-9]{1,2}))?", key(name))
    if numbered and (numbered[1] or len(state.targets) == 1) and 0 < int(numbered[1] or 1) <= len(state.targets):
        return state.targets[int(numbered[1] or 1) - 1]
    cards = [card.name for card in game.known_cards().values() if isinstance(card, HostileCard)]
    if {key(name), re.sub("-[0-9]+$", "", key(name))} & set(map(key, cards)):
        return name
    raise unknown("name", name, dict.fromkeys([piece.name for piece in pieces] + cards))


def foe_name(game: CardGame, name: str) -> str:
    piece = piece_named(game, name, foes_first=True)
    return piece if isinstance(piece, str) else piece.name


def card_named(game: CardGame, name: str, nearest: Iterable[Card] = ()) -> Card:
    """Among the `nearest` cards first, since two Soldiers may each have their own "rifle"."""
    cards = [*nearest, *game.known_cards().values()]
    for card in cards:
        if key(name) in (key(card.id), key(card.name)):
            return card
    raise unknown("card", name, dict.fromkeys(card.name for card in cards))
