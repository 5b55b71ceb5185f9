"""The risk covers all that ending the turn brings."""

from random import Random

import pytest
from msgspec.structs import replace

import mission
from cards import effects as fx
from cards.terms import Environ
from mission.cardgame.bot import TacticalBot
from mission.cardgame.rules.state.effect_steps import Lasting
from mission.cardgame.rules.state.log_events import Suppressed, Wounded
from mission.cardgame.terminal.commands import odds
from mission.cardgame.view.queries import danger, risk
from mission.core.moves import Pass
from tests.cardgame.tables import arranged


def standing_in(*lines, **fields):
    game = arranged(*lines)
    game.state.mission = game.state.route[0].card = replace(game.state.mission, **fields)
    game.setup = replace(game.setup, cards=game.setup.cards | {game.setup.mission: game.state.mission})
    return game


def harmed_by_ending_the_turn(game, seed):
    trial, random, events = game.clone(seed), Random(seed), []
    while trial.result is None and (trial.turn == game.turn or trial.state.pending):
        moves = trial.moves()
        events += trial.play(Pass() if Pass() in moves else random.choice(moves) if trial.state.pending else "end")
    return {event.soldier for event in events if isinstance(event, Wounded | Suppressed)}


def test_a_quiet_table_has_no_risk():
    found = risk(arranged())
    assert not found.estimated and not any(each.wounded or each.suppressed for each in found.risks.values())


def test_an_environ_is_a_risk_only_of_its_own_penalty():
    game = standing_in(environ=(Environ("Cold", 5),))
    ada = risk(game).risks["Ada"]
    assert (ada.wounded, ada.suppressed) == (0, 0.4)
    assert "~40%" in odds(game, ()).plain
    game.state.lasting += (Lasting("Hardy (Cold)", "counter", "mission", soldier="Ada"),)
    assert (risk(game).risks["Ada"].suppressed, risk(game).risks["Bo"].suppressed) == (0, 0.4)


@pytest.mark.parametrize("at", ["turn-end", "timer", "hostile-turn-end", "turn"])
def test_a_trigger_before_the_next_move_counts(at):
    found = risk(standing_in(triggers=(fx.Trigger(at, (fx.Wound(2),)),)))
    assert (found.risks["Bo"].wounded, found.risks["Bo"].wounds, found.estimated) == (1, 2, False)


def test_reinforcements_count_unless_they_are_stopped():
    game = standing_in(reinforce="0-9")
    seen = sum("Ada" in harmed_by_ending_the_turn(game, seed) for seed in range(400)) / 400
    ada = risk(game).risks["Ada"]
    assert seen > 0.05 and ada.wounded + ada.suppressed == pytest.approx(seen, abs=0.08)
    assert risk(game) == danger(game) == risk(game.clone(99))
    game.state.lasting += (Lasting("Jammer", "no-reinforcements"),)
    assert risk(game).risks["Ada"].wounded == 0


def test_a_real_deck_that_no_pack_lists_gives_a_floor():
    game = standing_in(reinforce="0-9")
    game.setup = replace(game.setup, physical=("hostiles",), hostile_deck=())
    assert "Not counted: your cards, reinforcements." in odds(game, ()).plain


def test_a_turn_that_wins_has_no_risk():
    game = arranged("fix add lookouts 1")
    assert any(each.wounded for each in risk(game).risks.values())
    game.state.objective.phase = "active"
    assert not any(each.wounded for each in risk(game).risks.values())


def test_a_hostile_that_aims_finds_a_soldier_who_has_no_counter_in_the_cup():
    game = arranged("fix add lookouts 1", "fix add lookouts 1")
    game.state.lasting += (Lasting("Jammer", "no-reinforcements"),)
    game.state.soldier("Ada").health = game.state.soldier("Bo").health = 1
    game.state.cup = tuple(each.name for each in game.state.team[2:])
    for hostile in game.state.hostiles:
        hostile.card, hostile.target = replace(hostile.card, aims="weakest"), "Ada"
    assert risk(game).risks["Bo"].wounded > 0.05


def check_a_bot_game(scenario, seed):
    """Gives the number of times that a Soldier was shown to be safe."""
    game, bot, safe_in_all = mission.new_game(scenario, seed=seed), TacticalBot(), 0
    while game.result is None:
        move = bot.choose(game)
        if move.verb == "end" and not (found := risk(game)).is_floor:
            safe = {name for name, each in found.risks.items() if not (each.wounded or each.suppressed)}
            safe_in_all += len(safe)
            for other in range(10 if safe else 0):
                assert safe.isdisjoint(harmed_by_ending_the_turn(game, other)), f"turn {game.turn}"
        game.play(move)
    return safe_in_all


def test_whenever_the_risk_shows_none_ending_the_turn_does_no_harm():
    assert sum(check_a_bot_game(name, seed) for name in ("final-demand", "first-contact") for seed in (1, 2)) > 5
