"""Closes one group's shortcut: find the best rule, deal against it, and search again from nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from workbench.engine.deals import Deal
from workbench.engine.editing.edits import edited
from workbench.engine.errors import InputError
from workbench.engine.game import AnyGame
from workbench.engine.goals import Foil
from workbench.engine.shortcuts import BEST, BEST_GRADE, Plan
from workbench.players.shortcuts.foiling import FOILING
from workbench.players.shortcuts.plans import (
    RANDOM_PLAY,
    ByBot,
    described,
    plan_in,
    plan_text,
    scores,
    shares,
)
from workbench.players.shortcuts.rules import Rule
from workbench.studies.basis import Basis
from workbench.studies.hardening.floors import Choice, chosen_keeps, floor_of
from workbench.studies.shortcuts.findings import Finding
from workbench.studies.shortcuts.inquiry import Inquiry
from workbench.studies.shortcuts.trials import Trials

_ROUNDS = 3
# The aim lies under the target, since a fresh search finds a little more. It never lies under random play.
_ROOM = 0.06
_CANDIDATES_TABLED = 2.5
"""For each puzzle that scores a search."""
_FEWEST_TABLED = 30
_WORTH_AN_EDIT, _WORTH_SLOWER_RULES, _HARDLY_ANY = 0.04, 0.02, 0.02


@dataclass(frozen=True)
class Closing:
    """What came of one group."""

    basis: Basis
    before: Finding
    after: Finding
    foils: tuple[Foil, ...] | None = None
    """Its new rules to foil, or None to leave them as they are."""
    floor: float | None = None
    candidates: float = 1
    """Drawn for each puzzle that is dealt."""
    obstacle: str = ""
    """Why choosing among deals cannot reach the target."""
    remarks: str = ""


class Closer:
    def __init__(self, trials: Trials, basis: Basis, most: float, for_grade: bool) -> None:
        self._trials, self._game, self._basis = trials, trials.game, basis
        self._most, self._for_grade = most, for_grade
        self._group = basis.options.get(trials.game.group_option or "", "")
        self._candidates = trials.game.adversary().most_candidates

    def with_foils(self, every: Sequence[Foil], own: Sequence[Foil]) -> list[Foil]:
        """`own` in place of this group's foils for the same aim."""
        return [*(foil for foil in every if not self._is_own(foil)), *own]

    def _is_own(self, foil: Foil) -> bool:
        return (foil.group, foil.for_grade) == (self._group, self._for_grade)

    def _under(self, foils: Sequence[Foil]) -> Trials:
        settings = edited(self._game.settings, {"foils": self.with_foils(self._game.settings.foils, foils)})
        return replace(self._trials, game=type(self._game)(settings))

    def _searched(
        self, trials: Trials, purpose: str, until: float, known: Sequence[Plan] = ()
    ) -> tuple[Finding, list[Plan]]:
        """The best rule and its rivals, found from nothing on fresh puzzles. `known` rules count too."""
        inquiry = Inquiry(trials, self._basis.fresh(purpose), 1, [BEST_GRADE if self._for_grade else BEST])
        if not inquiry.probes:
            raise InputError(f"{self._game.title} gives no grades, so there is no top grade to hold down.")
        trials.runner.stage(inquiry.plays, until)
        best = inquiry.findings()[0]
        return inquiry.outdone(best, known) if known else best, inquiry.rivals

    def closed(self, start: float, end: float) -> Closing:
        """Progress runs from `start` to `end`."""
        first, *ends = np.linspace(start, end, _ROUNDS + 2)[1:].tolist()
        found, rivals = self._searched(self._trials, "before", first)
        closing = unchanged = Closing(self._basis, found, found)
        if self._candidates == 1:
            return replace(
                closing, obstacle="its puzzles are written and not generated, so rewrite those named"
            )
        had = (plan_in(self._game, foil.plan) for foil in self._game.settings.foils if self._is_own(foil))
        plans, table = [RANDOM_PLAY, *had], dict[Plan, np.ndarray]()
        for number, until in enumerate(ends):
            # After a change it has to be sure, or it would stop at the first lucky sample.
            if (closing.after.estimate.high if number else closing.after.estimate.value) <= self._most:
                break
            plans += rivals
            table |= self._table([plan for plan in dict.fromkeys(plans) if plan not in table])
            seen, won = np.stack(list(table.values()), -1)
            choice, floor = self._choice(seen, won, list(table)), floor_of(seen, won)
            closing = replace(closing, floor=floor, obstacle=self._obstacle(floor, seen, won, list(table)))
            if closing.obstacle and choice.best > closing.after.estimate.value - _WORTH_AN_EDIT:
                break
            keeps = zip(table, choice.keeps.tolist(), strict=True)
            foils = tuple(self._foil(plan, keep) for plan, keep in keeps if keep < 1)
            likely = [plan for plan, it in zip(table, choice.rates, strict=True) if it > choice.best - _ROOM]
            found, rivals = self._searched(self._under(foils), f"after {number}", until, likely)
            closing = replace(closing, after=found, foils=foils, candidates=choice.candidates)
            if closing.obstacle:
                break  # More rules can only raise the floor.
        if closing.after.estimate.value > max(closing.before.estimate.value - _WORTH_AN_EDIT, self._most):
            return replace(unchanged, floor=closing.floor, obstacle=closing.obstacle)
        return closing

    def _table(self, plans: Sequence[Plan]) -> dict[Plan, np.ndarray]:
        """Each plan's wins on every candidate of some puzzles: as the dealer tries it, and as players do."""
        puzzles = max(round(_CANDIDATES_TABLED * self._basis.count / self._candidates), _FEWEST_TABLED)
        basis, task = self._basis.fresh("table").resized(puzzles), partial(_on_candidates, plans)
        table = shares(np.array(self._under(()).each(basis, task, 0) if plans else []), self._for_grade)
        return {plan: table[..., place].transpose(2, 0, 1) for place, plan in enumerate(plans)}

    def _choice(self, seen: np.ndarray, won: np.ndarray, plans: Sequence[Plan]) -> Choice:
        """The game's own rules are far quicker to try, so they are used alone if they will do."""
        aim = max(self._most - _ROOM, won[..., 0].mean())
        # A design holds no code, so a bot is held down only through the rules that win where it does.
        usable = np.array([not isinstance(plan, ByBot) and plan != RANDOM_PLAY for plan in plans])
        quick = usable & [not isinstance(plan, Rule) for plan in plans]
        choice, cheap = (chosen_keeps(seen, won, aim, each) for each in (usable, quick))
        return cheap if quick.any() and cheap.best <= choice.best + _WORTH_SLOWER_RULES else choice

    def _foil(self, plan: Plan, keep: float) -> Foil:
        about = {"rule": described(self._game, plan), "plan": plan_text(self._game, plan)}
        return Foil(group=self._group, keep_percent=round(100 * keep, 1), for_grade=self._for_grade, **about)

    def _obstacle(self, floor: float, seen: np.ndarray, won: np.ndarray, plans: Sequence[Plan]) -> str:
        rates, noun = won.mean((0, 1)), self._game.noun
        rule = int(rates.argmax())
        if isinstance(plans[rule], ByBot):
            return "a design holds no code, so dealing can work against your bot only through rules like it"
        if rates[0] > self._most:
            return f"even random play gets {rates[0]:.0%}, and a rule that does worse than that is a tell too"
        if floor <= self._most:
            return ""
        if (lost := 1 - seen[..., rule].mean()) < _HARDLY_ANY:
            return f"the rule works on {'nearly ' * bool(lost)}every {noun}, so the hole is in the rules"
        if floor > rates[rule] - 2 * _WORTH_AN_EDIT and (seen[..., rule] != won[..., rule]).any():
            return f"the rule's fate hangs on luck in play, and hardly on the {noun} that is dealt"
        return f"too few {noun}s defeat the rules, even with {self._candidates} drawn for each"


def _on_candidates(plans: Sequence[Plan], game: AnyGame, deal: Deal) -> list[list[list[float]]]:
    candidates = (replace(deal, candidate=place) for place in range(game.adversary().most_candidates))
    return [[scores(game, candidate, plans, luck) for luck in (FOILING, "")] for candidate in candidates]
