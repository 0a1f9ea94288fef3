"""What links, playtests and studies rely on, held for every game."""

import dataclasses
import json
import pickle

import pytest
from workbench.engine.registry import game_named, game_names

from workbench.design.loading import shipped
from workbench.engine.errors import IllegalAction, InputError
from workbench.engine.extras import checks_of, measured, metrics_of
from workbench.engine.runs import Run, bots_of
from workbench.studies.sampling.samples import survey


@pytest.fixture(params=game_names())
def run(request):
    game, settings = game_named(request.param), shipped(request.param)
    return Run.start(game(settings), game(settings).deal_for("contract", 3))


def test_every_bot_finishes_and_its_written_moves_replay(run):
    for bot in bots_of(run.game):
        played = run.played_by(bot)
        assert played.outcome.status != "playing"
        assert not any(";" in move or "\n" in move for move in played.moves)
        again = Run.start(run.game(run.settings), run.deal).replayed(played.moves)
        assert (again.view, again.outcome) == (played.view, played.outcome)


def test_undo_returns_to_the_view_before(run):
    played = run.played_by(next(iter(bots_of(run.game))))
    assert played.undone().view == run.replayed(played.moves[:-1]).view != played.view
    assert played.rewound(0).view == run.view


def test_a_finished_game_takes_no_more_moves(run):
    played = run.played_by(next(iter(bots_of(run.game))))
    with pytest.raises(IllegalAction):
        played.after(run.game.read_action(played.moves[-1]))


def test_a_bad_move_is_named_with_its_place(run):
    with pytest.raises(InputError, match='Move 1, "dance wildly"'):
        run.replayed(["dance wildly"])


def test_a_view_is_frozen_and_is_not_the_state(run):
    assert type(run.view) is not type(run.state)
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(run.view, dataclasses.fields(run.view)[0].name, None)


def test_ten_puzzles_differ_and_come_again(run):
    game = run.game

    def batch(settings):
        puzzles = [game(settings).puzzle(game(settings).deal_for("batch", number)) for number in range(1, 11)]
        return [game.export(settings, puzzle) for puzzle in puzzles]

    first = batch(run.settings)
    contents = {json.dumps({k: v for k, v in data.items() if k not in ("number", "id")}) for data in first}
    assert len(contents) == 10
    assert all(data["version"] == 1 for data in first)
    assert batch(pickle.loads(pickle.dumps(run.settings))) == first


def test_a_metric_is_the_same_alone_as_in_a_full_row(run):
    full = measured(run.game, run.deal)
    for metric in metrics_of(run.game):
        assert measured(run.game, run.deal, {metric.name})[metric.name] == full[metric.name]


def test_a_tiny_sample_can_be_judged_and_described(run):
    sample = survey(run.game, run.settings, "tiny", 1)
    names = [check.name for check in checks_of(run.game(sample.settings), sample)]
    assert len(names) == len(set(names)) > 0
    assert all(isinstance(finding, str) for finding in run.game(sample.settings).findings(sample))
    assert run.game.describe_row(sample.focus.iloc[0].to_dict())


def test_an_unknown_option_gets_the_nearest(run):
    name = run.game.deal_options()[0].name
    with pytest.raises(InputError, match=f'Did you mean "{name}"'):
        run.game.deal_for("1", **{name + "x": "1"})
