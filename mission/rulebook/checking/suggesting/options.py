"""Puts drafts together into whole steps that can be read at one place in a scenario, best first."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from mission.rulebook.checking.feature_file import WrittenStep
from mission.rulebook.checking.reading.lexicon import number_of
from mission.rulebook.checking.reading.parts import NotRead
from mission.rulebook.checking.reading.reader import Reading, TwoReadings, read_step
from mission.rulebook.checking.reading.scene import Scene
from mission.rulebook.checking.step_matching import Language
from mission.rulebook.checking.suggesting.borrowed import Borrowed, Borrower
from mission.rulebook.checking.suggesting.chart import charts
from mission.rulebook.checking.suggesting.drafts import edited, judgements, known_steps
from mission.rulebook.checking.suggesting.gist import Gist
from mission.rulebook.checking.suggesting.plainer import plainer, possessive, tidied
from mission.rulebook.checking.suggesting.roles import Roles
from mission.rulebook.checking.suggesting.sentence import PERSON, Draft, Sentence
from mission.rulebook.checking.suggesting.spliced import Splicer
from mission.rulebook.checking.suggesting.step_index import index_of

MOST_TRIED, MOST_BRIEFLY = 14, 3  # The drafts of each source that are tried for one clause of the step.
WIDTH, ENOUGH = 4, 4  # The rewrites that are carried on to the next clause, and the readings that are sought for each.
MOST_IN_A_CLAUSE, MOST_ALIKE = 3, 3
MOST_OPTIONS, MOST_OWN = 12, 5
MOST_STARTS = 6  # The steps of one worked example from which a run of its steps may start.
LEAST_BORROWED = -1.7
PART_OF_A_NOUN = 1.4
SAID_AGAIN = 0.25  # The share of their worth that words cost when a further clause repeats them.
MOST_FAILURES = 2  # A draft that so many beginnings cannot take is not tried after any more.
LEAST_SCORE = -0.6  # A rewrite below this is more the engine's sentence than the writer's.
WELL_FORMED = 0.8  # A step of a worked example is sure to make sense, as a patchwork of the writer's words is not.
MUCH_WORSE = 2.0  # A rewrite that scores this much less than the best says too little of the step.
MUCH_GAIN, DOUBTFUL_GAIN = 0.5, 1.0  # A run is offered both with and without a step that adds less than the last.
LEAST_GAIN = 0.1  # A further clause must convey this much more than it costs.
BLANKED = re.compile("[0-9]+")
PRONOUNS = (
    re.compile(r"\b(?:(his)(?! own)|he|him)\b"),
    re.compile(r"\b(?:(her)(?= (?!own\b|and\b|to\b|in\b|for\b)\w)|she|her(?! own))\b"),
)


class Rewrite(NamedTuple):
    """Steps that may stand in place of a written one."""

    steps: tuple[WrittenStep, ...]
    scene: Scene  # After them.
    score: float = 0
    credit: Mapping[int, float] = {}
    drafts: tuple[Draft, ...] = ()

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(step.text for step in self.steps)

    @property
    def is_borrowed(self) -> bool:
        return bool(self.drafts) and all(each.is_borrowed for each in self.drafts)

    def is_part_of(self, other: "Rewrite") -> bool:
        """Whether it only leaves out clauses of another that is in the writer's words, or splits another's up."""
        if self.is_borrowed:
            return False
        if other.drafts and self.credit.keys() == other.credit.keys():
            return len(self.drafts) > len(other.drafts)
        is_own = not any(each.is_guess for each in other.drafts)
        return is_own and bool(self.drafts) and self.credit.keys() < other.credit.keys()


def read_on(language: Language, scene: Scene, step: WrittenStep, names_known: bool = True) -> Scene:
    """Returns the scene after one more step. Raises NotRead, by default also for a name that no step has given."""
    after, reading = scene.branch(), Reading()
    read_step(language, after, scene.source + 1, step, reading)
    for each in after.steps[len(scene.steps) :] if names_known and not reading.by_parts else ():
        if unknown := after.unknown_names(*language.innermost(each.keyword, each.text)):
            raise NotRead(unknown[0])
    return after


def has_a_pronoun(text: str) -> bool:
    return any(each.search(text) for each in PRONOUNS)


def _is_again(draft: Draft, others: Iterable[Draft]) -> bool:
    """Whether it says what another does, with at most a different number, or stands instead of it."""
    return any(
        BLANKED.sub("", each.text) == BLANKED.sub("", draft.text) or (draft.is_borrowed and each.core == draft.core)
        for each in others
    )


def _said_of(name: str, texts: Sequence[str]) -> list[str]:
    """Puts the name for the first of "he" and "she" that the texts have. The other is someone else."""
    whole = " ".join(texts)
    pronoun = min(PRONOUNS, key=lambda each: found.start() if (found := each.search(whole)) else len(whole))
    return [pronoun.sub(lambda found: possessive(name) if found[1] else name, text) for text in texts]


class Rewriter:
    def __init__(self, language: Language, scene: Scene, written: WrittenStep, is_thorough: bool, gist: Gist) -> None:
        self.gist, self._failures = gist, Counter[str]()
        self.language, self.scene, self.written, self.is_thorough = language, scene, written, is_thorough
        text = plainer(written.keyword, " ".join(written.text.split()).rstrip(".!: "))
        self.sentence = Sentence(written.keyword, text, index_of(language), list(scene.names))
        self._scenes: dict[tuple[str, ...], Scene | None] = {(): scene}

    def _after(self, texts: tuple[str, ...]) -> Scene | None:
        if texts not in self._scenes:
            before = self._after(texts[:-1])
            try:
                self._scenes[texts] = before and read_on(self.language, before, replace(self.written, text=texts[-1]))
            except Exception:  # A module's fault in a step that nobody wrote must not stop the check.
                self._scenes[texts] = None
        return self._scenes[texts]

    def _drafts(self) -> list[list[Draft]]:
        """Returns the drafts of each source apart, so that one with many near copies cannot crowd out the others."""
        sentence, keyword = self.sentence, self.written.keyword
        sources = [list(edited(sentence, self.is_thorough))]
        if self._has_more or not self.language.grammar.frames:
            sources.append(list(known_steps(sentence, keyword)))
        if self._has_more:
            sources = [[each._replace(text=each.text.rstrip(":") + ":") for each in some] for some in sources]
        elif self.is_thorough:
            parsed = charts(sentence)
            roles = Roles(sentence, parsed)
            sources.append([each for chart in parsed for each in Splicer(chart, roles, self.scene, keyword).drafts()])
            sources = [[each for each in some if roles.keeps_phrases(each.credit)] for some in sources]
            sources.append(list(judgements(sentence, keyword)))
        return [
            [
                each._replace(
                    text=tidied(each.text), cost=each.cost + PART_OF_A_NOUN * sentence.parts_words(each.credit)
                )
                for each in some
                if (each.place == -1 or sentence.keeps_sense(each.credit))
                and not sentence.parts_numbers(each.credit)
                and not sentence.leaves_a_verb_hanging(each.credit)
            ]
            for some in sources
        ]

    @property
    def _has_more(self) -> bool:
        return self.written.rows is not None or self.written.docstring is not None

    def _with(self, before: Rewrite, draft: Draft) -> Rewrite | None:
        """Adds a clause where the writer had it. A Given may also go first or last, since the game comes first."""
        is_new = any(self.sentence.worth[at] > PERSON for at in draft.credit.keys() - before.credit.keys())
        if before.drafts and (not is_new or any(each.credit.keys() <= draft.credit.keys() for each in before.drafts)):
            return None
        orders = [tuple(sorted((draft, *before.drafts), key=lambda each: each.place))]
        if self.written.keyword == "given":
            orders += [(*before.drafts, draft), (draft, *before.drafts)]
        for drafts in orders:
            scene = self._after(tuple(each.text for each in drafts))
            # A clause of the writer's own may say what is so anyway.
            if scene and not (before.drafts and draft.is_guess and self._meaning(scene) <= self._meaning(before.scene)):
                credit = {at: max(each.credit.get(at, 0) for each in drafts) for at in (*before.credit, *draft.credit)}
                steps = tuple(replace(self.written, text=each.text) for each in drafts)
                return Rewrite(steps, scene, before.score + self._adds(before, draft), credit, drafts)
        return None

    def _adds(self, before: Rewrite, draft: Draft) -> float:
        gain = self.sentence.gain(draft.credit, before.credit)
        return gain - draft.cost - SAID_AGAIN * (self.sentence.gain(draft.credit) - gain)

    def _meaning(self, scene: Scene) -> frozenset[str]:
        return frozenset(str(step) for step in scene.steps if step.source > self.scene.source)

    def _longer(self, before: Rewrite, sources: Sequence[Sequence[Draft]], enough: int) -> Iterator[Rewrite]:
        """Yields the rewrite with one more clause, for the best few drafts that can be read and differ in meaning."""
        most = MOST_TRIED if self.is_thorough else MOST_BRIEFLY
        least = LEAST_GAIN if before.drafts else LEAST_SCORE
        gains = sorted(
            ((self._adds(before, draft), at, draft) for at, some in enumerate(sources) for draft in some),
            key=lambda each: -each[0],
        )
        meanings, tries, texts = set[frozenset[str]](), Counter[object](), set[str]()
        for gain, source, draft in gains:
            if len(meanings) == enough or gain < least:
                return
            is_due = tries[source] < most and (draft.core is None or tries[draft.core] < MOST_ALIKE)
            if is_due and self._failures[draft.text] < MOST_FAILURES and draft.text not in texts:
                texts.add(draft.text)
                tries.update([source, draft.core])
                if not (longer := self._with(before, draft)):
                    self._failures.update([draft.text] * (self._after((draft.text,)) is None))
                elif self._meaning(longer.scene) not in meanings:
                    meanings.add(self._meaning(longer.scene))
                    yield longer

    def _best(self, rewrites: Iterable[Rewrite]) -> list[Rewrite]:
        distinct: dict[frozenset[str], Rewrite] = {}
        for each in sorted(rewrites, key=lambda each: -each.score):
            distinct.setdefault(self._meaning(each.scene), each)
        return list(distinct.values())

    def _composed(self, sources: Sequence[Sequence[Draft]]) -> list[Rewrite]:
        """Goes through the step's clauses in order, and carries the best few rewrites of those so far to the next."""
        clause, nothing = self.sentence.clause, Rewrite((), self.scene)

        def part_of(draft: Draft) -> int:
            return -1 if draft.place == -1 else clause[min(len(clause) - 1, round(draft.place))]

        found = [nothing]
        for part in sorted({part_of(draft) for some in sources for draft in some}):
            own = [[draft for draft in some if part_of(draft) == part] for some in sources]
            latest = found[:WIDTH] + [nothing] * (nothing not in found[:WIDTH] and part < 2)
            for depth in range(MOST_IN_A_CLAUSE):
                enough = 2 if depth else ENOUGH
                latest = self._best(
                    more for at, each in enumerate(latest) for more in self._longer(each, own, 2 if at else enough)
                )
                found, latest = self._best([*found, *latest]), latest[:2]
        return [each for each in found if each.steps]

    def borrowed(self) -> list[Rewrite]:
        """Lists only the steps of worked examples, best first."""
        found = self._best(self._with_examples([], []))
        return [each._replace(score=each.score - self.is_lossy(each)) for each in found]

    def _with_examples(self, own: Sequence[Rewrite], drafts: Sequence[Sequence[Draft]]) -> list[Rewrite]:
        """Adds the steps of worked examples. The best of each kind may take a clause of the other that it lacks."""
        borrowed = list(Borrower(self.sentence, self.gist).borrowed())
        runs: list[Rewrite] = []
        for example in borrowed:
            least = max([LEAST_BORROWED, *(each.score - MUCH_WORSE for each in runs if example.distance)])
            runs = self._best([*runs, *self._runs(example, least)])
        pool = [draft for each in borrowed for _, draft in each.drafts]
        longer: list[Rewrite] = []
        for before in (*runs[:2], *own[:1]):
            sources = [*drafts, pool] if before.is_borrowed else [pool]
            if before.score < 0:
                continue
            lacking = [[each for each in some if self._is_apart(before, each)] for some in sources]
            longer += self._longer(before, lacking, 1)
        return [*own, *runs, *longer]

    def _is_apart(self, before: Rewrite, draft: Draft) -> bool:
        """Whether the draft is worth adding for a clause or a number that the rewrite lacks."""
        sentence, new = self.sentence, draft.credit.keys() - before.credit.keys()
        told = {sentence.clause[at] for at in before.credit if sentence.worth[at] > PERSON}
        is_more = new & sentence.figures or sentence.gain({at: 1 for at in new if sentence.clause[at] not in told}) > 1
        is_again = _is_again(draft, before.drafts)
        least = MUCH_GAIN * (1 if draft.is_borrowed else 2)
        return bool(is_more) and not is_again and self._is_news(before, draft) and self._adds(before, draft) > least

    def _runs(self, example: Borrowed, least: float) -> Iterator[Rewrite]:
        """Yields each of an example's best steps, with those of its other steps that convey more of the writer's."""
        nothing = Rewrite((), self.scene)
        for first in sorted(example.drafts, key=lambda each: -self._adds(nothing, each[1]))[:MOST_STARTS]:
            chosen, so_far = dict([first]), Rewrite((), self.scene, self._adds(nothing, first[1]), first[1].credit)
            if so_far.score < least:
                return
            best = self._as_run(chosen, so_far)
            start = first[1]._replace(cost=first[1].cost - example.distance)
            others = [(place, each._replace(cost=each.cost - example.distance)) for place, each in example.drafts]
            while others := [each for each in others if each[0] not in chosen and self._is_news(so_far, each[1])]:
                place, draft = max(others, key=lambda each: self._adds(so_far, each[1]))
                others.remove((place, draft))
                if _is_again(draft, chosen.values()):
                    continue
                if not self._is_news(Rewrite((), self.scene, 0, draft.credit), start):
                    continue  # It says all that the first step does, and starts a run of its own.
                credit = {
                    at: max(draft.credit.get(at, 0), so_far.credit.get(at, 0)) for at in (*draft.credit, *so_far.credit)
                }
                more = Rewrite((), self.scene, so_far.score + self._adds(so_far, draft), credit)
                if (run := self._as_run(chosen | {place: draft}, more)) or not best:
                    yield from [best] if best and more.score < best.score + DOUBTFUL_GAIN else ()
                    chosen, so_far, best = chosen | {place: draft}, more, run
            if best:
                yield best

    def _is_news(self, before: Rewrite, draft: Draft) -> bool:
        """Whether a further step says enough, and uses no number a second time."""
        sentence = self.sentence
        new = (at for at in draft.credit.keys() - before.credit.keys() if sentence.worth[at] > PERSON)
        if self.written.keyword == "then" and all(map(sentence.is_noun, new)):
            return False
        if sentence.gain(draft.credit, before.credit) < sentence.gain(draft.credit) / 3:
            return False
        again = (self.sentence.text_at(at) for at in draft.credit.keys() & before.credit.keys())
        keeps_a_number = bool(sentence.figures & (draft.credit.keys() - before.credit.keys()))
        return self._adds(before, draft) > (-LEAST_GAIN if keeps_a_number else 2 * LEAST_GAIN) and all(
            number_of(word) is None for word in again
        )

    def _as_run(self, chosen: Mapping[int, Draft], so_far: Rewrite) -> Rewrite | None:
        drafts = tuple(chosen[place] for place in sorted(chosen))
        scene = self._after(tuple(each.text for each in drafts))
        steps = tuple(replace(self.written, text=each.text) for each in drafts)
        return Rewrite(steps, scene, so_far.score, so_far.credit, drafts) if scene else None

    def rewrites(self, error: NotRead) -> list[Rewrite]:
        """Lists the best rewrites that differ in meaning. Those of a step with two readings begin with both."""
        drafts = self._drafts()
        if self.is_thorough and not self._has_more:
            found = self._with_examples(self._composed(drafts), drafts)
            if self.sentence.is_short and all(
                each.score < LEAST_SCORE for each in found
            ):  # It may be near a step of the manual.
                found += self._composed([list(known_steps(self.sentence, self.written.keyword))])
        else:
            found = list(self._longer(Rewrite((), self.scene), drafts, ENOUGH if self.is_thorough else 1))
        if self.written.keyword == "then":  # A claim without one of its numbers could hold where the writer's does not.
            found = [each for each in found if each.credit.keys() >= self.sentence.figures or each.is_borrowed]
        named = [other for each in found[:2] for other in self._with_names(each)] if self.is_thorough else []
        scored = [
            each._replace(score=each.score - self.is_lossy(each) + WELL_FORMED * each.is_borrowed)
            for each in (*found, *named)
        ]
        best = [self._plainest(each, scored) for each in self._best([*self._readings(error), *scored])]
        own = [each for each in best if not each.is_borrowed][:MOST_OWN]
        return [each for each in best if each.is_borrowed or any(each is other for other in own)][:MOST_OPTIONS]

    def _plainest(self, rewrite: Rewrite, others: Sequence[Rewrite]) -> Rewrite:
        """A patchwork of the writer's words gives way to a worked example's steps that mean the same."""
        if not rewrite.drafts or rewrite.is_borrowed or (len(rewrite.drafts) == 1 and self.sentence.is_short):
            return rewrite
        same = (
            each for each in others if each.is_borrowed and self._meaning(each.scene) == self._meaning(rewrite.scene)
        )
        return next(same, rewrite)._replace(score=rewrite.score, credit=rewrite.credit)

    def is_lossy(self, rewrite: Rewrite) -> bool:
        return bool(rewrite.drafts and self.sentence.left_out(rewrite.credit))

    def naming_its_people(self) -> list[Rewrite]:
        """Lists the step, which can be read, with a name in place of its pronoun."""
        credit = dict.fromkeys(range(len(self.sentence.words)), 1.0)
        whole = Rewrite((), self.scene, -0.02, credit, (Draft(self.written.text, credit, 0, 0),))
        return list(self._with_names(whole))

    def _with_names(self, rewrite: Rewrite) -> Iterator[Rewrite]:
        """Yields the rewrite with each person of the scenario in place of "he" or "she", who may be any of them."""
        texts = [each.text for each in rewrite.drafts]
        for name in self.gist.cast if any(map(has_a_pronoun, texts)) else ():
            drafts = tuple(
                each._replace(text=text) for each, text in zip(rewrite.drafts, _said_of(name, texts), strict=True)
            )
            if scene := self._after(tuple(each.text for each in drafts)):
                steps = tuple(replace(self.written, text=each.text) for each in drafts)
                yield Rewrite(steps, scene, rewrite.score + 0.01, rewrite.credit, drafts)

    def _readings(self, error: NotRead) -> Iterator[Rewrite]:
        for way in error.ways if isinstance(error, TwoReadings) else ():
            steps = tuple(replace(self.written, keyword=each.keyword, text=each.text, rows=each.rows) for each in way)
            scene = self.scene
            try:
                for step in steps:
                    scene = read_on(self.language, scene, step)
            except NotRead:
                continue
            if steps and all(step.keyword == self.written.keyword for step in steps):
                yield Rewrite(steps, scene, sum(self.sentence.worth), dict.fromkeys(range(len(self.sentence.words)), 1))

    def on_one_line(self, rewrite: Rewrite) -> Rewrite:
        """Joins the clauses with "and", if that changes nothing."""
        text = " and ".join(step.text for step in rewrite.steps)
        scene = self._after((text,)) if len(rewrite.drafts) > 1 else None
        if scene and list(map(str, scene.steps)) == list(map(str, rewrite.scene.steps)):
            return rewrite._replace(steps=(replace(self.written, text=text),), scene=scene)
        return rewrite
