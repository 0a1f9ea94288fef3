"""The card table, with the timeline on which the claims lie."""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import Any

from workbench.engine.words import counted
from workbench.games.testimony.content.pieces import Card, Claim, clock_time, night_minute
from workbench.games.testimony.play.rules import State
from workbench.games.testimony.play.view import View, conflicts_data, last_turn, preview_of, refusal_of
from workbench.games.testimony.play.wording import reply
from workbench.games.testimony.screens.look import LOOK
from workbench.ui.contracts import Cause, Seat
from workbench.ui.kit.surface import Event, SurfacePart

# Contradictions turn on a few minutes, so an empty hour is drawn no wider than this.
_WIDEST_STRETCH_MINUTES = 8
_CLOSEST_TICKS_PERCENT = 30
_REFERENCE = ("Contradictions", "Rules", "Grades")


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


class CardTable(SurfacePart):
    def __init__(self, seat: Seat) -> None:
        super().__init__(LOOK)
        self._seat = seat
        self._picked: list[str] = []
        self.problem = self.page = ""
        self._was_refused = False

    def refresh(self, cause: Cause) -> None:
        self._picked, self.problem, self._was_refused = [], "", False
        self._show()
        if cause == "move":
            # On a phone, what the move brought about lies off the screen.
            self.surface.reveal("#ending" if self._seat.view.ended else ".speech")

    def on_pick(self, event: Event) -> None:
        state = self._seat.view.known
        card = event.item(state.hand.cards)
        if state.ending or card not in state.unplayed:
            return
        self.problem, self._was_refused = "", False
        cards = [*self._cards(state), card]
        if card.id in self._picked:
            self._picked.remove(card.id)
        elif len(cards) <= (most := state.most_cards(cards)) or most == 1:
            self._picked = [card.id] if most == 1 else [*self._picked, card.id]
            if self._preview(state).get("blocked"):
                self._report_blocked(self._picked)
        else:
            self._report_blocked([*self._picked, card.id])
            self.problem = f"You can submit {counted(most, 'card')} at most. Put one back first."
        self._show()

    def _report_blocked(self, picked: list[str]) -> None:
        """The rules refuse it, which changes nothing and is how a playtest hears of it."""
        self._seat.play("+".join(picked))

    def on_restore(self, event: Event) -> None:
        state = self._seat.view.known
        unplayed = [] if state.ending else [card.id for card in state.unplayed]
        self._picked = [name for name in event.fields.get("picked", ()) if name in unplayed]
        self._show()

    def on_clear(self, _: Event) -> None:
        self.refresh("rewind")

    def on_submit(self, _: Event) -> None:
        if self._picked and (refusal := self._seat.play("+".join(self._picked))):
            state = self._seat.view.known
            self._was_refused = bool(refusal_of(state, self._cards(state)))
            self.problem = "" if self._was_refused else refusal
            self._show()

    def on_look_up(self, event: Event) -> None:
        self.page = event.value if event.value in _REFERENCE and event.value != self.page else ""
        self._show()

    def _cards(self, state: State) -> list[Card]:
        return [card for card in state.hand.cards if card.id in self._picked]

    def _preview(self, state: State) -> dict[str, Any]:
        """Whatever the preview hides, a block is explained once AURA has refused it or marked the card."""
        cards = self._cards(state)
        if self._was_refused or any(card not in state.playable for card in cards):
            return refusal_of(state, cards)
        return preview_of(state, cards) if 0 < len(cards) <= state.most_cards(cards) else {}

    def _show(self) -> None:
        view: View = self._seat.view
        state = view.known
        self.surface.keep(self._seat.puzzle_key, picked=self._picked)
        self.paint(
            "play.html",
            view=view,
            review=view.ended and _review(view.ended),
            state=state,
            hand=state.hand,
            picked=self._cards(state),
            preview=self._preview(state),
            last_turn=last_turn(state),
            happened=[found for turn in state.turns for found in conflicts_data(turn, state)],
            pages=_REFERENCE,
            turn_of={card.id: number for number, turn in enumerate(state.turns, 1) for card in turn.cards},
            speech=reply(state),
            timeline=Timeline(state.hand.cards),
        )


def _review(ended: State) -> Any:
    from workbench.games.testimony.solver.review import review_of

    return review_of(ended)
