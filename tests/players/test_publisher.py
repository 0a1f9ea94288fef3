import pytest

from tests.players.games import written
from workbench.engine.errors import InputError

DUEL = """
from typing import NamedTuple
import workbench as wb
class Card(NamedTuple):
    mana_cost: int | float
class Table(NamedTuple):
    hand: tuple[Card, ...] = ()
    top: Card | str = ""
class Duel(wb.Game):
    def deal(self, rng): return Table()
    def legal(self, state): return ["pass"]
    def play(self, state, move, rng): return state
    def result(self, state): return wb.won()
"""


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (
            {"hand": [{"mana_cost": 1}, {"mana_cost": "x"}]},
            '“Hand › Item 2 › Mana cost”: Must be a whole number, not "x".',
        ),
        ({"hand": [{}]}, "“Hand › Item 1 › Mana cost”: It was stored without this."),
        ({"top": {}}, "“Top › Mana cost”: It was stored without this. “Top”: Must be text."),
        ({"old_score": 3}, "“Old score”: The game no longer has this."),
        (7, 'Must be a group of named values, not "7".'),
    ],
)
def test_a_stored_state_that_does_not_fit_is_explained_in_the_designers_words(tmp_path, state, words):
    with pytest.raises(InputError) as error:
        written(tmp_path, DUEL).publisher().thaw({"state": state})
    assert str(error.value) == f"Its state does not fit the game as it is now. {words}"
