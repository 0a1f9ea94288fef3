"""A plot's figures in words and rows."""

from typing import NamedTuple

from workbench.engine.charts import Mark, Plot
from workbench.engine.estimates import Estimate

FIXED_COLUMNS = ("series", "low", "high", "n", "note")


def basis_of(plot: Plot) -> str:
    """Says whether the figures are exact, and if not, how many samples they rest on."""
    sizes = [mark.value.n for mark in plot.marks if isinstance(mark.value, Estimate) and mark.value.n]
    if not sizes:
        return "Exact figures." if plot.marks and plot.kind != "tiles" else ""
    span = f"{min(sizes):,}" if min(sizes) == max(sizes) else f"{min(sizes):,} to {max(sizes):,}"
    return f"n = {span}, with 95% intervals{' on hover' if plot.kind == 'heat' else ''}."


class Columns(NamedTuple):
    """A plot's own column names. No two are the same, and none is one of the fixed ones."""

    x: str
    row: str
    value: str


def columns_of(plot: Plot) -> Columns:
    taken = list(FIXED_COLUMNS)
    for role, label in {"x": plot.x_label, "row": plot.row_label, "value": plot.value_label}.items():
        taken.append(f"{label} ({role})" if label in taken else label or role)
    return Columns(*taken[len(FIXED_COLUMNS) :])


def plot_rows(plot: Plot) -> list[dict[str, object]]:
    """A row a mark. An exact figure has no interval and no `n`."""
    names = columns_of(plot)

    def row(mark: Mark) -> dict[str, object]:
        place = {
            names.x: mark.bin or mark.x,
            **({names.row: mark.row} if plot.kind in ("tiles", "heat") else {}),
        }
        low, high = mark.interval or (None, None)
        n = mark.value.n if isinstance(mark.value, Estimate) else None
        figures = {names.value: mark.height, "low": low, "high": high, "n": n}
        return {**place, "series": mark.series, **figures, "note": mark.note}

    return list(map(row, plot.marks))
