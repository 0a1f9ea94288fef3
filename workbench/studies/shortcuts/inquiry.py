"""All that the Shortcuts study asks of one group. What a search finds on one sample is scored on another."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from workbench.engine.deals import Deal
from workbench.engine.estimates import Estimate, mean, rate
from workbench.engine.game import AnyGame
from workbench.engine.metrics import MOST_DEALS_LISTED
from workbench.engine.shortcuts import (
    BEST,
    BEST_GRADE,
    ExactFinding,
    GuessSearch,
    Plan,
    Probe,
    RoutineSearch,
    Shortcut,
)
from workbench.engine.words import counted
from workbench.players.shortcuts.guesses import learn_guess
from workbench.players.shortcuts.plans import RANDOM_PLAY, ByBot, ByLooks, Exactly, described, figures, shares
from workbench.players.shortcuts.probes import LEARNED, probes_of
from workbench.players.shortcuts.rules import Rule
from workbench.studies.basis import Basis
from workbench.studies.differences import paired
from workbench.studies.measuring import Runner
from workbench.studies.shortcuts.findings import Finding
from workbench.studies.shortcuts.learned import Learner
from workbench.studies.shortcuts.routines import Climb
from workbench.studies.shortcuts.trials import Trials

_MOST_LINEUPS_LEARNED = 5000
_GAMES_OF_THE_GOOD_PLAYER = 40
_RIVALS = 6


def _lineups(game: AnyGame, deal: Deal) -> Any:
    return game.adversary().lineups(game.settings, game.chosen(deal))


class Inquiry:
    def __init__(
        self, trials: Trials, basis: Basis, effort: float, wanted: Collection[str] | None = None
    ) -> None:
        """With `wanted`, it asks only the probes of those names, and any that they rest on."""
        self._trials, self._basis, self._game = trials, basis, trials.game
        self._adversary, every = trials.game.adversary(), probes_of(trials.game, basis.options)
        aims = {
            each.for_grade
            for each in every
            if each.name in (BEST, BEST_GRADE) and each.name in (wanted or ())
        }
        self.probes = [
            each
            for each in every
            if wanted is None
            or each.name in wanted
            or (each.is_rule and aims and (isinstance(each, Shortcut) or each.for_grade in aims))
        ]
        named = [each for each in self._game.deal_options() if each.name == self._game.group_option]
        self._group = named[0].choices[basis.options[named[0].name]] if named else f"{self._game.noun}s"
        searches = (each for each in self.probes if isinstance(each, RoutineSearch))
        self._climbs = {each.name: Climb(self._adversary, each, basis, effort) for each in searches}
        self._learner = Learner(trials, basis, effort)

    @property
    def plays(self) -> int:
        """About how many there will be."""
        learning = sum(self._learner.plays for each in self.probes if each.name.startswith(LEARNED))
        climbing = sum(climb.plays for climb in self._climbs.values())
        return learning + climbing + self._basis.count * len(self.probes)

    @cached_property
    def plans(self) -> dict[str, Plan]:
        """By name, for every probe but the best ones, which are among these."""
        return {each.name: self._plan(each) for each in self.probes if each.name not in (BEST, BEST_GRADE)}

    def _plan(self, probe: Probe) -> Plan:
        match probe:
            case Shortcut():
                return probe.plan
            case RoutineSearch():
                return self._climbs[probe.name].best(self._trials)
            case ExactFinding():
                return Exactly(probe.share)
            case GuessSearch():
                lineups = [each[probe.lineup] for each in self._lineups_learned if probe.lineup in each]
                return ByLooks(probe.lineup, learn_guess(lineups, probe.features))
        return self._learner.best(probe.for_grade)

    @cached_property
    def _lineups_learned(self) -> list[Any]:
        lessons = self._basis.fresh("search").resized(min(self._basis.count, _MOST_LINEUPS_LEARNED))
        return self._trials.each(lessons, _lineups)

    @property
    def rivals(self) -> list[Plan]:
        """The rules that were found, and those that would take their place. A short list is given whole."""
        found = [self.plans[each.name] for each in self.probes if each.is_rule]
        found += [other for plan in found if isinstance(plan, Rule) for other in plan.opposites()]
        for probe in self.probes:
            if isinstance(probe, RoutineSearch) and probe.is_rule:
                found += self._climbs[probe.name].leaders()[:_RIVALS] if probe.effort else probe.starts
        return found

    def findings(self, with_proper_play: bool = False) -> list[Finding]:
        """Proper play is slow to measure, and only says whether the best rule is a hole."""
        proper = [it for probe in self.probes if (it := getattr(probe, "against", None)) is not None]
        blind = [RANDOM_PLAY] * any(probe.is_rule for probe in self.probes) * bool(self._adversary.learning)
        scores = self._trials.run(self._basis, [*self.plans.values(), *proper, *blind])
        found = {
            each.name: self._found(each, self.plans[each.name], scores)
            for each in self.probes
            if each.name in self.plans
        }
        rules = [each for each in found.values() if each.probe.is_rule]
        for probe in (each for each in self.probes if each.name not in found):
            best = max(rules, key=lambda each: np.nansum(shares(scores[each.plan], probe.for_grade)))
            if best.is_exact:
                finding = replace(best, probe=replace(probe, claim=best.probe.claim))
            else:
                finding = replace(
                    self._found(probe, best.plan, scores), how=best.how or f"It is “{best.probe.label}”."
                )
            good = self._good_play(probe.for_grade) if with_proper_play and finding.pays else 1
            found[probe.name] = replace(finding, source=best.probe.name, good=good)
        return [found[probe.name] for probe in self.probes]

    def outdone(self, best: Finding, known: Sequence[Plan]) -> Finding:
        """`best`, unless a rule that is known from elsewhere does better on the same puzzles."""
        scores = self._trials.run(self._basis, [RANDOM_PLAY, *known])
        plan = max(scores, key=lambda plan: np.nansum(figures(best.probe, scores[plan])))
        other = replace(self._found(best.probe, plan, scores), how=described(self._game, plan))
        return other if other.estimate.value > best.estimate.value else best

    def _good_play(self, for_grade: bool) -> float:
        if (bot := self._adversary.good_player) is None:
            return 1
        games = self._basis.resized(min(self._basis.count, _GAMES_OF_THE_GOOD_PLAYER))
        return float(shares(self._trials.run(games, [ByBot(bot)])[ByBot(bot)], for_grade).mean())

    def _found(self, probe: Probe, plan: Plan, scores: dict[Plan, np.ndarray]) -> Finding:
        finding = partial(Finding, probe, self._group, plan=plan)
        if isinstance(probe, ExactFinding):
            exact = Estimate(probe.share, probe.share, probe.share, 0)
            deals = probe.deals[:MOST_DEALS_LISTED]
            return finding(exact, deals, scores[plan], how=probe.detail, is_exact=True)
        unit, against = getattr(probe, "unit", ""), getattr(probe, "against", None)

        own, about = figures(probe, scores[plan]), dict[str, Any]()
        merits = np.ones(len(own)) if unit else own
        if against is not None:
            proper = figures(probe, scores[against])
            about["cost"] = (paired(proper, own) if unit else paired(own, proper)).estimate
            merits = (own <= proper).astype(float) if unit else own
        if isinstance(plan, ByLooks):
            lineups = [each[plan.lineup] for each in self._lineups_learned if plan.lineup in each]
            blind = [sum(lineup.right) / len(lineup.right) for lineup in lineups]
            about |= {"chance": math.fsum(blind) / len(blind) if blind else None, "how": str(plan.guess)}
        elif climb := self._climbs.get(probe.name):
            about["how"] = f"The best of {len(climb.tried):,} tried: {described(self._game, plan)}"
        elif probe.name.startswith(LEARNED):
            about["how"] = described(self._game, plan)
        elif isinstance(plan, ByBot) and (failed := int(np.isnan(own).sum())):
            about["how"] = f"It failed on {counted(failed, self._game.noun)}, and `workbench check` says why."
        if RANDOM_PLAY in scores and (probe.is_rule or probe.name in (BEST, BEST_GRADE)):
            blind_play = figures(probe, scores[RANDOM_PLAY])
            about |= {"chance": float(blind_play.mean()), "lead": paired(blind_play, own).estimate}
            about["blind"] = rate(blind_play)
        if (probe.is_rule or probe.name == BEST) and not probe.for_grade and self._game.has_grades:
            about["grade"] = rate(shares(scores[plan], True))
        return finding(mean(own) if unit else rate(own), self._best_deals(merits), own, **about)

    def _best_deals(self, merits: np.ndarray) -> tuple[Deal, ...]:
        """The surest wins first."""
        order = np.argsort(-merits, kind="stable")[:MOST_DEALS_LISTED].tolist()
        return tuple(self._basis.deal(place + 1) for place in order if merits[place] > 0)


def findings_of(trials: Trials, basis: Basis, names: Collection[str]) -> dict[str, Finding]:
    """For a study that takes them as metrics. Each is searched for from nothing, under this design."""
    quiet = replace(trials, runner=Runner(trials.runner.workers, lambda _: trials.runner.advance(0)))
    return {found.probe.name: found for found in Inquiry(quiet, basis, 1, names).findings()}
