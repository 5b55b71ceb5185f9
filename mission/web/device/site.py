"""What every request shares on a device."""

import json
from collections.abc import Callable, Mapping, Sequence

from markupsafe import Markup
from platformdirs import user_cache_path
from starlette.requests import Request
from starlette.responses import Response

from cards.files import replace_file
from mission.core import registry
from mission.core.scenarios import Listing
from mission.web.pages import Cover, Pages
from mission.web.server.site import Site


class DeviceSite(Site):
    on_device = True

    async def run(self, http: Request, handle: Callable[[], Response]) -> Response:
        return handle()  # There are no threads.

    def covers(self, pages: Pages, listings: Sequence[Listing]) -> Mapping[str, Cover]:
        """Drawing the shipped scenarios' covers would slow every start, so they are drawn as the site is built."""
        fixed = {each.id: self._built_cover(pages, each) for each in listings if _is_shipped(each)}
        rest = [each for each in listings if each.id not in fixed]
        return {**(pages.covers(self, rest) if rest else {}), **fixed}

    def _built_cover(self, pages: Pages, listing: Listing) -> Cover:
        path = user_cache_path("mission", appauthor=False) / "covers" / listing.id
        if not path.exists():
            replace_file(path, json.dumps(pages.covers(self, [listing])[listing.id]).encode())
        picture, summary = json.loads(path.read_bytes())
        return Cover(Markup(picture), summary)


def _is_shipped(listing: Listing) -> bool:
    return listing.path.parent == registry.module(listing.module).scenarios
