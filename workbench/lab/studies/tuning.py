"""Auto-tune: the smallest change found that meets the targets and keeps the game's checks."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from workbench.design.changes import Change
from workbench.design.designs import Design
from workbench.design.knobs import Knob
from workbench.engine.errors import InputError
from workbench.engine.game import AnyGame
from workbench.engine.measures import Check
from workbench.engine.settings import Settings
from workbench.lab.samples import Progress, no_progress
from workbench.lab.studies.basis import Basis, Options, Result, basis_for, estimate_cells
from workbench.lab.studies.measuring import Runner, Unfit, required, variant
from workbench.lab.studies.safeguards import Safeguard
from workbench.lab.studies.searching import Search, Trial, readings_of
from workbench.lab.studies.spans import Asked, read_spans
from workbench.lab.studies.targets import Reading, Target, read_targets
from workbench.lab.workers import ONE_WORKER, Workers

USUAL_COUNT = 1000
USUAL_TRIALS = 120
FEWEST_TRIALS, MOST_TRIALS = 10, 1000
MOST_SETTINGS = 16

_SEARCH_SHARE = 4
_SMALLEST_SEARCH = 100
_SMALLEST_CHECKLIST = 100
_MOST_FINALISTS = 3
_SEARCH_ENDS_AT = 0.7

Status = Literal["already met", "reached", "breaks checks", "not reached"]


@dataclass(frozen=True, repr=False)
class Tuning(Result):
    """`before` and `after` are measured on seeds that the search never saw."""

    study = "tune"
    knobs: tuple[Knob, ...]
    before: tuple[Reading, ...]
    after: tuple[Reading, ...]
    changes: tuple[Change, ...] = ()
    """What to apply, or else the nearest design found."""
    broken: tuple[Check, ...] = ()
    waived: tuple[str, ...] = ()
    tried: int = 0
    unplayable: int = 0

    @property
    def status(self) -> Status:
        if not all(reading.met for reading in self.after):
            return "not reached"
        if any(check.name not in self.waived for check in self.broken):
            return "breaks checks"
        return "reached" if self.changes else "already met"

    @property
    def reached(self) -> bool:
        return self.status in ("already met", "reached")

    @property
    def edits(self) -> dict[str, Any]:
        """For `Design.edited`."""
        return {change.path: change.after for change in self.changes}

    @property
    def labelled_changes(self) -> list[tuple[str, Change]]:
        labels = {knob.path: knob.full_label for knob in self.knobs}
        return [(labels[change.path], change) for change in self.changes]

    @property
    def question(self) -> str:
        return "Does the change meet the targets?"

    @property
    def headline(self) -> str:
        targets = "target" if len(self.after) == 1 else "targets"
        if self.status == "already met":
            return f"The design already meets the {targets}, so nothing needs to change."
        if self.status == "reached":
            kept = "every other check" if self.broken else "every check"
            return f"This change meets the {targets}, and {kept} that passed still passes."
        if self.status == "breaks checks":
            return f"Not reached: no change was found that meets the {targets} and keeps every check."
        nearest = "This is the nearest" if self.changes else "None came nearer than the present design"
        unplayable = f", of which {self.unplayable} could not be played" if self.unplayable else ""
        return f"Not reached in {self.tried} designs{unplayable}. {nearest}."

    @property
    def summary(self) -> str:
        sentences = [self.headline]
        sentences += [f"{label}: {change.text}." for label, change in self.labelled_changes]
        figures = "; ".join(
            f"“{reading.target.metric.label}” {reading.text}, for a target of {reading.target.range_text}"
            for reading in self.after
        )
        sentences.append(f"In {self.basis.puzzles} from fresh seeds: {figures}.")
        if self.reached and any(reading.is_close_call for reading in self.after):
            sentences.append("It is a close call: an interval reaches outside its target.")
        sentences += [f"The change fails the check “{check.title}” ({check.name})." for check in self.broken]
        return " ".join(sentences)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "metric": after.target.metric.name,
                "target": after.target.range_text,
                **estimate_cells("before", before.estimate),
                **estimate_cells("after", after.estimate),
                "puzzles_outside": after.puzzles_outside if after.target.every else None,
                "met": after.met,
            }
            for before, after in zip(self.before, self.after, strict=True)
        ]

    def details(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "reached": self.reached,
            "changes": [asdict(change) for change in self.changes],
            "broken_checks": [
                {"name": c.name, "title": c.title, "detail": c.detail, "waived": c.name in self.waived}
                for c in self.broken
            ],
            "tried": self.tried,
            "unplayable": self.unplayable,
        }


def tune(
    game: AnyGame,
    design: Design,
    targets: str | Iterable[str | Target],
    settings: Asked,
    trials: int = USUAL_TRIALS,
    waived: Collection[str] = (),
    *,
    seed: str = "1",
    options: Options = None,
    count: int = USUAL_COUNT,
    workers: Workers = ONE_WORKER,
    progress: Progress = no_progress,
) -> Tuning:
    """Moves only `settings`, and may break only the `waived` checks. `count` puzzles confirm the result."""
    present, aims = design[game.name], read_targets(game, targets)
    spans = read_spans(game, present, settings, options)
    if not 1 <= len(spans) <= MOST_SETTINGS:
        raise InputError(f"Choose from 1 to {MOST_SETTINGS} settings that may move, not {len(spans)}.")
    if not FEWEST_TRIALS <= trials <= MOST_TRIALS:
        raise InputError(f"Auto-tune tries from {FEWEST_TRIALS} to {MOST_TRIALS:,} designs, not {trials:,}.")
    knobs, waived = (
        tuple(span.knob for span in spans),
        (waived,) if isinstance(waived, str) else tuple(waived),
    )
    basis = basis_for(game, present, seed, options, count, knobs)
    searched = basis.fresh("search").resized(min(max(count // _SEARCH_SHARE, _SMALLEST_SEARCH), count))
    searched.check_work(trials)

    runner = Runner(workers, progress)
    quick = Safeguard(game, present, spans, searched.resized(min(_SMALLEST_CHECKLIST, count)), runner, waived)
    quick.check_waivers()
    standing = runner.measure(basis, [present], [aim.metric for aim in aims])[0]
    before = readings_of(aims, required(standing, "This design"))
    result = Tuning(basis, knobs, before, before, waived=waived)
    if not result.reached:
        search = Search(present, spans, aims, searched, runner, quick)
        search.run(trials, _SEARCH_ENDS_AT)
        unplayable = sum(bool(trial.problem) for trial in search.trials.values())
        result = replace(result, tried=len(search.trials), unplayable=unplayable)
        finalists = [search.edits(trial.values) for trial in _finalists(search.ranked())]
        full = Safeguard(game, present, spans, basis, runner, waived)
        result = _confirmed(result, finalists, present, runner, full)
    runner.finish()
    return result


def _finalists(ranked: Sequence[Trial]) -> list[Trial]:
    """The best that meet the targets, and one that seemed to break a check, as a small sample can."""
    sound = [trial for trial in ranked if trial.met and not trial.checks_broken]
    suspect = [trial for trial in ranked if trial.met and trial.checks_broken]
    return [*sound[:_MOST_FINALISTS], *suspect[:1]] or list(ranked[:_MOST_FINALISTS])


def _confirmed(
    unchanged: Tuning,
    finalists: Sequence[dict[str, Any]],
    present: Settings,
    runner: Runner,
    guard: Safeguard,
) -> Tuning:
    """The first finalist that holds up, or else the one that comes nearest."""
    aims, basis = [reading.target for reading in unchanged.before], unchanged.basis
    old = {knob.path: knob.value for knob in unchanged.knobs}
    tried = []
    for place, edits in enumerate(finalists, start=1):
        runner.stage(basis.count + guard.puzzles, 1 - (1 - _SEARCH_ENDS_AT) / 3**place)
        found = _measured(runner, basis, variant(basis.game, present, edits), aims)
        if found is None:
            continue
        changes = tuple(Change(path, old[path], new) for path, new in edits.items())
        result = replace(unchanged, after=found, changes=changes)
        if result.reached:
            result = replace(result, broken=guard.broken_by(edits))
        if result.reached:
            return result
        tried.append(result)
    nearest = min([unchanged, *tried], key=_shortfall)
    return nearest if nearest.broken else replace(nearest, broken=guard.broken_by(nearest.edits))


def _measured(
    runner: Runner, basis: Basis, settings: Settings | Unfit, aims: Sequence[Target]
) -> tuple[Reading, ...] | None:
    found = runner.measure(basis, [settings], [aim.metric for aim in aims])[0]
    return None if isinstance(found, Unfit) else readings_of(aims, found)


def _shortfall(result: Tuning) -> tuple[float, int, int]:
    return math.fsum(reading.miss for reading in result.after), len(result.broken), len(result.changes)
