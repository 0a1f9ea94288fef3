import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.design.text import yaml_writing
from workbench.design.text.yaml_reading import read_yaml
from workbench.design.text.yaml_round_trip import updated

TEXT = """\
# Café heading
rules:
  speed:   3     # aligned
  name: "Ana"
  empty:
  mix: {a: 1,  b: 2}  # relative
bank:
  # Level 1
  - id: one   # first
    tags: [x, y]
  # About two
  - id: two
    prose: >-
      Folded
      words

  # Level 2
  - {id: three, at: "23:05"}
  - {id: four}
plain:
- a  # ay
- b  # bee
# The end
"""


def data_of(text):
    return read_yaml(text, "test").data


def after(change, text=TEXT):
    old, new = data_of(text), data_of(text)
    change(new)
    result = updated(text, old, new)
    assert data_of(result) == new
    return result


@pytest.mark.parametrize(
    ("change", "was", "becomes"),
    [
        (lambda d: None, "", ""),
        (lambda d: d["rules"].update(speed="fast"), "  3     #", "fast     #"),
        (lambda d: d["rules"].update(name="Bo"), '"Ana"', '"Bo"'),
        (lambda d: d["rules"].update(empty="no"), "empty:", 'empty: "no"'),
        (lambda d: d["rules"]["mix"].update(c="a, b"), " b: 2}", 'b: 2, c: "a, b"}'),
        (lambda d: d["bank"][0].update(id="uno"), "id: one ", "id: uno "),
        (lambda d: d["bank"][0]["tags"].pop(0), "[x, y]", "[y]"),
        (lambda d: d["bank"][1].update(prose="Short"), ">-\n      Folded\n      words", "Short"),
        (lambda d: d["bank"].append({"id": "five"}), "four}\n", "four}\n  - {id: five}\n"),
        (lambda d: d["bank"].pop(0), "  - id: one   # first\n    tags: [x, y]\n", ""),
        (lambda d: d["bank"].pop(2), '  - {id: three, at: "23:05"}\n', ""),
        (lambda d: d["plain"].clear(), "plain:\n- a  # ay\n- b  # bee", "plain: []"),
    ],
)
def test_only_what_changed_is_written_again(change, was, becomes):
    assert was in TEXT
    assert after(change) == TEXT.replace(was, becomes)


def test_comments_move_with_their_items():
    text = after(lambda data: data["bank"].reverse())
    assert text.index("four") < text.index("# About two\n  - id: two") < text.index("# Level 1\n  - id: one")
    assert text.count("#") == TEXT.count("#")


def test_a_remark_moves_with_its_item():
    text = "plain:\n- a  # ay\n- b  # bee\n"
    assert after(lambda data: data["plain"].reverse(), text) == "plain:\n- b  # bee\n- a  # ay\n"


def test_comments_inside_brackets_outlast_a_change_there():
    text = "a: [one,  # first\n    # second\n    two]\nb: c\n"
    assert after(lambda data: data.update(b="d"), text) == text.replace("b: c", "b: d")
    changed = after(lambda data: data["a"].append("three"), text)
    assert "# first" in changed and "# second" in changed


def test_aliases_are_spelled_out_so_that_a_change_stays_in_one_place():
    text = "a: &shared {x: one}  # kept\nb: *shared\nc:\n  <<: *shared\n  z: two\n"
    assert "# kept" in after(lambda data: data["a"].update(x="new"), text)


WORDS = st.sampled_from(["a", "no", "007", "x: y", "# z", "é\xa0", "two\nlines", "", "-", "[", "😀\u2028"])
VALUES = st.recursive(
    st.none() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for member in value.values() if isinstance(value, dict) else value:
            yield from containers(member)


@settings(max_examples=50)
@given(st.data())
def test_any_series_of_edits_reads_back(draws):
    text, old = TEXT, data_of(TEXT)
    for _ in range(3):
        new = copy.deepcopy(old)
        places = list(containers(new))
        place = places[draws.draw(st.integers(0, len(places) - 1))]
        keys = list(place) if isinstance(place, dict) else list(range(len(place)))
        action = draws.draw(st.sampled_from(["add", "set", "remove", "move"] if keys else ["add"]))
        if action != "add":
            key = draws.draw(st.sampled_from(keys))
            value = draws.draw(VALUES) if action == "set" else place.pop(key)
        else:
            key, value = draws.draw(WORDS) if isinstance(place, dict) else 0, draws.draw(VALUES)
        if isinstance(place, list) and action in ("add", "move"):
            place.insert(draws.draw(st.integers(0, len(place))), value)
        elif action != "remove":
            place[key] = value
        if new:
            text, old = updated(text, old, new), new
            assert repr(data_of(text)) == repr(new)


@given(
    st.dictionaries(
        st.text(max_size=5).filter(lambda key: key != "<<"), VALUES | st.text(max_size=8), min_size=1
    )
)
def test_whatever_is_written_reads_back(data):
    assert data_of(yaml_writing.block(data)) == data
