"""Who is let in, and what a request can and cannot do."""

import re
import socket
import stat
import sys
import tomllib

import httpx
import pytest
import tomli_w
from click.testing import CliRunner

from cards.kinds import KINDS
from mission.cli import commands
from mission.web.server.key import load_key
from tests.session.games import MARSH, PATROL
from tests.web.browsing import KEY, SCRIPT, command, moves_on, revision_of, start_game

MARKUP = '<img src=x onerror="alert(1)">'


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.parent.name != "cache")
    return {path: path.read_bytes() for path in files if path.suffix != ".lock"}


def test_without_the_key_only_the_way_in_is_served(server):
    game = start_game(server.client)
    with httpx.Client(base_url=server.url, trust_env=False, verify=False) as stranger:
        for path in ("/", game, f"{game}/events", "/static/web/base.css", "/nowhere", "/?key=wrong", "/?key=%C3%A9"):
            response = stranger.get(path)
            assert (response.status_code, "mission serve" in response.text) == (403, True)
        assert stranger.post(game, data={"revision": 1, "move": "end"}).status_code == 403
        response = stranger.get(f"/rules?key={KEY}&q=cover")
        assert response.headers["location"] == "/rules?q=cover"
        assert {"httponly", "samesite=lax"} <= set(response.headers["set-cookie"].lower().split("; "))
        assert revision_of(stranger.get(game).text) == 1
        assert stranger.get(f"{server.url}//elsewhere.example/?key={KEY}").headers["location"] == "/elsewhere.example/"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such file modes.")
def test_the_key_is_kept_for_its_owner_alone_until_it_is_renewed(mission_home):
    key, path = load_key(), mission_home / "browser-key"
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert load_key() == key != load_key(renew=True) == load_key()
    path.write_bytes(b"\xff")
    assert len(load_key()) == len(key)


def test_a_foreign_host_or_origin_is_refused(client):
    game = start_game(client)
    foreign = [
        {"Host": "elsewhere.example"},
        {"Host": "127.0.0.1.elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ]
    for headers in foreign:
        assert client.get(game, headers=headers).status_code == 403
        assert client.post(game, data={"revision": 1, "move": "end"}, headers=headers).status_code == 403
    own = {"Origin": str(client.base_url).rstrip("/")}
    assert client.post(game, data={"revision": 1, "move": "end"}, headers=own).status_code == 303


def test_looking_changes_nothing_and_runs_no_inline_script(server, mission_home):
    client = server.client
    game = start_game(client)
    server.site.games.close_unused(0)
    before = files_in(mission_home)
    pages = [
        "/",
        "/record",
        "/rules",
        "/rules/ATK-3",
        "/new?scenario=first-contact",
        "/cardgame/cards",
        "/cardgame/new",
    ]
    pages += ["/cardgame/team", f"{game}?revision=1&move=end", f"{game}/hint", f"{game}/replay", f"{game}/log"]
    for path in pages:
        response = client.get(path)
        assert response.status_code == 200, path
        assert "script-src 'self';" in response.headers["content-security-policy"]
        assert not re.search(
            r"<script(?![^>]* src=\"/static/)|<style|\son\w+=\"|(src|href)=\"(https?:)?//", response.text
        )
    for path in ("/games", f"{game}/again", "/cardgame/team/save", "/cardgame/team/play"):
        assert client.get(path).status_code == 405
    assert files_in(mission_home) == before


def test_a_stale_doubled_or_malformed_command_changes_nothing(client, mission_home):
    game = start_game(client)
    assert client.post(game, data={"revision": 1, "move": "end"}, headers=SCRIPT).status_code == 200
    before = files_in(mission_home)
    refused = [
        ({"revision": 1, "move": "end"}, 409, "has moved on"),
        ({"revision": 9, "line": "end"}, 409, "has moved on"),
        ({"move": "end"}, 400, "must be a whole number"),
        ({"revision": "2.0", "move": "end"}, 400, "must be a whole number"),
        ({"revision": "9" * 5000, "move": "end"}, 400, "must be a whole number"),
        ({"revision": 2}, 400, "exactly one command"),
        ({"revision": 2, "move": "end", "do": "undo"}, 400, "exactly one command"),
        ({"revision": 2, "do": "fly"}, 400, "no command"),
        ({"revision": 2, "move": ""}, 400, "one move or more"),
        ({"revision": 2, "move": "fix ada xp 3\nfly away"}, 400, "fly"),
        ({"revision": 2, "move": "end\n" * 101}, 400, "100 moves"),
        ({"revision": 2, "line": "x" * 501}, 400, "500 characters"),
        ({"revision": 2, "clarify": 0}, 400, "nothing to clarify"),
        ({"revision": 2, "do": "answer", "answer": "6"}, 400, "not waiting"),
        ({"revision": 2, "line": "x" * 70_000}, 413, "64 KiB"),
    ]
    for fields, status, words in refused:
        response = client.post(game, data=fields, headers=SCRIPT)
        assert (response.status_code, words in response.text) == (status, True), words
    assert client.post(game, json={"revision": 2, "move": "end"}).status_code == 415
    assert client.post(game, content=b"revision=2&move=%ff").status_code == 400
    assert files_in(mission_home) == before


def test_a_request_never_names_a_file(client, mission_home, tmp_path):
    game, target = start_game(client), tmp_path / "written"
    (mission_home / "outside.json").write_bytes(next((mission_home / "saves").glob("*.json")).read_bytes())
    for line in (f"save {target}", f"sav {target}", f"spec {target}"):
        response = command(client, game, line=line)
        assert (response.status_code, "for the prompt" in response.text) == (400, True)
    assert not list(tmp_path.glob("written*"))
    for path in ("/games/..%2Foutside", "/games/outside", "/games/%00", "/static/web/..%2Fkey.py"):
        assert client.get(path).status_code == 404
    assert "Unknown scenario" in client.post("/games", data={"scenario": PATROL}).text
    assert "Unknown saved team" in client.get("/cardgame/team", params={"saved": MARSH / "team.toml"}).text
    assert start_game(client, team=str(target), pack=str(target), bot="os:abort")  # None of them is read.


def test_names_from_packs_and_saves_stay_text(client, mission_home):
    pack = mission_home / "packs" / "marked"
    (pack / "scenarios").mkdir(parents=True)
    for path in MARSH.glob("*.toml"):
        data = tomllib.loads(path.read_text())
        for kind in data.keys() & KINDS.keys():
            for card_id, card in data[kind].items():
                card["name"] = f"{card_id} {MARKUP}"
        (pack / path.name).write_text(tomli_w.dumps(data))
    scenario = re.sub(r"(?m)^title = .*$", f"title = '{MARKUP}'", (MARSH / "scenarios" / "patrol.toml").read_text())
    (pack / "scenarios" / "patrol.toml").write_text(scenario)
    game = start_game(client, "patrol")
    texts = [command(client, game, do="auto").text, command(client, game, line="board").text]
    texts.append(command(client, game, move=moves_on(texts[0])[-1]).text)
    paths = ["/", "/record", "/new?scenario=patrol", "/cardgame/cards?pack=marked", "/cardgame/new", game]
    paths += ["/cardgame/team?scenario=patrol", f"{game}/log", f"{game}/replay?step=2", f"/rules?q={MARKUP}"]
    texts += [client.get(path).text for path in paths]
    texts += [command(client, game, line="concede").text, client.get("/record").text]
    for text in texts:
        assert "<img" not in text
        assert "&lt;img" in text


def test_a_port_in_use_exits_with_the_cause():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(commands, ["serve", "--no-open", "--port", str(port)])
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"Port {port} is in use" in result.stderr
