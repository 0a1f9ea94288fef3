"""How studies scale with workers and samples, and how much memory a long stream takes."""

import json
import statistics
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from workbench.design.designs import Design
from workbench.engine.registry import game_named
from workbench.studies.sampling.workers import ONE_WORKER, Workers, open_workers
from workbench.studies.sweep import sweep

_STREAMS = {"testimony": "deal", "casefiles": "generate"}


def _timed_sweep(count: int, workers: Workers) -> tuple[float, str]:
    started = time.perf_counter()
    result = sweep(
        game_named("testimony"), Design(), "resistance=25..45", steps=5, count=count, workers=workers
    )
    return time.perf_counter() - started, json.dumps(result.to_data())


def _peak_megabytes(game: str, count: int) -> float:
    """Resident memory of the command and its two workers together, sampled as its lines are read."""
    words = [game, _STREAMS[game], "--count", str(count), "--workers", "2", "--json"]
    peak = lines = 0
    with subprocess.Popen([sys.executable, "-m", "workbench", *words], stdout=subprocess.PIPE) as command:
        assert command.stdout is not None
        parent = psutil.Process(command.pid)
        for lines, _ in enumerate(command.stdout, start=1):
            if lines % max(count // 200, 1) == 0:
                with suppress(psutil.Error):
                    peak = max(peak, sum(each.memory_info().rss for each in (parent, *parent.children())))
    if command.returncode or lines != count:
        raise RuntimeError(f"workbench {' '.join(words)} gave {lines} lines and status {command.returncode}.")
    return peak / 1e6


def run(samples: int = 6000, streamed: int = 100_000) -> dict[str, float]:
    """Each sweep has 5 points. Start-up is left out by a warm-up on the same workers."""
    tenth = samples // 10
    _timed_sweep(tenth, ONE_WORKER)
    # The small sweep runs on both sides of the large one, so that a drift in speed cancels out.
    small = [_timed_sweep(tenth, ONE_WORKER)[0] for _ in range(3)]
    alone, expected = _timed_sweep(samples, ONE_WORKER)
    small += [_timed_sweep(tenth, ONE_WORKER)[0] for _ in range(3)]
    with open_workers(2) as pair:
        _timed_sweep(tenth, pair)
        together, found = _timed_sweep(samples, pair)
    if found != expected:
        raise RuntimeError("Two workers gave other bytes than one.")
    figures = {
        f"Two workers against one on a sweep of {5 * samples:,} hands, times faster": alone / together,
        "Ten times the samples, times as long": alone / statistics.mean(small),
    }
    for game in _STREAMS:
        label = f"Peak MB, all processes, streaming {streamed:,} {game_named(game).noun}s as JSON"
        figures[label] = _peak_megabytes(game, streamed)
    return figures
