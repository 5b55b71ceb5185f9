"""Turns a few constructions of prose round, so that each thing that a step says has a clause of its own."""

import re
from collections.abc import Callable

from mission.core.gherkin import Keyword

POSSESSIVES = {"I": "my", "we": "our", "he": "his", "she": "her", "they": "their"}
OWNERS = {word: who for who, word in POSSESSIVES.items()} | {"mine": "I", "ours": "we", "hers": "she", "theirs": "they"}
AS_SUBJECT = {"him": "he", "her": "she", "them": "they", "us": "we", "me": "I"}
OWNED = r"(mine|ours|his|hers|theirs)\b(?= *(?:$|,|and))"
PERIOD = "(?:turn|round|game|battle|phase)"


def possessive(who: str) -> str:
    return POSSESSIVES.get(AS_SUBJECT.get(who, who), f"{who}'s")


def _does(owner: str, verb: str) -> str:
    return f"{OWNERS[owner]} {verb}{'s' * (OWNERS[owner] in ('he', 'she'))}"


Turning = tuple[str, str | Callable[[re.Match[str]], str]]
WHOSE = "(my|our|his|her|their)"
TURNINGS: tuple[Turning, ...] = (
    (r"^that (?=[A-Z]|(?:an?|the|it|in|my|our|we|there|one|all)\b)", ""),
    (r"\b(?:except|only) that\b", "but"),
    (r"^(off|out|down|up|away) (comes|goes) (the [\w ]+)", r"\3 \2 \1"),
    (r"\b(can|does|do|will|is|are|has|have) neither (.+?),? nor ", r"\1 not \2 and \1 not "),
    (r"\b(?:neither|none) of (?:them|us) (\w+) (?:a thing|anything)\b", r"everybody \1 nothing"),
    (r"\bneither of (?:them|us)\b", "nobody"),
    (r"\bhaving been\b", "has been"),
    (r"\b(?:goes|went) to (?=\w+ (?:the|an?|it|his|her|my|their|in)\b)", "tries to "),
    (r"\bgo to (?=\w+ (?:the|an?|it|his|her|my|their|in)\b)", "try to "),
    (rf"\b\w+?(s?) (the {PERIOD}) (?:in control of|holding|controlling) ([\w ]+)", r"hold\1 \3 and \2 ends"),
    (
        rf"^(.+?),? with ([\w ]+?) (?:under|in) {WHOSE} (?:control|hands)",
        lambda found: f"{_does(found[3], 'hold')} {found[2]} and {found[1]}",
    ),
    (rf"\bthe (?:game|match|battle|day|win|victory) is {OWNED}", lambda found: _does(found[1], "win")),
    (rf"\b((?:the|that) \w+|it) is {OWNED}", lambda found: f"{_does(found[2], 'hold')} {found[1]}"),
    (
        r"\bthe ((?:\w+ ){1,4}?)(?:that )?(I|we|he|she) (?:placed|put down|set up) ",
        lambda found: f"{possessive(found[2])} {found[1]}",
    ),
    (
        r"\b(?:the|an?) (?:only )?(\w+) ([\w ]+) belongs to ((?:my )?\w+)",
        lambda found: f"{possessive(found[3])} {found[1]} is {found[2]}",
    ),
)
OF_A_WHEN: tuple[Turning, ...] = (
    (rf"(?<=\w),? (?:at|by|until) the (?:end|close) of (?:the|this|that) ((?:\w+ )?{PERIOD})\b", r", and the \1 ends"),
)


def plainer(keyword: Keyword, text: str) -> str:
    """Quoted names are left as they are."""
    parts = re.split(r'((?<![0-9])"[^"]*")', text)
    for pattern, plain in (*TURNINGS, *(OF_A_WHEN if keyword == "when" else ())):
        parts[::2] = [re.sub(pattern, plain, part) for part in parts[::2]]
    return "".join(parts)
