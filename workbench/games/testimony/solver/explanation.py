"""Why each of the seven checks holds or fails for one hand, and the smallest change that mends it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations

from workbench.engine.words import counted
from workbench.games.testimony.content.pieces import MOST_POWER, MOST_RESISTANCE, Card, Hand
from workbench.games.testimony.play.rules import Line
from workbench.games.testimony.solver.compiled.layout import CONTESTED, REFUTED, WON
from workbench.games.testimony.solver.compiled.subsets import survey as survey_of
from workbench.games.testimony.solver.solver import Solution, line_to, proof_mask, solve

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
    nodes = solution.nodes
    kinds: dict[tuple[int, str], int] = {}
    for place in nodes["rank"].argsort(kind="stable")[: (nodes["status"] == WON).sum()].tolist():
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
    missing = [it for it in hand.concerns if not proof_mask([it]) & solution.subsets[-1]["addresses"]]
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
    if survey_of(solution.subsets, terms.concerns, fewest, len(hand.cards), 0).main_path:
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
    wins = counted(lines, "winning line")
    found = f"{wins} with no refutation." if lines else "No line wins without refuting."
    promised = solution.settings.difficulties[hand.difficulty].brute_force
    return found if promised else f"Not promised on {hand.difficulty}. {found}"


def _distinct_paths(hand: Hand, solution: Solution) -> str:
    if not (pair := distinct_lines(solution)):
        alike = "Every winning line plays nearly the same cards in the same way."
        return alike if solution.best else "No line wins."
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
    untold = "It has no tell that quotes its text, so see that a reader can spot it."
    tell = f"The words “{trap.tell}” give it away." if trap.readable_tell else untold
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
    still_failing: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        subject = f"the power of “{self.card.name}”" if self.card else "the resistance"
        return f"{'Raise' if self.new > self.old else 'Lower'} {subject} from {self.old} to {self.new}."

    @property
    def size(self) -> int:
        return abs(self.new - self.old)

    def applied(self, hand: Hand) -> Hand:
        cards = (it.model_copy(update={"power": self.new}) if it == self.card else it for it in hand.cards)
        return hand.model_copy(update={"cards": tuple(cards)} if self.card else {"resistance": self.new})


def fixes(hand: Hand, solution: Solution) -> dict[str, Fix]:
    """For each failed check that has one, its smallest fix that breaks no other check."""
    failing = set(solution.failed)
    hopeless = _BEYOND_NUMBERS if solution.survey.main_path else (*_BEYOND_NUMBERS, "margin")
    open_checks = [name for name in solution.failed if name not in hopeless]
    found: dict[str, Fix] = {}
    searched = 0
    for fix in _changes(hand, solution) if open_checks else ():
        # A fix of the same size is still worth a look, as it may put more checks right.
        unsettled = [name for name in open_checks if found.get(name, fix).size == fix.size]
        if not unsettled or searched > _MOST_NODES_SEARCHED:
            break
        changed = solve(solution.settings, fix.applied(hand))
        searched += _NODES_AN_EMPTY_TRY * (_DEARER_TRY if changed.search else 1)
        may_hold = {
            "margin": changed.margin_in_band,
            "trap": changed.trap_is_fair or not changed.survey.traps,
        }
        if ("margin" in failing or may_hold["margin"]) and any(may_hold.get(it, True) for it in unsettled):
            fails = changed.failed
            searched += len(changed.nodes) * (_DEARER_NODE if changed.search else 1)
            for name in unsettled if failing.issuperset(fails) else ():
                if name not in fails and (name not in found or len(fails) < len(found[name].still_failing)):
                    found[name] = replace(fix, still_failing=fails)
    return found


def _changes(hand: Hand, solution: Solution) -> list[Fix]:
    """Every single change that could matter, the smallest first."""
    power = sum(card.power for card in hand.cards)
    most_damage = power * (100 + solution.terms.corroboration_percent) // 100 + len(hand.cards)
    changes = [Fix(None, hand.resistance, new) for new in range(1, min(most_damage, MOST_RESISTANCE) + 1)]
    for card in hand.cards:
        powers = range(max(card.power - _POWER_REACH, 0), min(card.power + _POWER_REACH, MOST_POWER) + 1)
        changes += [Fix(card, card.power, new) for new in powers]
    return sorted((fix for fix in changes if fix.size), key=lambda fix: fix.size)
