import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mission
from mission.cardgame.rules.corrections.numbers import NUMBERLESS, SUBJECTS, present_value
from mission.cardgame.rules.route.movement import entrance_cost

DEPOT = Path(__file__).parents[1] / "data/marsh/scenarios/depot.toml"


@pytest.fixture
def game():
    game = mission.new_game(DEPOT, seed=1)
    game.play("fix add lookouts 1")
    game.play("fix add lookouts 1")
    return game


@pytest.mark.parametrize(
    ("line", "read", "value"),
    [
        ("fix ada health 3", lambda state: state.soldier("Ada").health, 3),
        ("fix HEALTH Ada -2", lambda state: state.soldier("Ada").health, 4),
        ("fix bo supp +2", lambda state: state.soldier("Bo").suppress, 2),
        ("fix ada xp 7", lambda state: state.soldier("Ada").xp, 7),
        ("fix ada actions 0", lambda state: state.soldier("Ada").actions, 0),
        ("fix ada cover 5", lambda state: state.soldier("Ada").extra_cover, 3),
        ("fix ada ammo heron 2", lambda state: state.soldier("Ada").gear[0].counters, 2),
        ("fix ada empty heron", lambda state: state.soldier("Ada").gear[0].empty, True),
        ("fix ada ammo heron 0", lambda state: state.soldier("Ada").gear[0].empty, True),
        ("fix timer +2", lambda state: state.timer, 12),
        ("fix entrance 5 1", lambda state: entrance_cost(state, 5), 1),
        ("fix lookouts 2 space 5", lambda state: [each.space for each in state.hostiles], [1, 5]),
        ("fix lookouts cover 2", lambda state: [each.extra_cover for each in state.hostiles], [0, 0]),
        ("fix lookouts-2 target ines", lambda state: state.hostiles[1].target, "Ines"),
        ("fix lookouts reticles 0 1", lambda state: (state.hostiles[0].active, state.hostiles[0].suppressed), (0, 1)),
        ("fix lookouts mark on", lambda state: [each.marked for each in state.hostiles], [True, False]),
        ("fix remove lookouts 2", lambda state: [each.name for each in state.hostiles], ["Lookouts"]),
        ("fix tank 2 hits 1", lambda state: [each.hits_left for each in state.targets], [1, 0, 1]),
        ("fix target 3 hits 1", lambda state: [each.hits_left for each in state.targets], [1, 1, 0]),
    ],
)
def test_a_correction_sets_its_number_and_reads_back(game, line, read, value):
    move = game.parse(line)
    assert game.parse(str(move)) == move
    events = game.play(move)
    assert read(game.state) == value
    assert events[0].rule == "CRD-7"
    game.check()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fix ada health 9", "printed Health is 6"),
        ("fix ada health", "takes a number"),
        ("fix ada xp -5", "takes a number"),
        ("fix ada space 5", "Inactive"),
        ("fix ada space 2", "holds no card"),
        ("fix ada helth 2", "Did you mean 'health'"),
        ("fix adda health 2", "Did you mean 'Ada'"),
        ("fix lookouts reticles 2 1", "1 to 2 reticles"),
        ("fix tank 1 hits 2", "at most 1"),
        ("fix timer 3 4", "more numbers"),
    ],
)
def test_an_impossible_correction_is_refused_with_its_cause(game, line, cause):
    before = game.dump()
    with pytest.raises(mission.IllegalMove, match=cause):
        game.play(line)
    assert game.dump() == before


def test_the_result_is_checked_after_a_correction(game):
    game.play("fix timer 0")
    assert game.result.rule == "END-3"


@settings(max_examples=25)
@given(seed=st.integers(0, 2**32))
def test_corrections_at_any_moment_keep_the_game_valid(seed):
    chance, game = random.Random(seed), mission.new_game(DEPOT, seed=seed)
    while game.result is None:
        soldier, xp = chance.choice(game.state.team).name, chance.randrange(9)
        assert str(game.play(f"fix {soldier} xp {xp}")[0]).startswith(f"Correction: {soldier} has XP {xp}")
        if game.result:
            break
        names = [piece.name for piece in game.state.soldiers + game.state.hostiles + game.state.targets]
        detail = chance.choice(["", "", "", "heron", "tin", "bo", "on"])
        who = chance.choice([*names, "poachers", "2"])
        line = f"fix {chance.choice(list(SUBJECTS))} {who} {detail} {chance.choice(['', 0, 1, 2, 3, '+1'])}"
        if game.refusal(line) is None:
            move, at_rest = game.parse(line), not game.state.pending
            events = game.play(move)
            # With nothing else under way, the number stands. No ammo is shown as one empty counter.
            if at_rest and len(events) == 1 and move.what not in (*NUMBERLESS, "add", "ammo"):
                assert present_value(game.state, move) == move.value
        game.check()
        if game.result is None:
            game.play(chance.choice([move for move in game.moves() if move.verb != "remove"]))
