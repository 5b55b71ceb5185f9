"""Asking at the table, through the server. test_sandbox_taps.py does it in a browser."""

import html
import pickle
import random
import re

import pytest

from mission.cardgame.setup.catalog import read_catalog
from mission.core.home import home, pack_folder
from mission.rulebook.book import load_rules
from mission.rulebook.checking.walkthrough import walk_through
from mission.tabletop.modules import MODULES
from mission.web.pages.asking import FIRST_QUESTION
from tests.web.browsing import SCRIPT, command, moves_on, revision_of, start_game

COMMANDS = ("set", "try", "chance", "undo", "redo", "go-on")


def opened(client, query):
    response = client.get(f"/ask/table?{query}")
    assert response.status_code == 303, response.text
    return response.headers["location"]


def tap(client, url, *taps):
    """A tap is a command, a button's move, or the faces of a roll. It returns the last page."""
    for each in taps:
        if isinstance(each, tuple):
            fields = {"do": "answer", **{f"die-{number}": face for number, face in enumerate(each)}}
        else:
            fields = {"do" if each in COMMANDS else "move": each}
        response = command(client, url, **fields)
        assert response.status_code == 200, (each, response.text[-1500:])
    return html.unescape(response.text)


def written(client, url):
    """Returns the scenario, having checked that it passes."""
    response = client.get(f"{url}/question.feature", headers=SCRIPT)
    assert response.status_code == 200 and "attachment" in response.headers["content-disposition"], response.text
    assert walk_through(response.text, (), None).scenarios[0].outcome in ("holds", "answered"), response.text
    return response.text


def files_at_home():
    return {path: path.read_bytes() for path in home().rglob("*") if path.is_file()}


def test_a_question_is_written_in_the_manuals_steps_with_only_what_matters(client):
    url = opened(client, "module=cardgame")
    tap(client, url, "objective @oil-depot@starter", "reprint targets.count 4", "phase active", "fix space ada 4")
    page = tap(client, url, "try", "attack ada tank-1 tin-grenade explosion", (9, 9, 9, 9, 6))
    text = written(client, url)
    assert "do not pass to the next target" in page and "do not pass to the next target [OBJ-10]" in text
    assert "When Ada attacks Tank 1 with Tin Grenade and rolls 9, 9, 9, 9 with cover die 6" in text
    assert not re.search("Heron|deck|these cards|timer", text) and len(text.splitlines()) < 30


def test_a_refused_move_is_an_answer_that_outlives_a_reload(client):
    url = opened(client, "module=cardgame")
    tap(client, url, "try", "move ada 4")
    assert "The Objective is Inactive" in client.get(url).text
    assert "Then Ada cannot move to space 4 because of OBJ-1" in written(client, url)
    assert "Not allowed" not in tap(client, url, "undo") and "Not allowed" in tap(client, url, "redo")


def test_what_the_person_set_is_written_even_if_it_changed_nothing(client):
    url = opened(client, "module=cardgame")
    tap(client, url, "hostile 2 @lookouts@starter", "try", "move ada 4")
    assert "Lookouts" in written(client, url)


def test_an_open_roll_outlives_a_reload_and_a_stale_tap_changes_nothing(client):
    url = opened(client, "card=enfilade")
    tap(client, url, "end")
    page = client.get(url).text
    assert "Lookouts attacks Ada" in page and "data-keypad" in page
    before = files_at_home()
    assert client.post(url, data={"revision": revision_of(page) - 1, "do": "undo"}, headers=SCRIPT).status_code == 409
    assert files_at_home() == before


@pytest.mark.parametrize("scenario", ["burn-the-depot", "hardpoint"])
def test_a_copy_of_a_game_offers_its_moves_and_leaves_it_and_the_record_alone(client, scenario):
    game = start_game(client, scenario)
    page = command(client, game, line="auto").text
    before = files_at_home()
    url = opened(client, html.unescape(re.search(r'id="menu-what-if" href="[^?]*\?([^"]+)', page)[1]))
    assert set(moves_on(page)) <= set(moves_on(client.get(url).text)) and files_at_home() == before
    assert 'data-kind="over"' in tap(client, url, "concede")
    after = files_at_home()
    assert [path.parent.name for path in after if before.get(path) != after[path]] == ["questions"]


def test_a_step_of_a_replay_is_the_game_at_that_step(client):
    game = start_game(client)
    command(client, game, line="auto")
    links = [re.search(r'/ask/table\?([^"]+)', client.get(f"{game}/replay?step={n}").text)[1] for n in (1, 99)]
    first, last = (client.get(opened(client, html.unescape(link))).text for link in links)
    assert ("Turn 1" in first, "Turn 2" in last) == (True, True)


def test_a_card_of_ones_own_is_defined_in_the_scenario_so_that_no_pack_is_needed(client):
    pack_folder().mkdir(parents=True, exist_ok=True)
    pack = pack_folder() / "mine.toml"
    pack.write_text('format = 1\n[action.salve]\nname = "<b>Salve"\neffects = [{ do = "heal", amount = 1 }]\n')
    url = opened(client, "card=salve&pack=mine")
    assert "<b>Salve" not in client.get(url).text
    tap(client, url, "play ada salve")
    pack.unlink()
    assert "[action.salve]" in written(client, url)


def test_a_verdicts_step_opens_at_the_table(client):
    assert pickle.loads(pickle.dumps(walk_through(FIRST_QUESTION, (), None))).game().state.hostile("Guards")
    response = client.post("/ask/table", data={"text": FIRST_QUESTION, "scenario": 0, "step": 3})
    assert "Guards" in tap(client, response.headers["location"], "activate ada")


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("card=nonesuch", "no card"),
        ("card=enfilade&pack=nonesuch", "nonesuch"),
        ("module=chess", "chess"),
        ("rule=CMP-1", "not played on a table"),
        ("game=nonesuch", "no such saved game"),
    ],
)
def test_a_wrong_start_is_named(client, query, said):
    response = client.get(f"/ask/table?{query}")
    assert response.status_code in (400, 404) and said in response.text


@pytest.mark.parametrize(
    ("module", "move", "said"),
    [
        ("cardgame", "fix health ada 0", "would be over"),
        ("cardgame", "dismiss 0", "At least one Soldier"),
        ("cardgame", "give 7 @enfilade@starter", "cannot be changed"),
        ("cardgame", "objective @enfilade@starter", "cannot be changed"),
        ("cardgame", "the option shared_xp is maybe", "true or false"),
        ("booby-trap", "turn 99", "no turn 99"),
        ("epic", "put red-levy nan 0", "cannot be changed"),
    ],
)
def test_an_impossible_table_is_refused_and_nothing_is_kept(client, module, move, said):
    response = command(client, opened(client, f"module={module}"), move=move)
    assert response.status_code == 400 and said in response.text and not (home() / "questions").exists()


def test_only_the_latest_tables_are_kept(client, monkeypatch):
    monkeypatch.setattr("mission.web.sandbox.store.MOST_SANDBOXES", 2)
    for _ in range(3):
        tap(client, url := opened(client, "module=slayer"), "turn 4")
    assert len(list((home() / "questions").iterdir())) == 2 and "Round 4" in client.get(url).text


@pytest.mark.slow
def test_every_card_and_rule_opens_a_table(client):
    cards = [(each.name, card_id) for each in read_catalog().packs for card_id in each.pack.cards]
    queries = [f"card={card_id}&pack={pack}" for card_id, pack in {i: pack for pack, i in reversed(cards)}.items()]
    for query in (*queries, *(f"rule={rule.id}" for rule in load_rules() if rule.family != "CMP")):
        opened(client, query)


@pytest.mark.slow
@pytest.mark.parametrize("module", ["cardgame"] * 6 + list(MODULES))
def test_any_taps_give_a_scenario_that_passes(client, module, request):
    chance, url = random.Random(request.node.name), opened(client, f"module={module}")

    def tap_any(page):
        response = command(client, url, move=chance.choice([move for move in moves_on(page) if move]))
        assert response.status_code in (200, 400), response.text
        return response.text

    page = client.get(url).text
    for _ in range(6):
        picks = re.findall(r'data-picks="([^"]+)" data-command="([^"]+)"', page)
        if picks and chance.random() < 0.5:
            kinds, move = chance.choice(picks)
            page = client.get(f"{url}/parts/picker", params={"kinds": kinds, "move": move}).text
        page = tap_any(page)
    tap(client, url, "try")
    for _ in range(3):
        if 'data-kind="ask"' in tap_any(client.get(url).text + client.get(f"{url}/parts/tries").text):
            tap(client, url, "chance")
    written(client, url)
