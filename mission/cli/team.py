from pathlib import Path
from typing import Any

import click

from mission.cli.flags import actions_flag, pack_flag

FILE = click.Path(path_type=Path)


@click.command("team")
@click.option("--mission", metavar="CARD", help="The Mission card.")
@click.option("--objective", metavar="CARD", help="The Objective card.")
@click.option("--hostiles", metavar="DECK", help="The Hostile deck to build against (default: all that fit).")
@actions_flag
@click.option("--situation", metavar="CARD", help="A Situation for the team.")
@click.option("--auto", is_flag=True, help="Make a sensible team without asking; print it unless --out is given.")
@click.option("--effort", type=int, metavar="N", help="With --auto, search for the team in about N simulated games.")
@click.option(
    "--from", "squad_file", type=FILE, metavar="FILE", help="Read a squad list: text, CSV or Tabletop Simulator."
)
@click.option("--out", type=FILE, metavar="FILE", help="Where to save it.")
@click.option("--text", "as_text", is_flag=True, help="Write a squad list in the builder's text, not a team file.")
@click.option("--force", is_flag=True, help="Overwrite that file if it exists.")
@click.option(
    "--seed", default=0, metavar="N", help="Chooses the Mission or Objective that is not named; fixes a search."
)
@click.option("--team", type=FILE, metavar="FILE", help="Start from this saved team.")
@click.option("-j", "--jobs", type=int, metavar="J", help="Processes to search on (default: every core).")
@click.option("--cluster", metavar="ADDRESS", help="Search on this dask.distributed scheduler.")
@pack_flag
def command(auto: bool, effort: int | None, **given: Any) -> None:
    """Build a team, and save it for --team."""
    from mission.cardgame.terminal.make_team import TeamFlags, make_team

    flags = TeamFlags(auto=auto or effort is not None, effort=effort, **given)
    if flags.squad_file and (flags.auto or flags.team):
        raise click.UsageError("--from gives the team, so it takes no --auto, --effort or --team.")
    if flags.effort is None and (flags.jobs is not None or flags.cluster is not None):
        raise click.UsageError("--jobs and --cluster are for a search; give --effort too.")
    make_team(flags)
