"""What a playtest link opens: the game and nothing else. The browser is sent only the player's view."""

import asyncio
import hashlib
import secrets
import time
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any
from urllib.parse import urlencode

from workbench.engine.errors import InputError
from workbench.engine.runs import Run
from workbench.games import game_named
from workbench.lab.store.playtests import LONGEST_COMMENT, RATINGS, Playtest
from workbench.ui.contracts import pages_of
from workbench.ui.kit.layout import stack
from workbench.ui.kit.surface import Event, surface
from workbench.ui.kit.tasks import Tasks
from workbench.ui.play.playfield import Playfield
from workbench.ui.playtests.daily_page import LOOK, DailyPage
from workbench.ui.web import frame
from workbench.ui.web.site import Site

_CLOSED = "This playtest has ended. Thank you for your interest."
_UNSTORED = "Your last moves are not stored yet. The server keeps them and is trying again, so play on."
_STORE_CHECK_SECONDS = 0.5


class PlayerPage:
    def __init__(self, site: Site, playtest: Playtest, visitor: str, sitting: str, place: int) -> None:
        self._store, self._playtest, self._sitting = site.playtests, playtest, sitting
        self._game = game_named(playtest.game)
        self._settings = site.designs.get(playtest.design_id)[playtest.game]
        # The sitting lets two people share a device, and the visitor keeps a forwarded address apart.
        self._player = hashlib.blake2b(f"{visitor} {sitting}".encode(), digest_size=8).hexdigest()
        self._place, self._stage, self._problem = place, "dealing", ""
        self._outbox, self._is_unstored = site.outbox, False
        self._last_move = time.monotonic()
        self.tasks = Tasks(self._failed)
        self.banner = surface(LOOK)
        handlers = {"review": self._send_review, "stop": self._stop, "restore": self._restore}
        self.review = surface(LOOK, handlers, self._failed)
        self.playfield = Playfield(
            pages_of(playtest.game), self.tasks, self._playfield_changed, self._record, for_designer=False
        )
        self.screen = stack(self.playfield.screen.panel(), visible=False)
        self._deal()

    @property
    def _number(self) -> int:
        return self._playtest.first.number + self._place - 1

    @property
    def _puzzle_key(self) -> str:
        return f"{self._playtest.id} {self._sitting} {self._place}"

    def _deal(self) -> None:
        self._stage = "dealing" if self._number in self._playtest.numbers else "finished"
        self.screen.visible = False
        self._show()
        if self._stage == "dealing":
            self.tasks.start(self, self._sit)

    async def _sit(self) -> None:
        deal = self._playtest.deal(self._number)
        moves = self._store.moves_so_far(self._playtest.id, self._player, self._number)
        run = await asyncio.to_thread(lambda: Run.start(self._game, self._settings, deal).replayed(moves))
        self._last_move, self._stage = time.monotonic(), "playing"
        self.screen.visible = True
        self.playfield.sit(run, self._puzzle_key)
        self._keep_address()
        self._show()

    def _record(self, run: Run) -> None:
        if not self._store.get(self._playtest.id).is_open:
            raise InputError(_CLOSED)
        moment = time.monotonic()
        self._store.record_move(self._playtest.id, self._player, run, moment - self._last_move)
        self._last_move = moment
        self._watch_store()

    def _watch_store(self) -> None:
        is_waiting = self._store.is_waiting(self._playtest.id, self._player)
        if self._is_unstored != (is_waiting and bool(self._outbox.problem)):
            self._is_unstored = not self._is_unstored
            self._show()
        if is_waiting:
            self.tasks.after((self, "store"), _STORE_CHECK_SECONDS, self._watch_store)

    def _playfield_changed(self) -> None:
        if self._stage == "playing" and self.playfield.run and self.playfield.run.outcome.status != "playing":
            self._stage = "reviewing"
            self._show()

    def _stop(self, _: Event) -> None:
        self._stage = "reviewing"
        self.playfield.set_shown(False)
        self._show()
        self.review.reveal()

    def _restore(self, event: Event) -> None:
        if event.text("stage") == "reviewing" and self._stage == "playing":
            self._stop(event)

    def _send_review(self, event: Event) -> None:
        if self._stage != "reviewing" or self.playfield.run is None:
            return
        rating = event.whole_number("rating", "The rating") if event.text("rating") else None
        self._store.review(
            self._playtest.id, self._player, self.playfield.run, rating, event.text("comment").strip()
        )
        self._watch_store()
        self._place, self._problem = self._place + 1, ""
        self._keep_address()
        self.playfield.set_shown(True)
        self._deal()
        self.banner.reveal()

    def _keep_address(self) -> None:
        """So that a reload carries on where the player was."""
        query = {"id": self._playtest.id, "sitting": self._sitting, "place": self._place}
        self.banner.set_address("?" + urlencode(query))

    def _failed(self, message: str) -> None:
        self._problem = message
        self._show()

    def _show(self) -> None:
        playtest = self._playtest
        place = f"{self._game.noun.capitalize()} {self._place} of {playtest.puzzles}"
        self.banner.show(
            "banner.html", title=playtest.title, place="" if self._stage == "finished" else place
        )
        self.review.keep(self._puzzle_key if self._stage != "dealing" else "", stage=[self._stage])
        self.review.show(
            "review.html",
            stage=self._stage,
            key=playtest.id,
            number=self._place,
            is_last=self._place == playtest.puzzles,
            ratings=RATINGS,
            longest=LONGEST_COMMENT,
            problem=self._problem or (_UNSTORED if self._is_unstored else ""),
        )


def open_player_page(site: Site, visitor: str, arguments: Mapping[str, Sequence[str]]) -> PlayerPage:
    last = {name: values[-1] for name, values in arguments.items() if values}
    playtest = site.playtests.get(last.get("id", ""))
    if not playtest.is_open:
        raise InputError(_CLOSED)
    places = {str(place): place for place in range(1, playtest.puzzles + 2)}
    sitting = last.get("sitting", "")[:32] or secrets.token_hex(4)
    return PlayerPage(site, playtest, visitor, sitting, places.get(last.get("place", ""), 1))


def player_page(site: Site) -> Any:
    visitor = frame.visitor()
    last = {name: values[-1] for name, values in frame.arguments().items() if values}
    try:
        if "daily" in last:
            daily = DailyPage(site, last, date.today())
            return frame.document(daily.title, daily.banner, daily.screen)
        page = open_player_page(site, visitor, frame.arguments())
    except InputError as error:
        banner, message = surface(LOOK), surface(LOOK)
        banner.show("banner.html", title="Playtest", place="")
        message.show("review.html", stage="refused", problem=str(error))
        return frame.document("Playtest", banner, message)
    return frame.document("Playtest", page.banner, page.screen, page.review, visitor_id=visitor)
