from typing import NamedTuple

import workbench as wb


class State(NamedTuple):
    """Everything that changes in a game. The player sees all of it, unless you add `view`."""

    height: int
    hours_left: int


class Starter(wb.Game):
    """Reach the summit before dark. A step gains 1. A leap gains 2 to 4, unless you slip back halfway."""

    # Each setting is a slider in Tune: its default, lowest and highest value, and what it means.
    summit: int = wb.setting(12, 3, 40, "The height that wins")
    hours: int = wb.setting(8, 1, 20, "The moves allowed")
    slip_percent: int = wb.setting(35, 0, 100, "The share of leaps that slip")

    def deal(self, rng):
        """The first state."""
        return State(height=0, hours_left=self.hours)

    def legal(self, state):
        """Every move allowed, as text."""
        return ["step", "leap"]

    def play(self, state, move, rng):
        """The next state. Take all chance from `rng`."""
        if move == "step":
            height = state.height + 1
        elif rng.choices([True, False], [self.slip_percent, 100 - self.slip_percent])[0]:
            height = state.height // 2
        else:
            height = state.height + rng.randint(2, 4)
        return State(height, state.hours_left - 1)

    def result(self, state):
        """None while the game goes on."""
        if state.height >= self.summit:
            return wb.won(score=state.hours_left)
        return wb.lost() if state.hours_left == 0 else None
