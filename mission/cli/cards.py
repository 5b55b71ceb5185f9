"""mission cards"""

from collections.abc import Container, Sequence
from pathlib import Path
from typing import NamedTuple

import click
import msgspec

from cards.errors import BadInput, unknown
from cards.kinds import KINDS, AnyCard, Card
from cards.names import plural
from cards.pack import SHIPPED, Pack, load_packs, user_packs
from cards.wording.rules_text import effect_lines, one_line
from cards.wording.search import card_words, query_words
from cards.wording.stats import group_of
from mission.cardgame.setup.catalog import read_catalog
from mission.cardgame.setup.chosen_packs import load_game_packs
from mission.cli.card_check import check
from mission.cli.flags import json_flag
from mission.console.escapes import command_line
from mission.console.output import say, say_json, wrapped
from mission.core.home import pack_folder
from mission.session.standing_packs import keep_standing_packs, pack_names, standing_packs

MOST_DRAWN = 300

pack_flag = click.option(
    "--pack", "packs", multiple=True, metavar="PATH", help="Only this pack, by path or name; may be repeated."
)


@click.group("cards")
def command() -> None:
    """List, show, check and import cards, and choose packs for every game."""


class ListedCard(NamedTuple):
    card: AnyCard
    pack: Pack  # That it was loaded with, which has the cards that it names.


def _load(packs: Sequence[str]) -> list[tuple[Pack, Container[str]]]:
    """The named packs together, or else every pack by itself. Each comes with the ids of the cards to show."""
    if packs:
        pack = load_packs([*map(Path, packs)], pack_folder())
        return [(pack, pack.cards)]
    catalog = read_catalog()
    for warning in catalog.warnings:
        say(f"Warning: {warning}", err=True)
    return [(each.pack, set(each.ids(Card))) for each in catalog.packs]


def _as_json(cards: Sequence[ListedCard]) -> list[dict[str, object]]:
    return [
        {**msgspec.to_builtins(card), "pack": pack.origin(card.id), "text": effect_lines(card, pack.cards)}
        for card, pack in cards
    ]


def _draw(cards: Sequence[ListedCard]) -> None:
    from rich.table import Table

    from mission.cardgame.terminal.cards import WIDTH, draw_card
    from mission.console.console import make_console

    console = make_console()
    abreast = max(1, console.width // (WIDTH + 1))
    for start in range(0, len(cards), abreast):
        drawn = [draw_card(card, pack.cards) for card, pack in cards[start : start + abreast]]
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
    """List the cards, or those with all the WORDS anywhere on them."""
    if kind is not None and kind.lower().removesuffix("s") not in KINDS:
        raise unknown("kind of card", kind, KINDS)
    loaded, wanted = _load(packs), query_words(" ".join(words))
    shelves: dict[str, list[ListedCard]] = {}
    for name in [kind.lower().removesuffix("s")] if kind else KINDS:
        of_kind = [
            ListedCard(pack.cards[key], pack) for pack, own in loaded for key in pack.ids(KINDS[name]) if key in own
        ]
        for each in sorted(of_kind, key=lambda each: (group_of(each.card), each.card.id)):
            if not wanted or all(map(card_words(each.card, each.pack.cards).__contains__, wanted)):
                shelves.setdefault(", ".join(filter(None, (name.title(), group_of(each.card)))), []).append(each)
    cards = [each for shelf in shelves.values() for each in shelf]
    if as_json:
        say_json(_as_json(cards))
    elif not cards:
        say("No card matches.")
    elif full or (full is None and len(cards) <= MOST_DRAWN):
        _draw(cards)
    else:
        _print_shelves(shelves)


def _print_shelves(shelves: dict[str, list[ListedCard]]) -> None:
    for heading, cards in shelves.items():
        say(f"{heading} ({len(cards)})")
        column = min(24, max(len(card.id) for card, _ in cards))
        for card, pack in cards:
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
    loaded = _load(packs)

    def named(text: str) -> list[ListedCard]:
        return [
            ListedCard(pack.cards[key], pack)
            for pack, own in loaded
            for key in pack.ids_named(Card, text)
            if key in own
        ]

    cards = named(" ".join(names))  # A name of several words needs no quotes.
    for name in () if cards else names:
        if not (found := named(name)):
            raise unknown("card", name, {key for pack, _ in loaded for key in pack.cards})
        cards += found
    if as_json:
        say_json(_as_json(cards))
    else:
        _draw(cards)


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


command.add_command(check)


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
    from cards.importer.collection import read_collection
    from mission.cardgame.real_cards.imported_packs import earlier_imports, free_name, name_for, store
    from mission.cardgame.real_cards.renaming import is_taken

    collection, name = read_collection(file, taken=load_packs(user_packs(SHIPPED)).cards), name_for(file.name)
    earlier = {each.folder.name: each for each in earlier_imports(collection, name)} if not out else {}
    if not (out or force) and collection.cards and is_taken(name) and not (name in earlier and earlier[name].is_alike):
        both = command_line("cards", "import", file, "--out", pack_folder() / free_name(name))
        raise BadInput(f"Your pack '{name}' holds other cards. --force replaces it. To keep both: {both}")
    named = out or (pack_folder() / name if Path(name).exists() else name)
    out = out or pack_folder() / name
    notes, copy = store(collection, out, force) if collection.cards else ([], None)
    notes += [f"The pack as it was is in the trash: {copy.folder}"] if copy else []
    for other, each in earlier.items():
        if other != name:
            notes.append(
                f"Your pack '{other}' has {each.shared} of these cards too. A game uses only the one you choose."
            )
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
