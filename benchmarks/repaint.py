"""From releasing a slider in Chromium to the repaint, in Tune and in a bare Panel page."""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.harness import Server, launch, new_visitor, panel_serve, wait_for, wait_until_measured

RELEASES = 9
# How long the slider rests before its release. Tune measures meanwhile, so both cases are timed.
REST_SECONDS = 0.3
# The first repaint costs the same for any sample of 50 or more, and a small one settles sooner.
SAMPLES = 60
# Each slider is moved about within this part of its track.
SLIDERS = {
    "testimony": ("Normal › Resistance slider", (0.25, 0.6)),
    "casefiles": ("Medium › Shape › Classic slider", (0.15, 0.55)),
    "riddles": ("L1 › Timer slider", (0.2, 0.6)),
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
_REPAINTS = "timing.painted.size && [...timing.painted.values()].map((at) => at - timing.released)"
# The sample sizes under the first plot, as they follow one another.
_WATCH_SIZES = """(foot) => {
  window.sizes = [];
  const note = () => sizes.push(Number(foot.textContent.match(/n = (\\d+)/)?.[1]));
  new MutationObserver(note).observe(foot, {characterData: true, childList: true, subtree: true});
}"""


def repaints(page, track, handle, place: float, rest: float = REST_SECONDS) -> list[float]:
    """The milliseconds from one release to each plot's first repaint."""
    page.evaluate(_ARM)
    box = track.bounding_box()
    handle.hover()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * place, box["y"] + box["height"] / 2, steps=3)
    time.sleep(rest)
    page.mouse.up()
    time.sleep(1)
    return wait_for(lambda: page.evaluate(_REPAINTS), 30)


def figures_of(game: str, tune, bare) -> dict[str, float]:
    """The two pages take turns, which spreads any drift in the machine's speed over both."""
    label, (low, high) = SLIDERS[game]
    slider, rounds = tune.get_by_label(label).first, []
    tune.locator(".plot-card p", has_text="n = ").first.evaluate(_WATCH_SIZES)
    # Never the same value twice, which a cache could answer.
    step = (high - low) / 2 / (RELEASES + 1)
    for release in range(RELEASES + 1):
        place = low + release * step
        yardstick = repaints(
            bare, bare.locator(".noUi-base"), bare.locator(".noUi-handle"), place + release % 2 / 4
        )
        rested = repaints(tune, slider, slider, place)
        wait_until_measured(tune)
        size = tune.evaluate("sizes.splice(0)[0]")
        at_once = repaints(tune, slider, slider, place + (high - low) / 2, rest=0)
        wait_until_measured(tune)
        tune.evaluate("sizes.splice(0)")
        rounds.append((min(yardstick), min(rested), max(rested), min(at_once), size))
    yardstick, first, last, unrested, size = map(statistics.median, zip(*rounds[1:], strict=True))
    return {
        f"{game}: the bare page's four plots, ms to first repaint": yardstick,
        f"{game}: ms to first repaint": first,
        f"{game}: ms until the last of {tune.evaluate(_FIGURES + '.length')} plots is repainted": last,
        f"{game}: puzzles behind the first repaint": size,
        f"{game}: first repaint, times the bare page (target: at most 1.25)": first / yardstick,
        f"{game}: the same with no rest before the release": unrested / yardstick,
    }


def run() -> dict[str, float]:
    figures = {}
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        panel_serve(Path(folder), Path(__file__).with_name("bare_page.py")) as url,
        Server(folder) as server,
    ):
        browser = launch(playwright)
        bare = new_visitor(browser, [])
        bare.goto(f"{url}/bare_page")
        for game in SLIDERS:
            tune = new_visitor(browser, [])
            tune.goto(f"{server.url}/{game}?tab=tune&samples={SAMPLES}")
            wait_until_measured(tune)
            figures |= figures_of(game, tune, bare)
            tune.context.close()
    return figures
