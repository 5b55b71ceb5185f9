"""The step "these details", whose table sets any field of the saved state that no other step covers."""

import json
from collections.abc import Iterator
from operator import itemgetter
from typing import Any

import msgspec
from msgspec.structs import replace

from cards.errors import BadInput, unknown
from mission.cardgame.gherkin.step_patterns import bare, is_word, key, kind_said, named
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import CardState, Redrawing
from mission.cardgame.rules.state.invariants import events_in
from mission.cardgame.rules.state.state_json import with_cards
from mission.core.errors import BrokenState
from mission.core.gherkin import DataTable
from mission.core.gherkin_names import quote

COLUMNS = ("of", "detail", "value")
PIECES = {"soldiers": "Soldier", "hostiles": "Hostile", "targets": "target"}


def parts(dumped: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each part of a dumped state, with its name."""
    yield from (("the game", dumped), ("the Objective", dumped["objective"]), ("the route rules", dumped["memory"]))
    yield from ((f"space {space['number']}", space) for space in dumped["route"])
    for kind, word in PIECES.items():
        yield from ((f"the {word} {quote(piece['name'])}", piece) for piece in dumped[kind])


def _parts_named(dumped: dict[str, Any], text: str) -> list[dict[str, Any]]:
    fitting = [part for name, part in parts(dumped) if is_word(name, key(text)) and '"' not in text]
    for kind, word in PIECES.items():
        if kind_said(text) in (None, word.lower()) and (piece := named(text, dumped[kind], itemgetter("name"))):
            fitting.append(piece)
    if not fitting:
        raise unknown("part of the state", bare(text), [bare(name) for name, _ in parts(dumped)])
    return fitting


def apply_details(game: CardGame, details: DataTable) -> None:
    dumped = game.dump()
    for row in details:
        fitting = _parts_named(dumped, row["of"])
        # Route rules choose their own keys.
        field = row["detail"] if fitting[0] is dumped["memory"] else row["detail"].lower().replace(" ", "_")
        part = next((part for part in fitting if field in part or part is dumped["memory"]), None)
        if part is None:
            raise unknown(f"detail of {row['of']}", row["detail"], fitting[0])
        try:
            part[field] = json.loads(row["value"])
        except (ValueError, RecursionError):
            part[field] = row["value"]
    try:
        _add_to_decks(game, dumped)
        game.load(dumped)
    except (BrokenState, msgspec.ValidationError) as error:
        raise BadInput(f"These details make a game that cannot be: {error}.") from None


def _add_to_decks(game: CardGame, dumped: dict[str, Any]) -> None:
    """Adds the cards that only the details mention, such as one just played, to the set-up's decks."""
    state = msgspec.convert(with_cards(dumped, game.setup.cards), CardState)
    aside = [card.id for waiting in state.pending if isinstance(waiting, Redrawing) for card in waiting.discarded]
    action_deck = (*game.setup.action_deck, *state.played, *aside)
    game.setup = replace(game.setup, action_deck=action_deck, event_deck=tuple(events_in(state)))
