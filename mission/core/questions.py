"""What the rules ask: dice, draws and reports from a real table."""

import math
from collections.abc import Callable, Sequence
from hashlib import shake_128
from typing import Any

from msgspec import Struct

from cards.errors import BadInput
from mission.core.events import Event


class Roll(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The faces of a group of dice, and what a person added on the same line."""

    faces: tuple[int, ...]
    modifier: int = 0
    cancelled: bool = False
    cards: tuple[str, ...] = ()  # Each as it was typed; the module reads it.


Answer = Roll | str | int | float | tuple[str, ...]


class Question(Struct, frozen=True, kw_only=True):
    kind: str  # The part of the game, as `--physical` names it: "dice", "hostiles", "hands" or "table".
    subject: str  # Ready to be shown as a prompt, without closing punctuation.
    rule: str
    stream: str = ""  # This names the source of chance: the dice or a pile. It is empty if the answer is not random.
    default: Answer | None = None  # Pressing Enter gives this answer, if the question is not random.

    def fault(self, answer: Answer) -> str | None:
        """Returns the reason that the answer is not allowed, or None if it is."""
        raise NotImplementedError

    def seeded(self, seed: int, count: int) -> Answer:
        """Returns the seed's answer to the `count`th question of this stream. It is the same in any process."""
        raise NotImplementedError

    def _chance(self, seed: int, count: int, size: int) -> int:
        return int.from_bytes(shake_128(f"{seed} {self.stream} {count}".encode()).digest(8 + size))


class Dice(Question, frozen=True, kw_only=True):
    """A group of dice that are rolled together, such as those of one attack."""

    kind: str = "dice"
    stream: str = "dice"
    group: tuple[int, ...]  # The sides of each die.
    roller: str = ""
    amendable: bool = False  # Whether the rule honours a Roll's modifier, cancellation and cards.

    def fault(self, answer: Answer) -> str | None:
        if not isinstance(answer, Roll) or len(answer.faces) != len(self.group):
            return f"it takes {' '.join(f'd{sides}' for sides in self.group)}"
        for face, sides in zip(answer.faces, self.group, strict=True):
            if not 1 <= face <= sides:
                return f"a d{sides} cannot show {face}"
        if not self.amendable and (answer.modifier or answer.cancelled or answer.cards):
            return "this roll takes its dice and nothing else"
        return None

    def seeded(self, seed: int, count: int) -> Roll:
        chance = self._chance(seed, count, len(self.group))
        faces = []
        for sides in self.group:
            chance, face = divmod(chance, sides)
            faces.append(face + 1)
        return Roll(tuple(faces))


class Pick(Question, frozen=True, kw_only=True):
    """Asks for one of the answers, such as a card from a pile. A pile lists a card once for each copy."""

    answers: Sequence[str]
    open: bool = False  # If true, an unlisted name is allowed too, for a real card that is in no pack.

    def fault(self, answer: Answer) -> str | None:
        if answer in self.answers or (self.open and isinstance(answer, str) and answer.strip()):
            return None
        return f"'{answer}' is not one of {', '.join(dict.fromkeys(self.answers))}"

    def seeded(self, seed: int, count: int) -> str:
        return self.answers[self._chance(seed, count, 2) % len(self.answers)]


class PickSome(Question, frozen=True, kw_only=True):
    """Asks for any number of the answers, or none."""

    answers: Sequence[str]

    def fault(self, answer: Answer) -> str | None:
        if isinstance(answer, tuple) and len(set(answer)) == len(answer) and set(answer) <= set(self.answers):
            return None
        return f"name any of {', '.join(self.answers)}, each once"


class Number(Question, frozen=True, kw_only=True):
    """A whole number or, when it has a unit, a tape measurement."""

    low: float = 0
    high: float = 999
    unit: str = ""  # "in" or "cm". The answer is in this unit, whichever the player typed.

    def fault(self, answer: Answer) -> str | None:
        if not isinstance(answer, int | float) or not self.low <= answer <= self.high:
            return f"it must be a number from {self.low:g} to {self.high:g}"
        return None if self.unit or answer == math.floor(answer) else "it must be a whole number"


class Words(Question, frozen=True, kw_only=True):
    """A line of text."""

    check: Callable[[str], str | None] | None = None  # This returns what is wrong with a line, or None.

    def fault(self, answer: Answer) -> str | None:
        if not isinstance(answer, str):
            return "it must be text"
        return self.check(answer) if self.check else None


# A source gets each question and the seed's answer, if any. It returns the answer to use, or None if it has none.
Source = Callable[[Question, Answer | None], Answer | None]


class Unanswered(Exception):
    """The source lacks an answer. The move has been rolled back; play it again with one more answer."""

    def __init__(self, question: Question, events: Sequence[Event], seeded: Answer | None) -> None:
        super().__init__(question, events, seeded)
        self.question = question
        self.events = events  # What happened in this move before the question.
        self.seeded = seeded  # This answer is used if the player asks Mission to roll or draw.
        self.state: Any = None  # This is the state when the question was asked. It is only for display.

    def __str__(self) -> str:
        return f"No answer was given for: {self.question.subject} [{self.question.rule}]"


class BadAnswer(BadInput):
    """An answer that the question does not allow. The move has been rolled back."""
