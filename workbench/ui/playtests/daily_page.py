"""What a daily link opens: today's puzzle. The browser is sent the player's view of that one alone."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from urllib.parse import urlencode

from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.game import GameType
from workbench.engine.registry import game_named
from workbench.engine.runs import split_moves
from workbench.ui.contracts import pages_of
from workbench.ui.kit.layout import stack
from workbench.ui.kit.looks import Look
from workbench.ui.kit.surface import surface
from workbench.ui.kit.tasks import Tasks
from workbench.ui.play.playfield import Playfield
from workbench.ui.web.site import Site

LOOK = Look(__file__, "playtests.css", "away.js")


def game_for_players(name: str) -> GameType:
    """What is wrong with it is for its designers to read."""
    try:
        return game_named(name)
    except WorkbenchError:
        raise InputError("This game cannot be played just now. Please try again later.") from None


class DailyPage:
    """Nothing is recorded. The address holds the moves, so that a reload carries on."""

    def __init__(self, site: Site, arguments: Mapping[str, str], today: date) -> None:
        self._key, self._today = arguments["daily"], today
        calendar = site.designs.collections.published(self._key, site.design().collections)
        start = calendar.plan.start if calendar.plan else None
        if start is None or today < start:
            raise InputError(
                f"The first puzzle comes on {start}." if start else "This calendar has no dates."
            )
        if (day := (today - start).days + 1) > len(calendar.entries):
            raise InputError("This calendar has ended. Thank you for playing.")
        self.title, self._kept = game_for_players(calendar.game).title, calendar.entry(day).kept
        self._moves = split_moves(arguments.get("moves", "")) if arguments.get("on") == str(today) else []
        self.banner = surface(LOOK)
        self._tell("")
        self._tasks = Tasks(self._tell)
        self.playfield = Playfield(
            pages_of(calendar.game), self._tasks, self._keep_address, for_designer=False
        )
        self.screen = stack(self.playfield.screen.panel(), visible=False)
        self._tasks.start(self, self._sit)

    async def _sit(self) -> None:
        run = await asyncio.to_thread(self._kept.run)
        with suppress(InputError):  # the day's puzzle was replaced meanwhile
            run = await asyncio.to_thread(run.replayed, self._moves)
        self.screen.visible = True
        self.playfield.sit(run, f"{self._key} {self._today}")

    def _keep_address(self) -> None:
        moves = ";".join(self.playfield.run.moves) if self.playfield.run else ""
        progress = {"on": self._today, "moves": moves} if moves else {}
        self.banner.set_address("?" + urlencode({"daily": self._key, **progress}))

    def _tell(self, problem: str) -> None:
        self.banner.show("banner.html", title=self.title, place=problem or f"{self._today:%A, %d %B %Y}")
