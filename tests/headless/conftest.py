import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from mission.cli import commands

SCENARIOS = Path(__file__).parents[1] / "data" / "marsh" / "scenarios"


@pytest.fixture
def patrol():
    return str(SCENARIOS / "patrol.toml")


@pytest.fixture
def depot():
    return str(SCENARIOS / "depot.toml")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Each test works in an empty folder, and the bots that it writes there are forgotten after it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    for path in tmp_path.glob("*.py"):
        sys.modules.pop(path.stem, None)


@pytest.fixture
def cli():
    def invoke(*words, status=0, input=None):
        result = CliRunner().invoke(commands, list(map(str, words)), input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture
def cli_json(cli):
    return lambda *words, **more: json.loads(cli(*words, "--json", **more).stdout)


@pytest.fixture
def write_bot():
    """Writes a bot that runs some lines and then plays the last listed move, and gives its name."""

    def write(name, *lines):
        body = "".join(f"        {line}\n" for line in lines)
        head = "import os, pathlib, signal\nclass Bot:\n    def __init__(self, seed):\n        self.seed = seed\n"
        Path(f"{name}.py").write_text(f"{head}    def choose(self, game):\n{body}        return game.moves()[-1]\n")
        return f"{name}:Bot"

    return write
