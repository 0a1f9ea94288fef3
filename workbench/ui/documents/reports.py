"""One HTML file with a design's checks, findings and plots. It needs no server and no network."""

from collections.abc import Mapping, Sequence
from typing import Any

import holoviews as hv
from bokeh.embed import components

from workbench.design.changes import changes_between, labelled
from workbench.design.designs import Design
from workbench.engine.extras import checks_of
from workbench.engine.metrics import Check, Sample
from workbench.engine.registry import game_named
from workbench.ui.documents.printing import LOOK
from workbench.ui.kit.bokeh_patches import bokeh_core_scripts
from workbench.ui.plots import cards
from workbench.ui.plots.figures import figure_of
from workbench.ui.plots.geometry import draw
from workbench.ui.plots.own_charts import charts_of
from workbench.ui.plots.tables import basis_of


def report_document(
    design: Design,
    samples: Mapping[str, Sample[Any]],
    starting_design: Design,
    shortcuts: Mapping[str, Sequence[Check]] | None = None,
) -> str:
    """`samples` and the checks on `shortcuts` are by game."""
    parts, figures = [], {}
    for name, sample in samples.items():
        game, plots = game_named(name)(sample.settings), []
        for chart in charts_of(name, sample.settings):
            drawing = draw(plot := chart.draw(sample), chart.wide)
            figure = figures[f"{name}/{chart.key}"] = hv.render(figure_of(drawing), backend="bokeh")
            figure.name, legend = chart.question, cards.LOOK.render("legend.html", legend=drawing.legend)
            plots.append((chart, plot, legend, basis_of(plot)))
        checks, findings = [*checks_of(game, sample), *(shortcuts or {}).get(name, ())], game.findings(sample)
        parts.append({"game": game, "sample": sample, "checks": checks, "findings": findings, "plots": plots})
    script, holders = components(figures)
    page = LOOK.render(
        "report.html",
        css=cards.LOOK.css + LOOK.css,
        bokeh="".join(f"<script>{code}</script>" for code in bokeh_core_scripts()),
        design_id=design.digest,
        changes=labelled(design, changes_between(starting_design, design)),
        parts=parts,
        holders=holders,
        script=script,
    )
    return str(page)
