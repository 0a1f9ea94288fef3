"""Close it as a study: what it changed, what that cost, and what to try where it could not."""

import textwrap
from dataclasses import dataclass, replace
from typing import Annotated, Any

import numpy as np

from workbench.design.changes import shown
from workbench.engine.charts import Band, Mark, Plot
from workbench.engine.editing.edits import edited
from workbench.engine.errors import ImpossibleSettings
from workbench.engine.metrics import Metric
from workbench.engine.targets import read_target
from workbench.players.shortcuts.plans import shares
from workbench.studies.basis import LINE_WIDTH, StudyResult, estimate_cells, settings_in_play
from workbench.studies.compare import compare
from workbench.studies.differences import paired
from workbench.studies.hardening.closing import Closer, Closing
from workbench.studies.measuring import Unfit, variant
from workbench.studies.ranges import read_ranges
from workbench.studies.rank import nudged
from workbench.studies.shortcuts.trials import Trials
from workbench.studies.study import Input, Job, study

_PUZZLES_COMPARED = 100
_PUZZLES_GLANCED_AT = 12
_SETTINGS_NAMED = 3

_MOST = Input("--most", "The most that the best rule may win, such as 35%.", "SHARE")
_GRADE = Input("--grade", "Go by top grades, and not by wins.")


@dataclass(frozen=True, repr=False)
class Hardening(StudyResult):
    study = "harden"
    most: float
    closings: tuple[Closing, ...]
    edits: dict[str, object]

    @property
    def reached(self) -> bool:
        return all(each.after.estimate.value <= self.most for each in self.closings)

    @property
    def falls_short(self) -> bool:
        return not self.reached

    @property
    def question(self) -> str:
        return "How well does the best rule do, before and after?"

    @property
    def paragraphs(self) -> list[str]:
        return [self._told(closing) for closing in self.closings]

    @property
    def summary(self) -> str:
        return " ".join(self.paragraphs)

    def _told(self, closing: Closing) -> str:
        before, after, most = closing.before, closing.after, f"{self.most:.0%}"
        words = [f"{before.sentence[:-1]} ({before.interval_text})."]
        words += [before.how if before.estimate.value > self.most else f"That is within {most} already."]
        if closing.foils is not None:
            change = f"from {before.estimate.value:.0%} to {after.estimate.value:.0%}"
            words[0] = f"The best rule went {change}. Before: {words[0]}"
            words += [f"Now a fresh search finds {after.estimate.value:.0%} ({after.interval_text})."]
            words += [f"Its best rule: {after.how}"] * bool(after.lead and after.lead.low > 0)
            words += [after.comparison_text]
            words += [f"Dealing draws about {closing.candidates:.1f} candidates for each that it keeps."]
            words += [f"That meets {most}, for every rule that was tried."] * (
                after.estimate.high <= self.most
            )
        if after.estimate.value <= self.most < after.estimate.high:
            words += [f"The interval reaches past {most}, so more samples may say otherwise."]
        elif after.estimate.value > self.most and closing.obstacle:
            words += [f"Choosing among deals cannot reach {most}: {closing.obstacle}."]
            words += [f"Its floor is {closing.floor:.0%}."] if (closing.floor or 0) > self.most else []
        elif after.estimate.value > self.most:
            words += [f"That is still over {most}. Close it again, with more samples, to go on."]
        return " ".join(filter(None, [*words, closing.remarks]))

    def text(self) -> str:
        return "\n\n".join(textwrap.fill(paragraph, LINE_WIDTH) for paragraph in self.paragraphs)

    def plot(self) -> Plot:
        marks = [
            Mark(found.group.capitalize(), found.estimate, side, note=found.how)
            for each in self.closings
            for side, found in (("Before", each.before), ("After", each.after))
        ]
        bands = [Band(0, self.most, f"At most {self.most:.0%}")]
        return Plot("bars", marks, "Puzzles", self.closings[0].before.probe.label, True, bands)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "group": each.before.group,
                **estimate_cells("before", each.before.estimate),
                **estimate_cells("after", each.after.estimate),
                "floor": each.floor,
                "candidates": each.candidates,
                "rule_before": each.before.how,
                "rule_after": each.after.how,
            }
            for each in self.closings
        ]

    def details(self) -> dict[str, Any]:
        return {"most": self.most, "reached": self.reached, "edits": self.edits}


@study("harden", "Close it", "Closing the shortcut", 400, "Puzzles that score each search.", applies=True)
def harden(job: Job, most: Annotated[str, _MOST], grade: Annotated[bool, _GRADE] = False) -> Hardening:
    """Change the design so that its best shortcut pays less, at every difficulty unless one is named."""
    share = read_target(f"share<{most}", lambda name: Metric(name, "The best rule's share", True)).high
    (basis, groups), trials = job.groups(), Trials(job.game, job.runner)
    closings, foils, edits = [], list(job.game.settings.foils), dict[str, object]()
    for place, group in enumerate(groups):
        closer, remarks = Closer(trials, group, share, grade), []
        closing = closer.closed(place / len(groups), (place + 1) / len(groups))
        if closing.foils is not None:
            foils = closer.with_foils(foils, closing.foils)
            edits[f"{job.game.name}.foils"] = [foil.model_dump() for foil in foils]
            remarks.append(_what_else_moved(job, closing, edits))
        if closing.obstacle and closing.after.estimate.value > share:
            remarks.append(_settings_to_try(trials, closing))
        closings.append(replace(closing, remarks=" ".join(remarks)))
    return Hardening(basis, share, tuple(closings), edits)


def _what_else_moved(job: Job, closing: Closing, edits: dict[str, object]) -> str:
    how: dict[str, Any] = {"options": closing.basis.options, "count": min(job.count, _PUZZLES_COMPARED)}
    how |= {"seed": job.seed, "workers": job.runner.workers, "progress": lambda _: job.runner.advance(0)}
    result = compare(type(job.game), job.design.edited(edits), job.design, **how)
    moved = "; ".join(f"{each.metric.label} {' → '.join(each.figures)}" for each in result.clear)
    return (
        f"What else moved: {moved}." if moved else f"No other metric clearly moved in {result.basis.puzzles}."
    )


def _settings_to_try(trials: Trials, closing: Closing) -> str:
    """Each is nudged for a glance at the best rule, and the leaders are tried on other puzzles."""
    plan, for_grade = closing.before.plan, closing.before.probe.for_grade
    game = type(trials.game)(edited(trials.game.settings, {"foils": []}))  # With them, dealing is slower.

    def figures(edit: dict[str, object], purpose: str, count: int) -> np.ndarray:
        basis, settings = closing.basis.fresh(purpose).resized(count), variant(game, edit)
        try:
            if not isinstance(settings, Unfit):
                return shares(replace(trials, game=type(game)(settings)).run(basis, [plan])[plan], for_grade)
        except ImpossibleSettings:
            pass
        return np.ones(count)

    rules = (it for it in settings_in_play(game, closing.basis.options) if not it.is_yardstick)
    ranges = read_ranges(game, [it.path for it in rules if it.kind != "weight"], closing.basis.options)
    changes = [(varied.setting, value) for varied in ranges for value in nudged(varied)]
    changes.sort(key=lambda pair: figures({pair[0].path: pair[1]}, "glance", _PUZZLES_GLANCED_AT).mean())
    now, named = figures({}, "settings", _PUZZLES_COMPARED), []
    for setting, value in changes[:_SETTINGS_NAMED]:
        then = figures({setting.path: value}, "settings", _PUZZLES_COMPARED)
        if paired(now, then).estimate.high < 0:
            named.append(f"{setting.path} at {shown(value)} ({then.mean():.0%})")
    if not named:
        return "No one setting clearly weakens that rule."
    return f"Settings that would weaken that rule, from {now.mean():.0%} unfoiled: {'; '.join(named)}."
