"""Answers the shell's requests with the server's own routes. It follows redirects and keeps cookies."""

import json
import re
import time
from collections.abc import Callable, Coroutine, Sequence
from http.cookies import SimpleCookie
from typing import Any, NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

from starlette.applications import Starlette
from starlette.types import Message

from cards.progress import Stopped, watching_progress
from mission.web.device.judging import DeviceJudge, NotJudged
from mission.web.device.pages import site_pages
from mission.web.device.site import DeviceSite
from mission.web.server.app import PROBLEMS, page_routes

ORIGIN = "https://mission.invalid"  # The app's own addresses have this origin. It is never contacted.
REPORT_SECONDS = 0.1
REDIRECTS = range(301, 309)
STOPPED, NOT_JUDGED = 0, 1  # The shell reads these two statuses. No page ever sees them.
# A user's text cannot match these, because templates escape its quotes.
STATIC_FILE = re.compile(rb'(<(?:link|script|img)\b[^>]*\b(?:href|src)=")/static/')
LINK = re.compile(rb'(<a\b[^>]*\bhref=")/')

Report = Callable[[str, float], bool]  # It is told the progress, and returns False if the work should stop.


class BridgeReply(NamedTuple):
    status: int
    address: str = ""  # Where the reply came from, after any redirects.
    headers: Sequence[tuple[str, str]] = ()
    body: bytes = b""


class Bridge:
    def __init__(self, extra: Sequence[str], report: Report) -> None:
        """`extra` names the classes of the pages that belong to no module."""
        self.site = DeviceSite((), site_pages(extra))
        self.site.judge = self.judge = DeviceJudge(())
        self.app = Starlette(routes=page_routes(self.site), exception_handlers=PROBLEMS)
        self.app.state.site = self.site
        self._cookies = SimpleCookie()
        self._report = report
        self._doing, self._share, self._reported = "", -1.0, 0.0

    def fetch(
        self, method: str, address: str, headers: str, body: bytes, verdicts: Sequence[bytes] = ()
    ) -> BridgeReply:
        """`headers` is a JSON object. `verdicts` are the judge's results so far, if this request has needed any."""
        sent: dict[str, str] = json.loads(headers)
        self._doing, self._share, self._reported = "", -1.0, time.monotonic()
        self.judge.verdicts = [bytes(each) for each in verdicts]
        try:
            with watching_progress(self._note_progress):
                reply = self._exchange(method, address, sent, bytes(body))
                while reply.status in REDIRECTS:
                    reply = self._exchange("GET", urljoin(reply.address, dict(reply.headers)["location"]), sent, b"")
        except Stopped:
            return BridgeReply(STOPPED)
        except NotJudged as wanted:
            return BridgeReply(NOT_JUDGED, body=wanted.call)
        if "mission-script" not in sent:
            self.site.games.close_unused()
        is_html = dict(reply.headers).get("content-type", "").startswith("text/html")
        return reply._replace(body=with_site_addresses(reply.body)) if is_html else reply

    def _note_progress(self, doing: str, share: float | None) -> None:
        if doing:
            self._doing, self._share = doing, -1.0 if share is None else share
        if time.monotonic() - self._reported >= REPORT_SECONDS:
            self._reported = time.monotonic()
            if not self._report(self._doing, self._share):
                raise Stopped

    def _exchange(self, method: str, address: str, headers: dict[str, str], body: bytes) -> BridgeReply:
        url = urlsplit(address)
        cookies = "; ".join(f"{name}={each.coded_value}" for name, each in self._cookies.items() if each.value)
        headers = {**headers, "host": urlsplit(ORIGIN).netloc, "cookie": cookies, "content-length": str(len(body))}
        scope = {
            "type": "http",
            "scheme": "https",
            "method": method,
            "path": unquote(url.path),
            "query_string": url.query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
        }
        messages: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        async def send(message: Message) -> None:
            messages.append(message)

        _run_at_once(self.app(scope, receive, send))
        start, *parts = messages
        answered = [(name.decode(), value.decode("latin-1")) for name, value in start["headers"]]
        for name, value in answered:
            if name == "set-cookie":
                self._cookies.load(value)
        return BridgeReply(start["status"], address, answered, b"".join(part["body"] for part in parts))


def with_site_addresses(html: bytes) -> bytes:
    """Points files at the frame's own folder, and links at the shell, so that a link opens in a new tab too."""
    return LINK.sub(rb"\1../index.html#/", STATIC_FILE.sub(rb"\1static/", html))


def _run_at_once(coroutine: Coroutine[Any, Any, None]) -> None:
    """No request waits for anything on a device, so none needs the event loop and its delays."""
    try:
        coroutine.send(None)
    except StopIteration:
        return
    coroutine.close()
    raise RuntimeError("A handler that waits cannot run on a device.")
