"""What the studies' sections share: a study at work beside the page, and its result."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from workbench.design.designs import Design
from workbench.engine.charts import Mark, Plot
from workbench.engine.errors import InputError, quoted
from workbench.engine.words import humanised
from workbench.studies.basis import FEWEST_SAMPLES, Adoption, StudyResult
from workbench.studies.measuring import STEPS
from workbench.studies.study import Study
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.layout import stack
from workbench.ui.kit.looks import Look
from workbench.ui.kit.setting_names import in_words
from workbench.ui.kit.surface import Event, Handler, surface
from workbench.ui.kit.tasks import with_progress
from workbench.ui.plots.cards import PlotCard, card_grid
from workbench.ui.plots.geometry import draw

R = TypeVar("R")

LOOK = Look(__file__, "studies.css")

_PREVIEW_SHARE = 10
# A study has the page to itself, unlike the charts, which stand two by two.
_PLOT_HEIGHT = 290


class StudyRun(Generic[R]):
    """Holds the latest result. `on_change` is called when that, or whether work is going on, changes."""

    def __init__(self, bench: Bench, scope: Scope, on_change: Callable[[], object]) -> None:
        self._bench, self._scope, self._on_change = bench, scope, on_change
        self.result: R | None = None
        self.game = bench.bound
        """What the result was measured on."""
        self.running = False
        self._asked: tuple[Any, ...] = ()
        self._label = ""
        self.status = surface(LOOK, {"cancel": lambda _: self.cancel()}, visible=False)

    @property
    def is_for_this_scope(self) -> bool:
        return self._asked == (self._scope.seed, self._scope.options, type(self._bench.bound))

    @property
    def is_current(self) -> bool:
        return self.is_for_this_scope and self.game.settings == self._bench.settings

    def start(self, label: str, study: Callable[..., R], preview: bool = False, glance: bool = False) -> None:
        """Calls `study` with the keywords that all studies take. A preview on few puzzles may come first,
        and before that a glance at the fewest."""
        scope, game = self._scope, self._bench.bound
        asked, count = (scope.seed, scope.options, type(game)), max(scope.count, FEWEST_SAMPLES)
        counts = [count]
        if preview and count // _PREVIEW_SHARE >= FEWEST_SAMPLES:
            counts.insert(0, count // _PREVIEW_SHARE)
        if glance and counts[0] >= 2 * FEWEST_SAMPLES:
            counts.insert(0, FEWEST_SAMPLES)
        how = {"seed": scope.seed, "options": scope.options, "workers": self._bench.workers}

        def sized(count: int, progress: Callable[[int], None]) -> R:
            return study(count=count, progress=progress, **how)

        async def work() -> None:
            for place, size in enumerate(counts):
                self.result = await with_progress(
                    partial(sized, size), partial(self._advanced, counts, place)
                )
                self.game, self._asked, self.running = game, asked, size != count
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


class Section:
    """It is drawn only while it is on screen, so that it adds nothing to the cost of moving a slider."""

    def __init__(self, bench: Bench, scope: Scope) -> None:
        self._bench, self._scope, self._shown = bench, scope, False
        self.run: StudyRun[Any] = StudyRun(bench, scope, self._run_changed)
        self.form = surface(LOOK, self._handlers(), self.run.fail)
        bench.workspace.watch(bench.game.name, self._show)
        scope.param.watch(self._show, ["seed", "options"])

    def _handlers(self) -> dict[str, Handler]:
        raise NotImplementedError

    def _draw(self) -> None:
        raise NotImplementedError

    def set_shown(self, shown: bool) -> None:
        self._shown = shown
        self._show()

    def _show(self, *_: Any) -> None:
        if self._shown:
            self._draw()

    def _run_changed(self) -> None:
        self._show()

    def _adopt(self, change: Adoption) -> None:
        name, edits, problem = change
        try:
            if not problem:
                self._bench.workspace.edit(edits)
        except InputError as error:
            problem = str(error)
        self._bench.tell(f"Cannot adopt {name}. {in_words(problem)}" if problem else f"Adopted {name}.")


class StudySection(Section):
    """A declared study's form, progress, plot and answer. A subclass gives it a form made for the purpose."""

    pick_hint = "Click a mark to make that change."
    previews = False

    def __init__(self, study: Study[Any], bench: Bench, scope: Scope) -> None:
        super().__init__(bench, scope)
        self._study = study
        self._typed: dict[str, str] = {}
        self.answer = surface(LOOK, self._handlers(), self.run.fail)

    @cached_property
    def card(self) -> PlotCard:
        return PlotCard(on_pick=self._mark_picked, pick_hint=self.pick_hint)

    @cached_property
    def _plot(self) -> Any:
        return card_grid(self.card.panel())

    def panel(self) -> Any:
        return stack(self.form, self.run.status, self._plot, self.answer)

    def _handlers(self) -> dict[str, Handler]:
        return {"edit": self._edit, "run": self._start, "adopt": self._row_picked}

    def _edit(self, event: Event) -> None:
        self._typed = {each.name: event.text(each.name).strip() for each, _ in self._study.inputs}

    def _inputs(self) -> dict[str, Any]:
        inputs: dict[str, Any] = {}
        for each, about in self._study.inputs:
            text = self._typed[each.name]
            if each.annotation is Design:
                inputs[each.name] = self._bench.workspace.saved
            elif text or each.default is each.empty:
                try:
                    inputs[each.name] = (
                        text.split()
                        if about.repeatable
                        else TypeAdapter(each.annotation).validate_python(text)
                    )
                except ValidationError:
                    raise InputError(
                        f"{humanised(each.name)} cannot be {quoted(text)}. {about.help}"
                    ) from None
        return inputs

    def _bound(self, study: Callable[..., R], **inputs: Any) -> Callable[..., R]:
        return partial(study, type(self._bench.bound), self._bench.workspace.design, **inputs)

    def _start(self, event: Event) -> None:
        self._edit(event)
        self.run.start(self._study.doing, self._bound(self._study, **self._inputs()), self.previews)

    def _mark_picked(self, mark: Mark) -> None:
        changes = self.run.result.adoptions() if self.run.result else ()
        for each, change in zip(self.card.plot.marks, changes, strict=False):
            if (each.name, each.note) == (mark.name, mark.note):
                return self._adopt(change)
        return None

    def _row_picked(self, event: Event) -> None:
        if self.run.result and (change := event.item(self.run.result.adoptions())):
            self._adopt(change)

    def _draw(self) -> None:
        result, outdated = self.run.result, not self.run.is_current
        inputs = [
            (each.name, about.help) for each, about in self._study.inputs if each.annotation is not Design
        ]
        self.form.show(
            "study.html",
            study=self._study,
            inputs=inputs,
            typed=self._typed,
            result=result,
            outdated=outdated,
        )
        self.answer.visible = False
        self._draw_plot(result, outdated)

    def _draw_plot(self, result: StudyResult | None, outdated: bool) -> None:
        self._plot.visible = result is not None
        if result is not None:
            plot = plot_of(result)
            drawing = draw(plot, wide=True)
            drawing = replace(drawing, height=max(drawing.height, _PLOT_HEIGHT))
            self.card.show(result.question, plot, True, drawing, outdated)


def plot_of(result: StudyResult) -> Plot:
    """With settings named in the page's words."""
    plot = result.plot()
    return replace(plot, marks=[replace(mark, note=in_words(mark.note)) for mark in plot.marks])
