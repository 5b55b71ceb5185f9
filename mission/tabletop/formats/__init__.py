"""The formats of the tabletop missions' saves, and the upgrade from each to the next."""

from pathlib import Path

from mission.session.upgrades import Data, Formats, Upgrade


def _setup_to_2(setup: Data) -> None:
    """A battle goes on under the rule that it began with."""
    if setup["module"] in ("assault", "slayer"):
        setup["options"]["limit_checked"] = "phase"


FORMATS = Formats(Path(__file__).parent, [Upgrade(setup=_setup_to_2)])
