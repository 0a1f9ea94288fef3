"""Rates by processor time, and the yardstick that the hand and case benchmarks share."""

import statistics
import time
from collections.abc import Callable, Sequence
from typing import Any

from workbench.design.loading import first_release
from workbench.games.testimony.game import Testimony

_ROUNDS = 5

Job = tuple[Callable[[Any], object], Sequence[Any]]


def rate(work: Callable[[Any], object], items: Sequence[Any]) -> float:
    started = time.process_time()
    for item in items:
        work(item)
    return len(items) / (time.process_time() - started)


def median_rates(*jobs: Job) -> list[float]:
    """The jobs take turns, which spreads any drift in the machine's speed over both sides of a ratio."""
    rounds = [[rate(*job) for job in jobs] for _ in range(_ROUNDS)]
    return [statistics.median(rates) for rates in zip(*rounds, strict=True)]


def yardstick_hands() -> list[Any]:
    """The first release's Normal hands, for the plain twin to solve."""
    game = Testimony(first_release("testimony"))
    return [game.puzzle(game.deal_for("bench", number, difficulty="normal")).hand for number in range(1, 61)]
