"""mission campaign"""

import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Any

import click

from cards.names import plural
from mission.cli.bot_flags import bot_flag, fail
from mission.cli.flags import actions_flag, json_flag, pack_flag, physical_parts
from mission.console.output import say, say_json, warn, wrapped
from mission.core.scenarios import fresh_seed, read_seed
from mission.session.standing_packs import with_standing_packs

if TYPE_CHECKING:
    from mission.campaign.rules.plan import Plan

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
    from mission.campaign.files.reading import campaign_folder, listed_plans
    from mission.campaign.store.stored_campaign import stored_campaigns

    plans, faults = listed_plans(packs)
    if as_json:
        say_json([{"id": each, "title": plan.title, "missions": len(plan.missions)} for each, plan in plans.items()])
    else:
        for each, plan in plans.items():
            say(f"{each}: {plan.title}, {plural(len(plan.missions), 'mission')}")
            say(*([wrapped(f"    {' '.join(plan.summary.split())}", 0)] if plan.summary else []))
        say("random: one made from the seed, over any packs", "", f"Your own go in {campaign_folder()}")
        stored, damaged = stored_campaigns()
        faults += damaged
        for one in stored:
            campaign = one.campaign
            state = campaign.grade.label if campaign.grade else "under way"
            say(f"{one.record.title}, {len(campaign.won)} of {len(campaign.progress.journal)} won: {state}")
            say(f"    Seed {campaign.seed}, last played {one.played:%Y-%m-%d %H:%M}: mission campaign play {one.id}")
    say(*(f"Left out: {fault}" for fault in faults), err=True)


@command.command("check")
@click.argument("campaign")
@pack_flag
def check(campaign: str, packs: Sequence[str]) -> None:
    """Report every fault of a campaign's file.

    Exits with 0 when it has none, 1 when it has, and 2 when it cannot be read.
    """
    from mission.campaign.files.reading import check_campaign, find_campaign

    checked = check_campaign(find_campaign(campaign, packs)[1], with_standing_packs(packs))
    faults, plan = checked.lines("fault", "flaw"), checked.cards.plan
    say(*faults, *(f"Warning: {line}" for line in (*checked.cards.loaded.warnings, *checked.lines("warning"))))
    verdict = plural(len(faults), "fault") if faults else "no faults"
    say(f"{plan.title}: {plural(len(plan.missions), 'mission')}, {verdict}.")
    if faults:
        raise click.exceptions.Exit(1)


@command.command("play")
@click.argument("campaign", required=False)
@click.option("--new", is_flag=True, help="Start afresh, though one is under way.")
@click.option("--seed", type=SEED, metavar="N", help="The same seed gives the same dice.")
@click.option("--physical", multiple=True, metavar="PARTS", help="What is on a real table: dice,hostiles,hands.")
@pack_flag
@actions_flag
def play(
    campaign: str | None,
    new: bool,
    seed: int | None,
    physical: Sequence[str],
    packs: Sequence[str],
    actions: str | None,
) -> None:
    """Start a campaign or go on with it, at the prompt.

    With no CAMPAIGN it goes on with the last. Every step is saved.
    """
    from mission.campaign.terminal.start import play_campaign

    play_campaign(campaign, new, seed, physical_parts(physical), packs, actions or "")


@command.command("rename")
@click.argument("run")
@click.argument("name")
def rename(run: str, name: str) -> None:
    """Give a run a name of your own. RUN is its id or its name, as 'mission campaign list' shows them."""
    from mission.campaign.store.runs import find_run
    from mission.campaign.store.stored_campaign import changing

    with changing(find_run(run)) as stored:
        stored.record.rename(name)
    say(f"It is now called {stored.record.title}.")


@command.command("remove")
@click.argument("run")
def remove(run: str) -> None:
    """Move a run to the trash, with its missions' saves. RUN is its id or its name."""
    from mission.campaign.store.runs import find_run, remove_run

    item = remove_run(path := find_run(run))
    say(f"Removed {item.title}. To take that back: mission campaign restore {path.stem}")


@command.command("restore")
@click.argument("run", required=False)
def restore(run: str | None) -> None:
    """Bring a removed run back from the trash. With no RUN, list those that were removed."""
    from mission.campaign.store.runs import find_removed, removed_runs
    from mission.session import trash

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
def run(
    campaign: str,
    runs: int,
    seed: int | None,
    bots: Sequence[str],
    packs: Sequence[str],
    actions: str | None,
    as_json: bool,
) -> None:
    """Have a bot play a campaign to its grade. Nothing is saved."""
    from mission.bots.lineup import DEFAULT_BOT, OTHERS, read_lineup
    from mission.bots.playing import Crash
    from mission.campaign.bot import Run, ignored
    from mission.campaign.files.reading import GENERATED, open_campaign
    from mission.console.progress_bar import progress

    first = fresh_seed() if seed is None else read_seed(seed)
    packs, actions = with_standing_packs(packs), actions or ""
    source, checked = open_campaign(campaign, packs, first, actions)
    cards, lineup = checked.cards, {OTHERS: DEFAULT_BOT, **read_lineup(bots)}
    lacking = dict.fromkeys(each for stage in cards.plan.missions for each in cards.pool(stage).warnings())
    warn([*cards.loaded.warnings, *lacking, *checked.lines("flaw", "warning")])
    say(*(f"The bot ignores {each}." for each in ignored(cards.plan)), err=True)
    results: list[dict[str, Any]] = []
    try:
        with progress(runs) as advance, redirect_stdout(sys.stderr):  # A user's bot may print.
            for number in range(first, first + runs):
                if source == GENERATED and results:
                    cards = open_campaign(campaign, packs, number, actions)[1].cards
                played = Run(cards, number, lineup).play()
                results.append(played.summary())
                advance(1)
    except Crash as crash:
        fail(crash)
    except KeyboardInterrupt:
        if not results:
            raise
        say(f"Interrupted after {plural(len(results), 'run')}.", err=True)
    if as_json:
        say_json(results)
    elif runs == 1:
        from mission.campaign.terminal import lines

        say(f"{cards.plan.title}, seed {first}", f"Packs: {', '.join(cards.pack_names())}.")
        say(*(wrapped(line, 2) for line in lines.journal(played.campaign)))
        say(f"It is over: {results[0]['ending']}. Grade: {results[0]['grade']}.")
    else:
        _report("Generated campaigns" if source == GENERATED else cards.plan.title, cards.plan, results)
    if len(results) < runs:
        raise click.exceptions.Exit(130)


def _report(title: str, plan: "Plan", results: Sequence[dict[str, Any]]) -> None:
    from mission.headless.intervals import wilson

    def rate(label: str, count: int, total: int) -> str:
        low, high = wilson(count, total)
        return f"  {label:28} {count / total:4.0%}  ({count} of {total}; 95% interval {low:.0%} to {high:.0%})"

    grades = Counter(result["grade"] for result in results)
    say(f"{title}: {plural(len(results), 'run')} from seed {results[0]['seed']}", "Grades")
    say(*(rate(grade.label, grades[grade.label], len(results)) for grade in plan.grades), "Missions won")
    for stage in plan.missions:
        outcomes = [each["outcome"] for result in results for each in result["missions"] if each["id"] == stage.id]
        if outcomes:
            say(rate(stage.id, outcomes.count("success"), len(outcomes)))
    say(f"Dead in a run: {sum(len(result['dead']) for result in results) / len(results):.1f}")
