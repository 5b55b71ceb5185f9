"""Building a team for a scenario or a combination, saving it and playing it."""

from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from starlette.responses import PlainTextResponse, Response

from cards.errors import BadInput, unknown
from cards.kinds import MissionCard, ObjectiveCard, SituationCard
from mission.cardgame.rules.team import pairing_refusals
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.pool import Pool
from mission.cardgame.setup.scenario import find_deck, pairings
from mission.cardgame.setup.squads.reading import MOST_BYTES, Squad, read_squad
from mission.cardgame.setup.squads.writing import squad_text
from mission.cardgame.setup.team_builder import TeamBuilder
from mission.cardgame.setup.team_files import Scenario, find_team, read_file, read_team, team_text
from mission.cardgame.web import builder as page
from mission.cardgame.web.builder_teams import NameTaken, read_field, save_team, saved_teams
from mission.cardgame.web.library import Library, library, scenario_library
from mission.cardgame.web.start import Combination, pickers
from mission.core import registry
from mission.web import new_game
from mission.web.visits import Visit, get, post

URL = "/cardgame/team"


class Draft(NamedTuple):
    builder: TeamBuilder
    cards: Library
    deck: str
    place: dict[str, str]
    title: str
    options: dict[str, bool | int | str]


def _for_scenario(visit: Visit) -> Draft:
    listing = new_game.named_scenario(visit)
    scenario = read_file(listing.path, Scenario)
    cards = scenario_library(visit.site.packs, listing.path, scenario)
    pack = cards.pack
    mission, objective = pack.find(MissionCard, scenario.mission), pack.find(ObjectiveCard, scenario.objective)
    deck = find_deck(pack, scenario.hostiles)
    team, situation = find_team(pack, listing.path, scenario)
    builder = TeamBuilder(Briefing(Pool(cards.collection, mission.id), mission, objective, deck, situation), team)
    return Draft(builder, cards, deck, {"scenario": listing.id}, listing.title, scenario.options)


def _for_combination(visit: Visit, squad: Squad | None = None) -> Draft:
    """A squad list's own Mission comes before the page's."""
    cards = library(visit.site.packs)
    named = Combination.named(visit, cards.pack)
    mission, objective, deck = named.mission, named.objective, named.deck
    if squad and squad.mission and squad.mission != mission:
        mission, objective, deck = squad.mission, None, None
    pair = next(pairings(cards.collection, mission, (squad and squad.objective) or objective, 0), None)
    if pair is None:
        raise BadInput("No Mission and Objective suit each other.")
    mission, objective = pair
    pool = Pool(cards.collection, mission.id)
    deck = deck or next(iter(pool.decks(mission.region)), None)
    if deck is None:
        raise BadInput("These packs hold no Hostile deck.")
    place = {"module": "cardgame", "mission": mission.id, "objective": objective.id, "hostiles": deck}
    return Draft(
        TeamBuilder(Briefing(pool, mission, objective, deck)),
        cards,
        deck,
        place,
        f"{mission.name}: {objective.name}",
        {},
    )


def _draft(visit: Visit) -> Draft:
    """With the team that the form holds, or a saved one, or else the scenario's own or an automatic one."""
    draft = _for_scenario(visit) if visit.text("scenario") else _for_combination(visit)
    builder, pack = draft.builder, draft.cards.pack
    if wanted := visit.text("saved"):
        if wanted not in (teams := saved_teams()):
            raise unknown("saved team", wanted[:80], teams)
        builder.start_from(*read_team(pack, teams[wanted]))
    elif "team" in visit.fields:
        situation = pack.get(SituationCard, visit.text("situation")) if visit.text("situation") else None
        builder.start_from(read_field(pack, visit.fields["team"]), situation)
    elif not builder.team:
        builder.auto()
    return draft


def _draw(visit: Visit, draft: Draft, status: int = 200, **told: object) -> Response:
    builder, combined = draft.builder, "scenario" not in draft.place
    refused = page.change(visit, builder)
    context = page.context(visit, builder, draft.cards, draft.deck, draft.place)
    context |= {"refused": refused, "note": None, "taken": None, "unread": (), **told}
    return visit.page(
        "cardgame/builder_play.html",
        status,
        whole=not visit.from_script,
        url=URL,
        title=draft.title,
        unpaired=list(pairing_refusals(builder.mission, builder.objective)),
        saved=saved_teams(),
        house_rules=new_game.house_rules(registry.module("cardgame"), draft.options),
        **(pickers(draft.cards.pack) if combined else {}),
        **context,
    )


def show(visit: Visit) -> Response:
    return _draw(visit, _draft(visit))


def _legal(visit: Visit) -> Draft:
    draft = _draft(visit)
    if faults := draft.builder.faults():
        raise BadInput("\n".join(["This team is not legal:", *faults]))
    return draft


def save(visit: Visit) -> Response:
    draft, name = _legal(visit), visit.text("name")
    try:
        path = save_team(name, draft.builder.team, "replace" in visit.fields, draft.builder.briefing.situation)
    except BadInput as error:
        return _draw(visit, draft, 400, refused=str(error), taken=name if isinstance(error, NameTaken) else None)
    return _draw(visit, draft, note=f"Saved as '{path.stem}'. At the prompt, give --team {path}")


def read_list(visit: Visit) -> Response:
    """A squad list that was pasted, or a file that the page's script sent in Base64."""
    draft = _draft(visit)
    try:
        data = b64decode(visit.text("file")) or visit.fields.get("list", "").encode()
    except ValueError:
        raise BadInput("The file did not arrive whole.") from None
    try:
        squad = read_squad(draft.cards.collection, data, "Squad list")
    except BadInput as error:
        return _draw(visit, draft, 400, refused=str(error))
    if "scenario" not in draft.place:
        draft = _for_combination(visit, squad)
    draft.builder.start_from(squad.team, squad.situation)
    return _draw(visit, draft, unread=squad.warnings)


def write_list(visit: Visit) -> Response:
    builder = _draft(visit).builder
    headers = {"Content-Disposition": 'attachment; filename="squad.txt"'}
    return PlainTextResponse(squad_text(builder.briefing, builder.team), headers=headers)


def play(visit: Visit) -> Response:
    """A set-up takes its team from a file, and the save then holds it whole."""
    draft = _legal(visit)
    with TemporaryDirectory() as folder:
        path = Path(folder, "team.toml")
        path.write_bytes(team_text(draft.builder.team, draft.builder.briefing.situation).encode())
        return new_game.start(visit, {"team": str(path)})


ROUTES = (
    get(URL, show),
    post(f"{URL}/save", save),
    post(f"{URL}/play", play),
    post(f"{URL}/list", read_list, 2 * MOST_BYTES),  # Base64 and a form make a file larger.
    get(f"{URL}/squad.txt", write_list),
)
