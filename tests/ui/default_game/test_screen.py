import html
import re

import pytest

from tests.ui.default_game.games import CLIMB, HUNT, loaded
from workbench.engine.runs import Run
from workbench.ui.contracts import pages_of
from workbench.ui.documents.printing import notebook_picture, printable_document
from workbench.ui.kit.tasks import Tasks
from workbench.ui.play.playfield import Playfield

SHOWING = """
class Sky(Enum):
    HEAVY_RAIN = 1
class Card(NamedTuple):
    name: str
    cost: int
class Odd: pass
class Showing(wb.Game):
    def deal(self, rng): return 0
    def legal(self, state): return ["play jab", "play 3", "rest"]
    def play(self, state, move, rng): return state + 1
    def result(self, state): return None
    def view(self, state): return %s
"""


def words(markup):
    return " ".join(html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", str(markup))).split())


@pytest.fixture
def sit(tmp_path):
    def start(source, *moves, for_designer=True):
        game = loaded(tmp_path, source)
        table = Playfield(pages_of("mine"), Tasks(pytest.fail), lambda: None, for_designer=for_designer)
        table.sit(Run.start(game, game.deal_for("1")))
        for move in moves:
            table.screen.surface.act("move", move)
        return table

    return start


def page(table):
    return table.screen.surface.html


def test_it_shows_the_rules_the_view_the_moves_and_what_each_move_changed(sit):
    table = sit(CLIMB, "step")
    for part in ("Step up one", "Top 4", "Height 1 +1", "Turn 2 of 3", "Step Height 0 → 1 Turn 1 → 2"):
        assert part in words(page(table))
    assert re.findall(r'data-keys="(.)"', page(table)) == ["S", "L"]


def test_only_a_number_with_a_stated_limit_has_a_meter(sit):
    assert re.findall(r'<i style="width: ([\d.]+)%', page(sit(CLIMB, "step"))) == ["66.7"]
    shown = page(sit(SHOWING % "{'coins': state, 'max_coins': 4}", "rest"))
    assert "Coins 1 of 4" in words(shown)
    assert "width: 25.0%" in shown


def test_an_ending_has_its_score_and_no_moves(sit):
    table = sit(CLIMB.replace("setting(4", "setting(2"), "step", "step")
    assert "You won. Score 2" in words(page(table))
    assert 'data-act="move"' not in page(table)


@pytest.mark.parametrize(
    ("view", "shown"),
    [
        ("state", "Position 1"),
        (
            "{'sky': Sky.HEAVY_RAIN, 'relic': None, 'bag': (), 'notes': {}}",
            "Sky Heavy rain Relic None Bag None",
        ),
        ("{'hand': [Card('Jab', 1)] * state}", "Hand Jab Cost 1"),
        ("{'hand': [Card('Jab', 1)] * state}", "Hand: added Jab"),
        (
            "{'foe': {'name': 'Troll', 'health': 5 - state, 'max_health': 5}}",
            "Foe: Troll Health 4 of 5 −1 Your",
        ),
        ("{'foes': [Card('Imp', 3 - state)]}", "Imp cost 3 → 2"),
        ("{'at': {(0, 1): {'deep': [[1, 'a'], {Sky.HEAVY_RAIN}]}}}", "0 · 1 Deep 1 · a Heavy rain"),
        ("{'field': [[0, state, 0], [None, 2, 2]]}", "Field: 1 square changed"),
        ("{'map': ['#.#', '#@.']}", "Map # # # @"),
        (
            "{'armed': state > 0, 'odds': 1 / 3, 'far': float('inf'), 'it': Odd()}",
            "0.333 Far inf It Odd ✓ Armed",
        ),
        ("{'tale': '<b>Bold</b> words that go on for rather a long time'}", "<b>Bold</b> words"),
    ],
)
def test_any_view_is_shown_in_words_and_never_as_raw_data(sit, view, shown):
    table = sit(SHOWING % view, "rest")
    assert shown in words(page(table))
    assert not re.search(r"[\[\]{}()'=]|0x|Sky\.|True|False", words(page(table)))


def test_a_move_goes_on_the_card_that_it_names_and_not_on_a_pile_or_a_number(sit):
    table = sit(SHOWING % "{'pile': ['Jab'], 'hand': [Card('Jab', 1), Card('Rest', 0)], 'dice': [3]}")
    assert re.findall(r'<button class="(card|token)"[^>]*data-value="([^"]*)"', page(table)) == [
        ("card", "play jab"),
        ("card", "rest"),
    ]


def test_each_move_is_offered_once_and_keeps_its_key(sit):
    shown = page(sit(SHOWING % "{'hand': [Card('Jab', 1)], 'so_far': ['rest']}"))
    assert re.findall(r'data-value="([^"]*)" data-keys', shown) == ["play jab", "play 3", "rest"]
    assert shown.count('data-act="move"') == 3
    assert words(shown).count("Other moves Play 3") == 1


def test_a_sentence_keeps_its_place_whatever_its_length(sit):
    for said in ("Sold.", "No sale, since they loved something else."):
        shown = page(sit(SHOWING % {"hand": ["Axe"], "last": said}))
        assert re.findall(r'class="tile (\w+)', shown) == ["passage", "list"]


def test_only_the_x_ray_and_the_answers_show_a_secret(sit):
    table = sit(HUNT.replace("setting(100", "setting(4"))
    run, pages = table.run, pages_of("mine")
    question, answers = printable_document(run).split("<!--answers-->")
    secret = str(run.state.secret)
    assert not any(secret in each for each in (page(table), question, notebook_picture(run)))
    assert f"Secret {secret}" in words(answers)
    assert f"Dig {run.state.secret - 7000}" in words(answers)
    assert re.search(f"Secret {secret}.* Planner Dig", words(pages.xray(run)))


def test_the_x_ray_gives_each_moves_exact_odds(sit):
    # From height 2 with a turn left, only a leap can reach 4, and half of them fall.
    run = sit(CLIMB, "step", "step").run
    assert "Leap Best 50.0% Step 0.0%" in words(pages_of("mine").xray(run))


def test_a_typed_move_needs_no_verb_and_a_wrong_one_is_refused_in_place(sit):
    table = sit(HUNT)
    table.screen.surface.act("typed", "field", field="101")
    assert 'Unknown move "101"' in words(page(table))
    table.screen.surface.act("typed", "field", field=" 1 ")
    assert table.run.moves == ("dig 1",)


def test_a_template_draws_the_view_escaped_and_makes_buttons(sit):
    template = '    template = \'<p>{{ view.items }}</p>{{ button("rest", view.items) }}{{ button("fly") }}\''
    shown = page(sit(SHOWING % "{'items': '<i>'}" + template))
    assert "<p>&lt;i&gt;</p>" in shown
    assert shown.count('data-value="rest"') == shown.count('data-value="play jab"') == 1
    assert 'data-value="fly" disabled' in shown


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("\n{{ view.secret }}", "Line 2: There is no field 'secret'"),
        ("{{ state }}", "'state' is undefined"),
        ("\n\n{% if %}", "Line 3"),
        ("{{ view.missed.append(1) }}", "unsafe"),
    ],
)
def test_a_templates_fault_is_named_and_the_game_can_still_be_played(sit, template, cause):
    shown = words(page(sit(f"{HUNT}    template = {template!r}")))
    assert re.search(f"Missed None The template of Mine is broken.*{cause}.*Your move", shown)


@pytest.mark.parametrize(
    "broken",
    [
        SHOWING % "1 // (1 - state)",
        (SHOWING % "state").replace("state + 1", "1 // state"),
        (SHOWING % "state").replace('"rest"]', '"rest"] * (not state)'),
    ],
)
def test_a_fault_is_shown_in_place_and_a_playtester_learns_no_seed_from_it(sit, broken):
    assert re.search("Mine is broken.*seed '1', after the moves: rest", words(page(sit(broken, "rest"))))
    shown = words(page(sit(broken, "rest", for_designer=False)))
    assert "has a fault" in shown
    assert "seed" not in shown


def test_a_game_replaces_one_part_of_its_pages_and_keeps_the_others(sit):
    own = """
    @classmethod
    def pages(cls):
        from workbench.ui.contracts import GamePages
        return GamePages(xray=lambda run: "My own")
"""
    table, pages = sit(CLIMB + own), pages_of("mine")
    assert pages.xray(table.run) == "My own"
    assert "Turn 1 of 3" in words(page(table))
    assert 'aria-label="Mine"' in pages.emblem


def test_a_square_that_is_a_move_is_a_button(sit):
    markup = page(sit(SHOWING % '{"map": ["rest", "jab", "rest!", 3]}'))
    squares = re.search(r'(?s)class="squares".*?</div>', markup)[0]
    assert re.findall(r'<button data-act="move" data-value="(.*?)"', squares) == ["rest"]
