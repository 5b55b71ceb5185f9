import pytest
from click.testing import CliRunner

from mission.cli import commands
from mission.core.module import Request
from mission.core.scenarios import create_game, prepare
from mission.tabletop.gherkin.spec import write_spec


def spec_of(module, physical, moves):
    """The spec of the last move."""
    game, asked = create_game(prepare(Request(scenario=module, physical=physical)), 1), []

    def answer(question, seeded):
        asked.append((question, seeded or question.default))
        return asked[-1][1]

    game.source = answer
    for text in ("begin", *moves):
        before, move = game.clone(), game.parse(text)
        asked.clear()
        game.play(move)
    return write_spec(before, move, asked)


def check(tmp_path, text):
    path = tmp_path / "last.feature"
    path.write_text(text)
    return CliRunner().invoke(commands, ["check", str(path)])


@pytest.mark.parametrize(
    ("module", "physical", "moves", "given"),
    [
        ("epic", (), ["turn 2", "bunker dice 4"], "blue goes first"),
        ("epic", ("table",), ["pickup by red scouts", "next"], "status carried, by red scouts"),
        ("assault", (), ["turn 1", "destroyed b1", "destroyed b2"], "status destroyed"),
        ("booby-trap", ("table",), ["trigger red B", "next"], "status ticking, by red unit at B"),
        ("fog-of-war", ("table",), ["destroyed b1", "turn 6 blue", "next"], "the north-west fog has cleared"),
    ],
)
def test_a_spec_gives_the_position_in_sentences_and_holds(tmp_path, module, physical, moves, given):
    text = spec_of(module, physical, moves)
    assert given in text and "saved battle" not in text and "the referee says" in text
    assert (result := check(tmp_path, text)).exit_code == 0, result.output


def test_a_position_that_sentences_cannot_say_is_given_whole(tmp_path):
    text = spec_of("booby-trap", (), ["deploy r1 near a"])
    assert "this saved battle" in text
    assert (result := check(tmp_path, text)).exit_code == 0, result.output


@pytest.mark.parametrize(
    ("given", "cause"),
    [('red has "Scout" with wounded 5', "has 5 wounds"), ('the marker "A" with status carried', "A is carried")],
)
def test_a_given_that_play_could_never_reach_is_refused(tmp_path, given, cause):
    result = check(tmp_path, f"Feature: F\n Scenario: S\n  Given a game of slayer\n  And {given}\n  Then what happens?")
    assert result.exit_code == 2 and cause in " ".join(result.output.split())
