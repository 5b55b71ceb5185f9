import shutil

import pytest

from mission.core.errors import BadInput
from mission.core.home import home
from mission.session.trash import copy_to_trash, move_to_trash, restore, text_to_trash, trashed


def write(name, text):
    path = home() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_files_and_folders_come_back_together():
    card, note = write("packs/marsh/cards.toml", "cards"), write("notes/marsh", "note")
    move_to_trash("pack", "Marsh", [card.parent, note, home() / "never-there"])
    assert not card.parent.exists()
    assert not note.exists()
    assert restore(trashed()[0]) is None
    assert (card.read_text(), note.read_text(), trashed()) == ("cards", "note", [])


def test_restoring_what_was_replaced_keeps_its_replacement():
    path = write("teams/owls.toml", "first")
    old = copy_to_trash("team", "Owls", [path])
    path.write_text("second")
    newer = restore(old)
    assert path.read_text() == "first"
    restore(newer)
    assert path.read_text() == "second"


def test_a_removal_that_fails_half_way_removes_nothing(monkeypatch):
    first, second, move = write("a", "a"), write("b", "b"), shutil.move

    def refuse_second(source, target):
        if source == second:
            raise PermissionError(13, "Permission denied")
        move(source, target)

    monkeypatch.setattr(shutil, "move", refuse_second)
    with pytest.raises(BadInput, match="Permission denied"):
        move_to_trash("game", "Two files", [first, second])
    assert (first.read_text(), second.read_text(), trashed()) == ("a", "b", [])


def test_a_part_of_a_file_goes_back_through_its_restorer():
    restored = []
    restore(text_to_trash("described card", "Guards", "value = 2"), {"described card": restored.append})
    assert (restored, trashed()) == (["value = 2"], [])
