"""How soon a first start answers, and a player's clicks while a designer's code does its worst."""

import asyncio
import itertools
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import psutil
from tornado.httpclient import AsyncHTTPClient

from benchmarks.visitors import Visitor
from tests.browser.harness import Server
from tests.waiting import until
from workbench.design.saving import init_folder

ROUNDS = 3
PLAY_SECONDS = 30
# The sum holds the interpreter for a second or more, at every load.
HEAVY_PAGE = """import panel as pn, workbench as wb
design = wb.load()
pn.Column(design.plot("testimony", "win_rates", count=60), str(sum(range(10**8)))).servable()
"""
SPINNING_METRIC = """import workbench as wb
@wb.metric("casefiles", rate=False, seconds=600)
def spins(case):
    open({mark!r}, "w").close()
    return sum(range(10**15))
"""


def _import_seconds() -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import panel, holoviews"], check=True)
    return time.perf_counter() - started


async def _see_home(url: str) -> None:
    visitor = await Visitor().open(url, "")
    await visitor.sees("Play Testimony")
    visitor.close()


def _first_page_seconds() -> float:
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, NUMBA_CACHE_DIR=f"{folder}/empty"):
        started = time.perf_counter()
        with Server(folder, "--open", until="") as server:
            asyncio.run(_see_home(server.url))
            return time.perf_counter() - started


async def _reload(url: str, loads: list[float]) -> None:
    while True:
        started = time.perf_counter()
        await AsyncHTTPClient().fetch(f"{url}/pages/heavy", request_timeout=0)
        loads.append(time.perf_counter() - started)


async def _clicks(url: str, mark: Path) -> dict[str, float]:
    designer = await Visitor().open(url, "/casefiles", "tab=tune")
    await until(mark.exists)
    player, loads, waits = await Visitor().open(url, "/testimony"), list[float](), []
    await player.sees('data-act="pick"')
    reloading, ends = asyncio.create_task(_reload(url, loads)), time.monotonic() + PLAY_SECONDS
    # Two cards are picked and put back, and then comes a new hand.
    for action, place in itertools.cycle([*itertools.product(["pick"], (0, 1, 0, 1)), ("next", 0)]):
        await asyncio.sleep(0.2)
        await player.sees('data-act="pick"')
        waits.append(await player.click(action, place))
        if reloading.done() or (time.monotonic() > ends and len(loads) > 2):
            break
    if reloading.done():
        reloading.result()
    reloading.cancel()
    for visitor in (designer, player):
        visitor.close()
    return {
        "loads of the heavy page": len(loads),
        "its first load, s": loads[0],
        "its later loads, s": statistics.median(loads[1:]),
        "a player's clicks meanwhile": len(waits),
        "median click, ms": 1000 * statistics.median(waits),
        "slowest click, ms (target: under 500)": 1000 * max(waits),
    }


def _under_the_worst() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        init_folder(design := Path(folder, "design"))
        (design / "pages/heavy.py").write_text(HEAVY_PAGE)
        (design / "extras.py").write_text(SPINNING_METRIC.format(mark=str(mark := Path(folder, "spins"))))
        with Server(folder, "--open", "--design", design) as server:
            figures = asyncio.run(_clicks(server.url, mark))
            children, started = psutil.Process(server.process.pid).children(True), time.perf_counter()
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(30) == 0
            figures["Ctrl-C to exit, s"] = time.perf_counter() - started
            return figures | {"processes left (target: 0)": len(psutil.wait_procs(children, 5)[1])}


def run() -> dict[str, float]:
    rounds = [(_import_seconds(), _first_page_seconds()) for _ in range(ROUNDS)]
    imports, pages = map(statistics.median, zip(*rounds, strict=True))
    return {
        "importing Panel and HoloViews, s": imports,
        "first home page, empty Numba cache, s": pages,
        "their ratio (target: at most 2)": pages / imports,
        **_under_the_worst(),
    }
