"""Why each of the seven checks holds or fails for one hand, and the smallest change that mends it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from workbench.engine.editing.edits import edited
from workbench.engine.words import counted
from workbench.games.testimony.content.pieces import MOST_POWER, MOST_RESISTANCE, Card, Hand
from workbench.games.testimony.content.settings import addressed_by
from workbench.games.testimony.play.rules import Line
from workbench.games.testimony.solver.compiled.layout import CONTESTED, REFUTED, WON
from workbench.games.testimony.solver.compiled.subsets import survey as survey_of
from workbench.games.testimony.solver.solver import CHECKS, Catalog, Solution, line_to, solve, subsets_of

# These two depend on what the cards claim, prove and refute, and on no number.
_BEYOND_NUMBERS = ("main_path", "primary_refutable")
_POWER_REACH = 100
# Keeps the search to a second or two, however large the hand.
_MOST_NODES_SEARCHED = 1_500_000
_NODES_AN_EMPTY_TRY = 150
# How many times dearer a node, and a try, are in a hand with effects.
_DEARER_NODE, _DEARER_TRY = 50, 5


def distinct_lines(solution: Solution) -> tuple[Line, Line] | None:
    """Two winning lines that count as distinct, the better the sooner. A change of strategy is preferred."""
    nodes, table = solution.nodes, solution.subsets
    wins = np.flatnonzero(nodes["status"] == WON)
    sets = table[nodes["played"][wins]]
    kinds: dict[tuple[int, str], int] = {}
    for place in wins[np.lexsort((sets["size"], nodes["scrutiny"][wins], nodes["turn"][wins]))].tolist():
        played = int(nodes["played"][place])
        eats = "eats" if nodes["history"][place] & CONTESTED else "clean"
        kinds.setdefault((played, "refutes" if nodes["history"][place] & REFUTED else eats), place)
    by_strategy = ((a, b) for a, b in combinations(kinds, 2) if {a[1], b[1]} == {"refutes", "eats"})
    enough = solution.fairness.distinct_cards
    by_cards = ((a, b) for a, b in combinations(kinds, 2) if (a[0] ^ b[0]).bit_count() >= enough)
    pair = next(by_strategy, None) or next(by_cards, None)
    return pair and (line_to(nodes, kinds[pair[0]]), line_to(nodes, kinds[pair[1]]))


def _names(hand: Hand, mask: int) -> str:
    return ", ".join(f"“{card.name}”" for card in hand.cards_in(mask))


def _unprovable(hand: Hand, solution: Solution) -> str | None:
    provable = {
        proof for card in hand.cards for proof in addressed_by(card, solution.settings.contradictions)
    }
    missing = [concern for concern in hand.concerns if concern not in provable]
    awake = " ALERTNESS needs a card that also claims a waking state." if "ALERTNESS" in missing else ""
    return f"No card addresses {', '.join(missing)}.{awake}" if missing else None


def _winnable(hand: Hand, solution: Solution) -> str:
    if best := solution.best:
        return (
            f"{counted(solution.endings.winning_lines, 'winning line')}. The best takes "
            f"{counted(best.turns, 'turn')}, {best.scrutiny} scrutiny and {counted(best.cards, 'card')}."
        )
    return _unprovable(hand, solution) or (
        f"No line deals {hand.resistance} damage and addresses every concern within "
        f"{counted(hand.turns, 'turn')} and under the scrutiny cap."
    )


def _main_path(hand: Hand, solution: Solution) -> str:
    if path := solution.survey.main_path:
        return f"{_names(hand, path)}, with power {solution.survey.main_power}."
    terms, fewest = solution.terms, solution.fairness.main_path_cards
    if survey_of(solution.subsets, terms.concerns, fewest, len(hand.cards), 0)[0]:
        return (
            f"The turns leave room for {counted(solution.most_cards, 'card')}, and every clean set that "
            "would do is larger. Allow more turns, or more cards a turn."
        )
    return _unprovable(hand, solution) or (
        f"No {solution.fairness.main_path_cards} or more cards address every concern without a MINOR or "
        "MAJOR pair among them. Change a claim, or what a card proves."
    )


def _margin(hand: Hand, solution: Solution) -> str:
    if not solution.survey.main_path:
        return "There is no main path to measure."
    sums = f"Power {solution.survey.main_power} less resistance {hand.resistance} is {solution.margin}"
    band = f"{solution.fairness.margin_low} to {solution.fairness.margin_high}"
    if not solution.margin_in_band:
        return f"{sums}, outside {band}."
    wins = "and the main path wins" if solution.endings.wins_on_main_path else "but the main path cannot win"
    return f"{sums}, within {band}, {wins} by itself."


def _primary_refutable(hand: Hand, solution: Solution) -> str:
    if not hand.counters:
        return "AURA has no counter to refute."
    primary = hand.counters[0]
    answer = next((f"“{card.name}”" for card in hand.cards if primary.id in card.refutes), "No card")
    return f"{answer} refutes “{primary.name}”."


def _brute_force(hand: Hand, solution: Solution) -> str:
    lines = solution.restricted[0][1]
    found = (
        f"{counted(lines, 'winning line')} with no refutation." if lines else "No line wins without refuting."
    )
    promised = solution.settings.difficulties[hand.difficulty].brute_force
    return found if promised else f"Not promised on {hand.difficulty}. {found}"


def _distinct_paths(hand: Hand, solution: Solution) -> str:
    if not (pair := distinct_lines(solution)):
        return (
            "Every winning line plays nearly the same cards in the same way."
            if solution.best
            else "No line wins."
        )
    first, second = map(sum, pair)
    if (first ^ second).bit_count() >= solution.fairness.distinct_cards:
        return f"Two winning lines differ in {_names(hand, first ^ second)}."
    return "One winning line refutes, and another is contested and refutes nothing."


def _trap(hand: Hand, solution: Solution) -> str:
    survey = solution.survey
    if not survey.traps:
        return "This hand has no trap."
    names = _names(hand, survey.traps)
    if survey.traps.bit_count() > 1:
        return f"{names} each have a MAJOR conflict with the main path, and only one card may."
    (trap,) = hand.cards_in(survey.traps)
    strongest = max(hand.cards_in(survey.main_path), key=lambda card: card.power)
    if not survey.trap_tempts and (rank := solution.fairness.trap_rank):
        return f"{names} has power {trap.power}, and is not among the hand's {rank} strongest cards."
    if not survey.trap_tempts:
        return f"{names} has power {trap.power}, less than the {strongest.power} of “{strongest.name}”."
    if not solution.endings.wins_without_trap:
        return f"No line wins without {names}."
    blocked = _names(hand, int(solution.subsets["clashes"][survey.traps]) & survey.main_path)
    tell = (
        f"The words “{trap.tell}” give it away."
        if trap.readable_tell
        else "It has no tell that quotes its text, so see that a reader can spot it."
    )
    return f"{names} has power {trap.power} and shuts out {blocked}. {tell}"


# Each check's title, and what says why it holds or fails.
EXPLANATIONS: dict[str, tuple[str, Callable[[Hand, Solution], str]]] = {
    "winnable": ("Some line wins", _winnable),
    "main_path": ("A clean main path covers every concern within the turns", _main_path),
    "margin": ("The main path wins by a comfortable margin", _margin),
    "primary_refutable": ("The primary counter can be refuted", _primary_refutable),
    "brute_force": ("It can be won without refuting, where that is promised", _brute_force),
    "distinct_paths": ("Two winning paths really differ", _distinct_paths),
    "trap": ("Any trap is single, tempting and avoidable", _trap),
}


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
        searched += _NODES_AN_EMPTY_TRY * (_DEARER_TRY if changed.search else 1)
        may_hold = {
            "margin": changed.margin_in_band,
            "trap": not changed.survey.traps or changed.trap_is_fair,
        }
        if not ("margin" in failing or may_hold["margin"]) or not any(
            may_hold.get(n, True) for n in unsettled
        ):
            continue
        fails = tuple(name for name, holds in changed.checks.items() if not holds)
        searched += len(changed.nodes) * (_DEARER_NODE if changed.search else 1)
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
        card = hand.cards[place] if place >= 0 else None
        old = card.power if card else hand.resistance
        if solution.search:
            yield card, old, new, solve(settings, Fix(card, old, new, ()).applied(hand))
            continue
        if place < 0:
            table, changed = solution.subsets, terms._replace(resistance=new)
        else:
            tried = [*powers[:place], new, *powers[place + 1 :]]
            table = subsets_of(catalog, settings.rules, range(len(tried)), tried, range(solution.counters))
            changed = terms
        yield card, old, new, Solution(settings, hand.difficulty, table, changed, solution.counters)
