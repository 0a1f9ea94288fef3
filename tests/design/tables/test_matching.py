import pytest

import workbench as wb
from workbench.design.loading import shipped
from workbench.design.tables import preview_table, sheet_named
from workbench.design.tables.importing import match_for, pairings, remembering

THEIRS = """My cards, second draft
Label\tATK\tTrust\tSuit\tText
Tea\t5\tRare\tWho, Where\tHot, sweet, strong, dark, and, above all, left on the stairs all night
Mat\t7\tverified\tWho\tDamp
"""
MATCHES = ["--column", "Label=name", "--column", "ATK=power", "--column", "Suit=proves", "--column", "Text="]
VALUES = ["--value", "trust:rare=SKETCHY", "--value", "proves:Who=IDENTITY", "--value", "proves:Where="]
DECK = sheet_named("deck")[1]


def preview(*matches):
    settings = remembering(shipped("testimony"), [match_for(DECK, *each) for each in matches])
    table = preview_table(THEIRS.encode(), "a.tsv", DECK, settings.imports)
    return {(each.column, each.theirs): each.ours for each in pairings(settings, table)}


def test_a_preview_lists_the_files_columns_and_then_the_values_that_are_refused():
    known = {("", "Trust"): "trust", ("", "Text"): "flavor", ("trust", "Rare"): None}
    assert preview() == {("", "Label"): None, ("", "ATK"): None, ("", "Suit"): None, **known}
    later = preview(
        ("suit", "proofs"), ("Text", ""), ("who", "INTENT", "proves"), ("WHO", "IDENTITY", "proves")
    )
    assert (later["", "Text"], later["proves", "Who"], later["proves", "Where"]) == ("", "IDENTITY", None)


def test_a_header_with_none_of_our_names_is_found_below_its_title():
    table = preview_table(b"Cards\nLabel;ATK\nTea;5\n", "a.csv", DECK)
    assert (list(table.theirs), len(table.records)) == (["Label", "ATK"], 1)


def test_the_command_matches_columns_and_values_and_remembers_them(cli, tmp_path):
    file, folder = tmp_path / "cards.tsv", tmp_path / "design"
    file.write_text(THEIRS)
    cli("init", folder)
    refused = cli("import", "deck", file, "--design", folder)
    assert refused.status == 2
    assert all(words in refused.err for words in ("ATK", '"5", "7"', "--column"))

    assert cli("import", "deck", file, "--design", folder, *MATCHES, *VALUES, "--dry-run").status == 0
    assert wb.load(folder)["testimony.imports"] == []
    assert cli("import", "deck", file, "--design", folder, *MATCHES, *VALUES).err == ""
    file.write_text(THEIRS.replace("Tea", "Cocoa"))
    assert cli("import", "deck", file, "--design", folder).status == 0
    cards = [
        (c["name"], c["min_power"], c["trust"], c["proves"], c["flavor"])
        for c in wb.load(folder)["testimony.deck"]
    ]
    assert cards == [("Cocoa", 5, "SKETCHY", ["IDENTITY"], ""), ("Mat", 7, "VERIFIED", ["IDENTITY"], "")]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (["--column", "ATK"], "THEIRS=OURS"),
        (["--column", "ATK=powr"], "Unknown column"),
        (["--value", "a=b"], "COLUMN:"),
    ],
)
def test_a_bad_match_is_named(cli, tmp_path, given, message):
    (tmp_path / "cards.tsv").write_text(THEIRS)
    done = cli("import", "deck", tmp_path / "cards.tsv", "--dry-run", *given)
    assert (done.status, message in done.err) == (2, True)
