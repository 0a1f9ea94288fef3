"""A dashboard of your own. `workbench serve --design DIR` shows it at /pages/normal."""

import panel as pn

import workbench as wb

design = wb.load()
normal = design.params("testimony.difficulties.normal")

pn.Column(
    "[Workbench](../)\n# How hard is Normal?",
    pn.Param(normal, parameters=["resistance", "sketchy_percent"]),
    pn.widgets.Button(name="Undo edit", on_click=lambda _: design.undo()),
    design.plot("testimony", "win_rates", live=True, count=60),
    design.screen("testimony", difficulty="normal"),
    sizing_mode="stretch_width",
).servable()
