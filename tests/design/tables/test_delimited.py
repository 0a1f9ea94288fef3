import unicodedata

import pytest

from tests.design.tables.sheet import THINGS, lines, rows
from workbench.design.tables import open_table
from workbench.engine.errors import InputError

CLEAN = 'id,text,power\ncafé,"2 egg, 1 bread",12\n007,Olives,3\nno,Pepper,\n'
EXPECTED = [
    {"id": "café", "text": "2 egg, 1 bread", "power": "12"},
    {"id": "007", "text": "Olives", "power": "3"},
    {"id": "no", "text": "Pepper"},
]
SEMICOLONS = "id;text;power\ncafé;2 egg, 1 bread;12\n007;Olives;3\nno;Pepper;\n"

AS_SAVED = {
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "a separator hint": "sep=^\n" + SEMICOLONS.replace(";", "^"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "titles": 'Riddles; draft "3", by id\n\nExported: today\n' + CLEAN,
    "group names above the header": "ID,Text,\n" + CLEAN,
    "a title in brackets": "[Draft] riddles\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,\n   \n") + ",,\n" * 200_000,
    "other headers": CLEAN.replace("id,text,power", " ID ,Riddle,Power*"),
    "more columns": CLEAN.replace("\n", ",x,\n"),
    "padding": CLEAN.replace(',"', ' , "').replace('",', '" , '),
    "the header twice": CLEAN.replace("007", "id,text,power\n007"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "accents apart": unicodedata.normalize("NFD", CLEAN),
    "a code fence": f"```csv\n{CLEAN}```\n",
    "Markdown": "|id|text|power|\n|---|:-:|---|\n|café|2 egg, 1 bread|12|\n| 007|Olives|3|\n|no|Pepper||\n",
}


@pytest.mark.parametrize("way", AS_SAVED)
def test_a_file_as_people_save_it_reads_as_the_clean_one(way):
    assert rows(AS_SAVED[way]) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman"])
def test_encodings(encoding):
    assert rows(CLEAN.encode(encoding)) == EXPECTED


@pytest.mark.parametrize("name", ["a.CSV", "a.txt", "a.tsv", "a.xlsx", "a.yaml", "a.json", "a"])
def test_the_name_does_not_decide(name):
    assert rows(CLEAN, name) == EXPECTED


def test_lines_count_titles_empty_rows_and_breaks_inside_cells():
    assert lines('Title\n\ntext,id\n"a\nb",1\n\nc,2\n', "a.csv") == [4, 7]


def test_tabs_with_no_quoting_keep_their_quotes():
    assert rows('id\ttext\na\t"late" night\n') == [{"id": "a", "text": '"late" night'}]


def test_every_fault_of_the_file_comes_at_once_and_the_good_rows_are_read():
    text = 'id,text,power\na,"open,1\nb,2 egg, 1 bread,1\nc,"fine",1\nd,x,"1,250"\ne,\x1b[1mx,1\n'
    table = open_table(text.encode(), "a.csv", THINGS)
    assert sorted((error.line, error.rule, error.column) for error in table.errors) == [
        (2, "quotes", None),
        (3, "extra_cells", None),
        (5, "unreadable_cell", "power"),
        (6, "unreadable_cell", "text"),
    ]
    assert "c" in [record.cells["id"] for record in table.records]


def test_only_an_encoding_that_was_guessed_is_named():
    saved = [CLEAN.encode(), CLEAN.encode("utf-16"), b"id,text\na,b", "id,text\na,jabłko".encode("cp1250")]
    assert [open_table(data, "a.csv", THINGS).guessed_encoding for data in saved] == [
        "",
        "",
        "",
        "windows-1250",
    ]


def test_an_extra_column_is_a_warning():
    table = open_table(b"id,text,author\na,b,c\n", "a.csv", THINGS)
    assert [(problem.severity, problem.rule) for problem in table.problems] == [("warning", "extra_column")]


def test_a_note_in_brackets_after_a_header_makes_no_difference():
    assert rows("ID,Text [en],Power (1-9)\na,b,3\n") == rows("id,text,power\na,b,3\n")
    assert rows("id,Text (old),text\na,old,new\n") == [{"id": "a", "text": "new"}]


def test_a_columns_own_name_wins_over_an_alias():
    assert rows("riddle,id,text\nold,a,new\n") == [{"id": "a", "text": "new"}]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "things.csv is empty"),
        (b"a,b\n1,2\n", "columns.*id, text"),
        (b"Title\nid,txet\n1,2\n", 'header on line 2 lacks a column for: text. It has "id", "txet"'),
        (b"id,text,powr\n1,2,3\n", 'line 1: Unknown column "powr". Did you mean "power"'),
        (b"id,text,Text\n1,2,3\n", '"text" and "Text" both give the text'),
        (b"id;text;power\na;b;1.250\n", 'line 2, column power: "1.250" could mean 1250 or 1.25'),
        ("id,text\na,café ".encode() + "café".encode("cp1252"), "unknown encoding, the first on line 2"),
        (b"\xd0\xcf\x11\xe0rest", "old Excel file"),
    ],
)
def test_what_is_unclear_gets_a_message(data, message):
    with pytest.raises(InputError, match=message):
        rows(data)
