"""Every player here is a script with known settings."""

import pytest

import workbench as wb

# For each game: the deal, the bot, how the players differ from it, and the metric of its success.
CROWDS = {
    "testimony": ({"difficulty": "normal"}, "novice", {"bots.novice.noise_percent": 55}, "novice_win"),
    "casefiles": ({"difficulty": "easy"}, "fallible", {"players.overlook_percent": 45}, "fallible_wins"),
    "riddles": ({}, "novice", {"cooks.novice.slip_percent": 33}, "novice_solved"),
}


def predicted(design, game, edits):
    options, _, _, metric = CROWDS[game]
    changed = design.copy()
    changed.update(edits)
    return changed.simulate(game, count=200, seed="unplayed", **options)[metric].mean()


@pytest.mark.parametrize("game", CROWDS)
def test_a_fitted_bot_predicts_its_players_on_new_puzzles_better_than_before(game, tmp_path):
    design, (options, bot, changes, _) = wb.load(), CROWDS[game]
    test = design.playtest(game, "Trial", puzzles=1 if game == "riddles" else 5, data=tmp_path, **options)
    test.rehearse(30, bot, changes)
    fit = test.fit(bot)
    assert fit.verdict == "fitted", fit.summary
    assert "scripted" in fit.summary
    truth = predicted(design, game, {f"{game}.{path}": value for path, value in changes.items()})
    after, before = (abs(predicted(design, game, edits) - truth) for edits in (fit.edits, {}))
    assert after < min(0.08, before)
    assert fit.frame()["runs"].sum() == len(test.runs())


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
