import pytest

from tests.games.riddles.kit import SETTINGS, changed, played, with_bank
from workbench.engine.runs import Run
from workbench.games.riddles.game import Riddles


@pytest.mark.parametrize(
    ("design", "options"),
    [
        (SETTINGS, {}),
        (changed(levels__L1__seconds=6, levels__L3__seconds=7, cooks__novice__slip_percent=40), {}),
        (changed(bonus__granted="on_appearing", levels__L3__seconds=4, pace__most_plates=40), {"level": "2"}),
        (changed(judging__any_sandwich_middle=True, levels__L2__seconds=2), {"clock": "off"}),
        (with_bank((1, "2 egg"), "Bread, cut cheese, bread"), {}),
    ],
)
def test_measuring_agrees_with_playing_by_the_rules(design, options):
    for number in (1, 2, 3):
        deal = Riddles(design).deal_for("test", number, **options)
        row = Riddles(design).measure(deal)
        for cook in design.cooks:
            outcome = Run.start(Riddles(design), deal).played_by(cook).outcome
            figures = [outcome.figures[name] for name in ("Plates", "Time-ups", "Minutes")]
            assert [row[f"{cook}_{name}"] for name in ("plates", "time_ups", "minutes")] == figures
            assert row[f"{cook}_boss"] == (outcome.status == "won")


def test_asking_for_one_metric_gives_the_same_figure():
    deal = Riddles(SETTINGS).deal_for("test")
    full = Riddles(SETTINGS).measure(deal)
    for metric in Riddles(SETTINGS).metrics():
        assert Riddles(SETTINGS).measure(deal, [metric.name])[metric.name] == full[metric.name]


def test_a_bot_can_take_over_a_messy_kitchen():
    run = played(SETTINGS, "take egg; use oven; take meat; table; take milk", level="3", clock="off")
    assert run.played_by("perfect").outcome.figures["Plates"] == 10
