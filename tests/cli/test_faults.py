"""Each fault ends in one sentence and a documented status."""

import errno
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.browser.harness import wait_for

WORKBENCH = [sys.executable, "-m", "workbench"]


@pytest.mark.skipif(sys.platform != "linux", reason="/dev/full is Linux's")
@pytest.mark.parametrize("words", ["--version", "casefiles generate --count 9 --json", "export bank -"])
def test_output_to_a_full_disk(words):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*WORKBENCH, *words.split()], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (
        3,
        "Error: The output is incomplete: No space left on device.\n",
    )


def test_a_worker_killed_during_simulate():
    words = ["simulate", "casefiles", "--count", "100000", "--workers", "2", "--json"]
    with subprocess.Popen(
        [*WORKBENCH, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as job:
        job.stdout.readline()
        children = psutil.Process(job.pid).children
        wait_for(lambda: [each for each in children() if "workbench-worker" in " ".join(each.cmdline())])[
            0
        ].kill()
        try:
            said = job.communicate(timeout=60)[1].splitlines()
        finally:
            job.kill()
    assert (job.returncode, len(said)) == (3, 1), said
    assert "worker was killed" in said[0]


def test_init_on_a_full_disk_leaves_nothing(cli, tmp_path, monkeypatch):
    room = iter(range(10))

    def sync_until_full(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", sync_until_full)
    done = cli("init", tmp_path / "new" / "design")
    assert (done.status, list(tmp_path.iterdir())) == (2, [])
    assert "No space left" in done.err


@pytest.mark.parametrize("forced", [[], ["--type", "trap"]])
def test_impossible_settings_are_refused_within_the_limit_of_tries(cli, forced):
    changes = ["testimony.difficulties.normal.resistance=900", "testimony.dealer.tries=600"]
    done = cli("testimony", "deal", *forced, *(word for change in changes for word in ("--set", change)))
    assert (done.status, "in 600 tries" in done.err) == (2, True)
