"""One of a game's tables, edited in place or imported. The design takes it whenever it has no errors."""

import asyncio
import secrets
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

from workbench.design.merging import spliced
from workbench.design.tables import FORMATS, Table, imported, preview_table, write_table
from workbench.design.tables.importing import Pairing, match_for, pairings, remembering, updating
from workbench.design.tables.reading import pasted_cells
from workbench.design.tables.table import ENCODING, Headers
from workbench.design.text.text_files import LARGEST_FILE_BYTES, MOST_ROWS, megabytes, plain
from workbench.engine.editing.edits import listed
from workbench.engine.editing.sheets import Match, Problem, Sheet
from workbench.engine.errors import InputError, quoted
from workbench.engine.settings import digest_of
from workbench.ui.content import LOOK
from workbench.ui.content.rows import ROWS_A_PAGE, Rows
from workbench.ui.contracts import Bench, pages_of
from workbench.ui.kit.layout import stack
from workbench.ui.kit.surface import Event, Handler, surface

_DRAFT_VERSION = 1
_UNDECIDED = "?"


def draft_key(game: str, sheet: Sheet[Any]) -> str:
    return f"{game}.table.{sheet.name}"


class SheetEditor:
    def __init__(self, bench: Bench, sheet: Sheet[Any]) -> None:
        self._bench, self._sheet = bench, sheet
        self._draft_key = draft_key(bench.game.name, sheet)
        self.rows = Rows(sheet)
        self.problems: list[Problem] = []
        """The `line` of each is its row's key."""
        self.is_draft = False
        self._base = ""
        """Stands for the design's table as it was when these rows last agreed with it."""
        self._base_rows: list[dict[str, str]] | None = None
        """That table itself. The first release's drafts lack it."""
        self._shown, self._behind, self._typing, self._find_errors = True, False, False, False
        self._deleted: tuple[int, dict[str, str]] | None = None
        self._find_deal = pages_of(bench.game.name).row_deals.get(sheet.name)
        self.importer = Importer(bench, sheet, self.rows, self._take)
        handlers: dict[str, Handler] = {
            "type": partial(self._edit, typing=True),
            "edit": partial(self._edit, typing=False),
            "paste": self._paste,
            "add": self._add,
            "delete": self._delete,
            "play": self._play,
            "put_back": self._put_back,
            "discard": self._discard,
            "overwrite": self._overwrite,
            "import": lambda _: self.importer.open(),
            "export": self._export,
            "search": self._search,
            "sort": self._sort,
            "page": self._turn,
            "problems": self._toggle_problems,
        }
        self.surface = surface(LOOK, handlers, bench.tell)
        self._restore()
        bench.workspace.watch_draft(self._draft_key, partial(self._restore, from_another_tab=True))
        bench.workspace.watch(bench.game.name, self._follow)

    def panel(self) -> Any:
        return stack(self.importer.surface, self.surface)

    def set_shown(self, shown: bool) -> None:
        self._shown = shown
        if shown and self._behind:
            self._follow()

    # Keeping in step with the design

    @property
    def _overtaken(self) -> bool:
        return self._base != _fingerprint(self._sheet, self._bench.settings)

    def _start_from(self, settings: Any) -> None:
        self._base, self._base_rows = _fingerprint(self._sheet, settings), self._sheet.write(settings)

    def _restore(self, from_another_tab: bool = False) -> None:
        draft = self._bench.workspace.drafts.get(self._draft_key)
        if not (draft and draft.get("version") == _DRAFT_VERSION):
            self._load()
            return
        self.rows.load(draft["rows"])
        self._base, self._base_rows = draft["base"], draft.get("base_rows")
        self.is_draft, self._find_errors = True, not from_another_tab
        self._typing = from_another_tab and draft.get("typing", False)
        self._follow()
        self._paint()

    def _load(self) -> None:
        self._start_from(self._bench.settings)
        self.rows.load(self._base_rows or ())
        self.problems, self._deleted, self.is_draft = [], None, False
        self._paint()
        self._check()

    def _discard(self, _: Event) -> None:
        self._bench.workspace.keep_draft(self._draft_key, None)
        self._load()

    def _follow(self) -> None:
        """A draft is checked even out of sight, since a change elsewhere, such as a new word, may mend it."""
        self._behind = not (self._shown or self.is_draft)
        if self._behind:
            return
        if self._overtaken and not self.is_draft:
            self._load()
        elif not (self._overtaken and self._took_in_changes()):
            self._check()

    def _took_in_changes(self) -> bool:
        """Whether the draft could take the rows that the design gained, lost or changed since it began."""
        mine, theirs = list(self.rows.filled().values()), self._sheet.write(self._bench.settings)
        rows = None if self._base_rows is None else spliced(self._base_rows, mine, theirs)
        if rows is not None:
            self.rows.load(rows)
            self._start_from(self._bench.settings)
            self._deleted = None
            self._changed(self._typing)
        return rows is not None

    def _changed(self, typing: bool = False) -> None:
        self.is_draft, self._typing = True, typing
        draft = {"version": _DRAFT_VERSION, "base": self._base, "base_rows": self._base_rows}
        draft |= {"rows": list(self.rows.filled().values()), "typing": typing}
        self._bench.workspace.keep_draft(self._draft_key, draft)
        self._check()

    def _check(self) -> None:
        self._bench.tasks.start(self, self._judge)

    async def _judge(self) -> None:
        before, rows = self._bench.settings, self.rows.filled()
        settings, self.problems = await asyncio.to_thread(_judged, self._sheet, before, rows)
        if self._find_errors and settings is None:
            self.rows.show_only(self._rows_with_problems() or None)
        self._find_errors = False
        if settings is not None and self.is_draft and not self._typing and not self._overtaken:
            self._apply(before, settings)
        elif not self.is_draft and settings != before and list(rows.values()) != self._sheet.write(before):
            self._load()  # a rename has carried over to other rows
        self._paint()

    def _apply(self, before: Any, settings: Any) -> None:
        self._start_from(settings)
        self.is_draft = False
        self._bench.workspace.set_settings(self._bench.game.name, settings, before)
        self._bench.workspace.keep_draft(self._draft_key, None)
        if self.rows.only is not None and not self.problems:
            self.rows.show_only(None)

    def _overwrite(self, _: Event) -> None:
        self._start_from(self._bench.settings)
        self._changed()

    # What the designer does

    def _cell(self, event: Event) -> tuple[int, str]:
        key, name = event.text("row"), event.text("column")
        if not (key.isdecimal() and int(key) in self.rows.cells and name in self.rows.names):
            raise InputError("That row is no longer in the table.")
        return int(key), name

    def _edit(self, event: Event, typing: bool) -> None:
        self.rows.write(*self._cell(event), event.value)
        self._changed(typing)

    def _paste(self, event: Event) -> None:
        self.rows.paste(*self._cell(event), pasted_cells(plain(event.value)))
        self._changed()

    def _add(self, _: Event) -> None:
        (key,) = self.rows.add([{}])
        self.rows.reveal(key)
        self._paint()
        self.surface.focus(f"#row-{key} input")
        self.surface.reveal(f"#row-{key}")

    def _delete(self, event: Event) -> None:
        if event.value.isdecimal() and (key := int(event.value)) in self.rows.cells:
            self._deleted = key, self.rows.cells[key]
            self.rows.remove(key)
            self._changed()

    def _play(self, event: Event) -> None:
        cells = self.rows.cells.get(int(event.value)) if event.value.isdecimal() else None
        if not ((find := self._find_deal) and cells):
            return
        if self.is_draft or not (name := cells[self.rows.names[0]].strip()):
            raise InputError("Only what is in the design can be dealt. Finish this table's draft first.")

        async def work() -> None:
            deal = await asyncio.to_thread(find, self._bench.bound, name, secrets.token_hex(3))
            self._bench.tell(f"This {self._bench.game.noun} has {quoted(name)}.")
            self._bench.play(deal, None)

        self._bench.tell(f"Looking for a {self._bench.game.noun} with {quoted(name)}…")
        self._bench.tasks.start((self, "play"), work, self._bench.tell)

    def _put_back(self, _: Event) -> None:
        if self._deleted:
            self.rows.put_back(*self._deleted)
            self._deleted = None
            self._changed()

    def _take(self, table: Table, how: str) -> None:
        rows = [record.cells for record in table.records]
        if how == "append":
            first, *_ = self.rows.add(rows)
            self.rows.show_only(None)
            self.rows.reveal(first)
        else:
            self.rows.load(updating(list(self.rows.filled().values()), table) if how == "update" else rows)
            self.rows.show_only(None)
            self._deleted = None
        if how == "replace":
            self._start_from(self._bench.settings)
        self._find_errors = True
        self._changed()

    def _export(self, event: Event) -> None:
        rows = list(self.rows.filled().values()) if self.is_draft else self._sheet.write(self._bench.settings)
        data = write_table(rows, self._sheet, event.value)
        self.surface.download(f"{self._sheet.name}.{event.value}", data)

    def _search(self, event: Event) -> None:
        self.rows.search, self.rows.page = event.value, 0
        self.rows.arrange()
        self._paint()

    def _sort(self, event: Event) -> None:
        if event.value in self.rows.names:
            self.rows.sort_by(event.value)
            self._paint()

    def _turn(self, event: Event) -> None:
        self.rows.turn_to(self.rows.page + (1 if event.value == "next" else -1))
        self._paint()

    def _toggle_problems(self, _: Event) -> None:
        self.rows.show_only(self._rows_with_problems() if self.rows.only is None else None)
        self._paint()

    # Drawing

    def _rows_with_problems(self) -> set[int]:
        return self.rows.cells.keys() & {problem.line or 0 for problem in self.problems}

    def _paint(self) -> None:
        by_row: dict[int | None, list[Problem]] = {}
        numbers = {key: number for number, key in enumerate(self.rows.cells, 1)}
        for problem in self.problems:
            cited = problem.citing(lambda key: f"row {numbers[key]}" if key in numbers else "a deleted row")
            by_row.setdefault(problem.line, []).append(cited)
        errors = sum(problem.severity == "error" for problem in self.problems)
        self.surface.show(
            "sheet.html",
            sheet=self._sheet,
            rows=self.rows,
            numbers=numbers,
            first=self.rows.page * ROWS_A_PAGE + 1,
            problems=by_row,
            errors=errors,
            warnings=len(self.problems) - errors,
            troubled=len(self._rows_with_problems()),
            is_draft=self.is_draft,
            overtaken=self.is_draft and self._overtaken,
            deleted=self._deleted is not None,
            formats=FORMATS,
            plays=self._find_deal and self._bench.game.noun,
        )


@lru_cache(maxsize=32)
def _fingerprint(sheet: Sheet[Any], settings: Any) -> str:
    return digest_of(repr(sheet.write(settings)))


def _judged(
    sheet: Sheet[Any], settings: Any, rows: Mapping[int, Mapping[str, str]]
) -> tuple[Any, list[Problem]]:
    """The rows are tidied as a file's would be, and each stands on the line of its key."""
    table = Table(Headers(sheet))
    for key, cells in rows.items():
        table.add(key, cells)
    return imported(settings, table)


class Importer:
    """Matches a dropped file's columns and values to ours. `take` gets its rows, and how to take them."""

    def __init__(
        self, bench: Bench, sheet: Sheet[Any], rows: Rows, take: Callable[[Table, str], object]
    ) -> None:
        self._bench, self._sheet, self._rows, self._take = bench, sheet, rows, take
        self._file: tuple[str, bytes] = ("", b"")
        self._table: Table | None = None
        """None until the file's rows can be taken."""
        self._pairings: list[Pairing] = []
        self._matches: list[Match] = []
        handlers: dict[str, Handler] = {
            "upload": self._upload,
            "match": self._match,
            **{how: partial(self._accept, how) for how in ("append", "update", "replace")},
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
        missing = ", ".join(table.headers.missing(table.theirs))
        if table.lacking and table.theirs and missing:
            problem = f"Choose which of its columns gives: {missing}."
        elif table.question or table.lacking:
            problem = table.question or table.lacking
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
        rows = list(self._rows.filled().values())
        absent = [name for name in self._rows.names if table and name not in table.present]
        self.surface.show(
            "import.html",
            held=len(rows),
            lacked=[name for name in absent if any(row[name] for row in rows)],
            new=len(updating(rows, table)) - len(rows) if table and not problem else 0,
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

    def _accept(self, how: str, _: Event) -> None:
        if table := self._table:
            if self._matches:
                settings = remembering(self._bench.settings, self._matches)
                self._bench.workspace.set_settings(self._bench.game.name, settings)
            self._take(table, how)
            self.close()
