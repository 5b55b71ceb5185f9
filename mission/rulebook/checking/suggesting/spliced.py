"""Drafts clauses in the writer's own wording, by putting a subject together with one of the step's predicates."""

import re
from collections.abc import Iterator, Sequence

from mission.core.gherkin import Keyword
from mission.rulebook.checking.reading.lexicon import number_of, with_s
from mission.rulebook.checking.reading.scene import Scene
from mission.rulebook.checking.suggesting.chart import Chart, Piece, Span
from mission.rulebook.checking.suggesting.drafts import CLAUSE, DANGLING, cost_of_cuts, with_article
from mission.rulebook.checking.suggesting.plainer import AS_SUBJECT
from mission.rulebook.checking.suggesting.roles import Roles
from mission.rulebook.checking.suggesting.sentence import Draft

REWORDED, ADDED_VERB = 0.12, 0.2


def is_plural(piece: Piece) -> bool:
    thing = piece.phrases[0]
    return thing.plural or thing.article in ("I", "we", "they") or (thing.among is not None and thing.count != 1)


def wordings(piece: Piece, scene: Scene, has_sides: bool) -> Iterator[tuple[str, float]]:
    """Yields a phrase as it stands, and as it must be said where the step that brought its piece in is rewritten."""
    thing, text, sentence_names = piece.phrases[0], AS_SUBJECT.get(piece.text, piece.text), scene.names
    lexicon = scene.grammar.lexicon
    is_bare = not (thing.article or thing.name or thing.number or thing.among or thing.owner) and thing.count is None
    if is_bare and thing.kind not in lexicon.quantities:
        yield f"the {text}", 0.03
        yield (text if thing.plural else with_article("a ", text)), 0.06
        return
    yield text, 0
    if thing.name and not thing.kind and thing.name not in sentence_names and len(piece.credit) == 1:
        for kind in scene.people:
            yield f"{text}'s {kind}", REWORDED
            yield f"{with_article('a ', kind)} named {text}", REWORDED if kind == lexicon.everyone else 6 * REWORDED
    elif thing.owner and thing.owner.name and not has_sides and (noun := text.partition("'s ")[2]):
        yield from ((with_article(article, noun), REWORDED) for article in ("the ", "a "))
    elif text.startswith("the ") and not thing.plural and thing.kind not in scene.single and not thing.order:
        yield with_article("a ", text[4:]), 2 * REWORDED


class Splicer:
    def __init__(self, chart: Chart, roles: Roles, scene: Scene, keyword: Keyword) -> None:
        self.chart, self.sentence, self.roles, self.scene, self.keyword = chart, chart.sentence, roles, scene, keyword

    def drafts(self) -> Iterator[Draft]:
        chart = self.chart
        for span in sorted(chart.predicates):
            place = self._place(span)
            has_no_subject = self.sentence.text_at(place) == "not" or self.sentence.text_at(place - 1) == "there"
            if self.roles.is_verb(place) and not has_no_subject:
                for spans in self._with_later_parts(span):
                    yield from self._about_each_subject(spans, "")
        for span in sorted(chart.complements | chart.participles):
            yield from self._verbless(span)
        for span in sorted(chart.statements):
            if self._is_whole([span]):
                cost = CLAUSE + cost_of_cuts(self.sentence, chart.of(span))
                yield Draft(chart.spell(span), chart.credit(span), cost, self._place(span) + 1)
        yield from self._bare_phrases() if self.keyword == "given" else ()

    def _place(self, span: Span) -> int:
        return self.chart.words[span[0]][0]

    def _is_whole(self, spans: Sequence[Span]) -> bool:
        """A predicate may not stop short of its object, nor in the middle of a phrase."""
        sentence, credit = self.sentence, self.chart.credit(*spans)
        last, end = self.chart.words[spans[-1][1] - 1][1].text, max(credit) + 1
        if last in DANGLING - {"her"} or self.roles.cuts_a_phrase(end) or sentence.parts_words(credit):
            return False
        if any(self.chart.cuts_an_idiom(at) for span in spans for at in span):
            return False
        if any(sentence.joins_clauses(list(self.chart.credit(span))) for span in spans):
            return False
        ends_a_phrase = any(
            each.end == end and (len(each.credit) > 1 or not sentence.may_be_a_verb(end - 1))
            for each in self.roles.pieces
        )
        return ends_a_phrase or not self.roles.has_object(end)

    def _with_later_parts(self, span: Span) -> Iterator[list[Span]]:
        """Yields the predicate alone, and with each place or manner that follows it after a gap."""
        end = self.chart.words[span[1] - 1][0]
        later = (each for each in sorted(self.chart.tails) if span[1] < each[0] <= span[1] + 6)
        for spans in ([span], *([span, each] for each in later if self._may_follow(end, self._place(each)))):
            if self._is_whole(spans):
                yield spans

    def _may_follow(self, end: int, start: int) -> bool:
        """Words of the next clause belong to this one only if that has no subject of its own."""
        clause = self.sentence.clause
        has_a_subject = any(clause[each.start] == clause[start] and each.end <= start for each in self.roles.pieces)
        return clause[start] == clause[end] or (clause[start] == clause[end] + 1 and not has_a_subject)

    def _about_each_subject(self, spans: Sequence[Span], verb: str, subjects: Sequence[Piece] = ()) -> Iterator[Draft]:
        chart, place = self.chart, self._place(spans[0])
        credit, text = chart.credit(*spans), chart.spell(*spans)
        cost = CLAUSE + cost_of_cuts(self.sentence, chart.of(*spans)) + ADDED_VERB * bool(verb)
        core = (place, max(credit))
        for subject in subjects or self.roles.subjects(place):
            is_apart = self.sentence.clause[subject.start] != self.sentence.clause[place]
            if not subject.credit.keys().isdisjoint(credit):
                continue
            if verb or self._agrees(subject, spans[0][0]) or not is_apart:
                for wording, more in wordings(subject, self.scene, self.sentence.index.has_sides):
                    said = " ".join(filter(None, (wording, _finite(verb, wording, is_plural(subject)), text)))
                    yield Draft(said, subject.credit | credit, cost + subject.cost + more, place, core=core)

    def _agrees(self, subject: Piece, at: int) -> bool:
        """Whether the word is a verb of the subject's number, so that they may have belonged together."""
        word = self.chart.words[at][1]
        forms = {sense.form for sense, _ in self.sentence.index.lexicon.senses([word], 0) if sense.role == "verb"}
        if word.text in ("are", "were", "have", "am") or forms == {"base"}:
            return is_plural(subject)
        return not (is_plural(subject) and word.text.endswith("s"))

    def _verbless(self, span: Span) -> Iterator[Draft]:
        """Supplies the verb of "with Anna on 370 VP", or of "my target, a 60-point character"."""
        sentence, place = self.sentence, self._place(span)
        end = place - (sentence.text_at(place - 1) in (",", "'s", "being"))
        subjects = [each for each in self.roles.pieces if each.end == end and not each.phrases[0].facts]
        subjects = [each for each in subjects if each in self.roles.belongings] or subjects
        longest = min((each.start for each in subjects), default=0)
        subjects = [each for each in subjects if each.start == longest and each.phrases[0].kind != "number"]
        is_a_phrase = span in self.chart.pieces and sentence.text_at(place - 1) != ","
        if (
            not subjects
            or is_a_phrase
            or not self._is_whole([span])
            or sentence.text_at(place) in ("with", "for", "to")
        ):
            return
        # What is so comes before what is done.
        early = sentence.clause.index(sentence.clause[max(0, longest - 2)]) - 0.1 if self.keyword == "when" else place
        has_more = span[1] - span[0] > 1
        if has_more and sentence.text_at(place) in ("on", "at") and number_of(sentence.text_at(place + 1)) is not None:
            for verb in ("have", "hold"):
                for each in self._about_each_subject([(span[0] + 1, span[1])], verb, subjects):
                    yield each._replace(is_guess=True, place=early, credit={**each.credit, place: 1})
        if has_more and span in self.chart.participles and sentence.text_at(place) in ("holding", "having", "carrying"):
            verb = {"having": "have"}.get(sentence.text_at(place), sentence.text_at(place)[:-3])
            for each in self._about_each_subject([(span[0] + 1, span[1])], verb, subjects):
                yield each._replace(place=early, credit={**each.credit, place: 1})
        elif not sentence.follows_a_link(longest) or sentence.text_at(longest - 1) == "with" or end < place:
            yield from (each._replace(place=early) for each in self._about_each_subject([span], "be", subjects))

    def _bare_phrases(self) -> Iterator[Draft]:
        """A Given may only bring something in, as "a game of Slayer" and "the fourth turn" do."""
        for piece in self.chart.pieces.values():
            thing = piece.phrases[0]
            is_new = thing.article == "a" or thing.count is not None or thing.order > 0 or thing.number is not None
            is_titled = bool(thing.owner and thing.owner.kind and thing.owner.name)
            if thing.kind and thing.kind != "number" and (is_new or is_titled):
                is_about = thing.facts or thing.states or is_titled or thing.order or thing.number
                if is_about:
                    yield Draft(piece.text, piece.credit, CLAUSE + piece.cost + 0.2, piece.start)
        for meaning, some in self.sentence.heard.items():
            for each in (each for each in some[:1] if self.sentence.index.is_setting(each.sense)):
                yield Draft(f"a game of {each.text or meaning}", each.credit, CLAUSE, -1)
                for size in self.chart.pieces.values():
                    is_near = 0 <= each.start - size.end < 1 or 0 < size.start - each.end < 3
                    if is_near and (found := re.fullmatch(r"([0-9]+)[ -](\w+?)s?", size.text)):
                        text = f"a {found[1]}-{found[2]} game of {each.text}"
                        yield Draft(text, each.credit | size.credit, CLAUSE, -1)


def _finite(verb: str, subject: str, plural: bool) -> str:
    if verb == "be":
        return "am" if subject == "I" else "are" if plural else "is"
    return verb if plural or not verb else "has" if verb == "have" else with_s(verb)
