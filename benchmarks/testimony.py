"""The hand solver and the dealer, against the plain twin on the same hands."""

from itertools import count
from typing import Any

from benchmarks.timing import Job, median_rates, yardstick_hands
from tests.games.testimony import twin
from workbench.cli.common import exported_line
from workbench.design.loading import first_release, shipped
from workbench.games.testimony.game import Testimony
from workbench.games.testimony.solver.solver import solve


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
    return {
        "Hands solved a second, plain twin": plain,
        "Solver against the twin, times faster": compiled / plain,
        "Dealing the first release's Normal, times the twin's rate": old / plain,
        "Dealing Normal, times the twin's rate": normal / plain,
        "Dealing Expert, times the twin's rate": expert / plain,
        "Normal hands dealt to JSON a second": normal,
        "Normal hands dealt and measured a second, five players each": measured,
    }
