"""The command line. Each command is the `command` of its own file, which loads only when it is run."""

import gc
import io
import sys
from importlib import import_module
from typing import Any, cast

import click

from cards.errors import BadInput, unknown
from mission.console.output import say
from mission.core.errors import Crash

COMMANDS = (
    "play",
    "serve",
    "site",
    "campaign",
    "resume",
    "replay",
    "review",
    "share",
    "history",
    "list",
    "run",
    "simulate",
    "tune",
    "rule",
    "check",
    "cards",
    "team",
    "backup",
    "restore",
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS]  # Here `list` may be the command of that name.

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:  # The shell asks for completions.
                return None
            raise unknown("command", cmd_name, COMMANDS)
        return cast(click.Command, import_module(f"mission.cli.{cmd_name}").command)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BadInput as error:
            say(str(error), err=True)
            ctx.exit(2)
        except Crash as crash:
            say(f"{crash.trace}{crash}", err=True)
            ctx.exit(1)
        except BrokenPipeError:
            raise  # The reader has had enough, and click ends quietly.
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            say(f"{place}{error.strerror or error}.", err=True)
            ctx.exit(2)
        except (KeyboardInterrupt, click.Abort):
            click.echo(err=True)
            ctx.exit(130)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="mission-engine", prog_name="mission")
def commands() -> None:
    """Play a mission, ask the rules a question, or resolve missions by the thousand."""


def main() -> None:
    gc.set_threshold(50_000)  # Starting makes few cycles, and looking for them took a tenth of its time.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Pipes and files are UTF-8 on every system. A legacy console lacks many letters, and none is worth a crash.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    commands(prog_name="mission")
