"""Sharing a game in the browser, opening a friend's, and inviting another device."""

import html
import re

import pytest

from mission.session.codes.game_codes import make_code, open_code
from mission.session.history import read_history
from mission.session.saves import save_folder
from mission.web.game.friends_games import MOST_KEPT, keep_friends_game
from mission.web.pages.qr_codes import qr_svg
from mission.web.server.guard import LOOPBACK
from mission.web.server.site import Site
from tests.session.games import begun
from tests.web.browsing import KEY, SCRIPT, ServerThread, check_axe, command, settled, start_game
from tests.web.clicking import controller_of, play_until


def code_on(page):
    return re.search(r'data-url="/shared#([^"]+)"', page.text)[1]


def conceded(scenario="first-contact"):
    session = begun(scenario=scenario)
    session.play("concede")
    return make_code(session, True)


def test_the_menu_and_the_debrief_share_the_deal_and_the_game_but_not_the_key(server, client):
    url = start_game(client, seed=11)
    assert client.get(url).text.count(f'href="{url}/share"') == 1
    play_until(server, url, lambda game: False)
    assert client.get(url).text.count(f'href="{url}/share"') == 2
    deal, whole = client.get(f"{url}/share"), client.get(f"{url}/share?moves=yes")
    assert KEY not in deal.text + whole.text
    assert "only on this computer" in deal.text
    assert deal.text.index('data-row="code"') < deal.text.index('data-row="link"')
    with controller_of(server, url) as controller:
        assert open_code(code_on(whole)).played.moves == controller.session.moves
        begun_here = client.post("/shared", data={"code": code_on(deal), "way": "begin"}).headers["location"]
        with controller_of(server, begun_here) as other:
            assert (other.game.setup, other.session.moves[0]) == (controller.game.setup, controller.session.moves[0])


def test_an_amended_roll_is_shared(server, client):
    url = start_game(client)
    play_until(server, url, lambda game: any(move.verb == "attack" for move in game.moves()))
    with controller_of(server, url) as controller:
        attack = next(str(move) for move in controller.game.moves() if move.verb == "attack")
    for line in (attack, "pass all", "amend +2"):
        answer = command(client, url, line=line)
    assert answer.status_code == 200
    played = open_code(code_on(client.get(f"{url}/share?moves=yes"))).played
    assert any(getattr(given.answer, "modifier", 0) == 2 for each in played.moves for given in each.answers)


def test_a_game_with_real_cards_says_why_it_cannot_be_shared(client):
    assert "played with real cards" in client.get(f"{start_game(client, physical='hands')}/share").text


@pytest.mark.parametrize("scenario", ["first-contact", "assault"])
def test_a_friends_game_is_kept_once_and_is_in_no_record(client, mission_home, scenario):
    code = conceded(scenario)
    assert "Step through it" in client.post("/shared/preview", data={"code": code}, headers=SCRIPT).text
    assert not list(mission_home.rglob("*.json"))
    pasted = (code, f"https://games.example/#/shared#{code.lower()}")
    (replay,) = {client.post("/shared", data={"code": each, "way": "step"}).headers["location"] for each in pasted}
    url, last = replay.removesuffix("/replay"), client.get(f"{replay}?step=2")
    assert "Step 2 of 2" in last.text
    assert client.get(url).headers["location"] == replay
    assert client.post(url, data={"revision": 0, "do": "undo"}).status_code == 404
    assert len(list((mission_home / "friends-games").iterdir())) == 1
    assert read_history() == ([], [])
    assert url not in client.get("/").text + client.get("/record").text
    assert client.get(client.post(f"{url}/again", data={"seed": "same"}).headers["location"]).status_code == 200


def test_only_the_latest_of_friends_games_are_kept(mission_home):
    for number in range(MOST_KEPT + 2):
        newest = keep_friends_game(str(number), begun())
    kept = [path.stem for path in (mission_home / "friends-games").iterdir()]
    assert len(kept) == MOST_KEPT
    assert newest.endswith(tuple(kept))


def test_a_bad_code_changes_nothing(client):
    for path in ("/shared/preview", "/shared"):
        answer = client.post(path, data={"code": conceded()[:-2], "way": "begin"}, headers=SCRIPT)
        assert (answer.status_code, "damaged" in answer.text) == (400, True)
    assert not save_folder().exists()


def test_a_deal_with_real_dice_can_be_played_without(server, client):
    code = code_on(client.get(f"{start_game(client, physical='dice')}/share"))
    for way, physical in (("begin", ("dice",)), ("seeded-dice", ())):
        with controller_of(server, client.post("/shared", data={"code": code, "way": way}).headers["location"]) as game:
            assert game.game.setup.physical == physical


def test_a_link_that_is_too_long_for_a_qr_code_is_told_so(client):
    assert "<svg" in client.post("/qr-code", data={"text": "x" * 2900}).text
    assert "too long for a QR code" in client.post("/qr-code", data={"text": "x" * 3000}).text


@pytest.fixture
def lan_server():
    """It answers to the names of a home network, but listens only on 127.0.0.1."""
    server = ServerThread(hosts=(*LOOPBACK, "192.168.7.20", "172.17.0.1"))
    yield server
    server.stop()


def test_playing_together_gives_the_link_on_each_network(lan_server):
    client, port = lan_server.client, lan_server.port
    url = start_game(client)
    assert KEY not in client.get(url).text + client.get(f"{url}/share").text

    def links(**headers):
        return re.findall(r'data-url="([^"]+)"', html.unescape(client.get(f"{url}/invitation", headers=headers).text))

    home, other = (f"http://{host}:{port}{url}?key={KEY}" for host in ("192.168.7.20", "172.17.0.1"))
    assert links() == [home, other]
    cookie = "; ".join(map("=".join, client.cookies.items()))
    assert links(host=f"172.17.0.1:{port}", cookie=cookie) == [other, home]
    client.cookies.clear()
    assert client.get(f"{url}/invitation").status_code == 403
    assert client.get(home.partition(str(port))[2], follow_redirects=True).url.path == url


def test_without_lan_playing_together_says_how_to_turn_it_on(client):
    text = client.get(f"{start_game(client)}/invitation").text
    assert ("mission serve --lan" in text, KEY in text) == (True, False)


def test_a_device_leads_with_the_link_and_has_no_seats(monkeypatch, request):
    monkeypatch.setattr(Site, "on_device", True)
    client = request.getfixturevalue("client")
    url = start_game(client)
    table, share = client.get(url).text, client.get(f"{url}/share").text
    assert ('name="claim"' in table, "mission serve --lan" in table) == (False, True)
    assert command(client, url, claim="Ada").status_code == 400
    assert share.index('data-row="link"') < share.index('data-row="code"')
    assert "computer" not in share


def qr_path(text):
    return re.findall(r' d="([^"]+)"', qr_svg(text))[-1]


@pytest.mark.slow
def test_a_game_is_shared_copied_and_opened_in_chromium(server, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    addresses = []
    page.on("request", lambda request: addresses.append(request.url.partition("#")[0]))
    url = start_game(server.client, seed=11)
    play_until(server, url, lambda game: game.turn == 2)
    page.goto(server.url + url)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Share").click()
    page.get_by_role("link", name="The game so far").click()
    page.wait_for_url("**moves=yes")
    drawn = page.get_by_role("img", name="QR code").locator("path").last.get_attribute("d")
    code, link = (page.get_by_role("textbox", name=name).input_value() for name in ("Code", "Link"))
    assert (link, drawn) == (f"{server.url}/shared#{code}", qr_path(code))
    page.get_by_role("button", name="Copy the link").click()
    page.get_by_text("The link is copied.").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == link
    check_axe(page)

    page.goto(link)
    page.get_by_role("heading", name="First Contact").wait_for()
    check_axe(page)
    page.get_by_role("button", name="Step through it").click()
    page.get_by_text("Step 1 of").wait_for()

    page.goto(server.url)
    page.get_by_role("link", name="Have a code?").click()
    page.get_by_label("Code or link").fill(code[:-3])
    page.keyboard.press("Enter")
    page.get_by_role("alert").get_by_text("This code is damaged").wait_for()
    page.get_by_label("Code or link").fill(f'"{link}".')
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Play this deal yourself").click()
    settled(page)
    assert len(list(save_folder().glob("*.json"))) == 2
    assert not any(code[:20] in each for each in addresses)


@pytest.mark.slow
def test_playing_together_shows_its_qr_code_in_chromium(lan_server, context):
    page = context.new_page()
    page.goto(f"{lan_server.start_game()}?key={KEY}")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Play together").click()
    picture = page.get_by_role("img", name="QR code").locator("path").last
    drawn, link = picture.get_attribute("d"), page.get_by_role("textbox", name="Link").input_value()
    assert link.startswith("http://192.168.7.20:")
    assert drawn == qr_path(link)
    page.get_by_role("button", name="Claim").first.click()
    page.get_by_role("button", name="Release").wait_for()
    assert picture.get_attribute("d") == drawn
    check_axe(page)
