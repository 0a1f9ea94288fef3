"""Ordered plates and chains of stations, from the bank to a shipped release."""

import json
from collections import Counter
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import workbench as wb
from tests.games.riddles.kit import CHAINED, FURTHER, changed, orders, played, with_bank
from tests.games.riddles.screens.test_pages import opened
from workbench.engine.streams import Stream
from workbench.games.riddles.balance.bots import attempt
from workbench.games.riddles.balance.metrics import played as tallied
from workbench.games.riddles.game import Riddles
from workbench.games.riddles.language.parser import parse
from workbench.games.riddles.lint import menu
from workbench.games.riddles.play.judge import judge
from workbench.games.riddles.screens.desks import WritingDesk
from workbench.games.riddles.screens.look import item_picture
from workbench.games.riddles.screens.pages import PAGES
from workbench.games.riddles.solver.timing import planner
from workbench.studies.sampling.samples import survey

KITCHEN = CHAINED.kitchen
TEXTS = (
    "Bread, then egg, then cheese",
    "Cheese after cooked egg",
    "3 items with egg, bread last",
    "Cut, then grill tomato",
    "Bread, then sauce",
    "2 meat",
)
DESIGN = with_bank(*TEXTS, **FURTHER, levels__L3__seconds=40, pace__most_plates=20)


def verdict(text, plate):
    return judge(parse(text, KITCHEN), tuple(plate.split()), KITCHEN, CHAINED.judging)


@pytest.mark.parametrize(
    ("text", "plate", "why"),
    [
        ("Bread, then egg", "bread egg", None),
        ("Bread, then egg", "egg bread", "wrong_order"),
        ("Bread, then egg", "bread egg egg", "wrong_set"),
        ("Bread, then egg, no meat", "bread egg cheese", "wrong_set"),
        ("Bread, then any", "bread bread", None),
        ("Bread, then any", "bread", "wrong_total"),
        ("Bread, then any, no meat", "bread grilled_meat", "exclusion_violated"),
        ("2 DIFFERENT items, tomato first", "tomato grilled_cut_tomato", "duplicates"),
        ("Bread, then egg and meat", "bread meat egg", None),
        ("Bread, then egg and meat", "meat bread egg", "wrong_order"),
        ("Tomato, then cut tomato", "tomato tomato", "equipment_needed"),
        ("Bread, then cut tomato", "tomato bread", "wrong_set"),
        ("Grilled cut tomato", "cut_tomato", "equipment_needed"),
        ("Tomato + grilled cut tomato", "tomato cut_tomato", "equipment_needed"),
        ("Cut tomato", "grilled_cut_tomato", "wrong_set"),
        ("Bread, grilled cut tomato, bread", "bread tomato bread", "equipment_needed"),
        ("Bread, no tomato", "bread sauce", None),
    ],
)
def test_verdicts(text, plate, why):
    assert verdict(text, plate) == why


@settings(max_examples=150)
@given(orders(KITCHEN, loose=True), st.data())
def test_a_fail_reason_names_what_would_mend_the_plate(order, data):
    def is_right(plate):
        return judge(order, plate, KITCHEN, CHAINED.judging) is None

    named = [*order.named(KITCHEN), *["egg"] * 4][: min(order.size, 4)]
    forms = [data.draw(st.sampled_from(KITCHEN.items[item].forms)) for item in named]
    plate = tuple(data.draw(st.just(forms) | st.permutations(forms)))
    reason = judge(order, plate, KITCHEN, CHAINED.judging)
    later = [[each.id for each in KITCHEN.items.values() if item in each.forms] for item in plate]
    if order.sequence and reason:
        assert (reason == "wrong_order") == any(map(is_right, permutations(plate)))
    if reason == "equipment_needed":
        assert any(map(is_right, product(*later)))


def test_only_a_level_that_turns_orders_on_serves_them():
    off = with_bank((1, "Bread, then egg"), (2, "Bread, then egg"), levels__L2__ordered=True)
    first, second = menu(off).reviews
    assert (first.riddle, [each.rule for each in first.problems]) == (None, ["type_off"])
    assert "L1 › Ordered plates" in first.problems[0].message
    assert second.riddle.type == "ORDERED"


def test_the_writing_desk_turns_orders_on():
    bench, desk = opened(WritingDesk)
    desk.act("write", text="Bread, then egg", level="2")
    assert "Turn it on for level 2" in desk.html
    desk.act("allow_orders")
    assert [level.ordered for level in bench.settings.levels.values()] == [False, True, False]
    assert "Wrong order" in desk.html and "Bread, then egg, in that order" in desk.html


def test_a_chain_is_advanced_cooking_and_has_a_limit():
    design = with_bank("Cut tomato", "Grilled cut tomato", "2 grilled cut tomato", "3 sauce", **FURTHER)
    *fit, too_much = menu(design).reviews
    times = [(each.riddle.bonus_ms, each.riddle.head_start_ms) for each in fit]
    assert times == [(30_000, 0), (40_000, 0), (40_000, 10_000)]
    assert [each.rule for each in too_much.problems] == ["too_many_stations"]


def test_a_chain_needs_every_station_at_its_level():
    early = {"kitchen__equipment__grill__level": 2, "standards__type_levels__COOKING": 2}
    [review] = menu(with_bank((2, "Grilled cut tomato"), **FURTHER, **early)).reviews
    assert [each.message[:17] for each in review.problems] == ["The cutting board"]


def test_a_station_takes_only_what_its_chain_says():
    with pytest.raises(wb.InputError, match="grill does not take tomato"):
        played(DESIGN, "take tomato; use grill", riddle="r3")


@pytest.mark.parametrize("cook", ["perfect", "novice"])
def test_bots_play_them_by_the_rules_as_tune_counts_them(cook):
    design = changed(DESIGN, cooks__novice__slip_percent=30)
    run = played(design, riddle="r0")
    results = run.played_by(cook).state.results
    counted = tallied(design, run.puzzle.shift, cook)
    assert [(each.verdict == "correct", each.spent_ms) for each in results] == [
        (each.solved, each.spent_ms) for each in counted
    ]
    assert {each.verdict == "correct" for each in results} == {True, cook == "perfect"}


def test_a_cook_can_slip_in_the_order_too():
    def reasons(text):
        cook, stream = planner(DESIGN, "novice"), Stream("slips")
        return Counter(attempt(cook, text, 3, stream)[0].reason for _ in range(1000))

    ordered, plain = reasons("Bread, then egg"), reasons("Bread and egg")
    assert (ordered["wrong_order"] > 20, plain["wrong_order"], ordered[None] < plain[None]) == (True, 0, True)


def test_tune_and_shortcuts_say_what_they_did():
    game = Riddles(DESIGN)
    sample = survey(game, "test", 8, {})
    findings = " ".join(game.findings(sample))
    assert "4 ORDERED riddles" in findings and "2 riddles with a chain" in findings
    charts = {chart.key: chart for chart in game.charts()}
    for key in ("solved_types", "mix_3"):
        assert "ORDERED" in [mark.x for mark in charts[key].draw(sample).marks]
    [skimmed] = [each for each in game.adversary().probes(DESIGN, {}) if each.name == "skimmed"]
    assert [deal.options["riddle"] for deal in skimmed.deals] == ["r0", "r4"]


def test_the_xray_and_the_printed_deck_show_them():
    assert "The grill makes grilled cut tomato from cut tomato" in PAGES.xray(played(DESIGN, riddle="r3"))
    answer = PAGES.printable(played(DESIGN)).rpartition("Cheese after cooked egg")[2]
    assert answer.index("in this order") < answer.index("cooked egg") < answer.index("cheese")
    assert len({item_picture(item, KITCHEN) for item in KITCHEN.items}) == len(KITCHEN.items)


def ported_verdict(puzzle, riddle, plate):
    """The release's README.md, for riddles that are no sandwich and ban nothing."""
    sources, slots = {item["id"]: item["source"] for item in puzzle["items"]}, riddle["sequence"] or []
    placed = Counter(filter(None, slots))
    counts = Counter(riddle["counts"]) - placed

    def earlier(item):
        return [] if sources[item] == item else [sources[item], *earlier(sources[item])]

    def first(plate):
        rest = Counter(plate) - placed
        if riddle["total"] not in (None, len(plate)):
            return "wrong_total"
        if placed - Counter(plate) or any(rest[item] != count for item, count in counts.items()):
            return "wrong_set"
        if rest - counts and riddle["total"] is None:
            return "wrong_set"
        return "wrong_order" if any(it and it != plate[n] for n, it in enumerate(slots)) else "correct"

    named = {n: item for n, item in enumerate(slots[: len(plate)]) if item}
    cooked = [named[n] if n in named and item in earlier(named[n]) else item for n, item in enumerate(plate)]
    others = [n for n in range(len(plate)) if n not in named]
    for item in (counts - Counter(cooked[n] for n in others)).elements():
        spare = Counter(cooked[n] for n in others) - counts
        for n in [n for form in earlier(item) for n in others if cooked[n] == form and spare[form]][:1]:
            cooked[n] = item
    may_cook = riddle["type"] in ("COOKING", "ORDERED") and first(plate) == "wrong_set"
    return "equipment_needed" if may_cook and first(cooked) == "correct" else first(plate)


def test_a_release_carries_them_and_its_rules_give_its_vectors(tmp_path, cli):
    design = wb.load()
    design.update({f"riddles.{name}": value for name, value in DESIGN.model_dump(mode="json").items()})
    design.keep("One", design.generate("riddles", level=3))
    design.update({"riddles.levels.L3.ordered": False})
    design.collection("One").ship(tmp_path)
    [file] = (tmp_path / "puzzles").glob("*.json")
    puzzle = json.loads(file.read_text())
    Draft202012Validator(json.loads((tmp_path / "puzzle.schema.json").read_text())).validate(puzzle)
    assert (puzzle["version"], puzzle["text"]["wrong_order"]) == (2, "Wrong order")
    riddles, seen = {riddle["id"]: riddle for riddle in puzzle["riddles"]}, set()
    for vector in map(json.loads, (tmp_path / "vectors.jsonl").read_text().splitlines()):
        befores = [vector["start"], *vector["states"]]
        for move, before, after in zip(vector["moves"], befores, vector["states"], strict=False):
            if move.startswith("serve") and not after["refused"] and after["verdict"] != "time_up":
                riddle = riddles[before["kitchen"]["riddle"]]
                assert ported_verdict(puzzle, riddle, before["kitchen"]["plate"]) == after["verdict"]
                seen.add((vector["name"], after["verdict"]))
        if vector["name"] == "ORDERED, out of order":
            done = cli("riddles", "play", file, "--moves", ";".join(vector["moves"][:-1]), "--json")
            assert done.json["toasts"] == ["Wrong", "Wrong order"]
    assert seen >= {
        ("ORDERED, out of order", "wrong_order"),
        ("COOKING, a station missed", "equipment_needed"),
    }
