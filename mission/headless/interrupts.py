"""Delays or redirects Ctrl-C and SIGTERM, so that a run and its workers stop cleanly."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any


@contextmanager
def _handled_by(number: int, handler: Any) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # Only that one is ever interrupted.
        yield
        return
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)


@contextmanager
def interrupt_held() -> Iterator[None]:
    """Ctrl-C takes effect only after the block."""
    held: list[int] = []
    with _handled_by(signal.SIGINT, lambda number, _: held.append(number)):
        yield
    if held:
        signal.raise_signal(signal.SIGINT)


def exit_on_sigterm() -> AbstractContextManager[None]:
    """In the block, SIGTERM ends the program in good order, so that it stops its workers and frees what they share."""
    return _handled_by(signal.SIGTERM, lambda number, _: sys.exit(128 + number))


@contextmanager
def interrupt_blocked() -> Iterator[None]:
    """Blocks Ctrl-C. Workers started inside the block inherit that, so Ctrl-C reaches only their parent."""
    with interrupt_held():
        if sys.platform == "win32":  # It has no signal masks.
            yield
            return
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # Starting it later would unblock the signal.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
