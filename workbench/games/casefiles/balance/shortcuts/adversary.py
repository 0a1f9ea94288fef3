"""Plays the Shortcuts study's plans on cases."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from workbench.engine.deals import Deal
from workbench.engine.registry import game_named
from workbench.engine.runs import Run, Sight
from workbench.engine.shortcuts import BEST, Adversary, Limit, Lineup, Probe
from workbench.engine.streams import Stream
from workbench.games.casefiles.balance.shortcuts.last_guess import last_guess
from workbench.games.casefiles.balance.shortcuts.lineups import lineups
from workbench.games.casefiles.balance.shortcuts.position import Position
from workbench.games.casefiles.balance.shortcuts.probes import probes
from workbench.games.casefiles.balance.shortcuts.routines import Reasoner, Routine
from workbench.games.casefiles.case.vocabulary import ALL_TECHNIQUES, ANY
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.play.accusation import wins
from workbench.games.casefiles.play.moves import Accusation, accusing, action_for
from workbench.games.casefiles.play.wording import sentence
from workbench.players.shortcuts.plans import drawn

_BUDGETS_TO_COUNT = 2
"""A count of actions may run past the budget, so that a poor opener's whole cost shows."""


def _mix(settings: CasefileSettings, deal: Deal) -> Mapping[str, float]:
    mix, forced = settings.difficulties[deal.options["difficulty"]].shape, deal.options["shape"]
    return mix if forced == ANY else {shape: float(shape == forced) for shape in mix}


@lru_cache(maxsize=16)
class _Attempts:
    """Any number of plans on one case."""

    def __init__(self, settings: CasefileSettings, deal: Deal) -> None:
        self.sources = drawn(game_named("casefiles")(settings).at(deal), deal).sources
        self._rules, self._openings = settings.at(deal.options["difficulty"]).rules, dict[int, Position]()
        self._mix = _mix(settings, deal)

    def opening(self, techniques: int) -> Position:
        if techniques not in self._openings:
            self._openings[techniques] = Position.opened(self.sources, self._rules.tell_delay, techniques)
        return self._openings[techniques]

    def ending(self, plan: Routine | Reasoner) -> tuple[Position, Accusation]:
        at = plan.followed(self.opening(plan.techniques), self._rules.actions)
        return at, last_guess(at, self._mix, plan.hunches)

    def score(self, plan: Routine | Reasoner) -> float:
        if isinstance(plan, Reasoner) and plan.counts_actions:
            budget = _BUDGETS_TO_COUNT * self._rules.actions
            return len(plan.followed(self.opening(plan.techniques), budget).notes)
        return wins(self.sources.world, self.ending(plan)[1])


class CasefileAdversary(Adversary[CasefileSettings]):
    learning, tries_moves, good_player = 0.15, False, None
    most_candidates, plan_type = 3, Routine
    answers = "The rule chooses the actions, and the game's reasoner then gives the likeliest answer."

    def choices(self, sight: Sight) -> list[str]:
        return [move for move in sight.legal if not move.startswith("accuse")]

    def ending(self, run: Run) -> Run:
        return run.after(str(accusing(run.state.world.stage, self._answer(run))))

    def score(self, run: Run) -> float:
        """The verdict's story costs as much as the whole inquiry, so it is left untold."""
        return run.state.verdict.won if run.is_over else wins(run.state.world, self._answer(run))

    def _answer(self, run: Run) -> Accusation:
        return last_guess(Position.reached(run.state), _mix(run.settings, run.deal))

    def limits(self, settings: CasefileSettings, options: Mapping[str, str]) -> dict[str, Limit | None]:
        limits = settings.difficulties[options["difficulty"]].limits
        return {BEST: Limit.in_percent(limits.routine_most_percent, limits.routine_least_percent)}

    def describe(self, plan: Routine | Reasoner) -> str:
        return f"{sentence(str(plan))} {self.answers * isinstance(plan, Routine)}".strip()

    def probes(self, settings: CasefileSettings, options: Mapping[str, str]) -> Sequence[Probe]:
        return probes(settings.difficulties[options["difficulty"]].limits)

    def play(
        self, settings: CasefileSettings, deal: Deal, plans: Sequence[Routine | Reasoner]
    ) -> list[float]:
        attempts = _Attempts(settings, deal)
        return [attempts.score(plan) for plan in plans]

    def moves(self, settings: CasefileSettings, deal: Deal, plan: Routine | Reasoner) -> list[str]:
        at, form = _Attempts(settings, deal).ending(plan)
        stage = at.known.stage
        return [*(action_for(stage, move) for move, _ in at.notes), str(accusing(stage, form))]

    def variations(self, plan: Routine | Reasoner) -> list[Routine]:
        return list(plan.variations()) if isinstance(plan, Routine) else []

    def lineups(self, settings: CasefileSettings, deal: Deal) -> Mapping[str, Lineup]:
        attempts, stream = _Attempts(settings, deal), Stream(deal.seed, "lineups", deal.number)
        return lineups(attempts.sources.world, attempts.opening(ALL_TECHNIQUES), stream)


ADVERSARY = CasefileAdversary()
