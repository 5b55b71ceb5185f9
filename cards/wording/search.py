"""Finding cards by anything that they show."""

from collections.abc import Mapping

from cards.kinds import AnyCard, Card
from cards.names import slug
from cards.wording.rules_text import effect_lines
from cards.wording.stats import figures, grids, group_of, kind_name

LONGEST_QUERY = 200


def card_words(card: Card, names: Mapping[str, AnyCard]) -> str:
    """All that the card's face shows, with its id and printed numbers. A hyphen comes before each word."""
    tables = [cell for grid in grids(card) for row in (grid.headings, *grid.rows) for cell in row]
    head = [card.name, card.id, *card.numbers, f"{kind_name(card)}s", group_of(card)]
    body = [*(part for figure in figures(card) for part in figure), *tables, *effect_lines(card, names), card.flavour]
    return f"-{slug(' '.join((*head, *body)))}"


def query_words(query: str) -> list[str]:
    """A card fits if each of these is in its `card_words`. A printed number such as X-12 is kept whole."""
    return [f"-{word}" for word in map(slug, query[:LONGEST_QUERY].split()) if word]
