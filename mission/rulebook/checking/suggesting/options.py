"""Puts drafts together into whole steps that can be read at one place in a scenario, best first."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from mission.rulebook.checking.feature_file import WrittenStep
from mission.rulebook.checking.reading.parts import NotRead
from mission.rulebook.checking.reading.reader import Reading, TwoReadings, read_step
from mission.rulebook.checking.reading.scene import Scene
from mission.rulebook.checking.step_matching import Language
from mission.rulebook.checking.suggesting.drafts import charts, edited, judgements, known_steps
from mission.rulebook.checking.suggesting.framed import Framer
from mission.rulebook.checking.suggesting.sentence import WORTH, Draft, Sentence
from mission.rulebook.checking.suggesting.step_index import index_of

MOST_CLAUSES = 4
MOST_FIRST, MOST_NEXT = 20, 5  # The drafts of each source that are tried as a first clause, and as a further one.
ENOUGH_FIRST, ENOUGH_NEXT, WIDTH = 8, 2, 3
MOST_BRIEFLY = 2
MOST_OPTIONS = 10
PART_OF_A_NOUN = 1.4
SAID_AGAIN = 0.35  # The share of their worth that words cost when a further clause repeats them.
MOST_ALIKE = 3  # Drafts of the same words that may fail before the rest of them are passed over.
LEAST_SCORE = -1  # A rewrite below this is more the engine's sentence than the writer's.
LEAST_GAIN = 0.2  # A further clause must convey this much more than it costs.


class Rewrite(NamedTuple):
    """Steps that may stand in place of a written one."""

    steps: tuple[WrittenStep, ...]
    scene: Scene  # After them.
    score: float = 0
    credit: Mapping[int, float] = {}
    drafts: tuple[Draft, ...] = ()


def read_on(language: Language, scene: Scene, step: WrittenStep, names_known: bool = True) -> Scene:
    """Returns the scene after one more step. Raises NotRead, by default also for a name that no step has given."""
    after, reading = scene.branch(), Reading()
    read_step(language, after, scene.source + 1, step, reading)
    for each in after.steps[len(scene.steps) :] if names_known and not reading.by_parts else ():
        if unknown := after.unknown_names(*language.innermost(each.keyword, each.text)):
            raise NotRead(unknown[0])
    return after


class Rewriter:
    def __init__(self, language: Language, scene: Scene, written: WrittenStep, is_thorough: bool) -> None:
        self.language, self.scene, self.written, self.is_thorough = language, scene, written, is_thorough
        self.sentence = Sentence(" ".join(written.text.split()).rstrip(".!: "), index_of(language), list(scene.names))
        self._scenes: dict[tuple[str, ...], Scene | None] = {(): scene}

    def _after(self, texts: tuple[str, ...]) -> Scene | None:
        if texts not in self._scenes:
            before = self._after(texts[:-1])
            try:
                self._scenes[texts] = before and read_on(self.language, before, replace(self.written, text=texts[-1]))
            except NotRead:
                self._scenes[texts] = None
        return self._scenes[texts]

    def _drafts(self, was_read: bool) -> list[list[Draft]]:
        """Returns the drafts of each source apart, so that one with many near copies cannot crowd out the others."""
        sentence, keyword = self.sentence, self.written.keyword
        sources = [list(edited(sentence)), list(known_steps(sentence, keyword))]
        if self._has_more:
            sources = [[each._replace(text=each.text.rstrip(":") + ":") for each in some] for some in sources]
        elif self.is_thorough:
            parsed = charts(sentence)
            sources.append([each for chart in parsed for each in chart.clauses(keyword)])
            sources.append(list(Framer(sentence, parsed, self.scene, keyword, tries=was_read).drafts()))
            sources.append(list(judgements(sentence, keyword)))
        return [
            [
                each._replace(cost=each.cost + PART_OF_A_NOUN * sentence.parts_words(each.credit))
                for each in some
                if sentence.keeps_sense(each.credit) and not sentence.parts_numbers(each.credit)
            ]
            for some in sources
        ]

    @property
    def _has_more(self) -> bool:
        return self.written.rows is not None or self.written.docstring is not None

    def _with(self, before: Rewrite, draft: Draft) -> Rewrite | None:
        """Adds a clause where the writer had it. A Given may also go first or last, since the game comes first."""
        orders = [tuple(sorted((*before.drafts, draft), key=lambda each: each.place))]
        if self.written.keyword == "given":
            orders += [(*before.drafts, draft), (draft, *before.drafts)]
        for drafts in orders:
            scene = self._after(tuple(each.text for each in drafts))
            if scene and not (before.drafts and self._meaning(scene) <= self._meaning(before.scene)):
                credit = {at: max(each.credit.get(at, 0) for each in drafts) for at in (*before.credit, *draft.credit)}
                steps = tuple(replace(self.written, text=each.text) for each in drafts)
                return Rewrite(steps, scene, before.score + self._adds(before, draft), credit, drafts)
        return None

    def _adds(self, before: Rewrite, draft: Draft) -> float:
        gain = self.sentence.gain(draft.credit, before.credit)
        return gain - draft.cost - SAID_AGAIN * (self.sentence.gain(draft.credit) - gain)

    def _meaning(self, scene: Scene) -> frozenset[str]:
        return frozenset(str(step) for step in scene.steps if step.source > self.scene.source)

    def _longer(self, before: Rewrite, sources: Sequence[Sequence[Draft]]) -> Iterator[Rewrite]:
        most, enough = (MOST_NEXT, ENOUGH_NEXT) if before.drafts else (MOST_FIRST, ENOUGH_FIRST)
        most, enough = (most, enough) if self.is_thorough else (MOST_BRIEFLY, ENOUGH_NEXT)
        least = LEAST_GAIN if before.drafts else LEAST_SCORE
        gains = sorted(
            ((self._adds(before, draft), at, draft) for at, some in enumerate(sources) for draft in some),
            key=lambda each: -each[0],
        )
        meanings, tries, texts = set[frozenset[str]](), Counter[object](), set[str]()
        for gain, source, draft in gains:
            if before.drafts and any(each.is_guess for each in (draft, *before.drafts)):
                continue
            if len(meanings) == enough or gain < least:
                return
            alike = (source, *sorted(at for at in draft.credit if self.sentence.worth[at] > WORTH["link"]))
            if tries[source] < most and tries[alike] < MOST_ALIKE and draft.text not in texts:
                texts.add(draft.text)
                tries.update([source])
                if not (longer := self._with(before, draft)):
                    tries.update([alike])
                elif self._meaning(longer.scene) not in meanings:
                    meanings.add(self._meaning(longer.scene))
                    yield longer

    def rewrites(self, error: NotRead, was_read: bool) -> list[Rewrite]:
        """Lists the best rewrites that differ in meaning. Those of a step with two readings begin with both."""
        drafts = self._drafts(was_read)
        found = latest = list(self._longer(Rewrite((), self.scene), drafts))
        for _ in range(MOST_CLAUSES - 1 if self.is_thorough and not self._has_more else 0):
            best = sorted((each for each in latest if each.score > LEAST_GAIN), key=lambda each: -each.score)[:WIDTH]
            latest = [longer for each in best for longer in self._longer(each, drafts)]
            found = found + latest
        if self.written.keyword == "then":  # A claim without one of its numbers could hold where the writer's does not.
            found = [each for each in found if each.credit.keys() >= self.sentence.figures]
        distinct: dict[frozenset[str], Rewrite] = {}
        for each in (*self._readings(error), *sorted(found, key=lambda each: -each.score)):
            distinct.setdefault(self._meaning(each.scene), each)
        return list(distinct.values())[:MOST_OPTIONS]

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
