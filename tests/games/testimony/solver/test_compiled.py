import shutil
import subprocess
import sys
from pathlib import Path

from workbench.games.testimony.solver import compiled

PACKAGE = compiled.__name__
FOLDER = Path(compiled.__file__).parent


def test_a_changed_constant_reaches_code_that_was_cached(tmp_path):
    copy = shutil.copytree(FOLDER, tmp_path / "copied", ignore=shutil.ignore_patterns("__pycache__"))
    for path in copy.glob("*.py"):
        path.write_text(path.read_text().replace(PACKAGE, "copied"))
    program = (
        "import numpy as np; from copied import layout, tree; "
        "terms = layout.Terms(0, 1, 0, 1, 5, 0); "
        "print(tree.status_of(np.zeros(1, layout.SUBSET), terms, 0, 0, 0))"
    )

    def status_of_a_win():
        return int(subprocess.check_output([sys.executable, "-B", "-c", program], cwd=tmp_path))

    assert status_of_a_win() == 1
    with (copy / "layout.py").open("a") as layout:
        layout.write("WON = 77\n")
    assert status_of_a_win() == 77


def test_compiled_code_reads_only_what_its_cache_is_named_after():
    for path in FOLDER.glob("[!_]*.py"):
        imports = [line for line in path.read_text().splitlines() if line.startswith(("from ", "import "))]
        assert not [line for line in imports if "numba" in line], path.name
        assert all(PACKAGE in line for line in imports if "workbench" in line), path.name
