import os
import signal
import time

import pytest

from workbench.engine.errors import WorkbenchError
from workbench.studies.sampling.shared_pool import REPLACED, SharedPool


@pytest.fixture
def pool():
    shared = SharedPool(1)
    yield shared
    shared.close()


def test_a_long_queue_does_not_starve_a_newcomer(pool):
    greedy, newcomer = pool.workers().executor, pool.workers().executor
    greedy.submit(time.sleep, 0.5)
    backlog = [greedy.submit(time.monotonic_ns) for _ in range(20)]
    prompt = newcomer.submit(time.monotonic_ns)
    assert prompt.result(60) < min(job.result(60) for job in backlog)


def test_a_killed_worker_is_replaced_and_its_work_done_again(pool):
    told = []
    lane = pool.workers(told.append).executor
    first = lane.submit(os.getpid).result(60)
    running = lane.submit(time.sleep, 0.5)
    os.kill(first, signal.SIGKILL)
    assert running.result(60) is None
    assert lane.submit(os.getpid).result(60) != first
    assert told == [REPLACED]


def test_work_that_always_kills_its_worker_ends_in_a_message(pool):
    lane = pool.workers().executor
    with pytest.raises(WorkbenchError, match="keep stopping"):
        lane.submit(os._exit, 1).result(60)
    assert lane.submit(abs, -2).result(60) == 2


def test_cancelled_work_is_never_run(pool, tmp_path):
    lane = pool.workers().executor
    lane.submit(time.sleep, 0.2)
    assert lane.submit(os.mkdir, tmp_path / "ran").cancel()
    lane.submit(abs, 1).result(60)
    assert not (tmp_path / "ran").exists()
