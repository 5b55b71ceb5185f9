"""Keeping Ctrl-C away from the moments when it would do harm."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def _handled_by(handler: Any) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # Only that one is ever interrupted.
        yield
        return
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def interrupt_held() -> Iterator[None]:
    """Ctrl-C takes effect only after the block."""
    held: list[int] = []
    with _handled_by(lambda number, _: held.append(number)):
        yield
    if held:
        signal.raise_signal(signal.SIGINT)


@contextmanager
def interrupt_ignored() -> Iterator[None]:
    """Processes started in the block inherit this, so a terminal's Ctrl-C reaches only their parent."""
    with _handled_by(signal.SIG_IGN):
        yield
