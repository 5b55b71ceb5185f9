"""Plays any module's game at random, and checks the contract at every move."""

import json
import random

import pytest

from mission.core.errors import IllegalMove

MOST_MOVES = 20_000
NEVER_LISTED = ("concede", "declare")


def play_and_check(game, seed, thoroughness=0.1):
    """The costly checks are made on a `thoroughness` share of the moves."""
    chance = random.Random(seed)
    seen = []
    for _ in range(MOST_MOVES):
        game.check()
        if game.result is not None:
            assert not game.moves()
            assert set(game.result.values) == set(game.sides)
            json.dumps(game.summary())
            return game
        moves = game.moves()
        assert moves, "stuck"
        assert [str(move) for move in moves] != ["pass"]
        assert game.actor in game.sides
        if chance.random() < thoroughness:
            check_listed_moves(game, chance)
            check_other_moves(game, chance, seen)
            check_copies(game, chance.choice(moves))
        seen.append(chance.choice(moves))
        for event in game.play(seen[-1]):
            assert event.rule and event.text()
    pytest.fail(f"no end after {MOST_MOVES} moves")


def check_listed_moves(game, chance):
    moves = game.moves()
    assert len({str(move) for move in moves}) == len(moves), "two moves read alike"
    for move in moves:
        assert game.refusal(move) is None, (move, game.refusal(move))
    for move in chance.sample(moves, min(len(moves), 8)):
        assert game.parse(str(move)) == move
        game.clone().play(move)


def check_other_moves(game, chance, seen):
    before = game.dump()
    others = list(game.candidates(chance.choice(game.verbs))) if game.state.begun else []
    listed = set(game.moves())
    for move in chance.sample(others, min(len(others), 12)) + seen[-6:]:
        if move in listed:
            continue
        if move in others and move.verb not in NEVER_LISTED:
            assert game.refusal(move), f"'{move}' is accepted, but is not listed"
        if game.refusal(move):
            with pytest.raises(IllegalMove):
                game.play(move)
        else:  # A table lists only the sensible moves, so the judge of this one is the state that it leads to.
            twin = game.clone()
            twin.play(move)
            twin.check()
    assert game.dump() == before, "a refused move changed the game"


def check_copies(game, move):
    before = game.dump()
    twin, loaded = game.clone(), type(game)(game.setup)
    loaded.load(json.loads(json.dumps(before)))
    assert loaded.moves() == game.moves()
    assert [str(event) for event in twin.play(move)] == [str(event) for event in loaded.play(move)]
    assert twin.dump() == loaded.dump()
    assert game.dump() == before, "a clone shares state with its original"
