"""The Content tab's editors, which share one look."""

from workbench.ui.kit.looks import Look

LOOK = Look(__file__, "content.css", "cells.js")
