"""Plain text and JSON, for a terminal or a pipe."""

import json
import shutil
import textwrap
from collections.abc import Iterable

import click

from mission.console.escapes import printable


def say(*lines: str, err: bool = False) -> None:
    for line in lines:
        click.echo(printable(line), err=err)


def warn(warnings: Iterable[str]) -> None:
    say(*(f"Warning: {warning}" for warning in warnings), err=True)


def say_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def wrapped(line: str, indent: int) -> str:
    """Wraps a line to fit the terminal. Later lines are indented `indent` spaces more than the first."""
    width = max(shutil.get_terminal_size().columns, 40) - 1
    margin = " " * (len(line) - len(line.lstrip(" ")) + indent)
    return textwrap.fill(line, width, subsequent_indent=margin, break_on_hyphens=False)
