"""Finds a card of the sheet by the name that another card prints."""

from collections.abc import Iterator
from typing import NamedTuple

from cards.checks.field_types import MAX_ITEMS
from cards.errors import nearest
from cards.importer.grammar.conditions import CLASS
from cards.importer.grammar.words import Named, fits, pattern, plain, singulars
from cards.importer.sheet.rows import SheetRow
from cards.kinds import AnyCard, HostileCard, WeaponCard
from cards.names import slug, unaccented

SHOTS = r"(?:(?P<of>.+) )?(?:shell|rocket|grenade|arrow|round|bomb)s?"
NO_ROW = SheetRow("", "", "", "", "", "", "")
MOST_ALIKE = 12  # The most cards of one name that are kept for each Nation.
MOST_COMPARED = 300_000  # After comparing this many names, the importer stops suggesting spellings.


class IndexedCard(NamedTuple):
    card: AnyCard
    kind: str
    nation: str
    module: str


def _key(name: str) -> str:
    """Drops accents and punctuation, so that `L.2 Rifle` matches `L2 Rifle`. `Mark 1` matches `Mk1`."""
    return unaccented(pattern(r"\bmark (?=\d|[iv]+\b)").sub("mk", name)).replace("-", "")


def _aliases(card: AnyCard) -> Iterator[str]:
    """Soldiers print a card without its nation's prefix, and attachments name a weapon without its class."""
    if prefixed := fits(r"(?:[A-Z]{2,4}|\w+ Airborne) ?- ?(\w{3}.*)", card.name):
        yield plain(prefixed[1])
    if isinstance(card, WeaponCard):
        yield pattern(rf" {CLASS}$").sub("", plain(card.name))
        yield pattern(r" launcher$").sub("", plain(card.name))


class CardLookup:
    def __init__(self) -> None:
        self.by_name: dict[str, dict[str, list[IndexedCard]]] = {}  # The inner key is the Nation.
        self.by_alias: dict[str, dict[str, list[IndexedCard]]] = {}
        self.gear_names: dict[str, str] = {}
        self.compared = 0

    def add(self, card: AnyCard, kind: str, row: SheetRow) -> None:
        indexed = IndexedCard(card, kind, row.nation.lower(), row.module.lower())
        keys = [(self.by_name, plain(card.name)), *((self.by_alias, alias) for alias in _aliases(card))]
        for index, name in keys:
            entries = index.setdefault(_key(name), {}).setdefault(indexed.nation, [])
            if len(entries) < MOST_ALIKE and not any(
                other.card is card and other.module == indexed.module for other in entries
            ):
                entries.append(indexed)
        if kind in ("weapon", "equipment", "skill"):
            self.gear_names.setdefault(plain(card.name), card.name)

    def find(self, named: Named, row: SheetRow) -> list[AnyCard]:
        """Returns the best matches. Names are not unique, so the row's own Nation and Module are preferred."""
        nation, module = row.nation.lower(), row.module.lower()
        keys = [*map(_key, singulars(named.name)), _key(f"{named.name}s")]
        for by_nation in (index[key] for index in (self.by_name, self.by_alias) for key in keys if key in index):
            near = (nation, nation.partition(" ")[0], "")
            for entries in (*(by_nation[each] for each in near if each in by_nation), *by_nation.values()):
                if found := [each for each in entries if each.kind in named.kinds]:
                    best = [each for each in found if each.module == module] or found
                    return list({each.card.id: each.card for each in best}.values())
        return []

    def hostiles(self, text: str) -> list[HostileCard]:
        """Returns each Hostile that a name like `Red Elite Tank` may mean. Its first words may name the deck."""
        words = text.split()
        for start in range(len(words)):
            wanted = {slug(word) for word in words[:start]}
            by_nation = self.by_name.get(_key(pattern(r"^\(.*?\) ").sub("", " ".join(words[start:]))), {})
            cards = [each.card for group in by_nation.values() for each in group if isinstance(each.card, HostileCard)]
            if found := {card.id: card for card in cards if wanted <= set(card.deck.split("-"))}:
                return list(found.values())
        return []

    def nearest(self, name: str) -> str | None:
        self.compared += len(self.gear_names)
        near = nearest(name, self.gear_names, 0.8) if self.compared < MOST_COMPARED else None
        return near and self.gear_names[near]


def _is_misspelt(name: str, card: AnyCard) -> bool:
    spellings = {slug(each) for each in (plain(card.name), *_aliases(card))}
    return spellings.isdisjoint(map(slug, (*singulars(name), f"{name}s")))


def _is_foreign(theirs: str, own: str) -> bool:
    return bool(theirs and own) and theirs.lower().split()[:1] != own.lower().split()[:1]


class OtherCards:
    """Finds the cards that one row names, and notes each match that is in doubt."""

    def __init__(self, lookup: CardLookup, row: SheetRow = NO_ROW, own_id: str = "") -> None:
        self.asked = False  # Whether the row has named any other card.
        self.lookup, self.row, self.own_id = lookup, row, own_id
        self.notes: list[str] = []
        self.found: dict[str, AnyCard] = {}

    def find(self, named: Named) -> str | None:
        self.asked = True
        cards = [card for card in self.lookup.find(named, self.row) if card.id != self.own_id]
        if not cards:
            return None
        card = self.found[cards[0].id] = cards[0]
        if len(cards) > 1:
            self.notes.append(f"names '{named.name}', which fits several cards; it has {card.id}")
        elif _is_misspelt(named.name, card):
            self.notes.append(f"names '{named.name}', which is read as {card.name}")
        elif _is_foreign(card.nation, self.row.nation):
            self.notes.append(f"names '{named.name}', which its own nation lacks; it has the {card.nation} card")
        return card.id

    def hostiles(self, name: str) -> list[str]:
        self.asked = True
        return [card.id for card in self.lookup.hostiles(name)][:MAX_ITEMS]

    def launcher(self, shots: str, held: list[str]) -> str | None:
        """Returns the id of the weapon that fires these shots. It is found by name, or among the gear in `held`."""
        cards = self.lookup.find(Named(shots, ("weapon", "equipment")), self.row)[:1]
        if not cards and (words := fits(SHOTS, shots)):
            of = words["of"] or ""
            cards = [self.found[each] for each in held if each in self.found]
            cards.sort(key=lambda card: slug(of) not in slug(card.name))
            cards += self.lookup.find(Named(of, ("weapon",)), self.row)[:1] if of else []
        for card in cards:
            if isinstance(card, WeaponCard) and card.shot_cost is not None:
                self.found[card.id] = card
                return card.id
        return None
