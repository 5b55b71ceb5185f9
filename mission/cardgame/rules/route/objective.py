"""Activating the Objective (OBJ-1 to OBJ-4, OBJ-15)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cards.kinds import HostileCard, ObjectiveCard
from cards.names import plural
from mission.cardgame.rules.combat.hostiles import arrive, draw_hostiles, show_manual_text
from mission.cardgame.rules.combat.wounds import is_protected
from mission.cardgame.rules.effects.bans import activating_ban
from mission.cardgame.rules.effects.modifiers import lay_bonus, reach_of
from mission.cardgame.rules.effects.resolving import resolve
from mission.cardgame.rules.effects.staying_events import raise_obstacle
from mission.cardgame.rules.effects.triggers import announce
from mission.cardgame.rules.moves import Activate
from mission.cardgame.rules.real_cards.learn import learn
from mission.cardgame.rules.route.further_goals import unmet_goals
from mission.cardgame.rules.state.effect_steps import Cause
from mission.cardgame.rules.state.game_state import CardState, Soldier, Target, names_of
from mission.cardgame.rules.state.log_events import Activated
from mission.cardgame.rules.turn.costs import cost_refusal, pay
from mission.cardgame.rules.turn.flow import OBJECTIVE_FLOW
from mission.cardgame.rules.turn.result import goals, turns_to_deadline, unmet_extra
from mission.core.errors import Refusal
from mission.core.events import Note

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame

ON_SITE = "have a Soldier on site"


def activate_refusal(game: CardGame, soldier: Soldier, move: Activate) -> Refusal | None:
    state = game.state
    if state.objective.phase != "inactive":
        if game.setup.kind.escape:
            return Refusal("An Escape Objective starts active, and is never activated.", "ESC-2")
        return Refusal("The Objective has been activated already.", "OBJ-2")
    if soldier.space != state.objective_space - 1:
        return Refusal(f"{soldier.name} must stand in space {state.objective_space - 1} to activate it.", "OBJ-2")
    ban = activating_ban(state, soldier) if game.setup.has_bans else None
    return ban or cost_refusal(game, soldier, state.objective.card.pay)


def activate(game: CardGame, soldier: Soldier, move: Activate) -> None:
    """Turn the Objective over and bring in its defenders."""
    read_objective(game)
    if refusal := activate_refusal(game, soldier, move):  # Its price may have been learned only now.
        game.record(Note(f"The Objective stays Inactive: {refusal.reason.rstrip('.')}", rule=refusal.rule))
        return
    objective = game.state.objective
    OBJECTIVE_FLOW.fire(objective, "activate")
    objective.activated_on = game.state.turn
    game.record(Activated(soldier.name, objective.card.name, rule="OBJ-2"))
    resolve(game, pay(game, soldier, objective.card.pay), Cause(objective.card.name, (soldier.name,), soldier.space))
    bring_defenders(game, soldier)
    extend_text(game)
    for rule in game.setup.rules:
        rule.on_activation(game)
    announce(game, "activated", [soldier], game.state.objective_space)


def bring_defenders(game: CardGame, activator: Soldier | None = None) -> None:
    """Draws and marks the Objective's first Hostiles (OBJ-4), and then resolves its text."""
    state = game.state
    card, space = state.objective.card, state.objective_space
    raise_obstacle(game, card, space)
    draw_hostiles(game, state.space(space), "OBJ-3", marked=True)
    for card_id in card.quarries:
        arrive(game, game.card(HostileCard, card_id), space, "OBJ-15", marked=True, quarry=True)
    resolve(
        game, card.effects, Cause(card.name, names_of([activator] if activator else state.soldiers_in(space)), space)
    )
    show_manual_text(game, card)


def lay_objective_text(state: CardState, elsewhere: bool) -> None:
    """The Objective's modifiers to itself apply from the start. Those to other spaces apply once it is active."""
    card = state.objective.card
    for modifier in card.always:
        waits = reach_of(modifier) != "this" and getattr(modifier, "lasts", None) != "mission"
        if waits == elsewhere:
            lay_bonus(state, state.objective_space, card.name, modifier)


def extend_text(game: CardGame) -> None:
    lay_objective_text(game.state, elsewhere=True)


def targets_of(card: ObjectiveCard, space: int) -> list[Target]:
    printed = card.targets
    if printed is None:
        return []
    numbered = [f"{printed.name} {number + 1}" for number in range(printed.count)]
    return [Target(name, space, printed.hits) for name in (numbered if printed.count > 1 else [printed.name])]


def read_objective(game: CardGame) -> None:
    """A real Objective is described as it is turned over (CRD-10)."""
    state = game.state
    if "effects" in state.objective.card.unknown:
        card = learn(game, state.objective.card, "targets", "turns", "effects")
        state.targets = targets_of(card, state.objective_space)
        lay_objective_text(state, elsewhere=False)


def still_needed(game: CardGame) -> Iterator[str]:
    """What the team must still do to succeed, in order."""
    state = game.state
    card = state.objective.card
    if empty := sum(space.card is None for space in state.route):
        yield f"place {plural(empty, 'more Location')}"
    if state.objective.phase == "inactive":
        yield f"activate the Objective from space {state.objective_space - 1}"
    if state.objective.phase != "complete":
        if card.declared:
            yield "meet the goal that the card prints, then 'declare success'"
        for goal in goals(game):
            yield from goal.needs(game)
        if card.quarry and (
            state.objective.phase == "inactive" or ((unmet := unmet_extra(game)) and unmet.rule == "OBJ-15")
        ):
            in_play = [hostile.card.name for hostile in state.hostiles if hostile.quarry]
            names = in_play or [game.setup.cards[card_id].name for card_id in card.quarries]
            yield f"{'capture' if card.capture else 'kill'} {' and '.join(names)}"
        yield from (goal.need for goal in unmet_goals(state))
        if card.on_site and not state.escaping:
            yield ON_SITE
    if state.escaping:
        away = ", ".join(soldier.name for soldier in state.team if soldier.space != 1)
        if away or not state.team:
            yield f"bring {away or 'the team'} to space 1"
        elif state.result is None:
            yield "keep everyone in space 1"
    elif state.mission.raid:
        yield "then escape to space 1"
    if (turns := turns_to_deadline(state)) is not None:
        yield f"all within {plural(turns, 'turn')}"
    for soldier in state.team:
        if is_protected(state, soldier):
            yield f"keep {soldier.name} alive"
