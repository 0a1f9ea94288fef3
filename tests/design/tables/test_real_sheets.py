"""The kinds of file that designers bring, each with its right values."""

import io
import json

import openpyxl
import pytest

import workbench as wb
from tests.design.tables.sheet import rows, workbook
from tests.design.tables.test_workbooks import rewritten
from workbench.design.loading import shipped
from workbench.design.tables import imported, open_table, sheet_named
from workbench.engine.errors import InputError


def read(table, data, settings=None, name="file.csv"):
    game, sheet = sheet_named(table)
    data = data.encode() if isinstance(data, str) else data
    return imported(settings or shipped(game), open_table(data, name, sheet))


def deck(data, settings=None):
    changed, problems = read("deck", data, settings)
    assert changed, problems
    return changed.deck


def merged(grid, *ranges):
    book = openpyxl.load_workbook(io.BytesIO(workbook(one=grid)))
    for each in ranges:
        book.active.merge_cells(each)
    book.save(out := io.BytesIO())
    return out.getvalue()


def test_a_merged_cell_holds_for_all_its_rows_and_no_further():
    grid = [["Name", "Power", "Trust"], ["a", 5, "Sketchy"], ["b", 6], ["c", 7], ["d", 8]]
    assert [card.trust for card in deck(merged(grid, "C2:C4"))] == ["SKETCHY"] * 3 + ["VERIFIED"]


def test_a_card_merged_over_two_rows_is_one_card_under_a_header_of_two_rows():
    grid = [["Cards"], ["Name", "Power", "Claim"], [None, None, "Start", "End"], ["a", 5, "1:00", "1:30"]]
    (card,) = deck(merged(grid, "A1:D1", "A2:A3", "B2:B3", "C2:D2", "A4:A5", "B4:B5"))
    assert (card.name, card.claim.start, card.claim.end) == ("a", "01:00", "01:30")


def test_a_strict_open_xml_workbook_is_read():
    data = workbook(one=[["id", "text"], ["a", "b"]])
    for part in (b"spreadsheetml", b"officeDocument"):
        data = rewritten(
            data, b"schemas.openxmlformats.org/%b/2006/" % part, b"purl.oclc.org/ooxml/%b/" % part
        )
    assert rows(data) == [{"id": "a", "text": "b"}]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3:15-3:20", ("03:15", "03:20")),
        ("23:50 – 00:05", ("23:50", "00:05")),
        ("11:50 PM to 12:05 AM", ("23:50", "00:05")),
        ("11:10-11:50 PM", ("23:10", "23:50")),
        ("11:50-12:20 am", ("23:50", "00:20")),
        ("4:45 AM", ("04:45", "04:45")),
    ],
)
def test_one_time_column_gives_both_ends(typed, meant):
    (card,) = deck(f"Name,Power,Time\na,5,{typed}\n")
    assert (card.claim.start, card.claim.end) == meant


def test_an_end_that_was_forgotten_is_still_an_error():
    assert [each.column for each in read("deck", "name,power,start,end\na,5,1:00,\n")[1]] == ["end"]


def test_notions_links_are_no_part_of_a_name():
    first, second = shipped("testimony").counters[:2]
    page = "0a" * 16
    links = f"{first.name} (DB/A%20(b),%20{page}.md), {second.name} (https://www.notion.so/{page}?pvs=21)"
    assert deck(f'Name,Power,Refutes\na,5,"{links}"\n')[0].refutes == (first.id, second.id)


def test_a_known_name_is_matched_before_a_list_is_split():
    settings, _ = read(
        "counters", 'name,targets\n"Lock, side door",INTENT\nLock,INTENT\nCat + mouse,INTENT\n'
    )
    (card,) = deck('name,power,refutes\na,5,"lock, side door; Cat + mouse, Lock"\n', settings)
    assert card.refutes == ("lock_side_door", "cat_mouse", "lock")


def test_a_quantity_is_explained_and_a_card_with_none_is_named():
    changed, problems = read("deck", "Name,Power,Copies\nTea,5,4\nCut idea,6,0\n")
    assert changed is None
    assert [(each.severity, each.line) for each in problems] == [("warning", None), ("error", 3)]
    assert "each card once" in problems[0].message
    assert '"Cut idea"' in problems[1].message
    assert len(deck("Name,Power,Copies\nTea,5,4\n")) == 1


def test_a_row_of_totals_is_no_card_but_a_card_may_be_called_total():
    changed, problems = read("deck", "Name,Power,Proves\nTotal,5,INTENT\nTea,6,\nTOTAL:,11,\n")
    assert [card.name for card in changed.deck] == ["Total", "Tea"]
    assert [(each.rule, each.line) for each in problems] == [("total_row", 4)]


def test_a_columns_plural_is_the_same_column():
    riddle = {"id": "a", "text": "1 egg, no cheese", "levels": 2, "excludes": ["cheese"]}
    changed, _ = read("bank", json.dumps([riddle]), name="a.json")
    assert (changed.bank[0].level, changed.bank[0].exclude) == (2, "cheese")


def test_a_key_beside_the_rows_does_not_pass_in_silence():
    text = "trust: SKETCHY\ndeck:\n- {name: a, power: 5}\n"
    assert [(each.line, '"trust"' in each.message) for each in read("deck", text, name="a.yaml")[1]] == [
        (1, True)
    ]


@pytest.mark.parametrize(
    "code",
    ["const bank = [\n  {id: 'a'},\n];", "// mine\nexport default [{id: 'a'}]", "BANK = [dict(id=1)]"],
)
def test_program_code_is_called_so(code):
    with pytest.raises(InputError, match=r"program code.*JSON, CSV"):
        read("bank", code, name="bank.ts")


def test_a_value_is_read_alike_in_a_content_file_a_hand_file_and_a_command(cli, tmp_path):
    claim = {"start": "3:15 AM", "end": "3.20"}
    cards = [{"id": "a", "power": "10,0", "proves": "identity; intent", "claim": claim}]
    hand = {
        "id": "mine",
        "difficulty": "HARD",
        "type": "Tight margins",
        "resistance": 9,
        "turns": 2,
        "cards": cards,
    }
    design = wb.load()
    design.update({"testimony.hands": [hand], "testimony.tutorial": []})
    (kept,) = design["testimony.hands"]
    assert (kept["difficulty"], kept["type"]) == ("hard", "tight_margins")
    assert (kept["cards"][0]["power"], kept["cards"][0]["proves"]) == (10, ["IDENTITY", "INTENT"])
    assert (kept["cards"][0]["claim"]["start"], kept["cards"][0]["claim"]["end"]) == ("03:15", "03:20")
    (tmp_path / "hand.json").write_text(json.dumps(hand))
    done = cli("testimony", "play", tmp_path / "hand.json", "--moves", "a", "--json")
    assert (json.loads(done.out)["status"], done.err) == ("won", "")
    cli(
        "init",
        tmp_path / "d",
        "--set",
        "riddles.pace.walk_seconds=0,5",
        "--set",
        "riddles.bonus.granted=On appearing",
    )
    saved = wb.load(tmp_path / "d")
    assert (saved["riddles.pace.walk_seconds"], saved["riddles.bonus.granted"]) == (0.5, "on_appearing")


def test_every_unknown_key_of_a_hand_file_is_named(cli, tmp_path):
    card = {
        "id": "a",
        "power": 9,
        "rarity": "rare",
        "claim": {"start": "1:00", "end": "1:00", "room": "HALL"},
    }
    (tmp_path / "hand.json").write_text(json.dumps({"author": "me", "cards": [card]}))
    warnings = cli("testimony", "solve", tmp_path / "hand.json").err.splitlines()
    assert [line.split(": ", 2)[2].split(" is not")[0] for line in warnings] == [
        'The key "author"',
        'cards.0: The key "rarity"',
        'cards.0.claim: The key "room"',
    ]
    (tmp_path / "dealt.json").write_text(cli("testimony", "week", "--json").out.splitlines()[0])
    assert cli("testimony", "solve", tmp_path / "dealt.json").err == ""
