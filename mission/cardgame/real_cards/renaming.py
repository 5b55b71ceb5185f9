"""Renaming and removing a pack, a described card or a taught keyword."""

import tomllib
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from cards.errors import BadInput
from cards.files import writing
from cards.kinds import AnyCard, SoldierCard
from cards.loading.locate import CAMPAIGNS, SCENARIOS, SHIPPED, pack_name
from cards.names import slug
from cards.pack import check_packs
from mission.cardgame.rules.state.setup import OWN_CARDS
from mission.cardgame.setup.catalog import OWN_KEYWORDS
from mission.core.home import pack_folder
from mission.session.game_names import LONGEST_NAME
from mission.session.trash import Trashed, text_to_trash

KINDS = {OWN_CARDS: "described card", OWN_KEYWORDS: "taught keyword"}  # What the trash calls each pack's cards.


def _path(pack: str) -> Path:
    if pack not in KINDS:
        raise BadInput("Only a described card or a taught keyword can be changed here.")
    return pack_folder() / f"{pack}.toml"


def cards_in(pack: str) -> dict[str, AnyCard]:
    """Returns the cards as the file has them, without the rules of any taught keyword."""
    return dict(check_packs([_path(pack)])[0].cards) if _path(pack).exists() else {}


def _card(cards: dict[str, AnyCard], card_id: str) -> AnyCard:
    if card_id not in cards:
        raise BadInput("That card is no longer among your own.")
    return cards[card_id]


def _checked_name(text: str) -> str:
    name = " ".join(text.split())
    if not slug(name) or len(name) > LONGEST_NAME:
        raise BadInput(f"Give a name with a letter or a digit, of at most {LONGEST_NAME} characters.")
    return name


def is_reserved(name: str) -> bool:
    return name in (OWN_CARDS, OWN_KEYWORDS, SCENARIOS, CAMPAIGNS) or (SHIPPED / name).exists()


def is_taken(name: str) -> bool:
    return any((pack_folder() / each).exists() for each in (name, f"{name}.toml"))


def rename_pack(place: Path, text: str) -> str:
    name = slug(_checked_name(text))
    if name != pack_name(place) and (is_reserved(name) or is_taken(name)):
        raise BadInput(f"Another pack is called '{name}'.")
    with writing(place):
        place.rename(place.with_name(name if place.is_dir() else f"{name}.toml"))
    return name


def rename_card(card_id: str, text: str) -> str:
    from cards.writing import edit_pack

    cards, name = cards_in(OWN_CARDS), _checked_name(text)
    card = _card(cards, card_id)
    if any(
        type(other) is type(card) and other is not card and slug(other.name) == slug(name) for other in cards.values()
    ):
        raise BadInput(f"You have described another card of that kind as {name}.")
    edit_pack(_path(OWN_CARDS), [(card, replace(card, name=name))])
    return name


def remove_card(pack: str, card_id: str) -> Trashed:
    """A Soldier who was last given a removed weapon is set up without it from then on."""
    from cards.writing import card_text, edit_pack

    cards = cards_in(pack)
    card = _card(cards, card_id)
    carriers = [each for each in cards.values() if isinstance(each, SoldierCard) and card_id in each.gear]
    lighter = [(each, replace(each, gear=tuple(held for held in each.gear if held != card_id))) for each in carriers]
    item = text_to_trash(KINDS[pack], card.name, card_text(card))
    edit_pack(_path(pack), [(card, None), *lighter])
    return item


def restore_card(pack: str, text: str) -> None:
    from cards.loading.reader import make_card
    from cards.writing import edit_pack

    ((kind, written),) = tomllib.loads(text).items()
    ((card_id, fields),) = written.items()
    card, held = make_card(card_id, kind, fields)[0], cards_in(pack)
    if card is None:
        raise BadInput("That card cannot be read any more.")
    if card_id in held:
        raise BadInput(f"You have described {held[card_id].name} again since. Remove that one first.")
    if isinstance(card, SoldierCard):
        card = replace(card, gear=tuple(each for each in card.gear if each in held))
    edit_pack(_path(pack), [(None, card)])


RESTORERS = {kind: partial(restore_card, pack) for pack, kind in KINDS.items()}
