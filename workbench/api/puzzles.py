"""Generated puzzles, for programs and notebooks, and the `series` column by which a row finds its own."""

from collections import OrderedDict
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

import pandas as pd

from workbench.design.collections.kept import stamped
from workbench.design.designs import Design
from workbench.design.journal import write_page
from workbench.design.loading import rows_id
from workbench.engine.errors import InputError, unknown_name
from workbench.engine.game import AnyGame, Outcome
from workbench.engine.registry import game_named
from workbench.engine.runs import Run, Sight, bots_of, split_moves
from workbench.engine.settings import digest_of
from workbench.studies.sampling.batches import Series

COLUMN = "series"
MOST_PUZZLES = 10_000
_MOST_PICTURES = 6
_MOST_SETTINGS_REMEMBERED = 200

_simulated: OrderedDict[str, AnyGame] = OrderedDict()


class Facts(dict[str, Any]):
    """JSON data whose keys can also be read as attributes, at any depth."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(str(unknown_name("key", name, self)))
        return self[name]

    def __dir__(self) -> list[str]:
        return list(self)


def _as_facts(data: Any) -> Any:
    if isinstance(data, dict):
        return Facts({key: _as_facts(value) for key, value in data.items()})
    return [_as_facts(item) for item in data] if isinstance(data, list | tuple) else data


def player_view(game: AnyGame, seen: Run | Sight) -> Facts:
    return _as_facts({**game.view_data(seen.view), "legal": seen.legal})


class Puzzle:
    """A hand, a case or a riddle run, with the moves made so far. In Jupyter it displays as a picture."""

    def __init__(self, run: Run) -> None:
        self._run = run

    @cached_property
    def data(self) -> dict[str, Any]:
        """What the command line prints with `--json`."""
        return stamped(self._run.game, self._run.deal, self._run.puzzle)

    @cached_property
    def view(self) -> Facts:
        """What the player sees now, and nothing more."""
        return player_view(self._run.game, self._run)

    @property
    def legal(self) -> list[str]:
        return self._run.legal

    @property
    def moves(self) -> list[str]:
        return list(self._run.moves)

    @property
    def solution(self) -> list[str]:
        """The moves of a winning game, from the start."""
        return self._run.game.solution(self._run.puzzle, self._run.deal)

    def after(self, move: str) -> "Puzzle":
        """A new puzzle with one more move made, or several separated by semicolons."""
        return Puzzle(self._run.replayed(split_moves(move)))

    def outcome(self, moves: str = "", bot: str | None = None) -> Outcome:
        """After `moves`, separated by semicolons, and then, if one is named, a bot's play to the end."""
        run = self._run.replayed(split_moves(moves))
        if bot is None:
            return run.outcome
        # A designer's bot is named after its function, so either will do.
        name, bots = str(getattr(bot, "__name__", bot)), bots_of(run.game)
        if name not in bots:
            raise unknown_name("bot", name, bots)
        return run.played_by(name).outcome

    def screen(self) -> Any:
        """This puzzle to play, as a Panel layout."""
        from workbench.ui.parts.cells import puzzle_screen

        return puzzle_screen(self._run)

    def print_to(self, path: str | Path) -> None:
        """Writes a page to print."""
        from workbench.ui.documents.printing import printable_document

        write_page(Path(path), printable_document(self._run))

    def __getattr__(self, name: str) -> Any:
        """What only one game has, such as a hand's `best_line`."""
        if not name.startswith("_") and name in self._insights:
            return self._insights[name]
        return object.__getattribute__(self, name)

    @cached_property
    def _insights(self) -> Facts:
        return _as_facts(self._run.game.insights(self._run.puzzle))

    def __repr__(self) -> str:
        run = self._run
        return f"<{run.game.name} {run.game.noun} {run.deal.number} of seed {run.deal.seed!r}>"

    def _repr_html_(self) -> str:
        from workbench.ui.documents.printing import notebook_picture

        return notebook_picture(self._run)


class Puzzles(list[Puzzle]):
    """A list whose first few display as pictures."""

    def _repr_html_(self) -> str:
        rest = f"<p>…and {len(self) - _MOST_PICTURES:,} more.</p>" if len(self) > _MOST_PICTURES else ""
        return (
            "".join(puzzle._repr_html_() for puzzle in self[:_MOST_PICTURES]) + rest or "<p>No puzzles.</p>"
        )


def _digest(game: AnyGame) -> str:
    """The module of a game in a design folder is named after its file's text."""
    settings = game.settings
    return (
        digest_of(f"{game.name} {game.__module__} {settings.digest}")
        if settings.follows_defaults
        else rows_id(game.name, settings)
    )


def tagged(frame: pd.DataFrame, series: Series) -> pd.DataFrame:
    game, digest = series.game, _digest(series.game)
    _simulated[digest] = game
    _simulated.move_to_end(digest)
    if len(_simulated) > _MOST_SETTINGS_REMEMBERED:
        _simulated.popitem(last=False)
    names = {"game": game.name, "settings": digest, "seed": series.seed, **series.options}
    return frame.assign(**{COLUMN: urlencode(names)})


def puzzles_behind(rows: pd.DataFrame | pd.Series, design: Design) -> Puzzles:
    frame = rows.to_frame().T if isinstance(rows, pd.Series) else rows
    if not isinstance(frame, pd.DataFrame) or not {COLUMN, "number"} <= set(frame):
        raise InputError(f'Give rows of `simulate`, with their "number" and "{COLUMN}" columns.')
    if len(frame) > MOST_PUZZLES:
        raise InputError(f"Choose at most {MOST_PUZZLES:,} rows, not {len(frame):,}.")
    return Puzzles(
        _puzzle(tag, int(n), design) for tag, n in zip(frame[COLUMN], frame["number"], strict=True)
    )


def _puzzle(tag: str, number: int, design: Design) -> Puzzle:
    options = dict(parse_qsl(str(tag)))
    name, digest = options.pop("game", ""), options.pop("settings", "")
    game = _simulated.get(digest) or game_named(name)(design[name])
    if _digest(game) != digest:
        raise InputError(
            "These rows were measured under other settings or rules. Load that design, or simulate again."
        )
    return Puzzle(Run.start(game, game.deal_for(options.pop("seed", ""), number, **options)))
