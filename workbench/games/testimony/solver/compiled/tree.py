"""The whole game tree with equal states merged, and the simple players' way through it."""

import numpy as np
from numba import njit

from workbench.games.testimony.solver.compiled.layout import (
    CONTESTED,
    CORROBORATED,
    HELD_BITS,
    LOST_SCRUTINY,
    LOST_STUCK,
    LOST_TURNS,
    MEAN_TURNS,
    NODE,
    PLAYING,
    SCRUTINY_BY_TURN,
    WON,
    Terms,
)

_ALL_COUNTERS = -1
_HELD_CARDS = (1 << HELD_BITS) - 1
_MIXER = 0x1E3779B97F4A7C15


@njit(cache=True, inline="always")
def _strike(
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


@njit(cache=True, inline="always")
def _lowest_bit(mask: int) -> int:
    place = 0
    while not mask >> place & 1:
        place += 1
    return place


@njit(cache=True, inline="always")
def _playable(subsets: np.ndarray, played: int) -> int:
    return (len(subsets) - 1) & ~played & ~subsets[played].clashes


@njit(cache=True, inline="always")
def _status(subsets: np.ndarray, terms: Terms, played: int, damage: int, turn: int) -> int:
    if subsets[played].scrutiny >= terms.scrutiny_cap:
        return LOST_SCRUTINY
    if damage >= terms.resistance and not terms.concerns & ~subsets[played].addresses:
        return WON
    if not _playable(subsets, played):
        return LOST_STUCK
    return LOST_TURNS if turn >= terms.turns else PLAYING


@njit(cache=True, inline="always")
def _bucket(played: int, damage: int, held: int, count: int) -> int:
    """`count` is a power of two."""
    mixed = (held ^ held >> 29) * _MIXER + (damage << HELD_BITS | played)
    return (mixed ^ mixed >> 32) * _MIXER >> 32 & count - 1


@njit(cache=True)
def _list_legal(subsets: np.ndarray, played: int, most_cards: int, legal: np.ndarray) -> int:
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


@njit(cache=True)
def _expand(
    subsets: np.ndarray,
    terms: Terms,
    nodes: np.ndarray,
    buckets: np.ndarray,
    legal: np.ndarray,
    at: int,
    used: int,
) -> tuple[int, int]:
    """Adds the children of the nodes from `at` on, until all are done or `nodes` could overflow."""
    while at < used and used + len(subsets) <= len(nodes):
        node = nodes[at]
        count = (
            _list_legal(subsets, node.played, terms.cards_per_turn, legal) if node.status == PLAYING else 0
        )
        for choice in range(count):
            cards = legal[choice]
            played, turn = node.played | cards, node.turn + 1
            dealt, held, raised = _strike(
                subsets, node.played, cards, node.held, _ALL_COUNTERS, terms.corroboration_percent
            )
            damage = node.damage + dealt
            history = node.history | (raised != 0) * CONTESTED | subsets[cards].corroborates * CORROBORATED
            status = _status(subsets, terms, played, damage, turn)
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
                child.lines, child.chance, child.same_bucket = 0, 0.0, buckets[bucket]
                buckets[bucket] = match
            nodes[match].lines += node.lines
            nodes[match].chance += node.chance / count
        at += 1
    return at, used


@njit(cache=True, nogil=True)
def walk(subsets: np.ndarray, terms: Terms, played: int, damage: int, held: int) -> np.ndarray:
    """Every NODE that can follow a position, turn by turn. Node 0 is the position itself."""
    nodes = np.empty(16 * len(subsets), NODE)
    buckets = np.zeros(len(nodes), np.int32)
    legal = np.empty(len(subsets), np.int64)
    root = nodes[0]
    root.played, root.turn, root.damage, root.held, root.history = played, 0, damage, held, 0
    root.status, root.parent, root.lines, root.chance, root.same_bucket = PLAYING, 0, 1, 1.0, 0
    at, used = np.int64(0), np.int64(1)
    while True:
        at, used = _expand(subsets, terms, nodes, buckets, legal, at, used)
        if at == used:
            return nodes[:used]
        larger = np.empty(4 * len(nodes), NODE)
        buckets = np.zeros(len(larger), np.int32)
        for place in range(used):
            larger[place] = nodes[place]
            node = larger[place]
            bucket = _bucket(node.played, node.damage, node.held, len(buckets))
            node.same_bucket, buckets[bucket] = buckets[bucket], place
        nodes = larger


@njit(cache=True, inline="always")
def _risk(subsets: np.ndarray, concerns: int, played: int, read: int) -> int:
    """How bad having played these cards looks to someone who has read the claims and trust of `read`."""
    locked = subsets[played & read].clashes & read
    strands = concerns & ~subsets[(len(subsets) - 1) & ~locked].addresses != 0
    return (strands << 14) + (subsets[played & read].scrutiny << 4) + subsets[locked].size


@njit(cache=True)
def _play_out(
    subsets: np.ndarray,
    terms: Terms,
    seen: int,
    read: int,
    by_face: bool,
    chance: float,
    legal: np.ndarray,
    figures: np.ndarray,
) -> None:
    """Plays the least risky submission, then the strongest, to the end, and adds the game to `figures`."""
    played = damage = held = turn = np.int64(0)
    status = PLAYING
    bonus = terms.corroboration_percent
    while status == PLAYING:
        chosen, lowest = 0, 1 << 62
        for choice in range(_list_legal(subsets, played, terms.cards_per_turn, legal)):
            cards = legal[choice]
            worth = subsets[cards].power if by_face else _strike(subsets, played, cards, held, seen, bonus)[0]
            cost = (_risk(subsets, terms.concerns, played | cards, read) << 32) - worth
            if cost < lowest:
                chosen, lowest = cards, cost
        dealt, held, raised = _strike(subsets, played, chosen, held, _ALL_COUNTERS, bonus)
        added = subsets[played | chosen].scrutiny - subsets[played].scrutiny
        for column in range(SCRUTINY_BY_TURN + turn, len(figures)):
            figures[column] += chance * added
        played, damage, seen, turn = played | chosen, damage + dealt, seen | raised, turn + 1
        status = _status(subsets, terms, played, damage, turn)
    figures[status] += chance
    figures[MEAN_TURNS] += chance * turn


@njit(cache=True)
def play_simply(subsets: np.ndarray, terms: Terms, hide_counters: bool, misread: float) -> np.ndarray:
    """Exact figures, a row each for the greedy, cautious and novice players."""
    size = subsets[-1].size
    figures = np.zeros((3, SCRUTINY_BY_TURN + size))
    legal = np.empty(len(subsets), np.int64)
    seen = 0 if hide_counters else _ALL_COUNTERS
    for player in range(2 + len(subsets)):
        # Greedy reads no card and cautious reads all. The novice plays once for each set it might read.
        by_face = player >= 2
        read = player - 2 if by_face else player * (len(subsets) - 1)
        chance = 1.0
        for place in range(size if by_face else 0):
            chance *= 1 - misread if read >> place & 1 else misread
        _play_out(subsets, terms, seen, read, by_face, chance, legal, figures[min(player, 2)])
    return figures
