"""The spec's checklist, and the promises that this workbench adds to it, measured."""

from collections.abc import Iterator
from itertools import pairwise

from workbench.engine.estimates import Estimate, figure, mean, proportion, rate
from workbench.engine.metrics import Check, Verdict, judged, rise, verdict_of, worst_of
from workbench.games.casefiles.balance import analysis
from workbench.games.casefiles.balance.analysis import AXES, CaseSample, by_difficulty, worst_first
from workbench.games.casefiles.balance.bots import NO_LOGIC
from workbench.games.casefiles.case.axes import label
from workbench.games.casefiles.generator.series import broken_windows, relaxation

CASES_TO_FEEL = 5
_ANY_RISE = 1e-9


def checks(sample: CaseSample) -> list[Check]:
    return [
        _solve_rate(sample, "difficulty", sample.settings.targets.difficulty_solve_percent),
        _solve_rate(sample, "shape", sample.settings.targets.shape_solve_percent),
        _opener_variance(sample),
        Check(
            "distinct",
            "Five cases feel distinct",
            "needs people",
            "Only a person can judge this. Play these five in a row.",
            deals=sample.deals(sample.focus, CASES_TO_FEEL),
        ),
        *_rotation(sample),
        *_mixes(sample),
        *_openers_pay(sample),
        *_actions_rise(sample),
        *_deep_cases(sample),
        *_no_logic(sample),
        *_stale_routine(sample),
    ]


def _solve_rate(sample: CaseSample, column: str, percent: int) -> Check:
    frame = sample.frame
    rates = {name: rate(rows["first_attempt"]) for name, rows in frame.groupby(column)}
    worst = worst_of(rates, least=percent / 100)
    redrawn = frame[(frame[column] == worst) & ~frame["first_attempt"]]
    return Check(
        f"solve_rate_by_{column}",
        f"The solver proves {percent}% of first attempts for every {column}",
        *judged(
            rates[worst], f"Lowest: {label(worst)}, {rates[worst].text(percent=True)}.", least=percent / 100
        ),
        rates[worst].value,
        sample.deals(worst_first(redrawn)),
    )


def _opener_variance(sample: CaseSample) -> Check:
    groups, percent = by_difficulty(sample), sample.settings.targets.opener_variance_percent
    variances = {name: analysis.opener_variance(rows) for name, rows in groups.items()}
    worst = worst_of(variances, least=percent / 100)
    rows = groups[worst]
    commonest = rows["opener"].value_counts().index[0]
    return Check(
        "opener_variance",
        f"The first three verbs differ in {percent}% of cases",
        *judged(
            variances[worst],
            f"Lowest: {label(worst)}, {variances[worst].text(percent=True)}. Its commonest is {commonest}.",
            least=percent / 100,
        ),
        variances[worst].value,
        sample.deals(rows[rows["opener"] == commonest]),
    )


def _rotation(sample: CaseSample) -> Iterator[Check]:
    rules = sample.settings.rotation
    for name, rows in by_difficulty(sample).items():
        key, title = f"rotation_{name}", f"{label(name)}: rotation holds in every window"
        policy = analysis.rotation_of(sample, name)
        if policy is None:
            yield Check(key, title, "relaxed", "Rotation is switched off, or a shape is forced.")
            continue
        broken = broken_windows(rows["shape"].tolist(), rules, policy.distinct)
        detail = (
            f"{len(broken):,} breaches in {len(rows):,} cases. The rules force {policy.forced:.0%} of draws."
        )
        note = relaxation(policy, rules, name)
        verdict: Verdict = "relaxed" if note and not broken else verdict_of(not broken)
        deals = sample.deals(rows.iloc[broken])
        yield Check(key, title, verdict, f"{detail} {note or ''}".strip(), len(broken), deals)


def _mixes(sample: CaseSample) -> Iterator[Check]:
    """Shapes under rotation are exact."""
    points = sample.settings.targets.mix_points
    for name, rows in by_difficulty(sample).items():
        policy = analysis.rotation_of(sample, name)
        gaps, words = {}, {}
        for axis in AXES:
            counts = rows[axis].value_counts()
            for value, asked in analysis.asked_mix(sample, name, axis).items():
                share = proportion(int(counts.get(value, 0)), len(rows))
                shown = share.text(percent=True)
                if axis == "shape" and policy:
                    exact = policy.delivered[value]
                    share = Estimate(exact, exact, exact, share.n)
                    shown = f"{exact:.1%} in the long run and {shown} here"
                gaps[axis, value] = Estimate(
                    share.value - asked, share.low - asked, share.high - asked, share.n
                )
                words[axis, value] = f"{label(value).lower()}, asked {asked:.1%}, delivered {shown}"
        axis, value = worst = worst_of(gaps, -points / 100, points / 100)
        verdict, detail = judged(gaps[worst], f"Furthest off: {words[worst]}.", -points / 100, points / 100)
        relaxed = policy and relaxation(policy, sample.settings.rotation, name)
        if verdict == "fail" and axis == "shape" and relaxed:
            verdict = "relaxed"
        yield Check(
            f"mix_{name}",
            f"{label(name)}: each asked share is delivered within {figure(points)} points",
            verdict,
            detail,
            abs(gaps[worst].value),
            sample.deals(rows[rows[axis] == value]),
        )


def _openers_pay(sample: CaseSample) -> Iterator[Check]:
    for opener in sample.settings.openers:
        excess = {other: gap for other, gap in analysis.opener_excess(sample, opener.id).items() if gap.n > 1}
        if excess:
            rival = worst_of(excess, most=0)
            rows = analysis.opener_trials(sample, opener.id)
            yield Check(
                f"opener_{opener.id}",
                f"{label(opener.id)}: opening with {' → '.join(opener.verbs)} costs least",
                *judged(
                    excess[rival],
                    f"Against {label(rival).lower()}'s opener: {excess[rival].text()} actions.",
                    most=0,
                ),
                excess[rival].value,
                sample.deals(rows[rows[f"opener_cost_{opener.id}"] > rows[f"opener_cost_{rival}"]]),
            )


def _actions_rise(sample: CaseSample) -> Iterator[Check]:
    needed = {name: mean(rows["actions"]) for name, rows in by_difficulty(sample).items()}
    if len(needed) > 1:
        steps = {harder: rise(needed[easier], needed[harder]) for easier, harder in pairwise(needed)}
        step = steps[worst_of(steps, least=_ANY_RISE)]
        detail = " ".join(f"{label(name)}: {actions.text()}." for name, actions in needed.items())
        yield Check(
            "actions_rise",
            "Actions needed rise with the difficulty",
            *judged(step, detail, least=_ANY_RISE),
            step.value,
            sample.deals(worst_first(sample.frame)),
        )


def _deep_cases(sample: CaseSample) -> Iterator[Check]:
    name, percent = list(sample.settings.difficulties)[-1], sample.settings.targets.deep_percent
    if percent and (rows := by_difficulty(sample).get(name)) is not None:
        deep = rate(rows["deep"])
        yield Check(
            "depth",
            f"At least {percent}% of {label(name)} has depth 3 or 4",
            *judged(deep, f"It is {deep.text(percent=True)}.", least=percent / 100),
            deep.value,
            sample.deals(rows[~rows["deep"]]),
        )


def _no_logic(sample: CaseSample) -> Iterator[Check]:
    groups, percent = by_difficulty(sample), sample.settings.targets.no_logic_percent
    rates = {
        (name, hunch): hits
        for name in list(sample.settings.difficulties)[1:]
        for hunch in NO_LOGIC
        if name in groups and (hits := rate(groups[name][f"{hunch}_hits"])).n
    }
    if rates:
        name, hunch = best = worst_of(rates, most=percent / 100)
        rows, easiest = groups[name], label(next(iter(sample.settings.difficulties)))
        yield Check(
            "no_logic",
            f"Above {easiest}, no bot without logic names over {percent}% of culprits",
            *judged(
                rates[best],
                f"Highest: “{label(hunch)}” on {label(name)}, {rates[best].text(percent=True)}.",
                most=percent / 100,
            ),
            rates[best].value,
            sample.deals(rows[rows[f"{hunch}_hits"].astype(float) == 1]),
        )


def _stale_routine(sample: CaseSample) -> Iterator[Check]:
    name = list(sample.settings.difficulties)[-1]
    rows, points = by_difficulty(sample).get(name), sample.settings.targets.stale_gap_points
    if rows is not None:
        wins = rate(rows["stale_wins"])
        yield Check(
            "stale_routine",
            f"On {label(name)} the stale routine wins {points} points less often than the solver",
            *judged(
                wins,
                f"It wins {wins.text(percent=True)}. The solver wins every case that is kept.",
                most=(100 - points) / 100,
            ),
            1 - wins.value,
            sample.deals(rows[rows["stale_wins"]]),
        )
