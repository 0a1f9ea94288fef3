import pytest

from workbench.design.designs import Design
from workbench.design.tunable import tunables
from workbench.engine.registry import game_names
from workbench.ui.kit.setting_names import in_words


@pytest.mark.parametrize("game", game_names())
def test_every_setting_is_named_as_tune_labels_it(game):
    for setting in tunables(game, Design()[game]):
        assert (
            in_words(f"Lower {setting.path}. Then {setting.path}: 3")
            == f"Lower “{setting.full_label}”. Then “{setting.full_label}”: 3"
        )


@pytest.mark.parametrize(
    "text", ["riddles.csv, row 3", "content/testimony.deck", "e.g. 3.5", "my-riddles.bank"]
)
def test_other_dotted_words_stay(text):
    assert in_words(text) == text
