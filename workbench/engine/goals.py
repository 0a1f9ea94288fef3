"""A designer's own goals, such as `normal: random_win<45%`, judged beside the spec's checks."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, Field

from workbench.engine.editing.rosters import folded
from workbench.engine.editing.sheets import Match
from workbench.engine.errors import InputError, unknown_name
from workbench.engine.metrics import (
    MOST_DEALS_LISTED,
    Check,
    Metric,
    Sample,
    each_figure,
    judged,
    values_in,
    verdict_of,
    worst_of,
)
from workbench.engine.settings import Settings, content
from workbench.engine.targets import Target, read_target

MOST_GOALS = 40


@dataclass(frozen=True, slots=True)
class Goal:
    group: str | None
    """None if it must hold for each group."""
    target: Target

    @property
    def title(self) -> str:
        where = f" on {self.group}" if self.group else ""
        return f"{self.target.metric.label}{where}: {self.target.range_text}"


def split_goal(text: str) -> tuple[str | None, str]:
    """The group, and the target as text."""
    group, _, target = text.rpartition(":")
    if group.strip().lower().split()[-1:] == ["every"]:
        group, target = group.strip()[: -len("every")].rstrip(": "), f"every {target}"
    return group.strip() or None, target.strip()


def read_goal(text: str, metric_named: Callable[[str], Metric]) -> Goal:
    group, target = split_goal(text)
    return Goal(group, read_target(target, metric_named))


def among(goal: Goal, groups: Collection[str], noun: str | None) -> Goal:
    """The goal with its group's own name. A designer may write it as pages show it."""
    known = {folded(group): group for group in groups}
    if goal.group and folded(goal.group) not in known:
        raise unknown_name(noun or "group", goal.group, groups)
    return Goal(goal.group and known[folded(goal.group)], goal.target)


def with_groups_renamed(text: str, names: Mapping[str, str]) -> str:
    group, target = split_goal(str(text))
    changed = {folded(old): new for old, new in names.items() if old != new}
    return f"{changed[folded(group)]}: {target}" if group and folded(group) in changed else text


def with_players_renamed(text: str, names: Mapping[str, str]) -> str:
    """A player's metrics start with its name."""
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<![^\s:])({longest_first})(?=_[^:]*$)", lambda found: names[found[1]], str(text))


def _well_formed(text: str) -> str:
    """The metric may be a designer's own, which a design travels without. So only the form is checked."""
    read_goal(text, lambda name: Metric(name, name, is_rate="%" in split_goal(text)[1]))
    return text.strip()


Goals = Annotated[
    tuple[Annotated[str, AfterValidator(_well_formed)], ...],
    Field(max_length=MOST_GOALS),
    content("Goals", "Targets of your own, which Tune and `workbench check` show beside the spec's checks."),
]


class Foil(Settings):
    """A shortcut that dealing works against."""

    group: str = ""
    rule: str = Field(max_length=2000)
    """In words, for designers. `plan` is what counts."""
    plan: str = Field(max_length=4000)
    keep_percent: float = Field(ge=0, le=100)
    """The share of the puzzles that it wins which are dealt all the same."""
    for_grade: bool = False


class GameSettings(Settings):
    """What every game's settings have."""

    follows_defaults: ClassVar[bool] = False

    goals: Goals
    # Left out when empty, so that it changes no design's id until it is used.
    imports: Annotated[
        tuple[Match, ...], Field(default=(), max_length=1000, exclude_if=lambda it: not it)
    ] = content("Imports", "What your own files' columns and values mean, as matched when you imported them.")
    foils: Annotated[tuple[Foil, ...], Field(default=(), max_length=200, exclude_if=lambda it: not it)] = (
        content("Rules to foil", "Shortcuts that Close it found. Dealing prefers puzzles that they lose.")
    )


def goals_of(
    texts: Sequence[str], groups: list[str], noun: str | None, metric_named: Callable[[str], Metric]
) -> dict[str, Goal | Check]:
    """By the name of its check. A goal that cannot be read is a failed check."""
    goals: dict[str, Goal | Check] = {}
    for number, text in enumerate(texts, start=1):
        try:
            goals[f"goal_{number}"] = among(read_goal(text, metric_named), groups, noun)
        except InputError as error:
            goals[f"goal_{number}"] = Check(f"goal_{number}", f"Goal: {text}", "fail", str(error))
    return goals


def judged_goal(name: str, goal: Goal, sample: Sample[Any], groups: list[str]) -> Check:
    """The group that misses by most decides."""
    target, title = goal.target, f"Goal: {goal.title}"
    readings = [
        (target.read(values := values_in(rows, target.metric.name)), group, values)
        for group, rows in sample.groups.items()
        if goal.group in (None, group)
    ]
    if not (readings := [each for each in readings if each[0].estimate.n]):
        return Check(name, title, "fail", "No puzzle that was measured has a value for it.")
    if target.every:
        worst, group, values = max(readings, key=lambda each: each[0].miss)
    else:
        estimates = dict(enumerate(reading.estimate for reading, _, _ in readings))
        worst, group, values = readings[worst_of(estimates, target.low, target.high)]
    detail = "; ".join(f"{f'{of}: ' if of else ''}{reading.text}" for reading, of, _ in readings) + "."
    if target.every or worst.estimate.low == worst.estimate.high:
        verdict = verdict_of(worst.met)
    else:
        verdict, detail = judged(worst.estimate, detail, target.low, target.high)
    unmeasured = [each for each in groups if goal.group is None and each not in sample.groups]
    if unmeasured and verdict == "pass":
        verdict, detail = "unsure", f"{detail} Not measured: {', '.join(unmeasured)}."
    listed = min(worst.puzzles_outside, MOST_DEALS_LISTED) if verdict != "pass" else 0
    why = each_figure(values, target.metric.is_rate)
    deals = sample.deals(sample.groups[group], listed, target.outside(values), why)
    return Check(name, title, verdict, detail, worst.estimate.value, deals)
