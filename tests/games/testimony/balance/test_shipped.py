"""The shipped game is easy to win and hard to win well, and a designer can reshape it."""

import json
from dataclasses import replace
from itertools import pairwise

import pytest

import workbench as wb
from tests.games.testimony import twin
from tests.games.testimony.hands import SHIPPED, legal_turns
from workbench.engine.paths import FIRST_RELEASE_CONTENT
from workbench.engine.runs import Run, Sight
from workbench.games.testimony.balance.checks import checks
from workbench.games.testimony.balance.shortcuts import ADVERSARY
from workbench.games.testimony.balance.xray import LOST, Analysis
from workbench.games.testimony.content.pieces import TYPES
from workbench.games.testimony.game import Testimony
from workbench.games.testimony.generator.generator import dealt_for, week_deals
from workbench.games.testimony.solver.compiled.rules_of_thumb import RuleOfThumb
from workbench.games.testimony.solver.review import review_of
from workbench.studies.sampling.samples import survey

RULES = twin.Rules(cards_per_turn=2, trap_rank=3)


@pytest.fixture(scope="module")
def sample():
    return survey(Testimony(SHIPPED), "tests", 150, {})


def run_of(number=1, **options):
    return Run.start(Testimony(SHIPPED), Testimony(SHIPPED).deal_for("tests", number, **options))


def can_win(state):
    return state.ending == "won" or (
        not state.ending and any(can_win(state.after(turn)) for turn in legal_turns(state))
    )


def verdicts_of(sample):
    return {check.name: check.verdict for check in Testimony(sample.settings).checks(sample)}


def test_no_check_fails_and_each_rung_earns_more_top_grades_than_the_one_below(sample):
    assert "fail" not in verdicts_of(sample).values()
    for name in ("normal", "hard", "expert"):
        rows = sample.groups[name]
        wins = [rows[f"{bot}_win"].mean() for bot in SHIPPED.ladder]
        assert all(lower < upper or lower > 0.99 for lower, upper in pairwise(wins)), name
        # Random play is left out: it is never tempted, as the greedy bot always is.
        tops = [rows[f"{bot}_top_grade"].mean() for bot in SHIPPED.bots]
        assert all(lower < upper for lower, upper in pairwise(tops)), name
        assert (rows["optimal_top_grade"].min(), rows["best_turns"].min()) == (1, 2)
        assert rows["strongest_in_par"].mean() > 1 / 3


@pytest.mark.parametrize(
    ("name", "column", "value"),
    [
        ("clean_win", "par_scrutiny", 1),
        ("order", "order_matters", False),
        ("bargain_normal", "is_bargain", False),
        ("novice_wins_normal", "novice_win", 0.5),
        ("novice_scrutiny_normal", "novice_clean_win", 0.9),
        ("strongest_traps", "trap_is_strongest", 1.0),
    ],
)
def test_each_check_of_the_grade_fails_on_bad_hands(sample, name, column, value):
    assert verdicts_of(replace(sample, frame=sample.frame.assign(**{column: value})))[name] == "fail"


@pytest.mark.parametrize("kind", TYPES)
@pytest.mark.parametrize("difficulty", SHIPPED.difficulties)
def test_every_hand_is_what_the_dealer_promises_by_the_twin(difficulty, kind):
    for number in (1, 2):
        run = run_of(number, difficulty=difficulty, type=kind)
        data, found = run.puzzle.hand.model_dump(), twin.solve(run.puzzle.hand.model_dump(), RULES)
        assert all(found["checks"].values())
        assert kind in found["types"]
        assert kind == "scrutiny" or found["cleanest"]["scrutiny"] == 0
        backwards = [move.split("+") for move in reversed(run.played_by("optimal").moves)]
        assert kind != "counter_heavy" or twin.damage_of(data, RULES, backwards) < data["resistance"]


def test_every_candidate_for_a_deal_has_its_recipe():
    for number in range(1, 25):
        asked = Testimony(SHIPPED).deal_for("tests", number, type="corroboration")
        dealt = [dealt_for(SHIPPED, replace(asked, candidate=place)) for place in range(3)]
        assert len({tuple(each.candidate.picks.cards) for each in dealt}) == 3
        assert len({(each.solution.is_bargain, each.candidate.has_trap) for each in dealt}) == 1


def test_the_weeks_check_looks_at_the_hands_that_are_dealt(sample):
    asked = []
    checks(sample, lambda deal: asked.append(deal) or deal)
    assert asked == week_deals(SHIPPED, sample.seed)


def test_shortcuts_finds_the_first_releases_one_move_wins_and_few_top_grades_today():
    old, new = (
        {
            found.probe.name: found
            for found in design.shortcuts("testimony", count=60, difficulty="normal").loopholes
        }
        for design in (wb.load(FIRST_RELEASE_CONTENT), wb.load())
    )
    assert (old["one_move"].estimate.value > 0.5, new["one_move"].verdict) == (True, "pass")
    assert "single move" in old["one_move"].sentence
    assert (old["best_grade"].probe.limit, new["best_grade"].probe.limit.most) == (None, 0.4)
    assert new["best_grade"].verdict != "fail"
    assert new["best"].estimate.value > 0.8


@pytest.mark.parametrize(("difficulty", "shows_scrutiny"), [("easy", True), ("normal", False)])
def test_learned_rules_see_the_difficultys_preview(difficulty, shows_scrutiny):
    run = run_of(difficulty=difficulty)
    for turn in legal_turns(run.state):
        shown = ADVERSARY.preview(Sight(run), turn.move)
        assert shown["damage"] == turn.damage
        assert shown.get("scrutiny") == (turn.scrutiny if shows_scrutiny else None)


def test_a_shortcut_scores_what_its_moves_do_on_the_plain_rules():
    probes = ADVERSARY.probes(SHIPPED, {"difficulty": "normal"})
    plans = [plan for probe in probes for plan in getattr(probe, "starts", ())[::29]]
    for run in map(run_of, range(1, 6)):
        deal = run.game.chosen(run.deal)
        for plan, score in zip(plans, ADVERSARY.play(SHIPPED, deal, plans), strict=True):
            assert score == ADVERSARY.score(run.replayed(ADVERSARY.moves(SHIPPED, deal, plan)))
        strongest = max(
            legal_turns(run.state), key=lambda turn: (len(turn.cards), sum(c.power for c in turn.cards))
        )
        assert ADVERSARY.moves(SHIPPED, deal, RuleOfThumb())[0] == "+".join(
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
    assert "fail" not in set(verdicts)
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
