"""A plain solver that shares no code with the product: it reads a hand's JSON and merges equal states turn
by turn. The contradiction table is written out here, so that a slip in the content shows as a difference."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import NamedTuple

WAKING = {"AWAKE", "ALERT", "ACTIVE"}
ROOMS = {"BEDROOM", "KITCHEN", "LIVING_ROOM", "BATHROOM"}
TRAVEL = {"COFFEE_SHOP": (10, 15), "GYM": (20, 30), "WORK": (25, 40)}
NONE, MINOR, MAJOR = range(3)


@dataclass(frozen=True)
class Rules:
    contested_percent: int = 50
    corroboration_percent: int = 25
    scrutiny_cap: int = 5
    cards_per_turn: int = 3
    trap_rank: int = 0
    step: object = None
    """Stands in for `step`, in a hand with effects."""


class Position(NamedTuple):
    played: frozenset = frozenset()
    damage: int = 0
    scrutiny: int = 0
    taken: tuple = ()
    refuted: frozenset = frozenset()
    contested: bool = False


class Win(NamedTuple):
    turns: int
    position: Position
    lines: int

    @property
    def rank(self):
        return self.turns, self.position.scrutiny, len(self.position.played)

    @property
    def eats(self):
        return self.position.contested and not self.position.refuted


def minute(clock):
    hours, minutes = map(int, clock.split(":"))
    return (hours + 12) % 24 * 60 + minutes


def grade(first, second):
    a, b = first.get("claim"), second.get("claim")
    if not a or not b:
        return NONE
    gap = max(0, minute(a["start"]) - minute(b["end"]), minute(b["start"]) - minute(a["end"]))
    limits = []
    states = {a.get("state"), b.get("state")}
    if "ASLEEP" in states and states & WAKING:
        limits.append((3, 10))
    if states == {"DROWSY", "ALERT"}:
        limits.append((0, 4))
    places = {a.get("location"), b.get("location")}
    if len(places) == 2 and None not in places:
        away = places - ROOMS - {"HOME"}
        if places <= ROOMS:
            limits.append((1, 2))
        elif away:
            limits.append(TRAVEL.get(min(away), (20, 30)) if len(away) == 1 else (20, 30))
    return max(
        (MAJOR if gap < major else MINOR if gap <= minor else NONE for major, minor in limits), default=NONE
    )


def addresses_all(hand, cards):
    def addresses(card, concern):
        awake = (card.get("claim") or {}).get("state") in WAKING
        return concern in (card.get("proves") or ()) and (concern != "ALERTNESS" or awake)

    return all(any(addresses(card, concern) for card in cards) for concern in hand["concerns"])


def corroborates(cards):
    claims = [card["claim"] for card in cards if card.get("claim")]
    return any(
        a.get(key) and a.get(key) == b.get(key)
        for a, b in combinations(claims, 2)
        for key in ("location", "state")
    )


def round_up(amount, percent):
    return -(-amount * percent // 100)


def grade_table(hand):
    return [[grade(a, b) for b in hand["cards"]] for a in hand["cards"]]


def step(hand, table, rules, position, chosen):
    """The position after submitting the cards at the places `chosen`, or None if they are blocked."""
    cards = [hand["cards"][place] for place in chosen]
    grades = [table[a][b] for a, b in (*combinations(chosen, 2), *product(chosen, position.played))]
    if MAJOR in grades:
        return None
    played = position.played | set(chosen)
    scrutiny = position.scrutiny + grades.count(MINOR) + sum(card.get("trust") == "SKETCHY" for card in cards)
    if scrutiny >= rules.scrutiny_cap:
        return position._replace(played=played, scrutiny=scrutiny)

    answered = {name for card in cards for name in card.get("refutes") or ()}
    refuted = position.refuted | {counter["id"] for counter in hand["counters"] if counter["id"] in answered}
    taken = dict(position.taken)
    restored = sum(taken.pop(name, 0) for name in refuted)

    def hit(counter, card):
        return bool(set(counter["targets"]) & set(card.get("proves") or ()))

    standing = [counter for counter in hand["counters"] if counter["id"] not in refuted]
    raised = next((counter for counter in standing if any(hit(counter, card) for card in cards)), None)
    damage = 0
    for card in cards:
        dealt = card["power"]
        if raised and hit(raised, card):
            dealt = round_up(dealt, rules.contested_percent)
            taken[raised["id"]] = taken.get(raised["id"], 0) + card["power"] - dealt
        damage += dealt
    if corroborates(cards):
        damage = round_up(damage, 100 + rules.corroboration_percent)
    total, contested = position.damage + restored + damage, position.contested or raised is not None
    return Position(played, total, scrutiny, tuple(sorted(taken.items())), refuted, contested)


def explore(hand, rules):
    """Every win, the chance that random play wins, and whether any line loses by scrutiny."""
    wins, chance_of_winning, collapses = [], 0.0, False
    table, layer = grade_table(hand), {Position(): (1, 1.0)}
    for turn in range(1, hand["turns"] + 1):
        following = defaultdict(lambda: (0, 0.0))
        for position, (lines, chance) in layer.items():
            left = [place for place in range(len(hand["cards"])) if place not in position.played]
            choices = [c for size in range(1, rules.cards_per_turn + 1) for c in combinations(left, size)]
            children = [
                child
                for c in choices
                if (child := (rules.step or step)(hand, table, rules, position, c)) is not None
            ]
            for child in children:
                following[child] = following[child][0] + lines, following[child][1] + chance / len(children)
        layer = {}
        for position, (lines, chance) in following.items():
            cards = [hand["cards"][place] for place in position.played]
            if position.scrutiny >= rules.scrutiny_cap:
                collapses = True
            elif position.damage >= hand["resistance"] and addresses_all(hand, cards):
                wins.append(Win(turn, position, lines))
                chance_of_winning += chance
            else:
                layer[position] = lines, chance
    return wins, chance_of_winning, collapses


def main_path(hand, most_cards):
    cards = hand["cards"]
    clean = [
        places
        for size in range(4, most_cards + 1)
        for places in combinations(range(len(cards)), size)
        if addresses_all(hand, [cards[p] for p in places])
        and all(grade(cards[a], cards[b]) == NONE for a, b in combinations(places, 2))
    ]
    return min(
        clean, key=lambda places: (-sum(cards[p]["power"] for p in places), -len(places), places), default=()
    )


def damage_of(hand, rules, submissions):
    """Each submission is a list of card ids."""
    table, position, ids = grade_table(hand), Position(), [card["id"] for card in hand["cards"]]
    for names in submissions:
        position = step(hand, table, rules, position, [*map(ids.index, names)])
    return position.damage


def tempts(cards, trap, path, rank):
    stronger = {place for place, card in enumerate(cards) if card["power"] > cards[trap]["power"]}
    return len(stronger) < rank if rank else stronger.isdisjoint(path)


def is_bargain(wins):
    scrutiny, turns = min((win.position.scrutiny, win.turns) for win in wins)
    return any(win.turns < turns and win.position.scrutiny <= scrutiny + 2 for win in wins)


def solve(hand, rules=None):
    rules = rules or Rules()
    cards, counters = hand["cards"], hand["counters"]
    wins, chance, collapses = explore(hand, rules)
    rank = min((win.rank for win in wins), default=None)
    best = [win for win in wins if win.rank == rank]
    path = main_path(hand, hand["turns"] * rules.cards_per_turn)
    power = sum(cards[place]["power"] for place in path)
    traps = [
        p
        for p in range(len(cards))
        if p not in path and any(grade(cards[p], cards[m]) == MAJOR for m in path)
    ]
    sets = {win.position.played for win in wins}
    checks = {
        "winnable": bool(wins),
        "main_path": bool(path),
        "margin": 10 <= power - hand["resistance"] <= 15 and any(played <= set(path) for played in sets),
        "primary_refutable": not counters
        or any(counters[0]["id"] in (c.get("refutes") or ()) for c in cards),
        "brute_force": hand["difficulty"] not in ("easy", "normal")
        or any(not w.position.refuted for w in wins),
        "distinct_paths": any(len(a ^ b) >= 2 for a, b in combinations(sets, 2))
        or (any(win.position.refuted for win in wins) and any(win.eats for win in wins)),
        "trap": not traps
        or (
            len(traps) == 1
            and tempts(cards, traps[0], path, rules.trap_rank)
            and any(traps[0] not in played for played in sets)
        ),
    }
    unaided, _, _ = explore(hand, replace(rules, corroboration_percent=0))
    needs_bonus = bool(wins) and all(win.rank > rank for win in unaided)
    types = {
        "trap": bool(traps),
        "counter_heavy": best and len(counters) in (3, 4) and all(win.position.refuted for win in best),
        "corroboration": needs_bonus,
        "eat_the_contest": needs_bonus and all(win.eats for win in best),
        "tight_margins": best and all(win.position.damage - hand["resistance"] <= 2 for win in best),
        "scrutiny": wins and collapses,
    }
    par = min(((win.position.scrutiny, win.turns) for win in wins), default=None)
    return {
        "cleanest": par and dict(zip(("scrutiny", "turns"), par, strict=True)),
        "winning_lines": sum(win.lines for win in wins),
        "random_win_probability": chance,
        "best": rank and dict(zip(("turns", "scrutiny", "cards"), rank, strict=True)),
        "checks": checks,
        "types": [name for name, holds in types.items() if holds],
        "main_path": [cards[place]["id"] for place in path],
    }
