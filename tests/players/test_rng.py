import inspect
import random
from collections import Counter

import pytest

from workbench.engine.streams import Stream
from workbench.players.exact import _EveryRoll

NAMES = ("randint", "choice", "choices", "sample", "shuffle")


@pytest.mark.parametrize("name", NAMES)
def test_it_takes_what_the_standard_library_takes(name):
    def shape(kind):
        parameters = inspect.signature(getattr(kind, name)).parameters.values()
        return [(each.name, each.kind, each.default) for each in parameters]

    assert shape(Stream) == shape(random.Random)


def test_its_draws_never_change():
    rng, pile = Stream("pinned"), list("abcde")
    rng.shuffle(pile)
    draws = [
        "".join(pile),
        rng.randint(1, 1000),
        rng.choice("abcdefgh"),
        rng.choices(range(100), k=2),
        rng.choices("abc", [1, 2, 3], k=4),
        rng.choices("abc", cum_weights=[1, 3, 6], k=4),
        rng.sample(range(100), 3),
        rng.random(),
    ]
    assert draws == [
        "adceb",
        258,
        "b",
        [57, 33],
        ["a", "b", "a", "c"],
        ["a", "a", "b", "c"],
        [94, 78, 84],
        0.7192626443423972,
    ]


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng: rng.randint(-1, 2),
        lambda rng: tuple(rng.choices("abc", [1, 0, 3], k=2)),
        lambda rng: tuple(rng.choices("abc", cum_weights=[1, 1, 4])),
        lambda rng: tuple(rng.sample("abc", 2)),
        lambda rng: tuple(rng.sample("ab", counts=[1, 3], k=2)),
        lambda rng: rng.shuffle(pile := [1, 2, 3]) or tuple(pile),
    ],
)
def test_it_draws_each_result_as_often_as_the_standard_library(draw):
    ours, theirs = (Counter(draw(rng) for _ in range(3000)) for rng in (Stream("1"), random.Random(1)))
    assert dict(ours) == pytest.approx(dict(theirs), abs=130)


@pytest.mark.parametrize(
    ("draw", "error"),
    [
        (lambda rng: rng.randint(2, 1), ValueError),
        (lambda rng: rng.choice([]), IndexError),
        (lambda rng: rng.choice({"a", "b"}), TypeError),
        (lambda rng: rng.choices("ab", [0, 0]), ValueError),
        (lambda rng: rng.choices("ab", [1]), ValueError),
        (lambda rng: rng.sample("ab", 3), ValueError),
        (lambda rng: rng.sample("ab", -1), ValueError),
        (lambda rng: rng.sample({"a", "b"}, 1), TypeError),
        (lambda rng: rng.shuffle((1, 2)), TypeError),
    ],
)
def test_it_refuses_what_the_standard_library_refuses(draw, error):
    for rng in (random.Random(1), Stream("1"), _EveryRoll()):
        with pytest.raises(error):
            draw(rng)
