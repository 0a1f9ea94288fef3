import re
from dataclasses import replace
from itertools import combinations, product

import pytest

from tests.games.casefiles.helpers import SETTINGS, THEMES, played, run_of, shared_sample, world_of
from workbench.engine.editing.edits import edited
from workbench.games.casefiles.case.variations import SHAPES, TWISTS
from workbench.games.casefiles.game import Casefiles
from workbench.games.casefiles.play.accusation import wins
from workbench.games.casefiles.play.moves import FORM_PARTS, accusation_for, read_action
from workbench.games.casefiles.screens.board import board, grouped, person_tags, room_tags
from workbench.games.casefiles.screens.look import DOOR_SIZE, drawing
from workbench.games.casefiles.screens.pages import PAGES
from workbench.games.casefiles.screens.screen import blanks_by_shape
from workbench.games.casefiles.shipping.puzzle_file import export
from workbench.ui.kit.tasks import Tasks
from workbench.ui.play.playfield import Playfield

CHARTS = {chart.key: chart for chart in Casefiles(SETTINGS).charts()}


def seated(run):
    table = Playfield(PAGES, Tasks(pytest.fail), lambda: None)
    table.sit(run)
    return table, table.screen.surface


@pytest.mark.parametrize(("place", "shape"), list(enumerate(SHAPES)))
def test_each_shape_is_won_on_the_screen_which_shows_no_secret_before(place, shape):
    run = run_of(shape=shape, twist=list(TWISTS)[place % 6], theme=THEMES[place % 6])
    case = export(SETTINGS, run.puzzle)
    table, screen = seated(run)
    for kind in ("person", "room", "door"):
        screen.act(kind, "7" if kind == "door" else "1")
        assert 'data-act="move" data-value="' in screen.html
    for move in case["solution"][:-1]:
        screen.act("move", move)
    screen.act("pane", "Accuse")
    assert "entry really" not in screen.html
    form = dict(part.split("=") for part in case["solution"][-1].split()[1:])
    screen.act("accuse", **{part: names.split("+") for part, names in form.items()})
    if "Accuse anyway" in screen.html:
        screen.act("insist")
    assert table.run.outcome.status == "won"
    assert "entry really" in screen.html
    assert "1 answer left" in PAGES.xray(table.run)


def test_picking_two_compares_them_and_an_empty_form_is_not_sent():
    run = run_of(coverage="full", household=SETTINGS.households[0].id)
    table, screen = seated(run.replayed(["search kitchen", "logs kitchen W2"]))
    screen.act("pick", "e1")
    screen.act("pick", "e2")
    screen.act("accuse")
    assert table.run.moves[-1] == "compare e1 e2"
    assert "Say who did it" in screen.html


def test_a_witness_is_tagged_gossip_first_only_until_that_is_done():
    world = world_of(1, twist="reluctant_witness")
    witness = world.stage.twist_person
    assert "gossip first" in person_tags(played(world).view)[witness]
    assert "gossip first" not in person_tags(played(world, ("gossip", witness)).view)[witness]


def test_the_board_shows_what_was_said_and_by_whom():
    world = world_of(3)
    culprit, deed = world.deed.culprits[0], world.deed
    view = played(world, ("whereabouts", culprit), ("search", deed.scene)).view
    (entry,) = board(view)[culprit][deed.when]
    assert (entry.text, entry.trust) == (world.stage.rooms[deed.cover].name, "own")
    assert not any(board(view)[(culprit + 1) % 5])
    assert "fits mark" in person_tags(view)[culprit]
    assert room_tags(view)[deed.scene] == ["the scene"]


def test_a_square_of_the_board_brings_what_bears_on_it_to_the_top():
    world = world_of(3)
    moves = [("interview", 1, 0), ("whereabouts", 0), ("logs", world.deed.scene, 2), ("interview", 1, 2)]
    view, name = played(world, *moves).view, world.stage.people[0].name
    about, also, rest = ([item.id for item in items] for items in grouped(view, name, 2).values())
    with_them = ["e4"] * (name in view.evidence[-1].text)
    assert (about, sorted(also + with_them), rest) == ([*with_them, "e2"], ["e3", "e4"], ["e1"])


def test_the_board_says_on_whose_word_somebody_was_seen():
    world = world_of(3)
    view = played(world, *(("interview", 0, window) for window in range(6))).view
    seen = [note for row in board(view)[1:] for cell in row for note in cell]
    assert seen and {(note.trust, *note.witnesses) for note in seen} == {("seen", world.stage.people[0].name)}


def test_designers_text_stays_text_everywhere():
    house = edited(SETTINGS.households[0], {"people.ana.name": "<b>x</b>", "rooms.hall.name": "<b>x</b>"})
    settings = edited(SETTINGS, {"households": [house]})
    run = run_of(settings=settings).played_by("solver")
    pages = (PAGES.printable(run), PAGES.display(run), PAGES.xray(run))
    for html in (seated(run)[1].html, *pages):
        assert "&lt;b&gt;x" in html
        assert "<b>x</b>" not in html


def test_the_printed_case_keeps_evidence_and_answer_off_the_detectives_pages():
    run = run_of(shape="classic")
    detective, _, koa, answer = PAGES.printable(run).split("page-break")
    assert "Your accusation" in detective
    data = export(SETTINGS, run.puzzle)
    assert koa.count("<dt>") == len(data["evidence"]) + len(set(data["leads"].values()))
    assert "accuse who=" in answer
    assert "accuse who=" not in detective + koa


@pytest.mark.parametrize("key", CHARTS)
def test_every_chart_draws_from_a_full_sample_and_from_a_first_few_rows(key):
    sample = shared_sample()
    marks = CHARTS[key].draw(sample).marks
    assert marks
    assert all(mark.deals for mark in marks if mark.height)
    for rows in (sample.focus.head(16), sample.focus.head(1)):
        plot = CHARTS[key].draw(replace(sample, frame=rows))
        assert plot.marks or plot.caption


def test_a_bar_lists_its_worst_cases_first():
    sample = shared_sample()
    (hard,) = [mark for mark in CHARTS["actions"].draw(sample).marks if mark.x == "Hard"]
    lengths = [len(Casefiles(SETTINGS).puzzle(deal).case.proof) for deal in hard.deals]
    assert lengths == sorted(lengths, reverse=True)
    assert lengths[0] == sample.focus["actions"].max()


def test_an_accusation_with_a_blank_that_must_lose_is_not_sent():
    run = run_of(shape="constraint")
    table, screen = seated(run)
    culprit = run.view.stage.people[run.puzzle.world.deed.culprits[0]].id
    screen.act("accuse", who=culprit)
    assert not table.move_count
    assert "blank for: when" in screen.html
    stage = run.view.stage
    rest = {"where": stage.rooms[0].id, "how": stage.methods[0].id, "why": stage.motives[0].id}
    rest["planted"] = "nobody"
    screen.act("accuse", who=culprit, when=f"W{run.puzzle.world.deed.when + 1}", **rest)
    assert table.run.outcome.status == "won"


def test_doors_whose_passages_cross_are_drawn_apart():
    house = SETTINGS.households[0]
    house = edited(house, {"doors": [*house.doors, "hall-kitchen", "lounge-laundry"]})
    for one, other in combinations(drawing(house.rooms, house.plan).doorways, 2):
        assert max(abs(one.x - other.x), abs(one.y - other.y)) >= DOOR_SIZE


def truth_of(world):
    """The right entry for every part of the form, whether the shape asks for it or not."""
    stage, deed, kind = world.stage, world.deed, world.recipe.kind
    return {
        "who": ["nobody"] if kind.harmless else [stage.people[person].id for person in deed.culprits],
        "when": [f"W{deed.when + 1}"],
        "where": [stage.rooms[deed.resting if kind.harmless else deed.scene].id],
        "how": [stage.methods[deed.method].id],
        "why": [stage.motives[deed.motive].id],
        "planted": [stage.people[world.leavings.owner].id if kind.planted else "nobody"],
    }


def warned_of(screen):
    return re.findall(r"\w+", re.search(r"blank for: ([^<]*)", screen.html)[1])


@pytest.mark.parametrize("shape", SHAPES)
def test_a_player_who_fills_in_what_the_warning_names_wins(shape):
    for number, delay in ((1, 0), (2, 0), (3, 3)):
        run = run_of(shape=shape, number=number, settings=edited(SETTINGS, {"rules.tell_delay": delay}))
        truth, (table, screen) = truth_of(run.puzzle.world), seated(run)
        form = {"who": truth["who"], "when": truth["when"]}
        screen.act("accuse", **form)
        if not table.run.is_over:
            screen.act("accuse", **form, **{part: truth[part] for part in warned_of(screen)})
        assert table.run.outcome.status == "won"


def test_the_warning_misses_no_blank_that_loses_and_is_the_same_whatever_the_truth():
    begun = [{"who", *parts} for count in range(6) for parts in combinations(FORM_PARTS[1:], count)]
    warnings, late = {}, edited(SETTINGS, {"rules.tell_delay": 3})
    for shape, seed in product(SHAPES, range(20)):
        world = world_of(seed, shape, depth=seed % 5)
        truth, view = truth_of(world), played(world, settings=SETTINGS if seed % 4 else late).view
        for parts in begun:
            blanks = blanks_by_shape({part: truth[part] * (part in parts) for part in truth}, view)
            words = [f"{part}={'+'.join(truth[part])}" for part in parts.union(*blanks)]
            move = " ".join(["accuse", *(word for word in words if word != "planted=nobody")])
            assert wins(world, accusation_for(world.stage, read_action(move)))
            on_screen = (view.told_shapes, len(truth["who"]), "nobody" in truth["who"], frozenset(parts))
            briefed = bool(world.opening.keys), world.opening.named >= 0
            assert warnings.setdefault((*on_screen, *briefed), blanks) == blanks


def test_the_warning_leaves_out_a_kind_of_case_that_the_briefing_rules_out():
    worlds = (world_of(seed, "constraint") for seed in range(20))
    world = next(world for world in worlds if "reverse" in world.opening.tell_shapes)
    form = {part: value * (part != "where") for part, value in truth_of(world).items()}
    assert not any(blanks_by_shape(form, played(world).view))


def test_the_warning_leaves_out_a_kind_of_case_that_a_search_rules_out():
    worlds = (world_of(seed, "frame_job", depth=3) for seed in range(20))
    world = next(world for world in worlds if "classic" in world.opening.tell_shapes)
    form = {part: value * (part in ("who", "planted")) for part, value in truth_of(world).items()}
    assert any(blanks_by_shape(form, played(world).view))
    assert not any(blanks_by_shape(form, played(world, ("search", world.leavings.bag_room)).view))


def test_a_blank_that_only_might_lose_is_sent_only_when_the_player_insists():
    run = run_of(shape="constraint", settings=edited(SETTINGS, {"rules.tell_delay": 3}))
    truth, (table, screen) = truth_of(run.puzzle.world), seated(run)
    screen.act("pane", "Accuse")
    for action in ("accuse", "insist"):
        screen.act(action, who=truth["who"])
        assert not table.move_count and "Accuse anyway" not in screen.html
    screen.act("accuse", who=truth["who"], when=truth["when"])
    assert warned_of(screen) == ["where", "how", "why", "planted"]
    assert not table.move_count and "Accuse anyway" in screen.html
    screen.act("insist")
    assert table.run.outcome.status == "won"


def test_the_bars_of_effort_add_up_to_each_step():
    sample = shared_sample()
    means = sample.frame.groupby("difficulty")["actions"].mean()
    bars = [mark for mark in CHARTS["drivers"].draw(sample).marks if mark.series == "Medium over Easy"]
    assert sum(mark.value.value for mark in bars) == pytest.approx(means["medium"] - means["easy"])
    assert "Depth" in [mark.x for mark in bars]
