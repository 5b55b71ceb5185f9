"""Tracks a slow handler, so that its page can ask for progress and it stops when the browser disconnects."""

import asyncio
from collections.abc import Callable

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from cards.progress import Stopped, watching_progress

HEADER = "mission-work"  # The name under which the page's script will ask for progress.


class Work:
    def __init__(self, is_server_stopping: Callable[[], bool]) -> None:
        self.doing = ""
        self.share: float | None = None
        self.abandoned = False
        self._is_server_stopping = is_server_stopping

    def note(self, doing: str, share: float | None) -> None:
        if self.abandoned or self._is_server_stopping():
            raise Stopped
        if doing:
            self.doing, self.share = doing, share

    async def run(self, request: Request, handle: Callable[[], Response]) -> Response:
        """Runs the handler in a thread. Read the request's body first, because `_watch` discards what is left."""
        under_way, name = request.app.state.site.work, request.headers.get(HEADER, "")
        under_way[name] = self
        watching = asyncio.create_task(self._watch(request))
        try:
            return await run_in_threadpool(self._watched, handle)
        finally:
            watching.cancel()
            under_way.pop(name, None)

    def _watched(self, handle: Callable[[], Response]) -> Response:
        try:
            with watching_progress(self.note):
                return handle()
        except Stopped:
            return PlainTextResponse("The server was stopped before it had finished that.", 503)

    async def _watch(self, request: Request) -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        self.abandoned = True


async def _progress(request: Request) -> Response:
    work = request.app.state.site.work.get(request.path_params["name"])
    return JSONResponse({"doing": work.doing, "share": work.share} if work else {"doing": "", "share": None})


ROUTES = (Route("/progress/{name}", _progress),)
