"""The solver's reasoning in plain sentences, step by step."""

from collections.abc import Sequence
from itertools import groupby

from workbench.engine.words import joined
from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import bits, members
from workbench.games.casefiles.case.evidence import Exhibit
from workbench.games.casefiles.case.vocabulary import TECHNIQUES, WINDOWS, label, up_to
from workbench.games.casefiles.case.world import Stage
from workbench.games.casefiles.play.accusation import Step
from workbench.games.casefiles.play.wording import placed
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
    "shape": ("it is {}", "it is not {}"),
    "who": ("it was {}", "it was not {}"),
    "when": ("it was done in {}", "it was not done in {}"),
    "where": ("the scene is {}", "the scene is not {}"),
    "how": ("it was done with {}", "it was not done with {}"),
    "why": ("the motive is {}", "the motive is not {}"),
}
"""For each question, how to say what is left and how to say what has gone."""
_SPEAKS_OF: dict[type, tuple[str, ...]] = {
    f.OpenShapes: ("shape",),
    f.Rumour: ("who", "why"),
    f.Scene: ("shape", "where"),
    f.Undisturbed: ("where",),
    f.LeftIn: ("where",),
    f.Happened: ("when",),
    f.Untouched: ("when",),
    f.Tool: ("shape", "how"),
    f.Smudge: ("who",),
    f.Belonging: ("shape",),
    f.Bag: ("shape",),
    f.ItemFound: ("shape",),
}
"""The questions that a kind of fact bears on by itself. Whatever else it settles follows from other finds."""
_LATER: dict[object, str] = {
    f.Remark("flashlight"): "Now the dark rooms can be searched.",
    f.Drift: "Now the times given by that watch can be put right.",
    f.ItemFound: "It shows where the item is now.",
    f.Lead: "It shows where to search next.",
    f.Among: "A half-seen figure counts once the others who fit are accounted for.",
    f.Rumour: "Only a rumour that is heard twice counts.",
    f.Heard: "It rules nothing out yet, but says who was where, which other stories must fit.",
    f.Place: "It rules nothing out by itself.",
    f.Motion: "That fits everything that is still possible.",
    f.Passages: "It rules nothing out yet, but every story must now fit this door.",
}
_MOST_COMBINATIONS = 3
_KINDS = {
    "classic": "a classic case",
    "reverse": "a reverse case",
    "constraint": "a constraint case",
    "collusion": "collusion",
    "inside_job": "an inside job",
}


def a_kind(shape: str) -> str:
    return _KINDS.get(shape) or f"a {label(shape).lower()}"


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


def explain(stage: Stage, evidence: Sequence[Exhibit], reasoner: type[Deduction] = Deduction) -> list[Step]:
    """What each piece of evidence ruled out, and by which rule."""
    whole, piecemeal, steps = reasoner(stage), reasoner(stage), []
    for item in evidence:
        earlier = whole.copy()
        whole.learn(item.clue, None if item.barred else item.move)
        parts = [
            (reason, item.clue._replace(facts=tuple(facts), asides=()))
            for reason, facts in groupby(item.clue.facts, key=lambda fact: _reason(item, fact))
        ]
        sentences = []
        for reason, part in (*parts, (_REASONS[f.Untouched], f.Clue((), asides=item.clue.asides))):
            before = piecemeal.copy()
            piecemeal.learn(part)
            sentences += _conclusions(reason, part, before, piecemeal)
        if not sentences:
            kinds = {*item.clue.facts, *map(type, item.clue.facts)}
            idle = next((text for kind, text in _LATER.items() if kind in kinds), "It rules nothing out.")
            sentences = [_combinations_gone(earlier, whole) or idle]
        if any(type(fact) is f.Tip for fact in item.clue.asides):
            sentences.append("It gives a witness to interview.")
        text, technique = placed(stage.outdoors, " ".join(sentences)), _technique(earlier, item, whole)
        steps.append(
            Step(item, text, whole.answers_left(), technique, bits(whole.suspects()), bits(whole.windows()))
        )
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


def _conclusions(reason: str, part: f.Clue, before: Deduction, after: Deduction) -> list[str]:
    """What the facts say by themselves, and then what follows from that."""
    kinds = {type(fact) for fact in part.facts}
    spoken_of = _SPEAKS_OF.get(kinds.pop(), _CONCLUSIONS) if len(kinds) == 1 else _CONCLUSIONS
    was, now = (still_open(it) | {"shape": [*map(a_kind, it.shapes())]} for it in (before, after))
    direct, following = list[str](), list[str]()
    for question, (settled, narrowed) in _CONCLUSIONS.items():
        left = now[question]
        if gone := [name for name in was[question] if name not in left]:
            is_pair = question == "who" and len(left) == 2 and after.shapes() == ["collusion"]
            is_short = is_pair or len(left) <= len(gone)
            names = joined(left if is_short else gone, "and" if is_pair else "or")
            clause = (settled if is_short else narrowed).format(names)
            (direct if question in spoken_of else following).append(clause)
    staged, link = after.space.staged, "With the earlier finds"
    if before.live & staged and not after.live & staged:
        link = "With an inside job ruled out, the reporter is honest"
        following = [clause for clause in following if clause != "it is not an inside job"]
    elif before.live & ~staged and not after.live & ~staged:
        link = "Only an inside job is left, which is the reporter's doing, with false times"
        following = [clause for clause in following if clause != "it is an inside job"]
    elif not direct:
        return [f"From {reason} and the earlier finds: {'; '.join(following)}."] if following else []
    parts = (f"From {reason}", direct), (link, following)
    return [f"{start}: {'; '.join(clauses)}." for start, clauses in parts if clauses]


def _combinations_gone(before: Deduction, after: Deduction) -> str:
    """For a find that clears nobody outright, and no window or room either."""
    space, stage = after.space, after.stage
    people = {person.name: who for person, who in zip(stage.people, space.who, strict=True)}
    windows = dict(zip(WINDOWS, space.when, strict=True))
    rooms = {f"the {room.name}": where for room, where in zip(stage.rooms, space.where, strict=True)}
    kinds = {a_kind(shape): mask for shape, mask in space.shape.items()}
    for form, ones, others in (
        ("{} did not do it in {}.", people, windows),
        ("If the scene is {}, it was not done in {}.", rooms, windows),
        ("If it is {}, it was not done in {}.", kinds, windows),
        ("If it is {}, it was not {}.", kinds, people),
        ("If the scene is {}, it was not {}.", rooms, people),
        ("If it is {}, the scene is not {}.", kinds, rooms),
    ):
        sentences = []
        for name, one in ones.items():
            was, now = before.live & one, after.live & one
            if gone := [other for other, mask in others.items() if was & mask and not now & mask]:
                sentences.append(form.format(name, joined(gone, "or")))
        if sentences:
            return " ".join(sentences[:_MOST_COMBINATIONS])
    return ""
