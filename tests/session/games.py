"""Games from the frozen pack, for tests of the session and the prompt."""

import random
from pathlib import Path

from mission.core.module import Request
from mission.core.questions import Dice, Number, Pick, PickSome, Roll, Unanswered
from mission.core.scenarios import create_game, prepare
from mission.session.record import Given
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


def play_with_real_dice(session, count, seed=0):
    """Plays at random, and answers as a person at a table might."""
    chance = random.Random(seed)

    def reply(asked):
        question = asked.question
        if isinstance(question, Dice):
            return Roll(tuple(chance.randint(1, sides) for sides in question.group))
        if isinstance(question, PickSome):
            return tuple(question.answers[:1])
        if isinstance(question, Number):
            return question.low + (0.5 if question.unit else 0)
        return chance.choice(question.answers) if isinstance(question, Pick) else question.default

    while len(session.moves) < count and session.game.result is None:
        moves = session.game.moves()
        move, given = chance.choice([move for move in moves if move.verb != "remove"] or moves), []
        while True:
            try:
                session.play(move, given=given)
                break
            except Unanswered as asked:
                given = [*session.unfinished.answers, Given(reply(asked), typed=True)]
    return session
