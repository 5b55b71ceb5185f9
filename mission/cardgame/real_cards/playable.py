"""What the owner of a pack can play now. It asks the pool and the checks that a set-up asks."""

from collections.abc import Container, Iterable, Iterator
from itertools import islice
from pathlib import Path

from msgspec import Struct

from cards.checks.values import MAX_RANGE
from cards.importer.collection import ImportedSheet, manual_lines
from cards.importer.pack_writing import holds_only_the_import
from cards.kinds import (
    ActionCard,
    AnyCard,
    Card,
    EventCard,
    HostileCard,
    LocationCard,
    MissionCard,
    ObjectiveCard,
    SoldierCard,
    cards_named,
)
from cards.loading.locate import pack_name
from cards.names import plural
from mission.cardgame.rules.state.setup import COMMON, CardSetup, Recruit
from mission.cardgame.rules.team.legality import pairing_refusals, route_refusals, team_refusals
from mission.cardgame.setup.catalog import taught_keywords
from mission.cardgame.setup.chosen_packs import LoadedPacks, load_game_packs
from mission.cardgame.setup.pool import CardPool
from mission.cardgame.setup.scenario import MOST_TRIES

NO_MISSION = "The pack has no Mission that can be set up. You can add its cards to another pack's Missions."
NO_RULES = "Mission runs no rules for these cards. In a game you bring them in, draw them and roll for them."
MOST_OBJECTIVES = 100  # The count of a Mission's Objectives stops here.
MOST_LEADERS = 200  # Only the cheapest Player Soldiers are tried as a team of one.


class MissionReport(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    playable: bool
    missing: tuple[str, ...]  # Why it cannot be set up.
    manual_lines: int  # On the Mission card itself.
    objectives: int  # Those that it can be set up with.
    automatic_objectives: int

    def words(self) -> str:
        if not self.playable:
            return f"Cannot be played. {' '.join(self.missing)}"
        lines = plural(self.manual_lines, "line")
        own = f"you apply {lines} of its text" if self.manual_lines else "its own text is automatic"
        at_least = "At least " if self.objectives == MOST_OBJECTIVES else ""
        return f"Ready; {own}. {at_least}{plural(self.objectives, 'Objective')}, {self.automatic_objectives} automatic."


class RegionReport(Struct, frozen=True, kw_only=True):
    region: str
    missions: tuple[MissionReport, ...]
    borrows: tuple[str, ...]  # What the region lacks, and what stands in for it.
    actions: str  # If the region has no Action deck, this one stands in unless the player chooses another.
    cards: int  # The distinct cards of its route and its decks. The team's are not counted.
    automatic: int

    def words(self) -> str:
        ready = sum(mission.playable for mission in self.missions)
        return (
            f"{ready} of {plural(len(self.missions), 'Mission')} can be played. "
            f"{self.automatic} of its {plural(self.cards, 'card')} ({100 * self.automatic // self.cards}%) "
            f"{'is' if self.automatic == 1 else 'are'} automatic."
        )


def playable_in(place: Path, sheet: ImportedSheet | None = None) -> list[RegionReport]:
    """Reports on each region of the pack. Given the sheet that was just written there, it seldom reads the files."""
    name = pack_name(place)
    if sheet and holds_only_the_import(place) and not taught_keywords()[0]:
        loaded = load_game_packs([])
        if name not in loaded.pack.names:
            pack = loaded.pack.with_pack(name, {printing.card.id: printing.card for printing in sheet.cards})
            return list(_Survey(loaded._replace(pack=pack, given=frozenset([name])), name).regions())
    return list(_Survey(load_game_packs([str(place.absolute())]), name).regions())


def _is_automatic(card: Card) -> bool:
    return not manual_lines(card) and not (isinstance(card, ObjectiveCard) and card.declared)


class _CachedPool(CardPool):
    """All the pools of one pack draw on the same packs, so they share their lists of regions and decks."""

    def __init__(self, loaded: LoadedPacks, mission_id: str, cache: dict[tuple[type[Card], bool], list[str]]) -> None:
        self.cache = cache
        super().__init__(loaded, mission_id)

    def _groups(self, packs: Container[str], kind: type[Card]) -> list[str]:
        key = (kind, packs is self.packs)
        if key not in self.cache:
            self.cache[key] = super()._groups(packs, kind)
        return self.cache[key]


class _Survey:
    def __init__(self, loaded: LoadedPacks, name: str) -> None:
        self.loaded, self.pack, self.name = loaded, loaded.pack, name
        self.groups: dict[tuple[type[Card], bool], list[str]] = {}
        self.leaders: list[SoldierCard] = []
        self.hostile_regions = {card.region for card in self.pack.all(HostileCard)}
        self.enemies: dict[str | None, tuple[int, int, bool]] = {}

    def regions(self) -> Iterator[RegionReport]:
        by_region: dict[str, list[MissionCard]] = {}
        for mission in self.pack.all(MissionCard):
            if self.pack.origin(mission.id) == self.name:
                by_region.setdefault(mission.region, []).append(mission)
        for region, missions in by_region.items():
            yield self._region(_CachedPool(self.loaded, missions[0].id, self.groups), region, missions)

    def _region(self, pool: CardPool, region: str, missions: list[MissionCard]) -> RegionReport:
        self.leaders = self.leaders or _cheapest_leaders(pool)
        objectives, locations = pool.all(ObjectiveCard, region), pool.all(LocationCard, region)
        actions, events = pool.all(ActionCard, region), [self.pack.cards[each] for each in self._events(pool, region)]
        hostiles, automatic_hostiles, has_own_hostiles = self._enemies(pool, region)
        borrows = [*self._borrowed("Objectives", objectives, region), *self._borrowed("Locations", locations, region)]
        borrows += self._borrowed("Action cards", actions, region)
        borrows += [] if has_own_hostiles else ["The pack has no Hostiles, so it borrows the starter's."]
        if not any(map(self._is_own, self.leaders)):
            borrows.append("The pack has no Player Soldier, so it borrows the starter's.")
        cards: list[Card] = [*missions, *objectives, *locations, *actions, *events]
        return RegionReport(
            region=region or COMMON,
            missions=tuple(self._mission(mission, objectives, locations) for mission in missions),
            borrows=tuple(borrows),
            actions=pool.actions if pool.action_choices else "",
            cards=len(cards) + hostiles,
            automatic=sum(map(_is_automatic, cards)) + automatic_hostiles,
        )

    def _events(self, pool: CardPool, region: str) -> list[str]:
        own = self.pack.ids(EventCard, region) if region else []
        return [each for each in (*own, *self.pack.ids(EventCard, "")) if self.pack.origin(each) in pool.packs]

    def _is_own(self, card: Card) -> bool:
        return self.pack.origin(card.id) in self.pack.family(self.name)

    def _borrowed(
        self, what: str, cards: Iterable[ObjectiveCard | LocationCard | ActionCard], region: str
    ) -> list[str]:
        lent = [card for card in cards if card.region not in (region, "") or not self._is_own(card)]
        return [f"It has no {what}, so it borrows those of {lent[0].region or 'the starter'}."] if lent else []

    def _enemies(self, pool: CardPool, region: str) -> tuple[int, int, bool]:
        """Counts the Hostiles that the region may meet, and the automatic ones, and says if they are the pack's."""
        key = region if region in self.hostile_regions else None  # The others all meet the same decks.
        if key not in self.enemies:
            cards = [card for deck in pool.decks(region) for card in pool.hostiles(deck)]
            self.enemies[key] = len(cards), sum(map(_is_automatic, cards)), any(map(self._is_own, cards))
        return self.enemies[key]

    def _mission(
        self, mission: MissionCard, objectives: list[ObjectiveCard], locations: list[LocationCard]
    ) -> MissionReport:
        suiting = (each for each in objectives if not any(pairing_refusals(mission, each)))
        fitting = list(islice(suiting, MOST_OBJECTIVES))
        missing = ["There is no Objective for it."]
        for objective in fitting[:MOST_TRIES] or objectives[:1]:
            # More Locations can only help, so a long list of them is seldom needed whole.
            missing = self._route_faults(mission, objective, locations[:MAX_RANGE])
            if missing and locations[MAX_RANGE:]:
                missing = self._route_faults(mission, objective, locations)
            if not missing:
                break
        missing += self._team_faults(mission)
        return MissionReport(
            id=mission.id,
            name=mission.name,
            playable=not missing,
            missing=tuple(missing),
            manual_lines=len(manual_lines(mission)),
            objectives=0 if missing else len(fitting),
            automatic_objectives=0 if missing else sum(map(_is_automatic, fitting)),
        )

    def _route_faults(self, mission: MissionCard, objective: ObjectiveCard, locations: list[LocationCard]) -> list[str]:
        cards: dict[str, AnyCard] = {mission.id: mission, objective.id: objective}
        cards |= {card.id: card for card in locations}
        cards |= {key: self.pack.cards[key] for card in (mission, objective) for key in cards_named(card)}
        deck = tuple(card.id for card in locations for _ in range(card.copies))
        route = CardSetup(
            scenario="", cards=cards, mission=mission.id, objective=objective.id, team=(), location_deck=deck
        )
        return [str(refusal) for refusal in route_refusals(route)]

    def _team_faults(self, mission: MissionCard) -> list[str]:
        """Nothing, if some Player Soldier is a legal team alone. Otherwise, what stops the cheapest."""
        first: list[str] = []
        for card in (each for each in self.leaders if each.id != mission.protect):
            faults = [str(each) for each in team_refusals(self.pack.cards, mission, [Recruit(card.id)])]
            if not faults:
                return []
            first = first or faults
        return ["No team can be had.", *first]


def _cheapest_leaders(pool: CardPool) -> list[SoldierCard]:
    for ids in (pool.ids(SoldierCard), pool.loaded(SoldierCard)):
        soldiers = (pool.pack.get(SoldierCard, card_id) for card_id in ids)
        if players := [card for card in soldiers if card.kind == "player" and not card.unknown]:
            return sorted(players, key=lambda card: card.cost)[:MOST_LEADERS]
    return []
