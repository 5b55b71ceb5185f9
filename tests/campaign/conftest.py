import pytest
from click.testing import CliRunner

from mission.cli import commands


@pytest.fixture
def mission(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")

    def invoke(*arguments, typed=()):
        text = "".join(f"{line}\n" for line in typed)
        return CliRunner().invoke(commands, ["campaign", *map(str, arguments)], input=text, catch_exceptions=False)

    return invoke
