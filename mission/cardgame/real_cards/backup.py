"""Saved teams, described cards and taught keywords in a backup. The last two are merged card by card."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msgspec.structs import asdict, replace

from cards.checks.values import card_flaws
from cards.errors import BadInput
from cards.files import check_format, decode, parse_toml
from cards.kinds import KINDS as CARD_KINDS
from cards.kinds import AnyCard, SoldierCard
from cards.loading.reader import FORMAT, make_card
from cards.names import COPY, slug
from cards.writing import edit_pack
from mission.cardgame.real_cards.described_cards import FROM_TEXT
from mission.cardgame.real_cards.renaming import KINDS
from mission.session.backup.contents import COPY_TITLE, copy_title, free_name
from mission.session.backup.merging import BackupPart, HomeMerge, RestoreNote
from mission.session.backup.named_things import PACKS, merge_named


class OwnCardsPart(BackupPart):
    places = ("teams",)

    def merge(self, merge: HomeMerge) -> None:
        merge_named(merge, "teams", "team")
        for pack, kind in KINDS.items():
            name = f"{PACKS}/{pack}.toml"
            if name not in merge.theirs:
                continue
            try:
                _merge_cards(merge, name, kind)
            except BadInput:  # One of the files has a fault, so the backup's is kept whole, as any pack would be.
                continue
            del merge.theirs[name]


def _cards(name: str, data: bytes) -> dict[str, AnyCard]:
    tables, cards = parse_toml(decode(Path(name), data), name), {}
    check_format(Path(name), tables, FORMAT)
    for kind in (key for key in tables if key not in ("format", "title")):
        if kind not in CARD_KINDS or not isinstance(tables[kind], dict):
            raise BadInput(f"{name}: {kind} holds no cards.")
        for card_id, fields in tables[kind].items():
            card, flaws = make_card(card_id, kind, fields) if isinstance(fields, dict) else (None, [])
            if card is None or card_id in cards or any(flaw not in card_flaws(card) for flaw in flaws):
                raise BadInput(f"{name}: {card_id} cannot be read.")
            cards[card_id] = card
    return cards


def _merge_cards(merge: HomeMerge, name: str, kind: str) -> None:
    theirs = _cards(name, merge.theirs[name].data)
    if name not in merge.ours:
        merge.write(name, *merge.theirs[name])
        merge.notes += (RestoreNote("added", kind, card.name) for card in theirs.values())
        return
    ours = _cards(name, merge.ours[name].data)
    held, ids, notes = dict(ours), dict[str, str](), []
    for card in sorted(theirs.values(), key=lambda card: isinstance(card, SoldierCard)):  # Gear gets its id first.
        if isinstance(card, SoldierCard):
            card = replace(card, gear=tuple(ids.get(each, each) for each in card.gear))
        alike = [each for each in ours.values() if _is_alike(each, card) and each.id not in ids.values()]
        alike.sort(key=lambda each: each.id != card.id)
        if both := next(filter(None, (_combined(each, card) for each in alike)), None):
            notes += [RestoreNote("updated", kind, both.name)] if both != ours[both.id] else []
        else:
            both = _as_added(card, held, theirs)
            is_copy = both.name != card.name
            title = f"the backup's '{card.name}' is now '{both.name}'" if is_copy else card.name
            notes.append(RestoreNote("copied" if is_copy else "added", kind, title))
        ids[card.id], held[both.id] = both.id, both
    if notes:
        with TemporaryDirectory() as folder:
            (draft := Path(folder, "cards.toml")).write_bytes(merge.ours[name].data)
            edit_pack(draft, [(ours.get(card.id), card) for card in held.values()])
            merge.write(name, draft.read_bytes())
        merge.notes += notes


def _is_alike(one: AnyCard, other: AnyCard) -> bool:
    names = {slug(COPY_TITLE.sub("", card.name)) for card in (one, other)}
    return type(one) is type(other) and (len(names) == 1 or COPY.sub("", one.id) == COPY.sub("", other.id))


def _as_added(card: AnyCard, held: Mapping[str, AnyCard], theirs: Mapping[str, AnyCard]) -> AnyCard:
    names = [each.name for each in held.values() if type(each) is type(card)]
    name = copy_title(card.name, names) if slug(card.name) in map(slug, names) else card.name
    card_id = free_name(card.id, lambda each: each in held or (each != card.id and each in theirs), is_folder=True)
    return replace(card, id=card_id, name=name)


def _combined(ours: AnyCard, theirs: AnyCard) -> AnyCard | None:
    """Returns our card with all that only theirs has been told, or None if they disagree."""
    fields = {}
    for name, own in asdict(ours).items():
        other = getattr(theirs, name)
        if name in ("id", "name", "unknown") or own == other or _is_untold(theirs, name, other):
            continue
        if _is_untold(ours, name, own):
            fields[name] = other
        elif (rows := _combined_rows(ours, theirs, name)) is not None:
            fields[name] = rows
        else:
            return None
    return replace(ours, **fields, unknown=tuple(name for name in ours.unknown if name in theirs.unknown))


def _is_untold(card: AnyCard, name: str, value: object) -> bool:
    is_of_text = name in FROM_TEXT or name == "triggers" or isinstance(value, bool)
    return name in card.unknown or ("effects" in card.unknown and is_of_text and not value)


def _combined_rows(ours: AnyCard, theirs: AnyCard, name: str) -> tuple[Any, ...] | None:
    """A table is asked for a row at a time."""
    own, other = getattr(ours, name), getattr(theirs, name)
    if not (isinstance(own, tuple) and isinstance(other, tuple) and len(own) == len(other)):
        return None
    differing = [row for row in range(len(own)) if own[row] != other[row]]
    if not all(f"{name}.{row}" in (*ours.unknown, *theirs.unknown) for row in differing):
        return None
    return tuple(other[row] if f"{name}.{row}" in ours.unknown else own[row] for row in range(len(own)))
