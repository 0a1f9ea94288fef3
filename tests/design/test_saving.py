import difflib
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import workbench as wb
from workbench.design import journal
from workbench.design.designs import Design, load_design
from workbench.design.loading import settings_from_texts
from workbench.design.saving import (
    FolderChanged,
    design_files,
    folder_stamp,
    game_texts,
    init_folder,
    save_folder,
    stored_texts,
)
from workbench.design.tunable import tunables
from workbench.engine.editing.edits import edited
from workbench.engine.errors import InputError
from workbench.engine.paths import CONTENT
from workbench.engine.registry import game_names

CONTESTED = "testimony.rules.contested_percent"
IN_THREE_FILES = {
    CONTESTED: 41,
    "casefiles.difficulties.easy.shape.classic": 71,
    "riddles.bank.0.text": "4 egg",
}


@pytest.fixture
def folder(tmp_path):
    init_folder(tmp_path / "design")
    return tmp_path / "design"


def files_in(folder):
    content = folder / "content"
    return {path.relative_to(content).as_posix(): path.read_bytes() for path in content.glob("*/[!.]*")}


def save(folder, changes):
    stamp = folder_stamp(folder)
    design = load_design(folder).edited(changes)
    save_folder(design, folder, stamp)
    return design


def changed_lines(before, after):
    lines = difflib.unified_diff(
        "".join(before.values()).split("\n"), "".join(after.values()).split("\n"), n=0
    )
    return [line for line in list(lines)[2:] if line[0] in "+-"]


def test_a_new_folder_is_the_shipped_design_byte_for_byte(folder):
    assert files_in(folder) == {name: (CONTENT / name).read_bytes() for name in design_files(Design())}
    assert load_design(folder) == Design()


def test_init_overwrites_nothing(folder):
    save(folder, {CONTESTED: 41})
    before = files_in(folder)
    for place in (folder, folder / "content"):
        with pytest.raises(InputError, match="already holds"):
            init_folder(place)
    assert files_in(folder) == before


def test_each_change_rewrites_one_line():
    assert len(changed_lines(design_files(Design()), design_files(Design().edited(IN_THREE_FILES)))) == 6


@pytest.mark.parametrize("game", game_names())
def test_every_setting_can_be_saved_with_all_comments_in_place(game):
    settings, like = Design()[game], stored_texts(game)
    for setting in tunables(game, settings):
        value = setting.choices[-1] if setting.choices else {"switch": not setting.value}.get(setting.kind)
        try:
            settings = edited(
                settings,
                {setting.path.partition(".")[2]: setting.value + setting.step if value is None else value},
            )
        except InputError:
            continue
    texts = game_texts(game, settings, like)
    assert settings_from_texts(game, texts) == settings != Design()[game]
    for name, text in texts.items():
        assert [line for line in text.split("\n") if line.lstrip().startswith("#")] == [
            line for line in like[name].split("\n") if line.lstrip().startswith("#")
        ]
        assert text.count("  #") == like[name].count("  #")


def test_rows_added_removed_and_moved_leave_the_other_lines_alone():
    first, second, third, *rest = Design()["riddles"].bank
    bank = (third, second, *rest, {"id": "007", "level": 1, "text": "4 egg, 1 meat"})
    lines = changed_lines(design_files(Design()), design_files(Design().edited({"riddles.bank": bank})))
    assert len(lines) == 4
    assert any(line.startswith("-") and first.id in line for line in lines)
    assert '"007"' in lines[-1]


def test_a_save_keeps_the_folders_comments_line_ends_and_untouched_files(folder):
    settings, bank = folder / "content/testimony/settings.yaml", folder / "content/riddles/bank.yaml"
    settings.write_bytes(("# Zoë's note\n" + settings.read_text("utf-8")).replace("\n", "\r\n").encode())
    bank.write_bytes(bank.read_text("utf-8").encode("utf-16"))
    before = files_in(folder)
    assert save(folder, {CONTESTED: 41}) == load_design(folder)
    after = files_in(folder)
    assert [name for name in before if before[name] != after[name]] == ["testimony/settings.yaml"]
    assert settings.read_bytes().startswith("# Zoë's note\r\n".encode())


def test_a_game_that_the_folder_lacks_is_written_only_once_it_differs(tmp_path):
    (tmp_path / "riddles").mkdir()
    for name, text in stored_texts("riddles").items():
        (tmp_path / name).write_text(text, "utf-8")
    assert save(tmp_path, {CONTESTED: 41}) == load_design(tmp_path)
    assert not (tmp_path / "casefiles").exists()


def test_a_save_over_a_newer_change_is_refused(folder):
    stamp = folder_stamp(folder)
    theirs = save(folder, {CONTESTED: 41})
    with pytest.raises(FolderChanged, match="nothing was saved"):
        save_folder(Design().edited({CONTESTED: 42}), folder, stamp)
    assert load_design(folder) == theirs


def test_of_saves_at_the_same_moment_one_wins(folder):
    stamp = folder_stamp(folder)
    designs = [Design().edited({CONTESTED: percent}) for percent in range(41, 45)]
    with ThreadPoolExecutor(len(designs)) as pool:
        saves = [pool.submit(save_folder, design, folder, stamp) for design in designs]
    assert sum(isinstance(one.exception(), FolderChanged) for one in saves) == len(designs) - 1
    assert [design for design, one in zip(designs, saves, strict=True) if not one.exception()] == [
        load_design(folder)
    ]


def test_a_full_disk_changes_nothing(folder, monkeypatch):
    before, stage = files_in(folder), journal._stage

    def stage_until_full(path, data):
        if path.parent.name == "testimony":
            raise OSError(28, "No space left on device")
        stage(path, data)

    monkeypatch.setattr(journal, "_stage", stage_until_full)
    with pytest.raises(InputError, match="No space left"):
        save(folder, IN_THREE_FILES)
    assert load_design(folder) == Design()
    assert files_in(folder) == before


KILLED_AT_EACH_STEP = """
import itertools, os, pathlib, signal, sys
from workbench.design.designs import load_design
from workbench.design.saving import design_files, folder_stamp, init_folder, save_folder

design = load_design(pathlib.Path(sys.argv[2]))
design_files(design)
for steps in itertools.count():
    folder = pathlib.Path(sys.argv[1], f"{steps:03}")
    init_folder(folder)
    stamp = folder_stamp(folder)
    if os.fork() == 0:
        taken = itertools.count()
        def die_before_a_write(event, arguments):
            writes = arguments[1] == "w" if event == "open" else event in ("os.rename", "os.remove")
            if writes and next(taken) == steps:
                os.kill(os.getpid(), signal.SIGKILL)
        sys.addaudithook(die_before_a_write)
        save_folder(design, folder, stamp)
        os._exit(0)
    if not os.WIFSIGNALED(os.wait()[1]):
        break
"""


def killed_saves(design, tmp_path):
    """A folder for each write that a save makes, killed just before it, and a last one left to finish."""
    if sys.platform == "win32":
        pytest.skip("needs fork")
    init_folder(tmp_path / "wanted", design)
    subprocess.run(
        [sys.executable, "-c", KILLED_AT_EACH_STEP, tmp_path / "killed", tmp_path / "wanted"], check=True
    )
    return sorted((tmp_path / "killed").iterdir())


def test_a_killed_save_keeps_a_collection_and_an_edit_together(tmp_path):
    live = wb.load()
    live[CONTESTED] = 42
    live.calendar("casefiles", "Week", days=3)
    found = [load_design(folder) for folder in killed_saves(live._design, tmp_path)]
    assert found[0] == Design() != live._design == found[-1]
    assert all(design in (found[0], found[-1]) for design in found)


def test_a_killed_save_is_whole_or_absent(tmp_path):
    killed = killed_saves(Design().edited(IN_THREE_FILES), tmp_path)
    old, new = files_in(killed[0]), files_in(killed[-1])
    torn = [folder for folder in killed if files_in(folder) not in (old, new)]
    assert len(torn) == 2
    assert load_design(torn[0]) == Design().edited(IN_THREE_FILES)

    edited_since = torn[1] / "content/testimony/settings.yaml"
    edited_since.write_bytes(b"# By hand\n" + old["testimony/settings.yaml"])
    folder_stamp(torn[1])
    assert edited_since.read_bytes().startswith(b"# By hand")
    assert files_in(torn[1])["testimony/settings.yaml.unsaved"] == new["testimony/settings.yaml"]

    for folder in set(killed) - {torn[1]}:
        folder_stamp(folder)
        assert files_in(folder) in (old, new)
    last_absent = [folder for folder in killed if files_in(folder) == old][-1]
    assert save(last_absent, {CONTESTED: 42}) == load_design(last_absent) == Design().edited({CONTESTED: 42})


def test_a_journal_of_version_1_is_still_finished(folder):
    riddles = folder / "content" / "riddles"
    (riddles / ".workbench-new-more.yaml").write_text("version: 1\n")
    (riddles.parent / ".workbench-journal").write_text(
        '{"version": 1, "replaces": {"riddles/more.yaml": null}}'
    )
    load_design(folder)
    assert (riddles / "more.yaml").exists()
    assert not (riddles.parent / ".workbench-journal").exists()


def test_a_journal_from_a_newer_release_is_left_alone(folder):
    (folder / "content" / journal.JOURNAL).write_text('{"version": 2}')
    with pytest.raises(InputError, match="format version 2"):
        folder_stamp(folder)
