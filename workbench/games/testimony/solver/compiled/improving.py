"""Improves a candidate hand one small change at a time, keeping each that does no harm.

Its distance from what the dealer wants, mostly in damage, only guides that. The solver judges the result.
"""

import numpy as np

from workbench.games.testimony.solver.compiled import grades, jitted, layout, tree
from workbench.games.testimony.solver.compiled.layout import FAR, SKETCHY, WON, Brief, Terms
from workbench.games.testimony.solver.compiled.rules_of_thumb import count_bits, play_by
from workbench.games.testimony.solver.compiled.subsets import survey, tabulate

_MISS = 4
"""What a fault costs that has no size."""
_UNFAIR_TIMES = 3
_A_WHOLE_CHANCE = 100
_ANY_LINE, _REFUTING, _NOT_REFUTING = range(3)
KIND, LOW, HIGH = range(3)
"""The rows of `swaps`, over the deck. Cards of one kind may stand in for each other."""


@jitted
def _unfairness(subsets: np.ndarray, terms: Terms, nodes: np.ndarray, main: int, brute_force: bool) -> int:
    """The damage still lacking for a win on the main path, one with other cards, and one by brute force."""
    on_path = unrefuted = first = second = FAR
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
        if counts and node.status == WON and tree.rank_of(node.turn, subset.scrutiny, subset.size) <= rank:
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
def _from_the_grade(subsets: np.ndarray, terms: Terms, brief: Brief, nodes: np.ndarray, main: int) -> int:
    par, top = grades.cleanest(subsets, nodes)
    cost = grades.from_an_order(subsets, terms, nodes, par) if brief.type == layout.COUNTER_HEAVY else 0
    if brief.aimed_turns:
        cost += grades.from_a_plan(subsets, terms, nodes, top, brief.tidy_percent)
        if brief.type == layout.COUNTER_HEAVY and brief.tidy_percent < 100:
            cost += grades.from_a_full_story(subsets, terms, nodes, par, brief.main_path_cards)
        cost += grades.from_a_reading(subsets, terms, nodes, par, np.int64(subsets[main].clashes))
    return cost


@jitted
def _distance(
    subsets: np.ndarray, terms: Terms, brief: Brief, main: int, rules: np.ndarray, enough: int
) -> int:
    """0 for a hand that meets the brief and that all of `rules` lose. It stops counting past `enough`."""
    zero, start = np.int64(0), tree.start(layout.ALL_COUNTERS)
    cost = 0
    if brief.type == layout.SCRUTINY:
        cost += _MISS * max(terms.scrutiny_cap - _most_scrutiny(subsets, terms), 0)
        if cost > enough:
            return cost

    if brief.is_bargain:
        sooner = brief.aimed_turns - 1
        quick = tree.walk(subsets, tree.with_a_spare_turn(terms), start, sooner, terms.concerns)
        cost += grades.from_a_bargain(subsets, terms, quick, sooner)
        if cost > enough:
            return cost

    # Lines longer than the aim are most of the tree, and count only toward the odds of random play.
    is_banded = brief.random_win_floor_percent > 0 or brief.random_win_percent < 100
    horizon = brief.aimed_turns if brief.aimed_turns and not is_banded else terms.turns
    nodes = tree.walk(subsets, tree.with_a_spare_turn(terms), start, horizon, terms.concerns)
    if brief.for_grade and brief.type != layout.SCRUTINY:
        cost += _UNFAIR_TIMES * grades.shortfall(subsets, terms, nodes, zero, brief.aimed_turns or horizon)
    eats_contest = brief.type == layout.EAT_THE_CONTEST
    cost += _UNFAIR_TIMES * _unfairness(subsets, terms, nodes, main, brief.brute_force != 0 or eats_contest)
    if cost > enough:
        return cost
    found = tree.summarise(subsets, nodes, main, zero, brief.distinct_cards)
    lines, chance, rank, _, damage, _, _, eats, _, _, _, distinct, _ = found
    if not lines:
        return cost + FAR
    turns = rank >> 16
    cost += (not distinct) + _MISS * (max(brief.shortest_win - turns, 0) + max(turns - brief.longest_win, 0))
    outside = max(chance - brief.random_win_percent / 100, brief.random_win_floor_percent / 100 - chance)
    cost += 1 + int(outside * _A_WHOLE_CHANCE) if outside > 0 else 0

    cost += _from_the_grade(subsets, terms, brief, nodes, main) if brief.for_grade else 0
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


@jitted
def _below(dice: np.ndarray, limit: int) -> int:
    """A linear congruential generator, so that every machine draws alike."""
    dice[0] = dice[0] * 6364136223846793005 + 1442695040888963407
    return (dice[0] >> 32 & 0x7FFFFFFF) * limit >> 31


@jitted
def _holds(items: np.ndarray, item: int) -> bool:
    found = False
    for other in items:
        found |= other == item
    return found


@jitted
def _copy(source: np.ndarray, copy: np.ndarray) -> None:
    for place in range(len(source)):
        copy[place] = source[place]


@jitted
def _move_power(
    swaps: np.ndarray, cards: np.ndarray, powers: np.ndarray, main: int, dice: np.ndarray
) -> bool:
    """What a card of the main path gains another loses, which keeps the margin."""
    first = second = _below(dice, len(cards))
    reach = (swaps[HIGH, cards[first]] - swaps[LOW, cards[first]]) // 3
    amount = (1 + _below(dice, reach + 1)) * (2 * _below(dice, 2) - 1)
    powers[first] += amount
    if main >> first & 1:
        second = (first + 1 + _below(dice, len(cards) - 1)) % len(cards)
        while not main >> second & 1:
            second = (second + 1) % len(cards)
        powers[second] -= amount
    fits = True
    for place in (first, second):
        fits &= swaps[LOW, cards[place]] <= powers[place] <= swaps[HIGH, cards[place]]
    return fits


@jitted
def _exchange_card(
    facts: np.ndarray,
    swaps: np.ndarray,
    stock: np.ndarray,
    cards: np.ndarray,
    powers: np.ndarray,
    counters: np.ndarray,
    dice: np.ndarray,
) -> bool:
    """For one of the same kind and power that is as SKETCHY, which keeps the SKETCHY rate."""
    place = _below(dice, len(cards))
    old = cards[place]
    for _ in range(len(stock)):
        new = stock[_below(dice, len(stock))]
        if swaps[KIND, new] != swaps[KIND, old] or (facts[new].doubt == SKETCHY) != (
            facts[old].doubt == SKETCHY
        ):
            continue
        if _holds(cards, new) or not swaps[LOW, new] <= powers[place] <= swaps[HIGH, new]:
            continue
        cards[place] = new
        # A new refutation brings its own counters.
        lost, gained = facts[old].refutes & ~facts[new].refutes, facts[new].refutes
        for slot in range(len(counters)):
            while gained and lost >> counters[slot] & 1:
                counter = count_bits((gained & -gained) - 1)
                gained &= gained - 1
                if not _holds(counters, counter):
                    counters[slot] = counter
        return True
    return False


@jitted
def _exchange_counter(counters: np.ndarray, known: int, dice: np.ndarray) -> bool:
    """For one from outside the hand, or with another of the hand's."""
    slot = _below(dice, len(counters))
    old = counters[slot]
    new = _below(dice, known) if _below(dice, 2) else counters[_below(dice, len(counters))]
    for other in range(len(counters)):
        if counters[other] == new:
            counters[other] = old
    counters[slot] = new
    return new != old


@jitted
def _outline(subsets: np.ndarray, terms: Terms, brief: Brief) -> tuple:
    """What no change may alter: the main path and its power, the lures, and how much is refuted by which."""
    found = survey(subsets, terms.concerns, brief.main_path_cards, brief.most_cards, brief.trap_rank)
    main, power, traps, tempting, is_strongest, refutable, _ = found
    lure = tempting + 2 * (is_strongest and brief.trap_rank > 0)
    refuting = relevant = 0
    for place in range(subsets[-1].size):
        refuting |= (subsets[1 << place].refutes != 0) << place
        relevant |= (subsets[1 << place].addresses & terms.concerns != 0) << place
    # A card off the path tempts nobody unless it addresses a concern.
    lure += 4 * (relevant & ~main) * brief.for_grade
    return main, power, traps, lure, refutable, refuting, count_bits(np.int64(subsets[-1].refutes))


@jitted
def improve(
    facts: np.ndarray,
    links: np.ndarray,
    targets: np.ndarray,
    swaps: np.ndarray,
    stock: np.ndarray,
    cards: np.ndarray,
    powers: np.ndarray,
    counters: np.ndarray,
    terms: Terms,
    brief: Brief,
    rules: np.ndarray,
    seed: int,
    patience: int,
    most: int,
) -> tuple[bool, int, int]:
    """Changes `cards`, `powers` and `counters` in place, until the brief is met or `patience` changes in a
    row bring no gain. Gives whether it was met, the changes tried, and the concerns as they now stand."""
    dice = np.full(1, seed, np.int64)
    costs = brief.contested_percent, brief.minor_scrutiny, brief.sketchy_scrutiny
    subsets = tabulate(facts, links, targets, cards, powers, counters, *costs)
    outline, raisable = _outline(subsets, terms, brief), count_bits(np.int64(subsets[-1].targeted_by))
    lowest = _distance(subsets, terms, brief, outline[0], rules, np.int64(1 << 30))
    new_cards, new_powers, new_counters = cards.copy(), powers.copy(), counters.copy()
    tried = last_gain = 0
    while lowest and tried - last_gain < patience and tried < most:
        tried += 1
        _copy(cards, new_cards)
        _copy(powers, new_powers)
        _copy(counters, new_counters)
        lot, concerns = _below(dice, 10), terms.concerns
        if lot < 3:
            changed = _move_power(swaps, new_cards, new_powers, outline[0], dice)
        elif lot < 8:
            changed = _exchange_card(facts, swaps, stock, new_cards, new_powers, new_counters, dice)
        elif lot < 9:
            changed = _exchange_counter(new_counters, len(targets), dice)
        else:
            concerns ^= 1 << _below(dice, layout.PROOF_COUNT) ^ 1 << _below(dice, layout.PROOF_COUNT)
            changed = concerns != terms.concerns and count_bits(concerns) == count_bits(terms.concerns)
        if not changed:
            continue
        new_terms = Terms(terms[0], terms[1], concerns, terms[3], terms[4], terms[5])
        subsets = tabulate(facts, links, targets, new_cards, new_powers, new_counters, *costs)
        # A counter that no card can meet would be there only for show.
        can_be_raised = count_bits(np.int64(subsets[-1].targeted_by))
        if can_be_raised < raisable or _outline(subsets, new_terms, brief) != outline:
            continue
        cost = _distance(subsets, new_terms, brief, outline[0], rules, lowest)
        if cost <= lowest:
            last_gain = tried if cost < lowest else last_gain
            lowest, terms, raisable = cost, new_terms, can_be_raised
            _copy(new_cards, cards)
            _copy(new_powers, powers)
            _copy(new_counters, counters)
    return lowest == 0, tried, terms.concerns
