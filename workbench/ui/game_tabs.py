"""Play, Tune, Content and Collections for one game, on one workspace. Pages and notebooks both show these."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from workbench.design.collections.kept import Kept
from workbench.engine.deals import Deal
from workbench.engine.game import GameType
from workbench.engine.settings import Settings
from workbench.studies.sampling.workers import Workers
from workbench.ui.collections.keeper import Keeper
from workbench.ui.contracts import Bench, Served, pages_of
from workbench.ui.kit.layout import Part, Tabs
from workbench.ui.kit.tasks import Tasks
from workbench.ui.play.tab import PlayTab, options_left
from workbench.ui.tune.tab import TuneTab, scope_for
from workbench.ui.workspace import Workspace

PLAY, TUNE, CONTENT, COLLECTIONS = TAB_NAMES = ("Play", "Tune", "Content", "Collections")
FIRST_SEED = "1"


class GameTabs:
    """Nothing is dealt until `play.open` is called."""

    def __init__(
        self,
        game: GameType,
        workspace: Workspace,
        tasks: Tasks,
        workers: Workers,
        tell: Callable[[str], None],
        served: Served | None = None,
    ) -> None:
        keeper = None if workspace.view_only else Keeper(game, workspace, tasks, tell)
        self.bench = Bench(
            game, workspace, tasks, workers, self._play, tell, keeper.keep_deal if keeper else None, served
        )
        self.play = PlayTab(self.bench, self.bench.bound.deal_for(FIRST_SEED), keeper=keeper)
        self.scope = scope_for(self.bench, FIRST_SEED, {})
        self.sections: dict[str, str] = {}
        """The sub-tab that is open in each tab."""
        builders: dict[str, Callable[[], Part]] = {PLAY: lambda: self.play, TUNE: self._tune}
        if not workspace.view_only:
            builders |= {CONTENT: self._content, COLLECTIONS: self._collections}
        self.tabs = Tabs(builders)
        self.on_section: Callable[[], object] = lambda: None
        workspace.watch(game.name, self._drop_lost_options)
        # Play and Tune keep to one difficulty, so that an edit is felt in the next puzzle.
        self.play.param.watch(lambda _: self._follow_play(), "options_chosen")
        self.scope.param.watch(lambda _: self.play.follow(game.group_of(self.scope.options)), "options")

    def aim(self, seed: str, options: Mapping[str, object], count: int | None = None) -> None:
        """Chooses what Tune measures."""
        wanted = scope_for(self.bench, seed, options, count)
        self.scope.param.update(seed=wanted.seed, options=wanted.options, count=wanted.count)

    def turn_to(self, tab: str, section: str) -> None:
        """With no `section`, or one that is gone, its first."""
        is_open = tab in self.tabs.parts and self.sections.get(tab, "") == section
        part = self.tabs.choose(tab)
        if tab == COLLECTIONS and not is_open:
            part.choose(section)
        elif tab != PLAY and not is_open:
            inner = part.sections if tab == TUNE else part
            inner.choose(section if section in inner.builders else next(iter(inner.builders)))

    def _drop_lost_options(self) -> None:
        """What Tune measures may have been renamed or removed."""
        if (kept := options_left(self.bench.bound, self.scope.options)) != self.scope.options:
            self.aim(self.scope.seed, kept, self.scope.count)

    def _follow_play(self) -> None:
        self.scope.options = {**self.scope.options, **self.bench.game.group_of(self.play.deal.options)}

    def _play(self, deal: Deal, settings: Settings | None, moves: Sequence[str] = ()) -> None:
        self.play.open(deal, settings, moves, replay=bool(moves))
        self.tabs.choose(PLAY)
        self.play.toolbar.reveal()

    def _tune(self) -> TuneTab:
        tune = TuneTab(self.bench, self.scope, self.sections.get(TUNE) or None)
        tune.sections.param.watch(lambda event: self._section_chosen(TUNE, event.new), "chosen")
        return tune

    def _section_chosen(self, tab: str, section: str) -> None:
        self.sections[tab] = section
        self.on_section()

    def _collections(self) -> Part:
        from workbench.ui.collections.tab import CollectionsTab

        def play(kept: Kept) -> None:
            self.play.open(kept.deal, kept.settings, puzzle=kept.puzzle)
            self.tabs.choose(PLAY)

        name = self.sections.get(COLLECTIONS, "")
        return CollectionsTab(self.bench, name, play, partial(self._section_chosen, COLLECTIONS))

    def _content(self) -> Tabs:
        from workbench.ui.content.rosters import RosterDesk, roster_title
        from workbench.ui.content.sheet_editor import SheetEditor, draft_key
        from workbench.ui.content.yaml_editor import YamlEditor

        bench = self.bench
        builders: dict[str, Callable[[], Part]] = {}
        builders |= {title: partial(desk, bench) for title, desk in pages_of(bench.game.name).desks.items()}
        builders |= {sheet.title: partial(SheetEditor, bench, sheet) for sheet in bench.game.sheets}
        if title := roster_title(bench.game.settings_type):
            builders[title] = partial(RosterDesk, bench)
        builders["Files as text"] = partial(YamlEditor, bench)
        content = Tabs(builders, self.sections[CONTENT] if self.sections.get(CONTENT) in builders else None)
        # A draft follows the other tables from now on, since one of them may mend it.
        for sheet in bench.game.sheets:
            if draft_key(bench.game.name, sheet) in bench.workspace.drafts:
                content.part(sheet.title)
        content.param.watch(lambda event: self._section_chosen(CONTENT, event.new), "chosen")
        return content
