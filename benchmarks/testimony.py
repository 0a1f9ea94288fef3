"""The hand solver and the dealer, against the plain twin on the same hands."""

import os
import subprocess
import sys
import tempfile
from itertools import count
from typing import Any

from benchmarks.timing import Job, median_rates, yardstick_hands
from tests.games.testimony import twin
from workbench.cli.common import exported_line
from workbench.design.loading import first_release, shipped
from workbench.games.testimony.game import Testimony
from workbench.games.testimony.solver.solver import solve

_FIRST_HAND = """
from time import process_time
from workbench.design.loading import shipped
from workbench.games.testimony.game import Testimony
game, started = Testimony(shipped("testimony")), process_time()
game.puzzle(deal := game.deal_for("bench"))
dealt = process_time()
game.measure(deal)
print(dealt - started, process_time() - dealt)
"""


def _first_hand(cache: str) -> list[float]:
    """The processor seconds that a new process takes to deal a hand, and then to measure it."""
    env = os.environ | {"NUMBA_CACHE_DIR": cache}
    return list(map(float, subprocess.check_output([sys.executable, "-c", _FIRST_HAND], env=env).split()))


def run() -> dict[str, float]:
    first, now = first_release("testimony"), shipped("testimony")

    def solved(hand: Any) -> object:
        solution = solve(first, hand)
        return solution.checks, solution.types, solution.best, solution.endings.random_win

    numbers = count(1)

    def dealing(settings: Any, level: str, work: Any = exported_line) -> Job:
        """Every round has new hands, since recent ones are cached."""
        game = Testimony(settings)
        return lambda _: work(game, game.deal_for("bench", next(numbers), difficulty=level)), range(400)

    hands, measuring = yardstick_hands(), dealing(now, "normal", Testimony.measure)
    measuring[0](None)
    plain, compiled, old, normal, expert, measured = median_rates(
        (twin.solve, [hand.model_dump() for hand in hands]),
        (solved, hands * 40),
        dealing(first, "normal"),
        dealing(now, "normal"),
        dealing(now, "expert"),
        measuring,
    )
    with tempfile.TemporaryDirectory() as cache:
        compiling, cached = _first_hand(cache), _first_hand(cache)
    return {
        "Hands solved a second, plain twin": plain,
        "Solver against the twin, times faster": compiled / plain,
        "Dealing the first release's Normal, times the twin's rate": old / plain,
        "Dealing Normal, times the twin's rate": normal / plain,
        "Dealing Expert, times the twin's rate": expert / plain,
        "Normal hands dealt to JSON a second": normal,
        "Normal hands dealt and measured a second, five players each": measured,
        "Processor seconds to deal the first hand, compiling": compiling[0],
        "Processor seconds more to measure it, compiling": compiling[1],
        "Processor seconds for both, from the cache": sum(cached),
    }
