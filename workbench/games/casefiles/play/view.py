"""What the player has in front of them. There is no secret in any of it."""

from dataclasses import dataclass
from typing import Any

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import members
from workbench.games.casefiles.case.evidence import Exhibit
from workbench.games.casefiles.case.facts import Move, named_passages, redated
from workbench.games.casefiles.case.world import Stage
from workbench.games.casefiles.content.settings import Rulebook
from workbench.games.casefiles.play.accusation import Ruling

MAP = "map"
"""The floor plan's id, when it is compared with a piece of evidence."""


@dataclass(frozen=True, slots=True)
class Crosscheck:
    first: str
    second: str
    signal: str
    text: str
    windows: int = 0
    """Those that the text speaks of."""


@dataclass(frozen=True, slots=True)
class Hint:
    """The rules record only that it was taken. `solver.review` gives it its words when it is shown."""

    text: str = ""
    technique: str | None = None
    """The one that the suggested action serves."""


Note = Exhibit | Crosscheck | Hint


@dataclass(frozen=True, slots=True)
class View:
    stage: Stage
    rulebook: Rulebook
    actions_left: int
    notes: tuple[Note, ...]
    """In the order in which they were written."""
    verdict: Ruling | None = None
    form: tuple[str, ...] = ()
    """The parts of an unfinished accusation, such as "who=ana", in the order of the form."""

    @property
    def evidence(self) -> list[Exhibit]:
        return [note for note in self.notes if isinstance(note, Exhibit)]

    @property
    def comparisons(self) -> list[Crosscheck]:
        return [note for note in self.notes if isinstance(note, Crosscheck)]

    @property
    def hint(self) -> Hint | None:
        return next((note for note in self.notes if isinstance(note, Hint)), None)

    @property
    def done(self) -> list[Move]:
        return [item.move for item in self.evidence if item.move and not item.barred]

    @property
    def told_shapes(self) -> tuple[str, ...]:
        """Those that KOA's tell leaves open, once it has come."""
        facts = (fact for item in self.evidence for fact in item.clue.facts)
        return next((fact.shapes for fact in facts if type(fact) is f.OpenShapes), ())

    @property
    def briefed_rooms(self) -> int:
        """Those that the briefing gives for the scene."""
        briefings = (item.clue.facts[0].rooms for item in self.evidence if item.id == "briefing")
        return next(briefings, self.stage.plan.everywhere)

    @property
    def tips(self) -> list[f.Tip]:
        return [fact for item in self.evidence for fact in item.clue.asides if type(fact) is f.Tip]

    @property
    def warm_actions_left(self) -> int:
        return max(self.stage.warm_actions - len(self.done), 0)

    def dated_facts(self, item: Exhibit) -> tuple[Any, ...] | None:
        """Its facts at their true windows, or None while the speaker's watch is wrong by an unknown way."""
        stage = self.stage
        if item.clue.speaker != stage.twist_person or not stage.catch.shifts_watch:
            return item.clue.facts
        drifts = [fact for other in self.evidence for fact in other.clue.facts if type(fact) is f.Drift]
        return redated(item.clue.facts, drifts[0].shift) if drifts else None

    def whereabouts_in(self, item: Exhibit) -> tuple[list[f.Place], list[f.Company]]:
        """All that one piece of evidence says about who was where."""
        places, companies = [], []
        for fact in self.dated_facts(item) or ():
            if type(fact) is f.Place:
                places.append(fact)
            elif type(fact) is f.Company:
                companies.append(fact)
            elif type(fact) is f.Motion and not fact.moving:
                companies.append(f.Company(fact.window, fact.room, 0))
            elif type(fact) is f.Strays:
                companies += [f.Company(window, fact.room, 0) for window in members(fact.windows)]
            elif type(fact) is f.Passages:
                places += named_passages(self.stage.plan, fact)
        for window, room, people in companies:
            places += [f.exactly(window, person, room) for person in members(people)]
        return list(dict.fromkeys(places)), companies


def view_data(view: View) -> dict[str, Any]:
    stage, verdict, hint = view.stage, view.verdict, view.hint
    return {
        "status": "playing" if verdict is None else "won" if verdict.won else "lost",
        "actions_left": view.actions_left,
        "lead": stage.source,
        "lead_actions_left": view.warm_actions_left,
        "shapes": list(view.told_shapes),
        "evidence": [
            {
                "id": item.id,
                "title": item.title,
                "text": item.text,
                "confidence": None if item.clue.speaker == f.NOBODY else item.clue.confidence / 100,
            }
            for item in view.evidence
        ],
        "comparisons": [
            {"between": [item.first, item.second], "signal": item.signal, "text": item.text}
            for item in view.comparisons
        ],
        "hint": hint and hint.text,
        "hint_technique": hint and hint.technique,
        "accusation": dict(word.split("=") for word in view.form),
        "verdict": verdict and f"{verdict.remark} {verdict.story}",
        "the_lie": verdict and verdict.lie,
        "cleared": verdict and verdict.cleared,
        "grade": verdict and verdict.grade,
        "choices": {
            "people": [person.id for person in stage.people],
            "rooms": [room.id for room in stage.rooms],
            "sensors": [stage.rooms[room].id for room in members(stage.sensors)],
            "doors": list(stage.doors),
            "methods": [method.id for method in stage.methods],
            "motives": [motive.id for motive in stage.motives],
        },
    }
