"""The five steps of the Hostile turn (HOS-3, HOS-4, HOS-7 to HOS-9)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cards.notation import numbers
from mission.cardgame.rules.combat.hostile_attacks import can_reach
from mission.cardgame.rules.combat.hostiles import announce_entry, announce_exit, bring_in
from mission.cardgame.rules.effects.lasting import has, on_moving
from mission.cardgame.rules.effects.modifiers import in_force, total
from mission.cardgame.rules.effects.triggers import announce
from mission.cardgame.rules.real_cards.learn import learn
from mission.cardgame.rules.state.game_state import AttackStep, CardState, Hostile
from mission.cardgame.rules.state.log_events import HostileMoved, HostileTurnBegan, Reticles, TimerMoved
from mission.cardgame.rules.turn.piles import discard_hostile, draw_hostile
from mission.cardgame.rules.turn.result import check_result, fail, turns_to_deadline
from mission.core.events import Note

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


MOST_DRAWS = 5  # One card draws at most this many reinforcements in one step.


def reinforce(game: CardGame) -> None:
    state = game.state
    game.record(HostileTurnBegan(rule="TRN-1"))
    if state.reinforcements_stopped:
        game.record(Note("No reinforcements come this turn", rule="CRD-5"))
        return
    for place in state.route:
        if place.card and place.card.unknown and (place.card.always_reinforces or state.soldiers_in(place.number)):
            learn(game, place.card, "reinforce")
    for name, space, span in reinforcement_draws(state):
        card = draw_hostile(game, f"reinforcements of {name}", "HOS-3")
        if card is None:
            continue
        if card.value not in numbers(span):
            game.record(
                Note(
                    f"{name} reinforces on {span}: {card.name} (value {card.value}) is discarded",
                    rule="HOS-3",
                )
            )
        elif not any(rule.turns_away(game, card) for rule in game.setup.rules) and bring_in(game, card, space, "HOS-3"):
            continue
        discard_hostile(game, card)


def reinforcement_draws(state: CardState) -> list[tuple[str, int, int | str]]:
    """The draws that are due, judged by the state at the start of the step."""
    held = {soldier.space for soldier in state.team}
    draws = [
        (card.name, space.number, card.reinforce)
        for space in state.route
        if (card := space.card) and card.reinforce is not None
        if (space.number in held or card.always_reinforces) and not state.is_closed(space.number)
    ]
    if state.lasting:
        quiet = {each.space for each in state.lasting if each.what == "no-reinforcements"}
        draws = [draw for draw in draws if draw[1] not in quiet]
    draws += [
        (hostile.name, hostile.space, hostile.card.reinforce)
        for hostile in state.hostiles
        if hostile.card.reinforce is not None and hostile.active
    ]
    return [
        draw for draw in draws for _ in range(min(1 + total(in_force(state, draw[1]), "reinforcements"), MOST_DRAWS))
    ]


def begin_attacks(game: CardGame) -> None:
    state = game.state
    for inspirer in state.hostiles:
        if inspirer.card.inspire and any(hostile.suppressed for hostile in state.hostiles):
            game.record(Note(f"{inspirer.name} inspires the Hostiles", rule="HOS-10"))
            _shed_suppress(game, "HOS-10")
    if state.hostiles:
        state.pending += (AttackStep(),)
        state.attackers = tuple([(hostile.name, False) for hostile in state.hostiles])
        announce(game, "attack-step")


def close_range(game: CardGame) -> None:
    state, emptied = game.state, []
    for hostile in state.hostiles:
        if hostile.active and not is_immobile(state, hostile):
            for step, way in _steps(game, hostile):
                if state.has_card(hostile.space + step) and not state.is_closed(hostile.space + step):
                    move_hostile(game, hostile, step, way)
                    emptied.append(hostile.space - step)
                    break
    for space in dict.fromkeys(emptied):  # This waits until all have moved, since another Hostile may have moved in.
        announce_exit(game, space)


def move_hostile(game: CardGame, hostile: Hostile, step: int, way: str) -> None:
    hostile.space += step
    game.record(HostileMoved(hostile.name, hostile.space, hostile.target, way, id=hostile.id, rule="HOS-7"))
    on_moving(game, hostile)
    announce_entry(game, hostile)


def is_immobile(state: CardState, hostile: Hostile) -> bool:
    card = hostile.card
    if card.immobile or (card.immobile_after and hostile.killed >= card.immobile_after):
        return True
    return bool(state.lasting) and has(state, "no-move", hostile=hostile.id)


def _steps(game: CardGame, hostile: Hostile) -> list[tuple[int, str]]:
    """The steps that it would take, the first choice first (HOS-11)."""
    target, reach = game.state.soldier(hostile.target), numbers(hostile.card.range)
    gap = target.space - hostile.space
    if hostile.card.maintain is not None:  # KEY-2
        reach = frozenset((hostile.card.maintain,))
        if abs(gap) in reach:
            return []
    elif can_reach(game, hostile, target) if hostile.card.attack else abs(gap) in reach:
        return []
    toward = 1 if gap > 0 else -1
    if abs(gap) >= min(reach):
        return [(toward, "toward")]
    ahead = game.state.direction
    return [(-toward, "away from")] if gap else [(ahead, "away from"), (-ahead, "away from")]


def remove_suppress(game: CardGame) -> None:
    _shed_suppress(game, "HOS-8")


def _shed_suppress(game: CardGame, rule: str) -> None:
    for hostile in game.state.hostiles:
        if hostile.suppressed:
            hostile.suppressed -= 1
            hostile.active += 1
            game.record(Reticles(hostile.name, hostile.active, hostile.suppressed, id=hostile.id, rule=rule))


def advance_timer(game: CardGame) -> None:
    state = game.state
    state.timer -= 1
    game.record(TimerMoved(state.timer, rule="HOS-9"))
    check_result(game)
    if state.result is None and turns_to_deadline(state) == 1:
        fail(game, "the Objective's deadline passed", "END-5")
    for rule in game.setup.rules:
        if state.result is None:
            rule.on_turn_end(game)
    if state.result is None:
        announce(game, "timer")
        announce(game, "hostile-turn-end")
