"""A sandbox is a table on which a person lays out a position and tries moves, apart from any game.

Its position is a list of Givens, so the Gherkin that it writes cannot differ from what is on the table.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from mission.core.errors import BadInput, Refusal
from mission.core.events import Note
from mission.core.game import AnyGame
from mission.core.questions import Answer, Question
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
    summary: Sequence[Note]  # What the moves changed and what they did not, with reasons that the log leaves out.
    has_outcomes: bool  # Whether the open roll can be answered by saying what happens.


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

    def playable(self, game: GameT) -> GameT:
        """Returns the game in a form that understands the answers that `outcomes` gives."""
        return game

    def outcomes(self, game: GameT, question: Question) -> Mapping[str, Mapping[str, Answer]]:
        """Returns the outcomes that a person may say in place of dice, by row and label, each with its answer."""
        return {}

    def is_aside(self, question: Question) -> bool:
        """Whether the roll only opens the next turn, so that it is left to chance and does not hide the answer."""
        return False

    @abstractmethod
    def summary(self, start: GameT, played: Sequence[ReplayedMove], end: GameT) -> Sequence[Note]:
        """Sums up the moves. A note's rule may be empty."""

    def picker(self, params: Mapping[str, str], packs: Sequence[str]) -> tuple[str, Mapping[str, object]]:
        """Returns the template and context of the cards that a tray's button picks from."""
        raise BadInput("This game has no cards.")

    @abstractmethod
    def scenario(self, start: GameT, played: Sequence[ReplayedMove], end: GameT, tried: str, scenery: Givens) -> str:
        """Writes the question as Gherkin. `tried` is a move that was refused at the end, if any."""
