"""What the Shortcuts study finds, and how soon: planted holes, no hole, and the second release's design."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import workbench as wb
from workbench.design.designs import Design
from workbench.engine.paths import SECOND_RELEASE_CONTENT
from workbench.engine.registry import game_named
from workbench.studies.basis import FEWEST_SAMPLES
from workbench.studies.sampling.workers import open_workers
from workbench.studies.shortcuts.study import shortcuts

HOLES = ("Heavy", "Third", "Wordy", "Opening", "Tapping")

_PLANTED = Path(__file__).parents[1] / "tests/fixtures/planted_holes.py"
_GROUPS = {"riddles": {}, "casefiles": {"difficulty": "hard"}, "testimony": {"difficulty": "hard"}}
_RUNS = 20


@contextmanager
def planted(name: str) -> Iterator[wb.LiveDesign]:
    """A design whose game `it` is that one."""
    with tempfile.TemporaryDirectory() as folder:
        (games := Path(folder, "games")).mkdir()
        (games / "it.py").write_text(f"{_PLANTED.read_text()}\n\nclass It({name}):\n    pass\n")
        yield wb.load(folder)


def _findings(design: wb.LiveDesign, game: str, **how: object) -> dict[str, dict]:
    return {row["name"]: row for row in design.shortcuts(game, **how).rows()}


def run() -> dict[str, float]:
    figures = {}
    with open_workers(2) as workers:
        for game, options in _GROUPS.items():
            started = time.perf_counter()
            shortcuts(game_named(game), Design(), options=options, count=FEWEST_SAMPLES, workers=workers)
            figures[f"First findings of {game}, s (target: under 10)"] = time.perf_counter() - started
    for name in HOLES:
        with planted(name) as design:
            best = _findings(design, "it", count=400)["best"]
        figures[f"{name}: % won by: {best['how']}"] = 100 * best["figure"]
    with planted("Fair") as design:
        alarms = sum(_findings(design, "it", count=400, seed=seed)["best"]["pays"] for seed in range(_RUNS))
    figures[f"Runs of {_RUNS} that report a hole in a game with none (target: at most 1)"] = alarms
    for game, difficulty in (("casefiles", "hard"), ("testimony", "normal")):
        found = _findings(wb.load(SECOND_RELEASE_CONTENT), game, difficulty=difficulty, count=400, workers=2)
        for name in ("best", "learned"):
            figures[f"The second release's {difficulty} {game}: % won by {name}"] = (
                100 * found[name]["figure"]
            )
    return figures
