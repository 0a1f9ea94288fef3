import pytest
from hypothesis import given, settings

from tests.games.testimony import twin
from tests.games.testimony.hands import (
    SETTINGS,
    any_hand,
    any_rules,
    card,
    hand,
    midnight,
    played,
    under,
)
from workbench.games.testimony.balance.xray import Analysis
from workbench.games.testimony.content.pieces import MOST_CARDS_IN_HAND, PROOFS
from workbench.games.testimony.play.puzzle_file import read_hand
from workbench.games.testimony.solver.solver import solve


def analysed(data, design=SETTINGS):
    return Analysis(design, read_hand(design, data))


def assert_agrees(result, expected):
    expected["random_win_probability"] = pytest.approx(expected["random_win_probability"], abs=1e-9)
    assert {key: result[key] for key in expected} == expected


def test_the_worked_example():
    result = analysed(midnight()).to_json()
    assert result["winning_lines"] == 528
    assert result["random_win_probability"] == pytest.approx(0.848599, abs=5e-7)
    assert result["best"] == {"turns": 1, "scrutiny": 1, "cards": 3}
    assert (result["main_path"], result["main_path_power"]) == (["thumb", "crossword", "list", "smudge"], 46)
    assert result["traps"] == ["latte"]
    assert result["types"] == ["trap", "corroboration", "eat_the_contest"]
    assert list(result["checks"].values()) == [True] * 7


@settings(max_examples=150)
@given(any_hand(), any_rules)
def test_the_solver_agrees_with_the_twin_on_any_hand(data, rules):
    design = under(rules)
    analysis = analysed(data, design)
    assert_agrees(result := analysis.to_json(), twin.solve(data, rules))
    if result["cleanest_line"]:
        end = played(data, result["cleanest_line"], design)
        assert (end.ending, {"scrutiny": end.scrutiny, "turns": len(end.turns)}) == (
            "won",
            result["cleanest"],
        )
        assert analysis.solution.is_bargain == twin.is_bargain(twin.explore(data, rules)[0])
        backwards = [turn.move.split("+") for turn in reversed(end.turns)]
        assert analysis.solution.order_matters == (
            twin.damage_of(data, rules, backwards) < data["resistance"]
        )
    for line in filter(None, [result["best_line"], *result["distinct_lines"]]):
        assert played(data, line, design).ending == "won"
    assert bool(result["distinct_lines"]) == result["checks"]["distinct_paths"]


def test_a_tree_that_outgrows_its_first_buffer_agrees_with_the_twin():
    cards = [card(f"c{n}", 3 + 2**n, "02:00 02:01 HOME -", proves=[PROOFS[n % 3]]) for n in range(6)]
    counters = [{"id": proof, "targets": [proof]} for proof in PROOFS[:3]]
    data = hand(*cards, card("answer", refutes=PROOFS[:3]), resistance=98, counters=counters)
    analysis = analysed(data)
    assert len(analysis.solution.nodes) > 16 * len(analysis.solution.subsets)
    assert_agrees(analysis.to_json(), twin.solve(data))


def test_the_largest_hand_is_counted_exactly():
    data = hand(*(card(f"c{n}", 1) for n in range(MOST_CARDS_IN_HAND)), resistance=10, turns=10)
    design = under(twin.Rules(cards_per_turn=1))
    assert solve(design, read_hand(design, data)).endings.winning_lines == 3_628_800


SECOND_TRAP = {"snore": {"claim": card("", claim="00:00 00:05 BEDROOM ASLEEP")["claim"]}}
ONLY_WAY = hand(*(card(name, 10) for name in "abcd"), resistance=40)


@pytest.mark.parametrize(
    ("check", "data", "evidence"),
    [
        ("winnable", midnight(resistance=90), "No line deals 90 damage"),
        ("winnable", midnight(concerns=["LIVENESS"]), "No card addresses LIVENESS"),
        ("main_path", midnight({"smudge": None}), "No 4 or more cards"),
        ("margin", midnight(resistance=37), "is 9, outside 10 to 15"),
        ("margin", midnight(resistance=30), "is 16, outside 10 to 15"),
        ("main_path", midnight(turns=1), "room for 3 cards"),
        (
            "margin",
            hand(*(card(name, 10, trust="SKETCHY") for name in "abcdef"), resistance=48),
            "cannot win",
        ),
        ("primary_refutable", midnight({"smudge": {"refutes": ["mattress"]}}), "No card refutes"),
        ("brute_force", midnight(resistance=48), "No line wins without refuting"),
        ("distinct_paths", ONLY_WAY, "nearly the same cards"),
        ("trap", midnight({"latte": {"power": 14}}), "less than the 15"),
        ("trap", midnight(SECOND_TRAP), "only one card may"),
    ],
)
def test_each_check_fails_on_a_hand_that_breaks_it(check, data, evidence):
    result = analysed(data).to_json()
    assert not result["checks"][check]
    assert evidence in result["evidence"][check]
    assert_agrees(result, twin.solve(data))


def test_a_trap_that_every_win_needs_fails():
    clean = [card(name, 10, "02:00 02:05 KITCHEN -", proves=["INTENT"], trust="SKETCHY") for name in "abcd"]
    data = hand(*clean, card("gym", 35, "02:00 02:05 GYM -", proves=["INTENT"]), resistance=30)
    result = analysed(data, under(twin.Rules(scrutiny_cap=3))).to_json()
    assert "without “gym”" in result["evidence"]["trap"]
    assert not result["checks"]["trap"]


@pytest.mark.parametrize(("power", "holds"), [(12, True), (11, False)])
def test_a_trap_is_among_the_three_strongest_cards(power, holds):
    path = [card(f"c{n}", n, "02:00 02:05 HOME -") for n in (10, 12, 13, 14)]
    data = hand(*path, card("gym", power, "02:00 02:05 GYM -"), resistance=37)
    assert analysed(data, under(twin.Rules(trap_rank=3))).to_json()["checks"]["trap"] == holds


def test_brute_force_is_promised_only_on_easy_and_normal():
    assert analysed(midnight(resistance=48, difficulty="hard")).to_json()["checks"]["brute_force"]


def test_main_path_ties_go_to_the_larger_set_and_then_to_hand_order():
    filler = [card(name) for name in "xyz"]
    home, away = "02:00 02:05 HOME -", "02:00 02:05 GYM -"
    assert analysed(hand(*filler, card("a", 10, home), card("b", 10, away))).to_json()["traps"] == ["b"]
    split = hand(*filler, card("a", 10, home), card("b", 5, away), card("c", 5, away))
    assert analysed(split).to_json()["traps"] == ["a"]


@pytest.mark.parametrize(
    ("check", "data", "fix"),
    [
        ("margin", midnight(resistance=38), (None, 38, 36)),
        ("margin", midnight(resistance=999), (None, 999, 36)),
        ("trap", midnight({"latte": {"power": 11}}), ("latte", 11, 15)),
    ],
)
def test_a_failed_check_suggests_the_smallest_fix(check, data, fix):
    analysis = analysed(data)
    (result,) = (result for result in analysis.checks if result.name == check)
    assert (result.fix.card and result.fix.card.id, result.fix.old, result.fix.new) == fix
    assert all(str(value).lower() in result.fix.text.lower() for value in (fix[0] or "resistance", *fix[1:]))
    assert all(solve(SETTINGS, result.fix.applied(analysis.hand)).checks.values())


def test_no_fix_is_offered_where_no_number_helps():
    assert analysed(midnight(SECOND_TRAP | {"smudge": {"refutes": []}})).to_json()["mends"] == {}


@settings(max_examples=40)
@given(any_hand())
def test_restricted_play_and_card_worth_match_the_twin(data):
    analysis = analysed(data)
    wins, _, _ = twin.explore(data, twin.Rules())

    def outcome(allowed):
        kept = [win for win in wins if allowed(win.position)]
        return min((win.rank for win in kept), default=None), sum(win.lines for win in kept)

    def found(handicap):
        return handicap.best, handicap.winning_lines

    assert found(analysis.restrictions["no_refuting"]) == outcome(lambda position: not position.refuted)
    assert found(analysis.restrictions["no_scrutiny"]) == outcome(lambda position: not position.scrutiny)
    for place, handicap in enumerate(analysis.without_card.values()):
        assert found(handicap) == outcome(lambda position, place=place: place not in position.played)


def test_never_corroborating_forbids_the_pair_and_not_just_the_bonus():
    pair = hand(card("a", 10, "02:00 02:01 HOME -"), card("b", 10, "02:00 02:01 HOME -"), resistance=20)
    handicap = analysed(pair).restrictions["no_corroborating"]
    assert (handicap.best.turns, handicap.winning_lines, handicap.cost) == (2, 2, "1 more turn")
