"""mission cards"""

from collections.abc import Sequence
from pathlib import Path

import click
import msgspec

from cards.errors import BadInput, unknown
from cards.kinds import KINDS, Card
from cards.names import plural, slug
from cards.pack import SHIPPED, Pack, load_packs, user_packs
from cards.wording.rules_text import effect_lines, one_line
from cards.wording.stats import group_of
from mission.cli.card_check import check
from mission.cli.flags import json_flag
from mission.cli.output import say, say_json, wrapped
from mission.console.escapes import command_line
from mission.core.home import pack_folder

MOST_DRAWN = 300

pack_flag = click.option(
    "--pack", "packs", multiple=True, metavar="PATH", help="Only this pack, by path or name; may be repeated."
)


@click.group("cards")
def command() -> None:
    """List, show, check and import cards."""


def _load(packs: Sequence[str]) -> Pack:
    """Those named, or else the shipped ones and the user's."""
    folder = pack_folder()
    return load_packs([*map(Path, packs)] or [*user_packs(SHIPPED), *user_packs(folder)], folder)


def _as_json(pack: Pack, cards: Sequence[Card]) -> list[dict[str, object]]:
    return [
        {**msgspec.to_builtins(card), "pack": pack.origin(card.id), "text": effect_lines(card, pack.cards)}
        for card in cards
    ]


def _draw(pack: Pack, cards: Sequence[Card]) -> None:
    from rich.table import Table

    from mission.cardgame.terminal.cards import WIDTH, draw_card
    from mission.console.console import make_console

    console = make_console()
    abreast = max(1, console.width // (WIDTH + 1))
    for start in range(0, len(cards), abreast):
        drawn = [draw_card(card, pack.cards) for card in cards[start : start + abreast]]
        if sum(console.measure(each).maximum + 1 for each in drawn) > console.width:
            console.print(*drawn)
        else:
            row = Table.grid(padding=(0, 1))
            row.add_row(*drawn)
            console.print(row)


@command.command("list")
@click.argument("words", nargs=-1)
@pack_flag
@click.option("--kind", metavar="KIND", help=f"One of {', '.join(KINDS)}.")
@click.option("--full/--brief", default=None, help=f"Draw each card, or give it a line [drawn, up to {MOST_DRAWN}].")
@json_flag
def list_cards(words: Sequence[str], packs: Sequence[str], kind: str | None, full: bool | None, as_json: bool) -> None:
    """List the cards, or those with all the WORDS in their name, kind, region, deck or text."""
    if kind is not None and kind.lower().removesuffix("s") not in KINDS:
        raise unknown("kind of card", kind, KINDS)
    pack = _load(packs)
    kinds = [kind.lower().removesuffix("s")] if kind else list(KINDS)
    shelves: dict[str, list[Card]] = {}
    for name in kinds:
        for card in sorted(pack.all(KINDS[name]), key=lambda card: (group_of(card), card.id)):
            about = f"{name}s {card.id} {card.name} {group_of(card)} {one_line(card) if words else ''}".lower()
            if all(word.lower() in about for word in words):
                shelves.setdefault(", ".join(filter(None, (name.title(), group_of(card)))), []).append(card)
    cards = [card for shelf in shelves.values() for card in shelf]
    if as_json:
        say_json(_as_json(pack, cards))
    elif not cards:
        say("No card matches.")
    elif full or (full is None and len(cards) <= MOST_DRAWN):
        _draw(pack, cards)
    else:
        _print_shelves(pack, shelves)


def _print_shelves(pack: Pack, shelves: dict[str, list[Card]]) -> None:
    for heading, cards in shelves.items():
        say(f"{heading} ({len(cards)})")
        column = min(24, max(len(card.id) for card in cards))
        for card in cards:
            copies = getattr(card, "copies", 1)
            name = card.name + (f" x{copies}" if copies != 1 else "")
            line = f"  {card.id:{column}}  {name}: {one_line(card, pack.cards)}".removesuffix(": ")
            say(wrapped(line, column + 4))


@command.command("show")
@click.argument("names", metavar="CARD...", nargs=-1, required=True)
@pack_flag
@json_flag
def show(names: Sequence[str], packs: Sequence[str], as_json: bool) -> None:
    """Draw cards, named by id or as printed."""
    pack = _load(packs)
    try:
        cards = pack.named(Card, " ".join(names))  # A name of several words needs no quotes.
    except BadInput:
        cards = [card for name in names for card in pack.named(Card, name)]
    if as_json:
        say_json(_as_json(pack, cards))
    else:
        _draw(pack, cards)


command.add_command(check)


@command.command("schema")
def schema() -> None:
    """Print the JSON Schema of a pack's files, for editors."""
    from cards.schema import pack_schema

    say_json(pack_schema())


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--out", metavar="DIR", type=click.Path(path_type=Path), help="The pack's folder; else among your packs.")
@click.option("--force", is_flag=True, help="Replace files that you have edited, keeping each as NAME.toml.bak.")
@json_flag
def import_cards(file: Path, out: Path | None, force: bool, as_json: bool) -> None:
    """Make a pack from a collection's spreadsheet: CSV, TSV or xlsx."""
    from cards.importer.collection import read_collection
    from cards.importer.output import write_collection

    name = slug(file.stem) or "collection"
    named = out or (pack_folder() / name if Path(name).exists() or (SHIPPED / name).exists() else name)
    out = out or pack_folder() / name
    collection = read_collection(file, taken=load_packs(user_packs(SHIPPED)).cards)
    notes = write_collection(collection, out, force) if collection.cards else []
    if as_json:
        say_json(collection.report())
    else:
        for rejected in collection.rejected:
            say(f"Left out {rejected.number}: {rejected.reason}")
        for manual in collection.manual:
            say(f"Yours to apply on {manual.number}: {manual.text}")
        if keywords := sorted({each.keyword for each in collection.keywords}):
            say(wrapped(f"Shown on their cards, with no rule until you teach one in a pack: {', '.join(keywords)}.", 2))
    for note in (*collection.notes, *notes):
        say(note, err=as_json)
    if not collection.cards:
        raise BadInput(f"{file}: no card could be imported, so nothing was written.")
    if not as_json:
        say(
            f"Imported {plural(collection.imported, 'row')} as {plural(len(collection.cards), 'card')} into {out}; "
            f"{len(collection.rejected)} left out; {plural(len(collection.manual), 'line')} for you to apply."
        )
        say(f"To play with them: {command_line('play', '--random', '--pack', named)}")
