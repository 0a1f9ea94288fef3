"""The shipped games are plug-ins: the workbench and the other games do without any one of them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("game", ["riddles", "casefiles", "testimony"])
def test_with_a_games_folder_deleted_the_rest_works(game, tmp_path):
    shutil.copytree(ROOT / "workbench", tmp_path / "workbench", ignore=shutil.ignore_patterns("*.nb?"))
    shutil.rmtree(tmp_path / "workbench" / "games" / game)
    for folder in ("apps", "content", "notebooks"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("without_a_game.py"), game],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
