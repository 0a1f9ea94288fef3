import pytest

from workbench.design.loading import shipped
from workbench.engine.errors import InputError
from workbench.engine.registry import game_named
from workbench.studies.sampling.batches import Series
from workbench.studies.sampling.samples import measure_frame
from workbench.studies.sampling.workers import open_workers

GAME, SETTINGS = game_named("casefiles"), shipped("casefiles")
OPTIONS = GAME(SETTINGS).deal_for("s").options
SERIES = Series(GAME(SETTINGS), "s", OPTIONS)


def test_workers_change_nothing_and_a_longer_count_only_appends():
    with open_workers(2) as workers:
        longer = measure_frame(SERIES, 90, workers=workers)
    assert longer.head(50).to_csv() == measure_frame(SERIES, 50).to_csv()
    assert longer["number"].tolist() == list(range(1, 91))


@pytest.mark.parametrize("count", [0, -1, 1_000_001])
def test_a_count_past_the_limit_is_refused(count):
    with pytest.raises(InputError, match="from 1 to 1,000,000"):
        measure_frame(SERIES, count)
