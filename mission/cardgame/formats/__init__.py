"""The formats of the card game's saves, and the upgrade from each to the next."""

from pathlib import Path

from mission.session.upgrades import Data, Formats, Upgrade


def _state_to_2(state: Data, setup: Data) -> None:
    for number, hostile in enumerate(state["hostiles"], 1):
        hostile["id"] = number
    state["hostiles_seen"] = len(state["hostiles"])


GUESSED_IN_2 = ("id", "hostiles_seen", "lasting", "chained", "entries", "subject")
GUESSED_IN_3 = ("chained",)
UPGRADES = [Upgrade(state=_state_to_2, guessed=GUESSED_IN_2), Upgrade(guessed=GUESSED_IN_3)]
FORMATS = Formats(Path(__file__).parent, UPGRADES)
