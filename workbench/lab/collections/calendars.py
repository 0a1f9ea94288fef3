"""Building a calendar, and dealing new puzzles for some of its days."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import islice
from typing import Any

from workbench.design.collections.collection import MOST_KEPT, CalendarPlan, Entry, PuzzleCollection
from workbench.design.collections.files import LAST_START, collection_name
from workbench.design.collections.kept import Kept
from workbench.design.designs import Design
from workbench.engine.deals import HIGHEST_NUMBER, Deal
from workbench.engine.errors import ImpossibleSettings, InputError, quoted
from workbench.engine.game import AnyGame
from workbench.engine.publisher import Traits
from workbench.engine.streams import Stream
from workbench.games import game_named
from workbench.lab.collections.kinds import planned_kinds
from workbench.lab.collections.repeats import chosen_gaps, repeats
from workbench.lab.samples import Progress, no_progress

USUAL_DAYS = 28
# A day's candidates are the numbers day, day + 1,000, day + 2,000 and so on, so no two days share one.
_LAPS = HIGHEST_NUMBER // MOST_KEPT
_MOST_FORESEEN = 60
_MOST_DEALT = 12


def usual_ramp(game: AnyGame, settings: Any) -> Sequence[str]:
    publisher = game.publisher()
    steps = next(option.choices for option in game.options(settings) if option.name == publisher.ramp_option)
    return publisher.usual_ramp(settings, list(steps))


def read_date(given: date | str | None) -> date | None:
    try:
        day = date.fromisoformat(str(given).strip()[:10]) if given else None
    except ValueError:
        raise InputError(f"{quoted(given)} is not a date. Write one as 2027-01-31.") from None
    if day and day > LAST_START:
        raise InputError(f"A calendar starts before {LAST_START}.")
    return day


def plan_for(
    game: AnyGame,
    settings: Any,
    seed: str,
    ramp: str | Iterable[object] | None = None,
    gaps: Mapping[str, object] | None = None,
    start: date | str | None = None,
    options: Mapping[str, object] | None = None,
) -> CalendarPlan:
    """What a designer asked for, checked."""
    publisher, fixed = game.publisher(), {name: str(value) for name, value in (options or {}).items()}
    asked = [str(step).strip() for step in (ramp.split(",") if isinstance(ramp, str) else ramp or ())]
    steps = [publisher.ramp_step(settings, step) for step in asked if step] or usual_ramp(game, settings)
    if len(steps) > MOST_KEPT:
        raise InputError(f"A ramp has at most {MOST_KEPT:,} days.")
    for name in fixed.keys() & {publisher.ramp_option, publisher.kind_option, "hand", "riddle", "tutorial"}:
        raise InputError(f"A calendar chooses each day's puzzle by its ramp and rules, so leave out {name}.")
    for step in dict.fromkeys(steps):
        game.deal(settings, seed, **fixed, **{publisher.ramp_option: step})
    return CalendarPlan(seed, tuple(steps), chosen_gaps(game.name, gaps or {}), fixed, read_date(start))


def built(
    design: Design, game: AnyGame, name: str, days: int, plan: CalendarPlan, progress: Progress = no_progress
) -> PuzzleCollection:
    """If the design has a calendar of that name, its locked days and its notes stay."""
    name = collection_name(name)
    if not 1 <= days <= MOST_KEPT:
        raise InputError(f"A calendar has 1 to {MOST_KEPT:,} days, not {days:,}.")
    old = (
        design.collection(name) if name in design.collections else PuzzleCollection(name, game.name, (), plan)
    )
    if not old.plan or old.game != game.name:
        raise InputError(f"{quoted(name)} is not a calendar of {game.name}. Choose another name.")
    for day in range(days + 1, len(old.entries) + 1):
        old.unlocked(day)
    entries: list[Entry | None] = [*old.entries[:days], *[None] * (days - len(old.entries))]
    laps = {day: 0 for day, entry in enumerate(entries, 1) if not (entry and entry.locked)}
    return PuzzleCollection(
        name, game.name, _filled(game, design[game.name], plan, entries, laps, progress), plan
    )


def replaced(
    collection: PuzzleCollection, settings: Any, places: Collection[int], progress: Progress = no_progress
) -> PuzzleCollection:
    """With new puzzles in those places, dealt under `settings`. Every other place stays as it is."""
    game, old = game_named(collection.game), {place: collection.unlocked(place).kept for place in places}
    if plan := collection.plan:
        laps = {day: (kept.deal.number - 1) // MOST_KEPT + 1 for day, kept in old.items()}
        entries = _filled(game, settings, plan, list(collection.entries), laps, progress)
        return replace(collection, entries=entries)
    for place, kept in old.items():
        collection = collection.putting(place, _successor(game, settings, kept.deal, collection))
        progress(1)
    return collection


def _successor(game: AnyGame, settings: Any, deal: Deal, collection: PuzzleCollection) -> Kept:
    for _ in range(len(collection.entries) + 1):
        deal = game.following(settings, deal)
        kept = Kept.of(game, settings, deal, game.puzzle(settings, deal))
        if not collection.place_of(kept.uid):
            return kept
    raise ImpossibleSettings(f"The design deals no {game.noun} that {quoted(collection.name)} lacks.")


def _filled(
    game: AnyGame,
    settings: Any,
    plan: CalendarPlan,
    entries: list[Entry | None],
    laps: Mapping[int, int],
    progress: Progress,
) -> tuple[Entry, ...]:
    """`laps` has the days to deal, each with the lap of its first candidate."""
    publisher = game.publisher()
    staying = [None if day in laps else entry and entry.kept for day, entry in enumerate(entries, 1)]
    asked = {
        step: game.deal(settings, plan.seed, **plan.options, **{publisher.ramp_option: step}).options
        for step in map(plan.difficulty_on, laps)
    }
    mixes = {step: publisher.kinds(settings, step) for step in asked}
    kinds = planned_kinds(
        [
            {kept.profile.kind: 1} if kept else mixes[plan.difficulty_on(n)]
            for n, kept in enumerate(staying, 1)
        ],
        publisher.window_rules(settings),
        Stream(plan.seed, "calendar", sum(laps.values())),
    )
    traits = [kept.traits if kept else None for kept in staying]
    for day, lap in sorted(laps.items()):
        options = dict(asked[plan.difficulty_on(day)])
        if publisher.kind_option:
            options[publisher.kind_option] = kinds[day - 1]
        numbers = (day + (lap + more) % _LAPS * MOST_KEPT for more in range(_MOST_FORESEEN))
        kept = _freshest(game, settings, plan, traits, day, (Deal(plan.seed, n, options) for n in numbers))
        old = entries[day - 1]
        entries[day - 1], traits[day - 1] = Entry(kept, old.note if old else ""), kept.traits
        progress(1)
    return tuple(filter(None, entries))


def _freshest(
    game: AnyGame,
    settings: Any,
    plan: CalendarPlan,
    days: Sequence[Traits | None],
    day: int,
    deals: Iterator[Deal],
) -> Kept:
    """The first with no near repeat, or else the one with the fewest."""
    publisher = game.publisher()

    def count(traits: Traits) -> int:
        return sum(1 for _ in repeats(game.name, plan.gaps, days, day, traits))

    def promising() -> Iterator[Deal]:
        passed_over = []
        for deal in deals:
            if foreseen := count(publisher.foresee(settings, deal)):
                passed_over.append((foreseen, deal))
            else:
                yield deal
        yield min(passed_over, key=lambda pair: pair[0], default=(0, deal))[1]

    tried = []
    for deal in islice(promising(), _MOST_DEALT):
        puzzle = game.puzzle(settings, deal)
        tried.append((count(publisher.traits(puzzle)), deal, puzzle))
        if not tried[-1][0]:
            break
    return Kept.of(game, settings, *min(tried, key=lambda each: each[0])[1:])
