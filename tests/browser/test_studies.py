"""The studies as a designer uses them. Riddles are the quickest to measure."""

from contextlib import suppress

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.harness import (
    PATIENCE_MS,
    click_mark,
    find_setting,
    open_tab,
    plotted,
    set_setting,
    wait_until_measured,
)

TIMER = "riddles.levels.L3.seconds"
LONG_WAIT = 4 * PATIENCE_MS


@pytest.fixture
def study(visit):
    def open_study(game, title, samples=200):
        return visit(f"/{game}?tab=tune&section={title}&samples={samples}")

    return open_study


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_setting(page, path, value):
    expect(find_setting(page, path)).to_have_value(value)


def test_the_plots_stay_where_they_are_while_tune_measures(visit):
    page = visit("/testimony?tab=tune&samples=10")

    def toolbar_heights():
        found = []
        for width in (390, 600, 800, 1024, 1200, 1366):
            page.set_viewport_size({"width": width, "height": 800})
            found.append(page.locator(".toolbar.ends").evaluate("(bar) => bar.parentNode.offsetHeight"))
        return found

    wait_until_measured(page)
    at_rest = toolbar_heights()
    page.get_by_label("Samples each").select_option("10000")
    expect(page.locator(".status[data-state=running]")).to_be_visible()
    assert toolbar_heights() == at_rest
    assert all(at_rest)
    button(page, "Stop").click()
    expect(page.locator(".status[data-state=stopped]")).to_be_visible()
    assert toolbar_heights() == at_rest


def test_an_edit_is_compared_with_the_baseline_and_a_pin_starts_afresh(study):
    page = study("riddles", "Compare")
    set_setting(page, TIMER, 7)
    expect(page.get_by_text("figures clearly changed in 200 runs")).to_be_visible(timeout=LONG_WAIT)
    expect(page.locator("tr", has_text="Plates right on level 3, novice")).to_contain_text("a real change")
    expect(page.locator("tr", has_text="Plates right on level 1, novice")).to_contain_text("identical")
    assert {tip.split("\n")[0].split(" · ")[1] for tip in plotted(page, "change?")} == {"Baseline", "Now"}
    button(page, "Pin this design as the baseline").click()
    expect(page.get_by_text("same as the baseline")).to_be_visible()


def test_a_sweep_is_cancelled_and_then_a_square_of_another_is_adopted(study):
    page = study("riddles", "Sweep")
    page.get_by_label("Samples").select_option("10000")
    button(page, "Run the sweep").click()
    button(page, "Cancel").click()
    expect(page.get_by_text("Cancelled.")).to_be_visible()

    page.get_by_label("Samples").select_option("200")
    page.get_by_label("Setting to sweep", exact=True).select_option("riddles.levels.L3.plate_size")
    page.get_by_label("Second setting", exact=True).select_option("riddles.bonus.granted")
    expect(page.get_by_text("any of its choices")).to_be_visible()
    page.get_by_label("Setting to sweep, from").fill("7")
    button(page, "Run the sweep").click()
    expect(page.get_by_text("Each point is 200 runs")).to_be_visible(timeout=LONG_WAIT)
    assert len(plotted(page, "depend on")) == 4
    click_mark(page, "depend on", "8 · On appearing")
    expect_setting(page, "riddles.levels.L3.plate_size", "8")


def test_what_matters_names_a_setting_and_auto_tune_applies_a_change(study):
    page = study("riddles", "What matters")
    page.get_by_label("Figure to move").select_option("perfect_plates")
    page.get_by_label("Settings to try").select_option("Levels")
    button(page, "Rank the settings").click()
    expect(page.get_by_text("Ends at score: 30 →")).to_be_visible(timeout=LONG_WAIT)

    open_tab(page, "Auto-tune")
    page.get_by_label("Target 1", exact=True).select_option("perfect_plates")
    page.get_by_label("Add a setting").select_option("riddles.levels.L3.ends_at")
    expect(page.get_by_label("Setting 1, from")).to_be_visible()
    page.get_by_label("Target 1, at most").fill("25")
    button(page, "Find a change").click()
    expect(page.get_by_text("meets the target,")).to_be_visible(timeout=LONG_WAIT)
    button(page, "Apply this change").click()
    expect_setting(page, "riddles.levels.L3.ends_at", "25")


def test_a_square_of_the_variety_map_plays_one_of_its_cases(study):
    page = study("casefiles", "Variety map", 50)
    wait_until_measured(page)
    expect(page.get_by_text("50 medium cases fill")).to_be_visible()
    click_mark(page, "How varied", "n=50")
    page.locator("button.deal").first.click()
    expect(page.get_by_role("tab", name="Play", exact=True)).to_have_attribute("aria-selected", "true")


def test_a_sweep_finishes_although_a_worker_is_killed_under_it(server, study):
    def sweep():
        button(page, "Run the sweep").click()
        expect(button(page, "Cancel")).to_be_visible()

    def figures():
        expect(button(page, "Cancel")).to_have_count(0, timeout=LONG_WAIT)
        expect(page.get_by_text("Each point is 200 runs")).to_be_visible()
        return plotted(page, "depend on")

    page = study("riddles", "Sweep")
    wait_until_measured(page)
    page.get_by_label("Figure to show").select_option("novice_solved")
    workers = [
        each
        for each in psutil.Process(server.process.pid).children()
        if "workbench-worker" in str(each.cmdline())
    ]
    # Frozen, they hold the sweep's first puzzles, so it cannot end before the kill.
    for worker in workers:
        worker.suspend()
    try:
        sweep()
    finally:
        workers[0].kill()
        for worker in workers[1:]:
            with suppress(psutil.NoSuchProcess):
                worker.resume()
    expect(page.get_by_text("A worker process stopped and was replaced")).to_be_visible()
    disturbed = figures()
    sweep()
    assert len(disturbed) > 5
    assert figures() == disturbed


@pytest.mark.parametrize("width", [768, 390])
def test_on_a_narrow_screen_the_settings_never_cover_the_plots(visit, width):
    page = visit("/riddles?tab=tune&samples=20", {"width": width, "height": 800})
    wait_until_measured(page)
    card = page.locator(".plot-card").nth(1)
    card.evaluate("card => card.scrollIntoView()")
    card.get_by_role("button", name="Data").click(timeout=PATIENCE_MS / 6)
    settings, plot = page.locator(".settings").bounding_box(), card.bounding_box()
    assert settings["y"] + settings["height"] <= plot["y"] or settings["x"] + settings["width"] <= plot["x"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_on_a_small_laptop_no_tab_wraps_and_each_plot_is_laid_out_alone(visit):
    page = visit("/testimony?tab=tune&samples=2&section=Difficulty", {"width": 1280, "height": 720})
    wait_until_measured(page)
    lines = page.locator(".tab-rows [role=tab]").evaluate_all("tabs => tabs.map(tab => tab.offsetTop)")
    assert len(set(lines)) == 2
    figures = "[...Bokeh.index.query(view => view.model.type === 'Figure')]"
    page.wait_for_function(f"{figures}.length === 3")
    laid_out = page.evaluate(
        f"""() => {{
          const views = {figures}, seen = [];
          views.forEach((view, place) => (view._after_layout = () => seen.push(place)));
          views[1].compute_layout();
          views.forEach((view) => delete view._after_layout);
          return seen;
        }}"""
    )
    assert laid_out == [1]
    page.set_viewport_size({"width": 900, "height": 720})
    page.wait_for_function(
        f"{figures}.every(view => view.canvas_view.bbox.width > 480 && view.bbox.width < 560)"
    )
