"""How far a playtest's verdicts and fits hold, and its results at size. Every player is a script."""

import asyncio
import tempfile
import time
from functools import partial
from itertools import product
from statistics import fmean

from numpy.random import default_rng

import workbench as wb
from benchmarks.load import heartbeat
from benchmarks.visitors import Visitor
from tests.browser.harness import Server
from tests.studies.playtests.scripted import (
    CROWDS,
    DEALS,
    coin_players,
    dealt_players,
    fit_errors,
    share_ever_called_different,
    share_found_as_promised,
)

_TRIALS, _FITS, _LOOKS = 2000, 8, 2000
# The puzzles that each player plays, and how alike their skills are.
_CROWDS = ((1, 3), (5, 1), (5, 3), (20, 30))
_PLAYERS, _PUZZLES = 2000, 5


def _verdicts() -> dict[str, float]:
    dice = default_rng(1)
    figures = {}
    for (puzzles, likeness), mean in product(_CROWDS, (0.15, 0.5, 0.85)):
        even, weak, strong = (
            partial(coin_players, dice, mean + gap, puzzles, likeness) for gap in (0, -0.1, 0.1)
        )
        crowd = f"{mean:.0%} won, {puzzles} puzzles, likeness {likeness}"
        ever = share_ever_called_different(even, even, _LOOKS, _TRIALS)
        figures[f"Equal arms ever called different, {crowd}, % (target: under 6)"] = 100 * ever
        found = share_found_as_promised(weak, strong, _TRIALS)
        figures[f"A gap of 20 points found, {crowd}, % (target: over 80)"] = 100 * found
    return figures


def _verdicts_on_other_puzzles() -> dict[str, float]:
    dice = default_rng(1)
    figures = {}
    for deal, puzzles in product(DEALS, (2, 3, 5, 10, 31)):
        even = partial(dealt_players, dice, deal, puzzles)
        ever = share_ever_called_different(even, even, _LOOKS, _TRIALS, same_puzzles=False)
        figures[
            f"Equal designs ever called different, {puzzles} own puzzles, {deal}, % (target: under 5)"
        ] = 100 * ever
    for puzzles in (5, 20, 31):
        weak, strong = (
            partial(dealt_players, dice, "spread evenly", puzzles, easier=it) for it in (-0.53, 0.53)
        )
        found = share_ever_called_different(weak, strong, 200, _TRIALS, same_puzzles=False)
        figures[f"A gap of 20 points found by 200 players, {puzzles} own puzzles, %"] = 100 * found
    return figures


def _fits(data: str) -> dict[str, float]:
    figures = {}
    for game in CROWDS:
        errors = [fit_errors(game, data, seed, 1000) for seed in range(1, _FITS + 1)]
        after, before = (100 * fmean(column) for column in zip(*errors, strict=True))
        figures[f"Points off in {game}, fitted (target: under 5)"] = after
        figures[f"Points off in {game}, unfitted"] = before
    return figures


async def _opening(url: str) -> dict[str, float]:
    beats: list[float] = []
    beating, started = asyncio.create_task(heartbeat(url, beats)), time.perf_counter()
    visitor = await Visitor().open(url, "/playtests")
    await visitor.sees(f"{_PLAYERS * _PUZZLES:,} runs")
    seconds = time.perf_counter() - started
    await asyncio.sleep(5)  # while the plots fill in
    beating.cancel()
    visitor.close()
    return {
        f"The results of {_PLAYERS * _PUZZLES:,} runs open, s": seconds,
        "Longest stall of other visitors meanwhile, ms (target: under 1,000)": 1000 * max(beats),
    }


def _large_results(folder: str) -> dict[str, float]:
    design, data = wb.load(), f"{folder}/data"
    test = design.playtest("testimony", "Large", against=design, puzzles=_PUZZLES, data=data, anyway=True)
    test.rehearse(_PLAYERS)
    with Server(folder) as server:
        time.sleep(10)  # until its workers have started
        return asyncio.run(_opening(server.url))


def run() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        return _large_results(folder) | _verdicts() | _verdicts_on_other_puzzles() | _fits(f"{folder}/fits")
