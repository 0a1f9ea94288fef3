"""The Shortcuts study, and the checks that follow from its limits."""

from typing import Annotated

from workbench.engine.errors import InputError
from workbench.engine.extras import groups_of, shortcut_goals
from workbench.engine.game import AnyGame, GameType
from workbench.engine.goals import judged_goal
from workbench.engine.metrics import Check, Sample
from workbench.engine.settings import Settings
from workbench.players.shortcuts.probes import probes_of
from workbench.studies.basis import Basis, Options, each_group
from workbench.studies.measuring import Runner
from workbench.studies.sampling.samples import Progress, no_progress
from workbench.studies.sampling.workers import ONE_WORKER, Workers
from workbench.studies.shortcuts.findings import Finding, Shortcuts
from workbench.studies.shortcuts.inquiry import Inquiry
from workbench.studies.shortcuts.trials import Trials
from workbench.studies.study import Input, Job, study

MOST_EFFORT = 100

_EFFORT = Input("--effort", "Multiplies the rules that each search tries.")


@study("shortcuts", "Shortcuts", "Looking for shortcuts", counted="Puzzles a difficulty.")
def shortcuts(job: Job, effort: Annotated[float, _EFFORT] = 1) -> Shortcuts:
    """Find what a player can get away with, at every difficulty unless one is named."""
    if not 0 <= effort <= MOST_EFFORT:
        raise InputError(f"The effort is from 0 to {MOST_EFFORT}, not {effort:g}.")
    basis, groups = job.groups()
    trials, found = Trials(job.game, job.runner), []
    for place, group in enumerate(groups, start=1):
        found += _asked(trials, Inquiry(trials, group, effort), place / len(groups), in_full=True)
    return Shortcuts(basis, tuple(found))


def shortcut_checks(
    game: GameType,
    settings: Settings,
    seed: str,
    count: int,
    workers: Workers = ONE_WORKER,
    progress: Progress = no_progress,
    options: Options = None,
) -> list[Check]:
    """The study's checks and the goals on its findings, without the work for any other finding."""
    trials = Trials(game(settings), Runner(workers, progress))
    basis = Basis(game.name, seed, trials.game.deal_for(seed, **(options or {})).options, count)
    groups, goals = each_group(trials.game, basis), shortcut_goals(trials.game)
    found, frames = [], []
    for place, group in enumerate(groups, start=1):
        named = game.group_of(group.options)
        wanted = [each.name for each in probes_of(trials.game, group.options) if each.limit]
        wanted += [
            goal.target.metric.name for goal in goals.values() if goal.group in (None, *named.values())
        ]
        found += (own := _asked(trials, Inquiry(trials, group, 1, wanted), place / len(groups)))
        frames.append({"number": range(1, count + 1), **named, **{it.probe.name: it.values for it in own}})
    trials.runner.finish()
    checks = Shortcuts(basis, tuple(found)).checks()
    if goals:
        import pandas as pd

        frame = pd.concat(map(pd.DataFrame, frames), ignore_index=True)
        sample, names = (
            Sample(settings, seed, basis.options, game.group_option, frame),
            groups_of(trials.game),
        )
        checks += [judged_goal(name, goal, sample, names) for name, goal in goals.items()]
    return checks


def shortcut_check_names(game: AnyGame, basis: Basis) -> list[str]:
    probes = (probe for group in each_group(game, basis) for probe in probes_of(game, group.options))
    return [
        *dict.fromkeys(f"shortcut_{probe.name}" for probe in probes if probe.limit),
        *shortcut_goals(game),
    ]


def _asked(trials: Trials, inquiry: Inquiry, until: float, in_full: bool = False) -> list[Finding]:
    trials.runner.stage(inquiry.plays, until)
    return inquiry.findings(in_full)
