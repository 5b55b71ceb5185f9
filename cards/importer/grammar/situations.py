"""Reads the lines of a Situation or a Mission that change how the game is set up (TEM-4)."""

import re
from itertools import chain, starmap

from cards.importer.grammar.conditions import VALUES
from cards.importer.grammar.words import MORE, Fields, N, PhraseTable, span

GAIN = rf"(?P<way>gain|lose|add|subtract)(?: only)? (?P<n>{N}){MORE} rp(?: (?:to|from|for) (?:the|this) mission)?"
OF_THE_MISSION = r"(?:the |your )?(?:mission(?:'s)? )?"
NUMBERS = {"resources": r"(?:rp|resources)", "time": r"(?:time|turns?)"}
OBJECTIVE_IN = rf"(?:the )?objective(?: card)? is in (?:location|space) ?#? ?(?P<spaces>{VALUES})"
SPACES = r"(?:locations?|spaces?)"


def _gained(found: re.Match[str]) -> int:
    return int(found["n"]) * (1 if found["way"] in ("gain", "add", "increase", "+") else -1)


def _changes(field: str, words: str) -> PhraseTable[Fields]:
    shapes = (
        rf"(?:you )?(?P<way>gain|lose) (?P<n>{N}){MORE} {words}",
        rf"(?P<way>[+-])(?P<n>{N}) (?:mission )?{words}",
        rf"(?P<way>add|subtract) (?P<n>{N})(?: {words})? (?:to|from) {OF_THE_MISSION}{words}",
        rf"(?P<way>add|subtract) (?P<n>{N}) {words} (?:to|from) the mission",
        rf"(?P<way>increase|reduce|decrease) {OF_THE_MISSION}{words} by (?P<n>{N})(?: {words})?",
    )
    return tuple((shape, lambda found: {field: _gained(found)}) for shape in shapes)


def _allowance(found: re.Match[str]) -> Fields:
    longer = {"extra_spaces": int(found["longer"])} if found["longer"] else {}
    return {"resources_by_space": [{"spaces": span(found["spaces"]), "resources": _gained(found), **longer}]}


def _team_size(found: re.Match[str]) -> Fields:
    count, bound = found["n"], found["bound"] or ""
    if bound in ("at least", "minimum"):
        return {"team_size": f"{count}+"}
    return {"team_size": int(count) if bound == "exactly" or count == "1" else f"1-{count}"}


TEAM_SIZE: PhraseTable[Fields] = (
    (
        r"(?:you )?(?:(?:must|may|can) )?(?=.*(?:only|exactly|at|than|up to) )"
        r"(?:only )?(?:select|purchase|take|allocate|have|use)"
        rf"(?: only| (?P<bound>exactly|at least|at most|no more than|up to))? (?P<n>{N}) soldiers?",
        _team_size,
    ),
    (rf"(?:you )?cannot (?:select|purchase|take|have|use) (?P<bound>more) than (?P<n>{N}) soldiers?", _team_size),
    (rf"(?P<bound>maximum|minimum)(?: of|:)? (?P<n>{N}) soldiers?", _team_size),
)
SITUATION: PhraseTable[Fields] = (
    (GAIN, lambda found: {"resources": _gained(found)}),
    (rf"if {OBJECTIVE_IN},? (?:(?P<longer>[+-]{N}) {SPACES},? and )?(?:you )?{GAIN}", _allowance),
    *chain.from_iterable(starmap(_changes, NUMBERS.items())),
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
