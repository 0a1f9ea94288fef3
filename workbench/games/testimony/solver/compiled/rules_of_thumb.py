"""Rules of thumb: ways to play any hand without working it out. Compiled code takes one as a row."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from workbench.games.testimony.solver.compiled import inlined, jitted, tree
from workbench.games.testimony.solver.compiled.layout import PLAYING, SKETCHY, WON, Position, Terms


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


# A table of choices has a column for each legal submission, a row for each liking, and then these.
CARDS, _PREVIEW, _SCRUTINY, ROWS = range(len(Likes), len(Likes) + 4)
_LOWEST = -(1 << 62)


@jitted
def count_bits(mask: int) -> int:
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


@jitted
def _strongest(subsets: np.ndarray, besides: int, concerns: int, may_refute: bool) -> int:
    """The strongest other card that leaves `concerns` to the rest, or 0."""
    chosen = 0
    for place in range(subsets[-1].size):
        card, rest = subsets[1 << place], subsets[(len(subsets) - 1) & ~besides & ~(1 << place)]
        is_spare = (may_refute or not card.refutes) and not concerns & ~rest.addresses
        if is_spare and not besides >> place & 1 and card.power > subsets[chosen].power:
            chosen = 1 << place
    return chosen


@jitted
def skipped_by(subsets: np.ndarray, skips: int, main_path: int, concerns: int) -> int:
    if skips == Skips.TRAP.value:
        return subsets[main_path].clashes
    if skips == Skips.OFF_MAIN_PATH.value:
        return (len(subsets) - 1) & ~main_path
    cards: Any = np.int64(0)
    if skips == Skips.STRONGEST.value:
        return _strongest(subsets, cards, cards, np.bool_(True))
    if skips not in (Skips.NOTHING.value, Skips.TWO_SPARE.value):
        for place in range(subsets[-1].size):
            cards |= (subsets[1 << place].doubt == SKETCHY) << place
    spare = 1 if skips == Skips.SKETCHY_AND_ONE_SPARE.value else 2 - subsets[cards].size
    for _ in range(spare if skips >= Skips.TWO_SPARE.value else 0):
        cards |= _strongest(subsets, cards, concerns, np.bool_(False))
    return cards


@jitted
def _weigh(subsets: np.ndarray, terms: Terms, at: Position, table: np.ndarray) -> None:
    """Fills a table of choices. Its last column holds how many there are."""
    table[CARDS, -1] = count = tree.list_legal(subsets, at.played, terms.cards_per_turn, table[CARDS])
    for choice in range(count):
        cards = table[CARDS, choice]
        played = at.played | cards
        dealt, held, _ = tree.strike(subsets, at.played, cards, at.held, at.seen, terms.corroboration_percent)
        owed = tree.strike(subsets, len(subsets) - 1, np.int64(0), held, at.seen, np.int64(0))[0]
        preview = tree.status_of(subsets, terms, played, at.damage + dealt, at.turn + 1)
        settled = count_bits(terms.concerns & subsets[played].addresses)
        note_choice(subsets, table, choice, cards, dealt, owed, settled, preview, subsets[played].scrutiny)


@inlined
def note_choice(
    subsets: np.ndarray,
    table: np.ndarray,
    choice: int,
    cards: int,
    dealt: int,
    owed: int,
    settled: int,
    preview: int,
    scrutiny: int,
) -> None:
    """Fills one column, from what the submission would do."""
    subset = subsets[cards]
    table[CARDS, choice] = cards
    table[_PREVIEW, choice] = 2 if preview == WON else 1 if preview == PLAYING else 0
    table[Likes.LEFTMOST.value, choice] = 0
    table[Likes.STRONGEST.value, choice] = subset.power
    table[Likes.WEAKEST.value, choice] = -subset.power
    table[Likes.MOST_DAMAGE.value, choice] = dealt
    table[Likes.MOST_TRUSTED.value, choice] = subset.power - (subset.doubt << 18)
    table[Likes.MOST_CONCERNS.value, choice] = dealt + (settled << 18)
    table[Likes.CORROBORATED.value, choice] = subset.power + (subset.corroborates << 18)
    table[Likes.UNCONTESTED.value, choice] = dealt - subset.power
    table[Likes.MOST_IN_THE_END.value, choice] = dealt + owed
    answers = settled * 2 + (subset.refutes != 0) << 18
    table[Likes.ANSWERS_CORROBORATED.value, choice] = answers + subset.corroborates
    table[Likes.ANSWERS_STRONGEST.value, choice] = answers + subset.power
    table[Likes.ANSWERS_WEAKEST.value, choice] = answers - subset.power
    table[_SCRUTINY, choice] = scrutiny


@jitted
def favourite(subsets: np.ndarray, table: np.ndarray, rule: np.ndarray, skipped: int, sketchy: int) -> int:
    """A tie goes to the leftmost cards."""
    likes, refutes, previews, shuns, is_thrifty = rule[1], rule[2], rule[3], rule[4], rule[5]
    chosen, highest = 0, _LOWEST
    for choice in range(table[CARDS, -1]):
        cards = table[CARDS, choice]
        subset = subsets[cards]
        risk = table[_SCRUTINY, choice] if shuns == Shuns.SCRUTINY.value else subsets[cards & sketchy].size
        score = (0 if refutes == Refutes.NEVER.value and subset.refutes else 1) - (2 * risk if shuns else 0)
        score = (score * 4 + table[_PREVIEW, choice] * previews) * 16 - subsets[cards & skipped].size
        score = score * 16 + (-subset.size if is_thrifty and table[_PREVIEW, choice] == 2 else subset.size)
        score = score * 2 + (refutes == (Refutes.EARLY.value if subset.refutes else Refutes.LATE.value))
        score = (score << 24) + table[likes, choice]
        if score > highest:
            chosen, highest = cards, score
    return chosen


@jitted
def best_unread(subsets: np.ndarray, terms: Terms, nodes: np.ndarray, skipped: int) -> int:
    """The first submission of the win with the fewest cards, or else of the line with the most damage."""
    best, highest = 0, _LOWEST
    for place in range(1, len(nodes)):
        node = nodes[place]
        subset = subsets[node.played]
        is_proved = node.status == WON or (node.status == PLAYING and not terms.concerns & ~subset.addresses)
        worth = is_proved * 2
        worth = (worth + (node.status == WON)) * 2 + (not node.played & skipped)
        # Each further card may hide a contradiction.
        worth = worth * 16 - (subset.size if node.status == WON else 0)
        worth = ((worth << 8) - (node.scrutiny if node.status == WON else 0) << 24) + node.damage
        if worth > highest:
            best, highest = place, worth
    return tree.first_submission(nodes, best)


@jitted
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


@jitted
def play_by(
    subsets: np.ndarray, terms: Terms, main_path: int, seen: int, rules: np.ndarray, lines: np.ndarray
) -> np.ndarray:
    """The damage that each rule has to spare when it wins, or -1. Their submissions go into `lines`."""
    tables = np.empty((2, ROWS, len(subsets)), np.int64)
    _weigh(subsets, terms, tree.start(seen), tables[0])
    spare = np.empty(len(rules), np.int64)
    sketchy = skipped_by(subsets, np.int64(Skips.SKETCHY.value), main_path, terms.concerns)
    for place in range(len(rules)):
        rule = rules[place]
        at, status, skipped = (
            tree.start(seen),
            PLAYING,
            skipped_by(subsets, rule[0], main_path, terms.concerns),
        )
        while status == PLAYING:
            if rule[1] == Likes.BLIND_PLAN.value:
                cards = _blind_plan(subsets, terms, at, skipped)
            else:
                if at.turn:
                    _weigh(subsets, terms, at, tables[1])
                cards = favourite(subsets, tables[min(at.turn, 1)], rule, skipped, sketchy)
            lines[place, at.turn] = cards
            at = tree.after(subsets, terms, at, cards)
            status = tree.status_of(subsets, terms, at.played, at.damage, at.turn)
        spare[place] = at.damage - terms.resistance if status == WON else -1
    return spare
