"""What the player is told once a game is over. It is worked out when it is shown, never during a move."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import NamedTuple

from workbench.engine.words import counted
from workbench.games.testimony.content.pieces import Card, spoken
from workbench.games.testimony.play.rules import State, played_out
from workbench.games.testimony.play.wording import explain, what_happened
from workbench.games.testimony.solver.search import point_of
from workbench.games.testimony.solver.solver import Par, prospects, search_for


class Slip(NamedTuple):
    """The turn after which the top grade was out of reach."""

    turn: int
    why: str


@dataclass(frozen=True, slots=True)
class Review:
    grade: str | None
    """None for a loss."""
    is_top: bool
    standing: str
    """How far off the player came, in words."""
    cleanest: State | None
    """A game that earns the top grade, and follows the player's as far as any does. None if nothing wins."""
    quicker: State | None
    """One that spends scrutiny to win sooner."""
    par: Par | None
    slip: Slip | None
    lost_at: int | None
    traps: tuple[Card, ...]


def review_of(state: State) -> Review:
    start = _after(state, 0)
    best, cleanest, par = prospects(start)
    won, slip = par if state.ending == "won" else None, None
    is_top, model = won == (state.scrutiny, len(state.turns)), played_out(start, cleanest)
    if par and not is_top:
        turn = _pars(state).count(par)
        model = played_out(before := _after(state, turn - 1), prospects(before).cleanest)
        slip = Slip(turn, _why(_after(state, turn), par, model.played))
    return Review(
        _grade(state, won) if won else None,
        is_top,
        _how_well(state, won) if won else _how_lost(state),
        model if par else None,
        played_out(start, best) if par and len(best) < par.turns else None,
        par,
        slip,
        None if won else losing_move(state),
        tuple(card for card in state.hand.cards if card.readable_tell),
    )


def losing_move(lost: State) -> int | None:
    """The move after which nothing could win, or None if nothing ever could."""
    return sum(map(bool, _pars(lost))) or None


def _pars(ended: State) -> list[Par | None]:
    """What could still be reached before each turn."""
    return [prospects(_after(ended, made)).par for made in range(len(ended.turns))]


def _after(game: State, turns: int) -> State:
    return replace(game, turns=game.turns[:turns])


def _grade(won: State, par: Par) -> str:
    """For the player only: it plays no part in ranking lines."""
    grading, extra_turns = won.grading, max(len(won.turns) - par.turns, 0)
    steps = min(extra_turns, grading.slow_turns) + grading.any_scrutiny * (won.scrutiny > par.scrutiny)
    return grading.letters[min(steps, len(grading.letters) - 1)]


def _how_well(won: State, par: Par) -> str:
    aim = f"{counted(par.turns, 'turn')}, with {par.scrutiny or 'no'} scrutiny"
    scrutiny, turns = won.scrutiny - par.scrutiny, len(won.turns) - par.turns
    if not (scrutiny or turns):
        return f"That is the cleanest win there is: {aim}."
    over = [*[f"{scrutiny} scrutiny"] * (scrutiny > 0), *[counted(turns, "turn")] * (turns > 0)]
    bought = f" It saved you {counted(-turns, 'turn')}, but scrutiny counts for more." if turns < 0 else ""
    return (
        f"Grade {won.grading.letters[0]} takes {aim}. You took {' and '.join(over)} more than that.{bought}"
    )


def _how_lost(lost: State) -> str:
    if lost.ending == "scrutiny":
        return f"Scrutiny reached {lost.scrutiny}."
    words = "You ran out of turns" if lost.ending == "turns" else "You had no card left to play"
    if (short := lost.hand.resistance - lost.damage) > 0:
        words += f", {short} damage short"
    return f"{words}, with {_concerns(lost)} unproved." if lost.open_concerns else f"{words}."


def _concerns(game: State) -> str:
    return " and ".join(map(spoken, game.open_concerns))


def _why(game: State, par: Par, needed: tuple[Card, ...]) -> str:
    """`game` has just put `par` out of reach. Until then, the `needed` cards would have met it."""
    turn = game.turns[-1]
    if game.scrutiny > par.scrutiny and turn.scrutiny > 0:
        causes = [f"“{card.name}” is SKETCHY." for card in turn.cards if card.trust == "SKETCHY"]
        causes += [explain(found, game.voice) for found in turn.conflicts]
        causes += [f"{what_happened(each)}." for each in turn.effects if each.effect.does == "scrutiny"]
        return " ".join([f"It cost {turn.scrutiny} scrutiny.", *causes])
    gone = [f"“{card.name}”" for card in needed if card not in (*game.playable, *game.played)]
    words = f"It ruled out {' and '.join(gone)}. " if gone else ""
    if len(game.turns) == par.turns and (game.open_concerns or game.damage < game.hand.resistance):
        short = f"you {game.hand.resistance - game.damage} damage short"
        return f"It left {f'{_concerns(game)} unproved' if game.open_concerns else short}."
    limit = f"by turn {par.turns} with {par.scrutiny or 'no'} scrutiny"
    if not (most := _most_damage(game, par)):
        return f"{words}After it, nothing could prove every concern {limit}."
    best = f"{most} of {game.hand.resistance} damage"
    return f"{words}After it, the most that you could deal {limit}, proving every concern, was {best}."


def _most_damage(game: State, par: Par) -> int:
    """Of the ways on that stay within `par` and address every concern. 0 if there is none."""
    if search := search_for(game):
        return search.most_damage(point_of(game), par.turns, par.scrutiny)

    def is_too_much(resistance: int) -> bool:
        easier = game.hand.model_copy(update={"resistance": resistance, "turns": par.turns})
        left = prospects(replace(game, hand=easier)).par
        return left is None or left.scrutiny > par.scrutiny

    return bisect_left(range(1, game.hand.resistance), True, key=is_too_much)
