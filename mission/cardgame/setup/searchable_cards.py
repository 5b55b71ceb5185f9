"""The Events and taught keywords that a search for rules also finds."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from cards.kinds import AnyCard, Card, EventCard, KeywordCard
from cards.loading.locate import find_pack
from cards.wording.rules_text import effect_lines
from mission.cardgame.rules.state.setup import CardSetup
from mission.cardgame.setup.catalog import read_catalog
from mission.core.home import pack_folder
from mission.core.module import Term

KINDS: dict[type[Card], tuple[str, str]] = {EventCard: ("Event", "EVT-1"), KeywordCard: ("Keyword", "KEY-7")}


def terms(packs: Sequence[str], setup: CardSetup | None) -> list[Term]:
    """Returns the terms of every available pack, because a search is not tied to one game."""
    found: dict[str, Term] = {}
    for each in read_catalog(find_pack(Path(name), pack_folder()) for name in packs).packs:
        cards = (each.pack.cards[card_id] for kind in KINDS for card_id in each.ids(kind))
        found |= {card.id: _term(card, each.pack.cards) for card in cards}
    if setup:
        found |= {card.id: _term(card, setup.cards) for card in setup.cards.values() if type(card) in KINDS}
    return list(found.values())


def _term(card: Card, names: Mapping[str, AnyCard]) -> Term:
    kind, rule = KINDS[type(card)]
    return Term(card.id, card.name, kind, " ".join(effect_lines(card, names)), rule)
