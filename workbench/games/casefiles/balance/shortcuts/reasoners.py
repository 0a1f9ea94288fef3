"""The solver, with something taken away or its first verbs dictated."""

from dataclasses import dataclass

from workbench.games.casefiles.balance.shortcuts.last_guess import Hunches
from workbench.games.casefiles.balance.shortcuts.position import Position
from workbench.games.casefiles.case.vocabulary import ALL_TECHNIQUES, VERBS
from workbench.games.casefiles.solver.solver import next_move


@dataclass(frozen=True, slots=True)
class Reasoner:
    verbs: tuple[str, ...] = VERBS
    techniques: int = ALL_TECHNIQUES
    opener: tuple[str, ...] = ()
    counts_actions: bool = False
    """It is scored by the actions that its proof takes, and not by whether it wins."""
    hunches: Hunches = ()

    def followed(self, at: Position, budget: int) -> Position:
        while (used := len(at.notes)) < budget and not at.is_proved:
            verbs = (self.opener[used],) if used < len(self.opener) else self.verbs
            if verbs not in at.memo:
                at.memo[verbs] = next_move(at.known, verbs)
            if at.memo[verbs] is None:
                break
            at = at.after(at.memo[verbs])
        return at

    def __str__(self) -> str:
        return f"open with {', then '.join(self.opener)}."
