import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from typing import Any

import click

from cards.errors import BadInput
from cards.names import plural
from mission.bots.lineup import read_lineup
from mission.cli.bot_flags import bot_flag, changed_request, set_flag
from mission.cli.flags import game_flags, json_flag, team_flag
from mission.console.output import say, say_json, warn
from mission.console.progress_bar import progress
from mission.core.scenarios import read_seed
from mission.headless.charts import span
from mission.headless.tuning import GAMES, Tuning, ValueTrial, read_rate
from mission.headless.variants import list_variants, read_vary


@click.command("tune")
@click.argument("scenario", required=False)
@click.option("--to", "wanted", required=True, metavar="RATE", help="The success rate that you want: 0.6 or 60%.")
@click.option("--vary", required=True, multiple=True, metavar="NAME=LOW..HIGH", help="The values to choose from.")
@click.option("-n", "--games", type=int, default=GAMES, metavar="N", help=f"Most games of a value (default {GAMES}).")
@bot_flag
@click.option("--seed", type=int, metavar="N", help="The first game's seed; the others count up from it.")
@team_flag
@game_flags
@set_flag
@click.option("-j", "--jobs", type=int, metavar="J", help="Processes to play on (default: every core).")
@click.option("--cluster", metavar="ADDRESS", help="Play on this dask.distributed scheduler.")
@json_flag
def command(
    scenario: str | None,
    wanted: str,
    vary: Sequence[str],
    games: int,
    bots: Sequence[str],
    seed: int | None,
    changes: Sequence[str],
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Find the value that comes nearest to a success rate."""
    rate, varied, interrupted = read_rate(wanted), read_vary(vary), False
    if len(varied) > 1:
        raise BadInput(f"tune changes one thing at a time, not {' and '.join(varied)}; --set fixes the others.")
    request = changed_request(scenario, read_seed(seed), changes, flags)
    with redirect_stdout(sys.stderr):  # What a user's bot prints must not land in the report.
        variants = list_variants([request], read_lineup(bots), varied, lambda skipped: warn([skipped]))
        warn(dict.fromkeys(warning for variant in variants for warning in variant.setup.warnings))
        tuning = Tuning(variants, rate, games)
        try:
            with progress(tuning.most_games) as advance:
                tuning.run(jobs, cluster, advance)
        except KeyboardInterrupt:
            interrupted = True
    if as_json:
        say_json(tuning.to_json())
    elif tuning.best:
        say(*_report(tuning, tuning.best))
    if interrupted:
        say("Interrupted: this is what the games so far say.", err=True)
        raise click.exceptions.Exit(130)


def _figures(trial: ValueTrial) -> str:
    return f"{trial.rate.rate:.1%} (95% interval {span(trial.rate.interval)}) in {plural(trial.games, 'game')}"


def _report(tuning: Tuning, best: ValueTrial) -> Iterator[str]:
    variant, trials = best.variant, [trial for trial in tuning.trials if trial.games]
    [name], wanted = variant.varied, f"{100 * tuning.wanted:g}%"
    measure = f"wins for {variant.sides[0]}" if variant.sides[1:] else "success"
    yield f"{variant.scenario}, {measure} from seed {tuning.seeds.start}:"
    room = max(len(str(trial.value)) for trial in trials)
    yield from (f"  {name}={trial.value!s:{room}}  {_figures(trial)}" for trial in trials)
    yield f"Nearest to {wanted}: {name}={best.value}"
    if tuning.confirmed is None:
        yield "It has not been confirmed on fresh seeds."
        return
    yield f"On fresh seeds: {_figures(tuning.confirmed)}."
    if tuning.reached:
        return
    sides = {trial.rate.rate > tuning.wanted for trial in trials}
    if len(sides) == 2:
        yield f"That misses {wanted}, which falls between two values. Vary something finer as well, with --set."
    else:
        yield f"{wanted} cannot be reached with these values: every one is {'above' if sides.pop() else 'below'} it."
