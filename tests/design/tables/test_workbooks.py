import datetime
import io
import zipfile

import pytest

from tests.design.tables.sheet import THINGS, lines, rows, workbook
from workbench.design.tables import write_table
from workbench.engine.errors import InputError

GRID = [["id", "text"], ["a", "b"]]
OTHER = [["id", "text"], ["c", "d"]]


def rewritten(data, old, new):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out, "w") as target:
        assert any(old in source.read(name) for name in source.namelist())
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return out.getvalue()


def test_what_excel_retyped_is_read_as_it_was_typed():
    grid = [
        ["id", "text", "power", "start"],
        [7, True, 12.0, datetime.time(23, 5)],
        [8, 1.5, 0.1 + 0.2, datetime.timedelta(hours=2, minutes=5)],
        ["009", "x\xa0y ", "12,5", 125 / 1440],
    ]
    assert rows(workbook({"A2": "000"}, one=grid)) == [
        {"id": "007", "text": "true", "power": "12", "start_time": "23:05"},
        {"id": "8", "text": "1.5", "power": "0.3", "start_time": "02:05"},
        {"id": "009", "text": "x y", "power": "12.5", "start_time": "02:05"},
    ]


def test_the_table_may_stand_anywhere_on_the_page():
    data = workbook(one=[["Title"], [], [None, "Text", "ID"], [None, "b", "a"], [], [None, "d", "c"]])
    assert rows(data) == [{"id": "a", "text": "b"}, {"id": "c", "text": "d"}]
    assert lines(data, "a.xlsx") == [4, 6]


def test_a_wrong_size_in_the_file_hides_no_rows():
    assert rows(rewritten(workbook(one=GRID), b'ref="A1:B2"', b'ref="A1"')) == [{"id": "a", "text": "b"}]


@pytest.mark.parametrize(
    "pages",
    [
        {"notes": [["Read me"]], "data": GRID},
        {"old": OTHER, "Things": GRID},
        {"hidden": ["old"], "old": OTHER, "new": GRID},
    ],
)
def test_the_worksheet_is_the_one_that_fits(pages):
    assert rows(workbook(**pages)) == [{"id": "a", "text": "b"}]


def test_two_worksheets_that_fit_are_a_question():
    with pytest.raises(InputError, match=r'"one", "two".*"things"'):
        rows(workbook(one=GRID, two=OTHER))


def test_a_formula_gives_its_saved_result():
    data = workbook(one=[["id", "text", "power"], ["a", "b", "=1+1"]])
    assert rows(rewritten(data, b"</f><v />", b"</f><v>2</v>"))[0]["power"] == "2"


def test_cells_that_lost_their_text_are_all_named():
    grid = [["id", "text", "notes"], [datetime.date(2025, 1, 2), "#REF!", "#REF!"], ["b", "=A1"]]
    with pytest.raises(InputError) as refusal:
        rows(workbook(one=grid), "a.xlsx")
    assert [line.split(".")[1] for line in str(refusal.value).splitlines()] == [
        "xlsx, row 2, column id: The spreadsheet turned this into the date 2025-01-02",
        "xlsx, row 2, column text: The spreadsheet shows the error #REF! here",
        "xlsx, row 3, column text: This formula has no saved result",
    ]


def test_damaged_and_newer_workbooks_get_a_message():
    data = write_table([{"id": "a", "text": "b"}], THINGS, "xlsx")
    for damaged in (data[: len(data) // 2], rewritten(data, b"</sheetData>", b"<")):
        with pytest.raises(InputError, match="not a readable XLSX"):
            rows(damaged)
    with pytest.raises(InputError, match="format version 2"):
        rows(rewritten(data, b"workbench-table-1", b"workbench-table-2"))
