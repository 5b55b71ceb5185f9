from collections.abc import Sequence
from pathlib import Path

import click

from mission.cli.flags import pack_flag
from mission.console.output import say, wrapped


@click.command("share")
@click.argument("save", type=click.Path(path_type=Path))
@click.option("--moves", is_flag=True, help="Put in every move too, for a friend to step through.")
@pack_flag
def command(save: Path, moves: bool, packs: Sequence[str]) -> None:
    """Print a code that gives a friend the same deal and team.

    The code is alone on the last line. If the game was played with --pack, give the same packs here.
    """
    from mission.session.codes.game_codes import make_code
    from mission.session.session import Session

    session = Session.open(save, to_play=False)
    code, setup = make_code(session, moves, packs), session.game.setup
    gives = "the whole game, move by move" if moves else "the same deal and team"
    advice = "A friend opens it with 'mission play --code CODE', or with 'Have a code?' in the browser."
    say(wrapped(f"{setup.title or setup.scenario}: this code gives {gives}. {advice}", 0), code)
