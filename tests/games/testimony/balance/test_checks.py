from dataclasses import replace

import pytest

from tests.games.testimony.hands import SETTINGS, dealt, midnight, variant
from workbench.games.testimony.content.pieces import DIFFICULTIES
from workbench.games.testimony.game import Testimony
from workbench.games.testimony.solver.solver import solve
from workbench.studies.sampling.samples import survey


@pytest.fixture(scope="module")
def sample():
    return survey(Testimony(SETTINGS), "balance", 1000, {})


def failing(sample):
    return {
        check.name: check for check in Testimony(sample.settings).checks(sample) if check.verdict != "pass"
    }


def test_the_first_design_meets_its_targets(sample):
    groups = sample.frame.groupby("difficulty", observed=True)
    assert [groups["main_power"].mean()[name] for name in DIFFICULTIES] == pytest.approx(
        [32, 38, 48, 55, 60], abs=1.5
    )
    assert groups["cards"].nunique().min() >= 950
    novice = [groups["novice_win"].mean()[name] for name in DIFFICULTIES]
    assert novice == sorted(novice, reverse=True)
    assert sample.frame["optimal_win"].min() == 1
    assert failing(sample) == {}


@pytest.mark.parametrize(
    ("name", "column", "value"),
    [
        ("margin", "failed_checks", "margin+trap"),
        ("type", "is_trap", False),
        ("mean_power", "main_power", 45),
        ("variety", "cards", "a+b"),
        ("novice_falls", "novice_win", 0.1),
    ],
)
def test_a_check_fails_on_bad_hands_and_lists_them(sample, name, column, value):
    frame = sample.frame.copy()
    frame.loc[frame["difficulty"] == "normal", column] = value
    assert failing(replace(sample, frame=frame))[name].deals[0].options["difficulty"] == "normal"


def test_an_unfair_written_hand_and_an_impossible_week_fail_their_checks(sample):
    settings = variant(
        {"hands": [midnight(id="mine", resistance=5, version=None)], "rules.corroboration_percent": 0}
    )
    failed = failing(replace(sample, settings=settings))
    assert failed["written_hands"].deals[0].options["hand"] == "mine"
    assert "corroboration_percent (0)" in failed["week"].detail


def test_findings_follow_the_design(sample):
    shipped = " ".join(Testimony(sample.settings).findings(sample))
    assert "limit of 6 never binds" in shipped
    assert "won in one move" in shipped
    changed = variant({"rules.scrutiny_cap": 30}, cards_per_turn=1, turns=4)
    tuned = " ".join(Testimony(changed).findings(survey(Testimony(changed), "balance", 40, {})))
    assert "limit of 4 ends" in tuned
    assert "cap of 30 never binds" in tuned
    assert "never pays to corroborate" in tuned
    assert "rule out puzzles of type corroboration, eat the contest, scrutiny" in tuned


def test_findings_give_the_top_grades_and_own_up_to_a_small_sample(sample):
    assert "not checked" not in " ".join(Testimony(sample.settings).findings(sample))
    halfway = survey(Testimony(variant(cards_per_turn=1, shortest_win=4)), "balance", 20, {})
    unchecked, luck, *_ = Testimony(halfway.settings).findings(halfway)
    assert all(part in unchecked for part in ("not checked", "100 hands", "has 20"))
    assert f"top grade in {halfway.focus['random_top_grade'].mean():.0%}" in luck


def test_the_recipe_for_a_harder_normal():
    settings = variant(cards_per_turn=1, turns=4, shortest_win=4)
    rows = [
        Testimony(settings).measure(Testimony(settings).deal_for("recipe", number))
        for number in range(1, 101)
    ]
    assert sum(row["random_win"] for row in rows) / len(rows) < 0.4
    assert {row["best_turns"] for row in rows} == {4}
    # Four cards are all that can be played, and the dealer counts on more.
    assert {row["failed_checks"] for row in rows} == {"", "margin"}
    assert all(solve(settings, settings.hands[0]).checks.values())


def test_a_ceiling_on_random_wins_holds_for_every_hand():
    settings = variant(random_win_percent=39)
    assert all(solve(settings, dealt(settings, number)).endings.random_win <= 0.39 for number in range(1, 21))


def test_a_row_describes_the_hand_that_is_played():
    for options in ({}, {"hand": "first_night"}):
        deal = Testimony(SETTINGS).deal_for("tests", 7, **options)
        hand, row = Testimony(SETTINGS).puzzle(deal).hand, Testimony(SETTINGS).measure(deal)
        assert row["cards"].split("+") == sorted(card.id for card in hand.cards)
        assert row["winning_lines"] == solve(SETTINGS, hand).endings.winning_lines
        for metric in Testimony(SETTINGS).metrics():
            assert Testimony(SETTINGS).measure(deal, [metric.name])[metric.name] == row[metric.name]


def test_a_few_different_hands_do_not_settle_variety(sample):
    few = replace(sample, frame=sample.frame[sample.frame["number"] <= 20])
    assert failing(few)["variety"].verdict == "unsure"
