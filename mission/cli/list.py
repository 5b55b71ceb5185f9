from collections.abc import Sequence
from pathlib import Path

import click

from cards.loading.locate import find_pack
from mission.cli.flags import json_flag, pack_flag
from mission.console.output import say, say_json
from mission.core.home import pack_folder
from mission.core.scenarios import list_scenarios
from mission.session.standing_packs import with_standing_packs

FIELDS = ("id", "module", "difficulty", "title")


@click.command("list")
@pack_flag
@json_flag
def command(packs: Sequence[str], as_json: bool) -> None:
    """List the scenarios."""
    packs = [str(find_pack(Path(name), pack_folder())) for name in with_standing_packs(packs)]
    rows = [{field: getattr(listing, field) for field in FIELDS} for listing in list_scenarios(packs)]
    if as_json:
        say_json(rows)
        return
    rows.insert(0, {field: field.upper() for field in FIELDS})
    widths = {field: max(len(row[field]) for row in rows) for field in FIELDS}
    for row in rows:
        say("  ".join(row[field].ljust(widths[field]) for field in FIELDS).rstrip())
