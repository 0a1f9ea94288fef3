"""Cards and counters as the arrays that the compiled solver reads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.games.testimony.content.pieces import PROOFS, TRUSTS, CardFace, Counter
from workbench.games.testimony.content.settings import Contradictions, addressed_by
from workbench.games.testimony.play.contradictions import severity, shared_claim
from workbench.games.testimony.solver.compiled.layout import CORROBORATES, FACT

_PROOF_BITS: dict[str, int] = {proof: 1 << place for place, proof in enumerate(PROOFS)}


def proof_mask(proofs: Iterable[str]) -> int:
    return sum([_PROOF_BITS[proof] for proof in proofs])


@dataclass(frozen=True, slots=True)
class Catalog:
    """A whole deck, or the cards of one hand."""

    facts: np.ndarray
    links: np.ndarray
    targets: np.ndarray

    @classmethod
    def of(cls, cards: Sequence[CardFace], counters: Sequence[Counter], table: Contradictions) -> "Catalog":
        counter_bits = {counter.id: 1 << place for place, counter in enumerate(counters)}
        facts = [
            (
                proof_mask(card.proves),
                proof_mask(addressed_by(card, table)),
                sum([counter_bits.get(name, 0) for name in card.refutes]),
                TRUSTS.index(card.trust),
            )
            for card in cards
        ]
        links = np.zeros((len(cards), len(cards)), np.int8)
        claims = [(place, card.claim) for place, card in enumerate(cards) if card.claim]
        for count, (first, claim) in enumerate(claims):
            for second, other in claims[:count]:
                link = severity(claim, other, table) + (CORROBORATES if shared_claim(claim, other) else 0)
                if link:
                    links[first, second] = links[second, first] = link
        targets = np.array([proof_mask(counter.targets) for counter in counters], np.int64)
        return cls(np.array(facts, FACT), links, targets)
