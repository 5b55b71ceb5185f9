"""Reads the questions that players might ask about each rule, from the .questions file beside a feature file."""

import re
from pathlib import Path
from typing import NamedTuple

from cards.files import read_text

ENTRY = re.compile(r"^(\S+):(.*(?:\n[ \t].*)*)", re.MULTILINE)


class RuleQuestions(NamedTuple):
    questions: tuple[str, ...] = ()
    about: str = ""  # The game and the subject, which a rule seldom names.
    only: str = ""  # If this has words, the rule ranks lower for a question that has none of them.


def read_questions(feature_file: Path) -> dict[str, RuleQuestions]:
    """Returns the questions by rule id. An `About:` or `Only:` line applies to the rules below it."""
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
