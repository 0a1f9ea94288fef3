import os
import signal

import psutil
import pytest

from tests.waiting import wait_for
from workbench.engine.errors import WorkbenchError
from workbench.studies.sampling import shared_pool
from workbench.studies.sampling.shared_pool import REPLACED, SharedPool


@pytest.fixture
def pool():
    shared = SharedPool(1)
    yield shared
    shared.close()


@pytest.fixture
def held(pool, monkeypatch):
    """The pool's one worker, which has a job that it cannot end until it is resumed."""
    monkeypatch.setattr(shared_pool, "_SLOW_SECONDS", 3600)
    lane = pool.workers().executor
    worker = psutil.Process(lane.submit(os.getpid).result(60))
    worker.suspend()
    wait_for(lane.submit(abs, 0).running)
    return worker


def test_a_long_queue_does_not_starve_a_newcomer(pool, held):
    greedy, newcomer, order = pool.workers().executor, pool.workers().executor, []
    jobs = [*(greedy.submit(abs, 1) for _ in range(20)), newcomer.submit(abs, 2)]
    for job in jobs:
        job.add_done_callback(lambda done: order.append(done.result()))
    held.resume()
    wait_for(lambda: len(order) == len(jobs))
    assert 2 in order[:2]


def test_work_that_hangs_holds_up_only_its_own_lane(pool):
    stuck, other = pool.workers().executor, pool.workers().executor
    hung, behind = stuck.submit(sum, range(10**15)), stuck.submit(abs, -1)
    wait_for(hung.running)
    workers = {other.submit(os.getpid).result(60) for _ in range(5)}
    assert len(workers) == 1
    assert hung.running() and not (behind.running() or behind.done())


def test_a_lane_that_was_slow_is_not_waited_for_again(pool, monkeypatch):
    slow, other = pool.workers().executor, pool.workers().executor
    monkeypatch.setattr(shared_pool, "_SLOW_SECONDS", 0)
    slow.submit(abs, 0).result(60)
    wait_for(lambda: slow.was_slow)
    monkeypatch.setattr(shared_pool, "_SLOW_SECONDS", 3600)
    wait_for(slow.submit(sum, range(10**15)).running)
    assert other.submit(abs, -2).result(60) == 2


def test_a_killed_worker_is_replaced_and_its_work_done_again(pool):
    told = []
    lane = pool.workers(told.append).executor
    first = lane.submit(os.getpid).result(60)
    psutil.Process(first).suspend()
    wait_for((running := lane.submit(os.getpid)).running)
    os.kill(first, signal.SIGKILL)
    assert running.result(60) != first
    assert told == [REPLACED]


def test_work_that_always_kills_its_worker_ends_in_a_message(pool):
    lane = pool.workers().executor
    with pytest.raises(WorkbenchError, match="keep stopping"):
        lane.submit(os._exit, 1).result(60)
    assert lane.submit(abs, -2).result(60) == 2


def test_cancelled_work_is_never_run(pool, held, tmp_path):
    lane = pool.workers().executor
    assert lane.submit(os.mkdir, tmp_path / "ran").cancel()
    held.resume()
    lane.submit(abs, 1).result(60)
    assert not (tmp_path / "ran").exists()


def test_closing_ends_a_worker_that_is_deep_in_c(pool):
    lane = pool.workers().executor
    worker = psutil.Process(lane.submit(os.getpid).result(60))
    wait_for((endless := lane.submit(sum, range(10**15))).running)
    pool.close()
    assert not worker.is_running()
    with pytest.raises(WorkbenchError, match="shutting down"):
        endless.result(60)
