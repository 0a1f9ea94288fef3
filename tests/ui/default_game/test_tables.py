from tests.ui.default_game.games import CLIMB, loaded

STOCKED = """
from typing import Annotated, Literal

class Ware(NamedTuple):
    name: str
    kind: Literal["food", "cloth"]
    worth: int
    weight: Annotated[float, "In pounds"]
%s    stock: tuple[Ware, ...] = wb.table([Ware("Hat", "cloth", 3, 0.5)], "The wares on sale")
"""


def test_a_declared_table_says_what_it_and_its_columns_hold(tmp_path):
    (sheet,) = loaded(tmp_path, STOCKED % CLIMB).sheets
    assert sheet.description == "The wares on sale"
    described = [column.description for column in sheet.columns]
    assert described == ["Text.", "One of food, cloth.", "A whole number.", "In pounds"]
