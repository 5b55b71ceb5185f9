"""Packs: sets of cards, written in TOML."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

from cards.errors import BadInput, unknown
from cards.files import check_format, read_toml
from cards.kinds import KINDS, AnyCard, Card

FORMAT = 1
SHIPPED = Path(__file__).parent / "packs"
CardT = TypeVar("CardT", bound=Card)


class Pack:
    """Cards by id."""

    def __init__(self, cards: Mapping[str, AnyCard]) -> None:
        self.cards = cards

    def all(self, kind: type[CardT]) -> list[CardT]:
        return [card for card in self.cards.values() if isinstance(card, kind)]

    def get(self, kind: type[CardT], card_id: str) -> CardT:
        card = self.cards.get(card_id)
        if not isinstance(card, kind):
            raise unknown(str(kind.__struct_config__.tag or "card"), card_id, (c.id for c in self.all(kind)))
        return card


def load_packs(names: Sequence[str | Path], user_folder: Path | None = None) -> Pack:
    """The cards of these packs, each a path or a name; a later pack's card replaces an earlier one's."""
    cards: dict[str, AnyCard] = {}
    for name in names:
        place = _find(name, user_folder)
        for path in sorted(place.glob("*.toml")) if place.is_dir() else [place]:
            cards |= _read_cards(path)
    return Pack(cards)


def _find(name: str | Path, user_folder: Path | None) -> Path:
    if isinstance(name, Path):
        return name
    named = {path.stem: path for folder in (user_folder, SHIPPED) if folder for path in folder.glob("*")}
    if name not in named:
        raise unknown("pack", name, named)
    return named[name]


def _read_cards(path: Path) -> dict[str, AnyCard]:
    data = read_toml(path)
    check_format(path, data, FORMAT)
    cards: dict[str, AnyCard] = {}
    for kind, card_type in KINDS.items():
        for card_id, fields in data.get(kind, {}).items():
            try:
                cards[card_id] = msgspec.convert({"id": card_id, **fields}, card_type)
            except msgspec.ValidationError as error:
                raise BadInput(f"{path}: {kind} '{card_id}': {error}.") from None
    return cards
