import errno
import json
import os
import re
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from mission.cli import commands
from mission.core.errors import BadInput
from mission.core.questions import Unanswered
from mission.session.saves import latest_save
from mission.session.session import Session
from tests.session.games import MARSH, begun, play_at_random


@pytest.fixture
def path(tmp_path):
    with begun(tmp_path / "game.json") as session:
        play_at_random(session, 25)
    return tmp_path / "game.json"


def edited(change):
    def edit(data):
        save = json.loads(data)
        change(save)
        return json.dumps(save).encode()

    return edit


DAMAGE = {
    "empty": (lambda data: b"", "is empty"),
    "cut early": (lambda data: data[:9], "truncated"),
    "cut in half": (lambda data: data[: len(data) // 2], "truncated"),
    "foreign": (lambda data: b'{"format": 1}', "not a Mission save"),
    "a list": (lambda data: b"[1]", "not a Mission save"),
    "binary": (lambda data: bytes(range(256)), "not a Mission save"),
    "deep": (lambda data: b'{"a":' * 100_000, "not a Mission save"),
    "newer": (edited(lambda save: save.update(format=99, moves="other")), "format 99 is newer"),
    "newer module": (edited(lambda save: save.update(module_format=99)), "format 99 is newer"),
    "unknown field": (edited(lambda save: save.update(colour=1)), "unknown field `colour`"),
    "unknown in a move": (edited(lambda save: save["moves"][0].update(colour=1)), "unknown field `colour`"),
    "unknown in set-up": (edited(lambda save: save["setup"].update(colour=1)), "unknown field `colour`"),
    "unknown in a piece": (edited(lambda save: save["state"]["soldiers"][0].update(colour=1)), "field `colour`"),
    "no state": (edited(lambda save: save.pop("state")), "missing required field `state`"),
    "module": (edited(lambda save: save.update(module="chess")), "Unknown module 'chess'"),
    "phase": (edited(lambda save: save["state"].update(phase="tea")), "inconsistent.*'tea'"),
    "lost card": (edited(lambda save: save["state"]["hostile_deck"]["cards"].pop()), "inconsistent"),
    "no cards": (edited(lambda save: save["setup"].update(cards={})), "inconsistent"),
    "snapshot": (edited(lambda save: save["snapshots"][0].update(state={})), "inconsistent, in its record"),
    "no moves": (edited(lambda save: save.update(moves=[])), "inconsistent"),
}


@pytest.mark.parametrize("command", ["resume", "replay"])
def test_a_bad_save_is_refused_with_the_cause_and_left_as_it_is(path, command):
    good = path.read_bytes()
    for name, (damage, cause) in DAMAGE.items():
        path.write_bytes(damage(good))
        result = CliRunner().invoke(commands, [command, str(path)], input="end\n")
        assert (result.exit_code, result.stdout) == (2, ""), name
        assert re.search(f"game.json: .*{cause}", result.stderr), name
        assert path.read_bytes() == damage(good)
        assert [each.name for each in path.parent.iterdir()] == ["game.json"]


def test_a_save_opens_after_its_pack_is_deleted(tmp_path):
    pack = shutil.copytree(MARSH, tmp_path / "pack")
    with begun(tmp_path / "game.json", scenario=str(pack / "scenarios" / "patrol.toml")) as session:
        state = play_at_random(session, 10)[-1]
    shutil.rmtree(pack)
    with Session.open(tmp_path / "game.json") as session:
        assert session.game.dump() == state
        play_at_random(session, 2000)
        assert session.game.result


def test_the_answers_of_an_unfinished_move_are_saved(tmp_path):
    with begun(tmp_path / "game.json", physical=("dice", "hands")) as session:
        session.play("fix add lookouts 1")
        session.play("fix add deckhand 1")
        state = session.game.dump()
        with pytest.raises(Unanswered):
            session.play("end", ["7 1"])
    with Session.open(tmp_path / "game.json") as session:
        assert session.game.dump() == state
        assert (session.unfinished.move, session.unfinished.answers[-1].answer.faces) == ("end", (7, 1))


def test_a_new_game_never_overwrites_a_file(path):
    with pytest.raises(BadInput, match="exists already"):
        begun(path)


def test_two_running_games_never_share_a_file(path):
    with Session.open(path), pytest.raises(BadInput, match="another running game"):
        Session.open(path)
    with begun() as first, begun() as second:
        first.move_home()
        second.move_home()
        assert first.path != second.path


def test_a_full_disk_leaves_the_last_save_whole_and_the_next_move_catches_up(path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = path.read_bytes()
    with Session.open(path) as session:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            play_at_random(session, 1)
        assert "No space left" in session.save_error
        assert path.read_bytes() == before
        state = play_at_random(session, 1)[-1]
        assert session.save_error is None
    assert Session.open(path, to_play=False).game.dump() == state
    assert [each.name for each in path.parent.glob(".*")] == []


def test_the_latest_save_is_the_one_last_written():
    with begun() as first, begun() as second:
        for time, session in ((2000, first), (1000, second)):
            session.move_home()
            session.save()
            os.utime(session.path, (time, time))
    assert latest_save() == first.path


def test_the_draft_of_a_save_that_was_killed_is_swept_up_on_resume(path, monkeypatch):
    with Session.open(path) as session, monkeypatch.context() as patch:
        patch.setattr(Path, "replace", lambda *paths: None)
        patch.setattr(Path, "unlink", lambda *paths, **how: None)
        session.save()
    assert list(path.parent.glob(".*.tmp"))
    with Session.open(path):
        assert not list(path.parent.glob(".*.tmp"))


@pytest.mark.skipif(os.name == "nt", reason="Links need special rights on Windows.")
def test_saving_through_a_link_leaves_the_link_in_place(path):
    link, before = path.with_name("link.json"), path.read_bytes()
    link.symlink_to(path)
    with Session.open(link) as session:
        play_at_random(session, 1)
    assert link.is_symlink() and path.read_bytes() != before
