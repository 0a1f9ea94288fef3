"""KOA's one hint: what is still open, and what the solver would try next."""

from workbench.games.casefiles.case.axes import joined
from workbench.games.casefiles.play.accusation import part_text
from workbench.games.casefiles.play.moves import FORM_PARTS, Accusation
from workbench.games.casefiles.play.view import View, title_of
from workbench.games.casefiles.solver.explanation import still_open
from workbench.games.casefiles.solver.solver import next_move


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
