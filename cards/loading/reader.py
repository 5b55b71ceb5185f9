"""Reads packs from their TOML, applies each on top of those before it, and collects every fault."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any
from unicodedata import normalize

import msgspec

from cards.checks.faults import Fault, Flaw
from cards.checks.field_types import field_flaws, size_flaws
from cards.checks.values import RouteRules, card_flaws, id_flaws, reference_flaws, references, root_field, rule_flaws
from cards.errors import BadInput, did_you_mean, nearest
from cards.files import check_format, read_toml
from cards.keywords import by_name, taught
from cards.kinds import KINDS, AnyCard, MissionCard
from cards.loading.cache import Base, Origins
from cards.loading.locate import find_base, fingerprint, pack_files, pack_name, real, user_packs
from cards.loading.overlays import WrittenCard, WrittenCards, default_name
from cards.names import slug

FORMAT = 1
MAX_EXTENDS = 8
MAX_PACKS = 200
MAX_FAULTS = 1000
HEADINGS = ("format", "title", "extends", "remove", *KINDS)
# These replace a faulty required field, so that the rest of the card can still be checked.
PLACEHOLDERS = {
    "health": 1,
    "value": 0,
    "resources": 0,
    "time": 1,
    "objective_space": 2,
    "ranges": [{"range": 0, "hit": 1}],
}


class PackReader:
    def __init__(self, places: Sequence[Path], user_folder: Path | None, installed: RouteRules | None = None) -> None:
        self.places, self.user_folder, self.installed = places, user_folder, installed
        self.faults: list[Fault] = []
        self._written = WrittenCards()
        self.families: dict[str, set[str]] = {}
        self.origins = Origins({}, [])
        self.cards: dict[str, AnyCard] = {}
        self._incomplete = False  # Some cards could not be read, so an id that is not found may be among them.
        for place in places:
            self._read_pack(place, ())
        self.drafts = self._written.resolved()
        kinds = {card_id: draft.kind for card_id, draft in self.drafts.items()}
        for card_id, draft in self.drafts.items():
            if len(self.faults) >= MAX_FAULTS:
                self.faults.append(Fault(str(draft.file), "", "", f"not checked further, after {MAX_FAULTS} faults."))
                break
            self._make_card(card_id, draft, kinds)
        if meanings := by_name(self.cards):
            self.cards = {card_id: taught(card, meanings) for card_id, card in self.cards.items()}
        self._check_spellings()
        if installed:
            self._check_regions()

    def _check_spellings(self) -> None:
        """`Marsh` beside `marsh` would split a region or a deck in two, unnoticed.

        A pack with Missions of its own is played apart from those that it does not extend, so it may spell its own way.
        """
        apart = {self.drafts[key].pack for key, card in self.cards.items() if isinstance(card, MissionCard)}
        spelt: dict[tuple[str, str], dict[str, str]] = {}  # The first spelling in each pack.
        for card_id, card in self.cards.items():
            for field in ("region", "deck"):
                if not (name := getattr(card, field, "")):
                    continue
                draft = self.drafts[card_id]
                by_pack = spelt.setdefault((field, slug(normalize("NFKC", name))), {})
                by_pack.setdefault(draft.pack, name)
                together = self.families[draft.pack] if draft.pack in apart else by_pack
                usual = next(spelling for pack, spelling in by_pack.items() if pack in together)
                if name != usual:
                    problem = f"is '{name}' here and '{usual}' on another card; spell it one way."
                    self._fault(draft.changed_in.get(field, draft.file), field, problem, f"{draft.kind}.{card_id}")

    def _check_regions(self) -> None:
        """Reports a region that looks like a typo for a Mission's. Such a pack still loads, except in a check."""
        regions = {card.region for card in self.cards.values() if isinstance(card, MissionCard)}
        played = set(map(slug, regions))
        meant: dict[str, str | None] = {}
        for card_id, card in self.cards.items():
            if not (region := getattr(card, "region", "")) or slug(region) in played:
                continue
            if region not in meant:
                meant[region] = nearest(region, (each for each in regions if abs(len(each) - len(region)) < 2), 0.75)
            if meant[region]:
                draft = self.drafts[card_id]
                problem = f"no Mission has the region '{region}'. Did you mean '{meant[region]}'?"
                self._fault(draft.changed_in.get("region", draft.file), "region", problem, f"{draft.kind}.{card_id}")

    def _fault(self, file: Path, field: str, problem: str, card: str = "") -> None:
        self.faults.append(Fault(str(file), card, field, problem))

    def _unreadable(self, file: Path, error: BadInput, field: str = "") -> None:
        self._incomplete = True
        self._fault(file, field, str(error).removeprefix(f"{file}: "))

    def _read_pack(self, place: Path, extenders: tuple[Path, ...]) -> None:
        if str(real(place)) in self.origins.fingerprints:
            return
        documents: dict[Path, dict[str, Any]] = {}
        try:
            if len(self.origins.fingerprints) >= MAX_PACKS:
                raise BadInput(f"more than the limit of {MAX_PACKS} packs at once.")
            self.origins.fingerprints[str(real(place))] = fingerprint(place)
            files = pack_files(place)
        except BadInput as error:
            self._unreadable(place, error)
            return
        for file in files:
            try:
                data = read_toml(file)
                check_format(file, data, FORMAT)
                if isinstance(data.get("mission"), str) or isinstance(data.get("soldier"), list):
                    raise BadInput(
                        "a card's heading is like [soldier.ada]. If this file is a scenario, it belongs in the "
                        "pack's 'scenarios' folder; a team belongs outside the pack."
                    )
                documents[file] = data
            except BadInput as error:
                self._unreadable(file, error)
        name = pack_name(place)
        bases: set[str] = set()
        for file, data in documents.items():
            for base in self._names(file, data, "extends"):
                bases |= self._extend(base, file, (*extenders, place))
        self.families.setdefault(name, set()).update({name}, bases)
        written: dict[str, str] = {}
        for file, data in documents.items():
            self._remove(file, self._names(file, data, "remove"), bases)
        for file, data in documents.items():
            self._read_cards(file, data, name, bases, written)

    def _names(self, file: Path, data: dict[str, Any], key: str) -> list[str]:
        names = data.get(key, [])
        names = names if isinstance(names, list) else [names]
        if not all(isinstance(name, str) for name in names):
            self._fault(file, key, "must be a name in quotes, or a list of them.")
        return list(dict.fromkeys(name for name in names if isinstance(name, str)))[:MAX_FAULTS]

    def _extend(self, name: str, file: Path, extenders: tuple[Path, ...]) -> set[str]:
        try:
            base = find_base(name, extenders[-1], self.places, self.user_folder)
            if real(base) in map(real, extenders):
                raise BadInput(f"packs extend each other in a ring: {' > '.join(map(pack_name, (*extenders, base)))}.")
            if len(extenders) > MAX_EXTENDS:
                raise BadInput(f"a chain of packs longer than the limit of {MAX_EXTENDS}.")
        except BadInput as error:
            self._unreadable(file, error, "extends")
            return set()
        self.origins.bases.append(Base(name, str(extenders[-1].absolute()), str(real(base))))
        self._read_pack(base, extenders)
        return self.families.get(pack_name(base), set())

    def _remove(self, file: Path, ids: Iterable[str], bases: set[str]) -> None:
        for card_id in ids:
            if draft := self._written.inherited(card_id, bases):
                self._written.remove(card_id, draft)
            elif not self._incomplete:
                near = did_you_mean(card_id, self._written.ids(bases))
                self._fault(file, "remove", f"no pack that this one extends has a card '{card_id}'.{near}")

    def _read_cards(
        self, file: Path, data: dict[str, Any], pack: str, bases: set[str], written: dict[str, str]
    ) -> None:
        for heading, cards in data.items():
            if heading not in HEADINGS:
                near = did_you_mean(heading, HEADINGS) or f" Known: {', '.join(HEADINGS)}."
                self._fault(file, heading, f"unknown kind of card or setting.{near}")
            # Cards under a misspelt heading are still checked, and can still be referred to.
            kind = heading if heading in HEADINGS else nearest(heading, KINDS)
            if kind not in KINDS:
                continue
            for card_id, fields in cards.items() if isinstance(cards, dict) else [("", None)]:
                label = f"{heading}.{card_id}".rstrip(".")
                if not isinstance(fields, dict):
                    self._fault(file, "", f"a card needs a heading with its id, like [{kind}.my-card].", label)
                elif card_id in written:
                    self._fault(file, "", f"the id is taken by {written[card_id]}.", label)
                else:
                    written[card_id] = f"{label} in {file.name}"
                    self._draft(card_id, WrittenCard(kind, fields, pack, file, {}), bases)

    def _draft(self, card_id: str, draft: WrittenCard, bases: set[str]) -> None:
        afresh = isinstance(draft.fields.get("replace"), bool) and draft.fields.pop("replace")
        old = self._written.inherited(card_id, bases)
        if old is None or afresh:
            self._written.add(card_id, draft, instead_of=old)
        elif old.kind == draft.kind:
            self._written.add(card_id, old.changed_by(draft), instead_of=old)
        else:
            problem = f"the id is taken by {old.kind}.{card_id} of '{old.pack}'; set replace = true to take it."
            self._fault(draft.file, "", problem, f"{draft.kind}.{card_id}")

    def _make_card(self, card_id: str, draft: WrittenCard, kinds: dict[str, str]) -> None:
        card, flaws = make_card(card_id, draft.kind, draft.fields)
        if card:
            self.cards[card_id] = card
            flaws += () if self._incomplete else reference_flaws(card, kinds)
            flaws += rule_flaws(card, self.installed) if self.installed else ()
        for flaw in flaws:
            problem = flaw.problem
            if problem.startswith("missing") and flaw.field in PLACEHOLDERS:
                if self._incomplete:
                    continue
                others = (other for other, kind in kinds.items() if kind == draft.kind and other != card_id)
                if near := nearest(card_id, others) if len(kinds) < 2000 else None:
                    problem += f" Did you mean to change '{near}'?"
            file = draft.changed_in.get(root_field(flaw), draft.file)
            self._fault(file, flaw.field, problem, f"{draft.kind}.{card_id}")


def read_packs(places: Sequence[Path], user_folder: Path | None, installed: RouteRules | None = None) -> PackReader:
    """Reads the packs. If a card names one that only another of the user's packs has, that pack is read first."""
    reader = PackReader(places, user_folder, installed)
    while reader.faults and (added := _packs_to_add(reader)):
        reader = PackReader([*added, *reader.places], user_folder, installed)
    return reader


def _packs_to_add(reader: PackReader) -> list[Path]:
    """For each missing id, finds the user's pack that has it. If several do, it takes the last by name."""
    named = (reference for card in reader.cards.values() for reference in references(card))
    lacking = {(card_id, kinds) for _, card_id, kinds in named if card_id not in reader.drafts}
    added = []
    for place in reversed(user_packs(reader.user_folder)):
        if lacking and place not in reader.places and pack_name(place) not in reader.families:
            drafts = PackReader([place], reader.user_folder).drafts
            own = {card_id: draft.kind for card_id, draft in drafts.items() if draft.pack == pack_name(place)}
            if found := {(card_id, kinds) for card_id, kinds in lacking if own.get(card_id) in kinds}:
                added.append(place)
                lacking -= found
    return added[::-1]


def make_card(card_id: str, kind: str, written: dict[str, Any]) -> tuple[AnyCard | None, list[Flaw]]:
    """Returns the card and its flaws. A flawed card has only its valid fields, and is only for further checks."""
    card_type = KINDS[kind]
    fields = {"name": default_name(card_id), **written, "id": card_id}
    flaws = list(id_flaws(card_id))
    if flaws and "name" not in written:
        fields["name"] = kind
    if "id" in written:
        flaws.append(Flaw("id", "not a field: a card's id is in its heading."))
    faulty = list(dict.fromkeys(size_flaws(fields)))
    try:
        if not faulty and "type" not in fields:
            card = msgspec.convert(fields, card_type)
            return card, flaws + card_flaws(card) + _unknown_flaws(card)
    except msgspec.ValidationError as error:
        faulty = field_flaws(fields, card_type) or [Flaw("", f"{error}.")]
    else:
        oversized = set(map(root_field, faulty))
        others = field_flaws({key: value for key, value in fields.items() if key not in oversized}, card_type)
        faulty += [] if "" in oversized else [flaw for flaw in others if root_field(flaw) not in oversized]
    known = card_type.__struct_fields__
    dropped = {nearest(name, known) or name for name in map(root_field, faulty)}
    sound = {key: value for key, value in fields.items() if key in known and key not in dropped}
    defaults = {key: value for key, value in PLACEHOLDERS.items() if key in known}
    try:
        if "" not in dropped:
            card = msgspec.convert({"id": card_id, "name": kind, **defaults, **sound, "unknown": dropped}, card_type)
            return card, flaws + faulty + card_flaws(card)
    except msgspec.ValidationError:
        pass
    return None, flaws + faulty


def _unknown_flaws(card: AnyCard) -> list[Flaw]:
    fields = card.__struct_fields__
    names = [name.partition(".")[0] for name in card.unknown]
    return [
        Flaw("unknown", f"'{name}' is no field.{did_you_mean(name, fields)}") for name in names if name not in fields
    ]
