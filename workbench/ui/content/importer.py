"""Taking a dropped file, and asking whether its rows join the table or replace it."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from workbench.design.tables import Table, imported, open_table
from workbench.design.text.limits import LARGEST_FILE_BYTES, MOST_ROWS, megabytes
from workbench.engine.editing.edits import listed
from workbench.engine.editing.sheets import Sheet
from workbench.ui.content.look import LOOK
from workbench.ui.contracts import Bench
from workbench.ui.kit.surface import Event, Handler, surface


class Importer:
    """`take` gets the rows, and whether to append them."""

    def __init__(self, bench: Bench, sheet: Sheet[Any], take: Callable[[Table, bool], object]) -> None:
        self._bench, self._sheet, self._take = bench, sheet, take
        self._table: Table | None = None
        handlers: dict[str, Handler] = {
            "upload": self._upload,
            "append": lambda _: self._accept(append=True),
            "replace": lambda _: self._accept(append=False),
            "close": lambda _: self.close(),
        }
        self.surface = surface(LOOK, handlers, self.open, visible=False)

    def open(self, problem: str = "") -> None:
        self._show(None, problem=problem)

    def close(self) -> None:
        self._table = None
        self._bench.tasks.cancel(self)
        self.surface.visible = False

    def _upload(self, event: Event) -> None:
        self._bench.tasks.start(self, partial(self._read, *event.file(LARGEST_FILE_BYTES)), self.open)

    async def _read(self, name: str, data: bytes) -> None:
        table = await asyncio.to_thread(open_table, data, name, self._sheet)
        if table.errors:
            # Some rows are missing or cut short, so they could not be mended in the page.
            _, problems = await asyncio.to_thread(imported, self._bench.settings, table)
            errors = [table.describe(problem) for problem in problems if problem.severity == "error"]
            self.open(f"Parts of {name} cannot be read, so nothing was imported.\n{listed(errors)}")
        elif not table.records:
            self.open(f"{name} has no rows, so nothing was imported.")
        else:
            self._show(table, name=name)

    def _show(self, table: Table | None, name: str = "", problem: str = "") -> None:
        self._table = table
        limits = {"largest": LARGEST_FILE_BYTES, "size": megabytes(LARGEST_FILE_BYTES), "rows": MOST_ROWS}
        self.surface.show(
            "import.html", sheet=self._sheet, table=table, name=name, problem=problem, limits=limits
        )
        self.surface.visible = True

    def _accept(self, append: bool) -> None:
        if self._table:
            self._take(self._table, append)
            self.close()
