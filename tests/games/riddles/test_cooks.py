import pytest

from tests.games.riddles.kit import KITCHEN, SETTINGS, changed, played, with_bank
from tests.games.riddles.twin import quickest_solve_ms
from workbench.engine.runs import Run
from workbench.games.riddles.game import GAME
from workbench.games.riddles.settings import COOKS
from workbench.games.riddles.words import syllables
from workbench.lab.samples import survey


@pytest.mark.parametrize(
    "text",
    ["2 egg", "COOK: 2 egg", "Cut tomato + cooked meat", "Yogurt + 2 bread", "Bread, cooked egg, bread"],
)
@pytest.mark.parametrize(("walk", "station"), [(0.4, 3), (1, 0.5)])
def test_the_planned_route_is_as_quick_as_a_search_of_the_rules(text, walk, station):
    design = with_bank(text, levels__L3__plate_size=3, pace__walk_seconds=walk, pace__station_seconds=station)
    state = played(design, clock="off").state
    bins = sorted({KITCHEN.items[item].source for item in state.riddle.order.named(KITCHEN)})
    [row] = GAME.exact_tables(design)["riddles"]
    reading = syllables(text) / design.cooks["perfect"].reading_speed
    assert 15 - row["perfect_margin"] - reading == pytest.approx(quickest_solve_ms(state, bins, 100) / 1000)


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
        deal = GAME.deal(design, "test", number, **options)
        row = GAME.measure(design, deal)
        for cook in COOKS:
            outcome = Run.start(GAME, design, deal).played_by(cook).outcome
            figures = [outcome.figures[name] for name in ("Plates", "Time-ups", "Minutes")]
            assert [row[f"{cook}_{name}"] for name in ("plates", "time_ups", "minutes")] == figures
            assert row[f"{cook}_boss"] == (outcome.status == "won")


def test_asking_for_one_metric_gives_the_same_figure():
    deal = GAME.deal(SETTINGS, "test")
    full = GAME.measure(SETTINGS, deal)
    for metric in GAME.metrics:
        assert GAME.measure(SETTINGS, deal, [metric.name])[metric.name] == full[metric.name]


def test_a_bot_can_take_over_a_messy_kitchen():
    run = played(SETTINGS, "take egg; use oven; take meat; table; take milk", level="3", clock="off")
    assert run.played_by("perfect").outcome.figures["Plates"] == 10


def verdicts(design):
    return {check.name: check.verdict for check in GAME.checks(survey(GAME, design, "test", 12, {}))}


def test_the_shipped_design_passes_all_that_a_program_can_check():
    assert [name for name, verdict in verdicts(SETTINGS).items() if verdict != "pass"] == [
        "clear_to_newcomers"
    ]


@pytest.mark.parametrize(
    ("design", "failing"),
    [
        (changed(levels__L2__plate_size=5), "bank_lints"),
        (with_bank("1 egg"), "levels_stocked"),
        (changed(standards__syllables_a_second=2), "readability"),
        (with_bank("EXACTLY 1 item", levels__L3__plate_size=1), "judging"),
        (changed(levels__L3__seconds=8), "in_time"),
        (changed(bonus__simple=60), "bonuses"),
        (changed(selection__type_mix__EXCLUDE=0), "no_repeats"),
        (with_bank("Bread, egg, bread"), "sandwiches_apart"),
    ],
)
def test_each_check_can_fail(design, failing):
    assert verdicts(design)[failing] == "fail"


def test_findings_follow_the_design():
    def findings(design):
        return " ".join(GAME.findings(survey(GAME, design, "test", 30, {})))

    assert "granting it on appearing" in findings(SETTINGS)
    assert "granting it on appearing" not in findings(changed(bonus__granted="on_appearing"))
    assert "olive oil or olives" in findings(with_bank((2, "1 egg")))
    assert "serves SANDWICH3" in findings(changed(selection__type_mix__SANDWICH3=500))
    assert "novice cook reaches the boss before closing time in 0.0%" in findings(
        changed(levels__L1__seconds=4)
    )
