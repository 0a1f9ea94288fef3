"""How long a designer waits for auto-tune, and for the first findings of Shortcuts, on two workers."""

import time

import workbench as wb
from benchmarks.timing import rate, yardstick_hands
from tests.games.testimony import twin
from workbench.design.designs import Design
from workbench.engine.paths import FIRST_RELEASE_CONTENT
from workbench.engine.registry import game_named
from workbench.studies.basis import FEWEST_SAMPLES
from workbench.studies.sampling.workers import open_workers
from workbench.studies.shortcuts.study import shortcuts

_TARGETS = ["random_win<40%", "every best_turns>=4"]
_SETTINGS = ["cards_per_turn", "shortest_win", "turns", "random_win_percent", "resistance"]
_GROUPS = {"riddles": {}, "casefiles": {"difficulty": "hard"}, "testimony": {"difficulty": "hard"}}


def run() -> dict[str, float]:
    figures = {"The yardstick, hands a second": rate(twin.solve, [h.model_dump() for h in yardstick_hands()])}
    started = time.perf_counter()
    wb.load(FIRST_RELEASE_CONTENT).autotune("testimony", _TARGETS, _SETTINGS, workers=2)
    figures["Auto-tune of five settings, s (target: under 60)"] = time.perf_counter() - started
    with open_workers(2) as workers:
        for game, options in _GROUPS.items():
            started = time.perf_counter()
            shortcuts(game_named(game), Design(), options=options, count=FEWEST_SAMPLES, workers=workers)
            figures[f"First shortcuts of {game}, s (target: under 10)"] = time.perf_counter() - started
    return figures
