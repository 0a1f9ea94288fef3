"""Kept puzzles and calendars, as part of a design."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import Any

import pandas as pd

from workbench.api.puzzles import Puzzle, Puzzles
from workbench.api.studies import Studies
from workbench.design.collections.collection import Day, PuzzleCollection
from workbench.design.collections.kept import Kept
from workbench.design.journal import write_page
from workbench.engine.errors import InputError
from workbench.engine.registry import game_named
from workbench.studies.calendars import calendars, finding, wording
from workbench.studies.calendars.review import CollectionReview, reviewed
from workbench.studies.calendars.shipping import release_files, write_release
from workbench.studies.sampling.workers import open_workers
from workbench.ui.workspace import Workspace


class Found(Puzzles):
    """With a `summary`, which says so if the search found too few."""

    summary = ""


class Collection:
    """It always shows the design's newest state, and each change is an edit that `undo` takes back."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        self._workspace, self.name = workspace, workspace.design.collection(name).name

    @property
    def _now(self) -> PuzzleCollection:
        return self._workspace.design.collection(self.name)

    @property
    def _review(self) -> CollectionReview:
        return reviewed(self._now, self._workspace.design)

    def __len__(self) -> int:
        return len(self._now.entries)

    def __getitem__(self, day: Day) -> Puzzle:
        """A day is its date, or its number from 1."""
        return Puzzle(self._now.entry(self._now.place(day)).kept.run())

    def __iter__(self) -> Iterator[Puzzle]:
        return (Puzzle(entry.kept.run()) for entry in self._now.entries)

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self._review.rows())

    @property
    def problems(self) -> list[str]:
        """Old wording, broken rules, near repeats, and puzzles that would now fail a check."""
        return self._review.problems

    def lock(self, day: Day, locked: bool = True) -> None:
        self._change(self._now.locking(self._now.place(day), locked))

    def note(self, day: Day, text: str) -> None:
        self._change(self._now.noting(self._now.place(day), text))

    def swap(self, day: Day, other: Day) -> None:
        self._change(self._now.swapping(self._now.place(day), self._now.place(other)))

    def replace(self, day: Day, puzzle: Puzzle | None = None) -> None:
        """With `puzzle`, or else with a new one that suits the day."""
        if puzzle is None:
            self._change(calendars.replaced(self._now, self._workspace.design, [self._now.place(day)]))
        else:
            self._change(self._now.putting(self._now.place(day), kept_of(puzzle)))

    def refresh(self, anyway: bool = False) -> str:
        """Takes the design's wording, and changes no puzzle. Says which days it changed.

        With `anyway`, it also takes the words of rows that changed in more than words.
        """
        before = self._review
        self._change(after := wording.refreshed(before.collection, self._workspace.design, anyway))
        return before.refresh_summary(after)

    def remove(self, day: Day) -> None:
        self._change(self._now.without(self._now.place(day)))

    def delete(self) -> None:
        self._workspace.replace(self._workspace.design.without_collection(self.name))

    def ship(self, folder: str | Path) -> None:
        write_release(release_files(self._now), Path(folder))
        self._warn_of_old_wording()

    def print_to(self, path: str | Path) -> None:
        from workbench.ui.documents.printing import pack_document

        write_page(Path(path), pack_document(self._now))
        self._warn_of_old_wording()

    def _warn_of_old_wording(self) -> None:
        if note := self._review.wording_notes.get("stale"):
            warnings.warn(f"{note} Call refresh() first to take the design's.", stacklevel=3)

    def __repr__(self) -> str:
        return f"<collection {self.name!r}: {self._now.size_text} of {self._now.game}>"

    def _change(self, changed: PuzzleCollection) -> None:
        self._workspace.change_collection(self._now, changed)


def kept_of(puzzle: Puzzle) -> Kept:
    if not isinstance(puzzle, Puzzle):
        raise InputError("Give puzzles, such as those from `generate`, `find` or `puzzles`.")
    return Kept.from_run(puzzle._run)


class Collecting(Studies):
    def collections(self) -> list[str]:
        return list(self._design.collections)

    def collection(self, name: str) -> Collection:
        return Collection(self._workspace, name)

    def keep(self, name: str, puzzles: Puzzle | Iterable[Puzzle], note: str = "") -> Collection:
        """Freezes puzzles into the collection `name`, which is made if there is none."""
        given: Iterable[Any] = puzzles if isinstance(puzzles, Iterable) else [puzzles]
        kept = [kept_of(each) for each in given]
        if not kept:
            raise InputError("There are no puzzles to keep.")
        self._workspace.keep(name, kept, note)
        return self.collection(name)

    def find(
        self,
        game: str,
        *where: str,
        count: int = 1,
        seed: str | int = "1",
        tries: int = finding.USUAL_TRIES,
        workers: int = 1,
        **options: object,
    ) -> Found:
        """The first puzzles that meet every condition, such as `"depth=4"`. It looks at `tries` at most."""
        with open_workers(workers) as pool:
            chosen = game_named(game)(self._design[game])
            result = finding.find(chosen, where, count, str(seed), options, tries, pool)
        found = Found(Puzzle(kept.run()) for kept in result.puzzles)
        found.summary = result.summary
        if result.is_short:
            warnings.warn(result.summary, stacklevel=2)
        return found

    def calendar(
        self,
        game: str,
        name: str,
        *,
        days: int | None = None,
        ramp: str | Iterable[Any] | None = None,
        seed: str | int | None = None,
        start: date | str | None = None,
        gaps: Mapping[str, int] | None = None,
        where: str | Iterable[str] | None = None,
        **options: object,
    ) -> Collection:
        """Plans a puzzle a day. Planning it again keeps whatever you do not ask to change."""
        design, text = self._design, None if seed is None else str(seed)
        made = calendars.planned(
            design,
            game,
            name,
            days,
            ramp=ramp,
            gaps=gaps,
            start=start,
            options=options,
            where=where,
            seed=text,
        )
        self._workspace.replace(design.with_collection(made))
        return self.collection(name)
