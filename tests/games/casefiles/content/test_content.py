import pytest
from hypothesis import given, reject
from hypothesis import settings as examples
from hypothesis import strategies as st

from tests.games.casefiles.helpers import SETTINGS, run_of
from workbench.design.tunable import tunables
from workbench.engine.editing.edits import edited
from workbench.engine.editing.sheets import Record
from workbench.engine.errors import ImpossibleSettings, InputError
from workbench.games.casefiles.case.variations import SHAPES
from workbench.games.casefiles.game import Casefiles
from workbench.games.casefiles.shipping.puzzle_file import export

SHEETS = {sheet.name: sheet for sheet in Casefiles.sheets}
HOUSE = "households.larch_road"


def read(name, changes=None):
    rows = SHEETS[name].write(SETTINGS)
    for place, cells in (changes or {}).items():
        rows[place] |= cells
    return SHEETS[name].read(SETTINGS, [Record(line, row) for line, row in enumerate(rows, start=2)])


@pytest.mark.parametrize("name", SHEETS)
def test_reading_a_written_sheet_changes_nothing(name):
    assert read(name) == (SETTINGS, [])


def test_all_faults_of_a_sheet_come_at_once_with_line_and_column():
    settings, problems = read(
        "objects",
        {0: {"kind": "theft"}, 1: {"rooms": "lounge, kitchin"}, 2: {"id": "starter"}, 3: {"household": "x"}},
    )
    assert settings is None
    assert [(problem.line, problem.column) for problem in problems] == [
        (2, "kind"),
        (3, "rooms"),
        (4, "id"),
        (5, "household"),
    ]
    assert 'Did you mean "kitchen"' in problems[1].message


def test_doors_are_edited_with_the_rooms():
    settings, _ = read("rooms", {6: {"doors_to": "study, hall"}})
    assert settings.households[0].doors == (*SETTINGS.households[0].doors, "porch-study")
    settings, problems = read("rooms", {6: {"doors_to": ""}})
    assert settings is None
    assert 'to "porch"' in problems[0].message


def test_an_edited_line_is_what_the_next_case_says():
    settings = edited(SETTINGS, {"lines.opening": ["<b>{house}</b> again."]})
    assert run_of(settings=settings).view.evidence[0].text.startswith("<b>")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({f"{HOUSE}.doors.0": "porch-attic"}, 'Unknown room "attic"'),
        ({f"{HOUSE}.doors.0": "lounge-hall"}, "listed twice"),
        ({f"{HOUSE}.doors.0": "porch"}, "joins two rooms"),
        (
            {f"{HOUSE}.doors": [f"hall-{room.id}" for room in SETTINGS.households[0].rooms[1:]]},
            "every other room",
        ),
        ({f"{HOUSE}.people.fran.guest": False}, "5 housemates and 1 guest"),
        ({f"{HOUSE}.people.bo.name": "ana"}, "Two people are called"),
        ({f"{HOUSE}.people.bo.id": "Bo B"}, "typed in moves"),
        ({f"{HOUSE}.rooms.hall.row": 1}, "Two rooms are at"),
        ({"lines.quiet": ["{room.__class__}"]}, "no placeholder"),
        ({"lines.exact": ["{{room}"]}, "no placeholder"),
        ({"lines": {"won": ["Yes."]}}, "at least one phrasing"),
        (
            {"material.methods.drill.kind": "prank", "material.methods.hoist.kind": "prank"},
            "of kind renovation",
        ),
        ({"tells.classic.also_heard_with": ["classic"]}, "other shapes"),
        ({"liars.omission.low": 0.9}, "liars.omission"),
        ({"difficulties.easy.liar": {"omission": 0}}, "above 0"),
    ],
)
def test_bad_content_is_refused_with_its_cause(change, complaint):
    with pytest.raises(InputError, match=complaint):
        edited(SETTINGS, change)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("doors", ["a-b b-c c-d d-e", "a-b b-c c-d d-e e-a", "a-b b-c a-c c-d d-e"])
def test_the_smallest_houses_hold_every_shape(shape, doors):
    house = SETTINGS.households[0]
    rooms = [
        edited(room, {"id": name, "key_room": False})
        for name, room in zip("abcde", house.rooms, strict=False)
    ]
    objects = [edited(house.objects[0], {"rooms": ["a", "c", "e"]})]
    small = edited(house, {"rooms": rooms, "doors": doors.split(), "objects": objects})
    settings = edited(SETTINGS, {"households": [small]})
    for number in range(1, 9):
        run = run_of(number=number, settings=settings, difficulty="hard", shape=shape, theme="any")
        assert run.played_by("solver").outcome.status == "won"


DIALS = [
    setting for setting in tunables("casefiles", SETTINGS) if setting.kind in ("integer", "number", "choice")
]
EXTREMES = [
    (setting.path.removeprefix("casefiles."), value)
    for setting in DIALS
    for value in setting.choices or setting.bounds
    if "rotation" not in setting.path and "most_attempts" not in setting.path
]


@examples(max_examples=120)
@given(st.lists(st.sampled_from(EXTREMES), max_size=25), st.sampled_from(list(SHAPES)), st.integers(1, 1000))
def test_extreme_settings_give_a_proved_case_or_a_message(changes, shape, number):
    try:
        design = edited(SETTINGS, {**dict(changes), "rules.most_attempts": 3})
        run = run_of(number=number, settings=design, difficulty="hard", shape=shape, theme="any")
    except (InputError, ImpossibleSettings):
        reject()
    assert run.replayed(export(design, run.puzzle)["solution"]).outcome.status == "won"
    assert Casefiles(design).measure(run.deal)["actions"] == len(run.puzzle.case.proof)
