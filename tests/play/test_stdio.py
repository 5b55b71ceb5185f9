import json

import pytest
from click.testing import CliRunner

from mission.cli import commands
from mission.session.history import read_history


def talk(arguments, *lines):
    done = CliRunner().invoke(commands, ["run", *arguments.split(), "--seed", "1", "--stdio"], input="\n".join(lines))
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("arguments", ["first-contact", "slayer --bot tactical"])
def test_a_program_can_take_a_hint_and_undo_and_redo_it(arguments):
    first, hint, odds = talk(arguments, "hint", '{"move": "odds"}')
    assert (hint["type"], odds["type"]) == ("hint", "odds")
    assert hint["move"] in first["moves"] == [choice["move"] for choice in odds["choices"]]
    _, after, undone, redone, refused = talk(arguments, hint["move"], "undo", "redo", "redo")
    assert (undone["type"], undone["state"]) == ("choice", first["state"])
    assert redone == after != first
    assert refused["error"] == "There is nothing to redo."


def test_a_programs_game_stays_out_of_the_history():
    assert talk("first-contact", "concede")[-1]["type"] == "result"
    assert read_history() == ([], [])
