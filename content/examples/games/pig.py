from typing import NamedTuple

import workbench as wb


class Tally(NamedTuple):
    banked: int = 0
    pot: int = 0
    turn: int = 1


class Pig(wb.Game):
    """Each roll adds to the pot, but a 1 empties it and ends your turn. Bank the pot to keep it."""

    target: int = wb.setting(30, 5, 100, "The points that win, with the pot counted in")
    turns: int = wb.setting(5, 1, 20, "The turns in which to reach them")

    def deal(self, rng):
        return Tally()

    def legal(self, state):
        return ["roll", "bank"] if state.pot > 0 else ["roll"]

    def play(self, state, move, rng):
        banked, pot, turn = state
        if move == "bank":
            return Tally(banked + pot, 0, turn + 1)
        face = rng.randint(1, 6)
        if face == 1:
            return Tally(banked, 0, turn + 1)
        return Tally(banked, pot + face, turn)

    def result(self, state):
        turns_to_spare = self.turns - state.turn
        if state.banked + state.pot >= self.target:
            return wb.won(score=turns_to_spare)
        if turns_to_spare < 0:
            return wb.lost()
        return None
