import random

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from mission.cli import commands
from mission.core.module import Request
from mission.core.scenarios import create_game, prepare
from mission.rulebook.checking.check import check as check_files
from mission.tabletop.gherkin.spec import described, write_spec
from mission.tabletop.gherkin.spec_givens import changed_options, describe
from mission.tabletop.modules import MODULES
from mission.tabletop.rules.table import control
from tests.rulebook.odd_names import odd_names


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
        ("booby-trap", (), ["deploy r1 near a"], "movable true"),
        ("assault", (), ["turn 1", "destroyed b1", "destroyed b2"], "status destroyed"),
        ("booby-trap", ("table",), ["trigger red B", "next"], "status ticking, by red unit at B"),
        ("fog-of-war", (), ["turn 6 blue", "fix red kills 30", "turn end"], "red's Kill Points is 30"),
        ("fog-of-war", ("table",), ["destroyed b1", "turn 6 blue", "next"], "the north-west fog has cleared"),
    ],
)
def test_a_spec_gives_the_position_in_sentences_and_holds(tmp_path, module, physical, moves, given):
    text = spec_of(module, physical, moves)
    assert given in text and "saved battle" not in text and "the referee says" in text
    assert (result := check(tmp_path, text)).exit_code == 0, result.output


def test_a_position_that_sentences_cannot_say_is_given_whole(tmp_path):
    text = spec_of("booby-trap", ("table",), ["variant", "trigger red B", "next"])  # No Given agrees on the variant.
    assert "this saved battle" in text
    assert (result := check(tmp_path, text)).exit_code == 0, result.output


@pytest.mark.parametrize(
    ("given", "cause"),
    [('red has "Scout" with wounded 5', "has 5 wounds"), ('the marker "A" with status carried', "A is carried")],
)
def test_a_given_that_play_could_never_reach_is_refused(tmp_path, given, cause):
    result = check(tmp_path, f"Feature: F\n Scenario: S\n  Given a game of slayer\n  And {given}\n  Then what happens?")
    assert result.exit_code == 2 and cause in " ".join(result.output.split())


def positions(setup, seed, most=150):
    """A random game after each move, and that move with its answers."""
    game, chance, asked = create_game(setup, seed), random.Random(seed), []

    def answer(question, seeded):
        asked.append((question, seeded or question.default))
        return asked[-1][1]

    game.source = answer
    game.play("begin")
    for _ in range(most):
        before, move = game.clone(), chance.choice(game.moves())
        asked.clear()
        game.play(move)
        yield before, move, list(asked)
        if game.result:
            return


def answers_of(game):
    """What a position says to any question, without the history that led to it."""
    state = game.state
    return {
        "moves": sorted(map(str, game.moves())),
        "holders": [] if state.refereed else [control.holder(game, marker)[0] for marker in state.markers],
        "markers": [(each.name, each.kind, each.status, each.unit, each.number) for each in state.markers],
        "units": [(each.key, each.status, each.aboard, each.wounds) for each in state.units],
        "scores": [state.scores, [state.tally(side, "Kill Points") for side in game.sides]],
        "rest": [state.named, game.actor, getattr(state, "fog", None), game.duty()],
    }


@pytest.mark.parametrize("physical", [(), ("table",)])
@pytest.mark.parametrize("module", MODULES)
def test_a_position_in_givens_answers_as_it_does_in_play(module, physical):
    compared = 0
    for game, _, _ in positions(prepare(Request(scenario=module, physical=physical)), 3, 8 if physical else 70):
        if game.turn and not getattr(game.state, "spoils", ()):
            twin = described(list(describe(game, 7)), changed_options(game)).game
            assert answers_of(twin) == answers_of(game), list(describe(game, 7))
            compared += 1
    assert compared >= 3


@pytest.mark.parametrize(
    "steps",
    [
        'booby-trap; the marker "A" at (0, 0); red has "G" at (0, -3) with type troops; Then nobody holds "A"',
        'booby-trap; the marker "A" at (0, 0); red has "G" at (0, -1); Then the piece "A" is ticking',
        'booby-trap; the marker "A" at (0, 0) with number 4; red has "G" at (0, -1); '
        "the table's dice and answers are \"4\"; When the battle's shooting step begins; "
        'Then the piece "A" is defused; the referee says "(4+)"',
        "fog-of-war; the battle is in turn 5; Then the line from (-30, 20) to (0, 0) is clear",
        'fog-of-war; the battle is in turn 6; red has "A" at (-30, -20) with cost 9; red has "B" at (-20, -20); '
        "When the battle's turn ends; Then red has 1 bonus point",
        'epic; red has "G" at (9, 9); the marker "Spy" with kind rescue, side red, by red G; '
        'Then the piece "Spy" is at (9, 9); red holds "Spy"',
        'epic; the battle is in turn 2; blue has "G" at (0, 0); Then the move "move g to 1 1" is legal',
        'assault; blue has "G" with cost 40, status destroyed; red has "H"; Then the score is 40 to 0',
        'assault; red has "G" at (0, 0) with size epic; the marker "Alpha" at (0, 0); Then nobody holds "Alpha"',
        'slayer; the marker "Alpha" with footprint = [[-4, -1], [4, 1]]; '
        'red has "G" at [7, 0] with range 30", speed 6" and hits on 3, type "troops"; Then red holds "Alpha"',
    ],
)
def test_what_follows_from_the_givens_is_worked_out(tmp_path, steps):
    first, *rest = steps.split("; ")
    lines = [f"Given a game of {first}", *(s if s.startswith(("When", "Then")) else f"And {s}" for s in rest)]
    result = check(tmp_path, "Feature: F\nScenario: S\n" + "\n".join(lines))
    assert result.exit_code == 0, result.output


def renamed(setup, names):
    known = {}

    def called(name):
        return known.setdefault(name, next(names)[:36] + f" {len(known)}") if name else name

    armies = tuple(
        replace(
            army,
            named=called(army.named),
            units=tuple(replace(unit, name=called(unit.name), aboard=called(unit.aboard)) for unit in army.units),
        )
        for army in setup.armies
    )
    markers = tuple(replace(marker, name=called(marker.name)) for marker in setup.markers)
    return replace(setup, armies=armies, markers=markers, title=next(names))


@pytest.mark.parametrize(("seed", "module"), list(enumerate(MODULES)))
def test_whatever_the_pieces_are_called_the_scenario_holds_and_is_plain_text(tmp_path, seed, module):
    setup = renamed(prepare(Request(scenario=module)), odd_names(seed))
    turns = {(move.verb, bool(game.turn)): (game, move, asked) for game, move, asked in positions(setup, seed, 40)}
    texts = [write_spec(*turn) for turn in turns.values()]
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.feature").write_text(text, encoding="utf-8")
    report = check_files([tmp_path])
    assert (report.problems, [each.message for each in report.verdicts if each.message]) == ([], [])
    assert len(report.verdicts) == len(texts) and any("saved battle" not in text for text in texts)
    assert all(line.isprintable() for text in texts for line in text.split("\n"))
