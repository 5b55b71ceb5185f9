"""The work of `mission campaign run`: a bot plays a campaign once or many times, and the results are printed."""

import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Any

import click

from cards.names import plural
from mission.bots.lineup import DEFAULT_BOT, OTHERS, read_lineup
from mission.campaign.bot import Run, ignored
from mission.campaign.files.reading import GENERATED, open_campaign
from mission.campaign.rules.plan import Plan
from mission.campaign.terminal import lines
from mission.console.output import say, say_json, warn, wrapped
from mission.console.progress_bar import progress
from mission.core.scenarios import read_seed
from mission.headless.intervals import wilson
from mission.session.standing_packs import with_standing_packs


def run_with_bot(
    campaign: str, runs: int, seed: int | None, bots: Sequence[str], packs: Sequence[str], actions: str, as_json: bool
) -> None:
    first = read_seed(seed)
    packs = with_standing_packs(packs)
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
    except KeyboardInterrupt:
        if not results:
            raise
        say(f"Interrupted after {plural(len(results), 'run')}.", err=True)
    if as_json:
        say_json(results)
    elif runs == 1:
        say(f"{cards.plan.title}, seed {first}", f"Packs: {', '.join(cards.pack_names())}.")
        say(*(wrapped(line, 2) for line in lines.journal(played.campaign)))
        say(f"It is over: {results[0]['ending']}. Grade: {results[0]['grade']}.")
    else:
        _report("Generated campaigns" if source == GENERATED else cards.plan.title, cards.plan, results)
    if len(results) < runs:
        raise click.exceptions.Exit(130)


def _report(title: str, plan: Plan, results: Sequence[dict[str, Any]]) -> None:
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
