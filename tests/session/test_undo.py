import json

import pytest

from mission.core.errors import BadInput
from mission.core.questions import Roll, Unanswered
from mission.session.record import Given
from mission.session.session import Session
from tests.session.games import begun, play_at_random


def facing_lookouts(path=None, physical=()):
    session = begun(path, physical=("hands", *physical))
    session.play("fix add lookouts 1")
    return session


def test_undo_and_redo_pass_through_every_state_also_after_a_resume(tmp_path):
    with begun(tmp_path / "game.json") as session:
        states = [session.game.dump(), *play_at_random(session, 40)]
    assert session.game.turn > 2
    with Session.open(tmp_path / "game.json") as session:
        for state in reversed(states[:-1]):
            assert session.undo().exact
            assert session.game.dump() == state
        with pytest.raises(BadInput, match="nothing to undo"):
            session.undo()
    with Session.open(tmp_path / "game.json") as session:
        for state in states[1:]:
            session.redo()
            assert session.game.dump() == state
        assert all(session.replayed_moves())


def test_the_same_move_meets_the_same_dice_after_an_undo():
    session = facing_lookouts()
    events = session.play("attack bo lookouts heron burst")
    session.undo()
    assert session.play("attack bo lookouts heron burst") == events


def test_typed_dice_are_asked_for_again_after_an_undo_and_kept_by_redo():
    session = facing_lookouts(physical=["dice"])
    session.play("attack bo lookouts heron semi", ["9 6"])
    after = session.game.dump()
    session.undo()
    with pytest.raises(Unanswered):
        session.play("attack bo lookouts heron semi")
    session.redo()
    assert session.game.dump() == after
    assert session.moves[-1].answers == (Given(Roll((9, 6)), typed=True),)


def test_a_new_move_ends_the_redo():
    session = facing_lookouts()
    session.undo()
    session.play("fix timer 3")
    with pytest.raises(BadInput, match="nothing to redo"):
        session.redo()


def test_undo_turn_goes_to_the_start_of_this_turn_and_then_of_the_last():
    session = begun(physical=("hands",))
    first = session.game.dump()
    session.play("fix timer 5")
    session.play("end")
    second = session.game.dump()
    session.play("fix ada xp 4")
    session.play("fix bo xp 4")
    session.undo(turn=True)
    assert session.game.dump() == second
    session.undo(turn=True)
    assert session.game.dump() == first


def test_joined_moves_are_undone_together():
    session = begun()
    before = session.game.dump()
    session.play("fix timer 5")
    session.play("fix ada xp 4", joined=True)
    assert len(session.undo().moves) == 2
    assert session.game.dump() == before


def test_a_typed_line_that_nothing_asks_for_refuses_the_move():
    session = begun()
    before = session.game.dump()
    with pytest.raises(BadInput, match="asked nothing"):
        session.play("fix timer 5", ["8 4"])
    assert (session.game.dump(), len(session.moves)) == (before, 1)


def test_a_record_that_no_longer_replays_falls_back_to_a_snapshot_and_loses_nothing(tmp_path):
    path = tmp_path / "game.json"
    with begun(path, physical=("hands",)) as session:
        session.play("end")
        start = session.game.dump()
        session.play("fix timer 5")
        session.play("fix ada xp 4")
        end = session.game.dump()
    save = json.loads(path.read_text())
    save["moves"][2]["move"] = "fix timer 6"
    path.write_text(json.dumps(save))
    with Session.open(path) as session:
        assert session.game.dump() == end
        assert [told is not None for told in session.replayed_moves()] == [True, True, False, False]
        session.play("fix bo xp 1")
        assert session.undo().exact
        assert not session.undo().exact
        assert session.game.dump() == start
        session.redo()
        assert session.game.dump() == end
