"""The parts of the table that the page fetches in separate requests, so that they never hold up a move."""

from collections.abc import Callable, Mapping

import msgspec

from cards.errors import BadInput
from mission.cardgame.rules.game import CardGame
from mission.cardgame.view import queries
from mission.cardgame.view.real_cards.card_picker import found_cards
from mission.cardgame.view.side_decks import side_decks
from mission.cardgame.view.table.idle_upgrades import idle_upgrades
from mission.cardgame.view.table.shortcut_refusals import why_key_is_idle
from mission.cardgame.view.table.subjects import attack_reminders
from mission.cardgame.view.table.team_shots import team_shots
from mission.cardgame.view.table.team_walk import WalkChoices, team_walk
from mission.cardgame.web.table.choice_panels import initials_of, ranked
from mission.core.moves import Pass

Context = Mapping[str, object]
Params = Mapping[str, str]


def danger(game: CardGame, params: Params) -> Context:
    return {"danger": queries.risk(game), "soldiers": game.state.soldiers}


def boosts(game: CardGame, params: Params) -> Context:
    """The parameter `moves` holds an attack and then the boosts picked for it, and `mates` the team-mates' attacks."""
    moves = params.get("moves", "").splitlines()
    declared = queries.with_attack_declared(game, moves)
    offered, idle = queries.boosts_on(declared), idle_upgrades(declared)
    # Boosts cannot be sent with an attack that asks something first. The game then offers them itself.
    usable = () if offered.boosts and queries.asks_before_boosts(game, moves[0]) else offered.boosts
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
        "offered": [boost for boost in usable if boost.move not in idle],
        "mates": team_shots(game, params.get("mates", "").splitlines()),
        "reminders": attack_reminders(game, moves[0]),
        **_team(game),
        # The player has seen the remaining boosts, so the line passes and the game does not offer them again.
        "line": [*moves, str(Pass())] if usable else moves,
        "terms": offered.terms,
    }


def walk(game: CardGame, params: Params) -> Context:
    try:
        choices = msgspec.json.decode(params.get("choices", "").encode(errors="replace"), type=WalkChoices)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"The team's walk cannot be read: {error}") from None
    return {"walk": team_walk(game, choices, ranked), "as_text": _as_text, **_team(game)}


def _as_text(choices: WalkChoices) -> str:
    return msgspec.json.encode(choices).decode()


def _team(game: CardGame) -> Context:
    names = [soldier.name for soldier in game.state.soldiers]
    return {"initials": initials_of(names), "keys": {name: f"s{place}" for place, name in enumerate(names)}}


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
    "walk": walk,
    "why-not": why_not,
    "look": look,
    "piles": piles,
    "real-cards": found_cards,
}


def part_of(name: str, game: CardGame, params: Params) -> tuple[str, Context]:
    if name not in PARTS:
        raise BadInput(f"This game has no '{name}'.")
    return f"cardgame/table/parts/{name}.html", PARTS[name](game, params)
