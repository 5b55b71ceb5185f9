"""Which history entry belongs to which save."""

import shutil
from pathlib import Path

from mission.session.history import read_history, update_history
from mission.session.session import Session
from tests.session.games import begun


def entered():
    return sorted(Path(game.save).name for game in read_history()[0])


def finish(path):
    with Session.open(path) as session:
        session.play("concede")
        update_history(session)


def undo(path):
    with Session.open(path) as session:
        session.undo()
        update_history(session)


def test_a_finished_copy_is_a_game_of_its_own(tmp_path):
    first, copy = tmp_path / "first.json", tmp_path / "copy.json"
    begun(first).close()
    shutil.copy(first, copy)
    finish(first)
    finish(copy)
    assert entered() == ["copy.json", "first.json"]
    undo(copy)
    assert entered() == ["first.json"]
    first.unlink()
    finish(copy)
    assert entered() == ["copy.json", "first.json"]


def test_undoing_the_end_in_a_copy_leaves_the_original_entered(tmp_path):
    first = tmp_path / "first.json"
    begun(first).close()
    finish(first)
    undo(shutil.copy(first, tmp_path / "copy.json"))
    assert entered() == ["first.json"]


def test_an_entry_follows_its_game_to_another_file(tmp_path):
    first = tmp_path / "first.json"
    begun(first).close()
    finish(first)
    with Session.open(first.rename(tmp_path / "moved.json")) as session:
        assert entered() == ["moved.json"]
        session.save_as(tmp_path / "saved.json")
    assert entered() == ["saved.json"]
    undo(tmp_path / "saved.json")
    assert entered() == []
