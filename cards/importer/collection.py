"""From rows to cards: merges copies, gives ids, and finds the cards that others name."""

from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from cards.checks.field_types import MAX_ITEMS
from cards.checks.values import RESERVED_IDS
from cards.errors import BadInput
from cards.files import read_bytes
from cards.importer.parts import Faulty, Fields, plain
from cards.importer.printed import build_card
from cards.importer.rows import Row
from cards.importer.sheets import read_rows
from cards.importer.stats import read_numbers
from cards.importer.tables import passages
from cards.kinds import ActionCard, AnyCard, HostileCard, LocationCard, ObjectiveCard, WeaponCard
from cards.names import slug
from cards.wording.stats import group_of

MAX_COPIES = 99
ORDER = {"soldier": 1, "mission": 2, "objective": 2, "location": 2}  # Each after the kinds that it may name.


class Rejected(NamedTuple):
    number: str
    reason: str


class Manual(NamedTuple):
    number: str
    text: str


@dataclass(slots=True)
class Printing:
    """A card, and the rows that hold it."""

    card: AnyCard
    rows: list[Row]


@dataclass
class Collection:
    cards: list[Printing] = field(default_factory=list)
    rejected: list[Rejected] = field(default_factory=list)
    manual: list[Manual] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # Choices that had to be made.

    @property
    def imported(self) -> int:
        return sum(len(printing.rows) for printing in self.cards)

    def report(self) -> dict[str, object]:
        return {
            "imported": self.imported,
            "rejected": [each._asdict() for each in self.rejected],
            "manual": [each._asdict() for each in self.manual],
            "notes": self.notes,
        }


def read_collection(path: Path, taken: Container[str] = ()) -> Collection:
    return collection_from(read_bytes(path), str(path), taken)


def collection_from(data: bytes, file_name: str, taken: Container[str] = ()) -> Collection:
    """No card gets an id that is `taken`, so that the pack can be loaded beside the cards that have those."""
    path = Path(file_name)
    rows = read_rows(path, data)
    if not rows:
        raise BadInput(f"{path}: has a header, but no cards.")
    return _Importer(taken).run(rows)


class _Importer:
    def __init__(self, taken: Container[str]) -> None:
        self.taken, self.ids = taken, set(RESERVED_IDS)
        self.collection = Collection()
        self.by_content: dict[bytes, Printing] = {}
        self.by_name: dict[str, dict[tuple[str, ...], list[Printing]]] = {}

    def run(self, rows: list[Row]) -> Collection:
        alike: dict[Row, list[int]] = {}
        for index, row in enumerate(rows):
            alike.setdefault(row._replace(number=""), []).append(index)
        outcomes: dict[int, Printing | str] = {}
        rounds: list[list[tuple[list[int], str, Fields]]] = [[], [], []]
        for row, indexes in alike.items():
            try:
                if row.fault:
                    raise Faulty(row.fault)
                kind, numbers = read_numbers(row.type, row.name, row.nation, row.stats)
                rounds[ORDER.get(kind, 0)].append((indexes, kind, numbers))
            except Faulty as fault:
                outcomes |= dict.fromkeys(indexes, str(fault))
        for indexes, kind, numbers in (each for batch in rounds for each in batch):
            try:
                outcomes |= dict.fromkeys(indexes, self._printing(rows[indexes[0]], kind, numbers))
            except Faulty as fault:
                outcomes |= dict.fromkeys(indexes, str(fault))
        for index, row in enumerate(rows):
            self._file(row, outcomes[index])
        for printing in self.collection.cards:
            if isinstance(printing.card, ActionCard | LocationCard | HostileCard):
                printing.card = replace(printing.card, copies=len(printing.rows))
        return self.collection

    def _file(self, row: Row, outcome: Printing | str) -> None:
        if not isinstance(outcome, str) and hasattr(outcome.card, "copies") and len(outcome.rows) >= MAX_COPIES:
            outcome = self._overflow(outcome, row)
        if isinstance(outcome, str):
            self.collection.rejected.append(Rejected(row.number, f"{row.name[:80] or 'No name'}: {outcome}."))
            return
        if not outcome.rows:
            self.collection.cards.append(outcome)
        outcome.rows.append(row)
        if row.doubt:
            self._note(row, row.doubt)
        self.collection.manual += [Manual(row.number, text) for text in outcome.card.manual]

    def _overflow(self, full: Printing, row: Row) -> Printing:
        """Copies past the limit of one entry go on under another id."""
        key = full.card.id.encode()
        if key not in self.by_content or len(self.by_content[key].rows) >= MAX_COPIES:
            self.by_content[key] = Printing(replace(full.card, id=self._free_id(full.card, row)), [])
        return self.by_content[key]

    def _printing(self, row: Row, kind: str, numbers: Fields) -> Printing:
        if row.notes.count("\n") > 2 * MAX_ITEMS:
            raise Faulty(f"its Notes are longer than the limit of {2 * MAX_ITEMS} lines")
        text = list(passages(row.notes, kind))
        given = {name for passage in text for name in passage.fields or ()}
        if kind == "weapon" and "ranges" not in given:
            raise Faulty("it has no table of Range and Hit")
        if kind in ("location", "objective") and "hostiles" not in given:
            self._note(row, "has no Hostiles table, so none are drawn for it")
        if kind == "hostile" and "attack" in given and "range" not in given:
            raise Faulty("its attack table has no Range")
        card = build_card(kind, numbers, text, lambda name, kinds: self._find(name, kinds, row))
        goals = {(passage.fields or {}).get("kind") for passage in text}
        if isinstance(card, ObjectiveCard) and card.kind not in goals:
            self._note(row, "has no goal that is understood, so it is played as Eliminate Hostiles")
        if isinstance(card, WeaponCard) and "modes" not in given and max(card.reach) > 0:
            self._note(row, "has no Mode table, so it is Semi with 1 roll")
        content = msgspec.msgpack.encode(card, order="deterministic")
        if content not in self.by_content:
            self.by_content[content] = Printing(replace(card, id=self._free_id(card, row)), [])
        printing = self.by_content[content]
        shelves = self.by_name.setdefault(slug(plain(card.name)), {})
        for key in ((kind, row.nation.lower(), row.module.lower()), (kind, row.nation.lower()), (kind,)):
            shelf = shelves.setdefault(key, [])
            if len(shelf) < 2 and not any(other is printing for other in shelf):
                shelf.append(printing)
        return printing

    def _note(self, row: Row, text: str) -> None:
        self.collection.notes.append(f"{row.number} {row.name} {text}.")

    def _free_id(self, card: AnyCard, row: Row) -> str:
        name = slug(card.name)[:60].strip("-")
        group = slug(group_of(card) or row.nation)[:24]
        choices = [name, slug(f"{name} {group}"), slug(f"{name} {row.number[:24]}"), f"{name}-{len(self.ids)}"]
        while not (free := [each for each in choices if each not in self.ids and each not in self.taken]):
            choices = [f"{choices[-1]}b"]
        self.ids.add(free[0])
        return free[0]

    def _find(self, name: str, kinds: tuple[str, ...], row: Row) -> str | None:
        """Names are not unique, so the card of the same Nation and Module comes first."""
        word = slug(name)
        singulars = (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ves") + "fe", f"{word}s")
        for shelves in (self.by_name[each] for each in singulars if each in self.by_name):
            nation, module = row.nation.lower(), row.module.lower()
            for near in ((nation, module), (nation,), ("", module), ("",), ()):
                if found := [printing for kind in kinds for printing in shelves.get((kind, *near), ())]:
                    note = (
                        f"{row.number} {row.name} names '{name}', which fits several cards; it has {found[0].card.id}."
                    )
                    if len(found) > 1 and note not in self.collection.notes[-5:]:
                        self.collection.notes.append(note)
                    return found[0].card.id
        return None
