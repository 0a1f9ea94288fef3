"""Seeded randomness that gives the same draws on every machine and Python version."""

import hashlib
import random
from collections.abc import Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")


class Stream:
    """Draws named by a seed and a purpose, such as `Stream(seed, "hand", 7)`.

    Everything derives from `random.Random.random`, the one method that Python promises not to change.
    """

    __slots__ = ("_names", "random")

    def __init__(self, *names: str | int) -> None:
        self._names = names
        key = "\x1f".join(map(str, names)).encode(errors="surrogatepass")
        self.random = random.Random(int.from_bytes(hashlib.blake2b(key, digest_size=16).digest())).random

    def child(self, *names: str | int) -> "Stream":
        """An independent stream, the same however much has been drawn from this one."""
        return Stream(*self._names, *names)

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self.random() * (high - low + 1))

    def uniform(self, low: float, high: float) -> float:
        return low + self.random() * (high - low)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        pool = list(items)
        for place in range(count):
            pick = place + int(self.random() * (len(pool) - place))
            pool[place], pool[pick] = pool[pick], pool[place]
        return pool[:count]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))

    def weighted(self, weights: Mapping[T, float]) -> T:
        """A key, in proportion to its weight. A weight of zero is never drawn."""
        drawable = [(key, weight) for key, weight in weights.items() if weight > 0]
        if not drawable:
            raise ValueError("No weight is above zero.")
        # Added one by one, because `sum` rounds floats differently from Python 3.12 on.
        total = 0.0
        for _, weight in drawable:
            total += weight
        remaining = self.random() * total
        for key, weight in drawable:
            remaining -= weight
            if remaining < 0:
                return key
        return drawable[-1][0]
