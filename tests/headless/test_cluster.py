import socket
import subprocess
import sys
from pathlib import Path

import pytest

from mission.headless import workers
from mission.headless.simulation import simulate

distributed = pytest.importorskip("distributed")

WORKER = """
import asyncio, sys, distributed
async def serve():
    async with distributed.Worker(sys.argv[1], host="127.0.0.1", nthreads=1, dashboard=False,
                                  dashboard_address="127.0.0.1:0", local_directory=".") as worker:
        await worker.finished()
asyncio.run(serve())
"""


@pytest.fixture
def scheduler():
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", protocol="tcp", dashboard_address=None, scheduler_kwargs=quiet
    ) as cluster:
        yield cluster


def test_a_cluster_gives_the_same_totals_though_a_worker_is_killed(scheduler, write_bot, patrol):
    # The first worker to reach this seed is killed in the middle of the game.
    bot = write_bot(
        "sapper",
        "if game.state.seed == 25 and not os.path.exists('killed'):",
        "    pathlib.Path('killed').write_text(str(os.getpid()))",
        "    os.kill(os.getpid(), getattr(signal, 'SIGKILL', signal.SIGTERM))",
    )
    address = scheduler.scheduler_address
    crew = [subprocess.Popen([sys.executable, "-c", WORKER, address], stderr=subprocess.DEVNULL) for _ in range(2)]
    try:
        scheduler.wait_for_workers(2, timeout=120)
        totals = simulate(patrol, 40, seed=10, cluster=address, vary={"bot": ["random", bot]})
        assert Path("killed").exists() and sorted(worker.poll() is None for worker in crew) == [False, True]
    finally:
        for worker in crew:
            worker.kill()
            worker.wait()
    assert totals == simulate(patrol, 40, seed=10, jobs=1, vary={"bot": ["random", bot]})


def test_a_scheduler_without_workers_is_given_up(cli, monkeypatch, scheduler, patrol):
    monkeypatch.setattr(workers, "WORKER_SECONDS", 1)
    assert "no worker" in cli("simulate", patrol, "--cluster", scheduler.scheduler_address, status=2).stderr


def test_an_unreachable_scheduler_is_bad_input(cli, monkeypatch, patrol):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # Ours, and not listening.
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        result = cli("simulate", patrol, "--cluster", address, status=2)
    assert f"Cannot reach a dask scheduler at {address}" in result.stderr
