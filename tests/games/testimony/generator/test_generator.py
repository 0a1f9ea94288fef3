from collections import Counter
from itertools import pairwise

import pytest

from tests.games.testimony import twin
from tests.games.testimony.hands import SETTINGS, dealt, variant
from workbench.engine.errors import ImpossibleSettings
from workbench.games.testimony.content.pieces import DIFFICULTIES, TYPES
from workbench.games.testimony.generator.generator import week_deals
from workbench.games.testimony.solver.solver import solve

HANDS_A_PAIR = 3
DECK = {card.id: card for card in SETTINGS.deck}


def only(**weights):
    return variant(types=weights)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("puzzle_type", TYPES)
def test_every_hand_is_fair_and_of_its_type_by_the_twin(difficulty, puzzle_type):
    for number in range(1, HANDS_A_PAIR + 1):
        hand = dealt(number=number, difficulty=difficulty, type=puzzle_type)
        result = twin.solve(hand.model_dump())
        assert all(result["checks"].values())
        assert puzzle_type in result["types"]
        assert solve(SETTINGS, hand).endings.winning_lines == result["winning_lines"]
        assert (hand.difficulty, hand.type, len(hand.cards)) == (difficulty, puzzle_type, 6)


def test_the_difficulties_have_the_specs_numbers():
    table = [
        (level.resistance, level.resistance + level.margin, level.concerns, level.counters, level.turns)
        for level in map(SETTINGS.difficulties.get, DIFFICULTIES)
    ]
    assert table == [
        (20, 32, 2, 1, 5),
        (25, 38, 2, 2, 5),
        (35, 48, 3, 2, 6),
        (45, 55, 3, 3, 6),
        (50, 60, 4, 3, 6),
    ]
    assert len(SETTINGS.deck) >= 60 and len(SETTINGS.counters) >= 8 and len(SETTINGS.scenarios) >= 6


def test_cards_keep_to_their_range_and_scenario_and_exactly_the_traps_have_tells():
    for number in range(1, 200):
        hand = dealt(number=number, difficulty=DIFFICULTIES[number % 5])
        for card in hand.cards:
            assert DECK[card.id].min_power <= card.power <= DECK[card.id].max_power
            assert hand.scenario.id in (DECK[card.id].scenarios or [hand.scenario.id])
            assert set(card.refutes) <= {counter.id for counter in hand.counters}
        assert hand.cards_in(solve(SETTINGS, hand).survey.traps) == tuple(c for c in hand.cards if c.tell)


def test_a_seed_gives_the_same_hands_whatever_else_changes():
    hands = [dealt(number=number) for number in range(1, 11)]
    unrelated = variant({"difficulties.hard.resistance": 40, "players.misread_percent": 5})
    assert [dealt(unrelated, number) for number in range(10, 0, -1)] == hands[::-1]
    assert len(set(hands)) == 10


def test_the_type_mix_follows_its_weights():
    settings = only(trap=2, scrutiny=1)
    counts = Counter(dealt(settings, number).type for number in range(1, 601))
    assert counts.keys() == {"trap", "scrutiny"}
    assert counts["trap"] == pytest.approx(400, abs=35)


def test_the_sketchy_rate_moves_the_share_of_sketchy_cards():
    def share(percent):
        settings = variant(sketchy_percent=percent)
        return sum(c.trust == "SKETCHY" for n in range(1, 61) for c in dealt(settings, n).cards) / 360

    assert 0 == share(0) < share(20) < 0.35 < share(70)


def test_power_ranges_scale():
    hand = dealt(variant({"dealer.power_percent": 300}, resistance=150))
    assert all(card.power >= 3 * DECK[card.id].min_power for card in hand.cards)


@pytest.mark.parametrize(
    ("changes", "normal", "rules"),
    [
        ({}, {"resistance": 15}, {}),
        ({}, {"resistance": 70}, {}),
        ({}, {"turns": 2}, {}),
        ({}, {"concerns": 5, "counters": 4}, {}),
        ({}, {"sketchy_percent": 100}, {}),
        ({}, {"cards_per_turn": 1}, {"cards_per_turn": 1}),
        ({"rules.scrutiny_cap": 2}, {}, {"scrutiny_cap": 2}),
        ({"rules.corroboration_percent": 0}, {}, {"corroboration_percent": 0}),
        ({"rules.contested_percent": 0}, {}, {"contested_percent": 0}),
        ({"dealer.hand_size": 4}, {}, {}),
        ({"dealer.hand_size": 7}, {}, {}),
    ],
)
def test_the_dealer_stays_fair_when_settings_move(changes, normal, rules):
    settings = variant(changes, **normal)
    for number in range(1, 4):
        hand = dealt(settings, number)
        result = twin.solve(hand.model_dump(), twin.Rules(**rules))
        assert all(result["checks"].values())
        assert hand.type in result["types"]


@pytest.mark.parametrize(
    ("settings", "puzzle_type", "check", "setting"),
    [
        (variant(resistance=999), "any", "margin", "difficulties.normal.resistance (999)"),
        (variant({"dealer.power_percent": 900}), "trap", "margin", "dealer.power_percent (900)"),
        (variant(shortest_win=5), "any", "shortest_win", "difficulties.normal.cards_per_turn (3)"),
        (variant({"dealer.hand_size": 4}), "trap", "trap", "dealer.hand_size (4)"),
        (
            variant({"rules.corroboration_percent": 0}),
            "corroboration",
            "type",
            "rules.corroboration_percent (0)",
        ),
        (variant({"rules.scrutiny_cap": 50}), "scrutiny", "type", "rules.scrutiny_cap (50)"),
        (
            variant({"deck": [c for c in SETTINGS.deck if not c.refutes]}),
            "any",
            "primary_refutable",
            "refutes column",
        ),
    ],
)
def test_impossible_settings_name_the_check_and_the_setting(settings, puzzle_type, check, setting):
    with pytest.raises(ImpossibleSettings) as refusal:
        dealt(settings, type=puzzle_type)
    assert f'"{check}" check' in str(refusal.value)
    assert "testimony." not in str(refusal.value).partition("Details:")[0]
    assert setting in str(refusal.value)


def test_every_week_eats_the_contest_and_never_repeats_a_type():
    for settings in (SETTINGS, only(trap=1, scrutiny=1)):
        for seed in range(200):
            types = [day.options["type"] for day in week_deals(settings, str(seed))]
            assert len(types) == 7
            assert "eat_the_contest" in types
            assert all(today != tomorrow for today, tomorrow in pairwise(types))


def test_an_impossible_week_says_why():
    with pytest.raises(ImpossibleSettings, match=r"normal\.types has only trap"):
        week_deals(only(trap=1), "1", "normal")
    with pytest.raises(ImpossibleSettings, match=r"Every week needs.*cards_per_turn \(1\)"):
        week_deals(variant(cards_per_turn=1), "1", "normal")
