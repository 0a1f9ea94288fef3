"""The yardstick for `repaint`: a slider and four HoloViews plots, with no simulation behind them."""

import holoviews as hv
import numpy as np
import panel as pn

hv.extension("bokeh")

PLOTS = 4
EDGES = np.arange(11)

slider = pn.widgets.IntSlider(start=1, end=60, value=30)
pipes = [hv.streams.Pipe(np.ones(10)) for _ in range(PLOTS)]
plots = [
    hv.DynamicMap(lambda data: hv.Histogram((EDGES, data)), streams=[pipe]).opts(
        width=480, height=205, shared_axes=False
    )
    for pipe in pipes
]


def send(event):
    for place, pipe in enumerate(pipes):
        pipe.send(np.random.default_rng(event.new * PLOTS + place).random(10))


slider.param.watch(send, "value_throttled")
pn.Row(slider, pn.GridBox(*plots, ncols=2)).servable()
