"""Building a team for a scenario or a combination, saving it and playing it."""

from base64 import b64decode
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from starlette.datastructures import ImmutableMultiDict
from starlette.responses import PlainTextResponse, Response

from cards.errors import BadInput
from cards.kinds import MissionCard, ObjectiveCard, SituationCard
from cards.names import in_words
from mission.cardgame.rules.team.legality import pairing_refusals
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.catalog import WantedCard, route_wanted
from mission.cardgame.setup.pool import CardPool
from mission.cardgame.setup.scenario import find_deck, pairings, scenario_places
from mission.cardgame.setup.scenario_and_team_files import (
    Scenario,
    TeamFile,
    cards_wanted,
    find_team,
    read_file,
    team_text,
)
from mission.cardgame.teams.builder import TeamBuilder
from mission.cardgame.teams.squad_lists.packs import read_with_its_packs
from mission.cardgame.teams.squad_lists.reading import MOST_BYTES
from mission.cardgame.teams.squad_lists.writing import squad_text
from mission.cardgame.web.builder import page, saved_teams
from mission.cardgame.web.library import Library, library, scenario_library
from mission.cardgame.web.new_game import Combination, choices, pickers
from mission.core import registry
from mission.session.trash import move_to_trash
from mission.web.pages import new_game
from mission.web.pages.added_packs import SEPARATOR, added_packs, carried, ticked
from mission.web.server.requests import PageRequest, get, go_to, post

URL = "/cardgame/team"


class TeamDraft(NamedTuple):
    builder: TeamBuilder
    cards: Library
    deck: str
    place: dict[str, str]
    title: str
    options: dict[str, bool | int | str]


def _for_scenario(request: PageRequest, wanted: Sequence[WantedCard]) -> TeamDraft:
    listing = new_game.named_scenario(request)
    scenario, chosen = read_file(listing.path, Scenario), choices(request)
    cards = scenario_library(added_packs(request), listing.path, scenario, [*route_wanted(chosen), *wanted])
    pack = cards.pack
    mission, objective = pack.find(MissionCard, scenario.mission), pack.find(ObjectiveCard, scenario.objective)
    deck = find_deck(pack, scenario.hostiles)
    team, situation = find_team(pack, listing.path, scenario)
    pool = CardPool(cards.loaded, mission.id, chosen.get("actions", scenario.actions))
    builder = TeamBuilder(Briefing(pool, mission, objective, deck, situation), team)
    place = {"scenario": listing.id, **chosen, **carried(request)}
    return TeamDraft(builder, cards, deck, place, listing.title, scenario.options)


def _for_combination(request: PageRequest, wanted: Sequence[WantedCard]) -> TeamDraft:
    cards = library(added_packs(request), None, [*route_wanted(choices(request)), *wanted])
    mission, objective, deck = Combination.named(request, cards.pack)
    pair = next(pairings(cards.loaded, mission, objective, 0), None)
    if pair is None:
        raise BadInput("No Mission and Objective suit each other.")
    mission, objective = pair
    pool = CardPool(cards.loaded, mission.id, request.text("actions"))
    deck = deck or next(iter(pool.decks(mission.region)), None)
    if deck is None:
        raise BadInput("These packs hold no Hostile deck.")
    place = {"module": "cardgame", "mission": mission.id, "objective": objective.id, "hostiles": deck}
    place |= ({"actions": pool.actions} if pool.is_chosen else {}) | carried(request)
    builder = TeamBuilder(Briefing(pool, mission, objective, deck))
    return TeamDraft(builder, cards, deck, place, f"{mission.name}: {objective.name}", {})


def _draft(request: PageRequest) -> TeamDraft:
    """Starts from a saved team or the form's team. Without either, it uses the scenario's team or an automatic one."""
    saved, wanted = None, []
    if name := request.text("saved"):
        path = saved_teams.saved_team(name)
        saved = path, read_file(path, TeamFile)
        wanted = list(cards_wanted(saved[1].soldier, saved[1].situation))
    elif "team" in request.fields:
        wanted = list(cards_wanted(saved_teams.written_in_field(request.fields["team"]), request.text("situation")))
    draft = _for_scenario(request, wanted) if request.text("scenario") else _for_combination(request, wanted)
    builder, pack = draft.builder, draft.cards.pack
    if saved:
        builder.start_from(*find_team(pack, *saved))
    elif "team" in request.fields:
        situation = pack.get(SituationCard, request.text("situation")) if request.text("situation") else None
        builder.start_from(saved_teams.read_field(pack, request.fields["team"]), situation)
    elif not builder.team:
        builder.auto()
    return draft


def _draw(request: PageRequest, draft: TeamDraft, status: int = 200, **told: object) -> Response:
    builder, combined = draft.builder, "scenario" not in draft.place
    page.change(request, builder)
    context = page.context(request, builder, draft.cards, draft.deck, draft.place)
    context |= {"taken": None, "unread": (), **told}
    return request.page(
        "cardgame/builder_play.html",
        status,
        whole=not request.from_script,
        url=URL,
        title=draft.title,
        unpaired=list(pairing_refusals(builder.mission, builder.objective)),
        saved=saved_teams.team_files(),
        house_rules=new_game.house_rules(registry.module("cardgame"), draft.options),
        **(pickers(request) if combined else {}),
        carried=carried(request),
        **context,
    )


def show(request: PageRequest) -> Response:
    return _draw(request, _draft(request))


def _legal(request: PageRequest) -> TeamDraft:
    draft = _draft(request)
    if faults := draft.builder.faults():
        raise BadInput("\n".join(["This team is not legal:", *faults]))
    return draft


def save(request: PageRequest) -> Response:
    draft, name = _legal(request), request.text("name")
    try:
        path, replaced = saved_teams.save_team(
            name, draft.builder.team, "replace" in request.fields, draft.builder.briefing.situation
        )
    except BadInput as error:
        request.tell(str(error), refused=True)
        return _draw(request, draft, 400, taken=name if isinstance(error, saved_teams.NameTaken) else None)
    at_prompt = "" if request.site.on_device else f" At the prompt, give --team {path}"
    request.tell(f"Saved as '{in_words(path.stem)}'.{at_prompt}", undo=replaced)
    return _draw(request, draft)


def rename(request: PageRequest) -> Response:
    path = saved_teams.rename_team(saved_teams.saved_team(request.path["name"]), request.text("name"))
    request.tell(f"The team is now saved as '{in_words(path.stem)}'.")
    return go_to(request.came_from or URL)


def remove(request: PageRequest) -> Response:
    path = saved_teams.saved_team(request.path["name"])
    name = in_words(path.stem)
    request.tell(f"The team '{name}' is in the trash.", undo=move_to_trash("team", name, [path]))
    return go_to(request.came_from or URL)


def read_list(request: PageRequest) -> Response:
    """Reads a squad list that was pasted, or a file that the page's script sent in Base64."""
    draft = _draft(request)
    try:
        data = b64decode(request.text("file")) or request.fields.get("list", "").encode()
    except ValueError:
        raise BadInput("The file did not arrive whole.") from None
    named = None
    if "scenario" in draft.place:
        path = new_game.named_scenario(request).path
        named = scenario_places(path, read_file(path, Scenario))
    try:
        loaded, squad = read_with_its_packs(added_packs(request), named, route_wanted(draft.place), data, "Squad list")
    except BadInput as error:
        request.tell(str(error), refused=True)
        return _draw(request, draft, 400)
    # The list's own Mission and Objective come before the page's, and its packs are added to the game.
    place = dict(draft.place)
    if named is None and squad.mission and squad.mission.id != place["mission"]:
        place = {"module": "cardgame", "mission": squad.mission.id, **carried(request)}
    if named is None and squad.objective:
        place["objective"] = squad.objective.id
    if added := loaded.given - draft.cards.loaded.given:
        place["packs"] = SEPARATOR.join((*ticked(request), *added))
    situation = squad.situation.id if squad.situation else ""
    state = {"team": saved_teams.write_field(squad.team), "situation": situation, "shelf": request.text("shelf")}
    request.fields = ImmutableMultiDict(place | state)
    return _draw(request, _draft(request), unread=squad.warnings)


def write_list(request: PageRequest) -> Response:
    builder = _draft(request).builder
    headers = {"Content-Disposition": 'attachment; filename="squad.txt"'}
    return PlainTextResponse(squad_text(builder.briefing, builder.team), headers=headers)


def play(request: PageRequest) -> Response:
    """Starts a game. The team goes through a temporary file, because a set-up reads its team from one."""
    draft = _legal(request)
    with TemporaryDirectory() as folder:
        path = Path(folder, "team.toml")
        path.write_bytes(team_text(draft.builder.team, draft.builder.briefing.situation).encode())
        return new_game.start(request, {"team": str(path)})


ROUTES = (
    get(URL, show),
    post(f"{URL}/save", save),
    post("/cardgame/teams/{name}/rename", rename),
    post("/cardgame/teams/{name}/remove", remove),
    post(f"{URL}/play", play),
    post(f"{URL}/list", read_list, 2 * MOST_BYTES),  # Base64 and a form make a file larger.
    get(f"{URL}/squad.txt", write_list),
)
