"""A Dask cluster that has no workers, or goes away."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from subprocess import PIPE

import pytest
from distributed import LocalCluster

from tests.conftest import ON_THIS_MACHINE
from tests.waiting import wait_for
from workbench.studies.sampling import cluster as clusters

SIMULATE = ("simulate", "riddles", "--json", "--scheduler")


@pytest.fixture
def cluster(monkeypatch):
    monkeypatch.setattr(clusters, "_LOOK_SECONDS", 0.01)
    with LocalCluster(n_workers=0, processes=False, protocol="tcp", **ON_THIS_MACHINE) as empty:
        yield empty


def test_it_says_that_it_waits_for_a_worker_and_goes_on_when_one_joins(cli, cluster, caplog):
    hint = f"dask worker {cluster.scheduler_address}"
    threading.Thread(target=lambda: wait_for(lambda: hint in caplog.text) and cluster.scale(1)).start()
    done = cli(*SIMULATE, cluster.scheduler_address, "--count", 3)
    assert (done.status, len(done.lines), caplog.text.count(hint)) == (0, 3, 1)


@pytest.mark.parametrize("words", ["simulate riddles", "check riddles", "sweep riddles --vary L1.seconds"])
def test_it_gives_up_if_none_joins(cli, cluster, monkeypatch, words):
    monkeypatch.setattr(clusters, "_SECONDS_WITH_NO_WORKER", 0)
    done = cli(*words.split(), "--scheduler", cluster.scheduler_address)
    assert (done.status, done.out) == (3, "")
    assert f"Error: No worker joined the Dask scheduler at {cluster.scheduler_address}" in done.err


CLUSTER = f"""
from distributed import LocalCluster
cluster = LocalCluster(n_workers=1, processes=False, protocol="tcp", **{ON_THIS_MACHINE})
input(cluster.scheduler_address + "\\n")
"""


@contextmanager
def python(*words):
    with subprocess.Popen([sys.executable, *words], stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True) as job:
        try:
            yield job
        finally:
            job.kill()


def test_a_lost_scheduler_ends_in_one_sentence():
    with python("-u", "-c", CLUSTER) as scheduler:
        address = scheduler.stdout.readline().strip()
        with python("-m", "workbench", *SIMULATE, address, "--count", "100000") as job:
            assert job.stdout.readline()
            scheduler.kill()
            said = job.communicate(timeout=60)[1]
    assert said == f"Error: The Dask scheduler at {address} was lost before the end.\n"
    assert job.returncode == 3
