import pandas as pd
import pytest

from tests.ui.default_game.games import CLIMB, HUNT, loaded
from workbench.engine.metrics import Sample

LEVELS = CLIMB + '    difficulties = {"easy": {"top": 5}, "hard": {"top": 2}}\n'


def measured(game, count):
    groups = [{"difficulty": name} for name in game.difficulties] or [{}]
    deals = [game.deal_for("1", number, **group) for group in groups for number in range(1, count + 1)]
    rows = [{"number": deal.number, **deal.options, **game.measure(deal)} for deal in deals]
    return Sample(game.settings, "1", groups[0], game.group_option, pd.DataFrame(rows))


def plots(game, sample):
    return {chart.key: chart.draw(sample) for chart in game.charts()}


def told(game, count, **columns):
    """The findings on rows in which each bot wins its first so many games."""
    frame = pd.DataFrame({name: [place < wins for place in range(count)] for name, wins in columns.items()})
    return " ".join(
        game.findings(Sample(game.settings, "1", {}, None, frame.assign(number=range(1, count + 1))))
    )


def test_the_charts_have_labels_exact_figures_and_puzzles_to_open(tmp_path):
    game = loaded(tmp_path, CLIMB, bots={"planner": {"budget": 16}})
    drawn = plots(game, measured(game, 12))
    wins = {mark.x: mark for mark in drawn["wins"].marks}
    # Leap first: half the time two steps then win, and after a fall two leaps do, one time in four.
    assert wins["Perfect play"].value_text(True) == "62.5% (exact)"
    assert wins["Planner"].value.n == 12
    assert [mark.x for mark in drawn["thought"].marks] == ["1", "4", "16", "64"]
    assert sum(mark.height for mark in drawn["lengths"].marks if mark.series == "Random") == pytest.approx(1)
    for plot in drawn.values():
        assert plot.x_label
        assert plot.value_label
        assert plot.marks
        assert all(mark.deals for mark in plot.marks)


def test_a_hidden_game_with_no_score_says_why_it_has_no_scores_or_exact_odds(tmp_path):
    game = loaded(tmp_path, HUNT, places=3, bots={"planner": {"budget": 2}})
    sample = measured(game, 1)
    scores = plots(game, sample)["scores"]
    assert not scores.marks
    assert "score=" in scores.caption
    assert any("sampled" in finding and "hide" in finding for finding in game.findings(sample))


def test_difficulties_out_of_order_are_found(tmp_path):
    game = loaded(tmp_path, LEVELS, bots={"planner": {"budget": 8}})
    sample = measured(game, 20)
    assert any(finding.startswith("Hard comes after Easy") for finding in game.findings(sample))
    drawn = plots(game, sample)
    assert list(dict.fromkeys(mark.x for mark in drawn.pop("wins").marks)) == ["Easy", "Hard"]
    assert all(plot.value_label.endswith(" at Easy") for plot in drawn.values())


@pytest.mark.parametrize(("count", "bars"), [(8, 3), (200, 12)])
def test_a_few_games_are_shown_in_a_few_bars(tmp_path, count, bars):
    game, numbers = loaded(tmp_path, CLIMB), range(1, count + 1)
    frame = pd.DataFrame({"number": numbers, "planner_score": [3 * number % 23 for number in numbers]})
    assert len(plots(game, Sample(game.settings, "1", {}, None, frame))["scores"].marks) == bars


def test_imagine_is_suggested_to_a_hidden_game_that_has_none(tmp_path):
    assert "give the game an imagine method" in told(loaded(tmp_path / "a", HUNT), 10, moved_blind=0)
    imagining = HUNT + "    def imagine(self, view, rng): return self.deal(rng)"
    assert "imagine" not in told(loaded(tmp_path / "b", imagining), 10, moved_blind=0)


@pytest.mark.parametrize(
    ("count", "planner", "random", "finding"),
    [
        (100, 70, 30, "Skill counts"),
        (10, 7, 4, "It takes more games"),
        (10, 5, 5, "It takes more games"),
        (1000, 500, 500, "Luck counts"),
        (100, 100, 100, "It is hard to lose"),
        (100, 0, 0, "The bots hardly ever win"),
    ],
)
def test_skill_or_luck_is_named_only_when_the_intervals_allow(tmp_path, count, planner, random, finding):
    assert told(loaded(tmp_path, CLIMB), count, planner_win=planner, random_win=random).startswith(finding)


def test_unwinnable_deals_and_blind_moves_are_counted(tmp_path):
    game = loaded(tmp_path, CLIMB)
    assert "No play can win 3 of 10 games, such as game 8." in told(game, 10, optimal_win=7, exact=10)
    assert "In 2 of 10 games the planner found no state" in told(game, 10, moved_blind=2)
    assert told(game, 10, optimal_win=10, exact=10, moved_blind=0) == ""
