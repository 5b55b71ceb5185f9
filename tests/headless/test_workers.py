"""Workers end with their parent, and Ctrl-C does not reach them."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from cards.progress import Stopped, watching_progress
from mission.cardgame.review.play_outs import Queue
from mission.headless.workers import on_workers

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It signals a process group.")

# As in the server, the workers are started by a thread that is not the main one.
PARENT = """
import signal, sys, threading, time
from mission.cardgame.review.play_outs import Queue
from mission.headless.workers import on_workers

class Announced(Queue):
    def __iter__(self):
        for number, task in enumerate(super().__iter__()):
            if number == 2:
                print("started", flush=True)
            yield task

def work():
    print("finished", len(list(on_workers(time.sleep, Announced([float(sys.argv[1])] * 4), 2, None))), flush=True)

signal.signal(signal.SIGINT, lambda *_: None)
thread = threading.Thread(target=work)
thread.start()
thread.join()
"""


@contextmanager
def parent(seconds):
    Path("parent.py").write_text(PARENT)
    command = [sys.executable, "parent.py", str(seconds)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True, start_new_session=True) as process:
        try:
            assert process.stdout.readline() == "started\n"
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_workers_end_with_their_parent(name):
    with parent(600) as process:
        process.send_signal(getattr(signal, name))
        printed, _ = process.communicate(timeout=60)  # The pipes stay open for as long as any worker lives.
    assert printed == ""


def test_ctrl_c_does_not_reach_workers_that_are_still_starting():
    with parent(0) as process:
        while process.poll() is None:
            os.killpg(process.pid, signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.02)
        assert (process.stdout.read(), process.stderr.read()) == ("finished 4\n", "")


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_work_can_be_stopped_before_any_batch_is_finished():
    def stop(doing, share):
        raise Stopped

    with pytest.raises(Stopped), watching_progress(stop):
        next(on_workers(time.sleep, Queue([600] * 20), 2, None))
    assert list(on_workers(abs, Queue([-1, -2, -3]), 2, None)) == [1, 2, 3]
