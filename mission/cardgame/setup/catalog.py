"""The packs that a player could choose. Each is read apart from the others, so two of them cannot clash."""

import os
from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from cards.errors import BadInput, nearest
from cards.kinds import ActionCard, Card, HostileCard, MissionCard, ObjectiveCard
from cards.loading.locate import SHIPPED, pack_name, skipped_entries, user_packs
from cards.names import slug
from cards.pack import Pack, load_packs
from mission.cardgame.rules.state.setup import OWN_CARDS
from mission.core.home import pack_folder

STARTER = "starter"
OWN_KEYWORDS = "my-keywords"
ROLES: dict[str, tuple[type[Card], bool]] = {
    "mission": (MissionCard, False),
    "objective": (ObjectiveCard, False),
    "hostiles": (HostileCard, True),
    "actions": (ActionCard, True),
}


class WantedCard(NamedTuple):
    """A card that a file or a flag names, or with `is_deck` a whole region or Hostile deck."""

    kind: type[Card]
    text: str
    is_deck: bool = False

    def packs_in(self, pack: Pack) -> set[str]:
        """Returns the loaded packs that define this card or deck."""
        if not self.is_deck:
            return set(map(pack.origin, pack.ids_named(self.kind, self.text)))
        decks = (deck for deck in pack.groups(self.kind) if slug(deck) == slug(self.text))
        return {pack.origin(card_id) for deck in decks for card_id in pack.ids(self.kind, deck)}


def route_wanted(names: Mapping[str, str | None]) -> list[WantedCard]:
    """Lists the Mission, Objective, Hostile deck and Action deck that `names` gives, keyed by their flags."""
    return [WantedCard(kind, names.get(role) or "", is_deck) for role, (kind, is_deck) in ROLES.items()]


class AvailablePack(NamedTuple):
    name: str
    place: Path
    pack: Pack  # It is loaded with the starter, whatever it extends, and the taught keywords.

    @property
    def is_shipped(self) -> bool:
        return is_shipped(self.place)

    def ids(self, kind: type[Card], group: str | None = None) -> list[str]:
        """The cards that this pack defines or changes."""
        return [card_id for card_id in self.pack.ids(kind, group) if self.pack.editor(card_id) == self.name]


class Catalog(NamedTuple):
    packs: list[AvailablePack]  # The shipped packs come first.
    warnings: tuple[str, ...]  # Each names something in the pack folder that is skipped.

    def playable(self) -> list[AvailablePack]:
        """Described cards and taught keywords join a game by themselves, so nobody chooses them."""
        return [each for each in self.packs if each.name not in (OWN_CARDS, OWN_KEYWORDS)]

    def packs_with(self, wanted: WantedCard) -> list[AvailablePack]:
        """Returns the packs that define the card. If a shipped pack does, the player's own packs are left out."""
        found = [each for each in self.playable() if each.name in wanted.packs_in(each.pack)]
        return [each for each in found if each.is_shipped][:1] or found

    def near_matches(self, wanted: WantedCard, loaded: Container[str]) -> Iterator[str]:
        """Suggests cards from packs that are not loaded, for a misspelt Mission or Objective."""
        for each in self.playable() if wanted.kind in (MissionCard, ObjectiveCard) else ():
            if each.name not in loaded and (near := nearest(slug(wanted.text), each.ids(wanted.kind), 0.8)):
                yield f"Did you mean '{near}', of the pack '{each.name}'?"


def is_shipped(place: Path) -> bool:
    return place.parent == SHIPPED


def keyword_pack_path() -> Path:
    return pack_folder() / f"{OWN_KEYWORDS}.toml"


def taught_keywords() -> tuple[list[Path], tuple[str, ...]]:
    """Returns the pack of taught keywords if it loads, or else a warning that it has a fault."""
    path = keyword_pack_path()
    if not path.exists():
        return [], ()
    try:
        load_packs([STARTER, path], pack_folder())
    except BadInput as error:
        return [], (_faulty(path, error),)
    return [path], ()


def _faulty(place: Path, error: BadInput) -> str:
    first_fault = str(error).partition("\n")[0].replace(f"{pack_folder()}{os.sep}", "")
    return f"The pack '{pack_name(place)}' is left out because it has a fault: {first_fault}"


def pack_places(given: Iterable[Path] = ()) -> list[Path]:
    """Where every available pack is. A given pack takes the place of another with its name."""
    places = sorted(user_packs(SHIPPED), key=lambda place: place.name != STARTER)
    places += [place for place in user_packs(pack_folder()) if not (SHIPPED / pack_name(place)).exists()]
    return list({pack_name(place): place for place in (*places, *given)}.values())


def skipped_warnings() -> Iterator[str]:
    for path, reason in skipped_entries(pack_folder()):
        yield f"'{path.name}' in your pack folder is skipped: {reason}"


def read_catalog(given: Iterable[Path] = ()) -> Catalog:
    given = list(given)
    packs, warnings, keywords = [], list(skipped_warnings()), taught_keywords()[0]
    for place in pack_places(given):
        # One given pack may extend another, which only the command line can lead to.
        before = given[: given.index(place)] if place in given else []
        try:
            pack = load_packs([STARTER, *before, place, *([] if is_shipped(place) else keywords)], pack_folder())
            packs.append(AvailablePack(pack_name(place), place, pack))
        except BadInput as error:
            if place in given:
                raise
            warnings.append(_faulty(place, error))
    return Catalog(packs, tuple(warnings))
