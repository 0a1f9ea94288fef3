"""What a playtest link opens: its puzzles in a row, with a few questions after each."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from workbench.engine.errors import InputError
from workbench.store.played_runs import OwnRun, Playtester, Whose
from workbench.ui.kit.surface import Event, Handler, surface
from workbench.ui.playtests.daily_page import DailyPage
from workbench.ui.playtests.recorded_page import LOOK, RecordedPage, scrambled
from workbench.ui.web import frame
from workbench.ui.web.site import Site


class PlayerPage(RecordedPage):
    def __init__(self, site: Site, visitor: str, arguments: Mapping[str, str]) -> None:
        playtest = site.playtests.get(arguments.get("id", ""))
        handlers: dict[str, Handler] = {"review": self._send_review, "stop": self._stop}
        handlers |= {"restore": self._restore, "go_on": self._go_on}
        browser = scrambled(playtest.id, visitor)
        sitting = arguments.get("sitting", "")[:32] or site.playtests.last_sitting(browser) or "1"
        # The first release kept a player's place in the address alone.
        places = {str(place): place for place in range(1, playtest.puzzles + 2)}
        place = places.get(arguments.get("place", ""), 1) if not playtest.arms[0].collection_id else 1
        # The visitor keeps a forwarded address apart from its sender's.
        self._player = Playtester(playtest.id, scrambled(visitor, sitting), browser, sitting, "", place)
        super().__init__(site, playtest, self._player.player, handlers)
        self._next_sitting = secrets.token_hex(4)
        self._deal()

    @property
    def _puzzle_key(self) -> str:
        return f"{self._playtest.id} {self._player.sitting} {self._player.place}"

    def _check_open(self) -> None:
        if self._playtest.first_day:  # This page would go on to the days that are still to come.
            raise InputError("This link leads to no playtest. Ask for it to be sent again.")
        if not self._store.get(self._playtest.id).is_open:
            raise InputError("This playtest has ended. Thank you for your interest.")

    def _deal(self) -> None:
        self._leave_table("dealing")
        self.tasks.start(self, self._sit)

    async def _sit(self) -> None:
        playtest, player = self._playtest, self._player
        if seated := self._store.playtester(playtest.id, player.player):
            player = replace(seated, place=max(seated.place, player.place))
        else:
            player = replace(
                player, arm=self._store.next_arm(playtest.id, [arm.name for arm in playtest.arms])
            )
        self._player = player
        self._store.seat(player)
        self.banner.set_address("?" + urlencode({"id": playtest.id, "sitting": player.sitting}))
        if player.place > playtest.puzzles:
            self._stage = "finished"
        else:
            whose = Whose(playtest.id, player.player, playtest.numbers[player.place - 1])
            await self._sit_at(whose, player.arm, self._puzzle_key)
            self._tell_other_tabs()
        self._show()

    def _take_in(self, runs: list[OwnRun]) -> None:
        seated = self._store.playtester(self._playtest.id, self._player.player)
        if seated and seated.place > self._player.place:
            self.tasks.cancel(self)  # It may still be dealing the puzzle that was left.
            self._player = seated
            self._leave_table("break" if seated.place <= self._playtest.puzzles else "finished")
        number = self._playtest.first.number + self._player.place - 1
        status = next((run.status for run in runs if run.number == number), None)
        if self._stage == "break" and status:
            self._deal()
        elif self._stage == "playing" and status == "stopped":
            self._ask_for_review()

    def _stop(self, _: Event) -> None:
        if self._stage == "playing":
            self._record_stop()
            self._ask_for_review()

    def _ask_for_review(self) -> None:
        self._stage = "over"
        self.playfield.set_shown(False)
        self._show()

    def _restore(self, event: Event) -> None:
        if event.text("stage") == "over":
            self._stop(event)

    def _send_review(self, event: Event) -> None:
        if self._stage != "over":
            return
        self._record_review(event)
        self._player = replace(self._player, place=self._player.place + 1)
        self._store.seat(self._player)
        self._tell_other_tabs()
        # The next puzzle is not shown before a break, or it would count as given up.
        if event.value == "break":
            self._leave_table("break")
        else:
            self._deal()
        self.banner.reveal()

    def _go_on(self, _: Event) -> None:
        if self._stage == "break":
            self._deal()

    def _show(self) -> None:
        playtest, stage = self._playtest, self._stage
        place = f"{self.game.noun.capitalize()} {self._player.place} of {playtest.puzzles}"
        self.banner.show("banner.html", title=playtest.title, place=place * (stage in ("playing", "over")))
        self.footer.keep(self._puzzle_key * (stage != "dealing"), stage=[stage])
        self._show_footer(
            "review.html",
            stage == "over",
            playtest=playtest,
            player=self._player,
            next_sitting=self._next_sitting,
        )


def player_page(site: Site) -> Any:
    last = {name: values[-1] for name, values in frame.arguments().items() if values}
    kind, title = (DailyPage, "Today's puzzle") if "daily" in last else (PlayerPage, "Playtest")
    try:
        page = kind(site, frame.visitor(), last)
    except InputError as error:
        banner, message = surface(LOOK), surface(LOOK)
        banner.show("banner.html", title=title, place="")
        message.show("review.html", stage="refused", problem=str(error))
        return frame.document(title, banner, message)
    return frame.document(f"{page.game.title} · {title}", page.banner, page.screen, page.footer)
