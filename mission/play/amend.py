"""Changes one roll of a move, so that the move can be resolved again with its other answers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cards.names import slug
from mission.core.errors import AmbiguousMove, BadInput
from mission.core.game import AnyGame
from mission.core.moves import Move
from mission.core.questions import Dice, Roll, Unanswered
from mission.session.record import AnsweredQuestion, AnswerRecorder, Given, play_from
from mission.session.typed_answers import amended, write_answer

WHICH_ROLL = re.compile(r"#([0-9]{1,3})\b")


class Answers(NamedTuple):
    given: Sequence[Given] = ()
    spare: Sequence[AnsweredQuestion] = ()  # Each of these is reused if its question is asked again.


Ways = list[tuple[str, Answers]]  # Each way is a label and the answers that it stands for.


def rolls_in(asked: Sequence[AnsweredQuestion]) -> list[int]:
    return [index for index, each in enumerate(asked) if isinstance(each.question, Dice)]


def roll_label(asked: AnsweredQuestion) -> str:
    return f"{asked.question.subject}: {write_answer(asked.given.answer)}"


def amendments(before: AnyGame, move: Move, asked: Sequence[AnsweredQuestion], text: str) -> Ways:
    """Returns the amended answers for each roll that the text may mean. It raises BadInput if it fits no roll."""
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
            fitting[index] = _changed(asked, index, text)
            _vague_moves(before, move, fitting[index])
        except BadInput as error:
            fitting.pop(index, None)
            refusals.append(error)
    if not fitting:
        raise refusals[-1]
    # Someone who types the dice sees the results one at a time, and so means the one just seen.
    if rolls[-1] in fitting and asked[rolls[-1]].given.typed:
        fitting = {rolls[-1]: fitting[rolls[-1]]}
    return [(roll_label(asked[index]), answers) for index, answers in fitting.items()]


def spellings(before: AnyGame, move: Move, answers: Answers) -> Ways:
    """If a card on the last roll could be played in several ways, returns those ways. Usually the list is empty."""
    last = answers.given[-1] if answers.given else None
    if last is None or not isinstance(roll := last.answer, Roll) or not roll.cards:
        return []
    ways = [str(each) for each in _vague_moves(before, move, answers)]
    vague = [card for card in roll.cards if card not in ways]
    if not ways or not vague:
        return []
    at = roll.cards.index(max(vague, key=lambda card: sum(word in ways[0] for word in slug(card).split("-"))))

    def spelt(way: str) -> Answers:
        exact = replace(roll, cards=(*roll.cards[:at], way, *roll.cards[at + 1 :]))
        return Answers([*answers.given[:-1], Given(exact, last.typed)], answers.spare)

    return [(way, spelt(way)) for way in ways]


def _changed(asked: Sequence[AnsweredQuestion], index: int, text: str) -> Answers:
    question, given = asked[index]
    assert isinstance(question, Dice)
    assert isinstance(given.answer, Roll)
    changed = Given(amended(question, given.answer, text.strip()), given.typed)
    return Answers([*(each.given for each in asked[:index]), changed], asked)


def _vague_moves(before: AnyGame, move: Move, answers: Answers) -> Sequence[Move]:
    """Tries the answers on a copy, and returns the moves that an ambiguous card could mean. Other refusals raise."""
    try:
        play_from(AnswerRecorder(before.setup.physical, *answers), before.clone(), move)
    except Unanswered:
        return ()  # They were accepted, and the move goes on.
    except AmbiguousMove as error:
        if not error.moves:
            raise
        return error.moves
    return ()
