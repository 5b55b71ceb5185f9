"""Writes a report as JUnit XML or Cucumber JSON, with the paths, lines and tags of the user's own files."""

import json
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from cards.names import slug
from mission.core.gherkin_names import escaped
from mission.rulebook.checking.check import CheckReport
from mission.rulebook.checking.feature_file import Document, Problem, WrittenStep
from mission.rulebook.checking.scenario_run import Verdict

NOT_RUN = "The file cannot be understood"


def _by_file(report: CheckReport) -> Iterator[tuple[Document, list[Verdict], list[Problem]]]:
    """Each file with its verdicts or, if it was not run, its problems."""
    for document in report.documents:
        verdicts = [verdict for verdict in report.verdicts if verdict.case.file == document.file]
        yield document, verdicts, [] if verdicts else [each for each in report.problems if each.file == document.file]


def _text(text: str) -> str:
    """Escapes control characters, which XML does not allow."""
    return "\n".join(map(escaped, text.split("\n")))


def junit_xml(report: CheckReport) -> bytes:
    """Uses only the elements and attributes that Jenkins' schema, junit-10.xsd, allows."""
    root = Element("testsuites", name="mission check")
    for document, verdicts, problems in _by_file(report):
        file, name = _text(document.file), _text(document.name or document.file)
        suite = SubElement(root, "testsuite", name=name, file=file)
        if problems:
            test = SubElement(suite, "testcase", name=NOT_RUN, classname=name)
            error = SubElement(test, "error", message=_text(problems[0].message))
            error.text = _text("\n".join(map(str, problems)))
        for verdict in verdicts:
            test = SubElement(suite, "testcase", name=_text(verdict.case.name), classname=name)
            _fill_test(test, verdict)
        _count(suite)
        suite.set("skipped", "0")
    _count(root)
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _fill_test(test: Element, verdict: Verdict) -> None:
    test.set("time", f"{sum(played.seconds for played in verdict.played):.3f}")
    if kind := {"false": "failure", "unclear": "error"}.get(verdict.outcome):
        fault = SubElement(test, kind, message=_text(verdict.message))
        fault.text = _text(f"{verdict.case.file}:{verdict.line}: {verdict.message}")
    place = " ".join([f"{verdict.case.file}:{verdict.case.line}", *(f"@{tag}" for tag in verdict.case.tags)])
    lines = [place, *map(str, verdict.opening)]
    for played in verdict.played:
        lines += [str(played.step), *(f"  {event}" for event in played.events)]
    SubElement(test, "system-out").text = _text("\n".join(lines))


def _count(group: Element) -> None:
    for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
        group.set(attribute, str(len(list(group.iter(tag)))))
    group.set("time", f"{sum(float(test.get('time', 0)) for test in group.iter('testcase')):.3f}")


def cucumber_json(report: CheckReport) -> bytes:
    features = []
    for document, verdicts, problems in _by_file(report):
        name = document.name or document.file
        elements = [_scenario(slug(name), verdict) for verdict in verdicts]
        if problems:
            steps = [
                {"keyword": "* ", "name": NOT_RUN, "line": each.line, "result": _result("failed", each.message)}
                for each in problems
            ]
            elements.append(_heading("Scenario", slug(name), NOT_RUN, problems[0].line, ()) | {"steps": steps})
        heading = _heading("Feature", slug(name), name, document.line, document.tags)
        features.append(heading | {"uri": document.file, "elements": elements})
    return (json.dumps(features, indent=2) + "\n").encode()


def _heading(keyword: str, key: str, name: str, line: int, tags: tuple[str, ...]) -> dict[str, Any]:
    named = [{"name": f"@{tag}", "line": line} for tag in tags]
    heading = {"keyword": keyword, "id": key, "name": name, "description": "", "line": line, "tags": named}
    return heading | {"type": "scenario"} if keyword == "Scenario" else heading


def _result(status: str, message: str | None = None, seconds: float = 0) -> dict[str, Any]:
    return {"status": status, "duration": round(seconds * 1e9)} | ({"error_message": message} if message else {})


def _scenario(feature: str, verdict: Verdict) -> dict[str, Any]:
    case, steps = verdict.case, []
    seconds = {played.step.line: played.seconds for played in verdict.played}
    blamed = (verdict.stopped_at or case.steps[-1]).line if verdict.message and case.steps else None
    for step in case.steps:
        if step.line == blamed:
            result = _result("failed", verdict.message, seconds.get(step.line, 0))
        else:
            result = _result("passed", None, seconds[step.line]) if step.line in seconds else _result("skipped")
        steps.append(_step(step) | {"result": result})
    if not steps:
        steps.append({"keyword": "* ", "name": "", "line": case.line, "result": _result("failed", verdict.message)})
    return _heading("Scenario", f"{feature};{slug(case.name)}", case.name, case.line, case.tags) | {"steps": steps}


def _step(step: WrittenStep) -> dict[str, Any]:
    fields: dict[str, Any] = {"keyword": f"{step.word} ", "name": step.text, "line": step.line}
    if step.rows:
        fields["rows"] = [{"cells": list(row)} for row in step.rows]
    if step.docstring is not None:
        fields["doc_string"] = {"value": step.docstring, "line": step.line + 1}
    return fields
