"""Choosing a bot's settings so that it plays like a playtest's players, scored on players held out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.design.collections.kept import Kept
from workbench.engine.errors import InputError, unknown_name
from workbench.engine.estimates import Estimate, figure, rate
from workbench.engine.game import AnyGame
from workbench.engine.words import counted
from workbench.players.bot_fitting import MOVES, Skill
from workbench.store.designs import DesignStore
from workbench.store.played_runs import PlayedRun, playtest_rules
from workbench.store.playtests import Playtest
from workbench.studies.measuring import STEPS
from workbench.studies.playtests.arms import kept_in
from workbench.studies.playtests.results import player_numbers
from workbench.studies.playtests.verdicts import SCRIPTED
from workbench.studies.sampling.samples import Progress, no_progress
from workbench.studies.sampling.workers import ONE_WORKER, Workers

if TYPE_CHECKING:
    import pandas as pd

_FOLDS = 5
_SKILLS_A_JOB = 6
_MOST_RUNS = 2000
# A bot's own success is estimated from a few games, and is about this far off.
_NEAR_ENOUGH = 0.05
# A miss counts if it is beyond chance, and large too: success overall, success on one puzzle, and any
# other measure in standard deviations.
_BEYOND_CHANCE = 3.5
_LARGE_OVERALL, _LARGE_ON_A_PUZZLE, _LARGE_IN_SPREADS = 0.08, 0.35, 1.0


@dataclass(frozen=True)
class PuzzleFit:
    arm: str
    number: int
    players: Estimate
    fitted: float
    """As predicted for each player by a fit that left them out."""
    unfitted: float


@dataclass(frozen=True)
class BotFit:
    bot: str
    verdict: str
    """`fitted`, `too few` or `no match`."""
    summary: str
    edits: dict[str, float] = field(default_factory=dict)
    """Empty unless the verdict is `fitted`."""
    closest: dict[str, float] = field(default_factory=dict)
    puzzles: list[PuzzleFit] = field(default_factory=list)

    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        rows = [(p.arm, p.number, p.players.n, p.players.value, p.fitted, p.unfitted) for p in self.puzzles]
        return pd.DataFrame(rows, columns=["arm", "number", "runs", "players", "fitted", "unfitted"])


def fitted(
    designs: DesignStore,
    playtest: Playtest,
    runs: Sequence[PlayedRun],
    bot: str | None = None,
    workers: Workers = ONE_WORKER,
    progress: Progress = no_progress,
) -> BotFit:
    fitting = kept_in(designs, playtest, "A", playtest.first.number).run().game.fitting()
    bot = _checked_bot(fitting.other_names.get(bot or "", bot), fitting.bots())
    runs = [run for run in runs if run.is_over and run.move_count]
    runs = [run for run in runs if not math.isnan(fitting.observed(run.status, run.figures)[0])]
    runs, label = runs[-_MOST_RUNS:], f" {SCRIPTED}" * playtest.is_scripted
    numbers, fewest = player_numbers(runs), playtest_rules().fewest_to_fit
    if len(numbers) < fewest:
        words = f"Too few players to fit a bot: it takes {fewest}, and this playtest has {len(numbers)}."
        return BotFit(bot, "too few", words + label)
    cells: dict[tuple[str, int], list[int]] = {}
    for place, run in enumerate(runs):
        cells.setdefault((run.arm, run.number), []).append(place)
    skills = fitting.skills(bot)
    observed = [fitting.observed(run.status, {MOVES: run.move_count, **run.figures}) for run in runs]
    seen = np.array(observed, float)
    predicted = np.empty((len(skills), *seen.shape))
    for done, (cell, places) in enumerate(cells.items()):
        kept = kept_in(designs, playtest, *cell)
        extents = [fitting.extent(runs[place].figures) for place in places]
        _checked_bot(bot, kept.run().game.fitting().bots())
        share = STEPS * (done + 1) // len(cells) - STEPS * done // len(cells)
        predicted[:, places] = _predictions(kept, bot, skills, extents, workers, progress)
        progress(share)

    players = np.array([numbers[run.player] for run in runs])
    best, held_out = _best(seen, predicted, players), np.empty(len(runs))
    for fold in range(_FOLDS):
        out = players % _FOLDS == fold
        held_out[out] = predicted[_best(seen[~out], predicted[:, ~out], players[~out]), out, 0]
    puzzles = [
        PuzzleFit(*cell, rate(seen[places, 0]), held_out[places].mean(), predicted[0, places, 0].mean())
        for cell, places in sorted(cells.items())
    ]
    edits = {f"{playtest.game}.{path}": value for path, value in fitting.edits(bot, skills[best]).items()}
    if miss := _miss(fitting.measures, seen, predicted[best], players, cells):
        words = f"No setting of the {bot} bot matches these players. {miss}"
        return BotFit(bot, "no match", words + label, {}, edits, puzzles)
    misses = [(abs(p.players.value - p.fitted), abs(p.players.value - p.unfitted)) for p in puzzles]
    after, before = np.average(misses, axis=0, weights=[p.players.n for p in puzzles])
    words = (
        f"Fitted the {bot} bot to {counted(len(numbers), 'player')}. {fitting.measures[0]}: "
        f"{seen[:, 0].mean():.0%} by the players, {held_out.mean():.0%} as predicted by fits that left them "
        f"out, and {predicted[0, :, 0].mean():.0%} by the bot as it was. On one puzzle those fits are "
        f"{100 * after:.0f} points off on average, and the bot as it was {100 * before:.0f}."
    )
    return BotFit(bot, "fitted", words + label, edits, edits, puzzles)


def _checked_bot(asked: str | None, known: list[str]) -> str:
    if not known:
        raise InputError("This design has no bot to fit.")
    if asked is not None and asked not in known:
        raise unknown_name("bot", asked, known)
    return asked or known[0]


def _predictions(
    kept: Kept, bot: str, skills: Sequence[Skill], extents: list[int], workers: Workers, progress: Progress
) -> list[Any]:
    """A few jobs at a time, so that others get their turn and Cancel is heard."""
    batches = [skills[start : start + _SKILLS_A_JOB] for start in range(0, len(skills), _SKILLS_A_JOB)]
    found, game = [], kept.run().game
    for start in range(0, len(batches), workers.count):
        asked = batches[start : start + workers.count]
        jobs = [workers.executor.submit(_expected, game, kept, bot, batch, extents) for batch in asked]
        found += [row for job in jobs for row in job.result()]
        progress(0)
    return found


def _expected(game: AnyGame, kept: Kept, bot: str, skills: Sequence[Skill], extents: list[int]) -> list[Any]:
    """`game` brings a designer's own code to the worker."""
    fitting, start = game.fitting(), kept.run()
    with start.blamed().timed():
        return [fitting.expected(start, bot, skill, extents) for skill in skills]


def _error(values: np.ndarray, players: np.ndarray) -> float:
    """The standard error of a mean of runs, with the player as the unit."""
    sums = np.bincount(players, values - values.mean())
    return math.sqrt((sums**2).sum()) / len(values)


def _best(seen: np.ndarray, predicted: np.ndarray, players: np.ndarray) -> int:
    """Of the skills that get success about right, the one nearest on all measures, run by run."""
    misses = np.nan_to_num(seen - predicted)
    distance = np.log((misses**2).mean(1) + 1e-3).sum(1)
    off = np.abs(misses[:, :, 0].mean(1))
    is_near = off <= off.min() + max(2 * _error(seen[:, 0], players), _NEAR_ENOUGH)
    return int(np.where(is_near, distance, np.inf).argmin())


def _miss(
    measures: Sequence[str],
    seen: np.ndarray,
    predicted: np.ndarray,
    players: np.ndarray,
    cells: dict[tuple[str, int], list[int]],
) -> str:
    everyone = list(range(len(seen)))
    looks = [(measures[0], 0, everyone, _LARGE_OVERALL)]
    for (arm, number), own in cells.items():
        looks.append((f"{measures[0]} in number {number}, arm {arm}", 0, own, _LARGE_ON_A_PUZZLE))
    for column, name in list(enumerate(measures))[1:]:
        shown = [place for place in everyone if not math.isnan(seen[place, column])]
        spread = float(np.std(seen[shown, column])) if shown else 0
        looks.append((name, column, shown, max(_LARGE_IN_SPREADS * spread, _LARGE_OVERALL)))
    for name, column, places, large in looks:
        if len(set(players[places])) >= playtest_rules().fewest_in_an_arm:
            theirs, bots = seen[places, column], predicted[places, column]
            # Players who all did alike have no spread of their own, so the bot's own luck counts too.
            is_yes_or_no = column == 0 and set(theirs) <= {0, 1}
            luck = math.sqrt(abs(bots * (1 - bots)).mean() / len(places)) if is_yes_or_no else 0
            chance = max(_error(theirs - bots, players[places]), luck)
            if abs((theirs - bots).mean()) > max(large, _BEYOND_CHANCE * chance):
                one, two = (figure(float(each.mean()), column == 0) for each in (theirs, bots))
                return f"{name}: {one} by the players, and {two} by the closest setting."
    return ""
