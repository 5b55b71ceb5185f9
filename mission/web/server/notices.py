"""Messages that float over the page and do not scroll with it. A cookie carries one across a redirect."""

import secrets
from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from mission.session.trash import Trashed

COOKIE = "mission-notice"
COOKIE_SECONDS = 30
MOST_NOTICES = 50


class PageMessage(NamedTuple):
    text: str
    refused: bool = False
    undo: Trashed | None = None  # What its Undo button restores.
    form: str = ""  # The address of a form that was refused, which the page fills in again with `typed`.
    typed: Sequence[tuple[str, str]] = ()


class PageMessages:
    def __init__(self) -> None:
        self._waiting: dict[str, PageMessage] = {}
        self._lock = Lock()

    def add(self, notice: PageMessage) -> str:
        """Stores the message, and returns the key to put in the cookie."""
        key = secrets.token_hex(8)
        with self._lock:
            self._waiting = dict([*self._waiting.items(), (key, notice)][-MOST_NOTICES:])
        return key

    def get(self, key: str) -> PageMessage | None:
        return self._waiting.get(key)
