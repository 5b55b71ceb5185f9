"""What the owner of a pack can play now. It asks the pool and the checks that a set-up asks."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from cards.checks.values import MAX_RANGE
from cards.importer.collection import ImportedSheet, manual_lines
from cards.importer.pack_writing import holds_only_the_import
from cards.keywords import by_name, meaning_of
from cards.kinds import (
    ActionCard,
    AnyCard,
    Card,
    EquipmentCard,
    EventCard,
    HostileCard,
    LocationCard,
    MissionCard,
    ObjectiveCard,
    SituationCard,
    SkillCard,
    SoldierCard,
    WeaponCard,
    cards_named,
)
from cards.loading.locate import pack_name
from cards.names import plural, slug
from mission.cardgame.rules.state.setup import COMMON, CardSetup, Recruit
from mission.cardgame.rules.team.buying import nation_of
from mission.cardgame.rules.team.legality import pairing_refusals, route_refusals, team_refusals
from mission.cardgame.setup.catalog import taught_keywords
from mission.cardgame.setup.chosen_packs import LoadedPacks, load_game_packs
from mission.cardgame.setup.pool import CardPool
from mission.cardgame.setup.scenario import MOST_TRIES

NO_MISSION = "The pack has no Mission that can be set up. You can add its cards to another pack's Missions."
NO_RULES = "Mission runs no rules for these cards. In a game you bring them in, draw them and roll for them."
MOST_OBJECTIVES = 100  # The count of a Mission's Objectives stops here.
MOST_LEADERS = 200  # Only the cheapest Player Soldiers are tried as a team of one.
TEAM_KINDS = (SoldierCard, WeaponCard, EquipmentCard, SkillCard, SituationCard)


class AutomaticShare(Struct, frozen=True, kw_only=True):
    """How much of some cards Mission runs. Copies of a card count once."""

    cards: int = 0
    automatic: int = 0
    keyword_only: int = 0  # These would be automatic, but for a keyword that has no rule.

    def __add__(self, other: "AutomaticShare") -> "AutomaticShare":
        return AutomaticShare(
            cards=self.cards + other.cards,
            automatic=self.automatic + other.automatic,
            keyword_only=self.keyword_only + other.keyword_only,
        )

    def words(self, counted: str) -> str:
        manual = self.cards - self.automatic - self.keyword_only
        rest = {"a keyword that Mission only shows": self.keyword_only, "text for you to apply": manual}
        others = [f"{count} {'has' if count == 1 else 'have'} {what}" for what, count in rest.items() if count]
        share = f"({100 * self.automatic // self.cards}%) {'is' if self.automatic == 1 else 'are'} automatic"
        first = f"{counted}: {self.automatic} of {plural(self.cards, 'different card')} {share}."
        return f"{first} Of the rest, {' and '.join(others)}." if others else first


class MissionReport(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    playable: bool
    missing: tuple[str, ...]  # Why it cannot be set up.
    manual_lines: int  # On the Mission card itself.
    keywords: tuple[str, ...]  # Those on the Mission card that have no rule.
    objectives: int  # Those that it can be set up with.
    automatic_objectives: int
    objective: str  # This Objective and this Hostile deck are the ones to begin with.
    hostiles: str

    def words(self) -> str:
        if not self.playable:
            return f"Cannot be played. {' '.join(self.missing)}"
        yours = [f"you apply {plural(self.manual_lines, 'line')} of its text"] if self.manual_lines else []
        yours += [f"Mission only shows its {', '.join(self.keywords)}"] if self.keywords else []
        own = ", and ".join(yours) or "its own text is automatic"
        at_least = "At least " if self.objectives == MOST_OBJECTIVES else ""
        return f"Ready; {own}. {at_least}{plural(self.objectives, 'Objective')}, {self.automatic_objectives} automatic."


class RegionReport(AutomaticShare, frozen=True, kw_only=True):
    """Its own count is of the cards of its route and its decks."""

    region: str
    missions: tuple[MissionReport, ...]
    borrows: tuple[str, ...]  # What the region lacks, and what stands in for it.
    actions: str  # If the region has no Action deck, this one stands in unless the player chooses another.
    team: AutomaticShare  # The pack's cards for a team, which serve every region.

    def ready(self) -> str:
        ready = sum(mission.playable for mission in self.missions)
        return f"{ready} of {plural(len(self.missions), 'Mission')} can be played."

    def share(self) -> str:
        return self.words("Its Missions, Objectives, Locations, Hostiles, Events and Action cards")

    def team_share(self) -> str:
        return self.team.words("The pack's Soldiers, gear, skills and Situations") if self.team.cards else ""


class _Enemies(NamedTuple):
    """The Hostiles that a region may meet."""

    decks: dict[str, list[HostileCard]]
    counted: AutomaticShare
    are_own: bool


def playable_in(place: Path, sheet: ImportedSheet | None = None) -> list[RegionReport]:
    """Reports on each region of the pack. Given the sheet that was just written there, it seldom reads the files."""
    name = pack_name(place)
    if sheet and holds_only_the_import(place) and not taught_keywords()[0]:
        loaded = load_game_packs([])
        if name not in loaded.pack.names:
            pack = loaded.pack.with_pack(name, {printing.card.id: printing.card for printing in sheet.cards})
            return list(_Survey(loaded._replace(pack=pack, given=frozenset([name])), name).regions())
    return list(_Survey(load_game_packs([str(place.absolute())]), name).regions())


def _has_manual_text(card: Card) -> bool:
    return bool(manual_lines(card) or (isinstance(card, ObjectiveCard) and card.declared))


def _first_deck(decks: dict[str, list[HostileCard]], mission: MissionCard, objective: ObjectiveCard) -> str:
    """Prefers a deck with the Objective's quarry, then another nation's than the Mission's, then the region's own."""
    hunted, nation = {objective.quarry, *objective.or_quarry}, nation_of(mission)

    def faults(deck: str) -> tuple[bool, bool, bool]:
        return (
            bool(objective.quarry) and not any(card.id in hunted for card in decks[deck]),
            nation is not None and nation_of(decks[deck][0]) == nation,
            f"-{slug(mission.region)}-" not in f"-{slug(deck)}-",
        )

    return min(decks, key=faults, default="")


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
        self.enemies: dict[str | None, _Enemies] = {}
        self.meanings, self.family = by_name(self.pack.cards), self.pack.family(name)
        self.team = self._count(
            [card for card in self.pack.cards.values() if isinstance(card, TEAM_KINDS) and self._is_own(card)]
        )

    def _untaught(self, card: Card) -> tuple[str, ...]:
        return tuple(keyword for keyword in card.keywords if meaning_of(keyword, self.meanings) is None)

    def _is_automatic(self, card: Card) -> bool:
        return not (_has_manual_text(card) or self._untaught(card))

    def _count(self, cards: Sequence[Card]) -> AutomaticShare:
        run = [card for card in cards if not _has_manual_text(card)]
        keyword_only = sum(1 for card in run if card.keywords and self._untaught(card))
        return AutomaticShare(cards=len(cards), automatic=len(run) - keyword_only, keyword_only=keyword_only)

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
        enemies = self._enemies(pool, region)
        borrows = [*self._borrowed("Objectives", objectives, region), *self._borrowed("Locations", locations, region)]
        borrows += self._borrowed("Action cards", actions, region)
        borrows += [] if enemies.are_own else ["The pack has no Hostiles, so it borrows the starter's."]
        if not any(map(self._is_own, self.leaders)):
            borrows.append("The pack has no Player Soldier, so it borrows the starter's.")
        count = self._count([*missions, *objectives, *locations, *actions, *events]) + enemies.counted
        objectives.sort(key=lambda card: (card.region != region, not self._is_automatic(card)))
        return RegionReport(
            region=region or COMMON,
            missions=tuple(self._mission(mission, objectives, locations, enemies) for mission in missions),
            borrows=tuple(borrows),
            actions=pool.actions if pool.action_choices else "",
            cards=count.cards,
            automatic=count.automatic,
            keyword_only=count.keyword_only,
            team=self.team,
        )

    def _events(self, pool: CardPool, region: str) -> list[str]:
        own = self.pack.ids(EventCard, region) if region else []
        return [each for each in (*own, *self.pack.ids(EventCard, "")) if self.pack.origin(each) in pool.packs]

    def _is_own(self, card: Card) -> bool:
        return self.pack.origin(card.id) in self.family

    def _borrowed(
        self, what: str, cards: Iterable[ObjectiveCard | LocationCard | ActionCard], region: str
    ) -> list[str]:
        lent = [card for card in cards if card.region not in (region, "") or not self._is_own(card)]
        return [f"It has no {what}, so it borrows those of {lent[0].region or 'the starter'}."] if lent else []

    def _enemies(self, pool: CardPool, region: str) -> _Enemies:
        key = region if region in self.hostile_regions else None  # The others all meet the same decks.
        if key not in self.enemies:
            decks = {deck: pool.hostiles(deck) for deck in pool.decks(region)}
            cards = [card for deck in decks.values() for card in deck]
            self.enemies[key] = _Enemies(decks, self._count(cards), any(map(self._is_own, cards)))
        return self.enemies[key]

    def _mission(
        self, mission: MissionCard, objectives: list[ObjectiveCard], locations: list[LocationCard], enemies: _Enemies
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
            keywords=self._untaught(mission),
            objectives=0 if missing else len(fitting),
            automatic_objectives=0 if missing else sum(map(self._is_automatic, fitting)),
            objective="" if missing else objective.id,
            hostiles="" if missing else _first_deck(enemies.decks, mission, objective),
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
