"""What links hold: their puzzles, and what each view-only link shows."""

import json
import secrets
import zlib
from dataclasses import astuple, dataclass, field
from typing import Any

from workbench.design.collections.kept import origin_of
from workbench.design.loading import settings_id
from workbench.design.working_design import now
from workbench.engine.deals import Deal
from workbench.engine.errors import InputError, check_version
from workbench.engine.game import GameType
from workbench.engine.runs import Run
from workbench.engine.settings import Settings, digest_of
from workbench.store.database import Database

PUZZLE_VERSION = 1
SIGNED = "signed"
"""The row for all view-only links that were only signed, and that nobody has opened since."""

_ADD_PUZZLE = """INSERT INTO puzzles VALUES (?1, ?2, ?3, ?4)
    ON CONFLICT DO UPDATE SET is_linked = is_linked OR ?3, used = ?4"""
_OPEN_VIEWS = "SELECT id, shown, query, created FROM view_links WHERE is_open"
_ADD_VIEW = "INSERT OR IGNORE INTO view_links VALUES (?, ?, ?, ?, 1)"


@dataclass(frozen=True)
class HeldPuzzle:
    """It names the rules that it was proved under, which are in a design that its link names too."""

    id: str
    text: str = field(repr=False)

    @classmethod
    def of(cls, run: Run) -> "HeldPuzzle":
        origin = origin_of(run.deal, settings_id(run.game.name, run.settings))
        puzzle = run.game.publisher().freeze(run.puzzle)
        text = json.dumps({"version": PUZZLE_VERSION, "origin": origin, "puzzle": puzzle})
        return cls(digest_of(text), text)

    def puzzle(self, game: GameType, settings: Settings, deal: Deal) -> Any:
        """None if it is not of that deal and those rules, as when a person edits a link."""
        data = json.loads(self.text)
        check_version(data["version"], PUZZLE_VERSION, "The link's puzzle")
        is_meant = data["origin"] == origin_of(deal, settings_id(game.name, settings))
        return game(settings).publisher().thaw(data["puzzle"]) if is_meant else None


@dataclass(frozen=True, slots=True)
class ViewLink:
    id: str
    shown: str
    """A game, or `pages/NAME`."""
    query: str
    created: str


class LinkStore:
    def __init__(self, database: Database) -> None:
        self._database, self._outbox = database, database.outbox

    def put_puzzle(self, held: HeldPuzzle, is_linked: bool) -> str:
        """It is stored behind. One that `is_linked` was passed on to somebody, and is never pruned."""
        values = held.id, zlib.compress(held.text.encode()), is_linked, now()
        self._outbox.write(("puzzle", held.id, is_linked), _ADD_PUZZLE, *values, held=held)
        return held.id

    def puzzle(self, key: str) -> HeldPuzzle | None:
        for is_linked in (False, True):
            if waiting := self._outbox.held(("puzzle", key, is_linked)):
                return waiting
        row = self._database.row("SELECT zipped FROM puzzles WHERE id = ?", key)
        try:
            return HeldPuzzle(key, zlib.decompress(row[0]).decode()) if row else None
        except zlib.error:
            raise self._database.damaged(f"the puzzle {key} cannot be read") from None

    def add_view(self, shown: str, query: str) -> ViewLink:
        """The very same view keeps its link. Call it through `off_the_loop`."""
        same = (each for each in self.views() if (each.shown, each.query) == (shown, query))
        view = next(same, ViewLink(secrets.token_hex(16), shown, query, now()))
        self._outbox.settle()  # its design and puzzle go first
        self._database.write(_ADD_VIEW, *astuple(view))
        return view

    def note_signed_view(self, key: str, shown: str, query: str) -> None:
        """A link that was only signed is listed once it is opened, unless all such links are closed."""
        if not self._database.row("SELECT 1 FROM view_links WHERE id = ?", key):
            self.view(SIGNED)
            view = ViewLink(key, shown, query, now())
            self._outbox.write(("view", key), _ADD_VIEW, *astuple(view), held=view)

    def view(self, key: str) -> ViewLink:
        waiting = self._outbox.held(("view", key))
        row = self._database.row(f"{_OPEN_VIEWS} AND id = ?", key)
        if not (row or waiting):
            raise InputError("This view-only link has been closed, or is not whole. Ask for it again.")
        return ViewLink(*row) if row else waiting

    def views(self) -> list[ViewLink]:
        return [ViewLink(*row) for row in self._database.rows(f"{_OPEN_VIEWS} ORDER BY rowid DESC")]

    def close_view(self, key: str) -> None:
        self._database.write("UPDATE view_links SET is_open = 0 WHERE id = ?", key)
