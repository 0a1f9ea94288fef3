"""The Play screen."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.evidence import is_barred
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.case.variations import SHAPES, Shape
from workbench.games.casefiles.case.vocabulary import WINDOWS
from workbench.games.casefiles.play.compare import SIGNALS
from workbench.games.casefiles.play.moves import FORM_PARTS, NO_CRIME, action_for, read_action
from workbench.games.casefiles.play.rules import refusal
from workbench.games.casefiles.play.view import MAP, View
from workbench.games.casefiles.play.wording import device_names
from workbench.games.casefiles.screens import board
from workbench.games.casefiles.screens.look import LOOK, drawing
from workbench.ui.contracts import Cause, Seat
from workbench.ui.kit.surface import Event, SurfacePart

PANES = ("Notebook", "Rules", "Accuse")


class CaseScreen(SurfacePart):
    """Picking a person, window, room or door is free. It shows the actions and the evidence about it."""

    def __init__(self, seat: Seat) -> None:
        pickers = {kind: partial(self._choose, kind) for kind in ("person", "room", "door")}
        super().__init__(LOOK, self._complain, **pickers)
        self._seat = seat
        self._clear()

    def refresh(self, cause: Cause) -> None:
        if cause == "deal":
            self._clear()
        self.pane, self.picked, self.problem = PANES[0], "", ""
        if self._seat.view.verdict:
            self.chosen, self.window = ("", -1), -1
        self._is_sorted = False
        self._show()
        if cause == "move":
            self.surface.reveal(".latest")

    def _clear(self) -> None:
        self.chosen = ("", -1)
        self.window, self._is_sorted = -1, False
        self.crossed: set[str] = set()
        self.form: dict[str, list[str]] = {}

    def _show(self, may_insist: bool = False) -> None:
        view: View = self._seat.view
        stage, verdict, window = view.stage, view.verdict, self.window
        kind, number = self.chosen
        name = stage.people[number].name if kind == "person" else ""
        if kind in ("room", "door"):
            name = f"the {stage.rooms[number].name if kind == 'room' else device_names(stage)[number]}"
        self.surface.keep(self._seat.puzzle_key, crossed=sorted(self.crossed), pane=[self.pane])
        self.paint(
            "play.html",
            view=view,
            stage=stage,
            drawing=drawing(stage.rooms, stage.plan),
            cells=board.board(view),
            notes=board.window_notes(view),
            flagged=board.flagged(view),
            person_tags=board.person_tags(view),
            room_tags=board.route_tags(verdict, len(stage.rooms)) if verdict else board.room_tags(view),
            occupants=board.said_to_be_in(view, window) if window >= 0 else None,
            groups=board.grouped(view, name, window) if self._is_sorted else None,
            mention=board.mention,
            subject=name.removeprefix("the "),
            devices=device_names(stage),
            offer=lambda *move: _offer(view, Move(*move)),
            shapes=view.told_shapes,
            rulebook=view.rulebook,
            signals=SIGNALS,
            panes=PANES,
            may_insist=may_insist,
        )

    def on_move(self, event: Event) -> None:
        self._play(event.value)

    def _play(self, move: str) -> None:
        if reason := self._seat.play(str(read_action(move))):
            self._complain(reason)

    def _complain(self, problem: str, may_insist: bool = False) -> None:
        self.problem = problem
        self._show(may_insist)

    def _choose(self, kind: str, event: Event) -> None:
        stage = self._seat.view.stage
        choices = {"person": stage.people, "room": stage.rooms, "door": stage.plan.device_ids}
        number = event.item(range(len(choices[kind])))
        if number is not None:
            self._sort((kind, number), -1)
            self.surface.reveal(".desk")

    def on_window(self, event: Event) -> None:
        """A window's heading, or a square of the board."""
        people = range(-1, len(self._seat.view.stage.people))
        if square := event.item(list(product(people, range(len(WINDOWS))))):
            person, window = square
            self._sort(("person" if person >= 0 else "", person), window)
            self.surface.reveal(".desk")

    def _sort(self, chosen: tuple[str, int], window: int) -> None:
        self.chosen, self.window, self._is_sorted = chosen, window, True
        self._complain("")

    def on_unsort(self, _: Event) -> None:
        self._is_sorted = False
        self._show()

    def on_pick(self, event: Event) -> None:
        if self.picked and self.picked != event.value:
            self._play(f"compare {self.picked} {event.value}")
        elif event.value in (MAP, *(item.id for item in self._seat.view.evidence)):
            self.picked = "" if self.picked else event.value
            self._complain("")

    def on_cross(self, event: Event) -> None:
        if event.value in (*WINDOWS, *(person.id for person in self._seat.view.stage.people)):
            self.crossed ^= {event.value}
            self._show()

    def on_restore(self, event: Event) -> None:
        self.crossed = set(event.fields.get("crossed", ()))
        if event.text("pane") in PANES and not self._seat.view.verdict:
            self.pane = event.text("pane")
        self._show()

    def on_pane(self, event: Event) -> None:
        if event.value in PANES:
            self.pane = event.value
            self._complain("")

    def on_fill(self, event: Event) -> None:
        self.form = {part: [value for value in event.fields.get(part, ()) if value] for part in FORM_PARTS}
        self._complain("")

    def on_accuse(self, event: Event) -> None:
        self.on_fill(event)
        self._send(insists=False)

    def on_insist(self, _: Event) -> None:
        self._send(insists=True)

    def _send(self, insists: bool) -> None:
        """A player may insist on a form that is complete for one of the kinds of case that are open."""
        form, who = self.form, self.form.get("who")
        if not who:
            return self._complain("Say who did it, or that there was no crime.")
        if NO_CRIME in who and len(who) > 1:
            return self._complain("Either there was no crime, or somebody did it. Untick one.")
        blanks = blanks_by_shape(form, self._seat.view)
        if any(blanks) and (all(blanks) or not insists):
            named = ", ".join(part for part in FORM_PARTS if any(part in parts for parts in blanks))
            return self._complain(f"You could lose with a blank for: {named}.", may_insist=not all(blanks))
        filled = {**form, "planted": [name for name in form["planted"] if name != NO_CRIME]}
        words = " ".join(f"{part}={'+'.join(names)}" for part, names in filled.items() if names)
        return self._play(f"accuse {words}")


def blanks_by_shape(form: Mapping[str, Sequence[str]], view: View) -> list[list[str]]:
    """What the form lacks for each kind of case that fits its "who", and that KOA leaves open.

    It goes by what was said outright. Deduction would do the player's thinking for them.
    """
    who, facts = form["who"], [fact for item in view.evidence for fact in item.clue.facts]
    return [
        [part for asked in shape.must_prove if not form[part := "where" if asked == "item" else asked]]
        for shape in (SHAPES[name] for name in view.told_shapes or SHAPES)
        if shape.harmless == (NO_CRIME in who) and shape.culprits == len(who)
        if all(_allows(fact, shape) for fact in facts)
    ]


def _allows(fact: object, shape: Shape) -> bool:
    match fact:
        case f.Named(person):
            return person != f.NOBODY or not shape.named
        case f.Keys(people):
            return bool(people) or not shape.wiped
        case f.Scene(_, look, _):
            return look in (shape.look, shape.closer_look)
        case f.Bag(_, rifled):
            return shape.planted or not rifled
    return True


def _offer(view: View, move: Move) -> dict[str, Any]:
    """What a button for a paid action needs. One that the briefing says will fail is not offered."""
    reason = "The case is closed." if view.verdict else refusal(view, move)
    if not reason and is_barred(view.stage, move, view.done):
        reason = (
            "Find the flashlight first." if move.verb == "search" else "They will not talk until you gossip."
        )
    return {"move": action_for(view.stage, move), "reason": reason, "done": move in view.done}
