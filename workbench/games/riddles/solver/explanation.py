"""One riddle looked at closely, for the X-ray and the writing desk."""

from workbench.engine.metrics import Row
from workbench.games.riddles.content.settings import RiddleSettings
from workbench.games.riddles.content.vocabulary import word_count
from workbench.games.riddles.language.orders import Order
from workbench.games.riddles.play.judge import allows_extras
from workbench.games.riddles.play.puzzle import Riddle
from workbench.games.riddles.solver.solver import Answers
from workbench.games.riddles.solver.timing import own_timer_ms, planner, reading_seconds

_EXAMPLES = 4


class RiddleStudy:
    """`riddle` is None if it has an error, and then there are no `figures`."""

    def __init__(self, order: Order, level: int, riddle: Riddle | None, settings: RiddleSettings) -> None:
        answers = Answers.of(order, settings, level)
        self.order, self.rules, self.count = order, explain(order, settings), answers.count()
        self.examples, self.misses = answers.examples(_EXAMPLES), answers.near_misses()
        self.figures = riddle_figures(riddle, settings) if riddle else None


def explain(order: Order, settings: RiddleSettings) -> list[str]:
    """What the judge will enforce, a rule a line."""
    kitchen, judging = settings.kitchen, settings.judging
    items = kitchen.items
    lines = [f"Exactly {count} {items[item].name}" for item, count in order.items]
    if order.sequence:
        gap = "one of the others" if order.items else "any one item"
        slots = ", then ".join(items[item].name if item else gap for item in order.sequence)
        lines = [f"{slots.capitalize()}, in that order", *(f"{line} among the others" for line in lines)]
    if order.sandwich:
        bread = items[kitchen.bread].name
        middle = (
            items[order.middle].name if order.middle and not judging.any_sandwich_middle else "any one item"
        )
        lines.append(f"{bread.capitalize()}, then {middle}, then {bread}, in that order")
    if order.total is not None:
        lines.append(f"Exactly {order.total} on the plate in all")
    if order.unique:
        lines.append("No ingredient twice, in any form")
    lines += [f"No {items[banned].name}, in any form" for banned in order.banned]
    if order.sequence:
        lines += ["Nothing else"] * (order.total is None)
    elif not order.sandwich:
        lines.append(
            "Other items may be added" if allows_extras(order, judging) else "Nothing else, in any order"
        )
    forms = dict.fromkeys(form for name in order.named(kitchen) for form in items[name].forms)
    for item in (items[name] for name in forms):
        if item.station:
            station = kitchen.stations[item.station].name
            lines.append(f"The {station} makes {item.name} from {items[item.source].name}")
    return lines


def riddle_figures(riddle: Riddle, settings: RiddleSettings) -> Row:
    """Margins are for a cook at its usual pace, with no slip and no bonus carried in."""
    timer = own_timer_ms(riddle, settings)
    needed = {cook: planner(settings, cook).steady_ms(riddle.text, riddle.level) for cook in settings.cooks}
    return {
        "id": riddle.id,
        "text": riddle.text,
        "level": riddle.level,
        "type": riddle.type,
        "words": word_count(riddle.text),
        "reading_seconds": reading_seconds(riddle.text, settings),
        "right_plates": Answers.of(riddle.order, settings, riddle.level).count(),
        "timer": timer / 1000,
        "bonus": riddle.bonus_ms / 1000,
        **{f"{cook}_margin": (timer - spent) / 1000 for cook, spent in needed.items()},
    }
