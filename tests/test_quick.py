from pathlib import Path

from tests.quick import SETUP, chosen, read_notes

NOTES = {
    "tests/a/test_many.py": {"test_cheap": 1},
    "tests/a/test_few.py": {"test_cheap": 1, "test_dear": 30},
    "tests/b/test_served.py": {"test_cheap": 1, SETUP: 30},
}
FEW = ["tests/a/test_few.py::test_cheap", "tests/a/test_few.py::test_dear"]


def test_more_tests_make_it_no_longer_and_crowd_out_no_file():
    many = [f"tests/a/test_many.py::test_new[{case}]" for case in range(1000)]
    taken = chosen([*many, *FEW, "tests/b/test_served.py::test_cheap"], NOTES, 10)
    assert len(taken) == 10
    assert taken - set(many) == {FEW[0]}


def test_a_new_file_counts_as_its_neighbours_do():
    notes = {"tests/a/test_old.py": {"test_it": 1}, "tests/b/test_old.py": {"test_it": 30}}
    new = ["tests/a/deeper/test_new.py::test_it", "tests/b/test_new.py::test_it"]
    assert chosen(new, notes, 20) == {new[0]}


def test_every_layer_has_a_part_in_it():
    root = Path(__file__).parents[1]
    notes = {file: noted for file, noted in read_notes().items() if (root / file).exists()}
    tests = [f"{file}::{name}" for file, noted in notes.items() for name in noted if name != SETUP]
    layers = {path.parent.name for path in root.glob("workbench/*/__init__.py")}
    assert layers | {"releases"} <= {test.split("/")[1] for test in chosen(tests, notes)}
