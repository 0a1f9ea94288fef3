"""Auto-tune: the smallest change found that meets the targets and keeps the game's checks."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from workbench.design.changes import Change
from workbench.design.designs import Design
from workbench.engine.errors import InputError
from workbench.engine.game import GameType
from workbench.engine.targets import Reading, Target, read_targets
from workbench.studies.autotune.offers import Tuning
from workbench.studies.autotune.safeguards import Safeguard
from workbench.studies.autotune.search import Search, readings_of
from workbench.studies.basis import Options, basis_for, metric_named
from workbench.studies.measuring import Runner, Unfit, required
from workbench.studies.ranges import Asked, read_ranges
from workbench.studies.sampling.samples import Progress, no_progress
from workbench.studies.sampling.workers import ONE_WORKER, Workers

USUAL_COUNT = 1000
USUAL_TRIALS = 120
FEWEST_TRIALS, MOST_TRIALS = 10, 1000
MOST_SETTINGS = 16

_SEARCH_SHARE = 4
_SMALLEST_SEARCH = 100
_SMALLEST_CHECKLIST = 100
_SMALLEST_FINALISTS = 2
_SEARCH_ENDS_AT = 0.7


def tune(
    game: GameType,
    design: Design,
    targets: str | Iterable[str | Target],
    settings: Asked,
    trials: int = USUAL_TRIALS,
    waived: Collection[str] = (),
    *,
    seed: str = "1",
    options: Options = None,
    count: int = USUAL_COUNT,
    workers: Workers = ONE_WORKER,
    progress: Progress = no_progress,
) -> Tuning:
    """Moves only `settings`, and may break only the `waived` checks. `count` puzzles confirm the result."""
    present = design[game.name]
    aims = read_targets(targets, partial(metric_named, game, present))
    ranges = read_ranges(game, present, settings, options)
    if not 1 <= len(ranges) <= MOST_SETTINGS:
        raise InputError(f"Choose from 1 to {MOST_SETTINGS} settings that may move, not {len(ranges)}.")
    if not FEWEST_TRIALS <= trials <= MOST_TRIALS:
        raise InputError(f"Auto-tune tries from {FEWEST_TRIALS} to {MOST_TRIALS:,} designs, not {trials:,}.")
    tunables, waived = (
        tuple(varied.setting for varied in ranges),
        (waived,) if isinstance(waived, str) else tuple(waived),
    )
    basis = basis_for(game, present, seed, options, count, tunables)
    searched = basis.fresh("search").resized(min(max(count // _SEARCH_SHARE, _SMALLEST_SEARCH), count))
    basis.check_work(trials)

    runner = Runner(workers, progress)
    quick = Safeguard(
        game, present, ranges, searched.resized(min(_SMALLEST_CHECKLIST, count)), runner, waived
    )
    quick.check_waivers()
    standing = runner.measure(basis, [present], [aim.metric for aim in aims])[0]
    before = readings_of(aims, required(standing, "This design"))
    result = Tuning(basis, tunables, before, before, waived=waived)
    full, unchanged = Safeguard(game, present, ranges, basis, runner, waived), result
    # A search whose finds fail on fresh seeds was lucky, and is run once more on a larger sample.
    for puzzles in () if result.reached else (searched, searched.fresh("again").resized(count)):
        search = Search(present, ranges, aims, puzzles, runner, quick)
        search.run(trials - result.tried, _SEARCH_ENDS_AT)
        unplayable = result.unplayable + sum(bool(trial.problem) for trial in search.trials.values())
        unchanged = replace(unchanged, tried=result.tried + len(search.trials), unplayable=unplayable)
        result = _confirmed(unchanged, _finalists(search), runner, quick, full)
        was_lucky = result.status == "not reached" and any(trial.met for trial in search.ranked())
        if not was_lucky or trials - result.tried < FEWEST_TRIALS:
            break
    runner.finish()
    return result


def _finalists(search: Search) -> list[dict[str, Any]]:
    """The smallest changes that meet the targets, and a bolder one in case those were lucky.

    One that seemed to break a check is among them, since a small sample can do that by chance.
    """
    if not (ranked := search.ranked()):
        return []
    sound = [trial for trial in ranked if trial.met and not trial.checks_broken]
    suspect = [trial for trial in ranked if trial.met and trial.checks_broken]
    boldest = sorted(sound[_SMALLEST_FINALISTS:], key=lambda trial: (trial.wary_miss, -trial.size))
    chosen = [*sound[:_SMALLEST_FINALISTS], *boldest[:1], *suspect[:1]]
    points = [trial.values for trial in sorted(chosen, key=lambda trial: trial.score)]
    first = search.trimmed(points[0] if points else ranked[0].values)
    return [search.edits(point) for point in dict.fromkeys([first, *points])]


def _confirmed(
    unchanged: Tuning, finalists: Sequence[dict[str, Any]], runner: Runner, quick: Safeguard, full: Safeguard
) -> Tuning:
    """The first finalist that holds up, or else the one that comes nearest."""
    old = {setting.path: setting.value for setting in unchanged.tunables}
    tried: list[Tuning] = []
    for place, edits in enumerate(finalists, start=1):
        runner.stage(full.puzzles, 1 - (1 - _SEARCH_ENDS_AT) / 3**place)
        # One offer that breaks a check is enough, and confirming another may take minutes.
        if any(result.broken for result in tried) and quick.count_forbidden(quick.broken_by(edits)):
            continue
        if tried and _surely_misses(unchanged, edits, quick):
            continue
        if isinstance(rows := full.focus(edits), Unfit):
            continue
        changes = tuple(Change(path, old[path], new) for path, new in edits.items())
        result = replace(unchanged, after=_readings(unchanged, rows), changes=changes)
        if result.reached:
            result = replace(result, worsened=full.worsened_by(edits))
        if result.reached:
            return result
        tried.append(result)
    nearest = min([unchanged, *tried], key=_shortfall)
    return nearest if nearest.broken else replace(nearest, worsened=full.worsened_by(nearest.edits))


def _readings(unchanged: Tuning, rows: Any) -> tuple[Reading, ...]:
    targets = (reading.target for reading in unchanged.before)
    return tuple(target.read(rows[target.metric.name].astype(float).to_numpy()) for target in targets)


def _surely_misses(unchanged: Tuning, edits: dict[str, Any], quick: Safeguard) -> bool:
    rows = quick.focus(edits)
    return isinstance(rows, Unfit) or any(reading.hopeful_miss for reading in _readings(unchanged, rows))


def _shortfall(result: Tuning) -> tuple[float, int, int]:
    return math.fsum(reading.miss for reading in result.after), len(result.broken), len(result.changes)
