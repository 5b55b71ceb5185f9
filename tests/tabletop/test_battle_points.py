"""Fog of War has one score, which has the bonuses in it. `released/` has saves of format 2, which kept them apart."""

from pathlib import Path

import pytest

from mission import new_game
from mission.session.session import Session
from mission.tabletop.modules import MODULES
from mission.tabletop.view.board import board_of
from mission.tabletop.view.queries import score_of


@pytest.mark.parametrize(
    "name, scores, bonuses", [("played", [19, 3], [2, 0]), ("conceded", [0, 24], [0, 4]), ("drawn", [10, 10], [0, 0])]
)
def test_a_released_game_opens_with_its_battle_points_and_still_replays(name, scores, bonuses):
    session = Session.open(Path(__file__).with_name("released") / f"fog-{name}.json", to_play=False)
    summary = session.game.summary()
    assert [list(summary[part].values()) for part in ("scores", "bonuses")] == [scores, bonuses]
    assert all(session.replayed_moves())


@pytest.mark.parametrize("ending", ["turn end", "concede red", "declare blue"])
@pytest.mark.parametrize("module", MODULES)
def test_the_headline_the_sheet_and_the_summary_agree(module, ending):
    game = new_game(module, 1, options={"round_cap": 3})
    game.play(ending)
    board, entries = board_of(game), score_of(game).entries
    added = {
        side: sum(each.points for each in entries if each.side == side and each.tally != "Kill Points")
        for side in game.sides
    }
    assert game.result and {side.name: side.score for side in board.sides} == added == game.summary()["scores"]
    assert all(f"{side} {score}" in board.standing for side, score in added.items())
