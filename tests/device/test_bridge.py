"""The Python half of the device, under CPython."""

import json
import re
from urllib.parse import urlencode

import pytest

from mission.cli.site import PAGES
from mission.web.device import bridge as bridges
from mission.web.device.bridge import NOT_JUDGED, ORIGIN, STOPPED, Bridge, with_site_addresses
from mission.web.device.judging import judge
from mission.web.pages.asking import FIRST_QUESTION


@pytest.fixture
def bridge(mission_home, tmp_path, monkeypatch):
    monkeypatch.setattr("mission.web.device.site.user_cache_path", lambda *_, **__: tmp_path)
    mission_home.mkdir()
    made = Bridge(PAGES, lambda doing, share: not doing)
    yield made
    made.site.games.close_all()


def post(bridge, address, fields, verdicts=(), **headers):
    return bridge.fetch("POST", address, json.dumps(headers), urlencode(fields).encode(), verdicts)


def test_a_refused_form_comes_back_to_its_page_with_the_reason_once(bridge):
    briefing = "/new?scenario=first-contact"
    reply = post(bridge, "/games", {"scenario": "first-contact", "seed": "x"}, referer=ORIGIN + briefing)
    assert (reply.status, reply.address) == (200, briefing)
    assert b'class="notice refused"' in reply.body
    assert b'class="notice refused"' not in bridge.fetch("GET", briefing, "{}", b"").body


def test_home_is_the_same_with_the_covers_that_were_drawn_earlier(bridge, tmp_path):
    first, second = (re.sub(rb'value="\w{16}"', b"", bridge.fetch("GET", "/", "{}", b"").body) for _ in range(2))
    assert first == second and json.loads((tmp_path / "covers" / "burn-the-depot").read_bytes())[0].encode() in second


def test_a_missing_page_is_said_to_be_missing(bridge):
    reply = bridge.fetch("GET", "/nowhere", "{}", b"")
    assert reply.status == 404 and b"There is no such page" in reply.body


def test_slow_work_stops_when_the_shell_says_so(bridge, monkeypatch):
    monkeypatch.setattr(bridges, "REPORT_SECONDS", 0)
    assert bridge.fetch("GET", "/cardgame/team?scenario=first-contact&chance=1", "{}", b"").status == STOPPED


def test_a_scenario_is_judged_by_the_second_worker_or_runs_out_of_time(bridge):
    asked = {"text": FIRST_QUESTION}
    first = post(bridge, "/ask", asked)
    assert first.status == NOT_JUDGED
    assert b"Guards" in post(bridge, "/ask", asked, [judge(first.body)]).body
    assert b"limit of 20 seconds" in post(bridge, "/ask", asked, [b""]).body


def test_links_and_files_get_the_sites_addresses_and_text_is_left_alone():
    text = b'&lt;a href=&#34;/ href="/static/'
    html = b'<link href="/static/a.css"><a class="b" href="/rules">' + text
    assert with_site_addresses(html) == b'<link href="static/a.css"><a class="b" href="../index.html#/rules">' + text
