"""Where the game stops for the player to react. It is the controller's policy; the legal moves do not change."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct

from cards.errors import BadInput, unknown
from cards.files import read_bytes, write_atomically
from mission.core.faces import View
from mission.core.game import AnyGame
from mission.core.home import home

Stop = Literal["always", "never", "default"]
STOPS: Mapping[Stop, str] = {
    "always": "whenever there is an option",
    "never": "it is passed for you",
    "default": "only when some option would change the odds or the result",
}


class Stops(Struct, frozen=True):
    chosen: dict[str, Stop] = {}  # By kind of window.
    otherwise: Stop = "default"
    format: Literal[1] = 1

    def at(self, window: str) -> Stop:
        return self.chosen.get(window, self.otherwise)

    def changed(self, view: View[Any], window: str, stop: str) -> "Stops":
        """With that choice for a kind of window, or for "all"."""
        if window != "all" and window not in view.windows:
            raise unknown("kind of stop", window, [*view.windows, "all"])
        for known in get_args(Stop):
            if stop == known:
                windows = view.windows if window == "all" else [window]
                return Stops(self.chosen | dict.fromkeys(windows, known), self.otherwise)
        raise unknown("choice", stop, STOPS)

    def passes(self, view: View[Any], game: AnyGame) -> bool:
        """Whether the choice at hand is passed without asking."""
        window = view.window(game)
        if not window or self.at(window) == "always":
            return False
        return self.at(window) == "never" or not view.matters(game)


ALWAYS = Stops(otherwise="always")  # For a pipe, whose lines were written for every window.


def _path() -> Path:
    return home() / "stops.json"


def own_stops() -> Stops:
    """As the player last set them, on any screen. Without a readable file, the defaults."""
    try:
        return msgspec.json.decode(read_bytes(_path()), type=Stops)
    except (BadInput, ValueError, RecursionError):
        return Stops()


def keep_stops(stops: Stops) -> None:
    write_atomically(_path(), msgspec.json.encode(stops) + b"\n")
