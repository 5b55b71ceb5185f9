"""The real program, on a pseudo-terminal of 80 x 24."""

import os
import signal
import subprocess
import sys
import time

import pytest

from mission.session.session import Session
from tests.session.games import PATROL
from tests.terminal.typed import REAL, health, saved

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

READY = "\x1b[?2004h"  # The line editor has taken the terminal.


def start(*arguments):
    settings = {**os.environ, "TERM": "xterm", "NO_COLOR": "1", "COLUMNS": "80", "LINES": "26"}
    child = pexpect.spawn(sys.executable, ["-m", "mission", *arguments], env=settings, encoding="utf-8", timeout=30)
    child.delaybeforesend = None
    return child


def converse(child, *exchanges):
    for seen, typed in exchanges:
        child.expect_exact(seen)
        child.send(f"{typed}\r")


def test_a_physical_game_is_killed_at_a_question_resumed_and_won():
    child = start("play", PATROL, "--seed", "1", "--physical", REAL)
    child.expect_exact(READY)
    child.send("plac\t")
    converse(
        child,
        ("e", "ada dyke"),
        ("Hostile card drawn", "look"),
        ("Target drawn", "ada"),
        ("Hostile card drawn", "punt"),
        ("Target drawn", "bo"),
        ("targeting Bo", "end"),
        ("attacks Ada (d10 d6)", "11 6"),
        ("cannot show 11", "0 6"),
    )
    child.expect_exact("attacks Bo (d10 d6)")
    child.kill(signal.SIGKILL)
    child.wait()

    child = start("resume")
    converse(child, ("attacks Bo (d10 d6)", "9 6 bo flat"), ("Turn 2", "fix remove punt"))
    converse(child, ("Correction", "attack ada heron semi"), ("(d10 d6)", "0 6"))
    converse(child, ("Kill", "attack ada heron semi"), ("(d10 d6)", "0 6"))
    converse(child, ("Kill", "fix ada space 2"), ("Correction", "place ada reed"))
    converse(child, ("Hostile card drawn", "punt"), ("Target drawn", "bo"), ("targeting Bo", "declare success"))
    child.expect_exact("The game is over")
    child.sendeof()
    child.expect_exact("mission replay")
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 0
    assert (saved().game.result.outcome, health("Ada"), health("Bo")) == ("success", 4, 5)


def test_the_up_arrow_recalls_a_line_and_ctrl_c_leaves_cleanly():
    child = start("play", PATROL, "--physical", "hands")
    converse(child, ("End the turn", "fix ada xp +2"))
    child.expect_exact("Correction")
    child.expect_exact(READY)
    time.sleep(0.3)  # The history loads just after the prompt is drawn.
    child.send("\x1b[A\r")
    child.expect_exact("Correction")
    child.expect_exact(READY)
    child.sendintr()
    child.expect_exact("mission resume")
    child.expect(pexpect.EOF)
    child.close()
    assert (child.exitstatus, len(saved().moves)) == (0, 3)


def test_a_kill_in_the_middle_of_saving_leaves_a_save_that_opens(tmp_path):
    path, script = tmp_path / "game.json", tmp_path / "moves.txt"
    script.write_text("".join(f"fix timer {2 + number % 7}\n" for number in range(20_000)))
    command = [sys.executable, "-m", "mission", "play", PATROL, "--save", str(path)]
    with script.open() as lines, subprocess.Popen(command, stdin=lines, stdout=subprocess.DEVNULL) as child:
        try:
            played = 0
            while played < 40 and child.poll() is None:  # Each look finds what a kill just then would leave.
                played = len(Session.open(path, to_play=False).moves) if path.exists() else 0
                time.sleep(0.01)
        finally:
            child.kill()
    with Session.open(path) as session:
        assert len(session.moves) >= 40
        assert session.moves[-1].move == f"fix timer {session.game.state.timer}"


def test_ctrl_space_does_not_quit_but_an_early_ctrl_d_does():
    child = start("play", PATROL)
    child.expect_exact(READY)
    child.send("\0fix ada xp 7\r")
    child.expect_exact("Correction")
    child.close()
    child = start("play", PATROL)
    child.sendeof()
    child.expect_exact("mission resume")
    child.close()
