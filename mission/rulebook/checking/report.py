"""Prints the results of `mission check` and the list of known steps, as text or as JSON."""

from collections.abc import Iterator, Sequence
from textwrap import dedent, indent
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from cards.errors import BadInput, did_you_mean
from cards.names import plural
from mission.console.hanging_indent import Hanging
from mission.core.gherkin import StepDefinition
from mission.rulebook.checking.check import CheckReport
from mission.rulebook.checking.scenario_run import Verdict
from mission.rulebook.checking.step_matching import KEYWORDS, Languages, example_line

LABELS = {
    "holds": ("holds", "green"),
    "answered": ("answered", "cyan"),
    "false": ("FALSE", "bold red"),
    "unclear": ("UNCLEAR", "bold yellow"),
}
EVERY_MODULE = "every module"


def draw_report(report: CheckReport, explain: bool = False) -> RenderableType:
    parts: list[RenderableType] = []
    file = None
    for verdict in report.verdicts:
        if verdict.case.file != file:
            file = verdict.case.file
            parts.append(Text(file, "bold"))
        label, style = LABELS[verdict.outcome]
        parts.append(Hanging(Text.assemble((label.ljust(9), style), verdict.case.name), 2, 9))
        if explain or verdict.outcome in ("answered", "false"):
            parts += [*_draw_reading(verdict), *_draw_play(verdict), Text()]
        elif verdict.played:
            parts += _draw_reading(verdict)
    return Group(*parts, Text(_summary(report), "bold"))


def _draw_reading(verdict: Verdict) -> Iterator[RenderableType]:
    """Shows each step that was not written as the manual has it, and what was assumed."""
    for at, step in enumerate(verdict.case.steps):
        read_as = verdict.reading.of(at)
        if [each.text for each in read_as] != [step.text]:
            yield Hanging(Text(f"'{step}' is read as{':' if read_as else ' the default.'}", "dim"), 4)
            yield from (Hanging(Text(line, "dim"), 6) for each in read_as for line in str(each).split("\n"))
    yield from (Hanging(Text(f"Assumed: {sentence}", "yellow"), 4) for sentence in verdict.reading.assumed)


def _draw_play(verdict: Verdict) -> Iterator[RenderableType]:
    """The steps of play, each with the events that it caused."""
    if verdict.opening:
        yield Hanging(Text("At the start", "dim"), 4)
        yield from (Hanging(Text(str(event)), 6) for event in verdict.opening)
    has_events = bool(verdict.opening) and all(played.step.keyword != "when" for played in verdict.played)
    for played in verdict.played:
        step, stopped = played.step, played.step is verdict.stopped_at
        if played.asks:
            if not (has_events or played.events):
                yield Hanging(Text("Nothing happens."), 6)
            has_events = False
        elif step.keyword != "given" or played.events or stopped:
            place = f"  (line {step.line})" if stopped else ""
            yield Hanging(Text(f"{step}{place}", "bold" if stopped else "dim"), 4)
        for event in played.events:
            has_events = has_events or not played.asks
            yield Hanging(Text(str(event)), 6)
    if verdict.outcome == "false":
        lead = "Instead" if verdict.stopped_at else "At the end"
        yield Hanging(Text.assemble((f"{lead}: ", "bold red"), verdict.message), 4)


def _summary(report: CheckReport) -> str:
    counts = report.counts
    words = {"holds": "holds" if counts["holds"] == 1 else "hold", "unclear": "not understood"}
    tally = ", ".join(f"{count} {words.get(outcome, outcome)}" for outcome, count in counts.items() if count)
    unread = {problem.file for problem in report.problems} - {verdict.case.file for verdict in report.verdicts}
    left_out = f" {plural(len(unread), 'file')} not run." if unread else ""
    return f"{plural(len(report.verdicts), 'scenario')}: {tally}.{left_out}"


def report_json(report: CheckReport) -> dict[str, Any]:
    return {
        "counts": report.counts,
        "scenarios": [_verdict_json(verdict) for verdict in report.verdicts],
        "problems": [problem._asdict() for problem in report.problems],
    }


def _verdict_json(verdict: Verdict) -> dict[str, Any]:
    return {
        "file": verdict.case.file,
        "line": verdict.case.line,
        "name": verdict.case.name,
        "outcome": verdict.outcome,
        "message": verdict.message or None,
        "stopped_at": verdict.stopped_at.line if verdict.stopped_at else None,
        "opening": [event.to_json() for event in verdict.opening],
        "assumed": verdict.reading.assumed,
        "assumed_steps": verdict.assumed_steps,
        "steps": [
            {
                "line": each.step.line,
                "text": str(each.step),
                "read_as": verdict.read_as(each.step),
                "events": [event.to_json() for event in each.events],
            }
            for each in verdict.played
        ],
    }


def find_steps(words: Sequence[str] = ()) -> dict[str, list[StepDefinition]]:
    """The steps by the modules that understand them; only those with all the words, if any are given."""
    languages = Languages()
    groups: dict[str, list[StepDefinition]] = {}
    for language in languages:
        groups.setdefault(EVERY_MODULE, language.common)
        modules = ", ".join(module.name for module in language.modules)
        groups[modules] = language.vocabulary.steps
    if languages.broken:
        raise BadInput(" ".join(languages.broken.values()))
    found = {}
    for modules, steps in groups.items():
        texts = [(step, f"{modules} {step.keyword} {step.example} {' '.join(step.forms)}".lower()) for step in steps]
        if fitting := [step for step, text in texts if all(word.lower() in text for word in words)]:
            found[modules] = sorted(fitting, key=lambda step: KEYWORDS.index(step.keyword))
    if not found:
        known = {word for steps in groups.values() for step in steps for word in step.example.split()}
        raise BadInput(f"No step has '{' '.join(words)}' in it.{did_you_mean(' '.join(words), known)}")
    return found


def _example(step: StepDefinition) -> str:
    """Returns the step's example with its table or text block indented below it, ready to paste."""
    below = indent(dedent(step.example.strip().partition("\n")[2]), "  ")
    return f"{example_line(step)}\n{below}".rstrip()


def draw_steps(groups: dict[str, list[StepDefinition]]) -> RenderableType:
    parts = []
    for modules, steps in groups.items():
        parts += [Text(), Text(f"Steps of {modules}", "bold")]
        for step in steps:
            example = Text("  " + _example(step).replace("\n", "\n  "))
            example.stylize("cyan", 2, 2 + len(step.keyword))
            parts += [example, *(Text.assemble(("    or ", "dim"), form) for form in step.forms)]
    return Group(*parts[1:])


def steps_json(groups: dict[str, list[StepDefinition]]) -> list[dict[str, Any]]:
    return [
        {
            "modules": [] if modules == EVERY_MODULE else modules.split(", "),
            "keyword": step.keyword,
            "example": _example(step),
            "forms": [f"{step.keyword.title()} {form}" for form in step.forms],
            "pattern": step.pattern,
        }
        for modules, steps in groups.items()
        for step in steps
    ]
