from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.games.casefiles.helpers import SETTINGS, played, run_of, world_of
from workbench.engine.editing.edits import edited
from workbench.engine.errors import IllegalAction, ImpossibleSettings, InputError, WorkbenchError
from workbench.games.casefiles.balance.bots import NO_LOGIC
from workbench.games.casefiles.case.variations import SHAPES
from workbench.games.casefiles.game import Casefiles
from workbench.games.casefiles.play.moves import read_action
from workbench.games.casefiles.shipping.puzzle_file import export
from workbench.games.casefiles.solver.explanation import explain
from workbench.games.casefiles.solver.review import deduction_of


@pytest.mark.parametrize("difficulty", SETTINGS.difficulties)
def test_every_kept_case_replays_to_a_win_with_one_answer_left(difficulty):
    for number in range(1, 61):
        run = run_of(number=number, difficulty=difficulty, theme="any")
        solution = export(SETTINGS, run.puzzle)["solution"]
        assert deduction_of(run.view).answers_left() >= 8
        assert deduction_of(run.replayed(solution[:-2]).view).answers_left() > 1
        won = run.replayed(solution)
        assert (won.outcome.status, deduction_of(won.view).answers_left()) == ("won", 1)
        assert list(run.played_by("solver").moves) == solution


def test_a_bot_that_overlooks_the_wrong_watch_does_not_ask_for_its_log_again():
    careless = edited(SETTINGS, {"players.overlook_percent": 50})
    for number in range(1, 9):
        assert run_of(number=number, settings=careless, twist="time_confusion").played_by("fallible").is_over


def test_measured_bots_are_the_bots_that_play():
    for number in range(1, 16):
        run = run_of(number=number, difficulty="hard", theme="any")
        row = Casefiles(SETTINGS).measure(run.deal)
        assert row["actions"] == len(run.puzzle.case.proof)
        for name in ("stale", "fallible"):
            assert row[f"{name}_wins"] == (run.played_by(name).outcome.status == "won")
        for name in NO_LOGIC if row["vaguest_hits"] is not None else ():
            world = run.puzzle.world
            guilty = [f"accuse who={world.stage.people[person].id}" for person in world.deed.culprits]
            assert row[f"{name}_hits"] == (run.played_by(name).moves[-1] in guilty)


def test_five_cases_in_a_row_have_five_different_objects():
    for start in range(1, 40):
        cases = [run_of(number=number).puzzle.case for number in range(start, start + 5)]
        assert len({case.world.stage.incident.id for case in cases}) == 5


def test_a_redraw_keeps_the_recipe():
    tight = edited(SETTINGS, {"rules.actions": 9})
    pairs = [
        [run_of(number=number, settings=design).puzzle.case for design in (SETTINGS, tight)]
        for number in range(1, 40)
    ]
    assert any(redrawn.attempts > first.attempts for first, redrawn in pairs)
    assert all(first.world.recipe == redrawn.world.recipe for first, redrawn in pairs)


@pytest.mark.parametrize("change", [{"rules.actions": 1}, {"rules.fewest_answers": 200}])
def test_impossible_settings_name_the_setting(change):
    with pytest.raises(ImpossibleSettings, match=next(iter(change))):
        run_of(settings=edited(SETTINGS, change), shape="reverse")


def test_twelve_actions_then_only_free_ones():
    moves = [("interview", person, window) for person in (0, 1) for window in range(6)]
    with pytest.raises(IllegalAction, match=r"(?i)no actions"):
        played(world_of(1), *moves, ("gossip", 0))
    state = played(world_of(1), *moves, "compare e1 e7", "compare map e2", "hint", "accuse who=nobody")
    assert (state.view.actions_left, Casefiles(SETTINGS).standing(state).status) == (0, "lost")


@pytest.mark.parametrize(
    ("moves", "complaint"),
    [
        (["hint", "hint"], "one hint"),
        (["accuse who=nobody", "hint"], "closed"),
        (["search kitchen", "SEARCH Kitchen"], "e1"),
        (["search kitchin"], '"kitchen"'),
        (["logs kitchen W9"], "Unknown window"),
        (["compare e1 e2"], "Unknown evidence"),
        (["compare map map"], "two different"),
        (["accuse who=nobody how=telepathy"], "Unknown method"),
    ],
)
def test_a_refused_move_says_why(moves, complaint):
    with pytest.raises(IllegalAction, match=complaint):
        played(world_of(1), *moves)


@pytest.mark.parametrize(
    "text", ["", "dance", "gossip", "accuse", "accuse ana", "accuse who=a who=b", "hint; hint"]
)
def test_a_malformed_move_is_bad_input(text):
    with pytest.raises(InputError):
        read_action(text)


WORDS = [
    "accuse",
    "logs",
    "compare",
    "search",
    "who=",
    "who=ana+ana",
    "when=w3",
    "why=",
    "map",
    "tell",
    "kitchen",
    "W2",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=4))
def test_any_text_is_played_or_refused_with_a_reason(words):
    try:
        action = read_action(" ".join(words))
        assert read_action(str(action)) == action
        played(world_of(1), str(action))
    except WorkbenchError as error:
        assert str(error)


def test_a_door_can_be_named_from_either_side():
    world = world_of(1)
    one, other = world.stage.doors[0].split("-")
    assert played(world, f"logs {one}-{other} w2").view == played(world, f"logs {other}-{one} W2").view


def test_the_hint_is_the_solvers_next_action_and_the_proof_counts_down_to_one():
    run = run_of(difficulty="hard")
    verb, target, _ = run.puzzle.case.proof[0]
    advice = run.replayed(["hint"]).view.hint.text.split(". ")[-1]
    assert verb in advice
    assert (run.view.stage.rooms if verb == "search" else run.view.stage.people)[target].name in advice
    solved = run.played_by("solver").undone()
    assert "enough to accuse" in solved.replayed(["hint"]).view.hint.text
    counts = [step.answers_left for step in explain(solved.view.stage, solved.view.evidence)]
    assert counts == sorted(counts, reverse=True)
    assert counts[-1] == 1


def test_the_proof_names_the_rule_behind_each_conclusion():
    world = world_of(1)
    *_, second_source = explain(world.stage, played(world, ("gossip", 0), ("gossip", 1)).view.evidence)
    motive = world.stage.motives[world.deed.motive].name
    assert all(word in second_source.conclusion for word in ("rumour", "motive", motive))


def test_a_wrong_accusation_is_marked_part_by_part():
    run = run_of(shape="constraint")
    who = run.played_by("solver").moves[-1].split()[1]
    verdict = run.replayed([f"accuse {who} when=W1"]).view.verdict
    assert [(part.part, part.right) for part in verdict.parts] == [("who", True), ("when", False)]
    assert not verdict.won


@pytest.mark.parametrize("shape", SHAPES)
def test_the_solution_is_made_of_listed_moves(shape):
    run = run_of(shape=shape)
    for move in run.game.solution(run.puzzle, run.deal):
        assert move in run.legal
        run = run.replayed([move])
    assert run.outcome.status == "won"
    assert run.moves[-1] == export(SETTINGS, run.puzzle)["solution"][-1]


@given(st.data())
def test_any_accusation_is_reached_through_short_lists(data):
    run = run_of()
    names = run.game.view_data(run.view)["choices"]
    people = names["people"]
    options = {
        "who": [*people, *map("+".join, combinations(people, 2)), "nobody"],
        "when": [f"W{number}" for number in range(1, 7)],
        "where": names["rooms"],
        "how": names["methods"],
        "why": names["motives"],
        "planted": people,
    }
    chosen = {part: data.draw(st.sampled_from([None, *values])) for part, values in options.items()}
    words = [f"{part}={value}" for part, value in chosen.items() if value]
    assume(words)
    steps = [" ".join(["accuse", *words[:count], "..."]) for count in range(1, len(words) + 1)]
    for move in [*steps, " ".join(["accuse", *words])]:
        listed = [each for each in run.legal if each.startswith("accuse")]
        assert move in listed and len(listed) < 60
        assert run.view.actions_left == SETTINGS.rules.actions
        run = run.replayed([move])
    assert run.outcome.status != "playing"


@pytest.mark.parametrize("place", [0, -1])
def test_always_taking_one_end_of_the_list_finishes_a_case(place):
    run = run_of()
    for _ in range(SETTINGS.rules.actions + 7):
        if legal := run.legal:
            run = run.replayed([legal[place]])
    assert run.outcome.status != "playing"


@pytest.mark.parametrize("shape", SHAPES)
def test_a_whole_game_is_played_with_no_solver(shape, monkeypatch):
    run = run_of(shape=shape)
    first, *rest = run.game.solution(run.puzzle, run.deal)

    def refuse(*_, **__):
        raise AssertionError("The solver was called.")

    for entry in ("deduction.Deduction.__init__", "review.prove", "review.explain", "review.next_move"):
        monkeypatch.setattr(f"workbench.games.casefiles.solver.{entry}", refuse)
    for move in (first, "hint", "compare e1 map", *rest):
        assert run.legal
        run = run.after(move)
    assert (run.outcome.status, run.outcome.figures["Hints used"]) == ("won", 1)
    monkeypatch.undo()
    assert run.view.hint.text and run.view.verdict.par == len(run.puzzle.case.proof)


@pytest.mark.parametrize("paid", [0, 2, 11, 12])
def test_a_hint_reads_the_same_whatever_is_learned_after_it(paid):
    run = run_of(settings=edited(SETTINGS, {"rules.tell_delay": 3}))
    logs = [move for move in run.legal if move.startswith("logs")][:12]
    hinted = run.replayed([*logs[:paid], "hint"])
    assert ("Next I would" in hinted.view.hint.text) == (paid < 12)
    assert hinted.replayed([*logs[paid:], "accuse who=nobody"]).view.hint == hinted.view.hint
