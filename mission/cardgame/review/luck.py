"""Measures how lucky the attack rolls were, by comparing them with their exact odds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from mission.cardgame.odds.attacks import declared_odds, spread_of
from mission.cardgame.rules.combat.hostile_attacks import outcome_of
from mission.cardgame.rules.combat.soldier_attacks import terms_of
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import Declared, Hostile, Incoming
from mission.core.questions import Answer, Dice, Question, Roll
from mission.session.record import ReplayedMove


class Luck(Struct, frozen=True):
    attacks: int
    rolled: int  # Kills and Hits for the team, or Wounds against it.
    expected: float
    kinder: float  # The chance that the same attacks, rolled again, would go better for the team.
    harsher: float


class Throw(NamedTuple):
    rolled: int
    chances: Mapping[int, float]  # The chance of each result that the attack could have had.


class Throws:
    """Collects a game's attack rolls. A card played after a roll is not counted, since that is play and not luck."""

    def __init__(self) -> None:
        self.team: list[Throw] = []
        self.hostile: list[Throw] = []

    def watch(self, game: CardGame, told: ReplayedMove) -> None:
        """Play the move again on a copy of the game as it was before it."""
        answers = (asked.given.answer for asked in told.asked)

        def source(question: Question, seeded: Answer | None) -> Answer:
            answer = next(answers)
            if isinstance(question, Dice) and isinstance(answer, Roll) and question.amendable and not answer.cancelled:
                self._note(game, question, answer)
            return answer

        game.source = source
        game.play(told.move)

    def _note(self, game: CardGame, dice: Dice, roll: Roll) -> None:
        match () if dice.rule == "CRD-17" else game.state.pending:  # Only an attack's first roll is counted.
            case (Declared() as declared, *_) if declared_odds(game, declared):
                self.team.append(_team_throw(game, declared, roll))
            case (Incoming() as incoming, *_):
                self.hostile.append(_hostile_throw(game, incoming, dice, roll))


def _team_throw(game: CardGame, declared: Declared, roll: Roll) -> Throw:
    state = game.state
    terms, foe = terms_of(state, declared), state.foe(declared.foe)
    assert foe is not None

    def taken(kills: int, suppresses: int) -> int:
        if isinstance(foe, Hostile):
            return min(kills, foe.active + foe.suppressed)
        return min(kills + suppresses if state.printed(foe).suppress_damages else kills, foe.hits_left)

    chances: dict[int, float] = {}
    for result, chance in spread_of(terms).items():
        chances[taken(*result)] = chances.get(taken(*result), 0.0) + float(chance)
    return Throw(taken(*terms.results(*terms.faces(roll.faces))), chances)


def _hostile_throw(game: CardGame, incoming: Incoming, dice: Dice, roll: Roll) -> Throw:
    def lost(die: int, cover_die: int) -> int:
        blows = outcome_of(game, replace(incoming, roll=die, cover_roll=cover_die)).blows
        return sum(blow.soldier.health if blow.downed else min(blow.wounds, blow.soldier.health) for blow in blows)

    # Under a Commander the higher of two dice counts.
    kept = Counter((max(faces[:-1]), faces[-1]) for faces in product(*(range(1, sides + 1) for sides in dice.group)))
    ways: Counter[int] = Counter()
    for faces, count in kept.items():
        ways[lost(*faces)] += count
    chances = {wounds: count / kept.total() for wounds, count in ways.items()}
    return Throw(lost(max(roll.faces[:-1]), roll.faces[-1]), chances)


def luck_of(throws: Sequence[Throw], more_is_kind: bool) -> Luck | None:
    if not throws:
        return None
    totals = {0: 1.0}
    for throw in throws:
        before, totals = totals, {}
        for (total, chance), (more, share) in product(before.items(), throw.chances.items()):
            totals[total + more] = totals.get(total + more, 0.0) + chance * share
    rolled = sum(throw.rolled for throw in throws)
    above = sum(chance for total, chance in totals.items() if total > rolled)
    below = sum(chance for total, chance in totals.items() if total < rolled)
    expected = sum(total * chance for total, chance in totals.items())
    return Luck(len(throws), rolled, expected, *((above, below) if more_is_kind else (below, above)))
