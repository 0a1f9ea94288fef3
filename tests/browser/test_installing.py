"""The package outside its checkout.

Its dependencies come from the environment that runs the tests. With --lowest, the wheel gets a new one, with
the lowest versions that pyproject.toml allows.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import venv

from packaging.requirements import Requirement
from playwright.sync_api import expect

from run import ROOT
from tests.browser.harness import Server, open_tab, wait_until_measured
from tests.browser.test_serving import token_of, websocket_status
from workbench.engine.registry import game_names

PIP = (sys.executable, "-m", "pip")
AS_IT_IS = ("--no-deps", "--no-build-isolation")
# Between them they use every dependency that no page does.
COMMANDS = """
--help
init mine
check riddles --count 100 --workers 2
casefiles generate --json
export bank bank.xlsx
import bank bank.xlsx --design mine
tune riddles --target novice_solved<0.75 --vary L1.seconds --waive in_time --trials 10 --count 20 --workers 1
"""


def run(*command, status=0):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout


def lowest_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = list(map(Requirement, project["dependencies"]))
    lowest = {need.name: each.version for need in needs for each in need.specifier if each.operator == ">="}
    assert set(lowest) == {need.name for need in needs}, "Every dependency needs a lower bound"
    return [f"{name}=={version}" for name, version in lowest.items()]


def install(source, folder, monkeypatch, lowest=False):
    """Gives the Python that has it."""
    place, python = folder / "site", sys.executable
    monkeypatch.chdir(folder)
    if lowest:
        venv.create(place, symlinks=True)
        python = place / "bin/python"
        monkeypatch.delenv("PYTHONPATH", raising=False)
        run(*PIP, "--python", python, "install", "--no-compile", source, *lowest_versions())
    else:
        run(*PIP, "install", *AS_IT_IS, "--no-compile", "--target", place, source)
        monkeypatch.setenv("PYTHONPATH", str(place), prepend=os.pathsep)
        assert {path.name for path in place.iterdir() if "-" not in path.name} == {"workbench", "bin"}
    assert str(place) in run(python, "-c", "from workbench.engine.paths import CONTENT; print(CONTENT)")
    return python


def test_a_wheel_runs_commands_and_serves_every_page(tmp_path, monkeypatch, visitor, pytestconfig):
    run(*PIP, "wheel", *AS_IT_IS, "--wheel-dir", tmp_path, ROOT)
    python = install(next(tmp_path.glob("*.whl")), tmp_path, monkeypatch, pytestconfig.getoption("lowest"))
    monkeypatch.setenv("NUMBA_OPT", "0")  # It compiles the solver afresh, and this is quicker.
    said = "".join(run(python, "-m", "workbench", *line.split()) for line in COMMANDS.strip().splitlines())
    run(python, "-m", "workbench", "new", status=2)
    assert "and 0 failed" in said
    assert '"par"' in said
    assert sorted(path.name for path in (tmp_path / "mine/notebooks").iterdir()) == sorted(
        path.name for path in (ROOT / "notebooks").glob("*.ipynb")
    )
    with Server(tmp_path, "--design", "mine", "--workers", 1, python=python) as server:
        assert websocket_status(f"{server.url}/ws", token_of(f"{server.url}/play"), server.url) == 403
        page = visitor()
        for path, words in (("", "Tune"), ("playtests", "Playtests"), ("play", "link"), ("view", "link")):
            page.goto(f"{server.url}/{path}")
            expect(page.get_by_text(re.compile(words)).first).to_be_visible()
        for game in sorted(game_names()):
            page.goto(f"{server.url}/{game}?tab=tune&samples=2")
            wait_until_measured(page)
            expect(page.locator("canvas:visible").first).to_be_visible()
            for tab, words in (("Content", "Files as text"), ("Collections", "calendar")):
                open_tab(page, tab)
                expect(page.get_by_text(words).filter(visible=True).last).to_be_visible()
            open_tab(page, "Play")
            expect(page.get_by_role("button", name="Undo move")).to_be_visible()
        expect(page.locator(".hand")).to_be_visible()
        page.close()
    assert "Traceback" not in server.log


def test_a_git_url_installs_and_ships_a_calendar(tmp_path, monkeypatch):
    # A repository of its own, so that it holds what is not committed yet, and needs no history.
    repository = tmp_path / "repository"
    shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".*", "__pycache__", "workbench-data"))
    someone = ("-c", "user.name=Tests", "-c", "user.email=tests@example.invalid")
    for words in (["init", "-q"], ["add", "."], [*someone, "commit", "-qm", "All"]):
        subprocess.run(["git", *words], cwd=repository, check=True)
    workbench = install(f"git+{repository.as_uri()}", tmp_path, monkeypatch), "-m", "workbench"
    run(*workbench, "init", "mine")
    run(*workbench, "calendar", "casefiles", "week", "--days", 7, "--design", "mine")
    run(*workbench, "ship", "week", "--design", "mine", "-o", "release")
    assert len(json.loads((tmp_path / "release/manifest.json").read_text())["puzzles"]) == 7
