"""Shortcuts as a declared study, with its plot and its text."""

import math
import textwrap
from dataclasses import dataclass
from typing import Annotated

from workbench.engine.charts import Band, Mark, Plot
from workbench.engine.deals import Deal
from workbench.engine.shortcuts import Plan
from workbench.studies.basis import LINE_WIDTH
from workbench.studies.measuring import STEPS
from workbench.studies.shortcuts import shortcuts as searching
from workbench.studies.shortcuts.findings import Shortcuts
from workbench.studies.study import Input, Job, study

_EFFORT = Input("--effort", "Multiplies the routines that the search tries.")


@dataclass(frozen=True, slots=True)
class ShortcutDeal(Deal):
    """A puzzle on which a shortcut is to be replayed, if it has moves."""

    plan: Plan | None = None


class ShownShortcuts(Shortcuts):
    def plot(self) -> Plot:
        """Only shares, since a count of actions has no place on the same axis."""
        shares = [found for found in self.loopholes if not found.unit]
        marks = [
            Mark(
                found.probe.label,
                found.estimate.value if found.is_exact else found.estimate,
                found.group if len(self.groups) > 1 else "",
                tuple(ShortcutDeal(deal.seed, deal.number, deal.options, found.plan) for deal in found.deals),
                flagged=found.verdict == "fail",
                note=found.sentence,
            )
            for found in shares
        ]
        # Each group has limits of its own, and a row has room for one.
        bands = [
            Band(limit.least, limit.most, "Allowed", at=found.probe.label)
            for found in (shares if len(self.groups) == 1 else ())
            if (limit := found.probe.limit) and (math.isfinite(limit.least) or math.isfinite(limit.most))
        ]
        flag = "Fails its check" if any(mark.flagged for mark in marks) else ""
        return Plot(
            "bars", marks, "Shortcut", "How often it works", True, bands, horizontal=True, flag_label=flag
        )

    def text(self) -> str:
        lines = []
        for group in self.groups:
            for found in (each for each in self.loopholes if each.group == group):
                words = f"{(found.verdict or '').upper():<6}{found.account} {found.how}"
                lines.append(textwrap.fill(words, LINE_WIDTH, subsequent_indent=" " * 8))
            lines.append("")
        return "\n".join((*lines, textwrap.fill(self.summary, LINE_WIDTH)))


@study("shortcuts", "Shortcuts", "Looking for shortcuts", counted="Puzzles a difficulty.")
def shortcuts(job: Job, effort: Annotated[float, _EFFORT] = 1) -> ShownShortcuts:
    """Find what a player can get away with, at every difficulty unless one is named."""
    job.runner.stage(STEPS, 1)
    found = searching.shortcuts(
        type(job.game),
        job.design,
        effort,
        seed=job.seed,
        options=job.options,
        count=job.count,
        workers=job.runner.workers,
        progress=job.runner.advance,
    )
    return ShownShortcuts(**vars(found))
