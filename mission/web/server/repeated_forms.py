"""Makes a form act only once. Each rendered form has a token, and a repeated post gets the first response again."""

import asyncio
import re
import secrets
from collections.abc import Awaitable, Callable
from hashlib import sha256
from weakref import WeakValueDictionary

from jinja2 import Environment
from jinja2.ext import Extension
from starlette.requests import Request
from starlette.responses import Response

TOKEN_FIELD = "form-token"
TOKEN_INPUT = f'<input type="hidden" name="{TOKEN_FIELD}" value="{{{{ form_token() }}}}" autocomplete="off">'
MOST_ANSWERS = 100
POSTING_FORM = re.compile(r"""<form\b(?=[^>]*\bmethod="post")(?:\{%.*?%\}|\{\{.*?\}\}|[^>])*>""")


class FormTokens(Extension):
    """Puts a token in each form that posts, so that no template can forget it."""

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        environment.globals["form_token"] = lambda: secrets.token_hex(8)

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return POSTING_FORM.sub(lambda form: form[0] + TOKEN_INPUT, source)


class Submission:
    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.answer: Response | None = None


class Submissions:
    """Remembers the responses to recent forms. It is used only on the event loop, so it needs no thread lock."""

    def __init__(self) -> None:
        self._known: WeakValueDictionary[object, Submission] = WeakValueDictionary()
        self._recent: list[Submission] = []  # This list keeps recent submissions alive in the weak `_known`.

    async def once(
        self, request: Request, body: bytes, has_token: bool, act: Callable[[], Awaitable[Response]]
    ) -> Response:
        """Without a token, a request is a repeat only while the first still runs. A refused one may be retried."""
        sender = request.client.host if request.client else ""
        key = sender, str(request.url), "mission-script" in request.headers, sha256(body).digest()
        submission = self._known.setdefault(key, Submission())
        async with submission.lock:
            if submission.answer is not None:
                return submission.answer
            response = await act()
            if response.status_code < 400 and not getattr(request.state, "refused", False):
                submission.answer = response
                if has_token:
                    self._recent = [*self._recent[1 - MOST_ANSWERS :], submission]
            return response
