"""Slow work that a server does in the background, and the page that a visitor who needs it sees meanwhile."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any

from workbench.engine.errors import WorkbenchError
from workbench.engine.paths import FIRST_GAMES
from workbench.engine.registry import game_named, game_names, own_games
from workbench.engine.stand_ins import ask_ahead, has_stand_in
from workbench.engine.user_code import Extra, extras_of, using
from workbench.studies.sampling.batches import Measure, Series
from workbench.ui.kit.surface import surface
from workbench.ui.kit.tasks import Tasks
from workbench.ui.web import frame
from workbench.ui.web.own_pages import OWN_PAGE
from workbench.ui.web.site import Site

# A visitor waits this long for the page itself, and after that is shown what is being done.
_PATIENCE_SECONDS = 2
_LOOK_SECONDS = 0.25

log = logging.getLogger(__name__)


class Chore:
    def __init__(self, words: str, work: Callable[[], object]) -> None:
        self.words, self._work = words, work
        self._turn = threading.Lock()
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        """For how long it has been under way."""
        return time.monotonic() - since if (since := self._since) else 0

    @property
    def is_slow(self) -> bool:
        return self.seconds > _PATIENCE_SECONDS

    def start(self) -> Future[None]:
        """After any run that is under way, which may have begun before a file changed."""
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()
        # A daemon, so that Ctrl-C never waits for it.
        threading.Thread(target=self._run, args=(done,), daemon=True).start()
        return done

    async def run_awhile(self, is_awaited: bool = True) -> None:
        """Until it is done, or slow enough for a visitor to be shown it."""
        if not self.is_slow:
            done = asyncio.wrap_future(self.start())
            while is_awaited and not (done.done() or self.is_slow):
                await asyncio.wait([done], timeout=_LOOK_SECONDS)

    def _run(self, done: Future[None]) -> None:
        with self._turn:
            self._since = time.monotonic()
            try:
                with suppress(WorkbenchError):  # The game's own page says what is wrong.
                    self._work()
            except Exception:
                log.exception("%s failed", self.words)
            self._since = None
        done.set_result(None)


class Chores:
    """Only a page that needs a chore waits for it."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._unprepared = {name for name in game_names() if game_named(name).preparing}
        self._preparing = {
            name: Chore(game_named(name).preparing, partial(self._prepare, name)) for name in self._unprepared
        }
        self._games = Chore("Loading the design folder's games", site.read_games)
        self._extras = Chore("Running extras.py", partial(site.read_extras, self._try_out))
        self._asking: dict[str, Chore] = {}

    async def warm_up(self) -> None:
        """Then no visitor's click waits for an import or a compiler."""
        chores = (self._extras, *self._preparing.values())
        await asyncio.gather(*(asyncio.wrap_future(chore.start()) for chore in chores))
        lane = self._site.pool.workers()
        for name in filter(FIRST_GAMES.__contains__, game_names()):
            for _ in range(lane.count):
                lane.executor.submit(self._one_puzzle(name))

    async def catch_up(self, path: str, shown: str) -> None:
        """Every visit first takes up the code that has changed in the design folder."""
        needed = self._needed(path, shown)
        if self._site.folder:
            await self._games.run_awhile()
            await self._extras.run_awhile(self._extras in needed)
            for game in own_games():
                # The home page shows every game's emblem.
                if has_stand_in(game, "result" if game.name == shown else "pages"):
                    chore = Chore(f"Starting {game.title}", partial(self._ask_ahead, game.name))
                    await self._asking.setdefault(game.name, chore).run_awhile(shown in (game.name, ""))

    def awaited(self, path: str, shown: str) -> Chore | None:
        """`shown` is the game or the own page behind `path`, if there is one."""
        compiling = [self._preparing[name] for name in list(self._unprepared)]
        return next((it for it in self._needed(path, shown) if it.is_slow or it in compiling), None)

    def _needed(self, path: str, shown: str) -> list[Chore]:
        if shown.startswith(OWN_PAGE):  # Its process does the rest for itself.
            page = self._site.pages.get(shown.removeprefix(OWN_PAGE))
            named = [name for name in list(self._unprepared) if page and name.encode() in page.read_bytes()]
            return [self._preparing[name] for name in named]
        needs = (
            (self._preparing.get(shown), True),
            (self._games, shown and shown not in FIRST_GAMES),
            (self._asking.get(shown), True),
            (self._extras, path == "/playtests" or (shown and path != "/play")),
        )
        return [chore for chore, is_needed in needs if chore and is_needed]

    def _prepare(self, name: str) -> None:
        """A worker compiles, outside the lanes. The server then finds the result on disk."""
        try:
            self._site.pool.crew.run(puzzle := self._one_puzzle(name))
            puzzle()
            self._site.read_extras(self._try_out)
            for extra in extras_of(name):
                extra.is_rate()
        finally:
            self._unprepared.remove(name)

    def _ask_ahead(self, name: str) -> None:
        ask_ahead(game_named(name)(self._site.last_read[name]))

    def _one_puzzle(self, name: str) -> Callable[[], object]:
        game = game_named(name)(self._site.last_read[name])
        with using(()):
            return Series(game, "warm-up", game.deal_for("warm-up").options).chunk(Measure(), range(1, 2))

    def _try_out(self, extra: Extra) -> None:
        """Pages ask this on the event loop, and the first answer takes a worker."""
        if extra.game not in self._unprepared:
            with suppress(WorkbenchError):
                extra.is_rate()


def waiting_page(awaited: Callable[[], Chore | None]) -> Any:
    """It loads again by itself, once nothing is awaited."""
    body = surface(frame.LOOK)

    def show() -> bool:
        if chore := awaited():
            body.show("waiting.html", words=chore.words, seconds=int(chore.seconds))
        return chore is not None

    async def follow() -> None:
        while show():
            await asyncio.sleep(_LOOK_SECONDS)
        body.go_to("")

    show()
    Tasks(log.error).start(body, follow)
    return frame.document("One moment · Workbench", surface(frame.LOOK), body)
