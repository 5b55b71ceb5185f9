"""Answers the game's questions with the dice, deck order and targets that a scenario gives. Nothing is random."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cards.errors import BadInput
from mission.cardgame.gherkin.chosen_dice import StatedOutcome
from mission.cardgame.gherkin.described_setup import GivenPiece
from mission.cardgame.gherkin.step_patterns import bare, is_word, key, listed, mentions, named, roll_text
from mission.core.gherkin_names import quote, unquote
from mission.core.questions import Answer, Dice, Number, Pick, PickSome, Question, Roll

ANYONE = "game"  # "The game will roll" serves a roll that no piece makes.
CUP = "Target drawn"


class NotGiven(BadInput):
    """Raised when play needs a roll or an answer that the scenario does not give."""


class GivenRoll(NamedTuple):
    roller: str
    roll: Roll
    text: str

    def serves(self, dice: Dice) -> bool:
        if "with cover die" in self.text.lower() and not has_cover_die(dice):
            return False  # A spotting roll has two dice too.
        if is_word(self.roller, ANYONE):
            return True
        return key(bare(self.roller)) == key(dice.roller) if dice.roller else mentions(dice.subject, bare(self.roller))


class ScriptedAnswers:
    def __init__(self) -> None:
        self.rolls: list[GivenRoll] = []
        self.outcomes: list[StatedOutcome] = []
        self.answers: list[tuple[str, str]] = []  # Each has some words of a question, and its answer.
        self.decks: Mapping[str, Sequence[GivenPiece]] = {}  # By stream, top first.
        self.first_soldier = ""
        self._undrawn: dict[str, list[GivenPiece]] = {}
        self._drawn: GivenPiece | None = None

    def __call__(self, question: Question, seeded: Answer | None) -> Answer | None:
        if isinstance(question, Dice):
            return self._roll(question)
        if (given := self.given_for(question)) is not None:
            return _read_answer(question, self.answers.pop(given)[1])
        if isinstance(question, Pick) and question.stream in self.decks and question.answers:
            return self._draw(question)
        if question.stream == "cup":
            return self.first_soldier
        return None if question.stream else question.default

    def given_for(self, question: Question) -> int | None:
        for at, (words, _) in enumerate(self.answers):
            if question.stream == "cup" if words == CUP else mentions(question.subject, words):
                return at
        return None

    def wanted_target(self, question: Question) -> str | None:
        """The `target` of the Hostile that was just drawn."""
        drawn, self._drawn = self._drawn, None
        return drawn.state.get("target") if drawn and mentions(question.subject, drawn.card.name) else None

    def _roll(self, dice: Dice) -> Roll | None:
        for given in self.rolls:
            if given.serves(dice) and len(given.roll.faces) == len(dice.group):
                self.rolls.remove(given)
                return given.roll
        return None

    def _draw(self, pick: Pick) -> str:
        for pieces in (self._undrawn.get(pick.stream, []), list(self.decks[pick.stream])):
            for piece in pieces:
                if piece.card.id in pick.answers:
                    pieces.remove(piece)
                    self._undrawn[pick.stream], self._drawn = pieces, piece
                    return str(piece.card.id)
        return pick.answers[0]  # Cards that no deck listed come back in the order of their discarding.

    def missing(self, question: Question) -> NotGiven:
        asked = f"{question.subject} [{question.rule}]"
        if not isinstance(question, Dice):
            step = f"Given the answer to {quote(question.subject)} will be ..."
            return NotGiven(f"No answer is given for: {asked}. Add: {step}")
        dice = " ".join(f"d{sides}" for sides in question.group)
        like = roll_text(Roll(tuple(sides // 2 for sides in question.group)), has_cover_die(question))
        odd = "".join(f" '{given.text}' does not fit it." for given in self.rolls if given.serves(question))
        return NotGiven(
            f"No roll is given for: {asked}, which takes {dice}.{odd} "
            f"Add a step like: Given {question.roller or 'the game'} will roll {like}"
        )

    def unused(self) -> list[str]:
        unrolled = [f"{given.roller} never rolled {given.text}." for given in self.rolls]
        unrolled += [f"No dice were rolled in the attack where {each.soldier} {each.words}." for each in self.outcomes]
        return unrolled + [f'Nothing asked for "{words}", which was to be {answer}.' for words, answer in self.answers]


def has_cover_die(dice: Dice) -> bool:
    return len(dice.group) > 1 and dice.group[-1] == 6 and set(dice.group[:-1]) == {10}


def _read_answer(question: Question, text: str) -> Answer:
    if isinstance(question, Number):
        try:
            return int(text) if text.isdecimal() else float(text)
        except ValueError:
            raise BadInput(f"{question.subject}: '{text}' is no number.") from None
    if isinstance(question, Pick):
        return _spelt(text, question.answers)
    if isinstance(question, PickSome):
        return tuple(_spelt(name, question.answers) for name in listed(text, question.answers))
    return "" if is_word(text, "nothing") else unquote(text)


def _spelt(name: str, answers: Sequence[str]) -> str:
    return named(name, answers, str) or bare(name)
