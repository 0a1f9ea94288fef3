import os
import signal
import time

import pytest

from tests.waiting import wait_for
from workbench.engine.errors import WorkbenchError
from workbench.studies.sampling.shared_pool import REPLACED, SharedPool


@pytest.fixture
def pool():
    shared = SharedPool(1)
    yield shared
    shared.close()


def test_a_long_queue_does_not_starve_a_newcomer(pool, tmp_path):
    greedy, newcomer = pool.workers().executor, pool.workers().executor
    greedy.submit(wait_for, (tmp_path / "go").exists)
    backlog = [greedy.submit(time.monotonic_ns) for _ in range(20)]
    prompt = newcomer.submit(time.monotonic_ns)
    (tmp_path / "go").touch()
    assert prompt.result(60) < min(job.result(60) for job in backlog)


def test_a_killed_worker_is_replaced_and_its_work_done_again(pool, tmp_path):
    told = []
    lane = pool.workers(told.append).executor
    first = lane.submit(os.getpid).result(60)
    running = lane.submit(wait_for, (tmp_path / "go").exists)
    os.kill(first, signal.SIGKILL)
    (tmp_path / "go").touch()
    assert running.result(60)
    assert lane.submit(os.getpid).result(60) != first
    assert told == [REPLACED]


def test_work_that_always_kills_its_worker_ends_in_a_message(pool):
    lane = pool.workers().executor
    with pytest.raises(WorkbenchError, match="keep stopping"):
        lane.submit(os._exit, 1).result(60)
    assert lane.submit(abs, -2).result(60) == 2


def test_cancelled_work_is_never_run(pool, tmp_path):
    lane = pool.workers().executor
    lane.submit(wait_for, (tmp_path / "go").exists)
    assert lane.submit(os.mkdir, tmp_path / "ran").cancel()
    (tmp_path / "go").touch()
    lane.submit(abs, 1).result(60)
    assert not (tmp_path / "ran").exists()
