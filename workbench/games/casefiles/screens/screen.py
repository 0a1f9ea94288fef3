"""The Play screen."""

from collections.abc import Mapping, Sequence
from typing import Any

from workbench.games.casefiles.case.evidence import is_barred
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.case.variations import SHAPES
from workbench.games.casefiles.case.vocabulary import WINDOWS
from workbench.games.casefiles.play.compare import SIGNALS
from workbench.games.casefiles.play.moves import FORM_PARTS, Action, action_for, read_action
from workbench.games.casefiles.play.rules import refusal
from workbench.games.casefiles.play.view import MAP, View
from workbench.games.casefiles.play.wording import device_names
from workbench.games.casefiles.screens import board
from workbench.games.casefiles.screens.look import LOOK, drawing
from workbench.ui.contracts import Cause, Seat
from workbench.ui.kit.surface import Event, surface

PANES = ("Notebook", "Rules", "Accuse")


class CaseScreen:
    """Picking a person, room or door is free, and shows the actions that can be spent on it."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._clear()
        handlers = {
            "move": self._move,
            "person": lambda event: self._choose("person", event),
            "room": lambda event: self._choose("room", event),
            "door": lambda event: self._choose("door", event),
            "pick": self._pick,
            "cross": self._cross,
            "pane": self._open,
            "fill": self._fill,
            "accuse": self._accuse,
            "restore": self._restore,
        }
        self.surface = surface(LOOK, handlers, on_error=self._complain)

    def panel(self) -> Any:
        return self.surface

    def refresh(self, cause: Cause) -> None:
        if cause == "deal":
            self._clear()
        self._picked, self._problem = "", ""
        self._pane = PANES[0]
        self._paint()
        if cause == "move":
            self.surface.reveal(".latest")

    def _clear(self) -> None:
        self._chosen: tuple[str, int] = ("", -1)
        self._crossed: set[str] = set()
        self._form: dict[str, list[str]] = {}
        self._pane, self._picked, self._problem = PANES[0], "", ""

    def _paint(self) -> None:
        view: View = self._seat.view
        stage = view.stage
        self.surface.keep(self._seat.puzzle_key, crossed=sorted(self._crossed), pane=[self._pane])
        self.surface.show(
            "play.html",
            view=view,
            stage=stage,
            drawing=drawing(stage.rooms, stage.plan),
            cells=board.board(view),
            notes=board.window_notes(view),
            person_tags=board.person_tags(view),
            room_tags=board.room_tags(view),
            devices=device_names(stage),
            offer=lambda *move: _offer(view, Move(*move)),
            shapes=view.told_shapes,
            rulebook=view.rulebook,
            signals=SIGNALS,
            panes=PANES,
            pane=self._pane,
            chosen=self._chosen,
            crossed=self._crossed,
            picked=self._picked,
            form=self._form,
            problem=self._problem,
        )

    def _play(self, action: Action) -> None:
        if reason := self._seat.play(str(action)):
            self._complain(reason)

    def _complain(self, problem: str) -> None:
        self._problem = problem
        self._paint()

    def _move(self, event: Event) -> None:
        self._play(read_action(event.value))

    def _choose(self, kind: str, event: Event) -> None:
        stage = self._seat.view.stage
        choices = {"person": stage.people, "room": stage.rooms, "door": stage.plan.device_ids}
        number = event.item(range(len(choices[kind])))
        if number is not None:
            self._chosen = (kind, number)
            self._complain("")
            self.surface.reveal(".desk")

    def _pick(self, event: Event) -> None:
        if self._picked and self._picked != event.value:
            self._play(read_action(f"compare {self._picked} {event.value}"))
        elif event.value in (MAP, *(item.id for item in self._seat.view.evidence)):
            self._picked = "" if self._picked else event.value
            self._complain("")

    def _cross(self, event: Event) -> None:
        if event.value in (*WINDOWS, *(person.id for person in self._seat.view.stage.people)):
            self._crossed ^= {event.value}
            self._paint()

    def _restore(self, event: Event) -> None:
        self._crossed = set(event.fields.get("crossed", ()))
        if event.text("pane") in PANES and not self._seat.view.verdict:
            self._pane = event.text("pane")
        self._paint()

    def _open(self, event: Event) -> None:
        if event.value in PANES:
            self._pane = event.value
            self._complain("")

    def _fill(self, event: Event) -> None:
        self._form = {part: [value for value in event.fields.get(part, ()) if value] for part in FORM_PARTS}
        self._complain("")

    def _accuse(self, event: Event) -> None:
        self._fill(event)
        who = self._form["who"]
        if not who:
            self._complain("Say who did it, or that there was no crime.")
        elif "nobody" in who and len(who) > 1:
            self._complain("Either there was no crime, or somebody did it. Untick one.")
        elif blanks := _fatal_blanks(self._form, self._seat.view.told_shapes or tuple(SHAPES)):
            self._complain(f"Too much is missing. You could lose with a blank for: {', '.join(blanks)}.")
        else:
            parts = " ".join(f"{part}={'+'.join(values)}" for part, values in self._form.items() if values)
            self._play(read_action(f"accuse {parts}"))


def _fatal_blanks(form: Mapping[str, Sequence[str]], shapes: Sequence[str]) -> list[str]:
    """All that any open kind of case would still ask for, unless the form is complete for one of them."""
    who = form["who"]
    meant = [
        shape
        for shape in (SHAPES[name] for name in shapes)
        if shape.harmless == ("nobody" in who) and (shape.harmless or shape.culprits == len(who))
    ]
    asked = [["where" if part == "item" else part for part in shape.must_prove] for shape in meant]
    blanks = [[part for part in parts if not form[part]] for parts in asked]
    return [part for part in FORM_PARTS if any(part in parts for parts in blanks)] if all(blanks) else []


def _offer(view: View, move: Move) -> dict[str, Any]:
    """What a button for a paid action needs. One that the briefing says will fail is not offered."""
    reason = "The case is closed." if view.verdict else refusal(view, move)
    if not reason and is_barred(view.stage, move, view.done):
        reason = (
            "Find the flashlight first." if move.verb == "search" else "They will not talk until you gossip."
        )
    return {"move": str(action_for(view.stage, move)), "reason": reason, "done": move in view.done}
