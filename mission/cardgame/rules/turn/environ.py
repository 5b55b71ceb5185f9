"""Rolls against a printed number: Environ, with Hardy, and tests such as Pick (ENV-1, ENV-2)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cards.terms import Environ
from mission.cardgame.rules.combat.wounds import suppress, wound
from mission.cardgame.rules.effects.lasting import counter_named
from mission.cardgame.rules.effects.modifiers import (
    Situation,
    bonus_to,
    cards_in_play,
    changes,
    in_force,
    total,
    traits_of,
)
from mission.cardgame.rules.state.effect_log_events import Tested
from mission.cardgame.rules.state.game_state import CardState, Soldier
from mission.cardgame.rules.state.log_events import ModifiedDie
from mission.cardgame.rules.turn.costs import spend_counter
from mission.core.questions import Dice

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


MOST_STEPS = 5


def hardy(kind: str) -> str:
    return f"Hardy ({kind.title()})"


def number_for(soldier: Soldier, skill: str) -> int:
    """The best number that the Soldier's cards give them for the test, or 0 if they have none."""
    tests: list[dict[str, int]] = [getattr(card, "tests", {}) for card in cards_in_play(soldier)]
    return min((each[skill] for each in tests if skill in each), default=0)


def _situation(state: CardState, soldier: Soldier, test: str, is_environ: bool) -> Situation:
    """The test's name counts as a trait of the Location, so a bonus for Hot rolls helps only those."""
    place = state.space(soldier.space).card
    climates = {each.kind.lower() for each in place.environ} if place and is_environ else set()
    return Situation((traits_of(state, soldier.space) - climates) | {test.lower()})


def passes(game: CardGame, soldier: Soldier, stat: str, test: str, needs: int, rule: str, modifier: int = 0) -> bool:
    state = game.state
    situation = _situation(state, soldier, test, stat == "environ")
    added = changes(in_force(state, soldier, situation), stat) + ((("the card", modifier),) if modifier else ())
    (die,) = game.roll(
        Dice(subject=f"{soldier.name} rolls for {test}", rule=rule, group=(10,), roller=soldier.name)
    ).faces
    roll = ModifiedDie(die, added)
    game.record(Tested(soldier.name, test, roll, needs, rule=rule))
    return roll.total >= needs


def printed_wounds(state: CardState, soldier: Soldier, kind: str) -> int:
    """The Wounds that cards give for a failed roll, in place of the usual penalty (ENV-4)."""
    if not state.varying:
        return 0
    return max(0, total(in_force(state, soldier, _situation(state, soldier, kind, True)), "environ-wounds"))


def roll_environ(game: CardGame, soldier: Soldier, kind: str, needs: int) -> None:
    penalty, wounds = game.setup.options.environ_penalty, printed_wounds(game.state, soldier, kind)
    if passes(game, soldier, "environ", kind.title(), needs, "ENV-1") or (penalty == "none" and not wounds):
        return
    if counter := counter_named(game.state, soldier, hardy(kind)):
        spend_counter(game, soldier, counter, "ENV-2")
    elif wounds:
        wound(game, soldier, wounds, kind.title(), "ENV-4")
    elif penalty == "wound":
        wound(game, soldier, 1, kind.title(), "ENV-2")
    else:
        suppress(game, soldier, 1, f"by {kind.title()}", "ENV-2")


def roll_environs(game: CardGame) -> None:
    state = game.state
    for soldier in state.team:
        card = state.route[soldier.space - 1].card
        for environ in card.environ if card else ():
            for _ in range(rolls_due(state, soldier, environ)):
                roll_environ(game, soldier, environ.kind, environ.roll)


def rolls_due(state: CardState, soldier: Soldier, environ: Environ) -> int:
    """Each point of `environ-rolls` repeats the whole step."""
    repeats = bonus_to(state, soldier, "environ-rolls") if state.varying else 0
    return environ.times * max(0, min(1 + repeats, MOST_STEPS))
