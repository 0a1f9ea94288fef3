"""What links, playtests and studies rely on, held for every game, the examples included."""

import json
import pickle

import pytest

from workbench.design.collections.kept import Kept
from workbench.design.loading import shipped
from workbench.engine.errors import IllegalAction, InputError
from workbench.engine.extras import checks_of
from workbench.engine.paths import EXAMPLES
from workbench.engine.registry import game_files, game_named, game_names, load_games
from workbench.engine.runs import Run
from workbench.engine.streams import Stream
from workbench.studies.sampling.samples import survey


@pytest.fixture(params=[*game_names(), *game_files(EXAMPLES)])
def run(request):
    load_games(EXAMPLES)
    game = game_named(request.param)(shipped(request.param))
    return Run.start(game, game.deal_for("contract", 3))


def finished(run):
    return run.played_by(next(iter(run.game.bots())))


def test_every_bot_finishes_and_its_written_moves_replay(run):
    for bot in run.game.bots():
        played = run.played_by(bot)
        assert played.is_over
        assert played.game.result(played.state) == played.outcome
        assert not any(";" in move or "\n" in move for move in played.moves)
        again = Run.start(run.game, run.deal).replayed(played.moves)
        assert (again.view, again.outcome) == (played.view, played.outcome)


def test_a_solution_wins_by_legal_moves_alone(run):
    solved = 0
    for number in range(1, 5):
        at = Run.start(run.game, run.game.deal_for("solved", number))
        for move in (solution := at.game.solution(at.puzzle, at.deal)):
            assert move in at.legal
            at = at.after(move)
        assert not solution or at.outcome.status == "won"
        solved += bool(solution)
    assert solved >= 2


def test_every_legal_move_can_be_made_and_the_view_is_plain_data(run):
    stream = Stream("legal")
    while not run.is_over and len(run.moves) < 8:
        assert len(set(run.legal)) == len(run.legal) > 0
        assert isinstance(json.loads(json.dumps(run.game.view_data(run.view))), dict)
        run = stream.choice([run.after(move) for move in run.legal])


def test_undo_returns_to_the_view_before_and_the_same_move_does_the_same(run):
    played = finished(run)
    assert played.undone().view == run.replayed(played.moves[:-1]).view
    assert played.undone().state != played.state == played.undone().after(played.moves[-1]).state
    assert played.rewound(0).view == run.view


def test_a_finished_game_takes_no_more_moves(run):
    played = finished(run)
    assert played.legal == []
    with pytest.raises(IllegalAction):
        played.after(played.moves[-1])


def test_a_bad_move_is_named_with_its_place(run):
    with pytest.raises(InputError, match='Move 1, "dance wildly"'):
        run.replayed(["dance wildly"])


def test_a_state_and_its_view_cannot_be_changed(run):
    for record in (run.state, run.view):
        for name in getattr(type(record), "__annotations__", ()):
            with pytest.raises((AttributeError, ValueError)):
                setattr(record, name, None)


def test_a_kept_puzzle_plays_as_the_one_that_was_dealt(run):
    played = finished(run)
    again = Kept.from_run(run).run().replayed(played.moves)
    assert (again.game.view_data(again.view), again.outcome) == (
        run.game.view_data(played.view),
        played.outcome,
    )


def test_ten_puzzles_differ_and_come_again_on_a_worker(run):
    def batch(game):
        deals = [game.deal_for("batch", number) for number in range(1, 11)]
        return [game.publisher().export(game.puzzle(deal), deal) for deal in deals]

    first = batch(run.game)
    contents = {json.dumps({k: v for k, v in data.items() if k not in ("number", "id")}) for data in first}
    assert len(contents) == 10
    assert all(data["version"] == 1 for data in first)
    assert batch(pickle.loads(pickle.dumps(run.game))) == first


def test_a_metric_is_the_same_alone_as_in_a_full_row(run):
    full = run.game.measure(run.deal)
    for metric in run.game.metrics():
        assert run.game.measure(run.deal, {metric.name})[metric.name] == full[metric.name]


def test_a_tiny_sample_can_be_judged_described_and_charted(run):
    sample = survey(run.game, "tiny", 1)
    names = [check.name for check in checks_of(run.game, sample)]
    assert len(names) == len(set(names)) > 0
    assert all(isinstance(finding, str) for finding in run.game.findings(sample))
    assert run.game.describe_row(sample.focus.iloc[0].to_dict())
    assert all(chart.draw(sample).value_label for chart in run.game.charts())


def test_an_unknown_option_is_refused_with_the_nearest(run):
    for name in [option.name for option in run.game.deal_options()]:
        with pytest.raises(InputError, match=f'Did you mean "{name}"'):
            run.game.deal_for("1", **{name + "x": "1"})
    with pytest.raises(InputError, match='Unknown option "colour"'):
        run.game.deal_for("1", colour="red")
