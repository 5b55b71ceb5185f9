"""Makes a set-up from a scenario file, or from cards that are named or chosen at random."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from random import Random
from typing import TypeVar

from msgspec.structs import asdict, replace

from cards.errors import BadInput, unknown
from cards.kinds import HostileCard, MissionCard, ObjectiveCard, SideCard
from cards.loading.locate import SCENARIOS, find_pack, pack_name, real
from cards.names import matching
from cards.pack import CardT, Pack, user_packs
from mission.cardgame.rules.state.setup import CardSetup, Options, Recruit
from mission.cardgame.rules.team.legality import pairing_refusals, setup_refusals
from mission.cardgame.setup.briefing import Briefing, team_warnings
from mission.cardgame.setup.catalog import ROLES, WantedCard, route_wanted
from mission.cardgame.setup.chosen_packs import LoadedPacks, load_game_packs
from mission.cardgame.setup.firepower import team_hits
from mission.cardgame.setup.pool import CardPool
from mission.cardgame.setup.scenario_and_team_files import (
    SavedTeam,
    Scenario,
    TeamFile,
    cards_wanted,
    find_team,
    read_file,
)
from mission.core.home import pack_folder
from mission.core.module import Request
from mission.core.options import read_options
from mission.core.questions import Pick, Unanswered
from mission.core.shell import quoted

MOST_TRIES = 50  # At most this many pairs of Mission and Objective are tried, to find a legal set-up.

T = TypeVar("T")


def prepare(path: Path | None, request: Request) -> CardSetup:
    if "blank" in request.choices:
        from mission.cardgame.real_cards.blank_setup import prepare_blank

        return prepare_blank(request)
    if path is None and not request.choices:
        raise BadInput("Name a scenario, or give --mission or --random.")
    return with_described_cards(_SetupBuilder(path, request).set_up())


def with_described_cards(setup: CardSetup) -> CardSetup:
    if {"hands", "hostiles"} & set(setup.physical):
        from mission.cardgame.real_cards.described_cards import with_own_cards

        setup = with_own_cards(setup)
    return setup


@contextmanager
def _at(place: object) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place}: {error}") from None


def _scenario_packs(path: Path, names: Sequence[str]) -> list[str | Path]:
    """Reads each name as a path from the scenario, within the pack that holds it, or else as a pack's name."""
    folder = real(path.parent)
    top = folder.parent if folder.name in (SCENARIOS, "campaigns") else folder
    places: list[str | Path] = []
    for name in names:
        if "\0" in name or len(name) > 200:
            raise BadInput(f"{path}: packs: {name[:40]!r} is no path.")
        if not (folder / name).exists():
            places.append(name)
        elif real(folder / name).is_relative_to(top):
            places.append(real(folder / name))
        else:
            raise BadInput(f"{path}: packs: '{name}' lies outside {top}. Give such a pack with --pack.")
    return places


def scenario_places(path: Path, scenario: Scenario) -> list[Path]:
    """Finds the scenario's packs. A scenario inside one of the player's packs is played with that pack too."""
    places, holder = pack_places(path, scenario.packs), real(path.parent).parent
    is_held = path.parent.name == SCENARIOS and holder in map(real, user_packs(pack_folder()))
    return [*places, holder] if is_held and holder not in map(real, places) else places


def scenario_wanted(scenario: Scenario) -> list[WantedCard]:
    return [*route_wanted(asdict(scenario)), *cards_wanted(scenario.soldier, scenario.situation)]


def pack_places(path: Path, names: Sequence[str]) -> list[Path]:
    """Finds the packs that a file names."""
    places = _scenario_packs(path, names)
    with _at(f"{path}: packs"):
        return [find_pack(place, pack_folder()) for place in places]


def find_deck(pack: Pack, text: str) -> str:
    decks = pack.groups(HostileCard)
    if found := matching(text, decks, whole=True):
        return found[0]
    raise unknown("Hostile deck", text, decks)


def pairings(
    loaded: LoadedPacks, mission: MissionCard | None, objective: ObjectiveCard | None, seed: int
) -> Iterator[tuple[MissionCard, ObjectiveCard]]:
    """Yields the pairs that suit each other and include any named card, in an order that the seed decides."""
    if mission and objective:
        yield mission, objective
        return
    pack, chance = loaded.pack, Random(f"pairing {seed}")
    wanted = {pack.origin(objective.id)} if objective else loaded.given or loaded.named
    liked = loaded.families(wanted)
    drawn = (card_id for card_id in pack.ids(MissionCard) if pack.origin(card_id) in loaded.chosen | liked)
    ids = [mission.id] if mission else sorted(drawn)
    chance.shuffle(ids)
    for mission_id in sorted(ids, key=lambda card_id: pack.origin(card_id) not in liked):
        first = pack.get(MissionCard, mission_id)
        others = [objective.id] if objective else sorted(CardPool(loaded, mission_id).ids(ObjectiveCard, first.region))
        chance.shuffle(others)
        for second in (pack.get(ObjectiveCard, card_id) for card_id in others):
            same_region = first.region == second.region or not first.region or not second.region
            if (same_region or mission) and not any(pairing_refusals(first, second)):
                yield first, second


class _SetupBuilder:
    """Looks up what a request and its scenario name, and makes the set-up."""

    def __init__(self, path: Path | None, request: Request) -> None:
        self.path, self.request = path, request
        self.scenario = read_file(path, Scenario) if path else None
        if path and self.scenario:
            with _at(f"{path}: options"):
                read_options(Options, self.scenario.options)
        self.options = read_options(Options, {**(self.scenario.options if self.scenario else {}), **request.options})
        self.printed = None if "random" in request.choices else self.scenario  # It gives whatever no flag gives.
        self.unknown: list[str] = []  # Every name that finds nothing is reported at once.
        self.team_file = self._gathering(self._team_file)
        named = scenario_places(path, self.scenario) if path and self.scenario else None
        wanted = route_wanted({role: self._named(role)[0] for role in ROLES})
        if self.team_file:
            wanted += cards_wanted(self.team_file[1].soldier, self.team_file[1].situation)
        self.loaded = load_game_packs(request.packs, named, wanted)
        self.pack = self.loaded.pack
        self.mission = self._gathering(lambda: self._card(MissionCard, "mission"))
        self.objective = self._gathering(lambda: self._card(ObjectiveCard, "objective"))
        self.deck = self._gathering(self._hostile_deck)
        self.written_team = self._gathering(self._written_team) or SavedTeam()
        if self.unknown:
            raise BadInput("\n".join((*self.unknown, *self.loaded.warnings)) + self._forgotten_pack())

    def _forgotten_pack(self) -> str:
        if not self.path or self.path.parent.name != SCENARIOS:
            return ""
        holder = self.path.parent.parent
        forgotten = pack_name(holder) not in self.pack.names and any(holder.glob("*.toml"))
        return f"\nThe pack that holds this scenario is not loaded; add --pack {quoted(holder)}" if forgotten else ""

    def _named(self, role: str) -> tuple[str, str]:
        """The text that names the card or deck, and where it was given."""
        if role in self.request.choices:
            return self.request.choices[role], f"--{role}"
        return (getattr(self.printed, role), f"{self.path}: {role}") if self.printed else ("", "")

    def _card(self, kind: type[CardT], role: str) -> CardT | None:
        text, place = self._named(role)
        with _at(place):
            return self.pack.find(kind, text) if place else None

    def _hostile_deck(self) -> str | None:
        text, place = self._named("hostiles")
        if not place and self.pack.groups(HostileCard):
            return None
        with _at(place or "--hostiles"):
            return find_deck(self.pack, text)

    def _team_file(self) -> tuple[Path, TeamFile | Scenario] | None:
        if "team" in self.request.choices:
            path = Path(self.request.choices["team"])
            return path, read_file(path, TeamFile)
        return (self.path, self.printed) if self.path and self.printed else None

    def _written_team(self) -> SavedTeam:
        return find_team(self.pack, *self.team_file) if self.team_file else SavedTeam()

    def _gathering(self, look_up: Callable[[], T]) -> T | None:
        try:
            return look_up()
        except BadInput as error:
            self.unknown.append(str(error))
            return None

    def set_up(self) -> CardSetup:
        errors = []
        suiting = pairings(self.loaded, self.mission, self.objective, self.request.seed)
        for mission, objective in islice(suiting, MOST_TRIES):
            try:
                return self._set_up_with(mission, objective)
            except BadInput as error:
                errors.append(error)
        nothing = BadInput("These packs hold no Mission and Objective that can be played together.")
        raise errors[0] if errors else nothing

    def _team(self, briefing: Briefing) -> tuple[Recruit, ...]:
        choices, team = self.request.choices, self.written_team.soldiers
        if "team" in choices or (team and not choices.keys() & {"mission", "objective"}):
            return team
        can_win = not briefing.objective.targets or team_hits(self.pack.cards, team, briefing.objective)
        if team and can_win and not any(briefing.refusals(team)):
            return team
        from mission.cardgame.teams.automatic import TeamShopper

        return TeamShopper(briefing).best_team()

    def _pool(self, mission: MissionCard) -> CardPool:
        """If the Mission's region has no Action deck and a player is present, the player is asked for one."""
        actions, place = self._named("actions")
        with _at(place):
            pool = CardPool(self.loaded, mission.id, actions)
        if actions or not self.request.attended or len(pool.action_choices) < 2:
            return pool
        if not self.request.answers:
            subject, choices = f"{pool.lacking()} Action deck to use", pool.action_choices
            raise Unanswered(Pick(kind="", subject=subject, rule="", answers=choices, default=choices[0]), (), None)
        return CardPool(self.loaded, mission.id, str(self.request.answers[0]))

    def _set_up_with(self, mission: MissionCard, objective: ObjectiveCard) -> CardSetup:
        pool, changes = self._pool(mission), self.request.changes
        briefing = Briefing(pool, mission, objective, self.deck, self.written_team.situation)
        deck = Random(f"hostiles {self.request.seed}").choice(briefing.decks(self.written_team.soldiers))
        briefing = briefing._replace(deck=deck)
        # An automatic team is bought for the Mission and Objective as they are changed.
        setup = briefing.set_up(self._team(briefing.changed(changes)), deck, changes)
        setup = replace(setup, physical=self.request.physical, options=self.options)
        as_printed = self.printed and not self.request.choices.keys() & ROLES.keys()
        if as_printed and self.path and self.scenario:
            setup = replace(setup, scenario=self.path.stem, title=self.scenario.title or self.path.stem)
        if faults := setup_refusals(setup):
            source = self.request.choices.get("team") or self.path or setup.title
            raise BadInput("\n".join([f"{source}: This set-up is not legal:", *(f"  {fault}" for fault in faults)]))
        return replace(setup, warnings=(*self.loaded.warnings, *pool.warnings(), *set_up_warnings(setup)))


def set_up_warnings(setup: CardSetup) -> Iterator[str]:
    yield from team_warnings(setup.cards, setup.team, setup.card(ObjectiveCard, setup.objective))
    played = (card for card in setup.cards.values() if not isinstance(card, SideCard))
    if names := list(dict.fromkeys(card.name for card in played if card.manual)):
        listed = ", ".join(names[:8]) + (f" and {len(names) - 8} more" if len(names) > 8 else "")
        yield f"Manual text: the engine cannot run all of {listed}. A player applies it; a bot ignores it."
