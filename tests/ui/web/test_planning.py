from tests.daily import set_clock
from workbench.engine.editing.edits import edited
from workbench.ui.collections.tab import CollectionsTab
from workbench.ui.web.game_page import GamePage


def test_dealing_afresh_leaves_the_days_that_the_daily_link_has_shown(make_site, monkeypatch):
    set_clock(monkeypatch, "2027-03-10T09:00Z")
    page = GamePage(make_site(), "riddles", "first", {})
    tab = CollectionsTab(page.tabs.bench, "", print, str)
    form = {"name": "Daily", "days": "4", "start": "2027-03-09", "gap-riddles": "7"}
    tab.makers.surface.act("plan", seed="a", **form)
    tab.set_shown(True)
    before = page.workspace.design.collection("Daily").entries
    tab.surface.act("publish")
    tab.makers.surface.act("plan", "afresh", **form)
    after = page.workspace.design.collection("Daily").entries
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, True, False, False]


def test_old_wording_is_named_on_the_page_and_refreshed_by_its_button(make_site):
    page = GamePage(make_site(), "riddles", "first", {})
    tab, workspace = CollectionsTab(page.tabs.bench, "", print, str), page.workspace
    tab.makers.surface.act("plan", name="Daily", days="1", seed="a", **{"gap-riddles": "7"})
    workspace.set_settings("riddles", edited(workspace.design["riddles"], {"text.time_up": "<b>Late</b>"}))
    tab.set_shown(True)
    assert "Refresh the wording" in tab.surface.html and "&lt;b&gt;Late" in tab.surface.html
    tab.surface.act("reword")
    assert workspace.design.collection("Daily").entry(1).kept.settings.text.time_up == "<b>Late</b>"
    tab.set_shown(True)
    assert "Refresh the wording" not in tab.surface.html
