import asyncio
from concurrent.futures import Executor, Future

import pytest

from workbench.design.loading import shipped
from workbench.engine.editing.edits import edited
from workbench.engine.errors import ImpossibleSettings
from workbench.engine.registry import game_named
from workbench.studies.sampling import streaming
from workbench.studies.sampling.samples import survey
from workbench.studies.sampling.streaming import GLANCE, Survey
from workbench.studies.sampling.workers import ONE_WORKER, Workers

GAME = game_named("testimony")(shipped("testimony"))
RIDDLES = game_named("riddles")(shipped("riddles"))
THREE_WORKERS = Workers(ONE_WORKER.executor, 3)


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(streaming, "_GLANCE_SECONDS", 600)


def begun(game, count, last=None, workers=ONE_WORKER):
    return Survey(game, "s", game.deal_for("s").options, count, workers, last)


def grown(survey):
    async def samples():
        return [sample async for sample in survey.growing()]

    return asyncio.run(samples())


def sizes(sample):
    return [len(rows) for rows in sample.groups.values()]


def test_a_survey_grows_from_its_glance_into_the_whole_one(monkeypatch):
    monkeypatch.setattr(streaming, "_FIRST_PAUSE_SECONDS", 1e-4)
    started = begun(RIDDLES, 120)
    glance, seen = asyncio.run(started.glance(None)), grown(started)
    assert GLANCE == len(glance.frame) <= len(seen[0].frame) < 120
    assert seen[-1].frame.equals(survey(RIDDLES, "s", 120).frame)


def test_a_glance_that_workers_share_holds_the_first_puzzles_in_order():
    glance, whole = (
        asyncio.run(begun(RIDDLES, 99, workers=THREE_WORKERS).glance(None)),
        survey(RIDDLES, "s", GLANCE),
    )
    assert glance.frame.equals(whole.frame)
    assert glance.exact == whole.exact


def test_a_glance_at_slow_puzzles_stops_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(streaming, "_GLANCE_SECONDS", -1)
    glance = asyncio.run(begun(RIDDLES, 99, workers=THREE_WORKERS).glance(None))
    assert glance.frame["number"].tolist() == [1, 2, 3]


def test_a_glance_leaves_out_another_group_that_cannot_be_dealt_and_refuses_the_chosen_one():
    def glance(difficulty):
        game = type(GAME)(edited(GAME.settings, {f"difficulties.{difficulty}.resistance": 999}))
        return asyncio.run(begun(game, 99).glance(None))

    without_hard = glance("hard")
    assert (list(without_hard.undealt), sizes(without_hard)) == (["hard"], [GLANCE] * 4)
    with pytest.raises(ImpossibleSettings):
        glance("normal")


@pytest.mark.parametrize(
    ("name", "change", "kept"),
    [
        ("casefiles", {"difficulties.medium.shape.classic": 20}, {"easy", "hard"}),
        ("casefiles", {"rules.actions": 9}, set()),
        ("testimony", {"difficulties.normal.resistance": 30}, set(GAME.settings.difficulties) - {"normal"}),
        ("testimony", {"deck": GAME.settings.deck[1:]}, set()),
    ],
)
def test_only_groups_that_an_edit_cannot_touch_keep_their_rows(name, change, kept):
    game, settings, count = game_named(name), shipped(name), GLANCE + 1
    grown(before := begun(game(settings), count))
    after = begun(changed := game(edited(settings, change)), count, before)
    glance = asyncio.run(after.glance(()))
    assert {group for group, rows in glance.groups.items() if len(rows) == count} == kept
    assert grown(after)[-1].frame.equals(survey(changed, "s", count).frame)


def test_new_code_keeps_no_rows():
    class Rewritten(type(GAME)):
        name = "rewritten"

    Rewritten.name = GAME.name
    grown(before := begun(GAME, GLANCE + 1))
    assert asyncio.run(begun(GAME, GLANCE + 1, before).glance(None)) is None
    assert (
        sizes(asyncio.run(begun(Rewritten(GAME.settings), GLANCE + 1, before).glance(None))) == [GLANCE] * 5
    )


@pytest.mark.parametrize("step", [lambda it: it.glance(None), lambda it: anext(it.growing())])
def test_cancelling_a_survey_drops_its_queued_work(step):
    queued = []

    async def start_and_cancel():
        was_asked = asyncio.Event()

        class Stalled(Executor):
            def submit(self, *_):
                queued.append(Future())
                was_asked.set()
                return queued[-1]

        task = asyncio.ensure_future(step(begun(GAME, 999, workers=Workers(Stalled(), 2))))
        await was_asked.wait()
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(start_and_cancel())
    assert len(queued) > 1
    assert all(future.cancelled() for future in queued)
