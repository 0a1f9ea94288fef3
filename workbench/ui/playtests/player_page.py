"""What a playtest link opens: the game and nothing else. The browser is sent only the player's view."""

import asyncio
import hashlib
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any
from urllib.parse import urlencode

from workbench.engine.errors import InputError
from workbench.engine.runs import Run
from workbench.players.bot_fitting import Mishap
from workbench.store.played_runs import LONGEST_COMMENT, RATINGS, Playtester, Whose
from workbench.studies.playtests.arms import kept_in
from workbench.ui.contracts import pages_of
from workbench.ui.kit.layout import stack
from workbench.ui.kit.surface import Event, surface
from workbench.ui.kit.tasks import Tasks
from workbench.ui.play.playfield import Playfield
from workbench.ui.playtests.daily_page import LOOK, DailyPage, game_for_players
from workbench.ui.web import frame
from workbench.ui.web.site import Site

_CLOSED = "This playtest has ended. Thank you for your interest."
_UNSTORED = "Your last moves are not stored yet. The server keeps them and is trying again, so play on."
_RECORDED = "Your moves and their timing are recorded, with no name."
_STORE_CHECK_SECONDS = 0.5
_SHORTEST_ABSENCE_SECONDS = 2
_IN_SIGHT = {"position": "sticky", "bottom": "8px", "z-index": "20"}


def _scrambled(*parts: str) -> str:
    return hashlib.blake2b(" ".join(parts).encode(), digest_size=8).hexdigest()


class PlayerPage:
    def __init__(self, site: Site, visitor: str, arguments: Mapping[str, str]) -> None:
        self._store, self._designs, self._outbox = site.playtests, site.designs, site.outbox
        playtest = self._playtest = site.playtests.get(arguments.get("id", ""))
        self._check_open()
        self._game, browser = game_for_players(playtest.game), _scrambled(playtest.id, visitor)
        sitting = arguments.get("sitting", "")[:32] or self._store.last_sitting(browser) or "1"
        # The first release kept a player's place in the address alone.
        places = {str(place): place for place in range(1, playtest.puzzles + 2)}
        place = places.get(arguments.get("place", ""), 1) if not playtest.arms[0].collection_id else 1
        # The visitor keeps a forwarded address apart from its sender's.
        self._player = Playtester(playtest.id, _scrambled(visitor, sitting), browser, sitting, "", place)
        self._stage, self._problem, self._is_unstored = "dealing", "", False
        self._last_move, self._left = time.monotonic(), 0.0
        self._next_sitting = secrets.token_hex(4)
        self.tasks = Tasks(self._failed)
        self.banner = surface(LOOK, {"presence": self._presence_changed}, self._failed)
        handlers = {"review": self._send_review, "stop": self._stop, "restore": self._restore}
        self.review = surface(LOOK, handlers, self._failed)
        self.playfield = Playfield(
            pages_of(playtest.game), self.tasks, self._playfield_changed, self._record, False, self._refused
        )
        self.screen = stack(self.playfield.screen.panel(), visible=False)
        self._deal()

    @property
    def _whose(self) -> Whose:
        return Whose(
            self._playtest.id, self._player.player, self._playtest.first.number + self._player.place - 1
        )

    @property
    def _puzzle_key(self) -> str:
        return f"{self._playtest.id} {self._player.sitting} {self._player.place}"

    def _check_open(self) -> None:
        if not self._store.get(self._playtest.id).is_open:
            raise InputError(_CLOSED)

    def _deal(self) -> None:
        self._stage, self.screen.visible = "dealing", False
        self._show()
        self.tasks.start(self, self._sit)

    async def _sit(self) -> None:
        """It runs once a browser has loaded the page, so that a chat program's preview takes no seat."""
        playtest, player = self._playtest, self._player
        if seated := self._store.playtester(playtest.id, player.player):
            self._player = replace(seated, place=max(seated.place, player.place))
        else:
            self._player = replace(
                player, arm=self._store.next_arm(playtest.id, [arm.name for arm in playtest.arms])
            )
        self._store.seat(self._player)
        self.banner.set_address("?" + urlencode({"id": playtest.id, "sitting": player.sitting}))
        whose = self._whose
        if whose.number not in playtest.numbers:
            self._stage = "finished"
            return self._show()
        moves, arm = self._store.moves_so_far(whose), self._player.arm
        run = await asyncio.to_thread(
            lambda: kept_in(self._designs, playtest, arm, whose.number).run().replayed(moves)
        )
        self._check_open()
        unseen = self._store.seconds_unseen(whose)
        self._store.record_showing(whose)
        self._last_move, self._stage, self.screen.visible = time.monotonic(), "playing", True
        self.playfield.sit(run, self._puzzle_key)
        self._note_absence(unseen)
        return self._show()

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

    def _watch_store(self) -> None:
        is_waiting = self._store.is_waiting([self._whose._replace(number=n) for n in self._playtest.numbers])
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
        if self._stage == "playing":
            self._check_open()
            self._store.record_stop(self._whose)
            self._stage = "reviewing"
            self.playfield.set_shown(False)
            self._show()

    def _restore(self, event: Event) -> None:
        if event.text("stage") == "reviewing":
            self._stop(event)

    def _send_review(self, event: Event) -> None:
        if self._stage != "reviewing":
            return
        self._check_open()
        rating = event.whole_number("rating", "The rating") if event.text("rating") else None
        self._store.review(self._whose, rating, event.text("comment").strip())
        self._watch_store()
        self._player, self._problem = replace(self._player, place=self._player.place + 1), ""
        self.playfield.set_shown(True)
        self._deal()
        self.banner.reveal()

    def _failed(self, message: str) -> None:
        self._problem = message
        self._show()

    def _show(self) -> None:
        playtest, place = self._playtest, self._player.place
        where = f"{self._game.noun.capitalize()} {place} of {playtest.puzzles} · {_RECORDED}"
        self.banner.show(
            "banner.html", title=playtest.title, place=where * (self._stage in ("playing", "reviewing"))
        )
        self.review.styles = _IN_SIGHT if self._stage == "reviewing" else {"position": "static"}
        self.review.keep(self._puzzle_key if self._stage != "dealing" else "", stage=[self._stage])
        self.review.show(
            "review.html",
            stage=self._stage,
            key=playtest.id,
            next_sitting=self._next_sitting,
            number=place,
            is_last=place == playtest.puzzles,
            ratings=RATINGS,
            longest=LONGEST_COMMENT,
            problem=self._problem or (_UNSTORED if self._is_unstored else ""),
        )


def player_page(site: Site) -> Any:
    visitor = frame.visitor()
    last = {name: values[-1] for name, values in frame.arguments().items() if values}
    try:
        if "daily" in last:
            daily = DailyPage(site, last, date.today())
            return frame.document(daily.title, daily.banner, daily.screen)
        page = PlayerPage(site, visitor, last)
    except InputError as error:
        title, banner, message = (
            "Today's puzzle" if "daily" in last else "Playtest",
            surface(LOOK),
            surface(LOOK),
        )
        banner.show("banner.html", title=title, place="")
        message.show("review.html", stage="refused", problem=str(error))
        return frame.document(title, banner, message)
    return frame.document("Playtest", page.banner, page.screen, page.review)
