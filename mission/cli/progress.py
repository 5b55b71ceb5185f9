"""A bar for many games, on a terminal only."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(games: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from mission.console.console import make_console

    columns = (BarColumn(30), MofNCompleteColumn(), "games,", TimeRemainingColumn(), "left; Ctrl-C reports")
    with Progress(*columns, console=make_console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=games)
        yield lambda count: bar.advance(task, count)
