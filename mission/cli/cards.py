from collections.abc import Sequence
from pathlib import Path

import click

from cards.errors import unknown
from cards.kinds import KINDS
from mission.cardgame.setup.chosen_packs import load_game_packs
from mission.cardgame.terminal.card_lists import MOST_DRAWN, list_cards, show_cards
from mission.cli.flags import json_flag
from mission.console.output import say, say_json
from mission.session.standing_packs import keep_standing_packs, pack_names, standing_packs

pack_flag = click.option(
    "--pack", "packs", multiple=True, metavar="PATH", help="Only this pack, by path or name; may be repeated."
)


@click.group("cards")
def command() -> None:
    """List, show, check and import cards, and choose packs for every game."""


@command.command("list")
@click.argument("words", nargs=-1)
@pack_flag
@click.option("--kind", metavar="KIND", help=f"One of {', '.join(KINDS)}.")
@click.option("--full/--brief", default=None, help=f"Draw each card, or give it a line [drawn, up to {MOST_DRAWN}].")
@json_flag
def listing(words: Sequence[str], packs: Sequence[str], kind: str | None, full: bool | None, as_json: bool) -> None:
    """List the cards, or those with all the WORDS anywhere on them."""
    list_cards(words, packs, kind, full, as_json)


@command.command("show")
@click.argument("names", metavar="CARD...", nargs=-1, required=True)
@pack_flag
@json_flag
def show(names: Sequence[str], packs: Sequence[str], as_json: bool) -> None:
    """Draw cards, named by id or as printed."""
    show_cards(names, packs, as_json)


@command.command("use")
@click.argument("names", metavar="[PACK]...", nargs=-1)
@click.option("--none", is_flag=True, help="Add no pack to every game.")
def use(names: Sequence[str], none: bool) -> None:
    """Add these packs to every new game, in place of any chosen before. With no PACK, say which are added."""
    if names and none:
        raise click.UsageError("Give either packs or --none.")
    for name in names:
        if name not in pack_names():
            raise unknown("pack in your pack folder", name, pack_names())
    if names or none:
        load_game_packs(names)  # Packs that cannot be played together are refused here, not at the next game.
        keep_standing_packs(names)
    added = standing_packs()
    say(f"Added to every new game: {', '.join(added)}." if added else "No pack is added to every new game.")


@command.command("check")
@click.argument("paths", metavar="[PACK]...", nargs=-1)
@click.option("--pack", "packs", multiple=True, metavar="PATH", help="A pack, by path or name; may be repeated.")
@json_flag
def check(paths: Sequence[str], packs: Sequence[str], as_json: bool) -> None:
    """Report every fault in these packs or scenario files, or else in your own packs and the shipped ones."""
    from mission.cardgame.terminal.check_packs import check_packs

    click.get_current_context().exit(check_packs([*paths, *packs], as_json))


@command.command("schema")
def schema() -> None:
    """Print the JSON Schema of a pack's files, for editors."""
    from cards.schema import pack_schema

    say_json(pack_schema())


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--out", metavar="DIR", type=click.Path(path_type=Path), help="The pack's folder; else among your packs.")
@click.option("--force", is_flag=True, help="Replace other cards, or files that you have edited; both are kept.")
@json_flag
def import_cards(file: Path, out: Path | None, force: bool, as_json: bool) -> None:
    """Make a pack from a collection's spreadsheet: CSV, TSV or xlsx."""
    from mission.cardgame.terminal.import_sheet import import_sheet

    import_sheet(file, out, force, as_json)
