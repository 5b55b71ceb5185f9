"""The server's own browser tests, run against the site.

They lay out and inspect a home folder. So that folder is copied to the device whenever a test opens an address, and
the device's writes are copied back as they are made. Tests that change the server behind an open page do not apply.
Each test starts Python afresh, so those that differ only in what the server draws are left to the server.
"""

from types import SimpleNamespace
from urllib.parse import unquote

import pytest

from tests.device.hosting import PATH, SHOWN, Files, Framed, Host, files_in, store_files, stored_files
from tests.web import (
    test_asking,
    test_campaigns,
    test_controls,
    test_pages_in_chromium,
    test_real_cards_in_chromium,
    test_tabletop_solo,
)
from tests.web.conftest import server  # noqa: F401

pytestmark = pytest.mark.slow

DEVICE_HOME = b"/home/mission"
COPY_BACK = f"""for (const [action, method] of [["put", "PUT"], ["delete", "DELETE"]]) {{
  const real = IDBObjectStore.prototype[action];
  IDBObjectStore.prototype[action] = function (...given) {{
    if (this.name === "files" && document.getElementById("frames")) {{
      const request = new XMLHttpRequest();
      request.open(method, "{PATH}" + encodeURIComponent(given.at(-1)), false);
      request.send(given[0].bytes);
    }}
    return real.apply(this, given);
  }};
}}"""


class CopiesBack(Files):
    def do_PUT(self):
        path, data = self._path(), self.rfile.read(int(self.headers["content-length"]))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.replace(DEVICE_HOME, bytes(self.server.home)) if path.name == "latest" else data)
        self._done()

    def do_DELETE(self):
        self._path().unlink(missing_ok=True)
        self._done()

    def _path(self):
        self.server.games.close_unused(0)  # The test's server must read the game again.
        return self.server.home / unquote(self.path.removeprefix(PATH))

    def _done(self):
        self.send_response(204)
        self.end_headers()


class AsServed(Framed):
    def __init__(self, shell, host, origin):
        super().__init__(shell)
        self.host, self.origin = host, origin

    @property
    def url(self):
        return self.origin + self.address

    @property
    def context(self):
        return SimpleNamespace(new_cdp_session=lambda _: self.shell.context.new_cdp_session(self.shell))

    def goto(self, url):
        files = files_in(self.host.home)
        if self.shell.url != "about:blank" and stored_files(self).items() >= {
            (path, data) for path, (data, _) in files.items() if path != "latest"
        }:
            self.evaluate("(address) => { shell.location.assign(address); }", url.removeprefix(self.origin) or "/")
        else:
            store_files(self.shell, self.host, files)
            self.shell.goto(f"{self.host.url}#{url.removeprefix(self.origin)}")
        self.shell.wait_for_selector(SHOWN)


@pytest.fixture
def page(site, context, server, mission_home):  # noqa: F811
    with Host(site, handler=CopiesBack) as host:
        host.home, host.games = mission_home, server.site.games
        context.add_init_script(COPY_BACK)
        yield AsServed(context.new_page(), host, server.url)
    assert [path for path in host.asked if not path.startswith(PATH)] == []


def borrow(module, *names):
    globals().update({name: getattr(module, name) for name in names})


borrow(test_asking, "test_an_example_is_opened_changed_with_completion_and_judged")
borrow(
    test_controls,
    "test_steppers_count_every_tap_and_conceding_asks_first",
    "test_a_bad_house_rule_gives_the_form_again",
)
borrow(
    test_pages_in_chromium,
    "test_a_double_tap_plays_once_even_when_the_answer_comes_between",
    "test_questions_are_answered_by_tapping",
    "test_a_team_is_built_undone_reloaded_and_played",
    "test_every_other_page_passes_axe_and_fits_a_phone",
)
borrow(
    test_real_cards_in_chromium,
    "test_uploads_have_limits_and_an_edit_is_replaced_only_when_asked",
)
borrow(
    test_tabletop_solo,
    "test_a_finger_drags_a_unit_on_a_phone_without_scrolling_the_page",
)


borrow(
    test_campaigns,
    "own_campaigns",
    "test_prose_is_applied_on_a_phone",
)
