"""The questions that Tune answers. Behind every mark, the cases that take the most actions come first."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any

from workbench.engine.charts import Band, Chart, Mark, Plot, share_marks
from workbench.engine.deals import Deal
from workbench.engine.estimates import mean, proportion, rate
from workbench.games.casefiles.balance import analysis
from workbench.games.casefiles.balance.analysis import AXES, CaseSample, by_difficulty, worst_first
from workbench.games.casefiles.balance.bots import NO_LOGIC
from workbench.games.casefiles.case.axes import ANY, label
from workbench.games.casefiles.case.shapes import SHAPES
from workbench.games.casefiles.case.techniques import TECHNIQUES
from workbench.games.casefiles.case.twists import THEMES
from workbench.games.casefiles.generator.series import relaxation

_STRIP_WIDTH, _STRIP_ROWS = 35, 4
_OPENERS_SHOWN = 6
_WORST_FIRST = "A click lists the longest cases first."


def _line(value: float, name: str, at: str | None = None) -> Band:
    return Band(value, value, name, at=at)


def _shortened(verbs: Sequence[str]) -> str:
    runs = ((verb, len(list(run))) for verb, run in groupby(verbs))
    return ", ".join(verb if count == 1 else f"{verb} ×{count}" for verb, count in runs)


def _ranked(rows: Any, *columns: str) -> Any:
    """The named columns of `rows`, worst first, so that each subset of them is too."""
    return worst_first(rows)[list(dict.fromkeys(("number", "difficulty", "actions", *columns)))]


def _groups(sample: CaseSample, *columns: str) -> dict[str, Any]:
    return {name: _ranked(rows, *columns) for name, rows in by_difficulty(sample).items()}


def _actions(sample: CaseSample) -> Plot:
    marks = [
        Mark(label(name), mean(rows["actions"]), deals=sample.deals(rows))
        for name, rows in _groups(sample).items()
    ]
    budget = sample.settings.rules.actions
    band = _line(budget, "Budget")
    return Plot("bars", marks, "Difficulty", "Actions needed", bands=[band], caption=_WORST_FIRST)


def _drivers(sample: CaseSample) -> Plot:
    groups = _groups(sample, *AXES, "depth")
    marks = [
        Mark(
            label(part.axis),
            part.extra,
            f"{label(part.harder)} over {label(part.easier)}",
            sample.deals(part.among(groups[part.harder])),
            note=f"Mostly from {part.axis} “{label(part.value).lower()}”"
            if part.value
            else "No axis explains it",
        )
        for part in analysis.drivers(sample)
    ]
    caption = "An axis adds actions by dealing its costly values more often. The bars add up to the gap."
    return Plot(
        "bars", marks, "Axis", "Extra actions", caption=caption if marks else "This needs two difficulties."
    )


def _actions_by(axes: tuple[str, ...], sample: CaseSample) -> Plot:
    marks = [
        Mark(
            label(value) if len(axes) == 1 else f"{label(axis)}: {label(value).lower()}",
            mean(cases["actions"]),
            label(name),
            sample.deals(cases),
            note=f"{len(cases) / len(rows):.0%} of {label(name)} cases",
        )
        for axis in axes
        for name, rows in _groups(sample, *axes).items()
        for value, cases in rows.groupby(axis)
    ]
    x_label = ", ".join(axes).capitalize()
    return Plot("bars", marks, x_label, "Actions needed", horizontal=True, caption=_WORST_FIRST)


def _first_attempts(sample: CaseSample) -> Plot:
    marks = []
    for name, rows in _groups(sample, "shape", "attempts", "first_attempt").items():
        redrawn_first = rows.sort_values("attempts", ascending=False, kind="stable")
        for shape, cases in (("all shapes", redrawn_first), *redrawn_first.groupby("shape")):
            marks.append(Mark(label(shape), rate(cases["first_attempt"]), label(name), sample.deals(cases)))
    targets = sample.settings.targets
    overall, each = targets.difficulty_solve_percent / 100, targets.shape_solve_percent / 100
    bands = [
        _line(each, "Least for a shape"),
        _line(overall, "Least for a difficulty", at="All shapes"),
    ]
    caption = "A draw that fails is redrawn, so every case dealt is proved."
    return Plot("bars", marks, "Shape", "Proved at once", True, bands, horizontal=True, caption=caption)


def _spare_actions(sample: CaseSample) -> Plot:
    groups = _groups(sample, "spare_actions")
    marks = [
        mark
        for name, rows in groups.items()
        for mark in share_marks(sample, rows, "spare_actions", series=label(name))
    ]
    return Plot("bars", marks, "Actions left when the solver accuses", "Share of cases", percent=True)


def _bots(sample: CaseSample) -> Plot:
    marks = []
    for name, rows in _groups(sample, "stale_wins", "fallible_wins").items():
        marks.append(Mark("Solver", 1.0, label(name), sample.deals(rows), note="Only proved cases are dealt"))
        for title, column in (("Fallible", "fallible_wins"), ("Stale routine", "stale_wins")):
            lost = sample.deals(rows[~rows[column]])
            marks.append(Mark(title, rate(rows[column]), label(name), lost))
    ceiling = 1 - sample.settings.targets.stale_gap_points / 100
    band = _line(ceiling, "Most on Hard", at="Stale routine")
    return Plot(
        "bars", marks, "Player", "Cases won", True, [band], caption="A click lists the cases that it lost."
    )


def _no_logic(sample: CaseSample) -> Plot:
    marks = [
        Mark(label(hunch), hits, label(name), sample.deals(rows[rows[f"{hunch}_hits"].astype(float) == 1]))
        for name, rows in _groups(sample, *(f"{hunch}_hits" for hunch in NO_LOGIC)).items()
        for hunch in NO_LOGIC
        if (hits := rate(rows[f"{hunch}_hits"])).n
    ]
    band = _line(sample.settings.targets.no_logic_percent / 100, "Most on Medium and Hard")
    caption = "Counts only cases that hide a culprit. Blind luck gets about one in five."
    return Plot("bars", marks, "Accuses whoever is", "Culprits named", True, [band], caption=caption)


def _asked_and_delivered(axes: tuple[str, ...], sample: CaseSample) -> Plot:
    difficulty, rows, marks = sample.options["difficulty"], _ranked(sample.focus, *axes), []
    for axis in axes if len(rows) else ():
        for value, asked in analysis.asked_mix(sample, difficulty, axis).items():
            cases = rows[rows[axis] == value]
            name, deals = (
                label(value) if len(axes) == 1 else f"{label(axis)}: {label(value).lower()}",
                sample.deals(cases),
            )
            marks += [
                Mark(name, asked, "Asked", deals),
                Mark(name, proportion(len(cases), len(rows)), "Delivered", deals),
            ]
    caption = f"{label(difficulty)}."
    if axes == ("shape",) and (policy := analysis.rotation_of(sample, difficulty)):
        note = relaxation(policy, sample.settings.rotation, difficulty) or caption
        caption = f"{note} Rotation forces {policy.forced:.0%} of draws."
    return Plot(
        "bars", marks, ", ".join(axes).capitalize(), "Share of cases", True, horizontal=True, caption=caption
    )


def _depths(sample: CaseSample) -> Plot:
    difficulty, rows, marks = sample.options["difficulty"], _ranked(sample.focus, "depth"), []
    asked = analysis.asked_mix(sample, difficulty, "depth")
    for depth, technique in TECHNIQUES.items() if len(rows) else ():
        cases, name = rows[rows["depth"] == depth], f"{depth}: {technique}"
        if ANY not in asked:
            marks.append(Mark(name, asked.get(str(depth), 0.0), "Asked", sample.deals(cases)))
        marks.append(Mark(name, proportion(len(cases), len(rows)), "Delivered", sample.deals(cases)))
    caption = f"{label(difficulty)}. Depth is a rate: some shapes cannot be built for every depth."
    return Plot("bars", marks, "Hardest technique", "Share of cases", True, horizontal=True, caption=caption)


def _strip(sample: CaseSample) -> Plot:
    rows = sample.focus.head(_STRIP_WIDTH * _STRIP_ROWS)
    marks = []
    for deal, shape, forced in zip(sample.deals(rows, len(rows)), rows["shape"], rows["forced"], strict=True):
        line, place = divmod(deal.number - 1, _STRIP_WIDTH)
        row = f"{line * _STRIP_WIDTH + 1}–{(line + 1) * _STRIP_WIDTH}"
        marks.append(Mark(str(place + 1), deal.number, label(shape), (deal,), row, bool(forced)))
    return Plot(
        "tiles", marks, "Place in the row", "Case number", row_label="Cases", flag_label="Forced by rotation"
    )


def _openers(sample: CaseSample) -> Plot:
    rows = _ranked(sample.focus, "opener")
    commonest = rows["opener"].value_counts().index[:_OPENERS_SHOWN]
    marks = [
        Mark(_shortened(opener.split(" → ")), proportion(len(cases), len(rows)), deals=sample.deals(cases))
        for opener in commonest
        for cases in [rows[rows["opener"] == opener]]
    ]
    band = _line(1 - sample.settings.targets.opener_variance_percent / 100, "Most for one opener")
    caption = f"Opener variance: {analysis.opener_variance(rows).text(percent=True)}." if marks else ""
    return Plot(
        "bars", marks, "First three verbs", "Share of cases", True, [band], horizontal=True, caption=caption
    )


def _opener_costs(sample: CaseSample) -> Plot:
    marks = []
    for shape in SHAPES:
        rows = analysis.opener_trials(sample, shape)
        for opener in sample.settings.openers if len(rows) else ():
            costs = rows[f"opener_cost_{opener.id}"].astype(float)
            deals = sample.deals(rows.loc[costs.sort_values(ascending=False, kind="stable").index])
            marks.append(
                Mark(_shortened(opener.verbs), mean(costs), "", deals, label(shape), opener.id == shape)
            )
    caption = "The solver takes over after the opener. All difficulties together."
    return Plot(
        "heat", marks, "Opener", "Actions", row_label="Shape", flag_label="Its own opener", caption=caption
    )


def _themes(sample: CaseSample) -> Plot:
    marks = []
    for theme in THEMES:
        rows = sample.frame[sample.frame["theme_tried"] == theme]
        extra = rows["theme_extra_actions"].astype(float)
        if not math.isnan(extra.mean()):
            plain = sample.deals(rows.loc[extra.sort_values(ascending=False, kind="stable").index])
            deals = tuple(Deal(deal.seed, deal.number, {**deal.options, "theme": theme}) for deal in plain)
            note = f"Proved at once: {rate(rows['theme_first_attempt']).text(percent=True)}"
            marks.append(Mark(label(theme), mean(extra), deals=deals, note=note))
    caption = (
        "Against the same recipe with no theme." if marks else "Set Theme to None to compare the themes."
    )
    return Plot("bars", marks, "Theme", "Extra actions", horizontal=True, caption=caption)


CHARTS = (
    Chart("actions", "Effort", "How many actions does each difficulty need?", _actions),
    Chart("drivers", "Effort", "Why does a harder difficulty need more actions?", _drivers),
    Chart("by_shape", "Effort", "Which shapes take longest?", partial(_actions_by, ("shape",))),
    Chart(
        "by_axis",
        "Effort",
        "Which coverage, liars and twists take longest?",
        partial(_actions_by, ("coverage", "liar", "twist")),
    ),
    Chart("shapes", "Mix", "Are the shapes delivered as asked?", partial(_asked_and_delivered, ("shape",))),
    Chart(
        "mixes",
        "Mix",
        "Are liars, coverage and twists delivered as asked?",
        partial(_asked_and_delivered, AXES[1:]),
    ),
    Chart("depths", "Mix", "Are the depths delivered as asked?", _depths),
    Chart("strip", "Mix", "In what order do the shapes come?", _strip, wide=True),
    Chart("first_attempts", "Fairness", "How often is the first attempt proved?", _first_attempts),
    Chart("spare_actions", "Fairness", "How many actions are to spare?", _spare_actions),
    Chart("bots", "Fairness", "How often does each bot win?", _bots),
    Chart("no_logic", "Fairness", "Does wording give the culprit away?", _no_logic),
    Chart("openers", "Variety", "How does the solver open?", _openers),
    Chart("themes", "Variety", "What does each theme add?", _themes),
    Chart("opener_costs", "Variety", "What does each opener cost on each shape?", _opener_costs, wide=True),
)
