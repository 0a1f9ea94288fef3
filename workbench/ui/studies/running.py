"""A study at work beside the page, with its progress bar and Cancel."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from workbench.engine.settings import Settings
from workbench.studies.basis import FEWEST_SAMPLES
from workbench.studies.measuring import STEPS
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.looks import Look
from workbench.ui.kit.surface import surface
from workbench.ui.kit.tasks import with_progress

R = TypeVar("R")

LOOK = Look(__file__, "studies.css")

_PREVIEW_SHARE = 10


class StudyRun(Generic[R]):
    """Holds the latest result. `on_change` is called when that, or whether work is going on, changes."""

    def __init__(self, bench: Bench, scope: Scope, on_change: Callable[[], object]) -> None:
        self._bench, self._scope, self._on_change = bench, scope, on_change
        self.result: R | None = None
        self.settings: Settings = bench.settings
        """What the result was measured on."""
        self.running = False
        self._asked: tuple[Any, ...] = ()
        self._label = ""
        self.status = surface(LOOK, {"cancel": lambda _: self.cancel()}, visible=False)

    @property
    def is_for_this_scope(self) -> bool:
        return self._asked == (self._scope.seed, self._scope.options)

    @property
    def is_current(self) -> bool:
        return self.is_for_this_scope and self.settings == self._bench.settings

    def start(self, label: str, study: Callable[..., R], preview: bool = False, glance: bool = False) -> None:
        """Calls `study` with the keywords that all studies take. A preview on few puzzles may come first,
        and before that a glance at the fewest."""
        scope, settings = self._scope, self._bench.settings
        asked, count = (scope.seed, scope.options), max(scope.count, FEWEST_SAMPLES)
        counts = [count]
        if preview and count // _PREVIEW_SHARE >= FEWEST_SAMPLES:
            counts.insert(0, count // _PREVIEW_SHARE)
        if glance and counts[0] >= 2 * FEWEST_SAMPLES:
            counts.insert(0, FEWEST_SAMPLES)
        bound = partial(study, seed=scope.seed, options=scope.options, workers=self._bench.workers)

        async def work() -> None:
            for place, size in enumerate(counts):
                self.result = await with_progress(
                    partial(_sized, bound, size), partial(self._advanced, counts, place)
                )
                self.settings, self._asked, self.running = settings, asked, size != count
                if not self.running:
                    self._show()
                self._on_change()

        self._label, self.running = label, True
        self._show()
        self._on_change()
        self._bench.tasks.start(self, work, self.fail)

    def cancel(self) -> None:
        if self.running:
            self._stop(message="Cancelled.")

    def fail(self, problem: str) -> None:
        self._stop(problem=problem)

    def clear(self) -> None:
        self.result = None
        self._stop()

    def _stop(self, message: str = "", problem: str = "") -> None:
        self._bench.tasks.cancel(self)
        self.running = False
        self._show(0, message, problem)
        self._on_change()

    def _advanced(self, counts: Sequence[int], place: int, steps: int) -> None:
        self._show(share=(sum(counts[:place]) + counts[place] * steps / STEPS) / sum(counts))

    def _show(self, share: float = 0, message: str = "", problem: str = "") -> None:
        self.status.show(
            "status.html",
            running=self.running,
            label=self._label,
            percent=int(share * 100),
            message=message,
            problem=problem,
        )
        self.status.visible = bool(self.running or message or problem)


def _sized(study: Callable[..., R], count: int, progress: Callable[[int], None]) -> R:
    return study(count=count, progress=progress)
