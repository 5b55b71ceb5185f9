"""The extra cards, Wounds and changes with which a campaign starts a mission (CMP-2, CMP-6, CMP-7)."""

from typing import Annotated

from msgspec import Meta, Struct


class Laid(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A Location, Hostile or Event that starts in a space."""

    card: str
    space: Annotated[int, Meta(ge=1, le=30)]
    clear: bool = False  # A Location that draws only reinforcements.


class Opening(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """It names each card by its id."""

    wounds: dict[str, int] = {}  # By Soldier card.
    hand: tuple[str, ...] = ()
    recon: int = 0
    locations: tuple[Laid, ...] = ()
    hostiles: tuple[Laid, ...] = ()
    events: tuple[Laid, ...] = ()
    added: tuple[str, ...] = ()  # To the Hostile or Event deck, once for each copy.
    removed: tuple[str, ...] = ()

    @property
    def cards(self) -> list[str]:
        return [*self.hand, *self.added, *(laid.card for laid in (*self.locations, *self.hostiles, *self.events))]
