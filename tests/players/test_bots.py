from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.players.games import EXAMPLES, GUESS, example, win_rate, written
from workbench.engine.runs import Run, Sight, bot_stream

QUICK = {"bots": {"planner": {"budget": 12}}}
BOTS = ("random", "greedy", "planner")
NAMES = sorted(path.stem for path in (EXAMPLES / "games").glob("*.py"))

LOCK = """
import workbench as wb

class Lock(wb.Game):
    def deal(self, rng): return ""
    def legal(self, state): return ["a", "b"]
    def play(self, state, move, rng): return state + move
    def result(self, state):
        if len(state) == 4: return wb.won() if state == "abba" else wb.lost()
    def progress(self, state): return state.count("b")
"""
WANDER = """
import workbench as wb

class Wander(wb.Game):
    most_moves = 60
    def deal(self, rng): return 0
    def legal(self, state): return ["wait", "jump"]
    def play(self, state, move, rng): return state if move == "wait" else rng.randint(1, 9)
    def result(self, state): return None if state == 0 else wb.won() if state == 1 else wb.lost()
"""


def shared_sights(bot, one, other):
    """Plays both runs while they look alike, and counts the moves. The bot must make the same in each."""
    players, made = [one.game.bots()[bot](bot_stream(one.deal, bot)) for _ in range(2)], 0
    while not (one.is_over or other.is_over) and (one.view, one.legal) == (other.view, other.legal):
        move, other_move = players[0](Sight(one)), players[1](Sight(other))
        assert move == other_move
        one, other, made = one.after(move), other.after(move), made + 1
    return made


@pytest.mark.parametrize("name", ["guess", "truffles"])
def test_no_bot_sees_what_is_hidden(tmp_path, name):
    game = written(tmp_path, GUESS, **QUICK) if name == "guess" else example(name, **QUICK)

    @settings(max_examples=15)
    @given(st.sampled_from(BOTS[1:]), st.integers(1, 999), st.integers(1000, 1999))
    def check(bot, number, other):
        deal = game.deal_for("1", number)
        assert shared_sights(
            bot, Run.start(game, deal), Run.on(game, deal, game.puzzle(replace(deal, number=other)))
        )

    check()


def test_no_bot_sees_the_dice_to_come():
    pig, made = example("pig", **QUICK), []
    for number in range(1, 100):
        start = Run.start(pig, pig.deal_for("1", number)).after("roll")
        other = Run.on(pig, start.deal, start.state, dice=f"other {number}")
        made += [shared_sights(bot, Run.on(pig, start.deal, start.state), other) for bot in BOTS]
    assert min(made) == 1 < max(made)


def test_guessing_is_honest_and_the_planner_is_near_the_best(tmp_path):
    game, secrets = written(tmp_path, GUESS, top=12, tries=3), range(1, 13)

    def found(bot, number):
        """With one stream, a bot is one strategy, and no strategy finds more than 7 numbers in 3 guesses."""
        start = Run.start(game, game.deal_for("1", number))
        runs = (Run.on(game, start.deal, start.puzzle._replace(secret=secret)) for secret in secrets)
        return sum(run.played_by(bot).outcome.status == "won" for run in runs)

    counts = {bot: [found(bot, number) for number in range(1, 4)] for bot in BOTS}
    assert max(map(max, counts.values())) <= 7
    assert sum(counts["planner"]) >= 19 > sum(counts["random"])


@pytest.mark.parametrize("name", NAMES)
def test_a_row_tells_of_the_games_that_a_designer_watches(name):
    game = example(name, **QUICK)
    for number in range(1, 5):
        row = game.measure(deal := game.deal_for("7", number))
        for bot in BOTS:
            run = Run.start(game, deal).played_by(bot)
            assert (row[f"{bot}_moves"], row[f"{bot}_score"]) == (len(run.moves), run.outcome.score)
            if bot != "random" or not row.get("exact"):
                assert row[f"{bot}_win"] == (run.outcome.status == "won")
            assert game.measure(deal, [f"{bot}_win"])[f"{bot}_win"] == row[f"{bot}_win"]


def test_a_move_that_is_undone_rolls_the_same_again():
    pig = example("pig", target=100, turns=20)
    start = Run.start(pig, pig.deal_for("1"))
    run = start.replayed(["roll"] * 12)
    assert len({state.pot for state in run.states}) > 4
    for kept in range(12):
        assert run.rewound(kept).replayed(run.moves[kept:]).states == run.states
    assert start.replayed(run.moves).states == run.states


def test_a_planner_that_always_slips_plays_no_better_than_chance():
    wins = [
        win_rate(example("pig", bots={"planner": {"budget": 20, "slip_percent": slips}}), "planner", 80)
        for slips in (0, 100)
    ]
    assert wins[0] > 0.6 > 0.45 > wins[1]


def test_a_bot_that_stalls_has_not_won_and_the_game_is_not_called_broken(tmp_path):
    game = written(tmp_path, WANDER)
    row = game.measure(game.deal_for("1"), ["greedy_win", "optimal_win"])
    assert (row["greedy_win"], row["greedy_moves"], row["optimal_win"]) == (False, 60, pytest.approx(1 / 9))


def test_the_planner_keeps_to_a_win_that_needs_no_luck(tmp_path):
    """One way in 16 wins, and `progress` points away from it."""
    game = written(tmp_path, LOCK, bots={"planner": {"budget": 100}})
    assert win_rate(game, "planner", 10) == 1


def test_a_bot_moves_blind_where_imagine_gives_up(tmp_path):
    game = written(tmp_path, GUESS + "\n    def imagine(self, view, rng):\n        return None\n")
    assert game.measure(game.deal_for("1"), ["planner_win"])["moved_blind"] is True


@pytest.mark.parametrize("name", NAMES)
def test_in_each_example_thought_beats_luck(name):
    game = example(name, bots={"planner": {"budget": 30}})
    assert win_rate(game, "planner", 20) > win_rate(game, "random", 20) + 0.3
    assert len((EXAMPLES / "games" / f"{name}.py").read_text(encoding="utf-8").splitlines()) < 150


def test_every_cave_can_be_cleared_and_each_difficulty_is_harder():
    delve, luck = example("delve"), []
    for difficulty in delve.difficulties:
        rows = [
            delve.measure(delve.deal_for("1", n, difficulty=difficulty), ["optimal_win"]) for n in range(1, 9)
        ]
        assert {row["optimal_win"] for row in rows} == {1}
        luck.append(sum(row["random_win"] for row in rows))
    assert luck == sorted(luck, reverse=True)
