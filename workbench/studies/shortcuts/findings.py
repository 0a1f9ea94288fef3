"""What the Shortcuts study found, in a designer's words and as checks."""

import math
import textwrap
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from workbench.engine.charts import Band, Mark, Plot
from workbench.engine.deals import Deal
from workbench.engine.estimates import Estimate, figure
from workbench.engine.metrics import MOST_DEALS_LISTED, UNSETTLED, WORST_FIRST, Check, Verdict, verdict_on
from workbench.engine.registry import game_named
from workbench.engine.shortcuts import Plan, Probe
from workbench.engine.words import counted
from workbench.studies.basis import FEWEST_SAMPLES, LINE_WIDTH, StudyResult, estimate_cells

_SENTENCES_IN_A_SUMMARY = 3
_LEAST_LEAD = 0.1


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
    values: np.ndarray = field(compare=False, repr=False)
    """Its figure for each puzzle."""
    cost: Estimate | None = None
    """How much worse it does than proper play."""
    chance: float | None = None
    """What a blind guess gets."""
    plan: Plan | None = None
    how: str = ""
    is_exact: bool = False
    grade: Estimate | None = None
    """The share in which it earns the top grade."""
    blind: Estimate | None = None
    """What random play gets."""
    lead: Estimate | None = None
    """How much better it does than random play."""
    good: float = 1
    """What proper play wins."""
    source: str = ""
    """For a best finding, the name of the one that it is."""

    @property
    def pays(self) -> bool:
        """Whether it surely beats random play, by 10 points and by a quarter of what proper play does."""
        if self.lead is None or self.chance is None or not self.lead.low > 0:
            return False
        return self.lead.value >= max((self.good - self.chance) / 4, _LEAST_LEAD)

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
        spread = (
            f"{self._amount(self.estimate.value)} in all, " * bool(self.unit)
            + f"95% interval {low} to {high}"
        )
        return "exact" if self.is_exact else f"{spread}, n={self.estimate.n:,}"

    @property
    def comparison_text(self) -> str:
        if self.chance is not None:
            blind = f"A blind guess gets {self.chance:.0%}"
            if self.blind:
                blind = f"Random play gets {self.chance:.0%} ({self.blind.low:.0%} to {self.blind.high:.0%})"
            graded = f" It earns the top grade in {self.grade.value:.0%}." if self.grade else ""
            good = f", and the planner {self.good:.0%}" if self.good < 1 else ""
            return f"{blind}{good}.{graded}"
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
        # A best finding is one of the others again, so only one of the two is told.
        sources = {found.source for found in self.loopholes}
        telling = [max(reversed(each), key=_weight) for each in self.by_probe().values()]
        telling = [found for found in telling if found.probe.name not in sources]
        telling.sort(key=_weight, reverse=True)
        checks = self.checks()
        failed = sum(check.verdict == "fail" for check in checks)
        tally = f"{failed} of {counted(len(checks), 'check')} {'fail' if failed > 1 else 'fails'}."
        tally = tally if failed else "No check fails."
        if unsure := sum(check.verdict == "unsure" for check in checks):
            tally += f" {unsure} {'are' if unsure > 1 else 'is'} unsure."
        sentences = [found.sentence for found in telling[:_SENTENCES_IN_A_SUMMARY]]
        if telling and telling[0].source:
            first = telling[0]
            told = f"{first.sentence} {first.how} {first.comparison_text}".rstrip()
            if first.pays or first.verdict == "fail" or first.is_exact:
                sentences[0] = told
            elif first.lead and first.lead.low > 0:
                sentences[0] = f"Only a weak shortcut was found. {told}"
            else:
                sentences[0] = f"No shortcut was found that pays. {first.sentence} {first.comparison_text}"
        return " ".join([*sentences, *([tally] if checks else [])])

    def plot(self) -> Plot:
        """Only shares, since a count of actions has no place on the same axis."""
        shares = [found for found in self.loopholes if not found.unit]
        marks = [
            Mark(
                found.probe.label,
                found.estimate.value if found.is_exact else found.estimate,
                found.group if len(self.groups) > 1 else "",
                tuple(
                    ShortcutDeal(deal.seed, deal.number, deal.options, plan=found.plan)
                    for deal in found.deals
                ),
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
            own = [found for found in self.loopholes if found.group == group]
            for found in own:
                words = f"{found.account} {found.how}"
                if same := [it for it in own if it.source == found.probe.name and not found.verdict]:
                    words = f"{found.sentence} This is {same[0].probe.name}, above."
                words = f"{(found.verdict or '').upper():<8}{found.probe.name}: {words}"
                lines.append(textwrap.fill(words, LINE_WIDTH, subsequent_indent=" " * 8))
            lines.append("")
        return "\n".join((*lines, textwrap.fill(f"In short: {self.summary}", LINE_WIDTH)))

    def checks(self) -> list[Check]:
        """One for each probe that has a limit, over all the groups in which it has one."""
        checks = []
        for name, each in self.by_probe().items():
            limited = [found for found in each if found.probe.limit]
            failing = [found for found in limited if found.verdict == "fail"]
            unsure = [found for found in limited if found.verdict == "unsure"]
            worst = (failing or unsure or limited or each)[-1]
            if worst.probe.limit and worst.verdict:
                value = (
                    worst.cost if worst.cost and worst.probe.limit.least_cost > -math.inf else worst.estimate
                )
                checks.append(
                    Check(
                        f"shortcut_{name}",
                        _title(limited),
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
                **estimate_cells("top_grade", found.estimate if found.probe.for_grade else found.grade),
                "chance": found.chance,
                "pays": found.pays if found.source else None,
                "source": found.source or None,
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


def _weight(found: Finding) -> tuple[bool, bool, bool, float]:
    """What misses its limit by most, and then the best rule: nearest its limit, or where it gains most."""
    limit, value, fails = found.probe.limit, found.estimate.value, found.verdict == "fail"
    is_hole = bool(found.source) and (fails or found.pays or found.is_exact)
    if limit and (fails or is_hole) and not found.unit and not math.isnan(value):
        return fails, is_hole, True, max(value - limit.most, limit.least - value if fails else -1)
    return fails, is_hole, False, found.lead.value if found.lead else 0


def _title(limited: list[Finding]) -> str:
    """Such as "Best rule's wins: at most 80% on Medium; at most 65% on Hard"."""
    groups: dict[str, list[str]] = {}
    for found in limited:
        groups.setdefault(found.limit_text, []).append(found.group)
    limits = (f"{limit} on {' and '.join(names)}" for limit, names in groups.items())
    return f"{limited[0].probe.label}: {'; '.join(limits)}"
