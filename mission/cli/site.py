from pathlib import Path

import click

from cards.progress import watching_progress
from mission.console.output import say

PAGES = ("mission.campaign.web.pages:CampaignPages",)


@click.command("site")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def command(folder: Path) -> None:
    """Build a static site that plays offline, on a tablet with no computer.

    Any file host can serve DIR, under any path. Building needs Node.js and the network. The site holds none of your
    own cards or saves.
    """
    from mission.web.device.building.assembling import build_site

    with watching_progress(lambda doing, share: say(f"{doing}...", err=True)):
        size = build_site(folder, PAGES)
    say(f"Built {folder / 'index.html'}, {size / 1e6:.0f} MB in all. Put the whole folder on a host that has https.")
