"""A real server and a real browser, for tests and benchmarks."""

import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from run import find_chromium
from tests.waiting import wait_for

DESKTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 800}
PATIENCE_MS = 30_000
# Tune without its plots, which take most of the time to open it.
DIALS = "tab=tune&samples=2&section=Sweep"

expect.set_options(timeout=PATIENCE_MS)


class Server:
    """`workbench serve` on a free port of this machine, with its output in `log`."""

    def __init__(self, folder, *options, program=("workbench",), python=sys.executable, until="Ready."):
        self._program, self._until = [python, "-m", *program], until
        self.folder, self.options = Path(folder), [str(option) for option in options]
        self.folder.mkdir(parents=True, exist_ok=True)
        self._log = self.folder / "server.log"
        self.port = 0
        self.start()

    @property
    def log(self):
        return self._log.read_text()

    @property
    def made_password(self):
        return re.search(r"the password is (\w+)", self.log)[1]

    def start(self):
        """After `stop`, starts again on the same port and data."""
        command = [*self._program, "serve", "--port", str(self.port), *self.options]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "--data", self.folder / "data"], stdout=log, stderr=log
            )
        found = wait_for(
            lambda: re.search(r"(http://\S+:(\d+)\S*)/ ", self.log) or self.process.poll() is not None
        )
        assert self.process.poll() is None, self.log
        self.url, self.port = found[1], int(found[2])
        wait_for(lambda: self._until in self.log)

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


@contextmanager
def panel_serve(folder, *scripts):
    """Plain `panel serve`, run in `folder`. Gives its address."""
    port, log = free_port(), folder / "panel.log"
    command = [
        sys.executable,
        "-m",
        "panel",
        "serve",
        *scripts,
        "--address",
        "localhost",
        "--port",
        str(port),
    ]
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=folder, stdout=output, stderr=output) as panel,
    ):
        try:
            wait_for(lambda: "Starting Bokeh server with process id" in log.read_text())
            yield f"http://localhost:{port}"
        finally:
            panel.terminate()
    assert "Traceback" not in log.read_text(), log.read_text()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def in_a_thread(work):
    """Playwright keeps an event loop on the test's own thread."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work).result()


def launch(playwright):
    """The machine's Chromium, or else Playwright's own."""
    return playwright.chromium.launch(
        executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic"]
    )


def new_visitor(browser, faults, viewport=DESKTOP, **device):
    """A page with no cookies. Script errors, failed requests and non-local requests are added to `faults`."""
    context = browser.new_context(
        viewport=viewport, permissions=["clipboard-read", "clipboard-write"], **device
    )
    context.set_default_timeout(PATIENCE_MS)

    def check_local(request):
        parts = urlsplit(request.url)
        if parts.scheme in ("http", "https", "ws", "wss") and parts.hostname not in (
            "localhost",
            "127.0.0.1",
        ):
            faults.append(f"non-local request: {request.url}")

    def check_console(line):
        # A page that outlives its server keeps asking for it.
        if line.type == "error" and "ERR_CONNECTION_" not in line.text:
            faults.append(f"console: {line.text} {line.location['url']}")

    context.on("request", check_local)
    context.on("weberror", lambda error: faults.append(f"script error: {error.error}"))
    context.on("console", check_console)
    page = context.new_page()
    page.on("websocket", check_local)
    return page


def open_tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()


def open_tools(page):
    """Unfolds the designer's fields and buttons in Play. The browser remembers it."""
    fold = page.get_by_role("button", name="Tools", exact=True)
    if fold.get_attribute("aria-expanded") != "true":
        fold.click()


def wait_until_measured(page):
    expect(page.locator(".status[data-state=complete]")).to_be_visible(timeout=4 * PATIENCE_MS)


def find_setting(page, path):
    """Searches Tune's settings, waits for the answer, and gives the number field of `path`."""
    search = page.get_by_label("Find a setting")
    search.fill(path)
    expect(search).to_have_attribute("value", path)
    # Before the sliders have joined the page, the last check would pass on none.
    expect(page.locator(f'[data-path*="{path}"]:visible').first).to_be_visible()
    expect(page.locator(f'[data-path]:not([data-path*="{path}"]):visible')).to_have_count(0)
    return page.locator(f'[data-path="{path}"] input.number:visible')


def set_setting(page, path, value):
    field = find_setting(page, path)
    field.fill(str(value))
    field.press("Enter")


_FIGURE = """
const figures = [...Bokeh.index.query((view) => view.model.type === "Figure" && view.el.offsetWidth > 0)];
const view = figures.find((figure) => figure.model.name?.includes(question));
const layer = (name) => view.model.renderers.find((renderer) => renderer.name === name).data_source.data;
"""


def plotted(page, question):
    """The tooltips of the marks that the browser holds, for the plot whose title has `question` in it."""
    script = (
        "(question) => {"
        + _FIGURE
        + "return view && [...layer('boxes').tip, ...layer('dots').tip].filter(Boolean)}"
    )
    return wait_for(lambda: page.evaluate(script, question), 30)


def click_mark(page, question, tip=""):
    page.mouse.click(*mark_position(page, question, tip))


def mark_position(page, question, tip=""):
    """Where on screen the largest box lies whose tooltip has `tip` in it."""
    plotted(page, question)
    script = (
        "([question, tip]) => {"
        + _FIGURE
        + """view.el.scrollIntoView({block: "center", behavior: "instant"});
        const d = layer("boxes"), area = (i) => (d.right[i] - d.left[i]) * (d.top[i] - d.bottom[i]);
        const i = [...d.tip.keys()].filter((i) => d.tip[i] && d.tip[i].includes(tip))
          .sort((a, b) => area(b) - area(a))[0];
        const {left, top} = view.canvas_view.el.getBoundingClientRect();
        return [left + view.frame.x_scale.compute((d.left[i] + d.right[i]) / 2),
                top + view.frame.y_scale.compute((d.bottom[i] + d.top[i]) / 2)]}"""
    )
    return page.evaluate(script, [question, tip])
