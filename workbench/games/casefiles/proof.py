"""The solver's reasoning in plain sentences: for the hint, and step by step for the X-ray."""

from dataclasses import dataclass

from workbench.games.casefiles.actions import FORM_PARTS, Accusation
from workbench.games.casefiles.axes import WINDOWS, label
from workbench.games.casefiles.bits import members
from workbench.games.casefiles.deduction import Deduction
from workbench.games.casefiles.notebook import Evidence, View, title_of
from workbench.games.casefiles.phrases import joined
from workbench.games.casefiles.solver import next_move
from workbench.games.casefiles.verdict import part_text

_NOUNS = {
    "shape": "the kind of case",
    "who": "who",
    "when": "when",
    "where": "where",
    "how": "how",
    "why": "why",
}


@dataclass(frozen=True, slots=True)
class Step:
    evidence: Evidence
    conclusion: str
    answers_left: int


def still_open(deduction: Deduction) -> dict[str, list[str]]:
    """For each question, the names of what the evidence still allows."""
    stage, space, live = deduction.stage, deduction.space, deduction.live
    return {
        "shape": [label(shape).lower() for shape in deduction.shapes()],
        "who": [person.name for person, who in zip(stage.people, space.who, strict=True) if live & who],
        "when": [window for window, when in zip(WINDOWS, space.when, strict=True) if live & when],
        "where": [
            f"the {room.name}" for room, where in zip(stage.rooms, space.where, strict=True) if live & where
        ],
        "how": [stage.methods[method].name for method in members(deduction.methods)],
        "why": [stage.motives[motive].name for motive in members(deduction.motives)],
    }


def explain(view: View) -> list[Step]:
    """What each piece of evidence in a view ruled out."""
    deduction, steps = Deduction(view.stage), []
    before, answers_before = still_open(deduction), 0
    for item in view.evidence:
        deduction.learn(item.clue, None if item.barred else item.move)
        after, answers = still_open(deduction), deduction.answers_left()
        sentences = []
        for question, names in after.items():
            gone = [name for name in before[question] if name not in names]
            if gone and len(names) == 1:
                sentences.append(f"Settles {_NOUNS[question]}: {names[0]}.")
            elif gone:
                sentences.append(f"Rules out {joined(gone)}.")
        if not sentences:
            narrowed = answers < answers_before
            sentences = ["Rules out some combinations." if narrowed else "Rules out nothing by itself."]
        steps.append(Step(item, " ".join(sentences), answers))
        before, answers_before = after, answers
    return steps


def hint_for(view: View) -> str:
    deduction = view.deduction()
    if answer := deduction.proved():
        form = Accusation.of(answer)
        first = next(part for part in FORM_PARTS if getattr(form, part) != -1)
        return f"You have enough to accuse. As to {first}, it is {part_text(view.stage, form, first)}."
    still = still_open(deduction)
    summary = (
        f"It may still be {joined(still['who'], 'or')}, in {joined(still['when'], 'or')}, "
        f"in {joined(still['where'], 'or')}. Kind of case: {joined(still['shape'], 'or')}."
    )
    move = next_move(deduction) if view.actions_left else None
    if move is None:
        return summary
    lights = move.verb == "search" and move.target == view.stage.flashlight
    return f"{summary} I would try this next. {title_of(view.stage, move)}{', for the flashlight' * lights}."
