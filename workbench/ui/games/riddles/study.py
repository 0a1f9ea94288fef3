"""One riddle looked at closely, for the X-ray and the writing desk."""

from dataclasses import dataclass

from workbench.engine.metrics import Row
from workbench.games.riddles.judge import Reason
from workbench.games.riddles.lint import Riddle
from workbench.games.riddles.measure import riddle_figures
from workbench.games.riddles.orders import Order, Plate
from workbench.games.riddles.phrasing import explain
from workbench.games.riddles.plates import Answers
from workbench.games.riddles.settings import RiddleSettings

_EXAMPLES = 4


@dataclass(frozen=True, slots=True)
class RiddleStudy:
    order: Order
    rules: list[str]
    count: int
    examples: list[Plate]
    misses: list[tuple[str, Plate, Reason]]
    figures: Row | None
    """None for a riddle with an error."""


def study(order: Order, level: int, riddle: Riddle | None, settings: RiddleSettings) -> RiddleStudy:
    answers = Answers.of(order, settings, level)
    return RiddleStudy(
        order,
        explain(order, settings),
        answers.count(),
        answers.examples(_EXAMPLES),
        answers.near_misses(),
        riddle_figures(riddle, settings) if riddle else None,
    )
