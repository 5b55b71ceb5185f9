"""WebKitGTK, the engine of Safari, driven through WebDriver under a virtual display."""

import math
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx

PROGRAMS = ("WebKitWebDriver", "xvfb-run")
PATIENCE_SECONDS = 60


def until(look):
    """Gives what it saw. A page that is being left or loaded may refuse a look."""
    limit, refusal = time.monotonic() + PATIENCE_SECONDS, None
    while time.monotonic() < limit:
        try:
            if seen := look():
                return seen
        except (DriverError, httpx.ConnectError) as error:
            refusal = error
        time.sleep(0.05)
    raise AssertionError(f"It never came. {refusal or ''}")


class DriverError(Exception):
    pass


class WebKit:
    def __init__(self, client):
        self.client, self.session, self.last_click = client, "/session", (0, 0)
        self.session += "/" + self.call("", capabilities={})["sessionId"]

    def call(self, path, **body):
        answer = self.client.post(self.session + path, json=body)
        if answer.is_error:
            raise DriverError(answer.text)
        return answer.json()["value"]

    def evaluate(self, function, *args):
        return self.call("/execute/sync", script=f"return ({function})(...arguments)", args=args)

    def wait_for(self, selector):
        until(lambda: self.evaluate("(selector) => document.querySelector(selector) !== null", selector))

    def click_at(self, x, y):
        if math.dist((x, y), self.last_click) < 30:
            time.sleep(0.6)  # Or it would be the second half of a double click.
        self.last_click = x, y
        move = {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}
        steps = [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.call("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def click(self, words):
        """The link or button that shows them."""
        path = f"//*[self::a or self::button][normalize-space()='{words}']"
        (element,) = until(lambda: self.call("/element", using="xpath", value=path)).values()
        self.call(f"/element/{element}/click")


@contextmanager
def webkit(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    words = [
        "xvfb-run",
        "--auto-servernum",
        "--server-args=-screen 0 1400x1000x24",
        "WebKitWebDriver",
        f"--port={port}",
    ]
    environment = os.environ | {"HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with (
        subprocess.Popen(words, env=environment, start_new_session=True, stderr=subprocess.DEVNULL) as driver,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120) as client,
    ):
        try:
            until(lambda: client.get("/status"))
            browser = WebKit(client)
            browser.call("/window/rect", width=1300, height=950)
            yield browser
        finally:
            with suppress(ProcessLookupError):
                os.killpg(driver.pid, signal.SIGTERM)
