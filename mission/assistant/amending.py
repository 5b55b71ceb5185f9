"""Changes one roll of a move, so that the move can be resolved again with its other answers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cards.names import slug
from mission.assistant.menu import numbered
from mission.assistant.screen import Leave, Screen
from mission.core.errors import AmbiguousMove, BadInput
from mission.core.game import AnyGame
from mission.core.moves import Move
from mission.core.questions import Dice, Roll, Unanswered
from mission.session.record import Asked, Given, Tape, play_from
from mission.session.typed_answers import amended, write_answer

CARD_VERBS = ("play", "use", "upgrade")  # With real hands, a line that starts so may be about a roll just made.
WHICH_ROLL = re.compile(r"#([0-9]{1,3})\b")


class Answers(NamedTuple):
    given: Sequence[Given] = ()
    spare: Sequence[Asked] = ()


def rolls_in(asked: Sequence[Asked]) -> list[int]:
    return [index for index, each in enumerate(asked) if isinstance(each.question, Dice)]


def roll_label(asked: Asked) -> str:
    return f"{asked.question.subject}: {write_answer(asked.given.answer)}"


def amend(screen: Screen, before: AnyGame, move: Move, asked: Sequence[Asked], text: str) -> Answers:
    """The move's answers with the text added to the roll that the player means. BadInput if it fits none."""
    rolls = rolls_in(asked)
    if not rolls:
        raise BadInput(f"'{move}' has rolled no dice, so there is nothing to amend.")
    if named := WHICH_ROLL.search(text):
        if not 1 <= int(named[1]) <= len(rolls):
            raise BadInput(f"There is no roll {named[0]}: 'amend' alone lists them.")
        rolls, text = [rolls[int(named[1]) - 1]], WHICH_ROLL.sub("", text)
    if not text.strip():
        listed = "\n".join(f"#{number} {roll_label(asked[at])}" for number, at in enumerate(rolls_in(asked), 1))
        raise BadInput(f"{listed}\nSay what to change: 'amend +2', 'amend cancel', 'amend CARD' or 'amend #1 DICE'.")
    fitting: dict[int, Answers] = {}
    refusals = []
    for index in rolls:
        try:
            fitting[index] = _tried(before, move, asked, index, text)
        except BadInput as error:
            refusals.append(error)
    if not fitting:
        raise refusals[-1]
    # Someone who types the dice sees the results one at a time, and so means the one just seen.
    if len(fitting) == 1 or (rolls[-1] in fitting and asked[rolls[-1]].given.typed):
        return fitting[max(fitting)]
    labels = [roll_label(asked[index]) for index in fitting]
    return list(fitting.values())[_which(screen, "On which roll?", labels, len(labels))]


def spell_out(screen: Screen, answers: Answers, error: BadInput) -> Answers:
    """When a card on the last roll could be played in several ways, ask which. Any other error is raised again."""
    last = answers.given[-1] if answers.given else None
    if not (isinstance(error, AmbiguousMove) and error.moves and last and isinstance(last.answer, Roll)):
        raise error
    ways, cards = [str(move) for move in error.moves], list(last.answer.cards)
    vague = [card for card in cards if card not in ways]
    if not vague:
        raise error
    card = max(vague, key=lambda card: sum(word in ways[0] for word in slug(card).split("-")))
    cards[cards.index(card)] = ways[_which(screen, "Which way?", ways, 1)]
    return Answers([*answers.given[:-1], Given(replace(last.answer, cards=tuple(cards)), last.typed)], answers.spare)


def _which(screen: Screen, prompt: str, labels: Sequence[str], default: int) -> int:
    screen.page(numbered(screen, labels))
    line = screen.read(f"{prompt} (Enter: {default}) > ") or str(default)
    if line.lower() == "quit":
        raise Leave
    if line not in [str(number + 1) for number in range(len(labels))]:
        raise BadInput("None of those was chosen, so nothing has changed.")
    return int(line) - 1


def _tried(before: AnyGame, move: Move, asked: Sequence[Asked], index: int, text: str) -> Answers:
    question, given = asked[index]
    assert isinstance(question, Dice)
    assert isinstance(given.answer, Roll)
    changed = Given(amended(question, given.answer, text.strip()), given.typed)
    answers = Answers([*(each.given for each in asked[:index]), changed], asked)
    try:
        play_from(Tape(before.setup.physical, *answers), before.clone(), move)
    except Unanswered:
        return answers  # It was accepted, and the move goes on.
    except AmbiguousMove as error:
        if not error.moves:
            raise
    return answers
