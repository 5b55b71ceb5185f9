"""The side decks as the screens show them (SID-1)."""

from msgspec import Struct

from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.side_decks import SideMove, cards_in_play, copies_in, copies_left, side_cards, side_refusal


class SideCardRow(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    lines: tuple[str, ...]
    left: int
    in_play: int
    discarded: int


class SideDeckRows(Struct, frozen=True, kw_only=True):
    name: str
    notice: str
    cards: tuple[SideCardRow, ...]
    left: int
    can_draw: bool


def side_cards_in_play(game: CardGame) -> tuple[str, ...]:
    return tuple(dict.fromkeys(card.name for card in cards_in_play(game)))


def side_decks(game: CardGame) -> tuple[SideDeckRows, ...]:
    rows: dict[str, list[SideCardRow]] = {}
    notices = {}
    for card in sorted(side_cards(game), key=lambda card: (card.deck, card.name, card.id)):
        notices[card.deck] = card.notice
        row = SideCardRow(
            id=card.id,
            name=card.name,
            lines=card.manual,
            left=copies_left(game, card),
            in_play=copies_in(game, card, "play"),
            discarded=copies_in(game, card, "discards"),
        )
        rows.setdefault(card.deck, []).append(row)
    return tuple(
        SideDeckRows(
            name=name,
            notice=notices[name],
            cards=tuple(cards),
            left=sum(card.left for card in cards),
            can_draw=not side_refusal(game, SideMove("draw", name)),
        )
        for name, cards in rows.items()
    )
