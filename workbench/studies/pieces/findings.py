"""What the study of pieces found, in a designer's words."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any, Literal

from workbench.engine.charts import Mark, Plot
from workbench.engine.deals import Deal
from workbench.engine.estimates import Estimate, figure
from workbench.engine.metrics import Metric
from workbench.engine.registry import game_named
from workbench.engine.words import counted, first_few, humanised, joined
from workbench.studies.basis import LINE_WIDTH, StudyResult, estimate_cells
from workbench.studies.differences import difference_text, signed
from workbench.studies.pieces.effects import FEWEST_HOLDERS
from workbench.studies.pieces.tables import Piece

Verdict = Literal[
    "confirmed", "untested", "unconfirmed", "follows", "noise", "too few", "needed", "not dealt"
]
VERDICT_WORDS: dict[Verdict, str] = {
    "confirmed": "confirmed",
    "untested": "stands out",
    "unconfirmed": "not confirmed",
    "follows": "follows another",
    "noise": "only noise",
    "too few": "too few to tell",
    "needed": "cannot be left out",
    "not dealt": "not dealt",
}
"""From the most telling."""

MOST_SHOWN = 12
_MOST_NAMED = 4
_NUMBERS_PRINTED = 3
_SUCCESS = re.compile(r"(^|_)(wins?|solved)(_|$)")


@dataclass(frozen=True, slots=True)
class Effect:
    piece: Piece
    holders: int
    verdict: Verdict
    estimate: Estimate | None = None
    """The metric with the piece, less the metric without it."""
    numbers: tuple[int, ...] = ()
    """Of the puzzles that hold it, from the one that shows its effect most."""
    check: Estimate | None = None
    """The same difference on fresh puzzles that hold it, each dealt again without it."""
    remark: str = ""

    @property
    def rises(self) -> bool:
        return self.estimate is not None and self.estimate.value > 0


@dataclass(frozen=True, repr=False)
class PieceEffects(StudyResult):
    study = "pieces"
    metric: Metric
    table_name: str
    noun: str
    present: Estimate
    values: tuple[float, ...]
    """Each puzzle's figure, from number 1."""
    effects: tuple[Effect, ...]
    """By verdict, and then from the strongest."""
    allowed_for: tuple[str, ...]
    notes: tuple[str, ...]
    """On how the pieces were compared."""

    def having(self, *verdicts: Verdict) -> list[Effect]:
        return [effect for effect in self.effects if effect.verdict in verdicts]

    @property
    def confirmed(self) -> list[Effect]:
        return self.having("confirmed")

    @property
    def compared(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.estimate]

    @property
    def leading(self) -> list[Effect]:
        """Those of the plot: all that were dealt without, and the next strongest."""
        return self.compared[: max(MOST_SHOWN, sum(effect.check is not None for effect in self.effects))]

    @property
    def puzzle_noun(self) -> str:
        return game_named(self.basis.game).noun

    def deals(self, effect: Effect) -> tuple[Deal, ...]:
        return tuple(map(self.basis.deal, effect.numbers))

    def describe(self, number: int) -> str:
        """A line for a list of puzzles."""
        value = figure(self.values[number - 1], self.metric.is_rate)
        return f"{humanised(self.puzzle_noun)} {number}: “{self.metric.label}” is {value}"

    def worded(self, estimate: Estimate | None) -> str:
        return difference_text(estimate, self.metric) if estimate else ""

    @property
    def question(self) -> str:
        return f"Which {self.noun}s move “{self.metric.label}”?"

    @property
    def summary(self) -> str:
        return " ".join(self.paragraphs)

    @property
    def paragraphs(self) -> list[str]:
        """The answer, how far it can be trusted, and how it was reached."""
        parts = (self._answer(), self._limits(), self._method())
        return [" ".join(sentences) for sentences in parts if sentences]

    def _answer(self) -> list[str]:
        label, puzzles, compared = f"“{self.metric.label}”", self.basis.puzzles, self.compared
        if not self.present.n:
            return [f"{label} applies to none of {puzzles}. Choose another figure."]
        stands = f"{label} is {figure(self.present.value, self.metric.is_rate)} in {puzzles}"
        if compared and all(it.estimate and it.estimate.low == it.estimate.high == 0 for it in compared):
            return [f"{stands}, whichever {self.noun}s they hold. Try another figure."]
        found = [self._moved(rises) for rises in (True, False)]
        found += [f"Dealing fresh {self.puzzle_noun}s without each bore that out."] * bool(self.confirmed)
        if untested := self.having("untested"):
            found.append(f"Standing out, but not put to that test: {_names(untested)}.")
        if doubtful := self.having("unconfirmed"):
            found.append(f"Dealing without {_names(doubtful)} did not bear out what the sample suggested.")
        if any(found):
            return [f"{stands}.", *filter(None, found)]
        if len(compared) <= len(self.having("too few")):
            return [f"{stands}. That is too little to tell which {self.noun}s matter."]
        return [f"{stands}. Of the {counted(len(compared), self.noun)} compared, none clearly moves it."]

    def _moved(self, rises: bool) -> str:
        sizes = [
            f"“{it.piece.name}” by {self._size(it.estimate.value)}"
            for it in self.confirmed
            if it.estimate and it.rises == rises
        ]
        ending = "s" * (len(sizes) == 1)
        does = f"{'raise' if rises else 'lower'}{ending} it"
        if self.metric.is_rate and _SUCCESS.search(self.metric.name):
            group = self.basis.options.get(game_named(self.basis.game).group_option or "")
            does = f"make{ending} {humanised(group) if group else 'the game'} "
            does += "easier" if rises else "harder"
        return f"{counted(len(sizes), self.noun)} {does}: {joined(sizes)}." if sizes else ""

    def _size(self, value: float) -> str:
        return signed(value, self.metric).lstrip("+−") + " points" * self.metric.is_rate

    def _limits(self) -> list[str]:
        noun, puzzle, sentences = self.noun, self.puzzle_noun, []
        reaches = [it.estimate.high - it.estimate.value for it in self.having("noise") if it.estimate]
        if reaches and median(reaches):
            usual = counted(round(median(it.holders for it in self.having("noise"))), puzzle)
            sentences.append(
                f"A typical {noun} is in {usual}, so an effect under about {self._size(median(reaches))} "
                "may be missed. Four times the sample halves that."
            )
        if few := self.having("too few"):
            sentences.append(
                f"Too little to tell, with under {FEWEST_HOLDERS} {puzzle}s each: {_names(few)}. "
                "Take a larger sample."
            )
        if needed := self.having("needed"):
            sentences.append(f"Nothing can be dealt without {_names(needed)}.")
        if absent := self.having("not dealt"):
            sentences.append(f"In none of these {puzzle}s: {_names(absent)}.")
        return sentences if self.present.n else []

    def _method(self) -> list[str]:
        if not self.compared:
            return []
        compared = counted(len(self.compared), self.noun)
        return [*self.notes, f"The intervals are widened for the {compared} compared."]

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "piece": effect.piece.id,
                "name": effect.piece.name,
                "puzzles": effect.holders,
                **estimate_cells("effect", effect.estimate),
                **estimate_cells("check", effect.check),
                "verdict": effect.verdict,
                "remark": effect.remark or None,
                "numbers": list(effect.numbers),
            }
            for effect in self.effects
        ]

    def details(self) -> dict[str, Any]:
        return {
            "metric": self.metric.name,
            "table": self.table_name,
            **estimate_cells("present", self.present),
            "allowed_for": list(self.allowed_for),
        }

    def table(self) -> list[tuple[str, ...]]:
        def cells(it: Effect) -> tuple[str, ...]:
            figures = f"{it.holders:,}", self.worded(it.estimate), self.worded(it.check)
            numbers = ", ".join(map(str, it.numbers[:_NUMBERS_PRINTED]))
            return it.piece.name, it.piece.id, *figures, VERDICT_WORDS[it.verdict], numbers

        headings = (
            f"{humanised(self.puzzle_noun)}s",
            "Effect",
            "Checked without it",
            "Verdict",
            "See numbers",
        )
        return [(humanised(self.noun), "Id", *headings), *map(cells, self.leading)]

    def text(self) -> str:
        remarks = [f"{it.piece.name}: {it.remark}" for it in self.effects if it.remark][:MOST_SHOWN]
        wrapped = [textwrap.fill(words, LINE_WIDTH) for words in (*self.paragraphs, *remarks)]
        return "\n\n".join([self.table_text()] * bool(self.compared) + wrapped)

    def plot(self) -> Plot:
        marks = [
            Mark(
                f"{place}. {it.piece.name}",
                it.estimate,
                deals=self.deals(it),
                flagged=it.verdict == "confirmed",
                note=f"In {counted(it.holders, self.puzzle_noun)}: {VERDICT_WORDS[it.verdict]}.",
            )
            for place, it in enumerate(self.leading, start=1)
            if it.estimate
        ]
        return Plot(
            "bars",
            marks,
            humanised(self.noun),
            f"Change in “{self.metric.label}” with the {self.noun}",
            self.metric.is_rate,
            horizontal=True,
            flag_label="Confirmed" if self.confirmed else "",
            caption="" if marks else "There is too little to tell.",
        )


def _names(effects: Sequence[Effect]) -> str:
    return first_few([f"“{effect.piece.name}”" for effect in effects], _MOST_NAMED)
