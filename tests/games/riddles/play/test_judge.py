import pytest

from tests.games.riddles import spec
from tests.games.riddles.kit import KITCHEN, SETTINGS, changed
from workbench.games.riddles.content.settings import BankEntry
from workbench.games.riddles.language.parser import parse
from workbench.games.riddles.lint import review
from workbench.games.riddles.play.judge import judge


def reason(text, plate, design=SETTINGS):
    fault = judge(parse(text, KITCHEN), tuple(plate.split()), KITCHEN, design.judging)
    return fault and getattr(design.text, fault)


@pytest.mark.parametrize(("level", "text", "kind", "right", "wrong", "why"), spec.BANK + spec.EXAMPLES)
def test_every_listed_riddle_accepts_a_right_plate_and_rejects_a_wrong_one(
    level, text, kind, right, wrong, why
):
    assert review(BankEntry(id="r", level=level, text=text), SETTINGS).riddle.type == kind
    assert reason(text, right) is None
    assert reason(text, wrong) == why
    assert reason(text, "") == "Nothing to serve"


@pytest.mark.parametrize(
    ("text", "plate", "why"),
    [
        ("Bread, no egg", "bread cooked_egg", spec.BAN),
        ("Bread, no milk", "bread yogurt", None),
        ("2 DIFFERENT items", "tomato cut_tomato", spec.TWICE),
        ("2 DIFFERENT items", "milk yogurt", None),
        ("1 tomato", "cut_tomato", spec.SET),
        ("Bread, any, bread", "bread cooked_meat bread", None),
        ("Bread, any, bread, no meat", "bread cooked_meat bread", spec.BAN),
        ("EXACTLY 4 items with meat, no egg", "meat bread bread cheese", None),
        ("EXACTLY 4 items with meat, no egg", "meat bread bread egg", spec.BAN),
        ("EXACTLY 4 items with meat, no egg", "meat bread bread", spec.TOTAL),
        ("EXACTLY 4 items with meat, no egg", "bread bread bread bread", spec.SET),
        ("Tomato + cut tomato", "tomato tomato", spec.RAW),
        ("Tomato + cut tomato", "tomato", spec.SET),
        ("Cooked meat, no egg", "cooked_meat bread", spec.SET),
        ("Bread, cooked egg, bread", "bread egg bread", spec.RAW),
        ("Bread, cooked egg, bread", "bread bread cooked_egg", spec.SANDWICH),
    ],
)
def test_verdicts_at_the_edges(text, plate, why):
    assert reason(text, plate) == why


def test_the_judging_settings_change_verdicts():
    assert reason("Bread, no egg", "bread meat", changed(judging__exclude_allows_extras=False)) == spec.SET
    assert reason("Bread, egg, bread", "bread meat bread", changed(judging__any_sandwich_middle=True)) is None
