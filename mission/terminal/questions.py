"""Puts one question to the player."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from rich.cells import cell_len

from mission.core.errors import BadInput
from mission.core.faces import Tip
from mission.core.questions import Answer, Dice, Number, Pick, PickSome, Question
from mission.play.frames import Ask
from mission.session.typed_answers import Namer, NewName, are_numbered, choices, dice_names, write_answer
from mission.terminal import tips
from mission.terminal.menu import numbered
from mission.terminal.screen import Leave, Screen

ROOM_TO_TYPE = 14


class Back(NamedTuple):
    """`undo`, typed at a question."""

    turn: bool


class LineOutcome(Enum):
    """Says what happened to a typed line that was not an answer."""

    UNKNOWN = auto()
    LOOKED = auto()
    MOVED_ON = auto()


class Asker:
    def __init__(self, screen: Screen, real_hands: bool = False) -> None:
        self.screen = screen
        self.tips = tips.Tips()
        self.real_hands = real_hands
        self.orders: dict[str, list[str]] = {}  # This keeps the order in which each pile's answers are numbered.
        self.names: dict[str, dict[str, str]] = {}  # This keeps each pile's names, even for cards that have run out.
        self.listed: list[str] = []  # The answers last shown, which need not be shown again.

    def ask(
        self,
        ask: Ask,
        read: Callable[[str], Answer],
        try_command: Callable[[str], LineOutcome] = lambda line: LineOutcome.UNKNOWN,
    ) -> Answer | Back | None:
        """Asks until it gets an allowed answer. Returns None if a command changed the question; `quit` raises Leave."""
        question = ask.question
        names = self.names[question.stream] = self.names.get(question.stream, {}) | ask.names

        def name(answer: str) -> str:
            return names.get(answer, answer)

        if tip := self.tips.take(self._tips(question)):
            self.screen.show(tip)
        self._list(question, name)
        while True:
            line = self._read(ask, name)
            word = line.lower()
            if word in ("undo", "undo turn"):
                return Back(turn=word != "undo")
            if word in ("quit", "exit"):
                raise Leave
            try:
                if word in ("help", "?"):
                    self._help(ask, name)
                elif word == "redo":
                    if ask.earlier is None:
                        raise BadInput("This question has no earlier answer to keep.")
                    return ask.earlier
                elif (reply := self._answer(question, line, name, read, try_command)) is LineOutcome.MOVED_ON:
                    return None
                elif not isinstance(reply, LineOutcome):
                    return reply
            except BadInput as error:
                self.screen.show(str(error), "red")

    def _answer(
        self,
        question: Question,
        line: str,
        name: Namer,
        read: Callable[[str], Answer],
        try_command: Callable[[str], LineOutcome],
    ) -> Answer | LineOutcome:
        if isinstance(question, Pick) and line.isdecimal() and are_numbered(question, name):
            picked = dict(enumerate(self._order(question, name), 1)).get(int(line))
            if picked is None or picked not in question.answers:
                raise BadInput(
                    f"There is no number {line} in the list." if picked is None else f"No {name(picked)} is left."
                )
            return picked
        try:
            return read(line)
        except BadInput as error:
            if (done := try_command(line)) is not LineOutcome.UNKNOWN:
                return done
            if not isinstance(error, NewName):
                raise
            if isinstance(question, Pick) and not question.answers:
                return error.name  # There is nothing that it could be a typo of.
            self.screen.show(f"'{error.name}' is not listed.{error.near}")
            reply = self.screen.read("Is it a new one? (y/N) > ")
            if reply.lower() in ("y", "yes"):
                return error.name
            if reply.lower() not in ("", "n", "no"):
                self.screen.type_ahead(reply)  # The player typed the corrected name instead.
            return LineOutcome.LOOKED

    def _tips(self, question: Question) -> Iterable[Tip]:
        if isinstance(question, Dice):
            yield tips.DICE
            if question.amendable and self.real_hands:
                yield tips.REAL_HAND
        elif isinstance(question, Pick) and question.stream and question.answers:
            yield tips.PICK

    def _order(self, question: Pick | PickSome, name: Namer) -> list[str]:
        """Returns the answers in numbered order. They keep their numbers as a pile empties, as players learn them."""
        order = list(dict.fromkeys((*self.orders.get(question.stream, ()), *choices(question, name))))
        if question.stream:
            self.orders[question.stream] = order
        return order

    def _list(self, question: Question, name: Namer) -> None:
        if isinstance(question, Pick | PickSome):
            labels = [name(answer) if answer in question.answers else "" for answer in self._order(question, name)]
            if labels != self.listed and are_numbered(question, name):
                self.screen.page(numbered(self.screen, labels))
                self.listed = labels
        else:
            self.listed = []

    def _read(self, ask: Ask, name: Namer) -> str:
        question, earlier = ask.question, ask.earlier
        notes = [note] if (note := _form(question, name)) else []
        if not ask.random and question.default is not None:
            notes.append(f"Enter: {write_answer(question.default, name) or 'none'}")
        if earlier is not None:
            notes.append(f"redo: {write_answer(earlier, name)}")
        prompt = question.subject + (f" ({'; '.join(notes)})" if notes else "")
        if cell_len(prompt) + ROOM_TO_TYPE > self.screen.console.width:
            self.screen.show(prompt)
            prompt = ""
        names = map(name, question.answers) if isinstance(question, Pick | PickSome) else ()
        words = [word for each in names for word in each.split()]
        return self.screen.read(f"{prompt} > ".lstrip(), lambda before: words)

    def _help(self, ask: Ask, name: Namer) -> None:
        question = ask.question
        lines = [f"{question.subject} [{question.rule}]" if question.rule else question.subject]
        if isinstance(question, Dice):
            lines.append(f"Type the dice in this order: {dice_names(question)}. A d10's 0 is 10.")
            if question.amendable:
                lines.append("After them may come a modifier ('+2'), 'cancel', or cards with commas between.")
                lines.append("'roll' stands for the dice: 'roll +2'. 'amend ...' changes the roll before.")
        elif isinstance(question, Pick):
            lines.append(
                "Type a number, or part of a name." + " 'new NAME' gives one that is not listed." * question.open
            )
        elif isinstance(question, PickSome):
            lines.append("Type any of the numbers or names, 'all' or 'none'.")
        elif isinstance(question, Number):
            lines.append(f"Type a number from {question.low:g} to {question.high:g} {question.unit}".rstrip() + ".")
            lines += ["'30 cm' and '12 in' are both understood."] * bool(question.unit)
        if ask.random:
            lines.append("Enter rolls for you." if isinstance(question, Dice) else "Enter draws for you.")
        lines.append("'undo' goes back one answer, and 'quit' keeps the answers so far.")
        self.screen.show("\n".join(lines))
        self.listed = []
        self._list(question, name)


def _form(question: Question, name: Namer) -> str:
    if isinstance(question, Dice):
        return dice_names(question)
    if isinstance(question, Pick | PickSome) and not are_numbered(question, name):
        return ", ".join(map(name, choices(question, name)))
    if isinstance(question, PickSome):
        return "any, or none"
    return question.unit if isinstance(question, Number) else ""
