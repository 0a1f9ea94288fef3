"""Seeded randomness that gives the same draws on every machine and Python version."""

import hashlib
import random
from collections.abc import Callable, Iterator, Mapping, MutableSequence, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from workbench.engine.deals import Deal

T = TypeVar("T")
_UNORDERED = (set, frozenset)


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

    def choice(self, seq: Sequence[T]) -> T:
        return seq[int(self.random() * len(seq))]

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

    def sample(self, population: Sequence[T], k: int, *, counts: Sequence[int] | None = None) -> list[T]:
        pool, random = pool_of(population, k, counts), self.random
        size = len(pool)
        for place in range(k):
            pick = place + int(random() * (size - place))
            pool[place], pool[pick] = pool[pick], pool[place]
        return pool[:k]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))

    def shuffle(self, x: MutableSequence[T]) -> None:
        x[:] = self.shuffled(x)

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


def pool_of(population: Sequence[T], k: int, counts: Sequence[int] | None) -> list[T]:
    """What `sample` draws from."""
    if isinstance(population, _UNORDERED):
        raise TypeError("A set has no order to draw from. Sort it first.")
    pool = list(population)
    if counts is not None:
        pool = [item for item, count in zip(pool, counts, strict=True) for _ in range(count)]
    if not 0 <= k <= len(pool):
        raise ValueError(f"There is no way to draw {k} from {len(pool)}.")
    return pool


class LazyStream(Stream):
    """Seeded at its first draw, since that costs as much as a short game, and many draw nothing."""

    __slots__ = ()

    def __init__(self, *names: str | int) -> None:
        self._names = names

    def __getattr__(self, name: str) -> Any:
        if name == "random":
            Stream.__init__(self, *self._names)
        return object.__getattribute__(self, name)


class DealStream(LazyStream):
    """The `rng` of `Game.deal`. A game whose puzzles form a series reads their place in it from `deal`."""

    __slots__ = ("deal",)

    def __init__(self, deal: Deal) -> None:
        self.deal, self._names = deal, (deal.seed, "deal", deal.number, *deal.redraw)

    @property
    def recipe(self) -> Stream:
        """A new stream that draws the same for every candidate, for a mix that must stay as it was asked."""
        return Stream(self.deal.seed, "recipe", self.deal.number)
