"""What the player is told once a game is over. It is worked out when it is shown, never during a move."""

from dataclasses import dataclass, replace

from workbench.games.testimony.content.pieces import Card
from workbench.games.testimony.play.rules import State, played_out
from workbench.games.testimony.solver.solver import Par, best_line_from, par_of


@dataclass(frozen=True, slots=True)
class Review:
    grade: str | None
    par: Par | None
    """None if nothing wins."""
    best_game: State | None
    matches_best: bool
    lost_at: int | None
    traps: tuple[Card, ...]


def review_of(state: State) -> Review:
    start, is_won = replace(state, turns=()), state.ending == "won"
    par = par_of(start)
    best = played_out(start, best_line_from(start)) if par else None
    return Review(
        _grade(state, par) if par and is_won else None,
        par,
        best,
        best is not None and is_won and _rank(state) == _rank(best),
        None if is_won else losing_move(state),
        tuple(card for card in state.hand.cards if card.readable_tell),
    )


def losing_move(lost: State) -> int | None:
    """The move after which nothing could win, or None if nothing ever could."""
    earlier = (replace(lost, turns=lost.turns[:made]) for made in range(len(lost.turns)))
    return sum(bool(best_line_from(position)) for position in earlier) or None


def _rank(state: State) -> tuple[int, int, int]:
    return len(state.turns), state.scrutiny, len(state.played)


def _grade(state: State, par: Par) -> str:
    """For the player only: it plays no part in ranking lines."""
    grading = state.grading
    slowness = min(max(len(state.turns) - par.turns, 0), grading.slow_turns)
    steps = slowness + (grading.any_scrutiny if state.scrutiny > par.scrutiny else 0)
    return grading.letters[min(steps, len(grading.letters) - 1)]
