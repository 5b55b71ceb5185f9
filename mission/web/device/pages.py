"""What Home says on a device: whether Mission works offline, and how to keep the games safe."""

from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name

from markupsafe import Markup

from mission.web.pages import Pages
from mission.web.server.requests import PageRequest


class DevicePages(Pages):
    name = "device"
    folder = Path(__file__).parent

    def home_section(self, request: PageRequest) -> Markup:
        return request.site.render("device/home.html", {})


def site_pages(extra: Sequence[str]) -> list[Pages]:
    """Returns the pages that belong to no module. `extra` names their classes, which this package may not import."""
    return [*(resolve_name(name)() for name in extra), DevicePages()]
