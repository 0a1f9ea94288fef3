"""Every chart and check of the three games, as Tune shows them."""

import asyncio
from dataclasses import replace
from functools import cache

import pytest

from workbench.design.designs import Design
from workbench.engine.extras import checks_of
from workbench.engine.registry import game_named, game_names
from workbench.studies.sampling.batches import Measure
from workbench.studies.sampling.samples import checks_with_dealing, frame_of, survey
from workbench.studies.sampling.streaming import Survey
from workbench.studies.sampling.workers import ONE_WORKER
from workbench.ui.tune.charts import describe_deal


@cache
def sample_of(name):
    return survey(game_named(name)(Design()[name]), "1", 30)


@pytest.mark.parametrize("name", game_names())
def test_no_list_of_puzzles_has_two_rows_alike(name):
    game, sample = game_named(name), sample_of(name)
    marks = [
        mark for chart in game_named(name)(sample.settings).charts() for mark in chart.draw(sample).marks
    ]
    for deals in (each.deals for each in (*marks, *checks_of(game(sample.settings), sample))):
        lines = [describe_deal(game, sample, deal) for deal in deals[:8]]
        assert len(set(lines)) == len(lines), lines


def test_a_chart_reads_no_more_than_it_wants():
    charts = {name: game_named(name)(Design()[name]).charts() for name in game_names()}
    declared = {(name, it.wanted) for name, own in charts.items() for it in own if it.wanted is not None}
    assert declared
    for name, wanted in declared:
        whole = sample_of(name)
        game, deals = game_named(name)(whole.settings), whole.deals(whole.frame, len(whole.frame))
        part = replace(whole, frame=frame_of([Measure(wanted)(game, deal) for deal in deals]))
        assert part.frame.shape < whole.frame.shape
        for chart in (chart for chart in charts[name] if chart.wanted == wanted):
            assert repr(chart.draw(part)) == repr(chart.draw(whole))
        assert describe_deal(type(game), part, deals[0]) == describe_deal(type(game), whole, deals[0])


def plots_of(name):
    sample = sample_of(name)
    return {chart.key: chart.draw(sample) for chart in game_named(name)(sample.settings).charts()}


@pytest.mark.parametrize("name", game_names())
def test_a_listed_puzzle_shows_its_own_figure_unless_the_mark_only_counts_puzzles(name):
    bare = {
        plot.value_label
        for key, plot in plots_of(name).items()
        if key != "drivers" and any(not deal.why for mark in plot.marks for deal in mark.deals)
    }
    assert bare <= {"Share of hands", "Share of cases", "Share of riddles", "Riddles", "Case number"}


@pytest.mark.parametrize(
    ("name", "key", "mark", "column", "words"),
    [
        ("testimony", "win_rates", "Greedy", "greedy_win", lambda won: "won" if won else "lost"),
        ("testimony", "win_rates", "Random", "random_win", "wins {:.1%}".format),
        ("casefiles", "bots", "Stale routine · Medium", "stale_wins", lambda won: "won" if won else "lost"),
        ("casefiles", "actions", "Medium", "actions", str),
        ("riddles", "solved_types", "COUNT", "novice_solved_COUNT", "{:.0%} right".format),
    ],
)
def test_the_figure_beside_a_puzzle_is_the_one_that_its_bar_is_about(name, key, mark, column, words):
    (deals,) = [each.deals for each in plots_of(name)[key].marks if each.name == mark]
    values = sample_of(name).focus.set_index("number")[column]
    assert len({deal.why for deal in deals}) > 1
    assert [deal.why for deal in deals] == [words(values[deal.number]) for deal in deals]


def test_two_riddles_with_one_text_are_told_apart():
    game, bank = game_named("riddles"), Design()["riddles"].bank
    twins = Design().edited({"riddles.bank": [*bank, {**bank[0].model_dump(), "id": "twin"}]})["riddles"]
    sample = survey(game(twins), "1", 1)
    deals = [game(twins).deal_for("1", riddle=name) for name in (bank[0].id, "twin")]
    assert len({describe_deal(game, sample, deal) for deal in deals}) == 2


@pytest.mark.parametrize(
    ("name", "key", "column", "scale"),
    [
        ("testimony", "luck", "random_win", 100),
        ("riddles", "minutes", "{}_minutes", 1),
        ("riddles", "gaps", "stay_one_gap", 1),
    ],
)
def test_a_bin_is_named_by_the_range_that_holds_its_puzzles(name, key, column, scale):
    sample = sample_of(name)
    marks = (
        next(chart for chart in game_named(name)(sample.settings).charts() if chart.key == key)
        .draw(sample)
        .marks
    )
    assert any(mark.deals for mark in marks)
    for mark in marks:
        low, high = map(float, mark.name.split(" · ")[0].split(" to "))
        values = sample.focus.set_index("number")[column.format(mark.series.lower())] * scale
        assert all(low <= values[deal.number] <= high for deal in mark.deals)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("testimony", {"testimony.difficulties.hard.resistance": 999}),
        ("casefiles", {"casefiles.difficulties.hard.shape": {"classic": 1}}),
    ],
)
def test_every_chart_and_check_copes_with_an_impossible_hard(name, change):
    game, settings = game_named(name), Design().edited(change)[name]

    async def last_sample():
        growing = Survey(game(settings), "1", game(settings).deal_for("1").options, 10, ONE_WORKER).growing()
        return [sample async for sample in growing][-1]

    sample = asyncio.run(last_sample())
    assert (list(sample.undealt), len(sample.focus)) == (["hard"], 10)
    assert (checks_with_dealing(game, sample)[0].name, checks_with_dealing(game, sample)[0].verdict) == (
        "dealable",
        "fail",
    )
    assert game(sample.settings).findings(sample)
    assert all(
        plot.marks or plot.caption
        for plot in (chart.draw(sample) for chart in game_named(name)(sample.settings).charts())
    )
