"""Reads one printed line. The line is either understood in full or not at all."""

from collections.abc import Iterator
from functools import lru_cache
from typing import cast

from msgspec.structs import replace

from cards import effects as fx
from cards.importer.grammar import prices, timing
from cards.importer.grammar.clauses import read_effects
from cards.importer.grammar.keywords import KEYWORDS, unknown_keyword
from cards.importer.grammar.parts import ParsedSentence, Usage, all_combined, as_sentence, combined, given, roll_table
from cards.importer.grammar.qualifiers import QUALIFIERS
from cards.importer.grammar.subjects import take_upgrade
from cards.importer.grammar.words import CACHE_SIZE, HERE, Fields, N, fits, has, look_up, pattern, plain, respelt
from cards.terms import Timing

Sentences = tuple[ParsedSentence, ...]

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
        return (ParsedSentence({"hardy": {hardy[1].title(): uses}}),)
    sentences = None if counted_line(text) else read_line("Gain 1 XP" if plain(text) == "xp" else text, kind)
    if not sentences or any(given(each) - {"use", "notes"} for each in sentences):
        return None
    return (ParsedSentence(use=Usage(name=name, uses=uses, chosen=True)), *sentences)


def _sentence(printed: str, kind: str) -> ParsedSentence | None:
    text = plain(printed)
    if (meaning := _read_plain(text, kind)) is not None:
        return meaning
    typos = {word: respelt(word) for word in pattern(r"[a-z]{6,}").findall(text) if respelt(word) != word}
    if len(typos) == 1:
        ((wrong, right),) = typos.items()
        if (meaning := _read_plain(text.replace(wrong, right), kind)) is not None:
            return replace(meaning, notes=(*meaning.notes, f"has '{wrong}', which is read as '{right}'"))
    return _listed(printed, kind) or unknown_keyword(printed, kind)


def _keyword(text: str, kind: str) -> ParsedSentence | None:
    meaning = cast(Fields | ParsedSentence | None, look_up(KEYWORDS[kind], text))
    return as_sentence(meaning)


def _read_plain(text: str, kind: str) -> ParsedSentence | None:
    if keyword := _keyword(text, kind):
        return keyword
    if use := look_up(QUALIFIERS, text):
        return ParsedSentence(use=use)
    for old, new in REWORDINGS:
        text = pattern(old).sub(new, text)
    text, who = take_upgrade(text)
    wording = Usage(
        who=who,
        then=has(r"^(?:then|also)\b", text),
        may=has(r"\b(?:may|can)\b", text),
        one_attack=has(r"\b(?:an?|any soldier's) (?:[\w/-]+ ){0,3}(?:attack(?! rolls)|entrance cost)\b", text)
        or has(r"\badd .* your (?:[\w/]+ )?(?:attack|cover) roll$", text),
    )
    use = combined(_use(text, 0), wording)
    return ParsedSentence(use=use) if use else None


def _listed(printed: str, kind: str) -> ParsedSentence | None:
    """Reads keywords that have commas between them."""
    parts = printed.split(", ")
    keywords = (_keyword(plain(part), kind) or unknown_keyword(part, kind) for part in parts)
    return all_combined(ParsedSentence(), keywords) if len(parts) > 1 else None


def _moment_or_price(text: str) -> Usage | None:
    if pattern(timing.CUE).match(text) and (use := timing.read_moment(text)):
        return use
    if fits(PLAY, text):
        return Usage(chosen=True)
    return prices.read_price(text) if pattern(prices.CUE).match(text) else None


def _effects_or_roll(text: str) -> Usage | None:
    if clauses := read_effects(text):
        return Usage(clauses)
    if fits(rf"(?:you may )?roll(?: (?:a|1) ?(?:d10|die))?(?: for heal(?:ing)?| on {CHART})?", text):
        return Usage(rolls=True, serves="here" if "heal" in text else None)
    if fits(r"roll (?:a die )?for each hostile targeting you", text):
        return Usage(rolls=True, rolls_for=fx.ForHostiles(effects=(), where="targeting"))
    if fits(rf"roll (?:a die )?for (?:each|every) soldier {HERE}|each soldier {HERE} rolls(?: (?:a|1) die)?", text):
        return Usage(rolls=True, rolls_for=fx.ForSoldiers(effects=(), where="here"))
    found = fits(rf"(?:if you roll|on a roll of) (?:an? )?({N})(?:\+| or more| or higher), (.+)", text)
    if found and (clauses := read_effects(found[2])):
        return Usage((roll_table({int(found[1]): clauses}),))
    if (found := fits(r"success: (.+)", text)) and (clauses := read_effects(found[1])):
        return Usage(clauses, reward=True)
    if (found := fits(r"fail(?:ure)?: (.+)", text)) and (clauses := read_effects(found[1])):
        return Usage(failure=clauses)
    if fits(r"(?:play|place|activate)(?: (?:this|the) (?:card|location|objective))?", text):
        return Usage(to_play=True)
    return None


@lru_cache(maxsize=CACHE_SIZE)
def _use(text: str, depth: int) -> Usage | None:
    """Reads effects with any moments and prices before or after them. A moment or a price may stand alone."""
    text = text.rstrip(":")
    if use := _effects_or_roll(text) or _moment_or_price(text):
        return use
    readings = list(_readings(text, depth)) if depth < MAX_PARTS else []
    # Prefer a reading with effects, or `Move the Timer 1 forward when ...` would be read as a price.
    return max(readings, key=lambda use: bool(use.clauses), default=None)


def _readings(text: str, depth: int) -> Iterator[Usage]:
    for joint in pattern(r"(?: for you)?[,:]? to:? |[,:]? ").finditer(text):
        before, after = text[: joint.start()], text[joint.end() :]
        moment_follows = " to" not in joint[0] and pattern(timing.CUE).match(after)
        head = _moment_or_price(before)
        if head and head.pay and joint[0] == " " and not moment_follows:
            continue
        if head and (use := combined(head, _use(after, depth + 1))):
            yield use
        tail = timing.read_moment(after) if moment_follows else None
        if tail and (use := combined(_use(before, depth + 1), tail)):
            yield use


def timing_in(line: str) -> Timing | None:
    """Finds the moment at the start or the end of a line that is otherwise not understood."""
    for sentence in pattern(STOP).split(line[:MAX_LINE]):
        text = pattern(rf"^(?:[^:]*\): )?(?:{PLAY} )?").sub("", take_upgrade(plain(sentence))[0])
        joints = list(pattern(r"[,:]? ").finditer(text))
        pieces = [text, *(text[: each.start()] for each in reversed(joints)), *(text[each.end() :] for each in joints)]
        for piece in pieces:
            use = timing.read_moment(piece) if pattern(timing.CUE).match(piece) else None
            if use and use.timing and use.timing != timing.ARRIVAL:
                return use.timing
    return None
