import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from workbench.games.testimony.solver import compiled

PACKAGE = compiled.__name__
FOLDER = Path(compiled.__file__).parent


@pytest.fixture
def copy(tmp_path):
    copied = shutil.copytree(FOLDER, tmp_path / "copied", ignore=shutil.ignore_patterns("__pycache__"))
    for path in copied.glob("*.py"):
        path.write_text(path.read_text().replace(PACKAGE, "copied"))
    return copied


def wins_counted(copy, **variables):
    """Of a tree whose one node has the status 1."""
    program = (
        "import numpy as np; from copied import layout, tree; lines = np.zeros(3, int); "
        "nodes = np.zeros(1, layout.NODE); nodes['status'] = nodes['lines'] = 1; "
        "tree.restricted(nodes, np.zeros(3, int), lines); print(lines[0])"
    )
    command, env = [sys.executable, "-B", "-c", program], os.environ | variables
    done = subprocess.run(command, cwd=copy.parent, env=env, capture_output=True, text=True)
    assert not done.stderr
    return int(done.stdout)


def test_a_changed_constant_reaches_code_that_was_cached(copy):
    assert wins_counted(copy, NUMBA_CACHE_DIR="") == 1
    assert list(copy.rglob("*.nbi"))
    with (copy / "layout.py").open("a") as layout:
        layout.write("WON = 77\n")
    assert wins_counted(copy, NUMBA_CACHE_DIR="") == 0


def test_it_runs_where_no_cache_can_be_written(copy):
    # A file in a folder's place stops even a user who may write anywhere.
    (blocked := copy / "__pycache__").touch()
    assert (
        wins_counted(copy, **dict.fromkeys(("NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "HOME"), str(blocked))) == 1
    )
    assert not list(copy.parent.rglob("*.nbi"))


def test_compiled_code_reads_only_what_its_cache_is_named_after():
    for path in FOLDER.glob("[!_]*.py"):
        imports = [line for line in path.read_text().splitlines() if line.startswith(("from ", "import "))]
        assert not [line for line in imports if "numba" in line], path.name
        assert all(PACKAGE in line for line in imports if "workbench" in line), path.name
