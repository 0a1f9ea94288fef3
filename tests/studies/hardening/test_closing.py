import json
from itertools import product

import numpy as np
import pytest

import workbench as wb
from workbench.studies.hardening.floors import chosen_keeps, dealt, floor_of

SIZE = {"count": 60}


def right_places(design, count=400, **options):
    states = (design.generate("it", seed="fresh", number=n, **options).data["state"] for n in range(1, count))
    return [[chest["runes"] % 13 for chest in state["chests"]].index(state["key"]) for state in states]


def test_it_closes_a_tell_without_opening_the_opposite_one_and_undo_takes_it_back(planted):
    design = wb.load(planted("Third"))
    before = right_places(design)
    result = design.harden("it", most=0.35, count=120)
    shares = np.bincount(right_places(design)) / 400
    assert result.reached and before.count(2) > 280
    assert 0.17 < shares.min() <= shares.max() < 0.35
    assert "third" in design["it.foils"][0]["rule"] and "candidates" in result.summary
    design.undo()
    assert right_places(design) == before


def test_it_says_when_every_deal_has_the_hole_and_names_the_setting_behind_it(planted):
    design = wb.load(planted("Third"))
    design["it.strength"] = 100
    result = design.harden("it", most="35%", **SIZE)
    assert not result.reached and result.edits == {} and design["it.foils"] == []
    assert "every game" in result.summary and "floor is 100%" in result.summary
    assert "it.strength at 80" in result.summary


def test_a_design_that_needs_nothing_is_left_alone(planted):
    design = wb.load(planted("Fair"))
    result = design.harden("it", most=0.45, **SIZE)
    assert result.reached and result.edits == {} and design.changes().empty


def test_the_command_saves_a_design_that_deals_the_same_on_any_workers(planted, cli):
    place = planted("Heavy")
    plain = cli("it", "deal", "--count", 40, "--json", "--design", place).out
    done = cli("harden", "it", "--most", "50%", "--count", 60, "--workers", 1, "--json", "--design", place)
    assert (done.status, done.json["reached"]) == (0, True)
    dealt = [
        cli("it", "deal", "--count", 40, "--json", "--design", place, "--workers", n).out for n in (1, 2)
    ]
    assert dealt[0] == dealt[1]
    states = [[json.loads(line)["state"] for line in out.splitlines()] for out in (plain, dealt[0])]
    assert 10 < sum(one != other for one, other in zip(*states, strict=True)) < 40


def test_what_is_drawn_from_the_recipe_keeps_its_mix(planted):
    """Here the tell is only in deals with a low key, so choosing would otherwise make those rare."""
    more = """
    def deal(self, rng):
        key = rng.recipe.randint(0, 12)
        while (state := super().deal(rng)).key != key:
            pass
        return state if key < 10 else state._replace(chests=tuple(rng.sample(state.chests, 4)))
"""
    design = wb.load(planted("Third", more))

    def keys():
        return [design.generate("it", number=n).data["state"]["key"] for n in range(1, 60)]

    before = keys()
    assert design.harden("it", most=0.5, **SIZE).edits
    assert keys() == before


def test_foils_belong_to_a_difficulty_and_follow_it(planted):
    design = wb.load(planted("Third", '    difficulties = {"easy": {"strength": 75}, "hard": {}}\n'))
    easy = right_places(design, 40, difficulty="easy")
    plan = '{"version": 1, "screen": [[["prefer", ["piece", "place", "chests", "", "3"], []]]]}'
    design["it.foils"] = [{"group": "hard", "rule": "The third.", "plan": plan, "keep_percent": 10}]
    design.update({"it.difficulties.hard.rename": "tough", "it.difficulties.twin.copy_of": "tough"})
    assert right_places(design, 40, difficulty="easy") == easy
    for name in ("tough", "twin"):
        assert right_places(design, 60, difficulty=name).count(2) < 25
    design["it.difficulties.tough.remove"] = "yes"
    assert {foil["group"] for foil in design["it.foils"]} == {"twin"}


@pytest.mark.parametrize("most", ["many", "140%"])
def test_a_bad_target_is_refused(planted, most):
    with pytest.raises(wb.InputError, match=most.removesuffix("%")):
        wb.load(planted("Fair")).harden("it", most=most)


def test_a_damaged_plan_is_named(planted):
    design = wb.load(planted("Fair"))
    design["it.foils"] = [
        {"rule": "?", "plan": '{"version": 1, "screen": [["prefer", ["x"], []]]}', "keep_percent": 5}
    ]
    with pytest.raises(wb.InputError, match=r"it\.foils"):
        design.generate("it")


@pytest.mark.parametrize("seed", range(5))
def test_the_floor_is_that_of_the_best_choice_among_candidates(seed):
    """Twelve puzzles of two candidates each, so that every choice can be tried."""
    won = (np.random.default_rng(seed).random((12, 2, 3)) < (0.8, 0.6, 0.5)).astype(float)
    plain = min(won[range(12), choice].mean(0).max() for choice in product((0, 1), repeat=12))
    assert plain - 1 / 12 < floor_of(won, won) <= plain + 0.001


@pytest.mark.parametrize("seed", range(3))
def test_the_chance_of_each_candidate_is_that_of_drawing_them_one_by_one(seed):
    rng = np.random.default_rng(seed)
    seen, keeps = (rng.random((5, 3, 2)) < 0.7).astype(float), np.array([0.2, 0.5])
    plain = np.zeros((5, 3))
    for puzzle, kept in enumerate(np.where(seen, keeps, 1).prod(2)):
        for draws in rng.random((2000, 3)):
            plain[puzzle, next((at for at in range(3) if draws[at] < kept[at]), kept.argmax())] += 1 / 2000
    assert dealt(seen, keeps)[0] == pytest.approx(plain, abs=0.04)


def test_rules_are_held_to_the_aim_and_no_lower():
    won = (np.random.default_rng(1).random((400, 16, 2)) < (0.7, 0.2)).astype(float)
    choice = chosen_keeps(won, won, 0.3, np.ones(2, bool))
    assert choice.best == pytest.approx(0.3, abs=0.01) and choice.keeps[1] == 1


def test_luck_in_play_lowers_no_floor():
    seen, won = (np.random.default_rng(1).random((2, 500, 4, 1)) < 0.7).astype(float)
    assert floor_of(seen, won) > 0.65 and floor_of(won, won) < 0.3
