"""Games from the frozen pack, for tests of the session and the prompt."""

import random
from pathlib import Path

from mission.core.module import Request
from mission.core.scenarios import create_game, prepare
from mission.session.session import Session

MARSH = Path(__file__).parents[1] / "data" / "marsh"
PATROL = str(MARSH / "scenarios" / "patrol.toml")


def begun(path=None, seed=1, physical=(), scenario=PATROL):
    session = Session(create_game(prepare(Request(scenario=scenario, physical=physical)), seed), path)
    session.play("begin")
    return session


def play_at_random(session, count, seed=0):
    """The state after each move."""
    chance, states = random.Random(seed), []
    while len(states) < count and session.game.result is None:
        moves = session.game.moves()
        session.play(chance.choice([move for move in moves if move.verb != "remove"] or moves))
        states.append(session.game.dump())
    return states
