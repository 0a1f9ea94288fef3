"""Windows refuses to replace or remove a file that another program has open, with a `PermissionError`."""

import errno
from pathlib import Path

import pytest

from tests.design.test_saving import IN_THREE_FILES, files_in, save
from workbench.design import journal
from workbench.design.designs import load_design
from workbench.design.saving import init_folder, stored_texts
from workbench.engine.errors import InputError


@pytest.fixture
def hold(monkeypatch):
    """Holds a file open for some number of tries."""
    tries = {}

    def check(target, *named):
        if tries.get(Path(target), 0):
            tries[Path(target)] -= 1
            raise PermissionError(errno.EACCES, "Access is denied", *map(str, named))

    replace, unlink = Path.replace, Path.unlink
    monkeypatch.setattr(Path, "replace", lambda path, to: check(to, path) or replace(path, to))
    monkeypatch.setattr(Path, "unlink", lambda path, **how: check(path, path) or unlink(path, **how))
    monkeypatch.setattr(journal, "_PAUSES", (0,) * len(journal._PAUSES))
    return lambda path, times=-1: tries.update({path: times})


def everything_in(folder):
    found = (path for path in folder.rglob("*") if path.name != ".workbench-lock")
    return {path: path.is_file() and path.read_bytes() for path in found}


@pytest.mark.parametrize("name", ["riddles/bank.yaml", "testimony/settings.yaml"])
def test_a_save_that_meets_an_open_file_is_taken_back_whole_and_names_it(tmp_path, hold, name):
    init_folder(tmp_path)
    before = everything_in(tmp_path)
    hold(path := tmp_path / "content" / name)
    with pytest.raises(InputError, match=r"Nothing was saved.*another program") as refusal:
        save(tmp_path, IN_THREE_FILES)
    assert str(path) in str(refusal.value)
    assert everything_in(tmp_path) == before


def test_a_new_games_folder_goes_with_a_save_that_is_taken_back(tmp_path, hold):
    (tmp_path / "testimony").mkdir()
    for name, text in stored_texts("testimony").items():
        (tmp_path / name).write_text(text, "utf-8")
    before = everything_in(tmp_path)
    hold(tmp_path / "testimony/settings.yaml")
    with pytest.raises(InputError):
        save(tmp_path, IN_THREE_FILES)
    assert everything_in(tmp_path) == before


def test_a_save_outlasts_a_virus_scanner(tmp_path, hold):
    init_folder(tmp_path)
    for name in (*files_in(tmp_path), journal.JOURNAL):
        hold(tmp_path / "content" / name, 3)
    assert save(tmp_path, IN_THREE_FILES) == load_design(tmp_path)


@pytest.mark.parametrize("held", ["changed", "removed"])
def test_several_files_are_written_together_or_not_at_all(tmp_path, hold, held):
    journal.write_files({tmp_path / name: b"old" for name in ("first", "changed", "removed")})
    before = everything_in(tmp_path)
    hold(tmp_path / held)
    files = {"first": b"new", "more/added": b"new", "changed": b"new", "removed": None}
    with pytest.raises(InputError, match=f"{held}: Access is denied. Nothing was changed"):
        journal.write_files({tmp_path / name: data for name, data in files.items()})
    assert everything_in(tmp_path) == before


def test_an_export_over_a_workbook_that_excel_has_open_names_it(cli, tmp_path, hold):
    cli("export", "deck", path := tmp_path / "deck.xlsx")
    hold(path)
    done = cli("export", "deck", path, "--set", "testimony.deck.0.name=New")
    assert (done.status, list(tmp_path.iterdir())) == (2, [path])
    assert f"{path}: Access is denied" in done.err
