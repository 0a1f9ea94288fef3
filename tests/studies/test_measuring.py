"""Progress, cancelling, and the same bytes on any workers."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.studies.toy import DESIGN, SETTINGS, WINS
from workbench.design.designs import Design
from workbench.engine.registry import game_named
from workbench.studies.autotune.study import autotune
from workbench.studies.basis import Basis, metric_named
from workbench.studies.compare import compare
from workbench.studies.measuring import STEPS, Runner, variant
from workbench.studies.rank import rank, strongest_settings
from workbench.studies.sampling.samples import no_progress
from workbench.studies.sampling.workers import ONE_WORKER, Workers, open_workers
from workbench.studies.sweep import sweep
from workbench.studies.variety import variety

STUDIES = {
    "compare": lambda toy, **more: compare(toy, DESIGN.edited({WINS: 60}), DESIGN, **more),
    "sweep": lambda toy, **more: sweep(toy, DESIGN, "wall=5..11", **more),
    "rank": lambda toy, **more: rank(toy, DESIGN, **more),
    "suggest": lambda toy, **more: strongest_settings(toy, DESIGN, ["win", "length", "draws"], **more),
    "autotune": lambda toy, **more: autotune(
        toy, DESIGN, "win<30%", ["win_percent", "wall", "uphill"], 40, **more
    ),
    "variety": lambda toy, **more: variety(toy, DESIGN, **more),
}


class Cancelled(Exception):
    pass


@pytest.mark.parametrize("study", STUDIES)
def test_progress_only_rises_and_ends_full(toy, study):
    steps = []
    STUDIES[study](toy, count=200, progress=steps.append)
    assert min(steps) >= 0
    assert sum(steps) == STEPS
    assert sum(map(bool, steps)) > 2


@pytest.mark.parametrize("study", STUDIES)
def test_progress_can_cancel(toy, study):
    def cancel(_):
        if toy.measured:
            raise Cancelled

    with pytest.raises(Cancelled):
        STUDIES[study](toy, count=5000, progress=cancel)
    assert toy.measured < 20


@pytest.mark.parametrize("study", STUDIES)
def test_chunks_that_finish_in_any_order_give_the_same_result(toy, study):
    with ThreadPoolExecutor(5) as threads:
        assert STUDIES[study](toy, count=200, workers=Workers(threads, 5)) == STUDIES[study](toy, count=200)


def test_workers_take_other_points_while_one_is_held_up(toy, monkeypatch):
    plain, all_started = toy.measure, threading.Barrier(3, timeout=20)

    def held(settings, deal, wanted=None):
        if deal.number == 1:
            all_started.wait()
        return plain(settings, deal)

    monkeypatch.setattr(toy, "measure", held)
    with ThreadPoolExecutor(3) as threads:
        result = sweep(toy, DESIGN, "length=1,2,3", count=20, workers=Workers(threads, 3))
    assert [point.estimate.n for point in result.points] == [20, 20, 20]


def real_studies(workers):
    game, design, more = game_named("riddles"), Design(), {"count": 40, "workers": workers}
    results = [
        compare(game, design.edited({"riddles.levels.L3.seconds": 9}), design, **more),
        sweep(game, design, "L1.seconds=-1,8,20", **more),
        rank(game, design, settings=["walk_seconds", "granted"], **more),
        autotune(game, design, "novice_margin>20", ["L1.seconds", "L2.seconds"], 14, **more),
    ]
    return json.dumps([result.to_data() for result in results])


@pytest.fixture(scope="module")
def on_one_worker():
    return real_studies(ONE_WORKER)


def test_two_processes_give_the_same_bytes(on_one_worker):
    with open_workers(2) as workers:
        assert real_studies(workers) == on_one_worker


def test_a_dask_cluster_gives_the_same_bytes(on_one_worker, scheduler):
    with open_workers(scheduler=scheduler) as workers:
        assert workers.count == 2
        assert real_studies(workers) == on_one_worker


@pytest.mark.parametrize("wall", [2, 7, 8], ids=["easy to deal", "fails late", "slow to deal"])
def test_a_second_look_gives_what_a_first_would(toy, wall):
    game, used = toy(SETTINGS), Runner(ONE_WORKER, no_progress)
    asked = [variant(game, {"wall": wall})], [metric_named(game, "win")]

    def measured(runner, seed, count):
        [found] = runner.measure(Basis("toy", seed, {"level": "easy"}, count), *asked, thrifty=True)
        return found["win"].tolist() if isinstance(found, dict) else found

    for look in [("1", 3), ("1", 20), ("1", 90), ("1", 9), ("2", 20)]:
        assert measured(used, *look) == measured(Runner(ONE_WORKER, no_progress), *look)
