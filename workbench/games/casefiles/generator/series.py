"""The shapes and depths of a series, with weights calibrated so that each comes as often as was asked."""

import math
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from workbench.engine.errors import ImpossibleSettings
from workbench.engine.settings import shares
from workbench.engine.streams import Stream
from workbench.engine.words import joined
from workbench.games.casefiles.case.variations import SHAPES
from workbench.games.casefiles.case.vocabulary import ANY, label
from workbench.games.casefiles.content.settings import Difficulty, Rotation

_CALIBRATION_ROUNDS = 200
_CALIBRATION_PACE = 0.25
_SETTLING_STEPS = 40
_EARLIER = -1
"""Stands for a shape whose name no longer matters."""
_LONGEST_RUN, _NON_CLASSIC, _DISTINCT = _RULES = (-1, -2, -3)
"""Below 0, so that they can stand in place of a next state."""

Memory = tuple[tuple[int, int], ...]
"""The last few distinct shapes, newest first, each with how many cases ago it came."""


@dataclass(frozen=True, eq=False)
class Policy:
    """How one mix of shapes is dealt. `delivered` and `forced` are the exact long-run shares."""

    shapes: tuple[str, ...]
    weights: tuple[float, ...]
    moves: tuple[tuple[int, ...], ...]
    """For each state of the series and each shape, the next state, or the rule that forbids the shape."""
    distinct: int
    """Shapes that each window holds: fewer than the rule asks if the mix has too few."""
    asked: Mapping[str, float]
    delivered: Mapping[str, float]
    forced_by: Mapping[int, float]
    """By rule, the share of draws that it overrules."""

    @property
    def forced(self) -> float:
        return math.fsum(self.forced_by.values())


def policy_for(mix: Mapping[str, float], rules: Rotation, difficulty: str) -> Policy:
    asked = tuple([(shape, share) for shape, share in shares(mix).items() if share > 0])
    if rules.enabled and len(asked) == 1:
        raise ImpossibleSettings(
            f"casefiles.difficulties.{difficulty}.shape is 100% {asked[0][0]}, but rotation allows no shape "
            f"more than {rules.longest_run} times in a row and wants {rules.distinct} shapes in any "
            f"{rules.window} cases. Give another shape some weight, force the shape, or set "
            "casefiles.rotation.enabled to false."
        )
    return _policy(asked, rules)


def overruling(policy: Policy, rules: Rotation) -> str:
    """How often rotation refuses the shape that was drawn, and by which of its rules."""
    names = {
        _LONGEST_RUN: f"“Longest run” ({rules.longest_run} in a row)",
        _NON_CLASSIC: f"“Non-classic every” ({rules.non_classic_every} cases)",
        _DISTINCT: f"“Distinct shapes” ({policy.distinct} in any {rules.window} cases)",
    }
    parts = [f"{share:.1%} by {names[rule]}" for rule, share in policy.forced_by.items() if share >= 0.0005]
    return f"Rotation overrules {policy.forced:.1%} of draws{': ' if parts else ''}{joined(parts)}."


def relaxation(policy: Policy, rules: Rotation, difficulty: str) -> str | None:
    """What a designer must be told when a mix has too few shapes for the rules as written."""
    if not rules.enabled or policy.distinct == rules.distinct:
        return None
    shape = max(policy.shapes, key=lambda name: policy.asked[name] - policy.delivered[name])
    note = (
        f"{label(difficulty)} has {len(policy.shapes)} shapes, but rotation wants {rules.distinct} in any "
        f"{rules.window} cases, so it keeps to {policy.distinct}."
    )
    if policy.asked[shape] - policy.delivered[shape] <= rules.within_points / 100:
        return note
    return (
        f"{note} {label(shape)} is asked at {policy.asked[shape]:.0%} and delivered at "
        f"{policy.delivered[shape]:.0%}: at most {rules.longest_run} in a row caps any shape at "
        f"{rules.longest_run / (rules.longest_run + 1):.0%}, and pressing toward that makes a fixed cycle."
    )


@lru_cache(maxsize=64)
def _policy(asked: tuple[tuple[str, float], ...], rules: Rotation) -> Policy:
    shapes, wanted = zip(*asked, strict=True)
    if not rules.enabled:
        return Policy(shapes, wanted, ((0,) * len(shapes),), 1, dict(asked), dict(asked), {})
    distinct = min(rules.distinct, len(shapes))
    classic_run = min(rules.longest_run, rules.non_classic_every - 1)
    runs = tuple([classic_run if SHAPES[shape].plain else rules.longest_run for shape in shapes])
    moves = _automaton(runs, rules.longest_run, rules.window, distinct)
    strength = rules.strength if distinct == rules.distinct else rules.relaxed_strength
    weights, delivered, forced = _calibrated(moves, wanted, rules.within_points / 100, strength)
    return Policy(
        shapes, weights, moves, distinct, dict(asked), dict(zip(shapes, delivered, strict=True)), forced
    )


@lru_cache(maxsize=16)
def _automaton(
    runs: tuple[int, ...], longest_run: int, window: int, distinct: int
) -> tuple[tuple[int, ...], ...]:
    """Every state from which the rules can be kept for ever, so that a series never meets a dead end."""
    depth = max(distinct, 2)

    def after(memory: Memory, shape: int) -> Memory | int:
        recent = [(shape, 0), *[(other, age + 1) for other, age in memory if other != shape]][:depth]
        if recent[1][1] > runs[shape]:
            return _LONGEST_RUN if runs[shape] == longest_run else _NON_CLASSIC
        # The k-th newest shape must leave time for the rest of the window's shapes to come.
        if any(recent[place][1] > window - distinct + place for place in range(distinct)):
            return _DISTINCT
        return (*recent[:-1], (_EARLIER, recent[-1][1]))

    memories: list[Memory] = [tuple((_EARLIER, age) for age in range(depth))]
    numbers = {memories[0]: 0}
    moves = []
    for memory in memories:
        row = []
        for shape in range(len(runs)):
            following = after(memory, shape)
            if isinstance(following, tuple) and following not in numbers:
                numbers[following] = len(memories)
                memories.append(following)
            row.append(numbers[following] if isinstance(following, tuple) else following)
        moves.append(tuple(row))
    return tuple(moves)


def _calibrated(
    moves: tuple[tuple[int, ...], ...], wanted: tuple[float, ...], within: float, strength: float
) -> tuple[tuple[float, ...], list[float], dict[int, float]]:
    """Nudges the weights until each share is `within` its target, or the boosts reach `strength`."""
    import numpy as np

    table, asked = np.array(moves), np.array(wanted)
    allowed = table >= 0
    sources, shapes = np.nonzero(allowed)
    targets = table[sources, shapes]
    boosts, occupancy = np.ones(len(asked)), np.full(len(table), 1 / len(table))

    def settle(weights: np.ndarray, steps: int) -> np.ndarray:
        nonlocal occupancy
        room = np.bincount(sources, weights[shapes], len(table))
        chances = weights[shapes] / room[sources]
        for _ in range(steps):
            # Keeping a little in place lets a series that runs in a strict cycle settle too.
            occupancy = 0.2 * occupancy + 0.8 * np.bincount(targets, occupancy[sources] * chances, len(table))
        return np.bincount(shapes, occupancy[sources] * chances, len(asked))

    for _ in range(_CALIBRATION_ROUNDS):
        delivered = settle(asked * boosts, _SETTLING_STEPS)
        if np.abs(delivered - asked).max() <= within:
            break
        nudged = boosts * (asked / np.maximum(delivered, 1e-12)) ** _CALIBRATION_PACE
        # Rounded, so that the last bits of a float cannot change a draw from one machine to the next.
        nudged = np.round(np.maximum(nudged / nudged.max(), 1 / strength), 4)
        if (nudged == boosts).all():
            break
        boosts = nudged
    weights = asked * boosts
    delivered = settle(weights, 10 * _SETTLING_STEPS)
    drawn = np.outer(occupancy, weights / weights.sum())
    return (
        tuple(weights.tolist()),
        delivered.tolist(),
        {rule: float(drawn[table == rule].sum()) for rule in _RULES},
    )


class _Series:
    """The shapes drawn so far, a byte each, extended on demand."""

    def __init__(self, policy: Policy, seed: str, difficulty: str) -> None:
        self._policy = policy
        self._stream = Stream(seed, "casefiles", difficulty, "shapes")
        self._state = 0
        self._draws = bytearray()
        self._lock = threading.Lock()

    def draw(self, number: int) -> tuple[str, bool]:
        with self._lock:
            while len(self._draws) < number:
                self._extend()
        shape, forced = divmod(self._draws[number - 1], 2)
        return self._policy.shapes[shape], bool(forced)

    def _extend(self) -> None:
        weights, moves = dict(enumerate(self._policy.weights)), self._policy.moves[self._state]
        shape = self._stream.weighted(weights)
        forced = moves[shape] < 0
        if forced:
            shape = self._stream.weighted(
                {other: weight for other, weight in weights.items() if moves[other] >= 0}
            )
        else:
            # Two draws for every case keep two designs in step for as long as they can be.
            self._stream.random()
        self._state = moves[shape]
        self._draws.append(2 * shape + forced)


@lru_cache(maxsize=32)
def _series(policy: Policy, seed: str, difficulty: str) -> _Series:
    return _Series(policy, seed, difficulty)


def shape_at(policy: Policy, seed: str, difficulty: str, number: int) -> tuple[str, bool]:
    """The shape of a series' case, and whether the rules overruled its first draw."""
    return _series(policy, seed, difficulty).draw(number)


def broken_windows(series: list[str], rules: Rotation, distinct: int) -> list[int]:
    """The places, from 0, at which a series completes a breach of a rule."""

    def last(count: int, end: int) -> list[str] | None:
        return series[end + 1 - count : end + 1] if end + 1 >= count else None

    broken = []
    for end in range(len(series)):
        window, run, stretch = (
            last(count, end) for count in (rules.window, rules.longest_run + 1, rules.non_classic_every)
        )
        if (
            (window and len(set(window)) < distinct)
            or (run and len(set(run)) == 1)
            or (stretch and all(SHAPES[shape].plain for shape in stretch))
        ):
            broken.append(end)
    return broken


_ROUNDS = 60
_STRONGEST_BOOST = 1000

Mix = tuple[tuple[str, float], ...]


@lru_cache(maxsize=256)
def depth_weights(mixes: Difficulty, rules: Rotation | None, shape: str) -> dict[str, float]:
    """The weights for one shape, in a series whose shapes come as rotation delivers them, or as asked."""
    shapes = shares(mixes.shape)
    if rules:
        # Rounded, so that the last bits of a float cannot change a draw from one machine to the next.
        delivered = policy_for(mixes.shape, rules, "").delivered
        shapes = {name: round(share, 3) for name, share in delivered.items()}
    return _allowed(_boosted(tuple(mixes.depth.items()), tuple(shapes.items())), shape)


def nearest_depth(depth: str, shape: str) -> str:
    if depth == ANY:
        return depth
    return str(min(SHAPES[shape].depths, key=lambda other: (abs(other - int(depth)), other)))


def _allowed(weights: Mapping[str, float], shape: str) -> dict[str, float]:
    asked = {depth: weight for depth, weight in weights.items() if weight > 0}
    allowed = {depth: weight for depth, weight in asked.items() if nearest_depth(depth, shape) == depth}
    return allowed or {nearest_depth(max(asked, key=lambda depth: asked[depth]), shape): 1.0}


def _delivered(weights: Mapping[str, float], shapes: Mix) -> dict[str, float]:
    given = [(share, shares(_allowed(weights, shape))) for shape, share in shapes]
    return {depth: math.fsum(share * mix.get(depth, 0) for share, mix in given) for depth in weights}


@lru_cache(maxsize=64)
def _boosted(depths: Mix, shapes: Mix) -> dict[str, float]:
    """Iterative proportional fitting, rounded so that every machine draws alike."""
    asked = weights = shares(dict(depths))
    for _ in range(_ROUNDS):
        delivered = _delivered(weights, shapes)
        weights = {
            depth: weight * asked[depth] / (delivered[depth] or 1) for depth, weight in weights.items()
        }
        floor = max(weights.values()) / _STRONGEST_BOOST
        weights = shares(
            {depth: max(weight, floor) if asked[depth] else 0 for depth, weight in weights.items()}
        )
    return {depth: round(weight, 6) for depth, weight in weights.items()}
