"""The hand solver and the dealer, against the plain twin on the same hands."""

from typing import Any

from benchmarks.timing import median_rates, rate, yardstick_hands
from tests.games.testimony import twin
from workbench.cli.common import exported_line
from workbench.design.loading import shipped
from workbench.games.testimony.content.pieces import DIFFICULTIES, TYPES
from workbench.games.testimony.game import GAME
from workbench.games.testimony.solver.solver import solve


def run() -> dict[str, float]:
    settings = shipped("testimony")

    def series(count: int, **options: str) -> list[Any]:
        return [GAME.deal(settings, "bench", number, **options) for number in range(1, count + 1)]

    def solved(hand: Any) -> object:
        solution = solve(settings, hand)
        return solution.checks, solution.types, solution.best, solution.endings.random_win

    def as_json(deal: Any) -> str:
        return exported_line(GAME, settings, deal)

    deals = [deal for level in DIFFICULTIES for deal in series(300, difficulty=level)]
    hands = yardstick_hands()
    GAME.measure(settings, deals[0])
    plain, compiled, dealt, measured = median_rates(
        (twin.solve, [hand.model_dump() for hand in hands]),
        (solved, hands * 40),
        (as_json, deals),
        (lambda deal: GAME.measure(settings, deal), deals),
    )
    slowest = min(
        rate(as_json, series(100, difficulty=level, type=kind)) for level in DIFFICULTIES for kind in TYPES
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
