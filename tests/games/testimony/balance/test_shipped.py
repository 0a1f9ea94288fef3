"""The shipped game is a puzzle, and a designer can reshape it."""

import json
from functools import cache
from itertools import pairwise

import pytest

import workbench as wb
from tests.games.testimony import twin
from tests.games.testimony.hands import SHIPPED, legal_turns
from workbench.engine.paths import FIRST_RELEASE_CONTENT
from workbench.engine.runs import Run
from workbench.games.testimony.balance.shortcuts import ADVERSARY
from workbench.games.testimony.balance.xray import LOST, Analysis
from workbench.games.testimony.content.pieces import TYPES
from workbench.games.testimony.game import Testimony
from workbench.games.testimony.solver.compiled.rules_of_thumb import RuleOfThumb
from workbench.games.testimony.solver.review import review_of


@cache
def hands(difficulty):
    return wb.load().simulate("testimony", count=120, seed="tests", difficulty=difficulty)


def run_of(number=1, **options):
    return Run.start(Testimony(SHIPPED), Testimony(SHIPPED).deal_for("tests", number, **options))


def can_win(state):
    return state.ending == "won" or (
        not state.ending and any(can_win(state.after(turn)) for turn in legal_turns(state))
    )


def test_luck_falls_by_steps_and_each_rung_beats_the_one_below():
    luck = {name: hands(name)["random_win"].mean() for name in SHIPPED.difficulties}
    assert (luck["tutorial"] >= 0.75, luck["normal"] <= 0.45, luck["expert"] <= 0.15) == (True, True, True)
    assert all(easier - harder >= 0.05 for easier, harder in pairwise(luck.values()))
    for name in list(SHIPPED.difficulties)[1:]:
        wins = [hands(name)[f"{bot}_win"].mean() for bot in SHIPPED.ladder]
        assert all(lower < upper or lower > 0.98 for lower, upper in pairwise(wins)), name
        assert hands(name)["best_turns"].min() == 2
        assert hands(name)["cards"].nunique() >= 119
    assert hands("normal")["novice_win"].mean() > 0.5


@pytest.mark.parametrize("kind", TYPES)
@pytest.mark.parametrize("difficulty", SHIPPED.difficulties)
def test_every_hand_is_what_the_dealer_promises_by_the_twin(difficulty, kind):
    level = SHIPPED.difficulties[difficulty]
    for number in (1, 2, 3):
        hand = run_of(number, difficulty=difficulty, type=kind).puzzle.hand
        found = twin.solve(hand.model_dump(), twin.Rules(cards_per_turn=level.cards_per_turn), as_dealt=True)
        assert all(found["checks"].values())
        assert kind in found["types"]
        band = (level.random_win_floor_percent - 1e-6, level.random_win_percent + 1e-6)
        assert band[0] <= 100 * found["random_win_probability"] <= band[1]


def test_shortcuts_finds_the_first_releases_one_move_wins_and_the_shipped_limits_hold():
    old, new = (
        {
            found.probe.name: found
            for found in design.shortcuts("testimony", count=100, difficulty="normal").loopholes
        }
        for design in (wb.load(FIRST_RELEASE_CONTENT), wb.load())
    )
    assert (old["one_move"].estimate.value > 0.5, new["one_move"].estimate.value) == (True, 0)
    assert "single move" in old["one_move"].sentence
    limited = [found for found in new.values() if found.probe.limit]
    assert [found.estimate.value <= found.probe.limit.most for found in limited] == [True] * 5
    assert new["one_move"].verdict == "pass"


def test_a_shortcut_wins_just_when_its_moves_do_on_the_plain_rules():
    probes = ADVERSARY.probes(SHIPPED, {"difficulty": "normal"})
    plans = [plan for probe in probes for plan in getattr(probe, "starts", ())[::29]]
    for run in map(run_of, range(1, 6)):
        for plan, wins in zip(plans, ADVERSARY.play(SHIPPED, run.deal, plans), strict=True):
            assert (
                run.replayed(ADVERSARY.moves(SHIPPED, run.deal, plan)).outcome.status == ("lost", "won")[wins]
            )
        strongest = max(
            legal_turns(run.state), key=lambda turn: (len(turn.cards), sum(c.power for c in turn.cards))
        )
        assert ADVERSARY.moves(SHIPPED, run.deal, RuleOfThumb())[0] == "+".join(
            card.id for card in strongest.cards
        )


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_xray_knows_the_openings_that_lose_and_a_loss_names_its_move(difficulty):
    for number in range(1, 6):
        run = run_of(number, difficulty=difficulty)
        costs = dict(Analysis(SHIPPED, run.puzzle.hand).openings)
        assert {turn.cards: not can_win(run.state.after(turn)) for turn in legal_turns(run.state)} == {
            cards: cost == LOST for cards, cost in costs.items()
        }
        for ended in (run.played_by("random", attempt) for attempt in range(4)):
            lost = [move for move, state in enumerate(ended.states) if not can_win(state)]
            assert review_of(ended.state).lost_at == min(lost, default=None)


def test_a_sixth_difficulty_with_its_own_rule_and_a_new_bot_need_no_code(cli, tmp_path):
    changes = [
        "difficulties.brutal.copy_of=hard",
        "difficulties.brutal.rules.scrutiny_cap=3",
        "difficulties.easy.rename=gentle",
        "bots.novice.rename=learner",
        "bots.sloppy.copy_of=greedy",
    ]
    cli("init", tmp_path, *(word for change in changes for word in ("--set", f"testimony.{change}")))
    design = wb.load(tmp_path)
    assert design["testimony.week"][0] == "gentle"
    assert {"learner_win", "sloppy_win"} <= set(design.metrics("testimony"))
    verdicts = design.check("testimony", count=4)["verdict"]
    assert {"margin"} <= set(verdicts.index[verdicts == "fail"]) <= {"margin", "mean_power", "trap", "type"}
    for chart in design.charts("testimony"):
        assert len(design.plot("testimony", chart, count=4, difficulty="brutal"))
    assert design.findings("testimony", count=4, difficulty="brutal")
    brutal, hard = (design.generate("testimony", difficulty=name) for name in ("brutal", "hard"))
    assert (brutal.view.scrutiny_cap, hard.view.scrutiny_cap) == (3, 5)
    (tmp_path / "hand.json").write_text(json.dumps(brutal.data))
    elsewhere = cli(
        "testimony", "play", tmp_path / "hand.json", "--moves", ";".join(brutal.solution), "--json"
    )
    assert elsewhere.json["status"] == "won"


def test_the_tutorial_deals_each_lesson_and_then_ends():
    deal = Testimony(SHIPPED).deal_for("1", tutorial="on")
    for lesson in SHIPPED.tutorial:
        hand = Testimony(SHIPPED).puzzle(deal).hand
        assert (hand.name, hand.type, hand.scenario.story) == (lesson.title, lesson.type, lesson.text)
        deal = Testimony(SHIPPED).following(deal)
    assert deal.options["tutorial"] == "off"
