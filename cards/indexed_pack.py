"""A pack that answers quickly when it is asked about every region of a large collection in turn."""

from collections import ChainMap
from collections.abc import Mapping
from typing import cast

from msgspec import Raw

from cards.kinds import AnyCard, Card
from cards.loading.cache import CachedCard
from cards.pack import Pack
from cards.wording.stats import group_of


class IndexedPack(Pack):
    def __init__(self, base: Pack, added: Mapping[str, AnyCard] | None = None, name: str = "") -> None:
        """`added` are the cards of one more pack, called `name`, which then need not be read from its files."""
        vars(self).update(vars(base))
        self._by_group: dict[type[Card], dict[str | None, list[str]]] = {}
        if added:
            entries = {
                key: CachedCard(str(card.__struct_config__.tag), group_of(card), name, name, card.name, (), Raw())
                for key, card in added.items()
            }
            self._entries = self._all_entries = self._entries | entries
            self._families = self._families | {name: [name]}
            self.cards = ChainMap(dict(added), cast(dict[str, AnyCard], base.cards))

    def _index(self, kind: type[Card]) -> dict[str | None, list[str]]:
        if kind not in self._by_group:
            entries = self._of(kind)
            index = self._by_group[kind] = {None: list(entries)}
            for card_id, entry in entries.items():
                index.setdefault(entry.group, []).append(card_id)
        return self._by_group[kind]

    def ids(self, kind: type[Card], group: str | None = None) -> list[str]:
        return self._index(kind).get(group, []).copy()
