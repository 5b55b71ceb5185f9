"""Opens the server's socket and runs the app on it."""

import contextlib
import errno
import os
import signal
import socket
import sys

import uvicorn
from starlette.applications import Starlette

from mission.core.errors import BadInput
from mission.web.game.open_games import OpenGames

ADDRESS = "127.0.0.1"


def listen(port: int, address: str = ADDRESS) -> socket.socket:
    """Opens the socket. A browser may connect at once, and is answered when the server runs."""
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(
                f"Port {port} is in use, perhaps by another 'mission serve'. Stop that, or give another with --port."
            ) from None
        raise BadInput(f"Port {port} cannot be opened: {os.strerror(error.errno or 0)}.") from None
    # Connections inherit this option. Without it, a response's body is sent 40 ms after its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def make_server(app: Starlette) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,  # It would show the key.
        ws="none",
        loop="asyncio:SelectorEventLoop",  # Windows' default loop stops listening after one failed accept.
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    server = uvicorn.Server(config)
    app.state.site.is_stopping = lambda: server.should_exit
    return server


def run(app: Starlette, listener: socket.socket) -> list[str]:
    """Serves until Ctrl-C or SIGTERM. Returns a sentence for each game that could not be saved."""
    # A move's thread releases the GIL at each read and write, and must get it back quickly from a busy forecast.
    sys.setswitchinterval(0.001)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    games: OpenGames = app.state.site.games
    with contextlib.suppress(KeyboardInterrupt):
        make_server(app).run([listener])
    games.close_all()  # A second Ctrl-C skips the app's own shutdown.
    return games.lost
