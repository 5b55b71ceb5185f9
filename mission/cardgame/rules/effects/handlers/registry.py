"""The table from each kind of effect to the function that carries it out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from cards.effects import Effect
from cards.kinds import FREE
from mission.cardgame.rules.state.effect_steps import Cause, Choosing, EffectStep, Offer, Outcome

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


Function = TypeVar("Function", bound=Callable[..., Any])
HANDLERS: dict[type, Callable[[CardGame, Any, Cause], Outcome]] = {}
NO_EFFECT_TESTS: dict[type, Callable[[CardGame, Any, Cause], bool]] = {}


def does(*kinds: type) -> Callable[[Function], Function]:
    return _registering(HANDLERS, kinds)


def idles(*kinds: type) -> Callable[[Function], Function]:
    """Registers a function that says whether the effect would do nothing. The function must not change the game."""
    return _registering(NO_EFFECT_TESTS, kinds)


def _registering(table: dict[type, Any], kinds: Sequence[type]) -> Callable[[Function], Function]:
    def enter(function: Function) -> Function:
        table.update(dict.fromkeys(kinds, function))
        return function

    return enter


def would_do_nothing(game: CardGame, effects: Iterable[Effect], cause: Cause) -> bool:
    return all(
        type(effect) in NO_EFFECT_TESTS and NO_EFFECT_TESTS[type(effect)](game, effect, cause) for effect in effects
    )


def ask(cause: Cause, question: str, offers: Sequence[Offer], may: bool = False) -> Outcome:
    """Asks the player to choose. If there is only one free option, it is taken without asking."""
    if not offers:
        return None
    if len(offers) == 1 and not may and offers[0].pay == FREE:
        return list(offers[0].steps)
    return Choosing(f"{cause.source}: {question}", cause, tuple(offers), may)


def picking(label: str, effect: Effect, cause: Cause, *picked: str) -> Offer:
    """An option that resolves the same effect again, with what the player has picked so far."""
    return Offer(label, (EffectStep(effect, replace(cause, picked=picked)),))
