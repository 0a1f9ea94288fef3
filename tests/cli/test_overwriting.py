"""A command replaces what it wrote before, and nothing else."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

import workbench as wb
from workbench.design.tables import FORMATS


@pytest.fixture
def design():
    design = wb.load()
    for name in ("One", "Two"):
        design.keep(name, design.generate("testimony", seed=name))
    return design


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def refused(ship, folder, message):
    before = files_in(folder)
    with pytest.raises(wb.InputError, match=message):
        ship(folder)
    assert files_in(folder) == before


@pytest.mark.parametrize("manifest", ['{"name": "My app"}', "[]", "not JSON"])
def test_a_release_leaves_a_projects_own_files(design, tmp_path, manifest):
    (tmp_path / "README.md").write_text("Mine")
    (tmp_path / "manifest.json").write_text(manifest)
    refused(design.collection("One").ship, tmp_path, "holds other files")


def test_a_release_leaves_another_collections(design, tmp_path):
    design.collection("One").ship(tmp_path)
    refused(design.collection("Two").ship, tmp_path, 'a release of "One"')


def test_a_release_replaces_its_own_files_and_no_others(design, tmp_path):
    one = design.collection("One")
    one.ship(tmp_path)
    stranger = tmp_path / f"puzzles/{'a' * 20}.json"
    stranger.write_text("Mine")
    one.replace(1)
    one.ship(tmp_path)
    assert {path.stem for path in stranger.parent.iterdir()} == {stranger.stem, one.frame()["uid"][0]}
    with (tmp_path / "README.md").open("a") as readme:
        readme.write("Our own notes")
    refused(one.ship, tmp_path, "README.md")


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (("pack", "One", "-o"), "index.html"),
        (("print", "testimony", "-o"), "index.html"),
        (("report", "riddles", "--count", 2, "--workers", 1, "-o"), "index.html"),
        (("export", "deck"), "deck.csv"),
    ],
)
def test_a_command_replaces_its_earlier_file_but_not_the_users(cli, design, tmp_path, words, name):
    design.save(tmp_path / "design")
    file = tmp_path / name
    assert [cli(*words, file, "--design", tmp_path / "design").status for _ in range(2)] == [0, 0]
    file.write_text("Mine")
    done = cli(*words, file, "--design", tmp_path / "design")
    assert (done.status, name in done.err, file.read_text()) == (2, True, "Mine")


def test_python_replaces_its_earlier_file_but_not_the_users(design, tmp_path):
    for name, write in {
        "package.json": design.save,
        "pack.html": design.collection("One").print_to,
        "sheet.html": design.generate("testimony").print_to,
    }.items():
        write(tmp_path / name)
        write(tmp_path / name)
        (tmp_path / name).write_text("Mine")
        refused(lambda folder, name=name, write=write: write(folder / name), tmp_path, name)


@pytest.mark.parametrize("kind", FORMATS)
def test_an_export_replaces_that_of_an_earlier_design(cli, tmp_path, kind):
    file = tmp_path / f"bank.{kind}"
    cli("export", "bank", file)
    before = file.read_bytes()
    done = cli("export", "bank", file, "--set", "riddles.bank.l1_bread_tomato.text=2 tomato")
    assert (done.status, file.read_bytes() != before) == (0, True), done.err


def test_a_page_replaces_an_earlier_one(cli, tmp_path):
    pages = set()
    for seed in "ab":
        assert cli("print", "testimony", "--seed", seed, "-o", tmp_path / "sheet.html").status == 0
        pages.add((tmp_path / "sheet.html").read_text())
    assert len(pages) == 2


@pytest.mark.parametrize(
    ("words", "start"), [(("print", "riddles", "-o"), b"<!DOCTYPE"), (("export", "equipment"), b"name,")]
)
def test_a_pipe_is_written_to_and_not_replaced(cli, tmp_path, words, start):
    os.mkfifo(pipe := tmp_path / "out.csv")
    with ThreadPoolExecutor() as threads:
        read = threads.submit(pipe.read_bytes)
        assert cli(*words, pipe).status == 0
    assert (start in read.result()[:20], pipe.is_fifo()) == (True, True)
