"""The builder's chance, swap, Situations and squad lists."""

import html
import re
from base64 import b64encode

import pytest

from mission.cardgame.web.builder import page as builder
from tests.cardgame.test_squads import CSV, PACK, TEXT
from tests.web.browsing import ServerThread

TEAM = "/cardgame/team"
PLACE = {"mission": "ridge-walk", "objective": "cairn", "team": '[["ola",[],[],{}]]'}


@pytest.fixture
def server():
    server = ServerThread([PACK])
    yield server
    server.stop()


def test_the_swap_is_shown_at_once_and_the_chance_when_asked_for(client, monkeypatch):
    monkeypatch.setattr(builder, "GAMES", 3)
    text = client.get(TEAM, params=PLACE).text
    assert "Add René with Tern Rifle." in text and "Chance of success" not in text
    assert (
        client.get(
            TEAM, params={**PLACE, "mission": "shore-walk", "objective": "net-loft", "chance": "yes"}
        ).text.count("of 3 games")
        == 2
    )
    assert "Dismiss René" in client.get(TEAM, params={**PLACE, "change": "swap"}).text


def test_an_uploaded_list_brings_its_mission_and_situation_and_downloads_again(client):
    data = b64encode((CSV + "gear,,,Tern Rifel\n").encode("utf-16")).decode()
    text = html.unescape(client.post(f"{TEAM}/list", data={**PLACE, "file": data}).text)
    assert "<strong>30</strong> of 46" in text and "line 14: 'Tern Rifel' names no card" in text
    link = re.search(r'href="([^"]*squad\.txt[^"]*)"', text)[1]
    assert client.get(link).text == TEXT.replace("Low Water", "Shore Walk")
    refused = client.post(f"{TEAM}/list", data={**PLACE, "list": "<b>Nobody"})
    assert refused.status_code == 400 and "names no Soldier" in refused.text and "Dismiss Ola" in refused.text


@pytest.mark.parametrize(
    ("line", "limit"), [("99x Tern Rifle", "100 cards"), ("(Extra ammo: 99x Tern Rifle)", "99 extra ammo")]
)
def test_a_list_past_a_limit_is_refused_at_the_line_that_passes_it(client, line, limit):
    refused = client.post(f"{TEAM}/list", data={**PLACE, "list": "Ola\n" + f"{line}\n" * 300})
    assert refused.status_code == 400 and f"line 3: That passes the limit of {limit}" in refused.text


def test_the_chance_tells_its_progress_game_by_game(client, monkeypatch):
    shares = []
    monkeypatch.setattr(builder, "GAMES", 2)
    monkeypatch.setattr(builder, "report_progress", lambda _, share: shares.append(share))
    client.get(TEAM, params={**PLACE, "mission": "shore-walk", "objective": "net-loft", "chance": "yes"})
    assert shares == [0, 0.25, 0.5, 0.75, 1]
