"""A request as a page's code sees it. That code is plain, and runs in a thread so that it holds up no other."""

import logging
from collections.abc import Callable
from urllib.parse import parse_qsl

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import ImmutableMultiDict
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from mission.core.errors import BadInput
from mission.session.lock import InUse
from mission.web.open_games import NoSuchGame
from mission.web.site import Site

MOST_BODY_BYTES = 64 * 1024
MOST_FIELDS = 1000
FORM_TYPE = "application/x-www-form-urlencoded"
HEADINGS = {404: "Nothing is here", 423: "This game is in use", 500: "Mission has a fault here"}


class Visit:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.site: Site = request.app.state.site
        self.path: dict[str, str] = request.path_params
        self.fields: ImmutableMultiDict[str, str] = request.query_params  # Of a POST, its form.
        self.from_script = "mission-script" in request.headers  # It wants part of a page, or a bare message.

    def text(self, name: str) -> str:
        return self.fields.get(name, "").strip()

    def number(self, name: str, default: int | None = None) -> int:
        """A whole number, which must be given unless there is a default."""
        text = self.text(name)
        if not text and default is not None:
            return default
        if not (text.removeprefix("-").isdecimal() and len(text) <= 18):
            raise BadInput(f"The {name} must be a whole number of at most 18 digits, not '{text[:40]}'.")
        return int(text)

    def page(self, template: str, status: int = 200, /, **context: object) -> Response:
        html = self.site.render(template, {"here": self.request.url.path, **context})
        return HTMLResponse(html.encode(errors="replace"), status)

    def problem(self, status: int, message: str) -> Response:
        if self.from_script:
            return PlainTextResponse(message.encode(errors="replace"), status)
        heading = HEADINGS.get(status, "That cannot be done")
        return self.page("problem.html", status, heading=heading, message=message, retry=status == 423)


Handler = Callable[[Visit], Response]


def go_to(url: str) -> Response:
    return RedirectResponse(url, 303)


def get(path: str, handler: Handler) -> Route:
    """The handler must change nothing."""

    async def endpoint(request: Request) -> Response:
        return await run_in_threadpool(answer, handler, Visit(request))

    return Route(path, endpoint, methods=["GET"])


def post(path: str, handler: Handler, most_bytes: int = MOST_BODY_BYTES) -> Route:
    async def endpoint(request: Request) -> Response:
        visit = Visit(request)
        visit.fields = await _read_form(request, most_bytes)
        return await run_in_threadpool(answer, handler, visit)

    return Route(path, endpoint, methods=["POST"])


def answer(handler: Handler, visit: Visit) -> Response:
    try:
        return handler(visit)
    except HTTPException as error:
        return visit.problem(error.status_code, error.detail)
    except NoSuchGame as error:
        return visit.problem(404, str(error))
    except InUse as error:
        return visit.problem(423, str(error))
    except BadInput as error:
        return visit.problem(400, str(error))
    except Exception as error:  # A fault in one module's page must not end an evening's game.
        logging.getLogger(__name__).exception("A fault at %s", visit.request.url.path)
        return visit.problem(500, f"{type(error).__name__}: {error}. Play goes on from the last whole move.")


async def _read_form(request: Request, most_bytes: int) -> ImmutableMultiDict[str, str]:
    if request.headers.get("content-type", FORM_TYPE).partition(";")[0].strip().lower() != FORM_TYPE:
        raise HTTPException(415, f"A request's body must be a form ({FORM_TYPE}).")
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most_bytes:
                raise HTTPException(413, f"A request's body may have at most {most_bytes // 1024} KiB.")
        fields = parse_qsl(body.decode(), keep_blank_values=True, errors="strict", max_num_fields=MOST_FIELDS)
    except (ValueError, ClientDisconnect):
        raise HTTPException(400, f"A form must be whole, in UTF-8, with at most {MOST_FIELDS} fields.") from None
    return ImmutableMultiDict(fields)
