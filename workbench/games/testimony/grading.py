"""The grade for a win. It is for the player, and plays no part in ranking lines."""

from workbench.games.testimony.rules import State
from workbench.games.testimony.settings import Grading


def grade(grading: Grading, state: State, fewest_turns: int) -> str:
    slowness = min(max(len(state.turns) - fewest_turns, 0), grading.slow_turns)
    steps = slowness + (grading.any_scrutiny if state.scrutiny else 0)
    return grading.letters[min(steps, len(grading.letters) - 1)]
