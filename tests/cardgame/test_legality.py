"""`moves()` is staged and cached for speed, so it is held against the plain checks."""

import random
from pathlib import Path

import pytest

import mission

SCENARIOS = sorted((Path(__file__).parents[1] / "data/marsh/scenarios").glob("*.toml"))
UNLISTED = ("concede", "declare")


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda path: path.stem)
@pytest.mark.parametrize("seed", range(3))
def test_the_listed_moves_are_exactly_those_that_are_not_refused(scenario, seed):
    chance, game = random.Random(seed), mission.new_game(scenario, seed=seed)
    game.play(f"fix ada xp {seed * 5}")
    while game.result is None:
        if chance.random() < 0.3:
            well_formed = [move for verb in game.verbs if verb not in UNLISTED for move in game.candidates(verb)]
            assert {move for move in well_formed if game.refusal(move) is None} == set(game.moves())
        game.play(chance.choice([move for move in game.moves() if move.verb != "remove"]))
