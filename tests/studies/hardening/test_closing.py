import json
from pathlib import Path

import numpy as np
import pytest

import workbench as wb
from tests.studies.shortcuts import planted
from workbench.studies.hardening.floors import chosen_keeps, floor_of

SIZE = {"count": 120}


@pytest.fixture
def folder(tmp_path):
    """Each game's file ends with the class that it is named after."""
    (tmp_path / "games").mkdir()

    def with_game(name, more=""):
        source = Path(planted.__file__).read_text() + f"\n\nclass It({name}):\n    pass\n{more}"
        (tmp_path / "games/it.py").write_text(source)
        return tmp_path

    return with_game


def right_places(design, count=400, **options):
    states = (design.generate("it", seed="fresh", number=n, **options).data["state"] for n in range(1, count))
    return [[chest["runes"] % 13 for chest in state["chests"]].index(state["key"]) for state in states]


def test_it_closes_a_tell_without_opening_the_opposite_one_and_undo_takes_it_back(folder):
    design = wb.load(folder("Third"))
    before = right_places(design)
    result = design.harden("it", most=0.35, **SIZE)
    shares = np.bincount(right_places(design)) / 400
    assert result.reached and before.count(2) > 280
    assert 0.17 < shares.min() <= shares.max() < 0.35
    assert "third" in design["it.foils"][0]["rule"] and "candidates" in result.summary
    design.undo()
    assert right_places(design) == before


def test_it_says_when_every_deal_has_the_hole_and_names_the_setting_behind_it(folder):
    design = wb.load(folder("Third"))
    design["it.strength"] = 100
    result = design.harden("it", most="35%", **SIZE)
    assert not result.reached and result.edits == {} and design["it.foils"] == []
    assert "every game" in result.summary and "floor is 100%" in result.summary
    assert "it.strength at 80" in result.summary


def test_a_design_that_needs_nothing_is_left_alone(folder):
    design = wb.load(folder("Fair"))
    result = design.harden("it", most=0.45, **SIZE)
    assert result.reached and result.edits == {} and design.changes().empty


def test_the_command_saves_a_design_that_deals_the_same_on_any_workers(folder, cli):
    place = folder("Heavy")
    plain = cli("it", "deal", "--count", 40, "--json", "--design", place).out
    done = cli("harden", "it", "--most", "35%", "--count", 120, "--workers", 1, "--json", "--design", place)
    assert (done.status, done.json["reached"]) == (0, True)
    dealt = [
        cli("it", "deal", "--count", 40, "--json", "--design", place, "--workers", n).out for n in (1, 2)
    ]
    assert dealt[0] == dealt[1]
    states = [[json.loads(line)["state"] for line in out.splitlines()] for out in (plain, dealt[0])]
    assert 10 < sum(one != other for one, other in zip(*states, strict=True)) < 40


def test_what_is_drawn_from_the_recipe_keeps_its_mix(folder):
    """Here the tell is only in deals with a low key, so choosing would otherwise make those rare."""
    more = """
    def deal(self, rng):
        key = rng.recipe.randint(0, 12)
        while (state := super().deal(rng)).key != key:
            pass
        return state if key < 10 else state._replace(chests=tuple(rng.sample(state.chests, 4)))
"""
    design = wb.load(folder("Third", more))

    def keys():
        return [design.generate("it", number=n).data["state"]["key"] for n in range(1, 60)]

    before = keys()
    assert design.harden("it", most=0.4, **SIZE).edits
    assert keys() == before


def test_foils_belong_to_a_difficulty_and_follow_it(folder):
    design = wb.load(folder("Third", '    difficulties = {"easy": {"strength": 75}, "hard": {}}\n'))
    easy = right_places(design, 40, difficulty="easy")
    design.harden("it", most=0.4, difficulty="hard", **SIZE)
    design.update({"it.difficulties.hard.rename": "tough", "it.difficulties.twin.copy_of": "tough"})
    assert right_places(design, 40, difficulty="easy") == easy
    for name in ("tough", "twin"):
        assert right_places(design, 100, difficulty=name).count(2) < 45
    design["it.difficulties.tough.remove"] = "yes"
    assert {foil["group"] for foil in design["it.foils"]} == {"twin"}


@pytest.mark.parametrize("most", ["many", "140%"])
def test_a_bad_target_is_refused(folder, most):
    with pytest.raises(wb.InputError, match=most.removesuffix("%")):
        wb.load(folder("Fair")).harden("it", most=most)


def test_a_damaged_plan_is_named(folder):
    design = wb.load(folder("Fair"))
    design["it.foils"] = [
        {"rule": "?", "plan": '{"version": 1, "screen": [["prefer", ["x"], []]]}', "keep_percent": 5}
    ]
    with pytest.raises(wb.InputError, match=r"it\.foils"):
        design.generate("it")


@pytest.mark.parametrize("seed", range(5))
def test_the_floor_is_that_of_the_best_choice_of_puzzles(seed):
    """With two rules there are four kinds of puzzle, so every mix of them can be tried."""
    won = (np.random.default_rng(seed).random((200, 2)) < (0.8, 0.6)).astype(float)
    kinds, counts = np.unique(won, axis=0, return_counts=True)
    mixes = np.stack(np.meshgrid(*[np.linspace(0, 1, 21)] * 4), -1).reshape(-1, 4) * counts
    mixes = mixes[mixes.sum(1) >= 200 / 3]
    plain = (mixes @ kinds / mixes.sum(1, keepdims=True)).max(1).min()
    floor, choice = floor_of(won, won, 1 / 3), chosen_keeps(won, won, 0.1, 1 / 3)
    assert plain - 0.02 < floor <= plain + 1e-9
    assert choice.kept >= 1 / 3 and floor - 1e-9 <= choice.best < floor + 0.12


def test_luck_in_play_lowers_no_floor():
    seen, won = (np.random.default_rng(1).random((2, 2000, 1)) < 0.7).astype(float)
    assert floor_of(seen, won, 0.1) > 0.65 > floor_of(won, won, 0.1)
