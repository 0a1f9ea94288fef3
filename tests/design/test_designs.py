import pickle
from datetime import date

import pytest
from pydantic import Field

from workbench.design.bundles import read_bundle, write_bundle
from workbench.design.changes import changes_between, labelled
from workbench.design.designs import Design, load_design
from workbench.design.saving import init_folder
from workbench.design.tunable import tunables
from workbench.engine.editing.edits import validated
from workbench.engine.errors import InputError
from workbench.engine.registry import game_names
from workbench.engine.settings import Settings

RESISTANCE = "testimony.difficulties.normal.resistance"
SHAPES = "casefiles.difficulties.easy.shape"


def test_an_edit_leaves_the_original_alone():
    design = Design()
    changed = design.edited({RESISTANCE: "40"})
    assert (design.value(RESISTANCE), changed.value(RESISTANCE)) == (35, 40)
    assert changed != design == changed.edited({RESISTANCE: 35})
    assert pickle.loads(pickle.dumps(changed)) == changed


@pytest.mark.parametrize(
    ("assignment", "words"),
    [
        (f"{RESISTANCE}=lots", f'{RESISTANCE}: .*whole number.*"lots"'),
        (f"{RESISTANCE}=", f"{RESISTANCE}: .*whole number.*empty"),
        (f"{RESISTANCE}=-1", f"{RESISTANCE}: .*at least"),
        (f"{SHAPES}.classic=-1", f"{SHAPES}.classic: .*at least"),
        (f"{SHAPES}.classic=nan", f"{SHAPES}.classic: .*a number"),
        (f"{SHAPES}.classic=inf", f"{SHAPES}.classic: .*inf"),
        (f"{SHAPES}={{classic: 0}}", f"{SHAPES}: .*one weight.*above 0"),
        (f"{SHAPES}={{clasic: 1}}", 'Did you mean "classic"'),
        (f"{SHAPES}.clasic=1", 'Did you mean "classic"'),
        ("testimony.rules.contested=1", 'Did you mean "contested_percent"'),
        ("testimoney.rules.x=1", 'Did you mean "testimony"'),
        ("riddles.bonus.granted=after", 'Did you mean "after_solving"'),
        (f"{RESISTANCE}.more=1", "inside a single value"),
        ("testimony", "PATH=VALUE"),
    ],
)
def test_a_bad_setting_is_named(assignment, words):
    with pytest.raises(InputError, match=words):
        load_design(None, [assignment])


def test_changes_are_validated_together():
    zeros = [f"{SHAPES}.{shape}=0" for shape in ("classic", "reverse", "constraint")]
    design = load_design(None, [*zeros, f"{SHAPES}.collusion=2"])
    assert {shape for shape, weight in design.value(SHAPES).items() if weight} == {"collusion"}


def test_every_fault_in_a_folder_comes_with_its_file_and_line(tmp_path):
    init_folder(tmp_path)
    path = tmp_path / "content/testimony/settings.yaml"
    text = (
        path.read_text()
        .replace("resistance: 35", "resistance: many")
        .replace("scrutiny_cap:", "scrutiny_cab:")
    )
    path.write_text(text)
    line = text[: text.index("resistance: many")].count("\n") + 1
    with pytest.raises(InputError) as refusal:
        load_design(tmp_path)
    assert f"testimony/settings.yaml, line {line}: {RESISTANCE}: Must be a whole number" in str(refusal.value)
    assert 'Did you mean "scrutiny_cap"' in str(refusal.value)


def test_a_folder_from_a_later_release_says_so(tmp_path):
    init_folder(tmp_path)
    path = tmp_path / "content/riddles/settings.yaml"
    path.write_text(path.read_text().replace("version: 1", "version: 2"))
    with pytest.raises(InputError, match=r"format version 2.*Upgrade"):
        load_design(tmp_path)


@pytest.mark.parametrize("game", game_names())
def test_every_knob_is_described_and_can_be_set(game):
    design = Design()
    found = tunables(game, design[game])
    assert len({setting.full_label for setting in found}) == len(found) > 20
    assert all(setting.description for setting in found)
    for setting in (setting for setting in found if setting.is_numeric):
        assert setting.slider[0] <= setting.value <= setting.slider[1]
        assert round((setting.value - setting.slider[0]) / setting.step, 6).is_integer(), setting.path
    assert design.edited({setting.path: str(setting.value) for setting in found}) == design


def test_changes_are_listed_in_the_words_of_tune():
    design = Design()
    bank = design["riddles"].bank
    changed = design.edited({RESISTANCE: 40, "riddles.bank": bank[1:]})
    assert [(name, change.text) for name, change in labelled(changed, changes_between(design, changed))] == [
        (f"Riddles › Riddle bank › {bank[0].id}", "removed"),
        ("Testimony › Normal › Resistance", "35 → 40"),
    ]


def test_a_replaced_list_is_one_change():
    design = Design()
    (change,) = changes_between(design, design.edited({"riddles.bank": design["riddles"].bank[20:]}))
    assert (change.path, change.text) == ("riddles.bank", "20 removed")


def test_a_design_read_back_from_data_has_no_changes():
    assert changes_between(Design(), read_bundle(write_bundle(Design()), "design.json")) == []


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"price": 3}, "a multiple of 5"),
        ({"opens": "2019-01-01"}, "at least 2020-01-01"),
        ({"opens": "soon"}, "a valid date"),
    ],
)
def test_a_rule_that_no_shipped_game_uses_is_named_too(given, words):
    class Shop(Settings):
        price: int = Field(5, multiple_of=5)
        opens: date = Field(date(2020, 1, 1), ge=date(2020, 1, 1))

    with pytest.raises(InputError, match=f"Must be {words}"):
        validated(Shop, given)
