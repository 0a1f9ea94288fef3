"""Files that could be taken for something else. Each gives the right value, or saves nothing and says why."""

import pytest
import yaml

import workbench as wb
from tests.design.tables.sheet import THINGS, rows, workbook
from workbench.design.saving import init_folder
from workbench.design.tables import write_rows, write_table
from workbench.engine.errors import InputError

FILLER = [f"Hall light {number}" for number in range(40)]
HEADER = ["name", "min_power", "proves"]
CONFLICT = "<<<<<<< ours\n{0}\n=======\n{0}\n>>>>>>> theirs\n"


@pytest.fixture
def folder(tmp_path):
    init_folder(tmp_path / "design")
    return tmp_path / "design"


@pytest.fixture
def take(cli, folder, tmp_path):
    def run(data, *options, name="cards.csv"):
        (tmp_path / name).write_bytes(data)
        return cli("import", "deck", tmp_path / name, "--design", folder, *options)

    return run


def deck(names, encoding):
    return "".join([",".join(HEADER), *(f"\n{name},5,IDENTITY" for name in names)]).encode(encoding)


def names_in(folder):
    return [card["name"] for card in wb.load(folder)["testimony.deck"]]


def rename_first_card(folder, written):
    file, name = folder / "content/testimony/deck.yaml", names_in(folder)[0]
    file.write_bytes(file.read_bytes().replace(f"name: {name}".encode(), b"name: " + written, 1))


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Fenêtre ouverte à minuit", "Un garçon très pressé", "Clé oubliée"], "cp1252"),
        (["Herr Krüger"], "mac_roman"),
        (["Żółta łyżka", "Ktoś zamknął drzwi"], "cp1250"),
        (["Někdo přišel", "Lednička"], "cp1250"),
        (["Дверь открыта"], "cp1251"),
        (["台所の電気"], "cp932"),
    ],
)
def test_a_few_foreign_words_among_many_english_ones_come_straight_in(names, encoding):
    text = "".join(["id,text", *(f"\na,{name}" for name in names + FILLER)])
    assert [row["text"] for row in rows(text.encode(encoding))] == names + FILLER


def test_letters_that_could_be_either_are_asked_about_once(take, folder):
    before, asked = names_in(folder), take(deck(["Órla", *FILLER], "cp1252"))
    assert (asked.status, names_in(folder)) == (2, before)
    assert all(words in asked.err for words in ("Órla", "”rla", "--encoding", "windows-1252", "mac-roman"))
    assert take(deck(["Órla"], "cp1252"), "--encoding", "Windows-1252").status == 0
    assert names_in(folder) == ["Órla"]
    for names, encoding in ((["Órla’s"], "cp1252"), (["Órla"], "utf-8"), (["Дверь открыта"], "cp1251")):
        assert (take(deck(names, encoding)).status, names_in(folder)) == (0, names)
    assert 'Unknown encoding "klingon"' in take(deck(["Órla"], "cp1252"), "--encoding", "klingon").err


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("8 – 9", "cp1252"), ("Pół", "cp1250"), ("Crêpes", "cp1252"), ("½ at £3", "cp1252")],
)
def test_too_little_to_go_on_is_never_guessed(text, encoding):
    with pytest.raises(InputError, match="more than one way"):
        rows(f"id,text\na,{text}".encode(encoding))


def test_a_design_folder_is_never_read_with_garbled_letters(folder):
    rename_first_card(folder, "Żółta łyżka".encode("cp1250"))
    assert names_in(folder)[0] == "Żółta łyżka"
    init_folder(other := folder.with_name("other"))
    rename_first_card(other, "Órla".encode("cp1252"))
    with pytest.raises(InputError, match=r"(?s)deck\.yaml.*Órla.*UTF-8"):
        wb.load(other)


def test_rows_pasted_from_a_file_in_another_encoding_are_refused():
    with pytest.raises(InputError, match="line 3"):
        rows("id,text\na,Café\n".encode() + "b,Un garçon très pressé\nc,d\n".encode("cp1252"))


def test_a_comma_in_braces_asks_for_quotes():
    with pytest.raises(InputError, match=r'line 2: .*"3 egg".*quotes'):
        rows("- {id: a, text: b, power: }\n- {id: c, text: 1 bread, 3 egg}\n", "a.yaml")


def test_a_hash_that_cuts_text_short_is_named(folder, caplog):
    with pytest.raises(InputError, match=r'line 2: .*#.*comment.*"Room".*quotes'):
        rows("- id: a\n  text: Room #12 key\n", "a.yaml")
    remarks = "- id: a  # first\n  text: 'Room #12' #quoted\n  power: 5 #was 4\n"
    assert rows(remarks, "a.yaml") == [{"id": "a", "text": "Room #12", "power": "5"}]
    rename_first_card(folder, b"Room #12 key")
    wb.load(folder)
    assert all(words in caplog.text for words in ("deck.yaml, line", "comment", '"Room"'))


@pytest.mark.parametrize(
    ("name", "start", "row"),
    [("a.yaml", "- id: a", "  text: b"), ("a.csv", "id,text", "a,b"), ("a.json", "[", '{"id": "a"}')],
)
def test_a_merge_conflict_is_one_error_with_its_line(name, start, row):
    with pytest.raises(InputError, match=rf"^{name}, line 2: .*merge conflict[^\n]*$"):
        rows(f"{start}\n{CONFLICT.format(row)}", name)


def test_a_merge_conflict_in_a_design_folder_is_named(folder):
    (folder / "content/testimony/more.yaml").write_text(CONFLICT.format("a: 1"))
    with pytest.raises(InputError, match=r"more\.yaml, line 1: .*merge conflict"):
        wb.load(folder)


def test_blank_rows_with_unticked_boxes_are_passed_over():
    grid = [["id", "text", "counts"], ["no", "false", "no"], [None, None, False], [None, None, True]]
    wanted = [{"id": "no", "text": "false", "counts": "no"}, {"counts": "true"}]
    assert rows(workbook(one=grid)) == rows("id,text,counts\nno,false,no\n,,FALSE\n,,true\n,,No") == wanted


def test_worksheets_that_were_not_read_are_named_and_can_be_chosen(take, folder):
    def book(power):
        more = [["Promo cards"], HEADER[::-1], ["IDENTITY", power, "Mat"]]
        return workbook(Deck=[HEADER, ["Tea", 5, "IDENTITY"]], Promo=more, Notes=[["Ask Bo"]], Blank=[])

    said = take(book(6)).err
    assert ('"Promo"' in said, '"Notes"' in said, "Blank" in said) == (True, True, False)
    both = ["--sheet", "Deck", "--sheet", "promo"]
    assert 'row 3, column min_power (mat): In "Promo"' in take(book("lots"), *both).err
    assert (take(book(6), *both).status, names_in(folder)) == (0, ["Tea", "Mat"])
    assert (take(book(7)).status, names_in(folder)) == (0, ["Tea", "Mat"])
    assert (take(book(7), "--sheet", "Promo").status, names_in(folder)) == (0, ["Mat"])
    assert 'Unknown worksheet "Prom"' in take(book(7), "--sheet", "Prom").err


@pytest.mark.parametrize(("shown_as", "value"), [('0"%"', 12), ("0\\%", 12), ("0_%", 12), ("0%", 0.12)])
def test_only_a_real_percent_format_multiplies(shown_as, value):
    [row] = rows(workbook({"B2": shown_as}, one=[["id", "text"], ["a", value]]))
    assert row["text"] == ("12%" if value < 1 else "12")


def test_an_emoji_stored_in_halves_is_whole():
    assert rows(workbook(one=[["id", "text"], ["a", "1 _xD83E__xDD5A_"]]))[0]["text"] == "1 🥚"


@pytest.mark.parametrize("name", ["Null", "NULL"])
def test_a_card_may_be_named_null(take, folder, name):
    rename_first_card(folder, name.encode())
    assert names_in(folder)[0] == name
    card = f"- {{id: a, name: {name}, min_power: 5, max_power: NULL, proves: [IDENTITY], flavor: null}}"
    assert take(card.encode(), name="cards.yaml").status == 0
    assert [(each["name"], each["flavor"]) for each in wb.load(folder)["testimony.deck"]] == [(name, "")]


def test_tiny_and_huge_numbers_are_numbers_to_any_yaml_reader():
    data = [{"p": 1e-05, "q": 2.5e-07, "r": 1e22}]
    assert yaml.safe_load(write_rows(data, "yaml"))["rows"] == data
    written = write_table([{"id": "a", "text": "b", "power": "1e-05"}], THINGS, "yaml")
    assert yaml.safe_load(written)["things"][0]["power"] == 1e-05
    assert rows(written, "a.yaml")[0]["power"] == "0.00001"
