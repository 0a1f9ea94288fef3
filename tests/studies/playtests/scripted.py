"""Scripted players of known skill, for tests and benchmarks. None of them is a person."""

import math
from statistics import fmean

import numpy as np
from scipy.special import expit, stdtrit

import workbench as wb
from workbench.design.designs import Design
from workbench.engine.deals import Deal
from workbench.engine.registry import game_named
from workbench.store.played_runs import PlayedRun
from workbench.store.playtests import Arm, Playtest
from workbench.studies.playtests.verdicts import compared
from workbench.studies.sampling.batches import Series
from workbench.studies.sampling.samples import measure_frame

FIGURES = {"Turns used": 2, "Scrutiny": 50}
# For each game: the deal, the bot, how the players differ from it, and the metric of its success.
CROWDS = {
    "testimony": ({"difficulty": "normal"}, "novice", {"bots.novice.noise_percent": 55}, "novice_win"),
    "casefiles": ({"difficulty": "easy"}, "fallible", {"players.overlook_percent": 45}, "fallible_wins"),
    "riddles": ({}, "novice", {"cooks.novice.slip_percent": 33}, "novice_solved"),
}


def two_armed(puzzles):
    arms = (Arm("A", "", ""), Arm("B", "", ""))
    return Playtest("", "Trial", "testimony", Deal("1", 1, {}), puzzles, False, "", arms, "", True)


def runs_of(arm, players):
    """`players` has, for each one, whether they won each puzzle."""
    return [
        PlayedRun(0, f"{arm}{place}", arm, number, status, False, "", None, "", "", 2, 30.0, FIGURES, (), ())
        for place, wins in enumerate(players)
        for number, status in enumerate(("won" if won else "lost" for won in wins), 1)
    ]


def verdict_on(a, b, same_puzzles=True):
    puzzles = len((a or b or [[0]])[0])
    return compared(
        two_armed(puzzles),
        game_named("testimony")(Design()["testimony"]).fitting(),
        runs_of("A", a) + runs_of("B", b),
        same_puzzles,
    )


def coin_players(dice, mean, puzzles, likeness, count):
    """Whether each won each puzzle. At a `likeness` of 3, their chances have a spread of up to 25 points."""
    skills = dice.beta(likeness * mean, likeness * (1 - mean), (count, 1))
    return dice.random((count, puzzles)) < skills


# How easy each puzzle is, in log odds. Testimony's hands are like the second.
DEALS = {
    "spread evenly": lambda dice, count: dice.normal(0, 1, count),
    "a few hard ones": lambda dice, count: np.where(dice.random(count) < 0.15, -1.5, 3),
    "easy or hopeless": lambda dice, count: dice.choice([-4, 4], count),
    "nearly alike": lambda dice, count: dice.normal(0, 0.3, count),
}


def dealt_players(dice, deal, puzzles, count, easier=0):
    """An arm that is dealt puzzles of its own. `easier` is what its design adds, in log odds."""
    odds = DEALS[deal](dice, puzzles) + dice.normal(easier, 0.7, (count, 1))
    return dice.random((count, puzzles)) < expit(odds)


def looks(wins_a, wins_b, same_puzzles=True):
    """After each player, whether the arms are called different: the page's twin, for all looks at once."""
    a, b = wins_a.mean(1), wins_b.mean(1)
    sizes = np.arange(1, len(a) + len(b) + 1)
    counts, means, errors = [(sizes + 1) // 2, sizes // 2], [], []
    with np.errstate(all="ignore"):
        for arm, n in zip((a, b), counts, strict=True):
            total, squares = np.cumsum(arm)[n - 1], np.cumsum(arm**2)[n - 1]
            means.append(total / n)
            errors.append(((squares - total**2 / n) / (n - 1) + 0.25 / n) / n)
        gap2, freedom = (means[1] - means[0]) ** 2, sizes - 2
        if not same_puzzles:
            rates = [
                np.cumsum(it, 0)[n - 1] / n[:, None] for it, n in zip((wins_a, wins_b), counts, strict=True)
            ]
            spread, puzzles = np.var(rates[1] - rates[0], axis=1, ddof=1) + 0.01, wins_a.shape[1]
            gap2 = np.maximum(gap2 - stdtrit(puzzles - 1, 0.9875) ** 2 * spread / puzzles, 0)
        t2, shrink = gap2 / sum(errors), 1 / (1 + 0.36 * counts[0] * counts[1] / sizes)
        odds = np.sqrt(shrink) * ((freedom + t2) / (freedom + shrink * t2)) ** ((freedom + 1) / 2)
    return (odds > 20) & (counts[1] >= 5)


def share_ever_called_different(new_a, new_b, players, trials, same_puzzles=True):
    return fmean(looks(new_a(players // 2), new_b(players // 2), same_puzzles).any() for _ in range(trials))


def share_found_as_promised(new_a, new_b, trials, first=10):
    """A designer reads the page after `first` players an arm, recruits as many more as it asks for,
    and reads it once more. One who also looks in between finds the gap more often."""
    found = []
    for _ in range(trials):
        a, b = new_a(first), new_b(first)
        more = math.ceil(verdict_on(a.tolist(), b.tolist()).more_players / 2)
        a, b = np.vstack([a, new_a(more)]), np.vstack([b, new_b(more)])
        found.append(looks(a, b)[-1] and b.mean() > a.mean())
    return fmean(found)


def fit_errors(game, data, seed, unplayed):
    """How far the fitted bot and the unfitted one are from the true success of 30 players on new puzzles."""
    design, (options, bot, changes, metric) = wb.load(), CROWDS[game]
    puzzles = 1 if game == "riddles" else 5
    test = design.playtest(game, "Trial", puzzles=puzzles, seed=seed, data=data, **options)
    test.rehearse(30, bot, changes, seed)
    fit = test.fit(bot)
    assert fit.verdict == "fitted", fit.summary
    assert "scripted" in fit.summary
    assert fit.frame()["runs"].sum() == len(test.runs())

    def predicted(edits):
        settings = design._design.edited(edits)[game]
        series = Series(
            game_named(game)(settings),
            "unplayed",
            game_named(game)(settings).deal_for("1", **options).options,
        )
        return measure_frame(series, unplayed, [metric])[metric].mean()

    truth = predicted({f"{game}.{path}": value for path, value in changes.items()})
    return abs(predicted(fit.edits) - truth), abs(predicted({}) - truth)
