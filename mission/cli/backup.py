from pathlib import Path

import click

from cards.errors import BadInput
from cards.files import output_file
from cards.names import plural
from mission.console.output import say


@click.command("backup")
@click.argument("file", type=click.Path(path_type=Path))
def command(file: Path) -> None:
    """Write all your games, campaigns, packs and settings to one zip.

    It may replace an earlier backup, but never any other file.
    """
    from mission.session.backup.archive import is_backup
    from mission.session.backup.whole_home import make_backup

    if file.is_dir():
        raise BadInput(f"{file}: is a folder. Name a file, such as {file / 'mission.zip'}.")
    if file.is_file() and file.stat().st_size and not is_backup(file):
        raise BadInput(f"{file}: exists already and is not a backup, so it is never overwritten. Name a new file.")
    backup = make_backup()
    with output_file(file) as out:
        out.write(backup.data)
    say(f"Backed up {plural(backup.files, 'file')} to {file}.", err=not file.is_file())
