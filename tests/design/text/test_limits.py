"""Past a limit the refusal is clear, and comes within caps on memory and processor time."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.design.tables.sheet import rows, workbook
from workbench.design.text.text_files import LARGEST_FILE_BYTES, LONGEST_CELL, MOST_ROWS, MOST_TITLE_ROWS

MEMORY_CAP = 600_000_000
SECONDS_CAP = 40
READ_UNDER_CAPS = f"""
import json, pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, ({MEMORY_CAP}, {MEMORY_CAP}))
resource.setrlimit(resource.RLIMIT_CPU, ({SECONDS_CAP}, {SECONDS_CAP}))
from tests.design.tables.sheet import rows
from workbench.engine.errors import InputError
for path in pathlib.Path(sys.argv[1]).iterdir():
    try:
        rows(path.read_bytes(), path.name)
    except InputError as error:
        print(json.dumps([path.name, str(error)]))
"""
HEADER = "id,text\n"


def worksheet_ending_in(extra):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(one=[["id", "text"]]))) as source,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"</sheetData>", extra + b"</sheetData>"))
    return out.getvalue()


def doubling_aliases():
    return "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


TOO_MUCH = {
    "size.csv": (lambda: HEADER + "x" * LARGEST_FILE_BYTES, "limit of 5 MB"),
    "rows.csv": (lambda: HEADER + "a,b\n" * (MOST_ROWS + 1), "more than 5,000 rows"),
    "lines.csv": (lambda: HEADER + "\n" * 4_000_000 + "a,b", "more than 100,000 lines"),
    "cell.csv": (lambda: HEADER + "a," + "x" * (LONGEST_CELL + 1), "2,001 characters"),
    "long-cell.csv": (
        lambda: HEADER + "a," + "x" * 4_000_000,
        "4,000,000 characters, and the limit is 2,000",
    ),
    "columns.csv": (lambda: "id,text" + ",x" * 1_000_000, "more than 100 columns"),
    "quotes.csv": (lambda: HEADER + 'a,"b"c\n' * 90_000, "quotes do not pair up"),
    "rows.json": (lambda: json.dumps([{"id": "a"}] * (MOST_ROWS + 1)), "more than 5,000 rows"),
    "words.json": (lambda: json.dumps(["a"] * (MOST_ROWS + 1)), "more than 5,000 rows"),
    "values.json": (lambda: json.dumps([1] * 1_500_000), "limit of 150,000 values"),
    "nesting.json": (lambda: "[" * 1_000_000, "deeper than the limit of 20"),
    "doubling.yaml": (doubling_aliases, "limit of 150,000 values"),
    "aliases.yaml": (lambda: "- &a x\n" + "- *a\n" * 201, "limit of 200 aliases"),
    "repeats.yaml": (lambda: f"- &a {'x' * 1_000_000}\n" + "- *a\n" * 100, "10,000,000 characters"),
    "unpacked.xlsx": (lambda: worksheet_ending_in(b" " * 30_000_000), "unpacks to more than 10 MB"),
    "rows.xlsx": (lambda: worksheet_ending_in(b"<row><c><v>1</v></c></row>" * 9000), "more than 5,000 rows"),
    "formatted.xlsx": (lambda: worksheet_ending_in(b"<row/>" * 200_000), "100,000 used or formatted rows"),
    "cells.xlsx": (
        lambda: worksheet_ending_in(b"<row>%b</row>" % (b"<c/>" * 2_000_000)),
        "400,000 XML elements",
    ),
    "pages.xlsx": (lambda: workbook(**{f"p{n}": [] for n in range(51)}), "more than 50 worksheets"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_each_limit_refuses_under_the_caps(tmp_path):
    for name, (make, _) in TOO_MUCH.items():
        data = make()
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    done = subprocess.run(
        [sys.executable, "-c", READ_UNDER_CAPS, tmp_path], capture_output=True, cwd=Path(__file__).parents[3]
    )
    assert done.returncode == 0, done.stderr.decode()
    refusals = dict(map(json.loads, done.stdout.splitlines()))
    assert {
        name: refusals.get(name) for name, (_, why) in TOO_MUCH.items() if why not in refusals.get(name, "")
    } == {}


def test_a_table_at_the_limits_is_read():
    text = "Title\n" * MOST_TITLE_ROWS + HEADER + "a,b\n" * (MOST_ROWS - 1) + "a," + "x" * LONGEST_CELL
    assert len(rows(text)) == MOST_ROWS
