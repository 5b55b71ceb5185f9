"""Judges scenarios in a separate process, which can be killed. In a thread, a slow regex would block the server."""

import signal
from collections.abc import Callable, Sequence
from threading import Lock
from typing import TYPE_CHECKING, TypeVar

from cards.progress import Stopped, report_progress
from mission.core.errors import BadInput

if TYPE_CHECKING:
    from multiprocessing.pool import Pool

    from mission.rulebook.checking.walkthrough import StepPosition, Walkthrough

MOST_SECONDS = 20
MOST_WAIT = 5
LOOKS_A_SECOND = 5

T = TypeVar("T")


class Judge:
    def __init__(self, packs: Sequence[str]) -> None:
        self._packs = tuple(packs)
        self._pool: Pool | None = None
        self._busy = Lock()

    def walk_through(self, text: str, place: "StepPosition | None") -> "Walkthrough":
        from mission.rulebook.checking.walkthrough import walk_through

        return self.call(walk_through, text, self._packs, place)

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """Runs the function in the other process. On a device, the handler is run again once the result is known."""
        from multiprocessing import get_context

        if not self._busy.acquire(timeout=MOST_WAIT):
            raise BadInput("Another scenario is being judged. Try again in a moment.")
        try:
            # The worker ignores Ctrl-C, because the server handles it.
            self._pool = self._pool or get_context("spawn").Pool(1, signal.signal, (signal.SIGINT, signal.SIG_IGN))
            answer = self._pool.apply_async(function, arguments)
            try:
                for _ in range(round(MOST_SECONDS * LOOKS_A_SECOND)):
                    answer.wait(1 / LOOKS_A_SECOND)
                    if answer.ready():
                        return answer.get()
                    report_progress("Judging")
            except Stopped:
                self.close()
                raise
            self.close()
            raise BadInput(f"That was stopped at the limit of {MOST_SECONDS} seconds. 'mission check' has none.")
        finally:
            self._busy.release()

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.terminate()
