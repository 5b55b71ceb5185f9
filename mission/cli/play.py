import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from mission.cli.flags import code_flag, game_flags, make_request, physical_parts, refuse_beside_code, team_flag
from mission.core.scenarios import read_seed

BLANK_NEEDS = ("hostiles", "hands")


@click.command("play")
@click.argument("scenario", required=False)
@click.option(
    "--seed", type=click.IntRange(-(2**63), 2**63 - 1), metavar="N", help="The same seed gives the same dice."
)
@click.option("--physical", multiple=True, metavar="PARTS", help="What is on a real table: dice,hostiles,hands,table.")
@click.option("--save", type=click.Path(path_type=Path), metavar="FILE", help="A new file to save the game in.")
@click.option("--blank", is_flag=True, help="Play with real cards and no pack; describe them as they come up.")
@game_flags
@team_flag
@code_flag
def command(
    scenario: str | None, seed: int | None, physical: Sequence[str], save: Path | None, code: str | None, **flags: Any
) -> None:
    """Play a mission at the prompt, or from a pipe.

    SCENARIO is an id from 'mission list', or a file. The game is saved after every move.
    """
    from mission.terminal.new_game import play, play_code

    if code is not None:
        refuse_beside_code({"scenario": scenario, "seed": seed, "physical": physical, **flags})
        play_code(code, flags["packs"], save)
        return
    parts = physical_parts([*physical, *(BLANK_NEEDS if flags["blank"] else ())])
    # A script that is piped in does not expect a question about the set-up.
    play(replace(make_request(scenario, read_seed(seed), flags, parts), attended=sys.stdin.isatty()), save)
