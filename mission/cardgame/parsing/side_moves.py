"""Parses a 'side' command."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast, get_args

from cards.names import matching, slug
from mission.cardgame.rules.side_decks import SideAction, SideMove, copies_in, side_cards
from mission.core.parsing import pick_name, unreadable

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame

USAGE = "Say 'side draw DECK', 'side bring CARD', 'side roll CARD [d6]' or 'side discard CARD'. 'deck side' lists them."


def read_side_move(game: CardGame, words: Sequence[str]) -> SideMove:
    cards = side_cards(game)
    if not cards:
        raise unreadable("This game has no side cards. They come with an imported collection.")
    if not words:
        raise unreadable(USAGE)
    action = cast(SideAction, pick_name(words[0], get_args(SideAction), "use of a side card called"))
    text = slug(" ".join(words[1:]))
    if action == "draw":
        return SideMove(action, _pick(text, list(dict.fromkeys(card.deck for card in cards)), "side deck"))
    ids, d6 = [card.id for card in cards], False
    if action == "roll" and text not in ids and (last := text.rpartition("-")[2]) in ("d6", "d10"):
        text, d6 = text.removesuffix(last).rstrip("-"), last == "d6"
    if text in ids:
        return SideMove(action, text, d6)
    in_play = [card for card in cards if action != "bring" and copies_in(game, card, "play")]
    for among in (in_play, cards):  # A name means the card in play, if there is one.
        named = matching(text, among, lambda card: (card.id, card.name, *card.numbers)) if text else among
        if len(named) == 1:
            return SideMove(action, named[0].id, d6)
        if named and text:
            raise unreadable(f"'{text}' could be {' or '.join(card.id for card in named)}.")
    return SideMove(action, _pick(text, ids, "side card"), d6)


def _pick(text: str, names: Sequence[str], what: str) -> str:
    if not text and len(names) > 1:
        raise unreadable(f"Name the {what}. 'deck side' lists them.")
    return pick_name(text, names, what) if text else names[0]
