"""Chooses the suggestions for all of a scenario's refused steps together, so that the scenario runs with them."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from mission.rulebook.checking.feature_file import Case, WrittenStep
from mission.rulebook.checking.reading.parts import NotRead
from mission.rulebook.checking.reading.reader import read_scenario
from mission.rulebook.checking.reading.scene import Scene
from mission.rulebook.checking.scenario_run import ScenarioRun
from mission.rulebook.checking.step_matching import KEYWORDS, Language
from mission.rulebook.checking.suggesting.effort import Effort
from mission.rulebook.checking.suggesting.gist import Gist
from mission.rulebook.checking.suggesting.options import MUCH_WORSE, Rewrite, Rewriter, has_a_pronoun, read_on
from mission.rulebook.checking.suggesting.step_index import index_of

MOST_SHOWN = 6
MOST_OTHERS = 2
MOST_MENDED, MOST_BRIEFLY = 8, 40  # The steps of one scenario.
MOST_RUNS = 25  # In search of a set of rewrites with which the scenario gets a verdict.
ONLY_A_STORY = 1.5  # If no rewrite scores this, the step may have nothing in it for the engine.
CLOSE, CLEARLY_WORSE = 1.4, 0.5
MOST_OF_IT = 0.55
LAST_RESORT = -3
ASKS = "what happens?"
WHO = "The verdict depends on who 'he' or 'she' is. Give the name."

Picks = Mapping[int, int]  # For each step that is mended, the place of one of its rewrites.


class StepAdvice(NamedTuple):
    suggestions: tuple[str, ...]
    unknown_words: Sequence[str] = ()
    can_stay: bool = False  # Whether it is read as it stands, once the steps above it are mended.
    reason: str = ""


class Adviser:
    """Mends the steps in order, each as if the best suggestions for those above it had been taken."""

    def __init__(
        self, language: Language, case: Case, faulty: Collection[int], effort: Effort, packs: Sequence[str] = ()
    ) -> None:
        self.language, self.case, self.effort, self.packs = language, case, effort, packs
        self.rewrites: dict[int, list[Rewrite]] = {}
        self._gist = Gist(index_of(language), case.steps)
        self._advice: dict[int, StepAdvice] = {}
        self._stops: dict[object, int | None] = {}
        self._rewriters: dict[int, Rewriter] = {}
        self._for_others: set[tuple[str, ...]] = set()  # Those that need another choice for the step above.
        self._so_far: dict[int, int] = {}
        self._unsettled: dict[int, bool] = {}  # The steps with a doubtful pronoun, and whether each was refused.
        scene = language.grammar.new_scene(language.grammar)
        for at in range(len(case.steps)):
            if effort.is_spent or len(self.rewrites) >= MOST_BRIEFLY:
                break
            scene = self._mend(at, scene, at in faulty)

    @property
    def _is_thorough(self) -> bool:
        return self.effort.is_thorough and len(self.rewrites) <= MOST_MENDED

    def _mend(self, at: int, scene: Scene, is_faulty: bool) -> Scene:
        step = self.case.steps[at]
        try:
            after = read_on(self.language, scene, step, names_known=is_faulty)
            is_unsettled = len(after.choices) > len(scene.choices) and has_a_pronoun(step.text)
            if not is_faulty:
                return self._settle(at, scene, after, is_faulty) if is_unsettled and self._is_thorough else after
            if not self.rewrites or self._is_late(at) or (self._is_thorough and self._stop(self._so_far, at + 1) == at):
                raise NotRead
            self.rewrites[at], self._advice[at] = [Rewrite((step,), after)], StepAdvice((), can_stay=True)
            self._so_far[at] = 0
            return self._settle(at, scene, after, True) if is_unsettled and self._is_thorough else after
        except NotRead as error:
            self.effort.count_step()
            rewriter = self._rewriters[at] = Rewriter(self.language, scene, step, self._is_thorough, self._gist)
            found = [] if self._is_late(at) else rewriter.rewrites(error)
            others = [*self._rekeyed(at, rewriter), *self._with_table(rewriter), *found]
            others += self._after_others(at, others) if self._is_thorough and not self._is_late(at) else ()
            self.rewrites[at] = [*(each for each in others if each.steps != (step,)), self._last_resort(at, rewriter)]
            self._advice[at] = StepAdvice((), rewriter.sentence.unknown_words(), reason=str(error))
            return self.rewrites[at][self._first_that_runs(at)].scene

    def _after_others(self, at: int, found: Sequence[Rewrite]) -> list[Rewrite]:
        """Lists the further steps that could follow if the writer takes another suggestion for the step above."""
        step, seen, more = self.case.steps[at], {each.texts for each in found}, []
        above = [each for pick, each in enumerate(self.rewrites.get(at - 1, ())) if pick != self._so_far[at - 1]]
        for other in [each for each in above if each.is_borrowed][
            : MOST_OTHERS * (not step.rows and not step.docstring)
        ]:
            for each in Rewriter(self.language, other.scene, step, True, self._gist).borrowed()[:MOST_OTHERS]:
                more += [each] * (each.texts not in seen)
                seen.add(each.texts)
        self._for_others |= {each.texts for each in more}
        return more

    def _settle(self, at: int, scene: Scene, after: Scene, is_faulty: bool) -> Scene:
        """Offers names for a "he" or "she" that was read by supposing who it is, in case the verdict turns on that."""
        step = self.case.steps[at]
        rewriter = self._rewriters[at] = Rewriter(self.language, scene, step, True, self._gist)
        self.rewrites[at] = [Rewrite((step,), after), *rewriter.naming_its_people(), self._last_resort(at, rewriter)]
        self._advice[at], self._so_far[at] = StepAdvice((), can_stay=True, reason=WHO), 0
        self._unsettled[at] = is_faulty
        return after

    def _is_late(self, at: int) -> bool:
        steps = self.case.steps
        return steps[at].keyword == "given" and any(each.keyword != "given" for each in steps[:at])

    def _first_that_runs(self, at: int) -> int:
        """The later steps are mended in the light of this one, so it must at least be playable."""
        picks = range(len(self.rewrites[at]) if self._is_thorough and self.case.steps[at].keyword != "then" else 0)
        runs = (
            pick for pick in picks if self._stop({**self._so_far, at: pick}, at + 1) in (None, len(self.case.steps))
        )
        self._so_far[at] = next(runs, 0)
        return self._so_far[at]

    def _leads(self, at: int) -> bool:
        """Whether the next step takes its keyword from this one."""
        return any(not step.says_keyword for step in self.case.steps[at + 1 : at + 2])

    def _rekeyed(self, at: int, rewriter: Rewriter) -> Iterator[Rewrite]:
        """Yields the step with the keyword that the manual gives it, where the scenario stays in order."""
        steps, step, is_late = self.case.steps, self.case.steps[at], self._is_late(at)
        for keyword in KEYWORDS:
            if keyword == "given":
                fits = all(each.keyword == "given" for each in steps[:at])
            else:
                fits = all(each.keyword != "given" for each in steps[at + 1 :]) and step.keyword != "given"
            is_known = self.language.meanings(keyword, step.text) and not self._leads(at)
            if keyword != step.keyword and ((fits and is_known) or (is_late and keyword == "when")):
                with suppress(NotRead):
                    other = replace(step, keyword=keyword)
                    yield Rewrite((other,), read_on(self.language, rewriter.scene, other), sum(rewriter.sentence.worth))

    def _with_table(self, rewriter: Rewriter) -> Iterator[Rewrite]:
        """Gives a step that lacks its table the one that the manual shows."""
        step = rewriter.written
        for meaning in self.language.meanings(step.keyword, step.text) if step.rows is None else ():
            lines = [line.strip() for line in meaning.step.example.splitlines()]
            if rows := [[cell.strip() for cell in line.strip("|").split("|")] for line in lines if line[:1] == "|"]:
                with suppress(NotRead):
                    other = replace(step, rows=rows)
                    yield Rewrite((other,), read_on(self.language, rewriter.scene, other), sum(rewriter.sentence.worth))

    def _last_resort(self, at: int, rewriter: Rewriter) -> Rewrite:
        """A Then can always ask what happens, and any other step can become a comment."""
        step = self.case.steps[at]
        asks = (replace(step, text=ASKS, rows=None, docstring=None),) if step.keyword == "then" else ()
        return Rewrite(asks, rewriter.scene, LAST_RESORT)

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
            run = ScenarioRun(replace(self.case, steps=steps), self.language, self.packs, reading)
            with suppress(Exception):  # The verdict records the error.
                for step in steps:
                    run.take_step(step)
                run.finish()
            stop, outcome = run.verdict.stopped_at, run.verdict.outcome
            if count and set(reading.refused) <= {min(reading.by_parts, default=-1)} and reading.refused:
                self._stops[key] = None  # What is still unsaid may come in a later step.
            elif outcome == "unclear" or (stop and stop.keyword != "then"):
                self._stops[key] = placed[stop.line][0] if stop else len(self.case.steps)
            else:
                self._stops[key] = placed[min(reading.refused)][0] if reading.refused else None
        return self._stops[key]

    def _best_picks(self) -> Picks:
        """Finds the best rewrites that give a verdict. Whether it is "holds" or "false" plays no part."""
        # A Then that only asks what happens would run after anything.
        ranges = [
            range(len(each) - (len(each) > 1 and (self.case.steps[at].keyword == "then" or at in self._unsettled)))
            for at, each in self.rewrites.items()
        ]
        most = max(2, int(2000 ** (1 / len(ranges))))
        sets = [dict(zip(self.rewrites, each, strict=True)) for each in product(*(each[:most] for each in ranges))]
        sets.sort(key=lambda picks: -sum(self.rewrites[at][pick].score for at, pick in picks.items()))
        failed: list[tuple[int, Picks]] = []

        def fails_alike(picks: Picks) -> bool:
            return any(all(picks[at] == other[at] for at in picks if at <= stop) for stop, other in failed)

        for picks in islice((each for each in sets if not fails_alike(each)), MOST_RUNS):
            if failed and not self._is_thorough:
                break
            if (stop := self._stop(picks)) is None:
                return picks
            failed.append((stop, picks))
        return max(failed, key=lambda each: each[0])[1]

    def advice(self) -> dict[int, StepAdvice]:
        best = self._best_picks() if self.rewrites and self._is_thorough else self._so_far
        advice = {at: self._advice[at]._replace(suggestions=self._shown(at, best)) for at in best}
        for at, is_faulty in self._unsettled.items():
            if 0 < best[at] < len(self.rewrites[at]) - 1:
                advice[at] = advice[at]._replace(can_stay=False)
            elif is_faulty:
                advice[at] = StepAdvice((_spelt(self.case.steps[at], self.rewrites[at][0]),), can_stay=True)
            else:
                del advice[at]
        return advice

    def _shown(self, at: int, best: Picks) -> tuple[str, ...]:
        """Keeps the rewrites that take the scenario as far as the best do, with those of the other steps."""
        rewrites, step = self.rewrites[at], self.case.steps[at]

        def runs(pick: int) -> bool:
            if not self._is_thorough:
                return True
            stop, reach = self._stop({**best, at: pick}), self._stop(best)
            if rewrites[pick].is_borrowed and (
                (stop != at and stop in self.rewrites) or rewrites[pick].texts in self._for_others
            ):
                return True  # Another suggestion for the step that stops it may suit this one.
            return stop is None or (reach is not None and stop >= reach and (stop != at or len(self.rewrites) > 1))

        last = len(rewrites) - 1
        top = max(each.score for each in rewrites)
        worth = sum(self._rewriters[at].sentence.worth) if at in self._rewriters else 0
        fair = _worth_showing(rewrites[:last], worth)
        picks: list[int] = []
        # A set of suggestions that runs is not put first if it says much less than the best do.
        first = [best[at]] * (best[at] != last and (best[at] in fair[:2] or rewrites[best[at]].score > top - CLOSE))
        for pick in dict.fromkeys([*(first if last else [0]), *fair]):
            if len(picks) < MOST_SHOWN and not any(rewrites[pick].is_part_of(rewrites[each]) for each in picks):
                # What says most of the step is offered even if it gets no verdict, since it is what the writer means.
                is_nearest = rewrites[pick].score == top > max(ONLY_A_STORY, rewrites[best[at]].score + CLEARLY_WORSE)
                is_plain = not rewrites[pick].drafts and at not in self._unsettled
                picks += [pick] * (is_nearest or is_plain or runs(pick))
        picks = picks or [0]
        is_talk = step.keyword != "then" and len(picks) < MOST_SHOWN and top < worth / 3
        if (
            last not in picks
            and at not in self._unsettled
            and (best[at] == last or all(rewrites[pick].score < ONLY_A_STORY for pick in picks) or is_talk)
        ):
            picks = [*picks[: MOST_SHOWN - 1], last]
        if at in self._rewriters and (step.rows or step.docstring or (step.keyword == "when" and self._leads(at))):
            picks = [pick for pick in picks if pick != last]  # What stands below the step would change its meaning.
        return tuple(dict.fromkeys(filter(None, (self._worded(at, rewrites[pick]) for pick in picks))))

    def _worded(self, at: int, rewrite: Rewrite) -> str:
        """A verdict may rest on any number, so a suggestion that cannot keep one says so in a comment."""
        if not rewrite.drafts:
            return _spelt(self.case.steps[at], rewrite)
        rewriter = self._rewriters[at]
        text, lost = _spelt(rewriter.written, rewriter.on_one_line(rewrite)), rewriter.sentence.left_out(rewrite.credit)
        return f"{text}\n# Left out: {'; '.join(lost)}" if text and lost else text


def _worth_showing(rewrites: Sequence[Rewrite], worth: float) -> list[int]:
    """A score says little of which kind has the writer's meaning, so the best of each kind take turns.

    The less of the step's worth the best conveys, the more of the worked examples' steps are shown.
    """
    top = max((each.score for each in rewrites), default=0)
    order = sorted(range(len(rewrites)), key=lambda at: -rewrites[at].score)
    own, borrowed = ([at for at in order if rewrites[at].is_borrowed == kind] for kind in (False, True))
    own = [at for at in own if rewrites[at].score > top - MUCH_WORSE]
    margin = CLOSE if top > MOST_OF_IT * worth else MUCH_WORSE
    borrowed = [at for at in borrowed if rewrites[at].score > rewrites[borrowed[0]].score - margin]
    first = {*own[:2], *borrowed[:4]}
    return sorted((at for at in order if at in own or at in borrowed), key=lambda at: at not in first)


def _spelt(written: WrittenStep, rewrite: Rewrite) -> str:
    """An outline gets its placeholders back. The text is empty if it has lost the value of one."""
    lines = [] if rewrite.steps else [f"# {written}"]
    for place, step in enumerate(rewrite.steps):
        lines.append(f"{'And' if place else step.keyword.title()} {step.text}")
        lines += [f"| {' | '.join(row)} |" for row in step.rows or () if step.rows is not written.rows]
    text = "\n".join(lines)
    for placeholder, value in written.blanks:
        text, count = re.subn(
            rf"(?<![\w<]){re.escape(value)}(?![\w>])", placeholder.replace("\\", r"\\"), text, count=1
        )
        if not count and rewrite.score != LAST_RESORT:
            return ""
    return text
