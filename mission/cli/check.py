from collections.abc import Sequence
from pathlib import Path

import click

from cards.errors import BadInput
from cards.files import write_atomically
from mission.cli.flags import json_flag, pack_flag
from mission.console.output import say, say_json

REPORT = click.Path(dir_okay=False, path_type=Path)


@click.command("check")
@click.argument("files", nargs=-1, metavar="FILE.feature...")
@click.option("--explain", is_flag=True, help="Tell the cited events of scenarios that hold, too.")
@click.option("--steps", is_flag=True, help="List the steps; words in place of files narrow the list.")
@click.option("--junit", type=REPORT, metavar="FILE", help="Also write the verdicts as JUnit XML.")
@click.option("--cucumber-json", type=REPORT, metavar="FILE", help="Also write them as Cucumber JSON.")
@pack_flag
@json_flag
def command(
    files: Sequence[str],
    explain: bool,
    steps: bool,
    junit: Path | None,
    cucumber_json: Path | None,
    packs: Sequence[str],
    as_json: bool,
) -> None:
    """Put your own rules questions, in Gherkin, to the engine.

    Exits with 0 when every scenario holds or is answered, 1 when one is false, and 2 when a scenario or a file
    cannot be understood. A folder stands for the .feature files in it.
    """
    from mission.console.console import make_console
    from mission.rulebook.checking import ci_reports
    from mission.rulebook.checking import report as reporting
    from mission.rulebook.checking.check import check

    if steps:
        groups = reporting.find_steps(files)
        if as_json:
            say_json(reporting.steps_json(groups))
        else:
            make_console().print(reporting.draw_steps(groups), soft_wrap=True)
        return
    if not files:
        raise BadInput("Name a .feature file to check. 'mission check --steps' lists the steps that it can use.")
    for path in filter(None, (junit, cucumber_json)):
        if path.suffix.lower() == ".feature":  # The report's own name was probably left out.
            raise BadInput(f"{path}: a report may not replace a feature file. Name it first: --junit report.xml")
    report = check(files, packs)
    if as_json:
        say_json(reporting.report_json(report))
    elif report.verdicts:
        make_console().print(reporting.draw_report(report, explain), soft_wrap=True)
    for problem in report.problems:
        say(str(problem), err=True)
    if junit:
        write_atomically(junit, ci_reports.junit_xml(report))
    if cucumber_json:
        write_atomically(cucumber_json, ci_reports.cucumber_json(report))
    click.get_current_context().exit(report.status)
