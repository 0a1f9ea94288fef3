import base64
import json

import pytest

from tests.games.testimony.hands import SETTINGS, dealt, midnight, variant
from workbench.design.designs import first_release_design
from workbench.engine.errors import InputError
from workbench.games.testimony.game import Testimony
from workbench.games.testimony.generator.finding import deal_with_card
from workbench.games.testimony.screens import hand_desk
from workbench.games.testimony.screens.hand_desk import HandDesk
from workbench.games.testimony.screens.week_desk import WeekDesk
from workbench.ui.content.sheet_editor import SheetEditor
from workbench.ui.contracts import Bench
from workbench.ui.kit.surface import Event
from workbench.ui.kit.tasks import Tasks
from workbench.ui.workspace import Workspace


@pytest.fixture
def opened():
    """What the desks asked Play to open."""
    return []


@pytest.fixture
def bench(opened):
    return Bench(
        Testimony,
        Workspace(first_release_design()),
        Tasks(pytest.fail),
        None,
        lambda *asked: opened.append(asked),
        str,
    )


def shown(desk):
    desk.set_shown(True)
    return desk


def upload(desk, data):
    desk.surface.act("upload", name="hand.json", base64=base64.b64encode(json.dumps(data).encode()).decode())


def test_a_hand_that_is_not_saved_is_named_among_the_drafts(bench):
    shown(HandDesk(bench)).surface.act("blank")
    assert bench.workspace.unfinished == ["Testimony › hand being written"]


def test_the_form_gives_a_hand_back():
    hand = dealt(type="trap")
    rebuilt = type(hand).model_validate(hand_desk.hand_data(hand_desk.form_of(hand)))
    assert rebuilt.model_dump(exclude={"type"}) == hand.model_dump(exclude={"type"})


def test_the_form_takes_what_the_browser_holds():
    typed = {"resistance": ["40"], "cards.1.start": ["9:"], "concerns": ["INTENT"]}
    form = hand_desk.filled_in(hand_desk.form_of(SETTINGS.hands[0]), Event(fields=typed))
    assert (form["resistance"], form["cards"][1]["start"], form["concerns"]) == ("40", "9:", ["INTENT"])


def test_a_failed_check_is_mended_tried_and_kept(bench, opened):
    desk = shown(HandDesk(bench))
    upload(desk, midnight(resistance=38))
    assert "resistance from 38 to 36" in desk.surface.html
    desk.surface.act("fix", "2")
    assert "fail" not in desk.surface.html

    desk.surface.act("play")
    ((deal, settings),) = opened
    assert Testimony(settings).puzzle(deal).hand.resistance == 36
    assert len(bench.settings.hands) == 1

    desk.surface.act("save")
    assert [hand.resistance for hand in bench.settings.hands] == [35, 36]
    assert bench.workspace.drafts == {}
    desk.surface.act("delete")
    assert bench.settings == SETTINGS


def test_unsaved_work_survives_a_reload_and_a_bad_file(bench):
    desk = shown(HandDesk(bench))
    desk.surface.act("add", "cards")
    upload(desk, {"cards": []})
    assert 'role="alert"' in desk.surface.html
    assert 'value="New card"' in shown(HandDesk(bench)).surface.html


def test_removing_a_counter_frees_the_card_that_refuted_it(bench):
    desk = shown(HandDesk(bench))
    desk.surface.act("remove", "counters:porch")
    assert "No card refutes “Pillow sensor”" in desk.surface.html


def test_the_desk_follows_an_edit_made_elsewhere(bench):
    desk = shown(HandDesk(bench))
    bench.workspace.edit({"testimony.hands.first_night.resistance": 20})
    assert "less resistance 20 is 27" in desk.surface.html


def test_a_hand_being_written_outlasts_its_difficulty(bench):
    shown(HandDesk(bench)).surface.act("blank")
    bench.workspace.edit({"testimony.difficulties.normal.rename": "usual"})
    desk = shown(HandDesk(bench))
    assert 'role="alert"' in desk.surface.html
    assert '<option value="normal" selected>' in desk.surface.html
    desk.form["difficulty"] = "usual"
    desk.surface.act("save")
    assert bench.settings.hands[-1].difficulty == "usual"


def test_a_dealt_hand_can_be_copied(bench):
    desk = shown(HandDesk(bench))
    fields = {"deal-seed": "tests", "deal-number": "3", "deal-difficulty": "hard", "deal-type": "trap"}
    desk.surface.act("copy", **fields)
    desk.surface.act("save")
    assert bench.settings.hands[-1].cards == dealt(number=3, difficulty="hard", type="trap").cards


def test_the_week_opens_a_day_and_explains_an_impossible_one(bench, opened):
    desk = WeekDesk(bench)
    desk.set_shown(True)
    desk.surface.act("play", "6")
    assert (opened[0][0].number, opened[0][0].options["difficulty"]) == (7, "expert")
    assert f"{Testimony(bench.settings).measure(opened[0][0])['random_win']:.1%}" in desk.surface.html
    bench.workspace.set_settings("testimony", variant(resistance=999))
    assert "“Normal › Resistance” (999)" in desk.surface.html


@pytest.mark.parametrize("leaving", [("blank",), ("open", SETTINGS.hands[0].id)])
def test_a_hand_being_written_is_set_aside_and_never_dropped(bench, leaving):
    desk = shown(HandDesk(bench))
    for _ in range(2):
        desk.surface.act("blank")
    assert "set aside" not in desk.surface.html
    desk.surface.act("from_deck", SETTINGS.deck[5].id)
    desk.surface.act(*leaving)
    desk = shown(HandDesk(bench))
    desk.surface.act("bring_back", "0")
    desk.surface.act("save")
    assert bench.settings.hands[-1].cards[-1].claim == SETTINGS.deck[5].claim
    assert bench.settings.hands[-1].cards[-1].name == SETTINGS.deck[5].name


@pytest.mark.parametrize("sheet", Testimony.sheets, ids=lambda sheet: sheet.name)
def test_a_row_of_a_table_opens_a_dealt_hand_that_holds_it(bench, opened, sheet):
    editor = SheetEditor(bench, sheet)
    key, cells = list(editor.rows.cells.items())[2]
    editor.surface.act("play", str(key))
    ((deal, settings),) = opened
    hand = bench.bound.puzzle(deal).hand
    held = {"deck": hand.cards, "counters": hand.counters, "scenarios": [hand.scenario]}[sheet.name]
    assert settings is None
    assert cells["id"] in [piece.id for piece in held]


def test_a_card_that_no_scenario_deals_is_refused_with_the_cause():
    stray = SETTINGS.deck[0].model_copy(update={"id": "stray", "scenarios": ("nowhere",)})
    with pytest.raises(InputError, match="No scenario deals"):
        deal_with_card(Testimony(variant({"deck": [*SETTINGS.deck, stray]})), "stray", "1")
