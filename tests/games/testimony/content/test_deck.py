"""The shipped deck as a reader meets it."""

import re
from itertools import combinations

import pytest

from tests.games.testimony.hands import SHIPPED, dealt
from workbench.engine.editing.edits import edited
from workbench.games.testimony.content.pieces import Scenario, cards_by_scenario, night_minute
from workbench.games.testimony.generator.rota import scenario_for
from workbench.games.testimony.play.contradictions import Severity, gap_between, severity, shared_claim

POOLS = {
    name: [SHIPPED.deck[place] for place in places if SHIPPED.deck[place].claim]
    for name, places in cards_by_scenario(SHIPPED.deck, SHIPPED.scenarios).items()
}
A_MOMENT = 15


def graded(first, second):
    return severity(first.claim, second.claim, SHIPPED.contradictions)


def pairs():
    return {pair for cards in POOLS.values() for pair in combinations(cards, 2)}


def test_cards_that_corroborate_tell_of_the_same_moment():
    backing = [pair for pair in pairs() if shared_claim(*(card.claim for card in pair))]
    playable = [(first, second) for first, second in backing if graded(first, second) < Severity.MAJOR]
    assert len(playable) > 500
    assert not [(a.id, b.id) for a, b in playable if gap_between(a.claim, b.claim) > A_MOMENT]


def test_only_traps_contradict_a_nights_story():
    true = [(first, second) for first, second in pairs() if not (first.tell or second.tell)]
    assert not [(a.id, b.id) for a, b in true if graded(a, b) is Severity.MAJOR]


def test_a_trap_contradicts_much_of_its_night():
    for cards in POOLS.values():
        true = [card for card in cards if not card.tell]
        for trap in (card for card in cards if card.tell):
            assert sum(graded(trap, card) is Severity.MAJOR for card in true) >= len(true) / 4, trap.id


def test_no_card_tells_of_a_time_after_the_request():
    hours = set()
    for scenario in SHIPPED.scenarios:
        (now,) = re.findall(r"\d\d:\d\d", scenario.story)
        hours.add(now[:2])
        assert not [c.id for c in POOLS[scenario.id] if night_minute(c.claim.end) > night_minute(now)]
    assert len(hours) >= 6


def test_every_card_can_be_dealt_and_no_joke_is_told_twice():
    dealable = cards_by_scenario(SHIPPED.deck, SHIPPED.scenarios).values()
    assert set().union(*dealable) == set(range(len(SHIPPED.deck)))
    for part in ("name", "flavor"):
        assert len({getattr(card, part) for card in SHIPPED.deck}) == len(SHIPPED.deck)


@pytest.mark.parametrize(("night", "expected"), [("GYM", "gym"), ("", "woken")])
def test_a_new_scenario_deals_the_night_that_it_names_or_else_the_fullest(night, expected):
    settings = edited(SHIPPED, {"scenarios": [Scenario(id="new", story="Let me in.", night=night)]})
    nights = {card.id: card.night for card in settings.deck}
    for number in range(1, 4):
        assert {nights[card.id] for card in dealt(settings, number).cards} == {"", expected}


@pytest.mark.parametrize("seed", ["1", "2", "week"])
def test_a_series_has_every_scenario_before_any_twice_and_every_night_in_between(seed):
    series = [scenario_for(SHIPPED, seed, number, "normal") for number in range(1, 61)]
    assert set(series[:30]) == set(series[30:]) == set(SHIPPED.scenarios)
    assert all(len({each.night for each in series[day : day + 6]}) == 6 for day in range(55))
    assert not {scenario_for(SHIPPED, seed, number, "expert") for number in range(1, 6)} & set(series[:10])
    week = [scenario_for(SHIPPED, seed, day, level) for day, level in enumerate(SHIPPED.week, 1)]
    assert len(set(week)) == 7


def test_hands_follow_the_rota_and_a_scenario_that_cannot_deal_gives_up_its_turn():
    bare = Scenario(id="bare", story="No card tells of this night.", night="none")
    settings = edited(SHIPPED, {"scenarios": [*SHIPPED.scenarios[:4], bare]})
    for number in range(1, 6):
        due = scenario_for(settings, "tests", number, "normal")
        assert (dealt(settings, number).scenario == due) == (due != bare)
