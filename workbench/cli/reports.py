"""Commands that measure a design, or write something about it."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from workbench.cli import common
from workbench.design.changes import shown
from workbench.design.designs import Design
from workbench.design.journal import write_page
from workbench.design.tunable import tunables
from workbench.engine.errors import GameFault
from workbench.engine.extras import checks_of, metrics_of, raise_failures
from workbench.engine.metrics import Check, Sample
from workbench.engine.registry import broken_games, game_named, game_names
from workbench.engine.runs import Run
from workbench.players.soundness import in_depth, verdict_on
from workbench.studies.measuring import STEPS
from workbench.studies.sampling.batches import Measure, Series, run_series
from workbench.studies.sampling.samples import group_series, survey
from workbench.studies.sampling.workers import Workers, open_workers
from workbench.studies.shortcuts.shortcuts import shortcut_checks

CHECK_VERSION = 1

GameName = Annotated[str, typer.Argument(metavar="GAME", help=", ".join(game_names()))]
GameNames = Annotated[list[str] | None, typer.Argument(metavar="[GAME]...", help="Default: every game.")]
Samples = Annotated[
    int | None, typer.Option("--count", help="Puzzles a difficulty. Default: each game's own.")
]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The HTML file to write.")]


def _known(names: Sequence[str] | None) -> list[str]:
    """A misspelt name is refused before anything is measured."""
    return [name if name in broken_games() else game_named(name).name for name in dict.fromkeys(names or ())]


def _measured(
    design: Design, name: str, seed: str, count: int | None, pool: Workers
) -> tuple[Sample[Any], list[Check]]:
    """The game's survey, and its checks on shortcuts."""
    game = game_named(name)
    settings, each = design[name], game.check_samples if count is None else count
    groups = group_series(game, settings, seed, game(settings).deal_for(seed).options)
    with common.progress_bar(game.title, each * len(groups)) as progress:
        sample = survey(game, settings, seed, each, None, pool, progress)
    with common.progress_bar(f"{game.title}: shortcuts", STEPS) as progress:
        return sample, shortcut_checks(game, settings, seed, each, pool, progress)


def _checklist(design: Design, name: str, seed: str, count: int | None, pool: Workers) -> list[Check]:
    """A broken game's is one failed check, so that the other games still get theirs."""
    try:
        game = game_named(name)(design[name])
        if game.settings.follows_defaults and (sound := in_depth(game, seed)).verdict == "fail":
            return [sound]
        sample, shortcuts = _measured(design, name, seed, count, pool)
        return [*checks_of(game, sample), *shortcuts]
    except GameFault as fault:
        return [verdict_on(fault)]


def check(
    games: GameNames = None,
    seed: common.Seed = common.DEFAULT_SEED,
    count: Samples = None,
    workers: common.WorkerCount = None,
    scheduler: common.Scheduler = None,
    as_json: common.AsJson = False,
    folder: common.DesignFolder = None,
    assignments: common.Assignments = None,
) -> None:
    """Measure the specs' checklists, and the limits on shortcuts. Exits 1 if one fails."""
    design = common.design_from(folder, assignments)
    names = _known(games) or (*game_names(), *broken_games())
    with open_workers(workers, scheduler) as pool:
        checks = [(name, found) for name in names for found in _checklist(design, name, seed, count, pool)]
    tally = Counter(found.verdict for _, found in checks)
    failed = tally["fail"]
    if as_json:
        rows = [
            {"game": name, **asdict(found), "deals": [asdict(deal) for deal in found.deals[:5]]}
            for name, found in checks
        ]
        common.print_json({"version": CHECK_VERSION, "passed": not failed, "checks": rows})
    else:
        for name, found in checks:
            print(f"{found.verdict.upper():<13}{name}: {found.title}\n{'':<13}{found.detail}")
        unsure = f" {tally['unsure']} unsure: raise --count to settle more." if tally["unsure"] else ""
        print(f"{tally['pass']} checks passed and {failed} failed.{unsure}")
    if failed:
        raise typer.Exit(common.CHECK_FAILED)


def report(
    games: GameNames = None,
    output: Output = Path("report.html"),
    seed: common.Seed = common.DEFAULT_SEED,
    count: Samples = None,
    workers: common.WorkerCount = None,
    scheduler: common.Scheduler = None,
    folder: common.DesignFolder = None,
    assignments: common.Assignments = None,
) -> None:
    """Write one HTML file with the checks and plots, which opens offline."""
    design = common.design_from(folder, assignments)
    samples, shortcuts = {}, {}
    with open_workers(workers, scheduler) as pool:
        for name in _known(games) or game_names():
            samples[name], shortcuts[name] = _measured(design, name, seed, count, pool)
    from workbench.ui.documents.reports import report_document

    write_page(output, report_document(design, samples, Design(), shortcuts))
    print(f"Wrote {output}")


def print_sheet(
    game: GameName,
    output: Output = Path("sheet.html"),
    seed: common.Seed = common.DEFAULT_SEED,
    number: Annotated[int, typer.Option(help="Which puzzle of the seed's series.")] = 1,
    options: common.DealOptions = None,
    folder: common.DesignFolder = None,
    assignments: common.Assignments = None,
) -> None:
    """Write a hand, a casefile or a riddle deck as a page to print."""
    chosen, design = game_named(game), common.design_from(folder, assignments)
    run = Run.start(
        chosen(design[game]), chosen(design[game]).deal_for(seed, number, **common.options_from(options))
    )
    from workbench.ui.documents.printing import printable_document

    write_page(output, printable_document(run))
    print(f"Wrote {output}")


def simulate(
    game: GameName,
    seed: common.Seed = common.DEFAULT_SEED,
    count: common.Count = 1000,
    options: common.DealOptions = None,
    workers: common.WorkerCount = None,
    scheduler: common.Scheduler = None,
    as_json: common.AsJson = False,
    folder: common.DesignFolder = None,
    assignments: common.Assignments = None,
) -> None:
    """Estimate each metric of a game. With --json, print a row of measurements a puzzle."""
    chosen, design = game_named(game), common.design_from(folder, assignments)
    series = Series(
        game, design[game], seed, chosen(design[game]).deal_for(seed, **common.options_from(options)).options
    )
    values: dict[str, list[float]] = {metric.name: [] for metric in metrics_of(chosen(design[game]))}
    with open_workers(workers, scheduler) as pool, common.progress_bar(chosen.title, count) as progress:
        for rows in run_series(series, Measure(), count, pool):
            raise_failures(rows)
            progress(len(rows))
            if as_json:
                print("\n".join(map(json.dumps, rows)))
                continue
            for name, column in values.items():
                column += [row[name] for row in rows if row.get(name) is not None]
    for metric in () if as_json else metrics_of(chosen(design[game])):
        print(f"{metric.name:<28}{metric.label}: {metric.estimate(values[metric.name]).text(metric.is_rate)}")


def settings(
    games: GameNames = None,
    as_json: common.AsJson = False,
    folder: common.DesignFolder = None,
    assignments: common.Assignments = None,
) -> None:
    """List every setting that --set and Tune can change, with its value and meaning."""
    design = common.design_from(folder, assignments)
    for setting in [setting for game in games or game_names() for setting in tunables(game, design[game])]:
        if as_json:
            common.print_json(setting.reference())
        else:
            print(f"{setting.path} = {shown(setting.value)}\n    {setting.description} ({setting.allowed})")
