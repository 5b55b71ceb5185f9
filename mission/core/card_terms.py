"""A card as a search for rules finds it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from cards.wording.stats import Grid


class CardText(NamedTuple):
    """All that a card shows."""

    about: str  # Its kind, with its deck or region.
    figures: Sequence[tuple[str, str]]
    grids: Sequence["Grid"]
    lines: Sequence[str]


class CardTerm(ABC):
    """A card that can be looked up by name. A collection has thousands, so only one that is found gets worded."""

    module: str
    id: str
    title: str
    kind: str  # As a player says it, such as "Hostile".
    pack: str  # It is empty if only the game in play has the card, which then cannot be tried elsewhere.

    @property
    @abstractmethod
    def wording(self) -> CardText: ...

    @property
    @abstractmethod
    def rules(self) -> Sequence[str]:
        """The ids of the rules that the card uses, with those that are most its own first."""

    @property
    def json_kind(self) -> str:
        return "card"

    @property
    def text(self) -> str:
        return " ".join(self.wording.lines)
