"""What Close it reaches, how long it takes on two workers, and what dealing costs after it."""

import time
from unittest.mock import patch

import workbench as wb
from benchmarks.shortcuts import HOLES, planted
from benchmarks.timing import rate

_SHIPPED = {
    "testimony": {"difficulty": "hard", "grade": True, "most": 0.3},
    "casefiles": {"difficulty": "hard", "most": 0.65},
}
_DEALT = 200


# In this process, whose processor time is what is read.
@patch("workbench.engine.apart._is_apart", True)
def _slowing(before: wb.LiveDesign, after: wb.LiveDesign, game: str, **options: object) -> float:
    """Each side deals puzzles that no cache has seen."""
    rates = [
        rate(
            lambda n, design=design: design.generate(game, seed="speed", number=n, **options),
            range(1, _DEALT + 1),
        )
        for design in (before, after)
    ]
    return rates[1] / rates[0]


def _closed(design: wb.LiveDesign, game: str, name: str, most: float, grade: bool = False, **options: object):
    before, started = design.copy(), time.perf_counter()
    result = design.harden(game, most=most, grade=grade, workers=2, **options)
    print(f"{name}: {result.summary}", flush=True)
    figures = {f"{name}: s to close (target: about 120 at most)": time.perf_counter() - started}
    figures |= {f"{name}: % {side}": 100 * result.rows()[0][side] for side in ("before", "after")}
    if result.edits:
        figures[f"{name}: share of its dealing speed (target: 0.25)"] = _slowing(
            before, design, game, **options
        )
    return figures


def run() -> dict[str, float]:
    figures = {}
    for name in HOLES:
        with planted(name) as design:
            figures |= _closed(design, "it", name, 0.35)
    for game, asked in _SHIPPED.items():
        figures |= _closed(wb.load(), game, game, **asked)
    return figures
