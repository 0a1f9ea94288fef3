import gzip
import json
import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from workbench.design.designs import Design
from workbench.engine.errors import InputError
from workbench.engine.registry import game_named, game_names
from workbench.engine.runs import Run
from workbench.store.database import FILE_NAME, Database
from workbench.store.designs import DesignStore
from workbench.store.played_runs import Whose
from workbench.store.playtests import PlaytestStore
from workbench.store.working_designs import WorkStore
from workbench.studies.playtests.arms import planned
from workbench.studies.playtests.results import run_rows, runs_as_json

RESISTANCE = "testimony.difficulties.normal.resistance"
FIXTURES = Path(__file__).parents[1] / "fixtures/store"


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path)) as opened:
        yield opened


@pytest.fixture
def played():
    game, settings = game_named("testimony"), Design()["testimony"]
    return Run.start(game(settings), game(settings).deal_for("007")).played_by("random")


def first_playtest(database, played):
    plan = planned(type(played.game), [Design()], played.deal, 1)
    return plan.stored("First", DesignStore(database), PlaytestStore(database))


def test_a_new_store_is_empty(database):
    assert PlaytestStore(database).all() == DesignStore(database).snapshots() == []


def test_a_snapshot_name_is_text_and_is_never_overwritten(database):
    store, name = DesignStore(database), "../x'); DROP TABLE snapshots; --"
    design = Design().edited({RESISTANCE: 40})
    store.save_snapshot(name, design)
    with pytest.raises(InputError, match="already saved"):
        store.save_snapshot(name, Design())
    (snapshot,) = store.snapshots()
    assert (snapshot.name, store.get(snapshot.design_id)) == (name, design)


def test_a_run_keeps_its_moves_timings_and_review(database, played):
    store = PlaytestStore(database)
    playtest = first_playtest(database, played)
    for count in range(1, len(played.moves) + 1):
        store.record_move(Whose(playtest.id, "player", 1), played.rewound(count), count)
    store.review(Whose(playtest.id, "player", 1), 4, "=1+1")
    (run,) = store.runs(playtest.id)
    assert (run.moves, run.status, run.rating, run.comment) == (
        played.moves,
        played.outcome.status,
        4,
        "=1+1",
    )
    assert run.seconds == tuple(range(1, len(played.moves) + 1))
    assert run_rows(DesignStore(database), playtest, [run])[0]["seconds"] == sum(run.seconds)
    assert json.loads(runs_as_json(DesignStore(database), playtest, [run]))["runs"][0]["moves"] == list(
        played.moves
    )


def test_a_second_tab_cannot_rewrite_a_run(database, played):
    store = PlaytestStore(database)
    key = first_playtest(database, played).id
    store.record_move(Whose(key, "player", 1), played.rewound(1), 1)
    with pytest.raises(InputError, match="another tab"):
        store.record_move(Whose(key, "player", 1), played.rewound(1), 2)
    assert store.runs(key)[0].seconds == (1,)


def test_a_store_from_a_later_release_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(InputError, match=r"format version 99.*Upgrade"):
        Database(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database, " * 20)
    with pytest.raises(InputError, match=FILE_NAME):
        Database(tmp_path)


def test_a_version_1_store_opens_whole(tmp_path):
    """Its runs were made by bots. Each must still replay to the result that was stored."""
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((FIXTURES / "store-v1.sqlite.gz").read_bytes()))
    with closing(Database(tmp_path)) as database:
        designs, playtests = DesignStore(database), PlaytestStore(database)
        (snapshot,) = designs.snapshots()
        assert designs.get(snapshot.design_id).value(RESISTANCE) == 37
        work = WorkStore(database, designs)
        history = work.find("visitor", work.remembered("visitor"))
        assert history.state.design.digest == snapshot.design_id
        assert {playtest.game for playtest in playtests.all()} == set(game_names())
        for playtest in playtests.all():
            settings, runs = (
                designs.get(playtest.arms[0].design_id)[playtest.game],
                playtests.runs(playtest.id),
            )
            assert len(runs) == playtest.puzzles
            for run in runs:
                again = Run.start(game_named(playtest.game)(settings), playtest.deal(run.number))
                outcome = again.replayed(run.moves).outcome
                assert (outcome.status, outcome.figures) == (run.status, run.figures)


SAVING_FOREVER = f"""
import itertools, sys
from pathlib import Path
from workbench.design.designs import Design
from workbench.store.database import Database
from workbench.store.designs import DesignStore

store = DesignStore(Database(Path(sys.argv[1])))
for value in itertools.count(int(sys.argv[2])):
    store.save_snapshot(str(value), Design().edited({{"{RESISTANCE}": value % 900 + 1}}))
    print(value, flush=True)
"""


def test_a_kill_loses_no_confirmed_snapshot(tmp_path):
    confirmed, dice, log = [], random.Random(1), tmp_path / f"{FILE_NAME}-wal"
    for first in (0, 10_000, 20_000):
        command = [sys.executable, "-c", SAVING_FOREVER, tmp_path, str(first)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as saver:
            confirmed += [saver.stdout.readline().strip() for _ in range(dice.randint(1, 20))]
            written = log.stat().st_mtime_ns
            while log.stat().st_mtime_ns == written:  # until the next write is under way
                assert saver.poll() is None
            saver.kill()
            confirmed += saver.stdout.read().split()
    with closing(Database(tmp_path)) as database:
        assert database.row("PRAGMA integrity_check")[0] == "ok"
        store = DesignStore(database)
        kept = {
            snapshot.name: store.get(snapshot.design_id).value(RESISTANCE) for snapshot in store.snapshots()
        }
    assert all(kept[name] == int(name) % 900 + 1 for name in confirmed)
