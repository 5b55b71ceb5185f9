"""What Home says on a device: whether Mission works offline, and how to keep the games safe."""

from pathlib import Path

from markupsafe import Markup

from mission.web.pages import Pages
from mission.web.server.requests import PageRequest


class DevicePages(Pages):
    name = "device"
    folder = Path(__file__).parent

    def home_section(self, request: PageRequest) -> Markup:
        return request.site.render("device/home.html", {})
