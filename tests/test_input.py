"""Text, lengths and numbers, as they really arrive."""

import json
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner

import mission
from cards.errors import BadInput
from cards.files import decode, read_toml
from mission.cli import commands
from mission.core import shell
from mission.core.questions import Number
from mission.headless.variants import read_vary
from mission.session.session import Session
from mission.session.typed_answers import read_answer
from mission.tabletop.rules.table.geometry import read_length
from tests.session.games import MARSH, PATROL, begun

HUGE = ["9" * 30, "9" * 400, "9" * 5000, "0x" + "f" * 5000]


def run(*arguments, **how):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False, **how)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_any_text_is_read_as_it_was_saved(encoding):
    chance = random.Random(encoding)
    letters = "abc \x1b\u00e9\u00f1\u2019\u00bd\u20ac" + ("" if encoding == "cp1252" else "Ж日本★😀")
    for _ in range(200):
        # After an "a", no letter of Windows-1252 can be part of a UTF-8 sequence.
        text = "# coding: cp1252\n" + "a".join(chance.choices(letters, k=chance.randint(0, 12)))
        assert decode(Path("file"), text.replace("\n", "\r\n").encode(encoding)) == text


def test_what_is_not_text_is_refused():
    with pytest.raises(BadInput, match="not a text file"):
        decode(Path("file"), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_a_save_and_a_file_of_moves_are_read_like_any_other_file(encoding, tmp_path):
    path = tmp_path / "game.json"
    begun(path).close()
    path.write_text(path.read_text(encoding="utf-8").replace("Ada", "Adé"), encoding=encoding)
    assert run("resume", path, input="fix adé xp 7\r\n".encode(encoding)).exit_code == 0
    assert Session.open(path, to_play=False).game.state.soldier("Adé").xp == 7


def test_pipes_are_utf_8_whatever_the_systems_encoding():
    done = subprocess.run(
        [sys.executable, "-m", "mission", "run", PATROL, "--seed", "1", "--stdio", "--set", "ada.name=Жанна"],
        input="redraw жанна\nconcede\n".encode(),
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    lines = [json.loads(line) for line in done.stdout.decode().splitlines()]
    assert [line["type"] for line in lines] == ["choice", "choice", "result"]
    assert "redraw жанна" in lines[0]["moves"]


@pytest.mark.parametrize(
    ("typed", "inches"),
    [
        ('5 1/2"', 5.5),
        ("5½ in", 5.5),
        ("3/4", 0.75),
        ("50.8mm", 2),
        ("12.7 CM", 5),
        ("4.", 4),
        ("6 ins", 6),
        (".5", 0.5),
    ],
)
def test_a_length_is_the_same_at_a_question_in_a_file_and_in_a_move(typed, inches):
    assert read_answer(Number(kind="table", subject="How far", rule="", low=0, high=99, unit="in"), typed) == inches
    assert read_length(typed, "in") == inches
    assert mission.new_game("slayer", seed=1).parse(f"moved red sniper to {typed} {typed}").at == (inches, inches)


@pytest.mark.parametrize("typed", ["", "in", ".", "1/0", "5 5", "nan", "1e5", "9" * 10, "3 feet"])
def test_what_is_no_length_is_refused(typed):
    with pytest.raises(BadInput, match="not a length"):
        read_length(typed, "in")


class Whole:
    """As numpy's integers are: no int, but usable as one."""

    def __index__(self):
        return 7


def test_any_whole_number_is_a_seed_and_one_path_is_a_list_of_packs():
    assert mission.new_game(PATROL, seed=Whole()).dump() == mission.new_game(PATROL, seed=7).dump()
    one, listed = (
        mission.simulate("patrol", 1, bot="random", jobs=1, seed=seed, packs=packs)
        for seed, packs in ((Whole(), str(MARSH)), (7, [MARSH]))
    )
    assert one == listed


def test_vary_splits_outside_brackets_and_quotes():
    assert read_vary(["a.b=[3,[4,6]], [5,6]", "a.c={x=1,y=2},\"A, B\",O'Neil,D'Arcy"]) == {
        "a.b": ["[3,[4,6]]", "[5,6]"],
        "a.c": ["{x=1,y=2}", '"A, B"', "O'Neil", "D'Arcy"],
    }


def test_an_entry_of_a_list_is_changed_by_its_number():
    def first_line(change):
        return run("run", PATROL, "--stdio", "--set", change, input="concede\n").output.splitlines()[0]

    assert (
        json.loads(first_line("heron-carbine.ranges.0.hit=2"))["setup"]["cards"]["heron-carbine"]["ranges"][0]["hit"]
        == 2
    )
    assert "numbered from 0" in first_line("heron-carbine.ranges.9.hit=2")


@pytest.mark.parametrize("number", HUGE, ids=len)
def test_a_huge_number_in_a_file_is_refused(number, tmp_path):
    (tmp_path / "pack.toml").write_text(f"[soldier.ada]\ngear = [{{ cost = {number} }}]")
    with pytest.raises(BadInput, match="larger than the limit of 9,223,"):
        read_toml(tmp_path / "pack.toml")


@pytest.mark.parametrize("number", HUGE, ids=len)
@pytest.mark.parametrize(
    "line", ["run first-contact --set mission.time=N", "run epic --set red.morale=N", "simulate first-contact -n N"]
)
def test_a_huge_argument_is_refused(line, number):
    assert run(*line.replace("N", number).split()).exit_code == 2


def test_the_shell_gets_no_traceback_after_a_misspelt_command():
    asks = {"_MISSION_COMPLETE": "bash_complete", "COMP_WORDS": "mission plya --", "COMP_CWORD": "2"}
    assert CliRunner().invoke(commands, env=asks, prog_name="mission", catch_exceptions=False).exit_code == 0


def test_a_path_in_a_printed_command_is_one_word(tmp_path):
    path = tmp_path / "Application Support" / "game.json"
    for _ in ("new", "exists already"):
        output = " ".join(run("play", PATROL, "--save", path, input="quit\n").output.split())
        assert f"mission resume {shell.quoted(path)}" in output
    assert shell.quoted(path) != str(path)


def test_windows_shells_get_double_quotes(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "name", "nt")
        words = [shell.quoted(word) for word in ("C:\\a\\b.json", "C:\\R&D (2)\\", "a=1,2", 'say "hi"')]
    assert words == ["C:\\a\\b.json", '"C:\\R&D (2)\\\\"', '"a=1,2"', '"say ""hi"""']


def test_a_save_is_locked_between_threads_and_leaves_no_litter(tmp_path):
    path = tmp_path / "saves" / "game.json"
    with ThreadPoolExecutor(1) as other:
        session = other.submit(begun, path).result()
        with pytest.raises(BadInput, match="another running game"):
            Session.open(path)
        session.close()
        other.submit(Session.open, path).result().close()
    assert list(path.parent.iterdir()) == [path]
