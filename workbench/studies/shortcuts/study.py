"""The Shortcuts study. What a search finds on one sample is scored on another."""

import math
from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np

from workbench.engine.deals import Deal
from workbench.engine.errors import InputError
from workbench.engine.estimates import Estimate, mean, rate
from workbench.engine.game import AnyGame, GameType
from workbench.engine.metrics import MOST_DEALS_LISTED, Check
from workbench.engine.settings import Settings
from workbench.engine.shortcuts import ExactFinding, GuessSearch, Plan, Probe, RoutineSearch, Shortcut
from workbench.studies.basis import Basis, Options, each_group
from workbench.studies.differences import paired
from workbench.studies.measuring import Runner
from workbench.studies.sampling.samples import Progress, no_progress
from workbench.studies.sampling.workers import ONE_WORKER, Workers
from workbench.studies.shortcuts.findings import Finding, Shortcuts
from workbench.studies.shortcuts.guesses import Rule, learn_rule
from workbench.studies.shortcuts.routines import Climb
from workbench.studies.shortcuts.trials import Lineups, Trials, adversary_of
from workbench.studies.study import Input, Job, study

MOST_EFFORT = 100
_MOST_LINEUPS_LEARNED = 5000
_EFFORT = Input("--effort", "Multiplies the routines that the search tries.")


@study("shortcuts", "Shortcuts", "Looking for shortcuts", counted="Puzzles a difficulty.")
def shortcuts(job: Job, effort: Annotated[float, _EFFORT] = 1) -> Shortcuts:
    """Find what a player can get away with, at every difficulty unless one is named."""
    if not 0 <= effort <= MOST_EFFORT:
        raise InputError(f"The effort is from 0 to {MOST_EFFORT}, not {effort:g}.")
    basis, groups = job.groups()
    return Shortcuts(basis, _findings(job.game, job.runner, groups, effort, False))


def shortcut_checks(
    game: GameType,
    settings: Settings,
    seed: str,
    count: int,
    workers: Workers = ONE_WORKER,
    progress: Progress = no_progress,
    options: Options = None,
) -> list[Check]:
    """The study's checks on every group, without the work for findings that have no limit."""
    if game.adversary() is None:
        return []
    bound, runner = game(settings), Runner(workers, progress)
    basis = Basis(game.name, seed, bound.deal_for(seed, **(options or {})).options, count)
    found = _findings(bound, runner, each_group(bound, basis), 1, True)
    runner.finish()
    return Shortcuts(basis, found).checks()


def shortcut_check_names(game: GameType, settings: Settings, basis: Basis) -> list[str]:
    if (adversary := game.adversary()) is None:
        return []
    groups = each_group(game(settings), basis)
    probes = (probe for group in groups for probe in adversary.probes(settings, group.options))
    return list(dict.fromkeys(f"shortcut_{probe.name}" for probe in probes if probe.limit))


def _findings(
    game: AnyGame, runner: Runner, groups: list[Basis], effort: float, only_limited: bool
) -> tuple[Finding, ...]:
    adversary, trials = adversary_of(type(game)), Trials(game.settings, runner)
    found: list[Finding] = []
    for place, group in enumerate(groups, start=1):
        probes = [
            each for each in adversary.probes(game.settings, group.options) if each.limit or not only_limited
        ]
        inquiry = _Inquiry(type(game), trials, group, probes, effort)
        runner.stage(inquiry.plays, place / len(groups))
        found += inquiry.loopholes()
    return tuple(found)


class _Inquiry:
    """All the probes of one group."""

    def __init__(
        self, game: GameType, trials: Trials, basis: Basis, probes: Sequence[Probe], effort: float
    ) -> None:
        self._adversary, self._trials, self._basis, self._probes = adversary_of(game), trials, basis, probes
        named = [
            option for option in game(trials.settings).deal_options() if option.name == game.group_option
        ]
        self._group = named[0].choices[basis.options[named[0].name]] if named else f"{game.noun}s"
        self._climbs = {
            probe.name: Climb(self._adversary, probe, basis, effort)
            for probe in probes
            if isinstance(probe, RoutineSearch)
        }
        self._guesses = [probe for probe in probes if isinstance(probe, GuessSearch)]

    @property
    def plays(self) -> int:
        return sum(climb.plays for climb in self._climbs.values()) + self._basis.count * len(self._probes)

    def loopholes(self) -> list[Finding]:
        basis, trials = self._basis, self._trials
        plans = {probe.name: probe.plan for probe in self._probes if isinstance(probe, Shortcut)}
        plans |= {name: climb.best(trials) for name, climb in self._climbs.items()}
        proper = [
            against for probe in self._probes if (against := getattr(probe, "against", None)) is not None
        ]
        asked = list(dict.fromkeys(probe.lineup for probe in self._guesses))
        rules = self._rules(asked) if asked else {}
        scores, lineups = trials.run(basis, [*plans.values(), *proper], asked) if plans or asked else ({}, [])
        found = []
        for probe in self._probes:
            if isinstance(probe, ExactFinding):
                exact = Estimate(probe.share, probe.share, probe.share, 0)
                deals = probe.deals[:MOST_DEALS_LISTED]
                found.append(Finding(probe, self._group, exact, deals, how=probe.detail, is_exact=True))
            elif isinstance(probe, GuessSearch):
                found.append(self._guessed(probe, rules[probe.name], lineups))
            elif isinstance(probe, Shortcut | RoutineSearch):
                found.append(self._played(probe, plans[probe.name], scores))
        return found

    def _rules(self, asked: Sequence[str]) -> dict[str, Rule]:
        lessons = self._basis.fresh("search").resized(min(self._basis.count, _MOST_LINEUPS_LEARNED))
        seen, rules = self._trials.run(lessons, lineups=asked)[1], {}
        for probe in self._guesses:
            lineups = [each[probe.lineup] for each in seen if probe.lineup in each]
            rules[probe.name] = learn_rule(lineups, probe.features)
            self._trials.runner.advance(0)
        return rules

    def _guessed(self, probe: GuessSearch, rule: Rule, seen: Sequence[Lineups]) -> Finding:
        applies = np.array([probe.lineup in each for each in seen])
        lineups = [each[probe.lineup] for each in seen if probe.lineup in each]
        hits = np.full(len(seen), math.nan)
        hits[applies] = rule.hits(lineups)
        blind = [sum(lineup.right) / len(lineup.right) for lineup in lineups]
        chance = math.fsum(blind) / len(blind) if blind else None
        return Finding(probe, self._group, rate(hits), self._best_deals(hits), chance=chance, how=str(rule))

    def _played(self, probe: Shortcut | RoutineSearch, plan: Plan, scores: dict[Any, np.ndarray]) -> Finding:
        own, cost, how = scores[plan], None, ""
        merits = np.ones(len(own)) if probe.unit else own
        if probe.against is not None:
            proper = scores[probe.against]
            cost = (paired(proper, own) if probe.unit else paired(own, proper)).estimate
            if probe.unit:
                merits = (own <= proper).astype(float)
        if climb := self._climbs.get(probe.name):
            how = f"The best of {len(climb.tried):,} tried: {self._adversary.describe(plan)}"
        estimate = mean(own) if probe.unit else rate(own)
        return Finding(probe, self._group, estimate, self._best_deals(merits), cost, plan=plan, how=how)

    def _best_deals(self, merits: np.ndarray) -> tuple[Deal, ...]:
        """The surest wins first."""
        order = np.argsort(-merits, kind="stable")[:MOST_DEALS_LISTED].tolist()
        return tuple(self._basis.deal(place + 1) for place in order if merits[place] > 0)
