"""Facts about every subset of a hand, and the main path among them."""

import numpy as np

from workbench.games.testimony.solver.compiled import compiled, layout
from workbench.games.testimony.solver.compiled.layout import SLOT_BITS, Catalog, Picks, Survey


@compiled
def tabulate(catalog: Catalog, picks: Picks) -> np.ndarray:
    """One SUBSET for each mask over the cards."""
    cards, powers, counters = picks
    subsets = np.zeros(1 << len(cards), layout.SUBSET)
    for place in range(len(cards)):
        fact, power = catalog.facts[cards[place]], powers[place]
        forfeit = power - (power * catalog.contested_percent + 99) // 100
        own_scrutiny = catalog.sketchy_scrutiny * (fact.doubt == layout.SKETCHY)
        refutes = targeted_by = clashes = minors = partners = 0
        for slot in range(len(counters)):
            refutes |= (fact.refutes >> counters[slot] & 1) << slot * SLOT_BITS
            targeted_by |= (fact.proves & catalog.targets[counters[slot]] != 0) << slot * SLOT_BITS
        for other in range(len(cards)):
            link = catalog.links[cards[place], cards[other]]
            clashes |= (link & layout.MAJOR != 0) << other
            minors |= (link & layout.MINOR != 0) << other
            partners |= (link & layout.CORROBORATES != 0) << other
        for earlier in range(1 << place):
            rest, grown = subsets[earlier], subsets[earlier | 1 << place]
            new_minors = subsets[earlier & minors].size
            grown.size = rest.size + 1
            grown.power = rest.power + power
            grown.forfeit = rest.forfeit + forfeit
            grown.addresses = rest.addresses | fact.addresses
            grown.refutes = rest.refutes | refutes
            grown.targeted_by = rest.targeted_by | targeted_by
            grown.exposed = rest.exposed | targeted_by << place
            grown.clashes = rest.clashes | clashes
            grown.minor_pairs = rest.minor_pairs + new_minors
            grown.scrutiny = rest.scrutiny + new_minors * catalog.minor_scrutiny + own_scrutiny
            grown.doubt = rest.doubt + fact.doubt
            grown.corroborates = rest.corroborates | (earlier & partners != 0)
    return subsets


@compiled
def survey(subsets: np.ndarray, concerns: int, fewest_cards: int, most_cards: int, trap_rank: int) -> Survey:
    main = most_scrutiny = 0
    for mask in range(1, len(subsets)):
        subset, best = subsets[mask], subsets[main]
        if subset.clashes & mask:
            continue
        most_scrutiny = max(most_scrutiny, subset.scrutiny)
        is_sound = not subset.minor_pairs and not concerns & ~subset.addresses
        if is_sound and fewest_cards <= subset.size <= most_cards:
            lead, differ = (subset.power - best.power) * 16 + subset.size - best.size, mask ^ main
            if lead > 0 or (lead == 0 and mask & differ & -differ):
                main = mask
    traps = subsets[main].clashes
    stronger = 0
    for place in range(subsets[-1].size if traps else 0):
        stronger |= (subsets[1 << place].power > subsets[traps].power) << place
    tempting = subsets[stronger].size < trap_rank if trap_rank else not stronger & main
    refutable = subsets[-1].refutes & 1 == 1
    return Survey(main, subsets[main].power, traps, tempting, not stronger, refutable, most_scrutiny)
