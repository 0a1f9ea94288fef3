"""Everything that can be wrong with a riddle or a bank, and the riddles that are fit to serve."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from workbench.engine.editing.sheets import Problem
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.words import humanised
from workbench.games.riddles.content.kitchen import Kitchen
from workbench.games.riddles.content.settings import TYPES, BankEntry, RiddleSettings, milliseconds
from workbench.games.riddles.content.sheets import items_in
from workbench.games.riddles.content.vocabulary import without_prefix, word_count
from workbench.games.riddles.language.orders import Order
from workbench.games.riddles.language.parser import parse
from workbench.games.riddles.language.tokens import RiddleError
from workbench.games.riddles.play.puzzle import Riddle
from workbench.games.riddles.solver.routes import MOST_LOADS, MOST_STATIONS
from workbench.games.riddles.solver.solver import Answers
from workbench.games.riddles.solver.timing import own_timer_ms, planner, reading_seconds

TYPE_OFF = "type_off"


@dataclass(frozen=True, slots=True)
class RiddleReview:
    order: Order | None
    """None if the text was not understood."""
    riddle: Riddle | None
    """None if there is any error."""
    problems: tuple[Problem, ...]


def review(entry: BankEntry, settings: RiddleSettings) -> RiddleReview:
    text = without_prefix(entry.text, settings.text.prefix)
    count, most, order = word_count(text), settings.standards.most_words, None
    too_long = f'It has {count} words, and the most is {most}. Shorten it: "+" is not a word.'
    errors = [("too_long", too_long)] if count > most else []
    try:
        order = parse(text, settings.kitchen)
    except RiddleError as error:
        errors += error.faults
    if order:
        errors += _order_errors(order, entry.level, settings)
    problems = [Problem("error", rule, message, column="text", id=entry.id) for rule, message in errors]
    if entry.level not in settings.level_numbers:
        last = len(settings.levels)
        why = "is the boss fight, which has no riddles" if entry.level == last + 1 else "does not exist"
        message = f"Level {entry.level} {why}. Choose a level from 1 to {last}, or add a level in Tune."
        problems.append(Problem("error", "level", message, column="level", id=entry.id))
    for column, message in disagreements(entry, order, settings.kitchen) if order else ():
        problems.append(Problem("error", "field_mismatch", message, column=column, id=entry.id))
    if problems or order is None:
        return RiddleReview(order, None, tuple(problems))
    work, usual = _work(order, settings), settings.bonus
    usual_bonus = (usual.simple if work == 1 else usual.advanced) if order.cooking else 0
    bonus = usual_bonus if entry.bonus is None else entry.bonus
    head_start = milliseconds(usual.head_start * max(work - 2, 0) if order.cooking else 0)
    riddle = Riddle(entry.id, text, entry.level, order.type, order, milliseconds(bonus), head_start)
    problems = [
        Problem("warning", rule, said, None, column, entry.id)
        for rule, column, said in _warnings(riddle, settings)
    ]
    return RiddleReview(order, riddle, tuple(problems))


def _order_errors(order: Order, level: int, settings: RiddleSettings) -> Iterator[tuple[str, str]]:
    named = order.named(settings.kitchen)
    if order.banned and not named:
        yield "ban_only", 'It bans something but names nothing to serve. Add an ingredient, as in "1 bread".'
    stations = [station for item in named for station in settings.kitchen.items[item].stations]
    waits = [settings.station_ms(station) for station in stations]
    if order.stated_wait is not None and milliseconds(order.stated_wait) not in waits:
        truth = f"the equipment takes {waits[0] / 1000:g}" if waits else "nothing in it needs equipment"
        yield "equipment_note", f"It says to wait {order.stated_wait} seconds, but {truth}. Mend the note."
    if level in settings.level_numbers:
        early = list(_too_early(order, level, settings))
        yield from early
        answers = Answers.of(order, settings, len(settings.levels) if early else level)
        if not answers.count():
            yield "unsatisfiable", f"No plate can satisfy it: {_why_impossible(answers)}"
            return
        loads = [station for item in answers.quickest() for station in answers.kitchen.items[item].stations]
        if len(set(loads)) > MOST_STATIONS:
            yield "too_many_stations", f"It needs more than {MOST_STATIONS} stations. Ask for less cooking."
        elif len(loads) > MOST_LOADS:
            message = f"It loads a station {len(loads)} times, and the most is {MOST_LOADS}."
            yield "too_many_stations", f"{message} Ask for less cooking."


def _too_early(order: Order, level: int, settings: RiddleSettings) -> Iterator[tuple[str, str]]:
    kitchen = settings.kitchen
    items = [kitchen.items[item] for item in (*order.named(kitchen), *order.banned)]
    used = {name for item in items for name in item.forms}
    needs = [("ingredient_level", i.name.capitalize(), i.level) for i in kitchen.ingredients if i.id in used]
    stations = [station for item in items for station in item.stations]
    needs += [("equipment_level", f"The {e.name}", e.level) for e in kitchen.equipment if e.id in stations]
    arrivals = settings.standards.type_levels
    needs += [("type_level", f"The type {name}", arrivals[name]) for name in order.types if name in arrivals]
    if order.sequence and not settings.level(level).ordered:
        switch = f"Levels › {humanised(list(settings.levels)[level - 1])} › Ordered plates"
        remedy = f"In Tune, turn on {switch}."
        yield TYPE_OFF, f"It states an order, and level {level} does not allow that. {remedy}"
    for rule, what, first in needs:
        if first > level:
            remedy = "Move it up or reword it."
            yield rule, f"{what} arrives at level {first}, but this is level {level}. {remedy}"


def _why_impossible(answers: Answers) -> str:
    order, items = answers.order, answers.kitchen.items
    named = [items[item] for item in order.named(answers.kitchen)]
    ingredients = [item.ingredient for item in named]
    size = max(order.size, len(named))
    if clash := [item for item in named if item.ingredient in order.banned]:
        return f"it asks for {clash[0].name} and bans {items[clash[0].ingredient].name}. Drop one of them."
    if size > answers.plate_size:
        holds = f"a level {answers.level} plate holds {answers.plate_size}"
        return f"it needs {size} items, and {holds}. Ask for fewer."
    if order.total is not None and len(named) > order.total:
        return f"it lists {len(named)} items, but its total is {order.total}. Raise the total."
    if order.unique and len(set(ingredients)) < len(ingredients):
        return "it lists an ingredient twice, but all must differ. Drop the repeat."
    return f"level {answers.level} has too few other ingredients to fill it. Ask for fewer, or ban less."


def _work(order: Order, settings: RiddleSettings) -> int:
    """Each further station of a chain counts as another item."""
    return order.size + order.further_steps(settings.kitchen)


def _warnings(riddle: Riddle, settings: RiddleSettings) -> Iterator[tuple[str, str, str]]:
    standards, bonus = settings.standards, riddle.bonus_ms / 1000
    reading = reading_seconds(riddle.text, settings)
    if reading >= standards.reading_seconds:
        remedy = f"Shorten it to under {standards.reading_seconds:g} s."
        yield "slow_to_read", "text", f"It takes about {reading:.1f} s to read aloud. {remedy}"
    simple = _work(riddle.order, settings) == 1
    span = standards.simple_bonus if simple else standards.advanced_bonus
    if not riddle.order.cooking and bonus:
        message = f"Only cooking riddles earn a bonus, but this has {bonus:g} s. Clear it."
        yield "bonus_range", "bonus", message
    elif riddle.order.cooking and not span.low <= bonus <= span.high:
        kind = "simple" if simple else "advanced"
        message = f"Its bonus is {bonus:g} s. Give {kind} cooking {span.low:g} to {span.high:g} s."
        yield "bonus_range", "bonus", message
    needed = planner(settings, cook := settings.standards.cooks.fastest).steady_ms(riddle.text, riddle.level)
    timer = own_timer_ms(riddle, settings)
    if needed >= timer:
        message = f"The {cook} cook needs {needed / 1000:.1f} s and has {timer / 1000:g}."
        yield "too_slow", "text", f"{message} Ask for less, or add time."


def disagreements(entry: BankEntry, order: Order, kitchen: Kitchen) -> Iterator[tuple[str, str]]:
    """The column and the message for each field that the text contradicts."""
    for column, check in _CHECKS.items():
        stated = getattr(entry, column)
        try:
            truth = check(stated, order, kitchen) if stated else None
        except InputError as error:
            yield column, str(error)
        else:
            if truth is not None:
                says = f"This is {quoted(stated)}, but the text says {truth or 'none'}."
                yield column, f"{says} Mend one of them, or clear this."


# Each check gives None if the field agrees, and otherwise what the text says.


def _type(stated: str, order: Order, kitchen: Kitchen) -> str | None:
    name = re.sub(r"[\W_]", "", stated).upper()
    name = {"SANDWICH": "SANDWICH3", "ORDER": "ORDERED", "SEQUENCE": "ORDERED"}.get(name, name)
    if name not in TYPES:
        raise unknown_name("type", stated, TYPES)
    return None if name in order.types else order.type


def _ingredients(stated: str, order: Order, kitchen: Kitchen) -> str | None:
    """A made item may be listed as itself, by what it is made from, or as both."""
    given = [kitchen.item_named(name) for name in items_in(stated)]
    named = [kitchen.items[item] for item in dict.fromkeys(order.named(kitchen))]
    covered = all(any(form in given for form in item.forms) for item in named)
    wanted = all(any(name in item.forms for item in named) for name in given)
    return None if covered and wanted else ", ".join(item.id for item in named)


def _counts(stated: str, order: Order, kitchen: Kitchen) -> str | None:
    given: Counter[str] = Counter()
    for part in items_in(stated):
        found = re.fullmatch(r"(?P<name>\D+?)\s*[:=]?\s*(?P<count>[0-9]+)(\.0+)?", part) or re.fullmatch(
            r"(?P<count>[0-9]+)\s*(?P<name>\D+)", part
        )
        if not found:
            raise InputError(f'{quoted(part)} is not a count. Write it as "tomato: 2".')
        given[kitchen.item_named(found["name"])] += int(found["count"])
    truth = Counter(order.named(kitchen))
    return None if given == truth else ", ".join(f"{item}: {count}" for item, count in truth.items())


def _exclude(stated: str, order: Order, kitchen: Kitchen) -> str | None:
    given = {kitchen.item_named(name) for name in items_in(stated)}
    return None if given == set(order.banned) else ", ".join(order.banned)


def _middle(stated: str, order: Order, kitchen: Kitchen) -> str | None:
    given = None if stated.strip().casefold() == "any" else kitchen.item_named(stated)
    if not order.sandwich:
        return "no sandwich"
    return None if given == order.middle else order.middle or "any"


_CHECKS = {
    "type": _type,
    "ingredients": _ingredients,
    "counts": _counts,
    "exclude": _exclude,
    "sandwichMiddle": _middle,
}


@dataclass(frozen=True, slots=True)
class Menu:
    reviews: tuple[RiddleReview, ...]
    """One for each entry of the bank."""
    riddles: Mapping[str, Riddle]
    """Those with no error, by id."""
    pools: Mapping[int, tuple[Riddle, ...]]
    """Those whose type has weight. A level with none is absent."""


@lru_cache(maxsize=8)
def menu(settings: RiddleSettings) -> Menu:
    reviews = tuple(review_bank(settings.bank, settings))
    riddles = {review.riddle.id: review.riddle for review in reviews if review.riddle}
    served = [riddle for riddle in riddles.values() if settings.selection.type_mix[riddle.type] > 0]
    if settings.selection.order_by_id:
        served.sort(key=lambda riddle: riddle.id)
    pools = {
        level: tuple(riddle for riddle in served if riddle.level == level) for level in settings.level_numbers
    }
    return Menu(reviews, riddles, {level: pool for level, pool in pools.items() if pool})


def review_bank(entries: Sequence[BankEntry], settings: RiddleSettings) -> list[RiddleReview]:
    """Each riddle, also against those before it."""
    ids: set[str] = set()
    meanings: dict[tuple[int, Order], str] = {}
    reviews = []
    for entry in entries:
        own = review(entry, settings)
        if entry.id in ids:
            message = f'An earlier riddle already has the id "{entry.id}". Give this one its own.'
            repeated = Problem("error", "repeated_id", message, column="id", id=entry.id)
            own = RiddleReview(own.order, None, (*own.problems, repeated))
        ids.add(entry.id)
        if own.riddle:
            twin = meanings.setdefault(meaning(own.riddle), entry.id)
            own = own if twin == entry.id else _with_twin(own, entry.id, twin)
        reviews.append(own)
    return reviews


def review_addition(entry: BankEntry, settings: RiddleSettings, bank: Iterable[Riddle]) -> RiddleReview:
    """A riddle with an id of its own, against a bank that is already linted."""
    own = review(entry, settings)
    wanted = meaning(own.riddle) if own.riddle else None
    twins = (riddle.id for riddle in bank if riddle.level == entry.level and meaning(riddle) == wanted)
    return _with_twin(own, entry.id, twin) if (twin := next(twins, None)) else own


def _with_twin(own: RiddleReview, riddle_id: str, twin: str) -> RiddleReview:
    message = f'It asks for the same as "{twin}" on this level. Change or remove one of them.'
    same = Problem("warning", "same_meaning", message, column="text", id=riddle_id)
    return replace(own, problems=(*own.problems, same))


def meaning(riddle: Riddle) -> tuple[int, Order]:
    """Equal for two riddles that ask for the same on one level, however they are worded."""
    return riddle.level, replace(riddle.order, cooking=False)


def newly_broken(before: RiddleSettings, after: RiddleSettings) -> list[Problem]:
    def why(problem: Problem) -> str:
        is_gone = problem.rule == "unknown_word"  # It was spelt rightly, so no other spelling will help.
        return "It has a word that the kitchen no longer knows." if is_gone else problem.message

    return [
        Problem(
            "warning", "breaks_riddle", f'"{old.riddle.text}" is no longer served. {why(new.problems[0])}'
        )
        for old, new in zip(menu(before).reviews, menu(after).reviews, strict=True)
        if old.riddle and not new.riddle
    ]
