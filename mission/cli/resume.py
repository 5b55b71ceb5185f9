from pathlib import Path

import click


@click.command("resume")
@click.argument("file", required=False, type=click.Path(path_type=Path))
def command(file: Path | None) -> None:
    """Go on with the latest game, or a saved one."""
    from mission.session.saves import latest_save
    from mission.terminal.new_game import resume

    resume(file or latest_save())
