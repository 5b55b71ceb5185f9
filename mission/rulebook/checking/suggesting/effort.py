"""Shares out the work of suggesting, so that a file full of refused steps is still checked quickly."""

from math import inf
from time import monotonic

# A thorough search takes about a second for each scenario, and a brief one a hundredth of that.
MOST_THOROUGH, FEW_THOROUGH = 200, 5
THOROUGH_SHARE = 0.6  # Of the time allowed.


class Effort:
    def __init__(self, seconds: float = inf) -> None:
        self._began, self._seconds = monotonic(), seconds
        self._spare = MOST_THOROUGH

    def expect(self, scenarios: int) -> None:
        """A file with more to mend than anyone would mend in one sitting is searched thoroughly only at its start."""
        self._spare = min(self._spare, FEW_THOROUGH) if scenarios > MOST_THOROUGH else self._spare

    def begin_scenario(self) -> None:
        self._spare -= 1

    @property
    def is_thorough(self) -> bool:
        return self._spare >= 0 and monotonic() - self._began < THOROUGH_SHARE * self._seconds

    @property
    def is_spent(self) -> bool:
        return monotonic() - self._began >= self._seconds
