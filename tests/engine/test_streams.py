from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from workbench.engine.streams import Stream


def test_draws_never_change():
    # Stored links and playtests deal their puzzles again from these.
    stream = Stream("007", "hand", 1)
    assert [stream.below(1000) for _ in range(4)] == [172, 175, 114, 575]


def test_a_seed_is_text():
    assert Stream("007").random() != Stream("7").random()


def test_a_child_ignores_what_its_parent_has_drawn():
    used = Stream("s")
    used.random()
    assert used.child("bot").random() == Stream("s").child("bot").random() != Stream("s").random()


def test_weights_two_one_and_zero():
    stream = Stream("mix")
    drawn = Counter(stream.weighted({"never": 0, "two": 2, "one": 1, "nor": 0}) for _ in range(30_000))
    assert set(drawn) == {"two", "one"}
    assert abs(drawn["two"] / drawn["one"] - 2) < 0.08


@given(st.text(), st.lists(st.integers()))
def test_a_shuffle_keeps_every_item(seed, items):
    assert sorted(Stream(seed).shuffled(items)) == sorted(items)


def test_every_order_is_as_likely():
    stream = Stream("orders")
    orders = Counter(tuple(stream.shuffled("abc")) for _ in range(12_000))
    assert len(orders) == 6
    assert all(abs(count - 2000) < 150 for count in orders.values())


def test_between_includes_both_ends():
    stream = Stream("ends")
    assert {stream.between(2, 4) for _ in range(100)} == {2, 3, 4}
