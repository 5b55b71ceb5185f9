from pathlib import Path

import click

from mission.cli.flags import json_flag
from mission.console.output import say_json


@click.command("replay")
@click.argument("file", type=click.Path(path_type=Path))
@json_flag
def command(file: Path, as_json: bool) -> None:
    """Retell a saved game."""
    from mission.session.session import Session
    from mission.terminal.past_games import replay_json, show_replay

    session = Session.open(file, to_play=False)
    if as_json:
        say_json(replay_json(session))
    else:
        show_replay(session)
