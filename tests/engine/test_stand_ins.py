"""No method of a designer's game runs in the server."""

import asyncio
import inspect
import os
from contextlib import suppress

import pytest

import workbench as wb
from tests.players.games import EXAMPLES, written
from tests.waiting import wait_for
from workbench.engine import registry
from workbench.engine.apart import WorkerLost
from workbench.engine.errors import GameFault
from workbench.engine.extras import checks_of
from workbench.engine.game import Game
from workbench.engine.runs import Run
from workbench.engine.stand_ins import put_stand_ins
from workbench.players.shortcuts.plans import RANDOM_PLAY, moves_of
from workbench.studies.sampling.samples import survey
from workbench.studies.sampling.streaming import Survey
from workbench.studies.sampling.workers import ONE_WORKER

PIG = (EXAMPLES / "games/pig.py").read_text().replace("setting(30", "setting(6")
OWN = f"""{PIG}
import os
from workbench.engine.charts import Chart, Plot
from workbench.players.publisher import Publisher
here = lambda: OSError(os.getpid())
class Own(Pig):
"""
HOOKS = {
    name: each
    for name, each in vars(Game).items()
    if inspect.isfunction(getattr(each, "__func__", each))
    and name[0] != "_"
    and name not in ("deal", "play", "imagine")  # They take dice, which only workers have.
}


@pytest.fixture
def served(tmp_path):
    def game_with(methods):
        put_stand_ins(type(game := written(tmp_path, OWN + methods)))
        return game

    return game_with


def test_every_method_runs_in_a_worker_and_a_fault_has_its_line(served):
    methods = [
        f"    {'@classmethod' * isinstance(each, classmethod)}\n    def {name}(*_): raise here()\n"
        for name, each in HOOKS.items()
    ]
    game = served("".join(methods))
    for place, name in enumerate(HOOKS, 1):
        with pytest.raises(GameFault, match=f"line {len(OWN.splitlines()) + 2 * place}: OSError") as fault:
            getattr(game, name)()
        assert f" {os.getpid()}." not in str(fault.value)


def test_code_that_a_game_hands_over_runs_in_a_worker_too(served):
    game = served("""
    here = wb.Question("Where?", "planner_moves", most=lambda settings: os.getpid())
    def charts(self):
        yield from super().charts()
        yield Chart("own", "Own", "Where?", lambda it: Plot("bars", (), str(os.getpid()), str(len(it.frame))))
    def checks(self, sample):
        assert sample.settings == self.settings
        return super().checks(sample)[1:]
    def publisher(self):
        class Mine(Publisher):
            def faults(self, puzzle):
                return [os.getpid(), puzzle]
        return Mine(self)
""")
    sample, puzzle = survey(game, "1", 2), game.puzzle(game.deal_for("1"))
    usual, *_, own = (chart.draw(sample) for chart in game.charts())
    assert usual == Game.charts(game)[0].draw(sample) and own.value_label == "2"
    assert [check.name for check in checks_of(game, sample)] == ["here"]
    pid, same = game.publisher().faults(puzzle)
    assert os.getpid() not in (int(own.x_label), pid, game.here.most(game.settings)) and same == puzzle


def test_a_method_that_hangs_in_c_is_stopped_and_not_waited_for_again(served, tmp_path):
    mark = tmp_path / "mark"
    game = served(
        "    seconds_a_call = 0.2\n"
        f"    def charts(self): open({str(mark)!r}, 'a').write('x'); sum(range(10**15))"
    )
    for _ in range(2):
        with pytest.raises(GameFault, match=f"line {len(OWN.splitlines()) + 2}: It did not return"):
            game.charts()
    assert mark.read_text() == "x"


def test_tune_stops_exact_tables_that_never_end(served):
    game = served("    seconds_a_call = 0.2\n    def exact_tables(self):\n        while True: pass")
    with pytest.raises(GameFault, match="It did not return"):
        asyncio.run(Survey(game, "1", {}, 30, ONE_WORKER).glance(("random_moves",)))


def test_after_a_move_a_page_needs_no_worker_to_know_how_the_game_stands(served, monkeypatch):
    game = served("    def result(self, state): return None")
    run = Run.start(game, game.deal_for("1")).after("roll")
    monkeypatch.setattr("workbench.engine.stand_ins.in_a_worker", None)
    assert (run.outcome.status, run.is_over, "roll" in run.legal) == ("playing", False, True)


def test_an_answer_from_an_older_file_does_not_bring_that_file_back(served):
    old = served("    def publisher(self): return Publisher(self)")
    new = served("    pass")
    assert type(old.publisher().game) is type(old)
    assert registry.game_named("trial") is type(new)


@pytest.mark.parametrize(
    ("mishap", "fault"), [("os._exit(1)", WorkerLost), ("while True: pass", GameFault)], ids=["lost", "slow"]
)
def test_a_sound_game_gets_over_a_passing_fault(served, tmp_path, mishap, fault):
    (spell := tmp_path / "spell").touch()
    game = served(f"""
    seconds_a_call = 0.2
    def findings(self, sample):
        if os.path.exists({str(spell)!r}):
            {mishap}
        return ["Sound."]
""")
    with pytest.raises(fault):
        game.findings(None)
    spell.unlink()

    def findings():
        with suppress(fault):
            return game.findings(None)

    assert wait_for(findings, 30) == ["Sound."]


def test_no_answer_is_kept_for_other_settings_rows_or_difficulties(served):
    game = served("""
    class Prize(NamedTuple):
        worth: int
    prizes: tuple[Prize, ...] = wb.table([Prize(1)])
    difficulties = {"easy": {"turns": 9}, "hard": {"turns": 2}}
    def findings(self, sample): return [self.target, self.prizes[0].worth, self.turns]
""")
    kind = type(game)
    others = [kind.settings_type(target=7), kind.settings_type(prizes=[{"worth": 4}])]
    games = [game, *map(kind, others), kind(game.settings, "hard")]
    assert [each.findings(None) for each in games] == [[6, 1, 9], [7, 1, 9], [6, 4, 9], [6, 1, 2]]


def test_an_answer_takes_in_a_bot_that_is_defined_later(served):
    game = served("    def shortcut_metrics(self): return super().shortcut_metrics()")
    before = game.shortcut_metrics()

    @wb.bot("trial")
    def timid(view, rng):
        return view.legal[-1]

    assert before != game.shortcut_metrics() == Game.shortcut_metrics(game)


def test_a_file_that_is_changed_back_gets_no_answer_from_its_first_run(served):
    source = "    def publisher(self): return Publisher(self)"
    served(source).publisher()
    served("    pass")
    game = served(source)
    assert type(game.publisher().game) is type(game)


def test_a_shortcut_is_played_for_watching_in_a_worker(served):
    game = served(f"""
    def play(self, state, move, rng):
        assert os.getpid() != {os.getpid()}
        return super().play(state, move, rng)
""")
    moves = moves_of(game, deal := game.deal_for("1"), RANDOM_PLAY)
    assert Run.start(game, deal).replayed(moves).is_over
