"""What differs on Windows, a Mac or an old Linux, as far as this machine can imitate it."""

import io
import signal
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

import run
from run import ROOT
from workbench.cli.main import main
from workbench.engine.errors import InputError
from workbench.engine.words import shell_word
from workbench.store import database
from workbench.store.database import FILE_NAME, Database, address_of, is_on_network

SHARED = PureWindowsPath(r"\\studio\games\data 100%\workbench.sqlite")


def test_sqlite_is_handed_a_network_path_as_it_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(sqlite3.connect(address_of(SHARED), uri=True)) as connection:
        connection.execute("CREATE TABLE kept (value)")
    assert [path.name for path in tmp_path.iterdir()] == [str(SHARED)]
    assert is_on_network(SHARED)
    assert not is_on_network(PureWindowsPath(r"C:\games"))


CUT_SHORT = """
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1])
connection.execute("PRAGMA cache_size = 1")
connection.execute("INSERT INTO kept VALUES (zeroblob(1000000))")
os._exit(0)
"""


def test_a_store_on_the_network_shares_no_memory_and_outlasts_a_crash(tmp_path, monkeypatch):
    Database(tmp_path).close()
    monkeypatch.setattr(database, "is_on_network", lambda _: True)
    with closing(Database(tmp_path)) as store:
        store.write("CREATE TABLE kept AS SELECT 'before' AS value")
        assert [path.name for path in tmp_path.iterdir()] == [FILE_NAME]
    subprocess.run([sys.executable, "-c", CUT_SHORT, store.path], check=True)
    assert (tmp_path / f"{FILE_NAME}-journal").exists()
    with closing(Database(tmp_path)) as store:
        assert [row["value"] for row in store.rows("SELECT * FROM kept")] == ["before"]


def test_an_old_sqlite_is_named_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(InputError, match=r"SQLite 3\.35 .* 3\.34\.1"):
        Database(tmp_path / "data")
    assert not (tmp_path / "data").exists()


def test_a_puzzle_comes_from_standard_input_as_powershell_pipes_it(cli, monkeypatch):
    case = cli("casefiles", "generate", "--difficulty", "easy", "--json").out.replace("\n", "\r\n")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(case.encode("utf-8-sig")), "cp1252"))
    assert cli("casefiles", "play", "-", "--json").json["status"] == "playing"


def test_output_to_a_file_is_the_same_bytes_on_windows(cli, monkeypatch):
    words = ["settings", "testimony"]
    expected, file = cli(*words).out, io.BytesIO()
    assert not expected.isascii()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(file, "cp1252", newline="\r\n"))
    with pytest.raises(SystemExit, match="0"):
        main(words)
    assert file.getvalue() == expected.encode()


def test_a_suggested_command_suits_the_windows_prompt(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert [shell_word(path) for path in (r"C:\games", r"my games\a")] == [r"C:\games", r'"my games\a"']


def test_on_windows_ctrl_c_lets_the_job_finish(monkeypatch):
    def job(_):
        signal.raise_signal(signal.SIGINT)
        return 7

    monkeypatch.setattr(run, "os", SimpleNamespace(name="nt", environ={}))
    monkeypatch.setattr(run, "install", lambda _: None)
    monkeypatch.setattr(subprocess, "call", job)
    before = signal.signal(signal.SIGINT, lambda *_: pytest.fail("It was interrupted"))
    try:
        assert run.main("serve") == 7
    finally:
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize(("machine", "takes_newest"), [("x86_64", False), ("arm64", True)])
def test_an_intel_mac_gets_a_numba_that_was_built_for_it(machine, takes_newest):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    needs = [need for need in map(Requirement, project["dependencies"]) if need.name == "numba"]
    limits = [need.specifier for need in needs if not need.marker or need.marker.evaluate(mac)]
    assert all("0.62.1" in limit for limit in limits)
    assert all("0.63.0" in limit for limit in limits) == takes_newest
