"""Before a game: a scenario's picture and briefing, and any combination of Mission, Objective and Hostile deck."""

import contextlib
from collections.abc import Container, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import asdict
from starlette.responses import Response

from cards.errors import BadInput
from cards.kinds import ActionCard, Card, HostileCard, LocationCard, MissionCard, ObjectiveCard, PlaceCard
from cards.loading.locate import pack_name
from cards.names import in_words, plural
from cards.pack import Pack
from mission.cardgame.rules.state.setup import COMMON, CardSetup
from mission.cardgame.rules.team.legality import muster, pairing_refusals
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.catalog import ROLES, STARTER, Catalog, route_wanted
from mission.cardgame.setup.pool import CardPool
from mission.cardgame.setup.scenario import pairings, scenario_places
from mission.cardgame.setup.scenario_and_team_files import Scenario, read_file
from mission.cardgame.web.art import picture
from mission.cardgame.web.library import library, scenario_library, shelves
from mission.core import registry
from mission.core.module import Request
from mission.core.scenarios import Listing, prepare
from mission.session.standing_packs import standing_packs
from mission.web.pages import Cover
from mission.web.pages.added_packs import added_packs, carried, ticked
from mission.web.pages.new_game import house_rules
from mission.web.server.requests import PageRequest
from mission.web.server.site import Site

FIRST = "first-contact"


class Tick(NamedTuple):
    """A pack that could be added to a game."""

    name: str
    is_ticked: bool
    is_standing: bool


class Combination(NamedTuple):
    """The cards that the player has picked. The seed chooses any that is None."""

    mission: MissionCard | None
    objective: ObjectiveCard | None
    deck: str | None

    @classmethod
    def named(cls, request: PageRequest, pack: Pack) -> "Combination":
        mission, objective, deck = map(request.text, ("mission", "objective", "hostiles"))
        if deck and deck not in pack.groups(HostileCard):
            raise BadInput(f"There is no Hostile deck '{deck[:40]}'.")
        return cls(
            pack.get(MissionCard, mission) if mission else None,
            pack.get(ObjectiveCard, objective) if objective else None,
            deck or None,
        )


def choices(request: PageRequest) -> dict[str, str]:
    """A scenario names its own cards, but may leave the Action deck to the player."""
    if "scenario" in request.fields:
        return {"actions": request.text("actions")} if request.text("actions") else {}
    return {"random": "true"} | {role: request.text(role) for role in ROLES if request.text(role)}


def ticks(request: PageRequest, used: Container[str]) -> list[Tick]:
    """Lists the packs that the player can tick. Those in `used` are in the game already."""
    chosen, standing = ticked(request), standing_packs()
    given = {pack_name(Path(name)) for name in request.site.packs}
    names = (each.name for each in shelves(request.site.packs).catalog.playable() if each.name not in given)
    return [Tick(name, name in chosen, name in standing) for name in names if name not in used or name in chosen]


def scene_of(objective: ObjectiveCard, key: str) -> Markup:
    """Draws the Objective as if it were a Location. Objectives are all drawn at dusk, and would look alike on Home."""
    return picture(LocationCard(id=key, name=objective.name, region=objective.region, traits=objective.traits))


def covers(site: Site, listings: Sequence[Listing]) -> Mapping[str, Cover]:
    found: dict[str, Cover] = {}
    for listing in listings:
        with contextlib.suppress(BadInput):  # A faulty scenario's briefing says what is wrong with it.
            scenario = read_file(listing.path, Scenario)
            pack = library(site.packs, scenario_places(listing.path, scenario), route_wanted(asdict(scenario))[:2]).pack
            mission, objective = pack.find(MissionCard, scenario.mission), pack.find(ObjectiveCard, scenario.objective)
            goal = objective.kind.replace("-", " ").capitalize()
            enemy = in_words(scenario.hostiles)
            summary = f"{goal}: {objective.name}. {plural(mission.time, 'turn')}, against {enemy}."
            scene = picture(objective) if listing.id == FIRST else scene_of(objective, listing.id)
            found[listing.id] = Cover(scene, summary)
    return found


def briefing(request: PageRequest, listing: Listing) -> Markup:
    scenario, chosen = read_file(listing.path, Scenario), choices(request)
    cards = scenario_library(added_packs(request), listing.path, scenario)
    pool = CardPool(cards.loaded, cards.pack.find(MissionCard, scenario.mission).id)
    action_decks = [] if scenario.actions else pool.action_choices
    if not action_decks or chosen.get("actions") not in action_decks:
        chosen = {"actions": action_decks[0]} if action_decks else {}
    setup = prepare(Request(scenario=listing.id, packs=added_packs(request), choices=chosen))
    assert isinstance(setup, CardSetup)
    context = {
        "place": {"scenario": listing.id, **chosen, **carried(request)},
        "names": setup.cards,
        "route": [setup.cards[setup.mission], setup.cards[setup.objective]],
        "soldiers": muster(setup.cards, setup.team),
        "hostiles": [setup.cards[card_id] for card_id in dict.fromkeys(setup.hostile_deck)],
        "warnings": [*setup.warnings, *([f"{pool.lacking()} Choose one."] if action_decks else [])],
        "sources": setup.sources(),
        "action_decks": action_decks,
        "actions": chosen.get("actions"),
        "ticks": ticks(request, cards.loaded.families(cards.loaded.named)),
    }
    return request.site.render("cardgame/start_briefing.html", context)


def _by_region(catalog: Catalog, kind: type[PlaceCard]) -> list[tuple[str, list[PlaceCard]]]:
    """A card that several packs have is listed once."""
    found = {card_id: each.pack for each in reversed(catalog.playable()) for card_id in each.ids(kind)}
    cards = sorted((pack.get(kind, key) for key, pack in found.items()), key=lambda card: (card.region, card.name))
    return [(region or "Any region", list(group)) for region, group in groupby(cards, key=lambda card: card.region)]


def pickers(request: PageRequest) -> dict[str, object]:
    """What the pickers offer: the cards of every pack. Picking a card brings in its pack."""
    catalog = shelves(request.site.packs).catalog

    def decks(kind: type[Card]) -> list[str]:
        return sorted({deck for each in catalog.playable() for deck in each.pack.groups(kind)})

    return {
        "missions": _by_region(catalog, MissionCard),
        "objectives": _by_region(catalog, ObjectiveCard),
        "decks": decks(HostileCard),
        "action_decks": list(dict.fromkeys([*decks(ActionCard), COMMON])),
    }


def combine(request: PageRequest) -> Response:
    asked = {role: request.text(role) for role in ROLES}
    cards = library(added_packs(request), None, route_wanted(asked))
    mission, objective, deck = named = Combination.named(request, cards.pack)
    pool = CardPool(cards.loaded, mission.id, asked["actions"]) if mission else None
    warnings = shelves(request.site.packs).catalog.warnings
    sources, lacking = [], pool.lacking() if pool and pool.action_choices and not pool.is_chosen else ""
    if pool and not lacking and (pair := next(pairings(cards.loaded, mission, objective, 0), None)):
        sources = Briefing(pool, *pair).set_up((), deck or "").sources()
        sources = [each for each in sources if deck or each[0] != "Hostile deck"]
    return request.page(
        "cardgame/start_chosen.html" if request.from_script else "cardgame/start.html",
        named=named,
        asked=asked | carried(request),
        hostiles=[] if not deck else pool.hostiles(deck) if pool else cards.pack.all(HostileCard, deck),
        refusals=list(pairing_refusals(mission, objective)) if mission and objective else [],
        lacking=lacking,
        sources=sources,
        ticks=ticks(request, [STARTER]),
        names=cards.pack.cards,
        warnings=warnings,
        chosen_warnings=[line for line in cards.loaded.warnings if line not in warnings],
        house_rules=house_rules(registry.module("cardgame"), {}),
        **pickers(request),
    )
