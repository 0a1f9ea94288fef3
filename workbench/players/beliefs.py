"""The states that a bot thinks it may be in. They come from what it has seen, never from the true state."""

from typing import Any

from workbench.engine.deals import Deal
from workbench.engine.game import AnyGame, Game
from workbench.engine.runs import Sight
from workbench.engine.streams import DealStream, Stream

STATES_IMAGINED = 64
DEALS_TRIED = 2000


def hides_something(game: AnyGame) -> bool:
    return type(game).view is not Game.view


def agrees(game: AnyGame, state: Any, view: Any, legal: list[str]) -> bool:
    """Whether a player with this view and these moves could be in the state."""
    if state is None or game.view(state) != view:
        return False
    return game.result(state) is None and list(game.legal(state)) == legal


class Belief:
    """For one player of one game, who shows it every sight in order."""

    def __init__(self, game: AnyGame, stream: Stream) -> None:
        options = {"difficulty": game.difficulty} if game.difficulty else {}
        self._game, self._stream = game, stream
        self._dealing = DealStream(Deal(f"imagined {stream.below(2**53)}", 1, options))
        self._seen: list[tuple[Any, list[str]]] = []
        self._states: list[Any] = []
        self.times_lost = 0
        """How often no state was found, so that the bot had to move at random."""

    def states(self, sight: Sight) -> list[Any]:
        game = self._game
        if not hides_something(game):
            return [sight.view]
        if type(game).imagine is not Game.imagine:
            imagined = (game.imagine(sight.view, self._stream) for _ in range(STATES_IMAGINED))
            self._states = [state for state in imagined if agrees(game, state, sight.view, sight.legal)]
        else:
            self._states = self._found(sight)
        self.times_lost += not self._states
        return self._states

    def _found(self, sight: Sight) -> list[Any]:
        """Fresh deals come first, since the states carried over grow fewer and more alike with each move."""
        known = len(self._seen)
        self._seen += [sight.at(count) for count in range(known, len(sight.moves) + 1)]
        found: list[Any] = []
        for _ in range(DEALS_TRIED):
            state = self._game.deal(self._dealing)
            if agrees(self._game, state, *self._seen[0]):
                found += self._followed(state, 0, sight)
                if len(found) == STATES_IMAGINED:
                    return found
        for _ in range(DEALS_TRIED if self._states else 0):
            found += self._followed(self._stream.choice(self._states), known - 1, sight)
            if len(found) == STATES_IMAGINED:
                break
        return found

    def _followed(self, state: Any, move_count: int, sight: Sight) -> list[Any]:
        """The state after the later moves, if it agrees with all that was seen on the way."""
        for place in range(move_count, len(sight.moves)):
            state = self._game.play(state, sight.moves[place], self._stream)
            if not agrees(self._game, state, *self._seen[place + 1]):
                return []
        return [state]
