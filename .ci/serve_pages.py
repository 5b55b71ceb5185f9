"""Starts the installed server, plays a move, and fetches its pages with every file that they name."""

import re
import subprocess
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

with subprocess.Popen(["mission", "serve", "--port", "0", "--no-open"], stdout=subprocess.PIPE, text=True) as server:
    try:
        address = server.stdout.readline().strip()
        browser = build_opener(HTTPCookieProcessor, ProxyHandler({}))
        pages = [browser.open(urljoin(address, path)).read() for path in ("", "/cardgame/team", "/rules")]
        game = browser.open(urljoin(address, "/games"), b"scenario=first-contact&seed=1").url
        pages.append(browser.open(game, b"revision=1&move=end").read())
        assert b"First Contact" in pages[0] and b'data-revision="2"' in pages[-1]
        for path in set(re.findall(r'"(/static/[^"]+)"', b"".join(pages).decode())):
            assert browser.open(urljoin(address, path)).read(), path
        assert browser.open(f"{game}/events").readline().startswith(b"data: 2 ")
    finally:
        server.terminate()
