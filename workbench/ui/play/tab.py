"""Play: a toolbar that deals, rewinds and replays, the game's screen, and its X-ray."""

import asyncio
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import param

from workbench.engine.deals import Deal, Option
from workbench.engine.errors import InputError
from workbench.engine.game import AnyGame
from workbench.engine.runs import Run, bots_of
from workbench.engine.settings import Settings
from workbench.store.links import HeldPuzzle
from workbench.ui.collections.keeper import Keeper
from workbench.ui.contracts import Bench, pages_of
from workbench.ui.kit.layout import stack
from workbench.ui.kit.looks import Look
from workbench.ui.kit.surface import Event, Handler, surface, whole_number
from workbench.ui.play.playfield import Playfield

LOOK = Look(__file__, "toolbar.css", "toolbar.js")

_XRAY_DELAY_SECONDS = 0.05
_MOST_CHOICES = 500


def _shortlisted(option: Option, deal: Deal) -> Option:
    """The toolbar is sent at every move, so a bank of thousands is cut short. Content can play any of it."""
    choices = dict(islice(option.choices.items(), _MOST_CHOICES))
    if (chosen := deal.options.get(option.name, "")) in option.choices:
        choices[chosen] = option.choices[chosen]
    return replace(option, choices=choices)


def options_left(game: AnyGame, asked: Mapping[str, str]) -> dict[str, str]:
    """Without the choices that the design no longer has, such as a difficulty that was removed."""
    return {
        each.name: asked[each.name] for each in game.deal_options() if asked.get(each.name) in each.choices
    }


class PlayTab(param.Parameterized):
    run = param.Parameter(doc="The game on the table, or None before the first deal.")
    options_chosen = param.Event(doc="The designer changed an option in the toolbar.")

    def __init__(self, bench: Bench, deal: Deal, is_bare: bool = False, keeper: Keeper | None = None) -> None:
        """A bare one is the game alone, with nothing that gives the answer away."""
        super().__init__()
        self._is_bare, self._keeper, self._is_keeping = is_bare, keeper, False
        self._bench, self._game, self._pages = bench, bench.game, pages_of(bench.game.name)
        self.deal = deal
        self.held: HeldPuzzle | None = None
        """The puzzle on the table, as a link holds it."""
        self.was_given = False
        """Whether that came from elsewhere, so that the design may not deal it."""
        self.is_link_unfollowed = False
        """Whether the puzzle or the moves that it was last given are not what is on the table."""
        self._restored: tuple[str, ...] = ()
        self._left: Run | None = None
        """The last game that a new deal interrupted."""
        self._problem = ""
        self._dealing = self._xray_on = self._is_trial = self._stale = self._has_won_lesson = False
        self._shown = True
        self.playfield = Playfield(self._pages, bench.tasks, self._playfield_changed, self._moving)
        handlers: dict[str, Handler] = {
            "choose": self._choose,
            "next": self._deal_next,
            "shuffle": lambda _: self._deal_anew(secrets.token_hex(3), 1),
            "redeal": lambda _: self._deal_anew(self.deal.seed, self.deal.number),
            "restart": lambda _: self.playfield.jump(0),
            "stop": lambda _: self.playfield.jump(self.playfield.move_count),
            "back": lambda _: self.playfield.jump(self.playfield.move_count - 1),
            "forward": lambda _: self.playfield.jump(self.playfield.move_count + 1),
            "replay": lambda _: self.playfield.replay(),
            "return": self._return,
            "tutorial": self._start_tutorial,
            "dismiss": lambda _: self._failed(""),
        }
        handlers |= {} if is_bare else {"bot": self._watch_bot, "xray": self._toggle_xray}
        handlers |= {"keeping": self._toggle_keeping, "keep": self._keep} if keeper else {}
        self.toolbar = surface(LOOK, handlers, self._failed)
        self._xray = surface(self._pages.look, visible=False)
        self._stage = stack(self.playfield.screen.panel(), self._xray, visible=False)
        bench.workspace.watch(self._game.name, self._design_changed)
        self._show_toolbar()

    def panel(self) -> Any:
        return stack(self.toolbar, self._stage, gap=8)

    @property
    def keeps_its_settings(self) -> bool:
        """False while the puzzle on the table only waits to be dealt again under the current design."""
        return not (self._stale or self._dealing)

    @property
    def _status(self) -> str:
        return self.playfield.status if self.playfield.move_count else "playing"

    def set_shown(self, shown: bool) -> None:
        self._shown = shown
        self.playfield.set_shown(shown)
        self._show_toolbar()
        if shown and self._stale:
            self._deal_anew(self.deal.seed, self.deal.number)

    def open(
        self,
        deal: Deal,
        settings: Settings | None = None,
        moves: Sequence[str] = (),
        replay: bool = False,
        puzzle: Any = None,
        stop_at: int | None = None,
        expected: str = "",
        difference: Callable[[Run], str] = lambda _: "",
    ) -> None:
        """Deals under `settings`, or else the current design, and makes `moves`.

        With a `puzzle`, nothing is dealt. With `stop_at`, the later moves wait for Redo. `expected` is
        the id of a link's puzzle that this server does not hold. `difference` says how the moves
        now play out otherwise than when they were stored.
        """
        game = type(self._bench.bound)(settings or self._bench.settings)
        self.deal, self._is_trial = deal, game.settings != self._bench.settings
        self._problem, self._dealing, self._stale = "", True, False
        self.is_link_unfollowed = self._has_won_lesson = False
        self._show_toolbar()

        def start() -> tuple[Run, HeldPuzzle]:
            complete = game.deal_for(deal.seed, deal.number, **deal.options)
            if puzzle is None:
                self._bench.workspace.check_dealt(run := Run.start(game, complete))
            else:
                run = Run.on(game, complete, puzzle)
            return run, HeldPuzzle.of(run)

        async def work() -> None:
            run, held = await asyncio.to_thread(start)
            if expected and held.id != expected:
                self._problem = (
                    f"This server does not hold the link's {game.noun}. "
                    "This one is dealt from its seed, and may differ."
                )
            try:
                run = await asyncio.to_thread(run.replayed, moves)
                cause = await asyncio.to_thread(difference, run)
                words = "The game has changed, and the moves now play out differently."
            except InputError as error:
                words, cause = "The moves could not be restored.", str(error)
            if cause:
                self.is_link_unfollowed = True
                kept = "The link keeps its moves, in case the rules change back."
                self._problem = f"{self._problem} {words} {kept} {cause}".lstrip()
            self._restored = run.moves
            self.held, self.was_given = held, puzzle is not None or self._is_trial
            self.deal, self._dealing = run.deal, False
            self._stage.visible = True
            if self.playfield.move_count and self._status == "playing" and not self.playfield.watching:
                self._left = self.playfield.run
            self.playfield.sit(run)
            if replay:
                self.playfield.replay()
            elif stop_at is not None:
                self.playfield.jump(stop_at)

        self._bench.tasks.start((self, "deal"), work, self._failed)

    def follow(self, options: Mapping[str, str]) -> None:
        """Takes on options chosen elsewhere, unless a game is under way."""
        wanted = {**self.deal.options, **options}
        if wanted != self.deal.options and not self.playfield.move_count:
            self.deal = Deal(self.deal.seed, self.deal.number, wanted)
            self._stale = True

    def _design_changed(self) -> None:
        self._is_trial = False
        self._stale = not self.playfield.recorded_count
        if self._stale and self._shown:
            self._deal_anew(self.deal.seed, self.deal.number)
        self._show_toolbar()

    def _deal_anew(self, seed: str, number: int, options: Mapping[str, str] | None = None) -> None:
        self.open(self._valid(Deal(seed, number, options or self.deal.options)))

    def _deal_next(self, event: Event) -> None:
        """After this puzzle, or after the one whose number is given."""
        number = whole_number(event.value, "The number") if event.value else self.deal.number
        self.open(self._bench.bound.following(self._valid(replace(self.deal, number=number))))

    def _valid(self, deal: Deal) -> Deal:
        game = self._bench.bound
        return game.deal_for(deal.seed, deal.number, **options_left(game, deal.options))

    def _choose(self, event: Event) -> None:
        before = self.deal.options
        options = {name: event.text(f"option-{name}") or value for name, value in before.items()}
        self._deal_anew(event.text("seed"), event.whole_number("number", "The number"), options)
        if self.deal.options != before:
            self.options_chosen = True

    def _return(self, _: Event) -> None:
        if left := self._left:
            self._left = None
            self.open(left.deal, left.settings, left.moves, puzzle=left.puzzle)

    def _start_tutorial(self, event: Event) -> None:
        number = whole_number(event.value or "1", "The lesson")
        self._deal_anew(self.deal.seed, number, {**self._game.group_of(self.deal.options), "tutorial": "on"})

    def _moving(self, run: Run) -> None:
        self._has_won_lesson = self._lesson(run.deal, run.settings) > 0 and run.outcome.status == "won"

    def _lesson(self, deal: Deal, settings: Settings) -> int:
        """Its number, or 0 if the deal is no lesson."""
        is_taught = deal.options.get("tutorial") == "on" and deal.number <= len(self._pages.lessons(settings))
        return deal.number if is_taught else 0

    def _watch_bot(self, event: Event) -> None:
        run = self.playfield.run
        if run is None or event.value not in bots_of(run.game):
            return
        start = run if self._status == "playing" and not self.playfield.watching else run.rewound(0)

        async def work() -> None:
            self.playfield.replay(await asyncio.to_thread(start.played_by, event.value), len(start.moves))

        self._bench.tasks.start((self, "deal"), work, self._failed)

    def _toggle_keeping(self, _: Event) -> None:
        self._is_keeping = not self._is_keeping
        self._show_toolbar()

    def _keep(self, event: Event) -> None:
        async def work() -> None:
            if self._keeper and self.playfield.run:
                await self._keeper.keep_run(self.playfield.run, event.text("collection"), event.text("note"))
                self._is_keeping, self._problem = False, ""
                self._show_toolbar()

        self._bench.tasks.start((self, "keep"), work, self._failed)

    def _toggle_xray(self, _: Event) -> None:
        self._xray_on = not self._xray_on
        self._xray.visible = self._xray_on
        self._show_toolbar()
        self._show_xray(reveal=True)

    def _show_xray(self, reveal: bool = False) -> None:
        run = self.playfield.run
        if not (self._xray_on and run):
            self._bench.tasks.cancel((self, "xray"))
            self._xray.show_markup("")
            return

        async def work() -> None:
            await asyncio.sleep(_XRAY_DELAY_SECONDS)
            self._xray.show_markup(await asyncio.to_thread(self._pages.xray, run))
            if reveal:
                self._xray.reveal()

        self._bench.tasks.start((self, "xray"), work)

    def _playfield_changed(self) -> None:
        run = self.playfield.run
        if run and run.moves != self._restored[: len(run.moves)]:  # the player has played on
            self.is_link_unfollowed = False
        self.run = run
        self._has_won_lesson = self._has_won_lesson and self._status == "won"
        self._show_toolbar()
        self._show_xray()

    def _failed(self, message: str) -> None:
        self._problem, self._dealing = message, False
        self._show_toolbar()

    def _show_toolbar(self) -> None:
        run = self.playfield.run
        game = run.game if run and self._is_trial and not self._dealing else self._bench.bound
        self.toolbar.show(
            "toolbar.html",
            game=self._game.name,
            lessons=self._pages.lessons(game.settings),
            lesson=self._lesson(self.deal, game.settings),
            has_won_lesson=self._has_won_lesson,
            status=self._status,
            left=self._left,
            noun=self._game.noun,
            is_bare=self._is_bare,
            keeper=self._keeper,
            is_keeping=self._is_keeping,
            deal=self.deal,
            options=[_shortlisted(option, self.deal) for option in game.deal_options()],
            group=self._game.group_option,
            bots=bots_of(game),
            playfield=self.playfield,
            xray=self._xray_on,
            dealing=self._dealing,
            problem=self._problem,
            outdated=bool(run and self.keeps_its_settings and run.settings != self._bench.settings),
            has_draft=self._bench.workspace.has_content_draft(self._game.name),
            is_trial=self._is_trial,
        )
