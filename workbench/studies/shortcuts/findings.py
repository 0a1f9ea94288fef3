"""What the Shortcuts study found, in a designer's words and as checks."""

import math
import textwrap
from dataclasses import dataclass
from typing import Any

from workbench.engine.charts import Band, Mark, Plot
from workbench.engine.deals import Deal
from workbench.engine.estimates import Estimate, figure
from workbench.engine.metrics import MOST_DEALS_LISTED, UNSETTLED, WORST_FIRST, Check, Verdict, verdict_on
from workbench.engine.registry import game_named
from workbench.engine.shortcuts import Plan, Probe
from workbench.engine.words import counted
from workbench.studies.basis import FEWEST_SAMPLES, LINE_WIDTH, StudyResult, estimate_cells

_SENTENCES_IN_A_SUMMARY = 3


@dataclass(frozen=True, slots=True)
class Finding:
    """One probe's answer for one group."""

    probe: Probe
    group: str
    """In a sentence: "Hard", or "runs" in a game with no groups."""
    estimate: Estimate
    """The share won, or the mean count of a unit. An exact share has an interval of no width and n=0."""
    deals: tuple[Deal, ...]
    """Where it works best."""
    cost: Estimate | None = None
    """How much worse it does than proper play."""
    chance: float | None = None
    """What a blind guess gets."""
    plan: Plan | None = None
    how: str = ""
    is_exact: bool = False

    @property
    def unit(self) -> str:
        return getattr(self.probe, "unit", "")

    @property
    def sentence(self) -> str:
        if math.isnan(self.estimate.value):
            return f"{self.probe.label}: none of the sampled {self.group} applies."
        words = self.probe.claim.replace("{share}", self._amount(self.estimate.value))
        words = words.replace("{cost}", self._gap(self.cost.value) if self.cost else "")
        return words.replace("{group}", self.group).removesuffix(".") + "."

    @property
    def interval_text(self) -> str:
        low, high = (figure(end, not self.unit) for end in (self.estimate.low, self.estimate.high))
        return "exact" if self.is_exact else f"95% interval {low} to {high}, n={self.estimate.n:,}"

    @property
    def comparison_text(self) -> str:
        if self.chance is not None:
            return f"A blind guess gets {self.chance:.0%}."
        if self.cost is None or not self.cost.n:
            return ""
        low, high = (f"{end * (1 if self.unit else 100):z.1f}" for end in (self.cost.low, self.cost.high))
        return f"Against proper play it costs {self._gap(self.cost.value)} ({low} to {high})."

    @property
    def limit_text(self) -> str:
        if (limit := self.probe.limit) is None:
            return ""
        parts = (
            ("at least", limit.least, self._amount),
            ("at most", limit.most, self._amount),
            ("a cost of at least", limit.least_cost, self._gap),
        )
        return " and ".join(f"{words} {text(bound)}" for words, bound, text in parts if math.isfinite(bound))

    @property
    def account(self) -> str:
        """The sentence, with all that it rests on."""
        words = [f"{self.sentence[:-1]} ({self.interval_text}).", self.comparison_text]
        words += [f"Wanted: {self.limit_text}."] if self.limit_text else []
        words += [UNSETTLED] if self.verdict == "unsure" else []
        return " ".join(filter(None, words))

    @property
    def verdict(self) -> Verdict | None:
        """A handful of puzzles settles nothing. A limit of "never" holds until a puzzle breaks it."""
        if (limit := self.probe.limit) is None:
            return None
        if not self.is_exact and self.estimate.n < FEWEST_SAMPLES:
            return "unsure"
        bounds = [(self.estimate, limit.least, limit.most)] if self.estimate.value or limit.most else []
        if self.cost and limit.least_cost > -math.inf:
            bounds.append((self.cost, limit.least_cost, math.inf))
        return min((verdict_on(*each) for each in bounds), key=WORST_FIRST.index, default="pass")

    def _amount(self, value: float) -> str:
        return f"{value:z.1f} {self.unit}s" if self.unit else f"{value:z.0%}"

    def _gap(self, value: float) -> str:
        return self._amount(value) if self.unit else counted(round(value * 100), "point")


@dataclass(frozen=True, slots=True)
class ShortcutDeal(Deal):
    """A puzzle on which a shortcut is to be replayed, if it has moves."""

    plan: Plan | None = None


@dataclass(frozen=True, repr=False)
class Shortcuts(StudyResult):
    study = "shortcuts"
    loopholes: tuple[Finding, ...]
    """Group by group, in the game's order."""

    @property
    def question(self) -> str:
        return "What can a player get away with?"

    @property
    def groups(self) -> list[str]:
        return list(dict.fromkeys(found.group for found in self.loopholes))

    def by_probe(self) -> dict[str, list[Finding]]:
        gathered: dict[str, list[Finding]] = {}
        for found in self.loopholes:
            gathered.setdefault(found.probe.name, []).append(found)
        return gathered

    @property
    def summary(self) -> str:
        """The first few probes, those that fail before the rest, each in the last group that it fails in."""

        def unbroken(found: Finding) -> bool:
            return found.verdict != "fail"

        telling = sorted(
            (min(reversed(each), key=unbroken) for each in self.by_probe().values()), key=unbroken
        )
        checks = self.checks()
        failed = sum(check.verdict == "fail" for check in checks)
        tally = f"{failed or 'None'} of {counted(len(checks), 'check')} {'fail' if failed > 1 else 'fails'}."
        if unsure := sum(check.verdict == "unsure" for check in checks):
            tally += f" {unsure} {'are' if unsure > 1 else 'is'} unsure."
        sentences = [found.sentence for found in telling[:_SENTENCES_IN_A_SUMMARY]]
        return " ".join([*sentences, *([tally] if checks else [])])

    def checks(self) -> list[Check]:
        """One for each probe that has a limit, over all the groups in which it has one."""
        checks = []
        for name, each in self.by_probe().items():
            limited = [found for found in each if found.probe.limit]
            failing = [found for found in limited if found.verdict == "fail"]
            worst = (failing or [found for found in limited if found.verdict == "unsure"] or limited or each)[
                -1
            ]
            if worst.probe.limit and worst.verdict:
                value = (
                    worst.cost if worst.cost and worst.probe.limit.least_cost > -math.inf else worst.estimate
                )
                checks.append(
                    Check(
                        f"shortcut_{name}",
                        worst.probe.limit.title,
                        worst.verdict,
                        " ".join(found.account for found in limited)
                        + (f" {worst.how}" if failing and worst.how else ""),
                        None if math.isnan(value.value) else value.value,
                        worst.deals[:MOST_DEALS_LISTED],
                    )
                )
        return checks

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "name": found.probe.name,
                "group": found.group,
                "label": found.probe.label,
                "finding": found.sentence,
                **estimate_cells("figure", found.estimate),
                "unit": found.unit or "share",
                "n": None if found.is_exact else found.estimate.n,
                **estimate_cells("cost", found.cost),
                "chance": found.chance,
                "limit": found.limit_text or None,
                "verdict": found.verdict,
                "how": found.how,
                "numbers": [deal.number for deal in found.deals],
            }
            for found in self.loopholes
        ]

    def details(self) -> dict[str, Any]:
        passed = all(found.verdict != "fail" for found in self.loopholes)
        return {"groups": self.groups, "noun": game_named(self.basis.game).noun, "passed": passed}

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
