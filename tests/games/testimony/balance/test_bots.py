"""The exact odds, against the view-only bots playing the real rules."""

from collections import Counter
from functools import partial
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.testimony import plain_bots
from tests.games.testimony.hands import (
    SETTINGS,
    SHIPPED,
    any_hand,
    any_rules,
    legal_turns,
    played,
    run_from,
    under,
)
from workbench.engine.editing.edits import edited
from workbench.engine.runs import Run
from workbench.games.testimony.balance import metrics
from workbench.games.testimony.balance.metrics import player_figures
from workbench.games.testimony.game import Testimony
from workbench.games.testimony.play.rules import opening
from workbench.games.testimony.play.view import view_of
from workbench.games.testimony.solver.solver import considered, solve


def finish(state, policy):
    while not state.ending:
        state = Testimony(SETTINGS).play(state, policy(view_of(state)), None)
    return state


def every_random_game(state, chance=1.0):
    if state.ending:
        return [(state, chance)]
    turns = list(legal_turns(state))
    return [game for turn in turns for game in every_random_game(state.after(turn), chance / len(turns))]


def assert_figures(row, player, games):
    expected = Counter()
    for state, chance in games:
        if state.ending == "won":
            expected["clean_win"] += chance * (not state.scrutiny)
            expected["top_grade"] += chance * Testimony(SETTINGS).top_grade(state)
        expected["win" if state.ending == "won" else f"lost_{state.ending}"] += chance
        expected["turns"] += chance * len(state.turns)
        expected["scrutiny"] += chance * state.scrutiny
        expected["scrutiny_turn_1"] += chance * state.turns[0].scrutiny
    endings = ("win", "clean_win", "top_grade", "lost_scrutiny", "lost_turns", "lost_stuck")
    for name in (*endings, "turns", "scrutiny", "scrutiny_turn_1"):
        assert row[f"{player}_{name}"] == pytest.approx(expected[name], abs=1e-9), name


@settings(max_examples=30)
@given(any_hand(), any_rules, st.booleans())
def test_the_figures_are_those_of_the_bots(data, rules, hidden):
    design = edited(under(rules), {"rules.hide_counters": hidden})
    start = played(data | {"cards": data["cards"][:5]}, settings=design)
    row = player_figures(solve(design, start.hand))
    for player in ("greedy", "cautious", "optimal"):
        assert_figures(row, player, [(finish(start, getattr(plain_bots, player)), 1)])

    games = every_random_game(start)
    assert_figures(row, "random", games)
    assert row["final_scrutiny_0"] == pytest.approx(sum(chance for end, chance in games if not end.scrutiny))

    ids, misread = [card.id for card in start.hand.cards], design.players.misread_percent / 100
    readings = [
        [n for n, seen in zip(ids, flags, strict=True) if seen] for flags in product((0, 1), repeat=len(ids))
    ]
    novices = [
        (
            finish(start, partial(plain_bots.novice, read)),
            (1 - misread) ** len(read) * misread ** (len(ids) - len(read)),
        )
        for read in readings
    ]
    assert_figures(row, "novice", novices)


def test_the_optimal_bot_finds_the_best_way_on_from_any_first_turn():
    run = Run.start(Testimony(SETTINGS), Testimony(SETTINGS).deal_for("tests", hand="first_night"))
    for turn in legal_turns(run.state):
        state = run.state.after(turn)
        wins = [len(end.turns) for end, _ in every_random_game(state) if end.ending == "won"]
        end = run_from(state).played_by("optimal").state
        assert (end.ending == "won") == bool(wins)
        assert not wins or len(end.turns) == min(wins)


@pytest.mark.parametrize("player", ["random", "novice"])
def test_seeded_bots_win_about_as_often_as_the_exact_figure(player):
    deals = (Testimony(SETTINGS).deal_for("tests", number, difficulty="expert") for number in range(1, 99))
    deal = next(deal for deal in deals if 0.3 < Testimony(SETTINGS).measure(deal)[f"{player}_win"] < 0.7)
    run, exact = Run.start(Testimony(SETTINGS), deal), Testimony(SETTINGS).measure(deal)[f"{player}_win"]
    wins = sum(run.played_by(player, attempt).outcome.status == "won" for attempt in range(200))
    assert wins / 200 == pytest.approx(exact, abs=0.1)


def every_game(state, skill, read, chance=1.0):
    if state.ending:
        return [(state, chance)]
    turns, noise = list(legal_turns(state)), skill.noise_percent / 100
    chosen = considered(view_of(state).known, read, skill.look_ahead, for_grade=True)
    shares = [noise / len(turns) + (1 - noise) * (state.hand.mask_of(turn.cards) == chosen) for turn in turns]
    return [
        game
        for turn, share in zip(turns, shares, strict=True)
        if share
        for game in every_game(state.after(turn), skill, read, chance * share)
    ]


@pytest.mark.parametrize("hidden", [False, True])
def test_a_planning_noisy_bots_figures_are_those_of_its_games(hidden, monkeypatch):
    skill = {"look_ahead": 2, "misread_percent": 30, "noise_percent": 20}
    design = edited(SHIPPED, {"bots.novice": skill, "rules.hide_counters": hidden})
    run = Run.start(Testimony(design), Testimony(design).deal_for("tests", difficulty="hard"))
    # Five cards keep the games few enough to list.
    hand = edited(run.puzzle.hand, {"cards": run.puzzle.hand.cards[:5], "resistance": 30, "concerns": []})
    chances = {read: 0.7 ** read.bit_count() * 0.3 ** (5 - read.bit_count()) for read in range(32)}
    start = opening(design, hand)
    games = [game for each in chances.items() for game in every_game(start, design.bots["novice"], *each)]
    assert_figures(exact := player_figures(solve(design, hand)), "novice", games)
    monkeypatch.setattr(metrics, "_MOST_WORK", 0)
    assert player_figures(solve(design, hand))["novice_win"] == pytest.approx(exact["novice_win"], abs=0.08)
