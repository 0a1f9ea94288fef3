"""A game page's state to a link, and back."""

import json
import secrets
from dataclasses import replace
from functools import partial

from pydantic_core import to_jsonable_python

from workbench.design.changes import changes_between
from workbench.design.collections.kept import Kept, origin_of
from workbench.engine.deals import Deal
from workbench.engine.declarations import plain
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.runs import Run
from workbench.engine.settings import digest_of
from workbench.store.links import HeldPuzzle
from workbench.studies.playtests.arms import kept_in
from workbench.studies.playtests.results import other_ending
from workbench.ui.game_tabs import FIRST_SEED, PLAY, TAB_NAMES, TUNE, GameTabs
from workbench.ui.kit.surface import whole_number
from workbench.ui.play.tab import options_left
from workbench.ui.web.links import LONGEST_QUERY_WRITTEN, Link
from workbench.ui.web.site import Site
from workbench.ui.web.visits import Visit

_MOST_SPELLED_OUT_CHANGES = 8
_TABS = {name.lower(): name for name in TAB_NAMES}


class Addresses:
    def __init__(self, site: Site, visit: Visit, tabs: GameTabs) -> None:
        self._site, self._visit, self._tabs, self._bench = site, visit, tabs, tabs.bench
        self._own_moves_key = secrets.token_hex(10)
        self._stored: set[tuple[str, bool]] = set()

    def restore(self, link: Link) -> str:
        """Opens the page. Gives a warning if the link's puzzle cannot be dealt as it was."""
        tabs, game = self._tabs, self._bench.game
        if link.tab and link.tab.lower() not in _TABS:
            raise unknown_name("tab", link.tab, _TABS)
        options = {**game.group_of(link.options), **link.tune_options}
        kept = options_left(self._bench.bound, options) if link.work else options
        tabs.aim(link.tune_seed or FIRST_SEED, kept, link.samples)
        warning = self._open_puzzle(link)
        tab = _TABS.get(link.tab.lower(), PLAY)
        tabs.sections[tab] = link.section
        tabs.tabs.choose(tab)
        return warning

    def turn_to(self, link: Link) -> str:
        """For Back and Forward. The puzzle on the table stays, with its moves, unless Play showed another."""
        tab, deal = _TABS.get(link.tab.lower(), PLAY), self._tabs.play.deal
        is_same = (link.seed, link.number, link.options) == (deal.seed, deal.number, deal.options)
        warning = self._open_puzzle(link) if tab == PLAY and not is_same else ""
        self._tabs.turn_to(tab, link.section)
        return warning

    @property
    def place(self) -> object:
        """What Back returns to. A move or an edit leaves it as it is."""
        tabs, tab = self._tabs, self._tabs.tabs.chosen
        return tab, tabs.play.deal if tab == PLAY else tabs.sections.get(tab, "")

    def _open_puzzle(self, link: Link) -> str:
        game, store = self._bench.game, self._site.designs
        # A working design may have changed since this address, whose moves belong to the design it names.
        played = link.played_design or (link.design if link.work and (link.moves or link.moves_id) else "")
        settings = store.get(played)[game.name] if played else self._bench.settings
        held = store.links.puzzle(link.puzzle)
        if held and self._visit.shows_link:  # somebody passed an address bar on
            store.links.put_puzzle(held, is_linked=True)
        warning = ""
        if kept := link.tested and self._tested_puzzle(link.tested):
            settings, deal, puzzle = kept.settings, kept.deal, kept.puzzle
        else:
            # It may also have lost what the address names, as when a difficulty is renamed.
            options = options_left(game(settings), link.options) if link.work else link.options
            for name in link.options.keys() - options.keys():
                warning = f"This design has no {name} {quoted(link.options[name])}, so it uses the default."
            deal = game(settings).deal_for(link.seed or FIRST_SEED, link.number, **options)
            puzzle = held and held.puzzle(game, settings, deal)
            if held and puzzle is None and settings.follows_defaults and _is_of(held, deal):
                warning = (
                    f"This link's {game.noun} had other settings. It is dealt again under the present ones."
                )
        moves = store.moves(link.moves_id) if link.moves_id else link.moves
        difference = partial(_other_position, link.reached)
        if link.played_run:
            difference = partial(other_ending, *self._site.playtests.ending_of(link.played_run))
            moves = self._site.playtests.moves_of(link.played_run)
        stop_at = whole_number(link.at, "The link's move") if link.at else None
        expected = "" if held else link.puzzle
        self._tabs.play.open(deal, settings, moves, link.replay, puzzle, stop_at, expected, difference)
        return warning

    def _tested_puzzle(self, name: str) -> Kept:
        key, arm, number, *_ = *name.split("."), "", ""
        playtest = self._site.playtests.get(key)
        if playtest.game != self._bench.game.name:
            raise InputError(f"That playtest is of {playtest.game}.")
        return kept_in(self._site.designs, playtest, arm, whole_number(number, "The link's puzzle number"))

    def current(self, lasting: bool = True) -> Link:
        """A `lasting` link never changes its meaning. The address bar's reuses one row for each long game."""
        tabs, store, design = self._tabs, self._site.designs, self._bench.workspace.design
        play, game = tabs.play, self._bench.game
        run = play.run if play.run and play.run.deal == play.deal else None
        played = design.with_settings(game.name, run.settings) if run and play.keeps_its_settings else design
        # Somebody who changes `deal` in the game's file, and loads the page again, expects a new deal.
        is_held = run and (lasting or run.moves or play.was_given or not run.settings.follows_defaults)
        link = replace(
            self._visit.address(own=not lasting),
            tab=tabs.tabs.chosen.lower(),
            section=tabs.sections.get(tabs.tabs.chosen, ""),
            played_design=store.put(played) if played != design else "",
            seed=play.deal.seed,
            number=play.deal.number,
            options=play.deal.options,
            moves=run.moves if run else (),
            reached=_reached(run) if run else "",
            puzzle=self._stored_puzzle(lasting) if is_held and play.keeps_its_settings else "",
        )
        if self._bench.served and not lasting:
            link = replace(link, playtest=self._bench.served.playtest_id)
        scope = tabs.scope
        if TUNE in tabs.tabs.parts or game.group_of(scope.options) != game.group_of(play.deal.options):
            link = replace(link, tune_seed=scope.seed, tune_options=scope.options, samples=scope.count)
        if len(link.query()) > LONGEST_QUERY_WRITTEN:
            key = None if lasting else digest_of(self._own_moves_key + play.playfield.puzzle_key)
            link = replace(link, moves=(), moves_id=store.put_moves(link.moves, key))
        spelled_out = replace(link, assignments=self._assignments()) if lasting else link
        return spelled_out if len(spelled_out.query()) <= LONGEST_QUERY_WRITTEN else link

    def _stored_puzzle(self, lasting: bool) -> str:
        """It is written once, and not at every move."""
        held = self._tabs.play.held
        if held and (held.id, lasting) not in self._stored:
            self._stored.add((self._site.designs.links.put_puzzle(held, lasting), lasting))
        return held.id if held else ""

    def _assignments(self) -> list[str]:
        """A few plain changes are spelled out too, so that the link opens on a colleague's own server."""
        changes = changes_between(self._site.last_read, self._bench.workspace.design)
        are_plain = all(
            isinstance(side, int | float) for change in changes for side in (change.before, change.after)
        )
        if not are_plain or len(changes) > _MOST_SPELLED_OUT_CHANGES:
            return []
        return [f"{change.path}={change.after}" for change in changes]


def _reached(run: Run) -> str:
    if not (run.moves and run.settings.follows_defaults):
        return ""
    played = origin_of(run.deal, ""), run.moves
    outcome = run.outcome
    position = to_jsonable_python(plain((run.state, outcome.status, outcome.figures)), fallback=lambda _: "")
    return "-".join(digest_of(json.dumps(part, sort_keys=True))[:8] for part in (played, position))


def _other_position(reached: str, run: Run) -> str:
    """Nothing is known of a link whose deal or moves a person has edited."""
    then, now = reached.partition("-"), _reached(run).partition("-")
    return "They first led to another position." if then[0] == now[0] and then != now else ""


def _is_of(held: HeldPuzzle, deal: Deal) -> bool:
    origin = json.loads(held.text)["origin"]
    return origin == origin_of(deal, origin["design"])
