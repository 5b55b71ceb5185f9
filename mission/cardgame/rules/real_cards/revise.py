"""Correcting any part of a described card, and the pieces that stand for it (CRD-7)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cards.kinds import Card, HostileCard, ObjectiveCard, PlaceCard, SoldierCard
from mission.cardgame.rules.effects.modifiers import lay_bonus
from mission.cardgame.rules.real_cards.form import entries, filled, form_fault, read_form
from mission.cardgame.rules.real_cards.interview import RULE
from mission.cardgame.rules.real_cards.learn import remember
from mission.cardgame.rules.real_cards.questions import About, CardWords
from mission.cardgame.rules.route.objective import targets_of
from mission.cardgame.rules.state.game_state import CardState

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def revise(game: CardGame, card: Card) -> None:
    examples = [each for each in entries(card) if len(each.options) != 1]
    example = "; ".join(f"{each.name}={each.value or each.example or 1}" for each in examples[:2])
    answer = game.ask(
        CardWords(
            kind="cards",
            subject=f"Changes to {card.name}, as in '{example}'",
            rule=RULE,
            check=lambda text: form_fault(card, (), text.split(";")),
            about=About(card, ()),
        )
    )
    revised = filled(card, read_form(answer if isinstance(answer, tuple) else str(answer).split(";"))).card
    _refit(game.state, card, revised)
    remember(game, revised)


def _refit(state: CardState, old: Card, new: Card) -> None:
    """Fits the pieces to the corrected card. They keep their damage, but a correction never takes one out of play."""
    if isinstance(old, HostileCard) and isinstance(new, HostileCard):
        for hostile in (each for each in state.hostiles if each.card.id == old.id):
            left = max(1, new.reticles - hostile.killed)
            hostile.suppressed = min(hostile.suppressed, left)
            hostile.active = left - hostile.suppressed
    if isinstance(old, SoldierCard) and isinstance(new, SoldierCard):
        for soldier in (each for each in state.soldiers if each.card.id == old.id and each.health):
            soldier.health = max(1, soldier.health + new.health - old.health)
    if isinstance(old, PlaceCard) and old.always != new.always:
        for space in state.route:
            space.bonuses = tuple(bonus for bonus in space.bonuses if bonus.source != old.name)
        for space in (each for each in state.route if each.card and each.card.id == old.id):
            for modifier in new.always:
                lay_bonus(state, space.number, new.name, modifier)
    if isinstance(old, ObjectiveCard) and isinstance(new, ObjectiveCard) and old.id == state.objective.card.id:
        fresh = targets_of(new, state.objective_space)
        if fresh != targets_of(old, state.objective_space):
            state.targets = fresh
