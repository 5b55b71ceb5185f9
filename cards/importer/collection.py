"""Turns a sheet's rows into cards. It merges copies, gives ids, and reports what could not be read."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from cards.checks.field_types import MAX_ITEMS
from cards.checks.values import RESERVED_IDS
from cards.errors import BadInput
from cards.files import read_bytes
from cards.importer.grammar.conditions import CLASSES
from cards.importer.grammar.words import BadCard, Fields, Named, fits, pattern, plain
from cards.importer.making.card_from_text import BuiltCard, build_card
from cards.importer.making.card_lookup import CardLookup, OtherCards
from cards.importer.making.dropped_words import without_conflicts, without_doubtful_stats
from cards.importer.making.embedded import as_plain_hostile, host_name, with_embedded
from cards.importer.making.notes_column import Passage, passages
from cards.importer.making.side_rows import NoRules, side_card
from cards.importer.making.stats_column import read_stats
from cards.importer.making.type_column import is_alternate, read_type, respelt_type
from cards.importer.sheet.reading import read_rows
from cards.importer.sheet.rows import SheetRow
from cards.kinds import AnyCard, Card, HostileCard, SideCard, SoldierCard, WeaponCard
from cards.names import slug
from cards.progress import with_progress
from cards.wording.stats import group_of

MAX_COPIES = 99
ORDER = {"soldier": 1, "mission": 2, "objective": 2, "location": 2, "event": 3, "situation": 3, "side": 5}
AFTER_THE_USUAL = 4


class Rejected(NamedTuple):
    number: str
    reason: str


class Manual(NamedTuple):
    number: str
    text: str


class Keyword(NamedTuple):
    number: str
    keyword: str


class SetAside(NamedTuple):
    """A row that became a side card."""

    number: str
    name: str
    deck: str
    reason: str


@dataclass(slots=True)
class Printing:
    """A card, and the rows that hold it."""

    card: AnyCard
    rows: list[SheetRow]


@dataclass
class ImportedSheet:
    cards: list[Printing] = field(default_factory=list)
    rejected: list[Rejected] = field(default_factory=list)
    side: list[SetAside] = field(default_factory=list)
    manual: list[Manual] = field(default_factory=list)
    keywords: list[Keyword] = field(default_factory=list)  # The keywords whose rule is unknown.
    notes: list[str] = field(default_factory=list)  # They tell the user where the importer had to guess.

    @property
    def imported(self) -> int:
        return sum(len(printing.rows) for printing in self.cards)

    def report(self) -> dict[str, object]:
        return {
            "imported": self.imported,
            "rejected": [each._asdict() for each in self.rejected],
            "side": [each._asdict() for each in self.side],
            "manual": [each._asdict() for each in self.manual],
            "keywords": [each._asdict() for each in self.keywords],
            "notes": self.notes,
        }


def manual_lines(card: Card) -> list[str]:
    return [*card.manual, *(line for ability in card.abilities for line in ability.manual)]


def side_deck_notes(rows: Iterable[SetAside]) -> list[tuple[str, str]]:
    """Each side deck, with how many rows are in it and why. A few rows are named, as their cells may be wrong."""
    alike: dict[tuple[str, str], list[SetAside]] = {}
    for row in rows:
        alike.setdefault((row.deck, row.reason), []).append(row)
    notes = []
    for (deck, reason), group in alike.items():
        named = ", ".join(f"{row.number} {row.name}" for row in group) if len(group) <= 3 else f"{len(group)} rows"
        notes.append((deck, f"{named}, because {reason}."))
    return notes


def read_collection(path: Path, taken: Container[str] = ()) -> ImportedSheet:
    return collection_from(read_bytes(path), str(path), taken)


def collection_from(data: bytes, file_name: str, taken: Container[str] = ()) -> ImportedSheet:
    """Imports a sheet. No card gets an id in `taken`, so the pack can be loaded beside the cards that use them."""
    rows = read_rows(Path(file_name), data)
    if not rows:
        raise BadInput(f"{file_name}: has a header, but no cards.")
    return _Importer(taken).run(rows)


@dataclass(slots=True)
class _Draft:
    """A card built from its first row. If it names other cards, it is built again once they all have ids."""

    row: SheetRow
    kind: str
    numbers: Fields
    text: list[Passage]
    built: BuiltCard
    names_others: bool
    set_aside: str = ""  # Why it is a side card.


class _Importer:
    def __init__(self, taken: Container[str]) -> None:
        self.taken, self.ids = taken, set(RESERVED_IDS)
        self.collection = ImportedSheet()
        self.lookup = CardLookup()
        self.drafts: dict[bytes, _Draft] = {}  # The key is the encoded card, so copies share a draft.
        self.printings: dict[str, Printing] = {}  # The printing that takes further copies, by its draft's id.

    def run(self, rows: list[SheetRow]) -> ImportedSheet:
        distinct = list(dict.fromkeys(map(_unnumbered, rows)))
        outcomes = {row: _outcome(row) for row in with_progress("Reading the cards", distinct)}
        numbered = {_unnumbered(row): row for row in reversed(rows)}
        drafts = [(row, each) for row, each in outcomes.items() if isinstance(each, _Draft)]
        for row, draft in with_progress("Sorting the cards", sorted(drafts, key=lambda each: _rank(each[1]))):
            draft.row = numbered[row]
            outcomes[row] = self._register(draft)
        for draft in with_progress("Linking the cards", list(self.drafts.values())):
            self._complete(draft)
        self._embed([draft for draft in self.drafts.values() if _is_embedded(draft.numbers)])
        for row in with_progress("Counting the copies", rows):
            self._add_row(row, outcomes[_unnumbered(row)])
        for printing in self.collection.cards:
            numbers = tuple(dict.fromkeys(row.number for row in printing.rows if not fits(r"row \d+", row.number)))
            copies = {"copies": len(printing.rows)} if hasattr(printing.card, "copies") else {}
            printing.card = replace(printing.card, numbers=numbers, **copies)
        return self.collection

    def _register(self, draft: _Draft) -> _Draft:
        """Gives a new card its id and adds it to the lookup. For a copy, it returns the first draft instead."""
        card, row = draft.built.card, draft.row
        first = self.drafts.setdefault(msgspec.msgpack.encode(card, order="deterministic"), draft)
        if first is draft:
            draft.built = draft.built._replace(card=replace(card, id=self._free_id(card, row)))
        self.lookup.add(first.built.card, draft.kind, row)
        return first

    def _complete(self, draft: _Draft) -> None:
        sheet = OtherCards(self.lookup, draft.row, draft.built.card.id)
        if draft.names_others:
            draft.built = build_card(draft.kind, draft.numbers | {"id": draft.built.card.id}, draft.text, sheet)
        notes = [*draft.built.notes, *sheet.notes, *_notes_on_gaps(draft, self.lookup)]
        if _is_respelt(draft):
            notes.append(f"has the Type '{draft.row.type}', which is read as '{respelt_type(draft.row.type)}'")
        for note in dict.fromkeys(notes):
            self._note(draft.row, note)

    def _embed(self, embedded: list[_Draft]) -> None:
        """Has each embedded Hostile's card put it in play. Of several Hostiles with one name, it takes the first."""
        by_id = {draft.built.card.id: draft for draft in self.drafts.values()} if embedded else {}
        placed: set[tuple[str, str]] = set()
        for draft in embedded:
            card, name = draft.built.card, host_name(draft.row)
            assert isinstance(card, HostileCard)
            hosts = self.lookup.find(Named(plain(name), ("location", "objective")), draft.row) if name else []
            if name and not hosts:
                draft.built = draft.built._replace(card=replace(card, manual=(f"Embedded ({name}).", *card.manual)))
                self._note(draft.row, f"is embedded in '{name}', which is no card in the sheet")
            for host in (by_id[each.id] for each in hosts):
                if (key := (host.built.card.id, card.name)) in placed:
                    self._note(draft.row, f"is not used, as {name} already has an embedded Hostile of that name")
                else:
                    placed.add(key)
                    host.built = host.built._replace(card=with_embedded(host.built.card, card))

    def _note(self, row: SheetRow, words: str) -> None:
        self.collection.notes.append(f"{row.number} {row.name} {words}.")

    def _add_row(self, row: SheetRow, outcome: _Draft | str) -> None:
        if isinstance(outcome, str):
            self.collection.rejected.append(Rejected(row.number, f"{row.name[:80] or 'No name'}: {outcome}."))
            return
        card = outcome.built.card
        printing = self.printings.get(card.id)
        if printing is None or len(printing.rows) >= MAX_COPIES:  # Copies past the limit go on under another id.
            printing = Printing(replace(card, id=self._free_id(card, row)) if printing else card, [])
            self.printings[card.id] = printing
            self.collection.cards.append(printing)
        printing.rows.append(row)
        if isinstance(card, SideCard):
            self.collection.side.append(SetAside(row.number, card.name, card.deck, outcome.set_aside))
        self.collection.manual += [Manual(row.number, text) for text in manual_lines(card)]
        self.collection.keywords += [Keyword(row.number, word) for word in card.keywords]
        self.collection.notes += [f"{row.number} {row.name} {row.doubt}."] if row.doubt else []

    def _free_id(self, card: AnyCard, row: SheetRow) -> str:
        name = slug(card.name)[:60].strip("-")
        group = slug(group_of(card) or row.nation)[:24]
        marked = [f"{name}-event", slug(f"{name} {group} event")] if getattr(card, "event", False) else []
        choices = [name, *marked, slug(f"{name} {group}"), slug(f"{name} {row.number[:24]}"), f"{name}-{len(self.ids)}"]
        while not (free := [each for each in choices if each not in self.ids and each not in self.taken]):
            choices = [f"{choices[-1]}b"]
        self.ids.add(free[0])
        return free[0]


def _rank(draft: _Draft) -> tuple[int, bool]:
    """Ids are given in this order, so that a card keeps its id when a later release imports more kinds."""
    card = draft.built.card
    is_unusual = is_alternate(draft.row.type) or "Weapon" in card.traits or _is_respelt(draft)
    is_unusual = draft.kind != "side" and (is_unusual or _is_embedded(draft.numbers))
    return AFTER_THE_USUAL if is_unusual else ORDER.get(draft.kind, 0), getattr(card, "event", False)


def _is_embedded(fields: Fields) -> bool:
    return fields.get("deck") == ""


def _is_respelt(draft: _Draft) -> bool:
    return respelt_type(draft.row.type).split() != draft.row.type.lower().split()


def _unnumbered(row: SheetRow) -> SheetRow:
    return row._replace(number="", doubt=None)


def _outcome(row: SheetRow) -> _Draft | str:
    """Returns the row's draft, or the reason why the row is left out."""
    if row.fault:
        return row.fault
    if row.notes.count("\n") > 2 * MAX_ITEMS:
        return f"its Notes are longer than the limit of {2 * MAX_ITEMS} lines"
    try:
        try:
            return _playable(row)
        except NoRules as cause:
            return _Draft(row, "side", {}, [], BuiltCard(side_card(row, cause), []), False, str(cause))
    except BadCard as fault:
        return str(fault)


def _playable(row: SheetRow) -> _Draft:
    kind, named = read_type(row)
    read = as_plain_hostile(row) if _is_embedded(named) else row
    stats = read_stats(read.stats, kind, row.nation)
    numbers = named | stats | {"traits": [*named.get("traits", ()), *stats.get("traits", ())]}
    text = without_conflicts(stats, list(passages(read.notes, kind, named["name"])))
    if kind == "situation":
        numbers = without_doubtful_stats(numbers, row.stats, text)
    sheet = OtherCards(CardLookup())  # It is empty, since no card has an id yet.
    built = build_card(kind, numbers, text, sheet)
    return _Draft(row, kind, numbers, text, built, sheet.asked)


def _notes_on_gaps(draft: _Draft, lookup: CardLookup) -> list[str]:
    """Returns a note for each thing that the card seems to lack, such as a table or a Soldier's gear."""
    card = draft.built.card
    given = {name for passage in draft.text for sentence in passage.sentences or () for name in sentence.fields}
    if draft.kind in ("location", "objective") and "hostiles" not in given:
        return ["has no Hostiles table, so none are drawn for it"]
    if draft.kind == "equipment" and "Weapon" in card.traits:
        return ["has no table of Range and Hit, so it is gear that makes no attack"]
    notes = []
    if isinstance(card, WeaponCard) and "modes" not in given and max(card.reach) > 0:
        notes.append("has no Mode table, so it is Semi with 1 roll")
    if isinstance(card, WeaponCard) and "Ranged" in card.traits and set(card.traits).isdisjoint(CLASSES.values()):
        notes.append("names no class of weapon, such as Rifle, so no bonus for a class applies to it")
    printed = pattern(r"(?i)\bA ?: ?(\d+)").search(draft.row.stats)
    if printed and isinstance(card, SoldierCard) and (actions := card.row(card.health).actions) != int(printed[1]):
        notes.append(f"has {printed[0]} in its Stats, but follows its Health table, which gives {actions}")
    for line in (*card.manual, *card.keywords) if draft.kind == "soldier" else ():
        if found := fits(r"(?:\d+ )?((?:\S+ ){0,3}\S*[a-z])", plain(line)):
            near = lookup.nearest(found[1])
            guess = f" (is it {near}?)" if near else ""
            notes.append(f"goes without '{line.rstrip('.')}', which is no card in the sheet{guess}")
    return notes
