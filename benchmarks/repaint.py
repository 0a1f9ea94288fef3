"""From releasing a slider in Chromium to the repaint, in Tune and in a bare Panel page."""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.harness import Server, launch, new_visitor, panel_serve, wait_for, wait_until_measured

RELEASES = 7
# Each slider is moved between two values that change every plot's data.
SLIDERS = {
    "testimony": ("Normal › Resistance slider", (0.30, 0.40)),
    "casefiles": ("Medium › Shape › Classic slider", (0.2, 0.5)),
    "riddles": ("L1 › Timer slider", (0.2, 0.4)),
}

_FIGURES = "[...Bokeh.index.query((view) => view.model.type === 'Figure' && view.el.offsetWidth > 0)]"
# The clock runs in the page, from the mouse's release to the frame after a plot's data changes.
_ARM = f"""() => {{
  window.timing = {{released: 0, painted: new Map()}};
  addEventListener("pointerup", () => (timing.released = performance.now()), {{capture: true, once: true}});
  for (const view of {_FIGURES}) {{
    if (view.timed) continue;
    view.timed = true;
    const note = () => timing.painted.has(view) || timing.painted.set(view, performance.now());
    const changed = () => requestAnimationFrame(() => setTimeout(note));
    for (const {{data_source}} of view.model.renderers) {{
      data_source.properties.data.change.connect(changed);
      data_source.patching.connect(changed);
    }}
  }}
}}"""
_FIRST_REPAINT = "timing.painted.size && Math.min(...timing.painted.values()) - timing.released"


def median_milliseconds(page, track, handle, places, settle) -> float:
    times = []
    for release in range(RELEASES + 1):
        page.evaluate(_ARM)
        box = track.bounding_box()
        handle.hover()
        page.mouse.down()
        # Never the same value twice, which a cache could answer.
        place = places[release % 2] + release * 0.008
        page.mouse.move(box["x"] + box["width"] * place, box["y"] + box["height"] / 2, steps=3)
        time.sleep(0.3)
        page.mouse.up()
        time.sleep(1)
        times.append(wait_for(lambda: page.evaluate(_FIRST_REPAINT)))
        settle()
    return statistics.median(times[1:])


def run() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        page = new_visitor(launch(playwright), [])
        with panel_serve(Path(folder), Path(__file__).with_name("bare_page.py")) as url:
            page.goto(f"{url}/bare_page")
            track, handle = page.locator(".noUi-base"), page.locator(".noUi-handle")
            handle.wait_for()
            time.sleep(3)
            bare = median_milliseconds(page, track, handle, (0.2, 0.7), lambda: time.sleep(0.5))
        figures = {"bare Panel page, four plots: ms to first repaint": bare}
        with Server(folder) as server:
            for game, (label, places) in SLIDERS.items():
                page.goto(f"{server.url}/{game}?tab=tune")
                wait_until_measured(page)
                slider = page.get_by_label(label).first
                taken = median_milliseconds(page, slider, slider, places, lambda: wait_until_measured(page))
                figures[f"{game}, {page.evaluate(_FIGURES + '.length')} plots: ms to first repaint"] = taken
                figures[f"{game}: times the bare page (target: at most 1.5)"] = taken / bare
        return figures
