"""What all visitors of one server share."""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from workbench.design.designs import Design, first_release_design, load_design, read_assignments
from workbench.design.loading import uses_later_settings
from workbench.design.saving import Choices, Layout, folder_stamp, save_merged
from workbench.design.user_code import load_extras, own_pages
from workbench.design.working_design import DesignState
from workbench.engine.errors import InputError
from workbench.engine.registry import game_files, game_names, load_games, own_games
from workbench.engine.stand_ins import put_stand_ins
from workbench.engine.user_code import Extra
from workbench.store.database import DEFAULT_FOLDER, Database
from workbench.store.designs import DesignStore
from workbench.store.playtests import PlaytestStore
from workbench.store.working_designs import WorkStore
from workbench.studies.sampling.shared_pool import SharedPool


def _game_sources(folder: Path | None) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in game_files(folder).items()} if folder else {}


class Site:
    """`read_games` and `read_extras` run a designer's code, and so are never called on the event loop."""

    def __init__(
        self,
        data: Path = DEFAULT_FOLDER,
        folder: Path | None = None,
        assignments: Sequence[str] = (),
        workers: int | None = None,
        local_only: bool = False,
        home: str = "./",
    ) -> None:
        self._data, self.folder, self._assignments = data, folder, assignments
        self.local_only, self.home = local_only, home
        self._games: dict[str, bytes] = {}
        self.read_games()
        self._stamp = folder and folder_stamp(folder)
        self.last_read = load_design(folder, assignments)
        """The served design, without a look at its files."""
        self._design_problem = self._extras_problem = ""
        self._reading_extras = threading.Lock()
        self._database = Database(data)
        self.designs, self.playtests = DesignStore(self._database), PlaytestStore(self._database)
        self.work, self.outbox = WorkStore(self._database, self.designs, folder), self._database.outbox
        self.study_results: dict[tuple[str, ...], Any] = {}
        self.pool = SharedPool(workers)

    @property
    def pages(self) -> dict[str, Path]:
        return own_pages(self.folder)

    @property
    def arguments(self) -> tuple[Any, ...]:
        """For another site on the same store and folder."""
        return self._data, self.folder, self._assignments

    @property
    def folder_problem(self) -> str:
        return self._design_problem or self._extras_problem

    def design(self) -> Design:
        """The served design, read again if its files changed. If they are broken, the last good one stays."""
        if self.folder and _game_sources(self.folder) == self._games:
            try:
                stamp = folder_stamp(self.folder)
                if stamp != self._stamp:
                    self.last_read, self._stamp = load_design(self.folder, self._assignments), stamp
                self._design_problem = ""
            except InputError as error:
                self._design_problem = (
                    f"The design folder has a fault, so its last good design is used.\n{error}"
                )
        return self.last_read

    def read_games(self) -> None:
        """A game's file decides which saved values count. It is taken up even if the content has a fault."""
        if self.folder and (games := _game_sources(self.folder)) != self._games:
            load_games(self.folder, lambda: [put_stand_ins(game) for game in own_games()])
            self._stamp, self._games = None, games

    def read_extras(self, before_use: Callable[[Extra], object] = lambda _: None) -> None:
        with self._reading_extras:
            try:
                load_extras(self.folder, before_use)
                self._extras_problem = ""
            except InputError as error:
                self._extras_problem = str(error)

    def as_first_served(self) -> Design:
        """What the first release served: its shipped content, or a folder that is still of its time."""
        served = self.design()
        if self.folder and not any(uses_later_settings(game, served[game]) for game in game_names()):
            return served
        with suppress(InputError):  # `--set` may name a difficulty that came later
            return first_release_design().edited(read_assignments(self._assignments))
        return first_release_design()

    def save(
        self, state: DesignState, layouts: Mapping[str, Layout], choices: Choices
    ) -> tuple[Design, Design]:
        """What the folder held, and what it holds now."""
        if self.folder is None:
            raise InputError("This server has no design folder. Start it with --design DIR.")
        designs = save_merged(state, layouts, self.folder, choices, self._assignments)
        # What --set gave is in the files now, unless the designer changed it.
        self._assignments, self._stamp = (), None
        self.read_games()
        self.design()
        return designs

    def close(self) -> None:
        self.pool.close()
        self._database.close()
