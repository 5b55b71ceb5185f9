"""Numbers of a real card that the player has not been asked for yet."""

from cards.kinds import Card


def is_untold(card: Card, *fields: str) -> bool:
    """A field may name one row, as "ranges.1" does."""
    return any(field in card.unknown or field.partition(".")[0] in card.unknown for field in fields)


def shown(card: Card, field: str, value: object) -> str:
    return "?" if is_untold(card, field) else str(value)
