"""Opening a long history against a short one, and clicks while the store is locked against before."""

import asyncio
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.visitors import Visitor
from tests.browser.harness import Server
from workbench.store.database import FILE_NAME
from workbench.ui.web.game_page import GamePage
from workbench.ui.web.links import Link
from workbench.ui.web.site import Site
from workbench.ui.web.visits import Visit

_CLICKS = 40
_OPENINGS = 7


def _write_history(data: Path, visitor: str, changes: int) -> None:
    with closing(Site(data, workers=1)) as site:
        workspace = Visit(site, visitor, Link()).workspace
        for step in range(changes):
            workspace.edit({f"riddles.levels.L{step % 3 + 1}.seconds": 10 + step % 97})


def _opening_seconds(data: Path, visitor: str) -> float:
    """On a fresh server, with the History drawer open."""
    with closing(Site(data, workers=1)) as site:
        started = time.perf_counter()
        GamePage(site, "riddles", visitor, {}).drawers["history"].show()
        return time.perf_counter() - started


async def _click_seconds(url: str) -> list[float]:
    """Each click writes, since the address bar names the design and the puzzle."""
    visitor = await Visitor().open(url, "/testimony")
    await visitor.sees('data-act="pick"')
    waits = []
    for _ in range(_CLICKS):
        await asyncio.sleep(0.15)
        waits.append(await visitor.click("next"))
    visitor.close()
    return waits


def run() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "data"
        for changes in (10, 10_000):
            _write_history(data, str(changes), changes)
        rounds = [[_opening_seconds(data, visitor) for visitor in ("10", "10000")] for _ in range(_OPENINGS)]
        short, long = map(statistics.median, zip(*rounds, strict=True))
        with Server(folder) as server, closing(sqlite3.connect(data / FILE_NAME, timeout=30)) as other:
            free = asyncio.run(_click_seconds(server.url))
            other.execute("BEGIN EXCLUSIVE")
            locked = asyncio.run(_click_seconds(server.url))
            other.rollback()
    return {
        "a history of 10 changes opens, ms": 1000 * short,
        "one of 10,000, times as long": long / short,
        "median click, ms": 1000 * statistics.median(free),
        "with the store locked, times as long": statistics.median(locked) / statistics.median(free),
        "slowest click with the store locked, ms": 1000 * max(locked),
    }
