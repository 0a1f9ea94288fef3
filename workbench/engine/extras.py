"""A game's metrics, rows and checks, together with a designer's own metrics, bots and goals."""

import math
from collections.abc import Collection, Iterable
from functools import partial
from numbers import Integral, Real
from typing import Any

from workbench.engine.apart import skipped
from workbench.engine.deals import Deal
from workbench.engine.errors import WorkbenchError, quoted
from workbench.engine.game import AnyGame
from workbench.engine.goals import Goal, goals_of, judged_goal
from workbench.engine.metrics import Check, Metric, Row, Sample, column_metrics, metric_among, verdict_of
from workbench.engine.runs import Run
from workbench.engine.user_code import Extra, ExtraFailed, extras_of

FAILURES = "extras_failed"
"""The column in which a full row says what went wrong in a designer's own code."""


def metrics_of(game: AnyGame) -> tuple[Metric, ...]:
    return (*game.metrics(), *own_metrics(game.name))


def measured(game: AnyGame, deal: Deal, wanted: Collection[str] | None = None) -> Row:
    """An extra that fails raises if it was asked for by name. In a full row it leaves a gap."""
    extras = list(extras_of(game.name))
    if wanted is None:
        row = game.measure(deal)
    else:
        extras, others = [each for each in extras if each.column in wanted], set(wanted)
        others -= {each.column for each in extras}
        # A column that is no metric may be among those that a game leaves out.
        are_metrics = others <= {metric.name for metric in game.metrics()}
        row = {} if extras and not others else game.measure(deal, others if are_metrics else None)
    if not extras:
        return row
    run, failures, own = Run.start(game, deal), [], {}
    for extra in extras:
        try:
            if extra.column in row:
                raise ExtraFailed(
                    f"{game.title} already has a column {quoted(extra.column)}. Rename the function."
                )
            own[extra.column] = _won_by(extra, run) if extra.kind == "bot" else _value_of(extra, run)
        except ExtraFailed as error:
            if wanted is not None:
                raise
            own[extra.column] = row.get(extra.column)
            failures.append(str(error))
    return {**row, **own, **({FAILURES: "\n".join(failures)} if failures else {})}


def checks_of(game: AnyGame, sample: Sample[Any]) -> list[Check]:
    goals = [
        goal if isinstance(goal, Check) else judged_goal(name, goal, sample, groups_of(game))
        for name, goal in _goals(game, sample).items()
        if isinstance(goal, Check) or not goal.target.metric.is_shortcut
    ]
    return [*game.checks(sample), *goals, *([_extras_run(sample)] if extras_of(game.name) else [])]


def shortcut_goals(game: AnyGame) -> dict[str, Goal]:
    """Those that the Shortcuts study judges, by the name of their check."""
    return {
        name: it for name, it in _goals(game).items() if isinstance(it, Goal) and it.target.metric.is_shortcut
    }


def _goals(game: AnyGame, sample: Sample[Any] | None = None) -> dict[str, Goal | Check]:
    if not game.settings.goals:
        return {}
    known = (*metrics_of(game), *game.shortcut_metrics(), *(column_metrics(sample.frame) if sample else ()))
    return goals_of(game.settings.goals, groups_of(game), game.group_option, partial(metric_among, known))


def groups_of(game: AnyGame) -> list[str]:
    return [name for each in game.deal_options() if each.name == game.group_option for name in each.choices]


def own_metrics(game: str) -> tuple[Metric, ...]:
    return tuple(Metric(each.column, each.label, each.is_rate()) for each in extras_of(game))


def raise_failures(rows: Iterable[Row]) -> None:
    """For a caller that has no page on which to show them."""
    if failed := next((row[FAILURES] for row in rows if FAILURES in row), None):
        raise ExtraFailed(failed)


def _value_of(extra: Extra, run: Run) -> bool | float | None:
    value = extra.call(run.name, run)
    value = value.item() if getattr(value, "shape", None) == () else value
    if value is None or isinstance(value, bool):
        return value
    if not isinstance(value, Real) or math.isinf(value):
        raise ExtraFailed(
            f"The metric {quoted(extra.name)} failed on {run.name}. It returned {quoted(repr(value))}. "
            "A metric returns a number, True, False or None."
        )
    return None if math.isnan(value) else int(value) if isinstance(value, Integral) else float(value)


def _won_by(extra: Extra, run: Run) -> bool:
    try:
        status = run.played_by(extra.name).outcome.status
    except WorkbenchError as error:
        raise ExtraFailed(str(error)) from error.__cause__
    if status == "playing":
        cause = f"It had not finished after {run.game.most_moves:,} moves, and was stopped."
        skipped[extra.key] = f"The bot {quoted(extra.name)} failed on {run.name}. {cause}"
        raise ExtraFailed(skipped[extra.key])
    return status == "won"


def _extras_run(sample: Sample[Any]) -> Check:
    frame = sample.frame
    failed = frame[frame[FAILURES].notna()] if FAILURES in frame else frame.head(0)
    detail = f"They ran on all {len(frame):,} puzzles."
    if len(failed):
        first_of_each = {
            line.split(" failed on ")[0]: line for text in failed[FAILURES][::-1] for line in text.split("\n")
        }
        detail = " ".join([*first_of_each.values(), f"{len(failed):,} of {len(frame):,} puzzles have a gap."])
    return Check(
        "extras",
        "Your own metrics and bots run",
        verdict_of(failed.empty),
        detail,
        None,
        sample.deals(failed),
    )
