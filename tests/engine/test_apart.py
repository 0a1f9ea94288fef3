import subprocess
import sys
import time
from dataclasses import replace

import psutil
import pytest

from tests.players.games import EXAMPLES, example, written
from tests.waiting import wait_for
from workbench.engine import apart, registry
from workbench.engine.errors import GameFault, WorkbenchError
from workbench.engine.runs import Run
from workbench.engine.streams import Stream
from workbench.engine.user_code import Extra

PIG = (EXAMPLES / "games/pig.py").read_text()


def is_gone(pid):
    return not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize("seed", "abc")
def test_a_game_rolls_the_same_in_a_worker_as_here_through_undo_too(seed):
    game, choices = example("pig"), Stream(seed)
    sent = here = Run.start(game, game.deal_for(seed))
    for _ in range(30):
        if here.is_over or choices.chance(0.2):
            sent, here = sent.undone(), here.undone()
        else:
            move = choices.choice(here.legal)
            sent, here = sent.after(move), here.after_legal(move)
        assert sent == here
    assert registry.game_named("pig") is type(sent.game)


def test_the_moves_of_a_game_take_the_draws_of_its_dice_in_turn(monkeypatch):
    game, draws = example("pig"), []
    run = Run.start(game, game.deal_for("1"))
    monkeypatch.setattr(run.game, "play", lambda state, _, rng: draws.append(rng.random()) or state)
    for _ in range(40):
        run = run.after_legal("roll")
    plain = Stream(run.dice)
    assert draws == [plain.random() for _ in range(40)]


def test_a_move_sends_no_earlier_state_to_the_worker():
    game = example("pig")
    run = Run.start(game, game.deal_for("1")).after("roll")
    unsendable = (each for each in ())
    with_past = replace(run, states=(unsendable, run.state))
    assert with_past.view == run.view
    assert with_past.after("roll").states == (unsendable, *run.after("roll").states[1:])


def test_the_time_that_a_metric_takes_to_load_is_not_held_against_its_first_call():
    def spin(seconds):
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            pass
        return spin

    class SlowToLoad:
        def __reduce__(self):
            return spin, (1.5,)

    metric = Extra("metric", "pig", "slow", "Slow", SlowToLoad(), __file__, seconds=1.5).sealed()
    # The call outlasts a tick of the worker's clock.
    assert apart.apart(lambda: callable(metric.call("game 1", 0.2)))


def test_a_move_that_hangs_in_c_is_named_with_its_line_and_the_moves(tmp_path):
    source = f"""{PIG}class Worse(Pig):
    seconds_a_call = 0.2
    def play(self, state, move, rng):
        return Tally(1) if state == Tally() else sum(range(10**15))"""
    game = written(tmp_path, source)
    with pytest.raises(GameFault, match=f"line {len(source.splitlines())}: .* stopped.* moves: roll; roll"):
        Run.start(game, game.deal_for("1")).replayed(["roll", "roll"])


def test_a_game_file_that_never_ends_is_broken_and_never_run_here(tmp_path):
    source = "from workbench.engine.apart import *\nimport workbench as wb\n"
    source += "with limited(Limit(0.1, __file__, wb.WorkbenchError, lambda: ('', ''))):\n    while True: pass"
    with pytest.raises(GameFault, match=r"trial\.py, line 4: It did not return"):
        written(tmp_path, source)


def test_a_program_that_stopped_code_waits_for_ends_with_it(tmp_path):
    def waits():
        program = subprocess.Popen([sys.executable, "-c", "import threading; threading.Event().wait()"])
        (tmp_path / "pid").write_text(str(program.pid))
        with apart.limited(apart.Limit(0.1, "", WorkbenchError, lambda: ("", ""))):
            program.wait()

    with pytest.raises(WorkbenchError, match="was stopped"):
        apart.apart(waits)
    wait_for(lambda: is_gone(int((tmp_path / "pid").read_text())))


def test_a_script_is_not_run_again_and_its_worker_ends_when_it_is_killed(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import os\nfrom workbench.engine.apart import apart\n"
        "print(apart(os.getpid), flush=True)\nos._exit(0)"
    )
    pid = int(subprocess.run([sys.executable, script], stdout=subprocess.PIPE, check=True).stdout)
    wait_for(lambda: is_gone(pid))


def test_a_state_that_cannot_be_sent_back_is_the_games_fault(tmp_path):
    game = written(tmp_path, PIG.replace("return Tally()", "return Tally(each for each in ())"))
    with pytest.raises(GameFault, match=r"Trial is broken\. .*pickle.* game 1"):
        game.puzzle(game.deal_for("1"))
