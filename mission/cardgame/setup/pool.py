"""Which of the loaded cards a Mission is played with."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from cards.errors import BadInput
from cards.kinds import Card, EventCard, HostileCard, MissionCard
from cards.loading.locate import find_pack, pack_name
from cards.pack import CardT, Pack, load_packs, user_packs
from mission.cardgame.rules.buying import nation_of
from mission.cardgame.rules.setup import OWN_CARDS
from mission.core.home import pack_folder

FURTHER_REGIONS = ("drylands",)  # Shipped packs whose Missions can be chosen without naming the pack.


class Collection(NamedTuple):
    pack: Pack
    named: frozenset[str]  # The packs that a scenario names.
    given: frozenset[str]  # Those of --pack.
    warnings: tuple[str, ...] = ()
    aside: frozenset[str] = frozenset()  # Loaded unasked, so their cards serve only their own Missions.


def load_collection(given: Sequence[str], named: Sequence[str | Path] | None = None) -> Collection:
    """`named` are a scenario's packs, whose cards an unrelated pack in the user's folder does not replace."""
    folder = pack_folder()
    extra = [find_pack(Path(name), folder) for name in given]
    base = [find_pack(name, folder) for name in (["starter"] if named is None else named)]
    taken = {OWN_CARDS, *map(pack_name, base + extra)}
    own = [place for place in user_packs(folder) if pack_name(place) not in taken]
    names = frozenset(map(pack_name, base if named else ())), frozenset(map(pack_name, extra))
    # A faulty pack in the folder, or one that spells a region unlike the starter, should not stop every other game.
    no_own = (f"The packs in {folder} are left out: one is faulty, or clashes. See 'mission cards check'.",)
    no_starter = ("The starter pack is left out, since another clashes with it. See 'mission cards check'.",)
    tries: list[tuple[list[Path], tuple[str, ...]]] = [([*own, *base, *extra], ()), ([*base, *extra], no_own)]
    if named is None:
        tries = [([*base, *own, *extra], ()), ([*own, *extra], no_starter), tries[1], (extra, no_own + no_starter)]
        further = [find_pack(name, folder) for name in FURTHER_REGIONS if name not in taken]
        tries.insert(0, ([*base, *further, *own, *extra], ()))
    errors: dict[tuple[Path, ...], BadInput] = {}
    for places, warnings in tries:
        if tuple(places) not in errors:
            try:
                pack = load_packs(places, folder)
            except BadInput as error:
                errors[tuple(places)] = error
                continue
            if not warnings or pack.ids(MissionCard):
                wanted = {name for place in (*own, *base, *extra) for name in pack.family(pack_name(place))}
                return Collection(pack, *names, warnings, frozenset(pack.names) - wanted)
    raise errors.get((*base, *extra)) or next(iter(errors.values()))


class Pool:
    """The Mission's own pack, what it extends and what extends it. Others serve only where those have nothing."""

    def __init__(self, collection: Collection, mission_id: str) -> None:
        pack = self.pack = collection.pack
        home = pack.origin(mission_id)
        games = {pack.origin(card_id) for card_id in pack.ids(MissionCard)}
        related = {home, *(name for name in pack.names if home in pack.family(name)), *(collection.given - games)}
        if any(home in pack.family(name) for name in collection.named):
            related |= collection.named
        self.aside = collection.aside - {home}
        self.packs = {member for name in related - self.aside for member in pack.family(name)}

    def loaded(self, kind: type[Card], group: str | None = None) -> list[str]:
        """Of any pack that may serve."""
        return [card_id for card_id in self.pack.ids(kind, group) if self.pack.origin(card_id) not in self.aside]

    def own(self, ids: Iterable[str]) -> list[str]:
        return [card_id for card_id in ids if self.pack.origin(card_id) in self.packs]

    def ids(self, kind: type[Card], region: str | None = None) -> list[str]:
        """With a region, its cards and those that have none."""
        if region is None:
            return self.own(self.loaded(kind)) or self.loaded(kind)
        anywhere = self.loaded(kind, "")
        fitting = [*self.loaded(kind, region), *anywhere] if region else anywhere
        if own := self.own(fitting):
            return own
        others = [[*self.loaded(kind, other), *anywhere] for other in self._groups(kind)]
        return next(filter(None, (*map(self.own, others), fitting, *others)), [])

    def _groups(self, kind: type[Card]) -> list[str]:
        return [group for group in self.pack.groups(kind) if self.loaded(kind, group)]

    def all(self, kind: type[CardT], region: str | None = None) -> list[CardT]:
        return [self.pack.get(kind, card_id) for card_id in self.ids(kind, region)]

    def events(self, region: str) -> list[str]:
        """No other region's serve: with no Event deck, marks do nothing (EVT-1)."""
        ids = self.own(self.pack.ids(EventCard))
        return [card_id for card_id in ids if self.pack.get(EventCard, card_id).region in (region, "")]

    def decks(self, region: str | None = None, against: str | None = None) -> list[str]:
        """With a region, its own decks, or else those that have none. Where it can, not the nation `against`."""
        decks = self._groups(HostileCard)
        own = set(self.own(self.pack.ids(HostileCard)))
        if len(decks) > 1:
            decks = sorted({card.deck for card in (self.pack.get(HostileCard, each) for each in own)} - {""}) or decks
        if region is None or len(decks) < 2:
            return decks
        cards = {deck: self.hostiles(deck) for deck in decks}
        regions = {deck: {card.region for card in cards[deck]} - {""} for deck in decks}
        decks = (
            [deck for deck in decks if region in regions[deck]]
            or [deck for deck in decks if not regions[deck]]
            or decks
        )
        return [deck for deck in decks if against is None or against not in map(nation_of, cards[deck])] or decks

    def hostiles(self, deck: str) -> list[HostileCard]:
        ids = self.pack.ids(HostileCard, deck)
        return [self.pack.get(HostileCard, card_id) for card_id in self.own(ids) or ids]
