import pytest
from click.testing import CliRunner

from mission.cli import commands
from mission.core import registry
from mission.rulebook import book
from tests.rulebook.ladder import MODULES


@pytest.fixture
def ladder(monkeypatch, tmp_path):
    """The ladder and the rope are the only modules, and theirs is the only rulebook."""
    modules = list(MODULES)
    monkeypatch.setattr(registry, "modules", lambda: modules)
    monkeypatch.setattr(book, "own_features", lambda: tmp_path / "no-features")
    book.load_rules.cache_clear()
    yield modules
    book.load_rules.cache_clear()


@pytest.fixture
def mission(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    return lambda *arguments: CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)
