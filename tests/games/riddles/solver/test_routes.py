import pytest

from tests.games.riddles.kit import FURTHER, played, with_bank
from tests.games.riddles.twin import quickest_solve_ms
from workbench.games.riddles.content.vocabulary import syllables
from workbench.games.riddles.game import Riddles


@pytest.mark.parametrize(
    "text",
    [
        "2 egg",
        "COOK: 2 egg",
        "Cut tomato + cooked meat",
        "Yogurt + 2 bread",
        "Bread, cooked egg, bread",
        "Cooked egg, then bread, then cut tomato",
        "Cut tomato, then cut cheese",
        "Bread and cooked egg, then yogurt",
        "Grilled cut tomato + cut grilled meat",
        "2 grilled cut tomato",
        "Bread, then sauce",
    ],
)
@pytest.mark.parametrize(("walk", "station"), [(0.4, 3), (1, 0.5)])
def test_the_planned_route_is_as_quick_as_a_search_of_the_rules(text, walk, station):
    pace = {"pace__walk_seconds": walk, "pace__station_seconds": station}
    design = with_bank(text, levels__L3__plate_size=3, **pace, **FURTHER)
    state = played(design, clock="off").state
    bins = sorted({design.kitchen.items[item].forms[0] for item in state.riddle.order.named(design.kitchen)})
    [row] = Riddles(design).exact_tables()["riddles"]
    reading = syllables(text) / design.cooks["perfect"].reading_speed
    assert row["timer"] - row["perfect_margin"] - reading == pytest.approx(
        quickest_solve_ms(state, bins, 100) / 1000
    )
