"""KOA's one hint: what is still open, and what the solver would try next."""

from workbench.games.casefiles.case.vocabulary import joined
from workbench.games.casefiles.play.accusation import part_text
from workbench.games.casefiles.play.moves import FORM_PARTS, Accusation
from workbench.games.casefiles.play.view import Hint, View, title_of
from workbench.games.casefiles.solver.explanation import still_open, technique_for
from workbench.games.casefiles.solver.solver import next_move


def hint_for(view: View) -> Hint:
    deduction = view.deduction()
    if answer := deduction.proved():
        form = Accusation.of(answer)
        first = next(part for part in FORM_PARTS if getattr(form, part) != -1)
        return Hint(f"You have enough to accuse. As to {first}, it is {part_text(view.stage, form, first)}.")
    still = still_open(deduction)
    summary = (
        f"It may still be {joined(still['who'], 'or')}, in {joined(still['when'], 'or')}, "
        f"in {joined(still['where'], 'or')}. Kind of case: {joined(still['shape'], 'or')}."
    )
    move = next_move(deduction) if view.actions_left else None
    if move is None:
        return Hint(summary)
    lights = move.verb == "search" and move.target == view.stage.flashlight
    advice = f"I would try this next. {title_of(view.stage, move)}{', for the flashlight' * lights}."
    return Hint(f"{summary} {advice}", technique_for(deduction, move))
