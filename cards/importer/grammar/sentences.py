"""Reads one printed line. The line is either understood in full or not at all."""

from collections.abc import Iterator
from functools import lru_cache
from typing import cast

from msgspec.structs import replace

from cards.importer.grammar import prices, timing
from cards.importer.grammar.clauses import read_effects
from cards.importer.grammar.keywords import KEYWORDS, unknown_keyword
from cards.importer.grammar.parts import Clauses, ParsedSentence, Usage, all_combined, as_sentence, combined, given
from cards.importer.grammar.qualifiers import QUALIFIERS
from cards.importer.grammar.rewordings import by_place, by_weapon, reworded
from cards.importer.grammar.rolls import NOTHING, read_roll
from cards.importer.grammar.subjects import take_upgrade
from cards.importer.grammar.words import (
    CACHE_SIZE,
    NOT_OF_A_NAME,
    Fields,
    N,
    fits,
    has,
    look_up,
    pattern,
    plain,
    respelt,
)
from cards.terms import Timing

Sentences = tuple[ParsedSentence, ...]

MAX_LINE = 400
MAX_PARTS = 4  # The most moments and prices that one sentence may have.
STOP = (
    r"(?i)(?<!\bvs)(?<!\bscreen)(?<!\bno)(?<!\bmk)(?<!\bwz)\.+ |; |(?<=\)), (?=(?:success|fail):)|(?<=[a-z]), (?=fail:)"
    r"|, but |,? and (?=starts? with )|(?<=[xc][px]),? and (?=gain \S+ extra action)"
)
PLAY = r"(?:(?:you )?(?:may|can) )?(?:only )?(?:play|use)(?: this(?: card| skill)?)?(?: only)?"
MENU = r"(?:you )?(?:must )?(?:(?:choose|select|pick) 1|(?:choose|select|pick|do|perform) 1 of the following)"
TITLE = r"(?:secure|seize|take|storm|assault|liberate|defend|hold|clear|raid) the(?: [a-z'-]+){1,5}"
COUNTED = r"(?P<name>[^:]{1,60}?) ?\( ?(?:[xX] ?(?P<uses>\d\d?)|(?P<times>\d\d?) ?[xX]) ?\) ?: ?(?P<text>.+)"


@lru_cache(maxsize=CACHE_SIZE)
def read_line(line: str, kind: str) -> Sentences | None:
    """Returns the line's sentences, or None if any is not understood. The result is cached, so never change it."""
    if len(line) > MAX_LINE:
        return None
    if counted := counted_line(line):
        return _counted(*counted, kind)
    pieces = (by_weapon(plain(piece)) or by_place(plain(piece)) or [piece] for piece in _pieces(line))
    read = [_sentence(each, kind) for piece in pieces for each in piece]
    sentences = tuple(each for each in read if each is not None)
    return sentences if len(sentences) == len(read) else None


def _pieces(line: str) -> list[str]:
    """Splits a line into sentences. A stop within quotes or brackets ends none."""
    line = pattern(r'["\u201c][^"\u201c\u201d]*["\u201d]').sub(lambda name: name[0].replace(". ", " "), line)
    line = pattern(r"(\([^()]*\))").sub(lambda terms: terms[0].replace(". ", ", "), line)
    line = pattern(r"(?i)(\([^()]*\bcover\b[^()]*\))[,.] success: ").sub(r"\1 to ", line)  # A target has a reward.
    return [piece for piece in pattern(STOP).split(line) if plain(piece)]


def counted_line(line: str) -> tuple[str, int, str] | None:
    """Splits a line of the form `Name (x2): text`, which Service Records use (TEM-4)."""
    found = fits(COUNTED, line)
    return (found["name"], int(found["uses"] or found["times"]), found["text"]) if found else None


def _counted(name: str, uses: int, text: str, kind: str) -> Sentences | None:
    if hardy := fits(r"hardy \(?([a-z]+)\)?", plain(text)):
        return (ParsedSentence({"hardy": {hardy[1].title(): uses}}),)
    sentences = (
        None
        if counted_line(text)
        else read_line(f"Gain {xp[1] or 1} XP" if (xp := fits(rf"(?:({N}) )?xp", plain(text))) else text, kind)
    )
    if not sentences or any(given(each) - {"use", "notes"} for each in sentences):
        return None
    return (ParsedSentence(use=Usage(name=name, uses=uses, chosen=True)), *sentences)


def _sentence(printed: str, kind: str) -> ParsedSentence | None:
    text = plain(printed)
    if (meaning := _read_plain(text, kind)) is not None:
        return meaning
    typos = {word: respelt(word) for word in pattern(r"[a-z]{4,}").findall(text) if respelt(word) != word}
    for wrong, right in list(typos.items())[:MAX_PARTS]:
        if (meaning := _read_plain(plain(text.replace(wrong, right)), kind)) is not None:
            return replace(meaning, notes=(*meaning.notes, f"has '{wrong}', which is read as '{right}'"))
    return _listed(printed, kind) or unknown_keyword(printed, kind) or _titled(printed, kind)


def _titled(printed: str, kind: str) -> ParsedSentence | None:
    """Reads a line such as `Seize the Mill: Keep Clear 2`, whose title is only story."""
    title, _, text = printed.partition(": ")
    if kind != "objective" or not fits(TITLE, plain(title)) or has(NOT_OF_A_NAME + r"(?<!from)", plain(title)):
        return None
    return combined(ParsedSentence({"flavour": f"{title.strip()}."}), _keyword(plain(text), kind))


def _keyword(text: str, kind: str) -> ParsedSentence | None:
    meaning = cast(Fields | ParsedSentence | None, look_up(KEYWORDS[kind], text))
    return as_sentence(meaning)


def _read_plain(text: str, kind: str) -> ParsedSentence | None:
    if keyword := _keyword(text, kind):
        return keyword
    if use := look_up(QUALIFIERS, text):
        return ParsedSentence(use=use)
    may = has(r"\b(?:may|can)\b(?! only)|^(?:select|choose) .* to (?!spend)", text)
    text, who = take_upgrade(text)
    text = reworded(text, kind)
    wording = Usage(
        who=who,
        then=has(r"^(?:then|also)\b", text),
        may=may,
        the_turn=has(r"\bat the (?:start|end) of the (?:soldier |hostile )?turn", text),
        same_attack=has(r"^(?:add|subtract) \S+ (?:to|from) (?:the|that|this) (?:attack|cover) roll\b", text),
        one_attack=has(r"\b(?:an?|any soldier's) (?:[\w/-]+ ){0,3}(?:attack(?! rolls)|entrance cost)\b", text)
        or has(r"\badd .* your (?:[\w/]+ )?(?:attack|cover) roll$", text),
    )
    use = combined(_use(text, 0), wording)
    return ParsedSentence(use=use) if use else None


def read_result(text: str, kind: str) -> Clauses | None:
    """Reads the effects in a row of a table. The text is plain already."""
    text = pattern(r"^(?:(?:the|that|this) )?soldier ").sub("you ", text)
    return () if fits(NOTHING, text) else read_effects(reworded(text, kind))


def _listed(printed: str, kind: str) -> ParsedSentence | None:
    """Reads keywords that have commas between them. Goals and a Situation's changes may have `and`."""
    parts = printed.split(", ")
    keywords = (_keyword(plain(part), kind) or unknown_keyword(part, kind) for part in parts)
    if kind in ("objective", "situation") and " and " in printed:
        parts = pattern(r",? and |, ").split(printed)
        keywords = (_keyword(plain(part), kind) for part in parts)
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
    if use := read_roll(text):
        return use
    if fits(r"(?:play|place|activate)(?: (?:this|the) (?:card|location|objective))?", text):
        return Usage(to_play=True)
    if fits(MENU, text):
        return Usage(menu=True)
    return None


@lru_cache(maxsize=CACHE_SIZE)
def _use(text: str, depth: int) -> Usage | None:
    """Reads effects with any moments and prices before or after them. A moment or a price may stand alone."""
    text = text.rstrip(":")
    # A modifier could take these words as its condition, but on a card that is played they are the moment.
    opens_with_a_moment = has(r"^when (?:you attack|attacking(?! again)|entering)\b[^,]*, ", text)
    if not opens_with_a_moment and (use := _effects_or_roll(text) or _moment_or_price(text)):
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
