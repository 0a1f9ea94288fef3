"""The spec's checklist, and the promises that this workbench adds to it, measured."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.engine.charts import Mark
from workbench.engine.estimates import Estimate, figure, mean, proportion
from workbench.engine.metrics import (
    Check,
    Verdict,
    each_figure,
    judged,
    rise,
    values_in,
    verdict_of,
    verdict_on,
    worst_of,
)
from workbench.engine.questions import check_on, steps_check
from workbench.engine.words import joined
from workbench.games.casefiles.balance import analysis, charts
from workbench.games.casefiles.balance.analysis import AXES, CaseSample
from workbench.games.casefiles.case.vocabulary import label
from workbench.games.casefiles.generator.series import broken_windows, overruling, relaxation

CASES_TO_FEEL = 5
# A mix has some fifteen shares. By 95% intervals, one or another would often seem to miss.
_TAIL_OF_A_MISS = 1e-5


def checks(sample: CaseSample) -> list[Check]:
    targets, five = sample.settings.targets, sample.deals(sample.focus, CASES_TO_FEEL)
    variances = [charts.opener_variance(sample, name) for name in sample.groups]
    differ = f"The first three verbs differ in at least {targets.opener_variance_percent}% of cases"
    play_them = "Only a person can judge this. Play these five in a row."
    return [
        *charts.SOLVED.checks(sample),
        *charts.SHAPES_SOLVED.checks(sample),
        check_on("opener_variance", differ, variances, targets.opener_variance_percent / 100, percent=True),
        Check("distinct", "Five cases feel distinct", "needs people", play_them, deals=five),
        *_rotation(sample),
        *(_mix(sample, name) for name in sample.groups),
        *_openers_pay(sample),
        *(_openers_suit(sample) if targets.unaided else ()),
        *steps_check("actions_rise", "Actions needed rise with the difficulty", charts.ACTIONS.marks(sample)),
        *(charts.DEEP.checks(sample) if targets.deep_percent else ()),
        *(charts.LIES.checks(sample) if targets.lie_percent else ()),
        *(_unaided(sample) if targets.unaided else ()),
        *charts.NO_LOGIC_HITS.checks(sample),
        # Its figure is how far the routine trails the solver.
        *(replace(check, figure=1 - (check.figure or 0)) for check in charts.STALE.checks(sample)),
    ]


def _unaided(sample: CaseSample) -> Iterator[Check]:
    """One case is enough to fail either."""
    frame, later = sample.frame, list(sample.settings.difficulties)[1:]
    levels = joined([label(name) for name in later], "or")
    for name, title, rows in (
        ("led", f"KOA names the next action in no {levels} case", frame[frame["difficulty"].isin(later)]),
        ("names_everybody", "No rumour or mark names everybody, outside a constraint case", frame),
    ):
        if len(rows):
            found = rows[rows[name].astype(bool)]
            detail = f"It happens in {len(found):,} of {len(rows):,} cases."
            yield Check(name, title, verdict_of(found.empty), detail, len(found), sample.deals(found))


def _rotation(sample: CaseSample) -> Iterator[Check]:
    rules = sample.settings.rotation
    for name, rows in sample.groups.items():
        key, title = f"rotation_{name}", f"{label(name)}: rotation holds in every window"
        policy = analysis.rotation_of(sample, name)
        if policy is None:
            yield Check(key, title, "relaxed", "Rotation is switched off, or a shape is forced.")
            continue
        broken = broken_windows(rows["shape"].tolist(), rules, policy.distinct)
        detail = f"{len(broken):,} breaches in {len(rows):,} cases. {overruling(policy, rules)}"
        note = relaxation(policy, rules, name)
        verdict: Verdict = "relaxed" if note and not broken else verdict_of(not broken)
        deals = sample.deals(rows.iloc[broken])
        yield Check(key, title, verdict, f"{detail} {note or ''}".strip(), len(broken), deals)


def _mix(sample: CaseSample, name: str) -> Check:
    """Shapes under rotation are exact."""
    rows, policy = sample.groups[name], analysis.rotation_of(sample, name)
    points = sample.settings.targets.mix_points
    room, gaps, words = points / 100, {}, {}
    for axis in AXES:
        for value, asked in analysis.asked_mix(sample, name, axis).items():
            hits = int((rows[axis] == value).sum())
            share = proportion(hits, len(rows))
            shown = share.text(percent=True)
            if axis == "shape" and policy:
                share = Estimate(exact := policy.delivered[value], exact, exact, share.n)
                shown = f"{exact:.1%} in the long run and {shown} here"
            elif verdict_on(share, asked - room, asked + room) == "fail":
                share = proportion(hits, len(rows), _TAIL_OF_A_MISS)
            gaps[axis, value] = Estimate(share.value - asked, share.low - asked, share.high - asked, share.n)
            words[axis, value] = f"{label(value).lower()}, asked {asked:.1%}, delivered {shown}"
    axis, value = worst = worst_of(gaps, -room, room)
    verdict, detail = judged(gaps[worst], f"Furthest off: {words[worst]}.", -room, room)
    if (
        verdict == "fail"
        and axis == "shape"
        and policy
        and relaxation(policy, sample.settings.rotation, name)
    ):
        verdict = "relaxed"
    title = f"{label(name)}: each asked share is delivered within {figure(points)} points"
    deals = sample.deals(rows[rows[axis] == value])
    return Check(f"mix_{name}", title, verdict, detail, abs(gaps[worst].value), deals)


def _openers_pay(sample: CaseSample) -> Iterator[Check]:
    """On the same cases, what a shape's own opener costs beyond each of the others."""
    for own in sample.settings.openers:
        rows, marks = analysis.opener_trials(sample, own.id), []
        for rival in (opener.id for opener in sample.settings.openers if opener != own):
            extra = values_in(rows, f"opener_cost_{own.id}") - values_in(rows, f"opener_cost_{rival}")
            against = f"its extra actions against {label(rival).lower()}'s opener"
            deals = sample.deals(rows[extra > 0], why=each_figure(extra[extra > 0]))
            marks.append(Mark(against, mean(extra), deals=deals))
        if marks and len(rows) > 1:
            title = f"{label(own.id)}: opening with {' → '.join(own.verbs)} costs least"
            yield check_on(f"opener_{own.id}", title, marks, most=0)


def _openers_suit(sample: CaseSample) -> Iterator[Check]:
    """What an opener saves on its own shape, beyond what it saves on the shapes of the other openers."""
    trials = {each.id: analysis.opener_trials(sample, each.id) for each in sample.settings.openers}
    for own in sample.settings.openers if len(sample.settings.openers) > 1 else ():
        gains = {
            shape: analysis.opener_gain(sample, rows, own.id) for shape, rows in trials.items() if len(rows)
        }
        marks = [
            Mark(f"actions saved beyond those on {label(shape).lower()}", rise(gain, gains[own.id]))
            for shape, gain in gains.items()
            if shape != own.id and own.id in gains
        ]
        if marks:
            title = f"{label(own.id)}: of the openers' shapes, it gains most from {' → '.join(own.verbs)}"
            yield check_on(f"opener_suits_{own.id}", title, marks, least=0)
