"""Playtests, from the folder in which a server keeps its data."""

import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

import workbench
from workbench.api.puzzles import Puzzle
from workbench.design.loading import shipped
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.registry import game_named
from workbench.store.database import DEFAULT_FOLDER, FILE_NAME, Database
from workbench.store.designs import DesignStore
from workbench.store.playtests import Playtest, PlaytestStore
from workbench.studies.playtests.arms import has_same_puzzles, kept_in
from workbench.studies.playtests.fitting import BotFit, fitted
from workbench.studies.playtests.rehearsal import rehearse
from workbench.studies.playtests.results import event_rows, replayed, run_rows
from workbench.studies.playtests.verdicts import ArmComparison, compared
from workbench.studies.sampling.workers import open_workers
from workbench.ui.workspace import Workspace

_EVENT_COLUMNS = ["run", "player", "arm", "number", "move", "kind", "detail", "seconds", "place"]


class OpenData:
    """The store stays open for as long as a playtest from it is in use."""

    def __init__(self, folder: str | Path) -> None:
        database = Database(Path(folder))
        self.designs, self.playtests = DesignStore(database), PlaytestStore(database)
        weakref.finalize(self, database.close)


class LivePlaytest:
    """Every call reads the newest runs, so it can be used while people play."""

    def __init__(self, data: OpenData, playtest: Playtest) -> None:
        self._data, self._store, self._key = data, data.playtests, playtest.id
        self.game, self.arms = playtest.game, [arm.name for arm in playtest.arms]
        self.link = playtest.link
        """It follows the server's address."""

    @property
    def _now(self) -> Playtest:
        return self._store.get(self._key)

    @property
    def title(self) -> str:
        return self._now.title

    def runs(self) -> pd.DataFrame:
        return pd.DataFrame(run_rows(self._data.designs, self._now, self._store.runs(self._key)))

    def events(self) -> pd.DataFrame:
        return pd.DataFrame(event_rows(self._data.designs, self._store, self._now), columns=_EVENT_COLUMNS)

    def design(self, arm: str = "A") -> Any:
        return workbench.LiveDesign(Workspace(self._data.designs.get(self._now.arm(arm).design_id)))

    def replay(self, run: int, move: int | None = None) -> Puzzle:
        """A run as it stood after that many moves."""
        found = next((each for each in self._store.runs(self._key, False) if each.id == run), None)
        if found is None:
            raise InputError(f"{quoted(self.title)} has no run {run}.")
        start = kept_in(self._data.designs, self._now, found.arm, found.number).run()
        moves = self._store.moves_of(found.id)[: found.move_count]
        return Puzzle(replayed(start, found, moves).rewound(len(moves[:move])))

    def compare(self) -> ArmComparison:
        fitting = game_named(self.game)(shipped(self.game)).fitting()
        runs = self._store.runs(self._key, False)
        return compared(self._now, fitting, runs, has_same_puzzles(self._data.designs, self._now))

    def fit(self, bot: str | None = None, *, workers: int = 1) -> BotFit:
        with open_workers(workers) as pool:
            return fitted(self._data.designs, self._now, self._store.runs(self._key, False), bot, pool)

    def rehearse(
        self,
        players: int,
        bot: str | None = None,
        changes: Mapping[str, object] | None = None,
        seed: str | int = "1",
    ) -> None:
        """Has scripted players play it, and closes its link for good. `changes` are to the bot's settings."""
        own = {path.removeprefix(f"{self.game}."): value for path, value in (changes or {}).items()}
        rehearse(self._data.designs, self._store, self._now, players, bot, own, str(seed))
        self._store.stamp(self._key)  # waits until it is on disk

    def rename(self, title: str) -> None:
        self._store.rename(self._key, title)

    def delete(self) -> None:
        self._store.delete(self._key)

    def __repr__(self) -> str:
        return f"<playtest {self.title!r} of {self.game}, {self._store.run_count(self._key):,} runs>"


class Playtests(list[LivePlaytest]):
    """Newest first. A title also picks one."""

    def __getitem__(self, which: Any) -> Any:
        if not isinstance(which, str):
            return super().__getitem__(which)
        titled = {each.title: each for each in reversed(self)}
        if which not in titled:
            raise unknown_name("playtest", which, titled)
        return titled[which]


def playtests(data: str | Path = DEFAULT_FOLDER) -> Playtests:
    """Those in a server's data folder, newest first."""
    if not Path(data, FILE_NAME).is_file():
        raise InputError(f"{data} has no {FILE_NAME}. Give the folder that the server has as --data.")
    opened = OpenData(data)
    return Playtests(LivePlaytest(opened, playtest) for playtest in opened.playtests.all())
