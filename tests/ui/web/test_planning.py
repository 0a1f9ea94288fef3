from datetime import date, timedelta

from workbench.ui.collections.tab import CollectionsTab
from workbench.ui.web.game_page import GamePage


def test_dealing_afresh_leaves_the_days_that_the_daily_link_has_shown(make_site):
    page = GamePage(make_site(), "riddles", "first", {})
    tab = CollectionsTab(page.tabs.bench, "", print, str)
    form = {"name": "Daily", "days": "4", "start": str(date.today() - timedelta(1)), "gap-riddles": "7"}
    tab.makers.surface.act("plan", seed="a", **form)
    tab.set_shown(True)
    before = page.workspace.design.collection("Daily").entries
    tab.surface.act("publish")
    tab.makers.surface.act("plan", "afresh", **form)
    after = page.workspace.design.collection("Daily").entries
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, True, False, False]
