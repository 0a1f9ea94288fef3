"""Builds a candidate toward the dealer's brief one small change at a time, keeping each that does no harm."""

import numpy as np

from workbench.games.testimony.solver.compiled import jitted
from workbench.games.testimony.solver.compiled.layout import PROOF_COUNT, SKETCHY, Brief, Terms
from workbench.games.testimony.solver.compiled.rules_of_thumb import count_bits
from workbench.games.testimony.solver.compiled.shortfall import shortfall
from workbench.games.testimony.solver.compiled.subsets import survey, tabulate

KIND, LOW, HIGH = range(3)
"""The rows of a shelf, over the deck. Cards of one kind may stand in for each other."""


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
    shelf: np.ndarray, cards: np.ndarray, powers: np.ndarray, main: int, dice: np.ndarray
) -> bool:
    """What a card of the main path gains another loses, which keeps the margin."""
    first = second = _below(dice, len(cards))
    reach = (shelf[HIGH, cards[first]] - shelf[LOW, cards[first]]) // 3
    amount = (1 + _below(dice, reach + 1)) * (2 * _below(dice, 2) - 1)
    powers[first] += amount
    if main >> first & 1:
        second = (first + 1 + _below(dice, len(cards) - 1)) % len(cards)
        while not main >> second & 1:
            second = (second + 1) % len(cards)
        powers[second] -= amount
    fits = True
    for place in (first, second):
        fits &= shelf[LOW, cards[place]] <= powers[place] <= shelf[HIGH, cards[place]]
    return fits


@jitted
def _exchange_card(
    facts: np.ndarray,
    shelf: np.ndarray,
    cards: np.ndarray,
    powers: np.ndarray,
    counters: np.ndarray,
    dice: np.ndarray,
) -> bool:
    """For one of the same kind and power that is as SKETCHY, which keeps the SKETCHY rate."""
    place = _below(dice, len(cards))
    old = cards[place]
    for _ in range(len(facts)):
        new = _below(dice, len(facts))
        if shelf[KIND, new] != shelf[KIND, old] or (facts[new].doubt == SKETCHY) != (
            facts[old].doubt == SKETCHY
        ):
            continue
        if _holds(cards, new) or not shelf[LOW, new] <= powers[place] <= shelf[HIGH, new]:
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
    """What no change may alter: the main path and its power, the trap, and how much is refuted by which."""
    found = survey(subsets, terms.concerns, brief.main_path_cards, np.int64(subsets[-1].size))
    main, power, traps, tempting, refutable, _ = found
    refuting = 0
    for place in range(subsets[-1].size):
        refuting |= (subsets[1 << place].refutes != 0) << place
    return main, power, traps, tempting, refutable, refuting, count_bits(np.int64(subsets[-1].refutes))


@jitted
def sharpen(
    facts: np.ndarray,
    links: np.ndarray,
    targets: np.ndarray,
    shelf: np.ndarray,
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
    lowest = shortfall(subsets, terms, brief, outline[0], rules, np.int64(1 << 30))
    new_cards, new_powers, new_counters = cards.copy(), powers.copy(), counters.copy()
    tried = last_gain = 0
    while lowest and tried - last_gain < patience and tried < most:
        tried += 1
        _copy(cards, new_cards)
        _copy(powers, new_powers)
        _copy(counters, new_counters)
        lot, concerns = _below(dice, 10), terms.concerns
        if lot < 3:
            changed = _move_power(shelf, new_cards, new_powers, outline[0], dice)
        elif lot < 8:
            changed = _exchange_card(facts, shelf, new_cards, new_powers, new_counters, dice)
        elif lot < 9:
            changed = _exchange_counter(new_counters, len(targets), dice)
        else:
            concerns ^= 1 << _below(dice, PROOF_COUNT) ^ 1 << _below(dice, PROOF_COUNT)
            changed = concerns != terms.concerns and count_bits(concerns) == count_bits(terms.concerns)
        if not changed:
            continue
        new_terms = Terms(terms[0], terms[1], concerns, terms[3], terms[4], terms[5])
        subsets = tabulate(facts, links, targets, new_cards, new_powers, new_counters, *costs)
        # A counter that no card can meet would be there only for show.
        can_be_raised = count_bits(np.int64(subsets[-1].targeted_by))
        if can_be_raised < raisable or _outline(subsets, new_terms, brief) != outline:
            continue
        cost = shortfall(subsets, new_terms, brief, outline[0], rules, lowest)
        if cost <= lowest:
            last_gain = tried if cost < lowest else last_gain
            lowest, terms, raisable = cost, new_terms, can_be_raised
            _copy(new_cards, cards)
            _copy(new_powers, powers)
            _copy(new_counters, counters)
    return lowest == 0, tried, terms.concerns
