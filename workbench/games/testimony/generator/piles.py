"""The deck, sorted once into the piles that the dealer draws from. Cards are places in the deck."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from workbench.games.testimony.content.pieces import MOST_POWER, PROOFS, Counter, DeckCard, Scenario
from workbench.games.testimony.content.settings import Contradictions, TestimonySettings
from workbench.games.testimony.solver.card_arrays import Catalog
from workbench.games.testimony.solver.compiled.layout import MAJOR, MINOR

Pile = tuple[list[int], list[int]]
"""The sound cards, then the SKETCHY ones."""


@dataclass(frozen=True, slots=True)
class Night:
    """The cards that one scenario may deal."""

    scenario: Scenario
    evidence: Pile
    addressing: dict[int, Pile]
    """By the bit of a proof, for the proofs that some card addresses."""
    refuting: dict[int, Pile]
    """By counter, for the counters that some card refutes."""
    traps: Pile
    shelf: np.ndarray
    """What `sharpening.sharpen` may exchange: each card's kind (0 if not dealt here), and its power range."""


@dataclass(frozen=True, slots=True)
class Stock:
    catalog: Catalog
    nights: list[Night]
    addresses: list[int]
    refutes: list[int]
    targets: list[int]
    minor: list[int]
    major: list[int]
    """For each card, a bitmask over the deck."""
    low: list[int]
    high: list[int]


@lru_cache(maxsize=16)
def stock_of(settings: TestimonySettings) -> Stock:
    deck = settings.deck
    catalog = _catalog(deck, settings.counters, settings.contradictions)
    addresses, refutes = catalog.facts["addresses"].tolist(), catalog.facts["refutes"].tolist()
    scale = settings.dealer.power_percent
    low = [_scaled(card.min_power, scale) for card in deck]
    high = [_scaled(card.max_power, scale) for card in deck]

    def pile(cards: list[int]) -> Pile:
        sketchy = [c for c in cards if deck[c].trust == "SKETCHY"]
        return [c for c in cards if deck[c].trust != "SKETCHY"], sketchy

    def night(scenario: Scenario) -> Night:
        cards = [c for c, card in enumerate(deck) if not card.scenarios or scenario.id in card.scenarios]
        evidence = [c for c in cards if not deck[c].tell and not deck[c].refutes]
        proofs = {1 << p: [c for c in evidence if addresses[c] >> p & 1] for p in range(len(PROOFS))}
        answers = {k: [c for c in cards if refutes[c] >> k & 1] for k in range(len(settings.counters))}
        # In a deck without tells, any claim may serve as the trap.
        traps = [c for c in cards if deck[c].tell] or [c for c in evidence if deck[c].claim]
        kinds = [0] * len(deck)
        for c in cards:
            kinds[c] = 1 if deck[c].tell else 2 if deck[c].refutes else 3
        return Night(
            scenario,
            pile(evidence),
            {proof: pile(found) for proof, found in proofs.items() if found},
            {counter: pile(found) for counter, found in answers.items() if found},
            pile(traps),
            np.array([kinds, low, high], np.int64),
        )

    return Stock(
        catalog,
        [night(scenario) for scenario in settings.scenarios],
        addresses,
        refutes,
        catalog.targets.tolist(),
        _row_masks(catalog.links & MINOR),
        _row_masks(catalog.links & MAJOR),
        low,
        high,
    )


# Cached apart from the stock, because grading every pair of cards is the slow part and few edits change it.
@lru_cache(maxsize=4)
def _catalog(deck: tuple[DeckCard, ...], counters: tuple[Counter, ...], table: Contradictions) -> Catalog:
    return Catalog.of(deck, counters, table)


def _row_masks(matrix: np.ndarray) -> list[int]:
    return [int.from_bytes(row.tobytes(), "little") for row in np.packbits(matrix, axis=1, bitorder="little")]


def _scaled(power: int, percent: int) -> int:
    return min((power * percent + 50) // 100, MOST_POWER)
