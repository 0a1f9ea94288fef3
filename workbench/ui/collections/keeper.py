"""Keep, for Play and for the lists behind plots."""

import asyncio
from collections.abc import Callable

from workbench.design.collections.kept import Kept
from workbench.engine.deals import Deal
from workbench.engine.game import GameType
from workbench.engine.runs import Run
from workbench.engine.settings import Settings
from workbench.studies.calendars.repeats import collections_of
from workbench.ui.kit.tasks import Tasks
from workbench.ui.workspace import Workspace


class Keeper:
    def __init__(
        self, game: GameType, workspace: Workspace, tasks: Tasks, tell: Callable[[str], None]
    ) -> None:
        self._game, self._workspace, self._tasks, self._tell = game, workspace, tasks, tell
        self.name = f"Kept {game.noun}s"
        """The collection that was last kept into."""

    @property
    def names(self) -> list[str]:
        """Of the game's collections that are no calendars."""
        return [
            each.name for each in collections_of(self._workspace.design, self._game.name) if not each.plan
        ]

    async def keep_run(self, run: Run, name: str, note: str = "") -> None:
        kept = await asyncio.to_thread(Kept.from_run, run)
        collection = self._workspace.keep(name, [kept], note)
        self.name = collection.name
        self._tell(f"Kept in “{self.name}”, which holds {collection.size_text}. It is under Collections.")

    def keep_deal(self, deal: Deal, settings: Settings | None) -> None:
        plain = Deal(deal.seed, deal.number, deal.options)
        chosen = settings or self._workspace.design[self._game.name]

        async def work() -> None:
            await self.keep_run(await asyncio.to_thread(Run.start, self._game(chosen), plain), self.name)

        self._tasks.start((self, repr(plain)), work)
