"""What a designer should know about the measured cases, in plain sentences."""

from collections.abc import Iterator

from workbench.engine.estimates import mean, rate
from workbench.games.casefiles.balance import analysis
from workbench.games.casefiles.balance.analysis import AXES, CaseSample, worst_first
from workbench.games.casefiles.balance.charts import NO_LOGIC_HITS
from workbench.games.casefiles.balance.metrics import describe
from workbench.games.casefiles.case.vocabulary import label
from workbench.games.casefiles.generator.series import overruling, relaxation

_FEWEST_TO_JUDGE = 20


def findings(sample: CaseSample) -> list[str]:
    if sample.focus.empty:
        return []
    parts = (_steps_in_difficulty, _effort, NO_LOGIC_HITS.findings, _rotation, _themes)
    return [sentence for part in parts for sentence in part(sample)]


def _words(name: str) -> str:
    return label(name).lower()


def _steps_in_difficulty(sample: CaseSample) -> Iterator[str]:
    groups, drivers = sample.groups, analysis.drivers(sample)
    for easier, harder in reversed(list(dict.fromkeys(driver[:2] for driver in drivers))):
        step = groups[harder]["actions"].mean() - groups[easier]["actions"].mean()
        parts = [driver for driver in drivers if driver.harder == harder]
        parts.sort(key=lambda driver: -driver.extra.value * (1 if step >= 0 else -1))
        main = parts[0]
        before, after = (len(main.among(groups[name])) / len(groups[name]) for name in (easier, harder))
        value = f"depth {main.value}" if main.axis == "depth" else _words(main.value)
        cause = (
            f"The main cause is {main.axis}: {value} goes from {before:.0%} of cases to {after:.0%}."
            if main.value
            else "No axis explains most of it: compare the two difficulties' other settings."
        )
        by_axis = ", ".join(f"{part.axis} {part.extra.value:+z.1f}" for part in parts)
        yield (
            f"{label(harder)} takes {abs(step):.1f} {'more' if step >= 0 else 'fewer'} actions than "
            f"{label(easier)}. By axis: {by_axis}. {cause}"
        )


def _effort(sample: CaseSample) -> Iterator[str]:
    rows, name = sample.focus, label(sample.chosen)
    worst = worst_first(rows).iloc[0]
    tight = (rows["spare_actions"] <= 1).mean()
    yield (
        f"{name}'s worst case is number {worst['number']} ({describe(worst)}). "
        f"{tight:.0%} of its cases leave the solver one spare action or none."
    )
    costs = [
        (group["actions"].mean(), axis, value)
        for axis in AXES
        for value, group in rows.groupby(axis)
        if _FEWEST_TO_JUDGE <= len(group) < len(rows)
    ]
    if costs:
        (most, axis, value), (least, cheap_axis, cheap) = max(costs), min(costs)
        yield (
            f"On {name}, {axis} “{_words(value)}” takes longest, at {most:.1f} actions, "
            f"and {cheap_axis} “{_words(cheap)}” is quickest, at {least:.1f}."
        )
    yield (
        f"The solver's logic with one fixed routine wins {rate(rows['stale_wins']).value:.0%} of "
        f"{name} cases. A player who overlooks {sample.settings.players.overlook_percent}% of the "
        f"evidence wins {rate(rows['fallible_wins']).value:.0%}."
    )


def _rotation(sample: CaseSample) -> Iterator[str]:
    difficulty = sample.chosen
    if policy := analysis.rotation_of(sample, difficulty):
        if note := relaxation(policy, sample.settings.rotation, difficulty):
            yield note
        yield f"{label(difficulty)} (exact): {overruling(policy, sample.settings.rotation)}"


def _themes(sample: CaseSample) -> Iterator[str]:
    effects = {
        theme: mean(rows["theme_extra_actions"]) for theme, rows in sample.frame.groupby("theme_tried")
    }
    judged = {theme: effect for theme, effect in effects.items() if effect.n >= _FEWEST_TO_JUDGE}
    clear = [
        f"{_words(theme)} {effect.value:+z.1f}"
        for theme, effect in judged.items()
        if effect.low * effect.high > 0
    ]
    if clear:
        yield f"Themes that change the actions needed by more than noise: {', '.join(clear)}."
    elif judged:
        yield "No theme changes the actions needed by more than noise in this sample."
