"""The forms that fill a collection: plan a calendar, or find puzzles."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any, TypeVar

from workbench.design.collections.collection import PuzzleCollection
from workbench.engine.errors import InputError
from workbench.engine.extras import metrics_of
from workbench.studies.calendars import calendars, finding
from workbench.studies.calendars.repeats import chosen_gaps
from workbench.studies.sampling.samples import Progress
from workbench.ui.contracts import Bench
from workbench.ui.kit.looks import Look
from workbench.ui.kit.surface import Event, surface
from workbench.ui.kit.tasks import with_progress

T = TypeVar("T")

LOOK = Look(__file__, "collections.css")


class Makers:
    """It also runs the tab's slow work, one job at a time, and shows how that is going."""

    def __init__(self, bench: Bench, on_made: Callable[[str], object]) -> None:
        self._bench, self._game, self._on_made = bench, bench.game, on_made
        self._form = self._problem = self._note = self._doing = ""
        self._done = 0
        self._calendar: PuzzleCollection | None = None
        handlers = {"form": self._toggle, "plan": self._plan, "find": self._find, "cancel": self._cancel}
        self.surface = surface(LOOK, handlers, self.failed)

    def follow(self, collection: PuzzleCollection | None) -> None:
        """The calendar form starts from the one that is open."""
        self._calendar = collection if collection and collection.plan else None
        self._show()

    def failed(self, message: str) -> None:
        self._problem, self._note, self._doing = message, "", ""
        self._show()
        self.surface.reveal("[role=alert]")

    def run(self, doing: str, work: Callable[[Progress], T], then: Callable[[T], object]) -> None:
        if self._doing:
            return

        async def job() -> None:
            result = await with_progress(work, self._advance)
            self._doing = ""
            then(result)
            self._show()

        self._doing, self._done, self._problem, self._note = doing, 0, "", ""
        self._show()
        self._bench.tasks.start(self, job, self.failed)

    def _advance(self, done: int) -> None:
        self._done = done
        self._show()

    def _cancel(self, _: Event) -> None:
        self._bench.tasks.cancel(self)
        self.failed("")

    def _toggle(self, event: Event) -> None:
        self._form, self._problem = "" if event.value == self._form else event.value, ""
        self._show()

    def _plan(self, event: Event) -> None:
        workspace, game, days = self._bench.workspace, self._game, event.whole_number("days", "Days")
        design = workspace.design
        gaps = {trait: event.text(f"gap-{trait}").strip() for trait in chosen_gaps(game.name, {})}
        old = design.collection_for(event.text("name"), game.name)
        if old.plan and not (self._calendar and self._calendar.name == old.name):
            raise InputError(f"There is already a calendar “{old.name}”. Open it to plan it again.")
        seed = event.text("seed") or ("" if event.value == "afresh" else None)
        asked: dict[str, Any] = {
            "seed": seed,
            "ramp": event.text("ramp"),
            "gaps": gaps,
            "start": event.text("start"),
            "where": event.text("conditions"),
        }

        def made(calendar: PuzzleCollection) -> None:
            workspace.change_collection(old if old.plan else None, calendar)
            self._form = ""
            self._on_made(calendar.name)

        self.run("Dealing", partial(calendars.planned, design, game.name, old.name, days, **asked), made)

    def _find(self, event: Event) -> None:
        bench, game = self._bench, self._game(self._bench.settings)
        into = bench.workspace.design.collection_for(event.text("into"), self._game.name)
        into.adding(())  # refuses a calendar before the search
        asked = ([event.text("where")], event.whole_number("count", "The count"), event.text("seed"), None)
        tries, having = event.whole_number("tries", "Tries"), [entry.kept.uid for entry in into.entries]

        def found(result: finding.SearchResult) -> None:
            self._problem, self._note = (result.summary, "") if result.is_short else ("", result.summary)
            if result.puzzles:
                self._on_made(bench.workspace.keep(into.name, result.puzzles, event.text("where")[:200]).name)

        def search(progress: Progress) -> finding.SearchResult:
            return finding.find(game, *asked, tries, bench.workers, progress, having)

        self.run("Searching", search, found)

    def _names(self) -> dict[str, str]:
        """All that a condition may name."""
        game = self._game(self._bench.settings)
        names = {each.name: ", ".join(each.choices) for each in game.deal_options() if each.in_studies}
        names = {metric.name: metric.label for metric in metrics_of(game)} | names
        shortcuts = {
            each.name: each.label + ": 1 if the shortcut works, or 0" * each.is_rate
            for each in game.shortcut_metrics()
        }
        return names | shortcuts | names

    def _show(self) -> None:
        calendar, game = self._calendar, self._game
        plan: Any = calendar.plan if calendar else None
        self.surface.keep(calendar.name if calendar else "")
        self.surface.show(
            "makers.html",
            noun=game.noun,
            form=self._form,
            calendar=calendar,
            plan=plan,
            ramp=", ".join(plan.ramp if plan else calendars.usual_ramp(game(self._bench.settings))),
            gaps=chosen_gaps(game.name, {}, plan and plan.gaps),
            start=(plan.start or "") if plan else date.today(),
            names=self._names() if self._form else {},
            tries=finding.USUAL_TRIES,
            doing=self._doing,
            done=self._done,
            problem=self._problem,
            note=self._note,
        )
