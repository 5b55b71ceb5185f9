"""Runs the examples in the README and docs/, each page in an empty folder of its own."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mission.cardgame.rules.turn.flow import OBJECTIVE_FLOW, TURN_FLOW
from mission.play.controller import BUG
from mission.rulebook.book import load_rules
from tests.device.conftest import site  # noqa: F401

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
# What each command must print, as a pattern.
PRINTS = {
    "play|resume": r"(Turn|Round) \d|, seed \d|Describe the set-up|1 first-contact",
    "run|replay": r"[Ss]uccess|[Ff]ailure|wins|[Dd]raw|outcome",
    "simulate": r"\d%|success_rate",
    "list|history": r"first-contact|No game",
    "rule": r"[A-Z]{3}-\d|[A-Z]{3} ",
    "check": r"\d+ scenarios?|Given|When|Then",
}
WENT_WRONG = ("Traceback", BUG, "There is no command")


def run(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command,
        shell=isinstance(command, str),
        cwd=folder,
        env={**os.environ, "PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=120,
    )
    report = f"{command}\n{done.stdout[-2000:]}\n{done.stderr[-2000:]}"
    assert done.returncode == 0, report
    assert not any(words in done.stdout + done.stderr for words in WENT_WRONG), report
    if isinstance(command, str):
        check_results(command.partition(" #")[0], done.stdout, folder)
    else:
        assert done.stdout.strip() or "print(" not in command[-1], report


def check_results(line, printed, folder):
    """The command printed what such a command prints, and wrote each file that it names."""
    for name in re.findall(r"(?:--out|--csv|--html|--save|--junit|--cucumber-json|>) (\S+)", line):
        assert (folder / name).stat().st_size, line
    if " > " in line or not (called := re.search(r"\bmission (\w+)", line)):
        return
    pattern = next((pattern for names, pattern in PRINTS.items() if called[1] in names.split("|")), r"\w")
    assert re.search(pattern, printed, re.MULTILINE), f"{line}\n{printed[-2000:]}"
    if " --json" in line and "|" not in line:
        assert json.loads(printed), line


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page_run(page, tmp_path):
    for language, title, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            (tmp_path / title).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title).write_text(text, encoding="utf-8")
        elif language == "sh":
            for line in text.replace("\\\n", " ").splitlines():
                run(line, tmp_path)
        elif language == "console":
            # Too long to run whole, so each simulation that needs no cluster plays one game.
            for line in re.findall(r"^mission simulate (?!.*--cluster).* -n \d+.*$", text, re.MULTILINE):
                run(re.sub(r" -n \d+", " -n 1", line), tmp_path)
        elif language == "python":
            run([sys.executable, "-c", text], tmp_path)
        elif language == "gherkin" and text.startswith("Feature:"):
            (tmp_path / "example.feature").write_text(text, encoding="utf-8")
            run("mission check example.feature", tmp_path)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_of_a_page_lead_somewhere(page):
    text = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_rules_and_files_that_a_page_names_exist(page):
    text, rules = BLOCK.sub("", page.read_text(encoding="utf-8")), {rule.id for rule in load_rules()}
    families = "|".join({rule.partition("-")[0] for rule in rules})
    assert set(re.findall(rf"\b(?:{families})-\d+", text)) - rules == set()
    paths = re.findall(r"`((?:mission|cards|tests|features)/[\w./-]*)`", text)
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_opens_with_the_table_and_two_commands_of_one_line():
    first_screen = PAGES[0].read_text(encoding="utf-8").partition("\n## ")[0]
    [serve], [test] = (text.splitlines() for _, _, text in BLOCK.findall(first_screen))
    assert "(docs/table.png)" in first_screen
    assert serve.endswith("mission serve")
    assert "pytest" in test


def test_the_readme_names_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


@pytest.mark.parametrize("flow", [TURN_FLOW, OBJECTIVE_FLOW], ids=lambda flow: flow.name)
def test_the_diagrams_are_those_of_the_tables(flow):
    assert flow.diagram() in (ROOT / "docs/architecture.md").read_text(encoding="utf-8"), flow.diagram()


# What makes each benchmark small, and something that it must print. Its figures are not judged here.
SMALL = {
    "speed": ("0.1", "of catanatron"),
    "scaling jobs": ("1", "times as fast"),
    "scaling memory": ("2", "--jobs 2"),
    "prompt": ("1", "of the start-up"),
    "browser": ("1 2 2", "0 games lost or doubled"),
    "on_device": ("SITE 1 2 3", "times the server's"),
    "devices": ("2", "times a lone device"),
    "collection": ("37 HEAD", "import beside HEAD"),
    "strength": ("1 search:1", "in all"),
    "release": ("HEAD 1", "first prompt takes"),
    "taps": ("HEAD 1 first-contact 6", "missions take"),
    "checking": ("HEAD 3 1", "newcomer's words"),
    "new_game": ("", " ms)"),
    "teams": ("5 1 1", "mean: quick"),
    "review chances": ("2", "Brier"),
    "bots": ("HEAD tactical 1 first-contact", "in all"),
    "printed missions": ("tests/data/marsh smugglers 1 5 river-patrol", "in all"),
    "printed options": ("tests/data/marsh smugglers 1 river-patrol", "shared_xp"),
    "campaigns grades": ("1 arrears", "arrears: won"),
    "soak": ("10", "cardgame:"),
}
JUDGE_THEIR_TIMES = (
    "prompt",
    "browser",
    "devices",
    "on_device",
    "collection",
    "release",
    "taps",
    "checking",
)  # They exit with 1 when a figure is missed.


def test_every_benchmark_of_the_manual_has_a_small_run():
    manual = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    named = re.findall(r"^python -m tests\.bench\.(\w+)", manual, re.MULTILINE)
    assert set(named) == {name.split()[0] for name in SMALL}


@pytest.mark.slow
@pytest.mark.parametrize("name", SMALL)
def test_a_benchmark_runs(name, request):
    if name == "speed":
        pytest.importorskip("catanatron", reason="the extra 'bench' is not installed")
    if name in ("release", "taps", "bots", "collection") and not (ROOT / ".git").exists():
        pytest.skip("it needs the git history")
    arguments, prints = SMALL[name]
    words = [request.getfixturevalue("site") if word == "SITE" else word for word in f"{name} {arguments}".split()]
    command = [sys.executable, "-m", f"tests.bench.{words[0]}", *words[1:]]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=240)
    report = done.stdout + done.stderr
    assert done.returncode in ((0, 1) if name in JUDGE_THEIR_TIMES else (0,)), report
    assert "Traceback" not in report, report
    assert any(prints in line and re.search(r"\d", line) for line in done.stdout.splitlines()), report
