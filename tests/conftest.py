import gc
import json
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from tests.quick import NoteSeconds, Quick
from workbench.cli.main import main
from workbench.design import user_code as folder_code
from workbench.engine import registry, user_code
from workbench.engine.apart import collect_garbage_seldom
from workbench.studies.sampling.workers import ONE_WORKER

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

ON_THIS_MACHINE = {
    "threads_per_worker": 1,
    "host": "127.0.0.1",
    "scheduler_port": 0,
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0", "dashboard": False},
}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Some tests of every layer, in under two minutes.")
    parser.addoption("--note-seconds", action="store_true", help="Renew the times that --quick goes by.")
    parser.addoption(
        "--lowest", action="store_true", help="Test the wheel on its lowest allowed dependencies."
    )


def pytest_configure(config):
    collect_garbage_seldom()
    if config.getoption("quick"):
        config.pluginmanager.register(Quick())
    if config.getoption("note_seconds") and not hasattr(config, "workerinput"):
        config.pluginmanager.register(NoteSeconds())


def pytest_collection_finish():
    """What was only imported need not be looked at again."""
    gc.freeze()


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    """Runs `workbench` in this process."""

    def run(*words):
        capsys.readouterr()
        try:
            main([str(word) for word in words])
            status = 0
        except SystemExit as stop:
            status = stop.code or 0
        return Finished(status, *capsys.readouterr())

    return run


@pytest.fixture
def make_site(tmp_path, monkeypatch):
    """Sites on one data folder. With no event loop their pages work at once, and timers never fire."""
    from workbench.ui.kit.tasks import Tasks
    from workbench.ui.web.site import Site

    monkeypatch.setattr(Tasks, "after", lambda *_: None)
    sites = []

    def make(**options):
        for site in sites:
            site.outbox.settle()
        sites.append(Site(options.pop("data", tmp_path / "data"), **options))
        monkeypatch.setattr(sites[-1].pool, "workers", lambda *_: ONE_WORKER)
        sites[-1].pool.for_guests = ONE_WORKER
        return sites[-1]

    yield make
    for site in sites:
        site.close()


@pytest.fixture
def as_a_worker(monkeypatch):
    """A designer's code runs in this process, where a test's patches reach it."""
    monkeypatch.setattr("workbench.engine.apart._is_apart", True)


@pytest.fixture(scope="module")
def scheduler():
    """The address of a Dask cluster of two workers on this machine."""
    from distributed import LocalCluster

    with LocalCluster(n_workers=2, **ON_THIS_MACHINE) as cluster:
        yield cluster.scheduler_address


@pytest.fixture(autouse=True)
def no_extras_left_over():
    """A designer's metrics and bots last as long as the process, and a folder's are read only once."""
    yield
    user_code.forget()
    registry.forget_games()
    folder_code._last_run.clear()
