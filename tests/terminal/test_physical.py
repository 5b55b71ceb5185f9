from tests.terminal.typed import REAL, health, mission, moves, play, saved

# Lookouts wound on 6 or more, and a cover roll of 6 defeats any Cover here.
ONE = ("fix add lookouts 1", "ada")
TWO = (*ONE, "fix add lookouts 1", "bo")


def test_a_hostile_turn_takes_only_its_dice_and_tells_each_result_once():
    output = play(*TWO, "end", "6 6", "0 6", physical=REAL)
    assert (health("Ada"), health("Bo"), saved().game.turn) == (5, 3, 2)
    assert output.count("Ada takes 1 Wound") == 1
    assert output.index("Ada takes 1 Wound") < output.index("attacks Bo (d10 d6)")


def test_an_impossible_die_or_card_is_asked_for_again():
    output = play(
        "place ada dyke",
        "dragon",
        "n",
        "pnut gun",
        "punt",
        "zed",
        "kit",
        "look",
        "bo",
        "end",
        "11 2",
        "1 1",
        physical=REAL,
    )
    assert "'dragon' is not listed" in output
    assert "'zed' is not among" in output
    assert "A d10 cannot show 11" in output
    assert [(each.name, each.target) for each in saved().game.state.hostiles] == [
        ("Punt Gun", "Kit"),
        ("Lookouts", "Bo"),
    ]


def test_the_cards_of_a_pile_keep_their_numbers_as_it_empties():
    # Bosun is first in the list, and there is only one; Lookouts are fourth.
    output = play("place ada dyke", "1", "ada", "1", "4", "bo", physical=REAL)
    assert "No Bosun (value 3) is left" in output
    assert [each.name for each in saved().game.state.hostiles] == ["Bosun", "Lookouts"]


def test_enter_rolls_the_dice_that_the_seed_would_have_rolled():
    play("fix add lookouts 1", "end", "", physical="dice,hands")
    typed = saved().game.dump()
    play("fix add lookouts 1", "end", physical="hands")
    assert saved().game.dump() == typed


def test_a_dice_line_takes_a_modifier_or_cancel():
    play(*TWO, "end", "5 6 +1", "0 6 cancel", physical=REAL)
    assert (health("Ada"), health("Bo")) == (5, 5)


def test_a_card_that_cannot_be_played_on_the_dice_line_is_asked_for_again():
    play(*ONE, "end", "9 6 ada gunboat", "9 6 ada flat", physical=REAL)
    assert (health("Ada"), saved().game.turn) == (6, 2)


def test_a_card_that_could_be_played_in_several_ways_asks_which():
    output = play(*ONE, "end", "9 6 flat", "1", physical=REAL)
    assert "Which way?" in output
    assert (health("Ada"), saved().game.turn) == (6, 2)


def test_a_card_named_at_the_next_question_goes_on_the_roll_just_seen():
    play(*TWO, "end", "9 6", "play ada flat", "6 6", physical=REAL)
    assert (health("Ada"), health("Bo")) == (6, 4)


def test_a_card_named_after_the_move_resolves_it_again_with_the_same_answers():
    play(*TWO, "end", "9 6", "6 6", "play bo flat", physical=REAL)
    assert (health("Ada"), health("Bo"), moves().count("end")) == (5, 5, 1)


def test_a_card_can_undo_the_end_of_the_game():
    lines = ("remove kit", "remove bo", "fix ada health 1", *ONE, "end", "9 6")
    assert "The game is over" in play(*lines, physical=REAL)
    mission("resume", lines=["play ada flat"])
    assert (saved().game.result, health("Ada")) == (None, 1)
    assert "No game has been finished" in mission("history")


def test_when_the_seed_made_several_rolls_the_player_says_which():
    output = play(*TWO, "end", "amend 9 6", "1", "amend #2 1 1", physical="hostiles,hands")
    assert "On which roll?" in output
    assert (health("Ada"), health("Bo")) == (5, 5)


def test_a_refused_amendment_changes_nothing():
    play(*ONE, "end", "9 6", physical=REAL)
    before = saved().game.dump()
    output = mission("resume", lines=["amend 12 1", "amend #4 +1", "amend", "play ada gunboat"])
    assert "cannot show 12" in output
    assert "#1 Lookouts attacks Ada: 9 6" in output
    assert saved().game.dump() == before


def test_undo_at_a_question_goes_back_one_answer_and_then_out_of_the_move():
    play(*TWO, "end", "0 6", "undo", "6 6", "1 1", physical=REAL)
    assert health("Ada") == 5
    play(*TWO, "end", "0 6", "undo", "undo", physical=REAL)
    assert (saved().unfinished, saved().game.turn, len(moves())) == (None, 1, 2)


def test_after_an_undo_redo_at_a_question_keeps_that_answer():
    output = play(*TWO, "end", "6 6", "0 6", "undo", "end", "redo", "1 1", physical=REAL)
    assert "redo: 6 6" in output
    assert (health("Ada"), health("Bo")) == (5, 5)


def test_a_game_left_at_a_question_resumes_at_that_question():
    play(*TWO, "end", "6 6", "help", "show lookouts", "quit", physical=REAL)
    output = mission("resume", lines=["0 6"])
    assert "attacks Ada (d10 d6)" not in output
    assert (health("Ada"), health("Bo")) == (5, 3)
