"""Building a calendar, and dealing new puzzles for some of its days."""

import secrets
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import chain, islice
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
from workbench.engine.editing.rosters import folded
from workbench.engine.errors import ImpossibleSettings, InputError, quoted, unknown_name
from workbench.engine.faults import Blame
from workbench.engine.game import AnyGame
from workbench.engine.goals import split_goal
from workbench.engine.registry import game_named
from workbench.engine.settings import digest_of
from workbench.engine.streams import Stream
from workbench.engine.targets import read_target
from workbench.engine.words import counted
from workbench.players.publisher import Traits
from workbench.studies.basis import metric_named
from workbench.studies.calendars.days import latest_date
from workbench.studies.calendars.finding import Conditions, options_in, split_conditions
from workbench.studies.calendars.kinds import planned_kinds
from workbench.studies.calendars.repeats import adjoining, chosen_gaps, other_calendars, repeats, unbroken
from workbench.studies.sampling.samples import Progress, no_progress
from workbench.studies.sampling.workers import ONE_WORKER

USUAL_DAYS = 28
_MOST_FORESEEN = 60
_MOST_DRAWN, _MOST_TESTED = 5000, 500


def usual_ramp(game: AnyGame) -> Sequence[str]:
    """A game with no difficulties has one step, which has no name."""
    publisher = game.publisher()
    steps = [list(option.choices) for option in game.deal_options() if option.name == publisher.ramp_option]
    return publisher.usual_ramp(steps[0]) if steps else [""]


def _asked_on(game: AnyGame, plan: CalendarPlan, step: str) -> tuple[Mapping[str, str], list[str]]:
    """The options of a day on that step of the ramp, and the conditions that it is measured by."""
    publisher, own = game.publisher(), []
    for text in plan.where:
        group, condition = split_goal(text)
        named = folded(publisher.ramp_step(group)) if group else None
        if group and named and named not in map(folded, plan.ramp):
            raise InputError(f"In {quoted(text)}: {unknown_name('step of the ramp', group, plan.ramp)}")
        own += [condition] * (named in (None, folded(step)))
    asked, conditions = options_in(game, own)
    fixed = {**plan.options, **asked}
    for_one = (each.name for each in game.deal_options() if each.is_for_one_puzzle)
    for name in fixed.keys() & {publisher.ramp_option, publisher.kind_option, *for_one}:
        raise InputError(f"A calendar chooses each day's puzzle by its ramp and rules, so leave out {name}.")
    stepped = {publisher.ramp_option: step} if step else {}
    return game.deal_for(plan.seed, **fixed, **stepped).options, conditions


def _plan_for(
    game: AnyGame,
    old: CalendarPlan,
    seed: str | None = None,
    ramp: str | Iterable[object] | None = None,
    gaps: Mapping[str, object] | None = None,
    start: date | str | None = None,
    options: Mapping[str, object] | None = None,
    where: str | Iterable[str] | None = None,
) -> CalendarPlan:
    """What a designer asked for, checked. The rest is as in `old`. An empty seed asks for a secret one."""
    publisher, usual = game.publisher(), usual_ramp(game)
    seed = (old.seed if seed is None else seed) or secrets.token_hex(10)
    fixed = {**old.options, **{name: str(value) for name, value in (options or {}).items()}}
    asked = [str(step).strip() for step in (ramp.split(",") if isinstance(ramp, str) else ramp or ())]
    steps = [publisher.ramp_step(step) for step in asked if step]
    if steps and not any(usual):
        raise InputError(f"{game.title} has no difficulties, so leave out the ramp.")
    steps = steps or list(old.ramp if any(old.ramp) and any(usual) else usual)
    if len(steps) > MOST_KEPT:
        raise InputError(f"A ramp has at most {MOST_KEPT:,} days.")
    first = old.start if start is None else read_date(start) if start else None
    if first and first > LAST_START:
        raise InputError(f"A calendar starts before {LAST_START}.")
    apart = chosen_gaps(game.name, gaps or {}, old.gaps)
    conditions = old.where if where is None else tuple(split_conditions(where))
    plan = CalendarPlan(seed, tuple(steps), apart, fixed, first, old.after, conditions)
    for step in dict.fromkeys(steps):
        for text in _asked_on(game, plan, step)[1]:
            read_target(text, partial(metric_named, game))
    return plan


def planned(
    design: Design, game: str, name: str, days: int | None, progress: Progress = no_progress, **asked: Any
) -> PuzzleCollection:
    """If the design has a calendar of that name, only the days that `asked` outdates are dealt again."""
    chosen, old = game_named(game)(design[game]), design.collection_for(name, game)
    if old.name in design.collections and not (old.plan and old.game == game):
        raise InputError(f"{quoted(old.name)} is not a calendar of {game}. Choose another name.")
    plan = _plan_for(chosen, old.plan or CalendarPlan("", ()), **asked)
    days = (len(old.entries) or USUAL_DAYS) if days is None else days
    if not 1 <= days <= MOST_KEPT:
        raise InputError(f"A calendar has 1 to {MOST_KEPT:,} days, not {days:,}.")
    for day in range(days + 1, len(old.entries) + 1):
        if why := _why_it_stays(old, day):
            cut = f'Cutting "{old.name}" to {counted(days, "day")} would drop {old.named(day)}'
            raise InputError(f"{cut}, which {why}")
    if not old.plan:
        others = other_calendars(design, old)
        followed = {each.plan.after for each in others if each.plan}
        plan = replace(plan, after=next((each.name for each in others if each.name not in followed), ""))
    outdated = _outdated(chosen, old, days, plan)
    stale = [day for day in outdated if not _why_it_stays(old, day)]
    calendar = replace(old, entries=old.entries[:days], plan=plan)
    return _filled(design, calendar, plan, [*stale, *range(len(old.entries) + 1, days + 1)], progress)


def _why_it_stays(calendar: PuzzleCollection, day: int) -> str:
    entry, when = calendar.entry(day), calendar.date_of(day)
    reasons = {
        "has come, so people may have played it. Keep more days.": when and when <= latest_date(),
        "is locked. Unlock it first.": entry.locked,
        f"has the note {quoted(entry.note)}. Clear that first.": entry.note,
        "was placed by hand. Swap it to an earlier day, or replace it.": entry.placed,
    }
    return next((words for words, holds in reasons.items() if holds), "")


def _outdated(game: AnyGame, old: PuzzleCollection, days: int, plan: CalendarPlan) -> Iterator[int]:
    was, design_id = old.plan or plan, settings_id(game.name, game.settings)
    added = replace(plan, where=tuple(text for text in plan.where if text not in was.where), options={})
    plain = replace(added, where=())
    stricter = {
        step for step in set(plan.ramp) if _asked_on(game, added, step) != _asked_on(game, plain, step)
    }
    wider = {trait: gap for trait, gap in plan.gaps.items() if gap > was.gaps.get(trait, 0)}
    traits = {day: entry.kept.traits for day, entry in enumerate(old.entries[:days], 1)}
    # To ask for the very same calendar can only mean: under the design as it is now.
    is_same = (plan, days) == (was, len(old.entries))
    for day, entry in enumerate(old.entries[:days], 1):
        step = plan.difficulty_on(day)
        is_other = (plan.seed, plan.options, step) != (was.seed, was.options, was.difficulty_on(day))
        is_old = is_same and entry.kept.design_id != design_id
        if is_other or is_old or step in stricter or any(repeats(old.game, wider, traits, day, traits[day])):
            yield day


def replaced(
    collection: PuzzleCollection, design: Design, places: Collection[int], progress: Progress = no_progress
) -> PuzzleCollection:
    """With new puzzles in those places, dealt under `design`. Every other place stays as it is."""
    old = {place: collection.unlocked(place).kept for place in places}
    if collection.plan:
        return _filled(design, collection, collection.plan, sorted(places), progress)
    game = game_named(collection.game)(design[collection.game])
    for place, kept in old.items():
        collection = collection.putting(place, _successor(game, kept.deal, collection))
        progress(1)
    return collection


def _successor(game: AnyGame, deal: Deal, collection: PuzzleCollection) -> Kept:
    for _ in range(len(collection.entries) + 1):
        deal = game.following(deal)
        kept = Kept.of(game, deal, game.puzzle(deal))
        if not collection.place_of(kept.uid):
            return kept
    raise ImpossibleSettings(f"The design deals no {game.noun} that {quoted(collection.name)} lacks.")


def _filled(
    design: Design, calendar: PuzzleCollection, plan: CalendarPlan, days: Sequence[int], progress: Progress
) -> PuzzleCollection:
    """With a new puzzle on each of `days`, which may go on past its end."""
    game, others = game_named(calendar.game)(design[calendar.game]), other_calendars(design, calendar)
    publisher, entries = game.publisher(), dict(enumerate(calendar.entries, 1))
    staying = {day: entries[day].kept for day in entries.keys() - days}
    length = len(staying) + len(days)
    # Each day has a seed of its own, which is a digest. So its `origin` leads to no other day, and neither
    # does the calendar's seed when it is typed into a link.
    secret = digest_of(compact([plan.seed, calendar.name, game.settings.model_dump_json()]))
    seeds = {day: digest_of(f"{secret} {day} {day in entries and entries[day].kept.uid}") for day in days}
    asked = {step: _asked_on(game, plan, step) for step in set(map(plan.difficulty_on, days))}
    tests = {step: Conditions.read(game, it, own, ONE_WORKER, progress) for step, (own, it) in asked.items()}
    mixes = {step: publisher.kinds(step) for step in asked}
    fixed = staying | {day: kept for day, (kept, _) in adjoining(calendar, length, others).items()}
    rules = publisher.window_rules()
    span = unbroken(length, fixed, rules)
    choices = [
        {fixed[day].profile.kind: 1} if day in fixed else mixes[plan.difficulty_on(day)] for day in span
    ]
    stream = Stream(digest_of(" ".join([secret, *seeds.values()])))
    kinds = dict(zip(span, planned_kinds(choices, rules, stream), strict=True))
    traits = {day: kept.traits for day, kept in fixed.items()}
    every = [entry.kept for each in (calendar, *others) for entry in each.entries]
    taken = {mark for kept in every for mark in (kept.uid, kept.puzzle_json)}
    for day in days:
        options = dict(asked[step := plan.difficulty_on(day)][0])
        if publisher.kind_option:
            options[publisher.kind_option] = kinds[day]
        deals: Iterator[Deal] = (Deal(seeds[day], number, options) for number in range(1, _MOST_DRAWN + 1))
        if conditions := asked[step][1]:
            kind = options.get(publisher.kind_option or "", "").replace("_", " ")
            tested = f"none of {_MOST_TESTED:,} {kind} {game.noun}s"
            words = f"For {calendar.named(day)}, {tested} met {' and '.join(conditions)}."
            deals = _meeting(game, tests[step], deals, " ".join(words.split()), progress)
        fresh = _freshest(game, deals, taken, partial(repeats, game.name, plan.gaps, traits, day))
        kept = next((each for each in fresh if each.uid not in taken), None)
        if kept is None:
            raise ImpossibleSettings(
                f"For {calendar.named(day)}, the design deals no {game.noun} that its calendars lack. "
                "Plan fewer days, or give the deal more variety."
            )
        entries[day], traits[day] = Entry(kept, entries[day].note if day in entries else ""), kept.traits
        taken |= {kept.uid, kept.puzzle_json}
        progress(1)
    return replace(calendar, entries=tuple(entries.values()))


def _meeting(
    game: AnyGame, conditions: Conditions, deals: Iterator[Deal], refusal: str, progress: Progress
) -> Iterator[Deal]:
    is_found = False
    for deal in islice(deals, _MOST_TESTED):
        progress(0)
        if all(conditions(game, deal)):
            is_found = True
            yield deal
    if not is_found:
        raise ImpossibleSettings(f"{refusal} Loosen a condition.")


def _freshest(
    game: AnyGame, deals: Iterator[Deal], taken: Collection[str], near: Callable[[Traits], Iterator[object]]
) -> Iterator[Kept]:
    """Those with no near repeat, and then those with the fewest. Without dice, no deal comes twice."""
    publisher = game.publisher()

    def promising() -> Iterator[Deal]:
        passed_over = []
        for deal in islice(deals, _MOST_FORESEEN):
            if foreseen := len(list(near(publisher.foresee(deal)))):
                passed_over.append((foreseen, deal))
            else:
                yield deal
        yield min(passed_over, key=lambda pair: pair[0], default=(0, deal))[1]

    tried: list[tuple[int, Deal, Any]] = []
    for deal in chain(promising(), deals):
        puzzle = game.puzzle(deal)
        with Blame(game, deal):
            if publisher.has_dice(deal) or compact(publisher.freeze(puzzle)) not in taken:
                tried.append((len(list(near(game.at(deal).publisher().traits(puzzle)))), deal, puzzle))
        if tried and tried[-1][:2] == (0, deal):
            yield Kept.of(game, deal, puzzle)
        if len(tried) == publisher.most_dealt or (tried and deal.number > _MOST_FORESEEN):
            break
    for _, deal, puzzle in sorted(tried, key=lambda each: each[0]):
        yield Kept.of(game, deal, puzzle)
