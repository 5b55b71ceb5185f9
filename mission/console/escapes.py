"""Text that is safe to put on a terminal."""

import re

from mission.core.shell import quoted

CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return CONTROLS.sub("?", text)


def command_line(*words: object) -> str:
    """Returns a `mission` command, quoted for this system's shell."""
    return " ".join(["mission", *map(quoted, words)])
