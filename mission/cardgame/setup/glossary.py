"""The Events and taught keywords that a search for rules also finds."""

from collections.abc import Sequence

from cards.kinds import Card, EventCard, KeywordCard
from cards.wording.rules_text import effect_lines
from mission.cardgame.rules.setup import CardSetup
from mission.cardgame.setup.pool import load_collection
from mission.core.module import Term

KINDS: dict[type[Card], tuple[str, str]] = {EventCard: ("Event", "EVT-1"), KeywordCard: ("Keyword", "KEY-7")}


def terms(packs: Sequence[str], setup: CardSetup | None) -> list[Term]:
    pack = load_collection(packs).pack
    cards = {card.id: card for kind in KINDS for card in pack.all(kind)}
    cards |= {card.id: card for card in (setup.cards.values() if setup else ()) if type(card) in KINDS}
    found = []
    for card in cards.values():
        kind, rule = KINDS[type(card)]
        found.append(Term(card.id, card.name, kind, " ".join(effect_lines(card, pack.cards)), rule))
    return found
