"""The parts of the table that the page fetches in separate requests, so that they never hold up a move."""

from collections.abc import Callable, Mapping

from cards.errors import BadInput
from mission.cardgame.rules.game import CardGame
from mission.cardgame.view import queries
from mission.cardgame.view.real_cards.card_picker import found_cards
from mission.cardgame.view.side_decks import side_decks
from mission.cardgame.view.table.shortcut_refusals import why_key_is_idle
from mission.core.moves import Pass

Context = Mapping[str, object]
Params = Mapping[str, str]


def danger(game: CardGame, params: Params) -> Context:
    return {"danger": queries.risk(game), "soldiers": game.state.soldiers}


def boosts(game: CardGame, params: Params) -> Context:
    """The parameter `moves` holds an attack and then the boosts picked for it, one on each line."""
    moves = params.get("moves", "").splitlines()
    offered = queries.boosts(game, moves)
    picked = [
        (moves[count], boost)
        for count in range(1, len(moves))
        for boost in queries.boosts(game, moves[:count]).boosts
        if moves[count] in (boost.move, *(other.move for other in boost.other_payers))
    ]
    return {
        "moves": moves,
        "before": queries.boosts(game, moves[:1]).odds if picked else offered.odds,
        "after": offered.odds,
        "picked": picked,
        "offered": offered.boosts,
        # The player has seen the remaining boosts, so the line passes and the game does not offer them again.
        "line": [*moves, str(Pass())] if offered.boosts else moves,
        "terms": offered.terms,
    }


def why_not(game: CardGame, params: Params) -> Context:
    if "key" in params:
        return why_key_is_idle(game, params)
    return {"why": queries.why_not(game, [params.get("soldier", ""), params.get("what", "")])}


def look(game: CardGame, params: Params) -> Context:
    """Shows a piece's card, and why the selected Soldier cannot attack that piece or enter that space."""
    what, soldier, state = params.get("what", ""), params.get("soldier", ""), game.state
    acting = next((each for each in state.team if each.name == soldier), None)
    is_aim = acting and (state.foe(what) or (what.isdecimal() and what != str(acting.space)))
    asks = is_aim and not state.pending and not game.result
    return {
        "found": queries.show(game, [params.get("card", "")]),
        "names": game.known_cards(),
        "why": queries.why_not(game, [soldier, what]) if asks else None,
    }


def piles(game: CardGame, params: Params) -> Context:
    return {
        "decks": queries.deck(game),
        "side_decks": side_decks(game),
        "is_over": bool(game.result),
        "sources": game.setup.sources_line(),
    }


PARTS: dict[str, Callable[[CardGame, Params], Context]] = {
    "danger": danger,
    "boosts": boosts,
    "why-not": why_not,
    "look": look,
    "piles": piles,
    "real-cards": found_cards,
}


def part_of(name: str, game: CardGame, params: Params) -> tuple[str, Context]:
    if name not in PARTS:
        raise BadInput(f"This game has no '{name}'.")
    return f"cardgame/table/parts/{name}.html", PARTS[name](game, params)
