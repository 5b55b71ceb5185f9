import click
import msgspec

from mission.cli.flags import json_flag
from mission.console.output import say, say_json


@click.command("history")
@click.argument("scenario", required=False)
@json_flag
def command(scenario: str | None, as_json: bool) -> None:
    """List the results of finished games, by scenario.

    With a SCENARIO, list each of its games.
    """
    from mission.session.history import read_history
    from mission.terminal.past_games import games_of, show_history

    games, faults = read_history()
    for fault in faults:
        say(f"Left out: {fault}", err=True)
    games = games_of(scenario, games) if scenario else games
    if as_json:
        say_json(msgspec.to_builtins(games))
    else:
        show_history(games, each=bool(scenario))
