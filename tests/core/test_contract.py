import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

import mission
from mission.console.console import make_console
from mission.core.errors import AmbiguousMove, BrokenState
from mission.core.flow import Flow, Transition
from mission.core.questions import BadAnswer, Dice, Roll, Unanswered

PATROL = Path(__file__).parents[1] / "data/marsh/scenarios/patrol.toml"
ATTACK = "attack kit lookouts fire"


@pytest.fixture
def game():
    game = mission.new_game(PATROL, seed=3)
    game.play("fix add lookouts 1")
    game.play("fix ada xp 0")
    return game


def test_the_same_seed_and_moves_give_the_same_game_in_any_process():
    script = (
        f"import json, random, mission; game = mission.new_game({str(PATROL)!r}, seed=5); chance = random.Random(1)\n"
        "while game.result is None: print(*game.play(chance.choice(game.moves())))\n"
        "print(json.dumps(game.dump()))"
    )
    told = {
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": hash_seed})
        for hash_seed in ("1", "2")
    }
    assert len(told) == 1


def test_a_clone_meets_the_same_dice_unless_it_has_a_seed_of_its_own(game):
    def told(twin):
        return str(twin.play(ATTACK)[0])

    assert told(game.clone()) == told(game.clone())
    assert len({told(game.clone(seed=seed)) for seed in range(10)}) > 5


def test_seeded_dice_are_fair():
    dice = Dice(subject="", rule="", group=(10, 6))
    counts = Counter(dice.seeded(1, count).faces for count in range(12_000))
    assert len(counts) == 60
    assert sum((seen - 200) ** 2 / 200 for seen in counts.values()) < 98  # Chi-squared, 59 degrees, p = 0.001.


@pytest.mark.parametrize(("answer", "error"), [(None, Unanswered), (Roll((11, 1)), BadAnswer), (Roll((5,)), BadAnswer)])
def test_a_move_without_a_good_answer_is_rolled_back(game, answer, error):
    before = game.dump()
    game.source = lambda question, seeded: answer
    with pytest.raises(error):
        game.play(ATTACK)
    assert game.dump() == before


def test_a_pending_question_carries_the_events_so_far(game):
    game.source = lambda question, seeded: None
    game.state.soldier("Ada").hand = game.state.soldier("Bo").hand = ()
    with pytest.raises(Unanswered) as waiting:
        game.play("end")
    assert [event.rule for event in waiting.value.events] == ["TRN-1"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ATTACK Ada Lookouts with Heron Carbine burst", "attack ada lookouts heron-carbine burst"),
        ("att bo look her se", "attack bo lookouts heron-carbine semi"),
        ("attack kit fire", "attack kit lookouts fire semi"),
        ("attack lookouts ada tin", "attack ada lookouts tin-grenade explosion"),
        ("give ada heron bo ammo", "give ada heron-carbine bo ammo"),
        ("use medic", "use ada medics-roll"),
        ("move ada to space 3", "move ada 3"),
    ],
)
def test_a_move_may_be_typed_short(game, typed, meant):
    assert str(game.parse(typed)) == meant


def test_a_whole_name_is_not_the_start_of_a_longer_one(game):
    game.play("fix add lookouts 1")
    assert game.parse("attack kit lookouts fire").foe == "Lookouts"
    assert game.parse("attack kit lookouts 2 fire").foe == "Lookouts 2"


def test_words_that_fit_several_moves_offer_them(game):
    with pytest.raises(AmbiguousMove) as unclear:
        game.parse("attack ada heron")
    assert [move.mode for move in unclear.value.moves] == ["semi", "burst"]


@pytest.mark.parametrize(("typed", "near"), [("atack ada", "attack"), ("attack ada lokouts", "lookouts")])
def test_a_typo_gets_the_nearest_word(game, typed, near):
    with pytest.raises(mission.IllegalMove, match=f"Did you mean '{near}'"):
        game.play(typed)


def test_a_refused_move_names_its_rule(game):
    with pytest.raises(mission.IllegalMove) as refused:
        game.play("activate ada")
    assert refused.value.rule == "OBJ-2"


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state.update(timer="soon"),
        lambda state: state.update(phase="tea"),
        lambda state: state.update(hostiles=[]),
        lambda state: state["soldiers"][0].update(health=40),
        lambda state: state["soldiers"][0].update(card={"card_id": "nobody"}),
        lambda state: state["hostiles"][0].update(target="Nobody"),
        lambda state: state["soldiers"][2].update(name="Bo"),
        lambda state: state.update(pending=[{"waiting": "Entering", "soldier": "Ada", "space": 1, "paid": 50}]),
        lambda state: state.update(pending=[{"waiting": "Upkeep", "soldier": "Ada", "card": {"card_id": "gunboat"}}]),
    ],
)
def test_a_damaged_state_is_refused_and_changes_nothing(game, damage):
    before, dumped = game.dump(), game.dump()
    damage(dumped)
    with pytest.raises(BrokenState):
        game.load(dumped)
    assert game.dump() == before


@pytest.mark.parametrize(("phase", "ready"), [("one", False), ("two", True)])
def test_a_trigger_that_cannot_fire_is_never_silent(phase, ready):
    flow = Flow("Steps", [Transition("one", "next", "two", lambda state: state.ready)])
    with pytest.raises(BrokenState):
        flow.fire(SimpleNamespace(phase=phase, ready=ready), "next")


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"shared_xpp": "no"}, "Did you mean 'shared_xp'"), ({"moves_per_turn": "0"}, "from 1 to 30")],
)
def test_a_bad_option_names_its_cause(options, cause):
    with pytest.raises(mission.BadInput, match=cause):
        mission.new_game(PATROL, options=options)


def test_markup_and_escapes_in_a_name_stay_text():
    console = make_console()
    with console.capture() as captured:
        console.print("[red]Ada\x1b[2J :smile:")
    assert captured.get() == "[red]Ada?[2J :smile:\n"


@pytest.mark.parametrize(
    ("scenario", "seed", "cause"),
    [("a" * 300, 1, "Unknown scenario"), (PATROL.parents[1], 1, "--pack"), (PATROL, "seven", "whole number")],
    ids=["long name", "folder", "seed"],
)
def test_a_game_that_cannot_start_names_the_cause(scenario, seed, cause):
    with pytest.raises(mission.BadInput, match=cause):
        mission.new_game(scenario, seed)


def test_a_scenario_of_no_module_is_told_so(tmp_path):
    (tmp_path / "hill.toml").write_text("terrain = []")
    with pytest.raises(mission.BadInput, match="has no 'module'"):
        mission.new_game(tmp_path / "hill.toml")


def test_something_that_is_no_move_is_refused(game):
    with pytest.raises(mission.IllegalMove, match="neither a move"):
        game.play(None)
