import random
import subprocess
import sys

import pytest

import mission
from mission.bots.lineup import make_bot
from mission.console.console import make_console
from mission.core.errors import IllegalMove
from mission.core.module import Request
from mission.core.questions import Roll
from mission.core.scenarios import create_game, prepare
from mission.tabletop.modules import MODULES
from mission.tabletop.terminal.view import TableView

each_module = pytest.mark.parametrize("module", MODULES)
TYPED = [
    "destroyed {u}",
    "destroyed {u} in close combat by {v}",
    "lost {u} 1",
    "moved {u} to {p}",
    "move {u} to {p}",
    "deploy {u} {p}",
    "fix {u} models {n}",
    "fix {u} at {p}",
    "fix {m} at {p}",
    "fix {m} hits {n}",
    "fix red score {n}",
    "fleeing {u}",
    "rallied {u}",
    "place {m} {p}",
    "fire {u} at {m}",
    "pickup",
    "pickup blue",
    "dropped",
    "bunker hit",
    "bunker dice 3",
    "trigger red {m}",
    "spot",
    "gather {m} {n}",
    "embark {u} in {v}",
    "disembark {u}",
    "hold {u}",
    "choose {u}",
    "move {u} to {m}",
    "turn {n}",
    "morale red -{n}",
    "{u}",
    "fix",
    "move {u}",
]


def anyone(chance):
    """Players who roll, and answer whatever is allowed."""

    def answer(question, seeded):
        if hasattr(question, "answers"):
            return chance.choice(question.answers)
        return seeded or (question.low if question.default is None else question.default)

    return answer


@each_module
@pytest.mark.parametrize("physical", [(), ("table",)])
def test_any_typed_move_is_refused_or_keeps_the_state_valid(module, physical):
    setup, view, console = prepare(Request(scenario=module, physical=physical)), TableView(), make_console(width=80)
    accepted = set()
    for seed in range(3):
        game, chance = create_game(setup, seed), random.Random(seed)
        game.source = anyone(chance)
        game.play("begin")
        while game.result is None:
            u, v = (chance.choice([unit.key for unit in game.state.units] or ["red scouts"]) for _ in "uv")
            point = f"{chance.randint(-30, 30)} {chance.randint(-30, 30)}"
            marker = chance.choice(game.state.markers).name
            text = chance.choice(TYPED).format(u=u, v=v, p=point, m=marker, n=chance.randint(0, 3))
            before = game.state.copy()
            try:
                move = game.parse(text)
                assert game.parse(str(move)) == move
                game.play(move)
                accepted.add(move.verb)
            except IllegalMove:
                assert game.state == before
                game.play(chance.choice(game.moves()))
            game.check()
            if chance.random() < 0.03:
                console.render_lines(view.draw_board(game, view.board(game), 80, 20))
                assert sum(len(entry.entries) or 1 for entry in view.menu_of(game, view.choices(game))) == len(
                    game.moves()
                )
        game.load(game.dump())
    assert len(accepted) >= 3, accepted


@each_module
def test_the_tactical_bot_beats_random_play_from_either_side(module):
    setup, margin = prepare(Request(scenario=module)), 0
    for seed in range(8):
        game, side = create_game(setup, seed), setup.sides[seed % 2]
        bots = {each: make_bot("tactical" if each == side else "random", module, seed) for each in setup.sides}
        while game.result is None:
            game.play(bots[game.actor].choose(game))
        margin += 2 * game.result.values[side] - 1
    assert margin >= 3


@each_module
def test_a_referee_reaches_a_result_with_enter_and_the_first_choice(module):
    game = create_game(prepare(Request(scenario=module, physical=("table",), options={"round_cap": 9})), 1)
    game.source = lambda question, seeded: seeded or question.default
    while game.result is None:
        game.play(game.moves()[0])
    assert game.turn >= 5
    assert not any(unit.models for unit in game.state.units)


def test_the_board_counts_a_phases_activations():
    game, console = mission.new_game("assault", 1), make_console(width=80)
    game.play("turn 1")
    game.play(next(move for move in game.moves() if move.verb == "hold"))
    with console.capture() as drawn:
        console.print(TableView().draw_board(game, TableView().board(game), 80, 20))
    assert "activations, 1 left" in drawn.get()


def test_a_traps_number_cannot_come_up_twice():
    game, offered = create_game(prepare(Request(scenario="booby-trap", physical=("table",))), 1), []

    def answer(question, seeded):
        if question.rule == "BTR-1":
            offered.append("".join(question.answers))
            return question.answers[-1]
        return Roll((6,)) if seeded else question.default

    game.source = answer
    for move in ("begin", "trigger red A", "trigger red B", "next"):
        game.play(move)
    assert offered == ["123456", "12345"]


def test_an_unknown_unit_gets_the_nearest_name():
    with pytest.raises(IllegalMove, match="Did you mean 'Sniper'"):
        mission.new_game("assault", 1).play("destroyed red snpier")


def test_listing_the_modules_loads_no_heavy_library():
    code = "import sys, mission.tabletop.modules; sys.exit('rich' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_dropped_rescue_is_not_given_to_a_side_by_guess():
    game = create_game(prepare(Request(scenario="epic", physical=("table",))), 1)
    game.source = lambda question, seeded: seeded or question.default
    for move in ("begin", "pickup", "dropped"):
        game.play(move)
    assert "Say which side" in game.refusal("pickup").reason


@pytest.mark.parametrize("physical", [(), ("table",)])
@pytest.mark.parametrize("side", ["red", "blue"])
def test_a_turn_heading_stops_at_the_side_that_it_names(physical, side):
    game = create_game(prepare(Request(scenario="booby-trap", physical=physical)), 1)
    game.source = lambda question, seeded: seeded or question.default
    game.play("begin")
    game.play(f"turn 2 {side} movement")
    assert (game.turn, game.actor) == (2, side)
