import csv
import json
import shlex
import shutil
from collections import Counter
from pathlib import Path

import pytest

from mission.core.errors import Crash
from mission.headless import batches
from mission.headless.intervals import paired, wilson
from mission.headless.rows import safe_cell
from mission.headless.simulation import simulate

QUICK = ("--seed", 10, "--jobs", 1, "--bot", "random")


def rows_of(name):
    with Path(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_totals_are_those_of_the_rows_and_each_row_replays(cli_json, patrol):
    [totals] = cli_json("simulate", patrol, "-n", 12, "--seed", 10, "-j", 1, "--csv", "games.csv")
    rows = rows_of("games.csv")
    assert [int(row["seed"]) for row in rows] == list(range(10, 22))
    for field, column in (("outcomes", "outcome"), ("reasons", "reason"), ("lengths", "turns")):
        assert totals[field] == Counter(row[column] for row in rows)
    wins = totals["outcomes"]["success"]
    assert (totals["success_rate"], totals["interval"]) == (wins / 12, list(wilson(wins, 12)))
    for row in rows[::5]:
        again = cli_json(*shlex.split(row["command"])[1:])
        assert (again["turns"], again["soldiers"]) == (int(row["turns"]), json.loads(row["details"])["soldiers"])


def test_casualties_are_counted_by_soldier_and_by_cause(cli_json, depot):
    [totals] = cli_json("simulate", depot, "-n", 15, *QUICK, "--csv", "games.csv")
    soldiers = [each for row in rows_of("games.csv") for each in json.loads(row["details"])["soldiers"]]
    fallen = Counter(each["name"] for each in soldiers if each["status"] in ("downed", "kia"))
    assert fallen and totals["casualties"] == fallen
    assert sum(totals["casualty_causes"].values()) == fallen.total() and "unknown" not in totals["casualty_causes"]


def test_a_difference_is_measured_seed_by_seed(cli_json, patrol):
    words = ("--seed", 1, "-j", 1, "--vary", "mission.time=4,12", "--csv", "games.csv")
    short, long = cli_json("simulate", patrol, "-n", 10, *words)
    rows = rows_of("games.csv")
    won = [row["outcome"] == "success" for row in rows]
    table = Counter(zip(won[1::2], won[::2], strict=True))
    [difference] = long["differences"]
    assert (short["varied"], short["differences"]) == ({"mission.time": "4"}, [])
    assert difference["against"] == short["name"] == "patrol mission.time=4"
    assert difference["difference"] == pytest.approx(long["success_rate"] - short["success_rate"])
    assert difference["gained"] == table[True, False] > 0
    cells = (table[True, True], table[True, False], table[False, True], table[False, False])
    assert difference["interval"] == list(paired(*cells))
    assert cli_json(*shlex.split(rows[0]["command"])[1:])["turns"] == int(rows[0]["turns"])
    assert "--set mission.time=4" in rows[0]["command"]


def test_only_variants_that_differ_in_one_thing_are_compared(cli_json, patrol, depot):
    last = cli_json("simulate", patrol, depot, "-n", 1, *QUICK, "--vary", "escape_needs_everyone=no,yes")[-1]
    assert [each["against"] for each in last["differences"]] == [
        "patrol escape_needs_everyone=yes",
        "depot escape_needs_everyone=no",
    ]


def test_several_teams_are_compared(cli_json, patrol):
    soldiers = Path(patrol).read_text().split("[[soldier]]")[1:]
    for name, soldier in (("ada.toml", soldiers[0]), ("bo.toml", soldiers[1])):
        Path(name).write_text(f"format = 1\n[[soldier]]{soldier}")
    totals = cli_json("simulate", patrol, "-n", 1, *QUICK, "--team", "ada.toml", "--team", "bo.toml", "--csv", "g.csv")
    assert totals[1]["differences"][0]["against"] == "patrol team=ada.toml"
    assert [json.loads(row["details"])["soldiers"][0]["name"] for row in rows_of("g.csv")] == ["Ada", "Bo"]


def test_a_random_set_up_follows_each_games_seed(cli, cli_json):
    cli("simulate", "--random", "-n", 4, *QUICK, "--csv", "games.csv")
    for row in rows_of("games.csv"):
        assert cli_json(*shlex.split(row["command"])[1:])["soldiers"] == json.loads(row["details"])["soldiers"]


def test_results_depend_on_neither_jobs_nor_batches(monkeypatch, write_bot, patrol):
    vary = {"bot": ["random", write_bot("in_the_folder")]}
    alone = json.dumps(simulate(patrol, 12, seed=5, jobs=1, vary=vary))
    assert json.dumps(simulate(patrol, 12, seed=5, jobs=2, vary=vary)) == alone
    monkeypatch.setattr(batches, "MOST_SEEDS", 1)
    assert json.dumps(simulate(patrol, 12, seed=5, jobs=1, vary=vary)) == alone


def test_python_gives_what_the_command_prints_and_takes_a_class(cli_json, patrol):
    class Quitter:
        def __init__(self, seed):
            pass

        def choose(self, game):
            return "concede"

    assert simulate(Path(patrol), 3, seed=10, bot="random") == cli_json("simulate", patrol, "-n", 3, *QUICK)
    assert simulate(patrol, 3, bot=Quitter, jobs=2)[0]["lengths"] == {"1": 3}


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_crash_names_the_first_seed_that_crashed(cli, write_bot, patrol, jobs):
    bot = write_bot("brittle", "assert game.state.seed not in (13, 15)")
    result = cli("simulate", patrol, "-n", 8, "--seed", 10, "-j", jobs, "--bot", bot, "--json", status=1)
    assert "--bot brittle:Bot --seed 13" in result.stderr and "brittle.py" in result.stderr and not result.stdout


def test_a_worker_that_dies_fails_the_run(write_bot, patrol):
    with pytest.raises(Crash, match="died while the seeds 10 to 11"):
        simulate(patrol, 2, seed=10, jobs=2, bot=write_bot("fatal", "os._exit(1)"))


def test_ctrl_c_reports_the_games_that_have_finished(cli, cli_json, write_bot, patrol):
    bot = write_bot("impatient", "if game.state.seed == 30: signal.raise_signal(signal.SIGINT)")
    words = ("simulate", patrol, "--seed", 10, "-j", 1, "--bot", bot)
    result = cli(*words, "-n", 1000, "--json", "--csv", "games.csv", "--html", "report.html", status=130)
    totals = json.loads(result.stdout)
    games = totals[0]["games"]
    assert 0 < games == len(rows_of("games.csv")) <= 20 and totals == cli_json(*words, "-n", games)
    assert f"after {games} of 1000" in result.stderr and f"after {games} of 1000" in Path("report.html").read_text()


def test_the_text_report_fits_80_columns(cli, patrol, depot):
    told = cli("simulate", patrol, depot, "-n", 8, *QUICK).stdout
    assert max(map(len, told.splitlines())) <= 80 and told.isascii()
    for part in ("95% interval 0.0% to 32.4%", "Why games ended", "Length in turns", "Casualties", "depot against"):
        assert part in told


def test_names_from_a_pack_stay_text_in_a_page_and_a_spreadsheet(cli, depot):
    shutil.copytree(Path(depot).parents[1], "pack")
    shutil.copy(depot, "pack/scenarios/=1&2.toml")
    team = Path("pack/team.toml")
    team.write_text(team.read_text().replace('name = "Bo"', 'name = "Bo <script>"'))
    cli("simulate", "pack/scenarios/=1&2.toml", "-n", 15, *QUICK, "--html", "report.html", "--csv", "games.csv")
    page = Path("report.html").read_text()
    assert "Bo &lt;script&gt;" in page and "=1&amp;2" in page and "<svg" in page
    assert "<script" not in page and "http" not in page and "src=" not in page
    assert rows_of("games.csv")[0]["scenario"] == "'=1&2"


@pytest.mark.parametrize("text", ["=A1", "+1", "-1", "@x", "\t=A1", " \n=A1"])
def test_a_cell_never_starts_a_formula(text):
    assert safe_cell(text) == f"'{text.strip()}"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["-n", 0], "from 1"),
        (["-n", -3], "from 1"),
        (["--jobs", 0], "at least 1"),
        (["--bot", "serch"], "'search'"),
        (["--vary", "mission.time"], "NAME=A,B"),
        (["--vary", "mission.time=7,,8"], "NAME=A,B"),
        (["--vary", "mission.tim=7,8"], "time"),
        (["--vary", "mission.time=7,soon"], "soon"),
        (["--vary", "luck=1,2"], "Unknown option 'luck'"),
        (["--vary", "bot=random,clever"], "Unknown bot 'clever'"),
        (["--html", "no/such/folder.html"], "cannot be written"),
        (["--html", "kept.csv"], "uses that file already"),
        (["--cluster", ""], "address"),
        (["--cluster", "", "--jobs", 2], "not both"),
    ],
)
def test_bad_input_to_simulate_gets_its_cause_and_spoils_no_file(cli, patrol, words, cause):
    Path("kept.csv").write_text("earlier results")
    result = cli("simulate", patrol, "-n", 1, "--csv", "kept.csv", *words, status=2)
    assert cause in result.stderr and not result.stdout
    assert Path("kept.csv").read_text() == "earlier results"


@pytest.fixture
def two_decks(patrol):
    """The flags for a game whose Hostile deck the seed chooses. One deck has a card with manual text."""
    Path("more.toml").write_text('extends = "marsh"\nhostile.geese = { deck = "geese", value = 9, manual = ["Honk."] }')
    return [
        "--pack",
        Path(patrol).parents[1],
        "--pack",
        "more.toml",
        "--mission",
        "river-patrol",
        "--objective",
        "ferry-post",
    ]


def test_what_is_not_named_is_chosen_by_each_seed_however_the_first_seeds_fall(cli, cli_json, two_decks):
    flags = [*two_decks, "--bot", "random"]
    games = [cli_json("run", *flags, "--seed", seed)["scenario"] for seed in range(20)]
    first = next(seed for seed in range(17) if all("geese" not in game for game in games[seed : seed + 3]))
    assert any("geese" in game for game in games[first:])
    result = cli("simulate", *flags, "--seed", first, "-n", 20 - first, "-j", 1, "--csv", "games.csv", "--json")
    assert [row["scenario"] for row in rows_of("games.csv")] == games[first:]
    assert json.loads(result.stdout)[0]["scenario"] == "river-patrol+ferry-post+any"
    assert result.stderr.count("cannot run all of Geese") == 1


def test_a_comparison_with_long_names_fits_the_terminal(cli, monkeypatch, patrol):
    monkeypatch.setenv("COLUMNS", "80")
    vary = ["--vary", "mission.time=1,2", "--vary", "escape_needs_everyone=no,yes"]
    report = cli("simulate", patrol, "-n", 1, *QUICK, *vary).stdout
    assert "against patrol mission.time=1" in report and max(map(len, report.splitlines())) <= 80


def test_a_bot_that_takes_no_seed_is_bad_input(cli, patrol):
    Path("plain.py").write_text("class Bot:\n    def choose(self, game):\n        return 'end'\n")
    assert "takes a seed" in cli("simulate", patrol, "--bot", "plain:Bot", status=2).stderr
