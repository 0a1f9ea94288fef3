"""Content desks: a generated series as a table, and the households with their floor plans."""

import asyncio
from dataclasses import replace
from datetime import date
from itertools import count
from typing import Any

from workbench.engine.deals import HIGHEST_NUMBER, Deal
from workbench.engine.editing.edits import edited
from workbench.engine.errors import InputError
from workbench.engine.metrics import Row
from workbench.games.casefiles.content.households import Household
from workbench.games.casefiles.generator.generator import theme_of_week
from workbench.games.casefiles.screens.look import LOOK, drawing
from workbench.ui.contracts import Bench
from workbench.ui.kit.surface import Event, surface

PAGE = 50
_SORTS = ("number", "shape", "liar", "coverage", "twist", "theme", "item", "depth", "actions", "attempts")


class SeriesDesk:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._first = bench.bound.deal_for("1")
        self._rows: list[Row] = []
        self._sort, self._problem = _SORTS[0], ""
        self._shown = False
        handlers = {
            "deal": self._deal,
            "turn": self._turn,
            "sort": self._sort_by,
            "play": self._play,
            "weekly": self._weekly,
        }
        self.surface = surface(LOOK, handlers, on_error=self._complain)
        bench.workspace.watch(bench.game.name, self._measure)

    def panel(self) -> Any:
        return self.surface

    def set_shown(self, shown: bool) -> None:
        self._shown = shown
        self._measure()

    def _measure(self) -> None:
        game, first = self._bench.bound, self._first

        def rows() -> list[Row]:
            numbers = range(first.number, min(first.number + PAGE, HIGHEST_NUMBER + 1))
            return [{"number": n, **game.measure(replace(first, number=n), ("depth",))} for n in numbers]

        async def work() -> None:
            self._rows = await asyncio.to_thread(rows)
            self._complain("")

        if self._shown:
            self._bench.tasks.start(self, work, self._fail)

    def _fail(self, problem: str) -> None:
        self._rows = []
        self._complain(problem)

    def _complain(self, problem: str) -> None:
        self._problem = problem
        self._paint()

    def _paint(self) -> None:
        self.surface.show(
            "series.html",
            options=[one for one in self._bench.bound.deal_options() if one.in_studies],
            first=self._first,
            rows=sorted(
                self._rows, key=lambda row: row[self._sort], reverse=self._sort in ("actions", "attempts")
            ),
            columns=_SORTS,
            sort=self._sort,
            page=PAGE,
            weekly=self._bench.settings.theme(theme_of_week(self._bench.settings, date.today())).name,
            problem=self._problem,
        )

    def _deal(self, event: Event) -> None:
        options = {name: event.text(name) or None for name in self._first.options}
        self._first = self._bench.bound.deal_for(event.text("seed").strip(), **options)
        self._measure()

    def _weekly(self, event: Event) -> None:
        theme = theme_of_week(self._bench.settings, date.today())
        self._first = Deal(self._first.seed, 1, {**self._first.options, "theme": theme})
        self._measure()

    def _turn(self, event: Event) -> None:
        number = self._first.number + (PAGE if event.value == "next" else -PAGE)
        self._first = replace(self._first, number=max(number, 1))
        self._measure()

    def _sort_by(self, event: Event) -> None:
        if event.value in _SORTS:
            self._sort = event.value
            self._paint()

    def _play(self, event: Event) -> None:
        if event.value.isdecimal():
            self._bench.play(replace(self._first, number=int(event.value)), None)


class HouseholdDesk:
    """Shows what the tables cannot: the floor plan. Doors are switched here, and households added."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._chosen, self._tries = "", 0
        handlers = {
            "choose": self._choose,
            "door": self._switch_door,
            "rename": self._rename,
            "copy": self._copy,
            "remove": self._remove,
            "try": self._try,
        }
        self.surface = surface(LOOK, handlers, on_error=self._paint)
        bench.workspace.watch(bench.game.name, self._paint)
        self._paint()

    def panel(self) -> Any:
        return self.surface

    @property
    def _households(self) -> tuple[Household, ...]:
        return self._bench.settings.households

    @property
    def _house(self) -> Household:
        return next((house for house in self._households if house.id == self._chosen), self._households[0])

    def _paint(self, problem: str = "") -> None:
        house = self._house
        self.surface.show(
            "households.html",
            households=self._households,
            house=house,
            drawing=drawing(house.rooms, house.plan),
            key_rooms=sum(room.key_room << number for number, room in enumerate(house.rooms)),
            problem=problem,
        )

    def _edit(self, path: str, value: object) -> None:
        self._bench.workspace.edit({f"{self._bench.game.name}.{path}": value})
        self._paint()

    def _choose(self, event: Event) -> None:
        self._chosen = event.value
        self._paint()

    def _switch_door(self, event: Event) -> None:
        house, ends = self._house, set(event.value.split("-"))
        others = [door for door in house.doors if set(door.split("-")) != ends]
        self._edit(
            f"households.{house.id}.doors",
            others if len(others) < len(house.doors) else [*others, event.value],
        )

    def _rename(self, event: Event) -> None:
        self._edit(f"households.{self._house.id}.name", event.value)

    def _copy(self, event: Event) -> None:
        taken = [house.id for house in self._households]
        number = next(number for number in count(len(taken) + 1) if f"house_{number}" not in taken)
        copy = edited(self._house, {"id": f"house_{number}", "name": f"House {number}"})
        self._chosen = copy.id
        self._edit("households", [*self._households, copy])

    def _remove(self, event: Event) -> None:
        if len(self._households) == 1:
            raise InputError("Keep at least one household.")
        self._edit("households", [house for house in self._households if house is not self._house])

    def _try(self, event: Event) -> None:
        self._tries += 1
        self._bench.play(self._bench.bound.deal_for("1", self._tries, household=self._house.id), None)
