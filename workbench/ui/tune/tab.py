"""Tune: measures the design again after each edit, and shows the result as it arrives."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import aclosing, suppress
from functools import partial
from typing import Any

import panel as pn

from workbench.engine.charts import Chart
from workbench.engine.deals import Deal, Option
from workbench.engine.errors import InputError
from workbench.engine.game import AnyGame
from workbench.studies.measuring import Unfit, variant
from workbench.studies.sampling.batches import check_count
from workbench.studies.sampling.streaming import Survey
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.layout import Part, Tabs, stack
from workbench.ui.kit.surface import Event, surface
from workbench.ui.plots.own_charts import charts_of
from workbench.ui.studies.sections import sections
from workbench.ui.tune.charts import ChartBoard
from workbench.ui.tune.editor import HEAD_START_SECONDS, LOOK, SettingsEditor
from workbench.ui.tune.verdicts import Verdicts

SAMPLE_SIZES = (200, 500, 1000, 3000, 10_000)
USUAL_SAMPLES = 1000
CHECKS = "Checks and findings"
# New plots mostly come sooner, and marking the old ones at once would delay them and flicker.
_OUTDATE_SECONDS = 0.25
# After the first repaint the workers rest, so that the browser has the cores to paint it.
_PAINTING_SECONDS = 0.2


def scope_for(bench: Bench, seed: str, options: Mapping[str, object], count: int | None = None) -> Scope:
    """Checks what was asked for, and leaves out the options that concern only one puzzle in play."""
    game = bench.bound
    for_play = {option.name for option in game.deal_options() if not option.in_studies}
    deal = game.deal_for(seed, **{name: value for name, value in options.items() if name not in for_play})
    count = min(game.check_samples, USUAL_SAMPLES) if count is None else check_count(count, SAMPLE_SIZES[-1])
    return Scope(seed=deal.seed, options=dict(deal.options), count=count)


def _wanted_by(charts: Sequence[Chart]) -> tuple[str, ...] | None:
    if any(chart.wanted is None for chart in charts):
        return None
    return tuple(dict.fromkeys(name for chart in charts for name in chart.wanted or ()))


class TuneTab:
    def __init__(self, bench: Bench, scope: Scope, section: str | None = None) -> None:
        self._bench, self.scope = bench, scope
        self._studies = sections(bench.game)
        self._charts = self._charts_by_section()
        self._shown, self._stale = False, True
        self._done, self._total, self._problem = 0, 0, ""
        self._bad_seed: tuple[str, str] | None = None
        """What was typed, and why it is refused."""
        self._taken_back: set[int] = set()
        """Steps that the error's Undo took back or made, so that each click goes further back."""
        self._survey: Survey | None = None
        self._ahead: Survey | None = None
        """Of the design that releasing the slider would make."""
        self._painting = asyncio.Lock()
        self.editor = SettingsEditor(bench, scope, self._slider_rests)
        self.board = ChartBoard(bench, scope, max(map(len, self._charts.values())))
        self.verdicts = Verdicts(bench, scope, self._show_toolbar)
        builders: dict[str, Callable[[], Part]] = dict.fromkeys(self._charts, lambda: self.board)
        builders[CHECKS] = lambda: self.verdicts
        builders |= {title: partial(study, bench, scope) for title, study in self._studies.items()}
        self.sections = Tabs(builders, section if section in builders else None)
        handlers = {
            "choose": self._choose,
            "stop": lambda _: self._stop(),
            "measure": lambda _: self._outdated(),
            "undo": self._undo,
            "tab": lambda event: event.value in builders and self.sections.choose(event.value),
        }
        self.toolbar = surface(LOOK, handlers, bench.tell)
        bench.workspace.watch(bench.game.name, self._outdated)
        scope.param.watch(lambda *_: self._outdated(), ["seed", "options", "count"])
        self.sections.param.watch(self._section_chosen, "chosen")
        self.board.announce(self._section_charts())
        self._show_toolbar()

    def panel(self) -> Any:
        settings, tabs = self.editor.panel(), self._bench.tasks.in_its_own_turn(self.sections.body)
        effects = stack(self.toolbar, tabs, styles={"flex": "1 1 420px"})
        sizing = {"sizing_mode": "stretch_width", "margin": 0, "styles": {"container-type": "inline-size"}}
        return pn.FlexBox(settings, effects, gap="12px", **sizing)

    def set_shown(self, shown: bool) -> None:
        """Nothing is measured for a tab that nobody looks at."""
        self._shown = shown
        self.sections.set_shown(shown)
        if shown and self._stale:
            self._outdated()

    def _outdated(self) -> None:
        self._stale = not self._shown
        self._charts = self._charts_by_section()
        tasks = self._bench.tasks
        tasks.cancel((self, "measure"))
        if self._shown:
            self._done, self._problem, self._bad_seed = 0, "", None
            self.board.expect_sample(True)
            self.verdicts.outdate()
            tasks.start((self, "measure"), self._measure, self._stop)
            tasks.after((self, "toolbar"), HEAD_START_SECONDS * tasks.is_served, self._show_toolbar)
            if not tasks.is_running((self, "outdate")):
                tasks.after((self, "outdate"), _OUTDATE_SECONDS * tasks.is_served, self.board.outdate)

    def _survey_of(self, game: AnyGame) -> Survey:
        scope = self.scope
        options = game.deal_for(scope.seed, **scope.options).options
        return Survey(game, scope.seed, options, scope.count, self._bench.workers, self._survey)

    def _slider_rests(self, path: str, value: object) -> None:
        """It is likely to be released there, so the workers start on that design, unseen."""
        bench, charts = self._bench, self._section_charts()
        bench.tasks.cancel(self._ahead)
        self._ahead, settings = None, variant(bench.bound, {path: value})
        if not charts or bench.workspace.view_only or isinstance(settings, Unfit):
            return
        with suppress(InputError):
            ahead = self._ahead = self._survey_of(type(bench.bound)(settings))
            bench.tasks.start(ahead, partial(ahead.glance, _wanted_by(charts)), on_error=lambda _: None)

    async def _measure(self) -> None:
        bench, scope, charts = self._bench, self.scope, self._section_charts()
        self.board.announce(charts)
        survey = self._survey_of(bench.bound)
        if self._ahead and self._ahead.subject == survey.subject:
            survey = self._ahead
        else:
            bench.tasks.cancel(self._ahead)
        self._survey, self._ahead = survey, None
        if charts and (glance := await survey.glance(_wanted_by(charts))):
            # Its rows may lack what other sections read.
            async with self._painting:
                if charts == self._section_charts():
                    await self.board.show(glance)
            await asyncio.sleep(_PAINTING_SECONDS * bench.tasks.is_served)
        async with aclosing(survey.growing()) as samples:
            async for sample in samples:
                scope.sample = sample
                await self._paint()
                # A small sample would fail checks by chance.
                if len(sample.frame) == survey.total:
                    await self.verdicts.judge(sample)
                self._done, self._total = len(sample.frame), survey.total
                self._show_toolbar()

    def _charts_by_section(self) -> dict[str, list[Chart]]:
        found: dict[str, list[Chart]] = {}
        for chart in charts_of(self._bench.game.name, self._bench.settings):
            is_taken = chart.section in (CHECKS, *self._studies)
            found.setdefault(chart.section + " plots" * is_taken, []).append(chart)
        return found

    def _section_charts(self) -> list[Chart]:
        return self._charts.get(self.sections.chosen, [])

    def _section_chosen(self, _: object) -> None:
        self.board.announce(self._section_charts())
        self._bench.tasks.start((self, "paint"), self._paint)
        self._show_toolbar()

    async def _paint(self) -> None:
        async with self._painting:
            if self.scope.sample is not None:
                await self.board.show(self.scope.sample)

    def _options(self) -> list[Option]:
        return [option for option in self._bench.bound.deal_options() if option.in_studies]

    def _choose(self, event: Event) -> None:
        options = {option.name: event.text(f"option-{option.name}") for option in self._options()}
        seed, bad_seed = event.text("seed"), None
        try:
            Deal(seed)
        except InputError as error:
            seed, bad_seed = self.scope.seed, (seed, str(error))
        wanted = scope_for(self._bench, seed, options, event.whole_number("count", "Samples"))
        self.scope.param.update(seed=wanted.seed, options=wanted.options, count=wanted.count)
        self._bad_seed = bad_seed
        self._show_toolbar()

    def _undo(self, event: Event) -> None:
        workspace = self._bench.workspace
        step = workspace.work.last_edit(self._bench.game.name, self._taken_back)
        if step and str(step.number) == event.value and (made := workspace.undo(step)):
            self._taken_back |= {step.number, made.number}
        self._show_toolbar()

    def _stop(self, problem: str = "") -> None:
        self._bench.tasks.cancel((self, "measure"))
        self._problem = problem
        self.board.outdate()
        self.board.expect_sample(False)
        self._show_toolbar()

    def _show_toolbar(self) -> None:
        complete = self._done == self._total > 0
        sample = self.scope.sample
        is_current = sample is not None and self.scope.is_current(sample, self._bench.settings)
        sizes = sorted({*SAMPLE_SIZES, self.scope.count})
        self.toolbar.show(
            "toolbar.html",
            game=self._bench.game,
            scope=self.scope,
            sections=[name for name in self.sections.builders if name not in self._studies],
            studies=self._studies,
            chosen=self.sections.chosen,
            options=self._options(),
            sizes={str(size): f"{size:,}" for size in sizes},
            done=self._done,
            total=self._total,
            complete=complete,
            running=not complete and self._bench.tasks.is_running((self, "measure")),
            problem=self._problem,
            bad_seed=self._bad_seed,
            undealt=sample.undealt if is_current else {},
            undo=self._bench.workspace.work.last_edit(self._bench.game.name, self._taken_back),
            tally=Counter(check.verdict for check in self.verdicts.checks),
            lacks_shortcuts=complete and self.verdicts.lacks_shortcuts,
        )
