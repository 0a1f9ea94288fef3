"""What the player is told once a game is over. It is worked out when it is shown, never during a move."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from workbench.engine.words import counted
from workbench.games.testimony.content.pieces import Card, spoken
from workbench.games.testimony.play.rules import State, played_out
from workbench.games.testimony.play.wording import explain, what_happened
from workbench.games.testimony.solver.search import point_of
from workbench.games.testimony.solver.solver import Par, best_line_from, cleanest_line_from, search_for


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
    start, is_top = _after(state, 0), earns_top_grade(state)
    cleanest, quickest = cleanest_game(start), played_out(start, best_line_from(start))
    par, slip = _par(cleanest) if cleanest else None, None
    if par and not is_top and (turn := _last_chance(state, lambda game: _par(game) == par)):
        cleanest = cleanest_game(_after(state, turn - 1))
        slip = Slip(turn, _why(_after(state, turn), par, cleanest.played if cleanest else ()))
    won = par if state.ending == "won" else None
    return Review(
        _grade(state, state.scrutiny - won.scrutiny, len(state.turns) - won.turns) if won else None,
        is_top,
        _how_well(state, won) if won else _how_lost(state),
        cleanest,
        quickest if par and len(quickest.turns) < par.turns else None,
        par,
        slip,
        None if won else losing_move(state),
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
    games = (cleanest_game(_after(ended, made)) for made in range(len(ended.turns)))
    return sum(game is not None and will_do(game) for game in games) or None


def _after(game: State, turns: int) -> State:
    return replace(game, turns=game.turns[:turns])


def _par(game: State) -> Par:
    return Par(game.scrutiny, len(game.turns))


def _grade(state: State, extra_scrutiny: int, extra_turns: int) -> str:
    """For the player only: it plays no part in ranking lines."""
    grading = state.grading
    steps = min(max(extra_turns, 0), grading.slow_turns) + (grading.any_scrutiny if extra_scrutiny else 0)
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
        easier = replace(
            game, hand=game.hand.model_copy(update={"resistance": resistance, "turns": par.turns})
        )
        end = easier if easier.ending else cleanest_game(easier)
        return end is None or end.ending != "won" or end.scrutiny > par.scrutiny

    return bisect_left(range(1, game.hand.resistance), True, key=is_too_much)
