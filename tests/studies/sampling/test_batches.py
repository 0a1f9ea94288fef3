import asyncio
from concurrent.futures import Executor, Future

import pytest

from workbench.design.loading import shipped
from workbench.engine.editing.edits import edited
from workbench.engine.errors import InputError
from workbench.engine.registry import game_named
from workbench.studies.sampling.batches import Series
from workbench.studies.sampling.samples import measure_frame, survey
from workbench.studies.sampling.streaming import Surveyor
from workbench.studies.sampling.workers import ONE_WORKER, Workers, open_workers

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


def streamed(surveyor, game, options, count):
    async def snapshots():
        return [snapshot async for snapshot in surveyor.stream(game, "s", options, count)]

    return asyncio.run(snapshots())


def test_a_streamed_survey_grows_into_the_whole_one():
    seen = streamed(Surveyor(ONE_WORKER), GAME(SETTINGS), OPTIONS, 60)
    assert len(seen[0].rows) < len(seen[-1].rows) == 180
    assert not seen[0].sample().focus.empty
    assert seen[-1].sample().frame.equals(survey(GAME(SETTINGS), "s", 60).frame)


@pytest.mark.parametrize(
    ("name", "change", "first_rows"),
    [
        ("casefiles", {"difficulties.medium.shape.classic": 20}, 30 + 3 + 30),
        ("casefiles", {"rules.actions": 9}, 3 * 3),
        ("testimony", {"difficulties.normal.resistance": 30}, 4 * 30 + 3),
        ("testimony", {"deck": shipped("testimony").deck[1:]}, 5 * 3),
    ],
)
def test_only_groups_that_an_edit_cannot_touch_keep_their_rows(name, change, first_rows):
    game, settings = game_named(name), shipped(name)
    surveyor, options, changed = (
        Surveyor(ONE_WORKER),
        game(settings).deal_for("s").options,
        edited(settings, change),
    )
    streamed(surveyor, game(settings), options, 30)
    seen = streamed(surveyor, game(changed), options, 30)
    assert len(seen[0].rows) == first_rows
    assert seen[-1].sample().frame.equals(survey(game(changed), "s", 30).frame)


def test_cancelling_a_survey_drops_its_queued_work():
    queued = []

    class Stalled(Executor):
        def submit(self, *_):
            queued.append(Future())
            return queued[-1]

    async def start_and_cancel():
        task = asyncio.ensure_future(
            anext(Surveyor(Workers(Stalled(), 2)).stream(GAME(SETTINGS), "s", OPTIONS, 999))
        )
        await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(start_and_cancel())
    assert len(queued) > 1
    assert all(future.cancelled() for future in queued)


def test_new_code_keeps_no_rows():
    class Rewritten(GAME):
        name = "rewritten"

    Rewritten.name, surveyor = GAME.name, Surveyor(ONE_WORKER)
    streamed(surveyor, GAME(SETTINGS), OPTIONS, 6)
    assert len(streamed(surveyor, GAME(SETTINGS), OPTIONS, 6)[0].rows) == 3 * 6
    assert len(streamed(surveyor, Rewritten(SETTINGS), OPTIONS, 6)[0].rows) == 3 * 3
