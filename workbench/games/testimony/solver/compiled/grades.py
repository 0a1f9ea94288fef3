"""The top grade: what it takes, and how far a hand is from making it a matter of skill.

Each distance is mostly in damage, and 0 where the hand is as wanted.
"""

import numpy as np

from workbench.games.testimony.solver.compiled import jitted, tree
from workbench.games.testimony.solver.compiled.layout import ALL_COUNTERS, FAR, NO_WIN, WON, Terms

MOST_FOR_A_TURN = 2
"""The scrutiny that the spec calls worth spending."""


@jitted
def par_of(scrutiny: int, turns: int) -> int:
    """Lower is better. `solver.Par.unpack` reads it back."""
    return scrutiny << 8 | turns


@jitted
def cleanest(subsets: np.ndarray, nodes: np.ndarray) -> tuple[int, int]:
    """The par, and the first node that makes it with the fewest cards."""
    best, best_node = NO_WIN << 8, 0
    for place in range(len(nodes)):
        node, subset = nodes[place], subsets[nodes[place].played]
        rank = par_of(node.scrutiny, node.turn) << 8 | subset.size
        if node.status == WON and rank < best:
            best, best_node = rank, place
    return best >> 8, best_node


@jitted
def shortfall(subsets: np.ndarray, terms: Terms, nodes: np.ndarray, scrutiny: int, turns: int) -> int:
    """The damage lacking for a win with no more scrutiny and turns than these."""
    least = FAR
    for place in range(1, len(nodes)):
        node, subset = nodes[place], subsets[nodes[place].played]
        is_within = node.status <= WON and node.turn <= turns and node.scrutiny <= scrutiny
        if is_within and (node.status == WON or not terms.concerns & ~subset.addresses):
            least = min(least, max(terms.resistance - node.damage, 0))
    return least


@jitted
def from_a_bargain(subsets: np.ndarray, terms: Terms, nodes: np.ndarray, turns: int) -> int:
    """From a hand that a little scrutiny wins in `turns`, and that clean play does not."""
    spare = 0
    for place in range(1, len(nodes)):
        node = nodes[place]
        if node.status == WON and node.turn <= turns and not subsets[node.played].scrutiny:
            spare = max(spare, node.damage - terms.resistance + 1)
    return spare + shortfall(subsets, terms, nodes, np.int64(MOST_FOR_A_TURN), turns)


@jitted
def from_a_plan(subsets: np.ndarray, terms: Terms, nodes: np.ndarray, top: int, most_percent: int) -> int:
    """From a hand in which at most so many of the tidy lines earn the top grade, as the node `top` does.

    A tidy line addresses every concern with that scrutiny, in those turns, and with no fewer cards.
    """
    model, tidy, tops, spare = subsets[nodes[top].played], 0, 0, 0
    for place in range(1, len(nodes)):
        node, subset = nodes[place], subsets[nodes[place].played]
        is_alike = node.turn == nodes[top].turn and subset.scrutiny <= model.scrutiny
        if is_alike and subset.size >= model.size and not terms.concerns & ~subset.addresses:
            tidy += node.lines
            if node.status == WON:
                tops += node.lines
                spare += node.lines * (node.damage - terms.resistance + 1)
    return spare // tops + 4 * tops // tidy if 100 * tops > most_percent * tidy else 0


@jitted
def from_a_full_story(subsets: np.ndarray, terms: Terms, nodes: np.ndarray, par: int, cards: int) -> int:
    """From a hand whose cleanest wins take so many cards. With fewer there is little to put in order."""
    spare = 0
    for place in range(1, len(nodes)):
        node, subset = nodes[place], subsets[nodes[place].played]
        if node.status == WON and subset.size < cards and par_of(subset.scrutiny, node.turn) == par:
            spare = max(spare, node.damage - terms.resistance + 1)
    return spare


@jitted
def from_a_reading(subsets: np.ndarray, terms: Terms, nodes: np.ndarray, par: int, traps: int) -> int:
    """From a hand that must be read: its trap costs the top grade, and a MINOR pair hits hardest."""
    trapped, agreeing, rubbing = 0, 0, 0
    for place in range(1, len(nodes)):
        node, subset = nodes[place], subsets[nodes[place].played]
        if node.status == WON:
            if node.played & traps and par_of(subset.scrutiny, node.turn) == par:
                trapped = max(trapped, node.damage - terms.resistance + 1)
            if subset.scrutiny <= par >> 8:
                agreeing = max(agreeing, node.damage)
        if node.status <= WON and subset.minor_pairs and not terms.concerns & ~subset.addresses:
            rubbing = max(rubbing, node.damage)
    has_pair = subsets[(len(subsets) - 1) & ~traps].minor_pairs > 0 and par >> 8 == 0
    return trapped + (min(max(agreeing + 1 - rubbing, 0), FAR) if has_pair else 0)


@jitted
def spare_in_reverse(subsets: np.ndarray, terms: Terms, nodes: np.ndarray, place: int) -> int:
    """0 unless the submissions that lead to a node also win when they are made last to first."""
    at = tree.start(ALL_COUNTERS)
    while place:
        parent = nodes[place].parent
        at, place = tree.after(subsets, terms, at, nodes[place].played ^ nodes[parent].played), parent
    return max(at.damage - terms.resistance + 1, 0)


@jitted
def from_an_order(subsets: np.ndarray, terms: Terms, nodes: np.ndarray, par: int) -> int:
    """From a hand whose cleanest wins fail in reverse."""
    most = 0
    for place in range(1, len(nodes)):
        node = nodes[place]
        if node.status == WON and par_of(subsets[node.played].scrutiny, node.turn) == par:
            most = max(most, spare_in_reverse(subsets, terms, nodes, place))
    return most
