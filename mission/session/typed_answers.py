"""Turns what a person types into the answer to a question."""

import re
from collections.abc import Callable

from cards.errors import BadInput, did_you_mean
from cards.names import matching, slug
from mission.core.lengths import length_in
from mission.core.questions import Answer, Dice, Number, Pick, PickSome, Question, Roll

Namer = Callable[[str], str]

LARGEST_MODIFIER = 99
FACE = re.compile(r"[\s,;/]*([0-9]{1,9})(?![\w.])")
AMENDMENT = re.compile(r"(?<![^\s,;])(?:([+-]) ?([0-9]{1,9})|(cancel(?:l?ed)?))(?![^\s,;])", re.IGNORECASE)


class NewName(BadInput):
    """A name that an open question does not know: a typo, or a real card that no pack holds."""

    def __init__(self, message: str, name: str, near: str) -> None:
        super().__init__(message)
        self.name = name
        self.near = near  # A sentence that names the nearest known one, or nothing.


def read_answer(question: Question, text: str, name: Namer = str, seeded: Answer | None = None) -> Answer:
    """Returns an allowed answer or raises BadInput. `name` labels an answer, and `seeded` is what `roll` gives."""
    text = " ".join(text.split())
    answer: Answer
    if not text and (blank := question.default if seeded is None else seeded) is not None:
        answer = blank
    elif isinstance(question, Dice):
        answer = _read_roll(question, text, seeded)
    elif isinstance(question, Pick):
        answer = _read_pick(question, text, name)
    elif isinstance(question, PickSome):
        answer = _read_some(question, text, name)
    elif isinstance(question, Number):
        answer = _read_number(question, text)
    elif not text and question.fault(text):
        raise _refused(question, "this needs an answer")
    else:
        answer = text
    if fault := question.fault(answer):
        raise _refused(question, fault)
    return answer


def write_answer(answer: Answer, name: Namer = str) -> str:
    """The answer as it could be typed."""
    if isinstance(answer, Roll):
        words = [*map(str, answer.faces), f"{answer.modifier:+}" * bool(answer.modifier), "cancel" * answer.cancelled]
        return " ".join(word for word in (*words, ", ".join(answer.cards)) if word)
    if isinstance(answer, tuple):
        return ", ".join(map(name, answer)) or "none"
    return name(answer) if isinstance(answer, str) else f"{answer:g}"


def dice_names(dice: Dice) -> str:
    return " ".join(f"d{sides}" for sides in dice.group)


def choices(question: Pick | PickSome, name: Namer = str) -> list[str]:
    """Returns each different answer, in the order of their numbers. A pile has no order, so it is sorted."""
    different = list(dict.fromkeys(question.answers))
    return sorted(different, key=lambda answer: name(answer).lower()) if question.stream else different


def are_numbered(question: Pick | PickSome, name: Namer = str) -> bool:
    """Says whether the answers get numbers. They do not if they are numbers themselves."""
    return not any(name(answer).isdecimal() for answer in question.answers)


def amended(question: Dice, roll: Roll, text: str) -> Roll:
    """Adds a modifier, a cancellation or cards to the roll. Text that starts with dice replaces the roll."""
    if FACE.match(text):
        return _read_roll(question, text, None)
    modifier, cancelled = roll.modifier, roll.cancelled
    for sign, amount, cancel in AMENDMENT.findall(text):
        modifier += int(sign + amount) if amount else 0
        cancelled = cancelled or bool(cancel)
    if abs(modifier) > LARGEST_MODIFIER:
        raise _refused(question, f"a modifier goes from -{LARGEST_MODIFIER} to +{LARGEST_MODIFIER}")
    cards = [card.strip() for card in re.split("[,;]", AMENDMENT.sub(",", text)) if card.strip()]
    for card in cards:
        if not re.search(r"[^\W\d]", card):
            raise _refused(question, f"it takes {dice_names(question)}, and '{card}' is left over")
    return Roll(roll.faces, modifier, cancelled, (*roll.cards, *cards))


def _refused(question: Question, fault: str) -> BadInput:
    stop = "" if fault.endswith((".", "?")) else "."
    return BadInput(f"{fault[:1].upper()}{fault[1:]}{stop}" + (f" [{question.rule}]" if question.rule else ""))


def _read_roll(question: Dice, text: str, seeded: Answer | None) -> Roll:
    faces: list[int] = []
    rest = text
    while found := FACE.match(rest):
        faces.append(int(found[1]))
        rest = rest[found.end() :]
    if not faces and isinstance(seeded, Roll):
        first, _, after = text.partition(" ")
        if first.lower() == "roll" and not FACE.match(after):
            return amended(question, seeded, after)
        if AMENDMENT.fullmatch(text):
            return amended(question, seeded, text)
    if len(faces) != len(question.group):
        example = " ".join(str(sides * 3 // 4 or 1) for sides in question.group)
        raise _refused(question, f"this roll is {dice_names(question)}: type one number for each, as in '{example}'")
    read = (10 if (face, sides) == (0, 10) else face for face, sides in zip(faces, question.group, strict=True))
    return amended(question, Roll(tuple(read)), rest)


def _fitting(question: Pick | PickSome, text: str, name: Namer) -> list[str]:
    """The answers that the text fits best: by number, or by any part of a name."""
    answers = choices(question, name)
    if text in answers and not (text.isdecimal() and are_numbered(question, name)):
        return [text]
    if re.fullmatch("[0-9]{1,9}", text):
        if are_numbered(question, name):
            return answers[int(text) - 1 : int(text)] if int(text) else []
        return [answer for answer in answers if name(answer) == text]
    return matching(text, answers, lambda answer: (name(answer), answer), inside=True)


def _read_one(question: Pick | PickSome, text: str, name: Namer) -> str:
    fitting = _fitting(question, text, name)
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise _refused(question, f"'{text}' could be {' or '.join(map(name, fitting))}")
    if not text:
        raise _refused(question, "this needs an answer")
    near = did_you_mean(text, (name(answer).partition(" (")[0] for answer in question.answers))
    refusal = _refused(question, f"'{text}' is not among the answers.{near}")
    if isinstance(question, Pick) and question.open and re.search(r"[^\W\d_]", text):
        raise NewName(f"{refusal} If it is a new one, type 'new {text}'.", text, near)
    raise refusal


def _read_pick(question: Pick, text: str, name: Namer) -> str:
    first, _, rest = text.partition(" ")
    known = {slug(spelling): answer for answer in question.answers for spelling in (answer, name(answer))}
    if question.open and first.lower() == "new" and slug(rest) and slug(text) not in known:
        return known.get(slug(rest), rest)
    return _read_one(question, text, name)


def _read_some(question: PickSome, text: str, name: Namer) -> tuple[str, ...]:
    if not any(slug(name(answer)) == slug(text) for answer in question.answers):
        if text.lower() in ("", "-", "0", "none", "nobody"):
            return ()
        if text.lower() == "all":
            return tuple(choices(question, name))
    picked: set[str] = set()
    for part in text.split(","):
        words = part.split()
        while words:  # The longest run of words that names one answer, so that commas are optional.
            runs = range(len(words), 0, -1)
            size = next((size for size in runs if len(_fitting(question, " ".join(words[:size]), name)) == 1), 0)
            picked.add(_read_one(question, " ".join(words[: size or len(words)]), name))
            words = words[size:]
    return tuple(answer for answer in choices(question, name) if answer in picked)


def _read_number(question: Number, text: str) -> float:
    number = length_in(text, question.unit)
    if number is None:
        example = ", as in '12', '12.5 in' or '30 cm'" if question.unit else ""
        raise _refused(question, f"type a number from {question.low:g} to {question.high:g}{example}")
    return int(number) if number.is_integer() else number
