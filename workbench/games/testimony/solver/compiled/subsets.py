"""Facts about every subset of a hand, and the main path among them."""

import numpy as np

from workbench.games.testimony.solver.compiled import jitted
from workbench.games.testimony.solver.compiled.layout import CORROBORATES, MAJOR, MINOR, SKETCHY, SUBSET


@jitted
def tabulate(
    facts: np.ndarray,
    links: np.ndarray,
    targets: np.ndarray,
    cards: np.ndarray,
    powers: np.ndarray,
    counters: np.ndarray,
    contested_percent: int,
    minor_scrutiny: int,
    sketchy_scrutiny: int,
) -> np.ndarray:
    """One SUBSET for each mask over `cards`. `cards` and `counters` are places in the catalog's arrays."""
    subsets = np.zeros(1 << len(cards), SUBSET)
    for place, card in enumerate(cards):
        fact, power = facts[card], powers[place]
        own_scrutiny = sketchy_scrutiny if fact.doubt == SKETCHY else 0
        refutes = targeted_by = clashes = minors = partners = 0
        for slot, counter in enumerate(counters):
            refutes |= (fact.refutes >> counter & 1) << slot
            targeted_by |= (fact.proves & targets[counter] != 0) << slot
        for slot, other in enumerate(cards):
            link = links[card, other]
            clashes |= (link & MAJOR != 0) << slot
            minors |= (link & MINOR != 0) << slot
            partners |= (link & CORROBORATES != 0) << slot
        for earlier in range(1 << place):
            rest, grown = subsets[earlier], subsets[earlier | 1 << place]
            new_minors = subsets[earlier & minors].size
            grown.size = rest.size + 1
            grown.power = rest.power + power
            grown.forfeit = rest.forfeit + power - (power * contested_percent + 99) // 100
            grown.addresses = rest.addresses | fact.addresses
            grown.refutes = rest.refutes | refutes
            grown.targeted_by = rest.targeted_by | targeted_by
            grown.clashes = rest.clashes | clashes
            grown.minor_pairs = rest.minor_pairs + new_minors
            grown.scrutiny = rest.scrutiny + new_minors * minor_scrutiny + own_scrutiny
            grown.doubt = rest.doubt + fact.doubt
            grown.corroborates = rest.corroborates | (earlier & partners != 0)
    return subsets


@jitted
def survey(
    subsets: np.ndarray, concerns: int, fewest_cards: int, most_cards: int, trap_rank: int
) -> tuple[int, int, int, bool, bool, bool, int]:
    """What needs no game tree. See `solver.Survey` for the fields."""
    main = most_scrutiny = 0
    for mask in range(1, len(subsets)):
        subset, best = subsets[mask], subsets[main]
        if subset.clashes & mask:
            continue
        most_scrutiny = max(most_scrutiny, subset.scrutiny)
        if (
            not fewest_cards <= subset.size <= most_cards
            or subset.minor_pairs
            or concerns & ~subset.addresses
        ):
            continue
        lead = (subset.power - best.power) * 16 + subset.size - best.size
        differ = mask ^ main
        if lead > 0 or (lead == 0 and mask & differ & -differ):
            main = mask
    traps = subsets[main].clashes
    stronger = 0
    for place in range(subsets[-1].size if traps else 0):
        stronger |= (subsets[1 << place].power > subsets[traps].power) << place
    tempting = subsets[stronger].size < trap_rank if trap_rank else not stronger & main
    refutable = subsets[-1].refutes & 1 == 1
    return main, subsets[main].power, traps, tempting, not stronger, refutable, most_scrutiny
