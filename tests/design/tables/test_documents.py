import json

import pytest

from tests.design.tables.sheet import lines, rows
from workbench.engine.errors import InputError

DATA = [{"id": "007", "text": "Café 😀", "power": 12}, {"id": "no", "text": "10:30"}]
EXPECTED = [{"id": "007", "text": "Café 😀", "power": "12"}, {"id": "no", "text": "10:30"}]
YAML = "- id: 007\n  text: Café 😀\n  power: 12.0\n# between\n- {ID: no, Riddle: 10:30, power: ~}\n"

AS_SAVED = {
    "a bare list": YAML,
    "under its name": f"---\nversion: 1\nothers: [a]\nthings:\n{YAML}",
    "the only list": f"title: x\nbank:\n{YAML}",
    "the only list that fits": f"others: [{{id: a}}]\nbank:\n{YAML}",
    "no-break spaces": YAML.replace(" ", "\xa0"),
    "a code fence": f"```yaml\n{YAML}```",
    "JSON on one line": json.dumps(DATA),
    "JSON with tabs": json.dumps({"version": 1.0, "things": DATA}, indent="\t", ensure_ascii=False),
    "JSON with a comment and a last comma": f"// draft\n{json.dumps(DATA)[:-1]},]",
    "an object a line": "\n".join(map(json.dumps, DATA)),
}


@pytest.mark.parametrize("name", ["a.yaml", "a.json", "a.csv"])
@pytest.mark.parametrize("way", AS_SAVED)
def test_each_shape_gives_the_same_rows(way, name):
    assert rows(AS_SAVED[way], name) == EXPECTED


def test_nested_values_become_cells():
    text = "- {id: a, text: b, proves: [X, Y], counts: {bread: 1, tomato: 2}, claim: {start: '2:05'}}"
    assert rows(text, "a.yaml") == [
        {"id": "a", "text": "b", "proves": "X, Y", "counts": "bread: 1, tomato: 2", "start_time": "02:05"}
    ]


def test_rows_know_their_lines():
    assert lines(YAML, "a.yaml") == [1, 5]
    assert lines(json.dumps({"things": DATA}, indent=1), "a.json") == [3, 8]
    assert lines("\n\n".join(map(json.dumps, DATA)), "a.jsonl") == [1, 3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"version: 2\nthings:\n{YAML}", "format version 2.*Upgrade"),
        (f"a:\n{YAML}b:\n{YAML}", 'under the name "things"'),
        ("just words", "Expected a list of rows"),
        ("- id: a\n  text: b\n- 2 egg\n", "line 3: Each row needs named values"),
        ("- id: a\n  text: b\n  counts: [[1]]\n", "line 1, column counts: This holds lists"),
        ("- id: a\n  text: b\n  powr: 1\n", 'Did you mean "power"'),
        ("- id: a\n  text: COOK: 1 egg\n", "line 2, column 13.*put quotes around"),
    ],
)
def test_what_is_unclear_gets_a_message(text, message):
    with pytest.raises(InputError, match=message):
        rows(text, "a.yaml")
