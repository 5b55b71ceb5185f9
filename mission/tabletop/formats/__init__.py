"""The formats of the tabletop missions' saves, and the upgrade from each to the next."""

from pathlib import Path

from mission.session.upgrades import Formats

FORMATS = Formats(Path(__file__).parent)
