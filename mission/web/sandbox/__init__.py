"""A sandbox is a table on which a person lays out a position and tries moves, apart from any game.

Its position is a list of Givens, so the Gherkin that it writes cannot differ from what is on the table.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from mission.core.errors import BadInput, Refusal
from mission.core.game import AnyGame
from mission.core.trays import ButtonRow, Tray
from mission.core.written_steps import WrittenGiven
from mission.session.record import ReplayedMove

Givens = Sequence[WrittenGiven]
GameT = TypeVar("GameT", bound=AnyGame)


class SandboxView(NamedTuple):
    """What a game's page shows besides the game, when that is a sandbox's."""

    setting: bool  # The person is setting the table, and not trying moves.
    trays: Mapping[str, Tray]
    back: tuple[str, str]  # The label and address of the link that leaves.
    note: str  # This says where the position came from.
    refused: tuple[str, Refusal] | None  # The move that was tried last, in words, and why it was refused.
    can_go_on: bool  # Whether the position that the moves have reached can be laid out further.


class SandboxKit(ABC, Generic[GameT]):
    """What a module provides so that its table can be set by tapping. `Pages.sandbox` names one."""

    opens_examples = True  # Whether a rule's example makes a good table to try that rule on.

    @abstractmethod
    def blank(self, module: str) -> Givens:
        """Returns a simple position to start from."""

    def with_card(self, card_id: str, pack: str, packs: Sequence[str]) -> tuple[Givens, str]:
        """Returns a position in which the card can be tried, and a sentence that says where the card is."""
        raise BadInput("This game has no cards.")

    @abstractmethod
    def givens_of(self, game: GameT) -> Givens:
        """Describes a game that is in play. It leaves the game unchanged."""

    @abstractmethod
    def trays(self, game: GameT) -> Sequence[Tray]:
        """Returns the controls that set the table. Their texts go to `edit`."""

    @abstractmethod
    def edit(self, game: GameT, text: str, packs: Sequence[str]) -> Givens:
        """Returns the position after one tap. It may change the game, which is not used again."""

    @abstractmethod
    def tries(self, game: GameT) -> Sequence[ButtonRow]:
        """Returns the moves that a person might try now, whether the rules allow them or not."""

    def picker(self, params: Mapping[str, str], packs: Sequence[str]) -> tuple[str, Mapping[str, object]]:
        """Returns the template and context of the cards that a tray's button picks from."""
        raise BadInput("This game has no cards.")

    @abstractmethod
    def scenario(self, start: GameT, played: Sequence[ReplayedMove], end: GameT, tried: str, scenery: Givens) -> str:
        """Writes the question as Gherkin. `tried` is a move that was refused at the end, if any."""
