"""The studies as commands: compare, sweep, rank, tune and shortcuts."""

import shlex
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from workbench.cli import common
from workbench.design.changes import shown
from workbench.engine.estimates import figure
from workbench.engine.registry import game_named, game_names
from workbench.studies import compare, rank, sweep
from workbench.studies.autotune import autotune
from workbench.studies.basis import StudyResult
from workbench.studies.differences import VERDICT_WORDS
from workbench.studies.measuring import STEPS
from workbench.studies.sampling.workers import open_workers
from workbench.studies.shortcuts.shortcuts import shortcuts

_LINE_WIDTH = 100

GameName = Annotated[str, typer.Argument(metavar="GAME", help=", ".join(game_names()))]
MetricName = Annotated[
    str | None, typer.Option("--metric", help="`workbench simulate GAME` lists them. Default: the first.")
]
Samples = Annotated[int, typer.Option("--count", help="Puzzles measured under each design.")]
Varied = Annotated[
    list[str] | None,
    typer.Option(
        "--vary",
        metavar="SETTING[=VALUES]",
        help="A path or the end of one, with LOW..HIGH or A,B,C. Default: its slider's range. Repeatable.",
    ),
]


@contextmanager
def _running(
    label: str,
    seed: str,
    count: int | None,
    options: list[str] | None,
    workers: int | None,
    scheduler: str | None,
) -> Iterator[dict[str, Any]]:
    """The keywords that every study takes."""
    chosen = common.options_from(options)
    with open_workers(workers, scheduler) as pool, common.progress_bar(label, STEPS) as progress:
        yield {"seed": seed, "options": chosen, "count": count, "workers": pool, "progress": progress}


def _print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    for row in (header, *rows):
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
    print()


def _print_summary(result: StudyResult) -> None:
    print(textwrap.fill(result.summary, _LINE_WIDTH))


def compare_designs(
    game: GameName,
    baseline: Annotated[
        Path | None,
        typer.Option(
            "--baseline",
            metavar="DIR",
            help="The design to compare with. Default: the design without --set, or else the shipped one.",
        ),
    ] = None,
    metrics: Annotated[list[str] | None, typer.Option("--metric", help="Default: all. Repeatable.")] = None,
    seed: common.Seed = common.DEFAULT_SEED,
    count: Samples = compare.USUAL_COUNT,
    options: common.DealOptions = None,
    workers: common.WorkerCount = None,
    scheduler: common.Scheduler = None,
    as_json: common.AsJson = False,
    folder: common.DesignFolder = None,
    assignments: common.Assignments = None,
) -> None:
    """Measure a changed design against a baseline, on the same seeds."""
    chosen, design = game_named(game), common.design_from(folder, assignments)
    before = common.design_from(baseline or (folder if assignments else None), None)
    with _running("Comparing", seed, count, options, workers, scheduler) as keywords:
        result = compare.compare(chosen, before, design, metrics, **keywords)
    if as_json:
        common.print_json(result.to_data())
        return
    rows = [
        (
            contrast.metric.name,
            figure(contrast.before.value, contrast.metric.is_rate),
            figure(contrast.after.value, contrast.metric.is_rate),
            contrast.difference_text,
            VERDICT_WORDS[contrast.verdict],
        )
        for contrast in result.contrasts
    ]
    _print_table(("Metric", "Baseline", "Changed", "Difference (95% interval)", "Verdict"), rows)
    _print_summary(result)


def sweep_settings(
    game: GameName,
    varied: Varied = None,
    metric: MetricName = None,
    steps: Annotated[int | None, typer.Option(help="Values of each range. Default: 11, or 6 by 6.")] = None,
    seed: common.Seed = common.DEFAULT_SEED,
    count: Samples = sweep.USUAL_COUNT,
    options: common.DealOptions = None,
    workers: common.WorkerCount = None,
    scheduler: common.Scheduler = None,
    as_json: common.AsJson = False,
    folder: common.DesignFolder = None,
    assignments: common.Assignments = None,
) -> None:
    """Measure a metric along one setting, or over a grid of two."""
    chosen, design = game_named(game), common.design_from(folder, assignments)
    with _running("Sweeping", seed, count, options, workers, scheduler) as keywords:
        result = sweep.sweep(chosen, design, varied or [], metric, steps, **keywords)
    if as_json:
        common.print_json(result.to_data())
        return
    rows = [
        (
            *map(shown, point.values),
            "now" if result.is_present(point) else "",
            point.estimate.text(result.metric.is_rate) if point.estimate else " ".join(point.problem.split()),
        )
        for point in result.points
    ]
    _print_table((*result.labels, "", result.metric.label), rows)
    _print_summary(result)


def rank_settings(
    game: GameName,
    metric: MetricName = None,
    varied: Annotated[
        list[str] | None,
        typer.Option("--vary", metavar="SETTING[=VALUES]", help="Default: every setting. Repeatable."),
    ] = None,
    seed: common.Seed = common.DEFAULT_SEED,
    count: Samples = rank.USUAL_COUNT,
    options: common.DealOptions = None,
    workers: common.WorkerCount = None,
    scheduler: common.Scheduler = None,
    as_json: common.AsJson = False,
    folder: common.DesignFolder = None,
    assignments: common.Assignments = None,
) -> None:
    """Rank the settings by their effect on a metric."""
    chosen, design = game_named(game), common.design_from(folder, assignments)
    with _running("Ranking", seed, count, options, workers, scheduler) as keywords:
        result = rank.rank(chosen, design, metric, varied, **keywords)
    if as_json:
        common.print_json(result.to_data())
        return
    rows = [
        (
            nudge.setting.path,
            nudge.text,
            nudge.effect_text(result.metric),
            "cannot be played" if nudge.problem else VERDICT_WORDS[nudge.verdict],
        )
        for effect in result.effects
        if effect.shortlisted
        for nudge in effect.nudges
    ]
    _print_table(("Setting", "Change", "Difference (95% interval)", "Verdict"), rows)
    _print_summary(result)


def tune_settings(
    game: GameName,
    targets: Annotated[
        list[str] | None,
        typer.Option(
            "--target",
            metavar="TARGET",
            help="Such as 'novice_win=55%..65%', 'random_win<40%' or 'every best_turns>=4'. Repeatable.",
        ),
    ] = None,
    varied: Varied = None,
    trials: Annotated[int, typer.Option(help="The most designs to try.")] = autotune.USUAL_TRIALS,
    waived: Annotated[
        list[str] | None, typer.Option("--waive", metavar="CHECK", help="A check that may break. Repeatable.")
    ] = None,
    seed: common.Seed = common.DEFAULT_SEED,
    count: Annotated[int, typer.Option(help="Puzzles that confirm the result.")] = autotune.USUAL_COUNT,
    options: common.DealOptions = None,
    workers: common.WorkerCount = None,
    scheduler: common.Scheduler = None,
    as_json: common.AsJson = False,
    folder: common.DesignFolder = None,
    assignments: common.Assignments = None,
) -> None:
    """Search for a small change that meets the targets. Exits 1 if they were not reached."""
    chosen, design = game_named(game), common.design_from(folder, assignments)
    with _running("Tuning", seed, count, options, workers, scheduler) as keywords:
        result = autotune.tune(chosen, design, targets or [], varied or [], trials, waived or (), **keywords)
    if as_json:
        common.print_json(result.to_data())
    else:
        _print_tuning(result)
    if not result.reached:
        raise typer.Exit(common.CHECK_FAILED)


def _print_tuning(result: autotune.Tuning) -> None:
    rows = [
        (
            after.target.metric.name,
            after.target.range_text,
            before.text,
            after.text,
            "yes" if after.met else "no",
        )
        for before, after in zip(result.before, result.after, strict=True)
    ]
    _print_table(("Metric", "Target", "Now", "With the change", "Met"), rows)
    _print_summary(result)
    for check in result.broken:
        print(f"\n{check.name}: {check.detail}")
    if result.status == "breaks checks":
        print("To accept that, add", " ".join(f"--waive {check.name}" for check in result.broken))
    if result.changes:
        print()
        print(" ".join(f"--set {shlex.quote(f'{path}={new}')}" for path, new in result.edits.items()))


def find_shortcuts(
    game: GameName,
    effort: Annotated[float, typer.Option(help="Multiplies the routines that the search tries.")] = 1,
    seed: common.Seed = common.DEFAULT_SEED,
    count: Annotated[int | None, typer.Option(help="Puzzles a difficulty. Default: the game's own.")] = None,
    options: common.DealOptions = None,
    workers: common.WorkerCount = None,
    scheduler: common.Scheduler = None,
    as_json: common.AsJson = False,
    folder: common.DesignFolder = None,
    assignments: common.Assignments = None,
) -> None:
    """Find what a player can get away with, at every difficulty unless --option names one."""
    chosen, design = game_named(game), common.design_from(folder, assignments)
    with _running("Looking for shortcuts", seed, count, options, workers, scheduler) as keywords:
        result = shortcuts(chosen, design, effort, **keywords)
    if as_json:
        common.print_json(result.to_data())
        return
    for group in result.groups:
        for found in (each for each in result.loopholes if each.group == group):
            words = f"{(found.verdict or '').upper():<6}{found.account} {found.how}"
            print(textwrap.fill(words, _LINE_WIDTH, subsequent_indent=" " * 8))
        print()
    _print_summary(result)
