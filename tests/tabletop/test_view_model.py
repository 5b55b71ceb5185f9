import msgspec
import pytest

import mission
from mission.core.module import Request
from mission.core.scenarios import create_game, prepare
from mission.tabletop.modules import MODULES
from mission.tabletop.view.reports import BLANK
from mission.tabletop.view.view import TableModel

VIEW = TableModel()


def refereed(module):
    """At its first checkpoint, with every usual answer."""
    game = create_game(prepare(Request(scenario=module, physical=("table",))), 1)
    game.source = lambda question, seeded: seeded or (question.low if question.default is None else question.default)
    while not VIEW.board(game).takes_reports:
        game.play(game.moves()[0])
    return game


@pytest.mark.parametrize("module", MODULES)
def test_every_offered_report_is_taken_and_the_example_set_up_is_legal(module):
    game = refereed(module)
    reports, plan = VIEW.query(game, "reports"), VIEW.query(game, "plan")
    groups = [*reports.objectives.values(), *reports.units.values(), *reports.sides.values()]
    for report in (each for group in (*groups, reports.corrections, reports.others) for each in group):
        assert game.refusal(report.move.replace(BLANK, "2")) is None, report
    placed = [
        msgspec.structs.replace(marker, at=plan.example[marker.name], lifted=("cover",))
        for marker in game.state.markers
    ]
    assert not any(game.layout.refusal(game.setup, marker, marker.at, placed) for marker in placed)


def test_a_hardpoint_may_go_only_on_the_front_line_of_its_zone():
    red, blue = VIEW.query(refereed("hardpoint"), "plan").areas
    assert (red.names, red.sites.runs, blue.sites.runs) == (["Bravo", "Charlie"], [(-12, -12, 12)], [(12, -12, 12)])


def test_the_board_says_what_things_pay_and_holds_no_seed():
    game = refereed("assault")
    board = VIEW.board(game)
    assert [each.worth for each in board.objectives][:2] == ["40 VP a round", "15 VP to red, 60 VP to blue"]
    assert (board.units[0].pays, board.limit) == (70, 400)
    assert "seed" not in msgspec.json.encode(board).decode()


def test_an_attack_carries_its_exact_odds():
    game = mission.new_game("slayer", seed=1)
    while not game.turn or game.actor != "red":
        game.play(game.moves()[-1])
    game.play("fix red sniper at 0 0")
    game.play("fix blue sapper at 0 20")
    choice = next(each for each in VIEW.choices(game) if each.move == "fire red-sniper at blue-sapper")
    assert choice.facts["wounds"] == pytest.approx(1 - (1 - 4 / 6 * 4 / 6) ** 2)
    assert (choice.facts["destroys"], choice.facts["action"]) == (0, "Fire at blue Sapper")
