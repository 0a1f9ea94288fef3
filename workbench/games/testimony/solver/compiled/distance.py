"""How far a candidate hand is from what the dealer wants: 0 where it is as wanted, and mostly in damage.

The distance only guides the dealer's changes. The solver judges the result.
"""

from typing import NamedTuple

import numpy as np

from workbench.games.testimony.solver.compiled import allocating, helper, tree
from workbench.games.testimony.solver.compiled.layout import NO_WIN, START, WON, Terms
from workbench.games.testimony.solver.compiled.rules_of_thumb import play_by

TRAP, COUNTER_HEAVY, CORROBORATION, EAT_THE_CONTEST, TIGHT_MARGINS, SCRUTINY = range(6)
"""In the order of `pieces.TYPES`."""
MOST_FOR_A_TURN = 2
"""The scrutiny that the spec calls worth spending."""
# What a fault costs that has no size, and one that no damage would mend.
_MISS, _FAR = 4, 20
_UNFAIR_TIMES = 3
_A_WHOLE_CHANCE = 100
_ANY_LINE, _REFUTING, _NOT_REFUTING = range(3)


class Brief(NamedTuple):
    """What the dealer wants of a hand, with the settings that judging it takes."""

    type: int
    aimed_turns: int
    """For the cleanest win. At 0 the hand only keeps the dealer's promises, and has no further aim."""
    is_bargain: int
    most_cards: int
    for_grade: int
    tidy_percent: int
    trap_rank: int
    shortest_win: int
    longest_win: int
    random_win_floor_percent: int
    random_win_percent: int
    brute_force: int
    main_path_cards: int
    distinct_cards: int
    tight_overkill: int


@allocating
def distance(
    subsets: np.ndarray, terms: Terms, brief: Brief, main: int, rules: np.ndarray | None, enough: int
) -> int:
    """All `rules` are to lose, and None leaves their code out. It stops counting past `enough`."""
    cost, roomy = 0, tree.with_a_spare_turn(terms)
    if brief.type == SCRUTINY:
        cost += _MISS * _from_the_cap(subsets, terms)
    if brief.is_bargain and cost <= enough:
        quick = tree.walk(subsets, roomy, START, brief.aimed_turns - 1, terms.concerns)
        cost += _from_a_bargain(subsets, terms, quick, brief.aimed_turns - 1)
    if cost > enough:
        return cost

    # Lines longer than the aim are most of the tree, and count only toward the odds of random play.
    is_banded = brief.random_win_floor_percent > 0 or brief.random_win_percent < 100
    horizon = brief.aimed_turns if brief.aimed_turns and not is_banded else terms.turns
    nodes = tree.walk(subsets, roomy, START, horizon, terms.concerns)
    if brief.for_grade and brief.type != SCRUTINY:
        cost += _UNFAIR_TIMES * _shortfall(subsets, terms, nodes, 0, brief.aimed_turns or horizon)
    eats_contest = brief.type == EAT_THE_CONTEST
    cost += _UNFAIR_TIMES * _unfairness(subsets, terms, nodes, main, brief.brute_force != 0 or eats_contest)
    if cost > enough:
        return cost
    found = tree.summarise(subsets, nodes, main, subsets[main].clashes, brief.distinct_cards)
    if not found.winning_lines:
        return cost + _FAR
    rank, turns, luck = nodes[found.best_node].rank, nodes[found.best_node].turn, found.random_win
    cost += _MISS * (max(brief.shortest_win - turns, 0) + max(turns - brief.longest_win, 0))
    outside = max(luck - brief.random_win_percent / 100, brief.random_win_floor_percent / 100 - luck)
    cost += (not found.wins_distinctly) + (1 + int(outside * _A_WHOLE_CHANCE) if outside > 0 else 0)

    if brief.for_grade:
        cost += _from_the_grade(subsets, terms, brief, nodes, found.cleanest_node, main)
    if brief.type == COUNTER_HEAVY:
        cost += _rivalry(subsets, terms, nodes, rank, _NOT_REFUTING)
    elif brief.type == TIGHT_MARGINS:
        cost += max(found.best_damage - terms.resistance - brief.tight_overkill, 0)
    elif eats_contest:
        cost += (not found.every_best_eats) + _rivalry(subsets, terms, nodes, rank, _REFUTING)
    if (eats_contest or brief.type == CORROBORATION) and cost <= enough:
        no_bonus = Terms(terms[0], terms[1], terms[2], terms[3], terms[4], 0)
        unaided = tree.walk(subsets, no_bonus, START, turns, terms.concerns)
        cost += _rivalry(subsets, terms, unaided, rank, _ANY_LINE)
    if rules is not None and cost <= enough:
        moves = np.empty((len(rules), subsets[-1].size), np.int64)
        damages, pars = play_by(subsets, terms, main, START, rules, moves)
        for rule in range(len(rules)):
            cost += damages[rule] - terms.resistance + 2 if pars[rule] < NO_WIN else 0
    return cost


@helper
def _from_the_cap(subsets: np.ndarray, terms: Terms) -> int:
    """The scrutiny that the most suspect story lacks for a loss."""
    lacking = terms.scrutiny_cap
    for cards in range(len(subsets)):
        subset = subsets[cards]
        if subset.size <= terms.turns * terms.cards_per_turn and not subset.clashes & cards:
            lacking = min(lacking, terms.scrutiny_cap - subset.scrutiny)
    return max(lacking, 0)


@helper
def _shortfall(subsets: np.ndarray, terms: Terms, nodes: np.ndarray, scrutiny: int, turns: int) -> int:
    """The damage lacking for a win with no more scrutiny and turns than these."""
    least = _FAR
    for node in nodes:
        is_within = node.status <= WON and node.turn <= turns and node.scrutiny <= scrutiny
        if is_within and not terms.concerns & ~subsets[node.played].addresses:
            least = min(least, terms.resistance - node.damage)
    return max(least, 0)


@helper
def _from_a_bargain(subsets: np.ndarray, terms: Terms, nodes: np.ndarray, turns: int) -> int:
    """From a hand that a little scrutiny wins in `turns`, and that clean play does not."""
    spare = 0
    for node in nodes:
        if node.status == WON and not node.scrutiny:
            spare = max(spare, node.damage - terms.resistance + 1)
    return spare + _shortfall(subsets, terms, nodes, MOST_FOR_A_TURN, turns)


@helper
def _unfairness(subsets: np.ndarray, terms: Terms, nodes: np.ndarray, main: int, brute_force: bool) -> int:
    """The damage still lacking for a win on the main path, one with other cards, and one by brute force."""
    on_path = unrefuted = first = second = _FAR
    first_cards = 0
    for node in nodes:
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


@helper
def _rivalry(subsets: np.ndarray, terms: Terms, nodes: np.ndarray, rank: int, kind: int) -> int:
    """The damage that lines of one kind must lose before none of them ranks with the best."""
    most = 0
    for node in nodes:
        if node.rank <= rank and kind != (_NOT_REFUTING if subsets[node.played].refutes else _REFUTING):
            most = max(most, node.damage - terms.resistance + 1)
    return most


@helper
def _from_the_grade(
    subsets: np.ndarray, terms: Terms, brief: Brief, nodes: np.ndarray, cleanest: int, main: int
) -> int:
    """From a hand whose top grade, which the node `cleanest` earns, takes order, reading and a plan."""
    top, traps = nodes[cleanest], subsets[main].clashes
    is_heavy, size = brief.type == COUNTER_HEAVY, subsets[top.played].size
    reversible = few_cards = trapped = agreeing = rubbing = tidy = tops = tops_spare = 0
    for place in range(1, len(nodes)):
        node, subset = nodes[place], subsets[nodes[place].played]
        if terms.concerns & ~subset.addresses:
            continue
        spare = node.damage - terms.resistance + 1
        if node.par == top.par:
            if is_heavy:
                reversible = max(reversible, tree.spare_in_reverse(subsets, terms, nodes, place))
            few_cards = max(few_cards, spare * (subset.size < brief.main_path_cards))
            trapped = max(trapped, spare * (node.played & traps != 0))
        if node.status == WON and node.scrutiny <= top.scrutiny:
            agreeing = max(agreeing, node.damage)
        if node.status <= WON and subset.minor_pairs:
            rubbing = max(rubbing, node.damage)
        # A tidy line addresses every concern with the same scrutiny and turns, and with no fewer cards.
        if node.turn == top.turn and node.scrutiny <= top.scrutiny and subset.size >= size:
            tidy += node.lines
            tops += node.lines * (node.status == WON)
            tops_spare += node.lines * spare * (node.status == WON)
    # A counter-heavy hand's cleanest wins fail in reverse. The rest are aims, and no promise.
    if not brief.aimed_turns:
        return reversible
    cost = reversible + trapped  # The trap costs the top grade.
    if 100 * tops > brief.tidy_percent * tidy:
        cost += tops_spare // tops + 4 * tops // tidy
    if is_heavy and brief.tidy_percent < 100:
        cost += few_cards  # With few cards there is little to put in order.
    if subsets[(len(subsets) - 1) & ~traps].minor_pairs and not top.scrutiny:
        cost += min(max(agreeing + 1 - rubbing, 0), _FAR)  # A MINOR pair hits hardest.
    return cost
