"""What the studies' sections share: a study at work beside the page, and its result."""

from collections import defaultdict
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from workbench.design.designs import Design
from workbench.engine.charts import Mark, Plot
from workbench.engine.deals import Deal
from workbench.engine.errors import InputError, quoted
from workbench.engine.user_code import extras_of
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
from workbench.ui.studies.pickers import Offer
from workbench.ui.tune.charts import describe_deal

R = TypeVar("R")

LOOK = Look(__file__, "studies.css")

_PREVIEW_SHARE = 10
_MOST_RESULTS_KEPT = 100
# A study has the page to itself, unlike the charts, which stand two by two.
_PLOT_HEIGHT = 290


class StudyRun(Generic[R]):
    """Holds the latest result. `on_change` is called when that, or whether work is going on, changes.

    A server keeps the last result under each `name`, for the next page on the same working design.
    """

    def __init__(self, bench: Bench, scope: Scope, on_change: Callable[[], object], name: str = "") -> None:
        self._bench, self._scope, self._on_change = bench, scope, on_change
        self.result: R | None = None
        self.game = bench.bound
        """What the result was measured on."""
        self.running = False
        self._asked: tuple[Any, ...] = ()
        self._label = ""
        self.form: dict[str, Any] = {}
        """What the section's form holds. It comes back with the result, as it was when that was asked for."""
        self.status = surface(LOOK, {"cancel": self._cancel}, visible=False)
        served = bench.served
        self._kept = served.study_results if served and name else {}
        self._key = (served.work_id if served else "", bench.game.name, name)
        # Once the game's own file has changed, a result's puzzles can no longer be played.
        if (kept := self._kept.get(self._key)) and type(kept[1]) is type(self.game):
            self.result, self.game, self._asked, form = kept
            self.form = deepcopy(form)
            self._keep(form)

    @property
    def _asking(self) -> tuple[Any, ...]:
        return self._scope.seed, self._scope.options, type(self._bench.bound), extras_of(self.game.name)

    @property
    def is_for_this_scope(self) -> bool:
        return self._asked == self._asking

    @property
    def is_current(self) -> bool:
        return self.is_for_this_scope and self.game.settings == self._bench.settings

    def start(self, label: str, study: Callable[..., R], preview: bool = False, glance: bool = False) -> None:
        """Calls `study` with the keywords that all studies take. A preview on few puzzles may come first,
        and before that a glance at the fewest."""
        scope, game = self._scope, self._bench.bound
        asked, form, count = self._asking, deepcopy(self.form), max(scope.count, FEWEST_SAMPLES)
        counts = [count]
        if preview and count // _PREVIEW_SHARE >= FEWEST_SAMPLES:
            counts.insert(0, count // _PREVIEW_SHARE)
        if glance and counts[0] >= 2 * FEWEST_SAMPLES:
            counts.insert(0, FEWEST_SAMPLES)
        how = {"seed": scope.seed, "options": scope.options, "workers": self._bench.workers}

        async def measured(size: int, before: int) -> R:
            return await with_progress(
                lambda progress: study(count=size, progress=progress, **how),
                lambda steps: self._show((before + size * steps / STEPS) / sum(counts)),
            )

        async def work() -> None:
            for place, size in enumerate(counts):
                self.result = await measured(size, sum(counts[:place]))
                self.game, self._asked, self.running = game, asked, size != count
                if not self.running:
                    self._show()
                self._on_change()
            self._keep(form)

        self._label, self.running = label, True
        self._show()
        self._on_change()
        self._bench.tasks.start(self, work, self.fail)

    def _keep(self, form: dict[str, Any]) -> None:
        self._kept.pop(self._key, None)
        self._kept[self._key] = self.result, self.game, self._asked, form
        if len(self._kept) > _MOST_RESULTS_KEPT:
            del self._kept[next(iter(self._kept))]

    def _cancel(self, _: Event) -> None:
        if self.running:
            self._stop("Cancelled.")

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

    def _show(self, share: float = 0, message: str = "", problem: str = "") -> None:
        doing = self._label if self.running else ""
        self.status.show(
            "status.html", doing=doing, percent=int(share * 100), message=message, problem=problem
        )
        self.status.visible = bool(doing or message or problem)


class Section:
    """A form, the progress of the work that it starts, and the answer.

    It is drawn only while it is on screen, so that it adds nothing to the cost of moving a slider.
    """

    form_template: str
    answer_template = ""

    def __init__(self, bench: Bench, scope: Scope, name: str) -> None:
        self._bench, self._scope, self._shown = bench, scope, False
        self.run: StudyRun[Any] = StudyRun(bench, scope, self._run_changed, name)
        self._typed: dict[str, str] = self.run.form.setdefault("typed", defaultdict(str))
        handlers = {"edit": self._edit, "run": self._start, **self._handlers()}
        self.form = surface(LOOK, handlers, self.run.fail)
        self.answer = surface(LOOK, handlers, self.run.fail, visible=False)
        bench.workspace.watch(bench.game.name, self._show)
        scope.param.watch(self._show, ["seed", "options"])

    @property
    def _offer(self) -> Offer:
        return Offer(self._bench, self._scope)

    def panel(self) -> Any:
        return stack(self.run.status, self.form)

    def set_shown(self, shown: bool) -> None:
        self._shown = shown
        self._show()

    def _handlers(self) -> dict[str, Handler]:
        return {}

    def _edit(self, event: Event) -> None:
        self._typed.clear()
        self._typed.update({name: event.text(name).strip() for name in event.fields})

    def _start(self, event: Event) -> None:
        raise NotImplementedError

    def _bound(self, study: Callable[..., R], **inputs: Any) -> Callable[..., R]:
        """For `StudyRun.start`. An input overrides what Tune's toolbar says of the same thing."""
        game, design = type(self._bench.bound), self._bench.workspace.design
        return lambda **how: study(game, design, **how | inputs)

    def _context(self) -> dict[str, Any]:
        """What both templates see, besides or in place of what `_show` gives them."""
        return {}

    def _show(self, *_: Any) -> None:
        if self._shown:
            run = self.run
            usual = {"result": run.result, "running": run.running, "outdated": not run.is_current}
            self._draw({"game": self._bench.game, "typed": self._typed, **usual, **self._context()})

    def _draw(self, context: dict[str, Any]) -> None:
        self.form.show(self.form_template, **context)
        self.answer.visible = bool(self.answer_template and context["result"])
        if self.answer.visible:
            self.answer.show(self.answer_template, **context)

    def _run_changed(self) -> None:
        self._show()

    def _adopt(self, change: Adoption) -> None:
        name, edits, problem = change
        try:
            if not problem:
                self._bench.workspace.edit(edits)
        except InputError as error:
            problem = in_words(error)
        self._bench.tell(f"Cannot adopt {name}. {in_words(problem)}" if problem else f"Adopted {name}.")


class StudySection(Section):
    """A declared study, with its plot. A subclass gives it a form made for the purpose."""

    form_template = "study.html"
    pick_hint = "Click a mark to make that change."
    """With none, a click lists the mark's puzzles."""
    plays_as_measured = previews = False

    def __init__(self, study: Study[Any], bench: Bench, scope: Scope) -> None:
        super().__init__(bench, scope, study.command)
        self._study = study
        if self.pick_hint:
            self.card = PlotCard(on_pick=self._mark_picked, pick_hint=self.pick_hint)
        else:
            keep = bench.keeping(self._settings_of)
            self.card = PlotCard(
                self._play, self._describe, plays_as_measured=self.plays_as_measured, keep=keep
            )
        self._plot = card_grid(self.card.panel())

    def panel(self) -> Any:
        return stack(self.form, self.run.status, self._plot, self.answer)

    def _inputs(self) -> dict[str, Any]:
        inputs: dict[str, Any] = {}
        for each, about in self._study.inputs:
            name, text = each.name, self._typed[each.name]
            if each.annotation is Design:
                inputs[name] = self._bench.workspace.saved
            elif text or each.default is each.empty:
                try:
                    read = str.split if about.repeatable else TypeAdapter(each.annotation).validate_python
                    inputs[name] = read(text)
                except ValidationError:
                    raise InputError(f"{humanised(name)} cannot be {quoted(text)}. {about.help}") from None
        return inputs

    def _start(self, event: Event) -> None:
        self._edit(event)
        self.run.start(self._study.doing, self._bound(self._study, **self._inputs()), self.previews)

    def _settings_of(self, deal: Deal) -> Any:
        """Those under which a puzzle of the plot is played or kept, or None for the design's."""

    def _play(self, deal: Deal) -> None:
        self._bench.play(Deal(deal.seed, deal.number, deal.options), self._settings_of(deal))

    def _describe(self, deal: Deal) -> str:
        return describe_deal(self._bench.game, self._scope.sample if self.run.is_current else None, deal)

    def _mark_picked(self, mark: Mark) -> None:
        changes = self.run.result.adoptions() if self.run.result else ()
        for each, change in zip(self.card.plot.marks, changes, strict=False):
            if (each.name, each.note) == (mark.name, mark.note):
                return self._adopt(change)
        return None

    def _context(self) -> dict[str, Any]:
        inputs = [
            (each.name, about.help) for each, about in self._study.inputs if each.annotation is not Design
        ]
        return {"study": self._study, "inputs": inputs}

    def _draw(self, context: dict[str, Any]) -> None:
        super()._draw(context)
        self._plot.visible = (result := context["result"]) is not None
        if result is not None:
            plot = plot_of(result)
            drawing = draw(plot, wide=True)
            drawing = replace(drawing, height=max(drawing.height, _PLOT_HEIGHT))
            self.card.show(result.question, plot, drawing, context["outdated"])


def plot_of(result: StudyResult) -> Plot:
    """With settings named in the page's words."""
    plot = result.plot()
    return replace(plot, marks=[replace(mark, note=in_words(mark.note)) for mark in plot.marks])
