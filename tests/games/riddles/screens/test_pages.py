from xml.etree import ElementTree

import pytest

from tests.games.riddles.kit import KITCHEN, SETTINGS, changed, played, with_bank
from workbench.design.designs import Design
from workbench.engine.runs import Run
from workbench.games.riddles.content.kitchen import FOOD_PICTURES, STATION_PICTURES, Ingredient
from workbench.games.riddles.game import Riddles
from workbench.games.riddles.screens.desks import IngredientDesk, WritingDesk
from workbench.games.riddles.screens.look import LOOK, item_picture, picture_of
from workbench.games.riddles.screens.pages import PAGES
from workbench.studies.sampling.samples import survey
from workbench.ui.contracts import Bench
from workbench.ui.kit.tasks import Tasks
from workbench.ui.workspace import Workspace


def opened(desk_type, tried=None):
    workspace = Workspace(Design({"riddles": SETTINGS}))
    bench = Bench(Riddles, workspace, Tasks(pytest.fail), None, lambda *deal: tried.append(deal), pytest.fail)
    desk = desk_type(bench)
    desk.set_shown(True)
    return bench, desk.surface


def test_every_item_has_a_picture_of_its_own_and_a_new_one_gets_a_labelled_jar():
    drawings = LOOK.environment.get_template("drawings.html").module
    names = (*FOOD_PICTURES, *STATION_PICTURES)
    assert len({getattr(drawings, name)() for name in names}) == len(names)
    pictures = {item_picture(item, KITCHEN) for item in KITCHEN.items}
    assert len(pictures) == len(KITCHEN.items)
    assert {"".join(ElementTree.fromstring(picture).itertext()) for picture in pictures} == {""}
    jar = picture_of(Ingredient(id="ham", name="ham", level=1))
    assert "".join(ElementTree.fromstring(jar).itertext()) == "Ha"


@pytest.mark.parametrize(
    "design",
    [SETTINGS, with_bank("Bread, egg, bread"), changed(levels__L1__seconds=1)],
    ids=["shipped", "one sandwich", "nobody scores"],
)
def test_every_chart_draws_and_every_mark_with_riddles_opens_a_run(design):
    sample = survey(Riddles(design), "test", 16, {})
    for chart in Riddles(SETTINGS).charts():
        plot = chart.draw(sample)
        assert plot.marks or plot.caption
        assert all(mark.deals for mark in plot.marks if mark.height)
        for mark in [mark for mark in plot.marks if mark.deals][:2]:
            assert Run.start(Riddles(design), mark.deals[0]).outcome.status == "playing"
    assert Riddles(sample.settings).findings(sample)


def test_a_riddles_margin_opens_that_riddle():
    [chart] = [chart for chart in Riddles(SETTINGS).charts() if chart.key == "margins_3"]
    mark = chart.draw(survey(Riddles(SETTINGS), "test", 2, {})).marks[0]
    assert Run.start(Riddles(SETTINGS), mark.deals[0]).view.text == mark.x


def test_the_printed_deck_has_each_riddle_on_a_card_and_in_the_answers():
    cards, answers = PAGES.printable(played(SETTINGS)).split("page-break")
    assert cards.count('class="card"') == answers.count("mini-plate") == len(SETTINGS.bank)


def test_users_text_stays_text():
    design = changed(bank=[{"id": "<b>x</b>", "level": 1, "text": "1 egg"}], text__prefix="<i>Say</i>")
    run = played(design)
    shown = PAGES.xray(run) + PAGES.printable(run) + PAGES.display(run)
    assert "&lt;b&gt;x" in shown and "&lt;i&gt;Say" in shown
    assert "<b>x" not in shown and "<i>Say" not in shown


def test_writing_trying_and_adding_a_riddle():
    tried = []
    bench, desk = opened(WritingDesk, tried)
    desk.act("add", text="4 tomatto", level="1")
    assert ("Did you mean &#34;tomato&#34;" in desk.html, bench.settings) == (True, SETTINGS)
    desk.act("try", text="4 tomato, no egg", level="1")
    assert "5 plates solve it" in desk.html and "Exclusion violated" in desk.html
    [(deal, draft)] = tried
    assert (Run.start(Riddles(draft), deal).view.text, bench.settings) == ("4 tomato, no egg", SETTINGS)
    desk.act("add", text="4 tomato, no egg", level="1")
    assert (bench.settings, bench.workspace.drafts) == (draft, {})


def test_adding_an_ingredient_that_a_station_prepares():
    bench, desk = opened(IngredientDesk)
    desk.act("add", name="Egg", level="1")
    assert ("already has egg" in desk.html, bench.settings) == (True, SETTINGS)
    desk.act("add", name="Red Onion", level="2", picture="onion", stations="board")
    assert bench.settings.kitchen.items["cut_red_onion"].level == 3
    assert bench.settings.kitchen.hotkeys["red_onion"] == "r"


def test_a_riddle_can_be_tried_once_it_is_in_the_bank_and_until_that_is_undone():
    tried = []
    bench, desk = opened(WritingDesk, tried)
    desk.act("add", text="2 egg, 1 cheese", level="1")
    assert 'data-act="try">' in desk.html
    desk.act("try", text="", level="1")
    [(deal, settings)] = tried
    assert (Run.start(bench.bound, deal).view.text, settings) == ("2 egg, 1 cheese", None)
    bench.workspace.undo()
    assert 'data-act="try" disabled' in desk.html
