"""How far a candidate is from the hand that the dealer wants, mostly in points of damage.

It only guides the building. The solver judges the finished hand.
"""

import numpy as np

from workbench.games.testimony.solver.compiled import jitted, layout, tree
from workbench.games.testimony.solver.compiled.endings import rank_of, summarise
from workbench.games.testimony.solver.compiled.layout import ALL_COUNTERS, WON, Brief, Terms
from workbench.games.testimony.solver.compiled.rules_of_thumb import play_by

_MISS = 4
"""What a fault costs that has no size."""
_FAR = 20
_UNFAIR_TIMES = 3
_A_WHOLE_CHANCE = 100
_ANY_LINE, _REFUTING, _NOT_REFUTING = range(3)


@jitted
def _unfairness(subsets: np.ndarray, terms: Terms, nodes: np.ndarray, main: int, brute_force: bool) -> int:
    """The damage still lacking for a win on the main path, one with other cards, and one by brute force."""
    on_path = unrefuted = first = second = _FAR
    first_cards = 0
    for place in range(1, len(nodes)):
        node = nodes[place]
        subset = subsets[node.played]
        if node.status > WON or terms.concerns & ~subset.addresses:
            continue
        short = max(terms.resistance - node.damage, 0)
        on_path = on_path if node.played & ~main else min(on_path, short)
        unrefuted = unrefuted if subset.refutes else min(unrefuted, short)
        if short < first:
            second = second if node.played == first_cards else first
            first, first_cards = short, node.played
        elif node.played != first_cards:
            second = min(second, short)
    return on_path + second + (unrefuted if brute_force else 0)


@jitted
def _rivalry(subsets: np.ndarray, terms: Terms, nodes: np.ndarray, rank: int, kind: int) -> int:
    """The damage that lines of one kind must lose before none of them ranks with the best."""
    most = 0
    for place in range(1, len(nodes)):
        node = nodes[place]
        subset = subsets[node.played]
        counts = kind == _ANY_LINE or (subset.refutes != 0) == (kind == _REFUTING)
        if counts and node.status == WON and rank_of(node.turn, subset.scrutiny, subset.size) <= rank:
            most = max(most, node.damage - terms.resistance + 1)
    return most


@jitted
def _most_scrutiny(subsets: np.ndarray, terms: Terms) -> int:
    most = 0
    for cards in range(len(subsets)):
        subset = subsets[cards]
        if subset.size <= terms.turns * terms.cards_per_turn and not subset.clashes & cards:
            most = max(most, subset.scrutiny)
    return most


@jitted
def shortfall(
    subsets: np.ndarray, terms: Terms, brief: Brief, main: int, rules: np.ndarray, enough: int
) -> int:
    """0 for a hand that meets the brief and that all of `rules` lose. It stops counting past `enough`."""
    zero, start = np.int64(0), tree.start(ALL_COUNTERS)
    cost = 0
    if brief.type == layout.SCRUTINY:
        cost += _MISS * max(terms.scrutiny_cap - _most_scrutiny(subsets, terms), 0)
        if cost > enough:
            return cost

    nodes = tree.walk(subsets, tree.with_a_spare_turn(terms), start, terms.turns, terms.concerns)
    eats_contest = brief.type == layout.EAT_THE_CONTEST
    cost += _UNFAIR_TIMES * _unfairness(subsets, terms, nodes, main, brief.brute_force != 0 or eats_contest)
    if cost > enough:
        return cost
    found = summarise(subsets, nodes, main, zero, brief.distinct_cards)
    lines, chance, rank, _, damage, _, _, eats, _, _, _, distinct, _ = found
    if not lines:
        return cost + _FAR
    turns = rank >> 16
    cost += (not distinct) + _MISS * (max(brief.shortest_win - turns, 0) + max(turns - brief.longest_win, 0))
    outside = max(chance - brief.random_win_percent / 100, brief.random_win_floor_percent / 100 - chance)
    cost += 1 + int(outside * _A_WHOLE_CHANCE) if outside > 0 else 0

    if brief.type == layout.COUNTER_HEAVY:
        cost += _rivalry(subsets, terms, nodes, rank, np.int64(_NOT_REFUTING))
    elif brief.type == layout.TIGHT_MARGINS:
        cost += max(damage - terms.resistance - brief.tight_overkill, 0)
    elif eats_contest:
        cost += (not eats) + _rivalry(subsets, terms, nodes, rank, np.int64(_REFUTING))
    if (eats_contest or brief.type == layout.CORROBORATION) and cost <= enough:
        no_bonus = Terms(terms[0], terms[1], terms[2], terms[3], terms[4], int(zero))
        unaided = tree.walk(subsets, no_bonus, start, turns, terms.concerns)
        cost += _rivalry(subsets, terms, unaided, rank, np.int64(_ANY_LINE))

    if len(rules) and cost <= enough:
        moves = np.empty((len(rules), subsets[-1].size), np.int64)
        for spare in play_by(subsets, terms, main, start.seen, rules, moves):
            cost += spare + 2 if spare >= 0 else 0
    return cost
