"""Runs the prompt in this process, on typed lines."""

from click.testing import CliRunner

from mission.cli import commands
from mission.play.controller import BUG
from mission.session.saves import latest_save
from mission.session.session import Session
from tests.session.games import PATROL

REAL = "dice,hostiles,hands"


def mission(*arguments, lines=()):
    """Its output, with each run of spaces and line breaks as one space."""
    result = CliRunner().invoke(
        commands,
        [str(each) for each in arguments],
        input="".join(f"{line}\n" for line in lines),
        catch_exceptions=False,
    )
    assert result.exit_code == 0, result.output
    assert BUG not in result.output, result.output
    return " ".join(result.output.split())


def play(*lines, physical="", scenario=PATROL, seed=1):
    return mission("play", scenario, "--seed", seed, "--physical", physical, lines=lines)


def saved():
    return Session.open(latest_save(), to_play=False)


def health(name):
    return saved().game.state.soldier(name).health


def moves():
    return [played.move for played in saved().moves[1:]]
