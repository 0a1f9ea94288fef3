"""What the player is told once a game is over. It is worked out when it is shown, never during a move."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from workbench.games.testimony.content.pieces import Card
from workbench.games.testimony.play.rules import State, played_out
from workbench.games.testimony.solver.solver import Par, cleanest_line_from


@dataclass(frozen=True, slots=True)
class Review:
    grade: str | None
    """None for a loss."""
    is_top: bool
    cleanest: State | None
    """The game won with the least scrutiny, in the fewest turns for that. None if nothing wins."""
    par: Par | None
    extra_scrutiny: int
    extra_turns: int
    """Beyond the cleanest win's. Negative if scrutiny bought a turn."""
    slipped_at: int | None
    """The move after which the top grade was out of reach."""
    lost_at: int | None
    traps: tuple[Card, ...]


def review_of(state: State) -> Review:
    cleanest = cleanest_game(replace(state, turns=()))
    par, is_top = cleanest and _par(cleanest), earns_top_grade(state)
    scrutiny, turns = (state.scrutiny - par.scrutiny, len(state.turns) - par.turns) if par else (0, 0)
    return Review(
        _grade(state, scrutiny, turns) if state.ending == "won" else None,
        is_top,
        cleanest,
        par,
        scrutiny,
        turns,
        None if is_top else _last_chance(state, lambda game: _par(game) == par),
        None if state.ending == "won" else losing_move(state),
        tuple(card for card in state.hand.cards if card.readable_tell),
    )


def cleanest_game(state: State) -> State | None:
    """A game in progress, played on to its cleanest win. None if it cannot be won."""
    line = cleanest_line_from(state)
    return played_out(state, line) if line else None


def earns_top_grade(ended: State) -> bool:
    """It was won with the least scrutiny of any win, and in the fewest turns for that."""
    cleanest = cleanest_game(replace(ended, turns=())) if ended.ending == "won" else None
    return cleanest is not None and _par(ended) == _par(cleanest)


def losing_move(lost: State) -> int | None:
    """The move after which nothing could win, or None if nothing ever could."""
    return _last_chance(lost, lambda game: True)


def _last_chance(ended: State, will_do: Callable[[State], bool]) -> int | None:
    games = (cleanest_game(replace(ended, turns=ended.turns[:made])) for made in range(len(ended.turns)))
    return sum(game is not None and will_do(game) for game in games) or None


def _par(game: State) -> Par:
    return Par(game.scrutiny, len(game.turns))


def _grade(state: State, extra_scrutiny: int, extra_turns: int) -> str:
    """For the player only: it plays no part in ranking lines."""
    grading = state.grading
    steps = min(max(extra_turns, 0), grading.slow_turns) + (grading.any_scrutiny if extra_scrutiny else 0)
    return grading.letters[min(steps, len(grading.letters) - 1)]
