"""The request that a page's handler gets. Handlers are synchronous, and run in threads so that none blocks another."""

import logging
from collections.abc import Callable
from urllib.parse import parse_qsl

from starlette.datastructures import ImmutableMultiDict
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from mission.core.errors import BadInput
from mission.session.lock import InUse
from mission.session.trash import Trashed
from mission.web.game.open_games import NoSuchGame
from mission.web.server.notices import COOKIE, COOKIE_SECONDS, PageMessage
from mission.web.server.repeated_forms import TOKEN_FIELD
from mission.web.server.site import Site

MOST_BODY_BYTES = 64 * 1024
MOST_FIELDS = 1000
FORM_TYPE = "application/x-www-form-urlencoded"
HEADINGS = {404: "Nothing is here", 423: "This game is in use", 500: "Mission has a fault here"}


class PageRequest:
    def __init__(self, http: Request) -> None:
        self.http = http
        self.site: Site = http.app.state.site
        self.path: dict[str, str] = http.path_params
        self.fields: ImmutableMultiDict[str, str] = http.query_params  # For a POST, these are the form's fields.
        self.from_script = "mission-script" in http.headers  # A script wants part of a page, or a bare message.
        self.notice: PageMessage | None = None
        self._took_cookie = False

    @property
    def came_from(self) -> str | None:
        """The address of the page that sent this request, if it is one of this server's."""
        referrer, origin = self.http.headers.get("referer", ""), str(self.http.base_url)
        return "/" + referrer.removeprefix(origin).lstrip("/\\") if referrer.startswith(origin) else None

    def tell(self, text: str, *, refused: bool = False, undo: Trashed | None = None) -> None:
        """Show a message over the page that answers this request, or over the one that it redirects to."""
        self.notice = PageMessage(text, refused, undo)

    def take_notice(self) -> PageMessage | None:
        if self.from_script or COOKIE not in self.http.cookies:
            return self.notice
        self._took_cookie = True
        return self.notice or self.site.notices.get(self.http.cookies[COOKIE])

    def pass_notice_on(self, response: Response) -> Response:
        if self.notice and isinstance(response, RedirectResponse):
            response.set_cookie(COOKIE, self.site.notices.add(self.notice), COOKIE_SECONDS, httponly=True)
        elif self._took_cookie:
            response.delete_cookie(COOKIE)
        return response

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
        html = self.site.render(template, {"here": self.http.url.path, "notice": self.take_notice(), **context})
        return HTMLResponse(html.encode(errors="replace"), status)

    def refuse(self, message: str) -> Response:
        """Sends a refused form back to its page, with the reason and all that was typed."""
        if self.http.method != "POST" or self.from_script or not self.came_from:
            return self.problem(400, message)
        self.keep_typed(message)
        return go_to(self.came_from)

    def keep_typed(self, refusal: str) -> None:
        self.http.state.refused = True
        self.notice = PageMessage(refusal, True, form=self.http.url.path, typed=self.fields.multi_items())

    def problem(self, status: int, message: str) -> Response:
        if self.from_script:
            return PlainTextResponse(message.encode(errors="replace"), status)
        heading = HEADINGS.get(status, "That cannot be done")
        return self.page("problem.html", status, heading=heading, message=message, retry=status == 423)


Handler = Callable[[PageRequest], Response]


def go_to(url: str) -> Response:
    return RedirectResponse(url, 303)


def get(path: str, handler: Handler) -> Route:
    """The handler must change nothing."""

    async def endpoint(http: Request) -> Response:
        return await answer(handler, PageRequest(http))

    return Route(path, endpoint, methods=["GET"])


def post(path: str, handler: Handler, most_bytes: int = MOST_BODY_BYTES, *, once: bool = True) -> Route:
    """A form that is sent twice acts once. If the handler raises BadInput, the form is shown again with the error."""

    async def endpoint(http: Request) -> Response:
        request = PageRequest(http)
        body, fields = await _read_form(http, most_bytes)
        request.fields = ImmutableMultiDict([field for field in fields if field[0] != TOKEN_FIELD])
        if not once:
            return await answer(handler, request)
        return await request.site.submissions.once(
            http, body, TOKEN_FIELD in dict(fields), lambda: answer(handler, request)
        )

    return Route(path, endpoint, methods=["POST"])


async def answer(handler: Handler, request: PageRequest) -> Response:
    return await request.site.run(request.http, lambda: request.pass_notice_on(_handle(handler, request)))


def _handle(handler: Handler, request: PageRequest) -> Response:
    try:
        return handler(request)
    except HTTPException as error:
        return request.problem(error.status_code, error.detail)
    except NoSuchGame as error:
        return request.problem(404, str(error))
    except InUse as error:
        return request.problem(423, str(error))
    except BadInput as error:
        return request.refuse(str(error))
    except Exception as error:  # A bug in one module's page must not end the game.
        logging.getLogger(__name__).exception("A fault at %s", request.http.url.path)
        return request.problem(500, f"{type(error).__name__}: {error}. Play goes on from the last whole move.")


async def _read_form(http: Request, most_bytes: int) -> tuple[bytes, list[tuple[str, str]]]:
    if http.headers.get("content-type", FORM_TYPE).partition(";")[0].strip().lower() != FORM_TYPE:
        raise HTTPException(415, f"A request's body must be a form ({FORM_TYPE}).")
    body = b""
    try:
        async for chunk in http.stream():
            body += chunk
            if len(body) > most_bytes:
                raise HTTPException(413, f"A request's body may have at most {most_bytes // 1024} KiB.")
        fields = parse_qsl(body.decode(), keep_blank_values=True, errors="strict", max_num_fields=MOST_FIELDS)
    except (ValueError, ClientDisconnect):
        raise HTTPException(400, f"A form must be whole, in UTF-8, with at most {MOST_FIELDS} fields.") from None
    return body, fields
