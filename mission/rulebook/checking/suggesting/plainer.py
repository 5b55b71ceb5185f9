"""Turns a few constructions of prose round, so that each thing that a step says has a clause of its own."""

import re
from collections.abc import Callable

from mission.core.gherkin import Keyword

POSSESSIVES = {"I": "my", "we": "our", "he": "his", "she": "her", "they": "their"}
OWNERS = {word: who for who, word in POSSESSIVES.items()} | {"mine": "I", "ours": "we", "hers": "she", "theirs": "they"}
AS_SUBJECT = {"him": "he", "her": "she", "them": "they", "us": "we", "me": "I"}
OWNED = r"(mine|ours|his|hers|theirs)\b(?= *(?:$|,|and))"
QUOTED_PART = r'((?<![0-9])"[^"]*")'
PERIOD = "(?:turn|round|game|battle|phase)"


def possessive(who: str) -> str:
    return POSSESSIVES.get(AS_SUBJECT.get(who, who), f"{who}'s")


def _does(owner: str, verb: str) -> str:
    return f"{OWNERS[owner]} {verb}{'s' * (OWNERS[owner] in ('he', 'she'))}"


def _holds(who: str) -> str:
    subject = OWNERS.get(who) or AS_SUBJECT.get(who, who)
    return f"{subject} hold{'s' * (subject not in ('I', 'we', 'they'))}"


Turning = tuple[str, str | Callable[[re.Match[str]], str]]
WHOSE = "(my|our|his|her|their)"
TURNINGS: tuple[Turning, ...] = (
    (r"^that (?=[A-Z]|(?:an?|the|it|in|my|our|we|there|one|all)\b)", ""),
    (r"\b(?:except|only) that\b", "but"),
    (r"^(off|out|down|up|away) (comes|goes) (the [\w ]+)", r"\3 \2 \1"),
    (r"\b(can|does|do|will|is|are|has|have) neither (.+?),? nor ", r"\1 not \2 and \1 not "),
    (r"\b(?:(?:neither|none) of (?:them|us)|nobody|no one) (\w+) (?:a thing|anything)\b", r"everybody \1 nothing"),
    (r"\b(?:both of us|both of them|each of us|we both|they both|we each)\b", "everybody"),
    (r"\b(is|are|am|was|were|'s|'re|'m) (?:still )?(?:far from|nowhere near|by no means|anything but)\b", r"\1 not"),
    (r"\b(has|have) (?:still |as )?yet to\b", lambda found: "does not" if found[1] == "has" else "do not"),
    (r"(?:'s| has)((?: still| only| now)?) got\b(?! to| back| into)", r"\1 has"),
    (r"(?:'ve| have)((?: still| only| now)?) got\b(?! to| back| into)", r"\1 have"),
    (r", as (?=(?:it|he|she|they|we|I|that|there)\b)", " and "),
    (r"\bneither of (?:them|us)\b", "nobody"),
    (r"'s? worth of\b", " of"),
    (r"\ban? ((?:\w+ ){0,2}\w+) (?:belonging to|owned by) (\w+)", lambda found: f"{possessive(found[2])} {found[1]}"),
    (r"\b(?:follows|followed) up by (\w+ing)\b", r"is \1"),
    (
        r"^(.+?),? with (\w+)(?: \w+s)? (?:holding|controlling|in (?:sole |full )?(?:control|possession) of) ([\w ]+)$",
        lambda found: f"{_holds(found[2])} {found[3]} and {found[1]}",
    ),
    (
        r"\b(\w+) (?:leads?|(?:is|am|are) (?:ahead of|beating|leading)) (\w+) (?:by )?([0-9]+)( \w+)? to ([0-9]+)",
        lambda found: f", {found[1]} has {found[3]}{found[4] or ''} and {found[2]} has {found[5]}{found[4] or ''}",
    ),
    (r"\b(rolls?|die|dice) to (?:see|decide|find out) (?:whether|if) [\w ]+?(?= (?:is|comes|shows|and)\b)", r"\1"),
    (
        r"\b(?:I lead|I(?: am|'m) (?:ahead|leading|winning|up)) (?:by )?([0-9]+)( \w+)? to ([0-9]+)",
        lambda found: f"I have {found[1]}{found[2] or ''} and my opponent has {found[3]}{found[2] or ''}",
    ),
    (r"\bthe (?:only |one )?(\w+) (?:that )?(\w+ (?:control|hold)s?) is ", r"\2 the \1 "),
    (r"\bhaving been\b", "has been"),
    (r"\b(?:goes|went) to (?=\w+ (?:the|an?|it|his|her|my|their|in)\b)", "tries to "),
    (r"\bgo to (?=\w+ (?:the|an?|it|his|her|my|their|in)\b)", "try to "),
    (rf"\b\w+?(s?) (the {PERIOD}) (?:in control of|holding|controlling) ([\w ]+)", r"hold\1 \3 and \2 ends"),
    (
        rf"^(.+?),? with ([\w ]+?) (?:under|in) {WHOSE} (?:control|hands)",
        lambda found: f"{_does(found[3], 'hold')} {found[2]} and {found[1]}",
    ),
    (rf"\bthe (?:game|match|battle|mission|day|win|victory) is {OWNED}", lambda found: _does(found[1], "win")),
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
OF_A_GIVEN: tuple[Turning, ...] = (
    (r"^(?:we're|we are|I'm|I am) (?:playing|trying|enjoying|in) (?=an? )", ""),  # "We" may be both sides.
    (r"^(?:we're|we are|I'm|I am) playing (?=[A-Z])", "a game of "),
)
OF_A_THEN: tuple[Turning, ...] = (
    (r"\b(?:cannot|can't) (?:yet )?(?:claim|declare|celebrate|call it) (?:the |a )?(?:win|victory)\b", "have not won"),
    (r"\b(?:share|take|get|earn|claim|grab|score|bag)(s?) (?:the|a) (?:win|victory)\b(?! for| to)", r"win\1"),
    (r"^(?:we|they) [\w ]+ (?:on|for|with|in|to) a (draw|tie)$", r"it is a \1"),
    (r"\b(?:the )?(?:victory|win|success) (?:has to|must|will have to) wait\b", "we have not won"),
    (r"\b(?:would |will )?says? (no|yes)\b", lambda found: "refuses it" if found[1] == "no" else "allows it"),
    (r"\b(?:takes no notice|pays no (?:heed|attention)|does(?: not|n't) (?:react|stir|notice))\b", "is not triggered"),
    (r"\bthrown out\b", "refused"),
    (r"\b(?:will not|won't) (?:have it|hear of it|stand for it|fly|wash)\b", "will not allow it"),
    (r"\b(?:so no$|no dice|no go|no way|no can do|nothing doing|out of luck|tough luck)", "but that is refused"),
    (r"\b(?:turned|sent|waved) (?:back|away)\b|\b(?:against the rules|off limits|not on|a no-no)\b", "refused"),
    (r"\b(?:above board|within the rules|within (?:my|our|his|her|their) rights|fair game|good to go)\b", "allowed"),
    (
        r"\b(stay|remain|keep)(s?) (?:quiet|silent|asleep)\b",
        lambda found: f"{'is' if found[2] else 'are'} not triggered",
    ),
    (r"^(?:nothing|not a \w+) comes (?:out of|from) (the \w+)", r"\1 is not triggered"),
)
OF_A_WHEN: tuple[Turning, ...] = (
    (rf"(?<=\w),? (?:at|by|until) the (?:end|close) of (?:the|this|that) ((?:\w+ )?{PERIOD})\b", r", and the \1 ends"),
)
TIDYINGS = (
    (r"\b(?:is having|has had)\b", "has"),
    (r"\b(?:am having|are having|have had)\b", "have"),
    (r"\b(has|have) (?:was|were)\b", lambda found: "is" if found[1] == "has" else "are"),
    (r"\bi\b", "I"),
    (r"\beverybody (are|have)\b", lambda found: f"everybody {'is' if found[1] == 'are' else 'has'}"),
    (r"\bcan not\b", "cannot"),
    (r"\ba(?= (?!one\b)[aeio])", "an"),
)


def plainer(keyword: Keyword, text: str) -> str:
    """Quoted names are left as they are."""
    parts = re.split(QUOTED_PART, text)
    for pattern, plain in (*TURNINGS, *{"given": OF_A_GIVEN, "when": OF_A_WHEN, "then": OF_A_THEN}[keyword]):
        parts[::2] = [re.sub(pattern, plain, part) for part in parts[::2]]
    return "".join(parts)


def tidied(text: str) -> str:
    """Mends the English where words have been taken out or put in."""
    parts = re.split(QUOTED_PART, text)
    for pattern, plain in TIDYINGS:
        parts[::2] = [re.sub(pattern, plain, part) for part in parts[::2]]
    return "".join(parts)
