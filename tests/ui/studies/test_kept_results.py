"""A study's result on the next page of the same working design."""

from dataclasses import replace

import pytest

from tests.studies.shortcuts.cheat import cheat  # noqa: F401
from tests.studies.toy import DESIGN, WINS
from tests.ui.studies.test_sections import OWN_WINS, Page, submit, text
from tests.ui.web.test_game_page import open_page
from workbench.design.saving import init_folder
from workbench.ui.contracts import Served
from workbench.ui.studies import section as sections
from workbench.ui.workspace import Workspace

SWEEP = {"metric": "win", "setting_0": OWN_WINS, "low_0": "20", "high_0": "73"}
STUDIES = {
    "Shortcuts": {"among": "every", "effort": "1"},
    "Sweep": SWEEP,
    "What matters": {"metric": "length", "among": ""},
    "Auto-tune": {"metric_0": "win", "least_0": "20", "most_0": "40", "setting_0": OWN_WINS},
}


@pytest.fixture
def visit(toy, cheat):  # noqa: F811
    results = {}

    def page_on(design=DESIGN, work="mine"):
        page = Page(toy, Workspace(DESIGN, design))
        page.bench = replace(page.bench, served=Served(work, None, None, results))
        return page

    return page_on


@pytest.mark.parametrize("title", STUDIES)
def test_a_result_comes_back_with_its_form_and_says_when_it_is_out_of_date(visit, toy, title):
    submit(first := visit().open(title), **STUDIES[title])
    shown, measured = (first.form.html, first.answer.html), toy.measured
    assert first.answer.visible
    first.form.act("edit", metric="draws")
    again = visit().open(title)
    assert (again.form.html, again.answer.html) == shown
    changed = visit(DESIGN.edited({"toy.uphill": True})).open(title)
    assert "have changed" in text(changed.form) + text(changed.answer)
    assert "have changed" not in text(again.form) + text(again.answer)
    assert toy.measured == measured


def test_compare_measures_again_only_what_has_changed(visit, toy):
    design = DESIGN.edited({WINS: 40})
    shown, measured = visit(design).open("Compare").answer.html, toy.measured
    assert (visit(design).open("Compare").answer.html, toy.measured) == (shown, measured)
    larger = visit(design)
    larger.scope.count = 300
    assert larger.open("Compare").run.result.basis.count == 300


def test_only_the_results_that_were_used_last_are_kept(visit, monkeypatch):
    monkeypatch.setattr(sections, "_MOST_RESULTS_KEPT", 2)
    for work in "abc":
        submit(visit(work=work).open("Sweep"), **SWEEP)
        visit(work="a").open("Sweep")
    assert [visit(work=work).open("Sweep").answer.visible for work in "abc"] == [True, False, True]


def test_a_result_stays_with_its_designer_and_lapses_with_their_own_code(make_site, tmp_path):
    init_folder(folder := tmp_path / "design")
    (site := make_site(folder=folder)).read_extras()

    def sweep(query, visitor="first"):
        page = open_page(site, query, visitor)
        return page, page.tabs.tabs.choose("Tune").sections.choose("Sweep")

    page, section = sweep("samples=2")
    turns = {"setting_0": "testimony.difficulties.*.turns", "low_0": "4", "high_0": "5"}
    submit(section, metric="random_win", **turns)
    address = page.addresses.current(lasting=False).query()
    site.read_extras()
    assert sweep(address)[1].run.is_current
    assert sweep(address, "second")[1].run.result is None
    with (folder / "extras.py").open("a") as extras:
        extras.write("\n# changed\n")
    site.read_extras()
    assert "have changed" in text(sweep(address)[1].answer)
