"""The card table."""

from typing import Any

from workbench.engine.words import counted
from workbench.games.testimony.play.rules import work_out
from workbench.games.testimony.play.view import View
from workbench.games.testimony.play.wording import reply
from workbench.games.testimony.screens.look import LOOK
from workbench.games.testimony.screens.timeline import Timeline
from workbench.ui.contracts import Cause, Seat
from workbench.ui.kit.surface import Event, surface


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
            self.surface.reveal("#preview" if self._seat.view.review else ".speech")

    def _pick(self, event: Event) -> None:
        state = self._seat.view.known
        card = event.item(state.hand.cards)
        if state.ending or card not in state.unplayed:
            return
        self._problem = ""
        if card.id in self._picked:
            self._picked.remove(card.id)
        elif state.cards_per_turn == 1:
            self._picked = [card.id]
            if work_out(state, [card]).blocked:
                self._report_blocked(self._picked)
        elif len(self._picked) < state.cards_per_turn:
            self._picked.append(card.id)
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
            state=state,
            hand=state.hand,
            picked=picked,
            preview=work_out(state, picked) if picked else None,
            turn_of={card.id: number for number, turn in enumerate(state.turns, 1) for card in turn.cards},
            speech=reply(state),
            timeline=Timeline(state.hand.cards),
            problem=self._problem,
        )
