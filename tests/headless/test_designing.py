"""Ranges, skipped variants, each card's figures, and tune."""

import json

import pytest

import mission
from mission.cardgame.bot import TacticalBot
from mission.cardgame.view.deeds import card_uses
from mission.core.errors import BadInput
from mission.core.scenarios import create_game
from mission.headless.tuning import read_rate
from mission.headless.variants import read_vary


def test_a_range_is_counted_out():
    assert read_vary(["a=6..9,12", "b=-1..0", "c=../team.toml"]) == {
        "a": ["6", "7", "8", "9", "12"],
        "b": ["-1", "0"],
        "c": ["../team.toml"],
    }
    for wrong in ("a=9..6", "a=1..999999999"):
        with pytest.raises(BadInput, match="A range goes upward"):
            read_vary([wrong])


def test_an_illegal_variant_is_reported_and_skipped(cli, patrol):
    done = cli("simulate", patrol, "-n", 1, "--vary", "mission.resources=5,90", "--json")
    assert [each["varied"] for each in json.loads(done.stdout)] == [{"mission.resources": "90"}]
    assert "mission.resources=5 is skipped" in done.stderr and "SET-2" in done.stderr
    assert "SET-2" in cli("simulate", patrol, "-n", 1, "--vary", "mission.resources=4..5", status=2).stderr


@pytest.mark.parametrize("seed", range(3))
def test_the_kills_and_wounds_of_the_cards_are_those_that_the_state_shows(seed):
    game = create_game(mission.new_game("first-contact").setup, seed)
    events, kills, wounds = list(game.play("begin")), 0, 0
    while game.result is None:
        before, move = game.state.copy(), TacticalBot().choose(game)
        events += (happened := game.play(move))
        left = {hostile.id: hostile.active + hostile.suppressed for hostile in game.state.hostiles}
        gone = {event.id for event in happened if event.tag == "Eliminated"}
        fought = [hostile for hostile in before.hostiles if hostile.id in left or hostile.id in gone]
        kills += sum(hostile.active + hostile.suppressed - left.get(hostile.id, 0) for hostile in fought)
        wounds += sum(event.wounds for event in happened if event.tag == "Wounded")
    uses = card_uses(game, events)
    assert (sum(use.kills for use in uses.values()), sum(use.wounds for use in uses.values())) == (kills, wounds)
    assert uses["Heron Carbine"].played == sum(
        getattr(event, "weapon", "") == "Heron Carbine" and event.tag == "Attacked" for event in events
    )
    assert kills and "" not in uses


def test_success_with_and_without_a_card_add_up_and_are_called_a_correlation(cli, patrol, tmp_path):
    [report] = json.loads(cli("simulate", patrol, "-n", 8, "--seed", 1, "--json", "--html", tmp_path / "a.html").stdout)
    assert any(card["games"] < 8 for card in report["cards"])
    for card in report["cards"]:
        wins = card["success_with"] * card["games"] + (card["success_without"] or 0) * (8 - card["games"])
        assert wins == pytest.approx(report["success_rate"] * 8)
    assert "correlation" in (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "correlation" in cli("simulate", patrol, "-n", 1).stdout


def test_a_rate_is_read_as_people_write_it():
    assert [read_rate(text) for text in ("0.6", "60", "60%", "1", "1%")] == [0.6, 0.6, 0.6, 1, 0.01]
    for wrong in ("often", "120", "-1", "nan"):
        with pytest.raises(BadInput, match="A rate is written"):
            read_rate(wrong)


def test_tune_confirms_its_answer_on_fresh_seeds(cli):
    words = ["first-contact", "-n", 8, "--seed", 1, "--jobs", 1, "--json"]
    tuned = json.loads(cli("tune", *words, "--to", "90%", "--vary", "mission.time=1,2,9").stdout)
    assert (tuned["value"], tuned["fresh_seed"], tuned["confirmed"]) == (9, 9, True)
    [fresh] = mission.simulate("first-contact", 8, seed=9, jobs=1, vary={"mission.time": [9]})
    assert (tuned["success_rate"], tuned["interval"]) == (fresh["success_rate"], fresh["interval"])


def test_tune_says_when_a_rate_cannot_be_reached(cli):
    done = cli("tune", "first-contact", "-n", 8, "--to", "0.9", "--vary", "mission.time=1..2")
    assert "90% cannot be reached with these values: every one is below it." in done.stdout
