import os
import shutil
from contextlib import contextmanager

import pytest

from tests.web.browsing import ServerThread
from tests.web.clicking import Table

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
LIGHT_CHROMIUM = "chromium-headless-shell"  # It has the same engine, and opens a page in a fraction of the time.
NO_CHROMIUM = "The browser tests need Chromium on PATH."


def find_chromium():
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@pytest.fixture
def client(server):
    """It has been let in to a server that runs in this process."""
    return server.client


@pytest.fixture
def server():
    server = ServerThread()
    yield server
    server.stop()


@pytest.fixture(scope="package")
def browser():
    """Playwright keeps an event loop running, so it is closed before the tests of other folders."""
    path = shutil.which(LIGHT_CHROMIUM) or find_chromium()
    if path is None and os.environ.get("MISSION_REQUIRE_BROWSER"):
        pytest.fail(NO_CHROMIUM)
    if path is None:
        pytest.skip(NO_CHROMIUM)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@contextmanager
def watched_context(browser):
    """A fresh profile. A script's error, or a breach of the content policy, fails the test."""
    context = browser.new_context(viewport={"width": 1180, "height": 820}, reduced_motion="reduce")
    context.set_default_timeout(60_000)
    errors = []

    def note(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            errors.append(message.text)

    context.on("console", note)
    context.on("weberror", lambda error: errors.append(str(error.error)))
    yield context, errors
    context.close()
    assert not errors


@pytest.fixture
def context(browser):
    with watched_context(browser) as (context, _):
        yield context


def let_in(context, server):
    context.add_cookies(
        [{"name": name, "value": key, "url": server.url} for name, key in server.client.cookies.items()]
    )
    return context.new_page()


@pytest.fixture
def page(server, context):
    """Let in to `server`, and still blank."""
    return let_in(context, server)


@pytest.fixture(scope="package")
def shared_table(browser, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MISSION_HOME", str(tmp_path_factory.mktemp("table")))
        server = ServerThread()
        try:
            with watched_context(browser) as (context, errors):
                yield Table(server, let_in(context, server)), errors
        finally:
            server.stop()


@pytest.fixture
def table(shared_table):
    """One server and one page serve all the table's tests, since to load a page costs as much as six moves."""
    table, errors = shared_table
    yield table
    found = errors.copy()
    errors.clear()
    assert not found
