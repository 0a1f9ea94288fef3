"""Every player here is a script with known settings."""

from statistics import fmean

import pytest

import workbench as wb
from tests.studies.playtests.scripted import CROWDS, fit_errors


@pytest.mark.parametrize("game", CROWDS)
def test_a_fitted_bot_predicts_its_players_on_new_puzzles_better_than_before(game, tmp_path):
    # One trial's 150 games are themselves 4 points off by chance, so the mean of two is held to the bound.
    after, before = map(fmean, zip(*(fit_errors(game, tmp_path, seed, 200) for seed in (1, 2)), strict=True))
    assert after < min(0.08, before)


def test_too_few_players_give_no_edits(tmp_path):
    test = wb.load().playtest("testimony", "Trial", puzzles=2, data=tmp_path)
    test.rehearse(9)
    fit = test.fit()
    assert (fit.verdict, fit.edits) == ("too few", {})
    assert "10" in fit.summary


def test_players_whom_no_setting_matches_are_said_to_be_so(tmp_path):
    test = wb.load().playtest("casefiles", "Trial", puzzles=2, data=tmp_path, difficulty="hard")
    test.rehearse(20, "vaguest")
    fit = test.fit()
    assert (fit.verdict, fit.edits) == ("no match", {}), fit.summary
    assert "by the closest setting" in fit.summary
