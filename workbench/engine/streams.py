"""Seeded randomness that gives the same draws on every machine and Python version."""

import hashlib
import random
from collections.abc import Callable, Iterator, Mapping, MutableSequence, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from workbench.engine.deals import Deal

T = TypeVar("T")


class Stream:
    """Draws named by a seed and a purpose, such as `Stream(seed, "hand", 7)`.

    Everything derives from `random.Random.random`, the one method that Python promises not to change.
    It is also the `rng` that a game is handed, and so has the methods of `random.Random` that games need.
    """

    __slots__ = ("_names", "random")
    random: Callable[[], float]

    def __init__(self, *names: str | int) -> None:
        self._names = names
        key = "\x1f".join(map(str, names)).encode(errors="surrogatepass")
        self.random = random.Random(int.from_bytes(hashlib.blake2b(key, digest_size=16).digest())).random

    @classmethod
    def over(cls, draws: Iterator[float]) -> "Stream":
        """One that takes its draws from elsewhere."""
        stream = cls.__new__(cls)
        stream.random = draws.__next__
        return stream

    def child(self, *names: str | int) -> "Stream":
        """An independent stream, the same however much has been drawn from this one."""
        return Stream(*self._names, *names)

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self.random() * (high - low + 1))

    def randint(self, a: int, b: int) -> int:
        if b < a:
            raise ValueError(f"There is no whole number from {a} to {b}.")
        return a + int(self.random() * (b - a + 1))

    def uniform(self, low: float, high: float) -> float:
        return low + self.random() * (high - low)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def choices(
        self,
        population: Sequence[T],
        weights: Sequence[float] | None = None,
        *,
        cum_weights: Sequence[float] | None = None,
        k: int = 1,
    ) -> list[T]:
        if cum_weights is not None:
            weights = [high - low for low, high in pairwise((0, *cum_weights))]
        if weights is None:
            return [self.choice(population) for _ in range(k)]
        by_place = dict(zip(range(len(population)), weights, strict=True))
        return [population[self.weighted(by_place)] for _ in range(k)]

    def sample(self, population: Sequence[T], k: int) -> list[T]:
        pool = list(population)
        for place in range(k):
            pick = place + int(self.random() * (len(pool) - place))
            pool[place], pool[pick] = pool[pick], pool[place]
        return pool[:k]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))

    def shuffle(self, items: MutableSequence[T]) -> None:
        items[:] = self.shuffled(items)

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


class DealStream(Stream):
    """The `rng` of `Game.deal`. A game whose puzzles form a series reads their place in it from `deal`."""

    __slots__ = ("deal",)

    def __init__(self, deal: Deal) -> None:
        self.deal, self._names = deal, (deal.seed, "deal", deal.number)

    def __getattr__(self, name: str) -> Any:
        # Seeding costs as much as a short game, and many deals draw nothing.
        if name == "random":
            super().__init__(*self._names)
        return object.__getattribute__(self, name)
