"""Rules of thumb: ways to play any hand without working it out. Compiled code takes one as a record."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from workbench.games.testimony.solver.compiled import allocating, compiled, helper, layout, tree
from workbench.games.testimony.solver.compiled.layout import NO_WIN, PLAYING, WON, Position, Terms


class Skips(IntEnum):
    """The cards that it holds back for as long as it has others."""

    NOTHING = 0
    STRONGEST = 1
    SKETCHY = 2
    TRAP = 3
    OFF_MAIN_PATH = 4
    TWO_SPARE = 5
    """The strongest that neither refute nor are needed for a concern."""
    SKETCHY_AND_ONE_SPARE = 6
    SKETCHY_AND_SPARE_TO_TWO = 7


class Likes(IntEnum):
    """Which it takes, of the largest submissions that it may make."""

    LEFTMOST = 0
    STRONGEST = 1
    WEAKEST = 2
    MOST_DAMAGE = 3
    MOST_TRUSTED = 4
    MOST_CONCERNS = 5
    CORROBORATED = 6
    UNCONTESTED = 7
    MOST_IN_THE_END = 8
    ANSWERS_CORROBORATED = 9
    ANSWERS_STRONGEST = 10
    ANSWERS_WEAKEST = 11
    BLIND_PLAN = 12
    """It plans the game with the claims left out, and heeds nothing else but what it skips."""


class Refutes(IntEnum):
    WHENEVER = 0
    EARLY = 1
    LATE = 2
    NEVER = 3


class Shuns(IntEnum):
    """What it will not play while it has a choice, even to win."""

    NOTHING = 0
    SKETCHY = 1
    SCRUTINY = 2


class RuleOfThumb(NamedTuple):
    skips: Skips = Skips.NOTHING
    likes: Likes = Likes.STRONGEST
    refutes: Refutes = Refutes.WHENEVER
    previews: bool = False
    """It tries every submission in the preview, takes a win, and avoids a loss."""
    shuns: Shuns = Shuns.NOTHING
    is_thrifty: bool = False
    """Of the submissions that win, it takes one of the smallest."""


CHOICE = np.dtype([(name, np.int64) for name in ("cards", "dealt", "owed", "settled", "status", "scrutiny")])
"""A legal submission as the preview shows it. `owed` is the power that refuting could still win back."""
_LOWEST = -(1 << 62)


@lru_cache(maxsize=64)
def as_records(rules: tuple[RuleOfThumb, ...]) -> np.ndarray:
    return np.array(list(rules), [(name, np.int64) for name in RuleOfThumb._fields])


@helper
def count_bits(mask: int) -> int:
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


@helper
def _strongest(subsets: np.ndarray, besides: int, concerns: int, may_refute: bool) -> int:
    """The strongest other card that leaves `concerns` to the rest, or 0."""
    chosen = 0
    for place in range(subsets[-1].size):
        card, rest = subsets[1 << place], subsets[(len(subsets) - 1) & ~besides & ~(1 << place)]
        is_spare = (may_refute or not card.refutes) and not concerns & ~rest.addresses
        if is_spare and not besides >> place & 1 and card.power > subsets[chosen].power:
            chosen = 1 << place
    return chosen


@compiled
def skipped_by(subsets: np.ndarray, skips: int, main_path: int, concerns: int) -> tuple[int, int]:
    """The cards that a rule holds back, and the SKETCHY ones."""
    sketchy = 0
    for place in range(subsets[-1].size):
        sketchy |= (subsets[1 << place].doubt == layout.SKETCHY) << place
    if skips == Skips.TRAP:
        return subsets[main_path].clashes, sketchy
    if skips == Skips.OFF_MAIN_PATH:
        return (len(subsets) - 1) & ~main_path, sketchy
    if skips == Skips.STRONGEST:
        return _strongest(subsets, 0, 0, True), sketchy
    cards = sketchy * (skips != Skips.NOTHING) * (skips != Skips.TWO_SPARE)
    spare = 1 if skips == Skips.SKETCHY_AND_ONE_SPARE else 2 - subsets[cards].size
    for _ in range(spare if skips >= Skips.TWO_SPARE else 0):
        cards |= _strongest(subsets, cards, concerns, False)
    return cards, sketchy


@allocating
def _choices(subsets: np.ndarray, terms: Terms, at: Position, legal: np.ndarray) -> np.ndarray:
    choices = np.empty(tree.list_legal(subsets, at.played, terms.cards_per_turn, legal), CHOICE)
    for place in range(len(choices)):
        choice, then = choices[place], tree.after(subsets, terms, at, legal[place], at.seen)
        choice.cards, choice.dealt, choice.status = legal[place], then.damage - at.damage, then.status
        choice.owed, choice.scrutiny = tree.power_held(subsets, then.held), subsets[then.played].scrutiny
        choice.settled = count_bits(terms.concerns & subsets[then.played].addresses)
    return choices


@compiled
def favourite(subsets: np.ndarray, choices: np.ndarray, rule: np.record, skipped: int, sketchy: int) -> int:
    """A tie goes to the leftmost cards."""
    chosen, highest = 0, _LOWEST
    for choice in choices:
        subset, wins = subsets[choice.cards], choice.status == WON
        power, answers = subset.power, choice.settled * 2 + (subset.refutes != 0) << 18
        likings = (  # In the order of `Likes`.
            -choice.cards,
            power,
            -power,
            choice.dealt,
            power - (subset.doubt << 18),
            choice.dealt + (choice.settled << 18),
            power + (subset.corroborates << 18),
            choice.dealt - power,
            choice.dealt + choice.owed,
            answers + subset.corroborates,
            answers + power,
            answers - power,
        )
        risk = choice.scrutiny if rule.shuns == Shuns.SCRUTINY else subsets[choice.cards & sketchy].size
        score = (rule.refutes != Refutes.NEVER or not subset.refutes) - (2 * risk if rule.shuns else 0)
        score = score * 4 + (2 * wins + (choice.status == PLAYING)) * rule.previews
        score = score * 16 - subsets[choice.cards & skipped].size
        score = score * 16 + (-subset.size if rule.is_thrifty and wins else subset.size)
        score = score * 2 + (rule.refutes == (Refutes.EARLY if subset.refutes else Refutes.LATE))
        score = (score << 24) + likings[rule.likes]
        if score > highest:
            chosen, highest = choice.cards, score
    return chosen


@compiled
def best_unread(subsets: np.ndarray, terms: Terms, nodes: np.ndarray, skipped: int) -> int:
    """The first submission of the win with the fewest cards, or else of the line with the most damage."""
    best, highest = 0, _LOWEST
    for place in range(1, len(nodes)):
        node = nodes[place]
        subset = subsets[node.played]
        is_proved = node.status == WON or (node.status == PLAYING and not terms.concerns & ~subset.addresses)
        worth = (is_proved * 2 + (node.status == WON)) * 2 + (not node.played & skipped)
        # Each further card may hide a contradiction.
        worth = worth * 16 - (subset.size if node.status == WON else 0)
        worth = ((worth << 8) - (node.scrutiny if node.status == WON else 0) << 24) + node.damage
        if worth > highest:
            best, highest = place, worth
    return tree.first_submission(nodes, best)


@allocating
def _blind_plan(subsets: np.ndarray, terms: Terms, at: Position, skipped: int) -> int:
    """Plans the game knowing all but the claims. It learns of a contradiction by running into it."""
    believed, known = subsets.copy(), 0
    while True:
        for cards in range(len(subsets)):
            subset, lowest = believed[cards], cards & -cards
            subset.clashes = subsets[at.played].clashes | subsets[cards & known].clashes & known
            subset.targeted_by, subset.corroborates = subsets[cards].targeted_by & at.seen, 0
            # The meter so far, and then each further card's own trust.
            subset.scrutiny = believed[cards ^ lowest].scrutiny if cards else subsets[at.played].scrutiny
            subset.scrutiny += 0 if lowest & at.played else subsets[lowest].scrutiny
        nodes = tree.walk(believed, tree.with_a_spare_turn(terms), at, terms.turns, terms.concerns)
        playable = (len(subsets) - 1) & ~at.played & ~subsets[at.played].clashes
        cards = best_unread(believed, terms, nodes, skipped) or playable & -playable
        if not subsets[cards].clashes & cards:
            return cards
        known |= subsets[cards].clashes & cards


@compiled
def play_by(
    subsets: np.ndarray, terms: Terms, main_path: int, start: Position, rules: np.ndarray, lines: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The damage that each rule deals, and the par that it makes. Their submissions go into `lines`."""
    damages, pars = np.empty(len(rules), np.int64), np.empty(len(rules), np.int64)
    legal = np.empty(len(subsets), np.int64)
    firsts = _choices(subsets, terms, start, legal)
    for place in range(len(rules)):
        rule, at = rules[place], start
        skipped, sketchy = skipped_by(subsets, rule.skips, main_path, terms.concerns)
        while at.status == PLAYING:
            if rule.likes == Likes.BLIND_PLAN:
                cards = _blind_plan(subsets, terms, at, skipped)
            else:
                choices = _choices(subsets, terms, at, legal) if at.turn else firsts
                cards = favourite(subsets, choices, rule, skipped, sketchy)
            lines[place, at.turn] = cards
            at = tree.after(subsets, terms, at, cards, layout.ALL_COUNTERS)
        damages[place] = at.damage
        pars[place] = tree.par_of(subsets[at.played].scrutiny, at.turn) if at.status == WON else NO_WIN
    return damages, pars
