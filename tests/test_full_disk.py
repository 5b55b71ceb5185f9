"""A file that cannot be written in full stays as it was."""

import subprocess
import sys

import pytest

from tests.session.games import PATROL

resource = pytest.importorskip("resource")
SIMULATE = ("simulate", PATROL, "--bot", "random", "-j", "1", "--seed", "1", "-n")


@pytest.mark.parametrize(
    "words",
    [
        (*SIMULATE, "1", "--csv"),
        (*SIMULATE, "30", "--csv"),
        (*SIMULATE, "1", "--html"),
        ("team", "--auto", "--force", "--out"),
    ],
)
def test_an_earlier_file_survives(tmp_path, words):
    out = tmp_path / "out" / "earlier"
    out.parent.mkdir()
    out.write_text("earlier results")
    ran = subprocess.run(
        [sys.executable, "-B", "-m", "mission", *words, out],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40)),
    )
    assert ran.returncode == 2 and "earlier: cannot be written" in ran.stderr
    assert [path.read_text() for path in out.parent.iterdir()] == ["earlier results"]
