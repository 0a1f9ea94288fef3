"""What a playtest and a daily link share: the game alone, with all that its player does written down.

The browser is sent only the player's view, of one puzzle at a time.
"""

import asyncio
import hashlib
import time
from contextlib import suppress
from weakref import WeakSet, WeakValueDictionary

from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.registry import game_named
from workbench.engine.runs import Run
from workbench.players.bot_fitting import Mishap
from workbench.store.played_runs import LONGEST_COMMENT, RATINGS, OwnRun, Whose
from workbench.store.playtests import Playtest
from workbench.studies.playtests.arms import kept_in
from workbench.ui.contracts import pages_of
from workbench.ui.kit.layout import stack
from workbench.ui.kit.looks import Look
from workbench.ui.kit.surface import Event, Handler, surface
from workbench.ui.kit.tasks import Tasks
from workbench.ui.play.playfield import Playfield
from workbench.ui.web.site import Site

LOOK = Look(__file__, "playtests.css", "players.js")
LOOK.environment.globals.update(ratings=RATINGS, longest_comment=LONGEST_COMMENT)

# What is wrong is for its designers to read. It may name a seed, or quote a secret.
_BROKEN = "This game cannot be played just now. Please try again later."
_UNSTORED = "Your last moves are not stored yet. The server keeps them and is trying again, so play on."
_STORE_CHECK_SECONDS = 0.5
# Longer than a reload takes.
_SHORTEST_ABSENCE_SECONDS = 10
_IN_SIGHT = {"position": "sticky", "bottom": "8px", "z-index": "20"}

_tabs_of: WeakValueDictionary[tuple[Site, str], WeakSet["RecordedPage"]] = WeakValueDictionary()


def scrambled(*parts: str) -> str:
    return hashlib.blake2b(" ".join(parts).encode(), digest_size=8).hexdigest()


class RecordedPage:
    """A subclass chooses the puzzle for `_sit_at`, and writes `_check_open`, `_take_in` and `_show`."""

    def __init__(self, site: Site, playtest: Playtest, player: str, handlers: dict[str, Handler]) -> None:
        self._site, self._store, self._playtest = site, site.playtests, playtest
        self._check_open()
        try:
            self.game, pages = game_named(playtest.game), pages_of(playtest.game)
        except WorkbenchError:
            raise InputError(_BROKEN) from None
        self._whose = Whose(playtest.id, player, 0)
        self._tabs = _tabs_of.setdefault((site, f"{playtest.id} {player}"), WeakSet())
        self._tabs.add(self)
        self._stage, self._problem, self._is_unstored = "dealing", "", False
        self._last_move, self._left = time.monotonic(), 0.0
        self.tasks = Tasks(self._failed)
        handlers = {"presence": self._presence_changed, **handlers}
        self.banner, self.footer = (surface(LOOK, handlers, self._failed) for _ in range(2))
        self.playfield = Playfield(
            pages, self.tasks, self._playfield_changed, self._moved, False, self._refused
        )
        self.screen = stack(self.playfield.screen.panel(), visible=False)

    def _check_open(self) -> None:
        raise NotImplementedError

    def _show(self) -> None:
        raise NotImplementedError

    def _take_in(self, runs: list[OwnRun]) -> None:
        """The player's runs, after they did something in another tab."""
        raise NotImplementedError

    async def _sit_at(self, whose: Whose, arm: str, puzzle_key: str) -> None:
        """Where the player left off. Only a browser gets this far, so a chat's preview takes no seat."""
        moves, designs = self._store.moves_so_far(whose), self._site.designs
        try:
            run = await asyncio.to_thread(
                lambda: kept_in(designs, self._playtest, arm, whose.number).run().replayed(moves)
            )
        except WorkbenchError:
            raise InputError(_BROKEN) from None
        self._check_open()
        unseen = self._store.seconds_unseen(whose)
        self._store.record_showing(whose)
        self._whose, self._last_move = whose, time.monotonic()
        self._stage, self.screen.visible = "playing", True
        self.playfield.sit(run, puzzle_key)
        self.playfield.set_shown(True)
        self._note_absence(unseen)

    def _leave_table(self, stage: str) -> None:
        self._stage, self._problem, self.screen.visible = stage, "", False
        self.playfield.set_shown(False)
        self._show()

    def _tell_other_tabs(self) -> None:
        for tab in list(self._tabs):
            if tab is not self and not tab.tasks.is_page_gone:
                tab.fell_behind()

    def fell_behind(self) -> None:
        self.tasks.start((self, "follow"), self._catch_up)

    async def _catch_up(self) -> None:
        runs = await asyncio.to_thread(self._store.runs_of, self._playtest.id, self._whose.player)
        self._take_in(runs)
        before = self.playfield.run if self.screen.visible else None
        if before and (moves := self._store.moves_so_far(self._whose)[len(before.moves) :]):
            try:
                run = await asyncio.to_thread(before.replayed, moves)
            except WorkbenchError:
                raise InputError(_BROKEN) from None
            if before is self.playfield.run:
                # The time in the other tab was neither a stall nor time away.
                self._last_move = time.monotonic()
                self._left = self._left and self._last_move
                self.playfield.catch_up(run)
        self._show()

    def _moved(self, run: Run) -> None:
        try:
            self._record(run)
        except InputError:  # The other tab may be on another server, or was a moment quicker.
            self.fell_behind()
            raise
        self._tell_other_tabs()

    def _record_stop(self) -> None:
        self._check_open()
        self._store.record_stop(self._whose)
        self._tell_other_tabs()

    def _record(self, run: Run) -> None:
        self._check_open()
        moment = time.monotonic()
        self._store.record_move(self._whose, run, max(moment - self._last_move, 0))
        self._last_move = moment
        self._watch_store()

    def _refused(self, reason: str) -> None:
        with suppress(InputError):  # the player already has a message
            self._check_open()
            self._store.record_event(self._whose, Mishap("refused", self.playfield.move_count, reason))

    def _presence_changed(self, event: Event) -> None:
        if event.value == "hidden":
            self._left = time.monotonic()
        elif self._left:
            seconds, self._left = time.monotonic() - self._left, 0.0
            self._last_move += seconds
            self._note_absence(seconds)

    def _note_absence(self, seconds: float) -> None:
        if self._stage == "playing" and self.playfield.move_count and seconds >= _SHORTEST_ABSENCE_SECONDS:
            self._check_open()
            self._store.record_event(self._whose, Mishap("away", self.playfield.move_count), seconds)

    def _record_review(self, event: Event) -> None:
        self._check_open()
        rating = event.whole_number("rating", "The rating") if event.text("rating") else None
        self._store.review(self._whose, rating, event.text("comment").strip())
        self._watch_store()

    def _watch_store(self) -> None:
        is_waiting = self._store.is_waiting([self._whose._replace(number=n) for n in self._playtest.numbers])
        if self._is_unstored != (is_waiting and bool(self._site.outbox.problem)):
            self._is_unstored = not self._is_unstored
            self._show()
        if is_waiting:
            self.tasks.after((self, "store"), _STORE_CHECK_SECONDS, self._watch_store)

    def _playfield_changed(self) -> None:
        if self._stage == "playing" and self.playfield.status != "playing":
            self._stage = "over"
            self._show()

    def _failed(self, message: str) -> None:
        self._problem = message
        self._show()

    def _show_footer(self, template: str, is_in_sight: bool, **context: object) -> None:
        self.footer.styles = _IN_SIGHT if is_in_sight else {"position": "static"}
        problem = self._problem or _UNSTORED * self._is_unstored
        self.footer.show(template, stage=self._stage, noun=self.game.noun, problem=problem, **context)
