"""Parses who or what a step speaks of. Each method lists every parse that starts at a word, with where it ends."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import wraps
from typing import Any, TypeVar

from mission.core.gherkin_names import is_quoted, unquote
from mission.rulebook.checking.reading import english
from mission.rulebook.checking.reading.lexicon import Lexicon, Sense, StepWord, number_of, split_words
from mission.rulebook.checking.reading.parts import ITSELF, NotRead, Phrase, Statement

T = TypeVar("T")
MOST_PARSES = 3_000  # Of one step, counting those of its parts.
TOO_LONG = "It says too much at once. Give each fact a step of its own."


def remembered(parse: Callable[..., Iterable[T]]) -> Callable[..., list[T]]:
    """Parses each place once, however many longer parses include it."""

    @wraps(parse)
    def parse_once(parser: "PhraseParser", *place: object) -> list[T]:
        key = (parse, *place)
        if key not in parser.parsed:
            found: dict[T, None] = {}
            for each in parse(parser, *place):
                found[each] = None
                parser.parses += 1
                if parser.parses > MOST_PARSES:
                    raise NotRead(TOO_LONG)
            parser.parsed[key] = list(found)
        return parser.parsed[key]

    return parse_once


def _is_bare(fact: Statement) -> bool:
    """In "a Soldier with 2 Actions left", a lone adjective goes with the nearest noun."""
    return not fact.links and None in (fact.subject, fact.object) and not fact.mood


class PhraseParser:
    def __init__(self, lexicon: Lexicon, words: list[StepWord], names: Collection[str]) -> None:
        self.lexicon, self.words = lexicon, words
        self.parsed: dict[object, list[Any]] = {}
        self.parses = 0
        self._senses: list[dict[str, list[tuple[Sense, int]]]] = [defaultdict(list) for _ in range(len(words) + 1)]
        spelt = {tuple(word.text for word in split_words(name)): name for name in names}
        for at in reversed(range(len(words))):
            here = self._senses[at]
            for sense, end in (*lexicon.senses(words, at), *self._open_senses(at, spelt)):
                here[sense.role].append((sense, end))
            if words[at].written[0].isupper() and (named := {end for s, end in here["name"] if s.meaning in names}):
                here["noun"] = [each for each in here["noun"] if each[1] not in named]  # "Guards" are no guards.
                here["state"] = [each for each in here["state"] if each[1] not in named]
            for _, end in list(here["filler"]):
                for role, later in list(self._senses[end].items()):
                    here[role] = [*here[role], *later]

    def _open_senses(self, at: int, names: dict[tuple[str, ...], str]) -> Iterator[tuple[Sense, int]]:
        """Finds the numbers, names and marks, which no lexicon can list."""
        text, written = self.words[at][:2]
        yield Sense("word", text), at + 1
        if (number := number_of(text)) is not None:
            yield Sense("number", str(number)), at + 1
        elif text in english.ORDINALS or re.fullmatch("[1-9](st|nd|rd|th)", text):
            yield Sense("order", text[0] if text[0].isdigit() else str(english.ORDINALS.index(text) + 1)), at + 1
        elif is_quoted(written):
            yield Sense("name", unquote(written)), at + 1
        elif text[0] == "(" and len(text) > 1:
            yield Sense("name", text, word="point"), at + 1
        elif re.fullmatch("[A-Z]{3}-[0-9]+", written):
            yield Sense("name", written, word="rule"), at + 1
        known = [
            (Sense("name", name), at + len(words))
            for words, name in names.items()
            if words and tuple(word.text for word in self.words[at : at + len(words)]) == words
        ]
        yield from known
        if not known and written[0].isupper() and not self.lexicon.knows(text) and text.isalnum():
            yield Sense("name", written), at + 1

    def take(self, at: int, role: str) -> list[tuple[Sense, int]]:
        return self._senses[at].get(role, [])

    def after(self, at: int, role: str) -> list[int]:
        return [end for _, end in self.take(at, role)]

    def after_word(self, at: int, *words: str) -> list[int]:
        return [end for sense, end in self.take(at, "word") if sense.meaning in words]

    def numbers(self, at: int) -> list[tuple[float, int]]:
        return [(number_of(sense.meaning) or 0, end) for sense, end in self.take(at, "number")]

    def facts(self, at: int) -> list[tuple[tuple[Statement, ...], int]]:
        """Parses one description that follows a noun."""
        raise NotImplementedError

    @remembered
    def things(self, at: int) -> Iterator[tuple[tuple[Phrase, ...], int]]:
        """Parses one Phrase, or a list that ends with "and"."""
        named = list(self._named_group(at))
        yield from named
        for thing, end in self.thing(at):
            yield (thing,), end
            commas = self.after_word(end, ",")
            for start in (each for before in (end, *commas) for each in self.after(before, "and")):
                yield from (((thing, last), stop) for last, stop in self.thing(start) if last.kind != "number")
            for start in () if named else commas:
                yield from (((thing, *rest), stop) for rest, stop in self.things(start) if len(rest) > 1)

    def _named_group(self, at: int) -> Iterator[tuple[tuple[Phrase, ...], int]]:
        """Parses "two Soldiers, Ada and Bo, with 2 XP each" as one Phrase for each name."""
        for group, end in self.bare_thing(at):
            if not group.plural or group.extras() - {"states"} != {"count"} or group.kind in self.lexicon.quantities:
                continue
            starts = (*self.after_word(end, ",", ":"), *self.after(end, "called"))
            for names, stop in (each for start in starts for each in self.things(start)):
                if len(names) == group.count and all(each.name and each == Phrase(name=each.name) for each in names):
                    named = [group._replace(name=each.name, count=None, plural=False) for each in names]
                    commas = self.after_word(stop, ",")
                    yield from ((tuple(named), last) for last in (stop, *commas))
                    for facts, last in (each for start in (*commas, stop) for each in self.facts(start)):
                        if commas or "each" in facts[0].manners:
                            yield tuple(each._replace(facts=facts) for each in named), last

    @remembered
    def thing(self, at: int) -> Iterator[tuple[Phrase, int]]:
        waiting = list(self.bare_thing(at))
        for thing, end in waiting:
            yield thing, end
            if thing.article not in english.SMALL_WORDS["pronoun"] and thing.kind not in self.lexicon.bare:
                waiting += [
                    (thing._replace(facts=thing.facts + facts), stop)
                    for facts, stop in self.facts(end)
                    if not (thing.facts and _is_bare(facts[0]) and not self.after(end, "who"))
                ]

    @remembered
    def bare_thing(self, at: int) -> Iterator[tuple[Phrase, int]]:
        """Parses a Phrase without the descriptions that follow its noun."""
        for start in self.after(at, "only"):
            yield from ((thing._replace(only=True), end) for thing, end in self.bare_thing(start))
        for bound, start in self.take(at, "bound"):
            counted = ((thing, end) for thing, end in self.bare_thing(start) if thing.count is not None)
            yield from ((thing._replace(bound=bound.meaning), end) for thing, end in counted if not thing.bound)
        yield from ((Phrase(article=sense.meaning), end) for sense, end in self.take(at, "pronoun"))
        for sense, end in self.take(at, "everyone"):
            kind, nobody = self.lexicon.everyone, sense.meaning == "no"
            yield Phrase(kind, kind, "" if nobody else sense.meaning, count=0 if nobody else None), end
            yield from self._but(Phrase(kind, kind, "every"), end) if sense.meaning == "every" else ()
        yield from self._numbers(at)
        yield from self._share(at)
        for start in (each for end in self.after_word(at, "all") for each in self.after(end, "but")):
            for spared, end in self.bare_thing(start):  # As in "all but one of the huts".
                group = spared.among or spared
                if spared.count and group.article == "they":
                    yield spared._replace(article="every", count=None, but=Phrase(count=spared.count)), end
                if (
                    spared.count
                    and (group is spared or not group.count)
                    and group.kind not in ("", "number")
                    and not group.owner
                ):
                    yield group._replace(article="every", count=None, but=Phrase(count=spared.count)), end
        waiting = [each for start, end in self._openings(at) for each in self._headed(start, end)]
        for thing, end in waiting:
            yield thing, end
            yield from self._but(thing, end) if thing.article == "every" else ()
            for start in self.after_word(end, "'s"):
                if thing.name and thing.kind:  # As in "and Blue's is 19", or "to Blue's 3".
                    yield Phrase(article="the", owner=thing), start
                    yield from ((Phrase("number", count=n, owner=thing), stop) for n, stop in self.numbers(start))
                waiting += [each for opening in self._counted(Phrase(article="the", owner=thing), start)
                            for each in self._headed(*opening)]  # fmt: skip

    def _but(self, group: Phrase, at: int) -> Iterator[tuple[Phrase, int]]:
        for spared, end in (each for start in self.after(at, "but") for each in self.bare_thing(start)):
            if spared.kind != "number":
                yield group._replace(but=spared), end

    def _numbers(self, at: int) -> Iterator[tuple[Phrase, int]]:
        for start in (at, *self.after_word(at, "a", "an")):
            for number, end in self.numbers(start):
                yield Phrase("number", count=number), end
                commas = self.after_word(end, ",")
                joined = [each for before in (end, *commas) for each in self.after(before, "and")]
                then = [each for before in (end, *commas, *joined) for each in self.after_word(before, "then")]
                for later in (*commas, *joined, *then):
                    for rest, stop in self._numbers(later):
                        yield rest._replace(count=number, more=(rest.count or 0, *rest.more)), stop
                        for noun, last in self.take(stop, "noun") if rest.kind == "number" and not rest.more else ():
                            if noun.meaning in self.lexicon.quantities:  # As in "30 and 50 points".
                                yield Phrase(noun.meaning, noun.word, count=number, more=(rest.count or 0,)), last

    def _share(self, at: int) -> Iterator[tuple[Phrase, int]]:
        """Parses a part of a group, as in "two of them"."""
        shares = {"every": Phrase(article="every"), "both": Phrase(article="every", count=2), "none": Phrase(count=0)}
        parts = [(shares.get(sense.meaning, Phrase(article="any")), end) for sense, end in self.take(at, "share")]
        for start in self.after_word(at, "all", "the"):  # As in "all three of them".
            counts = (each for each in self.numbers(start) if each[0] > 1 and self.after(each[1], "of"))
            parts += [(Phrase(article="every", count=number), end) for number, end in counts]
        counted = [(Phrase(count=number), end) for number, end in self.numbers(at) if number]
        yield from counted  # As in "two are Downed".
        yield from ((part._replace(among=Phrase(article="they")), end) for part, end in parts)
        yield from ((Phrase(article="another"), end) for end in self.after_word(at, "another"))
        for part, end in (*parts, *((Phrase(count=number), end) for number, end in self.numbers(at))):
            for start in self.after(end, "of") or ([end] if part.article == "every" else []):
                for group, stop in self.bare_thing(start):
                    if start == end and not group.owner:
                        continue
                    if group.article in ("they", "we") or group.plural:
                        yield part._replace(kind=group.kind, word=group.word, among=group), stop

    def _openings(self, at: int) -> Iterator[tuple[Phrase, int]]:
        yield from self._counted(Phrase(), at)
        for sense, end in self.take(at, "article"):
            yield from self._counted(Phrase(article=sense.meaning), end)
        for sense, end in self.take(at, "possessive"):
            for start in (end, *self.after(end, "own")):
                yield from self._counted(Phrase(article="the", owner=Phrase(article=sense.meaning)), start)
        yield from ((Phrase(article="every", count=2), end) for end in self.after(at, "both"))
        yield from ((Phrase(count=0), end) for end in self.after(at, "no"))
        others = (each for end in self.after(at, "no") for each in self.after(end, "other"))
        yield from ((Phrase(article="another", count=0), end) for end in others)
        for thing, start in self._counted(Phrase(article="another"), at):  # As in "2 other Hostiles".
            yield from ((thing, end) for end in self.after(start, "other"))
        yield from ((Phrase(count=1), end) for end in self.after(at, "single"))
        yield from ((Phrase(count=1, only=True), end) for end in self.after(at, "lone"))

    def _counted(self, thing: Phrase, at: int) -> Iterator[tuple[Phrase, int]]:
        yield thing, at
        for number, end in self.numbers(at) if thing.article != "a" else ():
            yield thing._replace(count=number), end
            yield from ((thing._replace(count=number, bound=s.meaning), e) for s, e in self.take(end, "or more"))

    def _headed(self, thing: Phrase, at: int) -> Iterator[tuple[Phrase, int]]:
        """Parses the adjectives and the noun."""
        for sense, end in self.take(at, "state"):
            yield from self._headed(thing._replace(states=(*thing.states, sense.meaning)), end)
        if thing.article in ("the", "every") and thing.extras() - {"every"} == {"count"}:  # As in "all three".
            yield thing._replace(plural=thing.count != 1), at
        if thing.article == "the" and not thing.extras():
            for end in self.after(at, "last"):  # As in "the last 2 huts".
                for number, start in self.numbers(end):
                    yield from self._headed(thing._replace(order=-1, count=number), start)
        if thing.article and not thing.order:
            orders = [(int(sense.meaning), end) for sense, end in self.take(at, "order")]
            for order, end in (*orders, *((-1, end) for end in self.after(at, "last"))):
                yield thing._replace(order=order), end
                yield from self._headed(thing._replace(order=order), end)
        if thing.article == "the":
            for end in self.after(at, "only"):
                yield from self._headed(thing._replace(only=True), end)
            for end in self.after(at, "other"):
                for other, start in self._counted(thing._replace(article="other"), end):
                    yield other._replace(plural=(other.count or 0) > 1), start
                    yield from self._headed(other, start)
            yield from (
                (thing._replace(article="other", plural=True), end) for end in self.after_word(at, "others", "rest")
            )
        if thing.article:
            for number, end in self.numbers(at):  # As in "a 400-point game".
                for unit, start in self.take(end, "noun"):
                    if not unit.form:
                        fact = Statement(ITSELF, "have", Phrase(unit.meaning, unit.word, count=number))
                        yield from self._headed(thing._replace(facts=(*thing.facts, fact)), start)
            if thing.states or thing.order or thing.article in ("the", "other", "another", "that"):
                yield from ((thing._replace(plural=s.meaning == "ones"), end) for s, end in self.take(at, "one"))
        for sense, end in self.take(at, "name"):
            named = Phrase(sense.word, name=sense.meaning)
            if thing in (Phrase(), Phrase(article="the")):
                yield named, end
            elif thing.count is None and not thing.order:
                yield thing._replace(kind=sense.word, name=sense.meaning), end
            if sense.word and not thing.owner:  # As in "a Red unit".
                yield from self._headed(thing._replace(owner=named), end)
            for number, start in self.numbers(end) if sense.word and thing in (Phrase(), Phrase(article="the")) else ():
                yield Phrase("number", count=number, owner=named), start  # As in "the score is Red 3, Blue 2".
                yield from self._headed(Phrase(count=number, owner=named), start)  # As in "earns Red 20 points".
        for sense, end in self.take(at, "noun"):
            yield from self._labelled(thing._replace(kind=sense.meaning, word=sense.word, plural=bool(sense.form)), end)

    def _labelled(self, thing: Phrase, at: int) -> Iterator[tuple[Phrase, int]]:
        yield thing, at
        if len(self.words) in self.after_word(at, "only"):  # As in "permits Explosions only".
            yield thing._replace(only=True), len(self.words)
        if thing.count is not None:
            return
        is_amount = thing.kind in self.lexicon.quantities
        for start in (at, *self.after(at, "of" if is_amount else "numbered")):
            for number, end in self.numbers(start):
                if is_amount:
                    yield thing._replace(count=number, article=""), end
                if number == int(number) and not thing.plural and (start == at or not is_amount):
                    yield thing._replace(number=int(number)), end
        letter = self.words[at].written if at < len(self.words) else ""
        for start in () if is_amount else (*[at] * (not re.fullmatch("[A-H]", letter)), *self.after(at, "called")):
            yield from ((thing._replace(name=s.meaning), end) for s, end in self.take(start, "name") if not s.word)
        if re.fullmatch("[A-H]", letter) and not (is_amount or thing.plural):  # As in "hut A".
            yield thing._replace(name=f"{thing.word.title()} {letter}"), at + 1
        for start in () if thing.owner else self.after(at, "of"):  # As in "the morale of Red".
            owners = ((owner, end) for owner, end in self.bare_thing(start) if owner.count is None)
            yield from ((thing._replace(owner=owner), end) for owner, end in owners if thing.article == "the")
