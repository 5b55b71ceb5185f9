import json
import re
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from mission.headless import workers
from mission.headless.simulation import simulate

distributed = pytest.importorskip("distributed")
psutil = pytest.importorskip("psutil")  # It comes with distributed.

MANUAL = (Path(__file__).parents[2] / "docs" / "simulating.md").read_text(encoding="utf-8")
KILL = "getattr(signal, 'SIGKILL', signal.SIGTERM)"


@pytest.fixture
def dask(monkeypatch, tmp_path):
    """Starts `dask scheduler` or `dask worker` just as the manual has it, but on a free port."""
    monkeypatch.setenv("DASK_TEMPORARY_DIRECTORY", str(tmp_path))
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = str(free.getsockname()[1])
    started = []

    def start(what):
        [line] = re.findall(rf"^dask {what} .*8786.*", MANUAL, re.MULTILINE)
        words = [sys.executable, "-m", *line.replace("8786", port).split()]
        with Path(f"{what}.log").open("w") as log:
            started.append(psutil.Popen(words, stdout=log, stderr=subprocess.STDOUT))
        return started[-1]

    start.address = f"tcp://127.0.0.1:{port}"
    yield start
    for process in reversed(started):
        with suppress(psutil.NoSuchProcess):
            children = process.children(recursive=True)
            for each in (process, *children):
                with suppress(psutil.NoSuchProcess):
                    each.kill()
        process.wait()


def test_a_cluster_outlives_a_worker_and_reports_what_it_has_when_the_scheduler_goes(
    caplog, cli, dask, monkeypatch, write_bot, patrol
):
    """One story, since starting a cluster takes seconds."""
    scheduler = dask("scheduler")
    with distributed.Client(dask.address, timeout=120, set_as_default=False) as client:
        with monkeypatch.context() as patch:
            patch.setattr(workers, "WORKER_SECONDS", 1)
            assert "no worker" in cli("simulate", patrol, "--cluster", dask.address, status=2).stderr
        dask("worker")
        client.wait_for_workers(2, timeout=120)

    # The first worker to reach this seed is killed in the middle of the game.
    sapper = write_bot(
        "sapper",
        "if game.state.seed == 25 and not os.path.exists('killed'):",
        "    pathlib.Path('killed').touch()",
        f"    os.kill(os.getpid(), {KILL})",
    )
    totals = simulate(patrol, 40, seed=10, cluster=dask.address, vary={"bot": ["random", sapper]})
    assert Path("killed").exists()
    assert totals == simulate(patrol, 40, seed=10, jobs=1, vary={"bot": ["random", sapper]})
    save = Path(__file__).parents[1] / "session" / "fixtures" / "unfinished.json"
    monkeypatch.setattr("mission.cardgame.review.review.PLAY_OUTS", 8)
    assert cli("review", save, "--cluster", dask.address).stdout == cli("review", save, "-j", 1).stdout

    cutter = write_bot(
        "cutter",
        "if game.state.seed == 30 and not os.path.exists('cut'):",
        "    pathlib.Path('cut').touch()",
        f"    os.kill({scheduler.pid}, {KILL})",
    )
    run = ["simulate", patrol, "--seed", 0, "--bot", cutter, "--json"]
    result = cli(*run, "--cluster", dask.address, status=1)
    [report] = json.loads(result.stdout)
    assert 1 <= report["games"] <= 30
    assert f"The scheduler at {dask.address} was lost while the seeds {report['games']} to" in result.stderr
    assert not [record for record in caplog.records if record.name.startswith("distributed") and record.exc_info]
    assert [report] == json.loads(cli(*run, "-n", report["games"], "--jobs", 1).stdout)


def test_an_unreachable_scheduler_is_bad_input(cli, monkeypatch, patrol):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # Ours, and not listening.
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        result = cli("simulate", patrol, "--cluster", address, status=2)
    assert f"Cannot reach a dask scheduler at {address}" in result.stderr
