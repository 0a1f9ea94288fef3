"""The package outside its checkout. Its dependencies come from the environment that runs the tests."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Server

ROOT = Path(__file__).parents[2]


def run(*command):
    done = subprocess.run([sys.executable, *map(str, command)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def installed(tmp_path, monkeypatch):
    place = tmp_path / "site"
    run("-m", "pip", "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, ROOT)
    run("-m", "pip", "install", "--no-deps", "--target", place, *tmp_path.glob("*.whl"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(place), prepend=os.pathsep)
    return place


def test_a_wheel_checks_inits_and_serves(installed, tmp_path, visitor):
    assert {path.name for path in installed.iterdir() if "-" not in path.name} == {"workbench", "bin"}
    assert str(installed) in run("-c", "from workbench.design.paths import CONTENT; print(CONTENT)")
    assert "and 0 failed" in run("-m", "workbench", "check")
    run("-m", "workbench", "init", "mine")
    assert len(list((tmp_path / "mine/notebooks").glob("*.ipynb"))) == 4
    with Server(tmp_path, "--design", "mine") as server:
        page = visitor()
        page.goto(f"{server.url}/testimony")
        expect(page.locator(".hand")).to_be_visible()
        page.close()
