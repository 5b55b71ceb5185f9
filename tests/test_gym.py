import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import mission
from mission.cardgame.bot import TacticalBot
from mission.cardgame.view.view import CardModel
from mission.core.scenarios import list_scenarios
from mission.gym.actions import as_in_table
from mission.gym.observations import numbers

SCENARIOS = [listing.id for listing in list_scenarios() if listing.module == "cardgame"]


def make(scenario="first-contact", **arguments):
    return gymnasium.make("mission.gym:Mission-v0", scenario=scenario, **arguments)


@pytest.mark.filterwarnings("error")
def test_the_checker_of_gymnasium_passes():
    check_env(make())


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_each_legal_move_has_the_index_of_its_text(scenario):
    env, chance, over = make(scenario), random.Random(1), False
    env.reset(seed=1)
    assert len(set(env.action_names)) == env.action_space.n
    actions = {name: index for index, name in enumerate(env.action_names)}
    while not over:
        game, legal = env.game, np.flatnonzero(env.action_masks())
        assert {env.action_names[index] for index in legal} == {str(as_in_table(move)) for move in game.moves()}
        move = chance.choice(game.moves()) if chance.random() < 0.05 else TacticalBot().choose(game)
        _, reward, over, _, info = env.step(actions[str(as_in_table(move))])
        assert not info["refused"]
        assert reward == (over and game.result.outcome == "success")


def test_the_observation_has_the_board_and_nothing_of_the_seed():
    env = make()
    env.reset(seed=3)
    assert env.game.dump() == mission.new_game("first-contact", 3).dump()
    env.game.play("fix add lookouts 1")
    masked = int(np.flatnonzero(~env.action_masks())[0])
    observation, reward, _, _, info = env.step(masked)
    seen = dict(zip(env.feature_names, observation, strict=True))
    assert (reward, info["refused"], seen["foe Lookouts active"], seen["soldier Ada health"]) == (0, True, 2, 6)
    assert {name for name, _ in numbers(CardModel().board(env.game))} <= set(seen)
    env.game = env.game.clone(seed=99)
    assert np.array_equal(env.step(masked)[0], observation)


def test_it_takes_the_arguments_of_new_game_and_refuses_another_module():
    env = make(changes={"mission.time": 3})
    assert env.reset(seed=1)[0][env.feature_names.index("timer")] == 3
    with pytest.raises(mission.BadInput, match="plays the card game"):
        make("slayer")


@pytest.mark.filterwarnings("ignore:.*render_mode")
def test_a_render_mode_is_refused_at_once():
    with pytest.raises(TypeError, match="draws nothing"):
        make(render_mode="rgb_array")
    assert make(render_mode=None).render_mode is None
