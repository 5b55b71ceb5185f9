"""Makes a side card of a row that can be shown, but that Mission has no rules for (SID-1)."""

from cards.checks.field_types import MAX_ITEMS, MAX_LETTERS
from cards.checks.values import MAX_NAME
from cards.importer.grammar.words import BadCard, pattern
from cards.importer.sheet.rows import SheetRow
from cards.loading.reader import make_card
from cards.names import slug
from cards.side_card import SideCard

LONGEST_DECK = 60


class NoRules(BadCard):
    """Raised for a row that is not mistyped, but has a kind or a layout that Mission cannot play."""

    def __init__(self, reason: str, part_of: str = "", family: str = "") -> None:
        """`family` is added to the deck's name, for a card whose Type does not tell it from the ordinary ones."""
        super().__init__(reason)
        self.part_of, self.family = part_of, family


def side_card(row: SheetRow, cause: NoRules) -> SideCard:
    """Keeps the Stats and the Notes word for word. Raises BadCard if they pass a limit of a card."""
    lines = [", ".join(map(str.strip, _lines(row.stats))), *_lines(row.notes)]
    pieces = [line[start : start + MAX_LETTERS] for line in lines for start in range(0, len(line), MAX_LETTERS)]
    if len(pieces) > MAX_ITEMS:
        raise BadCard(f"its text is longer than the limit of {MAX_ITEMS} lines")
    fields = {
        "name": without_deck(row.name) or f"Unnamed {' '.join(row.type.split())}"[:MAX_NAME],
        "nation": row.nation,
        "deck": slug(f"{row.nation} {cause.family} {row.type}")[:LONGEST_DECK].strip("-") or "side",
        "part_of": cause.part_of,
        "manual": pieces,
    }
    card, flaws = make_card("card", "side", fields)
    if flaws or not isinstance(card, SideCard):
        raise BadCard("; ".join(f"{flaw.field or 'the card'}: {flaw.problem.rstrip('.')}" for flaw in flaws))
    return card


def without_deck(name: str) -> str:
    """Drops a prefix such as `RedElite-(Coast)`."""
    return pattern(r"^\w*(?:Elite|Frontline) ?- ?(?:\([^)]*\) )?(?=.)").sub("", name)


def _lines(cell: str) -> list[str]:
    """The spacing stays, because it sets out the columns of a table."""
    return [pattern(r"\s").sub(" ", line).rstrip() for line in cell.splitlines() if line.strip()]
