import csv
import io
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from workbench.design.designs import Design, load_design
from workbench.design.saving import folder_stamp, init_folder
from workbench.design.tables import FORMATS, imported, open_table, write_table
from workbench.engine.registry import game_named, game_names

FIXTURES = Path(__file__).parents[1] / "fixtures" / "files"
SHEETS = {sheet.name: (game, sheet) for game in game_names() for sheet in game_named(game).sheets}


@pytest.fixture
def folder(tmp_path):
    init_folder(tmp_path / "design")
    return tmp_path / "design"


def bank_of(folder):
    return [(riddle.id, riddle.text, riddle.level) for riddle in load_design(folder)["riddles"].bank]


def test_init_makes_a_design_with_the_settings_asked_for(cli, tmp_path):
    done = cli("init", tmp_path / "new", "--set", "testimony.rules.contested_percent=41", "--json")
    assert "content/riddles/bank.yaml" in done.json["files"]
    assert load_design(tmp_path / "new") == Design().edited({"testimony.rules.contested_percent": 41})
    assert cli("init", tmp_path / "new").status == 2


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("name", SHEETS)
def test_export_then_import_is_the_identity_on_every_shipped_table(name, format):
    game, sheet = SHEETS[name]
    settings = Design()[game]
    table = open_table(write_table(sheet.write(settings), sheet, format), f"a.{format}", sheet)
    assert table.problems == []
    assert imported(settings, table)[0] == settings


@pytest.mark.parametrize("format", FORMATS)
def test_awkward_card_names_survive_and_are_text_in_a_spreadsheet(cli, folder, tmp_path, format):
    names = ['Log, "late" #4', "=1+1", "<b>x</b>", "'=x", "007", "no"]
    changes = {f"testimony.deck.{place}.name": name for place, name in enumerate(names)}
    file = tmp_path / f"deck.{format}"
    assert (
        cli("export", "deck", file, *(f"--set={path}={name}" for path, name in changes.items())).status == 0
    )
    assert cli("import", "deck", file, "--design", folder).status == 0
    assert load_design(folder) == Design().edited(changes)
    if format == "xlsx":
        assert "f" not in {cell.data_type for row in openpyxl.load_workbook(file).active for cell in row}
    if format == "csv":
        assert list(csv.DictReader(io.StringIO(file.read_text("utf-8-sig"))))[1]["name"] == "'=1+1"


@pytest.mark.parametrize("name", ["bank", "deck"])
def test_a_content_file_imports_as_it_is(cli, folder, name):
    stamp = folder_stamp(folder)
    done = cli(
        "import", name, folder / "content" / SHEETS[name][0] / f"{name}.yaml", "--design", folder, "--json"
    )
    assert done.json["saved"]
    assert folder_stamp(folder) == stamp


def test_a_bank_from_excel_replaces_or_joins_the_bank(cli, folder, tmp_path):
    file = tmp_path / "bank.csv"
    file.write_bytes(
        "Crêpes déjà à côté, très;;\r\n;;\r\nLEVEL;Id; Text \r\nL1;crêpe;4 egg\r\nl2;007;3 bacon\r\n".encode(
            "cp1252"
        )
    )
    new, old = [("crêpe", "4 egg", 1), ("007", "3 bacon", 2)], bank_of(folder)
    assert cli("import", "bank", file, "--design", folder, "--dry-run").status == 0
    assert bank_of(folder) == old
    assert cli("import", "riddles", file, "--design", folder, "--append").status == 0
    assert bank_of(folder) == old + new
    again = cli("import", "bank", file, "--design", folder, "--append")
    assert (again.status, again.err.count("error: ")) == (2, 2)
    assert "10000" not in again.err.replace(str(tmp_path), "")
    assert cli("import", "bank", file, "--design", folder).status == 0
    assert bank_of(folder) == new


def test_a_failed_import_lists_every_error_and_changes_nothing(cli, folder, tmp_path):
    file = tmp_path / "bank.csv"
    file.write_text(
        'id,text,level,bonus\na,4 egg,1,\nb,2 tomatto,1,\nc,1 egg, 1 meat,1,2\nd,3 meat,1,"1,500"\n'
    )
    stamp = folder_stamp(folder)
    done = cli("import", "bank", file, "--design", folder)
    assert done.status == 2
    for part in ("line 3, column text (b)", '"tomato"', "line 4: This row has more", "line 5, column bonus"):
        assert part in done.err
    assert "line 2" not in done.err
    assert folder_stamp(folder) == stamp


@pytest.mark.parametrize("format", ["yaml", "json", "csv", "xlsx"])
def test_tables_of_version_1_still_open(cli, folder, format):
    assert cli("import", "bank", FIXTURES / f"bank-v1.{format}", "--design", folder).status == 0
    assert bank_of(folder) == [("007", "2 egg, 1 pepper", 1), ("=café", "Bacon with egg", 2)]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["import", "bank", "a.csv"], "--design DIR"),
        (["import", "bnak", "a.csv"], 'Did you mean "bank"'),
        (["import", "bank", "absent.csv", "--dry-run"], "Cannot read absent.csv"),
        (["export", "bank", "a.xls"], 'Did you mean "xlsx"'),
        (["export", "bank", "absent/a.csv"], "Cannot write"),
    ],
)
def test_mistakes_are_named(cli, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    done = cli(*words)
    assert done.status == 2
    assert message in done.err


def test_a_csv_export_loads_no_heavy_library():
    code = (
        "import sys; from workbench.cli.main import main\n"
        "try: main(['export', 'bank', '-'])\n"
        "finally: assert not {'openpyxl', 'pandas', 'panel'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert b"id,text,level" in done.stdout
