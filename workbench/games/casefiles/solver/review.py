"""What the solver adds to the player's view when it is shown: the hint's words, the grade and the proof."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.engine.words import joined
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.play.accusation import Ruling, Step, part_text
from workbench.games.casefiles.play.compare import CLASHES, compare
from workbench.games.casefiles.play.ending import endings, what_was_ruled_out
from workbench.games.casefiles.play.moves import FORM_PARTS, Accusation
from workbench.games.casefiles.play.rules import State, investigated
from workbench.games.casefiles.play.view import Hint, View
from workbench.games.casefiles.play.wording import Phrasebook, names_of_move
from workbench.games.casefiles.solver.clearing import Thorough, clearings, datings
from workbench.games.casefiles.solver.deduction import Deduction
from workbench.games.casefiles.solver.explanation import a_kind, explain, still_open, technique_for
from workbench.games.casefiles.solver.proof import prove
from workbench.games.casefiles.solver.solver import next_move

_LONGEST_PROOF = 30


def shown(state: State) -> View:
    view = state.view
    if view.hint:
        place = view.notes.index(view.hint)
        then = replace(view, notes=view.notes[:place])
        had_actions = bool(view.actions_left) or then.evidence != view.evidence
        hint = _hint(then, had_actions, state.narrator)
        view = replace(view, notes=(*then.notes, hint, *view.notes[place + 1 :]))
    return replace(view, verdict=_graded(state, view.verdict)) if view.verdict else view


def deduction_of(view: View) -> Deduction:
    deduction = Deduction(view.stage)
    for item in view.evidence:
        deduction.learn(item.clue, None if item.barred else item.move)
    return deduction


def explained(state: State, proof: Sequence[Move]) -> tuple[Step, ...]:
    """The steps of a proof, played from the start of that case."""
    state = replace(state, notes=(), actions_used=0, actions_left=len(proof))
    for move in proof:
        state = investigated(state, move)
    return _reasoning(state)


def _reasoning(state: State, reasoner: type[Deduction] = Deduction) -> tuple[Step, ...]:
    """What each find showed, beginning with any story that it breaks."""
    view, book, steps = state.view, state.narrator, list[Step]()
    for step in explain(view.stage, view.evidence, reasoner):
        earlier = [None, *(other.evidence for other in steps if other.evidence.move)]
        for other in earlier:
            if (check := compare(view, step.evidence, other, book)).signal in (*CLASHES, "narrows"):
                beside = f"“{other.title}”" if other else "the map"
                step = replace(step, conclusion=f"Lay it beside {beside}. {check.text} {step.conclusion}")
                break
        steps.append(step)
    return tuple(steps)


def _graded(state: State, ruling: Ruling) -> Ruling:
    cited, lie, windows = next(endings(state.world, state.view, state.view.evidence, state.narrator))
    ruling = replace(ruling, lie=lie, cited=tuple(item.id for item in cited), lie_windows=windows)
    own = _reasoning(state, Thorough)
    credits = clearings(state.world, state.view, own), datings(state.world, own)
    cleared = what_was_ruled_out(state.world, own, *credits, state.narrator)
    ruling = replace(ruling, own_steps=own, cleared=cleared)
    proof, used = prove(state.sources, _LONGEST_PROOF, state.tell_delay), state.actions_used
    if proof is None:
        return ruling
    earned = (grade.title for grade in state.rulebook.grades if used - len(proof) <= grade.over_par)
    grade = next(earned, None) if ruling.won else None
    return replace(ruling, par=len(proof), actions=used, grade=grade, steps=explained(state, proof))


def _hint(view: View, has_actions: bool, book: Phrasebook) -> Hint:
    """What is still open, and what the solver would try next."""
    deduction = deduction_of(view)
    if answer := deduction.proved():
        form = Accusation.of(answer)
        first = next(part for part in FORM_PARTS if getattr(form, part) != -1)
        return Hint(f"You have enough to accuse. As to {first}, it is {part_text(view.stage, form, first)}.")
    still = still_open(deduction)
    still["kinds"] = [a_kind(shape) for shape in deduction.shapes()]
    questions = {"people": "who", "when": "when", "rooms": "where", "shapes": "shape", "kinds": "kinds"}
    summary = book.say("still_open", **{name: joined(still[key], "or") for name, key in questions.items()})
    move = next_move(deduction) if has_actions else None
    if move is None:
        return Hint(summary)
    line = "try_for_light" if move == Move("search", view.stage.flashlight) else "try_next"
    title, doing, _ = names_of_move(view.stage, move)
    advice = book.say(line, action=doing, title=title)
    return Hint(f"{summary} {advice}", technique_for(deduction, move))
