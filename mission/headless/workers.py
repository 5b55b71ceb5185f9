"""Plays batches in this process, on the local cores or on a cluster, and returns their results in order."""

import logging
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sized
from concurrent.futures import BrokenExecutor, CancelledError, Future, wait
from contextlib import contextmanager, suppress
from functools import cache
from multiprocessing import Pipe
from typing import Any, Protocol, TypeVar

from cards.errors import BadInput
from cards.progress import allow_stop
from mission.headless.interrupts import exit_on_sigterm, interrupt_blocked

WORTH_WORKERS = 2.0  # A run that needs fewer seconds than this is not worth starting workers for.
MOST_JOBS_A_CORE = 4  # More would only use up memory.
BATCHES_AHEAD = 4  # Batches queued for each worker, so that one slow batch leaves no worker idle.
IDLE_SECONDS = 300  # How long workers wait for more work.
POLL_SECONDS = 0.1
CONNECT_SECONDS = 3
WORKER_SECONDS = 30  # How long a cluster may be without any worker.
SCHEDULER_PORT = 8786

Batch = TypeVar("Batch")
Batch_co = TypeVar("Batch_co", covariant=True)
Finished = TypeVar("Finished")


class Batches(Protocol[Batch_co]):
    """Work that is handed out a batch at a time."""

    @property
    def left(self) -> Sized: ...

    def __iter__(self) -> Iterator[Batch_co]: ...

    def seconds_left(self) -> float: ...


class WorkersLost(Exception):
    """The games could not be finished, though none of them raised an error."""


def count_cores() -> int:
    if sys.platform == "emscripten":  # A browser starts no processes.
        return 1
    from joblib import cpu_count

    return int(cpu_count())


def on_workers(
    play: Callable[[Batch], Finished], batches: Batches[Batch], jobs: int | None, cluster: str | None
) -> Generator[Finished, None, None]:
    if jobs is not None and jobs < 1:
        raise BadInput(f"The number of jobs must be at least 1, not {jobs}.")
    if jobs is not None and cluster is not None:
        raise BadInput("Give a number of jobs or a cluster, not both: a cluster uses all of its workers.")
    yield from _on_cores(play, batches, jobs) if cluster is None else _on_cluster(play, batches, cluster)


def _on_cores(play: Callable[[Batch], Finished], batches: Batches[Batch], jobs: int | None) -> Iterator[Finished]:
    """With no number of jobs, a run stays in this process until it proves long enough for every core."""
    if jobs is None or jobs == 1:
        for batch in batches:
            yield play(batch)
            if jobs is None and batches.seconds_left() > WORTH_WORKERS:
                break
    if not batches.left:
        return
    from joblib.externals.loky import get_reusable_executor
    from joblib.externals.loky.process_executor import ShutdownExecutorError

    cores = count_cores()
    workers = min(jobs or cores, MOST_JOBS_A_CORE * cores, len(batches.left))
    if workers == 1:
        yield from map(play, batches)
        return
    workers_end, own_end = _lifeline()
    pool = get_reusable_executor(workers, timeout=IDLE_SECONDS, initializer=_start_worker, initargs=(workers_end,))
    waiting: deque[Future[Finished]] = deque()
    with exit_on_sigterm():
        try:
            for batch in batches:
                with interrupt_blocked():  # Workers start with the first batch.
                    waiting.append(pool.submit(play, batch))
                if len(waiting) > BATCHES_AHEAD * workers:
                    yield _first_result(waiting)
            while waiting:
                yield _first_result(waiting)
        except (BrokenExecutor, ShutdownExecutorError) as error:
            raise WorkersLost("A worker process died") from error
        finally:
            if waiting:  # The pool's own `kill_workers` ends in a traceback when batches are still queued.
                _lifeline.cache_clear()
                own_end.close()
                pool.shutdown()


def _first_result(waiting: deque[Future[Finished]]) -> Finished:
    """Waits for the next result in short steps, so that the work can be stopped meanwhile."""
    while not wait([waiting[0]], POLL_SECONDS).done:
        allow_stop()
    return waiting.popleft().result()


@cache
def _lifeline() -> tuple[Any, Any]:
    """Returns a pipe that closes when this process ends, however it ends. Workers exit when it closes."""
    return Pipe(duplex=False)


def _start_worker(lifeline: Any) -> None:
    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # What a bot prints must not land in the report.
    threading.Thread(target=end_with_parent, daemon=True).start()


def _on_cluster(play: Callable[[Batch], Finished], batches: Batches[Batch], address: str) -> Iterator[Finished]:
    """The scheduler plays a lost worker's batches again elsewhere."""
    with _connect(address) as client:
        waiting: deque[Any] = deque()
        room = 0
        for batch in batches:
            with _scheduler(address):
                waiting.append(client.submit(play, batch, pure=False))
            while len(waiting) > room:
                yield _fetch(client, waiting.popleft(), address)
                room = BATCHES_AHEAD * _threads(client, address)
        while waiting:
            yield _fetch(client, waiting.popleft(), address)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise BadInput("--cluster needs dask.distributed: install Mission with its extra 'cluster'.") from None
    host, colon, port = address.rpartition("://")[2].rpartition(":")
    if not (host if colon else port).strip():
        raise BadInput(f"--cluster takes a scheduler's address, as in tcp://HOST:{SCHEDULER_PORT}, not '{address}'.")
    for name in ("distributed", "distributed.client"):  # Their tracebacks repeat what we report in a line.
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        return Client(
            address if colon else f"{address}:{SCHEDULER_PORT}", timeout=CONNECT_SECONDS, set_as_default=False
        )  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, RuntimeError, OverflowError) as error:
        raise BadInput(f"Cannot reach a dask scheduler at {address}: {str(error).rstrip('.')}.") from None


@contextmanager
def _scheduler(address: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # What dask raises depends on how far it has got with reconnecting.
        raise WorkersLost(f"The scheduler at {address} was lost") from error


def _threads(client: Any, address: str) -> int:
    with _scheduler(address):
        return int(sum(client.nthreads().values()))


def _fetch(client: Any, future: Any, address: str) -> Any:
    idle = 0
    while idle < WORKER_SECONDS:
        try:
            finished = future.result(timeout=1)
        except TimeoutError:
            idle = 0 if _threads(client, address) else idle + 1
        except (CancelledError, OSError) as error:
            raise WorkersLost(f"The scheduler at {address} was lost") from error
        except BadInput as error:
            raise BadInput(f"On a worker of {address}: {error}") from None
        except Exception as error:
            raise WorkersLost(f"The cluster at {address} failed ({type(error).__name__}: {error})") from error
        else:
            return finished
    raise BadInput(f"The scheduler at {address} has had no worker for {WORKER_SECONDS} seconds.")
