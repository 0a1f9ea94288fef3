"""Unless it deals for the grade, the dealer counts cards that the turns leave no room for. No report may."""

import pytest

from tests.games.testimony import twin
from tests.games.testimony.hands import dealt, variant
from workbench.games.testimony.balance.xray import Analysis
from workbench.games.testimony.game import Testimony
from workbench.games.testimony.play.rules import opening
from workbench.studies.sampling.samples import survey

COUNT = 20
SHORT = variant(turns=2, cards_per_turn=2)


@pytest.fixture(scope="module")
def sample():
    return survey(Testimony(SHORT), "tests", COUNT, {})


def test_rows_and_the_xray_give_the_margin_of_the_path_that_can_be_played(sample):
    short = 0
    for row in sample.focus.itertuples():
        hand = dealt(SHORT, row.number)
        expected = twin.solve(hand.model_dump(), twin.Rules(cards_per_turn=2))
        margin = sum(card.power for card in hand.cards if card.id in expected["main_path"]) - hand.resistance
        found = Analysis(SHORT, hand).to_json()
        assert len(found["main_path"]) <= hand.turns * 2
        assert all(found[key] == expected[key] for key in ("main_path", "checks", "types"))
        assert row.failed_checks == "+".join(name for name, holds in expected["checks"].items() if not holds)
        assert not expected["main_path"] or row.margin == found["margin"] == margin
        short += margin < 10
    assert short >= 5


def test_the_check_fails_and_a_finding_names_the_cause(sample):
    assert {check.name: check.verdict for check in Testimony(sample.settings).checks(sample)}[
        "margin"
    ] == "fail"
    short = (sample.focus["margin"] < 10).sum()
    assert any(
        f"under 10 in {short} of {COUNT} hands" in finding
        for finding in Testimony(sample.settings).findings(sample)
    )


def test_what_the_dealer_deals_can_still_be_kept_and_shipped():
    assert not any(
        Testimony(SHORT).publisher().faults(opening(SHORT, dealt(SHORT, number)))
        for number in range(1, COUNT)
    )


def test_dealing_for_the_grade_fits_the_path_in_the_turns():
    whole = variant({"dealer.for_grade": True, "dealer.changes": 5000}, turns=2, cards_per_turn=2)
    for number in range(1, COUNT):
        assert all(
            twin.solve(dealt(whole, number).model_dump(), twin.Rules(cards_per_turn=2))["checks"].values()
        )
