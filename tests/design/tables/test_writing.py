import csv
import io
import json
import math

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.design.tables.sheet import THINGS, rows
from workbench.design.tables import FORMATS, format_of, write_rows, write_table
from workbench.design.text.text_files import plain
from workbench.engine.errors import InputError

AWKWARD = [
    *(
        "=1+1",
        "'=x",
        "''-x",
        "'plain",
        "+1",
        "-3",
        "@me",
        'Log, "late" #4',
        "<b>x</b>",
        "007",
        "no",
        "null",
        "~",
    ),
    *(
        "10:30",
        "1e3",
        "a: b",
        "a;b;c",
        "a\tb",
        "two\n\nlines",
        "#N/A",
        "_x0041_",
        "Café 😀",
        "[a]",
        '"',
        "id",
    ),
]


@pytest.mark.parametrize("format", FORMATS)
def test_export_then_import_is_the_identity(format):
    table = [{"id": text, "text": text} for text in AWKWARD]
    table.append({"id": "a", "text": "b", "power": "-1.5", "proves": "no, 007", "start_time": "02:05"})
    assert rows(write_table(table, THINGS, format), f"a.{format}") == table


TEXTS = (
    st.text(
        st.sampled_from("'\"=+-@,;|\t\n :#\\{}[]`*&!%>") | st.characters(exclude_categories=["C"]), max_size=8
    )
    .map(lambda text: plain(text).strip())
    .filter(bool)
)


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=40)
@given(st.lists(st.fixed_dictionaries({"id": TEXTS, "text": TEXTS, "counts": TEXTS}), max_size=8))
def test_any_text_comes_back(format, table):
    assert rows(write_table(table, THINGS, format), f"a.{format}") == table


def test_no_text_runs_in_a_spreadsheet_and_numbers_stay_numbers():
    data = [{"=name": "=1+1", "mean": -0.5}, {"=name": " @x", "mean": np.float64("nan"), "n": np.int64(-3)}]
    assert list(csv.reader(io.StringIO(write_rows(data, "csv").decode()))) == [
        ["'=name", "mean", "n"],
        ["'=1+1", "-0.5", ""],
        ["' @x", "", "-3"],
    ]
    page = openpyxl.load_workbook(io.BytesIO(write_rows(data, "xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in page[2][:2]] == [("=1+1", "s"), (-0.5, "n")]


def test_json_rows_are_strict_json_with_a_version():
    data = [{"a": math.inf, "b": np.bool_(True), "c": ("x", "y")}]
    assert json.loads(write_rows(data, "json")) == {
        "version": 1,
        "rows": [{"a": None, "b": True, "c": "x, y"}],
    }


def test_a_workbook_records_no_time_of_writing(monkeypatch):
    first = write_rows([{"a": "\x1b"}], "xlsx")
    monkeypatch.setattr("time.time", lambda: 2e9)
    assert write_rows([{"a": "\x1b"}], "xlsx") == first


def test_a_name_asks_for_a_format():
    assert (format_of("a.b.YML"), format_of("x/a.xlsx")) == ("yaml", "xlsx")
    with pytest.raises(InputError, match='Did you mean "xlsx"'):
        format_of("a.xls")
