"""What all visitors of one server share."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from workbench.design.designs import Design, first_release_design, load_design, read_assignments
from workbench.design.ids import uses_later_settings
from workbench.design.saving import folder_stamp, save_folder
from workbench.engine.errors import InputError
from workbench.games import GAME_NAMES
from workbench.lab.shared_pool import SharedPool
from workbench.lab.store.database import DEFAULT_FOLDER, Database
from workbench.lab.store.designs import DesignStore
from workbench.lab.store.playtests import PlaytestStore


class Site:
    def __init__(
        self,
        data: Path = DEFAULT_FOLDER,
        folder: Path | None = None,
        assignments: Sequence[str] = (),
        workers: int | None = None,
        has_password: bool = False,
        local_only: bool = False,
        home: str = "./",
    ) -> None:
        self.folder, self._assignments = folder, assignments
        self.has_password, self.local_only, self.home = has_password, local_only, home
        self._stamp = folder_stamp(folder) if folder else ""
        self._design = load_design(folder, assignments)
        self.folder_problem = ""
        self._database = Database(data)
        self.designs, self.playtests = DesignStore(self._database), PlaytestStore(self._database)
        self.pool = SharedPool(workers)

    def design(self) -> Design:
        """The served design, read again if its files changed. If they are broken, the last good one stays."""
        if self.folder:
            try:
                stamp = folder_stamp(self.folder)
                if stamp != self._stamp:
                    self._design, self._stamp = load_design(self.folder, self._assignments), stamp
                self.folder_problem = ""
            except InputError as error:
                self.folder_problem = (
                    f"The design folder has a fault, so its last good design is used.\n{error}"
                )
        return self._design

    def as_first_served(self) -> Design:
        """What the first release served: its shipped content, or a folder that is still of its time."""
        served = self.design()
        if self.folder and not any(uses_later_settings(game, served[game]) for game in GAME_NAMES):
            return served
        with suppress(InputError):  # `--set` may name a difficulty that came later
            return first_release_design().edited(read_assignments(self._assignments))
        return first_release_design()

    def save(self, design: Design, based_on: Design, layouts: Mapping[str, Mapping[str, str]]) -> None:
        if self.folder is None:
            raise InputError("This server has no design folder. Start it with --design DIR.")
        if self.design() != based_on:
            raise InputError(
                "Somebody else has saved a newer design to the folder, so nothing was saved, and your "
                'changes are still here. Choose "Merge the newer design", look it over, and save again.'
            )
        self._stamp = save_folder(design, self.folder, self._stamp, layouts)
        # What --set gave is in the files now, unless the designer changed it.
        self._design, self._assignments = design, ()

    def close(self) -> None:
        self.pool.close()
        self._database.close()


@cache
def standalone_site() -> Site:
    """For `panel serve apps/*.py`, which has no way to pass options and keeps `/` for its own index."""
    return Site(home="home")
