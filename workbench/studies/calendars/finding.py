"""A bounded search for the puzzles that meet some conditions, such as `depth=4` and `textbook=0`."""

from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from itertools import chain

from workbench.design.collections.collection import MOST_KEPT
from workbench.design.collections.kept import Kept
from workbench.engine.deals import Deal
from workbench.engine.errors import InputError
from workbench.engine.game import AnyGame
from workbench.engine.words import counted
from workbench.studies.calendars.conditions import Conditions, options_in, split_conditions
from workbench.studies.sampling.batches import Series, check_count, run_series
from workbench.studies.sampling.samples import Progress, no_progress
from workbench.studies.sampling.workers import ONE_WORKER, Workers

USUAL_TRIES = 2000
MOST_TRIES = 100_000


@dataclass(frozen=True)
class SearchResult:
    puzzles: list[Kept]
    summary: str
    is_short: bool


def find(
    game: AnyGame,
    where: Iterable[str],
    count: int,
    seed: str,
    options: Mapping[str, object] | None = None,
    tries: int = USUAL_TRIES,
    workers: Workers = ONE_WORKER,
    progress: Progress = no_progress,
    having: Iterable[str] = (),
) -> SearchResult:
    """The first `count` puzzles of the seed's series that meet `where`, other than the uids in `having`."""
    if not 1 <= count <= MOST_KEPT:
        raise InputError(f"A search finds 1 to {MOST_KEPT:,} puzzles, not {count:,}.")
    asked, texts = options_in(game, split_conditions(where))
    deal = game.deal_for(seed, **{**(options or {}), **asked})
    conditions = Conditions.read(game, texts, deal.options, workers, progress)
    found: list[Kept] = []
    seen, met, tried = set(having), [0] * len(texts), 0
    series = Series(game, seed, deal.options)
    with closing(run_series(series, conditions, check_count(tries, MOST_TRIES), workers)) as chunks:  # type: ignore[type-var]
        for tried, holds in enumerate(chain.from_iterable(chunks), 1):
            progress(1)
            met = [so_far + now for so_far, now in zip(met, holds, strict=True)]
            if all(holds):
                chosen = Deal(seed, tried, deal.options)
                kept = Kept.of(game, chosen, game.puzzle(chosen))
                found += [kept] * (kept.uid not in seen)
                seen.add(kept.uid)
            if len(found) == count:
                summary = f"Found {counted(count, game.noun)} among the first {tried:,}. {conditions.rules}"
                return SearchResult(found, summary.strip(), False)
    alone = "".join(f" {number:,} met {text}." for text, number in zip(texts, met, strict=True))
    summary = f"Found only {len(found)} of {counted(count, game.noun)} in {tried:,} tries.{alone}"
    return SearchResult(found, f"{summary} Loosen a condition, or allow more tries.", True)
