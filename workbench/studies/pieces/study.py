"""Compares the puzzles that hold each piece with those that do not, and then deals without the leaders."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from functools import partial
from statistics import median
from typing import Annotated

import numpy as np

from workbench.engine.errors import GameFault, ImpossibleSettings, InputError
from workbench.engine.metrics import MOST_DEALS_LISTED, Metric
from workbench.engine.settings import Settings
from workbench.engine.streams import Stream
from workbench.engine.words import counted, joined
from workbench.studies.basis import MOST_SAMPLES, Basis, metric_named
from workbench.studies.measuring import Unfit, variant
from workbench.studies.pieces.effects import FEWEST_HOLDERS, Comparison, Gap, paired_gap
from workbench.studies.pieces.findings import VERDICT_WORDS, Effect, PieceEffects
from workbench.studies.pieces.tables import Look, Piece, Pieces, Sighting, pieces_of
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
_ORDERS = 10
_SIZED_AT, _COMPARED_AT, _REDEALT_AT = 0.05, 0.45, 0.55

Figures = np.ndarray | Unfit
Pairs = list[tuple[np.ndarray, Figures]]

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
        present, figures = metric.estimate(values), tuple(values.tolist())
        found = partial(PieceEffects, basis, metric, pieces.table.name, pieces.noun, present, figures)
        if not len(numbers):
            return found((), (), ())
        comparison = Comparison([sightings[number - 1] for number in numbers], len(pieces.all))
        # A game may draw its pieces during play, or keep them in a form that names none.
        is_unseen = not pieces.table.held and all(len(it) in (0, len(numbers)) for it in comparison.holders)
        holders = [numbers if is_unseen else numbers[places] for places in comparison.holders]
        direct = {place: gap for place in range(len(holders)) if (gap := comparison.gap(place))}
        tied = {p: held for p, held in enumerate(holders) if p not in direct and len(held) >= FEWEST_HOLDERS}
        redealt = self._redealt(basis, tied, values)
        gaps = direct | {place: gap for place, gap in redealt.items() if isinstance(gap, Gap)}

        def judged(place: int) -> Effect:
            piece, held, gap = pieces.all[place], holders[place], gaps.get(place)
            telling = held[np.argsort(values[held - 1] * (-1 if gap and gap.value > 0 else 1), kind="stable")]
            effect = Effect(piece, len(held), "too few", numbers=tuple(telling[:MOST_DEALS_LISTED].tolist()))
            if isinstance(unfit := redealt.get(place), Unfit):
                return replace(effect, verdict="needed", remark=unfit.reason)
            if gap is None:
                return effect if len(held) else replace(effect, verdict="not dealt")
            size = gap.estimate(len(gaps))
            return replace(
                effect, estimate=size, verdict="noise" if size.low <= 0 <= size.high else "untested"
            )

        order = sorted(range(len(holders)), key=lambda place: -gaps[place].strength if place in gaps else 0)
        effects = {place: judged(place) for place in order}
        clear = [place for place in order if effects[place].verdict == "untested"]
        followers = comparison.followers([place for place in clear if place in direct])
        for place, stronger in followers.items():
            remark = f"“{pieces.all[stronger].name}” accounts for most of its effect."
            effects[place] = replace(effects[place], verdict="follows", remark=remark)
        ways = ([p for p in clear if p not in followers and effects[p].rises == way] for way in (True, False))
        leaders = [place for way in ways for place in way[:LEADERS_EACH_WAY]]
        wanted = {
            effects[place]: _check_size(gaps[place], comparison.spread if place in direct else None)
            for place in leaders
        }
        checked = self._checked(basis, wanted, {effects[p] for p in leaders if p not in direct}, is_unseen)
        effects |= dict(zip(leaders, checked, strict=True))
        ranked = sorted(effects.values(), key=_standing)
        allowed_for = tuple(comparison.allowed_for) if direct else ()
        return found(tuple(ranked), allowed_for, self._notes(allowed_for, len(direct), len(gaps)))

    def _notes(self, allowed_for: Sequence[str], direct: int, compared: int) -> tuple[str, ...]:
        noun, puzzle = self._pieces.noun, self._job.game.noun
        allowing = f", allowing for {joined(allowed_for)}" if allowed_for else ""
        usual = f"The {puzzle}s that hold each {noun} are set against the rest{allowing}."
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

    def _without(self, basis: Basis, pieces: Pieces, piece: Piece, numbers: Sequence[int]) -> Figures:
        settings = variant(pieces.game, pieces.without(piece))
        try:
            return settings if isinstance(settings, Unfit) else _values(self._seen(basis, numbers, settings))
        except (ImpossibleSettings, GameFault) as error:  # A game's own code may count on a row.
            return Unfit(str(error))

    def _redealt(
        self, basis: Basis, holders: dict[int, np.ndarray], values: np.ndarray
    ) -> dict[int, Gap | Unfit | None]:
        """For pieces that every like puzzle holds."""
        most = max(_REDEALS * basis.count // max(len(holders), 1), _FEWEST_REDEALT)
        found: dict[int, Gap | Unfit | None] = {}
        self._job.runner.stage(sum(min(len(numbers), most) for numbers in holders.values()), _REDEALT_AT)
        for place, numbers in holders.items():
            then = self._without(basis, self._pieces, self._pieces.all[place], numbers[:most].tolist())
            found[place] = then if isinstance(then, Unfit) else paired_gap(values[numbers[:most] - 1], then)
        return found

    def _checked(
        self, basis: Basis, wanted: Mapping[Effect, int], tied: Set[Effect], is_unseen: bool
    ) -> list[Effect]:
        """On fresh puzzles, so that a leader is not judged on the luck that picked it."""
        fresh, pairs = basis.fresh("check"), dict[Effect, Pairs]()
        self._job.runner.stage(_scanned(basis, wanted) + 2 * sum(wanted.values()), 1)
        # Where a game draws by position, a deleted row's neighbour takes its place, and may be just as
        # strong. So the rows are put in several orders, unless the game's code cannot bear that.
        if self._pieces.table.held is None and (drawn := {it: wanted[it] for it in wanted if it not in tied}):
            orders = [self._pieces.shuffled(Stream(fresh.seed, order)) for order in range(_ORDERS)]
            with suppress(ImpossibleSettings, GameFault):
                pairs = self._pairs(fresh, orders, drawn, is_unseen)
        rest = {effect: count for effect, count in wanted.items() if effect not in pairs}
        pairs |= self._pairs(fresh, [self._pieces], rest, is_unseen)
        return [_after_check(effect, pairs[effect], len(wanted)) for effect in wanted]

    def _pairs(
        self, basis: Basis, orders: Sequence[Pieces], wanted: Mapping[Effect, int], is_unseen: bool
    ) -> dict[Effect, Pairs]:
        """The figures of about as many puzzles as are wanted, with each piece and without it."""
        found: dict[Effect, Pairs] = {effect: [] for effect in wanted}
        scanned = _scanned(basis, wanted)
        for turn, pieces in enumerate(orders):
            numbers, settings = range(1 + turn, scanned + 1, len(orders)), pieces.game.settings
            dealt = list(zip(numbers, self._seen(basis, numbers, settings, measures=False), strict=True))
            holders = {}
            for effect, count in wanted.items():
                place = pieces.all.index(effect.piece)
                held = [number for number, seen in dealt if is_unseen or place in seen.pieces]
                holders[effect] = held[: math.ceil(count / len(orders))]
            needed = sorted({number for held in holders.values() for number in held})
            values = dict(zip(needed, _values(self._seen(basis, needed, settings)), strict=True))
            for effect, held in holders.items():
                then = self._without(basis, pieces, effect.piece, held)
                found[effect].append((np.array([values[number] for number in held]), then))
        return found


def _scanned(basis: Basis, wanted: Mapping[Effect, int]) -> int:
    """How many puzzles must be dealt to find those that hold the leaders."""
    sizes = (math.ceil(count * basis.count / effect.holders) for effect, count in wanted.items())
    return min(max(sizes, default=0), _MOST_FRESH * basis.count)


def _after_check(effect: Effect, pairs: Pairs, checks: int) -> Effect:
    if unfit := [then for _, then in pairs if isinstance(then, Unfit)]:
        return replace(effect, remark=f"Nothing can be dealt without it. {unfit[0].reason}")
    if (gap := paired_gap(*map(np.concatenate, zip(*pairs, strict=True)))) is None:
        return effect
    check = gap.estimate(checks)
    agrees = check.low > 0 if effect.rises else check.high < 0
    return replace(effect, check=check, verdict="confirmed" if agrees else "unconfirmed")


def _standing(effect: Effect) -> tuple[int, float]:
    """Confirmed effects go by size. The rest stay in order of strength, or mere noise would lead."""
    size = abs(effect.estimate.value) if effect.estimate and effect.verdict == "confirmed" else 0
    return list(VERDICT_WORDS).index(effect.verdict), -size


def _check_size(gap: Gap, spread: float | None) -> int:
    """`spread` is that of one puzzle's figure. Without it, the gap is one of pairs already."""
    of_a_pair = gap.error * math.sqrt(gap.n) if spread is None else spread * math.sqrt(2)
    return max(math.ceil(round(_CHECK_STRENGTH * of_a_pair / gap.value, 6) ** 2), _FEWEST_REDEALT)


def _values(sightings: Sequence[Sighting]) -> np.ndarray:
    return np.array([each.value for each in sightings], float)
