"""The sections with no browser. With no event loop, a study is done before the click returns."""

import asyncio
import html
import re

import pytest
from bokeh.document import Document
from bokeh.events import Tap
from bokeh.models import Plot as BokehPlot

from tests.studies.toy import DESIGN, SETTINGS, WINS
from tests.waiting import until
from workbench.design.designs import Design
from workbench.design.loading import shipped
from workbench.engine.extras import measured
from workbench.engine.registry import game_named, game_names
from workbench.studies.autotune.study import autotune
from workbench.studies.compare import BaselineDeal
from workbench.studies.sampling.samples import survey
from workbench.studies.sampling.workers import ONE_WORKER
from workbench.studies.sweep import sweep
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.tasks import Tasks
from workbench.ui.plots.tables import plot_rows
from workbench.ui.studies.section import plot_of
from workbench.ui.studies.sections import sections
from workbench.ui.workspace import Workspace

OWN_WINS = "toy.levels.*.win_percent"


class Page:
    def __init__(self, game, workspace=None):
        self.workspace, self.played, self.told = workspace or Workspace(DESIGN), [], []
        self.scope = Scope(seed="1", options={"level": "easy"}, count=200)
        self.bench = Bench(
            game,
            self.workspace,
            Tasks(pytest.fail),
            ONE_WORKER,
            lambda *a: self.played.append(a),
            self.told.append,
        )

    def open(self, title):
        section = sections(self.bench.game)[title](self.bench, self.scope)
        section.set_shown(True)
        return section


@pytest.fixture
def page(toy):
    return Page(toy)


def text(surface):
    return html.unescape(surface.html)


def mark(section, name):
    return next(mark for mark in section.card.plot.marks if mark.name == name)


def painted(section):
    return dict(re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', section.form.html))


def submit(section, **fields):
    """As in a browser, a choice reaches the server before the range that goes with it."""
    fields = {name.replace("_", "-"): value for name, value in fields.items()}
    section.form.act("edit", **fields)
    section.form.act("run", **fields, **painted(section))


def test_compare_follows_each_edit_and_a_pin_moves_the_baseline(page):
    section = page.open("Compare")
    assert "the same as the baseline" in text(section.form)
    page.workspace.edit({WINS: 40})
    assert "70 → 40" in text(section.form)
    assert "a real change" in text(section.answer)
    section.form.act("pin")
    assert not section.answer.visible
    page.workspace.edit({WINS: 45})
    assert "40 → 45" in text(section.form)
    section.form.act("restore")
    assert page.workspace.design.value(WINS) == 40


def test_a_pin_survives_a_reload(page, toy):
    page.workspace.edit({WINS: 40})
    page.open("Compare").form.act("pin")
    again = Page(toy, Workspace(DESIGN, DESIGN, page.workspace.drafts))
    assert "40 → 70" in text(again.open("Compare").form)


def test_a_bar_plays_its_puzzle_under_its_own_design(page):
    section = page.open("Compare")
    page.workspace.edit({WINS: 40})
    for name in ("100% · Baseline", "0% · Now"):
        section.card.pick(mark(section, name))
        section.card.head.act("play", "0")
    (won, baseline), (lost, present) = page.played
    assert (baseline, present) == (SETTINGS, None)
    assert measured(page.bench.game(SETTINGS), won)["win"]
    assert not measured(page.bench.game(page.bench.settings), lost)["win"]


def test_a_hidden_compare_waits_until_it_is_shown(page, toy):
    section = page.open("Compare")
    section.set_shown(False)
    page.workspace.edit({WINS: 40})
    assert toy.measured == 0
    section.set_shown(True)
    assert "clearly changed" in text(section.form)


def test_an_impossible_edit_shows_its_reason_and_no_old_figures(page):
    section = page.open("Compare")
    page.workspace.edit({WINS: 40})
    page.workspace.edit({"toy.wall": 9})
    assert "The wall stops" in text(section.run.status)
    assert not section.answer.visible


def test_a_click_adopts_a_point_and_the_curve_stays_current(page):
    section = page.open("Sweep")
    submit(section, metric="win", setting_0=OWN_WINS, low_0="20", high_0="70")
    section.card.pick(mark(section, "30"))
    assert page.workspace.design.value(WINS) == 30
    assert [each.x for each in section.card.plot.marks if each.flagged] == [30]
    assert "have changed" not in text(section.answer)
    page.workspace.edit({"toy.uphill": True})
    assert "have changed" in text(section.answer)


def test_a_heatmap_adopts_both_settings_but_not_an_impossible_pair(page):
    section = page.open("Sweep")
    submit(section, metric="win", setting_0="toy.wall", low_0="6", high_0="9", setting_1="toy.paint")
    section.card.pick(mark(section, "9 · Blue"))
    assert page.workspace.design == DESIGN
    assert "The wall stops" in page.told[-1]
    section.card.pick(mark(section, "6 · Blue"))
    assert (page.bench.settings.wall, page.bench.settings.paint) == (6, "blue")


def test_a_form_follows_a_change_of_group(page):
    section = page.open("Sweep")
    page.scope.options = {"level": "hard"}
    submit(section, metric="win", setting_0=OWN_WINS)
    assert section.run.result.ranges[0].setting.path == "toy.levels.hard.win_percent"


@pytest.mark.parametrize(
    ("title", "choice", "first", "second", "end"),
    [
        ("Sweep", "setting-0", OWN_WINS, "toy.wall", "high-0"),
        ("Auto-tune", "setting-0", OWN_WINS, "toy.wall", "high-0"),
        ("Auto-tune", "metric-0", "win", "length", "most-0"),
    ],
)
def test_a_range_stays_with_its_choice_when_edits_outrun_the_repaint(page, title, choice, first, second, end):
    section = page.open(title)
    section.form.act("edit", metric="win", **{choice: first})
    on_screen = {"metric": "win", choice: first, end: "73", **painted(section)}
    section.form.act("edit", **on_screen)
    assert 'value="73"' in section.form.html
    for _ in range(2):
        section.form.act("edit", **on_screen | {choice: second})
        assert 'value="73"' not in section.form.html


def test_what_was_typed_stays_text_in_the_message(page):
    section = page.open("Sweep")
    submit(section, metric="win", setting_0=OWN_WINS, low_0="<b>x")
    assert '"<b>x" is not a number' in text(section.run.status)
    assert "<b>x" not in section.run.status.html + section.form.html


def test_cancel_stops_the_work(page, toy):
    async def cancelled():
        page.scope.count = 100_000
        section = page.open("Sweep")
        submit(section, metric="win", setting_0=OWN_WINS)
        await until(lambda: toy.measured)
        assert "Cancel</button>" in section.run.status.html
        section.run.status.act("cancel")
        await until(lambda: "Cancel</button>" not in section.run.status.html)
        return section

    section = asyncio.run(cancelled())
    assert "Cancelled" in text(section.run.status)
    assert section.run.result is None
    assert toy.measured < 100_000


def test_what_matters_makes_the_change_that_is_clicked(page):
    section = page.open("What matters")
    section.form.act("run", metric="length", among="")
    assert "The strongest is Length" in text(section.form)
    section.card.pick(mark(section, "1. Length · Raised"))
    assert page.bench.settings.length == 5
    section.answer.act("adopt", "0")
    assert page.bench.settings.length == 1


def test_auto_tune_offers_a_change_and_makes_it_only_when_asked(page):
    section = page.open("Auto-tune")
    submit(section, metric_0="win", least_0="20", most_0="40%", setting_0=OWN_WINS)
    assert "Apply this change" in text(section.answer)
    assert page.workspace.design == DESIGN
    section.answer.act("apply")
    assert 20 <= page.workspace.design.value(WINS) <= 40
    assert "Applied" in text(section.answer)


def edit_the_design(page):
    page.workspace.edit({"toy.uphill": True})


def choose_hard(page):
    page.scope.options = {"level": "hard"}


def choose_a_seed(page):
    page.scope.seed = "2"


EACH_CHANGE = pytest.mark.parametrize("change", [edit_the_design, choose_hard, choose_a_seed])


@EACH_CHANGE
@pytest.mark.parametrize("most", ["40", "90"], ids=["offered", "already met"])
def test_an_offer_lapses_when_the_design_or_the_puzzles_change(page, change, most):
    section = page.open("Auto-tune")
    submit(section, metric_0="win", most_0=most, setting_0=OWN_WINS)
    assert "✓" in text(section.answer)
    change(page)
    section.answer.act("apply")
    assert page.workspace.design.value(WINS) == 70
    assert "have changed" in text(section.answer)
    assert "✓" not in text(section.answer)


@EACH_CHANGE
@pytest.mark.parametrize("title", ["Sweep", "What matters", "Variety map"])
def test_a_plot_says_that_it_is_out_of_date(page, toy, title, change):
    page.scope.sample = survey(toy(SETTINGS), "1", 50)
    section = page.open(title)
    submit(section, metric="win", setting_0=OWN_WINS, across="win", up="length")
    assert section.card.plot.marks
    assert "Out of date" not in text(section.card.head)
    change(page)
    assert "Out of date" in text(section.card.head)


def test_a_click_on_the_blank_part_of_a_sweep_adopts_nothing(page):
    section = page.open("Sweep")
    submit(section, metric="win", setting_0=OWN_WINS)
    figure = section.card.panel().get_root(Document()).select_one({"type": BokehPlot})
    figure._trigger_event(Tap(figure, x=10, y=0.9))
    assert page.workspace.design == DESIGN
    figure._trigger_event(Tap(figure, x=10, y=mark(section, "10").height))
    assert page.workspace.design.value(WINS) == 10


def test_two_settings_with_one_label_keep_an_axis_and_a_column_each():
    timers = ["L1.seconds=8,9", "L2.seconds=8,9"]
    plot = plot_of(sweep(game_named("riddles"), Design(), timers, count=20))
    assert (plot.x_label, plot.row_label) == ("L1 › Timer", "L2 › Timer")
    squares = {(row[plot.x_label], row[plot.row_label]) for row in plot_rows(plot)}
    assert squares == {("8", "8"), ("8", "9"), ("9", "8"), ("9", "9")}


def test_a_point_that_cannot_be_played_names_its_setting_in_words(page):
    section = page.open("Sweep")
    submit(section, metric="win", setting_0="toy.wall", low_0="10", high_0="11")
    section.card.pick(mark(section, "11"))
    for words in (text(section.answer), mark(section, "11").note, page.told[-1]):
        assert "“Wall”" in words
        assert "toy.wall" not in words


def test_auto_tune_names_the_check_that_a_change_would_break(page):
    section = page.open("Auto-tune")
    submit(section, metric_0="length", over_0="every", least_0="8", setting_0="toy.length")
    assert "It breaks the check “short”" in text(section.answer)
    assert "Apply it anyway" in text(section.answer)


def test_auto_tune_says_what_is_missing_and_suggests_settings(page):
    section = page.open("Auto-tune")
    submit(section, metric_0="win")
    assert re.search(r"lowest.*highest", text(section.run.status))
    submit(section, metric_0="win", most_0="40")
    assert "Add a setting" in text(section.run.status)
    section.form.act("suggest")
    assert f'value="{OWN_WINS}" selected' in text(section.form)
    assert 'value="toy.paint" selected' not in text(section.form)


def test_the_variety_map_grows_with_the_sample_and_plays_a_square(page, toy):
    section = page.open("Variety map")
    page.scope.sample = survey(toy(SETTINGS), "1", 50)
    section.form.act("edit", across="win", up="draws")
    assert sum(each.value.n and each.height for each in section.card.plot.marks) == 50
    section.card.pick(mark(section, "0% · 1"))
    section.card.head.act("play", "0")
    assert not toy(SETTINGS).measure(page.played[0][0])["win"]
    section.form.act("edit", across="draws", up="draws")
    assert (section.run.result.across.name, section.run.result.up.name) == ("draws", "win")


def test_a_tuning_is_plotted_against_its_target(toy):
    plot = plot_of(autotune(toy, DESIGN, "win=20%..40%", "win_percent", count=200))
    [band] = plot.bands
    assert [band.low <= each.height <= band.high for each in plot.marks] == [False, True]


def test_compare_measures_and_plays_a_renamed_difficulty_in_the_baseline():
    page = Page(game_named("casefiles"), Workspace(Design({name: shipped(name) for name in game_names()})))
    page.workspace.edit({"casefiles.difficulties.easy.rename": "gentle"})
    page.scope.param.update(options={"difficulty": "gentle"}, count=20)
    section = page.open("Compare")
    assert "its easy stands in" in text(section.form)
    section._play(BaselineDeal("1", 1, section.run.result.basis.options))
    ((deal, settings),) = page.played
    assert page.bench.game(settings).puzzle(deal).world.recipe.difficulty == "gentle"
