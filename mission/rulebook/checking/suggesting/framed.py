"""Drafts clauses from the module's own frames, with the writer's phrases in their slots."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from mission.core.gherkin import Keyword
from mission.rulebook.checking.reading import english
from mission.rulebook.checking.reading.frames import Slot, VerbFrame
from mission.rulebook.checking.reading.lexicon import number_of, verb_forms, with_s
from mission.rulebook.checking.reading.scene import Scene
from mission.rulebook.checking.suggesting.drafts import CLAUSE, GAP
from mission.rulebook.checking.suggesting.fillers import SUBJECTS, Filler, Fillers, first_wording
from mission.rulebook.checking.suggesting.plainer import AS_SUBJECT
from mission.rulebook.checking.suggesting.roles import Roles
from mission.rulebook.checking.suggesting.sentence import DENIALS, LIGHT_VERBS, WORTH, Draft, Heard

MOST_KEPT = 7  # The fillings of one frame that are carried on to its next slot.
MOST_WORDED = 3
ADDED_VERB, OUT_OF_ORDER, OTHER_CLAUSE, OTHER_LINK, OTHER_SUBJECT = 0.9, 0.35, 0.6, 0.6, 0.9
PLAIN_LINKS = ("object", "in", "to", "for", "with", "as")  # Only these may be supplied. Any other says something.
OTHER_KEYWORD = 0.5  # For a move in a Given, or a position in a When.

Filling = tuple[dict[str, Filler], dict[int, float], float]  # The filler of each slot, with their credit and cost.


class Framer:
    def __init__(self, roles: Roles, scene: Scene, keyword: Keyword, tries: bool) -> None:
        """With `tries`, the step was read and the rules refused it, so a move is worded as an attempt."""
        self.roles, self.sentence, self.lexicon = roles, roles.sentence, scene.grammar.lexicon
        self.keyword, self.tries = keyword, tries and keyword == "when"
        self.fillers = Fillers(roles, scene, keyword)
        self._subjects: dict[int, dict[tuple[int, ...], float]] = {}

    def drafts(self) -> Iterator[Draft]:
        keyword = self.keyword
        for own_keyword, frame in self.sentence.index.frames(keyword, self.sentence.query):
            choices = [self.fillers.of(slot) for slot in frame.slots]
            for verb in self._verbs(frame.verbs[0]):
                has_happened = verb is not None and verb.sense.form in ("past", "participle")
                strain = OTHER_KEYWORD * (own_keyword != keyword and not (keyword == "given" and has_happened))
                for filled, credit, cost in self._filled(frame, choices, verb)[:MOST_WORDED]:
                    fillers = [filled.get(slot.place) for slot in frame.slots]
                    if draft := self._worded(keyword, frame, verb, fillers, credit, cost + strain):
                        yield draft

    def _verbs(self, meaning: str) -> list[Heard | None]:
        """Lists the places where the step may have this verb. None stands for a verb that is supplied."""
        doing = [verb for verb, state in self.lexicon.results.items() if state == meaning]
        heard = [each for name in (meaning, f"not {meaning}", *doing) for each in self.sentence.heard.get(name, ())]
        places = {
            each.start: each
            for each in reversed(heard)
            if (each.sense.role == "state" and not self.roles.is_a_purpose(each.start))
            or (each.sense.role == "verb" and self.roles.is_verb(each.start))
        }
        return [*islice(places.values(), 3), *([None] if meaning in LIGHT_VERBS or not places else [])]

    def _filled(self, frame: VerbFrame, choices: Sequence[Sequence[Filler]], verb: Heard | None) -> list[Filling]:
        """Fills the subject last, since the other slots show where a verb that is supplied would stand."""
        cost = 0 if verb else 0.3 if frame.verbs[0] in LIGHT_VERBS else ADDED_VERB
        kept: list[Filling] = [({}, verb.credit if verb else {}, CLAUSE + 0.15 + cost)]
        for slot, some in sorted(zip(frame.slots, choices, strict=True), key=lambda each: each[0].place == "subject"):
            longer = [*kept] if slot.optional else []
            for fillers, credit, cost in kept:
                for each in (each for each in some if credit.keys().isdisjoint(each.credit)):
                    strain = self._strain(slot, each, verb, credit, "object" in fillers)
                    if strain is not None:
                        longer.append(
                            ({**fillers, slot.place: each}, {**credit, **each.credit}, cost + each.cost + strain)
                        )
            kept = sorted(longer, key=lambda each: each[2] - self.sentence.gain(each[1]))[:MOST_KEPT]
        return kept

    def _strain(
        self, slot: Slot, filler: Filler, verb: Heard | None, before: Mapping[int, float], has_object: bool
    ) -> float | None:
        """What it costs to give the phrase this part in the clause. It is None if the writer gave it another."""
        sentence, clause = self.sentence, self.sentence.clause
        if not before:
            is_object = not filler.credit or not sentence.follows_a_link(min(filler.credit))
            return 0 if slot.place != "object" or is_object else OTHER_LINK
        place = verb.start if verb else min(before)
        if place not in self._subjects:
            self._subjects[place] = {tuple(each.credit): each.cost for each in self.roles.subjects(place)}
        subjects = self._subjects[place]
        if not filler.credit:
            if slot.place == "subject":
                is_named = any(sentence.gain(dict.fromkeys(each, 1)) > WORTH["link"] for each in subjects)
                is_a_side = any(sentence.says_whose(at) for each, cost in subjects.items() if not cost for at in each)
                return None if is_a_side else OTHER_SUBJECT * is_named
            if slot.kinds and (
                self.keyword != "when" or not (slot.place == "object" or sentence.heard.get(slot.place))
            ):
                return None
            return None if verb and self.roles.has_object(verb.end) and not has_object else 0
        start, end = min(filler.credit), max(filler.credit)
        gap = max(start - max(before), min(before) - end, 1) - 1
        if filler.is_an_owner:  # As in "his raid is worth 60 points".
            is_counted = any(number_of(sentence.text_at(at)) is not None for at in before)
            return 0 if is_counted and start < place and clause[start] == clause[place] else None
        if tuple(filler.credit) in subjects:
            is_passive = verb and slot.place == "object" and verb.sense.form in ("participle", "")
            return subjects[tuple(filler.credit)] if slot.place == "subject" else 0.2 if is_passive else None
        apart = min(abs(clause[at] - clause[start]) for at in before)
        if slot.place == "subject":  # As in "finish the round", and "it brings me 60 VP".
            is_near = not apart and gap < 3 and (not has_object or filler.text in AS_SUBJECT or start < min(before))
            return OUT_OF_ORDER + GAP * gap if is_near else None
        if apart > 1 or (apart and sentence.gain(filler.credit) < WORTH["noun"]):
            return None
        is_linked = any(0 <= start - each.end < 3 for each in sentence.heard.get(slot.place, ()))
        is_wrong = (slot.kinds and sentence.follows_a_link(start) != is_linked) or (
            slot.place != "object" and not is_linked
        )
        return (
            GAP * gap + OUT_OF_ORDER * (end < place) + OTHER_CLAUSE * apart + OTHER_LINK * bool(is_wrong and slot.kinds)
        )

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
        place = (
            verb.start if verb else min(max(credit), min(max(each.credit, default=99) for each in fillers if each) + 1)
        )
        denials = {mark for at in credit for mark in sentence.marks_over(at, DENIALS)} - credit.keys()
        if verb and any(sentence.clause[mark] != sentence.clause[place] for mark in denials):
            return None  # That "not" belongs to another verb.
        negated = len(denials) % 2 != bool(verb and verb.sense.meaning.startswith("not "))
        if frame.negated and not negated:
            return None
        credit = credit | dict.fromkeys(denials, 1)
        has_happened = keyword == "given" and verb is not None and verb.sense.form in ("past", "participle")
        mood = "try" if self.tries else frame.mood or "past" * (has_happened and meaning not in LIGHT_VERBS)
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
            if slot.kinds and not links and name not in PLAIN_LINKS:
                return None
            credit |= links[0].credit if links else {}
            link = links[0].text if links else first_wording(name, english.LINKS, self.lexicon.links)
            rest += [link, each.text] if slot.kinds and name != "object" else [each.text]
        if not verb and not self._may_supply_verb(meaning, fillers, credit, negated):
            return None
        if not self._says_enough(fillers, verb, credit):
            return None
        if meaning == "exist":
            words = ["there", "are" if subject.plural else "is", "not" * negated, subject.text, *rest]
        else:
            words = [
                AS_SUBJECT.get(subject.text, subject.text),
                self._verb_group(meaning, subject, negated, mood, is_passive),
                *rest,
            ]
        return Draft(" ".join(filter(None, words)), credit, cost, place, True)

    def _says_enough(self, fillers: Sequence[Filler | None], verb: Heard | None, credit: Mapping[int, float]) -> bool:
        """A clause in which the engine supplies more than the writer does is a guess, and no suggestion."""
        supplied = sum(not each.credit for each in fillers if each) + (verb is None)
        own: float = sum(bool(each.credit) and self.sentence.gain(each.credit) > 0.25 for each in fillers if each)
        own += verb.trust if verb else 0
        if not verb and fillers[0] and fillers[0].credit:  # An unknown word after the subject is the writer's verb.
            after = max(fillers[0].credit) + 1
            own += after < len(self.sentence.words) and self.sentence.is_unknown(after)
        return not supplied or own > supplied + 0.75 or (own >= supplied - 0.3 and self.sentence.is_mostly(credit))

    def _may_supply_verb(
        self, meaning: str, fillers: Sequence[Filler | None], credit: Mapping[int, float], negated: bool
    ) -> bool:
        """A verb that the writer did not use may stand for one that is not understood, among the writer's own words."""
        sentence, present = self.sentence, [each for each in fillers if each]
        if any(not each.credit for each in present[1:]) or (len(present) == 1 and not present[0].credit):
            return False
        if meaning in LIGHT_VERBS:
            between = range(min(credit), max(credit))
            has_a_verb = any(at not in credit and sentence.is_a_deed(at) and self.roles.is_verb(at) for at in between)
            return self.keyword == "given" or (len(present) > 1 and not has_a_verb)
        return sentence.has_unknown_verb(credit) and (len(present) > 1 or not negated)

    def _verb_group(self, meaning: str, subject: Filler, negated: bool, mood: str, is_passive: bool) -> str:
        lexicon = self.lexicon
        verb = first_wording(meaning, lexicon.verbs, english.VERBS) if meaning != "be" else ""
        doing = next((each for each, state in lexicon.results.items() if state == meaning), "")
        if verb and not is_passive:
            first, _, rest = verb.partition(" ")
            present = verb if subject.plural else f"{'has' if first == 'have' else with_s(first)} {rest}".strip()
            do, tries = ("do", "try") if subject.plural else ("does", "tries")
            moods = {"can": f"can{'not' * negated} {verb}", "try": f"{tries} to {verb}"}
            done = f"{dict(verb_forms(first))['participle']} {rest}".strip()
            moods["past"] = f"{'have' if subject.plural else 'has'}{' not' * negated} {done}"
            return moods.get(mood, f"{do} not {verb}" if negated else present)
        state = first_wording(meaning, lexicon.states, english.STATES)
        if not state and (verb or doing):
            first, _, rest = (verb or first_wording(doing, lexicon.verbs)).partition(" ")
            state = f"{dict(verb_forms(first))['participle']} {rest}"
        elif not state and meaning != "be":
            state, negated = first_wording(f"not {meaning}", lexicon.states, english.STATES), not negated
        be = "am" if subject.text == "I" else "are" if subject.plural else "is"
        be = f"can{'not' * negated} be" if mood == "can" else be + " not" * negated
        return f"{be} {state}".strip()
