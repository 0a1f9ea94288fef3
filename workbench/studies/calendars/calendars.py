"""Building a calendar, and dealing new puzzles for some of its days."""

import secrets
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import islice
from typing import Any

from workbench.design.collections.collection import (
    MOST_KEPT,
    CalendarPlan,
    Entry,
    PuzzleCollection,
    read_date,
)
from workbench.design.collections.files import LAST_START
from workbench.design.collections.kept import Kept, compact
from workbench.design.designs import Design
from workbench.design.loading import settings_id
from workbench.engine.deals import Deal
from workbench.engine.errors import ImpossibleSettings, InputError, quoted
from workbench.engine.game import GameType
from workbench.engine.registry import game_named
from workbench.engine.settings import digest_of
from workbench.engine.streams import Stream
from workbench.players.publisher import Traits
from workbench.studies.calendars.kinds import planned_kinds
from workbench.studies.calendars.repeats import adjoining, chosen_gaps, other_calendars, repeats
from workbench.studies.sampling.samples import Progress, no_progress

USUAL_DAYS = 28
_MOST_FORESEEN = 60
_MOST_DEALT = 12


def usual_ramp(game: GameType, settings: Any) -> Sequence[str]:
    publisher = game(settings).publisher()
    steps = next(
        option.choices for option in game(settings).deal_options() if option.name == publisher.ramp_option
    )
    return publisher.usual_ramp(list(steps))


def plan_for(
    game: GameType,
    settings: Any,
    seed: str | None = None,
    ramp: str | Iterable[object] | None = None,
    gaps: Mapping[str, object] | None = None,
    start: date | str | None = None,
    options: Mapping[str, object] | None = None,
    old: CalendarPlan | None = None,
) -> CalendarPlan:
    """What a designer asked for, checked. The rest is as in `old`. An empty seed asks for a secret one."""
    old, publisher = old or CalendarPlan("", ()), game(settings).publisher()
    seed = (old.seed if seed is None else seed) or secrets.token_hex(10)
    fixed = {**old.options, **{name: str(value) for name, value in (options or {}).items()}}
    asked = [str(step).strip() for step in (ramp.split(",") if isinstance(ramp, str) else ramp or ())]
    steps = [publisher.ramp_step(step) for step in asked if step]
    steps = steps or list(old.ramp or usual_ramp(game, settings))
    if len(steps) > MOST_KEPT:
        raise InputError(f"A ramp has at most {MOST_KEPT:,} days.")
    for_one = (
        each.name for each in publisher.game.deal_options() if not (each.in_studies or each.in_calendars)
    )
    for name in fixed.keys() & {publisher.ramp_option, publisher.kind_option, *for_one}:
        raise InputError(f"A calendar chooses each day's puzzle by its ramp and rules, so leave out {name}.")
    for step in dict.fromkeys(steps):
        game(settings).deal_for(seed, **fixed, **{publisher.ramp_option: step})
    first = old.start if start is None else read_date(start) if start else None
    if first and first > LAST_START:
        raise InputError(f"A calendar starts before {LAST_START}.")
    apart = chosen_gaps(game.name, {**old.gaps, **(gaps or {})})
    return CalendarPlan(seed, tuple(steps), apart, fixed, first, old.after)


def built(
    design: Design,
    game: GameType,
    name: str,
    days: int | None,
    plan: CalendarPlan,
    progress: Progress = no_progress,
    played: int = 0,
) -> PuzzleCollection:
    """If the design has a calendar of that name, only the days that `plan` outdates are dealt again.

    Those that are locked, noted or placed by hand always stay, as do the first `played`.
    """
    old = design.collection_for(name, game.name)
    if old.name in design.collections and not (old.plan and old.game == game.name):
        raise InputError(f"{quoted(old.name)} is not a calendar of {game.name}. Choose another name.")
    days = (len(old.entries) or USUAL_DAYS) if days is None else days
    if not 1 <= days <= MOST_KEPT:
        raise InputError(f"A calendar has 1 to {MOST_KEPT:,} days, not {days:,}.")
    for day in range(days + 1, len(old.entries) + 1):
        old.unlocked(day)
    if not old.plan:
        others = other_calendars(design, old)
        followed = {each.plan.after for each in others if each.plan}
        plan = replace(plan, after=next((each.name for each in others if each.name not in followed), ""))
    stale = [
        day
        for day in _outdated(old, days, plan, settings_id(game.name, design[game.name]))
        if day > played and not ((entry := old.entry(day)).locked or entry.placed or entry.note)
    ]
    calendar = replace(old, entries=old.entries[:days], plan=plan)
    return _filled(design, calendar, plan, [*stale, *range(len(old.entries) + 1, days + 1)], progress)


def _outdated(old: PuzzleCollection, days: int, plan: CalendarPlan, design_id: str) -> Iterator[int]:
    was = old.plan or plan
    wider = {trait: gap for trait, gap in plan.gaps.items() if gap > was.gaps.get(trait, 0)}
    traits = {day: entry.kept.traits for day, entry in enumerate(old.entries[:days], 1)}
    # To ask for the very same calendar can only mean: under the design as it is now.
    is_same = (plan, days) == (was, len(old.entries))
    for day, entry in enumerate(old.entries[:days], 1):
        if (
            (plan.seed, plan.options, plan.difficulty_on(day))
            != (was.seed, was.options, was.difficulty_on(day))
            or (is_same and entry.kept.design_id != design_id)
            or any(repeats(old.game, wider, traits, day, entry.kept.traits))
        ):
            yield day


def replaced(
    collection: PuzzleCollection, design: Design, places: Collection[int], progress: Progress = no_progress
) -> PuzzleCollection:
    """With new puzzles in those places, dealt under `design`. Every other place stays as it is."""
    game, old = game_named(collection.game), {place: collection.unlocked(place).kept for place in places}
    if collection.plan:
        return _filled(design, collection, collection.plan, sorted(places), progress)
    for place, kept in old.items():
        collection = collection.putting(place, _successor(game, design[game.name], kept.deal, collection))
        progress(1)
    return collection


def _successor(game: GameType, settings: Any, deal: Deal, collection: PuzzleCollection) -> Kept:
    for _ in range(len(collection.entries) + 1):
        deal = game(settings).following(deal)
        kept = Kept.of(game(settings), deal, game(settings).puzzle(deal))
        if not collection.place_of(kept.uid):
            return kept
    raise ImpossibleSettings(f"The design deals no {game.noun} that {quoted(collection.name)} lacks.")


def _filled(
    design: Design, calendar: PuzzleCollection, plan: CalendarPlan, days: Sequence[int], progress: Progress
) -> PuzzleCollection:
    """With a new puzzle on each of `days`, which may go on past its end."""
    game, settings, others = (
        game_named(calendar.game),
        design[calendar.game],
        other_calendars(design, calendar),
    )
    publisher, entries = game(settings).publisher(), dict(enumerate(calendar.entries, 1))
    staying = {day: entries[day].kept for day in entries.keys() - days}
    length = len(staying) + len(days)
    # Each day has a seed of its own, which is a digest. So its `origin` leads to no other day, and neither
    # does the calendar's seed when it is typed into a link.
    secret = digest_of(compact([plan.seed, calendar.name, settings.model_dump_json()]))
    seeds = {day: digest_of(f"{secret} {day} {day in entries and entries[day].kept.uid}") for day in days}
    asked = {
        step: game(settings).deal_for(plan.seed, **plan.options, **{publisher.ramp_option: step}).options
        for step in map(plan.difficulty_on, days)
    }
    mixes = {step: publisher.kinds(step) for step in asked}
    kinds = planned_kinds(
        [
            {staying[day].profile.kind: 1} if day in staying else mixes[plan.difficulty_on(day)]
            for day in range(1, length + 1)
        ],
        publisher.window_rules(),
        Stream(digest_of(" ".join([secret, *seeds.values()]))),
    )
    beyond = {
        day: other.entry(place).kept for day, (other, place) in adjoining(calendar, length, others).items()
    }
    traits = {day: kept.traits for day, kept in (staying | beyond).items()}
    taken = {entry.kept.uid for each in (calendar, *others) for entry in each.entries}
    for day in days:
        options = dict(asked[plan.difficulty_on(day)])
        if publisher.kind_option:
            options[publisher.kind_option] = kinds[day - 1]
        deals = (Deal(seeds[day], number, options) for number in range(1, _MOST_FORESEEN + 1))
        kept = next(
            (each for each in _freshest(game, settings, plan, traits, day, deals) if each.uid not in taken),
            None,
        )
        if kept is None:
            raise ImpossibleSettings(
                f"For {calendar.named(day)}, the design deals no {game.noun} that its calendars lack."
            )
        entries[day], traits[day] = Entry(kept, entries[day].note if day in entries else ""), kept.traits
        taken.add(kept.uid)
        progress(1)
    return replace(calendar, entries=tuple(entries.values()))


def _freshest(
    game: GameType,
    settings: Any,
    plan: CalendarPlan,
    days: Mapping[int, Traits],
    day: int,
    deals: Iterator[Deal],
) -> Iterator[Kept]:
    """Those with no near repeat, and then those with the fewest."""
    publisher = game(settings).publisher()

    def count(traits: Traits) -> int:
        return sum(1 for _ in repeats(game.name, plan.gaps, days, day, traits))

    def promising() -> Iterator[Deal]:
        passed_over = []
        for deal in deals:
            if foreseen := count(publisher.foresee(deal)):
                passed_over.append((foreseen, deal))
            else:
                yield deal
        yield min(passed_over, key=lambda pair: pair[0], default=(0, deal))[1]

    tried = []
    for deal in islice(promising(), _MOST_DEALT):
        puzzle = game(settings).puzzle(deal)
        if near := count(publisher.traits(puzzle)):
            tried.append((near, deal, puzzle))
        else:
            yield Kept.of(game(settings), deal, puzzle)
    for _, deal, puzzle in sorted(tried, key=lambda each: each[0]):
        yield Kept.of(game(settings), deal, puzzle)
