"""What auto-tune offers: a change, and how it stands against the targets and the checks."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from workbench.design.changes import Change
from workbench.design.tunable import Setting
from workbench.engine.metrics import Check
from workbench.engine.targets import Reading
from workbench.engine.words import counted
from workbench.studies.basis import StudyResult, estimate_cells

Status = Literal["already met", "reached", "breaks checks", "not reached"]


@dataclass(frozen=True, repr=False)
class Tuning(StudyResult):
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
        targets = "target" if len(self.after) == 1 else "targets"
        if self.status == "already met":
            return f"The design already meets the {targets}, so nothing needs to change."
        if self.status == "reached" and (unsure := len(self.unsure)):
            checks = f"{counted(unsure, 'check')} that passed {'are' if unsure > 1 else 'is'}"
            return f"This change meets the {targets}, but {checks} now unsure."
        if self.status == "reached":
            kept = "every other check" if self.broken else "every check"
            return f"This change meets the {targets}, and {kept} that passed still passes."
        if self.status == "breaks checks":
            return (
                f"This change meets the {targets} only by breaking a check. No change found keeps them all."
            )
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
