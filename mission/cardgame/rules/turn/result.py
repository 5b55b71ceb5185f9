"""Success and failure (END, ESC-4, ESC-9)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mission.cardgame.rules.combat.hostiles import retarget
from mission.cardgame.rules.combat.wounds import down, is_protected
from mission.cardgame.rules.route.further_goals import is_delivery_lost, unmet_goals
from mission.cardgame.rules.seam import ObjectiveKind, objective_kind
from mission.cardgame.rules.state.game_state import CardState
from mission.cardgame.rules.state.log_events import Completed
from mission.cardgame.rules.turn.flow import OBJECTIVE_FLOW
from mission.core.errors import Refusal
from mission.core.events import Note
from mission.core.result import Result

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame

TEAM = "team"


def succeed(game: CardGame, reason: str, rule: str) -> None:
    game.finish(Result("success", reason, rule, {TEAM: 1.0}))


def fail(game: CardGame, reason: str, rule: str) -> None:
    game.finish(Result("failure", reason, rule, {TEAM: 0.0}))


def has_escaped(state: CardState) -> bool:
    return {soldier.space for soldier in state.team} == {1}


def check_result(game: CardGame) -> None:
    """Down those who are at Health 0, and end the mission if it is decided. Nothing may be under way."""
    state = game.state
    for rule in game.setup.hooked["on_settled"]:
        rule.on_settled(game)
    # A Soldier whom this Action Downs still counts as on site, or as home (END-6).
    done = (state.escaping or state.objective.phase == "active") and _is_done(game)
    if (
        not done
        and state.timer > 0
        and _all_stand(state)
        and not (state.objective.phase == "active" and _kinds_failure(game))
        and not (state.objective.card.deliver and is_delivery_lost(state))
    ):
        return
    fallen = [soldier for soldier in state.soldiers if not soldier.health and soldier.status == "in play"]
    for soldier in fallen:
        down(game, soldier)
    if failure := _printed_failure(game):
        fail(game, failure.reason, failure.rule)
    elif done or (fallen and _is_done(game)):
        complete(game)
    if state.result is None:
        team = state.team
        if not team:
            fail(game, "no Soldier is left in play", "END-4")
        elif state.timer <= 0:
            fail(game, "time ran out", "END-3")
        elif is_delivery_lost(state):
            fail(game, "what had to be delivered was lost", "OBJ-20")
        elif len(team) < len(state.soldiers):
            retarget(game)


def _all_stand(state: CardState) -> bool:
    """Whether some Soldier is in play, none is at Health 0, and no Hostile has lost its target."""
    standing, protects = False, state.mission.protect or state.objective.card.protect
    for soldier in state.soldiers:
        if soldier.status == "in play":
            if not soldier.health:
                return False
            standing = True
        elif soldier.status == "kia" or (protects and is_protected(state, soldier)):
            return False
        else:
            for hostile in state.hostiles:
                if hostile.target == soldier.name:
                    return False
    return standing


def goals(game: CardGame) -> list[ObjectiveKind]:
    """The goals, all of which must be met. There are none if only `declare` can complete the Objective (KEY-6)."""
    card = game.state.objective.card
    return [] if card.declared else [game.setup.kind, *map(objective_kind, card.also)]


def _others_are_met(game: CardGame) -> bool:
    return not game.state.objective.card.declared and all(goal.is_met(game) for goal in goals(game)[1:])


def _is_done(game: CardGame) -> bool:
    state = game.state
    if state.objective.phase == "active":
        is_met = game.setup.kind.is_met(game) and not state.objective.card.at_turn_end
        return is_met and _others_are_met(game) and not unmet_extra(game)
    return state.escaping and has_escaped(state)


def unmet_extra(game: CardGame) -> Note | None:
    """Says which extra condition on the Objective's card is not met, such as a named Hostile or On Site (END-2)."""
    state = game.state
    card = state.objective.card
    if card.quarry and (quarry := next((hostile for hostile in state.hostiles if hostile.quarry), None)):
        return Note(f"Objective check: {quarry.name} is still in play", rule="OBJ-15")
    if card.quarry and game.setup.kind.escape and state.turn == 1:  # It appears only with the pursuit (ESC-3).
        return Note("Objective check: the Hostile that must be killed has yet to appear", rule="OBJ-15")
    if card.on_site and not state.escaping and not state.soldiers_in(state.objective_space):
        return Note("Objective check: no Soldier is on site", rule="OBJ-14")
    return next(
        (Note(f"Objective check: the team must still {need}", rule=rule) for need, rule in unmet_goals(state)), None
    )


def check_objective(game: CardGame) -> None:
    """The check at the end of the Soldier turn."""
    if game.state.objective.phase != "active":
        return
    needed = goals(game)
    waits = len(needed) > 1 or game.state.objective.card.at_turn_end
    met = [goal.is_met_at_turn_end(game) or (waits and goal.is_met(game)) for goal in needed]
    if met and all(met):
        if unmet := unmet_extra(game):
            game.record(unmet)
        else:
            complete(game)


def _printed_failure(game: CardGame) -> Refusal | None:
    state = game.state
    for soldier in state.soldiers:
        if soldier.health:
            continue
        if soldier.status == "kia" and game.setup.options.escape_needs_everyone:
            return Refusal("a Soldier was KIA", "ESC-4")
        if soldier.status in ("downed", "kia") and is_protected(state, soldier):
            return Refusal("the protected Soldier was Downed", "END-5")
    return _kinds_failure(game)


def _kinds_failure(game: CardGame) -> Refusal | None:
    return game.setup.kind.failure(game) if game.state.objective.phase == "active" else None


def turns_to_deadline(state: CardState) -> int | None:
    """Soldier turns left for the Objective, this one included. The turn of activation is the first (END-9)."""
    objective = state.objective
    if objective.card.deadline is None or objective.phase != "active":
        return None
    return objective.activated_on + objective.card.deadline - state.turn


def complete(game: CardGame) -> None:
    """The Objective is complete, or a raid has come home."""
    state = game.state
    if state.objective.phase == "active":
        OBJECTIVE_FLOW.fire(state.objective, "complete")
        game.record(Completed(state.objective.card.name, rule=game.setup.kind.rule))
        if state.mission.raid:
            state.escaping = True
            game.record(Note("Now the team must escape to the Mission", rule="ESC-9"))
            if not has_escaped(state):
                return
    if not state.team:
        succeed(game, "the Objective was completed as the last Soldier fell", "END-6")
    elif state.escaping:
        succeed(game, "the team escaped", "ESC-9" if state.mission.raid else "ESC-4")
    else:
        succeed(game, "the Objective is complete", "END-1")
