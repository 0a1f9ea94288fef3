"""Rules learned from the screen of a game that gives the study no help."""

import json

import pytest

import workbench as wb
from workbench.engine.registry import game_names
from workbench.engine.streams import Stream
from workbench.players.shortcuts.plans import opening, plan_in, plan_text
from workbench.players.shortcuts.rules import Rule, Step

SIZE = {"count": 80}


def rows(result):
    return {row["name"]: row for row in result.rows()}


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("Heavy", ["highest weight"]),
        ("Third", ["third"]),
        ("Wordy", ["look", "somehow"]),
        ("Opening", ["move 1", "charge"]),
        ("Tapping", ["tap", "rings"]),
    ],
)
def test_a_planted_hole_is_found_and_put_in_words(planted, game, words):
    result = wb.load(planted(game)).shortcuts("it", **SIZE)
    best = rows(result)["best"]
    assert best["pays"] and best["figure"] > 0.6
    assert all(word in best["how"] for word in words)
    assert result.summary.startswith("The best rule wins") and best["how"] in result.summary


def test_a_game_with_no_hole_has_none_reported(planted):
    result = wb.load(planted("Fair")).shortcuts("it", **SIZE)
    assert not rows(result)["best"]["pays"]
    assert result.summary.startswith("No shortcut")


def test_a_tell_that_the_view_hides_is_not_found(planted):
    view = """
    def view(self, state):
        return {"key": state.key, "chests": [{"name": it.name, "runes": it.runes} for it in state.chests]}
"""
    assert not rows(wb.load(planted("Heavy", view)).shortcuts("it", **SIZE))["best"]["pays"]


def test_a_rules_opposites_take_in_the_runner_up(planted):
    game = wb.load(planted("Heavy"))._game("it")
    start = opening(game, game.deal_for("others"))
    weights = [chest.weight for chest in start.run.state.chests]
    rules = Rule((Step("highest", ("piece", "amount", "chests", "weight")),)).opposites()
    chosen = {str(rule): weights[rule.choices(start.screen)[0]] for rule in rules}
    assert chosen["Choose the chest with the lowest weight."] == min(weights)
    assert chosen["Choose the chest with the second highest weight."] == sorted(set(weights))[-2]


def test_a_designers_bot_enters_unless_it_is_proper_play(planted):
    bots = """

@wb.bot("it")
def counter(view, rng):
    return next(f"open {it['name']}" for it in view["chests"] if it["runes"] % 13 == view["key"])


@wb.bot("it", shortcut=False)
def proper(view, rng):
    return counter(view, rng)
"""
    found = rows(wb.load(planted("Fair", bots)).shortcuts("it", count=20))
    assert (found["best"]["source"], found["best"]["figure"]) == ("counter_bot", 1)
    assert "proper_bot" not in found


def test_the_top_grade_has_a_search_of_its_own(planted):
    """Any chest but the lightest wins, and only the first in the list is perfect."""
    graded = """
    def result(self, state):
        lightest = min(state.chests[1:], key=lambda it: it.weight)
        return (wb.lost() if state.opened == lightest.name else wb.won()) if state.opened else None

    def top_grade(self, state):
        return state.opened == state.chests[0].name
"""
    found = rows(wb.load(planted("Fair", graded)).shortcuts("it", count=60))
    assert found["best_grade"]["figure"] == 1 and "first" in found["best_grade"]["how"]
    assert found["best_grade"]["chance"] < 0.4 < found["best"]["chance"]


def test_a_finding_is_a_metric_of_studies_goals_searches_and_calendars(planted):
    design = wb.load(planted("Third"))

    def is_third(puzzle):
        state = puzzle.data["state"]
        return state["chests"][2]["runes"] % 13 == state["key"]

    swept = design.sweep("it", "strength=0..100", "best", steps=2, count=60).frame()
    assert swept["best"].iloc[0] < 0.45 and swept["best"].iloc[1] == 1
    assert not any(map(is_third, design.find("it", "best=0", count=8)))
    assert not any(map(is_third, design.calendar("it", "May", days=8, where="best=0")))
    design.update({"it.goals": ["best<40%"], "it.bots.planner.budget": 8})
    assert design.check("it", count=30)["verdict"]["goal_1"] == "fail"


def test_a_calendar_keeps_its_conditions_and_says_when_none_is_met(planted, tmp_path):
    design = wb.load(planted("Third"))
    design.calendar("it", "May", days=3, where="optimal_win=1")
    design.save()
    before = design.collection("May").frame()
    with pytest.raises(wb.ImpossibleSettings, match="optimal_win=0"):
        design.calendar("it", "May", where="optimal_win=0")
    assert design.collection("May").frame().equals(before)
    assert "optimal_win=1" in next((tmp_path / "content/collections").glob("*")).read_text()


@pytest.mark.parametrize("name", game_names())
def test_every_cue_on_a_shipped_screen_has_words_and_can_be_stored(name):
    game = wb.load()._game(name)
    at, stream = opening(game, game.deal_for("cues")), Stream("cues")
    for _ in range(2):
        signs = [(), *sorted(at.screen.signs())]
        for marks in at.screen.all_marks():
            for cue in [*marks.cues, *marks.amounts][:20]:
                step = Step("prefer" if cue in marks.cues else "highest", cue, stream.choice(signs))
                assert at.screen.marks(cue).cues.get(cue) == marks.cues.get(cue)
                assert "{" not in str(step)
        rule = Rule((step,))
        assert plan_in(game, plan_text(game, rule)) == rule
        assert json.loads(plan_text(game, rule))["version"] == 1
        at = at.step(Rule(), 0) if at.step(Rule(), 0).screen else at
    assert not {it.name for it in game.shortcut_metrics()} & {it.name for it in game.metrics()}
