"""One generated puzzle, for programs and notebooks."""

from pathlib import Path
from typing import Any

from workbench.design.journal import write_file
from workbench.engine.errors import unknown_name
from workbench.engine.game import Outcome
from workbench.engine.runs import Run, split_moves


class Puzzle:
    """A hand, a case or a riddle run. In Jupyter it displays as a picture."""

    def __init__(self, run: Run) -> None:
        self._run = run

    @property
    def data(self) -> dict[str, Any]:
        """What the command line prints with `--json`."""
        return self._run.game.export(self._run.settings, self._run.puzzle)

    def outcome(self, moves: str = "", bot: str | None = None) -> Outcome:
        """After `moves`, separated by semicolons, and then, if one is named, a bot's play to the end."""
        run = self._run.replayed(split_moves(moves))
        bots = run.game.bots(run.settings)
        if bot is not None and bot not in bots:
            raise unknown_name("bot", bot, bots)
        return (run if bot is None else run.played_by(bot)).outcome

    def print_to(self, path: str | Path) -> None:
        """Writes a page to print."""
        from workbench.ui.documents.printing import printable_document

        write_file(Path(path), printable_document(self._run).encode())

    def __repr__(self) -> str:
        run = self._run
        return f"<{run.game.name} {run.game.noun} {run.deal.number} of seed {run.deal.seed!r}>"

    def _repr_html_(self) -> str:
        from workbench.ui.documents.printing import notebook_picture

        return notebook_picture(self._run)
