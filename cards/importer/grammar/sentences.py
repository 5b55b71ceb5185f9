"""Reads one printed line. The line is either understood in full or not at all.

A sentence gives fields of the card, or a `use`: some effects with their moment, price and limits (its "terms").
"""

from collections.abc import Iterator
from functools import lru_cache

from cards.importer.grammar import prices, timing
from cards.importer.grammar.clauses import read_effects
from cards.importer.grammar.keywords import KEYWORDS, unknown_keyword
from cards.importer.grammar.qualifiers import QUALIFIERS
from cards.importer.grammar.subjects import take_upgrade
from cards.importer.grammar.words import (
    CACHE_SIZE,
    HERE,
    Fields,
    N,
    all_merged,
    fits,
    has,
    look_up,
    merged,
    pattern,
    plain,
    respelt,
)

Sentences = tuple[Fields, ...]

MAX_LINE = 400
MAX_PARTS = 4  # The most moments and prices that one sentence may have.
STOP = (
    r"(?i)(?<!\bvs)(?<!\bscreen)(?<!\bno)(?<!\bmk)(?<!\bwz)\.+ |; |(?<=\)), (?=success:)"
    r"|,? and (?=starts? with )|(?<=[xc][px]),? and (?=gain \S+ extra action)"
)
PLAY = r"(?:you may )?(?:play|use)(?: this(?: card| skill)?)?(?: only)?"
CHART = r"(?:the|this) (?:\w+ )?(?:table|chart)(?: below)?"
# Each phrase is replaced with a plainer one that the grammar can read.
REWORDINGS = (
    (r"( each (?:soldier )?turn)( without .+)", r"\2\1"),
    (r"^(gain \S+ (?:extra )?actions?) each (?:soldier )?turn(?=,? and )", r"\1"),
    (r"^when attacked, (?=.* cover$)|^discard this card and (?=draw)", ""),
    (r"^((?:each|every|all) .*soldiers?) starts? (?:the mission )?with ", r"at the start of the mission, \1 gains "),
    (r"\blocation with environ:? \(?(hot|cold|fever)\b\)?", r"\1 location"),
    (r"\benviron:? \(?(hot|cold|fever)\)? rolls", r"environ rolls in a \1 location"),
    (r"^(?:select|choose) 1 ((?:player )?soldier) (each (?:soldier )?turn) to ", r"once \2, any 1 \1 may "),
    (r"(\bperform .*?(?:,| or| and| then)) (?=(?:an?|\d) (?:move|attack|reload|discard and draw)s?\b)", r"\1 perform "),
    (r"^all locations gain ", "when a location is placed, this location gains "),
)
COUNTED = r"(?P<name>[^:]{1,60}?) ?\( ?(?:[xX] ?(?P<uses>\d\d?)|(?P<times>\d\d?) ?[xX]) ?\) ?: ?(?P<text>.+)"


@lru_cache(maxsize=CACHE_SIZE)
def read_line(line: str, kind: str) -> Sentences | None:
    """Returns the line's sentences, or None if any is not understood. The result is cached, so never change it."""
    if len(line) > MAX_LINE:
        return None
    if counted := counted_line(line):
        return _counted(*counted, kind)
    read = [_sentence(piece, kind) for piece in pattern(STOP).split(line) if plain(piece)]
    sentences = tuple(each for each in read if each is not None)
    return sentences if len(sentences) == len(read) else None


def counted_line(line: str) -> tuple[str, int, str] | None:
    """Splits a line of the form `Name (x2): text`, which Service Records use (TEM-4)."""
    found = fits(COUNTED, line)
    return (found["name"], int(found["uses"] or found["times"]), found["text"]) if found else None


def _counted(name: str, uses: int, text: str, kind: str) -> Sentences | None:
    if hardy := fits(r"hardy \(?([a-z]+)\)?", plain(text)):
        return ({"hardy": {hardy[1].title(): uses}},)
    sentences = None if counted_line(text) else read_line("Gain 1 XP" if plain(text) == "xp" else text, kind)
    if not sentences or any(each.keys() - {"use", "notes"} for each in sentences):
        return None
    return ({"use": {"name": name, "uses": uses, "chosen": True}}, *sentences)


def _sentence(printed: str, kind: str) -> Fields | None:
    text = plain(printed)
    if (meaning := _read_plain(text, kind)) is not None:
        return meaning
    typos = {word: respelt(word) for word in pattern(r"[a-z]{6,}").findall(text) if respelt(word) != word}
    if len(typos) == 1:
        ((wrong, right),) = typos.items()
        if (meaning := _read_plain(text.replace(wrong, right), kind)) is not None:
            return merged(meaning, {"notes": [f"has '{wrong}', which is read as '{right}'"]})
    return _listed(printed, kind) or unknown_keyword(printed, kind)


def _read_plain(text: str, kind: str) -> Fields | None:
    if (fields := look_up(KEYWORDS[kind], text)) is not None:
        return fields
    if (terms := look_up(QUALIFIERS, text)) is not None:
        return {"use": terms}
    for old, new in REWORDINGS:
        text = pattern(old).sub(new, text)
    text, who = take_upgrade(text)
    if (terms := _use(text, 0)) is None:
        return None
    marks = {"then": has(r"^(?:then|also)\b", text), "may": has(r"\b(?:may|can)\b", text)}
    marks["one attack"] = has(r"\b(?:an?|any soldier's) (?:[\w/-]+ ){0,3}(?:attack(?! rolls)|entrance cost)\b", text)
    marks["one attack"] |= has(r"\badd .* your (?:[\w/]+ )?(?:attack|cover) roll$", text)
    terms = merged(terms, who | {mark: True for mark, found in marks.items() if found})
    return terms and {"use": terms}


def _listed(printed: str, kind: str) -> Fields | None:
    """Reads keywords that have commas between them."""
    parts = printed.split(", ")
    known = ((part, look_up(KEYWORDS[kind], plain(part))) for part in parts)
    keywords = (unknown_keyword(part, kind) if fields is None else fields for part, fields in known)
    return all_merged(keywords) if len(parts) > 1 else None


def _moment_or_price(text: str) -> Fields | None:
    if pattern(timing.CUE).match(text) and (terms := timing.read_moment(text)):
        return terms
    if fits(PLAY, text):
        return {"chosen": True}
    return prices.read_price(text) if pattern(prices.CUE).match(text) else None


def _effects_or_roll(text: str) -> Fields | None:
    if effects := read_effects(text):
        return {"effects": effects}
    if fits(rf"(?:you may )?roll(?: (?:a|1) ?(?:d10|die))?(?: for heal(?:ing)?| on {CHART})?", text):
        return {"rolls": True, **({"serves": "here"} if "heal" in text else {})}
    if fits(r"roll (?:a die )?for each hostile targeting you", text):
        return {"rolls": True, "for hostiles": "targeting"}
    if fits(rf"roll (?:a die )?for (?:each|every) soldier {HERE}|each soldier {HERE} rolls(?: (?:a|1) die)?", text):
        return {"rolls": True, "for soldiers": "here"}
    found = fits(rf"(?:if you roll|on a roll of) (?:an? )?({N})(?:\+| or more| or higher), (.+)", text)
    if found and (effects := read_effects(found[2])):
        return {"effects": [{"do": "roll", "table": [{"roll": int(found[1]), "effects": effects}]}]}
    if (found := fits(r"success: (.+)", text)) and (effects := read_effects(found[1])):
        return {"effects": effects, "reward": True}
    if (found := fits(r"fail(?:ure)?: (.+)", text)) and (effects := read_effects(found[1])):
        return {"failure": effects}
    if fits(r"(?:play|place|activate)(?: (?:this|the) (?:card|location|objective))?", text):
        return {"to play": True}
    return None


@lru_cache(maxsize=CACHE_SIZE)
def _use(text: str, depth: int) -> Fields | None:
    """Reads effects with any moments and prices before or after them. A moment or a price may stand alone."""
    text = text.rstrip(":")
    if terms := _effects_or_roll(text) or _moment_or_price(text):
        return terms
    readings = list(_readings(text, depth)) if depth < MAX_PARTS else []
    # Prefer a reading with effects, or `Move the Timer 1 forward when ...` would be read as a price.
    return max(readings, key=lambda terms: "effects" in terms, default=None)


def _readings(text: str, depth: int) -> Iterator[Fields]:
    for joint in pattern(r"(?: for you)?[,:]? to:? |[,:]? ").finditer(text):
        before, after = text[: joint.start()], text[joint.end() :]
        moment_follows = " to" not in joint[0] and pattern(timing.CUE).match(after)
        head = _moment_or_price(before)
        if head and "pay" in head and joint[0] == " " and not moment_follows:
            continue
        if head and (rest := _use(after, depth + 1)) and (terms := merged(head, rest)):
            yield terms
        tail = timing.read_moment(after) if moment_follows else None
        if tail and (rest := _use(before, depth + 1)) and (terms := merged(rest, tail)):
            yield terms


def moment_in(line: str) -> Fields:
    """Finds the moment at the start or the end of a line that is otherwise not understood."""
    for sentence in pattern(STOP).split(line[:MAX_LINE]):
        text = pattern(rf"^(?:[^:]*\): )?(?:{PLAY} )?").sub("", take_upgrade(plain(sentence))[0])
        joints = list(pattern(r"[,:]? ").finditer(text))
        pieces = [text, *(text[: each.start()] for each in reversed(joints)), *(text[each.end() :] for each in joints)]
        for piece in pieces:
            terms = timing.read_moment(piece) if pattern(timing.CUE).match(piece) else None
            if terms and terms.get("timing", timing.ARRIVAL) != timing.ARRIVAL:
                return terms
    return {}
