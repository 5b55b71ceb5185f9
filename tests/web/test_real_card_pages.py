"""The forms, uploads and seats of real cards, without a browser."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import httpx
import pytest

from cards.files import MAX_BYTES
from cards.pack import load_packs, user_packs
from cards.wording.rules_text import effect_lines
from mission.cardgame.real_cards.described_cards import read_own_cards
from mission.core.home import pack_folder
from tests.web.browsing import KEY, SCRIPT, command, revision_of, start_game
from tests.web.clicking import controller_of, played
from tests.web.real_table import ALL_REAL

ADA = {"soldier-1-name": "Ada", "soldier-1-health": 5, "soldier-1-spent": 20}
RIFLE = {"soldier-1-weapon-1-name": "<i>Rifle", "soldier-1-weapon-1-modes": "semi 1", "soldier-1-weapon-1-reach": "0-1"}
ROUTE = {"mission-name": "Dawn", "mission-time": 6, "mission-space": 3}
SHEET = "Number,Name,Type,Stats,Notes\nC-4,Oilskin,Equipment,RC:01,Waterproof 2.\n"


def faults_on(response):
    return {name: html.unescape(text) for name, text in re.findall(r'id="fault-([^"]*)"[^>]*>([^<]*)', response.text)}


def start_blank(client, fields):
    response = client.post("/cardgame/blank", data=fields)
    assert response.status_code == 303, faults_on(response)
    return response.headers["location"]


def test_every_mix_of_real_parts_starts_and_ends_a_turn(server, client):
    for parts in (each for size in (1, 2, 3) for each in combinations(ALL_REAL, size)):
        url = start_game(client, physical=parts)
        command(client, url, move="fix add lookouts 1")
        for step in ({"do": "roll"}, {"move": "end"}, *[{"do": "roll"}, {"move": "pass"}] * 4):
            assert command(client, url, **step).status_code in (200, 400)
        with controller_of(server, url) as controller:
            assert (controller.game.setup.physical, controller.game.turn) == (parts, 2)


def test_targets_can_be_left_to_the_seed(client):
    asked, drawn = (start_game(client, physical=parts) for parts in (["hostiles"], ["hostiles", "no-cup"]))
    assert "Target drawn for Lookouts" in command(client, asked, move="fix add lookouts 1").text
    assert 'data-kind="choose"' in command(client, drawn, move="fix add lookouts 1").text


def test_the_likeliest_hostile_is_the_first_tile(client):
    url = start_game(client, physical=ALL_REAL)
    tiles = re.findall(r'name="pick" value="([^"]*)"', command(client, url, move="place ada salt-pans").text)
    assert (tiles[0], tiles[-1]) == ("lookouts", "bosun")


def test_a_reaction_is_offered_only_as_it_could_serve_the_roll(client):
    url = start_game(client, physical=ALL_REAL)
    found = client.get(f"{url}/parts/real-cards?for=defence&roll=2&holder=Bo&about=Ada&q=flat").text
    assert re.findall(r'name="line" value="(amend #2 play bo flat-[^"]*)"', found) == [
        "amend #2 play bo flat-down ada upgraded"
    ]


def test_a_bad_set_up_names_each_field_and_keeps_what_was_typed(client):
    bad = ADA | RIFLE | {"mission-time": 6, "soldier-1-spent": "lots", "soldier-3-health": 2, "soldier-3-spent": 1}
    response = client.post("/cardgame/blank", data=bad | {"soldier-1-weapon-1-modes": "sideways"})
    assert response.status_code == 400
    assert set(faults_on(response)) == {
        "mission-space",
        "soldier-1-spent",
        "soldier-1-weapon-1-modes",
        "soldier-3-name",
    }
    assert 'value="&lt;i&gt;Rifle"' in response.text
    assert not pack_folder().exists()
    refused = client.post("/cardgame/blank", data=ADA | ROUTE | {"option-moves_per_turn": "0"})
    assert (refused.status_code, "moves_per_turn" in refused.text, 'value="Ada"' in refused.text) == (400, True, True)


def test_a_second_set_up_needs_only_the_names(server, client):
    start_blank(client, ADA | RIFLE | ROUTE)
    url = start_blank(client, {"mission-name": "dawn", "mission-time": 9, "soldier-1-name": "ada"})
    with controller_of(server, url) as controller:
        state = controller.game.state
    assert (state.timer, len(state.route)) == (9, 3)
    assert [(each.health, each.points, each.gear[0].card.name) for each in state.soldiers] == [(5, 20, "<i>Rifle")]


def test_a_needed_blank_is_refused_and_any_other_is_asked_for_later(client):
    url = start_blank(client, ADA | RIFLE | ROUTE)
    form = {"do": "answer", "whole-card": ""}
    command(client, url, line="place ada new wall")
    assert 'data-kind="ask"' in command(client, url, **form, text="none").text
    assert faults_on(command(client, url, **form, entrance=2)) == {"hostiles.0": "This is needed now."}
    assert 'data-kind="choose"' in command(client, url, **form, **{"hostiles.0": 0}).text
    assert 'name="entrance"' in command(client, url, move="move ada 2").text


def upload(client, data, name="coast.csv"):
    return client.post("/cardgame/import", params={"name": name}, content=data, headers=SCRIPT)


def test_an_upload_past_the_limit_or_of_no_sheet_writes_nothing(client):
    response = upload(client, bytes(MAX_BYTES + 1))
    assert (response.status_code, response.text) == (413, "The file is larger than the limit of 50 MB.")
    assert upload(client, b"just some words").status_code == 400
    assert not pack_folder().exists()


@pytest.mark.parametrize(("name", "pack"), [("../up/Coast.csv", "coast"), ("my cards.csv", "my-cards-sheet")])
def test_an_upload_is_named_by_its_letters_alone(client, name, pack):
    assert upload(client, SHEET.encode("utf-16"), name).status_code == 200
    assert [path.name for path in pack_folder().iterdir()] == [pack]


def test_a_squad_list_may_be_larger_than_other_forms(client):
    listed = client.get("/cardgame/team/squad.txt?scenario=first-contact").text
    fields = {"scenario": "first-contact", "list": listed + "\n" * 30_000}
    assert client.post("/cardgame/team/list", data=fields).status_code == 200
    assert client.post("/cardgame/team/list", data=fields | {"list": "x" * 5 * 2**20}).status_code == 413


def test_a_keyword_is_not_run_on_a_card_where_its_words_would_mean_something_else(client):
    pack_folder().mkdir(parents=True)
    (pack_folder() / "foes.toml").write_text(
        '[hostile.ghost]\ndeck = "ghosts"\nvalue = 1\nkeywords = ["Stealth"]\n'
        "attack = [{ reticles = 1, bands = [{ roll = 5, wounds = 1 }] }]"
    )
    typed = {"name": "Stealth", "text": "Subtract 2 from your Attack rolls"}
    assert "Choose when it should remind you" in client.post("/cardgame/keyword", data=typed).text
    page = client.post("/cardgame/keyword", data=typed | {"moment": "attack"}).text
    ghost = load_packs(user_packs(pack_folder())).cards["ghost"]
    assert (ghost.always, [trigger.at for trigger in ghost.triggers]) == ((), ["attack"])
    assert "is a reminder" in page and "It is shown when you declare an attack" in page
    assert all(line in html.unescape(page) for line in effect_lines(ghost))


def test_a_keyword_is_taught_from_its_card_and_taught_anew(client):
    def oilskin():
        return load_packs(user_packs(pack_folder())).cards["oilskin"]

    upload(client, SHEET.encode())
    link = html.unescape(re.search(r'href="(/cardgame/keyword[^"]*)"', client.get("/cardgame/cards?q=oilskin").text)[1])
    assert 'value="Waterproof"' in client.get(link).text
    assert set(faults_on(client.post("/cardgame/keyword", data={"name": "Waterproof"}))) == {"text"}
    taught = client.post("/cardgame/keyword", data={"name": "Waterproof", "text": "Add 1 to your Cover."})
    assert "is run for you" in taught.text
    assert [(each.stat, each.amount) for each in oilskin().bonuses] == [("cover", 1)]
    client.post("/cardgame/keyword", data={"name": "waterproof", "text": "Shrug off the rain.", "moment": "entrance"})
    (trigger,) = oilskin().triggers
    assert (oilskin().always, trigger.at) == ((), "entrance")
    assert trigger.effects[0].words == "Waterproof 2: Shrug off the rain."
    start_blank(client, ADA | ROUTE | {"soldier-1-text": "Waterproof"})
    assert read_own_cards().cards["ada"].triggers[0].at == "entrance"


@pytest.fixture
def shared(server):
    """A game, with a device that has claimed Ada and one that has claimed Bo."""
    url = server.start_game()
    with httpx.Client(trust_env=False, verify=False) as other:
        other.get(f"{server.url}/?key={KEY}")
        command(server.client, url, claim="Ada")
        command(other, url, claim="Bo")
        yield url, server.client, other


def test_a_claim_forbids_nothing_and_a_ready_device_that_plays_on_is_waited_for(server, shared):
    url, ada, bo = shared
    command(ada, url, move="end")
    command(ada, url, move="redraw bo")
    command(bo, url, move="draw")
    command(bo, url, move="end")
    command(bo, url, line="options")
    assert played(server, url) == ["begin", "redraw bo", "draw"]
    command(ada, url, move="end")
    assert played(server, url)[3] == "end"
    command(ada, url, do="undo")
    command(ada, url, move="end")
    assert "end" not in played(server, url)
    command(ada, url, line="end")
    assert "end" in played(server, url)


def test_a_fallen_or_released_seat_is_not_waited_for(server, shared):
    url, ada, bo = shared
    command(bo, url, claim="Kit")
    command(bo, url, release="Kit")
    command(bo, url, move="remove bo")
    command(ada, url, move="end")
    assert "end" in played(server, url)
    assert command(ada, url, claim="Nobody").status_code == 400


def test_devices_that_are_ready_at_once_end_one_turn(server, shared):
    url, *devices = shared
    fields = {"revision": revision_of(devices[0].get(url).text), "move": "end"}
    with ThreadPoolExecutor(2) as both:
        answers = list(both.map(lambda device: device.post(url, data=fields, headers=SCRIPT), devices))
    assert [each.status_code for each in answers] == [200, 200]
    assert played(server, url).count("end") == 1
