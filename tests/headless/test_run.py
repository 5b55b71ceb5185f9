import json
from pathlib import Path

import pytest

import mission
from mission.core.scenarios import list_scenarios
from mission.session.session import Session

ONE_OF_EACH_MODULE = {listing.module: listing.id for listing in list_scenarios()}


def lines_of(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def first_attack(scenario):
    """A seed, and an attack with one die that is open at once."""
    for seed in range(50):
        game, moves = mission.new_game(scenario, seed), []
        for _ in range(6):
            for move in game.moves():
                if move.verb == "attack" and move.mode == "semi":
                    twin = game.clone()
                    twin.play(move)
                    if twin.state.counts.get("dice", 0) > game.state.counts.get("dice", 0):
                        return seed, [*moves, str(move)]
            if places := [move for move in game.moves() if move.verb == "place"]:
                moves.append(str(places[0]))
                game.play(places[0])
    raise AssertionError("no early attack")


@pytest.mark.parametrize("scenario", ONE_OF_EACH_MODULE.values())
def test_run_and_simulate_agree_on_a_game_of_any_module(cli_json, scenario):
    result = cli_json("run", scenario, "--seed", 3, "--bot", "random")
    [totals] = cli_json("simulate", scenario, "-n", 1, "--seed", 3, "--bot", "random")
    assert (totals["outcomes"], totals["reasons"]) == ({result["outcome"]: 1}, {result["reason"]: 1})
    assert totals["lengths"] == {str(result["turns"]): 1}
    if "winner" in result:
        assert [side for side, each in totals["sides"].items() if each["wins"]] == [result["winner"]] * bool(
            result["winner"]
        )


def test_a_run_tells_its_seed_moves_and_events(cli, patrol):
    told = cli("run", patrol, "--seed", 4).stdout
    assert told.startswith("First Contact, seed 4\n") and "\n> end\n" in told and "[TRN-1]" in told


def test_a_saved_run_opens_at_its_result_and_is_never_overwritten(cli, cli_json, patrol):
    result = cli_json("run", patrol, "--seed", 4, "--save", "game.json")
    assert Session.open(Path("game.json"), to_play=False).game.summary() == result
    assert "exists already" in cli("run", patrol, "--save", "game.json", status=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_written_moves_are_played_and_a_bot_plays_on(cli, patrol, encoding):
    Path("moves.txt").write_bytes("# caf\xe9\r\n\r\n  END  # why not\r\n".encode(encoding))
    result = cli("run", patrol, "--seed", 1, "--moves", "moves.txt")
    assert next(line for line in result.stdout.splitlines() if line.startswith(">")) == "> end"
    assert "the bot tactical plays on" in result.stderr


def test_the_moves_that_a_run_told_replay_it_without_a_bot(cli, patrol):
    told = cli("run", patrol, "--seed", 2, "--bot", "random").stdout
    Path("moves.txt").write_text("\n".join(line[2:] for line in told.splitlines() if line.startswith("> ")))
    again = cli("run", patrol, "--seed", 2, "--moves", "moves.txt")
    assert (again.stdout, again.stderr) == (told, "")


def test_a_line_with_an_equals_sign_gives_the_dice(cli, patrol):
    seed, moves = first_attack(patrol)
    for dice, told in (("10 6", ": Kill"), ("2 1", ": nothing")):
        Path("moves.txt").write_text("\n".join([*moves, f"= {dice}"]))
        result = cli("run", patrol, "--seed", seed, "--moves", "moves.txt", "--bot", "random")
        assert told in result.stdout.split(f"> {moves[-1]}\n")[1].splitlines()[0]
    for answers, line in ((["= 11 6"], 1), (["= 5 5", "# one too many", "= 5 5"], 3)):
        Path("moves.txt").write_text("\n".join([*moves, *answers]))
        result = cli("run", patrol, "--seed", seed, "--moves", "moves.txt", status=2)
        assert f"line {len(moves) + line}:" in result.stderr


@pytest.mark.parametrize(
    ("written", "cause"),
    [("\n# far\nmove ada 4", "[LOC-"), ("\n\natack", "'attack'"), ("concede\n\nend", "The game is over")],
)
def test_an_illegal_line_is_refused_with_its_number(cli, patrol, written, cause):
    Path("moves.txt").write_text(written)
    result = cli("run", patrol, "--seed", 1, "--moves", "moves.txt", "--json", "--save", "game.json", status=2)
    assert "moves.txt, line 3:" in result.stderr and cause in result.stderr
    assert not result.stdout and not Path("game.json").exists()


def test_a_program_plays_through_json_lines_and_is_told_of_bad_ones(cli, patrol):
    bad = ["{", "[1]", '{"move": 3}', '{"move": "move ada 4"}', "[" * 5000, "dance"]
    sent = [*bad, "", '"end"', '{"move": "concede"}']
    lines = lines_of(cli("run", patrol, "--stdio", "--seed", 1, input="\n".join(sent) + "\n"))
    assert [line["type"] for line in lines] == ["choice", *["error"] * len(bad), "choice", "result"]
    assert lines[0]["moves"] == [str(move) for move in mission.new_game(patrol, 1).moves()] == lines[1]["moves"]
    assert "ada" in lines[0]["setup"]["cards"] and "setup" not in lines[-2]
    assert lines[4]["rule"].startswith("LOC-") and lines[-2]["events"][0]["text"]
    assert lines[-1]["result"]["outcome"] == "failure"


@pytest.mark.parametrize("scenario", ONE_OF_EACH_MODULE.values())
def test_a_program_is_never_told_the_seed(cli, scenario):
    result = cli("run", scenario, "--stdio", "--seed", 918273645, input="concede\n")
    assert "918273645" not in result.stdout and '"counts"' not in result.stdout


def test_input_that_ends_before_the_game_is_bad_input(cli, patrol):
    assert "ended in turn 1" in cli("run", patrol, "--stdio", "--save", "game.json", input="", status=2).stderr
    assert Session.open(Path("game.json"), to_play=False).game.turn == 1


def test_a_bot_from_the_current_folder_plays_and_its_prints_stay_out_of_json(cli_json, write_bot, patrol):
    bot = write_bot("chatty", "print('thinking')", "assert self.seed != game.state.seed", "return 'concede'")
    assert cli_json("run", patrol, "--bot", bot)["turns"] == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1 / 0", "ZeroDivision"),
        ("return None", "not a move"),
        ("return 'move ada 4'", "refused"),
        ("exit()", "Exit"),
        ("game.clone(1).play('dance')", "UnreadableMove"),
    ],
)
def test_a_bot_that_fails_names_the_seed(cli, write_bot, patrol, line, cause):
    told = cli("run", patrol, "--seed", 77, "--bot", write_bot("faulty", line), status=1).stderr
    assert "seed 77" in told and cause in told


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--bot", "tacticle"], "Did you mean 'tactical'?"),
        (["--bot", "search:0"], "play-outs"),
        (["--bot", "search:"], "play-outs"),
        (["--bot", "nowhere.at_all:Bot"], "No module named"),
        (["--bot", "json:Nothing"], "has no 'Nothing'"),
        (["--bot", "json:JSONDecoder"], "choose(game)"),
        (["--bot", "../bot:Bot"], "package.module:name"),
        (["--bot", "red=random"], "Unknown side 'red'"),
        (["--bot", "random", "--bot", "search"], "--vary bot=random,search"),
        (["--stdio", "--bot", "random"], "no side"),
        (["--moves", "missing.txt"], "cannot be read"),
        (["--set", "mission.time"], "NAME=VALUE"),
    ],
)
def test_bad_input_to_run_gets_its_cause(cli, patrol, words, cause):
    result = cli("run", patrol, *words, status=2)
    assert cause in result.stderr and not result.stdout


def test_each_side_may_have_its_own_bot(cli_json, write_bot):
    first, second = mission.new_game("hardpoint", 1).sides
    quitter = write_bot("quitter", f"assert game.actor == {second!r}", "return 'concede'")
    words = ("-n", 2, "-j", 1, "--bot", "random", "--bot", f"{second.upper()}={quitter}")
    [totals] = cli_json("simulate", "hardpoint", *words)
    assert {side: each["win_rate"] for side, each in totals["sides"].items()} == {first: 1, second: 0}


def test_a_program_plays_the_first_side_against_a_bot(cli):
    first, second = mission.new_game("hardpoint", 1).sides
    choice, end = lines_of(cli("run", "hardpoint", "--stdio", "--bot", "random", "--seed", 1, input="concede\n"))
    assert (choice["side"], end["result"]["winner"]) == (first, second)


@pytest.mark.parametrize(
    "words",
    [
        "run {long}",
        "run {patrol} --pack {long}",
        "run {patrol} --team {long}",
        "run {patrol} --save {long}/game.json",
        "simulate {patrol} -n 1 --csv {long}",
        "simulate {patrol} -n 1 --team {long}",
        "team --auto --out {long}",
        "cards check {long}",
        "cards import {sheet} --out {long}",
    ],
)
def test_a_path_that_the_system_refuses_is_bad_input(cli, patrol, words):
    names = {"long": "x" * 300, "patrol": patrol, "sheet": Path(patrol).parents[3] / "examples" / "collection.csv"}
    assert names["long"] in cli(*(word.format(**names) for word in words.split()), status=2).stderr
