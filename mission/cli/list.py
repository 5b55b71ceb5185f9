"""mission list"""

import json
from collections.abc import Sequence

import click

from mission.cli.flags import json_flag, pack_flag
from mission.core.plain import printable
from mission.core.scenarios import list_scenarios

FIELDS = ("id", "module", "difficulty", "title")


@click.command("list")
@pack_flag
@json_flag
def command(packs: Sequence[str], as_json: bool) -> None:
    """List the scenarios."""
    rows = [{field: getattr(listing, field) for field in FIELDS} for listing in list_scenarios(packs)]
    if as_json:
        click.echo(json.dumps(rows, indent=2))
        return
    rows.insert(0, {field: field.upper() for field in FIELDS})
    widths = {field: max(len(row[field]) for row in rows) for field in FIELDS}
    for row in rows:
        click.echo(printable("  ".join(row[field].ljust(widths[field]) for field in FIELDS).rstrip()))
