"""Chooses the suggestions for all of a scenario's refused steps together, so that the scenario runs with them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from mission.rulebook.checking.feature_file import Case, WrittenStep
from mission.rulebook.checking.reading.parts import NotRead
from mission.rulebook.checking.reading.reader import read_scenario
from mission.rulebook.checking.scenario_run import ScenarioRun
from mission.rulebook.checking.step_matching import KEYWORDS, Language
from mission.rulebook.checking.suggesting.options import Rewrite, Rewriter, read_on

MOST_SHOWN = 4
MOST_MENDED = 8  # The steps of one scenario.
MOST_RUNS = 25  # In search of a set of rewrites with which the scenario gets a verdict.
ONLY_A_STORY = 1.0  # If no rewrite scores this, the step may have nothing in it for the engine.
LAST_RESORT = -3
ASKS = "what happens?"

Picks = Mapping[int, int]  # For each step that is mended, the place of one of its rewrites.


class StepAdvice(NamedTuple):
    suggestions: tuple[str, ...]
    unknown_words: Sequence[str] = ()
    can_stay: bool = False  # Whether it is read as it stands, once the steps above it are mended.
    reason: str = ""


class Adviser:
    def __init__(self, language: Language, case: Case, faulty: Collection[int]) -> None:
        self.language, self.case = language, case
        self.rewrites: dict[int, list[Rewrite]] = {}
        self._advice: dict[int, StepAdvice] = {}
        self._stops: dict[object, int | None] = {}
        self._rewriters: dict[int, Rewriter] = {}
        self._so_far: dict[int, int] = {}
        scene = language.grammar.new_scene(language.grammar)
        for at, step in enumerate(case.steps):
            try:
                after = read_on(language, scene, step, names_known=at in faulty)
                if at in faulty and self._stop(self._so_far, at + 1 if self.rewrites else None) == at:
                    raise NotRead
                if at in faulty and self.rewrites:
                    self.rewrites[at], self._advice[at] = [Rewrite((step,), after)], StepAdvice((), can_stay=True)
                    self._so_far[at] = 0
                scene = after
            except NotRead as error:
                if len(self.rewrites) >= MOST_MENDED:
                    break
                rewriter = self._rewriters[at] = Rewriter(language, scene, step)
                found = [each for each in rewriter.rewrites(error) if each.steps != (step,)]
                self.rewrites[at] = [*self._rekeyed(at, rewriter), *found, *self._last_resorts(at, rewriter)]
                self._advice[at] = StepAdvice((), rewriter.sentence.unknown_words(), reason=str(error))
                scene = self.rewrites[at][self._first_that_runs(at)].scene

    def _first_that_runs(self, at: int) -> int:
        """The later steps are mended in the light of this one, so it must at least be playable."""
        picks = range(len(self.rewrites[at]))
        runs = (
            pick for pick in picks if self._stop({**self._so_far, at: pick}, at + 1) in (None, len(self.case.steps))
        )
        self._so_far[at] = next(runs, 0) if self.case.steps[at].keyword != "then" else 0
        return self._so_far[at]

    def _leads(self, at: int) -> bool:
        """Whether the next step takes its keyword from this one."""
        return any(not step.says_keyword for step in self.case.steps[at + 1 : at + 2])

    def _rekeyed(self, at: int, rewriter: Rewriter) -> Iterator[Rewrite]:
        """Yields the step with the keyword that the manual gives it, where the scenario stays in order."""
        steps, step = self.case.steps, self.case.steps[at]
        for keyword in KEYWORDS:
            if keyword == "given":
                fits = all(each.keyword == "given" for each in steps[:at])
            else:
                fits = all(each.keyword != "given" for each in steps[at + 1 :]) and step.keyword != "given"
            if fits and not self._leads(at) and keyword != step.keyword and self.language.meanings(keyword, step.text):
                with suppress(NotRead):
                    other = replace(step, keyword=keyword)
                    yield Rewrite((other,), read_on(self.language, rewriter.scene, other), sum(rewriter.sentence.worth))

    def _last_resorts(self, at: int, rewriter: Rewriter) -> Iterator[Rewrite]:
        """A Then can always ask what happens, and any other step can become a comment."""
        step = self.case.steps[at]
        asks = (replace(step, text=ASKS, rows=None, docstring=None),) if step.keyword == "then" else ()
        yield Rewrite(asks, rewriter.scene, LAST_RESORT)

    def _stop(self, picks: Picks, count: int | None = None) -> int | None:
        """Runs the mended scenario. Returns the place of the step at which it is unclear, or None for a verdict."""
        key = (count, *picks.items())
        if key not in self._stops:
            placed = [
                (at, step)
                for at, written in enumerate(self.case.steps[:count])
                for step in (self.rewrites[at][picks[at]].steps if at in picks else (written,))
            ]
            placed += [(len(self.case.steps), WrittenStep(0, "Then", "then", ASKS))] if count else []
            steps = tuple(replace(step, line=line) for line, (_, step) in enumerate(placed))
            reading = read_scenario(self.language, steps)
            run = ScenarioRun(replace(self.case, steps=steps), self.language, (), reading)
            with suppress(Exception):  # The verdict records the error.
                for step in steps:
                    run.take_step(step)
                run.finish()
            stop, outcome = run.verdict.stopped_at, run.verdict.outcome
            if outcome == "unclear" or (stop and stop.keyword != "then"):
                self._stops[key] = placed[stop.line][0] if stop else len(self.case.steps)
            else:
                self._stops[key] = placed[min(reading.refused)][0] if reading.refused else None
        return self._stops[key]

    def _best_picks(self) -> Picks:
        """Finds the best rewrites that give a verdict. Whether it is "holds" or "false" plays no part."""
        ranges = [range(len(each)) for each in self.rewrites.values()]
        most = max(2, int(2000 ** (1 / len(ranges))))
        sets = [dict(zip(self.rewrites, each, strict=True)) for each in product(*(each[:most] for each in ranges))]
        sets.sort(key=lambda picks: -sum(self.rewrites[at][pick].score for at, pick in picks.items()))
        failed: list[tuple[int, Picks]] = []

        def fails_alike(picks: Picks) -> bool:
            return any(all(picks[at] == other[at] for at in picks if at <= stop) for stop, other in failed)

        for picks in islice((each for each in sets if not fails_alike(each)), MOST_RUNS):
            if (stop := self._stop(picks)) is None:
                return picks
            failed.append((stop, picks))
        return max(failed, key=lambda each: each[0])[1]

    def advice(self) -> dict[int, StepAdvice]:
        best = self._best_picks() if self.rewrites else {}
        return {at: self._advice[at]._replace(suggestions=self._shown(at, best)) for at in best}

    def _shown(self, at: int, best: Picks) -> tuple[str, ...]:
        """Keeps the rewrites that take the scenario as far as the best do, with those of the other steps."""
        rewrites, end = self.rewrites[at], len(self.case.steps) + 1
        reach = min(each for each in (self._stop(best), end) if each is not None)

        def runs(pick: int) -> bool:
            stop = self._stop({**best, at: pick})
            return stop is None or (stop >= reach and stop != at)

        last = len(rewrites) - 1
        picks = list(islice(filter(runs, dict.fromkeys([best[at], *range(last)])), MOST_SHOWN))
        if last not in picks and all(rewrites[pick].score < ONLY_A_STORY for pick in picks):
            picks = [*picks[: MOST_SHOWN - 1], last]
        shown = (rewrites[pick] for pick in picks)
        return tuple(self._spelt(at, self._rewriters[at].on_one_line(each) if each.drafts else each) for each in shown)

    def _spelt(self, at: int, rewrite: Rewrite) -> str:
        written, steps = self.case.steps[at], rewrite.steps
        if not steps:
            return f"# {written}"
        lines = []
        for place, step in enumerate(steps):
            lines.append(f"{'And' if place else step.keyword.title()} {step.text}")
            lines += [f"| {' | '.join(row)} |" for row in step.rows or () if step.rows is not written.rows]
        return "\n".join(lines)
