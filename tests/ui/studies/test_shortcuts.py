import pytest

from tests.studies.shortcuts.cheat import cheat  # noqa: F401
from tests.studies.toy import SETTINGS, WINS
from tests.ui.studies.test_sections import Page, mark, text
from workbench.ui.tune.verdicts import Verdicts

pytestmark = pytest.mark.usefixtures("cheat")


@pytest.fixture
def page(toy):
    return Page(toy)


def searched(page, among=""):
    section = page.open("Shortcuts")
    section.form.act("run", among=among, effort="1")
    return section


def test_a_finding_lists_its_puzzles_to_play_or_to_watch(page):
    section = searched(page)
    assert "of easy carelessly" in text(section.answer)
    assert "wall &lt;b&gt;" in section.answer.html
    deal = section.run.result.loopholes[0].deals[1]
    section.answer.act("open", "0")
    section.answer.act("play", "1")
    section.answer.act("watch", "1")
    assert page.played == [(deal, SETTINGS, ()), (deal, SETTINGS, [f"careless {deal.number}"])]


def test_a_bar_replays_under_the_design_that_was_measured(page):
    section = searched(page)
    page.workspace.edit({WINS: 10})
    assert "Look for shortcuts” to" in text(section.form)
    section.card.pick(mark(section, "Careless"))
    section.card.head.act("play", "0")
    deal = section.run.result.loopholes[0].deals[0]
    assert page.played == [(deal, SETTINGS, [f"careless {deal.number}"])]


def test_every_group_can_be_asked_for(page):
    assert searched(page).run.result.groups == ["easy"]
    assert searched(page, "every").run.result.groups == ["easy", "hard"]


def test_tunes_checks_take_in_the_shortcuts_until_the_next_edit(page):
    verdicts = Verdicts(page.bench, page.scope, lambda: None)
    assert verdicts.lacks_shortcuts
    verdicts.surface.act("shortcuts")
    assert not verdicts.lacks_shortcuts
    assert "Careless: at most 40%" in text(verdicts.surface)
    page.workspace.edit({WINS: 10})
    assert verdicts.lacks_shortcuts
    assert verdicts.checks == []
