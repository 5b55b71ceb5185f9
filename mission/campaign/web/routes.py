"""Choosing a campaign, and each of its steps. Every step is a form, so a reload or a restart loses nothing."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.responses import Response

from cards.errors import BadInput, unknown
from cards.kinds import SituationCard
from mission.campaign import words
from mission.campaign.commands import CampaignCommands
from mission.campaign.files import reading
from mission.campaign.rules.campaign import Campaign
from mission.campaign.rules.plan import Plan
from mission.campaign.setup.muster import MusterBuilder
from mission.campaign.store import record
from mission.campaign.store.runs import remove_run
from mission.campaign.store.stored_campaign import StoredCampaign, changing, opened, stored_campaigns
from mission.campaign.web import views
from mission.cardgame.setup.catalog import STARTER
from mission.cardgame.web.builder import page as builder
from mission.cardgame.web.builder.saved_teams import read_field
from mission.cardgame.web.new_game import ticks
from mission.core.scenarios import fresh_seed
from mission.session.game_names import game_id
from mission.web.pages import Cover
from mission.web.pages.added_packs import added_packs, carried, keep_if_asked
from mission.web.server.requests import PageRequest, get, go_to, post

RESULT = "result-"  # The field for a Soldier's outcome is named by this and the card's id.


class CampaignTile(NamedTuple):
    id: str
    plan: Plan
    cover: Cover | None
    best: str | None  # The best grade so far.


def under_way(stored: Sequence[StoredCampaign], packs: Sequence[str]) -> list[tuple[StoredCampaign, Cover | None]]:
    return [
        (each, views.cover_of(each.record.plan, each.given_packs(packs), each.campaign.progress.stage))
        for each in stored
        if not each.campaign.grade
    ]


def campaign_lists(packs: Sequence[str]) -> dict[str, object]:
    (plans, faults), (stored, damaged) = reading.listed_plans(packs), stored_campaigns()
    finished = [each for each in stored if each.campaign.grade]

    def best(source: str) -> str | None:
        own = [
            each.campaign for each in finished if each.record.source == source and not each.record.plan.graded_by_hand
        ]
        grade = min(own, key=lambda each: each.progress.grade or 0).grade if own else None
        return grade.label if grade else None

    return {
        "offers": [CampaignTile(each, plan, views.cover_of(plan, packs), best(each)) for each, plan in plans.items()],
        "under_way": under_way(stored, packs),
        "finished": finished,
        "faults": faults + damaged,
        "folder": reading.campaign_folder(),
    }


def index(request: PageRequest) -> Response:
    return request.page("campaign/index.html", **campaign_lists(request.site.packs))


def _named(request: PageRequest, seed: int) -> tuple[str, reading.CheckedCampaign]:
    """Opens the campaign by its id alone. A name that is not listed is never tried as a path."""
    known, wanted = [*reading.campaign_files(request.site.packs), reading.GENERATED], request.text("campaign")
    if wanted not in known:
        raise unknown("campaign", wanted[:80], known)
    return reading.open_campaign(wanted, added_packs(request), seed)


def introduce(request: PageRequest) -> Response:
    seed = request.number("seed", fresh_seed())
    source, checked = _named(request, seed)
    cards = checked.cards
    return request.page(
        "campaign/new.html",
        **views.of_plan(cards, Campaign(cards.plan, seed, cards.leaders())),
        source=source,
        carried=carried(request),
        generated=source == reading.GENERATED,
        warnings=[*cards.loaded.warnings, *checked.lines("flaw", "warning")],
        ticks=ticks(request, cards.loaded.families(cards.loaded.named or {STARTER})),
    )


def begin(request: PageRequest) -> Response:
    seed = request.number("seed", fresh_seed())
    source, checked = _named(request, seed)
    new = record.new_record(source, checked.cards, seed, checked.added, request.fields.getlist("physical"))
    keep_if_asked(request)
    return go_to(f"/campaigns/{record.start(new).stem}")


def _path(request: PageRequest) -> Path:
    if (path := record.record_paths().get(request.path["id"])) is None:
        raise HTTPException(404)
    return path


def show(request: PageRequest, refused: str | None = None) -> Response:
    context = views.of_campaign(opened(_path(request)), request.site.packs)
    context |= {"refused": refused, "game_of": _game_of, "picks": request.fields}
    return request.page("campaign/campaign.html", 400 if refused else 200, **context)


def rename(request: PageRequest) -> Response:
    with changing(_path(request)) as stored:
        stored.record.rename(request.text("name"))
    request.tell(f"The campaign is now called {stored.record.title}.")
    return go_to(request.came_from or f"/campaigns/{stored.id}")


def remove(request: PageRequest) -> Response:
    item = remove_run(_path(request))
    request.tell(f"Removed {item.title}.", undo=item)
    return go_to("/campaigns")


def _game_of(save: str) -> str | None:
    path = record.save_path(save)
    return f"/games/{game_id(path)}" if path.exists() else None


def _commands(request: PageRequest, stored: StoredCampaign) -> CampaignCommands:
    return CampaignCommands(stored, lambda: views.cards_of(stored, request.site.packs))


def _steps_asked(request: PageRequest, campaign: Campaign, button: str, what: str) -> list[tuple[Any, ...]]:
    """The steps that the pressed button asks for, each with its arguments from the form."""
    text, place = request.text, int(what) if what.isdecimal() and len(what) < 4 else -1
    leave_muster = [("back",)] if campaign.phase == "muster" else []  # The briefing is still shown at the muster.
    buttons: dict[str, list[tuple[Any, ...]]] = {
        "choose": [("choose", what or text("mission"))],
        "muster": [*leave_muster, ("muster", text("deck"), text("actions"))],
        "settle": [("settle", what, text(RESULT + what))],
        "roll": [("settle", fate.card, text(RESULT + fate.card)) for fate in campaign.unsettled()],
        "teach": [("teach", *what.partition(" ")[::2])],
        "apply": [("apply", f"{text('kind')} {text('text')}")],
        **{name: [(name, place)] for name in ("take", "withdraw", "grade")},
        **{name: [(name,)] for name in ("play", "next", "retire")},
    }
    if button not in buttons:
        raise unknown("step", button[:40], buttons)
    return buttons[button]


def act(request: PageRequest) -> Response:
    verb, _, what = request.text("do").partition(" ")
    url = f"/campaigns/{request.path['id']}"
    try:
        with changing(_path(request)) as stored:
            steps = _steps_asked(request, stored.campaign, verb, what)
            if request.text("revision") != stored.revision:  # The form was sent twice, or from an old page.
                return go_to(url)
            for step in steps:
                _commands(request, stored).take(*step)
    except BadInput as error:
        return show(request, str(error))
    if verb == "play":
        return _to_the_table(stored)
    if verb == "settle" and (waiting := [RESULT + fate.card for fate in stored.campaign.unsettled()]):
        return go_to(f"{url}?{urlencode({name: request.text(name) for name in waiting})}#fates")
    places = {"muster": "/muster", "teach": "#skills", "take": "#advantages", "apply": "#prose", "withdraw": "#prose"}
    return go_to(url + places.get(verb, ""))


def _to_the_table(stored: StoredCampaign) -> Response:
    assert stored.save_path is not None
    return go_to(f"/games/{game_id(stored.save_path)}")


def _muster(request: PageRequest, stored: StoredCampaign) -> MusterBuilder:
    campaign, cards = stored.campaign, views.cards_of(stored, request.site.packs)
    muster = MusterBuilder(campaign, cards.briefing(campaign), stored.record.draft)
    if "team" in request.fields:
        wanted = campaign.stage.situation or request.text("situation")
        situation = cards.pack.get(SituationCard, wanted) if wanted else None
        muster.start_from(read_field(cards.pack, request.fields["team"]), situation)
    else:
        muster.draft()
    return muster


def show_muster(request: PageRequest, *, keep: bool = False) -> Response:
    stored = opened(_path(request))
    campaign, url = stored.campaign, f"/campaigns/{stored.id}"
    if campaign.phase != "muster" or campaign.progress.deck is None:
        return go_to(url)
    muster = _muster(request, stored)
    builder.change(request, muster)
    if keep and muster.as_draft() != stored.record.draft:
        with changing(stored.path) as now:
            if now.revision == stored.revision:
                now.record.draft = muster.as_draft()
    return request.page(
        "campaign/muster.html",
        **builder.context(request, muster, views.library_of(stored, request.site.packs), campaign.progress.deck, {}),
        whole=not request.from_script,
        url=f"{url}/muster",
        campaign_url=url,
        title=campaign.stage.title,
        campaign=campaign,
        revision=stored.revision,
        words=words,
    )


def change_muster(request: PageRequest) -> Response:
    """The form carries the whole team, so sending it twice keeps the same draft."""
    return show_muster(request, keep=True)


def set_out(request: PageRequest) -> Response:
    with changing(_path(request)) as stored:
        if request.text("revision") != stored.revision:
            return go_to(f"/campaigns/{stored.id}")
        stored.campaign.expect("muster")
        _commands(request, stored).take("set out", _muster(request, stored))
    return _to_the_table(stored)


ROUTES = (
    get("/campaigns", index),
    get("/campaigns/new", introduce),
    post("/campaigns", begin),
    get("/campaigns/{id}", show),
    post("/campaigns/{id}", act),
    post("/campaigns/{id}/rename", rename),
    post("/campaigns/{id}/remove", remove),
    get("/campaigns/{id}/muster", show_muster),
    post("/campaigns/{id}/muster", set_out),
    post("/campaigns/{id}/draft", change_muster, once=False),
)
