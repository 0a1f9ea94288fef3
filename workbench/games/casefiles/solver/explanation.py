"""The solver's reasoning in plain sentences, step by step."""

from collections.abc import Sequence
from itertools import groupby

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import bits, members
from workbench.games.casefiles.case.evidence import Exhibit
from workbench.games.casefiles.case.vocabulary import TECHNIQUES, WINDOWS, joined, label, up_to
from workbench.games.casefiles.case.world import Stage
from workbench.games.casefiles.play.accusation import Step
from workbench.games.casefiles.solver.deduction import Deduction
from workbench.games.casefiles.solver.solver import is_on_the_lead, lookalike_checks

_REASONS: dict[type, str] = {
    f.OpenShapes: "the tell",
    f.LeftIn: "where it was left",
    f.Happened: "the times given",
    f.Rumour: "the rumour heard twice",
    f.Place: "this account, the map and the evidence so far",
    f.Company: "who was seen where",
    f.Together: "who was with whom",
    f.Heard: "what could be heard",
    f.Sighting: "whether the item was there",
    f.Motion: "the sensor",
    f.Strays: "what fooled the sensor",
    f.Passages: "who went through the door",
    f.Drift: "the corrected watch",
    f.Scene: "the look of the scene",
    f.Undisturbed: "the undisturbed room",
    f.Tool: "the trace",
    f.Smudge: "the mark",
    f.Belonging: "the belonging",
    f.Bag: "the state of the bag",
    f.Trail: "the way that they came or went",
    f.ItemFound: "finding the item",
    f.Untouched: "what KOA adds",
    f.Among: "counting who could have been there",
}
_CONCLUSIONS = {
    "shape": ("the kind of case is {}", "the kind of case is not {}"),
    "who": ("it was {}", "it was not {}"),
    "when": ("it was done in {}", "it was not done in {}"),
    "where": ("the scene is {}", "the scene is not {}"),
    "how": ("it was done with {}", "it was not done with {}"),
    "why": ("the reason why is {}", "the reason why is not {}"),
}
"""For each question, how to say what is left and how to say what has gone."""
_LATER = {
    f.Rumour: "Only a rumour that is heard twice counts.",
    f.Among: "That counts once the others are accounted for.",
    f.Place: "That is an account to hold other evidence against.",
}


def still_open(deduction: Deduction) -> dict[str, list[str]]:
    """For each question, the names of what the evidence still allows."""
    stage = deduction.stage
    return {
        "shape": [label(shape).lower() for shape in deduction.shapes()],
        "who": [stage.people[person].name for person in deduction.suspects()],
        "when": [WINDOWS[window] for window in deduction.windows()],
        "where": [f"the {stage.rooms[room].name}" for room in deduction.scenes()],
        "how": [stage.methods[method].name for method in members(deduction.methods)],
        "why": [stage.motives[motive].name for motive in members(deduction.motives)],
    }


def explain(stage: Stage, evidence: Sequence[Exhibit]) -> list[Step]:
    """What each piece of evidence ruled out, and by which rule."""
    whole, piecemeal, steps = Deduction(stage), Deduction(stage), []
    before, answers_before = still_open(whole), 0
    for item in evidence:
        earlier = whole.copy()
        whole.learn(item.clue, None if item.barred else item.move)
        parts = [
            (reason, item.clue._replace(facts=tuple(facts), asides=()))
            for reason, facts in groupby(item.clue.facts, key=lambda fact: _reason(item, fact))
        ]
        sentences = []
        for reason, part in (*parts, (_REASONS[f.Untouched], f.Clue((), asides=item.clue.asides))):
            piecemeal.learn(part)
            after = still_open(piecemeal)
            if changes := _changes(before, after):
                sentences.append(f"From {reason}: {'; '.join(changes)}.")
            before = after
        answers = whole.answers_left()
        kinds = set(map(type, item.clue.facts))
        idle = next((text for kind, text in _LATER.items() if kind in kinds), "It settles nothing yet.")
        idle = "It rules out some combinations." if answers < answers_before else idle
        if any(type(fact) is f.Tip for fact in item.clue.asides):
            sentences.append("It gives a witness to interview.")
        technique = _technique(earlier, item, whole)
        steps.append(Step(item, " ".join(sentences) or idle, answers, technique, bits(whole.suspects())))
        answers_before = answers
    return steps


def technique_for(known: Deduction, move: f.Move | None) -> str:
    """The one that a move is meant to serve."""
    if move is None or move.verb in ("gossip", "search") or is_on_the_lead(known, move):
        return TECHNIQUES[1]
    if move.verb == "interview":
        return TECHNIQUES[3]
    if move.verb == "whereabouts":
        return TECHNIQUES[4 if move in lookalike_checks(known) else 2]
    return TECHNIQUES[2 if known.stage.has_rivals and move.target >= known.plan.size else 1]


def _technique(before: Deduction, item: Exhibit, after: Deduction) -> str:
    """The simplest that gets as much out of the evidence as all four do."""
    if after.live == before.live:
        is_counted = any(type(fact) is f.Among for fact in item.clue.facts)
        return TECHNIQUES[4] if is_counted else technique_for(before, item.move)
    for depth, name in TECHNIQUES.items():
        trial = before.copy()
        trial.use(up_to(depth))
        trial.learn(item.clue, item.move)
        if trial.live == after.live and trial.answers_left() == after.answers_left():
            return name
    return TECHNIQUES[4]


def _reason(item: Exhibit, fact: object) -> str:
    if item.id == "briefing":
        return "the briefing"
    if isinstance(fact, f.Place) and fact.person != item.clue.speaker:
        return _REASONS[f.Company]
    return _REASONS.get(type(fact), "this")


def _changes(before: dict[str, list[str]], after: dict[str, list[str]]) -> list[str]:
    changes = []
    for question, (settled, narrowed) in _CONCLUSIONS.items():
        left = after[question]
        if gone := [name for name in before[question] if name not in left]:
            is_pair = question == "who" and len(left) == 2 and after["shape"] == ["collusion"]
            is_short = is_pair or len(left) == 1 or len(left) < len(gone)
            names = joined(left if is_short else gone, "and" if is_pair else "or")
            changes.append((settled if is_short else narrowed).format(names))
    return changes
