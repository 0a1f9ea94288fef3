from urllib.parse import parse_qs

from workbench.engine.registry import game_named
from workbench.engine.runs import Run
from workbench.engine.user_code import Extra, using
from workbench.store.played_runs import Playtester, Whose
from workbench.studies.playtests.arms import planned
from workbench.ui.playtests.results_page import ResultsPage, address_of, comparison
from workbench.ui.plots.geometry import draw
from workbench.ui.web.game_page import GamePage


def playtest_of(site, name, puzzles):
    game, design = game_named(name), site.design()
    first = game(design[name]).deal_for("trial")
    playtest = planned(game, [design], first, puzzles).stored("Trial", site.designs, site.playtests)
    return playtest, [Run.start(game(design[name]), playtest.deal(number)) for number in playtest.numbers]


def record(site, playtest, player, run):
    for count in range(1, len(run.moves) + 1):
        site.playtests.record_move(Whose(playtest.id, player, run.deal.number), run.rewound(count), 1.0)


def failures(site, playtest):
    card = ResultsPage(site, playtest.id).cards[0]
    return card.question, card.plot.marks


def test_the_riddle_that_people_fail_is_plotted_and_opens(make_site):
    site = make_site()
    playtest, (start,) = playtest_of(site, "riddles", 1)
    perfect = start.played_by("perfect")
    one_solved = next(n for n, state in enumerate(perfect.states) if state.results)
    record(site, playtest, "quick", perfect.rewound(one_solved))
    for player in ("slow", "slower"):
        record(site, playtest, player, start.replayed([f"wait @{start.view.deadline / 1000}"]))

    question, (mark,) = failures(site, playtest)
    assert question == "Which riddles do people fail?"
    assert (mark.x, mark.value.value, mark.value.n) == (f"L1 · {start.view.text}", 2 / 3, 3)
    query = address_of(playtest, mark.deals[0]).partition("?")[2]
    assert GamePage(site, "riddles", "designer", parse_qs(query)).tabs.play.run.view.text == start.view.text


def test_hands_count_only_once_they_are_over(make_site):
    site = make_site()
    playtest, (first, second) = playtest_of(site, "testimony", 2)
    games = (second.played_by("random", attempt) for attempt in range(1, 200))
    lost = next(run for run in games if run.outcome.status == "lost")
    record(site, playtest, "one", first.played_by("optimal"))
    record(site, playtest, "one", lost)
    record(site, playtest, "two", lost.rewound(1))

    _, (mark,) = failures(site, playtest)
    assert (mark.x, mark.value.value, mark.value.n) == ("Hand 2", 1, 1)


def test_the_plots_open_on_the_arm_that_has_players(make_site):
    site, game = make_site(), game_named("testimony")
    design = site.design()
    plan = planned(game, [design] * 2, game(design[game.name]).deal_for("trial"), 2)
    playtest = plan.stored("Trial", site.designs, site.playtests)
    assert ResultsPage(site, playtest.id).cards[0].plot.caption == "Nobody has finished one yet."
    site.playtests.seat(Playtester(playtest.id, "one", "", "", "B", 1))
    record(site, playtest, "one", plan.puzzles[1][0].run().played_by("optimal"))
    assert ResultsPage(site, playtest.id).cards[0].plot.caption == "Nobody has failed one yet."


def test_bots_keep_their_colour_in_a_plot_without_people():
    games = [{"Score": 3.0}, {"Score": 5.0}]
    _, bots = draw(comparison("Score", {"People": games, "Perfect bot": games}, ())).legend
    assert list(draw(comparison("Score", {"Perfect bot": games}, ())).legend) == [bots]


def test_a_run_is_plotted_as_stopped_and_not_won_only_once_it_is_given_up(make_site):
    site = make_site()
    playtest, (start,) = playtest_of(site, "testimony", 1)
    won = start.played_by("optimal")
    record(site, playtest, "winner", won)
    record(site, playtest, "slow", won.rewound(1))

    def people():
        cards = ResultsPage(site, playtest.id).cards
        marks = ((card.question, mark) for card in cards for mark in card.plot.marks)
        return {(question, mark.x): mark.value.value for question, mark in marks if "People" in mark.x}

    assert {who for _, who in people()} == {"People"}
    site.playtests.record_stop(Whose(playtest.id, "slow", 1))
    assert {who for _, who in people()} == {"People", "People who stopped early"}
    assert people()["Who wins?", "People"] == 0.5


def test_an_own_bot_that_fails_is_named_and_the_others_are_plotted(make_site):
    site = make_site()
    playtest, _ = playtest_of(site, "testimony", 1)
    with using([Extra("bot", "testimony", "broken", "Broken", lambda *_: 1 / 0, __file__, 5)]):
        page = ResultsPage(site, playtest.id)
    assert "The broken bot is left out" in page.masthead.surface.html
    assert "Novice bot" in [mark.x for mark in page.cards[0].plot.marks]
