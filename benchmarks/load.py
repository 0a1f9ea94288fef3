"""One server on loopback: 20 visitors playing while two run studies, and then 200 short visits."""

import asyncio
import itertools
import random
import statistics
import tempfile
import time

import psutil
from tornado.httpclient import AsyncHTTPClient

from benchmarks.visitors import Visitor
from tests.browser.harness import Server
from workbench.engine.registry import game_names

PLAYERS = 20
PLAY_SECONDS = 45
VISITS, VISITS_A_ROUND = 200, 50
MEASURED = 'data-state="complete"'
# The server drops a closed tab's session within 20 seconds.
_SESSION_SECONDS = 22
_MOVES = {"riddles": "take", "casefiles": "move", "testimony": "pick"}


async def _play(url: str, game: str, seed: int, waits: list[float]) -> None:
    """A click about every second, and a new puzzle after every six."""
    dice = random.Random(seed)
    await asyncio.sleep(seed * 0.25)
    visitor = await Visitor().open(url, f"/{game}", f"seed={seed}")
    try:
        for clicks in itertools.count(1):
            await asyncio.sleep(dice.uniform(0.5, 1.5))
            offered = (action for action in ("resume", _MOVES[game]) if visitor.buttons(action))
            action = next(offered, "next") if clicks % 7 else "next"
            # Testimony ignores a fourth pick, which would look like a click that got no answer.
            waits.append(await visitor.click(action, dice.randrange(3)))
    finally:
        visitor.close()


async def _study(url: str, game: str, metric: str) -> None:
    visitor = await Visitor().open(url, f"/{game}", "tab=tune&section=What+matters&samples=3000")
    try:
        await visitor.sees('data-submit="run"')
        while True:
            if not visitor.buttons("cancel"):
                among = visitor.find(r'(?s)name="among".*?<option value="([^"]*)"')[0][1][1]
                await visitor.click("run", metric=metric, among=among)
                await visitor.sees('data-act="cancel"')
            await asyncio.sleep(0.2)
    finally:
        visitor.close()


async def heartbeat(url: str, waits: list[float]) -> None:
    """The kitchens' clocks run on the event loop, so none is later than the slowest of these answers."""
    # The shared client would queue these behind the visitors' pages.
    client = AsyncHTTPClient(force_instance=True)
    while True:
        started = time.perf_counter()
        await client.fetch(f"{url}/alive")
        waits.append(time.perf_counter() - started)
        await asyncio.sleep(0.05)


async def _tune_seconds(url: str, game: str = "testimony", samples: int = 200) -> float:
    started = time.perf_counter()
    visitor = await Visitor().open(url, f"/{game}", f"tab=tune&samples={samples}")
    await visitor.sees(MEASURED)
    visitor.close()
    return time.perf_counter() - started


async def _crowd(url: str) -> dict[str, float]:
    await _tune_seconds(url)
    alone = await _tune_seconds(url)
    clicks: list[float] = []
    beats: list[float] = []
    busy = [
        _study(url, "testimony", "random_win"),
        _study(url, "casefiles", "actions"),
        heartbeat(url, beats),
    ]
    busy += [_play(url, game_names()[seed % 3], seed, clicks) for seed in range(PLAYERS)]
    tasks = [asyncio.create_task(work) for work in busy]
    await asyncio.sleep(PLAY_SECONDS / 2)
    crowded = await _tune_seconds(url)
    await asyncio.sleep(PLAY_SECONDS / 2)
    for task in tasks:
        if task.done():
            task.result()
        task.cancel()
    return {
        "clicks": len(clicks),
        "median click, ms": 1000 * statistics.median(clicks),
        "99th percentile click, ms": 1000 * statistics.quantiles(clicks, n=100)[-1],
        "slowest click, ms (target: under 1,000)": 1000 * max(clicks),
        "longest stall of the clocks, ms (target: under 1,000)": 1000 * max(beats),
        "a third designer's Tune, 1,000 hands, alone, s": alone,
        "the same in the crowd, s": crowded,
    }


async def _come_and_go(server: Server) -> dict[str, float]:
    figures = {}
    for visit in range(1, VISITS + 1):
        await _tune_seconds(server.url, game_names()[visit % 3], samples=16)
        if visit % VISITS_A_ROUND == 0:
            await asyncio.sleep(_SESSION_SECONDS)
            figures[f"server memory after {visit} visits, MB"] = (
                psutil.Process(server.process.pid).memory_info().rss / 1e6
            )
    return figures


def run() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        with Server(folder) as server:
            figures = asyncio.run(_crowd(server.url))
            assert "Traceback" not in server.log, server.log
        with Server(folder) as server:
            return figures | asyncio.run(_come_and_go(server))
