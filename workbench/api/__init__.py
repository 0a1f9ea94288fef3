"""The public API, which `workbench` itself exports."""

from typing import Any

import numpy as np

from workbench.api.extras import bot, metric
from workbench.api.live_design import LiveDesign, load
from workbench.api.live_playtests import playtests
from workbench.api.puzzles import Puzzle
from workbench.engine.estimates import Estimate, amount, rate

__all__ = ["LiveDesign", "Puzzle", "bot", "estimate", "load", "metric", "playtests", "plot"]


def estimate(values: Any) -> Estimate:
    """The mean of a column with its 95% interval. Values from 0 to 1 are taken as a rate."""
    numbers = np.asarray(values, dtype=float)
    return amount(numbers) if ((numbers < 0) | (numbers > 1)).any() else rate(numbers)


def plot(result: Any) -> Any:
    """A study's result as a HoloViews overlay."""
    from workbench.ui.parts.elements import overlay_of
    from workbench.ui.studies.section import plot_of

    return overlay_of(result.question, plot_of(result))
