"""Checks each request's host, origin and key, and adds security headers to each response."""

import re
from collections.abc import Collection
from hashlib import sha256
from secrets import compare_digest
from urllib.parse import quote, urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mission.core.home import home

LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.
PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self' data:; "
    "form-action 'self'; base-uri 'none'"
)
POLICY = f"{PAGE_POLICY}; connect-src 'self'; frame-ancestors 'none'"
HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


class Guard:
    """This middleware checks every request, including those for static files."""

    def __init__(self, app: ASGIApp, key: str, hosts: Collection[str], locked_page: str) -> None:
        self.app, self.key, self.hosts, self.locked_page = app, key, hosts, locked_page
        # Browsers share cookies between ports, so each home folder's server needs its own cookie name.
        self.cookie = f"mission-{sha256(bytes(home().absolute())).hexdigest()[:8]}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                headers["cache-control"] = "no-cache" if "etag" in headers else "no-store"
            await send(message)

        app = self._turn_away(Request(scope)) or self.app
        await app(scope, receive, send_with_headers)

    def _turn_away(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        if re.sub(r":\d{1,5}$", "", host) not in self.hosts:
            return PlainTextResponse("Mission is not served under that name. Open the address that it printed.", 403)
        if _is_foreign(request, host):
            return PlainTextResponse("Mission takes no request from another site.", 403)
        if request.method == "GET" and self._is_key(request.query_params.get("key", "")):
            return self._let_in(request)
        if self._is_key(request.cookies.get(self.cookie, "")):
            return None
        return HTMLResponse(self.locked_page, 403)

    def _is_key(self, text: str) -> bool:
        return compare_digest(text.encode(errors="replace"), self.key.encode())

    def _let_in(self, request: Request) -> Response:
        """Moves the key into a cookie, and redirects so that it leaves the address bar and the history."""
        query = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "key"])
        path = "/" + quote(request.scope["path"].lstrip("/"))
        response = RedirectResponse(f"{path}?{query}" if query else path, 303)
        response.set_cookie(self.cookie, self.key, max_age=COOKIE_SECONDS, httponly=True, samesite="lax")
        return response


def _is_foreign(request: Request, host: str) -> bool:
    """True if another site, or another port of this machine, sent the request, unless it only followed a link."""
    own = f"http://{host}"
    if request.headers.get("origin", own).lower() != own:
        return True
    follows_link = request.method == "GET" and request.headers.get("sec-fetch-dest") == "document"
    return request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and not follows_link
