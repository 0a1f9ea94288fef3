"""A link holds its puzzle, gives what it says and no more, and can be closed by any designer."""

import html
import re
from dataclasses import replace
from datetime import UTC, datetime
from urllib.parse import parse_qs

import pytest

import workbench as wb
from tests.daily import arrive
from workbench.engine.errors import InputError
from workbench.engine.registry import game_named, game_names
from workbench.studies.sampling.shared_pool import SharedPool
from workbench.ui.playtests.player_page import PlayerPage
from workbench.ui.web import view_only
from workbench.ui.web.game_page import GamePage

RESISTANCE = "testimony.difficulties.normal.resistance"
TODAY = datetime.now(UTC).date()


@pytest.fixture
def site(make_site):
    return make_site()


def arguments(address):
    return parse_qs(html.unescape(address).partition("?")[2])


def open_page(site, address="", visitor="first", game="testimony"):
    return GamePage(site, game, visitor, arguments(address))


def share(page):
    page.drawers["share"].show()
    return page.drawers["share"].surface


def offered(surface, name):
    return re.search(rf'id="{name}" readonly data-link="([^"]+)"', surface.html)[1]


def view_link(page):
    share(page).act("view", shown=page.game.name)
    return offered(share(page), "view-link")


def viewed(site, address):
    return view_only.ViewPage(site, arguments(address)).tabs.play


def closers(page):
    """The value of each Close button in the list of live links."""
    return re.findall(r'data-act="close" data-value="([^"]+)"', share(page).html)


def change_the_generator(monkeypatch, game):
    kind = game_named(game)
    deal_one = kind.puzzle
    monkeypatch.setattr(kind, "puzzle", lambda self, deal: deal_one(self, replace(deal, seed="other")))


def on_a_kept_hand(site):
    page = open_page(site, "?seed=kept")
    kept = page.tabs.play.run.puzzle
    page.tabs.play.toolbar.act("keep", collection="Good")
    page.workspace.edit({RESISTANCE: 30, "testimony.difficulties.normal.sketchy_percent": 60})
    page.tabs.tabs.choose("Collections").surface.act("play")
    assert page.tabs.play.run.puzzle == kept
    return page, kept


def with_a_daily_link(site):
    page = open_page(site)
    wb.LiveDesign(page.workspace).calendar("testimony", "March", days=3, start=str(TODAY), seed="hush-hush")
    tab = page.tabs.tabs.choose("Collections")
    tab.surface.act("publish")
    return page, tab, arguments(offered(tab.surface, "daily-link"))["daily"][0]


@pytest.mark.parametrize("game", game_names())
def test_a_link_keeps_its_puzzle_when_the_generator_changes(make_site, site, monkeypatch, game):
    page = open_page(site, "?seed=007&n=2", game=game)
    table = page.tabs.play.playfield
    table.play(page.game(table.run.settings).solution(table.run.puzzle, table.run.deal)[0])
    links = [page.addresses.current(lasting=lasting).query() for lasting in (False, True)]
    change_the_generator(monkeypatch, game)
    later = make_site()
    for link in links:
        run = open_page(later, link, "second", game).tabs.play.run
        assert (wb.Puzzle(run).data, run.view) == (wb.Puzzle(table.run).data, table.run.view)


def test_a_seed_typed_into_the_address_bar_is_dealt(site):
    address = open_page(site, "?seed=one").addresses.current(lasting=False).query()
    typed = open_page(site, address.replace("seed=one", "seed=two"))
    assert typed.tabs.play.run.puzzle == open_page(site, "?seed=two").tabs.play.run.puzzle


def test_another_server_says_when_it_deals_a_link_differently(make_site, site, monkeypatch, tmp_path):
    link, elsewhere = open_page(site).addresses.current().query(), make_site(data=tmp_path / "other")
    assert "does not hold" not in open_page(make_site(data=tmp_path / "same"), link).tabs.play.toolbar.html
    change_the_generator(monkeypatch, "testimony")
    assert "does not hold" in open_page(elsewhere, link).tabs.play.toolbar.html


def test_prune_keeps_the_puzzles_of_links_that_were_passed_on(make_site, site, cli, monkeypatch, tmp_path):
    pages = [open_page(site, f"?seed={seed}") for seed in ("shared", "pasted", "glanced")]
    links = [page.addresses.current(lasting=page is pages[0]).query() for page in pages]
    open_page(site, links[1], "second")
    site.outbox.settle()
    assert cli("prune", "--data", tmp_path / "data", "--days", 0, "--delete").status == 0
    change_the_generator(monkeypatch, "testimony")
    opened = [open_page(make_site(), link, "third").tabs.play.run.puzzle for link in links]
    held = [puzzle == page.tabs.play.run.puzzle for puzzle, page in zip(opened, pages, strict=True)]
    assert held == [True, True, False]


def test_a_playtest_starts_with_the_kept_puzzle_on_the_table(site):
    page, kept = on_a_kept_hand(site)
    share(page).act("playtest", title="Trial", puzzles="2")
    key = arguments(offered(share(page), "playtest-link"))["id"][0]
    assert PlayerPage(site, "player", {"id": key}).playfield.run.puzzle == kept
    assert site.playtests.get(key).puzzles == 2


def test_a_view_only_link_shows_the_kept_puzzle_whatever_is_added_to_it(site):
    page, kept = on_a_kept_hand(site)
    link = view_link(page)
    assert view_link(page) == link
    for added in ("", f"&seed=2&show=riddles&design={site.designs.put(site.design())}&tab=collections"):
        assert viewed(site, link + added).run.puzzle == kept


def test_a_view_only_link_to_a_day_tells_no_seed_and_holds_no_calendar(site):
    page, tab, _ = with_a_daily_link(site)
    tab.surface.act("play")
    day = page.tabs.play.run
    link = view_link(page)
    view = view_only.ViewPage(site, arguments(link))
    assert view.tabs.play.run.puzzle == day.puzzle
    seen = f"{link} {view.tabs.play.toolbar.html} {view.tabs.play.run.deal} {view.tabs.scope.seed}"
    assert day.deal.seed not in seen and "hush-hush" not in seen
    assert not wb.LiveDesign(view.workspace).collections()


def test_a_view_only_page_deals_no_coming_day(site):
    stranger = open_page(site, "?seed=open", "second")
    play = viewed(site, view_link(stranger))
    page, *_ = with_a_daily_link(site)
    tomorrow = page.workspace.design.collection("March").entry(2).kept
    deal = tomorrow.deal
    options = {f"option-{name}": value for name, value in deal.options.items()}
    play.toolbar.act("choose", seed=deal.seed, number=str(deal.number), **options)
    assert play.run.puzzle != tomorrow.puzzle
    assert "calendar" in play.toolbar.html


def test_a_colleague_sees_every_live_link_and_can_close_it(site):
    page, _, daily = with_a_daily_link(site)
    view = view_link(page)
    share(page).act("playtest", title="Trial", puzzles="1")
    doors = {
        "daily": lambda: arrive(site, daily),
        "playtest": lambda: PlayerPage(site, "player", {"id": site.playtests.all()[0].id}),
        "view": lambda: viewed(site, view),
    }
    still_open = viewed(site, view)
    colleague = open_page(site, visitor="second", game="casefiles")
    assert sorted(value.split()[0] for value in closers(colleague)) == sorted(doors)
    for value in closers(colleague):
        door = doors[value.split()[0]]
        door()
        share(colleague).act("close", value)
        door()
        share(colleague).act("close_now", value)
        with pytest.raises(InputError):
            door()
    assert closers(colleague) == []
    still_open.toolbar.act("next")
    assert "closed" in still_open.toolbar.html


def test_deleting_a_calendar_closes_its_daily_link_until_undo(site):
    page, tab, daily = with_a_daily_link(site)
    tab.surface.act("delete", "March")
    site.outbox.settle()
    with pytest.raises(InputError, match="no calendar"):
        arrive(site, daily)
    assert closers(page) == []
    page.workspace.undo()
    site.outbox.settle()
    assert arrive(site, daily).playfield.run


def test_reset_closes_the_daily_link_of_a_calendar_that_it_removes(site):
    page, _, daily = with_a_daily_link(site)
    page.workspace.reset()
    site.outbox.settle()
    with pytest.raises(InputError, match="no calendar"):
        arrive(site, daily)


def test_removing_a_calendar_from_the_folder_closes_its_daily_link(make_site, tmp_path):
    (design := wb.load()).calendar("testimony", "March", days=1, start=TODAY)
    design.save(folder := tmp_path / "design")
    tab = open_page(site := make_site(folder=folder)).tabs.tabs.choose("Collections")
    tab.surface.act("publish")
    daily = arguments(offered(tab.surface, "daily-link"))["daily"][0]
    assert arrive(site, daily).playfield.run
    (design := wb.load(folder)).collection("March").delete()
    design.save(folder)
    with pytest.raises(InputError, match="no calendar"):
        arrive(site, daily)


def test_a_view_only_own_page_deals_no_coming_day_either(site):
    page, *_ = with_a_daily_link(site)
    share(page).act("view", shown="pages/normal")
    workspace = view_only.ViewPage(site, arguments(offered(share(page), "view-link"))).workspace
    deal = page.workspace.design.collection("March").entry(2).kept.deal
    layout = wb.LiveDesign(workspace).play("testimony", seed=deal.seed, number=deal.number, **deal.options)
    assert any("held back" in getattr(part, "html", "") for part in layout.select())


def test_all_view_only_visitors_share_one_lane(site):
    site.pool.for_guests = lane = SharedPool.workers(site.pool)
    links = [view_link(open_page(site, game=game)) for game in ("riddles", "casefiles")]
    assert [view_only.ViewPage(site, arguments(link)).tabs.bench.workers for link in links] == [lane] * 2
