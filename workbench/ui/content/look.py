"""The templates, styles and script of the content editors."""

from workbench.ui.kit.looks import Look

LOOK = Look(__file__, "content.css", "cells.js")
