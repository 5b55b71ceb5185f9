"""A game uses only the packs that were chosen for it, and says which."""

import html
import json
import re

import pytest
from click.testing import CliRunner

from cards.errors import BadInput
from mission import new_game
from mission.cli import commands
from mission.core.home import pack_folder
from mission.core.module import Request
from mission.core.questions import Unanswered
from mission.core.scenarios import prepare
from tests.web.browsing import ServerThread

EXPANSION = """extends = "starter"
[soldier.ada]
health = 1
[action.whistle]
region = "marsh"
effects = [{ do = "draw" }]
[soldier.zed]
cost = 1
health = 3
"""
ISLAND = """
[mission.landing]
region = "{region}"
resources = 30
time = {time}
objective_space = 3
[objective.hut]
region = "{region}"
hostiles = [1, 2, 3, 4, 5, 6]
[location.beach]
region = "{region}"
copies = 9
hostiles = [1, 2, 3, 4, 5, 6]
"""


def put(name, text):
    path = pack_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def island(name="island", region="island", time=9):
    return put(f"{name}.toml", ISLAND.format(region=region, time=time))


def run(*words):
    return CliRunner().invoke(commands, [*map(str, words)], catch_exceptions=False)


def setup_of(scenario=None, packs=(), **choices):
    return prepare(Request(scenario=scenario, packs=packs, choices=choices, seed=7))


@pytest.fixture
def client():
    server = ServerThread()
    yield server.client
    server.stop()


@pytest.mark.parametrize(
    "text", [EXPANSION, "[soldier.ada]\nhealth = 1", "not toml", ISLAND.format(region="Marsh", time=9)]
)
def test_a_pack_that_is_merely_there_changes_no_game(text):
    def games():
        return setup_of("first-contact"), setup_of(random="true"), setup_of(mission="water-run")

    before = games()
    put("other.toml", text)
    assert games() == before


def test_a_pack_that_is_added_joins_the_game_and_takes_its_label_away():
    def label(*flags):
        return next(row for row in json.loads(run("list", "--json", *flags).stdout) if row["id"] == "first-contact")

    put("expansion.toml", EXPANSION)
    setup = setup_of("first-contact", ("expansion",))
    assert ("whistle" in setup.action_deck, setup.packs) == (True, ("starter", "expansion"))
    assert [label(*flags)["difficulty"] for flags in ((), ("--pack", "expansion"))] == ["easy", "unrated"]
    said = run("run", "first-contact", "--seed", 1, "--bot", "random", "--pack", "expansion").stdout
    assert "Packs: starter, expansion. Action deck: marsh. Locations: marsh. Hostile deck: smugglers." in said


def test_a_standing_choice_serves_every_command_until_it_is_dropped_but_no_program():
    def said():
        return run("run", "first-contact", "--seed", 1, "--bot", "random").stdout

    put("expansion.toml", EXPANSION)
    assert run("cards", "use", "expansoin").exit_code == 2
    assert "expansion" in run("cards", "use", "expansion").stdout
    assert "Packs: starter, expansion." in said()
    assert new_game("first-contact", 1).setup.packs == ("starter",)
    run("cards", "use", "--none")
    assert "Packs: starter." in said()


def test_a_named_card_brings_in_its_pack_but_not_that_packs_decks(tmp_path):
    put("expansion.toml", EXPANSION)
    (tmp_path / "team.toml").write_text('[[soldier]]\ncard = "zed"')
    setup = setup_of("first-contact", team=str(tmp_path / "team.toml"))
    assert (setup.packs, "whistle" in setup.action_deck) == (("starter", "expansion"), False)


def test_a_scenario_in_a_pack_is_played_with_that_pack():
    put("extra/cards.toml", EXPANSION)
    first = setup_of("first-contact")
    put(
        "extra/scenarios/mine.toml",
        f'mission = "{first.mission}"\nobjective = "{first.objective}"\nhostiles = "smugglers"',
    )
    assert "whistle" in setup_of("mine").action_deck


def test_two_packs_that_are_not_used_together_do_not_clash():
    island("first", "Marsh", time=9)
    island("second", "MARSH", time=5)
    times = [setup_of(packs=(name,), mission="landing").cards["landing"].time for name in ("first", "second")]
    assert times == [9, 5]
    unchosen = setup_of(mission="landing")
    assert "second" in unchosen.packs and "also in 'first'" in unchosen.warnings[0]
    assert [card["time"] for card in json.loads(run("cards", "show", "landing", "--json").stdout)] == [9, 5]


def test_where_a_region_has_no_action_deck_the_player_chooses_or_is_told():
    island()
    taken = setup_of(mission="landing")
    assert "The region 'island' has no Action deck. The common deck is used." in taken.warnings[0]
    for region in ("marsh", "drylands"):
        chosen = setup_of(mission="landing", actions=region)
        assert (dict(chosen.sources())["Action deck"], chosen.warnings) == (region, ())
        assert dict(chosen.sources())["Locations"] == "island"
    with pytest.raises(Unanswered) as asked:
        prepare(Request(choices={"mission": "landing"}, attended=True))
    assert asked.value.question.answers == ["common", "highlands", "marsh"]
    answered = prepare(Request(choices={"mission": "landing"}, attended=True, answers=("marsh",)))
    assert dict(answered.sources())["Action deck"] == "marsh"
    assert "Did you mean 'marsh'" in run("run", "--mission", "landing", "--actions", "mrash").stderr


@pytest.mark.parametrize("name", ["cards.zip", "cards.csv", "cards.toml.txt", "outer/inner/cards.toml", "starter.toml"])
def test_what_is_skipped_in_the_pack_folder_is_named(name):
    put(name, EXPANSION)
    (warning,) = setup_of("first-contact").warnings
    assert name.split("/")[0] in warning and "is skipped" in warning


@pytest.mark.parametrize(
    "command", ["serve --no-open", "list", "run first-contact", "team --auto", "cards list", "rule cover"]
)
def test_every_command_refuses_an_archive_as_a_pack(command, tmp_path):
    (tmp_path / "cards.zip").write_bytes(b"PK")
    refused = run(*command.split(), "--pack", tmp_path / "cards.zip")
    assert (refused.exit_code, "unpack it first" in refused.stderr) == (2, True)


def test_a_tick_on_the_briefing_adds_a_pack_and_can_be_kept(client):
    def briefing(**fields):
        return html.unescape(client.get("/new", params={"scenario": "first-contact", **fields}).text)

    put("expansion.toml", EXPANSION)
    assert "<dd>starter</dd>" in briefing() and "Easy" in briefing()
    assert "<dd>starter, expansion</dd>" in briefing(packs="expansion") and "Easy" not in briefing(packs="expansion")
    assert client.post("/games", data={"scenario": "first-contact", "packs": "../x"}).status_code == 400
    client.post("/games", data={"scenario": "first-contact", "packs": "expansion", "keep-packs": "yes"})
    assert "<dd>starter, expansion</dd>" in briefing()
    assert "<dd>starter</dd>" in briefing(packs="")


def test_making_a_mission_waits_for_an_action_deck(client):
    def begin_button(**fields):
        return re.search(r'<button[^>]*form="start"[^>]*>', client.get("/cardgame/new", params=fields).text)[0]

    island()
    assert 'value="landing"' in client.get("/cardgame/new").text
    assert "disabled" in begin_button(mission="landing")
    assert "disabled" not in begin_button(mission="landing", actions="marsh")


@pytest.mark.parametrize("words", ["Explosion", "CX", "cost 12", "Q-17", "tinned peaches"])
def test_whatever_a_card_shows_is_found_alike_at_the_prompt_and_in_the_browser(client, words):
    put(
        "odd.toml",
        '[weapon.crate]\ncost = 12\nnumbers = ["Q-17"]\nflavour = "Tinned peaches."\n'
        "ranges = [{ range = 0, hit = 5 }]\nmodes = { explosion = 2 }\n[soldier.yan]\nhealth = 3\ncx = 1\n",
    )
    listed = [card["name"] for card in json.loads(run("cards", "list", "--json", *words.split()).stdout)]
    shown = re.findall(r'class="card-name">([^<]+)', client.get("/cardgame/cards", params={"q": words}).text)
    assert ("Yan" if words == "CX" else "Crate") in listed
    assert sorted(map(html.unescape, shown)) == sorted(listed)


def test_a_card_may_name_the_card_of_another_pack_in_the_folder(tmp_path):
    put("arms.toml", '[weapon.sling]\nranges = [{ range = 0, hit = 7 }]\n[action.whistle]\nregion = "marsh"')
    put("crew.toml", '[soldier.zed]\nhealth = 3\ngear = ["sling"]')
    (team := tmp_path / "team.toml").write_text('[[soldier]]\ncard = "zed"')
    cards = setup_of("first-contact", team=str(team)).cards
    assert ("sling" in cards, "whistle" in cards) == (True, False)
    assert run("cards", "check").exit_code == 0


def test_a_card_that_is_not_found_may_lie_in_a_faulty_pack(tmp_path):
    put("crew.toml", '[soldier.zed]\nhealth = "three"')
    (team := tmp_path / "team.toml").write_text('[[soldier]]\ncard = "zed"')
    with pytest.raises(BadInput, match="The pack 'crew' is left out because it has a fault"):
        setup_of("first-contact", team=str(team))


def test_a_misspelt_mission_is_matched_in_a_pack_that_is_not_loaded():
    island()
    with pytest.raises(BadInput, match="Did you mean 'landing', of the pack 'island'"):
        setup_of(mission="Landng")
