"""The five steps of the Hostile turn (HOS-3, HOS-4, HOS-7 to HOS-9)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cards.notation import numbers
from mission.cardgame.rules.combat.hostile_moves import move_hostiles, next_step
from mission.cardgame.rules.combat.hostiles import bring_in
from mission.cardgame.rules.effects.modifiers import Situation, has_trait, in_force, total, traits_of
from mission.cardgame.rules.effects.triggers import announce
from mission.cardgame.rules.real_cards.learn import learn
from mission.cardgame.rules.state.effect_steps import ClosingRange
from mission.cardgame.rules.state.game_state import AttackStep, CardState, Hostile
from mission.cardgame.rules.state.log_events import HostileTurnBegan, Reticles, TimerMoved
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
        elif not any(rule.turns_away(game, card) for rule in game.setup.rules) and (
            hostile := bring_in(game, card, space, "HOS-3")
        ):
            announce(game, "reinforced", space=hostile.space, hostile=hostile)
            continue
        discard_hostile(game, card)


def reinforcement_draws(state: CardState) -> list[tuple[str, int, int | str]]:
    """The draws that are due, judged by the state at the start of the step."""
    held = {soldier.space for soldier in state.team}
    for hostile in state.hostiles:
        if hostile.card.always_reinforces and hostile.active:
            held.add(hostile.space)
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
        (hostile.name, hostile.space, _own_range(state, hostile, hostile.card.reinforce))
        for hostile in state.hostiles
        if hostile.card.reinforce is not None and hostile.active
        for _ in range(min(1 + _own_draws(state, hostile), MOST_DRAWS))
    ]
    return [draw for draw in draws for _ in range(min(1 + _more_draws(state, draw[1]), MOST_DRAWS))]


def _own_range(state: CardState, hostile: Hostile, usual: int | str) -> int | str:
    for trait, span in hostile.card.reinforce_in.items():
        if has_trait(trait, traits_of(state, hostile.space)):
            return span
    return usual


def _own_draws(state: CardState, hostile: Hostile) -> int:
    if not hostile.card.always:
        return 0
    return total(in_force(state, hostile, Situation(traits_of(state, hostile.space))), "reinforcements")


def _more_draws(state: CardState, space: int) -> int:
    return total(in_force(state, space, Situation(traits_of(state, space))), "reinforcements")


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
    if not game.awaits("hostile-moves"):
        move_hostiles(game)
        return
    for hostile in game.state.hostiles:
        if next_step(game, hostile):
            announce(game, "hostile-moves", space=hostile.space, hostile=hostile)
    game.state.due += (ClosingRange(),)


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
