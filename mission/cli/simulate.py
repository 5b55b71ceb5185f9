import shutil
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing, redirect_stdout
from pathlib import Path
from typing import Any

import click

from cards.errors import BadInput
from cards.files import output_file
from cards.names import plural
from mission.bots.lineup import read_lineup
from mission.cli.bot_flags import bot_flag, changed_request, set_flag
from mission.cli.flags import game_flags, json_flag
from mission.console.output import say, say_json, warn
from mission.console.progress_bar import progress
from mission.core.scenarios import read_seed
from mission.headless.batches import Round
from mission.headless.html_report import html_report
from mission.headless.rows import Rows, check_writable
from mission.headless.simulation import GAMES, CutShort, Simulation
from mission.headless.text_report import text_report
from mission.headless.variants import list_variants, read_vary

FILE = click.Path(path_type=Path, readable=False)


@click.command("simulate")
@click.argument("scenarios", nargs=-1, metavar="SCENARIO...")
@click.option("-n", "--games", type=int, default=GAMES, metavar="N", help=f"Games of each variant (default {GAMES}).")
@bot_flag
@click.option("--seed", type=int, metavar="N", help="The first game's seed; the others count up from it.")
@click.option("--team", "teams", multiple=True, metavar="FILE", help="A saved team; repeat it to compare teams.")
@click.option(
    "--vary", multiple=True, metavar="NAME=A,B", help="Compare values (6..9 too) of an option, a field or bot."
)
@game_flags
@set_flag
@click.option("-j", "--jobs", type=int, metavar="J", help="Processes to play on (default: every core).")
@click.option("--cluster", metavar="ADDRESS", help="Play on this dask.distributed scheduler.")
@click.option("--cards", "all_cards", is_flag=True, help="Give the figures of every card, not only the first few.")
@click.option("--csv", "csv_file", type=FILE, metavar="FILE", help="Write a row for each game.")
@click.option("--html", "html_file", type=FILE, metavar="FILE", help="Write a report with charts.")
@json_flag
def command(
    scenarios: Sequence[str],
    games: int,
    bots: Sequence[str],
    seed: int | None,
    teams: Sequence[str],
    vary: Sequence[str],
    changes: Sequence[str],
    jobs: int | None,
    cluster: str | None,
    all_cards: bool,
    csv_file: Path | None,
    html_file: Path | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Resolve many missions, and compare them on the same seeds."""
    seed = read_seed(seed)
    varied = read_vary(vary)
    if len(teams) > 1 or (teams and "team" in varied):
        varied["team"] = [*teams, *varied.get("team", ())]
    flags["team"] = teams[0] if teams else None
    named: Sequence[str | None] = scenarios or [None]
    requests = [changed_request(scenario, seed, changes, flags) for scenario in named]
    _check_outputs([path for path in (csv_file, html_file) if path], [*scenarios, *teams, *flags["packs"]])
    with redirect_stdout(sys.stderr):  # What a user's bot prints must not land in the report.
        variants = list_variants(requests, read_lineup(bots), varied, lambda skipped: warn([skipped]))
        simulation = Simulation(variants, games)
        warn(simulation.warnings())
        stopped, status = _run(simulation, jobs, cluster, csv_file)
        warn(simulation.warnings())
    if as_json:
        say_json(simulation.to_json())
    elif simulation.played:
        say(*text_report(simulation.tallies, shutil.get_terminal_size().columns, all_cards))
    if html_file and simulation.played:
        with output_file(html_file) as file:
            file.write(html_report(simulation.tallies, stopped).encode(errors="replace"))
    if stopped:
        say(stopped, err=True)
        raise click.exceptions.Exit(status)


def _check_outputs(outputs: Sequence[Path], inputs: Sequence[str]) -> None:
    taken = [Path(name).resolve() for name in inputs if Path(name).is_file()]
    for path in outputs:
        check_writable(path)
        if path.resolve() in taken:
            raise BadInput(f"{path}: this command uses that file already; name another for the output.")
        taken.append(path.resolve())


def _run(simulation: Simulation, jobs: int | None, cluster: str | None, csv_file: Path | None) -> tuple[str, int]:
    """Play the games. If they stop early but those so far stand, return a line that says so and the exit status."""
    try:
        with ExitStack() as stack:
            rows = stack.enter_context(closing(Rows(csv_file, simulation.variants))) if csv_file else None
            advance = stack.enter_context(progress(len(simulation.seeds) * len(simulation.variants)))

            def watch(games: Round) -> None:
                if rows:
                    rows.write(games)
                advance(len(games))

            simulation.run(jobs, cluster, watch)
    except KeyboardInterrupt:
        return f"Interrupted after {simulation.played} of {plural(len(simulation.seeds), 'game')}.", 130
    except CutShort as error:
        return f"{error} {simulation.played} of {plural(len(simulation.seeds), 'game')} had finished.", 1
    return "", 0
