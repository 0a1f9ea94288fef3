import pytest

from workbench.design.tables.table import tidy
from workbench.engine.editing.sheets import Column
from workbench.engine.errors import InputError

SPELLINGS = {
    "number": {
        "12.5": ["12.5", "12,5", "12.50", "1.25E+01", "１２．５", " +12.5\xa0"],
        "100": ["100", "100.0", "100,00", "1e2", "0100"],
        "1234.5": ["1,234.5", "1.234,5", "1\xa0234,5", "1'234.50"],
        "1234": ["1 234"],
        "1234567": ["1,234,567", "1.234.567"],
        "0.125": ["0,125", ".125"],
        "-3": ["−3"],
    },
    "time": {
        "23:05": ["23:05", "23:05:00", "11:05 PM", "11:05:00\u202fpm", "23.05", "23h05", "0.961805556"],
        "00:10": ["0:10", "12:10 a.m.", "1899-12-30 00:10:00"],
        "12:00": ["12 pm"],
    },
    "list": {"a, b": ["a,b", "a; b", "a | b", "a\nb", "['a', 'b']", "a, b,"], "": ["[]"]},
}


@pytest.mark.parametrize(
    ("kind", "typed", "meant"),
    [(kind, typed, meant) for kind, ways in SPELLINGS.items() for meant in ways for typed in ways[meant]],
)
def test_each_spelling_gives_one_text(kind, typed, meant):
    assert tidy(typed, Column("c", "", kind=kind)) == meant


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        *[("number", typed) for typed in ("L1", "nan", "n/a", "#DIV/0!", "about 3", "1e999", "1,2,3", "50%")],
        *[("time", typed) for typed in ("noon", "7", "23:05:30", "13:00 pm", "0.1234")],
        *[("text", typed) for typed in ("007", "1.0", "no", "1,5", "[a]", "10:30")],
    ],
)
def test_the_rest_is_left_for_the_game_to_judge(kind, typed):
    assert tidy(typed, Column("c", "", kind=kind)) == typed


def test_a_number_that_reads_two_ways_is_refused_with_a_remedy_that_works():
    column = Column("c", "", kind="number")
    with pytest.raises(InputError, match=r"1234 .*1\.2340"):
        tidy("1,234", column)
    assert tidy("1.2340", column, points_may_group=True) == tidy("1.234", column) == "1.234"
