"""Reads sentences that only qualify the one before or after them, such as `No XP` or `Range 0-1`."""

from cards.importer.grammar.conditions import MODE
from cards.importer.grammar.words import AMOUNT, SPAN, Meaning, N, PhraseTable, amount, span


def _profile(field: str) -> Meaning:
    return lambda found: {"profile": {field: amount(found["n"])}}


def _restates(verb: str) -> Meaning:
    """Marks a sentence that only repeats what this effect already does."""
    return {"restates": {verb: True}}


QUALIFIERS: PhraseTable = (
    (r"-* ?or ?-*:?", {"or": True}),
    (r"(?:this |it )?(?:does not cost(?: an| any)?|costs no) actions?", {"free": True}),
    (r"no xp|(?:you )?(?:gain no|do not gain(?: any)?) xp", {"no xp": True}),
    (rf"(?:to[ -])?hit(?: ?#| number)?:? ?{AMOUNT}\+?", _profile("hit")),
    (rf"pen(?:etration)?:? {AMOUNT}", _profile("penetration")),
    (rf"rolls?:? {AMOUNT}", _profile("dice")),
    (rf"{AMOUNT} (?:rolls?|dice)", _profile("dice")),
    (rf"(?:mode:? )?({MODE})", lambda found: {"profile": {"mode": found[1]}}),
    (rf"(?:mode:? )?({MODE}):? {AMOUNT}", lambda found: {"profile": {"mode": found[1], "dice": amount(found["n"])}}),
    (
        rf"roll an? ({N})[ -](?:die|dice) ({MODE}) attack",
        lambda found: {"profile": {"dice": int(found[1]), "mode": found[2]}},
    ),
    (rf"range:? \(?({SPAN}|any|all)\)?", lambda found: {"profile": {"range": span(found[1])}}),
    (
        r"hostiles only|cannot (?:attack|target) (?:the |an )?objectives?(?: targets?)?",
        {"profile": {"hostiles_only": True}},
    ),
    (r"(?:add|put|place) (?:the locations?(?: cards?)?|it|them) (?:to|in|into) your hand", _restates("fetch-location")),
    (r"(?:then )?shuffle the location deck", _restates("fetch-location")),
    (r"a soldier cannot end up with more (?:action )?cards than (?:he|they) started with", _restates("exchange")),
    (r"(?:the hostile|it) also attacks as normal(?: this turn)?", _restates("hostile-attack")),
    (r"discard the foxhole when you leave the location(?: or enter hth)?", _restates("counter")),
)
