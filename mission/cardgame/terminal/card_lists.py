"""The work of `mission cards list` and `mission cards show`."""

from collections.abc import Container, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from cards.errors import unknown
from cards.kinds import KINDS, AnyCard, Card
from cards.pack import Pack, load_packs
from cards.wording.rules_text import effect_lines, one_line
from cards.wording.search import card_words, query_words
from cards.wording.stats import group_of
from mission.cardgame.setup.catalog import read_catalog
from mission.console.output import say, say_json, warn, wrapped
from mission.core.home import pack_folder

MOST_DRAWN = 300


class ListedCard(NamedTuple):
    card: AnyCard
    pack: Pack  # The pack that the card was loaded with. It has the other cards that this one names.


def _load(packs: Sequence[str]) -> list[tuple[Pack, Container[str]]]:
    """Loads the named packs together, or else each pack separately. Each comes with the ids of the cards to show."""
    if packs:
        pack = load_packs([*map(Path, packs)], pack_folder())
        return [(pack, pack.cards)]
    catalog = read_catalog()
    warn(catalog.warnings)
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


def list_cards(words: Sequence[str], packs: Sequence[str], kind: str | None, full: bool | None, as_json: bool) -> None:
    if kind is not None and kind.lower().removesuffix("s") not in KINDS:
        raise unknown("kind of card", kind, KINDS)
    loaded, wanted = _load(packs), query_words(" ".join(words))
    groups: dict[str, list[ListedCard]] = {}
    for name in [kind.lower().removesuffix("s")] if kind else KINDS:
        of_kind = [
            ListedCard(pack.cards[key], pack) for pack, own in loaded for key in pack.ids(KINDS[name]) if key in own
        ]
        for each in sorted(of_kind, key=lambda each: (group_of(each.card), each.card.id)):
            if not wanted or all(map(card_words(each.card, each.pack.cards).__contains__, wanted)):
                groups.setdefault(", ".join(filter(None, (name.title(), group_of(each.card)))), []).append(each)
    cards = [each for group in groups.values() for each in group]
    if as_json:
        say_json(_as_json(cards))
    elif not cards:
        say("No card matches.")
    elif full or (full is None and len(cards) <= MOST_DRAWN):
        _draw(cards)
    else:
        _print_groups(groups)


def _print_groups(groups: dict[str, list[ListedCard]]) -> None:
    for heading, cards in groups.items():
        say(f"{heading} ({len(cards)})")
        column = min(24, max(len(card.id) for card, _ in cards))
        for card, pack in cards:
            copies = getattr(card, "copies", 1)
            name = card.name + (f" x{copies}" if copies != 1 else "")
            line = f"  {card.id:{column}}  {name}: {one_line(card, pack.cards)}".removesuffix(": ")
            say(wrapped(line, column + 4))


def show_cards(names: Sequence[str], packs: Sequence[str], as_json: bool) -> None:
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
