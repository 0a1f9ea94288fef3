"""Taking a dropped file, matching its columns and values to ours, and adding its rows."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from workbench.design.tables import Table, imported, preview_table
from workbench.design.tables.headers import ENCODING
from workbench.design.tables.matching import Pairing, match_for, pairings, remembering
from workbench.design.text.limits import LARGEST_FILE_BYTES, MOST_ROWS, megabytes
from workbench.engine.editing.edits import listed
from workbench.engine.editing.sheets import Match, Sheet
from workbench.ui.content.look import LOOK
from workbench.ui.contracts import Bench
from workbench.ui.kit.surface import Event, Handler, surface

_UNDECIDED = "?"


class Importer:
    """`take` gets the rows, and whether to append them."""

    def __init__(self, bench: Bench, sheet: Sheet[Any], take: Callable[[Table, bool], object]) -> None:
        self._bench, self._sheet, self._take = bench, sheet, take
        self._file: tuple[str, bytes] = ("", b"")
        self._table: Table | None = None
        """None until the file's rows can be taken."""
        self._pairings: list[Pairing] = []
        self._matches: list[Match] = []
        handlers: dict[str, Handler] = {
            "upload": self._upload,
            "match": self._match,
            "append": lambda _: self._accept(append=True),
            "replace": lambda _: self._accept(append=False),
            "close": lambda _: self.close(),
        }
        self.surface = surface(LOOK, handlers, self.open, visible=False)

    def open(self, problem: str = "") -> None:
        self._table, self._pairings = None, []
        self._show(None, problem)

    def close(self) -> None:
        self._file, self._table, self._pairings = ("", b""), None, []
        self._bench.tasks.cancel(self)
        self.surface.visible = False

    def _upload(self, event: Event) -> None:
        self._file, self._matches = event.file(LARGEST_FILE_BYTES), []
        self._read_again()

    def _match(self, event: Event) -> None:
        for pairing in self._pairings:
            for ours in event.fields.get(f"{pairing.column}:{pairing.theirs}", ()):
                if ours not in (_UNDECIDED, pairing.ours):
                    self._matches.append(match_for(self._sheet, pairing.theirs, ours, pairing.column))
        self._read_again()

    def _read_again(self) -> None:
        self._table = None
        self._bench.tasks.start(self, partial(self._read, *self._file), self.open)

    async def _read(self, name: str, data: bytes) -> None:
        settings = remembering(self._bench.settings, self._matches)
        encoding = next((it.ours for it in reversed(self._matches) if it.column == ENCODING[0]), "")
        table = await asyncio.to_thread(preview_table, data, name, self._sheet, settings.imports, encoding)
        self._pairings, problem = await asyncio.to_thread(pairings, settings, table), ""
        if table.question:
            problem = table.question
        elif table.lacking:
            missing = ", ".join(table.headers.missing(table.theirs))
            problem = (
                f"Choose which of its columns gives: {missing}."
                if table.theirs and missing
                else table.lacking
            )
        elif table.errors:
            # Some rows are missing or cut short, so they could not be mended in the page.
            _, problems = await asyncio.to_thread(imported, settings, table)
            errors = [table.describe(problem) for problem in problems if problem.severity == "error"]
            problem = f"Parts of {name} cannot be read, so nothing was imported.\n{listed(errors)}"
        elif not table.records:
            problem = f"{name} has no rows, so nothing was imported."
        self._table = None if problem else table
        self._show(table, problem)

    def _show(self, table: Table | None, problem: str) -> None:
        self.surface.show(
            "import.html",
            sheet=self._sheet,
            table=table,
            name=self._file[0],
            pairings=self._pairings,
            problem=problem,
            encoding=ENCODING,
            undecided=_UNDECIDED,
            limits={"largest": LARGEST_FILE_BYTES, "size": megabytes(LARGEST_FILE_BYTES), "rows": MOST_ROWS},
        )
        self.surface.visible = True

    def _accept(self, append: bool) -> None:
        if table := self._table:
            if self._matches:
                settings = remembering(self._bench.settings, self._matches)
                self._bench.workspace.set_settings(self._bench.game.name, settings)
            self._take(table, append)
            self.close()
