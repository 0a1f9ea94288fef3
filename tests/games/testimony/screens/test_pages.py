import re

import pytest

from tests.games.testimony.hands import SETTINGS, card, hand, midnight, variant
from workbench.engine.runs import Run
from workbench.games.testimony.game import Testimony
from workbench.games.testimony.play.puzzle_file import read_hand
from workbench.games.testimony.screens.pages import PAGES
from workbench.studies.sampling.samples import survey
from workbench.ui.kit.tasks import Tasks
from workbench.ui.play.playfield import Playfield

CHARTS = {chart.key: chart for chart in Testimony(SETTINGS).charts()}


def run_of(data, changes=None):
    settings = variant({"hands": [read_hand(SETTINGS, data | {"id": "mine"})], **(changes or {})})
    return Run.start(Testimony(settings), Testimony(settings).deal_for("1", hand="mine"))


class Player:
    def __init__(self, run):
        self.playfield = Playfield(PAGES, Tasks(pytest.fail), lambda: None)
        self.playfield.sit(run)
        self.surface = self.playfield.screen.surface

    def pick(self, *names):
        ids = [card.id for card in self.playfield.run.puzzle.hand.cards]
        for name in names:
            self.surface.act("pick", str(ids.index(name)))

    def submit(self, *names):
        self.pick(*names)
        self.surface.act("submit")

    @property
    def text(self):
        return words(self.surface.html)


def words(markup):
    return " ".join(re.sub(r"<[^>]*>", " ", str(markup).replace("&nbsp;", " ")).split())


def test_the_preview_works_the_damage_out():
    player = Player(run_of(midnight()))
    player.pick("thumb", "list")
    assert "23 damage, +1 scrutiny" in player.text
    assert "13, contested by “Peephole camera” 7" in player.text
    assert "Corroborated on “kitchen”: +25% +5" in player.text
    player.submit()
    player.pick("smudge")
    assert "restores what it took +6" in player.text


def test_a_blocked_pick_is_explained_and_spends_no_turn():
    player = Player(run_of(midnight()))
    player.submit("thumb", "latte")
    assert "Blocked" in player.text
    assert "only 4 minutes apart" in player.text
    assert player.playfield.move_count == 0


@pytest.mark.parametrize("preview", ["damage", "none"])
def test_a_smaller_preview_tells_of_contradictions_only_once_they_have_happened(preview):
    late = {"start": "23:10", "end": "23:55", "location": "BEDROOM", "state": "ASLEEP"}
    player = Player(run_of(midnight({"snore": {"claim": late}}), {"difficulties.normal.preview": preview}))
    player.pick("thumb", "latte")
    assert not re.search("Blocked|minutes apart|event pending major", player.surface.html)
    assert ("contested by" in player.text) == (preview == "damage")
    player.submit()
    assert "Blocked" in player.text
    assert "only 4 minutes apart" in player.text
    assert player.playfield.move_count == 0

    player.pick("latte", "snore")
    assert not re.search("Blocked|MINOR\\.|event pending minor|class=.soon.></i>", player.surface.html)
    player.submit()
    assert "cost 1 scrutiny" in player.text
    assert player.text.count("MINOR. “") == 1
    player.pick("latte")
    assert player.text.count("MINOR. “") == 1
    assert "MAJOR. “" in player.text


def test_the_reference_gives_this_designs_own_numbers():
    changes = {"contradictions.from_home.GYM.minor_up_to": 33, "grading.any_scrutiny": 4}
    player = Player(run_of(midnight(), changes))
    assert "Home and gym 0–19 20–33" in player.text
    assert "Drowsy and alert never 0–4" in player.text
    for page, told in (("Rules", "PLAUSIBLE is as good as VERIFIED"), ("Grades", "4 steps down")):
        assert told not in player.text
        player.surface.act("look_up", page)
        assert told in player.text


def test_a_pick_past_the_limit_is_refused_or_with_one_card_a_turn_swapped():
    player = Player(run_of(midnight()))
    player.pick("thumb", "list", "smudge", "snore")
    assert "3 cards at most" in player.text
    single = Player(run_of(midnight(), {"difficulties.normal.cards_per_turn": 1}))
    single.submit("thumb", "list")
    assert single.playfield.run.moves == ("list",)


def test_the_review_sets_the_players_line_beside_the_best():
    player = Player(run_of(midnight({"latte": {"tell": "Latte"}})))
    assert "cleanest line" not in player.text
    assert "trap" not in player.surface.html
    player.submit("thumb", "smudge")
    player.submit("crossword", "snore")
    player.submit("list")
    assert "Your line 3 turns · 2 scrutiny · 5 cards · 47 of 35" in player.text
    assert "The cleanest line 1 turn · 1 scrutiny · 3 cards" in player.text
    assert "“Latte receipt” was a trap" in player.text
    assert "You took 1 scrutiny and 2 turns more than that" in player.text


def test_a_best_line_is_not_shown_twice():
    player = Player(run_of(midnight()).played_by("optimal"))
    assert "That is the cleanest win" in player.text
    assert "The cleanest line" not in player.text


def test_hidden_counters_stay_off_the_screen_until_raised():
    player = Player(run_of(midnight(), {"rules.hide_counters": True}))
    player.pick("thumb")
    assert "eephole" not in player.surface.html
    assert "Up to 13 damage" in player.text
    player.submit()
    assert "Peephole camera contests identity · holds 6" in player.text
    assert "attress" not in player.surface.html


def test_the_xray_follows_the_game():
    run = run_of(midnight())
    assert "528 winning lines" in words(PAGES.xray(run))
    assert "Latte receipt trap 16 Nothing 528" in words(PAGES.xray(run))
    assert "No line wins from here" in words(PAGES.xray(run.replayed(["latte"])))


@pytest.mark.parametrize("data", [midnight({"thumb": {"name": "<b>x</b>"}}), hand(card("<b>x</b>"))])
def test_a_designers_text_stays_text_everywhere(data):
    run = run_of(data)
    finished = run.played_by("greedy")
    pages = [
        PAGES.xray(run),
        PAGES.printable(run),
        PAGES.display(run),
        Player(run).surface.html,
        Player(finished).surface.html,
    ]
    for page in pages:
        assert "&lt;b&gt;x&lt;/b&gt;" in page
        assert "<b>x</b>" not in page


@pytest.mark.parametrize(
    ("settings", "options"),
    [
        (SETTINGS, {"type": "scrutiny"}),
        (variant({"rules.scrutiny_cap": 40, "dealer.hand_size": 5}, shortest_win=2), {}),
    ],
)
def test_every_chart_draws_from_a_first_small_sample(settings, options):
    sample = survey(Testimony(settings), "charts", 16, options)
    for chart in Testimony(SETTINGS).charts():
        assert chart.draw(sample).marks, chart.key


def test_a_bar_lists_the_hands_behind_it():
    sample = survey(Testimony(SETTINGS), "charts", 40, {"difficulty": "hard"})
    margins = CHARTS["margins"].draw(sample).marks
    assert sum(mark.height for mark in margins) == pytest.approx(1)
    for mark in margins:
        assert {Testimony(SETTINGS).measure(deal)["margin"] for deal in mark.deals} == {mark.x}
    (losses,) = (mark for mark in CHARTS["losses"].draw(sample).marks if mark.name == "Random · Scrutiny cap")
    assert losses.deals
    assert all(Testimony(SETTINGS).measure(deal)["is_scrutiny"] for deal in losses.deals)
