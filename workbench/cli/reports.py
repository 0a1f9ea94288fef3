"""Commands that measure a design, or write something about it."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from workbench.cli import common
from workbench.cli.common import Number, Output
from workbench.design.changes import shown
from workbench.design.designs import Design
from workbench.design.tunable import tunables
from workbench.engine.extras import metrics_of, raise_failures
from workbench.engine.game import AnyGame
from workbench.engine.registry import broken_games, game_named, game_names
from workbench.engine.runs import Run
from workbench.engine.words import counted
from workbench.studies.checklist import Checklist
from workbench.studies.sampling.batches import Measure, Series, run_series
from workbench.studies.sampling.workers import Workers

CHECK_VERSION = 1

GameNames = Annotated[list[str] | None, typer.Argument(metavar="[GAME]...", help="Default: every game.")]
Samples = Annotated[
    int | None, typer.Option("--count", help="Puzzles a difficulty. Default: each game's own.")
]


def _known(names: Sequence[str] | None) -> list[str]:
    """A misspelt name is refused before anything is measured."""
    return [name if name in broken_games() else game_named(name).name for name in dict.fromkeys(names or ())]


def check(
    games: GameNames = None,
    count: Samples = None,
    *,
    design: Design,
    seed: str,
    workers: Workers,
    as_json: bool,
) -> None:
    """Measure the specs' checklists, and the limits on shortcuts. Exits 1 if one fails."""
    checklist = Checklist(design, seed, count, workers, common.progress_bar)
    names = _known(games) or (*game_names(), *broken_games())
    checks = [(name, found) for name in names for found in checklist.checks(name)]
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
        print(f"{counted(tally['pass'], 'check')} passed and {failed} failed.{unsure}")
    if failed:
        raise typer.Exit(common.CHECK_FAILED)


def report(
    design: Design,
    seed: str,
    workers: Workers,
    games: GameNames = None,
    output: Output = Path("report.html"),
    count: Samples = None,
) -> None:
    """Write one HTML file with the checks and plots, which opens offline."""
    checklist = Checklist(design, seed, count, workers, common.progress_bar)
    samples, shortcuts = checklist.for_report(_known(games))
    from workbench.ui.documents.reports import report_document

    common.write_document(output, report_document(design, samples, Design(), shortcuts))


def print_sheet(
    game: AnyGame, seed: str, options: dict[str, str], output: Output = Path("sheet.html"), number: Number = 1
) -> None:
    """Write a puzzle as a page to print."""
    run = Run.start(game, game.deal_for(seed, number, **options))
    from workbench.ui.documents.printing import printable_document

    common.write_document(output, printable_document(run))


def simulate(
    game: AnyGame,
    seed: str,
    options: dict[str, str],
    workers: Workers,
    as_json: bool,
    count: common.Count = 1000,
) -> None:
    """Estimate each metric of a game. With --json, print a row of measurements a puzzle."""
    series = Series(game, seed, game.deal_for(seed, **options).options)
    values: dict[str, list[float]] = {metric.name: [] for metric in metrics_of(game)}
    with common.progress_bar(game.title, count) as progress:
        for rows in run_series(series, Measure(), count, workers):
            raise_failures(rows)
            progress(len(rows))
            if as_json:
                print("\n".join(map(json.dumps, rows)))
                continue
            for name, column in values.items():
                column += [row[name] for row in rows if row.get(name) is not None]
    for metric in () if as_json else metrics_of(game):
        print(f"{metric.name:<28}{metric.label}: {metric.estimate(values[metric.name]).text(metric.is_rate)}")


def settings(design: Design, as_json: bool, games: GameNames = None) -> None:
    """List every setting that --set and Tune can change, with its value and meaning."""
    for setting in [setting for game in games or game_names() for setting in tunables(game, design[game])]:
        if as_json:
            common.print_json(setting.reference())
        else:
            print(f"{setting.path} = {shown(setting.value)}\n    {setting.description} ({setting.allowed})")
