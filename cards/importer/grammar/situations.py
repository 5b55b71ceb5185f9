"""Reads the lines of a Situation or a Mission that change how the game is set up (TEM-4)."""

import re

from cards.importer.grammar.conditions import VALUES
from cards.importer.grammar.words import MORE, Fields, N, PhraseTable, span

GAIN = rf"(?P<way>gain|lose)(?: only)? (?P<n>{N}) rp"
OBJECTIVE_IN = rf"(?:the )?objective(?: card)? is in (?:location|space) ?#? ?(?P<spaces>{VALUES})"
SPACES = r"(?:locations?|spaces?)"


def _gained(found: re.Match[str]) -> int:
    return int(found["n"]) * (1 if found["way"] == "gain" else -1)


def _allowance(found: re.Match[str]) -> Fields:
    longer = {"extra_spaces": int(found["longer"])} if found["longer"] else {}
    return {"resources_by_space": [{"spaces": span(found["spaces"]), "resources": _gained(found), **longer}]}


def _team_size(found: re.Match[str]) -> Fields:
    count, bound = found["n"], found["bound"] or ""
    if bound == "at least":
        return {"team_size": f"{count}+"}
    return {"team_size": int(count) if bound == "exactly" or count == "1" else f"1-{count}"}


TEAM_SIZE: PhraseTable[Fields] = (
    (
        r"(?:you )?(?:(?:must|may|can) )?(?=.*(?:only|exactly|at|than|up to) )"
        r"(?:only )?(?:select|purchase|take|allocate)"
        rf"(?: only| (?P<bound>exactly|at least|at most|no more than|up to))? (?P<n>{N}) soldiers?",
        _team_size,
    ),
)
SITUATION: PhraseTable[Fields] = (
    (GAIN, lambda found: {"resources": _gained(found)}),
    (rf"if {OBJECTIVE_IN},? (?:(?P<longer>[+-]{N}) {SPACES},? and )?(?:you )?{GAIN}", _allowance),
    (rf"(?:you )?(?P<way>gain|lose) (?P<n>{N}){MORE} turns?", lambda found: {"time": _gained(found)}),
    (
        rf"(?:place|move) the objective(?: card)? ({N}) {SPACES} (closer|nearer|f[ua]rther(?: away)?)",
        lambda found: {"extra_spaces": int(found[1]) * (1 if found[2][0] == "f" else -1)},
    ),
    (
        rf"(?:(?:can|may) only be (?:selected|chosen|used)|(?:select|choose|use) only) if {OBJECTIVE_IN}",
        lambda found: {"objective_spaces": span(found["spaces"])},
    ),
    *TEAM_SIZE,
)
