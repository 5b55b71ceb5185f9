"""Drafts clauses from the module's own frames, with the writer's phrases in their slots."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from mission.core.gherkin import Keyword
from mission.rulebook.checking.reading import english
from mission.rulebook.checking.reading.frames import Slot, VerbFrame
from mission.rulebook.checking.reading.lexicon import number_of, verb_forms, with_s
from mission.rulebook.checking.reading.meaning import slot_values
from mission.rulebook.checking.reading.parts import NotRead, Phrase
from mission.rulebook.checking.reading.reader import parser_for
from mission.rulebook.checking.reading.scene import Scene
from mission.rulebook.checking.suggesting.drafts import (
    ADDED_NAME,
    CLAUSE,
    DANGLING,
    GAP,
    Chart,
    cost_of_cuts,
    is_someone,
)
from mission.rulebook.checking.suggesting.sentence import DENIALS, DOUBTS, LIGHT_VERBS, WORTH, Draft, Heard, Sentence

MOST_KEPT = 7  # The fillings of one frame that are carried on to its next slot.
ADDED_VERB, ADDED_NOUN, OUT_OF_ORDER, OTHER_CLAUSE = 0.9, 0.45, 0.35, 0.3
OTHER_KEYWORD = 0.8  # For a move in a Given, or a position in a When.
MOST_WORDED = 3
NOT_YET_THERE, SPOKEN_OF = 0.3, 0.1
SUBJECTS, OBJECTS = ("i", "we", "he", "she", "they"), ("me", "us", "him", "her", "them")
BACK_REFERENCES = ("the", "that", "it", "he", "she", "him", "they", "them")
NOTHING = ("nothing", "no", "none")


class Filler(NamedTuple):
    text: str
    credit: Mapping[int, float]
    cost: float = 0
    plural: bool = False


class Framer:
    def __init__(
        self, sentence: Sentence, charts: Sequence[Chart], scene: Scene, keyword: Keyword, tries: bool
    ) -> None:
        """With `tries`, the step was read and the rules refused it, so a move is worded as an attempt."""
        self.sentence, self.scene, self.lexicon = sentence, scene, sentence.index.lexicon
        self.keyword, self.tries = keyword, tries and keyword == "when"
        self._spoken_of = [scene.pieces[at].kind for _, pieces in scene.recent for at in pieces[:1]]
        self._fit: dict[object, bool] = {}
        self._fillers: dict[str, list[Filler]] = defaultdict(list)  # By kind. A pronoun or a bare name has none.
        self._fitting: dict[Slot, list[Filler]] = {}
        for chart in charts:
            for (start, end), things in chart.things.items():
                words = chart.words[start:end]
                places = [at for at, _, _ in words]
                if sentence.joins_clauses(places) or sentence.marks_over(places[0], DOUBTS):
                    continue
                if words[-1][1].text in DANGLING or sentence.parts_words(dict.fromkeys(places, 1)):
                    continue
                text = sentence.spell([word for _, word, _ in words])
                filler = Filler(
                    text, sentence.credit_of((at, trust) for at, _, trust in words), cost_of_cuts(sentence, words)
                )
                for kind, thing in {scene.restate(each).kind: each for each in things if not each.facts}.items():
                    if is_someone(thing) or kind == "number":
                        self._add(kind, thing, filler)
        for meaning, some in sentence.heard.items():
            for each in (each for each in some if each.sense.role == "noun" and each.trust < 1):
                self._add(meaning, Phrase(meaning, plural=bool(each.sense.form)), Filler(each.text, each.credit))

    def _add(self, kind: str, thing: Phrase, filler: Filler) -> None:
        plural = thing.plural or thing.article in ("I", "we", "they") or (thing.among is not None and thing.count != 1)
        is_bare = not (thing.article or thing.name or thing.number or thing.among) and thing.count is None
        if kind in self.lexicon.quantities and thing.count is not None:
            self._fillers[kind].append(filler)
        elif kind not in self.lexicon.quantities:
            if thing.article == "the" and thing.word and not (plural or thing.name or kind in self.scene.single):
                # The piece may be one of several, or one that no step has brought in.
                self._fillers[kind].append(Filler(_with_article("a ", thing.word), filler.credit, filler.cost + 0.3))
            for at, article in enumerate(("the ", "a " * (not plural)) if is_bare else ("",)):
                text, cost = _with_article(article, filler.text), filler.cost + 0.03 * (is_bare + at)
                self._fillers[kind].append(Filler(text, filler.credit, cost, plural))

    def _choices(self, slot: Slot) -> list[Filler]:
        """Lists what may fill the slot in this scene: for each run of the step's words, its best wording."""
        if slot not in self._fitting:
            best: dict[object, Filler] = {}
            for each in sorted(self._offers(slot), key=lambda each: each.cost):
                key = tuple(each.credit) or each.text
                if key not in best and (not slot.kinds or self._fits(slot, each.text)):
                    best[key] = each
            # An earlier clause of the same step may yet bring in the piece that "it" or "the hut" means.
            later = [each for kind in ("", *sorted(slot.kinds)) for each in self._fillers.get(kind, ())]
            for each in later if slot.kinds & self.lexicon.kinds and self.keyword != "then" else ():
                if each.text.lower().split()[0] in BACK_REFERENCES and self.sentence.clause[min(each.credit)]:
                    best[each.text] = each._replace(cost=each.cost + NOT_YET_THERE)
            self._fitting[slot] = list(best.values())
        return self._fitting[slot]

    def _fits(self, slot: Slot, text: str) -> bool:
        key = (slot.kinds, slot.extras, text)
        if key not in self._fit:
            self._fit[key] = False
            parser = parser_for(self.scene, text)
            for thing in (self.scene.restate(each) for each, end in parser.bare_thing(0) if end == len(parser.words)):
                scene = self.scene.branch()
                scene.keyword, scene.source = self.keyword, scene.source + 1
                with suppress(NotRead):
                    if not thing.kind or thing.kind in slot.kinds:
                        slot_values(scene, slot, thing)
                        self._fit[key] = True
                        break
        return self._fit[key]

    def _amounts(self, kind: str) -> Iterator[Filler]:
        """Puts each of the step's numbers with the quantity, whether or not the step names it."""
        nouns = [each for each in self.sentence.heard.get(kind, ()) if each.sense.role == "noun"]
        for at, word in enumerate(self.sentence.words):
            number = 0 if word.text in NOTHING else 2 if word.text == "both" else number_of(word.text)
            if number is not None:
                noun = min(nouns, key=lambda each: abs(each.start - at), default=None)
                name = (noun.sense.word if noun else self._first(kind, self.lexicon.quantities)) or kind
                name = name if number == 1 or len(name) < 3 or not self._is_counted(name) else with_s(name)
                cost = 2 * GAP * abs(noun.start - at) if noun else ADDED_NOUN + 0.2
                yield Filler(f"{number:g} {name}", {at: 1, **(noun.credit if noun else {})}, cost)

    def _is_counted(self, noun: str) -> bool:
        """English does not say "5 healths", and neither does the manual."""
        return self.sentence.index.in_manual(with_s(noun.split()[-1]))

    def _first(self, meaning: str, *tables: Mapping[str, str]) -> str:
        wordings = [each.strip() for table in tables for each in table.get(meaning, "").split(",") if each]
        return meaning if meaning in wordings else next(iter(wordings), "")

    def _offers(self, slot: Slot) -> Iterator[Filler]:
        if not slot.kinds:
            heard = (each for each in self.sentence.heard.get(slot.place, ()) if each.sense.role == "manner")
            yield from (Filler(each.text, each.credit) for each in heard)
            if not slot.optional and (manner := self._first(slot.place, english.MANNERS, self.lexicon.manners)):
                yield Filler(manner, {}, ADDED_NOUN)
        kinds = sorted(slot.kinds)
        for kind in kinds:
            yield from self._fillers.get(kind, ())
            if kind in self.lexicon.quantities:
                yield from self._amounts(kind)
            elif not slot.optional or slot.place == "subject":
                pieces = [] if kind in self.scene.single else self.scene.all(kind)
                cost = (
                    ADDED_NOUN - SPOKEN_OF * (kind in self._spoken_of[-4:]) - SPOKEN_OF * (kind in self._spoken_of[-1:])
                )
                if noun := self._first(kind, self.lexicon.nouns, english.NOUNS):
                    article = "the " if len(pieces) == 1 or kind in self.scene.single else "a "
                    yield Filler(_with_article(article, noun), {}, cost)
                named = [piece for piece in pieces if len(pieces) > 1 or piece.name[0] != '"']
                yield from (Filler(piece.name, {}, cost + ADDED_NAME / 4) for piece in named[:2])
        if any(kind in self.lexicon.kinds for kind in kinds):
            for each in self._fillers.get("", ()):
                if each.text.lower() in (OBJECTS if slot.place == "subject" else SUBJECTS) and slot.place != "object":
                    continue
                yield each
                yield from (each._replace(text=text, cost=each.cost + 0.1) for text in self._stand_ins(each, kinds))

    def _stand_ins(self, filler: Filler, kinds: Sequence[str]) -> Iterator[str]:
        """A pronoun or a name may mean nobody, where the step that brought the piece in has been rewritten."""
        at = min(filler.credit)
        for kind in (kind for kind in kinds if len(filler.credit) == 1 and kind not in self.scene.single):
            noun = self._first(kind, self.lexicon.nouns)
            if not self.sentence.is_name(at):
                is_person = self.sentence.words[at].text in ("he", "she", "him", "her", "i")
                if noun and not filler.plural and (kind in self.scene.people or not is_person):
                    yield from (_with_article(article, noun) for article in ("the ", "that ", "a "))
            elif kind in self.scene.people and filler.text not in self.scene.names:
                yield f"{_with_article('a ', noun)} named {filler.text}"

    def drafts(self) -> Iterator[Draft]:
        keyword = self.keyword
        for own_keyword, frame in self.sentence.index.frames(keyword, self.sentence.query):
            choices = [self._choices(slot) for slot in frame.slots]
            for verb in self._verbs(frame.verbs[0]):
                has_happened = verb is not None and verb.sense.form in ("past", "participle")
                strain = OTHER_KEYWORD * (own_keyword != keyword and not (keyword == "given" and has_happened))
                for fillers, credit, cost in self._filled(frame, choices, verb)[:MOST_WORDED]:
                    if draft := self._worded(keyword, frame, verb, fillers, credit, cost + strain):
                        yield draft

    def _verbs(self, meaning: str) -> list[Heard | None]:
        """Lists the places where the step may have this verb. None stands for a verb that is supplied."""
        doing = [verb for verb, state in self.lexicon.results.items() if state == meaning]
        heard = [each for name in (meaning, f"not {meaning}", *doing) for each in self.sentence.heard.get(name, ())]
        places = {each.start: each for each in reversed(heard) if each.sense.role in ("verb", "state")}
        return [None] if meaning in LIGHT_VERBS or not places else [*islice(places.values(), 3)]

    def _filled(
        self, frame: VerbFrame, choices: Sequence[Sequence[Filler]], verb: Heard | None
    ) -> list[tuple[tuple[Filler | None, ...], dict[int, float], float]]:
        sentence = self.sentence
        cost = 0 if verb else 0.15 if frame.verbs[0] in LIGHT_VERBS else ADDED_VERB
        kept: list[tuple[tuple[Filler | None, ...], dict[int, float], float]] = [
            ((), verb.credit if verb else {}, CLAUSE + 0.1 + cost)
        ]
        for slot, some in zip(frame.slots, choices, strict=True):
            longer = [((*fillers, None), credit, cost) for fillers, credit, cost in kept if slot.optional]
            longer += [
                ((*fillers, each), {**credit, **each.credit}, cost + each.cost + self._distance(slot, each, credit))
                for fillers, credit, cost in kept
                for each in some
                if credit.keys().isdisjoint(each.credit)
            ]
            kept = sorted(longer, key=lambda each: each[2] - sentence.gain(each[1]))[:MOST_KEPT]
        return kept

    def _distance(self, slot: Slot, filler: Filler, before: Mapping[int, float]) -> float:
        """What it costs to put the phrase with the words chosen so far."""
        if not (filler.credit and before):
            return 0
        start, end, clause = min(filler.credit), max(filler.credit), self.sentence.clause
        gap = max(start - max(before), min(before) - end, 1) - 1
        is_apart = all(clause[at] not in (clause[start], clause[end]) for at in before)
        if gap > 1 and slot.place != "subject" and self.sentence.gain(filler.credit) < WORTH["noun"] / 2:
            return OUT_OF_ORDER + OTHER_CLAUSE + GAP * gap  # A distant pronoun belongs to another verb.
        if slot.place == "subject":
            return GAP * gap + (OUT_OF_ORDER + OTHER_CLAUSE * is_apart) * (start > min(before))
        return GAP * gap + OUT_OF_ORDER * (end < max(before)) + OTHER_CLAUSE * is_apart

    def _worded(
        self,
        keyword: Keyword,
        frame: VerbFrame,
        verb: Heard | None,
        fillers: Sequence[Filler | None],
        credit: dict[int, float],
        cost: float,
    ) -> Draft | None:
        if not credit:
            return None
        sentence, meaning = self.sentence, frame.verbs[0]
        place = verb.start if verb else max(credit)
        denials = {mark for at in credit for mark in sentence.marks_over(at, DENIALS)} - credit.keys()
        negated = len(denials) % 2 != bool(verb and verb.sense.meaning.startswith("not "))
        if frame.negated and not negated:
            return None
        credit = credit | dict.fromkeys(denials, 1)
        mood = "try" if self.tries else frame.mood
        for each in (*sentence.heard.get("try", ()), *sentence.heard.get("", ())) if verb else ():
            is_mood = each.sense.role == ("can" if keyword == "then" else "try" if each.sense.meaning else None)
            if is_mood and each.start < place and sentence.clause[each.start] == sentence.clause[place]:
                mood, credit = each.sense.role, credit | each.credit
        if negated and keyword == "when" and not frame.negated:
            return None
        if not verb and len(own := [each.credit for each in fillers[:2] if each and each.credit]) == 2:
            # A word between a subject and an object is a verb, even if it is not known.
            between = range(max(own[0]) + 1, min(own[1]))
            if (
                meaning not in LIGHT_VERBS
                and 0 < len(between) <= 3
                and sentence.clause[between[0]] == sentence.clause[between[-1]]
            ):
                cost -= ADDED_VERB / 2
        parts = {slot.place: (slot, each) for slot, each in zip(frame.slots, fillers, strict=True) if each}
        is_passive = "subject" not in parts
        _, subject = parts.pop("object" if is_passive else "subject", (None, None))
        if subject is None or (is_passive and meaning in LIGHT_VERBS):
            return None
        if any(each.text.lower() in SUBJECTS for _, each in parts.values()):
            return None
        rest = []
        for name, (slot, each) in parts.items():
            links = [link for link in sentence.heard.get(name, ()) if 0 <= min(each.credit, default=-1) - link.end < 3]
            credit |= links[0].credit if links else {}
            link = links[0].text if links else self._first(name, english.LINKS, self.lexicon.links)
            rest += [link, each.text] if slot.kinds and name != "object" else [each.text]
        is_guess = not verb and (meaning not in LIGHT_VERBS or not all(each.credit for each in fillers if each))
        if not verb and not self._may_supply_verb(meaning, fillers, credit, negated):
            return None
        if meaning == "exist":
            words = ["there", "are" if subject.plural else "is", "not" * negated, subject.text, *rest]
        else:
            words = [_as_subject(subject.text), self._verb_group(meaning, subject, negated, mood, is_passive), *rest]
        return Draft(" ".join(filter(None, words)), credit, cost, place, is_guess)

    def _may_supply_verb(
        self, meaning: str, fillers: Sequence[Filler | None], credit: Mapping[int, float], negated: bool
    ) -> bool:
        """A verb that the writer did not use may stand for one that is not understood, among the writer's own words."""
        sentence, present = self.sentence, [each for each in fillers if each]
        if any(not each.credit for each in present[1:]) or (len(present) == 1 and not present[0].credit):
            return False
        if meaning in LIGHT_VERBS:
            return self.keyword == "given" or len(present) > 1
        return sentence.has_unknown_verb(credit) and (len(present) > 1 or not negated)

    def _verb_group(self, meaning: str, subject: Filler, negated: bool, mood: str, is_passive: bool) -> str:
        lexicon = self.lexicon
        verb = self._first(meaning, lexicon.verbs, english.VERBS) if meaning != "be" else ""
        doing = next((each for each, state in lexicon.results.items() if state == meaning), "")
        if verb and not is_passive:
            first, _, rest = verb.partition(" ")
            present = verb if subject.plural else f"{'has' if first == 'have' else with_s(first)} {rest}".strip()
            do, tries = ("do", "try") if subject.plural else ("does", "tries")
            moods = {"can": f"can{'not' * negated} {verb}", "try": f"{tries} to {verb}"}
            return moods.get(mood, f"{do} not {verb}" if negated else present)
        state = self._first(meaning, lexicon.states, english.STATES)
        if not state and (verb or doing):
            first, _, rest = (verb or self._first(doing, lexicon.verbs)).partition(" ")
            state = f"{dict(verb_forms(first))['participle']} {rest}"
        elif not state and meaning != "be":
            state, negated = self._first(f"not {meaning}", lexicon.states, english.STATES), not negated
        be = "am" if subject.text == "I" else "are" if subject.plural else "is"
        be = f"can{'not' * negated} be" if mood == "can" else be + " not" * negated
        return f"{be} {state}".strip()


def _with_article(article: str, noun: str) -> str:
    return f"an {noun}" if article == "a " and noun[0].lower() in "aeio" else article + noun


def _as_subject(text: str) -> str:
    return {"him": "he", "her": "she", "them": "they", "us": "we", "me": "I"}.get(text, text)
