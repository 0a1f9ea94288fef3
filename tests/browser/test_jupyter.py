import os
import re
import subprocess
import sys
from contextlib import suppress

import nbformat
from playwright.sync_api import expect

from tests.browser.harness import PATIENCE_MS, free_port, open_tab, plotted, wait_for, wait_until_measured

RESISTANCE = "testimony.difficulties.normal.resistance"
WINS = "each player win"
LIVE_BARS = """() => Bokeh.documents.flatMap((page) => [...page.all_models])
  .filter((model) => model.data?.Winning_lines).flatMap((model) => [...model.data.Winning_lines]).join()"""
CELLS = [
    # These edits reach the browser while it is still drawing the cell.
    "import workbench as wb\ndesign = wb.load()\ndisplay(design.tune('testimony', count=40))\n"
    f"for resistance in range(30, 37): design['{RESISTANCE}'] = resistance",
    f"print('resistance is', design['{RESISTANCE}'])\ndesign['{RESISTANCE}'] = 31",
    "design.play('testimony', hand='first_night')",
    "import holoviews as hv, panel as pn\n"
    "live = design.plot('testimony', 'winning_lines', live=True, count=10) * hv.HSpan(4, 9)\n"
    "sliders = pn.Param(design.params('testimony.difficulties.normal'), parameters=['resistance'])\n"
    "pn.Column(sliders, live, design.screen('testimony'), css_classes=['mine'])",
]


def run_cell(page, place):
    cell = page.locator(".jp-CodeCell").nth(place)

    def started():
        # JupyterLab ignores the keys until its kernel has connected.
        cell.locator(".jp-InputArea .cm-content").click()
        page.keyboard.press("Control+Enter")
        with suppress(AssertionError):
            expect(cell.locator(".jp-InputPrompt")).to_have_text(re.compile(r"[*\d]"), timeout=5000)
            return True
        return False

    wait_for(started, 90)


def test_in_jupyterlab_a_slider_and_code_share_a_design_and_a_hand_is_played(tmp_path, visitor):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(cell) for cell in CELLS], metadata=kernel
    )
    nbformat.write(notebook, tmp_path / "trial.ipynb")
    port, log = free_port(), tmp_path / "log"
    private = {
        f"JUPYTER{kind}_DIR": str(tmp_path / "jupyter") for kind in ("_CONFIG", "_RUNTIME", "LAB_WORKSPACES")
    }
    command = [sys.executable, "-m", "workbench", "notebooks", tmp_path, "--port", str(port), "--no-browser"]
    environment = {**os.environ, **private, "JUPYTER_TOKEN": "trial"}
    with (
        log.open("w") as output,
        subprocess.Popen(command, env=environment, stdout=output, stderr=output) as lab,
    ):
        try:
            wait_for(lambda: "is running at" in log.read_text() or lab.poll() is not None)
            assert lab.poll() is None, log.read_text()
            page = visitor({"width": 1366, "height": 1400})
            page.goto(f"http://localhost:{port}/doc/tree/trial.ipynb?token=trial")
            # The page looks idle before it has a kernel, and a cell run then raises a dialog.
            wait_for(lambda: "Connecting to kernel" in log.read_text(), 90)
            expect(page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]")).to_be_visible()
            run_cell(page, 0)
            expect(page.locator(".plot-card").first).to_be_visible(timeout=4 * PATIENCE_MS)
            slider = page.get_by_label("Normal › Resistance slider")
            expect(slider).to_have_value("36")
            wait_until_measured(page)
            before = plotted(page, WINS)
            slider.fill("42")
            wait_for(lambda: plotted(page, WINS) != before, 60)
            run_cell(page, 1)
            expect(page.get_by_text("resistance is 42")).to_be_visible()
            expect(slider).to_have_value("31")
            open_tab(page, "Content")
            open_tab(page, "Files as text")
            expect(page.locator(".ace_line", has_text="counters:")).to_be_visible()

            run_cell(page, 2)
            page.locator("[data-card=palm]").click()
            page.keyboard.press("2")
            page.keyboard.press("3")
            expect(page.locator(".hand [aria-pressed=true]:visible")).to_have_count(3)
            page.keyboard.press("Enter")
            expect(page.get_by_role("heading", name="Access granted")).to_be_visible()

            run_cell(page, 3)
            mine = page.locator(".mine")
            expect(mine.get_by_text("Resistance: 31")).to_be_visible()
            before = wait_for(lambda: page.evaluate(LIVE_BARS), 60)
            mine.locator(".noUi-handle").press("ArrowRight")
            expect(mine.get_by_role("meter", name="Resistance")).to_have_attribute("aria-valuemax", "32")
            wait_for(lambda: page.evaluate(LIVE_BARS) != before, 60)
            page.locator(".jp-CodeCell").first.scroll_into_view_if_needed()
            page.get_by_role("tab", name="Tune", exact=True).first.click()
            slider.fill("34")
            mine.scroll_into_view_if_needed()
            expect(mine.get_by_text("Resistance: 34")).to_be_visible()
            page.close()
        finally:
            lab.terminate()
