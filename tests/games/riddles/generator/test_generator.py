import re
from collections import Counter
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.riddles.kit import SETTINGS, changed, played, with_bank
from workbench.engine.errors import ImpossibleSettings
from workbench.engine.streams import Stream
from workbench.games.riddles.balance.metrics import sandwich_pairs, shortest_gap
from workbench.games.riddles.content.settings import TYPES
from workbench.games.riddles.game import Riddles
from workbench.games.riddles.generator.generator import level_order, pool_notes, serving_order
from workbench.games.riddles.language.orders import Order
from workbench.games.riddles.lint import menu
from workbench.games.riddles.play.puzzle import Riddle


def drawn(design, level, count, number=1):
    return list(islice(level_order(design, Riddles(design).deal_for("test", number), level), count))


def pool_of(sandwiches, others):
    kinds = [("COOKING" if n % 4 == 3 else "SANDWICH3", True) for n in range(sandwiches)]
    kinds += [(("COUNT", "COOKING", "EXCLUDE")[n % 3], False) for n in range(others)]
    return [Riddle(str(n), "", 1, kind, Order(sandwich=flag), 0) for n, (kind, flag) in enumerate(kinds)]


@settings(max_examples=300)
@given(
    st.integers(0, 20),
    st.integers(0, 25),
    st.integers(0, 35),
    st.booleans(),
    st.integers(-40, 40),
    st.integers(),
)
def test_the_rules_hold_over_long_runs_on_any_pool(sandwiches, others, gap, blocked, opener, seed):
    pool = pool_of(sandwiches, others) or pool_of(1, 0)
    first = pool[opener % len(pool)] if opener > 0 else None
    rules = changed(selection__repeat_gap=gap).selection
    order = serving_order(pool, rules, Stream(seed), after_sandwich=blocked, first=first)
    served = list(islice(order, 8 * len(pool)))
    assert first in (None, served[0])
    assert {riddle.id for riddle in served} == {riddle.id for riddle in pool}
    if others:
        assert sandwich_pairs(served) == 0
        assert first or not (blocked and served[0].order.sandwich)
    if sandwiches <= others or not others:
        assert shortest_gap(served) >= min(gap, len(pool) - 1)
        for start in range(0, len(served), len(pool)):
            assert len({riddle.id for riddle in served[start : start + len(pool)]}) == len(pool)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_player_who_never_scores_sees_no_repeat_within_30_plates(level):
    served = drawn(SETTINGS, level, 3000)
    size = len(menu(SETTINGS).pools[level])
    assert shortest_gap(served) >= 30
    assert sandwich_pairs(served) == 0
    assert {riddle.level for riddle in served} == {level}
    assert served[:size] != served[size : 2 * size]


def test_sandwiches_stay_apart_across_level_changes():
    design = changed(selection__type_mix__SANDWICH3=1000, levels__L1__ends_at=1, levels__L2__ends_at=3)
    rows = [Riddles(design).measure(Riddles(design).deal_for("test", number)) for number in range(1, 40)]
    assert sum(row["L1_SANDWICH3"] > 0.9 for row in rows) > 20
    assert {row["perfect_sandwich_pairs"] for row in rows} == {0}


def test_weights_of_two_one_and_zero():
    design = changed(selection__type_mix=dict.fromkeys(TYPES, 0) | {"COUNT": 2, "EXCLUDE": 1})
    openers = Counter(drawn(design, 1, 1, number)[0].type for number in range(1, 1501))
    assert openers["COUNT"] / 1500 == pytest.approx(2 / 3, abs=0.04)
    assert {riddle.type for riddle in drawn(design, 1, 200)} == {"COUNT", "EXCLUDE"}


@pytest.mark.parametrize(
    ("bank", "note"),
    [
        ([(1, "1 egg")], "Level 3 .*serves level 1"),
        ([(3, "1 egg")], "Level 1 .*skips"),
        ([(1, "Bread, egg, bread"), (1, "Bread, meat, bread")], "Level 1 .*only sandwiches"),
        ([(2, "Bread, egg, bread"), (2, "Bread, meat, bread"), (2, "1 egg")], "Level 2 .*mostly sandwiches"),
        ([(1, "5 egg"), (1, "2 eggs")], "not served.*r1"),
    ],
)
def test_an_odd_bank_still_plays_to_the_boss_and_says_how(bank, note):
    design = with_bank(*bank, levels__L3__plate_size=2)
    assert played(design).played_by("perfect").outcome.status == "won"
    assert any(re.search(note, line) for line in pool_notes(design))


@pytest.mark.parametrize(
    ("design", "cause"),
    [
        (with_bank(), "has none"),
        (with_bank("2 eggs"), "plural"),
        (with_bank("1 egg", selection__type_mix__COUNT=0), "selection.type_mix"),
    ],
)
def test_a_bank_with_nothing_to_serve_says_why(design, cause):
    with pytest.raises(ImpossibleSettings, match=cause):
        played(design)


def test_any_riddle_can_open_a_run_whatever_its_weight_or_id():
    bank = [{"id": "any", "level": 2, "text": "1 egg"}, {"id": "x", "level": 1, "text": "Egg, no meat"}]
    run = played(changed(bank=bank, selection__type_mix__COUNT=0), riddle="_any")
    assert (run.view.text, run.view.level, run.view.score) == ("1 egg", 2, 10)


def test_the_options_are_listed_without_linting_the_bank():
    design = with_bank((1, "For the riddle: 4 egg"), (1, "4 eggs"))
    before = menu.cache_info()
    level, riddle, _ = Riddles(design).deal_options()
    assert menu.cache_info() == before
    assert riddle.choices == {"any": "Any", "r0": "L1 · 4 egg", "r1": "L1 · 4 eggs"}
    assert level.choices["2"] == "Level 2 (no riddles)"


def test_starting_at_a_riddle_with_an_error_gives_the_error():
    with pytest.raises(ImpossibleSettings, match=r'"r1" has an error.*"eggs" is a plural'):
        played(with_bank("4 egg", "4 eggs"), riddle="r1")
