"""Improves a candidate hand one small change at a time, keeping each that does no harm."""

import numpy as np

from workbench.games.testimony.solver.compiled import compiled, helper, layout
from workbench.games.testimony.solver.compiled.distance import Brief, distance
from workbench.games.testimony.solver.compiled.layout import Catalog, Picks, Terms
from workbench.games.testimony.solver.compiled.rules_of_thumb import count_bits
from workbench.games.testimony.solver.compiled.subsets import survey, tabulate
from workbench.games.testimony.solver.compiled.tree import MIXER

SWAP = np.dtype([(name, np.int64) for name in ("kind", "low", "high")])
"""A card of the deck, with its power range. Cards of one kind may stand in for each other."""
_REMEMBERED = 256


@helper
def _below(dice: np.ndarray, limit: int) -> int:
    """A linear congruential generator, so that every machine draws alike."""
    dice[0] = dice[0] * 6364136223846793005 + 1442695040888963407
    return (dice[0] >> 32 & 0x7FFFFFFF) * limit >> 31


@helper
def _holds(items: np.ndarray, item: int) -> bool:
    found = False
    for other in items:
        found |= other == item
    return found


@helper
def _copy(source: Picks, copy: Picks) -> None:
    for part in range(len(source)):
        for place in range(len(source[part])):
            copy[part][place] = source[part][place]


@helper
def _move_power(swaps: np.ndarray, picks: Picks, main: int, dice: np.ndarray) -> bool:
    """What a card of the main path gains another loses, which keeps the margin."""
    cards, powers, _ = picks
    first = second = _below(dice, len(cards))
    reach = (swaps[cards[first]].high - swaps[cards[first]].low) // 3
    amount = (1 + _below(dice, reach + 1)) * (2 * _below(dice, 2) - 1)
    powers[first] += amount
    if main >> first & 1:
        second = (first + 1 + _below(dice, len(cards) - 1)) % len(cards)
        while not main >> second & 1:
            second = (second + 1) % len(cards)
        powers[second] -= amount
    one, other = swaps[cards[first]], swaps[cards[second]]
    return one.low <= powers[first] <= one.high and other.low <= powers[second] <= other.high


@helper
def _exchange_card(
    facts: np.ndarray, swaps: np.ndarray, stock: np.ndarray, picks: Picks, dice: np.ndarray
) -> bool:
    """For one of the same kind and power."""
    cards, powers, counters = picks
    place = _below(dice, len(cards))
    old, power = cards[place], powers[place]
    for _ in range(len(stock)):
        new = stock[_below(dice, len(stock))]
        if swaps[new].kind != swaps[old].kind or not swaps[new].low <= power <= swaps[new].high:
            continue
        if not _holds(cards, new):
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


@helper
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


@helper
def _outline(subsets: np.ndarray, concerns: int, brief: Brief) -> tuple[int, ...]:
    """What no change may alter: the main path and its power, the lures, and how much is refuted by which."""
    found = survey(subsets, concerns, brief.main_path_cards, brief.most_cards, brief.trap_rank)
    refuting = relevant = 0
    for place in range(subsets[-1].size):
        refuting |= (subsets[1 << place].refutes != 0) << place
        relevant |= (subsets[1 << place].addresses & concerns != 0) << place
    lure = found.trap_tempts + 2 * (found.trap_is_strongest and brief.trap_rank > 0)
    # A card off the path tempts nobody unless it addresses a concern.
    lure += 4 * (relevant & ~found.main_path) * brief.for_grade
    refuted = 2 * count_bits(subsets[-1].refutes) + found.primary_refutable
    return found.main_path, found.main_power, found.traps, lure, refuting, refuted


@helper
def _fingerprint(subsets: np.ndarray, concerns: int) -> int:
    """Hands that differ only in what play never looks at have the same."""
    mixed = 0
    for first in range(subsets[-1].size):
        card = subsets[1 << first]
        story = (card.power << 5 | concerns & ~card.addresses) << 12 | card.clashes << 2 | card.doubt
        for other in range(first):
            pair = subsets[1 << first | 1 << other]
            story = story << 2 | pair.minor_pairs << 1 | pair.corroborates
        for part in (story, card.targeted_by, card.refutes):
            mixed = (mixed ^ mixed >> 29 ^ part) * MIXER
    return mixed


@compiled
def improve(
    catalog: Catalog,
    swaps: np.ndarray,
    stock: np.ndarray,
    picks: Picks,
    terms: Terms,
    brief: Brief,
    rules: np.ndarray | None,
    dice: np.ndarray,
    patience: int,
    most: int,
) -> tuple[bool, int, int]:
    """Changes `picks` until the brief is met and all `rules` lose, or `patience` changes bring no gain.

    Gives whether it got there, the changes tried, and the concerns as they now stand.
    """
    trial = Picks(picks.cards.copy(), picks.powers.copy(), picks.counters.copy())
    subsets = tabulate(catalog, picks)
    outline, raisable = _outline(subsets, terms.concerns, brief), count_bits(subsets[-1].targeted_by)
    lowest = distance(subsets, terms, brief, outline[0], rules, layout.NO_WIN)
    tried = last_gain = 0
    known, costs = np.zeros(_REMEMBERED, np.int64), np.zeros(_REMEMBERED, np.int64)
    while lowest and tried - last_gain < patience and tried < most:
        tried += 1
        _copy(picks, trial)
        lot, concerns = _below(dice, 10), terms.concerns
        if lot < 3:
            changed = _move_power(swaps, trial, outline[0], dice)
        elif lot < 8:
            changed = _exchange_card(catalog.facts, swaps, stock, trial, dice)
        elif lot < 9:
            changed = _exchange_counter(trial.counters, len(catalog.targets), dice)
        else:
            concerns ^= 1 << _below(dice, layout.PROOF_COUNT) ^ 1 << _below(dice, layout.PROOF_COUNT)
            changed = concerns != terms.concerns and count_bits(concerns) == count_bits(terms.concerns)
        if not changed:
            continue
        subsets = tabulate(catalog, trial)
        # A counter that no card can meet would be there only for show.
        can_be_raised = count_bits(subsets[-1].targeted_by)
        if can_be_raised < raisable or _outline(subsets, concerns, brief) != outline:
            continue
        new_terms = Terms(terms[0], terms[1], concerns, terms[3], terms[4], terms[5])
        # Many changes lead to a hand that plays like an earlier one. What was too far off then is so still.
        mark = _fingerprint(subsets, concerns)
        slot = mark >> 32 & _REMEMBERED - 1
        if known[slot] != mark:
            known[slot], costs[slot] = mark, distance(subsets, new_terms, brief, outline[0], rules, lowest)
        cost = costs[slot]
        if cost <= lowest:
            last_gain = tried if cost < lowest else last_gain
            lowest, terms, raisable = cost, new_terms, can_be_raised
            _copy(trial, picks)
    return lowest == 0, tried, terms.concerns
