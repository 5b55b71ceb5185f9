"""Playing over HTTP, and sharing saves with the prompt."""

import html
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from mission.core.scenarios import list_scenarios
from mission.play import hints
from mission.play.stops import own_stops
from mission.session.lock import InUse
from mission.session.saves import latest_save
from mission.session.session import Session
from tests.terminal.typed import mission, play
from tests.web.browsing import SCRIPT, command, moves_on, revision_of, start_game


def saved():
    return Session.open(latest_save(), to_play=False)


def words_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def link_on_home(client):
    return re.search(r'href="(/games/[^"/]+)"', client.get("/").text)[1]


def test_a_game_begun_here_goes_on_at_the_prompt_and_back(server):
    game = start_game(server.client)
    command(server.client, game, move="fix ada xp 7")
    with pytest.raises(InUse):
        Session.open(latest_save())
    server.site.games.close_unused(0)
    mission("resume", lines=["fix bo xp 5"])
    assert server.client.post(game, data={"revision": 2, "move": "end"}).status_code == 409
    assert command(server.client, game, do="undo").status_code == 200
    assert [played.move for played in saved().moves] == ["begin", "fix xp ada 7"]


def test_a_save_is_held_while_a_page_listens(server):
    game = start_game(server.client)
    with server.client.stream("GET", f"{game}/events") as stream:
        lines = filter(None, stream.iter_lines())
        assert next(lines).startswith("data: 1 ")
        server.site.games.close_unused(0)
        with pytest.raises(InUse):
            Session.open(latest_save())
        command(server.client, game, move="end")
        assert any(
            line.startswith("data: 2 ") for line in islice(lines, 6)
        )  # The revision is also repeated now and then.


def test_a_save_that_the_prompt_holds_is_shown_as_in_use(client, tmp_path):
    mission("play", "first-contact", "--save", tmp_path / "My Game.json")
    game = link_on_home(client)
    with Session.open(tmp_path / "My Game.json"):
        assert "In use at the prompt" in client.get("/").text
        assert "In use at the prompt" in client.get("/record").text
        assert client.get(game).status_code == client.post(game, data={"revision": 1, "move": "end"}).status_code == 423
    assert "In use" not in client.get("/").text
    assert client.get(game).status_code == 200


def test_a_damaged_save_or_scenario_is_named_and_spoils_no_page(client, mission_home):
    (mission_home / "saves").mkdir(parents=True)
    (mission_home / "saves" / "torn.json").write_text('{"kind":"mission save","for')
    (mission_home / "packs" / "scenarios").mkdir(parents=True)
    (mission_home / "packs" / "scenarios" / "bent.toml").write_text("title = ")
    assert "bent.toml" in client.get("/").text
    assert "truncated or damaged" in client.get("/record").text
    assert "truncated or damaged" in client.get("/games/torn").text


def test_a_game_that_cannot_be_saved_says_so_and_is_not_let_go(server, mission_home):
    (mission_home / "saves").parent.mkdir(exist_ok=True)
    (mission_home / "saves").write_text("A file, where the folder should be.")
    game, other = start_game(server.client), start_game(server.client)
    assert "Not saved" in command(server.client, game, move="end").text
    server.site.games.close_unused(0)
    assert [revision_of(server.client.get(each).text) for each in (game, other)] == [2, 1]


def test_of_many_commands_on_one_frame_one_is_played(client):
    game = start_game(client)
    with ThreadPoolExecutor(8) as pool:
        posts = pool.map(lambda xp: client.post(game, data={"revision": 1, "move": f"fix ada xp {xp}"}), range(2, 10))
        assert sorted(response.status_code for response in posts) == [303] + [409] * 7
    assert len(saved().moves) == 2


def test_a_slow_hint_holds_up_no_move(client, monkeypatch):
    thinking, finish, real = threading.Event(), threading.Event(), hints.hint

    def slow(*arguments):
        thinking.set()
        assert finish.wait(30)
        return real(*arguments)

    monkeypatch.setattr(hints, "hint", slow)
    game = start_game(client)
    for ask in (lambda: client.get(f"{game}/hint"), lambda: command(client, game, line="hint")):
        thinking.clear()
        finish.clear()
        with ThreadPoolExecutor(1) as pool:
            hint = pool.submit(ask)
            assert thinking.wait(30)
            assert command(client, game, move="end").status_code == 200
            assert not hint.done()
            finish.set()
            assert "Hint:" in hint.result().text


def test_the_typed_line_takes_the_prompts_commands(client):
    game = start_game(client)
    answers = {
        "help": "undo [turn]",
        "sh ada": "Heron Carbine",
        "rule ATK-3": "ATK-3",
        "options": "Seed 1.",
        "END": "The timer goes to 7",
        "why timer": "HOS-9",
        "log 1": "> end",
        "undo": "Undone: end",
        "redo": "Redone: end",
        "stops all never": "Turn 2",
        "stops nev": "Turn 2",
    }
    for line, words in answers.items():
        response = command(client, game, line=line)
        assert (response.status_code, words in words_of(response)) == (200, True), line
    assert set(own_stops().chosen.values()) == {"never"}
    assert "Did you mean" in command(client, game, line="atack").text
    assert re.search(r'(?s)reply-card refused.*?href="/rules/', command(client, game, line="move ada 3").text)


def test_house_rules_and_the_seed_reach_the_game(client):
    name = re.search(
        r'name="option-(\w+)">\s*<option value="false" selected', client.get("/new?scenario=dark-beacon").text
    )[1]
    game = start_game(client, "dark-beacon", 77, **{f"option-{name}": "true"})
    assert (saved().game.state.seed, getattr(saved().game.setup.options, name)) == (77, True)
    first = saved()
    assert client.post(f"{game}/again", data={"seed": "same"}).headers["location"] != game
    assert (saved().id != first.id, saved().game.dump()) == (True, first.game.dump())
    assert "cannot be" in client.post("/games", data={"scenario": "dark-beacon", f"option-{name}": "maybe"}).text
    assert "whole number" in client.post("/games", data={"scenario": "dark-beacon", "seed": "soon"}).text


def test_a_finished_game_is_in_the_record_and_can_be_stepped_through(client):
    assert "Your first mission" in client.get("/").text
    game = start_game(client)
    for line in ("fix ada xp 7", "end", "concede"):
        command(client, game, line=line)
    assert "lost 1" in words_of(client.get("/record")).lower()
    assert f'href="{game}/replay"' in client.get("/record").text
    steps = [client.get(f"{game}/replay?step={number}") for number in (-5, 2, 3, 99)]
    assert ["Step 1 of 4, turn 1" in words_of(steps[0]), "Step 4 of 4, turn 2" in words_of(steps[3])] == [True, True]
    assert ["The timer goes to 7" in words_of(step) for step in steps] == [False, False, True, True]
    assert not moves_on(steps[1].text)


def test_each_other_module_plays_through_the_plain_page(client):
    for listing in (each for each in list_scenarios() if each.module != "cardgame"):
        assert client.get(f"/new?scenario={listing.id}").status_code == 200
        game = start_game(client, listing.id)
        for _ in range(2):
            moves = moves_on(client.get(game, headers=SCRIPT).text)
            assert sorted(moves) == sorted(map(str, saved().game.moves())), listing.id
            assert command(client, game, move=moves[0]).status_code == 200


def test_real_dice_and_draws_are_asked_for(client):
    play("fix add lookouts 1", "ada", physical="dice,hostiles,hands")
    game = link_on_home(client)
    assert "Lookouts attacks Ada" in words_of(command(client, game, move="end"))
    assert "every die" in command(client, game, do="answer", **{"die-0": 9}).text
    assert "cannot show 7" in command(client, game, do="answer", **{"die-0": 9, "die-1": 7}).text
    assert "Which way?" in command(client, game, do="answer", answer="flat", **{"die-0": 9, "die-1": 6}).text
    assert 'data-kind="ask"' in command(client, game, do="neither").text
    command(client, game, line="9 6 flat")
    command(client, game, clarify=0)
    assert (saved().game.turn, saved().game.state.soldiers[0].health) == (2, 6)


def test_the_search_finds_a_card_and_leads_to_its_rules_and_its_table(client):
    found = client.get("/rules?q=what+does+enfilade+do", headers=SCRIPT).text
    assert "Add 2[4] to your Cover rolls." in found and 'href="/rules/CRD-2"' in found
    address = re.search(r'href="(/ask/table[^"]+)"', found)[1].replace("&amp;", "&")
    assert "Ada holds Enfilade." in client.get(address, follow_redirects=True).text


def test_the_rulebook_gives_each_clause_its_standing(client):
    found = client.get("/rules?q=suppress", headers=SCRIPT).text
    assert found.count('class="clause"') == found.count('class="standing"') > 3
    assert "Given" in client.get("/rules/atk-3").text
    assert "No rule matches" in client.get("/rules?q=zzzzqq").text
    assert client.get("/rules/ATK-999").status_code == 404
