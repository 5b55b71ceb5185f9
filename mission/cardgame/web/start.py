"""Before a game: a scenario's picture and briefing, and any combination of Mission, Objective and Hostile deck."""

import contextlib
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup
from starlette.responses import Response

from cards.errors import BadInput
from cards.kinds import HostileCard, LocationCard, MissionCard, ObjectiveCard, Place
from cards.names import plural
from cards.pack import Pack
from mission.cardgame.rules.setup import CardSetup
from mission.cardgame.rules.team import muster, pairing_refusals
from mission.cardgame.setup.pool import Pool
from mission.cardgame.setup.team_files import Scenario, read_file
from mission.cardgame.web.art import picture
from mission.cardgame.web.library import Library, library, scenario_library
from mission.core import registry
from mission.core.module import Request
from mission.core.scenarios import Listing, prepare
from mission.web.new_game import house_rules
from mission.web.pages import Cover
from mission.web.site import Site
from mission.web.visits import Visit

FIRST = "first-contact"
ROLES = ("mission", "objective", "hostiles")


class Combination(NamedTuple):
    """What a form names. The rest is left to the seed."""

    mission: MissionCard | None
    objective: ObjectiveCard | None
    deck: str | None

    @classmethod
    def named(cls, visit: Visit, pack: Pack) -> "Combination":
        mission, objective, deck = map(visit.text, ROLES)
        if deck and deck not in pack.groups(HostileCard):
            raise BadInput(f"There is no Hostile deck '{deck[:40]}'.")
        return cls(
            pack.get(MissionCard, mission) if mission else None,
            pack.get(ObjectiveCard, objective) if objective else None,
            deck or None,
        )


def scene_of(objective: ObjectiveCard, key: str) -> Markup:
    """As a Location, since every Objective is drawn at dusk and a shelf of those would be all alike."""
    return picture(LocationCard(id=key, name=objective.name, region=objective.region, traits=objective.traits))


def covers(site: Site, listings: Sequence[Listing]) -> Mapping[str, Cover]:
    found: dict[str, Cover] = {}
    libraries: dict[object, Library] = {}
    for listing in listings:
        with contextlib.suppress(BadInput):  # Its own page says what is wrong.
            scenario = read_file(listing.path, Scenario)
            if (key := (listing.path.parent, scenario.packs)) not in libraries:
                libraries[key] = scenario_library(site.packs, listing.path, scenario)
            pack = libraries[key].pack
            mission, objective = pack.find(MissionCard, scenario.mission), pack.find(ObjectiveCard, scenario.objective)
            goal = objective.kind.replace("-", " ").capitalize()
            summary = f"{goal}: {objective.name}. {plural(mission.time, 'turn')}, against {scenario.hostiles.title()}."
            scene = picture(objective) if listing.id == FIRST else scene_of(objective, listing.id)
            found[listing.id] = Cover(scene, summary)
    return found


def briefing(visit: Visit, listing: Listing) -> Markup:
    setup = prepare(Request(scenario=listing.id, packs=visit.site.packs))
    assert isinstance(setup, CardSetup)
    context = {
        "scenario": listing.id,
        "names": setup.cards,
        "route": [setup.cards[setup.mission], setup.cards[setup.objective]],
        "soldiers": muster(setup.cards, setup.team),
        "hostiles": [setup.cards[card_id] for card_id in dict.fromkeys(setup.hostile_deck)],
        "warnings": setup.warnings,
    }
    return visit.site.render("cardgame/start_briefing.html", context)


def by_region(pack: Pack, kind: type[Place]) -> list[tuple[str, list[Place]]]:
    cards = sorted(pack.all(kind), key=lambda card: (card.region, card.name))
    return [(region or "Any region", list(group)) for region, group in groupby(cards, key=lambda card: card.region)]


def pickers(pack: Pack) -> dict[str, object]:
    """What start_pickers.html offers."""
    missions, objectives = by_region(pack, MissionCard), by_region(pack, ObjectiveCard)
    return {"missions": missions, "objectives": objectives, "decks": pack.groups(HostileCard)}


def combine(visit: Visit) -> Response:
    cards = library(visit.site.packs)
    mission, objective, deck = named = Combination.named(visit, cards.pack)
    hostiles = cards.pack.all(HostileCard, deck) if deck else []
    return visit.page(
        "cardgame/start_chosen.html" if visit.from_script else "cardgame/start.html",
        named=named,
        asked={role: visit.text(role) for role in ROLES},
        hostiles=Pool(cards.collection, mission.id).hostiles(deck) if mission and deck else hostiles,
        refusals=list(pairing_refusals(mission, objective)) if mission and objective else [],
        names=cards.pack.cards,
        warnings=cards.collection.warnings,
        house_rules=house_rules(registry.module("cardgame"), {}),
        **pickers(cards.pack),
    )
