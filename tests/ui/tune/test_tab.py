"""Tune with no browser. With no event loop, a measurement is done before the edit returns."""

import asyncio
import html
import re
from types import SimpleNamespace

import pytest

from tests.studies.toy import DESIGN, WINS
from workbench.engine.charts import Chart, Plot, share_marks
from workbench.engine.errors import ImpossibleSettings
from workbench.engine.metrics import Check
from workbench.studies.sampling.samples import survey
from workbench.studies.sampling.workers import ONE_WORKER
from workbench.ui.contracts import Bench
from workbench.ui.kit.tasks import Tasks
from workbench.ui.tune.tab import TuneTab, scope_for
from workbench.ui.workspace import Workspace

HARD_WINS = "toy.levels.hard.win_percent"


def wins(sample):
    return Plot("bars", share_marks(sample, sample.focus, "win"), "Won", "Share")


@pytest.fixture
def page(toy, monkeypatch):
    """Tune for the toy game, in which a level that wins 1% cannot be dealt."""
    plain = toy.measure

    def measure(game, deal, wanted=None):
        settings = game.settings
        level = deal.options["level"]
        if settings.levels[level].win_percent == 1:
            raise ImpossibleSettings(f"Raise toy.levels.{level}.win_percent.")
        return plain(game, deal)

    monkeypatch.setattr(toy, "measure", measure)
    monkeypatch.setattr(toy, "charts", lambda _: [Chart("wins", "Wins", "Who wins?", wins)])
    workspace, played = Workspace(DESIGN), []
    bench = Bench(toy, workspace, Tasks(pytest.fail), ONE_WORKER, lambda *a: played.append(a), pytest.fail)
    tab = TuneTab(bench, scope_for(bench, "1", {}, 40))
    tab.set_shown(True)
    return SimpleNamespace(tab=tab, card=tab.board.cards[0], bench=bench, workspace=workspace, played=played)


def text(surface):
    return html.unescape(surface.html)


def choose(page, level="easy", seed="1"):
    page.tab.toolbar.act("choose", seed=seed, count="40", **{"option-level": level})


def listed(page):
    return re.findall(r"Play</b> (.*?)</button>", text(page.card.head))


def test_an_open_list_follows_an_edit_and_a_change_of_level(page):
    page.card.pick(page.card.plot.marks[1])
    before = listed(page)
    page.workspace.edit({WINS: 20})
    assert 0 < len(listed(page)) < len(before)
    assert all(line.endswith("a win") for line in listed(page))
    choose(page, "hard")
    assert {line.split()[0] for line in listed(page)} == {"Hard"}
    page.workspace.edit({HARD_WINS: 0})
    assert listed(page) == []


@pytest.mark.parametrize(
    "change",
    [lambda page: page.workspace.edit({WINS: 20}), lambda page: choose(page, "hard")],
    ids=["edit", "level"],
)
def test_a_run_that_is_stopped_early_leaves_nothing_that_looks_current(page, change):
    async def change_and_stop():
        change(page)
        page.tab.toolbar.act("stop")

    page.card.pick(page.card.plot.marks[1])
    asyncio.run(change_and_stop())
    assert "Out of date" in text(page.card.head)
    assert "out of date" in text(page.tab.sections.choose("Checks and findings").surface)
    page.card.head.act("play", "0")
    assert page.played == []
    page.tab.sections.choose("Sweep")
    page.tab.sections.choose("Wins")
    assert "Out of date" in text(page.card.head)
    page.tab.toolbar.act("measure")
    assert "ut of date" not in text(page.card.head) + text(page.tab.verdicts.surface)


@pytest.mark.parametrize(
    "mend",
    [choose, lambda page: choose(page, seed="2"), lambda page: page.workspace.edit({WINS: 20})],
    ids=["the same seed", "another seed", "an edit"],
)
def test_an_empty_seed_is_refused_with_no_undo_and_the_error_clears(page, mend):
    page.workspace.edit({WINS: 60})
    choose(page, seed="")
    assert "1 to 100 characters" in text(page.tab.toolbar)
    assert "Undo" not in text(page.tab.toolbar)
    mend(page)
    assert "characters" not in text(page.tab.toolbar)
    assert f'name="seed" value="{page.tab.scope.seed}"' in text(page.tab.toolbar)


def test_the_level_can_be_changed_while_the_seed_is_empty(page):
    choose(page, "hard", seed="")
    assert (page.tab.scope.sample.options, page.tab.scope.sample.seed) == ({"level": "hard"}, "1")


def test_an_impossible_hard_leaves_easy_in_view_and_fails_a_check(page, toy):
    page.workspace.edit({HARD_WINS: 1})
    page.workspace.edit({WINS: 100})
    assert [(mark.x, mark.value.n) for mark in page.card.plot.marks] == [(1, 40)]
    assert re.search(r"Hard cannot be dealt.*“Hard › Wins \(%\)”", text(page.tab.toolbar))
    assert [check.name for check in page.tab.verdicts.checks if check.verdict == "fail"] == ["dealable"]
    choose(page, "hard")
    assert re.search(r'role="alert".*“Hard › Wins \(%\)”', text(page.tab.toolbar))
    assert "Out of date" in text(page.card.head)
    page.workspace.edit({HARD_WINS: 30})
    assert len(page.tab.scope.sample.frame) == 80
    assert "Raise" not in text(page.tab.toolbar)


def test_the_toolbar_counts_an_unsure_check_apart_from_those_that_passed(page, toy, monkeypatch):
    plain = toy.checks
    monkeypatch.setattr(toy, "checks", lambda *given: [*plain(*given), Check("near", "Near", "unsure", "")])
    page.workspace.edit({WINS: 60})
    assert "2 checks passed" in page.tab.toolbar.html
    assert "1 unsure" in page.tab.toolbar.html


def test_the_first_repaint_after_an_edit_rests_on_twenty_puzzles_and_says_so(page):
    said = []
    page.card.foot.param.watch(lambda event: said.extend(re.findall(r"n = (\d+)", event.new)), "html")
    page.workspace.edit({WINS: 20})
    assert (said[0], said[-1]) == ("20", "40")


def test_plots_in_a_section_named_like_a_study_can_be_reached(page, toy, monkeypatch):
    monkeypatch.setattr(toy, "charts", lambda _: [Chart("wins", "Players", "Who wins?", wins)])
    tab = TuneTab(page.bench, scope_for(page.bench, "1", {}, 5))
    tab.set_shown(True)
    assert {"Players", "Players plots"} <= set(re.findall(r'role="tab".*?>(.*?)<', tab.toolbar.html))
    assert tab.board.cards[0].plot.marks


@pytest.mark.parametrize(("rests_on", "wasted"), [("20", 0), ("30", 20), ("not a number", 0), ("1", 0)])
def test_a_resting_slider_is_measured_ahead_and_changes_nothing_until_its_release(
    page, toy, rests_on, wasted
):
    slider, shown, before = page.tab.editor.slider(WINS), page.card.plot, toy.measured
    slider._handle_msg({"path": WINS, "value": rests_on, "resting": True})
    assert (page.workspace.design, page.card.plot) == (DESIGN, shown)
    assert toy.measured - before == (20 if rests_on in ("20", "30") else 0)
    assert 'role="alert"' not in page.tab.toolbar.html
    slider._handle_msg({"path": WINS, "value": "20"})
    assert toy.measured - before == wasted + 20 + 40
    assert page.tab.scope.sample.frame.equals(survey(page.bench.bound, "1", 40).frame)
