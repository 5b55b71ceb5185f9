"""A game with two sides, one of them the bot's."""

from tests.terminal.typed import mission, play, saved


def against_the_bot(*lines, physical=""):
    return play(*lines, scenario="slayer", physical=physical)


def test_the_bot_plays_the_other_side_and_undo_goes_back_past_its_moves():
    against_the_bot()
    start = saved().game.dump()
    output = mission("resume", lines=["auto"])
    game = saved().game
    assert f"{game.sides[1]}: " in output
    assert game.actor == game.sides[0]
    assert game.dump() != start
    mission("resume", lines=["undo"])
    assert saved().game.dump() == start


def test_a_game_against_the_bot_is_played_to_a_result_that_replays():
    assert "The game is over" in against_the_bot(*["auto"] * 30)
    assert all(saved().replayed_moves())
    assert "slayer 1" in mission("history")
