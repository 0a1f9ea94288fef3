"""Saying where a game's own code went wrong, and how to get there again."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from workbench.engine.deals import Deal
from workbench.engine.errors import GameFault, WorkbenchError
from workbench.engine.registry import file_of
from workbench.engine.time_limit import failure_text

if TYPE_CHECKING:
    from workbench.engine.game import AnyGame

_MOST_MOVES_NAMED = 40


class Blame(AbstractContextManager["Blame"]):
    """Turns an exception in a game's code into a `GameFault` that says how to get there."""

    __slots__ = ("_deal", "_game", "_moves")

    def __init__(self, game: "AnyGame", deal: Deal, *moves: Sequence[str]) -> None:
        self._game, self._deal, self._moves = game, deal, moves

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, Exception | SystemExit) and not isinstance(error, WorkbenchError):
            raise self.fault(failure_text(error, file_of(type(self._game)))) from error

    def fault(self, cause: str) -> GameFault:
        moves = [move for some in self._moves for move in some]
        more = f"; … ({len(moves):,} in all)" * (len(moves) > _MOST_MOVES_NAMED)
        way = f"after the moves: {'; '.join(map(str, moves[:_MOST_MOVES_NAMED]))}{more}"
        where = f"{name_of(self._game, self._deal)}, {way if moves else 'before any move'}"
        return GameFault(f"{self._game.title} is broken. {cause} That is in {where}.")


def name_of(game: "AnyGame", deal: Deal) -> str:
    group = "".join(f"{value} " for value in game.group_of(deal.options).values())
    return f"{group}{game.noun} {deal.number} of seed {deal.seed!r}"
