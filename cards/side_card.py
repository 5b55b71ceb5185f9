"""A card that Mission shows, draws and rolls for, but runs no rules for (SID-1)."""

from cards.card import Card
from cards.notation import Count


class SideCard(Card, frozen=True, kw_only=True, tag="side"):
    """All that it prints is in `manual`, line by line."""

    deck: str = "side"
    copies: Count = 1
    part_of: str = ""  # What it belongs to, such as "the Anti-Vehicle deck".

    @property
    def notice(self) -> str:
        return f"Mission runs no rules for {self.part_of or 'this card'}."
