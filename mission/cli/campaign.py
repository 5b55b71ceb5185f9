from collections.abc import Sequence
from typing import Any

import click

from mission.campaign.store.runs import find_removed, find_run, remove_run, removed_runs
from mission.campaign.store.stored_campaign import changing
from mission.cli.bot_flags import bot_flag
from mission.cli.flags import actions_flag, json_flag, pack_flag, physical_parts
from mission.console.output import say
from mission.session import trash

SEED = click.IntRange(-(2**62), 2**62)
MOST_RUNS = 100_000


@click.group("campaign")
def command() -> None:
    """Lead one roster through a series of missions.

    CAMPAIGN is an id from 'mission campaign list', a TOML or YAML file, or 'random' for one made from the seed.
    """


@command.command("list")
@pack_flag
@json_flag
def list_campaigns(packs: Sequence[str], as_json: bool) -> None:
    """The shipped campaigns, and your own."""
    from mission.campaign.terminal.listing import print_campaigns

    print_campaigns(packs, as_json)


@command.command("check")
@click.argument("campaign")
@pack_flag
def check(campaign: str, packs: Sequence[str]) -> None:
    """Report every fault of a campaign's file.

    Exits with 0 when it has none, 1 when it has, and 2 when it cannot be read.
    """
    from mission.campaign.terminal.listing import print_faults

    click.get_current_context().exit(1 if print_faults(campaign, packs) else 0)


@command.command("play")
@click.argument("name", metavar="[CAMPAIGN]", required=False)
@click.option("--new", is_flag=True, help="Start afresh, though one is under way.")
@click.option("--seed", type=SEED, metavar="N", help="The same seed gives the same dice.")
@click.option("--physical", multiple=True, metavar="PARTS", help="What is on a real table: dice,hostiles,hands.")
@pack_flag
@actions_flag
def play(physical: Sequence[str], actions: str | None, **flags: Any) -> None:
    """Start a campaign or go on with it, at the prompt.

    With no CAMPAIGN it goes on with the last. Every step is saved.
    """
    from mission.campaign.terminal.start import play_campaign

    play_campaign(physical=physical_parts(physical), actions=actions or "", **flags)


@command.command("rename")
@click.argument("run")
@click.argument("name")
def rename(run: str, name: str) -> None:
    """Give a run a name of your own. RUN is its id or its name, as 'mission campaign list' shows them."""
    with changing(find_run(run)) as stored:
        stored.record.rename(name)
    say(f"It is now called {stored.record.title}.")


@command.command("remove")
@click.argument("run")
def remove(run: str) -> None:
    """Move a run to the trash, with its missions' saves. RUN is its id or its name."""
    item = remove_run(path := find_run(run))
    say(f"Removed {item.title}. To take that back: mission campaign restore {path.stem}")


@command.command("restore")
@click.argument("run", required=False)
def restore(run: str | None) -> None:
    """Bring a removed run back from the trash. With no RUN, list those that were removed."""
    if run:
        trash.restore(item := find_removed(run))
        say(f"{item.title} is back.")
    else:
        removed = [f"{each}: {item.title}, removed {item.when:%Y-%m-%d %H:%M}" for each, item in removed_runs().items()]
        say(*(removed or ["No run has been removed."]))


@command.command("run")
@click.argument("campaign")
@click.option("-n", "runs", type=click.IntRange(1, MOST_RUNS), default=1, metavar="N", help="How many runs.")
@click.option("--seed", type=SEED, metavar="N", help="Of the first run; each later one takes the next.")
@bot_flag
@pack_flag
@actions_flag
@json_flag
def run(actions: str | None, **flags: Any) -> None:
    """Have a bot play a campaign to its grade. Nothing is saved."""
    from mission.campaign.terminal.bot_runs import run_with_bot

    run_with_bot(actions=actions or "", **flags)
