import random
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

import numpy as np
import pytest

import workbench as wb
from tests.players.games import GUESS, example, written
from workbench.players import exact
from workbench.players.exact import Search, search_for

WON, LOST = -1, -2


class Place(NamedTuple):
    number: int


def drawn(way, targets, weights, rng):
    if way == "randint":
        return targets[rng.randint(5, 4 + len(targets)) - 5]
    if way == "choice":
        return rng.choice(targets)
    if way == "weights":
        return rng.choices(targets, weights)[0]
    if way == "cum_weights":
        return min(rng.choices(targets, cum_weights=list(np.cumsum(weights)), k=2))
    if way == "sample":
        return max(rng.sample(targets, 2))
    if way == "shuffle":
        rng.shuffle(pile := list(targets))
        return min(pile[0], pile[-1])
    # The second draw depends on the first.
    return targets[rng.randint(0, rng.randint(0, len(targets) - 1))]


def chances(way, targets, weights):
    """The plain twin of `drawn`: each end with its chance, by counting."""
    count, shares = len(targets), [Fraction(weight, sum(weights)) for weight in weights]
    weighted = list(zip(targets, shares, strict=True))
    if way in ("randint", "choice"):
        return [(target, Fraction(1, count)) for target in targets]
    if way == "weights":
        return weighted
    if way == "cum_weights":
        return [(min(one, other), p * q) for (one, p), (other, q) in product(weighted, repeat=2)]
    if way in ("sample", "shuffle"):
        pick = max if way == "sample" else min
        return [(pick(pair), Fraction(1, count * (count - 1))) for pair in permutations(targets, 2)]
    return [(targets[low], Fraction(1, count * (top + 1))) for top in range(count) for low in range(top + 1)]


def maze(seed, has_circles):
    """For each place, its moves. With circles, every move may also end the game."""
    dice, ways = (
        random.Random(seed),
        ["randint", "choice", "weights", "cum_weights", "sample", "shuffle", "twice"],
    )

    def move(place):
        reach = range(LOST, 8 if has_circles else place)
        targets = [dice.choice([WON, LOST]), *dice.choices(reach, k=dice.randint(1, 3))]
        return dice.choice(ways), targets, [1, *(dice.randint(0, 4) for _ in targets[1:])]

    return [[move(place) for _ in range(dice.randint(1, 3))] for place in range(8)]


def game_of(places):
    class Maze(wb.Game):
        def deal(self, rng):
            return Place(len(places) - 1)

        def legal(self, state):
            return [str(move) for move in range(len(places[state.number]))]

        def play(self, state, move, rng):
            return Place(drawn(*places[state.number][int(move)], rng))

        def result(self, state):
            return {WON: wb.won(), LOST: wb.lost()}.get(state.number)

    return Maze(Maze.settings_type())


def twin(places, choose, depth):
    ends = [[[(to, float(p)) for to, p in chances(*move)] for move in moves] for moves in places]

    @cache
    def wins(place, left):
        if place < 0 or not left:
            return place == WON
        return choose([sum(p * wins(to, left - 1) for to, p in move) for move in ends[place]])

    # Shallow first, so that the recursion never runs deep.
    return [[wins(place, left) for place in range(len(places))] for left in range(depth + 1)][-1]


@pytest.mark.parametrize("has_circles", [False, True])
def test_odds_are_those_of_a_plain_search(has_circles):
    for seed in range(12):
        places = maze(seed, has_circles)
        search, depth = Search(game_of(places)), 600 if has_circles else len(places)
        found = [search.odds(Place(place)) for place in reversed(range(len(places)))][::-1]
        assert [odds.optimal for odds in found] == pytest.approx(twin(places, max, depth), abs=1e-7)
        usual = twin(places, lambda each: sum(each) / len(each), depth)
        assert [odds.random for odds in found] == pytest.approx(usual, abs=1e-7)


def test_odds_do_not_depend_on_what_was_solved_before():
    for seed in range(12):
        used = Search(game := game_of(maze(seed, True)))
        assert [used.odds(Place(at)) for at in range(8)] == [Search(game).odds(Place(at)) for at in range(8)]


def test_waiting_for_ever_is_no_win():
    wait, gamble = ("choice", [0], [1]), ("choice", [WON, LOST, LOST, LOST], [1])
    assert Search(game_of([[wait, gamble]])).odds(Place(0)) == (0.25, 0.25)


def test_pig_has_its_known_odds():
    pig = example("pig")
    row = pig.measure(pig.deal_for("1"), ["optimal_win"])
    assert (round(row["optimal_win"], 6), round(row["random_win"], 6), row["exact"]) == (
        0.833623,
        0.329661,
        True,
    )


def test_long_pig_fits_the_limit():
    pig = example("pig", target=100, turns=10)
    assert round(pig.measure(pig.deal_for("1"), ["optimal_win"])["optimal_win"], 6) == 0.465443


@pytest.mark.parametrize(("limit", "fits"), [(5, True), (4, False)])
def test_the_limit_counts_the_states_in_which_play_goes_on(monkeypatch, as_a_worker, limit, fits):
    monkeypatch.setattr(exact, "MOST_STATES", limit)
    game = game_of([[("choice", [place - 1, LOST], [1])] for place in range(5)])
    row = game.measure(game.deal_for("1"), ["optimal_win"])
    assert (row["exact"], row["optimal_win"]) == (fits, 1 / 32 if fits else None)
    assert row["random_win"] in ([1 / 32] if fits else [0, 1])


def test_chance_that_cannot_be_listed_and_secrets_leave_figures_sampled(tmp_path):
    assert search_for(written(tmp_path, GUESS)) is None
    open_handed = GUESS.replace("def view", "def unused").replace("= wb.setting(3,", "= wb.setting(1,")
    assert (
        search_for(game := written(tmp_path, open_handed)).odds(game.puzzle(game.deal_for("1"))).optimal == 1
    )
    assert search_for(written(tmp_path, open_handed.replace("int(move)", "int(move) + rng.random()"))) is None
