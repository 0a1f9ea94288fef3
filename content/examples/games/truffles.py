"""Hidden information: `view` keeps the truffles from the player, and `imagine` helps the bots to guess."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import workbench as wb

COLUMNS = "ABCDE"


class Hole(NamedTuple):
    plot: str
    truffle: bool
    scent: int


class Wood(NamedTuple):
    truffles: tuple[str, ...]
    holes: tuple[Hole, ...] = ()
    found: int = 0


class Truffles(wb.Game):
    """Find every truffle before your digs run out. At each hole, your dog tells you the scent: how many
    other truffles lie in that row and that column, counting those that you have found.
    """

    noun = "wood"

    size: int = wb.setting(4, 3, 5, "The plots along each side of the wood")
    buried: int = wb.setting(3, 1, 4, "The truffles to find")
    spare_digs: int = wb.setting(3, 0, 10, "The digs allowed beyond one for each truffle")

    def deal(self, rng):
        return Wood(tuple(sorted(rng.sample(plots(self.size), self.buried))))

    def legal(self, state):
        dug = {hole.plot for hole in state.holes}
        return [plot for plot in plots(self.size) if plot not in dug]

    def play(self, state, move, rng):
        hole = dig(move, state.truffles)
        return Wood(state.truffles, (*state.holes, hole), state.found + hole.truffle)

    def result(self, state):
        if state.found == self.buried:
            return wb.won(score=self.misses_left(state), summary="You found every truffle.")
        if self.misses_left(state) < 0:
            return wb.lost(summary=f"The truffles lay at {', '.join(state.truffles)}.")
        return None

    def view(self, state):
        squares = list(plots(self.size))
        for plot, truffle, scent in state.holes:
            squares[squares.index(plot)] = f"★{scent}" if truffle else str(scent)
        return {
            "truffles_left": self.buried - state.found,
            "spare_digs": max(self.misses_left(state), 0),
            "map": squares,
            "holes": state.holes,
        }

    def imagine(self, view, rng):
        truffles = rng.choice(layouts(self.size, self.buried, view["holes"]))
        return Wood(truffles, view["holes"], self.buried - view["truffles_left"])

    def progress(self, state):
        return state.found

    def misses_left(self, state):
        return self.spare_digs - (len(state.holes) - state.found)


@lru_cache
def plots(size):
    return tuple(f"{column}{row}" for row in range(1, size + 1) for column in COLUMNS[:size])


def dig(plot, truffles):
    scent = 0
    for other in truffles:
        # The same column or the same row, but not both.
        scent += (other[0] == plot[0]) != (other[1] == plot[1])
    return Hole(plot, plot in truffles, scent)


@lru_cache
def layouts(size, buried, holes):
    """Every way to bury the truffles that agrees with the holes."""
    if not holes:
        return tuple(combinations(sorted(plots(size)), buried))
    last = holes[-1]
    return tuple(each for each in layouts(size, buried, holes[:-1]) if dig(last.plot, each) == last)
