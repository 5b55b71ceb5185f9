"""Resolving effects in order. It can pause for a choice, and go on with the rest (CRD-5, CRD-13)."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards.effects import Effect
from mission.cardgame.rules.effects.handlers import (  # noqa: F401
    cards_and_gear,
    compound,
    decks,
    event_cards,
    hostiles,
    locations,
    rolls,
    soldiers,
)
from mission.cardgame.rules.effects.handlers.registry import HANDLERS
from mission.cardgame.rules.effects.triggers import may_chain
from mission.cardgame.rules.state.effect_steps import Cause, EffectStep

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def resolve(game: CardGame, effects: Iterable[Effect], cause: Cause) -> None:
    run(game, [EffectStep(effect, cause) for effect in effects])


def run(game: CardGame, steps: Iterable[EffectStep]) -> None:
    state, left = game.state, deque(steps)
    while left and state.anyone_in_play():
        step = left.popleft()
        outcome = HANDLERS[type(step.effect)](game, step.effect, step.cause)
        if not outcome or not may_chain(game, len(outcome) if isinstance(outcome, list) else 1):
            continue
        if isinstance(outcome, list):
            left.extendleft(reversed(outcome))
        else:
            state.due = (replace(outcome, then=tuple(left)), *state.due)
            return
