"""The package outside its checkout. Its dependencies come from the environment that runs the tests."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.harness import Server

ROOT = Path(__file__).parents[2]
PIP = ("-m", "pip")
AS_IT_IS = ("--no-deps", "--no-build-isolation")


def run(*command):
    done = subprocess.run([sys.executable, *map(str, command)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(source, folder, monkeypatch):
    place = folder / "site"
    run(*PIP, "install", *AS_IT_IS, "--target", place, source)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("NUMBA_OPT", "0")  # It compiles the solver afresh, and this is quicker.
    monkeypatch.setenv("PYTHONPATH", str(place), prepend=os.pathsep)
    assert {path.name for path in place.iterdir() if "-" not in path.name} == {"workbench", "bin"}
    assert str(place) in run("-c", "from workbench.engine.paths import CONTENT; print(CONTENT)")


def test_a_wheel_checks_inits_and_serves(tmp_path, monkeypatch, visitor):
    run(*PIP, "wheel", *AS_IT_IS, "--wheel-dir", tmp_path, ROOT)
    install(next(tmp_path.glob("*.whl")), tmp_path, monkeypatch)
    assert "and 0 failed" in run("-m", "workbench", "check", "riddles", "--count", 100, "--workers", 1)
    assert '"par"' in run("-m", "workbench", "casefiles", "generate", "--json")
    run("-m", "workbench", "init", "mine")
    assert sorted(path.name for path in (tmp_path / "mine/notebooks").iterdir()) == sorted(
        path.name for path in (ROOT / "notebooks").glob("*.ipynb")
    )
    with Server(tmp_path, "--design", "mine", "--workers", 1) as server:
        page = visitor()
        page.goto(f"{server.url}/testimony")
        expect(page.locator(".hand")).to_be_visible()
        page.close()


def test_a_git_url_installs_and_ships_a_calendar(tmp_path, monkeypatch):
    # A repository of its own, so that it holds what is not committed yet, and needs no history.
    repository = tmp_path / "repository"
    shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".*", "__pycache__", "workbench-data"))
    someone = ("-c", "user.name=Tests", "-c", "user.email=tests@example.invalid")
    for words in (["init", "-q"], ["add", "."], [*someone, "commit", "-qm", "All"]):
        subprocess.run(["git", *words], cwd=repository, check=True)
    install(f"git+{repository.as_uri()}", tmp_path, monkeypatch)
    run("-m", "workbench", "init", "mine")
    run("-m", "workbench", "calendar", "casefiles", "week", "--days", 7, "--design", "mine")
    run("-m", "workbench", "ship", "week", "--design", "mine", "-o", "release")
    assert len(json.loads((tmp_path / "release/manifest.json").read_text())["puzzles"]) == 7
