"""A plot's figures in words and rows."""

from workbench.engine.estimates import Estimate
from workbench.ui.plots.marks import Plot


def basis_of(plot: Plot) -> str:
    """Says whether the figures are exact, and if not, how many samples they rest on."""
    sizes = [mark.value.n for mark in plot.marks if isinstance(mark.value, Estimate) and mark.value.n]
    if not sizes:
        return "Exact figures." if plot.marks and plot.kind != "tiles" else ""
    span = f"{min(sizes):,}" if min(sizes) == max(sizes) else f"{min(sizes):,} to {max(sizes):,}"
    return f"n = {span}, with 95% intervals{' on hover' if plot.kind == 'heat' else ''}."


def plot_rows(plot: Plot) -> list[dict[str, object]]:
    """A row a mark. An exact figure has no interval and no `n`."""
    rows: list[dict[str, object]] = []
    value_label = plot.value_label if plot.value_label not in ("", plot.x_label) else "value"
    for mark in plot.marks:
        low, high = mark.interval or (None, None)
        rows.append(
            {
                plot.x_label or "x": mark.x,
                **({plot.row_label or "row": mark.row} if plot.kind in ("tiles", "heat") else {}),
                "series": mark.series,
                value_label: mark.height,
                "low": low,
                "high": high,
                "n": mark.value.n if isinstance(mark.value, Estimate) else None,
                "note": mark.note,
            }
        )
    return rows
