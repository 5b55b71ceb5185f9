"""Shares out the work of suggesting, so that a file full of refused steps is still checked quickly."""

from math import inf
from time import monotonic

# These count a file's refused steps. A thorough search takes about 0.4 seconds for each, and a brief one 0.006.
MOST_THOROUGH, FEW_THOROUGH, MOST_ADVISED = 500, 10, 600
THOROUGH_SHARE = 0.6  # Of the time allowed.


class Effort:
    def __init__(self, seconds: float = inf) -> None:
        self._began, self._seconds = monotonic(), seconds
        self._done, self._most_thorough = 0, MOST_THOROUGH

    def expect(self, steps: int) -> None:
        """A file with more to mend than anyone would mend in one sitting is searched thoroughly only at its start."""
        if steps > MOST_THOROUGH:
            self._most_thorough = FEW_THOROUGH

    def count_step(self) -> None:
        self._done += 1

    @property
    def is_thorough(self) -> bool:
        return self._done <= self._most_thorough and monotonic() - self._began < THOROUGH_SHARE * self._seconds

    @property
    def is_spent(self) -> bool:
        return self._done >= MOST_ADVISED or monotonic() - self._began >= self._seconds
