"""Content desks: a generated series as a table, and the households with their floor plans."""

from dataclasses import replace
from datetime import date
from itertools import count
from operator import itemgetter

from workbench.engine.deals import HIGHEST_NUMBER, Deal
from workbench.engine.editing.edits import edited
from workbench.engine.errors import InputError
from workbench.engine.metrics import Row
from workbench.games.casefiles.content.households import Household
from workbench.games.casefiles.generator.generator import theme_of_week
from workbench.games.casefiles.screens.look import LOOK, drawing
from workbench.ui.contracts import Bench
from workbench.ui.desk import Desk
from workbench.ui.kit.surface import Event

PAGE = 50
_SORTS = ("number", "shape", "liar", "coverage", "twist", "theme", "item", "depth", "actions", "attempts")


class SeriesDesk(Desk):
    def __init__(self, bench: Bench) -> None:
        super().__init__(LOOK, bench)
        self.first = bench.bound.deal_for("1")
        self._rows: list[Row] = []
        self.sort = _SORTS[0]

    def refresh(self) -> None:
        game, first = self.bench.bound, self.first
        numbers = range(first.number, min(first.number + PAGE, HIGHEST_NUMBER + 1))

        def row(number: int) -> Row:
            return {"number": number, **game.measure(replace(first, number=number), ("depth",))}

        self.work_out("_rows", lambda: list(map(row, numbers)))

    def complain(self, problem: str) -> None:
        self._rows = []
        super().complain(problem)

    def show(self) -> None:
        self.paint(
            "series.html",
            options=[one for one in self.bench.bound.deal_options() if one.in_studies],
            rows=sorted(self._rows, key=itemgetter(self.sort), reverse=self.sort in ("actions", "attempts")),
            columns=_SORTS,
            page=PAGE,
            weekly=self.settings.theme(theme_of_week(self.settings, date.today())).name,
        )

    def on_deal(self, event: Event) -> None:
        options = {name: event.text(name) or None for name in self.first.options}
        self.first = self.bench.bound.deal_for(event.text("seed").strip(), **options)
        self.refresh()

    def on_weekly(self, event: Event) -> None:
        theme = theme_of_week(self.settings, date.today())
        self.first = Deal(self.first.seed, 1, {**self.first.options, "theme": theme})
        self.refresh()

    def on_turn(self, event: Event) -> None:
        number = self.first.number + (PAGE if event.value == "next" else -PAGE)
        self.first = replace(self.first, number=max(number, 1))
        self.refresh()

    def on_sort(self, event: Event) -> None:
        if event.value in _SORTS:
            self.sort = event.value

    def on_play(self, event: Event) -> None:
        if event.value.isdecimal():
            self.bench.play(replace(self.first, number=int(event.value)), None)


class HouseholdDesk(Desk):
    """Shows what the tables cannot: the floor plan. Doors are switched here, and households added."""

    def __init__(self, bench: Bench) -> None:
        super().__init__(LOOK, bench)
        self._chosen, self._tries = "", 0

    @property
    def _house(self) -> Household:
        houses: tuple[Household, ...] = self.settings.households
        return next((house for house in houses if house.id == self._chosen), houses[0])

    def show(self) -> None:
        house = self._house
        self.paint(
            "households.html",
            households=self.settings.households,
            house=house,
            drawing=drawing(house.rooms, house.plan),
            key_rooms=sum(room.key_room << number for number, room in enumerate(house.rooms)),
        )

    def on_choose(self, event: Event) -> None:
        self._chosen = event.value

    def on_door(self, event: Event) -> None:
        house, ends = self._house, set(event.value.split("-"))
        others = [door for door in house.doors if set(door.split("-")) != ends]
        doors = others if len(others) < len(house.doors) else [*others, event.value]
        self.edit(f"households.{house.id}.doors", doors)

    def on_rename(self, event: Event) -> None:
        self.edit(f"households.{self._house.id}.name", event.value)

    def on_copy(self, event: Event) -> None:
        taken = [house.id for house in self.settings.households]
        number = next(number for number in count(len(taken) + 1) if f"house_{number}" not in taken)
        copy = edited(self._house, {"id": f"house_{number}", "name": f"House {number}"})
        self._chosen = copy.id
        self.edit("households", [*self.settings.households, copy])

    def on_remove(self, event: Event) -> None:
        if len(self.settings.households) == 1:
            raise InputError("Keep at least one household.")
        self.edit("households", [house for house in self.settings.households if house is not self._house])

    def on_try(self, event: Event) -> None:
        self._tries += 1
        self.bench.play(self.bench.bound.deal_for("1", self._tries, household=self._house.id), None)
