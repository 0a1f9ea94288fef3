"""The whole game tree with equal states merged, and what its endings add up to."""

from typing import Any

import numpy as np

from workbench.games.testimony.solver.compiled import inlined, jitted, layout
from workbench.games.testimony.solver.compiled.layout import (
    CONTESTED,
    HELD_BITS,
    PLAYING,
    REFUTED,
    WON,
    Position,
    Terms,
)

_HELD_CARDS = (1 << HELD_BITS) - 1
_MIXER = 0x1E3779B97F4A7C15


@inlined
def strike(
    subsets: np.ndarray, played: int, cards: int, held: int, counters: int, bonus: int
) -> tuple[int, int, int]:
    """The damage of submitting `cards` against `counters`, what is held after it, and the counter raised."""
    refuted = subsets[played | cards].refutes
    restored = 0
    shift = 0
    while held >> shift:
        if refuted >> (shift // HELD_BITS) & 1:
            restored += subsets[held >> shift & _HELD_CARDS].forfeit
            held &= ~(_HELD_CARDS << shift)
        shift += HELD_BITS
    standing = subsets[cards].targeted_by & ~refuted & counters
    raised = standing & -standing
    contested = 0
    rest = cards if raised else 0
    while rest:
        card = rest & -rest
        rest ^= card
        if subsets[card].targeted_by & raised:
            contested |= card
    # Power that no card can win back is forgotten, so that more states merge.
    if raised & subsets[-1].refutes:
        held |= contested << _lowest_bit(raised) * HELD_BITS
    damage = subsets[cards].power - subsets[contested].forfeit
    if subsets[cards].corroborates:
        damage += (damage * bonus + 99) // 100
    return damage + restored, held, raised


@inlined
def _lowest_bit(mask: int) -> int:
    place = 0
    while not mask >> place & 1:
        place += 1
    return place


@inlined
def _playable(subsets: np.ndarray, played: int) -> int:
    return (len(subsets) - 1) & ~played & ~subsets[played].clashes


@inlined
def status_of(subsets: np.ndarray, terms: Terms, played: int, damage: int, turn: int) -> int:
    if subsets[played].scrutiny >= terms.scrutiny_cap:
        return layout.LOST_SCRUTINY
    if damage >= terms.resistance and not terms.concerns & ~subsets[played].addresses:
        return WON
    if not _playable(subsets, played):
        return layout.LOST_STUCK
    return layout.LOST_TURNS if turn >= terms.turns else PLAYING


@inlined
def _bucket(played: int, damage: int, held: int, count: int) -> int:
    """`count` is a power of two."""
    mixed = (held ^ held >> 29) * _MIXER + (damage << HELD_BITS | played)
    return (mixed ^ mixed >> 32) * _MIXER >> 32 & count - 1


@jitted
def list_legal(subsets: np.ndarray, played: int, most_cards: int, legal: np.ndarray) -> int:
    """Writes the legal submissions into `legal` in rising order, and returns how many there are."""
    playable = _playable(subsets, played)
    count = 0
    cards = playable & -playable
    while cards:
        if subsets[cards].size <= most_cards and not subsets[cards].clashes & cards:
            legal[count] = cards
            count += 1
        cards = (cards - playable) & playable
    return count


@jitted
def _expand(
    subsets: np.ndarray,
    terms: Terms,
    nodes: np.ndarray,
    buckets: np.ndarray,
    legal: np.ndarray,
    horizon: int,
    needed: int,
    at: int,
    used: int,
) -> tuple[int, int]:
    """Adds the children of the nodes from `at` on, until all are done or `nodes` could overflow."""
    while at < used and used + len(subsets) <= len(nodes):
        node = nodes[at]
        goes_on = node.status == PLAYING and node.turn < horizon
        count = list_legal(subsets, node.played, terms.cards_per_turn, legal) if goes_on else 0
        for choice in range(count):
            cards = legal[choice]
            played, turn = node.played | cards, node.turn + 1
            if turn == horizon and needed & ~subsets[played].addresses:
                continue
            dealt, held, raised = strike(
                subsets, node.played, cards, node.held, layout.ALL_COUNTERS, terms.corroboration_percent
            )
            damage = node.damage + dealt
            history = (
                node.history | (raised != 0) * CONTESTED | subsets[cards].corroborates * layout.CORROBORATED
            )
            history |= (subsets[played].refutes != 0) * REFUTED
            status = status_of(subsets, terms, played, damage, turn)
            if status != PLAYING:
                held = 0
            if status > WON:
                damage = history = 0
            bucket = _bucket(played, damage, held, len(buckets))
            # A bucket lists its newest node first, so this turn's nodes come before all others.
            match = buckets[bucket]
            while match and nodes[match].turn == turn:
                other = nodes[match]
                if (other.played, other.damage, other.held, other.history) == (played, damage, held, history):
                    break
                match = other.same_bucket
            if not match or nodes[match].turn != turn:
                match, child = used, nodes[used]
                used += 1
                child.played, child.turn, child.damage, child.held = played, turn, damage, held
                child.history, child.status, child.parent = history, status, at
                child.scrutiny = subsets[played].scrutiny
                child.lines, child.chance, child.same_bucket = 0, 0.0, buckets[bucket]
                buckets[bucket] = match
            nodes[match].lines += node.lines
            nodes[match].chance += node.chance / count
        at += 1
    return at, used


@jitted
def walk(subsets: np.ndarray, terms: Terms, at: Position, horizon: int, needed: int) -> np.ndarray:
    """Every NODE that can follow a position up to turn `horizon`, in order. Node 0 is the position.

    A line that gets to the horizon without the proofs `needed` is left out. Most lines are such.
    """
    nodes = np.empty(16 * len(subsets), layout.NODE)
    buckets = np.zeros(len(nodes), np.int32)
    legal = np.empty(len(subsets), np.int64)
    root = nodes[0]
    root.played, root.turn, root.damage, root.held, root.history = at.played, at.turn, at.damage, at.held, 0
    root.status, root.parent, root.lines, root.chance, root.same_bucket = PLAYING, 0, 1, 1.0, 0
    root.scrutiny = subsets[at.played].scrutiny
    done, used = np.int64(0), np.int64(1)
    while True:
        done, used = _expand(subsets, terms, nodes, buckets, legal, horizon, needed, done, used)
        if done == used:
            return nodes[:used]
        larger = np.empty(4 * len(nodes), layout.NODE)
        buckets = np.zeros(len(larger), np.int32)
        for place in range(used):
            larger[place] = nodes[place]
            node = larger[place]
            bucket = _bucket(node.played, node.damage, node.held, len(buckets))
            node.same_bucket, buckets[bucket] = buckets[bucket], place
        nodes = larger


@inlined
def start(seen: int) -> Position:
    zero: Any = np.int64(0)  # A literal would have a type of its own, and compile everything twice.
    return Position(zero, zero, zero, zero, zero + seen)


@inlined
def after(subsets: np.ndarray, terms: Terms, at: Position, cards: int) -> Position:
    dealt, held, raised = strike(
        subsets, at.played, cards, at.held, layout.ALL_COUNTERS, terms.corroboration_percent
    )
    return Position(at.played | cards, at.damage + dealt, held, at.turn + 1, at.seen | raised)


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


@inlined
def rank_of(turns: int, scrutiny: int, cards: int) -> int:
    """Lower is better. `solver.Rank.unpack` reads it back."""
    return turns << 16 | scrutiny << 8 | cards


@jitted
def summarise(
    subsets: np.ndarray, nodes: np.ndarray, main_path: int, traps: int, distinct_cards: int
) -> tuple:
    """See `solver.Endings` for the fields."""
    lines = best_node = best_damage = best_cards = 0
    chance, best = 0.0, layout.NO_WIN
    on_main_path = avoids_traps = refutes = refutes_nothing = eats = collapses = False
    best_refute = best_eat = False
    winning = np.zeros(len(subsets), np.bool_)
    for place in range(len(nodes)):
        node = nodes[place]
        collapses |= node.status == layout.LOST_SCRUTINY
        if node.status != WON:
            continue
        subset = subsets[node.played]
        line_refutes = node.history & REFUTED != 0
        line_eats = not line_refutes and node.history & CONTESTED != 0
        lines += node.lines
        chance += node.chance
        winning[node.played] = True
        on_main_path |= node.played & ~main_path == 0
        avoids_traps |= node.played & traps == 0
        refutes |= line_refutes
        refutes_nothing |= not line_refutes
        eats |= line_eats
        rank = rank_of(node.turn, node.scrutiny, subset.size)
        if rank < best:
            best, best_node, best_damage, best_cards, best_refute, best_eat = rank, place, 0, 0, True, True
        if rank == best:
            best_damage = max(best_damage, node.damage)
            best_cards |= node.played
            best_refute &= line_refutes
            best_eat &= line_eats
    distinct = refutes and eats
    for first in range(len(subsets)):
        for second in range(first if winning[first] and not distinct else 0):
            distinct |= winning[second] and subsets[first ^ second].size >= distinct_cards
    return (
        lines, min(chance, 1.0), best, best_node, best_damage, best_cards, best_refute, best_eat,
        on_main_path, avoids_traps, refutes_nothing, distinct, collapses,
    )  # fmt: skip


@jitted
def restricted(subsets: np.ndarray, nodes: np.ndarray) -> np.ndarray:
    """The best rank and the number of wins: never refuting, corroborating or taking scrutiny, then without
    each card in turn."""
    results = np.zeros((3 + subsets[-1].size, 2), np.int64)
    for row in range(len(results)):
        results[row, 0] = layout.NO_WIN
    for place in range(len(nodes)):
        node = nodes[place]
        if node.status != WON:
            continue
        subset = subsets[node.played]
        rank = rank_of(node.turn, node.scrutiny, subset.size)
        uses = (
            (node.history & REFUTED != 0)
            | (node.history & layout.CORROBORATED != 0) << 1
            | (node.scrutiny != 0) << 2
        )
        uses |= node.played << 3
        for row in range(len(results)):
            if not uses >> row & 1:
                results[row, 0] = min(results[row, 0], rank)
                results[row, 1] += node.lines
    return results
