"""What the studies' sections share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from workbench.engine.errors import InputError
from workbench.studies.basis import StudyResult
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.setting_names import in_words
from workbench.ui.plots.cards import PlotCard
from workbench.ui.plots.geometry import draw
from workbench.ui.studies.plots import plot_of

# A study has the page to itself, unlike the charts, which stand two by two.
_PLOT_HEIGHT = 290


class Section(ABC):
    """It is drawn only while it is on screen, so that it adds nothing to the cost of moving a slider."""

    def __init__(self, bench: Bench, scope: Scope) -> None:
        self._bench, self._scope = bench, scope
        self._shown = False

    @abstractmethod
    def panel(self) -> Any: ...

    @abstractmethod
    def _draw(self) -> None: ...

    def set_shown(self, shown: bool) -> None:
        self._shown = shown
        self._show()

    def _show(self, *_: Any) -> None:
        if self._shown:
            self._draw()

    def _adopt(self, edits: Mapping[str, object], name: str, problem: str) -> None:
        try:
            if not problem:
                self._bench.workspace.edit(edits)
        except InputError as error:
            problem = str(error)
        self._bench.tell(f"Cannot adopt {name}. {in_words(problem)}" if problem else f"Adopted {name}.")


def show_result(card: PlotCard, result: StudyResult, outdated: bool = False) -> None:
    plot = plot_of(result)
    drawing = draw(plot, wide=True)
    card.show(
        result.question, plot, True, replace(drawing, height=max(drawing.height, _PLOT_HEIGHT)), outdated
    )
