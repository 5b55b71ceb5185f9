from collections.abc import Sequence
from pathlib import Path

import click

from cards.errors import BadInput
from mission.cli.flags import pack_flag
from mission.console.output import say, wrapped

PORT = 8347  # Always the same, so that a page which was left open finds the server again.


@click.command("serve")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=PORT, metavar="N", help=f"Default {PORT}; 0 is any free."
)
@click.option("--lan", is_flag=True, help="Let the other devices on your network in too, such as a tablet.")
@click.option("--no-open", is_flag=True, help="Only print the address; open no browser.")
@click.option("--new-key", is_flag=True, help="Make a new key, which shuts out every browser that has the old one.")
@pack_flag
def command(port: int, lan: bool, no_open: bool, new_key: bool, packs: Sequence[str]) -> None:
    """Play in the browser.

    The first line of output is the address to open, with its key. Saves, packs and history are the prompt's own.
    """
    import threading
    import webbrowser

    from cards.loading.locate import find_pack
    from mission.campaign.web.pages import CampaignPages
    from mission.core.home import pack_folder
    from mission.web.server.app import make_app
    from mission.web.server.guard import LOOPBACK
    from mission.web.server.key import load_key
    from mission.web.server.lan import EVERY_ADDRESS, own_addresses, qr_code, who_can_reach
    from mission.web.server.listening import ADDRESS, listen, run

    for pack in packs:
        find_pack(Path(pack), pack_folder())
    addresses = own_addresses() if lan else []
    with listen(port, EVERY_ADDRESS if lan else ADDRESS) as listener:
        key = load_key(new_key)
        app = make_app(key, packs, [CampaignPages()], hosts=(*LOOPBACK, *addresses))
        urls = [f"http://{address}:{listener.getsockname()[1]}/?key={key}" for address in (*addresses, ADDRESS)]
        say(urls[0])
        if lan:
            for url in urls[:-1]:
                if url != urls[0]:
                    say(f"On another of this machine's networks: {url}")
                for line in qr_code(url).splitlines():
                    click.secho(line, fg="bright_white", bg="black")
            say(wrapped(who_can_reach(addresses), 0))
        say("Mission is at that address. Every move is saved; Ctrl-C stops the server.")
        if not no_open:
            threading.Thread(target=webbrowser.open, args=[urls[-1]], daemon=True).start()
        if unsaved := run(app, listener):
            raise BadInput("\n".join(unsaved))
