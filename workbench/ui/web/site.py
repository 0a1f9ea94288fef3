"""What all visitors of one server share."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from workbench.design.designs import Design, first_release_design, load_design, read_assignments
from workbench.design.loading import uses_later_settings
from workbench.design.saving import Choices, Layout, folder_stamp, save_merged
from workbench.design.user_code import load_extras, own_pages
from workbench.design.working_design import DesignState
from workbench.engine.errors import InputError
from workbench.engine.registry import game_files, game_names, load_games
from workbench.store.database import DEFAULT_FOLDER, Database
from workbench.store.designs import DesignStore
from workbench.store.playtests import PlaytestStore
from workbench.store.working_designs import WorkStore
from workbench.studies.sampling.shared_pool import SharedPool


def _stamp(folder: Path) -> object:
    """A game's file decides which saved values count. It is taken up even if the content has a fault."""
    load_games(folder)
    return folder_stamp(folder), {name: path.read_bytes() for name, path in game_files(folder).items()}


class Site:
    def __init__(
        self,
        data: Path = DEFAULT_FOLDER,
        folder: Path | None = None,
        assignments: Sequence[str] = (),
        workers: int | None = None,
        local_only: bool = False,
        home: str = "./",
    ) -> None:
        self.folder, self._assignments = folder, assignments
        self.local_only, self.home = local_only, home
        self._stamp = _stamp(folder) if folder else None
        self.last_read = load_design(folder, assignments)
        """The served design, without a look at its files."""
        load_extras(folder)
        self.folder_problem = ""
        self._database = Database(data)
        self.designs, self.playtests = DesignStore(self._database), PlaytestStore(self._database)
        self.work, self.outbox = WorkStore(self._database, self.designs), self._database.outbox
        self.pool = SharedPool(workers)

    @property
    def pages(self) -> dict[str, Path]:
        return own_pages(self.folder)

    def design(self) -> Design:
        """The served design, read again if its files changed. If they are broken, the last good one stays."""
        if self.folder:
            try:
                stamp = _stamp(self.folder)
                if stamp != self._stamp:
                    self.last_read, self._stamp = load_design(self.folder, self._assignments), stamp
                load_extras(self.folder)
                self.folder_problem = ""
            except InputError as error:
                self.folder_problem = (
                    f"The design folder has a fault, so its last good design is used.\n{error}"
                )
        return self.last_read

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
        self.design()
        return designs

    def close(self) -> None:
        self.pool.close()
        self._database.close()
