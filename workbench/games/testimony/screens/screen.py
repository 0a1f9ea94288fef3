"""The card table, with the timeline on which the claims lie."""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import Any

from workbench.engine.words import counted
from workbench.games.testimony.content.pieces import Card, Claim, clock_time, night_minute
from workbench.games.testimony.play.rules import State, work_out
from workbench.games.testimony.play.view import View
from workbench.games.testimony.play.wording import reply
from workbench.games.testimony.screens.look import LOOK
from workbench.ui.contracts import Cause, Seat
from workbench.ui.kit.surface import Event, surface

# Contradictions turn on a few minutes, so an empty hour is drawn no wider than this.
_WIDEST_STRETCH_MINUTES = 8
_CLOSEST_TICKS_PERCENT = 23


class Timeline:
    """One scale for a whole hand, so that nothing moves as cards are played."""

    def __init__(self, cards: Iterable[Card]) -> None:
        claims = [card.claim for card in cards if card.claim]
        minutes = sorted({night_minute(time) for claim in claims for time in (claim.start, claim.end)})
        stretches = (min(later - earlier, _WIDEST_STRETCH_MINUTES) for earlier, later in pairwise(minutes))
        offsets = list(accumulate(stretches, initial=0))
        self._percent = {
            minute: round(100 * offset / (offsets[-1] or 1), 1)
            for minute, offset in zip(minutes, offsets, strict=False)
        }

    @staticmethod
    def in_order(cards: Iterable[Card]) -> list[Card]:
        """Those with a claim, the earliest first."""
        timed = [(night_minute(card.claim.start), card) for card in cards if card.claim]
        return [card for _, card in sorted(timed, key=lambda pair: pair[0])]

    def extent(self, claim: Claim) -> tuple[float, float]:
        """The left edge and the width, in percent."""
        left, right = (self._percent[night_minute(time)] for time in (claim.start, claim.end))
        return left, round(right - left, 1)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        ticks: list[tuple[float, str]] = []
        for minute, percent in self._percent.items():
            if not ticks or percent - ticks[-1][0] >= _CLOSEST_TICKS_PERCENT:
                ticks.append((percent, clock_time(minute)))
        return ticks


class CardTable:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._picked: list[str] = []
        self._problem = ""
        handlers = {"pick": self._pick, "submit": self._submit, "clear": self._clear}
        self.surface = surface(LOOK, {**handlers, "restore": self._restore})

    def panel(self) -> Any:
        return self.surface

    def refresh(self, cause: Cause) -> None:
        self._picked, self._problem = [], ""
        self._show()
        if cause == "move":
            # On a phone, what the move brought about lies off the screen.
            self.surface.reveal("#preview" if self._seat.view.ended else ".speech")

    def _pick(self, event: Event) -> None:
        state = self._seat.view.known
        card = event.item(state.hand.cards)
        if state.ending or card not in state.unplayed:
            return
        self._problem = ""
        if card.id in self._picked:
            self._picked.remove(card.id)
        elif state.cards_per_turn == 1 or len(self._picked) < state.cards_per_turn:
            self._picked = [card.id] if state.cards_per_turn == 1 else [*self._picked, card.id]
            if work_out(state, [each for each in state.hand.cards if each.id in self._picked]).blocked:
                self._report_blocked(self._picked)
        else:
            self._report_blocked([*self._picked, card.id])
            self._problem = (
                f"You can submit {counted(state.cards_per_turn, 'card')} at most. Put one back first."
            )
        self._show()

    def _report_blocked(self, picked: list[str]) -> None:
        """The rules refuse it, which changes nothing and is how a playtest hears of it."""
        self._seat.play("+".join(picked))

    def _restore(self, event: Event) -> None:
        state = self._seat.view.known
        unplayed = [] if state.ending else [card.id for card in state.unplayed]
        self._picked = [name for name in event.fields.get("picked", ()) if name in unplayed]
        self._show()

    def _clear(self, _: Event) -> None:
        self.refresh("rewind")

    def _submit(self, _: Event) -> None:
        if self._picked and (refusal := self._seat.play("+".join(self._picked))):
            self._problem = refusal
            self._show()

    def _show(self) -> None:
        view: View = self._seat.view
        state = view.known
        picked = [card for card in state.hand.cards if card.id in self._picked]
        self.surface.keep(self._seat.puzzle_key, picked=self._picked)
        self.surface.show(
            "play.html",
            view=view,
            review=view.ended and _review(view.ended),
            state=state,
            hand=state.hand,
            picked=picked,
            preview=work_out(state, picked) if picked else None,
            turn_of={card.id: number for number, turn in enumerate(state.turns, 1) for card in turn.cards},
            speech=reply(state),
            timeline=Timeline(state.hand.cards),
            problem=self._problem,
        )


def _review(ended: State) -> Any:
    from workbench.games.testimony.solver.review import review_of

    return review_of(ended)
