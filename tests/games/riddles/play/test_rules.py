from contextlib import suppress

import pytest

from tests.games.riddles.kit import KITCHEN, SETTINGS, changed, played, with_bank
from workbench.engine.errors import IllegalAction, InputError
from workbench.engine.streams import Stream
from workbench.games.riddles.play.moves import VERBS, read_action

EGGS = with_bank((1, "1 egg"), (2, "1 egg"), (3, "1 egg"))
COOKING = with_bank("COOK: 1 egg", "1 bread")
SOLVE = "take egg; table; serve; "
COOK = "take egg; use oven; use oven; table; serve; "


def toasts(run):
    return [getattr(run.settings.text, toast) for toast in run.view.toasts]


def test_the_locked_strings():
    assert {
        *("For the riddle:", "Correct (+1)", "Wrong", "Time up", "Exclusion violated", "Not sandwich(3)"),
        *("Nothing to serve", "Hands full", "Plate is full", "Go to table", "Place at table", "Speed Up"),
    } <= {line for _, line in SETTINGS.text}


def test_levels_change_at_their_thresholds_and_end_at_the_boss():
    seen = [played(EGGS, SOLVE * score) for score in (0, 9, 10, 19, 20, 29)]
    assert [(r.view.level, r.view.deadline - r.view.appeared, r.view.plate_size) for r in seen] == [
        *[(1, 26_000, 5)] * 2,
        *[(2, 20_000, 6)] * 2,
        *[(3, 15_000, 6)] * 2,
    ]
    assert toasts(seen[1]) == ["Correct (+1)"]
    assert toasts(seen[2]) == ["Correct (+1)", "Speed Up"]
    won = played(EGGS, SOLVE * 30)
    assert (won.outcome.status, won.outcome.figures["Score"], won.outcome.figures["Plates"]) == (
        "won",
        30,
        30,
    )
    assert SETTINGS.text.boss_reached in won.outcome.summary
    with pytest.raises(IllegalAction, match="over"):
        won.after("wait")


@pytest.mark.parametrize(
    ("level", "before", "move", "refusal"),
    [
        (1, "take egg", "take meat", "Hands full"),
        (1, "", "serve", "Nothing to serve"),
        (1, "take egg; table; take meat", "remove 1", "Go to table"),
        (1, "take egg; table; take meat", "clear", "Go to table"),
        (1, "take egg; table", "remove 2", "Nothing to remove"),
        (1, "", "drop", "Nothing in hand"),
        (1, "", "take bacon", "level 1 bin"),
        (1, "take egg", "use oven", "level 1 station"),
        (3, "", "take yogurt", "level 3 bin"),
        (3, "", "use oven", "Bring something"),
        (3, "take bread", "use oven", "does not take bread"),
        (3, "take egg; use oven; take meat", "use oven", "Hands full"),
    ],
)
def test_refusals(level, before, move, refusal):
    with pytest.raises(IllegalAction, match=refusal):
        played(EGGS, before, level=level).after(move)


def test_carrying_plating_and_a_full_plate():
    assert toasts(played(EGGS, "take egg")) == ["Place at table"]
    full = played(EGGS, "take egg; table; " * 5 + "take meat; table")
    assert (toasts(full), full.view.hand, len(full.view.plate)) == (["Plate is full"], "meat", 5)
    assert full.replayed(["remove 1", "table"]).view.plate == (*["egg"] * 4, "meat")


def test_only_the_plate_is_judged_when_serving_while_carrying():
    assert played(EGGS, "take egg; table; take meat; serve").view.score == 1


def test_a_wrong_plate_scores_nothing_and_brings_a_clean_kitchen():
    run = played(COOKING, "take meat; use oven; take egg; table; take egg; serve", riddle="r0")
    view = run.view
    assert toasts(run) == ["Wrong", "Equipment needed"]
    assert (view.score, view.text, view.plate, view.hand, view.batches) == (20, "1 bread", (), None, ())


def test_walking_and_stations_take_time():
    assert played(EGGS, "take egg @2; table @2.1").view.now == 2800
    waited = played(COOKING, "take egg; use oven; use oven").view
    assert (waited.now, waited.hand) == (3800, "cooked_egg")
    assert played(COOKING, "take milk; use saucepan; use saucepan @9").view.now == 9000


def test_the_deadline():
    assert played(EGGS, "take egg; table; serve @25.999").view.score == 1
    for moves in ("take egg; table; serve @26", "wait @26", "take egg @25.7", "serve @26"):
        run = played(EGGS, moves)
        assert (toasts(run), run.view.score, run.view.deadline) == (["Time up"], 0, 52_000)
    assert played(EGGS, "take egg; table; serve @999", clock="off").view.score == 1


def test_a_bonus_is_earned_by_solving_and_goes_on_the_next_timer():
    def timer(run):
        return (run.view.deadline - run.view.appeared) / 1000

    assert timer(played(COOKING, riddle="r0")) == 15
    assert timer(played(COOKING, COOK, riddle="r0")) == 45
    assert timer(played(COOKING, "skip", riddle="r0")) == 15
    early = changed(COOKING, bonus__granted="on_appearing")
    assert (timer(played(early, riddle="r0")), timer(played(early, COOK, riddle="r0"))) == (45, 15)


def test_a_run_that_never_scores_ends_at_closing_time():
    assert played(changed(pace__most_plates=3), "skip; skip; skip").outcome.status == "lost"


def test_a_recorded_run_replays_to_the_same_score():
    run = played(SETTINGS).played_by("novice")
    again = played(SETTINGS, "; ".join(run.moves))
    assert {result.verdict for result in run.view.results} > {"correct"}
    assert (again.view, again.outcome) == (run.view, run.outcome)


@pytest.mark.parametrize(
    "move", ["", "take", "serve egg", "tkae egg", "wait @-1", "wait @nan", "take egg @1e9"]
)
def test_bad_moves(move):
    with pytest.raises(InputError):
        read_action(move)


@pytest.mark.parametrize("clock", ["on", "off"])
def test_legal_lists_every_move_that_the_rules_take(clock):
    run, stream, verbs = played(SETTINGS, level="3", clock=clock), Stream("legal"), set()
    targets = {"take": KITCHEN.items, "use": KITCHEN.stations, "remove": "123456"}
    steps = [(verb, target) for verb in VERBS for target in targets.get(verb, [""])]
    for _ in range(120):
        listed, allowed = list(map(read_action, run.legal)), set()
        for step in steps:
            with suppress(IllegalAction):
                # What changes nothing, such as clearing an empty plate, is not listed.
                if run.after(" ".join(step)).state != run.state._replace(toasts=()) or step[0] == "wait":
                    allowed.add(step)
        assert {(each.verb, each.target) for each in listed} == allowed
        verbs |= {each.verb for each in listed}
        run = run.after(stream.choice(run.legal[:-2]))
    assert verbs == set(VERBS)


def test_a_solution_that_runs_out_of_time_is_still_made_of_legal_moves():
    run = played(changed(levels__L1__seconds=1, pace__most_plates=12))
    for move in run.game.solution(run.puzzle, run.deal):
        assert move in run.legal
        run = run.after(move)
    assert any(move.startswith("wait") for move in run.moves)
