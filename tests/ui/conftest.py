import pytest

from workbench.lab.workers import ONE_WORKER
from workbench.ui.kit.tasks import Tasks
from workbench.ui.web.site import Site


@pytest.fixture
def make_site(tmp_path, monkeypatch):
    """Sites on one data folder. With no event loop their pages work at once, and timers never fire."""
    monkeypatch.setattr(Tasks, "after", lambda *_: None)
    sites = []

    def make(**options):
        sites.append(Site(options.pop("data", tmp_path / "data"), **options))
        monkeypatch.setattr(sites[-1].pool, "workers", lambda *_: ONE_WORKER)
        return sites[-1]

    yield make
    for site in sites:
        site.close()
