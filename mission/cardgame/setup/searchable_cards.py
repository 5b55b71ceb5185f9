"""The cards and taught keywords that a search for rules also finds."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from cards.kinds import AnyCard, Card, EventCard, KeywordCard
from cards.loading.locate import find_pack
from cards.loading.watch import FileCache
from cards.wording.rules_text import effect_lines
from cards.wording.stats import figures, grids, group_of, kind_name
from mission.cardgame.rules.state.setup import CardSetup
from mission.cardgame.setup.catalog import read_catalog
from mission.cardgame.setup.rules_of_cards import rules_of
from mission.core.card_terms import CardTerm, CardText
from mission.core.home import pack_folder
from mission.core.module import Term
from mission.core.scenarios import pack_folders


class SearchableCard(CardTerm):
    module = "cardgame"

    def __init__(self, card: AnyCard, loaded_with: Mapping[str, AnyCard], pack: str) -> None:
        self.card, self.loaded_with = card, loaded_with
        self.id, self.title, self.kind, self.pack = card.id, card.name, kind_name(card), pack

    @property
    def wording(self) -> CardText:
        card = self.card
        about = ", ".join(filter(None, (self.kind, group_of(card))))
        return CardText(about, figures(card), grids(card), effect_lines(card, self.loaded_with))

    @property
    def rules(self) -> Sequence[str]:
        return rules_of(self.card)

    @property
    def json_kind(self) -> str:
        return "event" if isinstance(self.card, EventCard) else "card"


_available: FileCache[list[SearchableCard]] = FileCache(4)


def available_cards(packs: Sequence[str]) -> list[SearchableCard]:
    """Returns the cards of every available pack, because a search is not tied to one game."""

    def load() -> list[SearchableCard]:
        catalog = read_catalog(find_pack(Path(name), pack_folder()) for name in packs)
        return [
            SearchableCard(each.pack.cards[card_id], each.pack.cards, each.name)
            for each in catalog.packs
            for card_id in each.ids(Card)
        ]

    return _available.get((pack_folder(), tuple(packs)), load, lambda: pack_folders(packs))


def terms(packs: Sequence[str], setup: CardSetup | None) -> list[Term | CardTerm]:
    """A card of the game in play takes the place of every other with its id."""
    cards, in_play = available_cards(packs), setup.cards if setup else {}
    same = {each.id: each for each in cards if in_play.get(each.id) == each.card}
    cards = [
        *(same.get(card.id) or SearchableCard(card, in_play, "") for card in in_play.values()),
        *(each for each in cards if each.id not in in_play),
    ]
    keywords = {
        each.id: Term(each.id, each.title, each.kind, each.text, "KEY-7")
        for each in cards
        if isinstance(each.card, KeywordCard)
    }
    return [*keywords.values(), *(each for each in cards if not isinstance(each.card, KeywordCard))]
