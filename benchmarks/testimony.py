"""The hand solver and the dealer, against the plain twin on the same hands."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from tests.games.testimony import twin
from workbench.cli.common import exported_line
from workbench.design.loading import shipped
from workbench.games.testimony.formats import write_hand
from workbench.games.testimony.game import GAME
from workbench.games.testimony.pieces import DIFFICULTIES, TYPES
from workbench.games.testimony.solver import solve

_ROUNDS = 3


def _rate(work: Callable[[Any], object], items: Sequence[Any]) -> float:
    started = time.process_time()
    for item in items:
        work(item)
    return len(items) / (time.process_time() - started)


def run() -> dict[str, float]:
    settings = shipped("testimony")

    def series(count: int, **options: str) -> list[Any]:
        return [GAME.deal(settings, "bench", number, **options) for number in range(1, count + 1)]

    def solved(hand: Any) -> object:
        solution = solve(settings, hand)
        return solution.checks, solution.types, solution.best, solution.endings.random_win

    def dealing(asked: Sequence[Any]) -> float:
        return _rate(lambda deal: exported_line(GAME, settings, deal), asked)

    deals = [deal for level in DIFFICULTIES for deal in series(300, difficulty=level)]
    hands = [GAME.puzzle(settings, deal) for deal in deals[::25]]
    GAME.measure(settings, deals[0])
    # Taking turns spreads any drift in the machine's speed over both sides of each ratio.
    rounds = [
        (
            _rate(twin.solve, [write_hand(hand) for hand in hands]),
            _rate(solved, hands * 40),
            dealing(deals),
            _rate(lambda deal: GAME.measure(settings, deal), deals),
        )
        for _ in range(_ROUNDS)
    ]
    plain, compiled, dealt, measured = (sorted(rates)[_ROUNDS // 2] for rates in zip(*rounds, strict=True))
    slowest = min(
        dealing(series(100, difficulty=level, type=kind)) for level in DIFFICULTIES for kind in TYPES
    )
    return {
        "Hands solved a second, plain twin": plain,
        "Hands solved a second": compiled,
        "Solver against the twin, times faster": compiled / plain,
        "Hands dealt to JSON a second": dealt,
        "Dealing against the twin's solving, times faster": dealt / plain,
        "Hands dealt to JSON a second, slowest difficulty and type": slowest,
        "Hands dealt and measured a second, five players each": measured,
    }
