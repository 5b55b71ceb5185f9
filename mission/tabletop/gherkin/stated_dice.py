"""Dice that a scenario states by what they are for, so that their order among other rolls plays no part."""

from dataclasses import dataclass, field
from typing import NamedTuple

from cards.errors import BadInput
from mission.core.questions import Answer, Dice, Pick, Question, Roll
from mission.tabletop.rules.game import TableGame

PURPOSES = {
    **dict.fromkeys(("EPC-6", "EPC-13", "EPC-14"), "morale"),
    **dict.fromkeys(("HRD-4", "BTR-10"), "ending"),
    "FOG-4": "fog",
    "BTR-5": "defusing",
    "EPC-11": "critical",
}
UNASKED = ("SKM-5",)  # Nobody means initiative by "the next roll".


class StatedDie(NamedTuple):
    face: int
    purpose: str
    sides: int = 0  # It is 0 if the scenario does not say which die it is.
    roller: str = ""
    quarter: str = ""

    def serves(self, game: TableGame, question: Dice) -> bool:
        owners = [each.side for each in game.state.markers if question.subject == f"Morale for {each.name}"]
        return (
            (self.purpose == PURPOSES.get(question.rule) or (self.purpose == "next" and question.rule not in UNASKED))
            and self.quarter in question.subject
            and (not self.roller or owners in ([], [self.roller]))
        )


@dataclass
class StatedDice:
    waiting: list[StatedDie] = field(default_factory=list)
    used: int = 0
    chosen: dict[str, int] = field(default_factory=dict)  # By purpose: the face that gives the running step's outcome.
    other: int | None = None  # The face of each die that the scenario leaves out.
    left_out: list[Question] = field(default_factory=list)
    morale: tuple[int, int] | None = None  # The size and the face of the last die that was rolled for morale.

    def stated(self, game: TableGame, question: Question) -> Roll | None:
        if not isinstance(question, Dice):
            return None
        count, sides = len(question.group), question.group[0]
        dice = [each for each in self.waiting if each.serves(game, question)]
        dice = [each for each in dice if each.purpose != "next" or PURPOSES.get(question.rule) not in self.chosen]
        dice = sorted(dice, key=lambda each: not (each.quarter or each.roller))[:count]
        if not dice:
            face = self.chosen.get(PURPOSES.get(question.rule, ""))
            return None if face is None else self._roll(question, (face,) * count)
        if len(dice) < count or any(each.face > sides or each.sides not in (0, sides) for each in dice):
            shown = " ".join(f"D{each.sides or 6}: {each.face}" for each in dice)
            raise BadInput(f"{question.subject} takes dice ({' '.join([f'D{sides}'] * count)}), not '{shown}'.")
        for each in dice:
            self.waiting.remove(each)
        self.used += count
        return self._roll(question, tuple(each.face for each in dice))

    def unstated(self, question: Question) -> Answer | None:
        """One face stands for every roll, so rolls whose sum or difference could matter must be stated."""
        if self.other is None or not (isinstance(question, Dice) or question.rule == "BTR-1"):
            return None
        earlier = [PURPOSES.get(each.rule, each.rule) for each in self.left_out]
        if PURPOSES.get(question.rule) == "morale" and "morale" in earlier:
            return None
        self.left_out.append(question)
        if isinstance(question, Pick):
            wanted = str(max(self.other, 2) if self.chosen else self.other)  # Number 1 cannot go wrong.
            return wanted if wanted in question.answers else question.answers[-1]
        assert isinstance(question, Dice)
        face = 7 - self.other if question.rule == "BTR-5" and "BTR-1" in earlier else self.other
        return self._roll(question, tuple(min(face, sides) for sides in question.group))

    def _roll(self, question: Dice, faces: tuple[int, ...]) -> Roll:
        if PURPOSES.get(question.rule) == "morale":
            self.morale = question.group[0], faces[0]
        return Roll(faces)

    def check_used(self, runs_of_whens: int) -> None:
        """The rules may need no roll at all. But if they took some of the dice, they may have taken the wrong ones."""
        if self.waiting and (self.used or self.left_out or runs_of_whens != 1):
            raise BadInput(f"Nothing asked for: {', '.join(str(each.face) for each in self.waiting)}")
