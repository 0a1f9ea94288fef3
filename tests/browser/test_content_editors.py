import csv
import io
import re

import openpyxl
from playwright.sync_api import expect

from tests.browser.harness import open_tab
from tests.design.tables.sheet import workbook
from workbench.design.designs import Design
from workbench.design.tables import write_rows
from workbench.design.text.text_files import LARGEST_FILE_BYTES

BANK = Design()["riddles"].bank


def content(visit, game, tab):
    page = visit(f"/{game}")
    open_tab(page, "Content")
    open_tab(page, tab)
    return page


def press(page, name):
    page.get_by_role("button", name=name).filter(visible=True).click()


def cell(page, column, row):
    return page.get_by_label(f"{column}, row {row}", exact=True).filter(visible=True)


def status(page):
    return page.locator(".sheet [role=status]:visible").first  # two show for a moment as the tab changes


def drop(page, name, data):
    press(page, "Import a file")
    page.get_by_label("Drop a file here").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": data}
    )


def exported(page, format):
    with page.expect_download() as download:
        press(page, f"Export as {format}")
    return download.value.path().read_bytes()


def test_forty_riddles_from_a_spreadsheet_are_mended_in_the_page(visit):
    riddles = [
        {"ID": f"{n:03}", "Level": "L1", "Riddle": f"{n % 2 + 1} egg, {n % 3 + 1} meat"} for n in range(40)
    ]
    riddles[6]["Riddle"], riddles[30]["Riddle"] = "2 tomatto", "2 basil"
    page = content(visit, "riddles", "Riddle bank")
    drop(page, "forty.xlsx", write_rows(riddles, "xlsx"))
    press(page, "Replace the table")
    expect(status(page)).to_contain_text("2 errors to mend")
    expect(page.get_by_text('Did you mean "tomato"?')).to_be_visible()

    cell(page, "text", 7).fill("")
    cell(page, "text", 7).press_sequentially("5 tomat")
    expect(page.get_by_text('"tomat"')).to_be_visible()  # An answer comes in the middle of the word.
    page.keyboard.type("o")
    expect(status(page)).to_contain_text("1 error to mend")
    expect(cell(page, "text", 7)).to_be_focused()
    expect(cell(page, "text", 7)).to_have_value("5 tomato")

    open_tab(page, "Ingredients")
    expect(status(page)).to_contain_text("in the design")
    press(page, "Add a row")
    expect(page.locator("tbody:visible").last.locator("input").first).to_be_focused()
    page.keyboard.type("basil")
    page.keyboard.press("Tab")
    page.keyboard.type("1\n")
    expect(status(page)).to_contain_text(
        f"{len(Design()['riddles'].kitchen.ingredients) + 1} rows in the design"
    )
    open_tab(page, "Riddle bank")
    expect(status(page)).to_contain_text("40 rows in the design")


def test_sort_edit_export_changes_the_edited_row_and_text_stays_text(visit):
    deck = Design()["testimony"].deck
    page = content(visit, "testimony", "Deck")
    page.locator("th[data-column=id] button").click()
    expect(page.locator("th[data-column=id]")).to_have_attribute("aria-sort", "ascending")
    ids = [page.locator("tbody td:nth-child(2) input").nth(row).input_value() for row in range(3)]
    names = ['Log, "late" #4', "=1+1", '"><b id="bold">x</b>']
    page.locator("tbody td:nth-child(3) input").first.click()
    for name in names:
        page.keyboard.press("Control+A")
        page.keyboard.type(f"{name}\n")
    expect(page.locator("tbody td:nth-child(3) input").nth(2)).to_have_attribute("value", names[2])
    expect(status(page)).to_contain_text("in the design")
    assert ids != [card.id for card in deck[:3]]

    cells = list(openpyxl.load_workbook(io.BytesIO(exported(page, "XLSX"))).active.iter_rows(min_row=2))
    wanted = {card.id: card.name for card in deck} | dict(zip(ids, names, strict=True))
    assert [(row[0].value, row[1].value, row[1].data_type) for row in cells] == [
        (*pair, "s") for pair in wanted.items()
    ]
    expect(page.locator("#bold")).to_have_count(0)


def test_pasting_undoing_and_a_draft_that_outlives_a_reload(visit):
    page = content(visit, "riddles", "Riddle bank")
    cell(page, "text", 1).click()
    page.evaluate("navigator.clipboard.writeText('4 egg\\t1\\r\\n5 meat\\t2\\r\\n')")
    page.keyboard.press("Control+V")
    expect(cell(page, "text", 1)).to_have_value("4 egg")
    expect(status(page)).to_contain_text("in the design")
    rows = list(csv.reader(io.StringIO(exported(page, "CSV").decode("utf-8-sig"))))
    assert [row[1:3] for row in rows[1:3]] == [["4 egg", "1"], ["5 meat", "2"]]
    press(page, "Undo edit")
    expect(cell(page, "text", 1)).to_have_value(BANK[0].text)

    cell(page, "text", 2).fill("<i>2 tomatto")
    expect(status(page)).to_contain_text("to mend")
    page.reload()
    open_tab(page, "Content")
    open_tab(page, "Riddle bank")
    expect(cell(page, "text", 2)).to_have_value("<i>2 tomatto")
    press(page, "Discard the draft")
    expect(cell(page, "text", 2)).to_have_value(BANK[1].text)

    drop(page, "large.csv", b"x" * (LARGEST_FILE_BYTES + 1))
    expect(page.get_by_role("alert").filter(has_text="5 MB")).to_be_visible()


def test_the_text_editor_marks_errors_as_one_types(visit):
    page = content(visit, "riddles", "Files as text")
    expect(page.locator(".ace_comment:visible").first).to_be_visible()
    page.locator(".ace_content:visible").click()
    page.keyboard.press("Control+Home")
    page.keyboard.type("oops: 1\n")
    expect(page.get_by_text(re.compile(r"bank\.yaml, line 1:"))).to_be_visible()
    expect(page.locator(".ace_gutter-cell.ace_error")).to_have_count(1)
    page.keyboard.press("Control+Home")
    page.keyboard.type("# ")
    expect(status(page)).to_contain_text("This is the design")
    expect(page.locator(".ace_content:visible")).to_contain_text("# oops: 1")


def test_a_sheet_with_its_own_names_is_matched_once(visit, tmp_path):
    def upload(rows):
        (tmp_path / "mine.csv").write_text(f"Label,ATK,Rarity\n{rows}")
        press(page, "Import a file")
        page.locator("input[type=file]:visible, label.drop:visible input").set_input_files(
            tmp_path / "mine.csv"
        )

    page = visit("/testimony?tab=content&section=Deck")
    upload("Cold tea,5,Rare\n")
    expect(page.get_by_role("alert")).to_contain_text("min_power")
    for theirs, ours in {"Label": "name", "ATK": "min_power", "Rarity": "trust", "Rare": "SKETCHY"}.items():
        choice = page.get_by_label(f"Meaning of {theirs}", exact=True)
        choice.select_option(ours)
        expect(choice.get_by_role("option", name="Choose…")).to_have_count(0)
    page.get_by_role("button", name="Add to the table").click()
    expect(page.get_by_text(f"{len(Design()['testimony'].deck) + 1} rows in the design")).to_be_visible()
    upload("Warm tea,6,Rare\n")
    expect(page.get_by_label("Meaning of Rare", exact=True)).to_have_value("SKETCHY")
    expect(page.get_by_role("button", name="Add to the table")).to_be_visible()


def test_the_preview_asks_about_unclear_letters_and_offers_every_worksheet(visit):
    page = visit("/testimony?tab=content&section=Deck")
    drop(page, "a.csv", "name,min_power,proves\nÓrla,5,IDENTITY\n".encode("cp1252"))
    expect(page.get_by_role("alert")).to_contain_text("”rla")
    expect(page.get_by_role("button", name="Add to the table")).to_have_count(0)
    page.get_by_label("Meaning of encoding").select_option("windows-1252")
    expect(page.get_by_text("a.csv has 1 row")).to_be_visible()
    press(page, "Add to the table")
    expect(page.get_by_text(f"{len(Design()['testimony'].deck) + 1} rows in the design")).to_be_visible()
    pages = {name: [["name", "min_power", "proves"], [name, 5, "IDENTITY"]] for name in ("Base", "Promo")}
    drop(page, "a.xlsx", workbook(**pages))
    page.get_by_label("Meaning of Base").select_option("read")
    expect(page.get_by_text('The worksheet "Promo" was not read.')).to_be_visible()
    page.get_by_label("Meaning of Promo").select_option("read")
    expect(page.get_by_text("a.xlsx has 2 rows")).to_be_visible()
