from collections.abc import Iterator
from pathlib import Path

import click
import msgspec

from mission.cardgame.review import words
from mission.cardgame.review.review import Chance, Findings, Review
from mission.cli.flags import json_flag
from mission.console.output import say, say_json, wrapped
from mission.console.progress_bar import share_progress
from mission.headless.workers import WorkersLost
from mission.session.saves import latest_save
from mission.session.session import Session

SCALE = 40  # Columns from 0% to 100%.


@click.command("review")
@click.argument("save", required=False, type=click.Path(path_type=Path))
@click.option("--effort", type=int, default=1, metavar="N", help="N times the play-outs, for finer answers.")
@click.option("-j", "--jobs", type=int, metavar="J", help="Processes to play on (default: every core).")
@click.option("--cluster", metavar="ADDRESS", help="Play on this dask.distributed scheduler.")
@json_flag
def command(save: Path | None, effort: int, jobs: int | None, cluster: str | None, as_json: bool) -> None:
    """Review the latest game, or a saved one: its chances, choices and dice."""
    review = Review(Session.open(save or latest_save(), to_play=False), effort)
    stopped: tuple[str, int] | None = None
    try:
        with share_progress() as show:
            review.run(jobs, cluster, show)
    except KeyboardInterrupt:
        stopped = "Interrupted", 130
    except WorkersLost as error:
        stopped = str(error), 1
    if as_json:
        say_json(msgspec.to_builtins(review.findings()))
    else:
        say(*_report(review.findings()))
    if stopped:
        say(f"{stopped[0]}: this is what the play-outs so far say.", err=True)
        raise click.exceptions.Exit(stopped[1])


def _report(found: Findings) -> Iterator[str]:
    ending = f"{found.outcome} in turn {found.turns}: {found.reason}" if found.outcome else "not finished"
    yield wrapped(f"{found.title}, {ending}.", 2)
    if found.chances:
        yield from ("", "Chance of success")
        yield from (
            f"  Turn {each.turn:<2} {each.chance:4.0%} |{_whisker(each)}| {words.chance_span(each)}"
            for each in found.chances
        )
        yield wrapped(f"  {words.method(found)}", 0)
    if found.choices:
        yield from ("", "Choices", wrapped(f"  {words.choices_words(found)}", 0))
    for costly in found.costliest:
        yield wrapped(f"  Turn {costly.turn}: '{costly.played_words}' cost {words.cost_words(costly)}.", 4)
        yield wrapped(f"    Better: '{costly.better_words}'. {costly.reason}", 2)
    yield from ("", "Dice", *(wrapped(f"  {line}", 2) for line in words.dice_lines(found)))
    if found.notes:
        yield from ("", *(wrapped(note, 2) for note in found.notes))


def _whisker(chance: Chance) -> str:
    low, middle, high = (round(SCALE * share) for share in (chance.interval[0], chance.chance, chance.interval[1]))
    return f"{'-' * (middle - low)}o{'-' * (high - middle)}".rjust(high + 1).ljust(SCALE + 1)
