"""Finds what may stand in a frame's slot: the writer's own phrases, or else a piece that the scene supplies."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from mission.core.gherkin import Keyword
from mission.rulebook.checking.reading import english
from mission.rulebook.checking.reading.frames import Slot
from mission.rulebook.checking.reading.lexicon import number_of, with_s
from mission.rulebook.checking.reading.meaning import slot_values
from mission.rulebook.checking.reading.parts import NotRead, Phrase, Statement
from mission.rulebook.checking.reading.reader import parser_for
from mission.rulebook.checking.reading.scene import Scene
from mission.rulebook.checking.suggesting.chart import Piece, is_someone
from mission.rulebook.checking.suggesting.drafts import GAP, with_article
from mission.rulebook.checking.suggesting.plainer import AS_SUBJECT
from mission.rulebook.checking.suggesting.roles import Roles
from mission.rulebook.checking.suggesting.spliced import is_plural, wordings
from mission.rulebook.ranking import FILLERS

ADDED_NOUN, OWNER, NOT_YET_THERE, SPOKEN_OF = 0.45, 0.3, 0.3, 0.1
SUBJECTS = ("i", "we", "he", "she", "they")
BACK_REFERENCES = ("it", "he", "she", "him", "they", "them")
NOTHING = ("nothing", "no", "none")


class Filler(NamedTuple):
    text: str
    credit: Mapping[int, float]  # It is empty if the scene supplies the phrase.
    cost: float = 0
    plural: bool = False
    is_an_owner: bool = False  # As "he" is in "his raid".


def first_wording(meaning: str, *tables: Mapping[str, str]) -> str:
    wordings = [each.strip() for table in tables for each in table.get(meaning, "").split(",") if each]
    return meaning if meaning in wordings else next(iter(wordings), "")


class Fillers:
    def __init__(self, roles: Roles, scene: Scene, keyword: Keyword) -> None:
        self.sentence, self.scene, self.lexicon, self.keyword = roles.sentence, scene, scene.grammar.lexicon, keyword
        self._spoken_of = [scene.pieces[at].kind for _, pieces in scene.recent for at in pieces[:1]]
        self._restated: dict[str, list[tuple[Scene, Phrase]]] = {}
        self._fit: dict[object, bool] = {}
        self._fitting: dict[Slot, list[Filler]] = {}
        self._own = [each for piece in roles.pieces for each in self._worded(piece)]
        self._owners = [Filler(each.text, each.credit, OWNER, is_plural(each), True) for each in roles.owners]
        for each in (each for some in self.sentence.heard.values() for each in some):
            if each.sense.role == "noun" and each.trust < 1:
                articles = ("the ",) if each.sense.form else ("the ", "a ")
                self._own += [Filler(with_article(a, each.text), each.credit, 0.2, len(articles) < 2) for a in articles]

    def _worded(self, piece: Piece) -> Iterator[Filler]:
        if is_someone(piece.phrases[0]) or piece.phrases[0].kind == "number":
            ways = list(wordings(piece, self.scene, self.sentence.index.has_sides))
            ways = [(piece.text, 0)] if piece.text in (*AS_SUBJECT, *NOTHING) else ways
            yield from (Filler(text, piece.credit, piece.cost + more, is_plural(piece)) for text, more in ways)

    def of(self, slot: Slot) -> list[Filler]:
        """Lists what may fill the slot in this scene: for each run of the step's words, its best wording."""
        if slot not in self._fitting:
            best: dict[object, Filler] = {}
            for each in sorted(self._offers(slot), key=lambda each: each.cost):
                key = tuple(each.credit) or each.text
                if key not in best and (not slot.kinds or self._fits(slot, each.text)):
                    best[key] = each
            if slot.place == "subject" and self.lexicon.everyone in slot.kinds:
                # A new name is read only in a whole clause.
                names = (each for each in self._own if len(each.credit) == 1 and self.sentence.is_name(*each.credit))
                best |= {each.text: each for each in (*self._owners, *names) if " " not in each.text}
            # An earlier clause of the same step may yet bring in the piece that "it" means.
            for each in self._own if slot.kinds & self.lexicon.kinds and self.keyword != "then" else ():
                if each.text in BACK_REFERENCES and self.sentence.clause[min(each.credit)]:
                    best.setdefault(tuple(each.credit), each._replace(cost=each.cost + NOT_YET_THERE))
            self._fitting[slot] = list(best.values())
        return self._fitting[slot]

    def _fits(self, slot: Slot, text: str) -> bool:
        key = (slot.kinds, slot.extras, text)
        if key not in self._fit:
            self._fit[key] = False
            for scene, thing in self._plainest(text):
                with suppress(NotRead):
                    if not thing.kind or thing.kind in slot.kinds:
                        slot_values(scene.branch(), slot, thing)
                        self._fit[key] = True
                        break
        return self._fit[key]

    def _plainest(self, text: str) -> list[tuple[Scene, Phrase]]:
        """A module puts a phrase in its frames' terms either alone or as a clause's subject, so both are done."""
        if text not in self._restated:
            self._restated[text] = []
            with suppress(NotRead):
                parser = parser_for(self.scene, text)
                for thing in [each for each, end in parser.thing(0) if end == len(parser.words)][:3]:
                    scene = self.scene.branch()
                    scene.keyword, scene.source = self.keyword, scene.source + 1
                    with suppress(NotRead):
                        subjects = [each.subject for _, each in scene.split(Statement(thing, "be"))]
                        self._restated[text].append((scene, scene.restate(next(filter(None, subjects), thing))))
        return self._restated[text]

    def _amounts(self, kind: str) -> Iterator[Filler]:
        """Puts each of the step's numbers with the quantity, if this step or an earlier one speaks of that."""
        heard = self.sentence.heard.get(kind, ())
        nouns = [each for each in heard if each.sense.role == "noun" and each.trust == 1 and each.text not in FILLERS]
        is_topic = any(kind.lower() in step.text.lower().split() for step in self.scene.steps)
        for at, word in enumerate(self.sentence.words):
            number = 0 if word.text in NOTHING else 2 if word.text == "both" else number_of(word.text)
            noun = min(nouns, key=lambda each: abs(each.start - at), default=None)
            is_of_it = (
                bool(noun and 0 < noun.start - at < 3) if word.text in (*NOTHING, "both") else bool(noun) or is_topic
            )
            if number is not None and is_of_it:
                name = (noun.sense.word if noun else first_wording(kind, self.lexicon.quantities)) or kind
                name = name if number == 1 or len(name) < 3 or not self._is_counted(name) else with_s(name)
                cost = 2 * GAP * abs(noun.start - at) if noun else ADDED_NOUN + 0.2
                yield Filler(f"{number:g} {name}", {at: 1, **(noun.credit if noun else {})}, cost)

    def _is_counted(self, noun: str) -> bool:
        """English does not say "5 healths", and neither does the manual."""
        return self.sentence.index.in_manual(with_s(noun.split()[-1]))

    def _offers(self, slot: Slot) -> Iterator[Filler]:
        if not slot.kinds:
            heard = (each for each in self.sentence.heard.get(slot.place, ()) if each.sense.role == "manner")
            yield from (Filler(each.text, each.credit) for each in heard)
            if not slot.optional and (manner := first_wording(slot.place, english.MANNERS, self.lexicon.manners)):
                yield Filler(manner, {}, ADDED_NOUN)
        kinds = sorted(slot.kinds)
        for each in self._own if kinds else ():
            if each.text.lower() not in SUBJECTS or slot.place in ("subject", "object"):
                yield each
                yield from (each._replace(text=text, cost=each.cost + 0.2) for text in self._stand_ins(each, kinds))
        for kind in kinds:
            if kind in self.lexicon.quantities:
                yield from self._amounts(kind)
            elif not slot.optional or slot.place == "subject":
                yield from self._supplied(kind)

    def _supplied(self, kind: str) -> Iterator[Filler]:
        pieces = [] if kind in self.scene.single else self.scene.all(kind)
        cost = ADDED_NOUN - SPOKEN_OF * ((kind in self._spoken_of[-4:]) + (kind in self._spoken_of[-1:]))
        if noun := first_wording(kind, self.lexicon.nouns, english.NOUNS):
            article = "the " if len(pieces) == 1 or kind in self.scene.single else "a "
            yield Filler(with_article(article, noun), {}, cost)

    def _stand_ins(self, filler: Filler, kinds: Sequence[str]) -> Iterator[str]:
        """A pronoun may mean nobody, where the step that brought the piece in has been rewritten."""
        for kind in kinds if filler.text in ("he", "she", "him", "her", "it") else ():
            noun = first_wording(kind, self.lexicon.nouns)
            if noun and kind not in self.scene.single and (kind in self.scene.people) == (filler.text != "it"):
                yield from (with_article(article, noun) for article in ("the ", "that ", "a "))
