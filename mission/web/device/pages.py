"""The site's own templates and scripts, and the other pages that belong to no module."""

from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name

from mission.web.pages import Pages


class DevicePages(Pages):
    name = "device"
    folder = Path(__file__).parent


def site_pages(extra: Sequence[str]) -> list[Pages]:
    """Returns the pages that belong to no module. `extra` names their classes, which this package may not import."""
    return [*(resolve_name(name)() for name in extra), DevicePages()]
