from pathlib import Path

import click

from cards.errors import BadInput
from mission.console.output import say


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
def command(file: Path) -> None:
    """Merge a backup into what you have. Nothing is lost on either side."""
    from mission.session.backup.archive import MOST_ZIP_BYTES
    from mission.session.backup.whole_home import NOTHING_NEW, restore_backup, result_lines

    if file.is_dir():
        raise BadInput(f"{file}: is a folder. If it is a backup that was unzipped, zip it again and give the zip.")
    with file.open("rb") as opened:
        data = opened.read(MOST_ZIP_BYTES + 1)
    result = result_lines(restore_backup(data, str(file)))
    for heading, lines in result.items():
        say(f"{heading}:")
        for line in lines:
            say(f"  {line}")
    if not result:
        say(NOTHING_NEW)
