import os
import shutil
import subprocess
import sys

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from tests.device.hosting import Host
from tests.web.conftest import browser, context  # noqa: F401

NO_NODE = "The site's tests need Node.js and npm."
SECRET = "Unshared Oilskin"

expect.set_options(timeout=60_000)  # Python starts afresh in many of these tests.


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder that `mission site` builds, once for all workers, from a home that has a card of its own."""
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("MISSION_REQUIRE_BROWSER") else pytest.skip)(NO_NODE)
    scratch = tmp_path_factory.getbasetemp()
    scratch = scratch.parent if "PYTEST_XDIST_WORKER" in os.environ else scratch
    with FileLock(scratch / "site.lock"):
        if not (scratch / "site" / "service-worker.js").exists():
            (packs := scratch / "builder" / "packs").mkdir(parents=True, exist_ok=True)
            (packs / "mine.toml").write_text(f'[[equipment]]\nid = "oilskin"\nname = "{SECRET}"\ncost = 1\n')
            environment = os.environ | {"MISSION_HOME": str(packs.parent)}
            subprocess.run([sys.executable, "-m", "mission", "site", scratch / "site"], env=environment, check=True)
    return scratch / "site"


@pytest.fixture
def host(site):
    with Host(site) as host:
        yield host
    assert [path for path in host.asked if not path.startswith(host.path)] == []
