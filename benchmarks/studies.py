"""How long a designer waits for auto-tune on two workers."""

import time

import workbench as wb
from benchmarks.timing import rate, yardstick_hands
from tests.games.testimony import twin
from workbench.engine.paths import FIRST_RELEASE_CONTENT

_TARGETS = ["random_win<40%", "every best_turns>=4"]
_SETTINGS = ["cards_per_turn", "shortest_win", "turns", "random_win_percent", "resistance"]


def run() -> dict[str, float]:
    figures = {"The yardstick, hands a second": rate(twin.solve, [h.model_dump() for h in yardstick_hands()])}
    started = time.perf_counter()
    wb.load(FIRST_RELEASE_CONTENT).autotune("testimony", _TARGETS, _SETTINGS, workers=2)
    figures["Auto-tune of five settings, s (target: under 60)"] = time.perf_counter() - started
    return figures
