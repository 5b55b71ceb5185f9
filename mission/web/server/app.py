"""Builds the Starlette app from all the pages' routes."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from cards.files import remove_abandoned_drafts
from mission.core.home import pack_folder
from mission.web.game import renaming, replay
from mission.web.game import routes as game_routes
from mission.web.pages import Pages, asking, backup, home, new_game, qr_codes, rulebook, scenarios, sharing, trash
from mission.web.sandbox import routes as sandbox_routes
from mission.web.server import slow_work
from mission.web.server.guard import LOOPBACK, Guard
from mission.web.server.requests import PageRequest
from mission.web.server.site import Site

# The Windows registry may give these files other types, which a browser would refuse.
FILE_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
MESSAGES = {404: "There is no such page.", 405: "That address does not take this kind of request."}


def make_app(
    key: str, packs: Sequence[str] = (), extra: Sequence[Pages] = (), hosts: Collection[str] = LOOPBACK
) -> Starlette:
    """`extra` are pages that belong to no module. `hosts` are the host names that the server answers to."""
    for suffix, kind in FILE_TYPES.items():
        mimetypes.add_type(kind, suffix)
    site = Site(packs, extra)
    site.key, site.lan_hosts = key, [host for host in hosts if host not in LOOPBACK]
    files = [Mount(f"/static/{name}", StaticFiles(directory=folder)) for name, folder in site.static_folders().items()]
    guard = Middleware(Guard, key=key, hosts=hosts, locked_page=site.render("locked.html", {}))
    app = Starlette(
        routes=[*page_routes(site), *files], middleware=[guard], exception_handlers=PROBLEMS, lifespan=_running
    )
    app.state.site = site
    return app


def page_routes(site: Site) -> list[BaseRoute]:
    return [
        *sharing.ROUTES,  # These come first, because a friend's game must not open for play.
        *game_routes.ROUTES,
        *home.ROUTES,
        *scenarios.ROUTES,
        *renaming.ROUTES,
        *new_game.ROUTES,
        *qr_codes.ROUTES,
        *replay.ROUTES,
        *rulebook.ROUTES,
        *asking.ROUTES,
        *sandbox_routes.ROUTES,
        *slow_work.ROUTES,
        *trash.ROUTES,
        *backup.ROUTES,
        *(route for pages in site.pages for route in pages.routes()),
    ]


async def _problem(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return PageRequest(request).problem(error.status_code, MESSAGES.get(error.status_code, error.detail))


PROBLEMS = {HTTPException: _problem}


@asynccontextmanager
async def _running(app: Starlette) -> AsyncIterator[None]:
    games = app.state.site.games

    async def sweep() -> None:
        while True:
            await asyncio.sleep(0.5)
            await asyncio.to_thread(games.retry_saving)
            await asyncio.to_thread(games.close_unused)

    await asyncio.to_thread(remove_abandoned_drafts, pack_folder().glob("*/"))
    sweeping = asyncio.create_task(sweep())
    try:
        yield
    finally:
        sweeping.cancel()
        games.close_all()
        app.state.site.judge.close()
