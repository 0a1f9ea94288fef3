"""Whether the shipped casefiles are detective stories, on 1,000 fresh cases a difficulty."""

from workbench.design.loading import shipped
from workbench.engine.estimates import rate
from workbench.engine.shortcuts import BEST
from workbench.games.casefiles.balance import analysis
from workbench.games.casefiles.balance.charts import opener_variance
from workbench.games.casefiles.case.vocabulary import label
from workbench.games.casefiles.game import Casefiles
from workbench.studies.basis import Basis
from workbench.studies.measuring import Runner
from workbench.studies.sampling.samples import no_progress, survey
from workbench.studies.sampling.workers import ONE_WORKER
from workbench.studies.shortcuts.inquiry import Inquiry
from workbench.studies.shortcuts.trials import Trials

_SEED, _CASES = "stories", 1000
_RATES = ("first_attempt", "deep", "led", "names_everybody", "lie_broken", "repeats", "most_mentioned_hits")


def run() -> dict[str, float]:
    game, figures = Casefiles(shipped("casefiles")), {}
    sample, titles = survey(game, _SEED, _CASES, {}), {each.name: each.label for each in game.metrics()}
    trials = Trials(game, Runner(ONE_WORKER, no_progress))
    for level, rows in sample.groups.items():
        shares = {titles[name]: rate(rows[name]).value for name in _RATES}
        shares["The worst shape's first attempts"] = rows.groupby("shape")["first_attempt"].mean().min()
        shares["Opener variance"] = opener_variance(sample, level).height
        shares["The commonest windows in a briefing"] = rows["briefed"].value_counts(normalize=True).max()
        basis = Basis(game.name, _SEED, game.deal_for(_SEED, difficulty=level).options, _CASES)
        for finding in Inquiry(trials, basis, 1, [BEST, "culprit"]).findings():
            shares[finding.probe.label] = finding.estimate.value
        figures |= {f"{label(level)}, %: {name}": 100 * share for name, share in shares.items()}
        figures[f"{label(level)}: actions needed"] = rows["actions"].mean()
    for opener in sample.settings.openers:
        for shape in sample.settings.openers:
            gain = analysis.opener_gain(sample, analysis.opener_trials(sample, shape.id), opener.id)
            figures[f"Actions that {opener.id}'s opener saves on {shape.id}"] = gain.value
    checks = game.checks(sample)
    return figures | {"Other checks that fail": sum(check.verdict == "fail" for check in checks)}
