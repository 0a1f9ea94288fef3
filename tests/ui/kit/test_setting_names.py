import pytest

from workbench.design.designs import Design
from workbench.design.knobs import knobs
from workbench.games import GAME_NAMES
from workbench.ui.kit.setting_names import in_words


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_setting_is_named_as_tune_labels_it(game):
    for knob in knobs(game, Design()[game]):
        assert (
            in_words(f"Lower {knob.path}. Then {knob.path}: 3")
            == f"Lower “{knob.full_label}”. Then “{knob.full_label}”: 3"
        )


@pytest.mark.parametrize(
    "text", ["riddles.csv, row 3", "content/testimony.deck", "e.g. 3.5", "my-riddles.bank"]
)
def test_other_dotted_words_stay(text):
    assert in_words(text) == text
