"""Lets slow work report its progress, and lets whoever watches it stop it."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Watcher = Callable[[str, float | None], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Stopped(BaseException):
    """Nobody waits for the work any longer. Like KeyboardInterrupt, it passes every `except Exception`."""


def report_progress(doing: str, share: float | None = None) -> None:
    """`share` runs from 0 to 1. This may raise Stopped, so call it only where nothing is half written."""
    if watcher := _watcher.get():
        watcher(doing, share)


def allow_stop() -> None:
    """Raises Stopped if the work was cancelled. Use it in inner steps that report no progress of their own."""
    report_progress("")


def with_progress(doing: str, items: Sequence[T]) -> Iterator[T]:
    for done, item in enumerate(items):
        report_progress(doing, done / len(items))
        yield item


@contextlib.contextmanager
def watching_progress(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
