"""Collections: a calendar or a set of kept puzzles at a glance, and what can be done with one day of it."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial
from itertools import groupby
from statistics import fmean
from typing import Any, NamedTuple

from workbench.design.collections.collection import PuzzleCollection
from workbench.design.collections.kept import Kept
from workbench.engine.errors import InputError
from workbench.engine.metrics import Row
from workbench.store.dailies import DailyLink
from workbench.store.database import off_the_loop
from workbench.store.working_designs import StoredWork
from workbench.studies.calendars import calendars, wording
from workbench.studies.calendars.days import zone_named, zone_names
from workbench.studies.calendars.repeats import collections_of
from workbench.studies.calendars.review import CollectionReview, reviewed, stretches
from workbench.studies.calendars.shipping import release_files, zipped
from workbench.ui.collections.makers import LOOK, Makers
from workbench.ui.contracts import Bench, Served
from workbench.ui.documents.printing import pack_document
from workbench.ui.kit.layout import stack
from workbench.ui.kit.surface import Event, Handler, surface

_MOST_OFFERED = 200
_DAYS_A_PAGE = 28
_FIGURES: dict[str, Any] = {"mean": fmean, "low": min, "high": max}


class CollectionsTab:
    def __init__(
        self, bench: Bench, name: str, play: Callable[[Kept], object], on_chosen: Callable[[str], object]
    ) -> None:
        self._bench, self._workspace, self._on_chosen = bench, bench.workspace, on_chosen
        self._name, self._day, self._is_shown = name, 1, False
        self.review: CollectionReview | None = None
        self.makers = Makers(bench, self.choose)
        handlers: dict[str, Handler] = {
            "choose": lambda event: self.choose(event.value),
            "day": self._pick_day,
            "play": lambda _: play(self._open.entry(self._day).kept),
            "lock": lambda event: self._change(self._open.locking(self._day, event.value == "on")),
            "note": lambda event: self._change(self._open.noting(self._day, event.text(f"note-{self._day}"))),
            "swap": self._swap,
            "put": self._put,
            "remove": lambda _: self._change(self._open.without(self._day)),
            "replace": lambda _: self._replace([self._day]),
            "mend": self._replace_failing,
            "reword": self._reword,
            "delete": self._delete,
            "ship": self._ship,
            "pack": self._pack,
            "publish": lambda _: self._change_link(self._publish),
            "zone": lambda event: self._change_link(partial(self._set_zone, event.value)),
            "open": lambda event: self._change_link(partial(self._set_open, event.value == "on")),
        }
        self.surface = surface(LOOK, handlers, self.makers.failed)
        self._workspace.param.watch(lambda _: self._refresh(), "design")

    def panel(self) -> Any:
        return stack(self.makers.surface, self.surface)

    def set_shown(self, shown: bool) -> None:
        self._is_shown = shown
        self._refresh()

    @property
    def _open(self) -> PuzzleCollection:
        """As the page shows it, so that a click changes what was seen and nothing that came since."""
        if self.review is None:
            raise InputError("Open a collection first.")
        return self.review.collection

    def _names(self) -> list[str]:
        files, game = self._workspace.design.collections, self._bench.game.name
        return [name for name, file in files.items() if file.problem or file.opened().game == game]

    def choose(self, name: str) -> None:
        self._name, self._day = name, 1
        self._on_chosen(name)
        self._refresh()

    def _refresh(self) -> None:
        async def work() -> None:
            design, names = self._workspace.design, await asyncio.to_thread(self._names)
            self._name = self._name if self._name in names else next(iter(names), "")
            file, review = design.collections.get(self._name), None
            if file and not file.problem:
                review = await asyncio.to_thread(reviewed, file.opened(), design)
                self._day = min(self._day, max(len(review.collection.entries), 1))
            self.review = review
            self.makers.follow(review.collection if review else None)
            self._show()

        if self._is_shown:
            self._bench.tasks.start(self, work, self.makers.failed)

    def _pick_day(self, event: Event) -> None:
        self._day = event.item(range(len(self._open.entries) + 1)) or self._day
        self._show()
        self.surface.reveal("#day")

    def _change(self, changed: PuzzleCollection) -> None:
        self.makers.failed("")
        self._workspace.change_collection(self._open, changed)

    def _offered(self) -> dict[str, Kept]:
        """The puzzles of the game's collections that are no calendars, which can be put on a day."""
        others = collections_of(self._workspace.design, self._bench.game.name)
        puzzles = [entry.kept for each in others if not each.plan for entry in each.entries]
        return {kept.uid: kept for kept in puzzles[:_MOST_OFFERED]}

    def _swap(self, event: Event) -> None:
        if (other := self._open.place(event.text("other"))) in self._played():
            raise InputError(f"People have played {self._open.named(other)}, so it stays as it is.")
        self._change(self._open.swapping(self._day, other))

    def _put(self, event: Event) -> None:
        if kept := self._offered().get(event.text("kept")):
            self._change(self._open.putting(self._day, kept))

    def _replace(self, days: list[int]) -> None:
        deal = partial(calendars.replaced, self._open, self._workspace.design, days)
        self.makers.run("Dealing", deal, partial(self._workspace.change_collection, self._open))

    def _replace_failing(self, _: Event) -> None:
        failing = sorted(self.review.faults.keys() - self._played()) if self.review else []
        self._replace([day for day in failing if not self._open.entry(day).locked])

    def _reword(self, event: Event) -> None:
        before, review, design = self._open, self.review, self._workspace.design

        def done(after: PuzzleCollection) -> None:
            self._workspace.change_collection(before, after)
            if review:
                self._bench.tell(review.refresh_summary(after))

        refresh = partial(wording.refreshed, before, design, event.value == "anyway")
        self.makers.run("Refreshing", refresh, done)

    def _delete(self, event: Event) -> None:
        self._workspace.replace(self._workspace.design.without_collection(event.value))
        self._bench.tell(f"Deleted “{event.value}”. Undo brings it back.")

    def _ship(self, _: Event) -> None:
        collection, save = self._open, partial(self.surface.download, f"{self._open.name}.zip")
        self.makers.run("Packing", lambda progress: zipped(release_files(collection, progress)), save)

    def _pack(self, _: Event) -> None:
        collection, save = self._open, partial(self.surface.download, f"{self._open.name}.html")
        self.makers.run("Laying out", lambda _: pack_document(collection).encode(), save)

    def _link(self) -> DailyLink | None:
        served = self._bench.served
        return served.playtests.dailies.link_of(served.work_id, self._name) if served else None

    def _played(self) -> set[int]:
        """The days that people have met through the open link."""
        served, link = self._bench.served, self._link()
        if not (served and link and link.is_open and self.review):
            return set()
        is_same = served.playtests.get(link.id).first_day == self._open.date_of(1)
        return served.playtests.dailies.played_days(link.id) if is_same else set()

    def _change_link(self, change: Callable[[Served], Awaitable[None]]) -> None:
        async def work() -> None:
            if self._bench.served:
                await change(self._bench.served)
                self.makers.failed("")
                self._show()

        if not self._bench.tasks.is_running((self, "link")):
            self._bench.tasks.start((self, "link"), work, self.makers.failed)

    async def _publish(self, served: Served) -> None:
        design, stored, shown = self._workspace.design, self._workspace.work, self._open
        if (file := design.collections.get(shown.name)) and isinstance(stored, StoredWork):
            stored.keep()  # the link follows it, even if nothing has been edited
            publish = served.playtests.dailies.publish
            if stayed := await off_the_loop(publish, served.work_id, served.designs.put(design), file):
                days = stretches(stayed, "day", shown.date_of)
                self._bench.tell(f"The link is updated, but keeps {days} as people have played it.")

    async def _set_zone(self, zone: str, served: Served) -> None:
        if link := self._link():
            await off_the_loop(served.playtests.dailies.set_zone, link.id, zone and str(zone_named(zone)))

    async def _set_open(self, is_open: bool, served: Served) -> None:
        if link := self._link():
            await off_the_loop(served.playtests.set_open, link.id, is_open)

    def _show(self) -> None:
        review, file = self.review, self._workspace.design.collections.get(self._name)
        rows = review.rows() if review else []
        months = months_of(rows, self._open.place_noun) if rows else []
        self.surface.keep(f"{self._name} {self._day}")
        self.surface.show(
            "collection.html",
            game=self._bench.game,
            names={name: name for name in self._names()},
            file=file,
            review=review,
            months=months,
            page=next((n for n, month in enumerate(months) if month.rows[-1]["day"] >= self._day), 0),
            chosen=rows[self._day - 1] if rows else None,
            ramp=ramp_of(rows),
            metric=self._bench.game(self._bench.settings).publisher().hardness,
            hardest=max((row["hardness"] for row in rows), default=0) or 1,
            offered=self._offered() if review and review.collection.plan else {},
            can_publish=self._bench.served is not None,
            link=self._link(),
            played=self._played(),
            zones=zone_names,
        )


class Month(NamedTuple):
    title: str
    rows: list[Row]
    blanks: int | None
    """The weekdays before its first day, or None if it has no dates."""


def months_of(rows: list[Row], noun: str) -> list[Month]:
    months = []
    for _, group in groupby(rows, lambda row: (row["date"] or "")[:7] or (row["day"] - 1) // _DAYS_A_PAGE):
        days = list(group)
        if days[0]["date"]:
            first = date.fromisoformat(days[0]["date"])
            months.append(Month(f"{first:%B %Y}", days, first.weekday()))
        else:
            months.append(Month(f"{noun.capitalize()}s {days[0]['day']} to {days[-1]['day']}", days, None))
    return months


def ramp_of(rows: list[Row]) -> list[dict[str, Any]]:
    """As asked and as delivered."""
    steps: dict[str, list[Row]] = {}
    for row in rows:
        steps.setdefault(row["asked"], []).append(row)
    return [
        {
            "asked": asked,
            "days": len(days),
            "delivered": sum(row["difficulty"] == asked for row in days),
            **{name: how([row["hardness"] for row in days]) for name, how in _FIGURES.items()},
        }
        for asked, days in steps.items()
        if asked
    ]
