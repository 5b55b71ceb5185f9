"""Estimates the harm that ending the turn brings, by playing the rules themselves from here to the next turn."""

from collections import Counter
from functools import lru_cache
from math import prod
from random import Random
from typing import NamedTuple

from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import EndTurn, Pay
from mission.cardgame.rules.state.game_state import Upkeep
from mission.cardgame.rules.state.log_events import Suppressed, Wounded
from mission.core.moves import Move, Pass
from mission.core.questions import Answer, Dice, Pick, Question, Roll

TRIALS = 120  # Each result of a d10 with a d6 comes up twice.


class Harm(NamedTuple):
    """What one trial does to the team."""

    wounds: Counter[str]
    downed: set[str]
    suppressed: set[str]


def trials(game: CardGame) -> list[Harm]:
    """One trial is enough if nothing is left to chance. Raises Unanswered if a real card's number is unknown."""
    game, first = game.clone(), _EvenLuck(0)
    for soldier in () if game.state.pending else game.state.team:
        soldier.hand = ()  # No card is played, so the game need not stop to offer one.
    game.restore(game.state)
    game.moves()  # The moves are listed once here, and every trial reuses the list.
    harms = [_end_turn(game, first)]
    if first.has_met_chance:
        harms += [_end_turn(game, _EvenLuck(number)) for number in range(1, TRIALS)]
    return harms


@lru_cache(maxsize=512)
def _spread(subject: str, occurrence: int) -> list[float]:
    """A number below 1 for each trial, with one in each equal part of that range."""
    random = Random(f"{subject} {occurrence}")
    return [(part + random.random()) / TRIALS for part in random.sample(range(TRIALS), TRIALS)]


class _EvenLuck:
    """Answers so that over all trials each roll and draw has its fair share. It never looks at the game's own dice."""

    def __init__(self, trial: int) -> None:
        self.trial, self.has_met_chance = trial, False
        self.asked: Counter[str] = Counter()

    def __call__(self, question: Question, seeded: Answer | None) -> Answer | None:
        if seeded is None:
            return None
        self.has_met_chance |= question.kind != "hands"  # No card is played, so a hand changes nothing.
        point = _spread(question.subject, self.asked[question.subject])[self.trial]
        self.asked[question.subject] += 1
        if isinstance(question, Pick):
            return sorted(question.answers)[int(point * len(question.answers))]
        assert isinstance(question, Dice)
        outcome, faces = int(point * prod(question.group)), []
        for sides in reversed(question.group):
            outcome, face = divmod(outcome, sides)
            faces.append(face + 1)
        return Roll(tuple(reversed(faces)))


def _end_turn(game: CardGame, luck: _EvenLuck) -> Harm:
    trial, harm = game.clone(), Harm(Counter(), set(), set())
    trial.source = luck
    while trial.result is None and (trial.turn == game.turn or trial.state.pending):
        for event in trial.play(_passive_move(trial)):
            if isinstance(event, Wounded):
                harm.wounds[event.soldier] += event.wounds
                harm.downed.update(() if event.health else (event.soldier,))
            elif isinstance(event, Suppressed):
                harm.suppressed.add(event.soldier)
    return harm


def _passive_move(game: CardGame) -> Move:
    """No card is played, and no XP is paid but for Retain."""
    if not game.state.pending:
        return EndTurn()
    moves = game.moves()
    wanted = Pay() if isinstance(game.state.pending[0], Upkeep) else Pass()
    return wanted if wanted in moves else moves[0]
