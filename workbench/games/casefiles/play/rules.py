"""Playing a case."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from workbench.engine.errors import IllegalAction
from workbench.games.casefiles.case.evidence import (
    Exhibit,
    Sources,
    asks_for_another_look,
    is_barred,
    opens_up,
)
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.case.world import World
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.play.accusation import Ruling, judge
from workbench.games.casefiles.play.compare import compare
from workbench.games.casefiles.play.hint import hint_for
from workbench.games.casefiles.play.moves import UNFINISHED, Action, accusation_for, accusing, find, move_for
from workbench.games.casefiles.play.view import MAP, View, title_of
from workbench.games.casefiles.play.wording import Narrator
from workbench.games.casefiles.solver.explanation import Step, explain
from workbench.games.casefiles.solver.proof import prove

_LONGEST_PROOF = 30


@dataclass(frozen=True, slots=True)
class State:
    world: World
    lines: Mapping[str, Sequence[str]]
    tell_delay: int
    actions_used: int
    view: View
    case: Any = None

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.world.stage, self.lines)


def start(settings: CasefileSettings, world: World) -> State:
    settings, clue = settings.at(world.recipe.difficulty), Sources(world).briefing()
    briefing = Exhibit(
        "briefing", "KOA's briefing", Narrator(world.stage, settings.lines).briefing(clue), clue
    )
    view = View(world.stage, settings.rulebook, settings.rules.actions, (briefing,))
    return _with_tell_if_due(State(world, settings.lines, settings.rules.tell_delay, 0, view))


def apply(state: State, action: Action) -> State:
    view = state.view
    if view.verdict:
        raise IllegalAction("The case is closed.")
    if action.verb == "accuse":
        form = accusation_for(view.stage, action)
        if UNFINISHED in action.words:
            view = replace(view, form=accusing(view.stage, form).words)
        else:
            view = replace(view, form=(), verdict=_graded(state, judge(state.world, form, state.narrator)))
    elif action.verb == "compare":
        view = _compared(state, *action.words)
    elif action.verb == "hint":
        if view.hint:
            raise IllegalAction("You have had your one hint.")
        view = view.noting(hint_for(view))
    else:
        return _investigated(state, move_for(view.stage, action))
    return replace(state, view=view)


def _graded(state: State, ruling: Ruling) -> Ruling:
    proof, used = prove(state.world, _LONGEST_PROOF, state.tell_delay), state.actions_used
    if proof is None:
        return ruling
    earned = (grade.title for grade in state.view.rulebook.grades if used - len(proof) <= grade.over_par)
    grade = next(earned, None) if ruling.won else None
    return replace(ruling, par=len(proof), actions=used, grade=grade, steps=explained(state, proof))


def explained(state: State, proof: Sequence[Move]) -> tuple[Step, ...]:
    """The steps of a proof, played from the start of that case."""
    view = replace(state.view, notes=(state.view.evidence[0],), actions_left=len(proof), verdict=None)
    state = _with_tell_if_due(replace(state, actions_used=0, view=view))
    for move in proof:
        state = _investigated(state, move)
    return tuple(explain(view.stage, state.view.evidence))


def refusal(view: View, move: Move) -> str | None:
    """Why a paid action is not allowed now, if it is not."""
    if view.actions_left == 0:
        return "No actions are left. You can still compare, take the hint and accuse."
    earlier = [item for item in view.evidence if item.move == move]
    if not earlier:
        return None
    clue = earlier[-1].clue
    if earlier[-1].barred:
        worth_repeating = not is_barred(view.stage, move, view.done)
    else:
        worth_repeating = asks_for_another_look(move, clue) or opens_up(move, clue, view.tips)
    return None if worth_repeating else f"That is already in the notebook, as {earlier[-1].id}."


def _investigated(state: State, move: Move) -> State:
    view = state.view
    if reason := refusal(view, move):
        raise IllegalAction(reason)
    clue, used = Sources(state.world).ask(move, view.done), state.actions_used + 1
    text, barred = state.narrator.clue_text(move, clue), is_barred(view.stage, move, view.done)
    found = Exhibit(f"e{used}", title_of(view.stage, move), text, clue, move, barred)
    view = replace(view.noting(found), actions_left=view.actions_left - 1)
    return _with_tell_if_due(replace(state, actions_used=used, view=view))


def _with_tell_if_due(state: State) -> State:
    if state.actions_used != state.tell_delay:
        return state
    clue = Sources(state.world).tell()
    tell = Exhibit("tell", "KOA's tell", state.narrator.tell(clue), clue)
    return replace(state, view=state.view.noting(tell))


def _compared(state: State, first: str, second: str) -> View:
    view = state.view
    if first == second:
        raise IllegalAction("Compare two different things: two pieces of evidence, or one and the map.")
    if first == MAP:
        first, second = second, first
    ids = [*(item.id for item in view.evidence), MAP]
    one = view.evidence[find("evidence", first, ids)]
    other = None if second == MAP else view.evidence[find("evidence", second, ids)]
    return view.noting(compare(view, one, other, state.narrator))
