import pytest

from workbench.design.text.yaml_comments import merged_comments, with_comments_of
from workbench.engine.paths import CONTENT

BASE = """\
# Top
speed: 3  # old
name: "not # a comment"
prose: |
  # nor this

rows:
  - {id: one}
  # About two
  - {id: two}
"""


def test_every_shipped_file_is_taken_apart_and_put_together_unchanged():
    for path in CONTENT.glob("*/*.yaml"):
        text = path.read_text(encoding="utf-8")
        assert with_comments_of(text, text) == text, path


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        (("rows:", "# Mine\nrows:"), ("one}", "one}  # theirs")),
        (("# old", "# mine"), ("speed: 3", "speed: 4")),
        (("  # About two\n", ""), ("# Top", "# Their top")),
        (("two}\n", "two}\n# At the end\n"), ("{id: one}", "{id: zero}\n  - {id: one}")),
    ],
)
def test_changes_to_different_comments_are_both_kept(mine, theirs):
    both = BASE.replace(*mine).replace(*theirs)
    assert merged_comments(BASE, BASE.replace(*mine), BASE.replace(*theirs)) == both


@pytest.mark.parametrize("comment", ["# old", "# About two"])
def test_where_both_rewrote_a_comment_both_stay(comment):
    text = merged_comments(BASE, BASE.replace(comment, "# mine"), BASE.replace(comment, "# theirs"))
    assert (text.count("# mine"), text.count("# theirs"), text.count(comment)) == (1, 1, 0)


def test_a_comment_follows_a_row_that_the_other_side_moved():
    mine = BASE.replace("{id: one}", "{id: one}  # mine")
    theirs = BASE.replace("  - {id: one}\n", "") + "  - {id: one}\n"
    assert merged_comments(BASE, mine, theirs).endswith("  - {id: two}\n  - {id: one}  # mine\n")
