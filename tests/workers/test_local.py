import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.workers.tasks import work
from titolario.errors import ModelError, WorkerError
from titolario.workers import spread


def test_a_crash_or_a_hang_costs_only_its_own_item():
    batches = [["a", "crash", "b"], ["hang"], ["slow", "c"]]
    results = spread(work, batches, lambda item: f"lost {item}", patience=1.5)
    assert list(results) == ["A", "lost crash", "B", "lost hang", "SLOW", "C"]


def test_a_worker_that_is_killed_once_costs_nothing(tmp_path):
    assert list(spread(work, [[tmp_path / "mark"], ["b"]])) == ["survived", "B"]


def test_an_error_reaches_the_caller():
    with pytest.raises(ModelError, match="no model"):
        list(spread(work, [["refuse"], ["hang"]]))


def test_work_that_cannot_be_left_out_fails_plainly():
    with pytest.raises(WorkerError, match="ended twice"):
        list(spread(work, [["crash"]]))


def test_a_busy_worker_ends_with_its_parent(tmp_path):
    mark = tmp_path / "pid"
    program = (
        "import sys; from tests.workers.tasks import sign_and_wait; from titolario.workers import spread;"
        "list(spread(sign_and_wait, [[sys.argv[1]]]))"
    )
    with subprocess.Popen([sys.executable, "-c", program, mark]) as parent:
        while not mark.exists():
            assert parent.poll() is None
            time.sleep(0.05)
        worker = psutil.Process(int(mark.read_text()))
        os.kill(parent.pid, signal.SIGKILL)
    _, alive = psutil.wait_procs([worker], timeout=10)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
