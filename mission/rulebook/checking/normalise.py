"""Turns a feature file as people type it into plain Gherkin, line for line."""

import re
from collections.abc import Callable

from mission.core.gherkin_names import TYPOGRAPHY

HEADINGS = (
    "Feature", "Rule", "Background", "Scenario Outline", "Scenario Template", "Scenario", "Scenarios", "Examples",
    "Example",
)  # fmt: skip
STEP_WORDS = ("Given", "When", "Then", "And", "But")
FENCES = ('"""', "```")

HEADING = re.compile(rf"({'|'.join(HEADINGS)}) ?: ?(.*)", re.IGNORECASE)
STEP = re.compile(rf"({'|'.join(STEP_WORDS)})[:,]? (.*)", re.IGNORECASE)
GHERKIN_STEP = re.compile(rf"^[ \t]*(?:{'|'.join(STEP_WORDS)}|\*) ", re.MULTILINE)


def normalise(text: str, is_step: Callable[[str], bool]) -> str:
    """Straightens quotes, dashes and spaces, and capitalises keywords. A text block is left as it is."""
    lines = []
    fence, retyped, in_steps = "", False, False
    opening, described = False, False  # Whether no step has come since the heading, and whether prose has.
    keeps_case = GHERKIN_STEP.search(text) is not None
    for typed in text.split("\n"):
        straight = typed.translate(TYPOGRAPHY)
        line = " ".join(straight.split())
        if fence:
            # Curly quotes in the fence show that an editor has curled those inside it too.
            lines.append(straight if retyped or line.startswith(fence) else typed)
            fence = "" if line.startswith(fence) else fence
            continue
        if in_steps and line.startswith(FENCES):
            fence, retyped = line[:3], line[:3] not in typed
        elif heading := HEADING.fullmatch(line):
            line = f"{heading[1].title()}: {heading[2]}"
            in_steps = heading[1].title() not in ("Feature", "Rule")  # Their prose may begin a line with "and".
            opening, described = True, False
        elif in_steps and (step := STEP.fullmatch(line)):
            may_be_prose = opening and keeps_case and not GHERKIN_STEP.match(line)
            runs_on = described and step[1] in ("and", "but")
            if may_be_prose and (runs_on or not ("<" in line or is_step(step[2]))):
                described = True
            else:
                line, opening = f"{step[1].title()} {step[2]}", False
        elif line.startswith("* "):
            opening = False
        elif line.startswith("|") and not (line.endswith("|") or re.search(r"\| ?# ", line)):
            line += " |"  # Gherkin drops an unclosed cell in silence.
        elif line and not line.startswith("#"):
            described = True
        lines.append(" " * (len(straight) - len(straight.lstrip())) + line)
    return "\n".join(lines)
