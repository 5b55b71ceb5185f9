"""Packs: sets of cards, written in TOML."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Container, Iterator, Mapping, Sequence
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

import msgspec

from cards.checks.faults import Fault, FaultyPack
from cards.errors import BadInput, unknown
from cards.kinds import KINDS, AnyCard, Card
from cards.loading import cache
from cards.loading.cache import CachedCard, CachedPacks
from cards.loading.locate import SHIPPED, find_pack, user_packs
from cards.names import slug
from cards.wording.stats import group_of

if TYPE_CHECKING:
    from cards.checks.values import RouteRules

__all__ = ["SHIPPED", "Pack", "check_packs", "load_packs", "user_packs"]

CardT = TypeVar("CardT", bound=Card)


def _entry(card: AnyCard, pack: str = "", editor: str = "") -> CachedCard:
    data = msgspec.Raw(msgspec.msgpack.encode(card))
    return CachedCard(
        str(card.__struct_config__.tag), group_of(card), pack, editor or pack, card.name, card.numbers, data
    )


class _LazyCards(Mapping[str, AnyCard]):
    """Decodes a card when it is first needed, because a game uses only a few cards of a large collection."""

    def __init__(self, entries: Mapping[str, CachedCard]) -> None:
        self._entries = entries
        self._decoded: dict[str, AnyCard] = {}

    def __getitem__(self, card_id: str) -> AnyCard:
        if card_id not in self._decoded:
            entry = self._entries[card_id]
            self._decoded[card_id] = msgspec.msgpack.decode(entry.data, type=KINDS[entry.kind])
        return self._decoded[card_id]

    def __contains__(self, card_id: object) -> bool:
        return card_id in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


class Pack:
    """Cards by id, from one pack or several."""

    def __init__(self, cards: Mapping[str, AnyCard] | CachedPacks) -> None:
        if isinstance(cards, CachedPacks):
            self._entries, self._families = cards.entries, cards.families
        else:
            self._entries, self._families = {card_id: _entry(card) for card_id, card in cards.items()}, {}
        self._by_group: dict[type[Card], dict[str | None, list[str]]] = {}  # It is filled as each kind is asked for.
        self._all_entries = self._entries  # This includes the cards that `changed` hides.
        self.cards: Mapping[str, AnyCard] = _LazyCards(cards.entries) if isinstance(cards, CachedPacks) else cards

    @property
    def names(self) -> list[str]:
        """Every pack that was read, each after those that it extends."""
        return list(self._families)

    def changed(self, cards: Mapping[str, AnyCard], hidden: Container[str] = ()) -> Pack:
        """A copy of the pack with some cards replaced. A hidden card is in no list, but other cards may name it."""
        twin = copy(self)
        twin.cards = ChainMap(dict(cards), cast(dict[str, AnyCard], self.cards))
        if hidden:
            twin._by_group = {}
            twin._entries = {card_id: entry for card_id, entry in self._entries.items() if card_id not in hidden}
        return twin

    def with_pack(self, name: str, cards: Mapping[str, AnyCard]) -> Pack:
        """A copy that has one more pack, whose cards are at hand and need not be read from its files."""
        twin = self.changed(cards)
        twin._entries = twin._all_entries = self._entries | {key: _entry(card, name) for key, card in cards.items()}
        twin._families, twin._by_group = self._families | {name: [name]}, {}
        return twin

    def origin(self, card_id: str) -> str:
        """The pack that defined the card, though another may have changed some of its fields."""
        return self._all_entries[card_id].pack

    def editor(self, card_id: str) -> str:
        """The last pack that defined or changed the card."""
        return self._all_entries[card_id].editor

    def family(self, name: str) -> frozenset[str]:
        """The names of that pack and of all the packs that it extends."""
        return frozenset(self._families.get(name, (name,)))

    def _of(self, kind: type[Card]) -> dict[str, CachedCard]:
        tags = {tag for tag, card_type in KINDS.items() if issubclass(card_type, kind)}
        return {card_id: entry for card_id, entry in self._entries.items() if entry.kind in tags}

    def ids(self, kind: type[Card], group: str | None = None) -> list[str]:
        """The ids of the cards that `all` would give, found without decoding the cards."""
        if kind not in self._by_group:
            entries = self._of(kind)
            index: dict[str | None, list[str]] = {None: list(entries)}
            for card_id, entry in entries.items():
                index.setdefault(entry.group, []).append(card_id)
            self._by_group[kind] = index
        return list(self._by_group[kind].get(group, ()))

    def all(self, kind: type[CardT], group: str | None = None) -> list[CardT]:
        """With a group, only the cards of that region or Hostile deck; "" stands for those that have none."""
        return [cast(CardT, self.cards[card_id]) for card_id in self.ids(kind, group)]

    def groups(self, kind: type[Card]) -> list[str]:
        """The regions, or Hostile decks, that have such cards."""
        return sorted({entry.group for entry in self._of(kind).values()} - {""})

    def get(self, kind: type[CardT], card_id: str) -> CardT:
        card = self.cards.get(card_id)
        if not isinstance(card, kind):
            raise unknown(_noun(kind), card_id, self.ids(kind))
        return card

    def ids_named(self, kind: type[Card], text: str) -> list[str]:
        """The card with this id, or else all with this printed name or number, in any letter case."""
        word = slug(text)
        for card_id in (text, word):
            if card_id in self.cards and isinstance(self.cards[card_id], kind):
                return [card_id]
        entries = self._of(kind).items()
        ids = [card_id for card_id, entry in entries if slug(entry.name) == word]
        ids = ids or [card_id for card_id, entry in entries if card_id == f"{word}-{entry.kind}"]  # See `Drafts`.
        return ids or [card_id for card_id, entry in entries if word in map(slug, entry.numbers)]

    def named(self, kind: type[CardT], text: str) -> list[CardT]:
        """As `ids_named`, but gives the cards, and raises BadInput if there is none."""
        if not (ids := self.ids_named(kind, text)):
            raise unknown(_noun(kind), text, self.ids(kind))
        return [self.get(kind, card_id) for card_id in ids]

    def find(self, kind: type[CardT], text: str) -> CardT:
        """The one card with this id or printed name."""
        card, *others = self.named(kind, text)
        if others:
            raise BadInput(f"Several cards are named '{text}': {', '.join(each.id for each in (card, *others))}.")
        return card


def _noun(kind: type[Card]) -> str:
    return str(kind.__struct_config__.tag) if kind in KINDS.values() else "card"


def load_packs(names: Sequence[str | Path], user_folder: Path | None = None) -> Pack:
    """The cards of these packs, each a path or a name; a later pack's card replaces an earlier one's.

    Large packs are cached beside the user's folder of packs.
    """
    places = [find_pack(name, user_folder) for name in names]
    stock = cache.fetch(places, user_folder)
    if stock is None:
        stock, faults = _read(places, user_folder, None)
        if faults:
            raise FaultyPack(faults)
        cache.keep(stock, places, user_folder)
    return Pack(stock)


def check_packs(
    names: Sequence[str | Path], user_folder: Path | None = None, installed: RouteRules | None = None
) -> tuple[Pack, list[Fault]]:
    """Every fault of these packs, and as much of their cards as could be read."""
    stock, faults = _read([find_pack(name, user_folder) for name in names], user_folder, installed)
    return Pack(stock), faults


def _read(
    places: Sequence[Path], user_folder: Path | None, installed: RouteRules | None
) -> tuple[CachedPacks, list[Fault]]:
    from cards.loading.reader import read_packs

    reader = read_packs(places, user_folder, installed)
    drafts = reader.drafts
    entries = {key: _entry(card, drafts[key].pack, drafts[key].editor) for key, card in reader.cards.items()}
    families = {name: sorted(family) for name, family in reader.families.items()}
    return CachedPacks(reader.origins, families, entries), reader.faults
