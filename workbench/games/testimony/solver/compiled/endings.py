"""What the endings of a game tree add up to."""

import numpy as np

from workbench.games.testimony.solver.compiled import inlined, jitted
from workbench.games.testimony.solver.compiled.layout import (
    CONTESTED,
    CORROBORATED,
    LOST_SCRUTINY,
    MEAN_TURNS,
    NO_WIN,
    PLAYING,
    SCRUTINY_BY_TURN,
    WON,
)


@inlined
def rank_of(turns: int, scrutiny: int, cards: int) -> int:
    """Lower is better. `solver.Rank.unpack` reads it back."""
    return turns << 16 | scrutiny << 8 | cards


@jitted
def summarise(
    subsets: np.ndarray, nodes: np.ndarray, main_path: int, traps: int, distinct_cards: int
) -> tuple:
    """See `solver.Endings` for the fields."""
    lines = best_node = best_damage = best_cards = 0
    chance, best = 0.0, NO_WIN
    on_main_path = avoids_traps = refutes = refutes_nothing = eats = collapses = False
    best_refute = best_eat = False
    winning = np.zeros(len(subsets), np.bool_)
    for place in range(len(nodes)):
        node = nodes[place]
        collapses |= node.status == LOST_SCRUTINY
        if node.status != WON:
            continue
        subset = subsets[node.played]
        line_refutes = subset.refutes != 0
        line_eats = not line_refutes and node.history & CONTESTED != 0
        lines += node.lines
        chance += node.chance
        winning[node.played] = True
        on_main_path |= node.played & ~main_path == 0
        avoids_traps |= node.played & traps == 0
        refutes |= line_refutes
        refutes_nothing |= not line_refutes
        eats |= line_eats
        rank = rank_of(node.turn, subset.scrutiny, subset.size)
        if rank < best:
            best, best_node, best_damage, best_cards, best_refute, best_eat = rank, place, 0, 0, True, True
        if rank == best:
            best_damage = max(best_damage, node.damage)
            best_cards |= node.played
            best_refute &= line_refutes
            best_eat &= line_eats
    distinct = refutes and eats
    for first in range(len(subsets)):
        for second in range(first if winning[first] and not distinct else 0):
            distinct |= winning[second] and subsets[first ^ second].size >= distinct_cards
    return (
        lines, min(chance, 1.0), best, best_node, best_damage, best_cards, best_refute, best_eat,
        on_main_path, avoids_traps, refutes_nothing, distinct, collapses,
    )  # fmt: skip


@jitted
def restricted(subsets: np.ndarray, nodes: np.ndarray) -> np.ndarray:
    """The best rank and the number of wins: never refuting, corroborating or taking scrutiny, then without
    each card in turn."""
    results = np.zeros((3 + subsets[-1].size, 2), np.int64)
    for row in range(len(results)):
        results[row, 0] = NO_WIN
    for place in range(len(nodes)):
        node = nodes[place]
        if node.status != WON:
            continue
        subset = subsets[node.played]
        rank = rank_of(node.turn, subset.scrutiny, subset.size)
        uses = (subset.refutes != 0) | (node.history & CORROBORATED != 0) << 1 | (subset.scrutiny != 0) << 2
        uses |= node.played << 3
        for row in range(len(results)):
            if not uses >> row & 1:
                results[row, 0] = min(results[row, 0], rank)
                results[row, 1] += node.lines
    return results


@jitted
def play_randomly(subsets: np.ndarray, nodes: np.ndarray, cap: int) -> tuple[np.ndarray, np.ndarray]:
    """Exact figures for uniformly random play, and its chance of ending on each scrutiny up to the cap."""
    figures = np.zeros(SCRUTINY_BY_TURN + subsets[-1].size)
    final = np.zeros(cap + 1)
    for place in range(1, len(nodes)):
        node = nodes[place]
        scrutiny = subsets[node.played].scrutiny
        first = SCRUTINY_BY_TURN + node.turn - 1
        for column in range(first, first + 1 if node.status == PLAYING else len(figures)):
            figures[column] += node.chance * scrutiny
        if node.status != PLAYING:
            figures[node.status] += node.chance
            figures[MEAN_TURNS] += node.chance * node.turn
            final[min(scrutiny, cap)] += node.chance
    return figures, final
