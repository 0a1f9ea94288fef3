"""What a designer should know about a collection: broken rules, near repeats, and checks that would fail."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any

from workbench.design.collections.collection import PuzzleCollection
from workbench.design.collections.kept import Kept
from workbench.design.designs import Design
from workbench.design.loading import settings_id
from workbench.engine.errors import WorkbenchError
from workbench.engine.game import AnyGame, GameType
from workbench.engine.goals import GameSettings
from workbench.engine.registry import game_named
from workbench.engine.words import counted
from workbench.players.publisher import Profile
from workbench.studies.calendars.repeats import adjoining, other_calendars, repeats, unbroken
from workbench.studies.calendars.wording import Wording, wording_of

_MOST_STRETCHES_NAMED = 4
_WORDING = {
    "stale": "The wording is out of date for {}: {}.",
    "doubtful": "For {}, the design changed a row in more than words, so its new words may not fit: {}.",
    "refused": "For {}, the design has text that would change the puzzle, so it needs a new deal: {}.",
}


@dataclass(frozen=True)
class CollectionReview:
    collection: PuzzleCollection
    broken: dict[str, list[int]]
    """Each rule that does not hold, in words, with its days."""
    repeats: dict[int, list[str]]
    faults: dict[int, list[str]]
    """The checks that a place's puzzle would fail under the present design."""
    wording: dict[int, Wording]

    @property
    def wording_notes(self) -> dict[str, str]:
        """By kind, how the design's words differ from the collection's."""
        notes = {}
        for kind, sentence in _WORDING.items():
            if places := [place for place, wording in self.wording.items() if getattr(wording, kind)]:
                changes = dict.fromkeys(str(it) for n in places for it in getattr(self.wording[n], kind))
                more = f", with {counted(len(changes) - 1, 'more change')}" * (len(changes) > 1)
                notes[kind] = sentence.format(self._named(places), f"{next(iter(changes))}{more}")
        return notes

    @property
    def problems(self) -> list[str]:
        return [*self.wording_notes.values(), *self.other_problems]

    @property
    def other_problems(self) -> list[str]:
        collection, plan = self.collection, self.collection.plan
        lines = [f"{rule} It fails on {self._named(days)}." for rule, days in self.broken.items()]
        seeds = {
            day: each.kept.deal.seed for day, each in enumerate(collection.entries, 1) if not each.placed
        }
        if plan and (exposed := [day for day, seed in seeds.items() if seed == plan.seed]):
            lines.append(
                f"An older workbench dealt {self._named(exposed)} straight from the seed "
                f"“{plan.seed}”, so others can deal them too. Before you publish, choose Deal afresh "
                'under Plan a calendar, or plan it with --seed "".'
            )
        if self.repeats:
            lines.append(f"Near repeats are closer than their gaps on {self._named(self.repeats)}.")
        if self.faults:
            first = next(iter(self.faults.values()))[0]
            failing = self._named(self.faults)
            lines.append(f"Under the design as it is now, {failing} would fail a check. The first: {first}")
        return lines

    def refresh_summary(self, after: PuzzleCollection) -> str:
        """What refreshing this collection did."""
        now = {entry.kept for entry in after.entries}
        places = [n for n, entry in enumerate(self.collection.entries, 1) if entry.kept not in now]
        return f"Refreshed the wording of {self._named(places)}." if places else "No wording was out of date."

    def _named(self, places: Iterable[int]) -> str:
        return stretches(places, self.collection.place_noun, self.collection.date_of)

    def rows(self) -> list[dict[str, Any]]:
        plan = self.collection.plan
        return [
            {
                "day": day,
                "date": str(plan.date_of(day)) if plan and plan.start else None,
                "asked": plan and plan.difficulty_on(day),
                **asdict(entry.kept.profile),
                "locked": entry.locked,
                "note": entry.note,
                "repeats": "; ".join(self.repeats.get(day, ())),
                "faults": " ".join(self.faults.get(day, ())),
                "wording": "; ".join(map(str, self.wording[day].stale[:_MOST_STRETCHES_NAMED])),
                "uid": entry.kept.uid,
            }
            for day, entry in enumerate(self.collection.entries, 1)
        ]


def reviewed(collection: PuzzleCollection, design: Design) -> CollectionReview:
    puzzles, kind = [entry.kept for entry in collection.entries], game_named(collection.game)
    game = kind(design[kind.name])
    faults = {n: found for n, kept in enumerate(puzzles, 1) if (found := _faults(kept, kind, game.settings))}
    wording = {n: wording_of(kept, game.settings) for n, kept in enumerate(puzzles, 1)}
    near: dict[int, list[str]] = defaultdict(list)
    if not collection.plan:
        return CollectionReview(collection, {}, near, faults, wording)
    days = adjoining(collection, len(puzzles), other_calendars(design, collection))
    days |= {day: (kept, collection.named(day)) for day, kept in enumerate(puzzles, 1)}
    traits = {day: kept.traits for day, (kept, _) in days.items()}
    for day, kept in enumerate(puzzles, 1):
        for trait, other in repeats(collection.game, collection.plan.gaps, traits, day, kept.traits):
            near[day].append(f"{trait} as on {days[other][1]}")
    broken = _broken_rules({day: kept.profile for day, (kept, _) in days.items()}, len(puzzles), game)
    return CollectionReview(collection, broken, dict(near), faults, wording)


def _broken_rules(profiles: dict[int, Profile], length: int, game: AnyGame) -> dict[str, list[int]]:
    """`profiles` has the days of other calendars too, since a rule holds across the join."""
    publisher, levels = game.publisher(), getattr(game.settings, "difficulties", ())
    broken: dict[str, set[int]] = defaultdict(set)
    for rule in publisher.window_rules():
        span = unbroken(length, profiles, [rule])
        for days in (span[start : start + rule.span] for start in range(len(span) - rule.span + 1)):
            window = [profiles[day] for day in days]
            if rule.score(tuple(frozenset([each.kind]) for each in window)) < rule.need:
                mixes = [publisher.kinds(each.difficulty) for each in window if each.difficulty in levels]
                can_hold = rule.score(tuple(map(frozenset, mixes))) >= rule.need
                why = (
                    "does not hold" if can_hold else "cannot hold, since the ramp's mixes lack what it needs"
                )
                broken[f"The rule “{rule.words}” {why}."].update(day for day in days if 1 <= day <= length)
    return {words: sorted(days) for words, days in broken.items()}


@lru_cache(maxsize=4096)
def _faults(kept: Kept, kind: GameType, settings: GameSettings) -> list[str]:
    """A game's own file can change under a design that stays the same."""
    if kept.design_id == settings_id(kept.game, settings) and not settings.follows_defaults:
        return []
    try:
        start = kept.run()
        if settings.follows_defaults:
            start.played_by("random")
    except WorkbenchError as error:
        return [str(error)]
    return kind(settings).publisher().faults(start.puzzle)


def stretches(places: Iterable[int], noun: str, date_of: Callable[[int], object] = lambda _: None) -> str:
    """Such as "days 3 to 9, 14", or else their dates."""
    runs: list[list[int]] = []
    for place in (ordered := sorted(places)):
        if runs and runs[-1][1] == place - 1:
            runs[-1][1] = place
        else:
            runs.append([place, place])
    named = [" to ".join(str(date_of(end) or end) for end in dict.fromkeys(run)) for run in runs]
    more = f" and others, {counted(len(ordered), noun)} in all" * (len(runs) > _MOST_STRETCHES_NAMED)
    lead = "" if date_of(1) else f"{noun}{'s' * (len(ordered) > 1)} "
    return f"{lead}{', '.join(named[:_MOST_STRETCHES_NAMED])}{more}"
