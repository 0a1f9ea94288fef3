"""The docs' commands and examples run, and their links and named tests exist."""

import io
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest

from benchmarks.__main__ import NAMES

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "tests/README.md", *sorted((ROOT / "docs").glob("*.md"))]
SMALL_SAMPLE = 30


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("workbench ")]


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_the_commands_run(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO())  # Nobody answers a game that asks for moves.
    for words in commands(page):
        target = words.pop() if ">" in words else None
        words = [word for word in words if word != ">"]
        sampled = words[0] in ("check", "report", "simulate", "compare", "sweep", "rank", "pieces", "tune")
        if sampled or "--count" in words:
            words += ["--count", SMALL_SAMPLE]
        done = cli(*words, *(["--workers", 1] if sampled else []))
        # So small a sample may fail a check or miss a target.
        assert done.status in ((0, 1) if words[0] in ("check", "tune", "harden") else (0,)), (words, done.err)
        assert done.out, words
        if target:
            Path(target).write_text(done.out)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks(page, "python")), {})
    assert capsys.readouterr().out


def test_links_lead_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
                slugs = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
                assert anchor in slugs, f"{page.name}: {path}#{anchor}"


def test_the_tests_that_the_docs_name_exist():
    files = list((ROOT / "tests").rglob("test_*.py"))
    known = {path.stem for path in files}
    known |= {name for path in files for name in re.findall(r"def (test_\w+)", path.read_text())}
    named = {name for page in PAGES for name in re.findall(r"\btest_\w+", page.read_text())}
    assert named
    assert named - known == set()


# The one that is left out needs the `benchmarks` extra.
@pytest.mark.parametrize("name", [name for name in NAMES if name != "players"])
def test_the_benchmarks_behind_the_figures_still_load(name):
    assert callable(import_module(f"benchmarks.{name}").run)
