"""The formats of a campaign's record, and the upgrade from each to the next."""

from pathlib import Path

from mission.session.upgrades import Formats, Upgrade

FORMATS = Formats(Path(__file__).parent, [Upgrade()])
