"""The smallest change to one power, or to the resistance, that makes a failed check pass."""

from collections.abc import Iterator
from dataclasses import dataclass

from workbench.engine.editing.edits import edited
from workbench.games.testimony.content.pieces import MOST_POWER, MOST_RESISTANCE, Card, Hand
from workbench.games.testimony.solver.card_arrays import Catalog
from workbench.games.testimony.solver.solver import CHECKS, Solution, subsets_of

# These two depend on what the cards claim, prove and refute, and on no number.
_BEYOND_NUMBERS = ("main_path", "primary_refutable")
_POWER_REACH = 100
# Keeps the search to a second or two, however large the hand.
_MOST_NODES_SEARCHED = 1_500_000
_NODES_AN_EMPTY_TRY = 150


@dataclass(frozen=True, slots=True)
class Fix:
    card: Card | None
    """None for the resistance."""
    old: int
    new: int
    still_failing: tuple[str, ...]

    @property
    def text(self) -> str:
        subject = f"the power of “{self.card.name}”" if self.card else "the resistance"
        return f"{'Raise' if self.new > self.old else 'Lower'} {subject} from {self.old} to {self.new}."

    def applied(self, hand: Hand) -> Hand:
        cards = [edited(card, {"power": self.new}) if card == self.card else card for card in hand.cards]
        return edited(hand, {"cards": cards} if self.card else {"resistance": self.new})


def fixes(hand: Hand, solution: Solution) -> dict[str, Fix]:
    """For each failed check that has one, its smallest fix that breaks no other check."""
    failing = {name for name, holds in solution.checks.items() if not holds}
    open_checks = [name for name in CHECKS if name in failing and name not in _BEYOND_NUMBERS]
    if not solution.survey.main_path and "margin" in open_checks:
        open_checks.remove("margin")
    found: dict[str, Fix] = {}
    searched = 0
    for card, old, new, changed in _changes(hand, solution):
        # A fix of the same size is still worth a look, as it may put more checks right.
        unsettled = [
            n for n in open_checks if n not in found or abs(found[n].new - found[n].old) == abs(new - old)
        ]
        if not unsettled or searched > _MOST_NODES_SEARCHED:
            break
        searched += _NODES_AN_EMPTY_TRY
        if "margin" not in failing and not changed.margin_in_band:
            continue
        fails = tuple(name for name, holds in changed.checks.items() if not holds)
        searched += len(changed.nodes)
        for name in unsettled if failing.issuperset(fails) else ():
            if name not in fails and (name not in found or len(fails) < len(found[name].still_failing)):
                found[name] = Fix(card, old, new, fails)
    return found


def _changes(hand: Hand, solution: Solution) -> Iterator[tuple[Card | None, int, int, Solution]]:
    """Every single change that could matter, the smallest first."""
    settings, terms = solution.settings, solution.terms
    catalog = Catalog.of(hand.cards, hand.counters, settings.contradictions)
    powers = [card.power for card in hand.cards]
    most_damage = sum(powers) * (100 + terms.corroboration_percent) // 100 + len(powers)
    options = [
        (abs(new - hand.resistance), -1, new) for new in range(1, min(most_damage, MOST_RESISTANCE) + 1)
    ]
    options += [
        (abs(new - old), place, new)
        for place, old in enumerate(powers)
        for new in range(max(old - _POWER_REACH, 0), min(old + _POWER_REACH, MOST_POWER) + 1)
    ]
    for distance, place, new in sorted(options):
        if not distance:
            continue
        if place < 0:
            table, changed = solution.subsets, terms._replace(resistance=new)
        else:
            tried = [*powers[:place], new, *powers[place + 1 :]]
            table = subsets_of(catalog, settings.rules, range(len(tried)), tried, range(solution.counters))
            changed = terms
        card = hand.cards[place] if place >= 0 else None
        old = card.power if card else hand.resistance
        yield card, old, new, Solution(settings, hand.difficulty, table, changed, solution.counters)
