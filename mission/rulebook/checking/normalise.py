"""Turns a feature file as people type it into plain Gherkin, line for line."""

import re

from mission.core.quoting import TYPOGRAPHY

HEADINGS = (
    "Feature", "Rule", "Background", "Scenario Outline", "Scenario Template", "Scenario", "Scenarios", "Examples",
    "Example",
)  # fmt: skip
STEP_WORDS = ("Given", "When", "Then", "And", "But")
FENCES = ('"""', "```")

HEADING = re.compile(rf"({'|'.join(HEADINGS)}) ?: ?(.*)", re.IGNORECASE)
STEP = re.compile(rf"({'|'.join(STEP_WORDS)})[:,]? (.*)", re.IGNORECASE)


def tidy(text: str) -> str:
    """Plain quotes, dashes and spaces, and keywords in Gherkin's letter case. A text block is left as it is."""
    lines = []
    fence, retyped, in_steps = "", False, False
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
        elif in_steps and (step := STEP.fullmatch(line)):
            line = f"{step[1].title()} {step[2]}"
        elif line.startswith("|") and not re.search(r"\|( ?# .*)?$", line):
            line += " |"  # Gherkin drops an unclosed cell in silence.
        lines.append(" " * (len(straight) - len(straight.lstrip())) + line)
    return "\n".join(lines)
