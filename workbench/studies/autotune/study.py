"""Auto-tune: the smallest change found that meets the targets and keeps the game's checks."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Annotated, Any, Literal

from workbench.design.changes import Change
from workbench.design.tunable import Setting
from workbench.engine.charts import Band, Mark, Plot
from workbench.engine.errors import InputError
from workbench.engine.metrics import Check
from workbench.engine.targets import Reading, Target, read_targets
from workbench.engine.words import counted, shell_word
from workbench.studies.autotune.safeguards import Safeguard
from workbench.studies.autotune.search import Search, readings_of
from workbench.studies.basis import StudyResult, estimate_cells, metric_named
from workbench.studies.measuring import Runner, Unfit, required
from workbench.studies.ranges import Asked, read_ranges
from workbench.studies.study import VARIED, Input, Job, study

FEWEST_TRIALS, MOST_TRIALS = 10, 1000
MOST_SETTINGS = 16

_SEARCH_SHARE = 4
_SMALLEST_SEARCH = 100
_SMALLEST_CHECKLIST = 100
_SMALLEST_FINALISTS = 2
_SEARCH_ENDS_AT = 0.7

Status = Literal["already met", "reached", "breaks checks", "not reached"]


@dataclass(frozen=True, repr=False)
class AutoTuning(StudyResult):
    """`before` and `after` are measured on seeds that the search never saw."""

    study = "tune"
    tunables: tuple[Setting, ...]
    before: tuple[Reading, ...]
    after: tuple[Reading, ...]
    changes: tuple[Change, ...] = ()
    """What to apply, or else the nearest design found."""
    worsened: tuple[Check, ...] = ()
    """The checks that newly fail, or that passed and are now unsure."""
    waived: tuple[str, ...] = ()
    tried: int = 0
    unplayable: int = 0

    @property
    def broken(self) -> tuple[Check, ...]:
        return tuple(check for check in self.worsened if check.verdict == "fail")

    @property
    def unsure(self) -> tuple[Check, ...]:
        return tuple(check for check in self.worsened if check.verdict == "unsure")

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
        labels = {setting.path: setting.full_label for setting in self.tunables}
        return [(labels[change.path], change) for change in self.changes]

    @property
    def question(self) -> str:
        return "Does the change meet the targets?"

    @property
    def headline(self) -> str:
        meets = "meets the target" + "s" * (len(self.after) > 1)
        if self.status == "already met":
            return f"The design already {meets}, so nothing needs to change."
        if self.status == "reached" and (unsure := len(self.unsure)):
            checks = f"{counted(unsure, 'check')} that passed {'are' if unsure > 1 else 'is'}"
            return f"This change {meets}, but {checks} now unsure."
        if self.status == "reached":
            kept = "every other check" if self.broken else "every check"
            return f"This change {meets}, and {kept} that passed still passes."
        if self.status == "breaks checks":
            return f"This change {meets} only by breaking a check. No change found keeps them all."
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
        sentences += [f"The check “{check.title}” ({check.name}) is now unsure." for check in self.unsure]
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
            "unsure_checks": [{"name": c.name, "title": c.title, "detail": c.detail} for c in self.unsure],
            "tried": self.tried,
            "unplayable": self.unplayable,
        }

    @property
    def falls_short(self) -> bool:
        return not self.reached

    def table(self) -> list[tuple[str, ...]]:
        rows = (
            (new.target.metric.name, new.target.range_text, old.text, new.text, "yes" if new.met else "no")
            for old, new in zip(self.before, self.after, strict=True)
        )
        return [("Metric", "Target", "Now", "With the change", "Met"), *rows]

    def text(self) -> str:
        lines = [super().text(), *(f"\n{check.name}: {check.detail}" for check in self.broken)]
        if self.status == "breaks checks":
            lines.append("To accept that, add " + " ".join(f"--waive {check.name}" for check in self.broken))
        if edits := [f"{path}={new}" for path, new in self.edits.items()]:
            lines += ["", " ".join(f"--set {shell_word(edit)}" for edit in edits)]
        return "\n".join(lines)

    def plot(self) -> Plot:
        """Targets have units of their own, so this shows one: the first that is missed, or else the first."""
        before, after = min(zip(self.before, self.after, strict=True), key=lambda pair: pair[1].met)
        target, metric = after.target, after.target.metric
        marks = [Mark("Now", before.estimate), Mark("With the change", after.estimate)]
        band = Band(target.low, target.high, f"Target: {target.range_text}")
        return Plot("points", marks, "Design", metric.label, metric.is_rate, [band], caption=self.headline)


_TARGETS = Input(
    "--target", "Such as 'novice_win=55%..65%', 'random_win<40%' or 'every best_turns>=4'.", "TARGET", True
)


@study("tune", "Auto-tune", "Searching", 1000, "Puzzles that confirm the result.")
def autotune(
    job: Job,
    targets: Annotated[str | Iterable[str | Target], _TARGETS],
    settings: Annotated[Asked, VARIED],
    trials: Annotated[int, Input("--trials", "The most designs to try.")] = 120,
    waived: Annotated[Collection[str], Input("--waive", "A check that may break.", "CHECK", True)] = (),
) -> AutoTuning:
    """Search for a small change that meets the targets. The command exits 1 if they were not reached."""
    game, count, runner = job.game, job.count, job.runner
    wanted = read_targets(targets, partial(metric_named, game))
    ranges = read_ranges(game, settings, job.options)
    if not 1 <= len(ranges) <= MOST_SETTINGS:
        raise InputError(f"Choose from 1 to {MOST_SETTINGS} settings that may move, not {len(ranges)}.")
    if not FEWEST_TRIALS <= trials <= MOST_TRIALS:
        raise InputError(f"Auto-tune tries from {FEWEST_TRIALS} to {MOST_TRIALS:,} designs, not {trials:,}.")
    waived = (waived,) if isinstance(waived, str) else tuple(waived)
    basis = job.basis(ranges)
    searched = basis.fresh("search").resized(min(max(count // _SEARCH_SHARE, _SMALLEST_SEARCH), count))
    basis.check_work(trials)
    quick = Safeguard(game, ranges, searched.resized(min(_SMALLEST_CHECKLIST, count)), runner, waived)
    quick.check_waivers()
    standing = runner.measure(basis, [game.settings], [target.metric for target in wanted])[0]
    before = readings_of(wanted, required(standing, "This design"))
    result = AutoTuning(basis, tuple(varied.setting for varied in ranges), before, before, waived=waived)
    full, unchanged = Safeguard(game, ranges, basis, runner, waived), result
    # A search whose finds fail on fresh seeds was lucky, and is run once more on a larger sample.
    for puzzles in () if result.reached else (searched, searched.fresh("again").resized(count)):
        search = Search(game, ranges, wanted, puzzles, runner, quick)
        search.run(trials - result.tried, _SEARCH_ENDS_AT)
        unplayable = result.unplayable + sum(bool(trial.problem) for trial in search.trials.values())
        unchanged = replace(unchanged, tried=result.tried + len(search.trials), unplayable=unplayable)
        result = _confirmed(unchanged, _finalists(search), runner, quick, full)
        was_lucky = result.status == "not reached" and any(trial.met for trial in search.ranked())
        if not was_lucky or trials - result.tried < FEWEST_TRIALS:
            break
    return result


def _finalists(search: Search) -> list[dict[str, Any]]:
    """The smallest changes that meet the targets, and a bolder one in case those were lucky.

    One that seemed to break a check is among them, since a small sample can do that by chance.
    """
    if not (ranked := search.ranked()):
        return []
    sound = [trial for trial in ranked if trial.met and not trial.checks_broken]
    suspect = [trial for trial in ranked if trial.met and trial.checks_broken]
    boldest = sorted(sound[_SMALLEST_FINALISTS:], key=lambda trial: (trial.wary_miss, -trial.size))
    chosen = [*sound[:_SMALLEST_FINALISTS], *boldest[:1], *suspect[:1]]
    points = [trial.values for trial in sorted(chosen, key=lambda trial: trial.score)]
    first = search.trimmed(points[0] if points else ranked[0].values)
    return [search.edits(point) for point in dict.fromkeys([first, *points])]


def _confirmed(
    unchanged: AutoTuning,
    finalists: Sequence[dict[str, Any]],
    runner: Runner,
    quick: Safeguard,
    full: Safeguard,
) -> AutoTuning:
    """The first finalist that holds up, or else the one that comes nearest."""
    old = {setting.path: setting.value for setting in unchanged.tunables}
    targets = [reading.target for reading in unchanged.before]
    tried: list[AutoTuning] = []
    for place, edits in enumerate(finalists, start=1):
        runner.stage(full.puzzles, 1 - (1 - _SEARCH_ENDS_AT) / 3**place)
        # One offer that breaks a check is enough, and confirming another may take minutes.
        if any(result.broken for result in tried) and quick.count_forbidden(quick.broken_by(edits)):
            continue
        if tried and _surely_misses(quick.readings(edits, targets)):
            continue
        if isinstance(after := full.readings(edits, targets), Unfit):
            continue
        changes = tuple(Change(path, old[path], new) for path, new in edits.items())
        result = replace(unchanged, after=after, changes=changes)
        if result.reached:
            result = replace(result, worsened=full.worsened_by(edits))
        if result.reached:
            return result
        tried.append(result)
    nearest = min([unchanged, *tried], key=_shortfall)
    return nearest if nearest.broken else replace(nearest, worsened=full.worsened_by(nearest.edits))


def _surely_misses(readings: tuple[Reading, ...] | Unfit) -> bool:
    return isinstance(readings, Unfit) or any(reading.hopeful_miss for reading in readings)


def _shortfall(result: AutoTuning) -> tuple[float, int, int]:
    return math.fsum(reading.miss for reading in result.after), len(result.broken), len(result.changes)
