"""The flags of the commands in which a bot plays."""

from collections.abc import Mapping, Sequence
from typing import Any

import click
from msgspec.structs import replace

from mission.cli.flags import make_request, read_pairs
from mission.core.module import Request

bot_flag = click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="[SIDE=]BOT",
    help="tactical (the default), random, search, search:PLAYOUTS or your own package.module:name.",
)
set_flag = click.option(
    "--set", "changes", multiple=True, metavar="FIELD=VALUE", help="Change a card's field, as in mission.time=8."
)


def changed_request(scenario: str | None, seed: int, changes: Sequence[str], flags: Mapping[str, Any]) -> Request:
    if scenario is None and not any(flags.get(name) for name in ("random", "mission", "objective", "team")):
        raise click.UsageError("Name a scenario ('mission list' shows them), or give --random.")
    return replace(make_request(scenario, seed, flags), changes=read_pairs("--set", changes))
