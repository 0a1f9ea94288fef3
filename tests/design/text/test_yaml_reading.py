import pytest

from workbench.design.text.yaml_reading import read_yaml
from workbench.engine.errors import InputError


def test_scalars_stay_as_written():
    text = "a: [007, no, 1.50, ~, 'null']\nb: {start: 10:30}\nc:\n"
    assert read_yaml(text, "a").data == {
        "a": ["007", "no", "1.50", None, "null"],
        "b": {"start": "10:30"},
        "c": None,
    }


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_place_knows_its_line_or_that_of_what_holds_it(line_end):
    document = read_yaml("# c\na:\n  - x: 1\n\n    y: 2\n".replace("\n", line_end), "a")
    assert [document.line_of(place) for place in [("a",), ("a", 0, "y"), ("a", 0, "absent")]] == [2, 5, 3]


def test_json_escapes():
    assert read_yaml(r'["\ud83d\ude00", "\\ud83d\\ude00", "a\/b"]', "a").data == [
        "😀",
        r"\ud83d\ude00",
        "a/b",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\na: 2", 'line 2: "a" is given twice'),
        ("a:\n\tb: 1", "line 2, column 1.*Indent with spaces"),
        ('a: "open\nb: 1\nc: 2', "may start on line 1"),
        ("a: 1\nb: x\0", "line 2: .*invisible"),
        ("a: 1\n---\nb: 2", "line 3: a second document"),
        ("a: &x [*x]", "no finished anchor"),
        (r'a: "\ud83d"', "half of a character"),
        (r'a: "\UFFFFFFFF"', "not valid YAML"),
        ("%YAML 3.0\n---\na: 1", "not valid YAML"),
        ("%YAML 1.3\n---\na: 1", "not valid YAML"),
    ],
)
def test_errors_name_the_line_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_yaml(text, "a.yaml")
