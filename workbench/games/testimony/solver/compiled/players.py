"""The one player behind every bot: how it chooses, and its exact odds."""

import numpy as np

from workbench.games.testimony.solver.compiled import grades, jitted, layout, tree
from workbench.games.testimony.solver.compiled.layout import PLAYING, SCRUTINY_BY_TURN, WON, Position, Terms


@jitted
def _plan(
    believed: np.ndarray, terms: Terms, at: Position, look_ahead: int, for_grade: bool
) -> tuple[int, int]:
    """A submission, and how many states it took to choose it."""
    horizon = at.turn + look_ahead
    nodes = tree.walk(
        believed, terms, at, min(horizon, terms.turns), terms.concerns * (horizon >= terms.turns)
    )
    return best_in_sight(believed, terms, nodes, horizon, for_grade), len(nodes)


@jitted
def best_in_sight(
    believed: np.ndarray, terms: Terms, nodes: np.ndarray, horizon: int, for_grade: bool
) -> int:
    """The first submission of the best win, or else of the line that gets furthest, or else 0."""
    best, lowest = 0, 1 << 62
    for place in range(1, len(nodes)):
        node = nodes[place]
        subset = believed[node.played]
        if node.status == WON and for_grade:
            cost = grades.par_of(node.scrutiny, node.turn) << 8 | subset.size
        elif node.status == WON:
            cost = tree.rank_of(node.turn, node.scrutiny, subset.size)
        elif node.status == PLAYING and node.turn == horizon:
            provable = believed[(len(believed) - 1) & ~subset.clashes | node.played].addresses
            strands = terms.concerns & ~provable != 0
            cost = (2 + strands << 40) - (min(node.damage, terms.resistance) << 8) + node.scrutiny
        else:
            continue
        if cost < lowest:
            best, lowest = place, cost
    return tree.first_submission(nodes, best)


@jitted
def _believed(subsets: np.ndarray, at: Position, read: int) -> np.ndarray:
    """The hand without the dangers of unread cards. The screen shows what play has done so far."""
    believed = subsets.copy()
    unexpected = subsets[at.played].scrutiny - subsets[at.played & read].scrutiny
    for cards in range(len(subsets)):
        believed[cards].clashes = subsets[cards & read].clashes & read | subsets[at.played].clashes
        believed[cards].scrutiny = subsets[cards & read].scrutiny + unexpected
        believed[cards].targeted_by &= at.seen
    return believed


@jitted
def choose(
    subsets: np.ndarray,
    terms: Terms,
    at: Position,
    read: int,
    look_ahead: int,
    for_grade: bool,
    legal: np.ndarray,
) -> tuple[int, int]:
    """The submission of a player who has taken in the claims and trust of `read`, and the work that it took.

    With no plan it plays the least risky submission, then the strongest. If it plays for the grade it wastes
    no turn: it takes a win that it sees, and otherwise submits as many cards as it may.
    """
    work = 0
    while look_ahead > 1:
        cards, states = _plan(_believed(subsets, at, read), terms, at, look_ahead, for_grade)
        work += states
        if not cards:
            break
        if not subsets[cards].clashes & cards:
            return cards, work
        # A blocked submission costs nothing, and shows the player its mistake.
        read |= subsets[cards].clashes & cards
    chosen, lowest = 0, 1 << 62
    count = tree.list_legal(subsets, at.played, terms.cards_per_turn, legal)
    for choice in range(count):
        cards = legal[choice]
        worth = subsets[cards].power
        if look_ahead:
            worth = tree.strike(subsets, at.played, cards, at.held, at.seen, terms.corroboration_percent)[0]
        story = subsets[(at.played | cards) & read]
        shut_out = story.clashes & read
        strands = terms.concerns & ~subsets[(len(subsets) - 1) & ~shut_out].addresses != 0
        risk = (strands << 20) + (story.scrutiny << 4) + subsets[shut_out].size
        if for_grade:
            is_open = terms.concerns & ~subsets[at.played | cards].addresses != 0
            is_short = is_open or at.damage + worth < terms.resistance
            risk += (story.scrutiny >= terms.scrutiny_cap) << 20
            risk += is_short * (1 + terms.cards_per_turn - subsets[cards].size) << 14
        cost = (risk << 32) - worth
        if cost < lowest:
            chosen, lowest = cards, cost
    return chosen, work + count


@jitted
def _dangerous(subsets: np.ndarray) -> int:
    """The cards that it makes a difference to misread."""
    everything = len(subsets) - 1
    dangerous = subsets[everything].clashes
    for place in range(subsets[everything].size):
        if subsets[everything ^ 1 << place].scrutiny != subsets[everything].scrutiny:
            dangerous |= 1 << place
    return dangerous


@jitted
def count_ending(figures: np.ndarray, share: float, status: int, scrutiny: int, turns: int, par: int) -> None:
    figures[status] += share
    figures[layout.MEAN_TURNS] += share * turns
    figures[layout.WON_CLEANLY] += share * (status == WON and not scrutiny)
    figures[layout.TOP_GRADE] += share * (status == WON and grades.par_of(scrutiny, turns) == par)


@jitted
def play_randomly(
    subsets: np.ndarray, nodes: np.ndarray, par: int, cap: int
) -> tuple[np.ndarray, np.ndarray]:
    """Exact figures for uniformly random play, and its chance of ending on each scrutiny up to the cap."""
    figures = np.zeros(SCRUTINY_BY_TURN + subsets[-1].size)
    final = np.zeros(cap + 1)
    for place in range(1, len(nodes)):
        node = nodes[place]
        scrutiny = node.scrutiny
        first = SCRUTINY_BY_TURN + node.turn - 1
        for column in range(first, first + 1 if node.status == PLAYING else len(figures)):
            figures[column] += node.chance * scrutiny
        if node.status != PLAYING:
            count_ending(figures, node.chance, node.status, scrutiny, node.turn, par)
            final[min(scrutiny, cap)] += node.chance
    return figures, final


@jitted
def exact_figures(
    subsets: np.ndarray,
    terms: Terms,
    seen: int,
    par: int,
    look_ahead: int,
    for_grade: bool,
    misread: float,
    noise: float,
    most_work: int,
) -> tuple[np.ndarray, bool]:
    """A player's figures over every set of cards that it may misread and every slip that it may make.

    Also whether that could be finished within `most_work`.
    """
    figures = np.zeros(SCRUTINY_BY_TURN + subsets[-1].size)
    legal = np.empty(len(subsets), np.int64)
    dangerous = _dangerous(subsets)
    waiting = [(tree.start(seen), 1.0)][:0]
    for read in range(len(subsets)):
        if read & ~dangerous:
            continue
        chance = (1 - misread) ** subsets[read].size * misread ** subsets[dangerous ^ read].size
        if chance:
            waiting.append((tree.start(seen), chance))
        while waiting:
            at, chance = waiting.pop()
            chosen, work = (
                choose(subsets, terms, at, read, look_ahead, for_grade, legal) if noise < 1 else (0, 1)
            )
            most_work -= work
            if most_work < 0:
                return figures, False
            legal[0] = chosen
            count = tree.list_legal(subsets, at.played, terms.cards_per_turn, legal) if noise else 1
            for choice in range(count):
                cards = legal[choice]
                share = chance * (noise / count + (1 - noise) * (cards == chosen))
                then = tree.after(subsets, terms, at, cards)
                added = subsets[then.played].scrutiny - subsets[at.played].scrutiny
                for column in range(SCRUTINY_BY_TURN + at.turn, len(figures)):
                    figures[column] += share * added
                status = tree.status_of(subsets, terms, then.played, then.damage, then.turn)
                if status == PLAYING:
                    waiting.append((then, share))
                else:
                    count_ending(figures, share, status, subsets[then.played].scrutiny, then.turn, par)
    return figures, True


@jitted
def openings(subsets: np.ndarray, terms: Terms) -> np.ndarray:
    """A row for each legal first submission: its cards, the best rank and par left, and its scrutiny."""
    legal = np.empty(len(subsets), np.int64)
    found = np.full(
        (tree.list_legal(subsets, np.int64(0), terms.cards_per_turn, legal), 4), layout.NO_WIN, np.int64
    )
    for choice in range(len(found)):
        found[choice, 0], found[choice, 3] = legal[choice], subsets[legal[choice]].scrutiny
        at = tree.after(subsets, terms, tree.start(layout.ALL_COUNTERS), legal[choice])
        status = tree.status_of(subsets, terms, at.played, at.damage, at.turn)
        nodes = tree.walk(subsets, terms, at, terms.turns if status == PLAYING else at.turn, terms.concerns)
        nodes[0].status = status
        found[choice, 2] = grades.cleanest(subsets, nodes)[0]
        for place in range(len(nodes)):
            node, subset = nodes[place], subsets[nodes[place].played]
            if node.status == WON:
                found[choice, 1] = min(
                    found[choice, 1], tree.rank_of(node.turn, subset.scrutiny, subset.size)
                )
    return found
