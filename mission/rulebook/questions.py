"""What players would ask of each rule. It is kept beside a feature file, in one with the suffix .questions."""

import re
from pathlib import Path
from typing import NamedTuple

from cards.files import read_text

ENTRY = re.compile(r"^(\S+):(.*(?:\n[ \t].*)*)", re.MULTILINE)


class RuleQuestions(NamedTuple):
    questions: tuple[str, ...] = ()
    about: str = ""  # The game and the subject, which a rule seldom names.
    only: str = ""  # If there are any, the rule gives way to others unless a question has one of these words.


def read_questions(feature_file: Path) -> dict[str, RuleQuestions]:
    """By rule id. `About:` and `Only:` serve the rules below them."""
    file = feature_file.with_suffix(".questions")
    asked, heading = {}, RuleQuestions()
    for label, text in ENTRY.findall(read_text(file)) if file.is_file() else ():
        if label == "About":
            heading = RuleQuestions(about=text)
        elif label == "Only":
            heading = heading._replace(only=text)
        else:
            asked[label] = heading._replace(questions=tuple(re.split(r"(?<=[?.]) ", " ".join(text.split()))))
    return asked
