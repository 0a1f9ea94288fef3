"""The source stays easy to find one's way in. import-linter holds the direction between folders."""

import ast
from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest
from workbench.engine.registry import game_names

SOURCE = Path(__file__).parents[1] / "workbench"
MODULES = [path for path in SOURCE.rglob("*.py") if path.name != "__init__.py"]
MOST_MODULES_IN_A_FOLDER = 13
IN_EVERY_GAME = (
    "game content/settings content/sheets play/rules play/moves play/view play/wording play/puzzle_file "
    "solver/solver solver/explanation generator/generator generator/series "
    "balance/bots balance/metrics balance/checks balance/findings balance/fitting shipping/publisher"
)
SAME_JOB_IN_EACH_GAME = {"Action", "Difficulty", "Players", "Rules", "State", "View"}


@pytest.mark.parametrize("game", game_names())
def test_the_same_job_has_the_same_file_in_every_game(game):
    missing = [name for name in IN_EVERY_GAME.split() if SOURCE / f"games/{game}/{name}.py" not in MODULES]
    assert missing == []


def test_no_folder_is_crowded():
    sizes = Counter(path.parent.relative_to(SOURCE).as_posix() for path in MODULES)
    assert {folder: size for folder, size in sizes.items() if size > MOST_MODULES_IN_A_FOLDER} == {}


def test_there_is_no_import_circle():
    graph = grimp.build_graph("workbench", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > len(MODULES)


def test_a_class_name_has_one_meaning():
    homes = defaultdict(list)
    for path in MODULES:
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(path.relative_to(SOURCE).as_posix())
    shared = {name: places for name, places in homes.items() if len(places) > 1}
    assert {name: shared[name] for name in shared.keys() - SAME_JOB_IN_EACH_GAME} == {}
