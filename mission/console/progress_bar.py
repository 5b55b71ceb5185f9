"""Shows a progress bar during long work, if standard error is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial


@contextmanager
def progress(games: int) -> Iterator[Callable[[int], None]]:
    """Shows a bar, and yields a function to call with the number of games played since the last call."""
    with _bar(games, "{task.completed}/{task.total} games,") as update:
        yield lambda count: update(advance=count)


@contextmanager
def share_progress() -> Iterator[Callable[[float], None]]:
    """Shows a bar, and yields a function to call with the fraction of the work that is done."""
    with _bar(1, "{task.completed:4.0%},") as update:
        yield lambda share: update(completed=share)


@contextmanager
def _bar(total: int, done: str) -> Iterator[Callable[..., None]]:
    if not sys.stderr.isatty():
        yield lambda **_: None
        return
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    from mission.console.console import make_console

    columns = (BarColumn(30), done, TimeRemainingColumn(), "left; Ctrl-C reports")
    with Progress(*columns, console=make_console(stderr=True), transient=True, refresh_per_second=4) as bar:
        yield partial(bar.update, bar.add_task("", total=total))
