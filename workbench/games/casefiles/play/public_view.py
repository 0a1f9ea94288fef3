"""The player's view as plain data, and the moves that it allows, for the command line and designers' bots."""

from itertools import combinations
from typing import Any

from workbench.games.casefiles.case.bitsets import members
from workbench.games.casefiles.case.facts import NOBODY
from workbench.games.casefiles.play.moves import FORM_PARTS, NO_CRIME, UNFINISHED, form_choices, named_moves
from workbench.games.casefiles.play.rules import refusal
from workbench.games.casefiles.play.view import View


def legal_moves(view: View) -> list[str]:
    """The paid actions, and then the next steps of an accusation."""
    if view.verdict:
        return []
    stage, people = view.stage, tuple(person.id for person in view.stage.people)
    paid = [name for name, move in named_moves(people, stage.plan, stage.sensors) if not refusal(view, move)]
    return paid + _accusing_moves(view, people)


def _accusing_moves(view: View, people: tuple[str, ...]) -> list[str]:
    """To accuse as the form stands, or to fill in a later part. Parts only go forward, so every bot ends."""
    choices = {"who": (*people, *map("+".join, combinations(people, 2)), NO_CRIME)}
    choices |= {part: tuple(names) for part, (_, names) in form_choices(view.stage).items()}
    filled = FORM_PARTS.index(view.form[-1].partition("=")[0]) + 1 if view.form else 0
    so_far = " ".join(("accuse", *view.form))
    steps = [f"{so_far} {part}={name} {UNFINISHED}" for part in FORM_PARTS[filled:] for name in choices[part]]
    return [so_far, *steps] if view.form else steps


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
                "confidence": None if item.clue.speaker == NOBODY else item.clue.confidence / 100,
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
