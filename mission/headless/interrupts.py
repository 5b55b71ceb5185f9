"""Keeping Ctrl-C away from the moments when it would do harm."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker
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
def interrupt_blocked() -> Iterator[None]:
    """Processes that any thread starts in the block inherit this, so a terminal's Ctrl-C reaches only their parent."""
    with interrupt_held():
        if sys.platform == "win32":  # It has no signal masks.
            yield
            return
        resource_tracker.ensure_running()  # Its start would lift the mask.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
