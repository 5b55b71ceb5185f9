import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Many tests start the command, and compiling it afresh each time would double what they take.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def mission_home(tmp_path, monkeypatch):
    """No test touches the real folder of saves and packs."""
    home = tmp_path / "home"
    monkeypatch.setenv("MISSION_HOME", str(home))
    return home
