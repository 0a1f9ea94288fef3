"""The one player behind every bot: how it chooses, and its exact odds."""

from typing import NamedTuple

import numpy as np

from workbench.games.testimony.solver.compiled import allocating, compiled, helper, layout, tree
from workbench.games.testimony.solver.compiled.layout import PLAYING, SCRUTINY_BY_TURN, WON, Position, Terms


class Skill(NamedTuple):
    look_ahead: int
    for_grade: bool
    misread: float
    noise: float


@compiled
def best_in_sight(
    believed: np.ndarray, terms: Terms, nodes: np.ndarray, horizon: int, for_grade: bool
) -> int:
    """The first submission of the best win, or else of the line that gets furthest, or else 0."""
    best, lowest = 0, 1 << 62
    for place in range(1, len(nodes)):
        node = nodes[place]
        subset = believed[node.played]
        if node.status == WON:
            cost = node.par << 8 | subset.size if for_grade else node.rank
        elif node.status == PLAYING and node.turn == horizon:
            provable = believed[(len(believed) - 1) & ~subset.clashes | node.played].addresses
            strands = terms.concerns & ~provable != 0
            cost = (2 + strands << 40) - (min(node.damage, terms.resistance) << 8) + node.scrutiny
        else:
            continue
        if cost < lowest:
            best, lowest = place, cost
    return tree.first_submission(nodes, best)


@allocating
def _believed(subsets: np.ndarray, at: Position, read: int) -> np.ndarray:
    """The hand without the dangers of unread cards. The screen shows what play has done so far."""
    believed = subsets.copy()
    unexpected = subsets[at.played].scrutiny - subsets[at.played & read].scrutiny
    for cards in range(len(subsets)):
        believed[cards].clashes = subsets[cards & read].clashes & read | subsets[at.played].clashes
        believed[cards].scrutiny = subsets[cards & read].scrutiny + unexpected
        believed[cards].targeted_by &= at.seen
    return believed


@compiled
def choose(subsets: np.ndarray, terms: Terms, at: Position, read: int, skill: Skill) -> tuple[int, int]:
    """The submission of a player who has taken in the claims and trust of `read`, and the work that it took.

    With no plan it plays the least risky submission, then the strongest. If it plays for the grade it wastes
    no turn: it takes a win that it sees, and otherwise submits as many cards as it may.
    """
    work, horizon = 0, at.turn + skill.look_ahead
    while skill.look_ahead > 1:
        believed, needed = _believed(subsets, at, read), terms.concerns * (horizon >= terms.turns)
        nodes = tree.walk(believed, terms, at, min(horizon, terms.turns), needed)
        cards, work = best_in_sight(believed, terms, nodes, horizon, skill.for_grade), work + len(nodes)
        if not cards:
            break
        if not subsets[cards].clashes & cards:
            return cards, work
        # A blocked submission costs nothing, and shows the player its mistake.
        read |= subsets[cards].clashes & cards
    chosen, lowest, legal = 0, 1 << 62, np.empty(len(subsets), np.int64)
    count = tree.list_legal(subsets, at.played, terms.cards_per_turn, legal)
    for choice in range(count):
        cards = legal[choice]
        worth = subsets[cards].power
        if skill.look_ahead:
            worth = tree.after(subsets, terms, at, cards, at.seen).damage - at.damage
        story = subsets[(at.played | cards) & read]
        shut_out = story.clashes & read
        strands = terms.concerns & ~subsets[(len(subsets) - 1) & ~shut_out].addresses != 0
        risk = (strands << 20) + (story.scrutiny << 4) + subsets[shut_out].size
        if skill.for_grade:
            is_open = terms.concerns & ~subsets[at.played | cards].addresses != 0
            is_short = is_open or at.damage + worth < terms.resistance
            risk += (story.scrutiny >= terms.scrutiny_cap) << 20
            risk += is_short * (1 + terms.cards_per_turn - subsets[cards].size) << 14
        cost = (risk << 32) - worth
        if cost < lowest:
            chosen, lowest = cards, cost
    return chosen, work + count


@helper
def count_ending(figures: np.ndarray, share: float, status: int, scrutiny: int, turns: int, par: int) -> None:
    figures[status] += share
    figures[layout.MEAN_TURNS] += share * turns
    figures[layout.WON_CLEANLY] += share * (status == WON and not scrutiny)
    figures[layout.TOP_GRADE] += share * (status == WON and tree.par_of(scrutiny, turns) == par)


@compiled
def play_randomly(nodes: np.ndarray, par: int, figures: np.ndarray, final: np.ndarray) -> None:
    """Fills in the exact figures of uniformly random play, and its chance of ending on each scrutiny."""
    for place in range(1, len(nodes)):
        node = nodes[place]
        first = SCRUTINY_BY_TURN + node.turn - 1
        for column in range(first, first + 1 if node.status == PLAYING else len(figures)):
            figures[column] += node.chance * node.scrutiny
        if node.status != PLAYING:
            count_ending(figures, node.chance, node.status, node.scrutiny, node.turn, par)
            final[min(node.scrutiny, len(final) - 1)] += node.chance


@helper
def _counted_turn(
    subsets: np.ndarray, terms: Terms, at: Position, cards: int, share: float, par: int, figures: np.ndarray
) -> Position:
    """Makes a submission, and adds that share of what it does to the figures."""
    then = tree.after(subsets, terms, at, cards, layout.ALL_COUNTERS)
    scrutiny = subsets[then.played].scrutiny
    for column in range(SCRUTINY_BY_TURN + at.turn, len(figures)):
        figures[column] += share * (scrutiny - subsets[at.played].scrutiny)
    if then.status != PLAYING:
        count_ending(figures, share, then.status, scrutiny, then.turn, par)
    return then


@compiled
def play_exactly(
    subsets: np.ndarray, terms: Terms, start: Position, par: int, skill: Skill, figures: np.ndarray, work: int
) -> bool:
    """Fills in a player's figures, over every set of cards that it may misread and every slip it may make.

    False if that takes more `work` than is allowed.
    """
    legal, whole, noise = np.empty(len(subsets), np.int64), len(subsets) - 1, skill.noise
    dangerous = subsets[whole].clashes  # The cards that it makes a difference to misread.
    for place in range(subsets[whole].size):
        dangerous |= (subsets[whole ^ 1 << place].scrutiny != subsets[whole].scrutiny) << place
    for read in range(len(subsets)):
        chance = (1 - skill.misread) ** subsets[read].size * skill.misread ** subsets[dangerous ^ read].size
        if read & ~dangerous or not chance:
            continue
        waiting = [(start, chance)]
        while waiting:
            at, chance = waiting.pop()
            chosen, spent = choose(subsets, terms, at, read, skill) if noise < 1 else (0, 1)
            if (work := work - spent) < 0:
                return False
            legal[0] = chosen
            count = tree.list_legal(subsets, at.played, terms.cards_per_turn, legal) if noise else 1
            for choice in range(count):
                share = chance * (noise / count + (1 - noise) * (legal[choice] == chosen))
                then = _counted_turn(subsets, terms, at, legal[choice], share, par, figures)
                if then.status == PLAYING:
                    waiting.append((then, share))
    return True


@compiled
def play_by_lot(
    subsets: np.ndarray, terms: Terms, start: Position, par: int, skill: Skill, lots: np.ndarray
) -> np.ndarray:
    """The figures of sampled games. Each has three lots a card: for a misreading, a slip, and which slip."""
    legal, figures = np.empty(len(subsets), np.int64), np.zeros(SCRUTINY_BY_TURN + subsets[-1].size)
    for game in lots:
        at, read = start, 0
        for place in range(len(game)):
            read |= (game[place, 0] >= skill.misread) << place
        while at.status == PLAYING:
            slip = int(game[at.turn, 2] * tree.list_legal(subsets, at.played, terms.cards_per_turn, legal))
            slips = game[at.turn, 1] < skill.noise
            cards = legal[slip] if slips else choose(subsets, terms, at, read, skill)[0]
            at = _counted_turn(subsets, terms, at, cards, 1 / len(lots), par, figures)
    return figures
