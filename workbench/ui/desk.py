"""What the Content tabs that a game brings have in common."""

import asyncio
from collections.abc import Callable
from typing import Any

from workbench.ui.contracts import Bench
from workbench.ui.kit.looks import Look
from workbench.ui.kit.surface import Event, Handler, SurfacePart


class Desk(SurfacePart):
    """It is shown again after each action, and after a change of the design if it is in sight."""

    def __init__(self, look: Look, bench: Bench) -> None:
        super().__init__(look, self.complain)
        self.bench, self.problem, self._is_shown = bench, "", False
        bench.workspace.watch(bench.game.name, self.design_changed)

    @property
    def settings(self) -> Any:
        return self.bench.settings

    def show(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        """Where a desk starts any work that depends on the design."""
        self.show()

    def set_shown(self, shown: bool) -> None:
        self._is_shown = shown
        if shown:
            self.refresh()

    def design_changed(self) -> None:
        self.problem = ""
        self.set_shown(self._is_shown)

    def handle(self, action: Handler, event: Event) -> None:
        self.problem = ""
        action(event)
        self.show()

    def complain(self, problem: str) -> None:
        self.problem = problem
        self.show()

    def edit(self, path: str, value: object) -> None:
        self.bench.workspace.edit({f"{self.bench.game.name}.{path}": value})

    def work_out(self, attribute: str, work: Callable[[], object]) -> None:
        """Sets the attribute to what `work` gives on a thread. Earlier work for it is dropped."""

        async def task() -> None:
            setattr(self, attribute, await asyncio.to_thread(work))
            self.show()

        self.bench.tasks.start((self, attribute), task, self.complain)
