"""The user's cards, kept loaded from one page to the next, and searched a page at a time."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from cards.loading.locate import find_pack
from cards.loading.watch import FileCache
from cards.names import slug
from cards.pack import Pack
from cards.wording.search import card_words, query_words
from mission.cardgame.setup.catalog import Catalog, WantedCard, read_catalog
from mission.cardgame.setup.chosen_packs import LoadedPacks, load_game_packs
from mission.cardgame.setup.scenario import scenario_places, scenario_wanted
from mission.cardgame.setup.scenario_and_team_files import Scenario
from mission.core.home import pack_folder
from mission.core.scenarios import pack_folders

PER_PAGE = 30

T = TypeVar("T")


class CardSearch:
    """Finds cards of one set of loaded packs, and remembers their words for the next search."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self._words: dict[str, str] = {}

    def words(self, card_id: str) -> str:
        if card_id not in self._words:
            self._words[card_id] = card_words(self.pack.cards[card_id], self.pack.cards)
        return self._words[card_id]

    def search(self, ids: Sequence[str], query: str) -> list[str]:
        """Returns the cards that show every word of the query. Those with the words in their name come first."""
        if not (wanted := query_words(query)):
            return list(ids)
        found = [card_id for card_id in ids if all(word in self.words(card_id) for word in wanted)]
        return sorted(found, key=lambda card_id: not self.is_named(card_id, query))

    def is_named(self, card_id: str, query: str) -> bool:
        return all(word in f"-{slug(self.pack.cards[card_id].name)}" for word in query_words(query))


class Library(CardSearch):
    """The cards of one game."""

    def __init__(self, loaded: LoadedPacks) -> None:
        super().__init__(loaded.pack)
        self.loaded = loaded


class AvailableCards(NamedTuple):
    """Every pack that could be chosen."""

    catalog: Catalog
    searches: dict[str, CardSearch]  # By the pack's name.


class CardPage(NamedTuple, Generic[T]):
    """One page of a list of cards."""

    cards: list[T]
    number: int
    last: int
    total: int


def leaf(cards: Sequence[T], number: int) -> CardPage[T]:
    last = max(1, -(-len(cards) // PER_PAGE))
    number = min(max(number, 1), last)
    return CardPage(list(cards[(number - 1) * PER_PAGE : number * PER_PAGE]), number, last, len(cards))


_libraries: FileCache[Library] = FileCache(16)
_shelves: FileCache[AvailableCards] = FileCache(4)


def library(given: Sequence[str], named: Sequence[Path] | None = None, wanted: Iterable[WantedCard] = ()) -> Library:
    """As `load_game_packs`, but read again only when a file of the packs has changed."""

    def load(lacking: tuple[WantedCard, ...]) -> Library:
        key = (pack_folder(), tuple(given), named and tuple(named), lacking)
        return _libraries.get(
            key, lambda: Library(load_game_packs(given, named, lacking)), lambda: pack_folders([*given, *(named or ())])
        )

    plain = load(())
    lacking = tuple(each for each in dict.fromkeys(wanted) if each.text and not each.packs_in(plain.pack))
    return load(lacking) if lacking else plain


def scenario_library(
    given: Sequence[str], path: Path, scenario: Scenario, wanted: Iterable[WantedCard] = ()
) -> Library:
    return library(given, scenario_places(path, scenario), [*scenario_wanted(scenario), *wanted])


def shelves(given: Sequence[str]) -> AvailableCards:
    def load() -> AvailableCards:
        catalog = read_catalog(find_pack(Path(name), pack_folder()) for name in given)
        return AvailableCards(catalog, {each.name: CardSearch(each.pack) for each in catalog.packs})

    return _shelves.get((pack_folder(), tuple(given)), load, lambda: pack_folders(given))
