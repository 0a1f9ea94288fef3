"""The whole game tree with equal states merged, and what its endings add up to."""

import numpy as np

from workbench.games.testimony.solver.compiled import compiled, helper, inlined, layout
from workbench.games.testimony.solver.compiled.layout import NO_WIN, PLAYING, WON, Endings, Position, Terms

_SLOT = (1 << layout.SLOT_BITS) - 1
"""Any set of cards. An index masked with it cannot be negative, which spares each look-up a test."""
MIXER = 0x1E3779B97F4A7C15


@inlined
def rank_of(turns: int, scrutiny: int, cards: int) -> int:
    """Lower is better. `solver.Rank.unpack` reads it back."""
    return turns << 16 | scrutiny << 8 | cards


@inlined
def par_of(scrutiny: int, turns: int) -> int:
    """Lower is better. `solver.Par.unpack` reads it back."""
    return scrutiny << 8 | turns


@inlined
def power_held(subsets: np.ndarray, held: int) -> int:
    power = 0
    while held:
        power += subsets[held & _SLOT].forfeit
        held >>= layout.SLOT_BITS
    return power


@inlined
def after(subsets: np.ndarray, terms: Terms, at: Position, cards: int, counters: int) -> Position:
    """Where submitting `cards` leads, if AURA has only these `counters`."""
    played, turn = at.played | cards, at.turn + 1
    subset, story = subsets[cards], subsets[played]
    freed = at.held & story.refutes * _SLOT
    held, damage = at.held ^ freed, at.damage + power_held(subsets, freed)
    standing = subset.targeted_by & ~story.refutes & counters
    raised = standing & -standing
    contested = subset.exposed & raised * _SLOT
    # Power that no card can win back is forgotten, so that more states merge.
    held |= contested & subsets[-1].refutes * _SLOT
    dealt = subset.power - subsets[contested // (raised or 1) & _SLOT].forfeit
    damage += dealt + subset.corroborates * ((dealt * terms.corroboration_percent + 99) // 100)
    if story.scrutiny >= terms.scrutiny_cap:
        status = layout.LOST_SCRUTINY
    elif damage >= terms.resistance and not terms.concerns & ~story.addresses:
        status = WON
    elif played | story.clashes == len(subsets) - 1:
        status = layout.LOST_STUCK
    else:
        status = layout.LOST_TURNS if turn >= terms.turns else PLAYING
    return Position(played, damage, held, turn, status, at.seen | raised)


@inlined
def list_legal(subsets: np.ndarray, played: int, most_cards: int, legal: np.ndarray) -> int:
    """Writes the legal submissions into `legal` in rising order, and returns how many there are."""
    playable = (len(subsets) - 1) & ~played & ~subsets[played].clashes & _SLOT
    count = 0
    cards = playable & -playable
    while cards:
        legal[count] = cards
        count += not subsets[cards].clashes & cards
        # The sets that come next only add to this one, so they are passed over once it is full.
        stride = cards & -cards if subsets[cards].size == most_cards else 1
        cards = (cards | ~playable) + stride & playable
    return count


@inlined
def _bucket(played: int, damage: int, held: int, count: int) -> int:
    """`count` is a power of two."""
    mixed = (held ^ held >> 29) * MIXER + (damage << layout.SLOT_BITS | played)
    return (mixed ^ mixed >> 32) * MIXER >> 32 & count - 1


@inlined
def _fill(node: np.record, subset: np.record, at: Position) -> None:
    node.played, node.turn, node.status, node.scrutiny = at.played, at.turn, at.status, subset.scrutiny
    node.rank = rank_of(at.turn, subset.scrutiny, subset.size) if at.status == WON else NO_WIN
    node.par = par_of(subset.scrutiny, at.turn) if at.status == WON else NO_WIN


@compiled
def walk(subsets: np.ndarray, terms: Terms, start: Position, horizon: int, needed: int) -> np.ndarray:
    """Every NODE that can follow a position up to turn `horizon`, in order. Node 0 is the position.

    A line that gets to the horizon without the proofs `needed` is left out. Most lines are such.
    """
    nodes, legal = np.empty(16 * len(subsets), layout.NODE), np.empty(len(subsets), np.int64)
    buckets = np.zeros(len(nodes), np.uint32)
    root, done, used = nodes[0], 0, 1
    _fill(root, subsets[start.played], start)
    root.damage, root.held, root.lines, root.chance = start.damage, start.held, 1, 1.0
    root.history = root.parent = root.same_bucket = 0
    while True:
        done, used = _expand(subsets, terms, (nodes, buckets, legal), horizon, needed, done, used)
        if done == used:
            return nodes[:used]
        smaller, nodes = nodes, np.empty(4 * len(nodes), layout.NODE)
        buckets = np.zeros(len(nodes), np.uint32)
        for place in range(used):
            nodes[place] = smaller[place]
            node = nodes[place]
            bucket = _bucket(node.played, node.damage, node.held, len(buckets))
            node.same_bucket, buckets[bucket] = buckets[bucket], place


@helper
def _expand(
    subsets: np.ndarray, terms: Terms, room: tuple, horizon: int, needed: int, parent: int, used: int
) -> tuple[int, int]:
    """Adds the children of the nodes from `parent` on, until all are done or there might be no room."""
    nodes, buckets, legal = room
    while parent < used and used + len(subsets) <= len(nodes):
        node = nodes[parent]
        at = Position(node.played & _SLOT, node.damage, node.held, node.turn, PLAYING, 0)
        goes_on = node.status == PLAYING and at.turn < horizon
        count = list_legal(subsets, at.played, terms.cards_per_turn, legal) if goes_on else 0
        for choice in range(count):
            cards = legal[choice] & _SLOT
            story = subsets[at.played | cards]
            if at.turn + 1 == horizon and needed & ~story.addresses:
                continue
            then = after(subsets, terms, at, cards, layout.ALL_COUNTERS)
            history = node.history | subsets[cards].corroborates * layout.CORROBORATED
            history |= (then.seen != 0) * layout.CONTESTED | (story.refutes != 0) * layout.REFUTED
            # What no longer matters is left out, so that more states merge.
            damage, history = (0, 0) if then.status > WON else (then.damage, history)
            held = then.held * (then.status == PLAYING)
            bucket = _bucket(then.played, damage, held, len(buckets))
            # A bucket lists its newest node first, so this turn's nodes come before all others.
            match = buckets[bucket]
            while match and nodes[match].turn == then.turn:
                it = nodes[match]
                if (it.played, it.damage, it.held, it.history) == (then.played, damage, held, history):
                    break
                match = it.same_bucket
            else:
                match, child = used, nodes[used]
                _fill(child, story, then)
                child.damage, child.held, child.history, child.parent = damage, held, history, parent
                child.lines, child.chance, child.same_bucket = 0, 0.0, buckets[bucket]
                buckets[bucket], used = match, used + 1
            nodes[match].lines += node.lines
            nodes[match].chance += node.chance / count
        parent += 1
    return parent, used


@inlined
def first_submission(nodes: np.ndarray, place: int) -> int:
    """On the way to a node, or 0 for the position itself."""
    while nodes[place].parent:
        place = nodes[place].parent
    return nodes[place].played ^ nodes[0].played


@inlined
def with_a_spare_turn(terms: Terms) -> Terms:
    """Walked up to the real limit, the lines that run out of turns then keep their damage."""
    return Terms(terms[0], terms.turns + 1, terms[2], terms[3], terms[4], terms[5])


@compiled
def spare_in_reverse(subsets: np.ndarray, terms: Terms, nodes: np.ndarray, place: int) -> int:
    """0 unless the submissions that lead to a node also win when they are made last to first."""
    at = layout.START
    while place:
        parent = nodes[place].parent
        at = after(subsets, terms, at, nodes[place].played ^ nodes[parent].played, layout.ALL_COUNTERS)
        place = parent
    return max(at.damage - terms.resistance + 1, 0)


@compiled
def summarise(subsets: np.ndarray, nodes: np.ndarray, main: int, traps: int, distinct_cards: int) -> Endings:
    lines = best = cleanest = best_damage = best_cards = 0
    chance, winning = 0.0, np.zeros(len(subsets), np.int64)
    on_main_path = avoids_traps = refutes = refutes_nothing = eats = collapses = False
    best_refute = best_eat = False
    for place in range(len(nodes)):
        node = nodes[place]
        collapses |= node.status == layout.LOST_SCRUTINY
        if node.status != WON:
            continue
        line_refutes = node.history & layout.REFUTED != 0
        line_eats = node.history & (layout.REFUTED | layout.CONTESTED) == layout.CONTESTED
        lines += node.lines
        chance += node.chance
        winning[node.played] = 1
        on_main_path |= node.played & ~main == 0
        avoids_traps |= node.played & traps == 0
        refutes |= line_refutes
        refutes_nothing |= not line_refutes
        eats |= line_eats
        if (node.par, node.rank) < (nodes[cleanest].par, nodes[cleanest].rank):
            cleanest = place
        if node.rank < nodes[best].rank:
            best, best_damage, best_cards, best_refute, best_eat = place, 0, 0, True, True
        if node.rank == nodes[best].rank:
            best_damage = max(best_damage, node.damage)
            best_cards |= node.played
            best_refute &= line_refutes
            best_eat &= line_eats
    distinct = refutes and eats
    for first in range(len(subsets)):
        for second in range(first if winning[first] and not distinct else 0):
            distinct |= winning[second] * subsets[first ^ second].size >= distinct_cards
    return Endings(
        lines, min(chance, 1.0), best, cleanest, best_damage, best_cards, best_refute, best_eat,
        on_main_path, avoids_traps, refutes_nothing, distinct, collapses,
    )  # fmt: skip


@compiled
def restricted(nodes: np.ndarray, ranks: np.ndarray, lines: np.ndarray) -> None:
    """Fills in the best rank and the number of wins: never refuting, corroborating or taking scrutiny, then
    without each card in turn."""
    for node in nodes:
        uses = (node.history & layout.REFUTED != 0) | (node.history & layout.CORROBORATED != 0) << 1
        uses |= (node.scrutiny != 0) << 2 | node.played << 3
        for row in range(len(ranks) if node.status == WON else 0):
            if not uses >> row & 1:
                ranks[row] = min(ranks[row], node.rank)
                lines[row] += node.lines


@compiled
def openings(subsets: np.ndarray, terms: Terms) -> list[tuple[int, int, int, int]]:
    """For each legal first submission: its cards, the best rank and par left, and its scrutiny."""
    legal, found = np.empty(len(subsets), np.int64), []
    for cards in legal[: list_legal(subsets, 0, terms.cards_per_turn, legal)]:
        at, rank, par = after(subsets, terms, layout.START, cards, layout.ALL_COUNTERS), NO_WIN, NO_WIN
        for node in walk(subsets, terms, at, terms.turns, terms.concerns):
            rank, par = min(rank, node.rank), min(par, node.par)
        found.append((cards, rank, par, subsets[cards].scrutiny))
    return found
