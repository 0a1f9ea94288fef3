import re
from types import SimpleNamespace

import pytest

from tests.players.games import EXAMPLES, example, written
from workbench.engine.errors import GameFault
from workbench.engine.runs import Run
from workbench.players import soundness

SOUND = """
import random, time
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple
import workbench as wb
SEEN = []
class Walk(NamedTuple):
    steps: int
    trail: list[str]
class Trial(wb.Game):
    most_moves = 50
    @cached_property
    def goal(self):
        return 4
    def deal(self, rng):
        return Walk(0, [])
    def legal(self, state):
        return ["hop", "skip"]
    def play(self, state, move, rng):
        gain = rng.randint(1, 1)
        return Walk(state.steps + gain, [*state.trail, move])
    def result(self, state):
        return wb.won() if state.steps >= self.goal else None
"""
GAIN, LEGAL, END = "gain = rng.randint(1, 1)", 'return ["hop", "skip"]', "else None\n"
NEXT = "return Walk(state.steps + gain, [*state.trail, move])"
VIEW = END + "    def view(self, state):\n        return "

# What is replaced and by what; the text on the line that is named; the words; the moves that lead there.
MET_IN_PLAY = {
    "exception": (GAIN, "gain = 1 + 0 // (2 - state.steps)", "gain =", "ZeroDivisionError", 3),
    "never ends": ("return 4", "return 999", "def result", "has not ended the game after 50 moves", 50),
    "no move": (LEGAL, LEGAL + "[: 2 * (state.steps < 2)]", "def legal", "gives no move, but", 2),
    "a number as a move": (LEGAL, "return [1, 2]", "def legal", "gives the move 1. A move is one line", 0),
    "a semicolon": (LEGAL, 'return ["a;b"]', "def legal", "gives the move 'a;b'", 0),
    "two lines": (LEGAL, r'return ["a\nb"]', "def legal", "one line of text", 0),
    "an empty move": (LEGAL, 'return [""]', "def legal", "one line of text", 0),
    "a set of moves": (LEGAL, 'return {"hop", "skip"}', "def legal", "a list of moves, not this set", 0),
    "one move as text": (LEGAL, 'return "hop"', "def legal", "a list of moves, not this str", 0),
    "no next state": (NEXT, "pass", "def play", "`play` must return a state", 1),
    "no first state": ("return Walk(0, [])", "pass", "def deal", "`deal` must return a state", 0),
    "True as a result": ("wb.won()", "True", "def result", "wb.won() or wb.lost(), not True", 4),
    "False as a result": (END, "else False\n", "def result", "wb.won() or wb.lost(), not False", 0),
    "no brackets": ("wb.won()", "wb.won", "def result", "must give None, wb.won()", 4),
    "words as a score": ("wb.won()", 'wb.won("Well done")', "def result", "which is not a number", 4),
    "no such draw": (GAIN, "gain = rng.randrange(2)", "gain =", "no `randrange`. It has randint", 1),
}
OUTSIDE = "takes chance from outside `rng`"
MET_UNDER_WATCH = {
    "state changed": (GAIN, GAIN + "; state.trail.append(move)", "append", "changes the state in place", 1),
    "self changed": (GAIN, GAIN + '; self.n = getattr(self, "n", 0) + 1', "gain =", "changes `self.n`", 1),
    "self set once": (GAIN, GAIN + "; self.begun = True", "def play", "changes `self.begun`", 1),
    "global changed": (GAIN, GAIN + "; SEEN.append(move)", "append", "changes `SEEN`", 1),
    "random": (GAIN, "gain = random.randint(1, 1)", "gain =", OUTSIDE, 1),
    "random.random": (GAIN, "gain = 1 + int(random.random())", "gain =", OUTSIDE, 1),
    "the clock": (GAIN, "gain = 1 + int(time.time()) % 2", "gain =", OUTSIDE, 1),
    "the date": (GAIN, "gain = 1 + datetime.now().day % 2", "gain =", OUTSIDE, 1),
    "numpy": (GAIN, 'gain = 1 + __import__("numpy").random.rand()', "def play", OUTSIDE, 1),
    "an object in the view": (END, VIEW + '{"a": object()}\n', "def view", "must give plain data", 0),
    "not saved whole": ("list[str]", "tuple[str, ...]", "def deal", "not the same once it is saved", 0),
    "imagined wrongly": (
        END,
        VIEW + "state.steps\n    def imagine(self, view, rng):\n        return Walk(min(view, 1), [])\n",
        "def imagine",
        "whose view, moves or result are not those seen",
        2,
    ),
}


def checked(game):
    [check] = soundness.checks(game, SimpleNamespace(seed="1"))
    return check


def assert_names(message, source, line, words, moves):
    number = next(at for at, text in enumerate(source.splitlines(), 1) if line in text)
    assert f"Trial is broken. trial.py, line {number}: " in message
    assert words in message
    if moves > 40:
        assert f"({moves} in all)" in message
    else:
        way = f"after the moves: {'; '.join(['(hop|skip)'] * moves)}" if moves else "before any move"
        assert re.search(f"That is in game 1 of seed '1', {way}.$", message)


@pytest.mark.parametrize("kind", MET_IN_PLAY | MET_UNDER_WATCH)
def test_the_check_names_the_line_and_the_moves(tmp_path, kind):
    old, new, *named = (MET_IN_PLAY | MET_UNDER_WATCH)[kind]
    check = checked(written(tmp_path, source := SOUND.replace(old, new)))
    assert check.verdict == "fail"
    assert_names(check.detail, source, *named)


@pytest.mark.parametrize("kind", MET_IN_PLAY)
def test_measuring_and_watching_say_the_same(tmp_path, kind):
    old, new, *named = MET_IN_PLAY[kind]
    game = written(tmp_path, source := SOUND.replace(old, new))
    with pytest.raises(GameFault) as fault:
        game.measure(game.deal_for("1"))
    assert_names(str(fault.value), source, *named)
    for bot in () if kind == "never ends" else game.bots():
        with pytest.raises(GameFault, match=re.escape(named[1])):
            Run.start(game, game.deal_for("1")).played_by(bot)


def test_a_fault_that_only_a_search_meets_is_not_laid_on_the_moves_made(tmp_path):
    game = written(tmp_path, SOUND.replace(GAIN, "gain = 1 + 0 // (3 - state.steps)"))
    with pytest.raises(GameFault, match=r"A bot met that when it looked ahead in game 1 .* before any move"):
        Run.start(game, game.deal_for("1")).played_by("planner")


def test_a_method_that_never_returns_is_stopped(tmp_path):
    source = SOUND.replace(GAIN, f"{GAIN}\n        while state.steps == 1: gain += 1")
    game = written(tmp_path, f"{source}    seconds_a_call = 0.2\n")
    assert_names(checked(game).detail, source, "while", "did not return within", 2)
    start = Run.start(game, game.deal_for("1"))
    for meet in (lambda: game.measure(start.deal), lambda: start.replayed(["hop", "hop"])):
        with pytest.raises(GameFault) as fault:
            meet()
        assert_names(str(fault.value), source, "while", "did not return within", 2)
    with pytest.raises(GameFault, match="did not return within"):
        start.played_by("planner")


def test_the_order_of_a_set_is_found_in_another_process(tmp_path):
    source = SOUND.replace(LEGAL, 'return list({f"move {number}" for number in range(20)})')
    game = written(tmp_path, source)
    assert checked(game).verdict == "pass"
    assert_names(soundness.in_depth(game, "1").detail, source, "def legal", "so sort it first", 0)


@pytest.mark.parametrize("name", ["pig", "delve", "truffles"])
def test_the_examples_are_sound(name):
    assert checked(example(name)).verdict == "pass"


def test_so_is_the_starter_and_a_game_that_keeps_a_cached_property(tmp_path):
    for source in (
        SOUND.replace(GAIN, "gain = 1 + int(rng.random() * 2)"),
        (EXAMPLES / "starter.py").read_text(encoding="utf-8"),
    ):
        assert checked(written(tmp_path, source)).verdict == "pass"


@pytest.mark.parametrize(
    ("declared", "words"),
    [
        ("x: int = wb.setting(3)", '"x" needs its lowest and highest value'),
        ("x: int = wb.setting(3, 5, 1)", "its lowest value before its highest"),
        ("x: int = wb.setting(9, 1, 5)", "x: Must be at most 5"),
        ("x: int = wb.setting(1, 0, 2, 5)", 'The description of "x" must be text'),
        ('x: bool = wb.setting(True, "Words")', "Give its words as description="),
        ("x: list = wb.setting([1, 2])", "For a list of things, use wb.table"),
        ("digest: int = wb.setting(1, 0, 2)", 'uses the name "digest"'),
        ("goals: int = wb.setting(1, 0, 2)", 'uses the name "goals"'),
        ("x = wb.table([])", '"x" needs a row'),
        ('x = wb.table([{"name": "a"}])', "must be made with one NamedTuple"),
        ("x: tuple[Walk, ...] = wb.table([(1, [])])", "must be made with one NamedTuple"),
        ('difficulties = ["easy"]', "Write its difficulties as names with settings"),
        ('difficulties = {"easy": {"y": 1}}', 'Unknown setting "y"'),
        ("def view(self): return 1", "line 12: Write `view` as def view(self, state)"),
        ("def progress(self, state, rng): return 1", "Write `progress` as def progress(self, state)"),
        ("def __init__(self): pass", "Write no `__init__`"),
    ],
)
def test_a_mistake_in_a_declaration_is_named(tmp_path, declared, words):
    with pytest.raises(GameFault, match=r"trial\.py") as fault:
        written(tmp_path, SOUND.replace("most_moves = 50", declared))
    assert words in str(fault.value)


def test_check_reports_each_broken_game_and_goes_on_to_the_others(tmp_path, cli, monkeypatch, as_a_worker):
    monkeypatch.setattr(soundness, "_HASH_SEEDS", ())
    monkeypatch.setattr(soundness, "_MOVES_IN_DEPTH", 20)
    games = {
        "changed": SOUND.replace(GAIN, GAIN + "; SEEN.append(move)"),
        "unread": "def (",
        # A few random games miss this, and measuring meets it.
        "rare": SOUND.replace(GAIN, 'gain = 1 + 0 // (state.trail != ["hop"] * 9)').replace(
            "return 4", "return 10"
        ),
        "whole": SOUND,
    }
    (tmp_path / "games").mkdir()
    for name, source in games.items():
        (tmp_path / "games" / f"{name}.py").write_text(source, encoding="utf-8")
    done = cli("check", *games, "--design", tmp_path, "--count", 4, "--workers", 1, "--json")
    found = {row["game"]: row for row in done.json["checks"] if row["name"] == "sound"}
    assert done.status == 1
    assert [found[name]["verdict"] for name in games] == ["fail", "fail", "fail", "pass"]
    assert "changes `SEEN`" in found["changed"]["detail"]
    assert "unread.py, line 1: SyntaxError" in found["unread"]["detail"]
    assert "rare.py, line 21: ZeroDivisionError" in found["rare"]["detail"]
