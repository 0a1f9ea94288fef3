"""What a game's own screens supply, and what they are handed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Protocol

import param
from markupsafe import Markup

from workbench.engine.deals import Deal
from workbench.engine.game import AnyGame, GameType
from workbench.engine.metrics import Sample
from workbench.engine.registry import game_named, load_games
from workbench.engine.runs import Run
from workbench.engine.settings import Settings
from workbench.store.designs import DesignStore
from workbench.store.playtests import PlaytestStore
from workbench.studies.sampling.workers import Workers
from workbench.ui.default_game import sheets
from workbench.ui.default_game.screen import DefaultScreen
from workbench.ui.default_game.story import Story
from workbench.ui.kit.layout import Part
from workbench.ui.kit.looks import KIT_LOOK, Look
from workbench.ui.kit.surface import Surface
from workbench.ui.kit.tasks import Tasks
from workbench.ui.workspace import Workspace

Cause = Literal["deal", "move", "rewind"]
"""Why the view changed: a new puzzle, the player's move, or a jump by undo, redo, replay or a link."""


class Seat(Protocol):
    """All that a play screen may know and do. It has no way to the puzzle or the state."""

    tasks: Tasks

    @property
    def view(self) -> Any: ...

    @property
    def story(self) -> Story:
        """The view laid out, with the legal moves, the result and the log."""

    @property
    def seed(self) -> str | None:
        """None for a playtester, who gets no debug aids either."""

    @property
    def puzzle_key(self) -> str:
        """Names the puzzle for `Surface.keep`, and gives nothing of it away."""

    @property
    def watching(self) -> bool:
        """True during a replay, when the screen must make no move of its own, such as a time-out."""

    def play(self, move: str) -> str | None:
        """Makes the move and refreshes the screen, or returns the reason why the rules refuse it."""

    def play_soon(self, move: str, on_refusal: Callable[[str], object]) -> None:
        """The same for a designer's own game, whose moves may take any time."""


class Screen(Part, Protocol):
    """A play screen. It must not read its seat's view before the first `refresh`.

    It may also have `set_shown(bool)`, to pause a clock while another tab is open.
    """

    surface: Surface

    def refresh(self, cause: Cause) -> None: ...


class PuzzleOpener(Protocol):
    def __call__(self, deal: Deal, settings: Settings | None, moves: Sequence[str] = (), /) -> None:
        """Opens a puzzle in Play, under the current design or other settings, and replays any `moves`."""


@dataclass(frozen=True)
class Served:
    """What only a designer's page of the web app has."""

    work_id: str
    designs: DesignStore
    playtests: PlaytestStore
    study_results: dict[tuple[str, ...], Any]
    """Those of the whole server, by working design, game and study. The last one used comes last."""
    playtest_id: str = ""
    """The one whose results led to this page."""


@dataclass(frozen=True)
class Bench:
    """What the Tune and Content parts of one game's page work with."""

    game: GameType
    workspace: Workspace
    tasks: Tasks
    workers: Workers
    play: PuzzleOpener
    tell: Callable[[str], None]
    """Shows a passing message."""
    keep: Callable[[Deal, Any], None] | None = None
    """Keeps the puzzle that those settings deal, or with None, the current design's."""
    served: Served | None = None

    @property
    def settings(self) -> Any:
        if self.workspace.folder and not (self.served or self.tasks.is_served):
            load_games(self.workspace.folder)  # A notebook may have loaded another folder since.
        return self.workspace.design[self.game.name]

    @property
    def bound(self) -> AnyGame:
        """The game under the design, with its code as it now stands."""
        settings = self.settings
        return game_named(self.game.name)(settings)

    def keeping(self, settings_of: Callable[[Deal], Any] = lambda _: None) -> Callable[[Deal], None] | None:
        """What a plot's Keep calls, where there is one."""
        keep = self.keep
        return (lambda deal: keep(deal, settings_of(deal))) if keep else None


class Scope(param.Parameterized):
    """What Tune is measuring, as chosen in its toolbar. Studies measure the same."""

    seed = param.String()
    options = param.Dict(doc="Complete, as `Game.deal` makes them.")
    count = param.Integer(doc="Puzzles a group.")
    sample = param.Parameter(doc="The `Sample` so far, or None. It grows only while Tune is on screen.")

    def is_current(self, sample: Sample[Any], settings: Settings) -> bool:
        return (sample.settings, sample.seed, sample.options) == (settings, self.seed, self.options)


@dataclass(frozen=True)
class GamePages:
    """What `Game.pages` gives. It names only the parts that it does its own way, and `look` styles those."""

    look: Look = KIT_LOOK
    screen: Callable[[Seat], Screen] = DefaultScreen
    lessons: Callable[[Any], Sequence[str]] = lambda _: ()
    """From the settings, the titles of the first puzzles of a series whose option `tutorial` is `on`."""
    xray: Callable[[Run], Markup] = sheets.xray
    """The truth and the solver's reasoning. It runs on a thread after each move while X-ray is on."""
    desks: Mapping[str, Callable[[Bench], Part]] = field(default_factory=dict)
    """Content tabs by title. A table editor for each sheet, and the YAML editor, follow them."""
    row_deals: Mapping[str, Callable[[AnyGame, str, str], Deal]] = field(default_factory=dict)
    """By sheet, what finds a puzzle that holds a row, from its first cell and a seed. It runs on a thread."""
    drafts: Mapping[str, str] = field(default_factory=dict)
    """In words, the desks' drafts that a link leaves out, by the last word of their keys."""
    printable: Callable[[Run], Markup] = sheets.printable
    """A sheet to print, with the answers after an `<!--answers-->` mark."""
    display: Callable[[Run], Markup] = sheets.display
    """A compact picture for a notebook cell."""
    emblem: Markup = field(default_factory=Markup)
    """An inline SVG of about 320 by 140 for the home page."""


def pages_of(game: str) -> GamePages:
    pages = game_named(game).pages() or GamePages()
    return pages if pages.emblem else replace(pages, emblem=sheets.emblem(game_named(game)))
