"""mission serve"""

import contextlib
from collections.abc import Sequence

import click

from mission.cli.flags import pack_flag
from mission.cli.output import say

PORT = 8347  # Always the same, so that a page which was left open finds the server again.


@click.command("serve")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=PORT, metavar="N", help=f"Default {PORT}; 0 is any free."
)
@click.option("--no-open", is_flag=True, help="Only print the address; open no browser.")
@click.option("--new-key", is_flag=True, help="Make a new key, which shuts out every browser that has the old one.")
@pack_flag
def command(port: int, no_open: bool, new_key: bool, packs: Sequence[str]) -> None:
    """Play in the browser.

    The first line of output is the address to open, with its key. Saves, packs and history are the prompt's own.
    """
    import threading
    import webbrowser

    from cards.loading.locate import find_pack
    from mission.core.home import pack_folder
    from mission.web.app import make_app
    from mission.web.key import load_key
    from mission.web.server import ADDRESS, listen, run

    for pack in packs:
        find_pack(pack, pack_folder())
    with listen(port) as listener:
        key = load_key(new_key)
        app = make_app(key, packs)
        address = f"http://{ADDRESS}:{listener.getsockname()[1]}/?key={key}"
        say(address)
        say("Mission is at that address. Every move is saved; Ctrl-C stops the server.")
        if not no_open:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            run(app, listener)
