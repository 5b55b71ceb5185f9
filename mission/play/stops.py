"""The player's settings for when the game stops to offer a reaction. They never change the legal moves."""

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
    chosen: dict[str, Stop] = {}  # The keys are those of `View.windows`.
    otherwise: Stop = "default"
    format: Literal[1] = 1

    def at(self, window: str) -> Stop:
        return self.chosen.get(window, self.otherwise)

    def changed(self, view: View[Any], window: str, stop: str) -> "Stops":
        """Returns a copy with a new setting for one kind of window, or for "all"."""
        if window != "all" and window not in view.windows:
            raise unknown("kind of stop", window, [*view.windows, "all"])
        for known in get_args(Stop):
            if stop == known:
                windows = view.windows if window == "all" else [window]
                return Stops(self.chosen | dict.fromkeys(windows, known), self.otherwise)
        raise unknown("choice", stop, STOPS)

    def passes(self, view: View[Any], game: AnyGame) -> bool:
        """Says whether the present choice should be passed without asking the player."""
        window = view.window(game)
        if not window or self.at(window) == "always":
            return False
        return self.at(window) == "never" or not view.matters(game)


ALWAYS = Stops(otherwise="always")  # Piped input uses this, since a script answers every reaction.


def _path() -> Path:
    return home() / "stops.json"


def own_stops() -> Stops:
    """Returns the settings that the player last chose on any screen, or the defaults if they cannot be read."""
    try:
        return msgspec.json.decode(read_bytes(_path()), type=Stops)
    except (BadInput, ValueError, RecursionError):
        return Stops()


def keep_stops(stops: Stops) -> None:
    write_atomically(_path(), msgspec.json.encode(stops) + b"\n")
