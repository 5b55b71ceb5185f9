"""Reads clauses that are joined by `and`, `or` or `pay ... or`, with their subject and their duration."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from cards.importer.grammar.modifiers import OF_SPACES, read_modifiers
from cards.importer.grammar.subjects import take_soldiers
from cards.importer.grammar.verbs import read_verb
from cards.importer.grammar.words import CACHE_SIZE, Fields, N, fits, has, pattern

Effects = list[Fields]

MODIFIERS = ("add", "ignore", "fix-roll", "spray")
NESTED = ("effects", "failure")
HARMFUL = ("wound", "take-suppress", "down", "discard", "lose-xp", "draw-hostiles", "event", "timer", "environ")
YOU = r"^(?:(?:you|then|may|can|must|immediately|automatically|freely|also|either) )*"
# The words for each duration. LASTING lists the effects that can last that long.
DURATIONS = {
    r"(?:(?:for (?:the rest of )?|during )(?:this|the)|this) (?:soldier )?turn"
    r"|until the end of (?:the|this) (?:soldier )?turn": "turn",
    r"(?:during|until the end of) (?:the|this) (?:next )?hostile turn": "hostile turn",
    r"(?:during|in|on) (?:the|your) next (?:soldier )?turn": "next turn",
    r"permanently|(?:until the end|for the rest) of the (?:mission|game)|(?:during|for) the (?:entire"
    r"|whole) mission": "mission",
    r"(?:for|on) (?:this|the|that) (?:attack|move)": "once",
}
LASTING = {
    "turn": (*MODIFIERS, "shield", "stop-reinforcements", "grant", "hold"),
    "hostile turn": ("shield", "hold", "add"),
    "mission": ("add", "lower-entrance", "alter", "stop-reinforcements"),
    "once": MODIFIERS,
}


def parts_of(effect: Fields) -> Effects:
    holders = (effect, *effect.get("options", ()), *effect.get("table", ()))
    return [part for holder in holders for name in NESTED for part in holder.get(name, ())]


def walk(effects: Effects) -> Iterator[Fields]:
    for effect in effects:
        yield effect
        yield from walk(parts_of(effect))


def changed(effects: Effects, change: Callable[[Fields], Fields]) -> Effects:
    """Returns a copy in which `change` has been applied to every effect, including nested ones."""

    def within(holder: Fields) -> Fields:
        inner = {name: [within(each) for each in holder[name]] for name in ("options", "table") if name in holder}
        return holder | inner | {name: changed(holder[name], change) for name in NESTED if name in holder}

    return [change(within(effect)) for effect in effects]


def optional(effects: Effects, pay: Fields | None = None) -> Fields:
    return {"do": "choose", "may": True, "options": [{"effects": effects, **({"pay": pay} if pay else {})}]}


@lru_cache(maxsize=CACHE_SIZE)  # The cache also stops a line with many `and`s from being split in every way.
def read_effects(text: str) -> Effects | None:
    """Returns None unless every clause is understood. The result is cached, so never change it."""
    return _clause(text) or _lasting(text) or _pay_or(text) or _about_soldiers(text) or _either(text) or _joined(text)


def _bare(text: str) -> Effects | None:
    lead = pattern(YOU).match(text)
    assert lead
    effects = read_verb(text[lead.end() :]) or read_modifiers(text) or read_modifiers(text[lead.end() :])
    if effects and has(r"\b(?:may|can)\b", lead[0]) and effects[0]["do"] in HARMFUL:
        return [optional(effects)]
    return effects


def _clause(text: str) -> Effects | None:
    if effects := _bare(text):
        return effects
    if (about := take_soldiers(text)) and (effects := _bare(about[0])):
        return [{"do": "soldiers", **about[1], "effects": effects, "named last": not about[0].startswith("you")}]
    return None


def _lasting(text: str) -> Effects | None:
    for words, duration in DURATIONS.items():
        rest, count = pattern(rf"^(?P<you>you (?:may )?)?(?:{words}),? |,? (?:{words})$").subn(r"\g<you>", text, 1)
        if count and (effects := read_effects(rest)):
            if duration == "next turn":
                return [{"do": "later", "at": "turn", "effects": effects}]
            return _with_duration(effects, duration)
    return None


def _with_duration(effects: Effects, duration: str) -> Effects | None:
    def lasts(effect: Fields) -> bool:
        return effect["do"] in LASTING[duration] and "lasts for" not in effect

    if not any(map(lasts, walk(effects))):
        return None
    return changed(effects, lambda effect: effect | {"lasts for": duration} if lasts(effect) else effect)


def _pay_or(text: str) -> Effects | None:
    found = fits(rf"(?:you |must |either )*(?:pay|spend) (?P<xp>{N}) xp,? or (?P<threat>.+)", text)
    if found and not has(" xp,? or ", found["threat"]) and (threats := read_effects(found["threat"])):
        return [{"do": "pay-or", "xp": int(found["xp"]), "effects": threats}]
    return None


def _about_soldiers(text: str) -> Effects | None:
    """Applies a subject at the start to every clause, unless a later clause has its own."""
    about = None if has(r"(?:,| and| then| or) you ", text) else take_soldiers(text, leading=True)
    effects = read_effects(about[0]) if about else None
    if about and effects and not any(each["do"] in ("soldiers", "pay-or", "timer") for each in walk(effects)):
        return [{"do": "soldiers", **about[1], "effects": effects}]
    return None


def _either(text: str) -> Effects | None:
    for joint in pattern(r",? or ").finditer(text):
        first = read_effects(pattern(YOU).sub("", text[: joint.start()]))
        if ", " in text[: joint.start()]:  # `A, B or C` could be a list of three, or a pair and another.
            return None
        if first and (rest := read_effects(text[joint.end() :])):
            if all(each["do"] == "grant" for each in first + rest):
                first = (_shared(first, rest, in_order=False) or first)[: len(first)]
            more = rest[0]["options"] if [each["do"] for each in rest] == ["choose"] else [{"effects": rest}]
            may = has(r"^(?:you )?(?:may|can) ", text) and any(each["do"] in HARMFUL for each in walk(first + rest))
            return [{"do": "choose", "options": [{"effects": first}, *more], "may": may}]
    return None


def _joined(text: str) -> Effects | None:
    for joint in pattern(r",? (?:and then|and|then) |, ").finditer(text):
        before = text[: joint.start()]
        if first := _clause(before) or _lasting(before):
            rest = read_effects(text[joint.end() :])
            if rest and joint[0] == ", " and rest[0]["do"] == "choose":
                return None
            return _shared(first, rest, in_order="then" in joint[0]) if rest else None
    return None


def _shared(first: Effects, rest: Effects, in_order: bool) -> Effects | None:
    """Joins clauses, and applies the last one's closing words to the first. Returns None if that is ambiguous."""
    last = rest[-1]
    if first[0].get("may") or (last.get("named last") and first[-1]["do"] != "soldiers" and is_personal(first[-1])):
        return None
    if last["do"] == "add" and any(each["do"] == "add" and "when" in last and "when" not in each for each in first):
        return None

    def share(effect: Fields) -> Fields:
        if effect.get("to") in OF_SPACES and last.get("to") in OF_SPACES and "where" in last:
            return {"where": last["where"]} | effect
        if effect["do"] == last["do"] == "grant" and "if free" not in last:
            return {key: value for key, value in effect.items() if key != "if free"}
        return effect

    both = [*map(share, first), *rest]
    return [each | {"now": True} if in_order and each["do"] == "grant" else each for each in both]


def is_personal(effect: Fields) -> bool:
    """Whether the effect applies to a single Soldier."""
    personal = "heal|remove-suppress|take-suppress|wound|down|gain-.*|lose-xp|counter|draw|discard|reload|grant|environ"
    return fits(personal, effect["do"]) is not None
