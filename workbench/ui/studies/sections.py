"""The studies that Tune offers, by title."""

from collections.abc import Callable

from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.layout import Part

SECTIONS: dict[str, Callable[[Bench, Scope], Part]] = {}
