"""The user's cards, kept loaded from one page to the next, and searched a page at a time."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from cards.kinds import AnyCard
from cards.loading.locate import find_pack
from cards.names import slug
from cards.pack import Pack
from cards.wording.rules_text import effect_lines
from cards.wording.stats import group_of, kind_name
from mission.cardgame.setup.pool import Collection, load_collection
from mission.cardgame.setup.scenario import scenario_places
from mission.cardgame.setup.team_files import Scenario
from mission.core.home import pack_folder

PER_PAGE = 30


class Library:
    def __init__(self, collection: Collection) -> None:
        self.collection, self.pack = collection, collection.pack
        self._words: dict[str, str] = {}

    def words(self, card_id: str) -> str:
        if card_id not in self._words:
            card = self.pack.cards[card_id]
            text = [card.name, card_id, kind_name(card), group_of(card), *effect_lines(card, self.pack.cards)]
            self._words[card_id] = f"-{slug(' '.join(text))}"
        return self._words[card_id]

    def search(self, ids: Sequence[str], query: str) -> list[str]:
        """Those in which each word begins some word. Cards that are named so come first."""
        wanted = [f"-{word}" for word in slug(query[:200]).split("-") if word]
        if not wanted:
            return list(ids)
        found = [card_id for card_id in ids if all(word in self.words(card_id) for word in wanted)]
        return sorted(found, key=lambda card_id: not all(word in self._name(card_id) for word in wanted))

    def _name(self, card_id: str) -> str:
        return f"-{slug(self.pack.cards[card_id].name)}"


class Leaf(NamedTuple):
    """One page of a list of cards."""

    cards: list[AnyCard]
    number: int
    last: int
    total: int


def leaf(pack: Pack, ids: Sequence[str], number: int) -> Leaf:
    last = max(1, -(-len(ids) // PER_PAGE))
    number = min(max(number, 1), last)
    shown = ids[(number - 1) * PER_PAGE : number * PER_PAGE]
    return Leaf([pack.cards[card_id] for card_id in shown], number, last, len(ids))


def library(given: Sequence[str], named: Sequence[Path] | None = None) -> Library:
    """As `load_collection`, but read again only when a file of the packs has changed."""
    places = [pack_folder(), *(find_pack(Path(name), pack_folder()) for name in given), *(named or ())]
    files = [file for place in places for file in (place, *place.rglob("*.toml")) if file.exists()]
    stamp = (pack_folder(), *((file, file.stat().st_mtime_ns) for file in files))
    return _loaded(tuple(given), None if named is None else tuple(named), stamp)


def scenario_library(given: Sequence[str], path: Path, scenario: Scenario) -> Library:
    return library(given, scenario_places(path, scenario))


@lru_cache(maxsize=6)
def _loaded(given: tuple[str, ...], named: tuple[Path, ...] | None, stamp: object) -> Library:
    return Library(load_collection(given, named))
