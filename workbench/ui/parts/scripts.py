"""The scripts that a notebook needs before it can show a plot or a widget."""

import sys
from functools import cache

import holoviews as hv
import holoviews.plotting.bokeh
import panel as pn


@cache
def load_scripts() -> None:
    """Inline, since by default nothing appears offline."""
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython() is not None:
        hv.extension("bokeh", inline=True, logo=False)
        pn.extension("codeeditor", inline=True)
