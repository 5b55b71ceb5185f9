"""Parses a whole step into clauses. It finds every parse, and the module's meanings then rule most of them out."""

from collections.abc import Iterator

from mission.rulebook.checking.reading.parts import DITTO, ITSELF, NOT_ALL, THE_SAME, THERE, Phrase, Statement
from mission.rulebook.checking.reading.things import remembered
from mission.rulebook.checking.reading.verb_groups import VerbGroup, VerbGroupParser

Clauses = tuple[Statement, ...]
REPORTING = ("say", "need")  # A module that has these verbs may give them a clause as their object.
USING = ("use", "spend", "play")  # These may be followed by a purpose, as in "uses a grenade to destroy it".
GOALS = ("objective", "mission")  # These nouns may be followed by what is to be done.
TEXTS = ("rule", "text", "exception", "condition")  # These nouns may be followed by what they say.


def _with_manners(clause: Statement, manners: frozenset[str]) -> Statement:
    """In "only gets a Suppress", the word "only" belongs to the object."""
    if "only" in manners and clause.object and clause.object != ITSELF:
        clause, manners = clause._replace(object=clause.object._replace(only=True)), manners - {"only"}
    return clause._replace(manners=clause.manners | manners)


def _is_a_figure(thing: Phrase) -> bool:
    """A number alone is no statement, so a list of them has few parses."""
    if not thing.kind and thing.among == Phrase(article="they") and not thing.facts:
        return True  # Nor is the "all" of "all but one".
    return thing.kind in ("", "number") and thing.count is not None and thing.extras() <= {"count", "more"}


def _said_of(subject: Phrase, clause: Statement) -> Statement:
    """ "Huts are all destroyed" speaks of every hut, and "the huts are not all destroyed" denies just that."""
    if clause.manners & {"all", NOT_ALL} and subject.plural and not subject.article and subject.count is None:
        subject = subject._replace(article="every")
    clause = clause._replace(manners=clause.manners - {"all"}, negated=clause.negated != (NOT_ALL in clause.manners))
    return clause._replace(subject=subject) if clause.subject == ITSELF else clause._replace(object=subject)


class ClauseParser(VerbGroupParser):
    def whole(self) -> list[Clauses]:
        ends = {at for at in range(len(self.words)) if len(self.words) in self.after(at, "filler")}
        return list(dict.fromkeys(each for each, end in self.sentence(0) if end == len(self.words) or end in ends))

    def _joints(self, at: int) -> list[int]:
        commas = self.after_word(at, ",", ";")
        joints = [end for start in (at, *commas) for end in self.after(start, "joint")]
        return [*commas, *joints, *(end for start in joints for end in self.after_word(start, "then"))]

    @remembered
    def sentence(self, at: int) -> Iterator[tuple[Clauses, int]]:
        waiting = list(self.statement(at))
        for clauses, end in waiting:
            yield clauses, end
            for start in self._joints(end):
                waiting += [(clauses + more, stop) for more, stop in self.statement(start)]
                if not (clauses[-1].negated or clauses[-1].mood):  # "Cannot move and shoot" is not two claims.
                    waiting += [(self._about(THE_SAME, more, clauses), stop) for more, stop in self.predicate(start)]
                waiting += [((*clauses, more), stop) for more, stop in self._gapped(clauses[-1], start)]
            for start in () if clauses[-1].negated or not clauses[-1].subject else self.after_word(end, ","):
                doing = self.action(start, ("ing",))  # As in "destroys it, rolling a 3".
                waiting += [(self._about(THE_SAME, more, clauses), stop) for more, stop in doing]
            for start in (each for before in (end, *self.after_word(end, ",")) for each in self.after(before, "with")):
                # In "the turn ends with the Objective empty", it is empty before the turn ends.
                is_later = len(clauses) == 1 and clauses[0].verb == "end" and not clauses[0].object
                waiting += [(more + clauses if is_later else clauses + more, e) for more, e in self.verbless(start)]

    def _gapped(self, last: Statement, at: int) -> Iterator[tuple[Statement, int]]:
        """Parses the half that leaves its verb out in "rolls a 5 for one quarter and a 2 for the other"."""
        is_plain = last.subject and not (last.negated or last.mood)
        for thing, start in self.bare_thing(at) if is_plain and last.object and last.links else ():
            for tail, end in self.tail(start) if last.object and thing.kind == last.object.kind else ():
                if dict(tail.links).keys() == dict(last.links).keys() and not tail.manners:
                    yield last._replace(subject=THE_SAME, object=thing, links=tail.links), end

    def _about(self, subject: Phrase, clauses: Clauses, before: Clauses = ()) -> Clauses:
        """Puts the subject in ITSELF's place. Clauses after the first speak of the same pieces."""
        subjects = (subject, *(THE_SAME,) * len(clauses))
        return before + tuple(_said_of(each, clause) for clause, each in zip(clauses, subjects, strict=False))

    @remembered
    def statement(self, at: int) -> Iterator[tuple[Clauses, int]]:
        for subjects, end in self.things(at):
            if not any(map(_is_a_figure, subjects)):
                yield tuple(Statement(each, "exist") for each in subjects), end
            for manner, stop in self.take(end, "manner") if len(subjects) == 1 else ():
                yield (Statement(subjects[0], "exist", manners=frozenset([manner.meaning])),), stop
            for clauses, stop in self.predicate(end):
                yield tuple(each for subject in subjects for each in self._about(subject, clauses)), stop
            for start in self.after_word(end, ":") if len(subjects) == 1 else ():
                yield from ((self._about(subjects[0], more), e) for more, e in self.complement(start))
        for clauses, end in (each for start in self.after_word(at, "not") for each in self.statement(start)):
            whole = clauses[0].subject or clauses[0].object  # As in "not all the huts are destroyed".
            if (
                len(clauses) == 1
                and whole
                and whole.article == "every"
                and not (clauses[0].negated or clauses[0].manners)
            ):
                yield (clauses[0]._replace(manners=clauses[0].manners | {NOT_ALL}),), end
        for link, start in self.take(at, "link") if at == 0 else ():  # As in "At the end of the turn, ...".
            for thing, end in self.thing(start):
                for clauses, stop in (each for e in (end, *self.after_word(end, ",")) for each in self.statement(e)):
                    if link.meaning not in dict(clauses[0].links) and clauses[0].verb != "exist":
                        yield (
                            (clauses[0]._replace(links=(*clauses[0].links, (link.meaning, thing))), *clauses[1:]),
                            stop,
                        )
        yield from self._permission(at)
        yield from self._bidding(at)
        for role in ("there", "dummy"):
            for group, start in (each for end in self.after(at, role) for each in self.verb_group(end, VerbGroup())):
                for subjects, end in self.things(start) if group.copula and not group.mood else ():
                    if len(subjects) == 1 or not group.negated:
                        yield (
                            tuple(
                                Statement(each, "exist", negated=group.negated, dummy=role == "dummy")
                                for each in subjects
                            ),
                            end,
                        )

    def _permission(self, at: int) -> Iterator[tuple[Clauses, int]]:
        """Parses "the rules do not let her move" as "she cannot move"."""
        for group, start in (each for end in self.after(at, "rules") for each in self.verb_group(end, VerbGroup())):
            for who, end in (each for verb in self.after(start, "let") for each in self.bare_thing(verb)):
                for later in () if group.mood or group.manners or group.copula else (end, *self.after(end, "to")):
                    for stop in (later, *self.after(later, "do so")) if who.article in ("I", "we", "he") else ():
                        yield (Statement(who, DITTO, mood="can", negated=group.negated),), stop
                    for clauses, stop in self.action(later, ("base",)):
                        if len(clauses) == 1:
                            yield (clauses[0]._replace(subject=who, mood="can", negated=group.negated),), stop

    def _bidding(self, at: int) -> Iterator[tuple[Clauses, int]]:
        """Parses "I order him to move" as "he tries to move"."""
        for who, end in (
            each
            for start in self.after_word(at, "i", "we")
            for verb in self.after(start, "bid")
            for each in self.thing(verb)
        ):
            for clauses, stop in (each for start in self.after(end, "to") for each in self.action(start, ("base",))):
                if len(clauses) == 1:
                    yield (clauses[0]._replace(subject=who, mood="try"),), stop

    def _purpose(self, means: Phrase, at: int) -> Iterator[tuple[Clauses, int]]:
        """Parses the end of "uses a grenade to attack it" as "attacks it with a grenade"."""
        for clauses, end in (each for start in self.after(at, "to") for each in self.action(start, ("base",))):
            if len(clauses) == 1 and "with" not in dict(clauses[0].links):
                yield (clauses[0]._replace(links=(*clauses[0].links, ("with", means))),), end

    @remembered
    def verbless(self, at: int) -> Iterator[tuple[Clauses, int]]:
        """Parses what follows "with" in "with every Hostile dead"."""
        for subject, end in self.bare_thing(at):
            for clauses, stop in self.complement(end):
                if clauses[0].verb != "be" or not clauses[0].object:
                    yield self._about(subject, clauses), stop
                    for start in self.after(stop, "and"):
                        yield from ((self._about(subject, clauses) + more, e) for more, e in self.verbless(start))

    @remembered
    def predicate(self, at: int) -> Iterator[tuple[Clauses, int]]:
        """Parses all that follows a subject, as clauses about ITSELF."""
        for group, start in self.verb_group(at, VerbGroup()):
            ends = (start, *self.after(start, "do so"))
            is_last = len(self.words) in (*ends, *(each for end in ends[1:] for each in self.after(end, "filler")))
            if is_last and (group.negated or group.mood == "can"):  # As in "the other has not".
                yield (Statement(ITSELF, DITTO, negated=group.negated, mood=group.mood),), len(self.words)
            found = [*self.action(start, group.forms), *(self.contrasted(start) if group.copula else ())]
            for clauses, end in found:
                if len(clauses) == 1 or not (group.negated or group.mood):
                    said = (each._replace(negated=each.negated != group.negated, mood=group.mood) for each in clauses)
                    yield tuple(_with_manners(each, group.manners) for each in said), end

    @remembered
    def action(self, at: int, forms: tuple[str, ...]) -> Iterator[tuple[Clauses, int]]:
        for verb, start in self.take(at, "verb"):
            if verb.form not in forms or verb.meaning == "be":
                continue
            past = verb.form in ("past", "participle")
            objects: list[tuple[tuple[Phrase | None, ...], int]] = [((None,), start)] if not verb.word else []
            for things, end in self.things(start):
                objects += [(things, stop) for stop in (self.after_word(end, verb.word) if verb.word else [end])]
            for later in (start, *self.after(start, "that")) if verb.meaning in REPORTING else ():
                objects += [
                    ((Phrase("clause", facts=more),), end)
                    for more, end in self.statement(later)
                    if more[0].verb != "exist"
                ]
            if verb.meaning in REPORTING:
                objects += [((Phrase("clause", facts=more),), end) for more, end in self._demand(start)]
            for each, end in objects:
                if verb.meaning in USING and len(each) == 1 and each[0]:
                    yield from self._purpose(each[0], end)
                for tail, stop in self.tail(end):
                    if len(each) == 1 or not tail.links:
                        yield tuple(tail._replace(verb=verb.meaning, object=thing, past=past) for thing in each), stop

    def _demand(self, at: int) -> Iterator[tuple[Clauses, int]]:
        """Parses what follows "requires" in "requires destroying a hut" and "requires a Soldier to be there"."""
        for clauses, end in self.action(at, ("ing",)):
            yield tuple(each._replace(subject=None) for each in clauses), end
        for who, end in self.bare_thing(at):
            for start in self.after(end, "to"):
                states = (each for later in self.after_word(start, "be") for each in self.complement(later))
                yield from ((self._about(who, more), e) for more, e in (*self.action(start, ("base",)), *states))

    @remembered
    def contrasted(self, at: int) -> Iterator[tuple[Clauses, int]]:
        """Parses a complement with any that it denies, as in "KIA rather than Downed" and "neither won nor lost"."""
        yield from self.complement(at)
        for opening, denies_both in ((at, False), *((each, True) for each in self.after_word(at, "neither"))):
            for first, end in self.complement(opening):
                commas = self.after_word(end, ",")
                starts = self.after_word(end, "nor") if denies_both else [
                    *(each for before in (end, *commas) for each in self.after(before, "rather than")),
                    *(each for comma in commas for each in self.after_word(comma, "not")),
                ]  # fmt: skip
                for second, stop in (each for start in starts for each in self.complement(start)):
                    if len(first) == len(second) == 1:
                        one = first[0]._replace(negated=first[0].negated != denies_both)
                        yield (one, second[0]._replace(negated=not second[0].negated)), stop

    @remembered
    def complement(self, at: int) -> Iterator[tuple[Clauses, int]]:
        """Parses what follows "is": a state, a place, a Phrase or a passive."""
        for state, start in self.take(at, "state"):
            verb, negated = state.meaning.removeprefix("not "), state.meaning.startswith("not ")
            for tail, end in self.tail(start):
                clause = tail._replace(verb=verb, negated=negated)
                yield (clause,), end
                for later in self._joints(end):
                    for more, stop in (each for no in self.after(later, "not") for each in self.complement(no)):
                        if len(more) == 1 and not more[0].object:
                            yield (clause, more[0]._replace(negated=not more[0].negated)), stop
                    yield from (((clause, *more), stop) for more, stop in self.complement(later) if not more[0].object)
        yield from (((tail,), end) for tail, end in self.tail(at) if tail.links)
        for start in self.after(at, "to"):  # As in "the goal is to destroy 4 huts".
            yield from (
                (tuple(each._replace(manners=each.manners | {"must"}) for each in more), end)
                for more, end in self.action(start, ("base",))
            )
        for thing, start in self.thing(at):
            yield from (((tail._replace(object=thing),), end) for tail, end in self.tail(start))
        for things, end in self.things(at):  # As in "the team is Ada and Bo".
            if len(things) > 1 and all(each.name for each in things):
                yield tuple(Statement(ITSELF, "be", each) for each in things), end
        for verb_sense, start in self.take(at, "verb"):
            if verb_sense.meaning in USING and verb_sense.form == "participle":  # It is the means that acts.
                for later in self.after(start, "to"):
                    yield from (each for each in self.action(later, ("base",)) if each[0][0].object)
            for tail, end in self.tail(start) if verb_sense.form == "participle" and not verb_sense.word else ():
                passive = tail._replace(subject=None, verb=verb_sense.meaning, object=ITSELF)
                yield (passive,), end
                if agent := dict(tail.links).get("by"):
                    links = tuple(link for link in tail.links if link[0] != "by")
                    yield (passive._replace(subject=agent, links=links),), end

    @remembered
    def tail(self, at: int) -> Iterator[tuple[Statement, int]]:
        """Parses any links, manners and "twice" that end a clause."""
        yield Statement(ITSELF, "be"), at
        for link, start in self.take(at, "link"):
            for thing, end in self.thing(start):
                for rest, stop in self.tail(end):
                    if link.meaning not in dict(rest.links):
                        yield rest._replace(links=((link.meaning, thing), *rest.links)), stop
        for where, end in self._distances(at) if self.lexicon.distance else ():
            for rest, stop in self.tail(end):
                links = dict(rest.links)
                facts = (where, *links.pop("where", Phrase()).facts)
                yield rest._replace(links=(("where", Phrase("clause", facts=facts)), *links.items())), stop
        for clauses, end in (each for start in self.after(at, "while") for each in self.action(start, ("ing",))):
            yield Statement(ITSELF, "be", links=(("while", Phrase("clause", facts=clauses)),)), end
        for clauses, end in (each for start in self.after(at, "without") for each in self.action(start, ("ing",))):
            yield Statement(ITSELF, "be", links=(("without", Phrase("clause", facts=clauses)),)), end
        for start in (*self.after(at, "there"), *self.after(at, "in there")):
            for rest, end in self.tail(start):
                if dict(rest.links).keys() <= {"without", "with"}:
                    yield rest._replace(links=(("in", THERE), *rest.links)), end
        for link, start in self.take(at, "if"):
            for clauses, end in self.statement(start):
                if clauses[0].verb != "exist":
                    yield Statement(ITSELF, "be", links=((link.meaning, Phrase("clause", facts=clauses)),)), end
            for clauses, end in self.action(start, ("ing",)):  # As in "before attacking the target".
                doing = tuple(each._replace(subject=THE_SAME) for each in clauses)
                yield Statement(ITSELF, "be", links=((link.meaning, Phrase("clause", facts=doing)),)), end
            for moment, end in self.bare_thing(start):  # As in "after the timer step".
                yield Statement(ITSELF, "be", links=((link.meaning, moment),)), end
        for manner, start in (each for end in (at, *self.after_word(at, ",")) for each in self.take(end, "manner")):
            yield from ((rest._replace(manners=rest.manners | {manner.meaning}), end) for rest, end in self.tail(start))
        for start in self.after_word(at, "only"):  # As in "only at the end of the turn".
            later = ((rest, end) for rest, end in self.tail(start) if rest.links)
            yield from ((rest._replace(manners=rest.manners | {"only"}), end) for rest, end in later)
        repeats = [(int(sense.meaning), end) for sense, end in self.take(at, "times")]
        repeats += [(int(n), stop) for n, end in self.numbers(at) for stop in self.after(end, "time") if n == int(n)]
        for times, start in repeats:
            yield from ((rest._replace(times=times), end) for rest, end in self.tail(start) if rest.times == 1)

    def _distances(self, at: int) -> Iterator[tuple[Statement, int]]:
        """Parses "10 cm from the edge", with any comma or "and" before it, as a clause about ITSELF."""
        for length, start in (each for end in (at, *self._joints(at)) for each in self.bare_thing(end)):
            for link, later in self.take(start, "link") if length.kind == self.lexicon.distance else ():
                for thing, end in self.bare_thing(later) if link.meaning == "from" else ():
                    yield Statement(ITSELF, "be", length, (("from", thing),)), end

    @remembered
    def facts(self, at: int) -> Iterator[tuple[Clauses, int]]:
        for before in (at, *self.after_word(at, ",")):
            for start in (*self.after(before, "who"), *self.after(before, "each who")):
                for said, end in self.predicate(start):
                    clauses = tuple(each._replace(manners=each.manners - {"all"}) for each in said)
                    yield from ((clauses, stop) for stop in (end, *(self.after_word(end, ",") if before > at else ())))
        pronoun = [at] if self.after(at, "pronoun") else []  # As in "the objective it triggered".
        for agent, end in (each for start in (*self.after(at, "who"), *pronoun) for each in self.bare_thing(start)):
            for clauses, stop in self.predicate(end):  # As in "a target that only Explosions can damage".
                if (
                    len(clauses) == 1
                    and clauses[0].subject
                    and not clauses[0].object
                    and clauses[0].verb in self.lexicon.results
                ):
                    yield (clauses[0]._replace(subject=agent, object=ITSELF),), stop
        if at and self.words[at - 1].text in GOALS and self.after(at, "to"):
            yield from ((more, end) for more, end in self.complement(at) if "must" in more[0].manners)
        if at and self.words[at - 1].text in TEXTS:  # As in "a rule that Suppress counts".
            for clauses, end in (each for start in self.after_word(at, "that", ":") for each in self.statement(start)):
                yield (Statement(ITSELF, "say", Phrase("clause", facts=clauses)),), end
        for start in self.after(at, "whose"):
            for owned, end in self.bare_thing(start):
                subject = owned._replace(article="the", owner=ITSELF)
                if not (owned.owner or owned.article):
                    yield from ((self._about(subject, more), e) for more, e in self.predicate(end) if len(more) == 1)
        for role in ("with", "of", "without"):
            for things, start in (each for end in self.after(at, role) for each in self.things(end)):
                if role != "of" or things[0].count is not None:
                    for tail, end in self.tail(start):
                        if not tail.links:
                            having = tail._replace(verb="have", negated=role == "without")
                            yield tuple(having._replace(object=thing) for thing in things), end
        yield from self.action(at, ("ing",))
        for state, end in (each for start in self.after_word(at, "not") for each in self.take(start, "state")):
            if not state.meaning.startswith("not "):  # As in "the only Soldier not Downed".
                yield (Statement(ITSELF, state.meaning, negated=True),), end
        for whole, end in (each for start in self.after(at, "of") for each in self.thing(start)):
            if whole.article == "a" and whole.kind not in self.lexicon.quantities:  # As in "turn 1 of an Escape".
                yield (Statement(ITSELF, "be", links=(("in", whole),)),), end
        for start in (each for end in self.after(at, "to") for each in self.after_word(end, "be")):
            yield from (
                ((more[0]._replace(manners=more[0].manners | {"must"}),), end)
                for more, end in self.complement(start)
                if len(more) == 1
            )
        for start in self.after_word(at, ","):  # As in "4 huts, 1 Hit each".
            for amount, end in self.bare_thing(start):
                each = [stop for sense, stop in self.take(end, "manner") if sense.meaning == "each"]
                yield from (((Statement(ITSELF, "have", amount, manners=frozenset(["each"])),), stop) for stop in each)
        for start in (each for before in (at, *self.after_word(at, ",")) for each in self.after_word(before, "each")):
            for clauses, end in self.facts(start):
                yield tuple(clause._replace(manners=clause.manners | {"each"}) for clause in clauses), end
        for clauses, end in (each for start in (at, *self.after_word(at, ",")) for each in self.complement(start)):
            first = clauses[0]
            measured = first.object and first.object.count is not None and (first.links or first.manners)
            if (
                len(clauses) == 1
                and "must" not in first.manners
                and (first.object in (None, ITSELF) or measured)
                and "with" not in dict(first.links)
            ):
                yield clauses, end
                yield from ((clauses, stop) for stop in self.after_word(end, ",") if self.after_word(at, ","))
