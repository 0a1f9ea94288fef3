"""Compares the puzzles that hold each piece with those that do not, and then deals without the leaders."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import median
from typing import Annotated

import numpy as np

from workbench.engine.errors import GameFault, ImpossibleSettings, InputError
from workbench.engine.metrics import MOST_DEALS_LISTED, Metric
from workbench.engine.settings import Settings
from workbench.engine.words import counted
from workbench.studies.basis import MOST_SAMPLES, Basis, metric_named
from workbench.studies.measuring import Unfit, variant
from workbench.studies.pieces.effects import FEWEST_HOLDERS, Comparison, Gap, paired_gap
from workbench.studies.pieces.findings import VERDICT_WORDS, Effect, PieceEffects, allowance
from workbench.studies.pieces.tables import Look, Pieces, Sighting, pieces_of
from workbench.studies.sampling.batches import run_numbers
from workbench.studies.study import METRIC, Input, Job, study

USUAL_HOLDERS = 100
"""With no count given, the sample grows until a typical piece is in this many puzzles."""
MOST_GROWTH = 10
LEADERS_EACH_WAY = 4

_USUAL_COUNT = 2000
_FIRST_LOOK = 500
# Pieces that must be dealt without, to be compared at all, share this many times the sample.
_REDEALS = 8
_FEWEST_REDEALT = 40
# A check takes enough puzzles for the effect that was found to be this many standard errors.
_CHECK_STRENGTH = 5
_MOST_FRESH = 3
_SIZED_AT, _COMPARED_AT, _REDEALT_AT, _FOUND_AT = 0.05, 0.55, 0.7, 0.85

_TABLE = Input("--table", "The table of pieces, such as deck. Default: the game's first.")


@study(
    "pieces",
    "Which pieces matter?",
    "Comparing the pieces",
    _USUAL_COUNT,
    "Puzzles to compare.",
    usual=f"{_USUAL_COUNT}, or a one-file game's check_samples, or more if each piece is in few",
)
def pieces(
    job: Job, metric: Annotated[str | None, METRIC] = None, table: Annotated[str | None, _TABLE] = None
) -> PieceEffects:
    """Find the cards or other pieces that move a metric, and confirm them by dealing without them."""
    chosen = metric_named(job.game, metric)
    if chosen.is_shortcut:
        raise InputError(
            f"“{chosen.label}” comes from a search over many puzzles. Choose a figure of one puzzle."
        )
    return _Inquiry(job, pieces_of(job.game, table), chosen).result()


class _Inquiry:
    def __init__(self, job: Job, pieces: Pieces, metric: Metric) -> None:
        self._job, self._pieces, self._metric = job, pieces, metric

    def result(self) -> PieceEffects:
        pieces, metric = self._pieces, self._metric
        basis, sightings = self._sample()
        values = _values(sightings)
        numbers = np.flatnonzero(~np.isnan(values)) + 1
        about = (
            basis,
            metric,
            pieces.table.name,
            pieces.noun,
            metric.estimate(values),
            tuple(values.tolist()),
        )
        if not len(numbers):
            return PieceEffects(*about, (), (), ())
        comparison = Comparison([sightings[number - 1] for number in numbers], len(pieces.all))
        # A game may draw its pieces during play, or keep them in a form that names none.
        is_unseen = not any(comparison.holders)
        holders = [numbers if is_unseen else numbers[places] for places in comparison.holders]
        direct = {place: gap for place in range(len(holders)) if (gap := comparison.gap(place))}
        tied = [
            place for place, held in enumerate(holders) if place not in direct and len(held) >= FEWEST_HOLDERS
        ]
        redealt = self._redealt(basis, {place: holders[place] for place in tied}, values)
        gaps = direct | {place: gap for place, gap in redealt.items() if isinstance(gap, Gap)}

        def judged(place: int) -> Effect:
            piece, held, gap = pieces.all[place], holders[place], gaps.get(place)
            telling = held[np.argsort(values[held - 1] * (-1 if gap and gap.value > 0 else 1), kind="stable")]
            effect = Effect(piece, len(held), "too few", numbers=tuple(telling[:MOST_DEALS_LISTED].tolist()))
            if isinstance(unfit := redealt.get(place), Unfit):
                return replace(effect, verdict="needed", remark=unfit.reason)
            if gap is None:
                return effect if len(held) else replace(effect, verdict="not dealt")
            found = gap.estimate(len(gaps))
            return replace(
                effect, estimate=found, verdict="noise" if found.low <= 0 <= found.high else "untested"
            )

        order = sorted(range(len(holders)), key=lambda place: -gaps[place].strength if place in gaps else 0)
        effects = {place: judged(place) for place in order}
        clear = [place for place in order if effects[place].verdict == "untested"]
        followers = comparison.followers([place for place in clear if place in direct])
        for place, stronger in followers.items():
            remark = f"“{pieces.all[stronger].name}” accounts for most of its effect."
            effects[place] = replace(effects[place], verdict="follows", remark=remark)
        ways = ([p for p in clear if p not in followers and effects[p].rises == way] for way in (True, False))
        wanted = {
            place: _check_size(gaps[place], comparison.spread if place in direct else None)
            for way in ways
            for place in way[:LEADERS_EACH_WAY]
        }
        effects |= self._checked(basis, effects, wanted, is_unseen)
        ranked = sorted(effects.values(), key=lambda effect: list(VERDICT_WORDS).index(effect.verdict))
        allowed_for = tuple(comparison.allowed_for) if direct else ()
        return PieceEffects(
            *about, tuple(ranked), allowed_for, self._notes(allowed_for, len(direct), len(gaps))
        )

    def _notes(self, allowed_for: Sequence[str], direct: int, compared: int) -> tuple[str, ...]:
        noun, puzzle = self._pieces.noun, self._job.game.noun
        usual = f"The {puzzle}s that hold each {noun} are set against the rest{allowance(allowed_for)}."
        notes = [usual, self._pieces.table.note] if direct else []
        if compared > direct:
            notes.append(
                f"For {counted(compared - direct, noun)} there were too few like {puzzle}s to compare with, "
                f"so the same {puzzle}s were dealt again without each."
            )
        return tuple(filter(None, notes))

    def _seen(
        self, basis: Basis, numbers: Sequence[int], settings: Settings | None = None, measures: bool = True
    ) -> list[Sighting]:
        series, runner = basis.series(settings or self._job.game.settings), self._job.runner
        look, found = Look(self._pieces.table.name, self._metric.name if measures else None), []
        for chunk in run_numbers(series, look, numbers, runner.workers):
            found += chunk
            runner.advance(len(chunk))
        return found

    def _sample(self) -> tuple[Basis, list[Sighting]]:
        """Its size goes by how often pieces are dealt, and never by what they seem to do."""
        job, basis, first = self._job, self._job.basis(), []
        if not job.count_was_given:
            job.runner.stage(size := min(_FIRST_LOOK, basis.count), _SIZED_AT)
            first = self._seen(basis, range(1, size + 1))
            held = Counter(piece for each in first if each.value is not None for piece in each.pieces)
            enough = 100 * math.ceil(USUAL_HOLDERS * size / median(held.values() or [size]) / 100)
            basis = basis.resized(min(max(enough, basis.count), MOST_GROWTH * basis.count, MOST_SAMPLES))
        job.runner.stage(basis.count - len(first), _COMPARED_AT)
        return basis, first + self._seen(basis, range(len(first) + 1, basis.count + 1))

    def _without(
        self, basis: Basis, place: int, numbers: Sequence[int], held: np.ndarray
    ) -> Gap | Unfit | None:
        settings = variant(self._job.game, self._pieces.without(self._pieces.all[place]))
        if isinstance(settings, Unfit):
            return settings
        try:
            return paired_gap(held, _values(self._seen(basis, numbers, settings)))
        except (ImpossibleSettings, GameFault) as error:  # A game's own code may count on a row.
            return Unfit(str(error))

    def _redealt(
        self, basis: Basis, holders: dict[int, np.ndarray], values: np.ndarray
    ) -> dict[int, Gap | Unfit | None]:
        """For pieces that every like puzzle holds."""
        most = max(_REDEALS * basis.count // max(len(holders), 1), _FEWEST_REDEALT)
        taken = {place: numbers[:most] for place, numbers in holders.items()}
        self._job.runner.stage(sum(map(len, taken.values())), _REDEALT_AT)
        return {
            place: self._without(basis, place, it.tolist(), values[it - 1]) for place, it in taken.items()
        }

    def _checked(
        self, basis: Basis, effects: dict[int, Effect], wanted: dict[int, int], is_unseen: bool
    ) -> dict[int, Effect]:
        """On fresh puzzles, so that a leader is not judged on the luck that picked it."""
        if not wanted:
            return {}
        fresh, runner = basis.fresh("check"), self._job.runner
        size = max(math.ceil(count * basis.count / effects[place].holders) for place, count in wanted.items())
        numbers = range(1, min(size, _MOST_FRESH * basis.count) + 1)
        runner.stage(len(numbers), _FOUND_AT)
        dealt = list(zip(numbers, self._seen(fresh, numbers, measures=False), strict=True))
        holders = {
            place: [number for number, seen in dealt if is_unseen or place in seen.pieces][:count]
            for place, count in wanted.items()
        }
        needed = sorted({number for held in holders.values() for number in held})
        runner.stage(len(needed) + sum(map(len, holders.values())), 1)
        values = dict(zip(needed, _values(self._seen(fresh, needed)), strict=True))
        checked = {}
        for place, held in holders.items():
            effect, gap = (
                effects[place],
                self._without(fresh, place, held, np.array([values[n] for n in held])),
            )
            if isinstance(gap, Gap):
                check = gap.estimate(len(wanted))
                agrees = check.low > 0 if effect.rises else check.high < 0
                checked[place] = replace(
                    effect, check=check, verdict="confirmed" if agrees else "unconfirmed"
                )
            elif gap:
                checked[place] = replace(effect, remark=f"Nothing can be dealt without it. {gap.reason}")
        return checked


def _check_size(gap: Gap, spread: float | None) -> int:
    """`spread` is that of one puzzle's figure. Without it, the gap is one of pairs already."""
    of_a_pair = gap.error * math.sqrt(gap.n) if spread is None else spread * math.sqrt(2)
    return max(math.ceil(round(_CHECK_STRENGTH * of_a_pair / gap.value, 6) ** 2), _FEWEST_REDEALT)


def _values(sightings: Sequence[Sighting]) -> np.ndarray:
    return np.array([each.value for each in sightings], float)
