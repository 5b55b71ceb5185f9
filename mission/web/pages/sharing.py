"""Sharing a game as a code, opening a friend's, and inviting another device to play together."""

from starlette.responses import Response

from cards.errors import BadInput
from mission.core import registry
from mission.session.codes.game_codes import facts, make_code, open_code
from mission.web.game.friends_games import PREFIX, keep_friends_game
from mission.web.game.replay import session_of
from mission.web.server.requests import PageRequest, get, go_to, post


def share(request: PageRequest) -> Response:
    session = session_of(request)
    setup, with_moves, code, refusal = session.game.setup, bool(request.text("moves")), "", ""
    try:
        code = make_code(session, with_moves, request.site.packs)
    except BadInput as error:
        refusal = str(error)
    return request.page(
        "share.html",
        title=setup.title or setup.scenario,
        url=f"/games/{request.path['id']}",
        with_moves=with_moves,
        is_over=session.game.result is not None,
        packs=dict(setup.sources()).get("Packs"),
        code=code,
        refusal=refusal,
    )


def ask_for_code(request: PageRequest) -> Response:
    return request.page("shared.html")


def preview(request: PageRequest) -> Response:
    shared = open_code(request.text("code"), request.site.packs)
    module = registry.module(shared.setup.module)
    return request.page("shared_preview.html", shared=shared, module=module, facts=facts(shared))


def open_shared(request: PageRequest) -> Response:
    """Steps through the code's moves, or begins a game of the player's own with its deal."""
    shared, way = open_code(request.text("code"), request.site.packs), request.text("way")
    if shared.played and way == "step":
        return go_to(f"/games/{keep_friends_game(shared.code, shared.played)}/replay")
    setup = shared.without_real_dice() if way == "seeded-dice" else shared.setup
    return go_to(f"/games/{request.site.games.start(setup, shared.seed)}")


def back_to_friends_game(request: PageRequest) -> Response:
    return go_to(f"/games/{PREFIX}{request.path['name']}/replay")


def invitation(request: PageRequest) -> Response:
    """Links to the game on each of the server's networks, with the key. This browser's own network comes first."""
    session_of(request)  # An unknown game is refused.
    site, url = request.site, request.http.url
    hosts = sorted(site.lan_hosts, key=lambda host: host != url.hostname)
    links = [url.replace(hostname=host, path=f"/games/{request.path['id']}", query=f"key={site.key}") for host in hosts]
    return request.page("invitation.html", invitations=links)


ROUTES = (
    get(f"/games/{PREFIX}{{name}}", back_to_friends_game),
    get("/games/{id}/share", share),
    get("/games/{id}/invitation", invitation),
    get("/shared", ask_for_code),
    post("/shared/preview", preview, once=False),  # It changes nothing, but a code belongs in no address.
    post("/shared", open_shared),
)
