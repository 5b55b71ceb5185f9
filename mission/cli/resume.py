"""mission resume"""

from pathlib import Path

import click


@click.command("resume")
@click.argument("file", required=False, type=click.Path(path_type=Path))
def command(file: Path | None) -> None:
    """Go on with the latest game, or a saved one."""
    from mission.assistant.start import resume
    from mission.session.saves import latest_save

    resume(file or latest_save())
